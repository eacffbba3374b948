/* Mud as it is drawn, against the cells that it was given. */
#include "land.h"

static const grid field = {65, 65, 2, 2};

static double hillside(double x_m, double z_m)
{
    return 0.1 * x_m + 0.4 * sin(0.5 * z_m) * cos(0.3 * x_m);
}

typedef wold_mud_cell painter(double x_m, double z_m);

static void add_block(land *l, int32_t x, int32_t z, float water_y_m)
{
    wold_mud_spot spots[WOLD_MUD_BLOCK_SPOTS * WOLD_MUD_BLOCK_SPOTS];
    for (size_t i = 0; i < COUNT_OF(spots); i++)
        spots[i] = (wold_mud_spot){water_y_m, .color = {150, 110, 70}};
    wold_mud_block_desc block = wold_mud_block_defaults();
    block.block[0] = x;
    block.block[1] = z;
    block.spots = spots;
    assert_ok(wold_mud_set_block(l->s->scene, &block));
}

/* The four blocks that meet at the origin, which must be at a block's corner. */
static void lay_mud(land *l, painter *paint)
{
    const int32_t middle[] = {(int32_t)(l->d->origin.x / 16), (int32_t)(l->d->origin.z / 16)};
    for (int32_t i = 0; i < 4; i++)
        add_block(l, middle[0] - i % 2, middle[1] - i / 2, WOLD_MUD_NO_WATER);
    for (int32_t tile_z = -20; tile_z < 20; tile_z++)
        for (int32_t tile_x = -20; tile_x < 20; tile_x++) {
            static const wold_mud_cell untouched[16][16];
            wold_mud_cell cells[16][16];
            for (int32_t z = 0; z < 16; z++)
                for (int32_t x = 0; x < 16; x++)
                    cells[z][x] = paint((16 * tile_x + x) * 0.05, (16 * tile_z + z) * 0.05);
            const bool touched = memcmp(cells, untouched, sizeof cells) != 0;
            assert_ok(wold_mud_set_tile(l->s->scene, 20 * middle[0] + tile_x,
                                        20 * middle[1] + tile_z, touched ? cells[0] : NULL));
        }
}

static wold_mud_cell raised(double height_m)
{
    return (wold_mud_cell){.height = (int16_t)lround(height_m / WOLD_MUD_HEIGHT_STEP_M)};
}

/* A slanting rut, 30 cm deep, between berms. */
static double rut_m(double x_m, double z_m)
{
    const double aside = (0.8 * z_m - 0.6 * x_m) / 0.35;
    return 0.3 * (aside * aside - 1) * exp(-0.5 * aside * aside) *
           exp(-pow(hypot(x_m, z_m) / 12, 8));
}

static wold_mud_cell rut(double x_m, double z_m)
{
    return raised(rut_m(x_m, z_m));
}

static void the_drawn_rut_is_the_given_one(void **state)
{
    land *l = *state;
    const dvec3 origins[] = {{0, 0, 0}, {1024 * 700, 900, -16 * 40001}};
    stage_resize(l->s, 257, 145);
    l->landscape.cell_px = 2;
    for (size_t i = 0; i < COUNT_OF(origins); i++) {
        l->d->origin = origins[i];
        land_shape(l, field, hillside);
        lay_mud(l, rut);
        diorama_look(l->d, (dvec3){-2.4, 3, -1}, (dvec3){0, 0, 0});
        stage_frame frame = land_draw(l, STILL);
        double worst_m = 0, deepest_m = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            const dvec3 point = diorama_point(l->d, &frame, pixel);
            const double drawn_m = point.y - land_height(l, point.x, point.z);
            assert_int_equal(frame.id[pixel], WOLD_TERRAIN_ID);
            worst_m = fmax(worst_m, fabs(drawn_m - rut_m(point.x, point.z)));
            deepest_m = fmin(deepest_m, drawn_m);
        }
        diorama_record(l->d, "height, m", worst_m, 0.01);
        assert_near(deepest_m, -0.3, 0.005);
        stage_frame_free(&frame);
        for (int32_t block = 0; block < 4; block++)
            assert_ok(wold_mud_remove_block(l->s->scene, (int32_t)(origins[i].x / 16) - block % 2,
                                            (int32_t)(origins[i].z / 16) - block / 2));
    }
}

