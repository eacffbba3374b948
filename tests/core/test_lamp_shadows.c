/* The shadows of point and spot lights, against rays, and how they share the atlas. */
#include "diorama.h"

/* A wide view of each corner in turn, from near the lamp, shows all twelve edges of its cube. */
static verdict check_all_round(diorama *d, dvec3 lamp, const char *name)
{
    stage_resize(d->s, 160, 160);
    d->camera.fov_y_deg = 100;
    d->live_frames = 1;
    diorama_light(d, 0, lamp_at(lamp, 20));
    verdict total = {0};
    for (int corner = 0; corner < 8; corner++) {
        /* The small atlas has coarse tiles, where a missing guard band would be widest. */
        for (uint32_t atlas_px = 1024; atlas_px <= 4096; atlas_px *= 4) {
            diorama_case(d, "%s, corner %d, atlas of %u", name, corner, atlas_px);
            d->shadows.atlas_px = atlas_px;
            d->lamp_tile_px = atlas_px / 8;
            const dvec3 way = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
            diorama_look(d, dvec3_add(lamp, dvec3_scale(way, 0.35)), dvec3_add(lamp, way));
            const verdict v = diorama_check(d);
            total.lit_pixels += v.lit_pixels;
            total.shadowed_pixels += v.shadowed_pixels;
        }
    }
    return total;
}

/* Off the room's middle, so that the cube's edges fall on flat wall. */
static const dvec3 lamp_in_room = {0.7, -0.5, 0.9};

static void no_dark_seam_on_any_cube_edge(void **state)
{
    diorama *d = *state;
    diorama_room(d, (dvec3){0}, 8, 1);
    assert_true(check_all_round(d, lamp_in_room, "bare").lit_pixels > 16 * 15000);
}

static void no_bright_seam_on_any_cube_edge(void **state)
{
    diorama *d = *state;
    diorama_room(d, (dvec3){0}, 8, 1);
    diorama_box(d, lamp_in_room, (dvec3){0.4, 0.4, 0.4});
    assert_true(check_all_round(d, lamp_in_room, "boxed in").shadowed_pixels > 16 * 25000);
}

static void shadows_cross_every_cube_edge(void **state)
{
    diorama *d = *state;
    diorama_room(d, (dvec3){0}, 8, 1);
    for (int edge = 0; edge < 12; edge++) {
        double offset[3] = {0};
        offset[edge / 4] = edge & 1 ? 1.3 : -1.3;
        offset[(edge / 4 + 1) % 3] = edge & 2 ? 1.3 : -1.3;
        diorama_box(d, dvec3_add(lamp_in_room, dvec3_of(offset)), (dvec3){0.5, 0.5, 0.5});
    }
    assert_true(check_all_round(d, lamp_in_room, "among boxes").shadowed_pixels > 5000);
}

static void check_light_and_shade(diorama *d, const char *name)
{
    diorama_case(d, "%s", name);
    const verdict v = diorama_check(d);
    assert_true(v.lit_pixels > 100 && v.shadowed_pixels > 100);
}

static void a_low_lamp_leaves_no_acne_and_no_gap(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){-700000.4, 0, 700000.2};
    diorama_ground(d, 60);
    diorama_box(d, (dvec3){0, 0.5, 0}, (dvec3){1, 1, 1});
    diorama_ball(d, (dvec3){2, 0.6, 0}, 0.6);
    diorama_look(d, (dvec3){-2, 3, 4}, (dvec3){0});
    stage_resize(d->s, 256, 144);
    for (int i = 0; i < 3; i++) {
        wold_light_desc lamp = lamp_at((dvec3){1, (double[]){0.15, 1.5, 5}[i], -3}, i ? 30 : 0);
        lamp.candela = 2000;
        diorama_light(d, 0, lamp);
        check_light_and_shade(d, (const char *[]){"at 15 cm", "at 1.5 m", "at 5 m"}[i]);
    }
}

static void add_narrow_spot(diorama *d)
{
    diorama_ground(d, 60);
    diorama_light(d, 0, spot_at((dvec3){0, 10, 0}, (dvec3){0}, 3));
    diorama_look(d, (dvec3){0, 1, 0}, (dvec3){0});
}

static void a_narrow_spot_is_cut_by_an_object_far_larger_than_its_cone(void **state)
{
    diorama *d = *state;
    add_narrow_spot(d);
    diorama_box(d, (dvec3){-10, 5, 6}, (dvec3){20, 1, 20});
    check_light_and_shade(d, "a slab whose corners and middle are all outside the cone");
}

