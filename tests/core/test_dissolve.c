/* The see-through camera: a hole in the capsule before the target, and no other change. */
#include "puppet.h"

enum {
    WALL_ID = 1,
    PLAYER_ID,
    BAYER_SIDE = 8,
    BAYER_CELLS = BAYER_SIDE * BAYER_SIDE
};

static const dvec3 player = {0, 1, 0};

static wold_dissolve_desc dissolve_to(diorama *d, dvec3 target, float radius_m, float softness)
{
    wold_dissolve_desc desc = wold_dissolve_defaults();
    memcpy(desc.target_m, moved_by(dvec3_add(d->origin, target)).position_m, sizeof desc.target_m);
    desc.radius_m = radius_m;
    desc.softness = softness;
    assert_ok(wold_view_set_dissolve(d->s->view, &desc));
    return desc;
}

static wold_instance_desc box_of(const diorama *d, uint32_t id)
{
    const solid *body = &d->solids[id - 1];
    wold_instance_desc desc =
        diorama_prop(d, d->cube, body->centre, dvec3_scale(body->half_size, 2));
    desc.id = id;
    return desc;
}

/* A player between two walls. The sun and a lamp are behind the camera, so that they would shine
 * through the hole if it were in their shadow maps. */
static void set_scene(diorama *d)
{
    d->shadows.splits = WOLD_SPLITS_FIXED;
    d->shadows.distance_m = 20;
    d->shadows.cascade_px = 512;
    d->shadows.atlas_px = 1024;
    d->lamp_tile_px = 128;
    diorama_expose(d, 20);
    diorama_ground(d, 30);
    diorama_box(d, (dvec3){0, 1.75, 3}, (dvec3){5, 3.5, 0.4});
    const wold_instance body = diorama_box(d, player, (dvec3){0.6, 2, 0.4});
    wold_instance_desc desc = box_of(d, PLAYER_ID);
    desc.never_dissolves = true;
    assert_ok(wold_instance_set(d->s->scene, body, &desc));
    diorama_box(d, (dvec3){0, 2, -3}, (dvec3){12, 4, 0.4});
    diorama_light(d, 0, sun_from(175, 20));
    diorama_light(d, 1, lamp_at((dvec3){-0.4, 2.2, 6}, 15));
    diorama_look(d, (dvec3){0.8, 2.6, 8}, player);
    d->camera.height_m = 5;
    d->camera.far_m = 30;
}

static double metres_from_axis(const diorama *d, dvec3 target, dvec3 point)
{
    const dvec3 eye = dvec3_of(d->camera.position_m), axis = dvec3_subtract(target, eye);
    const dvec3 offset = dvec3_subtract(point, eye);
    const double along = fmin(fmax(dvec3_dot(offset, axis) / dvec3_dot(axis, axis), 0), 1);
    return dvec3_length(dvec3_subtract(offset, dvec3_scale(axis, along)));
}

static bool same_surface(const stage_frame *a, const stage_frame *b, size_t pixel)
{
    return a->id[pixel] == b->id[pixel] && a->depth[pixel] == b->depth[pixel];
}

static bool same_pixel(const stage_frame *a, const stage_frame *b, size_t pixel)
{
    bool same =
        same_surface(a, b, pixel) && memcmp(a->color + 4 * pixel, b->color + 4 * pixel, 4) == 0;
    for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++)
        same &= a->radiance[i] == b->radiance[i];
    return same;
}

static stage_frame draw_without_wall(diorama *d, frame_kind kind)
{
    wold_instance_desc wall = box_of(d, WALL_ID);
    wall.hidden = true;
    assert_ok(wold_instance_set(d->s->scene, d->solids[0].instance, &wall));
    const stage_frame frame = diorama_draw(d, kind);
    wall.hidden = false;
    assert_ok(wold_instance_set(d->s->scene, d->solids[0].instance, &wall));
    return frame;
}

