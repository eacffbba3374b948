/* Shifted cameras and oblong pixels: against OpenCV's formula, and against the same pixels of a
 * larger picture from a plain camera. */
#include "spray.h"
#include "world.h"

#include <wold/water.h>

static const wold_intrinsics lenses[] = {
    {120, 120, 79.5, 59.5}, {150, 110, 31.25, 90.75}, {95, 210, 190.5, -20.3}};

/* Of the light within a few pixels, in OpenCV's coordinates. */
static spot centroid_near(const stage_frame *frame, spot expected)
{
    mean column = {0}, row = {0};
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++) {
        const size_t x = pixel % frame->width, y = pixel / frame->width;
        const double nits = nits_at(frame, pixel);
        if (hypot((double)x - expected.column, (double)y - expected.row) > 12)
            continue;
        column = (mean){column.sum + nits * (double)x, column.count + nits};
        row = (mean){row.sum + nits * (double)y, row.count + nits};
    }
    return (spot){mean_of(column), mean_of(row), 0};
}

static spot by_clip_matrix(const stage *s, dvec3 point_m)
{
    float matrix[16];
    assert_ok(wold_view_clip_matrix(s->view, (double[]){point_m.x, point_m.y, point_m.z}, matrix));
    return (spot){(matrix[12] / matrix[15] + 1.0) * s->width / 2 - 0.5,
                  (matrix[13] / matrix[15] + 1.0) * s->height / 2 - 0.5, 0};
}

static double pixels_between(spot a, spot b)
{
    return hypot(a.column - b.column, a.row - b.row);
}

static void check_calibration(const diorama *d, wold_intrinsics k, const dvec3 axes[3])
{
    wold_calibration c = wold_calibration_defaults();
    assert_ok(wold_view_calibration(d->s->view, &c));
    assert_true(c.width == d->s->width && c.height == d->s->height && c.curvature_per_m == 0);
    assert_share(c.intrinsics.fx, k.fx, 1e-6);
    assert_share(c.intrinsics.fy, k.fy, 1e-6);
    assert_near(c.intrinsics.cx, k.cx, 1e-4);
    assert_near(c.intrinsics.cy, k.cy, 1e-4);
    assert_near(dvec3_length(dvec3_subtract(dvec3_of(c.position_m), d->origin)), 0, 0);
    for (size_t i = 0; i < 3; i++)
        assert_near(dvec3_length(dvec3_subtract(dvec3_of(c.rotation + 3 * i), axes[i])), 0, 1e-6);
}