static void a_narrow_spot_shows_small_and_near_objects(void **state)
{
    diorama *d = *state;
    add_narrow_spot(d);
    diorama_ball(d, (dvec3){0.05, 5, 0}, 0.08);
    check_light_and_shade(d, "a ball within the cone");
    diorama_box(d, (dvec3){-0.905, 9.5, 0}, (dvec3){1.8, 0.3, 0.5});
    check_light_and_shade(d, "a figure whose bounding sphere holds the lamp");
}

static void a_wide_spot_has_shadows_out_to_its_rim(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 60);
    for (int i = 0; i < 8; i++) {
        const dvec3 foot = dvec3_scale(direction_towards(45 * i + 10, 0), 1 + 0.9 * i);
        diorama_box(d, (dvec3){foot.x, 0.4, foot.z}, (dvec3){0.8, 0.8, 0.8});
    }
    stage_resize(d->s, 192, 192);
    diorama_look(d, (dvec3){0, 20, 0}, (dvec3){0});
    for (int outer_deg = 80; outer_deg <= 90; outer_deg += 10) {
        wold_light_desc spot = spot_at((dvec3){0, 2, 0}, (dvec3){0}, outer_deg);
        spot.candela = 5000;
        diorama_light(d, 0, spot);
        check_light_and_shade(d, outer_deg == 80 ? "80 degrees" : "90 degrees");
    }
}

static void a_bulb_casts_no_shadow(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 60);
    diorama_box(d, (dvec3){1, 0.5, 0}, (dvec3){1, 1, 1});
    wold_light_desc lamp = lamp_at((dvec3){0, 2, 0}, 20);
    lamp.radius_m = 0.2F;
    diorama_light(d, 0, lamp);
    const wold_instance_desc bulb =
        diorama_prop(d, d->cube, (dvec3){0, 2, 0}, (dvec3){0.38, 0.38, 0.38});
    diorama_place(d, &bulb);
    diorama_look(d, (dvec3){1, 1.5, 3}, (dvec3){1, 0, 0.5});
    check_light_and_shade(d, "in a bulb");
}

static const double lamp_spacing_m = 4;

static dvec3 grid_place(uint32_t index, uint32_t side, double height_m)
{
    const uint32_t row = index / side;
    return (dvec3){(index % side - (side - 1) / 2.0) * lamp_spacing_m, height_m,
                   (row - (side - 1) / 2.0) * lamp_spacing_m};
}

/* Lamps whose light does not overlap, each over its own table. Seen from under the tables, each has
 * a square of `cell_px`, whose middle pixel is in the shadow. */
static void add_lamp_grid(diorama *d, uint32_t side, uint32_t cell_px)
{
    diorama_ground(d, 200);
    for (uint32_t i = 0; i < side * side; i++) {
        wold_light_desc lamp = lamp_at(grid_place(i, side, 1), 2);
        lamp.candela = (float)stage_random(d->s, 100, 200);
        diorama_light(d, i, lamp);
        diorama_box(d, grid_place(i, side, 0.5), (dvec3){0.7, 0.2, 0.7});
    }
    stage_resize(d->s, side * cell_px, side * cell_px);
    diorama_look(d, (dvec3){0, 0.3, 0}, (dvec3){0});
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    d->camera.height_m = (float)(side * lamp_spacing_m);
    d->camera.far_m = 10;
}

static void sixty_four_lights_are_all_shadowed(void **state)
{
    diorama *d = *state;
    add_lamp_grid(d, 8, 21);
    d->lamp_tile_px = 128;
    assert_int_equal(diorama_check(d).lights_blocked, 64);
    for (uint32_t i = 0; i < 64; i += 2)
        diorama_light(d, i, spot_at(grid_place(i, 8, 1), grid_place(i, 8, 0), 55));
    assert_int_equal(diorama_check(d).lights_blocked, 64);
    stage_frame frame = diorama_draw(d, LIVE);
    assert_int_equal(frame.stats.shadowed_lights, 64);
    assert_int_equal(frame.stats.lights_without_tile, 0);
    stage_frame_free(&frame);
}

enum {
    CROWD_SIDE = 15,
    CROWD = CROWD_SIDE * CROWD_SIDE,
    CROWD_CELL_PX = 5
};

static void add_crowd(diorama *d)
{
    add_lamp_grid(d, CROWD_SIDE, CROWD_CELL_PX);
    d->shadows.atlas_px = 512;
}

static double light_under_table(const diorama *d, const stage_frame *frame, uint32_t lamp)
{
    const size_t x = lamp % CROWD_SIDE * CROWD_CELL_PX + CROWD_CELL_PX / 2;
    const size_t y = lamp / CROWD_SIDE * CROWD_CELL_PX + CROWD_CELL_PX / 2;
    return diorama_lit_share(d, frame, y * frame->width + x);
}