static void check_hole(diorama *d, frame_kind kind)
{
    dissolve_to(d, player, 0, 0);
    stage_frame whole = diorama_draw(d, kind), open = draw_without_wall(d, kind);
    const wold_dissolve_desc hole = dissolve_to(d, player, 1.2F, 0.35F);
    stage_frame cut = diorama_draw(d, kind);
    double changed_outside = 0, relit = 0, left_inside = 0, strange = 0, of_player = 0;
    for (size_t pixel = 0; pixel < cut.pixel_count; pixel++) {
        const double share =
            whole.id[pixel]
                ? metres_from_axis(d, player, diorama_point(d, &whole, pixel)) / hole.radius_m
                : INFINITY;
        changed_outside += share > 1.001 && !same_pixel(&whole, &cut, pixel);
        relit += same_surface(&whole, &cut, pixel) && !same_pixel(&whole, &cut, pixel);
        left_inside += share < 0.999 - hole.softness && !same_surface(&open, &cut, pixel);
        /* Such as the inside of the wall's far face. */
        strange += !same_surface(&whole, &cut, pixel) && !same_surface(&open, &cut, pixel);
        of_player += cut.id[pixel] == PLAYER_ID;
        assert_int_not_equal(whole.id[pixel], PLAYER_ID);
    }
    assert_true(of_player > 60);
    diorama_record(d, "pixels changed outside the capsule", changed_outside, 0);
    diorama_record(d, "pixels that stay, but whose light changes", relit, 0);
    diorama_record(d, "pixels left in its core", left_inside, 0);
    diorama_record(d, "pixels of neither the wall nor what is behind it", strange, 0);
    diorama_record(d, "light that gets through the hole", diorama_judge(d, &cut).leak, 0.02);
    stage_frame_free(&whole);
    stage_frame_free(&open);
    stage_frame_free(&cut);
}

static void the_player_shows_through_a_wall_and_nothing_else_changes(void **state)
{
    diorama *d = *state;
    set_scene(d);
    d->live_frames = 3; /* by then, the wall has culled the player */
    diorama_case(d, "a still");
    check_hole(d, STILL);
    diorama_case(d, "live");
    check_hole(d, LIVE);
}

static void so_it_does_in_an_orthographic_view_1000_km_away(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){-1000000.37, 8848.86, 999999.51};
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    set_scene(d);
    check_hole(d, STILL);
}

static void the_hole_opens_and_closes_within_a_frame(void **state)
{
    diorama *d = *state;
    set_scene(d);
    d->shadows.enabled = false;
    diorama_advance(d, 3);
    for (int step = 0; step < 3; step++) {
        dissolve_to(d, player, step % 2 ? 0 : 1, 0.35F);
        stage_frame frame = diorama_next(d);
        assert_int_equal(frame.id[middle_pixel(&frame)], step % 2 ? WALL_ID : PLAYER_ID);
        stage_frame_free(&frame);
    }
}

static size_t pixels_that_dissolve(diorama *d)
{
    dissolve_to(d, player, 0, 0);
    stage_frame whole = diorama_draw(d, STILL);
    dissolve_to(d, player, 2, 0.35F);
    stage_frame cut = diorama_draw(d, STILL);
    const size_t count = stage_differing_pixels(&whole, &cut, 0);
    stage_frame_free(&whole);
    stage_frame_free(&cut);
    return count;
}

static void the_ground_flagged_instances_and_blended_ones_stay_whole(void **state)
{
    diorama *d = *state;
    stage_uniform_sky(d->s, 10);
    diorama_expose(d, 20);
    diorama_ground(d, 30);
    diorama_look(d, (dvec3){0.8, 1.5, 8}, player);
    assert_int_equal(pixels_that_dissolve(d), 0);

    for (int i = 0; i < 6; i++) {
        wold_material_desc look = stage_glow(30, 0, 0);
        look.alpha_mode = (wold_alpha_mode)(i % 3);
        look.base_color[3] = 0.7F;
        wold_instance_desc prop = diorama_prop(d, d->cube, (dvec3){0.3, 1.2, 3}, (dvec3){1, 1, 1});
        prop.material = stage_material(d->s, look);
        prop.never_dissolves = i >= 3;
        const wold_instance instance = diorama_place(d, &prop);
        if (prop.never_dissolves || look.alpha_mode == WOLD_ALPHA_BLEND)
            assert_int_equal(pixels_that_dissolve(d), 0);
        else
            assert_true(pixels_that_dissolve(d) > 100);
        assert_ok(wold_instance_destroy(d->s->scene, instance));
    }
}

