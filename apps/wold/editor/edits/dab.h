/* One touch of a brush, on a lattice of vertices or texels. */
#ifndef WOLD_EDITOR_DAB_H
#define WOLD_EDITOR_DAB_H

#include <math.h>

#include "editor/edits/brush.h"

/* A dab reaches at least so many of a lattice's steps, and so always meets some of its points. */
#define DAB_LEAST_STEPS 1.25

/* Even the hardest brush fades over this share of its reach, or its dabs would leave steps. */
#define DAB_LEAST_FADE 0.125

typedef struct dab {
    double at_m[2];
    double radius_m, hardness;
    double work_s; /* how long the brush would rest at full strength to do as much */
} dab;

typedef struct lattice {
    double first_m[2], step_m[2]; /* along x and z */
    uint32_t size[2];
} lattice;

/* Of an image that spans the terrain. One of the grid's size has its texels on the vertices. */
static inline lattice lattice_over(const wold_heightfield_info *grid, uint32_t width,
                                   uint32_t height)
{
    const double span_m[2] = {grid->width * grid->cell_m[0], grid->height * grid->cell_m[1]};
    lattice points = {.size = {width, height}};
    for (size_t i = 0; i < 2; i++) {
        points.step_m[i] = span_m[i] / points.size[i];
        points.first_m[i] = grid->center_m[2 * i] - (span_m[i] - points.step_m[i]) / 2;
    }
    return points;
}

static inline double lattice_reach_m(const lattice *points, double radius_m)
{
    return fmax(radius_m, DAB_LEAST_STEPS * fmax(points->step_m[0], points->step_m[1]));
}

/* Where a dab meets a lattice. */
typedef struct footprint {
    canvas_area area;
    double from_m[2], step_m[2]; /* from the dab's middle to the area's first point, and onwards */
    double reach_m, fade_m;
} footprint;

/* False if it misses. */
static inline bool footprint_of(const dab *touch, const lattice *points, footprint *print)
{
    const double reach_m = lattice_reach_m(points, touch->radius_m);
    uint32_t first[2], count[2];
    for (size_t i = 0; i < 2; i++) {
        const double middle_m = touch->at_m[i] - points->first_m[i];
        const double low = fmax(ceil((middle_m - reach_m) / points->step_m[i]), 0);
        const double high =
            fmin(floor((middle_m + reach_m) / points->step_m[i]), points->size[i] - 1);
        if (low > high)
            return false;
        first[i] = (uint32_t)low;
        count[i] = (uint32_t)(high - low) + 1;
        print->from_m[i] = low * points->step_m[i] - middle_m;
        print->step_m[i] = points->step_m[i];
    }
    print->area = (canvas_area){first[0], first[1], count[0], count[1]};
    print->reach_m = reach_m;
    print->fade_m =
        fmax(reach_m * fmax(1 - touch->hardness, DAB_LEAST_FADE), lattice_reach_m(points, 0));
    return true;
}

/* From 1 to 0 at the rim, for a column and a row of its area. */
static inline double footprint_weight(const footprint *print, uint32_t column, uint32_t row)
{
    const double x_m = print->from_m[0] + column * print->step_m[0];
    const double z_m = print->from_m[1] + row * print->step_m[1];
    const double inside = (print->reach_m - sqrt(x_m * x_m + z_m * z_m)) / print->fade_m;
    return inside <= 0 ? 0 : inside >= 1 ? 1 : inside * inside * (3 - 2 * inside);
}

#endif
