/* A step's contacts and their reactions, as the solids that throw and push spoil. */
#ifndef WOLD_SIM_SPOIL_MOVERS_H
#define WOLD_SIM_SPOIL_MOVERS_H

#include "sim/spoil/sieve.h"
#include "sim/spoil/stance.h"

#include <wold/soil.h>

typedef struct mover {
    stance place; /* a wheel's does not turn with it: X is its axle, and Y is upwards */
    dvec3 half_m; /* a wheel's y and z are its radius */
    dvec3 velocity_m_per_s;
    double spin_rad_per_s;
    uint32_t id;
    bool is_wheel, touches_ground;
    double lowest_y_m;
    double water_y_m; /* far below it if there is none */
    /* Of water over the undisturbed ground. What only stands in a rut is slurry, and washes
     * nothing. */
    double ford_m;
    double sinkage_m, slip_m_per_s, dug_m3, wetness;
    dvec3 color;
} mover;

typedef struct movers {
    uint32_t count;
    double step_s;
    mover all[WOLD_MAX_CONTACTS];
    sieve near; /* finds those within MOVER_MARGIN_M */
} movers;

#define MOVER_MARGIN_M 0.3

/* Checks them all. */
wold_result movers_read(const wold_log *log, const wold_contact_desc *contacts,
                        const wold_reaction *reactions, uint32_t count, double step_s, movers *m);

/* Null if it is not in this step. It is sought at `*hint` first, which is then mended. */
const mover *movers_find(const movers *m, uint32_t id, uint32_t *hint);

typedef struct touch {
    dvec3 normal;   /* out of the mover */
    double depth_m; /* below 0 they are apart */
    bool on_tread;
} touch;

/* How far up it the water comes; below 0 if it is clear of that. */
static inline double mover_wading_m(const mover *m)
{
    return m->water_y_m - m->lowest_y_m;
}

/* A quick test, which most fail. */
static inline bool mover_may_touch(const mover *m, dvec3 center_m, double radius_m)
{
    const dvec3 own_m = point_in(&m->place, center_m);
    return fabs(own_m.x) < m->half_m.x + radius_m && fabs(own_m.y) < m->half_m.y + radius_m &&
           fabs(own_m.z) < m->half_m.z + radius_m;
}

touch mover_touch(const mover *m, dvec3 center_m, double radius_m);
dvec3 mover_velocity_at(const mover *m, dvec3 point_m);

/* A wheel's angles count from its top, and rise with its spin. */
dvec3 wheel_outwards(const mover *wheel, double angle_rad);
dvec3 wheel_point(const mover *wheel, double angle_rad, double across_m, double above_tread_m);

/* Of its tread about its hub. */
static inline double wheel_rim_m_per_s(const mover *wheel)
{
    return fabs(wheel->spin_rad_per_s) * wheel->half_m.y;
}

/* From its bottom to where its tread comes out of something so deep. */
static inline double wheel_arc_in_rad(const mover *wheel, double depth_m)
{
    return acos(1 - clamp_double(depth_m / wheel->half_m.y, 0, 2));
}

/* The angle that its tread reaches so far after its bottom. */
static inline double wheel_past_bottom_rad(const mover *wheel, double arc_rad)
{
    return PI + copysign(arc_rad, wheel->spin_rad_per_s);
}

#endif