static void a_crowded_atlas_serves_the_brightest_and_counts_the_rest(void **state)
{
    diorama *d = *state;
    add_crowd(d);
    /* These two are not counted: one does not ask, and one is out of sight. */
    wold_light_desc plain = d->lights[0];
    plain.shadows = false;
    diorama_light(d, 0, plain);
    diorama_light(d, CROWD, lamp_at((dvec3){500, 1, 0}, 2));
    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        stage_frame frame = diorama_draw(d, kind);
        uint32_t shadowed = 0;
        double dimmest_with = INFINITY, brightest_without = 0;
        for (uint32_t i = 1; i < CROWD; i++) {
            const double share = light_under_table(d, &frame, i);
            assert_near(share, round(share), 0.02);
            shadowed += share < 0.5;
            if (share < 0.5)
                dimmest_with = fmin(dimmest_with, d->lights[i].candela);
            else
                brightest_without = fmax(brightest_without, d->lights[i].candela);
        }
        print_message("    %u of %d lamps have a tile\n", shadowed, CROWD - 1);
        assert_in_range(shadowed, 8, CROWD - 2);
        assert_int_equal(frame.stats.shadowed_lights, shadowed);
        assert_int_equal(frame.stats.lights_without_tile, CROWD - 1 - shadowed);
        assert_true(dimmest_with >= brightest_without);
        stage_frame_free(&frame);
    }
}

static void a_light_that_loses_its_tile_fades_its_shadow_out(void **state)
{
    diorama *d = *state;
    add_crowd(d);
    const uint32_t loser = CROWD / 2;
    wold_light_desc lamp = d->lights[loser];
    lamp.candela = 250;
    diorama_light(d, loser, lamp);
    stage_frame frame = diorama_draw(d, LIVE);
    double before = light_under_table(d, &frame, loser);
    assert_near(before, 0, 0.02);
    stage_frame_free(&frame);

    lamp.candela = 2;
    diorama_light(d, loser, lamp);
    for (int i = 0; i < 90 && before < 0.98; i++) {
        frame = diorama_next(d);
        const double share = light_under_table(d, &frame, loser);
        assert_true(share > before - 0.02);
        assert_int_equal(frame.stats.shadowed_lights + frame.stats.lights_without_tile, CROWD);
        diorama_record(d, "the fade in one frame", share - before, 0.25);
        before = share;
        stage_frame_free(&frame);
    }
    assert_near(before, 1, 0.02);
}

/* Sideways and along the view, by enough to reorder lamps of nearly equal worth. */
static void check_sway(diorama *d)
{
    enum {
        PERIOD = 12
    };
    uint32_t redrawn = 0;
    wold_view_reset(d->s->view);
    for (int i = 0; i < 5 * PERIOD; i++) {
        const double phase = 2 * PI * i / PERIOD;
        diorama_look(d, (dvec3){0.5 * sin(phase), 25, 55 + 0.5 * cos(phase)}, (dvec3){0});
        stage_frame frame = diorama_next(d);
        assert_true(frame.stats.shadowed_lights > 0);
        redrawn += i < 3 * PERIOD ? 0 : frame.stats.tiles_drawn;
        stage_frame_free(&frame);
    }
    diorama_record(d, "tiles redrawn in two sways", redrawn, 0);
}

static void a_swaying_camera_does_not_trade_tiles(void **state)
{
    diorama *d = *state;
    add_crowd(d);
    d->camera.projection = WOLD_PERSPECTIVE;
    d->camera.fov_y_deg = 100;
    diorama_case(d, "too little room");
    check_sway(d);
    diorama_case(d, "room for all");
    d->shadows.atlas_px = 4096;
    check_sway(d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(no_dark_seam_on_any_cube_edge),
        diorama_test(no_bright_seam_on_any_cube_edge),
        diorama_test(shadows_cross_every_cube_edge),
        diorama_test(a_low_lamp_leaves_no_acne_and_no_gap),
        diorama_test(a_narrow_spot_is_cut_by_an_object_far_larger_than_its_cone),
        diorama_test(a_narrow_spot_shows_small_and_near_objects),
        diorama_test(a_wide_spot_has_shadows_out_to_its_rim),
        diorama_test(a_bulb_casts_no_shadow),
        diorama_test(sixty_four_lights_are_all_shadowed),
        diorama_test(a_crowded_atlas_serves_the_brightest_and_counts_the_rest),
        diorama_test(a_light_that_loses_its_tile_fades_its_shadow_out),
        diorama_test(a_swaying_camera_does_not_trade_tiles),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
