/* The bed of planks, and its cargo. */
#include "sim/vehicle/lorry/parts.h"

#define FLOOR LORRY_FLOOR_Y_M
#define SIDE_M 1.17
#define PLANK_M 0.15

enum {
    SIDE_PLANKS = 4,
    FLOOR_PLANKS = 12
};

static const dvec3 weathered = {0.23, 0.17, 0.11}, fresh = {0.42, 0.29, 0.15};

/* No two are quite the same colour. */
static void add_plank(shop *s, dvec3 color, dvec3 from_m, dvec3 to_m)
{
    const double grey = 0.4 * shop_chance(s, 3);
    const dvec3 faded =
        dvec3_along(dvec3_scale(color, 1 - grey), WHITE, grey * luminance_of(color));
    shop_use(s, FINISH_WOOD, dvec3_scale(faded, 0.75 + 0.45 * shop_chance(s, 4)));
    shop_box(s, from_m, to_m, 0.009);
}

static void add_planks(shop *s, double front, double back)
{
    s->both_sides = false;
    for (int i = 0; i < FLOOR_PLANKS; i++) {
        const double width = 2 * SIDE_M / FLOOR_PLANKS, x = width * i - SIDE_M;
        add_plank(s, weathered, xyz(x, FLOOR - 0.04, front), xyz(x + width - 0.005, FLOOR, back));
    }
    for (int i = 0; i < SIDE_PLANKS + 2; i++) {
        const double low = FLOOR + PLANK_M * i, high = low + PLANK_M - 0.008;
        add_plank(s, weathered, xyz(-SIDE_M, low, front), xyz(SIDE_M, high, front + 0.04));
        if (i >= SIDE_PLANKS)
            continue;
        add_plank(s, weathered, xyz(-SIDE_M, low, back - 0.04), xyz(SIDE_M, high, back));
        for (int side = -1; side <= 1; side += 2)
            add_plank(s, weathered, xyz(side * (SIDE_M - 0.04), low, front),
                      xyz(side * SIDE_M, high, back));
    }
}

static void add_ironwork(shop *s, const lorry_layout *layout, double front, double back)
{
    const double top = FLOOR + SIDE_PLANKS * PLANK_M;
    const dvec3 iron = dvec3_scale(layout->paint, 0.6);
    const uint32_t bays = (uint32_t)fmax((back - front) / 0.75, 1);
    for (uint32_t i = 0; i <= bays; i++) {
        const double z = mix_double(front + 0.03, back - 0.03, (double)i / bays);
        s->both_sides = false;
        shop_use(s, FINISH_STEEL, BLACK_STEEL);
        shop_box(s, xyz(-SIDE_M, FLOOR - 0.14, z - 0.03), xyz(SIDE_M, FLOOR - 0.04, z + 0.03),
                 0.01);
        s->both_sides = true;
        shop_use(s, FINISH_PAINT, iron);
        shop_box(s, xyz(SIDE_M - 0.05, FLOOR - 0.1, z - 0.04),
                 xyz(SIDE_M + 0.025, top + (i ? 0.005 : 2 * PLANK_M), z + 0.04), 0.01);
        shop_use(s, FINISH_STEEL, RUSTY_STEEL);
        shop_rod(s, xyz(SIDE_M + 0.03, FLOOR - 0.01, z - 0.06),
                 xyz(SIDE_M + 0.03, FLOOR - 0.01, z + 0.06), 0.018);
        for (int bolt = 0; bolt < SIDE_PLANKS; bolt++) {
            const double y = FLOOR + PLANK_M * (bolt + 0.5);
            shop_rod(s, xyz(SIDE_M, y, z), xyz(SIDE_M + 0.035, y, z), 0.012);
        }
    }
    shop_use(s, FINISH_PAINT, iron);
    shop_box(s, xyz(SIDE_M - 0.02, FLOOR - 0.09, front), xyz(SIDE_M + 0.015, FLOOR, back), 0.008);
    shop_box(s, xyz(SIDE_M - 0.05, top - 0.015, front), xyz(SIDE_M + 0.01, top + 0.01, back),
             0.008);
    shop_box(s, xyz(0.42, FLOOR - 0.08, back - 0.01), xyz(0.5, top, back + 0.02), 0.008);
    shop_box(s, xyz(0, FLOOR - 0.1, back - 0.03), xyz(SIDE_M, FLOOR, back + 0.012), 0.004);
    add_plank(s, dvec3_scale(weathered, 0.5), xyz(0.37, 1.06, front - 0.02),
              xyz(0.49, FLOOR - 0.14, back - 0.15));
}

