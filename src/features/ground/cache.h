/* The chunks of ground that a view has on the device, and those on their way. */
#ifndef WOLD_FEATURES_GROUND_CACHE_H
#define WOLD_FEATURES_GROUND_CACHE_H

#include "features/ground/chunk.h"
#include "scene/scene.h"

/* Distances are in cells of level 0. */
typedef struct chunk_wants {
    double focus[2]; /* a column and a row */
    double radii[GROUND_LEVELS];
    bool waits;
} chunk_wants;

/* A chunk is kept until it is so many of its own cells beyond its level's radius. */
#define CHUNK_KEPT_CELLS 16

/* Starts zeroed. */
typedef struct chunk_cache {
    wold_heightfield *field;
    uint32_t level_count;
    struct chunk_page *pages;
    gpu_table page_words;
    gpu_buffer chunks;
    uint32_t capacity;
    array free_slots;
    array live;    /* the pages that are loaded or loading */
    array missing; /* scratch */
    chunk_job *jobs;
    bool has_stale; /* pages */

    /* Of the last update. */
    double complete[GROUND_LEVELS]; /* every chunk within this distance is loaded */
    uint32_t loaded_count, missing_count;
} chunk_cache;

uint32_t ground_level_count(const wold_heightfield_info *info);

/* The most chunks that radii of `reach` of each level's own cells can keep. */
uint32_t chunks_within(const wold_heightfield_info *info, double reach);

/* All that a cache of so many holds. */
uint64_t chunk_cache_bytes(uint32_t level_count, uint32_t capacity);

/* For a cache that is zeroed. Close it whether or not this succeeds. */
wold_result chunk_cache_open(wold_renderer *renderer, chunk_cache *cache, wold_heightfield *field);

/* Waits for its jobs, and leaves it zeroed. */
void chunk_cache_close(gpu_device *gpu, chunk_cache *cache);

/* Goes over to a heightfield that differs from its own at most at `moved`. The chunks there keep
 * their places, and the next update waits until they have been made again. */
void chunk_cache_follow(job_pool *workers, chunk_cache *cache, wold_heightfield *field,
                        const vertex_set *moved);

wold_result chunk_cache_grow(gpu_device *gpu, chunk_cache *cache, uint32_t capacity);
wold_result chunk_cache_update(wold_renderer *renderer, chunk_cache *cache,
                               const chunk_wants *wants);

#endif
