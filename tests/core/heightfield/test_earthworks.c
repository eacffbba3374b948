#include "heightfield/heightfield.h"
#include "plots.h"

/* It rises by 0.3 towards the south, and has bumps 20 m long and 1 m high towards the east. */
static void read_hillside(void *user, const wold_height_window *window, float *heights_m)
{
    const double cell_m = *(const double *)user;
    for (uint32_t j = 0; j < window->rows; j++)
        for (uint32_t i = 0; i < window->columns; i++) {
            const double x_m = (window->column + i * window->step - 200.0) * cell_m;
            const double z_m = (window->row + j * window->step - 200.0) * cell_m;
            *heights_m++ = (float)(0.3 * z_m + sin(x_m * PI / 10));
        }
}

static wold_heightfield *hillside(double cell_m)
{
    static double shared_cell_m;
    shared_cell_m = cell_m;
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 401;
    desc.cell_m[0] = desc.cell_m[1] = cell_m;
    desc.read = read_hillside;
    desc.user = &shared_cell_m;
    desc.range_m[0] = -1000;
    desc.range_m[1] = 1000;
    return make_field(&desc);
}

static wold_road_desc road_through(const double *points_m, uint32_t count)
{
    wold_road_desc road = wold_road_defaults();
    road.points_m = points_m;
    road.point_count = count;
    return road;
}

static const double winding_m[] = {-150, NAN, -40, -90, NAN, 10, -20, NAN, -25,
                                   40,   NAN, 30,  100, NAN, 35, 160, NAN, -20};

static dvec3 point_on(const earthwork *work, double along_m, double across_m)
{
    return (dvec3){work->center_m[0] + along_m * work->axis[0] - across_m * work->axis[1], 0,
                   work->center_m[1] + along_m * work->axis[1] + across_m * work->axis[0]};
}

static double distance_to(const earthwork *work, double x_m, double z_m)
{
    const dvec3 from = {x_m - work->center_m[0], 0, z_m - work->center_m[1]};
    const double along_m = fabs(from.x * work->axis[0] + from.z * work->axis[1]);
    const double across_m = fabs(from.z * work->axis[0] - from.x * work->axis[1]);
    return hypot(fmax(along_m - work->half_size_m[0], 0),
                 fmax(across_m - work->half_size_m[1], 0)) -
           work->radius_m;
}

static double distance_to_any(const earthwork_grid *grid, double x_m, double z_m)
{
    double least_m = INFINITY;
    for (uint32_t i = 0; i < grid->work_count; i++)
        least_m = fmin(least_m, distance_to(&grid->works[i], x_m, z_m));
    return least_m;
}

static void check_joint(const earthwork *piece, const earthwork *next)
{
    assert_near(dvec3_length(dvec3_subtract(point_on(piece, piece->half_size_m[0], 0),
                                            point_on(next, -next->half_size_m[0], 0))),
                0, 1e-4);
    assert_true(piece->axis[0] * next->axis[0] + piece->axis[1] * next->axis[1] > cos(radians(4)));
}

static void a_road_is_a_smooth_chain_through_its_points(void **state)
{
    (void)state;
    wold_heightfield *base = hillside(2);
    assert_int_equal(heightfield_earthworks(base)->columns, 0);
    wold_road_desc road = road_through(winding_m, 6);
    road.layer = 3;
    wold_heightfield *field = with_earthworks(base, &road, NULL);
    const earthwork_grid *grid = heightfield_earthworks(field);
    for (const earthwork *piece = grid->works; piece + 1 < grid->works + grid->work_count;
         piece++) {
        check_joint(piece, piece + 1);
        assert_near(piece[1].along_m - piece->along_m,
                    piece->half_size_m[0] + piece[1].half_size_m[0], 1e-3);
        assert_int_equal(piece->layer, 3);
    }
    for (size_t i = 0; i < 6; i++)
        assert_near(distance_to_any(grid, winding_m[3 * i], winding_m[3 * i + 2]), -2, 0.1);
    for (uint32_t cell = 0; cell < grid->columns * grid->rows; cell++)
        assert_true(grid->starts[cell + 1] - grid->starts[cell] <= 20);
    wold_heightfield_destroy(field);
    wold_heightfield_destroy(base);
}

