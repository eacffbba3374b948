/* A scene's stains. Each is a decal with a material of its own, which only that decal holds. */
#ifndef WOLD_SCENE_STAIN_H
#define WOLD_SCENE_STAIN_H

#include "base/array.h"
#include "scene/stain_shapes.h"

#include <wold/decal.h>
#include <wold/stain.h>

typedef struct stain {
    wold_decal decal;
    wold_stain_kind kind;
    float color[3];
    float opacity, lifetime_s;
    double made_s;
    double dry_at; /* a value of dirt_dried() */
} stain;

typedef struct stain_set {
    array stains;                         /* the oldest first */
    uint32_t made;                        /* ever */
    wold_texture shapes[STAIN_SHAPES][2]; /* colour and normals; none until they are needed */
} stain_set;

#define STAIN_SET_EMPTY ((stain_set){.stains = ARRAY_OF(stain)})

/* Gives each its look at the scene's time, and removes those that have ended. */
void stains_age(wold_scene *scene);

/* Their decals go with the scene's others. */
void stains_free(wold_renderer *renderer, stain_set *set);

#endif