/* About the origin, up towards the east. */
static void tilt_ground(land *l)
{
    float offsets_m[5][5];
    for (int row = 0; row < 5; row++)
        for (int column = 0; column < 5; column++)
            offsets_m[row][column] = 0.4F * (float)(column - 2);
    wold_sculpt_desc sculpt = wold_sculpt_defaults();
    sculpt.offsets_m = offsets_m[0];
    sculpt.columns = sculpt.rows = 5;
    sculpt.column = sculpt.row = field.width / 2 - 2;
    assert_ok(wold_heightfield_sculpt(l->field, &sculpt, &l->terrain.heightfield));
    wold_heightfield_destroy(l->field);
    l->field = l->terrain.heightfield;
    assert_ok(wold_scene_change_terrain(l->s->scene, &l->terrain));
}

static void ruts_follow_sculpted_ground(void **state)
{
    land *l = *state;
    land_shape(l, field, hillside);
    lay_mud(l, rut);
    diorama_look(l->d, (dvec3){-2.4, 4, -1}, (dvec3){0, 0, 0});
    stage_frame before = land_draw(l, LIVE);
    tilt_ground(l);
    stage_frame changed = land_draw(l, LIVE);
    double deepest_m = 0;
    for (size_t pixel = 0; pixel < changed.pixel_count; pixel++) {
        const dvec3 point = diorama_point(l->d, &changed, pixel);
        deepest_m = fmin(deepest_m, point.y - land_height(l, point.x, point.z));
    }
    assert_near(deepest_m, -0.3, 0.02);

    wold_scene *scene = l->s->scene;
    assert_ok(wold_scene_create(l->s->renderer, &l->s->scene));
    wold_view *view = land_use_view(l, NULL);
    land_lay(l);
    lay_mud(l, rut);
    stage_frame fresh = land_draw(l, LIVE);
    const size_t depth_bytes = fresh.pixel_count * sizeof *fresh.depth;
    assert_memory_equal(changed.depth, fresh.depth, depth_bytes);
    assert_memory_not_equal(before.depth, fresh.depth, depth_bytes);
    wold_view_destroy(land_use_view(l, view));
    wold_scene_destroy(l->s->scene);
    l->s->scene = scene;
    stage_frame_free(&before);
    stage_frame_free(&changed);
    stage_frame_free(&fresh);
}

static wold_mud_cell furrows(double x_m, double z_m)
{
    return raised(0.25 * sin(4 * x_m + 2 * z_m) * fmax(sin(0.7 * z_m), 0));
}

/* The furrows run up to the blocks' outer edges, and the far ones have coarser meshes. */
static void no_crack_shows_the_sky(void **state)
{
    land *l = *state;
    land_shape(l, field, hillside);
    lay_mud(l, furrows);
    stage_resize(l->s, 257, 145);
    for (int i = 0; i < 12; i++) {
        const dvec3 eye = land_above(l, stage_random(l->s, -20, 20), stage_random(l->s, -20, 20),
                                     stage_random(l->s, 0.6, 5));
        diorama_look(l->d, eye, land_above(l, stage_random(l->s, -9, 9), 0, 0));
        stage_frame frame = land_draw(l, LIVE);
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            ray below = diorama_ray(l->d, pixel);
            below.start.y += 0.3;
            assert_true(frame.id[pixel] == WOLD_TERRAIN_ID || land_cast(l, below, NULL) > 40);
        }
        stage_frame_free(&frame);
    }
}

static wold_mud_cell barely_pressed(double x_m, double z_m)
{
    return raised(-0.004 * exp(-0.2 * (x_m * x_m + z_m * z_m)));
}