/* Each point is a small glowing square that faces the picture's plane. */
static void points_land_where_opencv_projects_them(void **state)
{
    diorama *d = *state;
    stage *s = d->s;
    d->origin = (dvec3){4e5, 30, -5e6};
    stage_resize(s, 160, 120);
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    diorama_expose(d, 1);
    const wold_material glow = stage_material(s, stage_glow(1, 1, 1));
    const wold_mesh square = stage_plane(s, 1);
    for (const wold_intrinsics *k = lenses; k < lenses + COUNT_OF(lenses); k++) {
        const dvec3 ahead = direction_towards(stage_random(s, 0, 360), stage_random(s, -60, 60));
        const dvec3 right = dvec3_unit(dvec3_cross(ahead, (dvec3){0.4, 1, 0.2}));
        const dvec3 axes[] = {right, dvec3_cross(ahead, right), ahead};
        diorama_look(d, (dvec3){0}, ahead);
        put_floats(d->camera.up, dvec3_scale(axes[1], -1));
        wold_camera_use_intrinsics(&d->camera, *k, s->width, s->height);
        diorama_apply(d);
        check_calibration(d, *k, axes);

        spot expected[12];
        wold_instance squares[COUNT_OF(expected)];
        for (size_t i = 0; i < COUNT_OF(expected); i++) {
            const size_t column = i % 4, row = i / 4;
            const double z_m = exp(stage_random(s, 0, 7));
            const dvec3 own_m = {
                (stage_random(s, 8, 20) + 44.0 * (double)column - k->cx) / k->fx * z_m,
                (stage_random(s, 8, 20) + 46.0 * (double)row - k->cy) / k->fy * z_m, z_m};
            expected[i] = (spot){k->fx * own_m.x / z_m + k->cx, k->fy * own_m.y / z_m + k->cy, z_m};
            wold_instance_desc desc =
                diorama_prop(d, square, dvec3_in_basis(axes, own_m), (dvec3){1, 1, 1});
            const dvec3 sides[] = {axes[0], dvec3_scale(ahead, -1), axes[1]};
            for (size_t side = 0; side < 3; side++)
                put_floats(desc.transform.basis + 3 * side, dvec3_scale(sides[side], z_m / 25));
            desc.material = glow;
            squares[i] = diorama_place(d, &desc);
            const spot clipped = by_clip_matrix(s, dvec3_of(desc.transform.position_m));
            diorama_record(d, "by the clip matrix, in px", pixels_between(clipped, expected[i]),
                           0.001);
        }
        stage_frame frame = stage_draw(s, 16);
        for (size_t i = 0; i < COUNT_OF(expected); i++) {
            diorama_record(d, "as drawn, in px",
                           pixels_between(centroid_near(&frame, expected[i]), expected[i]), 0.1);
            assert_ok(wold_instance_destroy(s->scene, squares[i]));
        }
        stage_frame_free(&frame);
    }
}

static void impossible_lenses_are_refused(void **state)
{
    stage *s = *state;
    const wold_intrinsics impossible[] = {
        {0, 100, 50, 50},   {100, 0, 50, 50},    {-100, -100, 50, 50},
        {100, 401, 50, 50}, {100, 100, 150, 50}, {100, 100, 50, -51},
        {NAN, 100, 50, 50}, {100, 100, 50, NAN}, {INFINITY, INFINITY, 50, 50}};
    for (size_t i = 0; i < COUNT_OF(impossible); i++) {
        wold_camera_desc camera = wold_camera_defaults();
        wold_camera_use_intrinsics(&camera, impossible[i], 100, 100);
        stage_expect_error(s, wold_view_set_camera(s->view, &camera), WOLD_DIAGNOSTIC_BAD_VALUE);
    }
}

enum {
    WHOLE_WIDTH = 240,
    WHOLE_HEIGHT = 144
};

/* Every `step`th pixel of a rectangle of the whole picture. */
typedef struct crop {
    const char *name;
    uint32_t first[2], step[2], size[2];
} crop;

static const crop crops[] = {
    {"top left", {0, 0}, {1, 1}, {112, 80}},     {"top right", {136, 0}, {1, 1}, {104, 120}},
    {"bottom left", {16, 80}, {1, 1}, {96, 64}}, {"wide pixels", {25, 24}, {3, 1}, {64, 112}},
    {"high pixels", {64, 1}, {1, 3}, {160, 48}},
};

/* So many of the first. */
enum {
    TOP_CROPS = 2,
    SQUARE_CROPS = 3,
    ALL_CROPS = COUNT_OF(crops)
};

static stage_frame draw_crop(land *l, const wold_camera_desc *whole, const crop *part)
{
    const bool flat = whole->projection == WOLD_ORTHOGRAPHIC;
    const double focal_px = WHOLE_HEIGHT / 2.0 / tan(radians(whole->fov_y_deg) / 2);
    const wold_intrinsics k = {focal_px / part->step[0], focal_px / part->step[1],
                               ((WHOLE_WIDTH - 1) / 2.0 - part->first[0]) / part->step[0],
                               ((WHOLE_HEIGHT - 1) / 2.0 - part->first[1]) / part->step[1]};
    wold_camera_desc *camera = &l->d->camera;
    wold_camera_use_intrinsics(camera, k, part->size[0], part->size[1]);
    if (flat) {
        camera->projection = WOLD_ORTHOGRAPHIC;
        camera->height_m *= (float)(part->size[1] * part->step[1]) / WHOLE_HEIGHT;
    }
    stage_resize(l->s, part->size[0], part->size[1]);
    const stage_frame frame = land_draw(l, STILL);
    *camera = *whole;
    return frame;
}

