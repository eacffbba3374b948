/* All that is ahead of the bed and above the frame. */
#include "sim/vehicle/lorry/parts.h"

#define CAB_START_M 1.8 /* from the nose */
#define CAB_SIDE_M 1.06
#define BELT_Y_M 1.92

static const dvec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

static void add_grille(shop *s, const lorry_layout *layout, double z)
{
    s->both_sides = false;
    shop_use(s, FINISH_STEEL, dvec3_scale(BLACK_STEEL, 0.4));
    shop_cushion(s, xyz(-0.5, 1.16, z - 0.008), xyz(0.5, 1.76, z + 0.03), xyz(0.08, 0.08, 0.01));
    shop_use(s, FINISH_PAINT, layout->paint);
    shop_frame(s, xyz(-0.5, 1.16, z - 0.01), xyz(0.5, 1.76, z - 0.01), 0.11, 0.028);
    for (int bar = -3; bar <= 3; bar++)
        shop_box(s, xyz(0.125 * bar - 0.022, 1.17, z - 0.045), xyz(0.125 * bar + 0.022, 1.76, z),
                 0.018);
    shop_use(s, FINISH_BRIGHT, WHITE);
    shop_box(s, xyz(-0.11, 1.8, z - 0.004), xyz(0.11, 1.845, z + 0.05), 0.012);
}

static void add_bonnet(shop *s, const lorry_layout *layout)
{
    const double front = layout->nose_m + 0.33, back = layout->nose_m + CAB_START_M;
    s->taper = (shop_taper){.y_m = 1.1, .z_m = back, .x_with_length = 0.11, .y_with_length = 0.085};
    s->both_sides = false;
    shop_use(s, FINISH_PAINT, layout->paint);
    shop_cushion(s, xyz(-0.66, 1.02, front), xyz(0.66, 1.92, back + 0.25), xyz(0.2, 0.17, 0.09));
    shop_cushion(s, xyz(-0.2, 1.88, front + 0.1), xyz(0.2, 1.945, back + 0.1),
                 xyz(0.15, 0.03, 0.2));
    add_grille(s, layout, front);
    s->both_sides = true;
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    shop_rod(s, xyz(0.657, 1.73, front + 0.08), xyz(0.657, 1.73, back), 0.008);
    for (int slot = 0; slot < 7; slot++) {
        const double z = front + 0.5 + 0.11 * slot;
        shop_use(s, FINISH_STEEL, BLACK_STEEL);
        shop_box(s, xyz(0.64, 1.5, z + 0.03), xyz(0.666, 1.67, z + 0.07), 0.006);
        shop_use(s, FINISH_PAINT, layout->paint);
        shop_box(s, xyz(0.64, 1.49, z), xyz(0.685, 1.68, z + 0.04), 0.018);
    }
    shop_use(s, FINISH_BRIGHT, WHITE);
    shop_box(s, xyz(0.65, 1.66, front + 0.25), xyz(0.68, 1.77, front + 0.28), 0.008);
    s->taper = (shop_taper){0};
}

/* It shines towards -Z. */
static void add_lamp(shop *s, dvec3 at_m, double r, dvec3 color)
{
    const dvec3 ahead = {0, 0, -1};
    shop_use(s, FINISH_PAINT, color);
    shop_turn(s, at_m, ahead,
              SHOP_LIST(shop_point, {0, -1.5 * r}, {0.45 * r, -1.35 * r}, {0.85 * r, -0.9 * r},
                        {1.08 * r, -0.3 * r}, {1.1 * r, 0}));
    shop_use(s, FINISH_BRIGHT, WHITE);
    shop_turn(s, at_m, ahead,
              SHOP_LIST(shop_point, {1.1 * r, -0.05 * r}, {1.15 * r, 0.05 * r}, {1.1 * r, 0.17 * r},
                        {r, 0.2 * r}, {0.92 * r, 0.1 * r}));
    shop_use(s, FINISH_HEADLAMP, WHITE);
    shop_turn(s, at_m, ahead,
              SHOP_LIST(shop_point, {0.95 * r, 0.08 * r}, {0.7 * r, 0.22 * r}, {0.35 * r, 0.31 * r},
                        {0, 0.33 * r}));
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    shop_rod(s, dvec3_add(at_m, xyz(0, -1.8 * r, 0.6 * r)), dvec3_add(at_m, xyz(0, 0, 0.6 * r)),
             0.3 * r);
}