static void its_mesh_meets_the_ground_without_a_seam(void **state)
{
    land *l = *state;
    land_shape(l, field, hillside);
    diorama_light(l->d, 0, sun_from(100, 40));
    diorama_look(l->d, (dvec3){-5, 5, 4}, (dvec3){0, 0, 0});
    stage_frame before = land_draw(l, STILL);
    assert_ok(wold_mud_prepare(l->s->scene));
    stage_frame prepared = land_draw(l, STILL);
    assert_int_equal(stage_differing_pixels(&before, &prepared, 0), 0);
    stage_frame_free(&prepared);
    lay_mud(l, barely_pressed);
    stage_frame after = land_draw(l, STILL);
    assert_int_equal(stage_differing_pixels(&before, &after, 0.01), 0);
    assert_true(after.depth[middle_pixel(&after)] > before.depth[middle_pixel(&before)] + 0.003);
    for (int32_t i = 0; i < 4; i++)
        assert_ok(wold_mud_remove_block(l->s->scene, -i % 2, -i / 2));
    stage_frame removed = land_draw(l, STILL);
    assert_int_equal(stage_differing_pixels(&before, &removed, 0), 0);
    stage_frame_free(&before);
    stage_frame_free(&after);
    stage_frame_free(&removed);
}

/* Along +X, 60 cm wide. */
static wold_mud_cell track_with(double x_m, double z_m, uint8_t smear)
{
    wold_mud_cell cell = {.churn = 255};
    if (fabs(z_m) < 0.36)
        cell = (wold_mud_cell){.churn = 255,
                               .smear = smear,
                               .half_width = 60,
                               .along = (uint8_t)(lround(x_m / 0.3 * 256) & 255),
                               .across = (int8_t)lround(z_m / WOLD_MUD_ACROSS_STEP_M),
                               .pitch = 150};
    return fabs(x_m) < 4 && fabs(z_m) < 2 ? cell : raised(0);
}

static wold_mud_cell crisp_track(double x_m, double z_m)
{
    return track_with(x_m, z_m, 0);
}

static wold_mud_cell smeared_track(double x_m, double z_m)
{
    return track_with(x_m, z_m, 255);
}

/* Of the wave with the tread's pitch in the ground's slope along x, on a line of one z. */
typedef struct wave {
    double strength, phase_m;
} wave;

static wave wave_along(const land *l, const stage_frame *frame, double z_m)
{
    double sums[2] = {0};
    for (int i = -180; i < 180; i++) {
        size_t pixel = 0;
        assert_true(
            pixel_at(frame, land_project(l, &l->d->camera, (dvec3){0.005 * i, 0, z_m}), &pixel));
        sums[0] += frame->normal[3 * pixel] * cos(2 * PI * i / 60) / 180;
        sums[1] += frame->normal[3 * pixel] * sin(2 * PI * i / 60) / 180;
    }
    return (wave){hypot(sums[0], sums[1]), atan2(sums[1], sums[0]) / (2 * PI) * 0.3};
}

static void a_track_has_its_pitch_and_parallax_and_slip_smears_it(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    lay_mud(l, crisp_track);
    diorama_box(l->d, (dvec3){1.1, 0.01, 0}, (dvec3){0.2, 0.02, 0.4});
    stage_resize(l->s, 401, 161);
    land_look_down(l, 1);
    stage_frame above = land_draw(l, STILL);
    const wave crisp = wave_along(l, &above, 0.15);
    assert_true(crisp.strength > 0.15);
    assert_true(wave_along(l, &above, 0.36).strength < 0.2 * crisp.strength);
    size_t on_box = 0;
    for (size_t pixel = 0; pixel < above.pixel_count; pixel++)
        if (above.id[pixel] == 1) {
            assert_near(above.normal[3 * pixel + 1], 1, 1e-4);
            on_box++;
        }
    assert_true(on_box > 1000);

    /* A lug is 5 cm deep, so from 30 degrees to the west its walls are seen about 1.5 cm nearer. */
    wold_camera_desc *camera = &l->d->camera;
    camera->position_m[0] = -camera->position_m[1] * tan(radians(30));
    put_floats(camera->up, (dvec3){0, 0, -1});
    stage_frame slanting = land_draw(l, STILL);
    assert_near(remainder(wave_along(l, &slanting, 0.15).phase_m - crisp.phase_m, 0.3), -0.015,
                0.008);

    lay_mud(l, smeared_track);
    land_look_down(l, 1);
    stage_frame smeared = land_draw(l, STILL);
    assert_true(wave_along(l, &smeared, 0.15).strength < 0.2 * crisp.strength);
    stage_frame_free(&above);
    stage_frame_free(&slanting);
    stage_frame_free(&smeared);
}

