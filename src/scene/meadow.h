/* A scene's wind and grass, and what bends that. */
#ifndef WOLD_SCENE_MEADOW_H
#define WOLD_SCENE_MEADOW_H

#include "scene/mask_stack.h"
#include "scene/vegetation_gpu.h"

#include <wold/vegetation.h>

typedef struct bender_list {
    wold_bender at[WOLD_MAX_BENDERS];
    uint32_t count;
} bender_list;

typedef struct scene_meadow {
    wold_wind_desc wind;
    double gusts_at_0[2];  /* keeps the gusts where they are when the wind changes */
    wold_grass_desc grass; /* without its mask */
    mask_stack grass_mask;
    uint64_t grass_version; /* rises when all of it must be placed again */
    bender_list benders;

    /* A frame ago. */
    double time_before_s;
    bender_list benders_before;
} scene_meadow;

void meadow_start(scene_meadow *meadow);

/* Where no more than values of its mask differ, it adds their place to `thinned`. */
wold_result meadow_set_grass(wold_scene *scene, const wold_grass_desc *desc, vertex_set *thinned);

/* What it is now becomes what it was. */
void meadow_next_frame(wold_scene *scene);

Wind meadow_wind(const wold_scene *scene);
GrassLook meadow_grass_look(const scene_meadow *meadow);

/* Since the frame before. */
bool meadow_wind_has_moved(const wold_scene *scene);

#endif
