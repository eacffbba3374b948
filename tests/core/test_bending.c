/* Finding plants, against trying them all; and pushing them over, against geometry. */
#include "land.h"

static const grid field = {101, 101, 4, 4};

static double slope(double x_m, double z_m)
{
    return 0.3 * x_m + 0 * z_m;
}

static wold_scatter sow(land *l, const wold_scatter_desc *desc)
{
    wold_scatter scatter;
    assert_ok(wold_scatter_create(l->s->scene, desc, &scatter));
    return scatter;
}

static wold_transform placement_of(const land *l, const wold_plant *plant)
{
    wold_transform placed;
    assert_ok(wold_scatter_get_plant(l->s->scene, plant->scatter, plant->index, &placed));
    return placed;
}

/* Of posts that are 1 m wide and 4 m tall at a scale of 1. */
static void check_search(land *l, const wold_scatter *scatters, size_t scatter_count)
{
    static const uint32_t room = 4000;
    wold_plant *found = calloc(room, sizeof *found);
    assert_non_null(found);
    const double x_m = l->d->origin.x + stage_random(l->s, -210, 210);
    const double z_m = l->d->origin.z + stage_random(l->s, -210, 210);
    const double radius_m = stage_random(l->s, 0, 40);
    uint32_t count = 0, seen = 0;
    assert_ok(wold_scene_find_plants(l->s->scene, x_m, z_m, radius_m, found, room, &count));
    for (const wold_scatter *scatter = scatters; scatter < scatters + scatter_count; scatter++)
        for (uint32_t i = 0; i < wold_scatter_count(l->s->scene, *scatter); i++) {
            const wold_transform placed =
                placement_of(l, &(wold_plant){.scatter = *scatter, .index = i});
            if (hypot(placed.position_m[0] - x_m, placed.position_m[2] - z_m) > radius_m)
                continue;
            const wold_plant *plant = &found[seen++];
            assert_memory_equal(&plant->scatter, scatter, sizeof *scatter);
            assert_int_equal(plant->index, i);
            assert_memory_equal(plant->foot_m, placed.position_m, sizeof plant->foot_m);
            assert_near(plant->height_m, 4 * placed.basis[4], 1e-4);
            assert_near(plant->crown_radius_m, sqrt(0.5) * placed.basis[4], 1e-4);
            assert_int_equal(plant->pliant, plant->sways && plant->height_m <= 4);
        }
    assert_int_equal(count, seen);
    assert_ok(wold_scene_find_plants(l->s->scene, x_m, z_m, radius_m, NULL, 0, &count));
    assert_int_equal(count, seen);
    free(found);
}

static void the_search_finds_what_trying_all_does(void **state)
{
    land *l = *state;
    l->d->origin = (dvec3){1e6, 0, -2e6};
    land_shape(l, field, slope);
    const wold_plant_part post = post_of(l, 1, 4);
    wold_scatter_desc desc = scatter_of(&post, 1, 0.02F);
    wold_scatter scatters[2] = {sow(l, &desc)};
    desc.plants_per_m2 = 0.3F;
    desc.sway = 1;
    scatters[1] = sow(l, &desc);
    for (int i = 0; i < 30; i++) {
        if (i == 20)
            assert_ok(wold_scatter_destroy(l->s->scene, scatters[0]));
        check_search(l, scatters, 2);
    }
}

/* A thicket, 1 to a square metre within 10 m of the origin. */
static wold_scatter_desc thicket_of(const wold_plant_part *part)
{
    wold_scatter_desc desc = scatter_of(part, 1, 1);
    memcpy(desc.area_m, (const double[]){-10, -10, 10, 10}, sizeof desc.area_m);
    desc.sway = 1;
    return desc;
}

static void push(land *l, double time_s, dvec3 centre, dvec3 size)
{
    const wold_transform box = part_of((wold_mesh){0}, (wold_material){0}, centre, size).transform;
    assert_ok(wold_scene_set_time(l->s->scene, time_s));
    assert_ok(wold_scene_set_pushers(l->s->scene, &box, 1));
}

typedef struct thicket {
    wold_plant plants[450];
    uint32_t count, bent;
} thicket;

static void survey(const land *l, thicket *all)
{
    assert_ok(wold_scene_find_plants(l->s->scene, 0, 0, 20, all->plants, COUNT_OF(all->plants),
                                     &all->count));
    assert_in_range(all->count, 1, COUNT_OF(all->plants));
    all->bent = 0;
    for (uint32_t i = 0; i < all->count; i++)
        all->bent += all->plants[i].bent_deg > 0;
}

