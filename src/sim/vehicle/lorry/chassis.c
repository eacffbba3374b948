/* The ladder frame, and what hangs on it. */
#include "sim/vehicle/lorry/parts.h"

#define RAIL_X_M 0.43

/* Whether no wheel is between two values of z. */
static bool is_clear(const lorry_layout *layout, double from, double to)
{
    for (uint32_t i = 0; i < layout->axle_count; i++)
        if (layout->axles_m[i] + layout->wheel_reach_m > from &&
            layout->axles_m[i] - layout->wheel_reach_m < to)
            return false;
    return to < layout->tail_m;
}

static void add_frame(shop *s, const lorry_layout *layout)
{
    const double nose = layout->nose_m, tail = layout->tail_m;
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    s->both_sides = true;
    shop_box(s, xyz(RAIL_X_M - 0.04, 0.84, nose + 0.1), xyz(RAIL_X_M + 0.04, 1.06, tail - 0.08),
             0.012);
    shop_box(s, xyz(0.5, 0.98, nose + 0.4), xyz(0.54, 1.42, nose + 1.9), 0.01); /* the inner wing */
    s->both_sides = false;
    const uint32_t rungs = (uint32_t)((tail - nose) / 0.9);
    for (uint32_t i = 1; i <= rungs; i++) {
        const double z = mix_double(nose, tail - 0.15, (double)i / rungs);
        shop_box(s, xyz(-RAIL_X_M, 0.87, z - 0.05), xyz(RAIL_X_M, 1.04, z + 0.05), 0.012);
    }
    shop_box(s, xyz(-0.3, 0.76, nose + 0.6), xyz(0.3, 1.2, nose + 2.5), 0.08); /* the engine */
    shop_box(s, xyz(-0.8, 1.04, nose + 2), xyz(0.8, 1.2, nose + 3.2), 0.02);
    shop_box(s, xyz(-0.26, 0.62, nose + 2.8), xyz(0.26, 1, nose + 3.3),
             0.08); /* the transfer box */
    shop_use(s, FINISH_STEEL, RUSTY_STEEL);
    shop_rod(s, xyz(0, 0.62, layout->axles_m[0]), xyz(0, 0.74, nose + 2.9), 0.04);
    shop_rod(s, xyz(0, 0.78, nose + 3.2), xyz(0, 0.62, layout->axles_m[layout->axle_count - 1]),
             0.04);
}

static void add_step(shop *s, const lorry_layout *layout)
{
    const double from = layout->nose_m + 2.04;
    const double to = from + (is_clear(layout, from, from + 0.95) ? 0.92 : 0.35);
    s->both_sides = true;
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    shop_box(s, xyz(0.8, 0.83, from), xyz(1.19, 0.87, to), 0.012);
    shop_box(s, xyz(0.45, 0.85, from + 0.03), xyz(0.84, 1.18, to - 0.03), 0.02);
    shop_use(s, FINISH_BRIGHT, xyz(0.3, 0.29, 0.28));
    for (int rib = 0; rib < 4; rib++)
        shop_box(s, xyz(0.9 + 0.075 * rib, 0.86, from + 0.08),
                 xyz(0.92 + 0.075 * rib, 0.88, to - 0.04), 0.006);
}

/* Fuel on the left; tools and air on the right. */
static void add_tanks(shop *s, const lorry_layout *layout, double from, double to)
{
    s->both_sides = false;
    shop_use(s, FINISH_PAINT, dvec3_scale(layout->paint, 0.75));
    shop_cushion(s, xyz(-1.13, 0.7, from), xyz(-0.52, 1.16, to), xyz(0.14, 0.14, 0.04));
    shop_box(s, xyz(0.6, 0.9, from + 0.03), xyz(1.13, 1.26, to - 0.03), 0.025);
    shop_box(s, xyz(0.585, 1.18, from + 0.015), xyz(1.145, 1.275, to - 0.015), 0.02);
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    for (int strap = 1; strap < 5; strap += 3) {
        const double z = mix_double(from, to, strap / 5.0);
        shop_strip(s, xyz(0, 0, 1), (shop_point){0.05, 0.016},
                   SHOP_LIST(dvec3, {-0.45, 0.695, z}, {-1.137, 0.695, z}, {-1.137, 1.167, z},
                             {-0.45, 1.167, z}));
        shop_box(s, xyz(1.13, 1.12, z - 0.02), xyz(1.16, 1.22, z + 0.02), 0.008);
    }
    const double length = to - from;
    shop_turn(s, xyz(0.92, 0.77, from), xyz(0, 0, 1),
              SHOP_LIST(shop_point, {0, 0}, {0.08, 0.02}, {0.12, 0.08}, {0.12, length - 0.08},
                        {0.08, length - 0.02}, {0, length}));
    shop_use(s, FINISH_BRIGHT, WHITE);
    shop_rod(s, xyz(-0.97, 1.1, from + length / 2), xyz(-1.04, 1.23, from + length / 2), 0.05);
}

/* In the first gap between wheels that is long enough. */
static void place_tanks(shop *s, const lorry_layout *layout)
{
    for (int step = 0; step < 30; step++) {
        const double from = layout->nose_m + 3.04 + 0.1 * step;
        for (int tenths = 13; tenths >= 6; tenths--)
            if (is_clear(layout, from - 0.1, from + 0.1 * tenths + 0.1)) {
                add_tanks(s, layout, from, from + 0.1 * tenths);
                return;
            }
    }
}

static void add_tail(shop *s, const lorry_layout *layout)
{
    const double tail = layout->tail_m;
    const double flap =
        fmin(layout->axles_m[layout->axle_count - 1] + layout->wheel_reach_m + 0.16, tail - 0.2);
    s->both_sides = true;
    shop_use(s, FINISH_STEEL, RUBBER);
    shop_strip(
        s, xyz(1, 0, 0), (shop_point){0.44, 0.016},
        SHOP_LIST(dvec3, {0.97, 1.4, flap - 0.08}, {0.97, 0.95, flap}, {0.97, 0.52, flap + 0.05}));
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    shop_strip(s, xyz(0, 1, 0), (shop_point){0.15, 0.025},
               SHOP_LIST(dvec3, {0.25, 0.95, tail - 0.12}, {0.3, 0.95, tail}, {0.66, 0.95, tail},
                         {0.5, 0.95, tail - 0.35}));
    shop_box(s, xyz(0.78, 1.2, tail - 0.14), xyz(1.12, 1.36, tail - 0.05), 0.015);
    shop_use(s, FINISH_TAIL_LAMP, WHITE);
    shop_box(s, xyz(0.8, 1.22, tail - 0.08), xyz(1, 1.34, tail - 0.025), 0.02);
    shop_use(s, FINISH_MARKER_LAMP, WHITE);
    shop_box(s, xyz(1.01, 1.22, tail - 0.08), xyz(1.1, 1.34, tail - 0.025), 0.02);
    s->both_sides = false;
    shop_use(s, FINISH_STEEL, RUSTY_STEEL);
    shop_pipe(
        s, xyz(1, 0, 0), 0.03,
        SHOP_LIST(dvec3, {0, 0.95, tail - 0.15}, {0, 0.88, tail + 0.04}, {0, 1.03, tail + 0.05}));
}

void lorry_add_chassis(shop *s, const lorry_layout *layout)
{
    add_frame(s, layout);
    add_step(s, layout);
    place_tanks(s, layout);
    add_tail(s, layout);
}
