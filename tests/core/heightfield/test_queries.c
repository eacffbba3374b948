#include "plots.h"

static dvec3 point_about(const wold_heightfield *field, uint64_t *seed, double beyond_m)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(field);
    const double half_x_m = (info->width - 1) * info->cell_m[0] / 2 + beyond_m;
    const double half_z_m = (info->height - 1) * info->cell_m[1] / 2 + beyond_m;
    dvec3 point = dvec3_of(info->center_m);
    point.x += draw_between(seed, -half_x_m, half_x_m);
    point.y = draw_between(seed, info->low_m - beyond_m, info->high_m + beyond_m);
    point.z += draw_between(seed, -half_z_m, half_z_m);
    return point;
}

static void assert_same_way(const float normal[3], dvec3 expected)
{
    assert_near(dvec3_length(dvec3_subtract(dvec3_of_floats(normal), expected)), 0, 1e-6);
}

static void heights_and_normals_follow_the_triangles(void **state)
{
    (void)state;
    wold_heightfield *field = rough_field(24, 19, 6);
    const triangle_soup soup = soup_of(field);
    uint64_t seed = 2;
    int found = 0;
    for (int i = 0; i < 4000; i++) {
        const dvec3 at = point_about(field, &seed, 3);
        dvec3 up = {0};
        const double drop_m = soup_ray(&soup, (dvec3){at.x, 800, at.z}, (dvec3){0, -1, 0}, &up);
        double y_m = 0;
        float normal[3] = {0};
        assert_true(wold_heightfield_height(field, at.x, at.z, &y_m) == (drop_m < INFINITY));
        assert_true(wold_heightfield_normal(field, at.x, at.z, normal) == (drop_m < INFINITY));
        if (drop_m == INFINITY)
            continue;
        found++;
        assert_near(y_m, 800 - drop_m, 1e-9);
        assert_same_way(normal, up);
    }
    assert_in_range(found, 2000, 3500);
    free(soup.corners);
    wold_heightfield_destroy(field);
}

static void a_saddle_is_not_bilinear(void **state)
{
    (void)state;
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 2;
    desc.heights_m = (float[]){8, 0, 0, 8};
    wold_heightfield *field = make_field(&desc);
    /* Bilinear interpolation would give 4 and 3. */
    assert_near(height_at(field, 0, 0), 8, 1e-12);
    assert_near(height_at(field, 0.5, -0.5), 4, 1e-12);
    double y_m;
    assert_false(wold_heightfield_height(field, 1.001, 0, &y_m));
    assert_false(wold_heightfield_height(field, NAN, 0, &y_m));
    assert_false(wold_heightfield_height(field, 0, 1e300, &y_m));
    wold_heightfield_destroy(field);
}

static void every_corner_of_a_triangle_is_ground(void **state)
{
    (void)state;
    wold_heightfield *field = rough_field(20, 20, 25);
    const triangle_soup soup = soup_of(field);
    assert_true(soup.count > 100);
    for (size_t i = 0; i < 3 * soup.count; i++) {
        const dvec3 at = soup.corners[i / 3][i % 3];
        double distance_m = 0;
        assert_near(height_at(field, at.x, at.z), at.y, 1e-9);
        assert_true(wold_heightfield_ray(field, (double[]){at.x, 800, at.z}, (double[]){0, -1, 0},
                                         INFINITY, &distance_m, NULL));
        assert_near(distance_m, 800 - at.y, 1e-9);
    }
    free(soup.corners);
    wold_heightfield_destroy(field);
}

typedef enum ray_kind {
    ANY_WAY,
    FROM_AFAR,
    VERTICAL,
    LEVEL,
    GRAZING,
    ALONG_AN_EDGE,
    RAY_KINDS
} ray_kind;