static void add_wings(shop *s, const lorry_layout *layout)
{
    const double nose = layout->nose_m;
    s->both_sides = true;
    shop_use(s, FINISH_PAINT, layout->paint);
    const dvec3 line_m[] = {{0, 1.08, nose + 0.2},
                            {0, 1.42, nose + 0.36},
                            {0, 1.44, nose + 1.62},
                            {0, 0.86, nose + 2.08}};
    dvec3 top_m[COUNT_OF(line_m)], lip_m[COUNT_OF(line_m)];
    for (size_t i = 0; i < COUNT_OF(line_m); i++) {
        top_m[i] = dvec3_add(line_m[i], xyz(0.85, 0, 0));
        lip_m[i] = dvec3_add(line_m[i], xyz(1.17, -0.03, i < 2 ? 0.02 : -0.02));
    }
    shop_strip(s, X, (shop_point){0.66, 0.04}, top_m, COUNT_OF(top_m));
    shop_strip(s, X, (shop_point){0.06, 0.1}, lip_m, COUNT_OF(lip_m));
    const dvec3 lamp_m = lorry_headlamp_m(layout);
    add_lamp(s, lamp_m, 0.115, layout->paint);
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    const double guard = lamp_m.z - 0.085;
    shop_pipe(s, Z, 0.011,
              SHOP_LIST(dvec3, {0.71, 1.38, guard}, {0.71, 1.76, guard}, {1.03, 1.76, guard},
                        {1.03, 1.38, guard}));
    for (int bar = -1; bar <= 1; bar += 2)
        shop_rod(s, xyz(0.87 + 0.055 * bar, 1.38, guard), xyz(0.87 + 0.055 * bar, 1.76, guard),
                 0.006);
    shop_use(s, FINISH_MARKER_LAMP, WHITE);
    shop_box(s, xyz(1.07, 1.43, nose + 0.5), xyz(1.15, 1.51, nose + 0.62), 0.035);
}

static void add_bumper(shop *s, const lorry_layout *layout)
{
    const double nose = layout->nose_m;
    s->both_sides = false;
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    shop_box(s, xyz(-1.17, 0.83, nose + 0.02), xyz(1.17, 1.06, nose + 0.17), 0.028);
    shop_box(s, xyz(-0.6, 1, nose + 0.15), xyz(0.6, 1.04, nose + 0.4), 0.01);
    shop_use(s, FINISH_PAINT, xyz(0.6, 0.58, 0.5));
    shop_box(s, xyz(-0.24, 0.885, nose + 0.008), xyz(0.24, 1.005, nose + 0.03), 0.006);
    s->both_sides = true;
    shop_box(s, xyz(0.98, 0.85, nose + 0.014), xyz(1.13, 1.04, nose + 0.03), 0.006);
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    for (int mark = 0; mark < 3; mark++)
        shop_frame(s, xyz(0.025 + 0.068 * mark, 0.91, nose + 0.008),
                   xyz(0.065 + 0.068 * mark, 0.98, nose + 0.008), 0.02, 0.005);
    shop_use(s, FINISH_STEEL, RUSTY_STEEL);
    shop_pipe(s, X, 0.022,
              SHOP_LIST(dvec3, {0.45, 1.06, nose + 0.3}, {0.45, 1.08, nose + 0.03},
                        {0.45, 1.19, nose + 0.03}, {0.45, 1.18, nose + 0.14}));
    for (int bolt = 0; bolt < 4; bolt++) {
        const dvec3 at_m = {bolt < 2 ? 0.38 : 0.52, bolt % 2 ? 0.89 : 1, nose + 0.005};
        shop_rod(s, at_m, dvec3_along(at_m, Z, 0.03), 0.015);
    }
}

void lorry_add_front(shop *s, const lorry_layout *layout)
{
    add_bonnet(s, layout);
    add_wings(s, layout);
    add_bumper(s, layout);
}

/* Its corners are on the cab's skin. */
static void add_window(shop *s, dvec3 from_m, dvec3 to_m)
{
    const bool is_side = from_m.x == to_m.x;
    const dvec3 half_m = dvec3_scale(is_side ? X : Z, 0.009);
    shop_use(s, FINISH_GLASS, WHITE);
    shop_cushion(s, dvec3_subtract(from_m, half_m), dvec3_add(to_m, half_m),
                 is_side ? xyz(0.003, 0.07, 0.07) : xyz(0.07, 0.07, 0.003));
    shop_use(s, FINISH_STEEL, RUBBER);
    shop_frame(s, from_m, to_m, 0.085, 0.019);
}

static void add_door(shop *s, const lorry_layout *layout, double front)
{
    const double x = CAB_SIDE_M;
    add_window(s, xyz(x, 2, front + 0.25), xyz(x, 2.39, front + 1.1));
    shop_rod(s, xyz(x + 0.006, 2, front + 0.5), xyz(x + 0.006, 2.39, front + 0.5), 0.011);
    shop_use(s, FINISH_STEEL, dvec3_scale(BLACK_STEEL, 0.5));
    shop_frame(s, xyz(x - 0.002, 1.27, front + 0.18), xyz(x - 0.002, 2.45, front + 1.18), 0.1,
               0.009);
    shop_use(s, FINISH_PAINT, layout->paint);
    shop_cushion(s, xyz(x - 0.02, 1.37, front + 0.3), xyz(x + 0.014, 1.74, front + 1.06),
                 xyz(0.014, 0.05, 0.05));
    for (int hinge = 0; hinge < 2; hinge++)
        shop_box(s, xyz(x - 0.01, 1.42 + 0.33 * hinge, front + 0.14),
                 xyz(x + 0.025, 1.49 + 0.33 * hinge, front + 0.25), 0.012);
    shop_use(s, FINISH_BRIGHT, WHITE);
    shop_box(s, xyz(x + 0.01, 1.79, front + 0.94), xyz(x + 0.045, 1.82, front + 1.11), 0.012);
}

