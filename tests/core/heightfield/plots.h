/* Heightfields for tests, and answers about them by brute force. */
#ifndef WOLD_TESTS_HEIGHTFIELD_PLOTS_H
#define WOLD_TESTS_HEIGHTFIELD_PLOTS_H

#include "../../support/io_fixture.h"
#include "../../support/stage.h"
#include "base/maths.h"

#include <wold/heightfield.h>

double draw_between(uint64_t *seed, double low, double high);

/* Cells of 2 by 3 m, far from the origin. It has no source yet. */
wold_heightfield_desc plot_desc(uint32_t width, uint32_t height);

/* Jagged hills. So many vertices in a hundred are voids. From malloc. */
float *rough_heights(uint32_t width, uint32_t height, uint32_t void_percent);

wold_heightfield *make_field(const wold_heightfield_desc *desc);
wold_heightfield *rough_field(uint32_t width, uint32_t height, uint32_t void_percent);
wold_heightfield *fractal_field(uint32_t width, uint32_t height);

/* A `read` callback. Its `user` is the heightfield to copy. */
void read_other_field(void *user, const wold_height_window *window, float *heights_m);

wold_heightfield *with_earthworks(wold_heightfield *base, const wold_road_desc *road,
                                  const wold_clearing_desc *clearing);

dvec3 vertex_of(const wold_heightfield *field, uint32_t column, uint32_t row);
double height_at(const wold_heightfield *field, double x_m, double z_m);

typedef struct triangle_soup {
    dvec3 (*corners)[3];
    size_t count;
} triangle_soup;

triangle_soup soup_of(const wold_heightfield *field);

/* Tries every triangle, by Möller and Trumbore's test. Infinite for a miss. */
double soup_ray(const triangle_soup *soup, dvec3 start, dvec3 unit, dvec3 *normal);

#endif