static void check_clear_of(const land *l, const wold_plant *plant, const solid *body)
{
    const wold_transform placed = placement_of(l, plant);
    const ray stem = {dvec3_of(plant->foot_m), dvec3_unit(dvec3_of_floats(placed.basis + 3))};
    assert_near(acos(fmin(stem.direction.y, 1)) / radians(1), plant->bent_deg, 0.05);
    assert_memory_equal(placed.position_m, plant->foot_m, sizeof plant->foot_m);
    if (plant->pliant)
        assert_true(solid_chord(body, stem, plant->height_m) <= 0);
    if (!plant->pliant || fabs(plant->foot_m[2]) > 1.5)
        assert_true(plant->bent_deg == 0);
    else if (plant->bent_deg > 0 && fabs(plant->foot_m[2]) < 0.9)
        assert_true(stem.direction.x > 0);
}

static void they_give_way_to_a_vehicle_and_rise_again(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    const wold_plant_part post = post_of(l, 0.3, 2);
    wold_scatter_desc desc = thicket_of(&post);
    desc.pliant_height_m = 2.2F;
    sow(l, &desc);
    thicket all;
    survey(l, &all);
    wold_transform before[COUNT_OF(all.plants)];
    for (uint32_t i = 0; i < all.count; i++)
        before[i] = placement_of(l, &all.plants[i]);

    solid body = {.half_size = {2.5, 0.5, 1}};
    for (int step = 0; step <= 150; step++) {
        body.centre = (dvec3){-14 + 0.1 * step, 1, 0};
        push(l, step / 50.0, body.centre, dvec3_scale(body.half_size, 2));
        survey(l, &all);
        for (uint32_t i = 0; i < all.count; i++)
            check_clear_of(l, &all.plants[i], &body);
    }
    const uint32_t bent = all.bent;
    assert_in_range(bent, 15, 40);
    assert_ok(wold_scene_set_pushers(l->s->scene, NULL, 0));
    assert_ok(wold_scene_set_time(l->s->scene, 4));
    survey(l, &all);
    assert_true(all.bent > bent / 2);
    assert_ok(wold_scene_set_time(l->s->scene, 12));
    for (uint32_t i = 0; i < all.count; i++) {
        const wold_transform after = placement_of(l, &all.plants[i]);
        assert_memory_equal(after.basis, before[i].basis, sizeof after.basis);
    }
}

static void a_bush_is_pressed_flat_on_a_slope_for_as_long_as_the_box_stays(void **state)
{
    land *l = *state;
    land_shape(l, field, slope);
    const wold_plant_part bush = post_of(l, 1.5, 1.5);
    const wold_scatter_desc desc = thicket_of(&bush);
    const wold_scatter other =
        sow(l, &(wold_scatter_desc){sizeof desc, .parts = &bush, .part_count = 1, .stand_m = 1,
                                    .scale = {1, 1}});
    sow(l, &desc);
    push(l, 0, (dvec3){0, 0, 0}, (dvec3){30, 30, 30});
    assert_ok(wold_scene_set_time(l->s->scene, 100));
    thicket all;
    survey(l, &all);
    for (const wold_plant *plant = all.plants; plant < all.plants + all.count; plant++) {
        const wold_transform placed = placement_of(l, plant);
        const dvec3 top =
            dvec3_add(dvec3_of(plant->foot_m), dvec3_scale(dvec3_of_floats(placed.basis + 3), 1.5));
        assert_near(top.y - slope(top.x, top.z), 0.2, 0.06);
        assert_true(hypotf(placed.basis[1], placed.basis[7]) < 0.2);
    }
    /* Their numbers change, so all stand up. */
    assert_ok(wold_scatter_destroy(l->s->scene, other));
    survey(l, &all);
    assert_int_equal(all.bent, 0);
}

typedef struct sighting {
    mean x_m, y_m, motion_px, shadow_x_m;
} sighting;

/* From above, under a sun from the south. */
static sighting sight(land *l)
{
    stage_frame frame = diorama_next(l->d);
    sighting seen = {0};
    const double lit_nits = nits_at(&frame, 0);
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        const dvec3 point = diorama_point(l->d, &frame, pixel);
        if (frame.id[pixel] == PLANT_ID) {
            mean_add(&seen.x_m, point.x);
            mean_add(&seen.y_m, point.y);
            mean_add(&seen.motion_px, frame.motion[2 * pixel]);
        } else if (nits_at(&frame, pixel) < lit_nits / 2) {
            mean_add(&seen.shadow_x_m, point.x);
        }
    }
    stage_frame_free(&frame);
    return seen;
}