static void add_mirror(shop *s, double front)
{
    const double z = front + 0.17;
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    shop_pipe(
        s, Z, 0.011,
        SHOP_LIST(dvec3, {1.04, 1.84, z}, {1.32, 1.95, z}, {1.32, 2.36, z}, {0.97, 2.42, z + 0.1}));
    shop_box(s, xyz(1.24, 2.02, z - 0.01), xyz(1.41, 2.32, z + 0.045), 0.035);
    shop_use(s, FINISH_BRIGHT, WHITE);
    shop_cushion(s, xyz(1.255, 2.035, z + 0.04), xyz(1.395, 2.305, z + 0.049),
                 xyz(0.03, 0.03, 0.002));
}

static void add_shell(shop *s, const lorry_layout *layout, double front, double back)
{
    s->both_sides = false;
    shop_use(s, FINISH_PAINT, layout->paint);
    shop_cushion(s, xyz(-CAB_SIDE_M, 1.17, front), xyz(CAB_SIDE_M, 2.56, back),
                 xyz(0.14, 0.09, 0.14));
    shop_cushion(s, xyz(-CAB_SIDE_M - 0.012, BELT_Y_M - 0.05, front - 0.012),
                 xyz(CAB_SIDE_M + 0.012, BELT_Y_M, back + 0.012), xyz(0.15, 0.02, 0.15));
    /* The roof is paler, as the sun leaves it. */
    shop_use(s, FINISH_PAINT, dvec3_along(dvec3_scale(layout->paint, 0.9), WHITE, 0.05));
    shop_cushion(s, xyz(-1.085, 2.485, front - 0.06), xyz(1.085, 2.52, back + 0.02),
                 xyz(0.17, 0.015, 0.17));
    shop_cushion(s, xyz(-1.05, 2.38, front + 0.01), xyz(1.05, 2.63, back - 0.01),
                 xyz(0.4, 0.125, 0.4));
    for (int rib = -2; rib <= 2; rib++)
        shop_box(s, xyz(0.28 * rib - 0.03, 2.6, front + 0.42),
                 xyz(0.28 * rib + 0.03, 2.642, back - 0.35), 0.02);
    add_window(s, xyz(-0.5, 2.08, back), xyz(0.5, 2.38, back));
    shop_use(s, FINISH_MARKER_LAMP, WHITE);
    for (int lamp = -1; lamp <= 1; lamp++)
        shop_box(s, xyz(0.24 * lamp - 0.04, 2.58, front + 0.14),
                 xyz(0.24 * lamp + 0.04, 2.665, front + 0.28), 0.035);
    s->both_sides = true;
    add_window(s, xyz(0.045, 2.02, front), xyz(0.9, 2.41, front));
    shop_rod(s, xyz(0.3, 1.97, front - 0.025), xyz(0.55, 2.2, front - 0.025), 0.007);
    shop_rod(s, xyz(0.46, 2.06, front - 0.02), xyz(0.68, 2.33, front - 0.02), 0.009);
    add_door(s, layout, front);
}

static void add_snorkel_and_stack(shop *s, double front, double back)
{
    s->both_sides = false;
    shop_use(s, FINISH_STEEL, BLACK_STEEL);
    shop_pipe(s, dvec3_unit(xyz(1, 0, 1)), 0.05,
              SHOP_LIST(dvec3, {0.6, 1.6, front - 0.3}, {1.04, 1.6, front - 0.07},
                        {1.03, 1.95, front - 0.06}, {0.99, 2.55, front + 0.03}));
    shop_turn(s, xyz(0.99, 2.52, front + 0.03), Y,
              SHOP_LIST(shop_point, {0, 0}, {0.1, 0}, {0.1, 0.07}, {0.07, 0.11}, {0, 0.125}));
    const double z = back + 0.07;
    shop_use(s, FINISH_STEEL, RUSTY_STEEL);
    shop_pipe(s, Z, 0.042,
              SHOP_LIST(dvec3, {-0.4, 1.1, z}, {-1, 1.1, z}, {-1, 2.66, z}, {-1.16, 2.8, z}));
    shop_use(s, FINISH_BRIGHT, xyz(0.35, 0.32, 0.29));
    shop_turn(s, xyz(-1, 1.45, z), Y,
              SHOP_LIST(shop_point, {0, 0}, {0.075, 0.03}, {0.075, 0.8}, {0, 0.83}));
}

void lorry_add_cab(shop *s, const lorry_layout *layout)
{
    const double front = layout->nose_m + CAB_START_M, back = layout->nose_m + LORRY_CAB_END_M;
    s->taper = (shop_taper){
        .y_m = BELT_Y_M, .z_m = back - 0.2, .x_with_height = 0.13, .z_with_height = 0.2};
    add_shell(s, layout, front, back);
    s->taper = (shop_taper){0};
    add_mirror(s, front);
    add_snorkel_and_stack(s, front, back);
    add_lamp(s, xyz(-0.68, 2.72, front + 0.25), 0.075, BLACK_STEEL);
}
