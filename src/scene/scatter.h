/* A scene's plants. All are rows of one table, and are drawn as impostors; those in stands that are
 * near some view are also ordinary instances, for as long as they are. */
#ifndef WOLD_SCENE_SCATTER_H
#define WOLD_SCENE_SCATTER_H

#include "base/maths.h"
#include "scene/assets.h"
#include "scene/terrain.h"

#include <wold/vegetation.h>

typedef struct scatter_entry {
    wold_plant_part parts[WOLD_MAX_PLANT_PARTS]; /* it has a use of their meshes and materials */
    uint32_t part_count;
    uint32_t generation;      /* of its handle */
    wold_texture impostor[2]; /* its colour and its shape */
    uint32_t first_plant, plant_count;
    uint32_t first_stand, stand_count;
    uint64_t serial;         /* later scatters have later rows */
    wold_scatter_desc rules; /* without parts, and with a mask of its own */
    array leaves;            /* see sow.h */
    bool is_stale;           /* its plants were placed on some other ground */
} scatter_entry;

typedef struct stand_entry {
    uint32_t views;      /* that it is near */
    uint32_t *instances; /* for each part of each plant; null while it is near none */
} stand_entry;

typedef struct scene_scatters {
    pool entries;
    gpu_table species; /* a row for each index of the pool */
    gpu_table plants, stands;
    array stand_entries;
    array groves;        /* see plant_search.h */
    array pushers;       /* see bending.h */
    array bent, stirred; /* likewise */
    uint64_t stirred_in; /* a value of motion.frame */
    uint32_t plant_count;
    uint32_t instance_count; /* of the scene's that are plants */
    uint32_t swaying_count;  /* of those */
    uint64_t made_count;
    uint64_t version; /* rises when stands are numbered anew */
} scene_scatters;

void scatters_start(scene_scatters *scatters);
void scatters_destroy_all(wold_scene *scene);
void scatters_free(wold_scene *scene);

/* Checks `given`, and measures its model. */
wold_result scatter_read_desc(const wold_scene *scene, const wold_scatter_desc *given,
                              wold_scatter_desc *desc, Species *species);

/* Checks all but the parts, and puts what follows from that in `species`. */
wold_result scatter_read_rules(const wold_scene *scene, const wold_scatter_desc *desc,
                               Species *species);

/* As an entry keeps it, but with no mask. */
wold_scatter_desc scatter_rules_of(const wold_scatter_desc *desc);

wold_result check_scatter(const wold_scene *scene, wold_scatter scatter);

/* Refuses a grid on which some scatter would have too many sites. */
wold_result scatters_check_ground(const wold_scene *scene, const wold_heightfield_info *info);

/* For a terrain that changes without their following it. */
void scatters_forget_ground(wold_scene *scene);

/* A scatter that fails keeps its plants, and the others still follow. */
wold_result scatters_follow_ground(wold_scene *scene, const terrain_changes *changes);

/* Takes over the impostor's two textures, if it succeeds. */
wold_result scatter_add(wold_scene *scene, const wold_scatter_desc *desc, Species species,
                        const wold_texture impostor[2], wold_scatter *scatter);

/* As it is now, which may be bent. */
wold_transform plant_transform(const wold_scene *scene, uint32_t plant);

static inline uint32_t plant_species(const scene_scatters *scatters, uint32_t plant)
{
    return ((const Plant *)gpu_table_at(&scatters->plants, plant))->traits >> 24 &
           PLANT_SPECIES_MASK;
}

#endif