static void depth_shadows_and_motion_share_the_lean(void **state)
{
    land *l = *state;
    land_shape(l, field, level_ground);
    stage_resize(l->s, 129, 129);
    land_wind(l, 0, 0);
    l->s->reads_motion = l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 1024;
    l->landscape.impostor_px = 0;
    diorama_light(l->d, 0, sun_from(180, 55));
    const wold_plant_part ball =
        part_of(l->d->ball, l->d->chalk, (dvec3){0, 3, 0}, (dvec3){0.5, 0.5, 0.5});
    wold_scatter_desc desc = scatter_of(&ball, 1, 1.0F / 64);
    memcpy(desc.area_m, (const double[]){0, 0, 8, 8}, sizeof desc.area_m);
    desc.sway = desc.scale[0] = desc.scale[1] = 1;
    sow(l, &desc);
    thicket one;
    survey(l, &one);
    assert_int_equal(one.count, 1);
    const dvec3 foot = dvec3_of(one.plants[0].foot_m);
    land_look_down(l, 8);
    diorama_look(l->d, (dvec3){foot.x, 20, foot.z}, foot);
    land_stats(l, LIVE);
    double before_m = mean_of(sight(l).x_m);
    for (int step = 1; step <= 7; step++) {
        diorama_case(l->d, "step %d", step);
        /* In, and then far away. */
        const double x_m = foot.x + (step <= 3 ? 0.3 * step - 1.2 : -50);
        push(l, step <= 3 ? step : step * step / 4.0, (dvec3){x_m, 2, foot.z}, (dvec3){2, 1, 2});
        survey(l, &one);
        const double angle = radians(one.plants[0].bent_deg);
        assert_true(step > 3 || angle > 0.05 * step);
        const sighting now = sight(l);
        const double now_m = mean_of(now.x_m);
        diorama_record(l->d, "the crown's place, in m", fabs(now_m - foot.x - 3 * sin(angle)),
                       0.04);
        diorama_record(l->d, "its shadow's, in m", fabs(mean_of(now.shadow_x_m) - now_m), 0.05);
        /* What shows is the ball's upper side, which the turn moves further than its middle. */
        const double further = mean_of(now.y_m) / (3 * cos(angle));
        diorama_record(
            l->d, "motion, in pixels",
            fabs(mean_of(now.motion_px) - further * (now_m - before_m) / diorama_pixel_m(l->d, 1)),
            0.6);
        before_m = now_m;
    }
    assert_near(before_m, foot.x, 0.04);
}

static void bad_searches_and_pushers_are_refused(void **state)
{
    stage *s = ((land *)*state)->s;
    uint32_t count = 1;
    assert_ok(wold_scene_find_plants(s->scene, 0, 0, 100, NULL, 0, &count));
    assert_int_equal(count, 0);
    stage_expect_error(s, wold_scene_find_plants(s->scene, NAN, 0, 1, NULL, 0, &count),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_scene_find_plants(s->scene, 0, 0, -1, NULL, 0, &count),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_scene_find_plants(s->scene, 0, 0, 1, NULL, 1, &count),
                       WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    stage_expect_error(s, wold_scene_find_plants(s->scene, 0, 0, 1, NULL, 0, NULL),
                       WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    wold_transform box = wold_transform_identity();
    assert_ok(wold_scene_set_pushers(s->scene, &box, 1));
    stage_expect_error(s, wold_scene_set_pushers(s->scene, NULL, 1), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    stage_expect_error(s, wold_scene_set_pushers(s->scene, &box, WOLD_MAX_PUSHERS + 1),
                       WOLD_DIAGNOSTIC_LIMIT);
    const float sizes_m[] = {0, NAN, WOLD_MAX_PUSHER_M + 1};
    for (size_t i = 0; i < COUNT_OF(sizes_m); i++) {
        box.basis[4] = sizes_m[i];
        stage_expect_error(s, wold_scene_set_pushers(s->scene, &box, 1), WOLD_DIAGNOSTIC_BAD_VALUE);
    }
    wold_scatter_desc desc = wold_scatter_defaults();
    desc.part_count = 1;
    desc.pliant_height_m = -1;
    stage_expect_error(s, wold_scatter_create(s->scene, &desc, NULL), WOLD_DIAGNOSTIC_BAD_VALUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(the_search_finds_what_trying_all_does),
        land_test(they_give_way_to_a_vehicle_and_rise_again),
        land_test(a_bush_is_pressed_flat_on_a_slope_for_as_long_as_the_box_stays),
        land_test(depth_shadows_and_motion_share_the_lean),
        land_test(bad_searches_and_pushers_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
