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

/* Over a batch of cells. Beyond its outline, a face goes on and a tread stays at its edge's height.
 */
typedef struct soil_undersides {
    float y_m[SOIL_LANES];
    float slope_v[SOIL_LANES];    /* of a tread */
    float place_m[2][SOIL_LANES]; /* across it and along it, from its middle */
    /* The share of a cell that it covers, which keeps forces and ruts free of the grid's steps. */
    float cover[SOIL_LANES];
} soil_undersides;

void soil_find_undersides(const soil_shape *shape, const float *u_m, const float *v_m,
                          soil_undersides *found);

/* How much of a cell's width lies within `half_m` of the middle. */
static inline float soil_overlap(float place_m, float half_m)
{
    return soil_saturate(soil_min(half_m - fabsf(place_m) + CELL_M / 2, 2 * half_m) * (1 / CELL_M));
}

#define SOIL_LEAST_COVER 0.01F

/* A cell's height is the mean of the part that is covered and of the rest, which is at its level.
 * This is the height of the covered part, above the base. */
static inline float soil_covered_top_m(float height_m, float level_m, float cover)
{
    return level_m - (level_m - height_m) / cover;
}

#endif