/* Shadow maps, fog and the screen's effects have grids of their own, so the light differs a little.
 */
static void check_crops(land *l, size_t count, double most_light)
{
    const wold_camera_desc camera = l->d->camera;
    stage_resize(l->s, WHOLE_WIDTH, WHOLE_HEIGHT);
    stage_frame whole = land_draw(l, STILL);
    for (const crop *part = crops; part < crops + count; part++) {
        diorama_case(l->d, "projection %d, %s", (int)camera.projection, part->name);
        stage_frame frame = draw_crop(l, &camera, part);
        mean other_surface = {0}, light = {0};
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            const size_t same =
                (part->first[1] + pixel / frame.width * part->step[1]) * WHOLE_WIDTH +
                part->first[0] + pixel % frame.width * part->step[0];
            mean_add(&other_surface, frame.id[pixel] != whole.id[same] ||
                                         fabsf(frame.depth[pixel] / whole.depth[same] - 1) > 0.01F);
            const double nits[] = {nits_at(&frame, pixel), nits_at(&whole, same)};
            mean_add(&light, fabs(nits[0] - nits[1]) / (fmax(nits[0], nits[1]) + 1e-6));
        }
        diorama_record(l->d, "share of pixels with another surface", mean_of(other_surface), 0.002);
        diorama_record(l->d, "mean difference in light", mean_of(light), most_light);
        stage_frame_free(&frame);
    }
    stage_frame_free(&whole);
}

static void check_both_projections(land *l, size_t count, double most_light)
{
    check_crops(l, count, most_light);
    l->d->camera.projection = WOLD_ORTHOGRAPHIC;
    l->d->camera.height_m = 12;
    l->d->camera.near_m = -30;
    check_crops(l, count, most_light);
}

/* A yard of boxes and balls, of which many are hidden or out of view. */
static void make_yard(land *l)
{
    diorama *d = l->d;
    for (int i = 0; i < 120; i++) {
        const stage_point at =
            stage_random_point(l->s, (stage_point){-16, 0.3, -12}, (stage_point){16, 1.5, 8});
        if (i % 2)
            diorama_ball(d, (dvec3){at.x, at.y, at.z}, at.y);
        else
            diorama_box(d, (dvec3){at.x, at.y, at.z}, (dvec3){0.8, 2 * at.y, 0.8});
    }
    l->s->quality.lod = false;
    diorama_look(d, (dvec3){1, 9, 11}, (dvec3){0});
}

static void a_crop_has_the_same_lamps_decals_and_particles(void **state)
{
    land *l = *state;
    make_yard(l);
    diorama_ground(l->d, 200);
    wold_decal_desc decal = wold_decal_defaults();
    decal.material = stage_material(l->s, stage_chalk(0.1F));
    spray sparks = {0};
    spray_emit(&sparks, 0, 1, 10, 1.2);
    spray_glow(&sparks, (dvec3){20, 20, 20});
    for (uint32_t i = 0; i < 100; i++) {
        const stage_point at =
            stage_random_point(l->s, (stage_point){-16, 0.5, -12}, (stage_point){16, 2, 8});
        diorama_light(l->d, i, stage_lamp(at, 100, 3));
        decal.transform = stage_box_at((stage_point){-at.x, 0, at.z}, NULL, (float[]){1, 1, 1});
        assert_ok(wold_decal_create(l->s->scene, &decal, NULL));
        if (i % 5 == 0)
            spray_place(l->d, &sparks, (dvec3){at.x, 4, at.z});
    }
    assert_ok(wold_scene_set_time(l->s->scene, 1));
    stage_uniform_sky(l->s, 1);
    l->s->quality.tile_binning = true;
    check_both_projections(l, ALL_CROPS, 0.001);
}

