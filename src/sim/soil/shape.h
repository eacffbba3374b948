/* The underside of a wheel or a box, as a height over the ground's plane. */
#ifndef WOLD_SIM_SOIL_SHAPE_H
#define WOLD_SIM_SOIL_SHAPE_H

#include "sim/soil/site.h"

/* Of a wheel, u is along the axle and v is ahead. Of a box, only its lowest face counts. */
typedef struct soil_shape {
    bool round;
    soil_frame frame; /* at the hub, or at the middle of the face */
    float y_m;
    float center_m[3]; /* the contact's own, from there: along u, up and along v */
    float half_m[2];   /* across it and along it */
    float reach_m[2];  /* of its outline, along u and v */
    float drop_m;      /* to its lowest point */
    float axle[2];     /* or the face's first edge: along u, and up */
    float edge[3];     /* the face's second edge: along u, up and along v */
    float slope[2];    /* of the face or the tread, along u and v */
} soil_shape;

/* Its frame's place and `y_m` count from the contact's centre. */
soil_shape soil_shape_of(const wold_contact_desc *contact);

typedef struct soil_underside {
    float y_m;
    float place_m[2]; /* across it and along it, from its middle */
    float slope_v;
} soil_underside;

/* Beyond its outline, a face goes on and a tread stays at its edge's height. */
static inline soil_underside soil_underside_at(const soil_shape *shape, float u_m, float v_m)
{
    if (!shape->round) {
        const float along_m = v_m / shape->edge[2];
        return (soil_underside){shape->y_m + u_m * shape->slope[0] + v_m * shape->slope[1],
                                {(u_m - along_m * shape->edge[0]) / shape->axle[0], along_m},
                                shape->slope[1]};
    }
    const float radius_m = shape->half_m[1];
    const float below_m = sqrtf(soil_max(radius_m * radius_m - v_m * v_m, 0));
    const float across_m = (u_m - below_m * shape->axle[1]) / shape->axle[0];
    return (soil_underside){shape->y_m + across_m * shape->axle[1] - below_m * shape->axle[0],
                            {across_m, v_m},
                            v_m / soil_max(below_m, 0.25F * radius_m)};
}

/* How much of a cell's width lies within `half_m` of the middle. */
static inline float soil_overlap(float place_m, float half_m)
{
    return soil_saturate(soil_min(half_m - fabsf(place_m) + CELL_M / 2, 2 * half_m) * (1 / CELL_M));
}

/* The share of a cell that it covers, which keeps forces and ruts free of the grid's steps. */
static inline float soil_cover(const soil_shape *shape, const soil_underside *under)
{
    return soil_overlap(under->place_m[0], shape->half_m[0]) *
           soil_overlap(under->place_m[1], shape->half_m[1]);
}

#define SOIL_LEAST_COVER 0.01F

/* A cell's height is the mean of the part that is covered and of the rest, which is at its level.
 * This is the height of the covered part, above the base. */
static inline float soil_covered_top_m(const soil_cell *cell, float cover)
{
    return ((float)cell->level - (float)(cell->level - cell->height) / cover) * UNIT_M;
}

#endif
