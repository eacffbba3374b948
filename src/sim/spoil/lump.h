/* One lump, and how it moves. Nothing here asks the soil, so the worker may run it. */
#ifndef WOLD_SIM_SPOIL_LUMP_H
#define WOLD_SIM_SPOIL_LUMP_H

#include "sim/spoil/movers.h"

#include <wold/spoil.h>

#define SPOIL_KG_PER_M3 1800.0
#define LEAST_LUMP_M 0.005
#define LARGEST_LUMP_M 0.1
#define LUMP_MERGING_S 3.0 /* at the end of its life */

/* A copy of the ground near it. */
typedef struct footing {
    dvec3 point_m, normal;
    double water_y_m; /* NaN if there is none */
    bool known;
} footing;

#define NO_FOOTING ((footing){{0, -WOLD_MAX_POSITION_M, 0}, {0, 1, 0}, NAN, false})

typedef struct lump {
    double left_s; /* of its life. At 0 its slot is free */
    wold_piece_state state;
    uint32_t serial; /* seeds its shape */
    dvec3 position_m;
    footing ground;
    dvec3 velocity_m_per_s;
    float radius_m, wetness, color[3];
    float tumble_rad;
    float calm_s; /* since it moved, or a mover was near */

    /* While it clings. */
    uint32_t wheel_id, wheel_hint;
    double angle_rad, across_m;
    double peeling_s; /* for which it can still be pulled harder than it sticks */
} lump;

static inline double ball_m3(double radius_m)
{
    return 4 * PI / 3 * radius_m * radius_m * radius_m;
}

static inline double ball_radius_m(double volume_m3)
{
    return cbrt(volume_m3 / ball_m3(1));
}

void lump_cling(lump *l, const mover *wheel, double angle_rad, double across_m);

/* Of one that clings. */
dvec3 lump_on_wheel_m(const lump *l, const mover *wheel, double angle_rad);

void lump_step(lump *l, const movers *m, double adhesion_pa);

#endif