static void a_road_is_level_across_even_on_wide_cells(void **state)
{
    (void)state;
    const double cells_m[] = {1, 2, 3.9};
    for (size_t i = 0; i < LENGTH_OF(cells_m); i++) {
        wold_heightfield *base = hillside(cells_m[i]);
        const wold_road_desc road = road_through(winding_m, 6);
        wold_heightfield *field = with_earthworks(base, &road, NULL);
        const earthwork_grid *grid = heightfield_earthworks(field);
        for (uint32_t j = 0; j < grid->work_count; j++) {
            if (grid->works[j].along_m < 10 || fabs(grid->works[j].center_m[0]) > 140)
                continue;
            const dvec3 left = point_on(&grid->works[j], 0, -2);
            const dvec3 right = point_on(&grid->works[j], 0, 2);
            /* The hillside itself falls by up to 1.7 m over this width. */
            assert_near(height_at(field, left.x, left.z), height_at(field, right.x, right.z), 0.06);
        }
        for (uint32_t j = 0; j < 401 * 401; j += 7) {
            const dvec3 old = vertex_of(base, j % 401, j / 401);
            if (fabs(old.z) < 80 && distance_to_any(grid, old.x, old.z) > 5 + 1.42 * cells_m[i])
                assert_near(vertex_of(field, j % 401, j / 401).y, old.y, 0);
        }
        wold_heightfield_destroy(field);
        wold_heightfield_destroy(base);
    }
}

static void the_profile_evens_out_bumps_or_meets_given_heights(void **state)
{
    (void)state;
    wold_heightfield *base = hillside(1);
    wold_road_desc road = road_through((double[]){-180, NAN, 10, 180, NAN, 10}, 2);
    wold_heightfield *evened = with_earthworks(base, &road, NULL);
    road.smoothing_m = 0;
    wold_heightfield *bumpy = with_earthworks(base, &road, NULL);
    road.points_m = (double[]){-100, 20, 10, 0, 30, 10, 100, 30, 10, 180, NAN, 10};
    road.point_count = 4;
    wold_heightfield *given = with_earthworks(base, &road, NULL);
    road.levels = false;
    wold_heightfield *painted = with_earthworks(base, &road, NULL);
    for (int x_m = -100; x_m <= 100; x_m++) {
        assert_near(height_at(evened, x_m, 11), 3, 0.02);
        assert_near(height_at(bumpy, x_m, 11), height_at(base, x_m, 10), 0.03);
        assert_near(height_at(given, x_m, 11), x_m < 0 ? 25 : 30, x_m < 0 ? 5.01 : 0.01);
        assert_near(height_at(painted, x_m, 11), height_at(base, x_m, 11), 0);
        assert_true(heightfield_is_cleared(painted, x_m, 11, 0));
    }
    assert_near(height_at(given, -100, 10), 20, 0.01);
    assert_near(height_at(given, 180, 10), height_at(base, 180, 10), 0.01);
    wold_heightfield *all[] = {base, evened, bumpy, given, painted};
    for (size_t i = 0; i < LENGTH_OF(all); i++)
        wold_heightfield_destroy(all[i]);
}

static void a_hairpin_leaves_no_cliff_between_its_legs(void **state)
{
    (void)state;
    wold_heightfield *base = hillside(0.25);
    wold_road_desc road = road_through(
        (double[]){-45, -3, -7, 0, -3, -7, 25, -2, -7, 35, 0, 0, 25, 2, 7, 0, 3, 7, -45, 3, 7}, 7);
    road.shoulder_m = 12;
    wold_heightfield *field = with_earthworks(base, &road, NULL);
    /* The nearer leg alone would make a step of 4 m in the middle. */
    for (int i = -28; i < 28; i++)
        assert_near(height_at(field, -20, 0.25 * i), height_at(field, -20, 0.25 * (i + 1)), 0.5);
    wold_heightfield_destroy(field);
    wold_heightfield_destroy(base);
}

static void a_loop_closes_whether_or_not_its_first_point_is_repeated(void **state)
{
    (void)state;
    wold_heightfield *base = hillside(1);
    const double ring_m[] = {60,  NAN, 0, 0, NAN, 60,  0,  NAN, 60,
                             -60, NAN, 0, 0, NAN, -60, 60, NAN, 0};
    uint32_t pieces[2];
    for (uint32_t repeats = 0; repeats < 2; repeats++) {
        wold_road_desc road = road_through(ring_m, 5 + repeats);
        road.closed = true;
        wold_heightfield *field = with_earthworks(base, &road, NULL);
        const earthwork_grid *grid = heightfield_earthworks(field);
        pieces[repeats] = grid->work_count;
        check_joint(&grid->works[grid->work_count - 1], grid->works);
        assert_near(height_at(field, 60, 1) - height_at(field, 60, 0),
                    height_at(field, 60, 0) - height_at(field, 60, -1), 0.02);
        wold_heightfield_destroy(field);
    }
    assert_int_equal(pieces[0], pieces[1]);
    wold_heightfield_destroy(base);
}

