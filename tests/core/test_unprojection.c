/* A still's depth, taken back to the world through the view's calibration, against the
 * heightfield's own heights. */
#include "land.h"
#include "support/io_fixture.h"

/* As a reader of the calibration would do it. */
static dvec3 unprojected(const wold_calibration *c, size_t pixel, double depth_m)
{
    const size_t column = pixel % c->width, row = pixel / c->width;
    const double scale = c->projection == WOLD_PERSPECTIVE ? depth_m : 1;
    const dvec3 own_m = {((double)column - c->intrinsics.cx) / c->intrinsics.fx * scale,
                         ((double)row - c->intrinsics.cy) / c->intrinsics.fy * scale, depth_m};
    const dvec3 axes[] = {dvec3_of(c->rotation), dvec3_of(c->rotation + 3),
                          dvec3_of(c->rotation + 6)};
    dvec3 relative_m = dvec3_in_basis(axes, own_m);
    relative_m.y += c->curvature_per_m * pow(hypot(relative_m.x, relative_m.z), 2);
    return dvec3_add(dvec3_of(c->position_m), relative_m);
}

/* To the nearest of some points of the ground within `reach_m`, and so never too little. */
static double distance_to_ground_m(const land *l, dvec3 point_m, double reach_m)
{
    const int steps = 4;
    double least_m = INFINITY;
    for (int row = -steps; row <= steps; row++)
        for (int column = -steps; column <= steps; column++) {
            dvec3 ground_m = dvec3_along(point_m, (dvec3){column, 0, row}, reach_m / steps);
            if (wold_heightfield_height(l->field, ground_m.x, ground_m.z, &ground_m.y))
                least_m = fmin(least_m, dvec3_length(dvec3_subtract(ground_m, point_m)));
        }
    return least_m;
}

typedef struct coverage {
    size_t finest_pixels, other_pixels;
    double farthest_m;
} coverage;

/* The finest level is wherever a cell of the grid is at least two pixels wide. */
static void check_still(land *l, coverage *covered)
{
    stage_frame frame = land_draw(l, STILL);
    wold_calibration c = wold_calibration_defaults();
    assert_ok(wold_view_calibration(l->s->view, &c));
    const double *cell_m = wold_heightfield_get_info(l->field)->cell_m;
    const double focal_px = fmax(c.intrinsics.fx, c.intrinsics.fy);
    const bool flat = c.projection == WOLD_ORTHOGRAPHIC;
    double worst_m = 0, worst_footprints = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (isinf(frame.depth[pixel]))
            continue;
        const dvec3 point_m = unprojected(&c, pixel, frame.depth[pixel]);
        const double distance_m = dvec3_length(dvec3_subtract(point_m, dvec3_of(c.position_m)));
        const double footprint_m = (flat ? 1 : frame.depth[pixel]) / focal_px;
        double y_m = INFINITY;
        const bool over_grid = wold_heightfield_height(l->field, point_m.x, point_m.z, &y_m);
        const double above_m = fabs(point_m.y - y_m);
        covered->farthest_m = fmax(covered->farthest_m, distance_m);
        if (over_grid && !flat && fmin(cell_m[0], cell_m[1]) >= 2 * distance_m / focal_px) {
            worst_m = fmax(worst_m, above_m);
            covered->finest_pixels++;
            continue;
        }
        covered->other_pixels++;
        if (!(above_m <= worst_footprints * footprint_m))
            worst_footprints =
                fmax(worst_footprints, distance_to_ground_m(l, point_m, footprint_m) / footprint_m);
    }
    diorama_record(l->d, "at the finest level, in m", worst_m, 0.01);
    diorama_record(l->d, "beyond it, in a pixel's footprints", worst_footprints, 1);
    stage_frame_free(&frame);
}

/* From the ground to the air, through plain, shifted and orthographic cameras. */
static void check_from_all_heights(land *l, double x_m, double z_m, double least_reach_m)
{
    const double heights_m[] = {2, 40, 300, 1500, 3000};
    coverage covered = {0};
    stage_resize(l->s, 1920, 1080); /* a few pixels in a million graze a crest */
    l->terrain.detail = 1;          /* which may shade the ground, but not move it */
    land_lay(l);
    for (size_t i = 0; i < COUNT_OF(heights_m); i++) {
        diorama_case(l->d, "from %g m", heights_m[i]);
        wold_camera_desc *camera = &l->d->camera;
        *camera = wold_camera_defaults();
        if (i % 2)
            wold_camera_use_intrinsics(camera, (wold_intrinsics){1250, 1125, 701.25, 407.5},
                                       l->s->width, l->s->height);
        if (i + 1 == COUNT_OF(heights_m)) {
            camera->projection = WOLD_ORTHOGRAPHIC;
            camera->height_m = 2000;
            camera->far_m = 20000;
            camera->shift[0] = 0.3F;
        }
        const dvec3 eye = land_above(l, x_m, z_m, heights_m[i]);
        const dvec3 way = direction_towards(stage_random(l->s, -60, 60), -3 - heights_m[i] / 80);
        diorama_look(l->d, eye, dvec3_add(eye, way));
        check_still(l, &covered);
    }
    assert_true(covered.finest_pixels > 500000 && covered.other_pixels > 50000);
    assert_true(covered.farthest_m > least_reach_m);
}

static void depth_lands_on_generated_hills_far_from_the_origin(void **state)
{
    land *l = *state;
    l->d->origin = (dvec3){6e5 + 0.37, 1200.5, -4.9e6 - 0.11};
    const wold_fractal_desc hills = wold_fractal_defaults();
    land_generate(l, (grid){8193, 8193, 2, 2}, &hills);
    check_from_all_heights(l, -1000, 7000, 10000);
}

/* SRTM's three-second tile of the White Mountains: big-endian metres, with cells of 66 by 93 m. */
static void depth_lands_on_real_mountains_over_the_earths_curve(void **state)
{
    land *l = *state;
    const uint32_t side = 1201;
    const size_t count = (size_t)side * side;
    size_t size_bytes = 0;
    uint8_t *bytes = whole_file(outside_path("terrain/N44W072.hgt"), &size_bytes);
    assert_int_equal(size_bytes, 2 * count);
    float *heights_m = malloc(sizeof *heights_m * count);
    for (size_t i = 0; i < count; i++) {
        const int16_t sample = (int16_t)(bytes[2 * i] << 8 | bytes[2 * i + 1]);
        heights_m[i] = sample == INT16_MIN ? NAN : (float)sample;
    }
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.heights_m = heights_m;
    l->d->origin = (dvec3){3e5, 0, -4.93e6};
    land_create(l, (grid){side, side, 66.25, 92.6}, desc);
    free(heights_m);
    free(bytes);
    check_from_all_heights(l, 15600, 25500, 60000); /* Mount Washington */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(depth_lands_on_generated_hills_far_from_the_origin),
        land_test(depth_lands_on_real_mountains_over_the_earths_curve),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