/* A drum of 200 litres. */
static void add_barrel(shop *s, double x, double z, dvec3 color)
{
    shop_use(s, FINISH_PAINT, color);
    shop_turn(s, xyz(x, FLOOR, z), xyz(0, 1, 0),
              SHOP_LIST(shop_point, {0.29, 0}, {0.29, 0.27}, {0.305, 0.295}, {0.29, 0.32},
                        {0.29, 0.57}, {0.305, 0.595}, {0.29, 0.62}, {0.29, 0.87}, {0.302, 0.875},
                        {0.302, 0.9}, {0.28, 0.9}, {0.278, 0.87}, {0, 0.875}));
    const double angle = 2 * PI * shop_chance(s, 5);
    const dvec3 bung_m = {x + 0.19 * cos(angle), FLOOR + 0.87, z + 0.19 * sin(angle)};
    shop_use(s, FINISH_BRIGHT, xyz(0.5, 0.5, 0.5));
    shop_rod(s, bung_m, dvec3_add(bung_m, xyz(0, 0.025, 0)), 0.035);
}

static void add_crate(shop *s, dvec3 low_m, dvec3 size_m)
{
    const dvec3 high_m = dvec3_add(low_m, size_m);
    const int boards = (int)fmax(size_m.y / 0.16, 1);
    for (int i = 0; i < boards; i++)
        add_plank(s, fresh, xyz(low_m.x, low_m.y + size_m.y * i / boards, low_m.z),
                  xyz(high_m.x, low_m.y + size_m.y * (i + 1) / boards - 0.004, high_m.z));
    for (int i = 0; i < 2; i++) {
        const double z = low_m.z + size_m.z * (0.12 + 0.76 * i);
        add_plank(s, dvec3_scale(fresh, 0.8), xyz(low_m.x - 0.022, low_m.y, z - 0.04),
                  xyz(high_m.x + 0.022, high_m.y + 0.022, z + 0.04));
    }
}

static void add_barrels(shop *s, double front, double back)
{
    static const dvec3 colors[] = {{0.3, 0.045, 0.025},
                                   {0.09, 0.11, 0.05},
                                   {0.3, 0.045, 0.025},
                                   {0.42, 0.27, 0.05},
                                   {0.04, 0.08, 0.17}};
    const uint32_t rows = (uint32_t)clamp_double((back - front - 1.2) / 0.64, 0, 4);
    for (uint32_t i = 0; i + 1 < 3 * rows; i++) {
        const uint32_t row = i / 3;
        add_barrel(s, 0.72 * (i % 3 - 1.0) + 0.1 * shop_chance(s, 6) - 0.05,
                   front + 0.38 + 0.64 * row + 0.03 * shop_chance(s, 7),
                   colors[i % COUNT_OF(colors)]);
    }
    add_crate(s, xyz(-1.05, FLOOR, back - 1.15), xyz(1, 0.82, 1));
    add_crate(s, xyz(0.12, FLOOR, back - 1.05), xyz(0.85, 0.5, 0.9));
    add_crate(s, xyz(0.25, FLOOR + 0.52, back - 0.98), xyz(0.6, 0.4, 0.72));
}

static void add_logs(shop *s, double front, double back)
{
    for (int layer = 0; layer < 3; layer++)
        for (int i = 0; i < 5 - layer; i++) {
            const double r = 0.19 + 0.035 * shop_chance(s, 8);
            const double length =
                back - front - 0.15 - 0.25 * shop_chance(s, 9) + (layer == 2) * 0.5;
            const dvec3 start_m = {0.44 * (i - (4 - layer) / 2.0), FLOOR + 0.21 + 0.36 * layer,
                                   front + 0.07};
            shop_use(s, FINISH_WOOD,
                     dvec3_scale(xyz(0.13, 0.085, 0.055), 0.7 + 0.6 * shop_chance(s, 10)));
            shop_turn(s, start_m, xyz(0, 0, 1),
                      SHOP_LIST(shop_point, {0, 0}, {r, 0}, {0.94 * r, length / 3}, {r, length},
                                {0.88 * r, length}));
            shop_use(s, FINISH_CANVAS, xyz(0.55, 0.38, 0.19));
            shop_turn(s, start_m, xyz(0, 0, 1),
                      SHOP_LIST(shop_point, {0.88 * r, length}, {0, length}));
        }
}

