/* The samplers of materials. A map names a kind: its wrapping and filters. There is a set of all
 * kinds for each degree of anisotropy, so a view chooses its own by an offset. */
#ifndef WOLD_SCENE_SAMPLERS_H
#define WOLD_SCENE_SAMPLERS_H

#include "gpu/device.h"

#include <wold/material.h>

enum {
    SAMPLER_KINDS = 3 * 3 * 2 * 2 * 3
};

typedef struct sampler_sets {
    bool used[SAMPLER_KINDS];
} sampler_sets;

uint32_t sampler_kind_of(sampler_sets *sets, const wold_map *map);

/* The two kinds that shaders name themselves. */
void samplers_use_plain(sampler_sets *sets);

/* Makes the samplers of the kinds in use, and gives the bindless index of kind 0. */
wold_result samplers_prepare(gpu_device *gpu, const sampler_sets *sets, uint32_t anisotropy,
                             uint32_t *first_sampler);

#endif
