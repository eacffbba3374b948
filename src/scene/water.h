/* A scene's bodies of water, and what has disturbed them. */
#ifndef WOLD_SCENE_WATER_H
#define WOLD_SCENE_WATER_H

#include "base/pool.h"
#include "gpu/table.h"
#include "scene/water_gpu.h"

#include <wold/water.h>

#define LATEST_DISTURBANCE_S 1e12 /* two floats hold that to 4 ms */

typedef struct scene_water {
    pool bodies;
    gpu_table body_table;   /* a row for each index of the pool */
    gpu_table disturbances; /* a ring, in which the nth has the row n % WOLD_MAX_DISTURBANCES */
    uint64_t disturbed_count;
    uint64_t calmed_count; /* so many of those are forgotten */
} scene_water;

#define SCENE_WATER_EMPTY                                                                          \
    ((scene_water){POOL_OF(char), GPU_TABLE_OF(WaterBody), GPU_TABLE_OF(Disturbance), 0, 0})

void water_free(gpu_device *gpu, scene_water *water);

/* As in Disturbance. */
static inline vec2 split_time(double time_s)
{
    const float nearest_s = (float)time_s;
    return (vec2){nearest_s, (float)(time_s - nearest_s)};
}

#endif
