/* The roads and clearings of a heightfield: finding those near a point, and levelling the ground.
 */
#ifndef WOLD_HEIGHTFIELD_EARTHWORKS_H
#define WOLD_HEIGHTFIELD_EARTHWORKS_H

#include "base/array.h"
#include "heightfield/height_bounds.h"
#include "heightfield/heightfield.h"

/* What an earthwork does to the ground. */
typedef struct grading {
    float height_m[2]; /* at the two ends of its axis; NaN leaves the ground alone */
    float level_m;     /* from its rectangle, how far the ground is at that height */
    float shoulder_m;
    bool yields; /* to the roads before it, where it meets them */
} grading;

typedef struct road_pieces {
    uint32_t first, end; /* among the shapes */
} road_pieces;

typedef struct earthworks {
    array shapes;   /* of earthwork */
    array gradings; /* one for each shape */
    array roads;    /* of road_pieces */
    uint32_t clearing_count;
    double road_m;
    /* Shoulders are wide, and would lengthen the lists that each pixel goes through. */
    earthwork_grid drawn, levelled;
} earthworks;

/* These two are false when out of memory. */
bool earthworks_push(earthworks *works, const earthwork *shape, const grading *grade);
/* Lays out the grids anew. They are invalid from a push until then. A draft is never drawn. */
bool earthworks_index(earthworks *works, const double half_extent_m[2], bool is_draft);
void earthworks_free(earthworks *works);

/* From its centre along x (0) or z (1), of all that is within `reach_m` of its rectangle. */
double earthwork_extent_m(const earthwork *shape, double reach_m, int axis);

/* What becomes of ground that is `height_m` high. */
float earthworks_level(const earthworks *works, double x_m, double z_m, float height_m);

/* A place on a road's middle line. */
typedef struct milestone {
    uint32_t road;
    double along_m;
} milestone;

/* The first of the roads before `road` whose level ground has the point. False if there is none. */
bool earthworks_find_road(const earthworks *works, double x_m, double z_m, uint32_t road,
                          milestone *found);

/* The height of a road that levels the ground. It needs no grids. */
double earthworks_road_height(const earthworks *works, milestone place);

/* The heights that the ground in a cell of `levelled` is drawn towards. */
height_range earthworks_range(const earthworks *works, uint32_t cell);

/* Whether any earthwork is within `margin_m` of a point. */
bool earthworks_cover(const earthworks *works, double x_m, double z_m, double margin_m);

#endif
