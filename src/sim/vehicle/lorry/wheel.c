/* A wheel and an axle. Both are drawn for a radius of 0.58 m, and the shop scales them. */
#include "sim/vehicle/lorry/parts.h"

#define RADIUS_M 0.58
#define HALF_WIDTH_M 0.19
#define LUG_M 0.04
#define RIM_M 0.285

static const dvec3 X = {1, 0, 0}, ORIGIN = {0, 0, 0};

static void add_carcass(shop *s, double crown_m)
{
    const double r = crown_m, w = HALF_WIDTH_M;
    shop_turn(s, ORIGIN, X,
              SHOP_LIST(shop_point, {RIM_M - 0.01, -0.7 * w}, {0.34, -0.92 * w}, {0.42, -w},
                        {r - 0.06, -0.94 * w}, {r - 0.018, -0.78 * w}, {r - 0.003, -0.4 * w},
                        {r, 0}, {r - 0.003, 0.4 * w}, {r - 0.018, 0.78 * w}, {r - 0.06, 0.94 * w},
                        {0.42, w}, {0.385, 0.975 * w}, {0.378, w}, {0.366, 0.995 * w},
                        {0.36, 0.95 * w}, {0.33, 0.9 * w}, {RIM_M - 0.01, 0.7 * w}));
}

/* At an angle from the top towards the back. */
static dvec3 on_wheel(double x_m, double radius_m, double angle)
{
    return xyz(x_m, radius_m * cos(angle), radius_m * sin(angle));
}

/* A bar from `inner` of the half width to the shoulder and down it, or else to `outer`. It is swept
 * back by `slant` radians, so that a chevron's point meets the ground first. */
static void add_lug(shop *s, double angle, double side, double inner, double outer, double slant,
                    double thickness_m)
{
    static const shop_point drops[] = {{0.8, 0.012}, {0.9, 0.04}, {0.9, 0.1}};
    const double r = RADIUS_M - LUG_M, w = side * HALF_WIDTH_M, t = thickness_m / 2;
    dvec3 path_m[2 + COUNT_OF(drops)] = {
        on_wheel(inner * w, r, angle),
        on_wheel(fmin(outer, 0.5) * w, r - 0.002, angle + 0.62 * slant)};
    uint32_t count = 2;
    for (; outer >= 1 && count < COUNT_OF(path_m); count++)
        path_m[count] = on_wheel(drops[count - 2].x * w, r - drops[count - 2].y, angle + slant);
    const dvec3 round = on_wheel(0, -side, angle + slant / 2 + PI / 2);
    shop_sweep(s, round, path_m, count,
               SHOP_LIST(shop_point, {1.25 * t, -0.01}, {0.85 * t, LUG_M}, {-0.85 * t, LUG_M},
                         {-1.25 * t, -0.01}));
}

static void add_tyre(shop *s, const wold_vehicle_desc *spec)
{
    const uint32_t lugs = spec_lug_count(spec);
    const double pitch = 2 * PI / lugs, pitch_m = pitch * RADIUS_M;
    shop_use(s, FINISH_TYRE, RUBBER);
    add_carcass(s, RADIUS_M - (spec->tread == WOLD_TREAD_SMOOTH ? 0
                               : spec->tread == WOLD_TREAD_RIBS ? 0.015
                                                                : LUG_M));
    shop_use(s, FINISH_TYRE, dvec3_scale(RUBBER, 1.35));
    for (uint32_t i = 0; i < 2 * lugs; i++) {
        const double angle = pitch * i / 2, side = i % 2 ? 1 : -1;
        if (spec->tread == WOLD_TREAD_CHEVRON)
            add_lug(s, angle, side, -0.08, 1, 0.26, 0.36 * pitch_m);
        if (spec->tread == WOLD_TREAD_BLOCKS) {
            add_lug(s, angle, side, 0.5 - 0.06, 1, 0, 0.55 * pitch_m);
            add_lug(s, angle + pitch / 2, side, 0.02, 0.36, 0, 0.55 * pitch_m);
        }
    }
    for (int rib = 0; rib < 4 && spec->tread == WOLD_TREAD_RIBS; rib++)
        shop_turn(s, xyz(0.075 * (rib - 1.5), 0, 0), X,
                  SHOP_LIST(shop_point, {0.54, -0.03}, {RADIUS_M, -0.028}, {RADIUS_M, 0.028},
                            {0.54, 0.03}));
}