static void roads_keep_holes_and_may_leave_the_grid(void **state)
{
    (void)state;
    wold_heightfield *base = rough_field(50, 50, 10);
    const wold_road_desc road = road_through((double[]){49000, NAN, -81100, 51000, NAN, -80900}, 2);
    wold_heightfield *field = with_earthworks(base, &road, NULL);
    const wold_heightfield_info *info = wold_heightfield_get_info(base);
    for (uint32_t i = 0; i < 2500; i++) {
        const double y_m = vertex_of(field, i % 50, i / 50).y;
        assert_true(isnan(vertex_of(base, i % 50, i / 50).y)
                        ? isnan(y_m)
                        : y_m >= info->low_m && y_m <= info->high_m);
    }
    wold_heightfield_destroy(field);
    wold_heightfield_destroy(base);
}

static void a_clearing_is_level_and_turned_and_outlasts_more_works(void **state)
{
    (void)state;
    wold_heightfield *base = hillside(2);
    wold_clearing_desc plot = wold_clearing_defaults();
    memcpy(plot.center_m, (double[]){15, NAN, -100}, sizeof plot.center_m);
    plot.size_m[0] = 40;
    plot.rotation_deg = 30;
    plot.levels = true;
    wold_heightfield *cleared = with_earthworks(base, NULL, &plot);
    const wold_road_desc road = road_through(winding_m, 6);
    wold_heightfield *field = with_earthworks(cleared, &road, NULL);
    wold_heightfield_destroy(cleared);
    const wold_transform turned = wold_transform_make(plot.center_m, (float[]){0, 30, 0}, NULL);
    uint64_t seed = 4;
    for (int i = 0; i < 2000; i++) {
        const double along_m = draw_between(&seed, -25, 25);
        const double across_m = draw_between(&seed, -8, 8);
        const double x_m = 15 + along_m * turned.basis[0] + across_m * turned.basis[6];
        const double z_m = -100 + along_m * turned.basis[2] + across_m * turned.basis[8];
        const bool inside = fabs(along_m) < 20 && fabs(across_m) < 5;
        assert_true(heightfield_is_cleared(field, x_m, z_m, 0) == inside);
        if (inside)
            assert_near(height_at(field, x_m, z_m), height_at(base, 15, -100), 1e-5);
    }
    assert_true(heightfield_is_cleared(field, -90, 10, 0));
    wold_heightfield_destroy(field);
    wold_heightfield_destroy(base);
}

static void check_listing(const earthwork_grid *grid, double x_m, double z_m)
{
    const double column = floor((x_m - grid->corner_m[0]) / grid->cell_m);
    const double row = floor((z_m - grid->corner_m[1]) / grid->cell_m);
    const bool within = column >= 0 && column < grid->columns && row >= 0 && row < grid->rows;
    const uint32_t cell = within ? (uint32_t)(row * grid->columns + column) : 0;
    uint32_t next = grid->starts[cell];
    const uint32_t end = within ? grid->starts[cell + 1] : next;
    for (uint32_t i = 0; i < grid->work_count; i++) {
        if (next < end && grid->listed[next] == i)
            next++;
        else
            assert_true(distance_to(&grid->works[i], x_m, z_m) > EARTHWORK_LISTED_M);
    }
    assert_int_equal(next, end);
}

static void the_grid_lists_all_that_is_near(void **state)
{
    (void)state;
    wold_heightfield *base = hillside(20);
    uint64_t seed = 5;
    wold_clearing_desc plots[200];
    for (size_t i = 0; i < LENGTH_OF(plots); i++) {
        plots[i] = wold_clearing_defaults();
        for (size_t axis = 0; axis < 2; axis++) {
            plots[i].center_m[2 * axis] = draw_between(&seed, -300, 300) * (i < 20 ? 20 : 1);
            plots[i].size_m[axis] = (float)draw_between(&seed, 0, 40);
        }
        plots[i].rotation_deg = (float)draw_between(&seed, -360, 360);
        plots[i].rounding_m = (float)draw_between(&seed, 0, 10);
    }
    const wold_road_desc road = road_through(winding_m, 6);
    wold_earthworks_desc desc = wold_earthworks_defaults();
    desc.roads = &road;
    desc.road_count = 1;
    desc.clearings = plots;
    desc.clearing_count = COUNT_OF(plots);
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_add_earthworks(base, &desc, &field));
    const earthwork_grid *grid = heightfield_earthworks(field);
    assert_in_range(max_u32(grid->columns, grid->rows), 512, 1024);
    for (int i = 0; i < 10000; i++) {
        const double x_m = draw_between(&seed, -350, 350);
        const double z_m = draw_between(&seed, -350, 350);
        const double margin_m = draw_between(&seed, 0, 15);
        check_listing(grid, x_m, z_m);
        assert_true(heightfield_is_cleared(field, x_m, z_m, margin_m) ==
                    (distance_to_any(grid, x_m, z_m) <= margin_m));
    }
    wold_heightfield_destroy(field);
    wold_heightfield_destroy(base);
}