/* Untouched in the west, driven over once in the middle, and churned up in the east. */
static wold_mud_cell trodden(double x_m, double z_m)
{
    (void)z_m;
    return (wold_mud_cell){.churn = x_m < -2 ? 0 : x_m < 2 ? 80 : 255};
}

static void grass_flattens_and_dies(void **state)
{
    land *l = *state;
    l->layers[0].grass = 1;
    land_shape(l, field, level_ground);
    wold_grass_desc grass = wold_grass_defaults();
    grass.near_m = 18;
    grass.far_m = 20;
    assert_ok(wold_scene_set_grass(l->s->scene, &grass));
    lay_mud(l, trodden);
    stage_resize(l->s, 257, 145);
    diorama_look(l->d, (dvec3){0, 5, 6}, (dvec3){0, 0, 0});
    stage_frame frame = land_draw(l, STILL);
    mean heights_m[3] = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        const dvec3 point = diorama_point(l->d, &frame, pixel);
        if (frame.id[pixel] == WOLD_GRASS_ID && fabs(fabs(point.x) - 2) > 0.7)
            mean_add(&heights_m[(point.x > -2) + (point.x > 2)], point.y);
    }
    assert_true(heights_m[1].count > 100);
    assert_true(mean_of(heights_m[1]) < 0.35 * mean_of(heights_m[0]));
    assert_true(heights_m[2].count == 0);
    stage_frame_free(&frame);
}

/* Half a metre deep, and 3 m from west to east. */
static wold_mud_cell trench(double x_m, double z_m)
{
    return raised(fabs(x_m) < 1.5 && fabs(z_m) < 15 ? -0.5 : 0);
}

static void a_wall_shades_the_floor_and_light_reaches_the_rest(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    lay_mud(l, trench);
    l->d->shadows.enabled = true;
    stage_resize(l->s, 201, 41);
    land_look_down(l, 0.8);
    /* Either shadow ends 0.5 m from the western wall. */
    const wold_light_desc lights[] = {sun_from(270, 45), lamp_at((dvec3){-4.5, 3, 0}, 20)};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        diorama_light(l->d, 0, lights[i]);
        stage_frame frame = land_draw(l, STILL);
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            const double x_m = diorama_point(l->d, &frame, pixel).x;
            if (x_m > -1.35 && x_m < -1.2)
                assert_near(diorama_lit_share(l->d, &frame, pixel), 0, 0.02);
            else if (x_m > -0.85 && x_m < 1.3)
                assert_near(diorama_lit_share(l->d, &frame, pixel), 1, 0.02);
        }
        stage_frame_free(&frame);
    }
}

static void a_wall_shades_a_puddle(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    lay_mud(l, trench);
    for (int32_t i = 0; i < 4; i++)
        add_block(l, -i % 2, -i / 2, -0.2F);
    l->d->shadows.enabled = true;
    stage_resize(l->s, 201, 41);
    land_look_down(l, 0.8);
    diorama_light(l->d, 0, sun_from(270, 30));
    stage_frame frame = land_draw(l, STILL);
    /* The wall stands 0.2 m above the water, so its shadow is 0.35 m long there. */
    mean nits[2] = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        const double x_m = diorama_point(l->d, &frame, pixel).x;
        if ((x_m > -1.42 && x_m < -1.3) || (x_m > -1.1 && x_m < -0.9))
            mean_add(&nits[x_m > -1.2], nits_at(&frame, pixel));
    }
    assert_true(mean_of(nits[0]) < 0.05 * mean_of(nits[1]));
    stage_frame_free(&frame);
}