static void draw_ray(const wold_heightfield *field, const triangle_soup *soup, ray_kind kind,
                     uint64_t *seed, dvec3 *start, dvec3 *towards)
{
    *start = point_about(field, seed, kind == FROM_AFAR ? 20000 : 8);
    *towards = dvec3_subtract(point_about(field, seed, 0), *start);
    const dvec3 *corners = soup->corners[random_below(seed, (uint32_t)soup->count)];
    if (kind == VERTICAL)
        towards->x = towards->z = 0;
    if (kind == LEVEL)
        towards->y = 0;
    if (kind == GRAZING) {
        /* A millimetre over or under a vertex. */
        const dvec3 past = {corners->x, corners->y + (random_below(seed, 2) ? 1e-3 : -1e-3),
                            corners->z};
        towards->y *= 0.02;
        *start = dvec3_subtract(past, dvec3_scale(*towards, 0.1));
    }
    if (kind == ALONG_AN_EDGE) {
        const uint32_t from = random_below(seed, 3);
        const double way = random_below(seed, 2) ? 5 : -5;
        const dvec3 edge = dvec3_scale(dvec3_subtract(corners[(from + 1) % 3], corners[from]), way);
        *start = (dvec3){corners[from].x, start->y, corners[from].z};
        *towards = (dvec3){edge.x, towards->y, edge.z};
    }
}

static void check_rays(wold_heightfield *field)
{
    const triangle_soup soup = soup_of(field);
    uint64_t seed = 3;
    int hits[RAY_KINDS] = {0};
    const int rounds = 400;
    for (int i = 0; i < rounds * RAY_KINDS; i++) {
        const ray_kind kind = (ray_kind)(i % RAY_KINDS);
        dvec3 start, towards, up = {0};
        draw_ray(field, &soup, kind, &seed, &start, &towards);
        const double expected_m = soup_ray(&soup, start, dvec3_unit(towards), &up);
        const double start_m[3] = {start.x, start.y, start.z};
        const double direction[3] = {towards.x, towards.y, towards.z};
        double distance_m = 0;
        float normal[3] = {0};
        assert_true(wold_heightfield_ray(field, start_m, direction, INFINITY, &distance_m,
                                         normal) == (expected_m < INFINITY));
        if (expected_m == INFINITY)
            continue;
        hits[kind]++;
        assert_near(distance_m, expected_m, 1e-6);
        if (kind != ALONG_AN_EDGE)
            assert_same_way(normal, up);
        assert_true(wold_heightfield_ray(field, start_m, direction, expected_m + 1e-5, NULL, NULL));
        assert_false(
            wold_heightfield_ray(field, start_m, direction, expected_m - 1e-5, NULL, NULL));
    }
    for (int kind = 0; kind < RAY_KINDS; kind++)
        assert_in_range(hits[kind], 5, rounds - 1);
    free(soup.corners);
    wold_heightfield_destroy(field);
}

static void rays_meet_stored_heights(void **state)
{
    (void)state;
    check_rays(rough_field(65, 33, 0));
    check_rays(rough_field(3, 70, 0));
}

static void rays_pass_through_holes(void **state)
{
    (void)state;
    check_rays(rough_field(43, 50, 15));
}

static void rays_meet_hills_and_callbacks(void **state)
{
    (void)state;
    check_rays(fractal_field(50, 38));
    wold_heightfield_desc desc = plot_desc(35, 42);
    desc.read = read_other_field;
    desc.user = rough_field(35, 42, 4);
    desc.range_m[0] = -9;
    desc.range_m[1] = 15;
    check_rays(make_field(&desc));
    wold_heightfield_destroy(desc.user);
}

static void rays_meet_banks_and_pits_beyond_the_old_heights(void **state)
{
    (void)state;
    wold_heightfield *base = rough_field(60, 45, 1);
    wold_road_desc bank = wold_road_defaults();
    bank.points_m = (double[]){49950, 730, -81040, 49990, 725, -80990, 50070, NAN, -81010};
    bank.point_count = 3;
    wold_clearing_desc pit = wold_clearing_defaults();
    memcpy(pit.center_m, (double[]){50020, 670, -80960}, sizeof pit.center_m);
    pit.levels = true;
    wold_heightfield *field = with_earthworks(base, &bank, &pit);
    wold_heightfield_destroy(base);
    assert_near(wold_heightfield_get_info(field)->low_m, 670, 1e-4);
    assert_near(wold_heightfield_get_info(field)->high_m, 730, 1e-4);
    check_rays(field);
}