static void refuse(wold_heightfield *base, wold_earthworks_desc desc, wold_diagnostic_id id,
                   const char *words)
{
    wold_heightfield *field = base;
    desc.log = listen_anew();
    assert_int_equal(wold_heightfield_add_earthworks(base, &desc, &field),
                     id == WOLD_DIAGNOSTIC_LIMIT ? WOLD_ERROR_LIMIT : WOLD_ERROR_INVALID);
    assert_null(field);
    assert_heard(id, words);
}

static void bad_earthworks_are_named(void **state)
{
    (void)state;
    wold_heightfield *base = hillside(2);
    wold_earthworks_desc desc = wold_earthworks_defaults();
    refuse(NULL, desc, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "base");
    desc.road_count = 1;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "roads");
    double points_m[] = {0, 0, 0, 0, 9, 0};
    wold_road_desc road = road_through(points_m, 1);
    desc.roads = &road;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_VALUE, "2 points");
    road.point_count = UINT32_MAX;
    refuse(base, desc, WOLD_DIAGNOSTIC_LIMIT, "points");
    road.point_count = 2;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_VALUE, "one place");
    points_m[5] = NAN;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_VALUE, "z is");
    points_m[5] = 1e8;
    refuse(base, desc, WOLD_DIAGNOSTIC_LIMIT, "km long");
    road.closed = true;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_VALUE, "3 places");
    road.width_m = 0;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_VALUE, "width_m");
    road.struct_size = 0;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "struct_size");
    wold_clearing_desc plot = wold_clearing_defaults();
    plot.size_m[1] = -1;
    desc.road_count = 0;
    desc.clearings = &plot;
    desc.clearing_count = 1;
    refuse(base, desc, WOLD_DIAGNOSTIC_BAD_VALUE, "size_m[1]");
    desc.clearing_count = WOLD_MAX_CLEARINGS + 1;
    refuse(base, desc, WOLD_DIAGNOSTIC_LIMIT, "clearings");
    wold_heightfield_destroy(base);
}

/* Reversals, repeated points and steps of a millimetre. */
static void tangled_roads_give_finite_ground(void **state)
{
    (void)state;
    wold_heightfield *base = fractal_field(24, 24);
    uint64_t seed = 6;
    int accepted = 0;
    for (int round = 0; round < 400; round++) {
        const double step_m = round % 2 ? 7 : 0.0009;
        double points_m[6][3];
        for (size_t i = 0; i < LENGTH_OF(points_m); i++) {
            points_m[i][0] = 50000 + step_m * random_below(&seed, 4);
            points_m[i][1] = random_below(&seed, 2) ? NAN : 710;
            points_m[i][2] = -81000 + step_m * random_below(&seed, 2);
        }
        wold_road_desc road = road_through((const double *)points_m, 2 + random_below(&seed, 5));
        road.closed = random_below(&seed, 2);
        road.shoulder_m = (float)random_below(&seed, 3);
        wold_earthworks_desc desc = wold_earthworks_defaults();
        desc.log = listen_anew();
        desc.roads = &road;
        desc.road_count = 1;
        wold_heightfield *field = NULL;
        if (wold_heightfield_add_earthworks(base, &desc, &field) != WOLD_OK)
            continue;
        accepted++;
        assert_true(
            heightfield_is_cleared(field, points_m[0][0] - 50000.25, points_m[0][2] + 81000, 0));
        for (uint32_t i = 0; i < 24 * 24; i++)
            assert_near(vertex_of(field, i % 24, i / 24).y, 720, 20);
        wold_heightfield_destroy(field);
    }
    assert_true(accepted > 150);
    wold_heightfield_destroy(base);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_is_a_smooth_chain_through_its_points),
        cmocka_unit_test(a_road_is_level_across_even_on_wide_cells),
        cmocka_unit_test(the_profile_evens_out_bumps_or_meets_given_heights),
        cmocka_unit_test(a_hairpin_leaves_no_cliff_between_its_legs),
        cmocka_unit_test(a_loop_closes_whether_or_not_its_first_point_is_repeated),
        cmocka_unit_test(roads_keep_holes_and_may_leave_the_grid),
        cmocka_unit_test(a_clearing_is_level_and_turned_and_outlasts_more_works),
        cmocka_unit_test(the_grid_lists_all_that_is_near),
        cmocka_unit_test(bad_earthworks_are_named),
        cmocka_unit_test(tangled_roads_give_finite_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