/* One place in the 8 by 8 pattern, and the distances from the axis at which its pixels are. */
typedef struct cell {
    uint32_t x, y;
    double farthest_cut_m, nearest_kept_m;
} cell;

static int by_threshold(const void *first, const void *second)
{
    const cell *a = first, *b = second;
    const double difference =
        a->farthest_cut_m + a->nearest_kept_m - b->farthest_cut_m - b->nearest_kept_m;
    return (difference > 0) - (difference < 0);
}

static void the_rim_is_a_bayer_pattern(void **state)
{
    diorama *d = *state;
    stage_resize(d->s, 320, 320);
    diorama_box(d, (dvec3){0, 1, 3}, (dvec3){9, 9, 0.4});
    diorama_look(d, (dvec3){0.1, 1.2, 7.2}, player);
    stage_frame whole = diorama_draw(d, STILL);
    const wold_dissolve_desc hole = dissolve_to(d, player, 2, 0.6F);
    stage_frame cut = diorama_draw(d, STILL);
    cell cells[BAYER_CELLS];
    for (uint32_t i = 0; i < BAYER_CELLS; i++)
        cells[i] = (cell){i % BAYER_SIDE, i / BAYER_SIDE, 0, INFINITY};
    for (size_t pixel = 0; pixel < cut.pixel_count; pixel++) {
        cell *c = &cells[pixel / cut.width % BAYER_SIDE * BAYER_SIDE + pixel % BAYER_SIDE];
        const double distance_m = metres_from_axis(d, player, diorama_point(d, &whole, pixel));
        if (cut.id[pixel])
            c->nearest_kept_m = fmin(c->nearest_kept_m, distance_m);
        else
            c->farthest_cut_m = fmax(c->farthest_cut_m, distance_m);
    }
    stage_frame_free(&whole);
    stage_frame_free(&cut);

    /* In Bayer's order, each run of 4 is a lattice 4 apart and each run of 16 one 2 apart. The
     * second of a pair is diagonal to the first. */
    qsort(cells, BAYER_CELLS, sizeof *cells, by_threshold);
    for (uint32_t i = 0; i < BAYER_CELLS; i++) {
        const cell *c = &cells[i], *of_4 = &cells[i / 4 * 4], *of_16 = &cells[i / 16 * 16];
        assert_true(c->farthest_cut_m < c->nearest_kept_m + 1e-4);
        assert_true(c->x % 4 == of_4->x % 4 && c->y % 4 == of_4->y % 4);
        assert_true(c->x % 2 == of_16->x % 2 && c->y % 2 == of_16->y % 2);
        assert_true(c->x != cells[i ^ 1].x && c->y != cells[i ^ 1].y);
    }
    assert_share(cells[0].nearest_kept_m, hole.radius_m * (1 - hole.softness), 0.1);
    assert_share(cells[BAYER_CELLS - 1].farthest_cut_m, hole.radius_m, 0.1);
}

static void bad_capsules_are_refused(void **state)
{
    stage *s = *state;
    const wold_dissolve_desc good = wold_dissolve_defaults();
    wold_dissolve_desc bad[] = {good, good, good, good, good};
    bad[0].radius_m = -1;
    bad[1].radius_m = NAN;
    bad[2].softness = 1.1F;
    bad[3].softness = -0.1F;
    bad[4].target_m[2] = INFINITY;
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        stage_expect_error(s, wold_view_set_dissolve(s->view, &bad[i]), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_view_set_dissolve(s->view, NULL), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(the_player_shows_through_a_wall_and_nothing_else_changes),
        diorama_test(so_it_does_in_an_orthographic_view_1000_km_away),
        diorama_test(the_hole_opens_and_closes_within_a_frame),
        diorama_test(the_ground_flagged_instances_and_blended_ones_stay_whole),
        diorama_test(the_rim_is_a_bayer_pattern),
        stage_test(bad_capsules_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
