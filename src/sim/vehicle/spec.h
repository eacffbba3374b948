/* A vehicle's desc, checked, and the sizes that follow from it. */
#ifndef WOLD_SIM_VEHICLE_SPEC_H
#define WOLD_SIM_VEHICLE_SPEC_H

#include <wold/vehicle.h>

#include "base/maths.h"

wold_result spec_read(const wold_log *log, const wold_vehicle_desc *given, wold_vehicle_desc *spec);

/* At rest, in the vehicle's frame. */
static inline dvec3 spec_hub_m(const wold_vehicle_desc *spec, uint32_t wheel)
{
    const wold_axle *axle = &spec->axles[wheel / 2];
    return (dvec3){(wheel % 2 ? 0.5 : -0.5) * axle->track_m, spec->wheel_radius_m, axle->z_m};
}

/* A tyre has a whole number of lugs, so its pitch is only near the one that was asked for. */
static inline uint32_t spec_lug_count(const wold_vehicle_desc *spec)
{
    return (uint32_t)clamp_double(round(2 * PI * spec->wheel_radius_m / spec->tread_pitch_m), 3,
                                  400);
}

static inline wold_transform transform_of_axes(dvec3 position_m, const dvec3 axes[3])
{
    wold_transform made = {{position_m.x, position_m.y, position_m.z}, {0}};
    for (size_t i = 0; i < 3; i++) {
        made.basis[3 * i] = (float)axes[i].x;
        made.basis[3 * i + 1] = (float)axes[i].y;
        made.basis[3 * i + 2] = (float)axes[i].z;
    }
    return made;
}

static inline void dvec3_store(dvec3 v, float floats[3])
{
    floats[0] = (float)v.x;
    floats[1] = (float)v.y;
    floats[2] = (float)v.z;
}

#endif
