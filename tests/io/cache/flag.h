/* A cache that is made in memory, and what it should play. */
#ifndef WOLD_TESTS_CACHE_FLAG_H
#define WOLD_TESTS_CACHE_FLAG_H

#include <wold/bake.h>
#include <wold/cache.h>

#include "support/io_fixture.h"

enum {
    FLAG_SIDE = 8,
    FLAG_POINTS = FLAG_SIDE * FLAG_SIDE,
    FLAG_FPS = 25,
    FLAG_PERIOD = 90 /* frames, after which it repeats */
};

/* It is 1 m across in its first frame. */
void flag_points(uint32_t side, uint32_t frame, float *points_m);
uint32_t flag_triangles(uint32_t side, uint32_t *indices); /* gives their count of indices */

/* Gives its path in the scratch folder. */
const char *flag_write(uint32_t frame_count);

/* Destroys the writer. */
const char *save_cache(wold_cache_writer *writer);

wold_cache *open_cache(const char *path);
wold_cache_reader *reader_of(const wold_cache *cache, wold_renderer *renderer);
double farthest_apart_m(const float *a_m, const float *b_m, size_t point_count);

#endif
