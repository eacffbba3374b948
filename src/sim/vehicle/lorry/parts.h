/* The lorry's parts. They are drawn for a hull 2.4 m wide and 2.6 m high, and the shop scales them.
 */
#ifndef WOLD_SIM_VEHICLE_LORRY_PARTS_H
#define WOLD_SIM_VEHICLE_LORRY_PARTS_H

#include <wold/vehicle_body.h>

#include "sim/vehicle/lorry/shop.h"

#define LORRY_HALF_WIDTH_M 1.2
#define LORRY_HEIGHT_M 2.6
#define LORRY_CAB_END_M 3.3 /* from the nose */
#define LORRY_FLOOR_Y_M 1.5

#define BLACK_STEEL xyz(0.04, 0.038, 0.036)
#define RUSTY_STEEL xyz(0.11, 0.062, 0.04)
#define RUBBER xyz(0.034, 0.033, 0.032)
#define WHITE xyz(1, 1, 1)

/* In the drawing's metres. */
typedef struct lorry_layout {
    double nose_m, bed_m, tail_m; /* along z */
    double axles_m[WOLD_MAX_AXLES];
    uint32_t axle_count;
    double wheel_reach_m; /* along z, from its hub */
    bool has_spare;
    dvec3 paint;
} lorry_layout;

static inline dvec3 lorry_headlamp_m(const lorry_layout *layout)
{
    return xyz(0.87, 1.6, layout->nose_m + 0.47);
}

void lorry_add_front(shop *s, const lorry_layout *layout);
void lorry_add_cab(shop *s, const lorry_layout *layout);
void lorry_add_chassis(shop *s, const lorry_layout *layout);
void lorry_add_bed(shop *s, const lorry_layout *layout, wold_cargo cargo);

/* These two are about their own middles, and in true metres. The wheel's outer face is +X. */
void lorry_add_wheel(shop *s, const wold_vehicle_desc *spec, dvec3 paint);
void lorry_add_axle(shop *s, const wold_vehicle_desc *spec);

#endif