/* Canvas sags between its hoops, and hangs in folds down the sides. */
static void drape(shop *s, uint32_t first, double front, double bay_m, double top)
{
    const array *vertices = &s->batches[FINISH_CANVAS].vertices;
    for (uint32_t i = first; i < vertices->count; i++) {
        shop_vertex *v = array_at(vertices, i);
        const dvec3 p = {v->position_m.x / s->scale.x, v->position_m.y / s->scale.y,
                         v->position_m.z / s->scale.z};
        const double phase = PI * (p.z - front) / bay_m,
                     fold = 9 * (p.z + p.x) + 2.5 * sin(2.3 * p.y + p.z);
        const double slack = clamp_double((p.y - top) * 3, 0, 1), hang = 1 - fabs(v->normal.y);
        const double sag_m =
            0.05 * slack * fabs(sin(phase)) + 0.012 * hang * (1 + sin(fold)) * slack;
        const double sag_slope = 0.05 * slack * PI / bay_m * sin(2 * phase),
                     fold_slope = 0.11 * hang * cos(fold);
        v->position_m = dvec3_along(v->position_m, v->normal, -sag_m * s->scale.y);
        v->normal =
            dvec3_unit(dvec3_add(v->normal, xyz(fold_slope, 0, 1.5 * sag_slope + fold_slope)));
        v->color = dvec3_scale(v->color, 1.1 - 4 * sag_m);
    }
}

static void add_tilt(shop *s, double front, double back)
{
    const double top = FLOOR + SIDE_PLANKS * PLANK_M, x = SIDE_M + 0.04;
    const uint32_t bays = (uint32_t)fmax((back - front) / 0.75, 1);
    const uint32_t first = s->batches[FINISH_CANVAS].vertices.count;
    shop_use(s, FINISH_CANVAS, xyz(0.2, 0.18, 0.105));
    shop_cushion(s, xyz(-x, top - 0.12, front - 0.03), xyz(x, 3.1, back + 0.04),
                 xyz(0.04, 0.04, 0.04));
    const array *vertices = &s->batches[FINISH_CANVAS].vertices;
    for (uint32_t i = first; i < vertices->count; i++) { /* the hoops are arched */
        shop_vertex *v = array_at(vertices, i);
        const double across = v->position_m.x / (x * s->scale.x);
        const double height = fmax(v->position_m.y / s->scale.y - top, 0);
        v->position_m.y -= s->scale.y * height * (0.1 * pow(across, 2) + 0.12 * pow(across, 8));
        v->normal = dvec3_unit(
            xyz(v->normal.x + v->normal.y * height * (0.17 * across + 0.8 * pow(across, 7)),
                v->normal.y, v->normal.z));
    }
    drape(s, first, front, (back - front) / bays, top);
    s->both_sides = true;
    shop_use(s, FINISH_CANVAS, xyz(0.38, 0.32, 0.2));
    for (uint32_t i = 0; i < 4 * bays; i++) { /* its lacing */
        const double step = (back - front) / (4 * bays), z = front + step * i;
        shop_rod(s, xyz(x + 0.004, top - (i % 2 ? 0.3 : 0.06), z),
                 xyz(x + 0.004, top - (i % 2 ? 0.06 : 0.3), z + step), 0.008);
    }
}

void lorry_add_bed(shop *s, const lorry_layout *layout, wold_cargo cargo)
{
    const double front = layout->bed_m, back = layout->tail_m - 0.03;
    add_planks(s, front, back);
    add_ironwork(s, layout, front, back);
    s->both_sides = false;
    if (cargo == WOLD_CARGO_LOGS)
        add_logs(s, front, back);
    else if (cargo == WOLD_CARGO_BARRELS)
        add_barrels(s, front, back);
    else if (cargo == WOLD_CARGO_TILT)
        add_tilt(s, front, back);
}