static void odd_rays_get_plain_answers(void **state)
{
    (void)state;
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 2;
    desc.heights_m = (float[]){5, 5, 5, 5};
    wold_heightfield *field = make_field(&desc);
    const double above_m[3] = {0.3, 9, 0.1};
    const double lengths[] = {1e-310, 1, 1e308};
    double distance_m = 0;
    for (size_t i = 0; i < LENGTH_OF(lengths); i++) {
        assert_true(wold_heightfield_ray(field, above_m, (double[]){0, -lengths[i], 0}, 4,
                                         &distance_m, NULL));
        assert_near(distance_m, 4, 1e-12);
    }
    /* In the ground's own plane. */
    assert_true(wold_heightfield_ray(field, (double[]){-7, 5, 0.2}, (double[]){1, 0, 0}, INFINITY,
                                     &distance_m, NULL));
    assert_near(distance_m, 6, 1e-6);
    const double bad[][3] = {{0, 0, 0}, {NAN, -1, 0}, {0, -INFINITY, 0}};
    for (size_t i = 0; i < LENGTH_OF(bad); i++)
        assert_false(wold_heightfield_ray(field, above_m, bad[i], INFINITY, &distance_m, NULL));
    assert_false(wold_heightfield_ray(field, bad[1], (double[]){0, 1, 0}, 9, &distance_m, NULL));
    assert_false(
        wold_heightfield_ray(field, above_m, (double[]){0, -1, 0}, NAN, &distance_m, NULL));
    wold_heightfield_destroy(field);
}

static void snapping_tilts_by_the_share_asked(void **state)
{
    (void)state;
    wold_heightfield *field = rough_field(20, 20, 0);
    const double place_m[3] = {50003.3, 0, -81004.1};
    float normal[3];
    assert_true(wold_heightfield_normal(field, place_m[0], place_m[2], normal));
    for (int halves = 0; halves <= 2; halves++) {
        wold_transform put = wold_transform_make(place_m, (float[]){0, 40, 0}, (float[]){2, 3, 4});
        assert_true(wold_heightfield_snap(field, 0.5F * (float)halves, &put));
        assert_near(put.position_m[1], height_at(field, place_m[0], place_m[2]), 0);
        const dvec3 up = dvec3_scale(dvec3_of_floats(put.basis + 3), 1.0 / 3);
        assert_near(dvec3_dot(up, dvec3_of_floats(normal)),
                    cos(acos((double)normal[1]) * (1 - 0.5 * halves)), 1e-6);
        assert_near(
            dvec3_dot(dvec3_cross(dvec3_of_floats(put.basis), up), dvec3_of_floats(put.basis + 6)),
            8, 1e-5);
    }
    wold_transform away = wold_transform_identity();
    assert_false(wold_heightfield_snap(field, 1, &away));
    assert_near(away.position_m[1], 0, 0);
    wold_heightfield_destroy(field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_and_normals_follow_the_triangles),
        cmocka_unit_test(a_saddle_is_not_bilinear),
        cmocka_unit_test(every_corner_of_a_triangle_is_ground),
        cmocka_unit_test(rays_meet_stored_heights),
        cmocka_unit_test(rays_pass_through_holes),
        cmocka_unit_test(rays_meet_hills_and_callbacks),
        cmocka_unit_test(rays_meet_banks_and_pits_beyond_the_old_heights),
        cmocka_unit_test(odd_rays_get_plain_answers),
        cmocka_unit_test(snapping_tilts_by_the_share_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