static void add_rim(shop *s, dvec3 paint)
{
    shop_use(s, FINISH_TYRE, dvec3_scale(paint, 0.8));
    shop_turn(s, ORIGIN, X,
              SHOP_LIST(shop_point, {RIM_M, 0.12}, {RIM_M + 0.016, 0.15}, {RIM_M + 0.01, 0.165},
                        {RIM_M - 0.012, 0.16}, {RIM_M - 0.025, 0.12}, {0.25, 0.04}, {0.23, 0.045},
                        {0.19, 0.09}, {0.175, 0.095}, {0.1, 0.095}));
    shop_use(s, FINISH_TYRE, BLACK_STEEL);
    shop_turn(s, ORIGIN, X,
              SHOP_LIST(shop_point, {0.105, 0.09}, {0.1, 0.16}, {0.085, 0.175}, {0.055, 0.178},
                        {0.05, 0.2}, {0, 0.205}));
    shop_turn(s, ORIGIN, X,
              SHOP_LIST(shop_point, {0, -0.17}, {0.21, -0.17}, {0.22, -0.1}, {RIM_M, -0.14}));
    for (int hole = 0; hole < 6; hole++) {
        const double angle = 2 * PI * hole / 6;
        shop_rod(s, on_wheel(0.05, 0.198, angle), on_wheel(0.071, 0.215, angle), 0.024);
    }
    shop_use(s, FINISH_TYRE, xyz(0.26, 0.22, 0.19));
    for (int nut = 0; nut < 10; nut++)
        shop_rod(s, on_wheel(0.09, 0.142, 2 * PI * nut / 10),
                 on_wheel(0.13, 0.142, 2 * PI * nut / 10), 0.016);
}

void lorry_add_wheel(shop *s, const wold_vehicle_desc *spec, dvec3 paint)
{
    const double scale = spec->wheel_radius_m / RADIUS_M;
    s->scale = xyz(spec->wheel_width_m / (2 * HALF_WIDTH_M), scale, scale);
    s->both_sides = false;
    add_tyre(s, spec);
    add_rim(s, paint);
}

void lorry_add_axle(shop *s, const wold_vehicle_desc *spec)
{
    const double scale = spec->wheel_radius_m / RADIUS_M;
    s->scale = xyz(spec->axles[0].track_m / 1.96, scale, scale);
    s->both_sides = true;
    shop_use(s, FINISH_AXLE, BLACK_STEEL);
    shop_turn(s, ORIGIN, X,
              SHOP_LIST(shop_point, {0.19, 0}, {0.175, 0.09}, {0.11, 0.19}, {0.07, 0.3},
                        {0.065, 0.7}, {0.11, 0.72}, {0.11, 0.86}));
    shop_rod(s, xyz(0.6, 0.02, 0.1), xyz(0.52, 0.48, 0.16), 0.035); /* the damper */
    shop_box(s, xyz(0.37, -0.08, -0.07), xyz(0.49, 0.21, 0.07), 0.012);
    shop_use(s, FINISH_AXLE, RUSTY_STEEL);
    for (int leaf = 0; leaf < 5; leaf++) {
        const double reach = 0.22 + 0.1 * leaf, y = 0.08 + 0.024 * leaf,
                     rise = 0.42 * reach * reach;
        shop_strip(s, X, (shop_point){0.085, 0.02},
                   SHOP_LIST(dvec3, {0.43, y + rise, -reach}, {0.43, y + rise / 9, -reach / 3},
                             {0.43, y + rise / 9, reach / 3}, {0.43, y + rise, reach}));
    }
    s->both_sides = false;
    shop_use(s, FINISH_AXLE, BLACK_STEEL);
    shop_turn(s, ORIGIN, xyz(0, 0, 1),
              SHOP_LIST(shop_point, {0, -0.22}, {0.1, -0.2}, {0.15, -0.1}, {0.15, 0.1}, {0.1, 0.2},
                        {0, 0.22}));
}
