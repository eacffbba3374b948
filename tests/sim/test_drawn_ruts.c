/* What wheels do to a soil, as a scene then draws it. */
#include "support/stage.h"

#include <wold/soil.h>

enum {
    SIDE_PX = 200
};

static const double view_m = 4;

typedef struct yard {
    stage *s;
    wold_heightfield *field;
    wold_soil *soil;
} yard;

/* Four blocks meet in the middle of the picture, on a slope with a crease. */
static yard yard_open(stage *s, wold_soil_kind kind)
{
    yard made = {.s = s};
    float heights_m[33 * 33];
    for (int row = 0; row < 33; row++)
        for (int column = 0; column < 33; column++)
            heights_m[row * 33 + column] = 0.05F * (float)(abs(row - 16) + column - 16);
    wold_heightfield_desc grid = wold_heightfield_defaults();
    grid.width = grid.height = 33;
    grid.heights_m = heights_m;
    assert_ok(wold_heightfield_create(&grid, &made.field));
    const wold_ground_layer_desc plain = wold_ground_layer_defaults(WOLD_GROUND_PLAIN);
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.heightfield = made.field;
    terrain.layers = &plain;
    terrain.layer_count = 1;
    assert_ok(wold_scene_set_terrain(s->scene, &terrain));
    const wold_soil_material material = wold_soil_material_defaults(kind);
    wold_soil_desc soil = wold_soil_defaults();
    soil.heightfield = made.field;
    soil.material = &material;
    assert_ok(wold_soil_create(&soil, &made.soil));
    stage_resize(s, SIDE_PX, SIDE_PX);
    return made;
}

static void yard_close(yard *y)
{
    wold_soil_destroy(y->soil);
    wold_heightfield_destroy(y->field);
}

static void show(yard *y)
{
    assert_ok(wold_soil_show(y->soil, y->s->scene, (double[]){0, 0, 0}, 50));
}

/* Through the origin. At 0 degrees it rolls north, and at 90 west. */
static void roll(yard *y, uint32_t id, float turn_deg, float load_n, wold_tread tread)
{
    const double ahead[] = {-sin(turn_deg * STAGE_PI / 180), -cos(turn_deg * STAGE_PI / 180)};
    for (int step = -180; step < 180; step++) {
        wold_contact_desc wheel = wold_contact_defaults();
        wheel.id = id;
        wheel.transform =
            wold_transform_make((double[]){ahead[0] * step / 60, 0.5, ahead[1] * step / 60},
                                (float[]){0, turn_deg, 0}, NULL);
        wheel.size_m[0] = 0.6F;
        wheel.velocity_m_per_s[0] = 2 * (float)ahead[0];
        wheel.velocity_m_per_s[2] = 2 * (float)ahead[1];
        wheel.spin_rad_per_s = -2 / 0.55F;
        wheel.load_n = load_n;
        wheel.tread = tread;
        wheel.tread_pitch_m = 0.3F;
        assert_ok(wold_soil_step(y->soil, &wheel, 1, 1.0 / 120, NULL));
        if (step % 50 == 0)
            show(y);
    }
    show(y);
}

/* From 10 m up. */
static stage_frame look_down(stage *s, double height_m)
{
    wold_camera_desc camera = stage_camera((stage_point){0, 10, 0}, (stage_point){0, 0, 0});
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = (float)height_m;
    assert_ok(wold_view_set_camera(s->view, &camera));
    return stage_draw(s, 1);
}

static void check_depths(yard *y)
{
    stage_frame frame = look_down(y->s, view_m);
    double worst_m = 0, deepest_m = 0;
    for (uint32_t row = 0; row < SIDE_PX; row++)
        for (uint32_t column = 0; column < SIDE_PX; column++) {
            wold_soil_sample there = wold_soil_sample_defaults();
            assert_true(wold_soil_sample_at(y->soil, ((column + 0.5) / SIDE_PX - 0.5) * view_m,
                                            ((row + 0.5) / SIDE_PX - 0.5) * view_m, &there));
            worst_m = fmax(worst_m, fabs(10 - frame.depth[row * SIDE_PX + column] - there.y_m));
            deepest_m = fmax(deepest_m, there.base_y_m - there.y_m);
        }
    print_message("    ruts of %.3f m are drawn within %.4f m\n", deepest_m, worst_m);
    assert_true(deepest_m > 0.15);
    assert_near(worst_m, 0, 0.01);
    stage_frame_free(&frame);
}

static void the_drawn_depth_is_the_soils_also_while_it_sleeps(void **state)
{
    yard y = yard_open(*state, WOLD_SOIL_MUD);
    roll(&y, 1, 0, 10000, WOLD_TREAD_CHEVRON);
    roll(&y, 2, 55, 7000, WOLD_TREAD_BLOCKS);
    check_depths(&y);

    assert_ok(wold_soil_show(y.soil, y.s->scene, (double[]){400, 0, 0}, 50));
    for (int step = 0; step < 300; step++)
        assert_ok(wold_soil_step(y.soil, NULL, 0, 0.1, NULL));
    wold_soil_info info = wold_soil_info_defaults();
    assert_ok(wold_soil_describe(y.soil, &info));
    assert_int_equal(info.active_blocks, 0);
    show(&y);
    check_depths(&y);
    yard_close(&y);
}

/* Of the ground's slope along x, over that along z, in the middle 40 cm. Ribs make grooves along
 * their track, and so slopes across it. */
static double ribs_run_north(stage *s)
{
    stage_frame frame = look_down(s, 0.4);
    double squares[2] = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        for (size_t axis = 0; axis < 2; axis++)
            squares[axis] += pow(frame.normal[3 * pixel + 2 * axis], 2);
    stage_frame_free(&frame);
    return squares[0] / squares[1];
}

static void a_newer_track_covers_an_older_one(void **state)
{
    yard y = yard_open(*state, WOLD_SOIL_DRY_SAND);
    roll(&y, 1, 0, 20000, WOLD_TREAD_RIBS);
    assert_true(ribs_run_north(y.s) > 2);
    roll(&y, 2, 90, 20000, WOLD_TREAD_RIBS);
    assert_true(ribs_run_north(y.s) < 0.5);
    roll(&y, 3, 180, 20000, WOLD_TREAD_RIBS);
    assert_true(ribs_run_north(y.s) > 2);
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_drawn_depth_is_the_soils_also_while_it_sleeps),
        stage_test(a_newer_track_covers_an_older_one),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