static void a_crop_has_the_same_occlusion(void **state)
{
    land *l = *state;
    make_yard(l);
    diorama_ground(l->d, 200);
    stage_uniform_sky(l->s, 100);
    stage_from_screen(l->s, 1, 0, 0);
    check_both_projections(l, SQUARE_CROPS, 0.003);
}

static void a_crop_has_the_same_water(void **state)
{
    land *l = *state;
    make_yard(l);
    diorama_ground(l->d, 200);
    wold_water_desc pond = wold_water_defaults();
    pond.level_y_m = 0.3;
    pond.center_m[0] = -8;
    pond.size_m[0] = pond.size_m[1] = 16;
    assert_ok(wold_water_create(l->s->scene, &pond, NULL));
    stage_uniform_sky(l->s, 100);
    check_both_projections(l, ALL_CROPS, 0.003);
}

/* A floor mirrors what is higher in the picture, which only a crop from the top has. */
static void a_crop_has_the_same_reflections(void **state)
{
    land *l = *state;
    make_yard(l);
    wold_material_desc mirror = stage_chalk(1);
    mirror.metallic = 1;
    mirror.roughness = 0;
    stage_add(l->s, stage_plane(l->s, 200), stage_material(l->s, mirror), (stage_point){0});
    stage_uniform_sky(l->s, 100);
    stage_from_screen(l->s, 0, 0, 0.4F);
    check_both_projections(l, TOP_CROPS, 0.003);
}

static void a_crop_has_the_same_land_sky_fog_and_shadows(void **state)
{
    land *l = *state;
    world_make_country(l);
    world_furnish(l);
    l->s->quality.antialiasing = WOLD_ANTIALIASING_NONE;
    l->s->quality.fog_columns = 64;
    l->s->quality.lod = false;
    l->d->shadows.cascade_px = 512;
    wold_clouds_desc clouds = wold_clouds_defaults();
    clouds.cover = 0.3F;
    assert_ok(wold_scene_set_clouds(l->s->scene, &clouds));
    diorama_expose(l->d, 20000);
    check_crops(l, SQUARE_CROPS, 0.003);
    /* Blades are at least a pixel wide, and grow around the middle of an orthographic picture. */
    l->layers[0].grass = 0;
    land_lay(l);
    check_both_projections(l, ALL_CROPS, 0.005);
}

static void a_change_of_shift_is_motion(void **state)
{
    diorama *d = *state;
    diorama_room(d, (dvec3){0}, 10, 1);
    diorama_look(d, (dvec3){1, 2, 3}, (dvec3){0});
    d->s->reads_motion = true;
    d->camera.shift[0] = 0.3F;
    d->camera.pixel_aspect = 1.5F;
    diorama_apply(d);
    wold_view_start_motion(d->s->view);
    d->camera.shift[0] += 4.0F / (float)d->s->width;
    d->camera.shift[1] -= 2.0F / (float)d->s->height;
    stage_frame frame = diorama_draw(d, STILL);
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        assert_near(frame.motion[2 * pixel], 4, 0.01);
        assert_near(frame.motion[2 * pixel + 1], -2, 0.01);
    }
    stage_frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(points_land_where_opencv_projects_them),
        stage_test(impossible_lenses_are_refused),
        land_test(a_crop_has_the_same_lamps_decals_and_particles),
        land_test(a_crop_has_the_same_occlusion),
        land_test(a_crop_has_the_same_water),
        land_test(a_crop_has_the_same_reflections),
        land_test(a_crop_has_the_same_land_sky_fog_and_shadows),
        diorama_test(a_change_of_shift_is_motion),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