static void a_stain_lies_in_a_rut(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    lay_mud(l, trench);
    stage_uniform_sky(l->s, 1);
    stage_resize(l->s, 41, 11);
    land_look_down(l, 0.5);
    wold_stain_desc oil = wold_stain_defaults(WOLD_STAIN_OIL);
    oil.position_m[1] = -0.5;
    oil.size_m = 1;
    oil.receivers = WOLD_RECEIVER_GROUND;
    assert_ok(wold_stain_add(l->s->scene, &oil));
    stage_frame frame = land_draw(l, STILL);
    assert_true(nits_at(&frame, middle_pixel(&frame)) < 0.25 * nits_at(&frame, 0));
    stage_frame_free(&frame);
}

static void the_horizon_hides_nothing_in_a_rut(void **state)
{
    land *l = *state;
    land_shape(l, (grid){257, 257, 0.25, 0.25}, level_ground);
    lay_mud(l, trench);
    diorama_ball(l->d, (dvec3){0, -0.4, -6}, 0.1);
    stage_resize(l->s, 257, 145);
    diorama_look(l->d, (dvec3){0, 0.6, 2}, (dvec3){0, -0.4, -6});
    for (int i = 0; i < 5; i++) {
        stage_frame frame = land_draw(l, LIVE);
        assert_int_equal(frame.id[middle_pixel(&frame)], 1);
        stage_frame_free(&frame);
    }
}

static void bad_mud_is_refused(void **state)
{
    land *l = *state;
    stage *s = l->s;
    wold_mud_cell cells[256] = {0};
    wold_mud_spot spots[WOLD_MUD_BLOCK_SPOTS * WOLD_MUD_BLOCK_SPOTS] = {0};
    wold_mud_block_desc block = wold_mud_block_defaults();
    assert_ok(wold_mud_remove_block(s->scene, INT32_MIN, INT32_MAX));
    stage_expect_error(s, wold_mud_set_tile(s->scene, 0, 0, cells), WOLD_DIAGNOSTIC_BAD_INDEX);
    stage_expect_error(s, wold_mud_set_block(s->scene, &block), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    add_block(l, 0, 0, WOLD_MUD_NO_WATER);
    stage_expect_error(s, wold_mud_set_tile(s->scene, INT32_MIN, 0, cells),
                       WOLD_DIAGNOSTIC_BAD_INDEX);
    stage_expect_error(s, wold_mud_set_tile(s->scene, 64 * 20, 0, cells),
                       WOLD_DIAGNOSTIC_BAD_INDEX);
    cells[7].half_width = 9;
    stage_expect_error(s, wold_mud_set_tile(s->scene, 0, 0, cells), WOLD_DIAGNOSTIC_BAD_VALUE);
    block.spots = spots;
    block.block[1] = -WOLD_MUD_SPAN_BLOCKS;
    stage_expect_error(s, wold_mud_set_block(s->scene, &block), WOLD_DIAGNOSTIC_LIMIT);
    assert_ok(wold_mud_remove_block(s->scene, 0, 0));
    assert_ok(wold_mud_set_block(s->scene, &block));
    spots[40].water_y_m = NAN;
    stage_expect_error(s, wold_mud_set_block(s->scene, &block), WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_int_equal(wold_mud_prepare(NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_mud_set_block(NULL, &block), WOLD_ERROR_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(the_drawn_rut_is_the_given_one),
        land_test(ruts_follow_sculpted_ground),
        land_test(no_crack_shows_the_sky),
        land_test(its_mesh_meets_the_ground_without_a_seam),
        land_test(a_track_has_its_pitch_and_parallax_and_slip_smears_it),
        land_test(grass_flattens_and_dies),
        land_test(a_wall_shades_the_floor_and_light_reaches_the_rest),
        land_test(a_wall_shades_a_puddle),
        land_test(a_stain_lies_in_a_rut),
        land_test(the_horizon_hides_nothing_in_a_rut),
        land_test(bad_mud_is_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
