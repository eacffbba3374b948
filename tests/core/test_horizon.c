/* No tier of horizon culling changes a pixel, and each does cull.
 *
 * WOLD_TEST_VIEWS=1000 compares that many random views instead of a sample. */
#include "land.h"

enum {
    INSTANCES = 2000,
    SAMPLE_VIEWS = 40,
    TIERS = WOLD_CULL_HORIZON + 1,
    UNCULLED = TIERS,
    TARGET_ID = INSTANCES + 1
};

/* Dense grass has small tiles, which hills can hide. The layer thins it, to be quick to draw. */
#define SPARSE_GRASS 0.08F

static const grid country = {257, 257, 2, 2};

/* A view for each tier, and one that culls by distance alone. */
typedef struct jury {
    land *l;
    wold_view *views[TIERS + 1];
    uint64_t instances[TIERS + 1], triangles[TIERS + 1], clumps[TIERS + 1], impostors[TIERS + 1];
    size_t target_pixels;
} jury;

static jury summon(land *l)
{
    jury j = {.l = l};
    for (int i = 0; i <= TIERS; i++)
        j.views[i] = land_use_view(l, NULL);
    l->s->quality.occlusion_culling = false;
    return j;
}

static stage_frame draw_tier(jury *j, int tier, frame_kind kind)
{
    land_use_view(j->l, j->views[tier]);
    j->l->s->quality.geometry_culling = tier != UNCULLED;
    j->l->landscape.culling = tier == UNCULLED ? WOLD_CULL_DISTANCE : (wold_culling_tier)tier;
    const stage_frame frame = land_draw(j->l, kind);
    j->instances[tier] += frame.stats.visible_instances;
    j->triangles[tier] += frame.stats.terrain_triangles;
    j->clumps[tier] += frame.stats.grass_clumps;
    j->impostors[tier] += frame.stats.impostors;
    return frame;
}

static void compare_tiers(jury *j, frame_kind kind)
{
    static const char *const names[TIERS] = {
        "pixels changed by distance", "pixels changed by frustum", "pixels changed by march",
        "pixels changed by pyramid", "pixels changed by horizon"};
    stage_frame all = draw_tier(j, UNCULLED, kind);
    j->target_pixels += pixels_with_id(&all, TARGET_ID);
    for (int tier = 0; tier < TIERS; tier++) {
        stage_frame culled = draw_tier(j, tier, kind);
        size_t pixel = 0;
        while (pixel < all.pixel_count && all.id[pixel] == culled.id[pixel])
            pixel++;
        if (pixel < all.pixel_count)
            print_error("id %#x at a depth of %.9g m became %#x at %.9g m\n", all.id[pixel],
                        all.depth[pixel], culled.id[pixel], culled.depth[pixel]);
        diorama_record(j->l->d, names[tier], (double)pixels_with_other_ids(&all, &culled), 0);
        stage_frame_free(&culled);
    }
    stage_frame_free(&all);
}

/* Hills; a wall one vertex thick, with notches; pits, spikes and holes. */
static double broken_country(double x_m, double z_m)
{
    const double chance = sin(12.9898 * x_m + 78.233 * z_m);
    if (hypot(x_m + 90, z_m - 60) < 14 || chance > 0.99998 || (x_m == 42 && fmod(z_m, 46) == 0))
        return NAN;
    double y_m = 22 * sin(x_m / 37) * cos(z_m / 29) + 14 * fabs(sin(x_m / 53 + z_m / 41)) +
                 1.5 * sin(x_m / 3.1) * sin(z_m / 4.3);
    if (x_m == 42 && fmod(z_m, 14) != 0)
        y_m += 16;
    return y_m + (chance < -0.9999 ? 25 * sin(x_m * z_m) : 0);
}

static double vast_country(double x_m, double z_m)
{
    return 4 * broken_country(x_m / 200, z_m / 200);
}

static void place_box(land *l, dvec3 centre, dvec3 size, dvec3 rotation_deg, uint32_t id)
{
    wold_instance_desc desc = diorama_prop(l->d, l->d->cube, centre, size);
    float angles[3], scale[3];
    put_floats(angles, rotation_deg);
    put_floats(scale, size);
    desc.transform = wold_transform_make(desc.transform.position_m, angles, scale);
    desc.id = id;
    diorama_place(l->d, &desc);
}

/* Crates, poles, beams and slabs: on the ground, in it, over it and beyond its edge. `wide` and
 * `tall` scale the country. Gives each one's top. */
static void strew(land *l, double wide, double tall, dvec3 *tops)
{
    stage *s = l->s;
    /* Lavapipe finds a sliver's facing in floats or in fixed point, by what else is in its batch.
     */
    wold_material_desc chalk = stage_chalk(DIORAMA_ALBEDO);
    chalk.double_sided = true;
    l->d->chalk = stage_material(s, chalk);
    for (uint32_t i = 0; i < INSTANCES; i++) {
        const double side_m = stage_random(s, 0.5, 4), length_m = stage_random(s, 8, 60);
        const dvec3 size = i % 10 == 0   ? (dvec3){0.5, length_m, 0.5}
                           : i % 50 == 1 ? (dvec3){length_m, 0.6, side_m}
                                         : (dvec3){side_m, side_m, side_m};
        const double lift_m = i % 7 == 0 ? stage_random(s, -20, 20) : size.y / 2;
        const double x_m = wide * stage_random(s, -280, 280);
        const dvec3 centre = land_above(l, x_m, wide * stage_random(s, -280, 280), tall * lift_m);
        const double tilt_deg = i % 3 == 0 ? stage_random(s, -40, 40) : 0;
        place_box(l, centre, (dvec3){size.x * wide, size.y * tall, size.z * wide},
                  (dvec3){tilt_deg * tall / wide, stage_random(s, 0, 360), 0}, i + 1);
        tops[i] = (dvec3){centre.x, centre.y + tall * size.y / 2, centre.z};
    }
}

static void plant(land *l)
{
    const wold_plant_part parts[] = {
        post_of(l, 0.5, 10),
        part_of(l->d->cube, l->d->chalk, (dvec3){1.5, 11, 0}, (dvec3){5, 3, 3})};
    wold_scatter_desc trees = scatter_of(parts, 2, 0.003F);
    trees.id = 0;
    trees.align = 0.5F;
    trees.sway = 4;
    assert_ok(wold_scatter_create(l->s->scene, &trees, NULL));

    wold_grass_desc grass = wold_grass_defaults();
    grass.clumps_per_m2 = 6;
    grass.near_m = 60;
    grass.height_m[1] = 1.5F;
    grass.width_m[1] = 0.8F;
    grass.sway = 3;
    grass.blades = 0;
    assert_ok(wold_scene_set_grass(l->s->scene, &grass));
    land_wind(l, 14, -9);
}

/* Lowers or raises the eye until the ground only just lets it see the target. */
static dvec3 grazing_eye(const land *l, dvec3 eye, dvec3 target, double reach_m)
{
    double low_m = land_above(l, eye.x, eye.z, 0.3).y, high_m = low_m + reach_m;
    for (int i = 0; i < 16; i++) {
        eye.y = (low_m + high_m) / 2;
        const bool is_hidden = land_cast(l, ray_between(eye, target), NULL) <
                               dvec3_length(dvec3_subtract(target, eye));
        *(is_hidden ? &low_m : &high_m) = eye.y;
    }
    return eye;
}

typedef enum view_kind {
    WALKING,
    GRAZING,
    STEEP,
    UNDERGROUND,
    OUTSIDE,
    CLIPPED,
    COARSE,
    ZOOMED_GRAZING,
    PARALLEL,
    ROLLED,
    VIEW_KINDS
} view_kind;

static void look_at_random(land *l, view_kind kind, double wide, double tall, const dvec3 *tops)
{
    stage *s = l->s;
    wold_camera_desc *camera = &l->d->camera;
    *camera = wold_camera_defaults();
    camera->fov_y_deg = (float)stage_random(s, 25, 100);
    l->landscape.cell_px = kind == COARSE ? 64 : 12;
    l->landscape.draw_distance_m =
        stage_random(s, 0, 1) < 0.3 ? (float)(wide * stage_random(s, 40, 400)) : 0;
    const double x_m = wide * stage_random(s, -250, 250), z_m = wide * stage_random(s, -250, 250);
    dvec3 eye = land_above(l, x_m, z_m, tall * 0.2 * exp(stage_random(s, 0, 5)));
    dvec3 target = tops[(int)stage_random(s, 0, INSTANCES)];
    const dvec3 way = direction_towards(stage_random(s, 0, 360), stage_random(s, -89, 60));
    if (kind == GRAZING || kind == ZOOMED_GRAZING || kind == COARSE)
        eye = grazing_eye(l, eye, target, 300 * tall);
    if (kind == ZOOMED_GRAZING || kind == COARSE)
        camera->fov_y_deg = (float)stage_random(s, 1, 10);
    if (kind == STEEP)
        target = dvec3_add(eye, way);
    if (kind == UNDERGROUND)
        eye = land_above(l, x_m, z_m, tall * -0.05 * exp(stage_random(s, 0, 6)));
    if (kind == OUTSIDE)
        eye = (dvec3){copysign(wide * stage_random(s, 257, 500), x_m),
                      tall * stage_random(s, -40, 50), 2 * z_m};
    if (kind == CLIPPED)
        camera->near_m = (float)(wide * stage_random(s, 2, 90));
    if (kind == ROLLED)
        put_floats(camera->up, way);
    if (kind == PARALLEL) {
        camera->projection = WOLD_ORTHOGRAPHIC;
        camera->height_m = (float)(wide * stage_random(s, 10, 200));
        camera->far_m = (float)(wide * 700);
    }
    if (wide > 1 && kind != STEEP)
        camera->fov_y_deg /= 8; /* or all that matters would lie in one row */
    diorama_look(l->d, eye, target);
}

static uint32_t view_count(void)
{
    const char *text = getenv("WOLD_TEST_VIEWS");
    return text ? (uint32_t)strtoul(text, NULL, 10) : SAMPLE_VIEWS;
}

static jury compare_random_views(land *l, uint32_t count, double wide, double tall)
{
    dvec3 tops[INSTANCES];
    strew(l, wide, tall, tops);
    jury j = summon(l);
    for (uint32_t view = 0; view < count; view++) {
        diorama_case(l->d, "view %u", view);
        assert_ok(wold_scene_set_time(l->s->scene, view));
        look_at_random(l, view % VIEW_KINDS, wide, tall, tops);
        compare_tiers(&j, STILL);
    }
    for (int tier = 0; tier < TIERS; tier++)
        print_message("    tier %d, in the mean of %u views: %.0f instances, %.0f impostors, "
                      "%.0f clumps, %.0f triangles of ground\n",
                      tier, count, (double)j.instances[tier] / count,
                      (double)j.impostors[tier] / count, (double)j.clumps[tier] / count,
                      (double)j.triangles[tier] / count);
    return j;
}

static void no_tier_changes_a_pixel_of_random_views(void **state)
{
    land *l = *state;
    l->layers[0].grass = SPARSE_GRASS;
    land_shape(l, country, broken_country);
    plant(l);
    l->landscape.impostor_px = 20;
    const jury j = compare_random_views(l, view_count(), 1, 1);
    assert_true(j.impostors[WOLD_CULL_HORIZON] > 0 && j.clumps[WOLD_CULL_HORIZON] > 0);
    for (int tier = WOLD_CULL_MARCH; tier < TIERS; tier++)
        assert_true(j.instances[tier] < j.instances[WOLD_CULL_FRUSTUM]);
    assert_true(j.clumps[WOLD_CULL_HORIZON] < j.clumps[WOLD_CULL_FRUSTUM]);
}

/* 102 km across and 200 m high, so that the planet's bulge hides as much as the hills do. */
static void no_tier_changes_a_pixel_on_a_curved_planet(void **state)
{
    land *l = *state;
    l->d->origin = (dvec3){-1000000.4, 700, 300000.7};
    land_shape(l, (grid){257, 257, 400, 400}, vast_country);
    compare_random_views(l, view_count() / 2, 200, 4);
}

static void no_tier_changes_a_pixel_of_a_live_walk(void **state)
{
    land *l = *state;
    dvec3 tops[INSTANCES];
    l->layers[0].grass = SPARSE_GRASS;
    land_shape(l, country, broken_country);
    plant(l);
    strew(l, 1, 1, tops);
    jury j = summon(l);
    for (int step = 0; step < 10; step++) {
        diorama_case(l->d, "step %d", step);
        assert_ok(wold_scene_set_time(l->s->scene, step / 4.0));
        const dvec3 eye = land_above(l, 9.0 * step - 20, 5.0 * step, step % 4 == 3 ? 25 : 1.7);
        diorama_look(l->d, eye, dvec3_add(eye, direction_towards(25.0 * step, 0)));
        compare_tiers(&j, LIVE);
    }
}

/* Each of these runs north and south at x = 2, where no coarser level has a vertex. */

static double notched_ridge(double x_m, double z_m)
{
    return z_m == 6 ? 0 : fmax(30 - 5 * fabs(x_m - 2), 0);
}

static double pierced_ridge(double x_m, double z_m)
{
    return z_m == 6 && (x_m == -2 || x_m == 6) ? NAN : fmax(30 - 5 * fabs(x_m - 2), 0);
}

static double thin_wall(double x_m, double z_m)
{
    (void)z_m;
    return x_m == 2 ? 30 : 0;
}

static double whole_ridge(double x_m, double z_m)
{
    (void)z_m;
    return fmax(30 - fabs(x_m - 2), 0);
}

static void what_shows_past_a_ridge_is_kept(void **state)
{
    land *l = *state;
    const struct {
        const char *name;
        relief *heights;
        dvec3 eye, size;
        float fov_deg, near_m, cell_px;
    } cases[] = {
        {"a notch", notched_ridge, {-40, 10, 6}, {1, 1, 1}, 8, 0.1F, 12},
        {"a hole", pierced_ridge, {-40, 10, 6}, {1, 1, 1}, 8, 0.1F, 12},
        {"a wall that a coarse level drops", thin_wall, {-250, 10, 6}, {9, 9, 9}, 60, 0.1F, 64},
        {"a pole that just tops it", whole_ridge, {-60, 10, 6}, {0.6, 84, 0.6}, 50, 0.1F, 12},
        {"a beam that reaches past it", whole_ridge, {-300, 10, 6}, {3, 3, 900}, 60, 0.1F, 12},
        {"a near plane beyond it", whole_ridge, {-40, 10, 6}, {3, 3, 3}, 30, 80, 12},
    };
    wold_instance_desc target = diorama_prop(l->d, l->d->cube, (dvec3){0}, (dvec3){1, 1, 1});
    target.id = TARGET_ID;
    const wold_instance handle = diorama_place(l->d, &target);
    jury j = summon(l);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        diorama_case(l->d, "%s", cases[i].name);
        land_shape(l, country, cases[i].heights);
        target = diorama_prop(l->d, l->d->cube, (dvec3){60, 10, 6}, cases[i].size);
        assert_ok(wold_instance_move(l->s->scene, handle, &target.transform));
        diorama_look(l->d, cases[i].eye, (dvec3){60, 10, 6});
        l->d->camera.fov_y_deg = cases[i].fov_deg;
        l->d->camera.near_m = cases[i].near_m;
        l->landscape.cell_px = cases[i].cell_px;
        j.target_pixels = 0;
        compare_tiers(&j, STILL);
        if (j.target_pixels == 0)
            fail_msg("nothing shows with %s, even without culling", cases[i].name);
    }
}

/* Past its range a level has the next one's shape, and must have lost its own holes too. */
static void a_hole_that_a_coarser_level_lacks_hides_nothing(void **state)
{
    land *l = *state;
    land_shape(l, country, pierced_ridge);
    place_box(l, (dvec3){60, 10, 6}, (dvec3){2, 2, 2}, (dvec3){0}, TARGET_ID);
    l->landscape.cell_px = 64;
    l->d->camera.fov_y_deg = 4;
    jury j = summon(l);
    for (int x_m = -170; x_m > -250; x_m -= 10) {
        diorama_case(l->d, "from x = %d", x_m);
        diorama_look(l->d, (dvec3){x_m, 10, 6}, (dvec3){60, 10, 6});
        compare_tiers(&j, STILL);
    }
    assert_true(j.target_pixels > 0);
}

static void each_tier_culls_what_it_says(void **state)
{
    land *l = *state;
    l->layers[0].grass = SPARSE_GRASS;
    land_shape(l, country, whole_ridge);
    plant(l);
    for (uint32_t i = 0; i < 400; i++) {
        const double x_m = (i % 2 ? 1 : -1) * stage_random(l->s, 70, 240);
        place_box(l, (dvec3){x_m, 1, stage_random(l->s, -50, 50)}, (dvec3){2, 2, 2}, (dvec3){0},
                  i + 1);
    }
    diorama_look(l->d, (dvec3){-34, 2, 0}, (dvec3){0, 8, 0});
    l->landscape.cell_px = 4;
    l->landscape.impostor_px = 128;
    jury j = summon(l);
    compare_tiers(&j, STILL);
    assert_true(j.instances[WOLD_CULL_DISTANCE] >= 400);
    assert_in_range(j.instances[WOLD_CULL_FRUSTUM], 200, j.instances[WOLD_CULL_DISTANCE] - 200);
    assert_true(j.triangles[WOLD_CULL_FRUSTUM] < j.triangles[WOLD_CULL_DISTANCE]);
    assert_true(j.clumps[WOLD_CULL_FRUSTUM] < j.clumps[WOLD_CULL_DISTANCE] / 2);
    for (int tier = WOLD_CULL_MARCH; tier < TIERS; tier++) {
        assert_in_range(j.instances[tier], 0, 20);
        assert_in_range(j.impostors[tier], 0, j.impostors[WOLD_CULL_FRUSTUM] / 5);
        if (tier == WOLD_CULL_MARCH)
            continue;
        assert_in_range(j.triangles[tier], 1, j.triangles[WOLD_CULL_FRUSTUM] * 3 / 4);
        assert_in_range(j.clumps[tier], 1, j.clumps[WOLD_CULL_FRUSTUM] * 3 / 4);
    }
}

static void the_draw_distance_drops_what_lies_wholly_beyond(void **state)
{
    land *l = *state;
    land_shape(l, country, level_ground);
    place_box(l, (dvec3){-15, 3, -103}, (dvec3){6, 6, 12}, (dvec3){0}, 1);
    place_box(l, (dvec3){15, 3, -112}, (dvec3){6, 6, 6}, (dvec3){0}, 2);
    diorama_look(l->d, (dvec3){0, 3, 0}, (dvec3){0, 3, -1});
    l->landscape.draw_distance_m = 100;
    jury j = summon(l);
    for (int tier = 0; tier <= UNCULLED; tier++) {
        stage_frame frame = draw_tier(&j, tier, STILL);
        assert_true(pixels_with_id(&frame, 1) > 0);
        assert_int_equal(pixels_with_id(&frame, 2), 0);
        stage_frame_free(&frame);
    }
}

static void what_was_seen_stays_for_two_frames(void **state)
{
    land *l = *state;
    land_shape(l, country, whole_ridge);
    place_box(l, (dvec3){80, 1, 0}, (dvec3){2, 2, 2}, (dvec3){0}, TARGET_ID);
    l->s->quality.occlusion_culling = false;
    const char *seen = "+----+-+---", *drawn = "+++--+++++-";
    for (wold_culling_tier tier = WOLD_CULL_MARCH; tier <= WOLD_CULL_HORIZON; tier++) {
        l->landscape.culling = tier;
        char counted[16] = "";
        for (size_t i = 0; seen[i]; i++) {
            diorama_look(l->d, (dvec3){-40, seen[i] == '+' ? 90 : 2, 0}, (dvec3){80, 1, 0});
            counted[i] = land_stats(l, LIVE).visible_instances ? '+' : '-';
        }
        assert_string_equal(counted, drawn);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(no_tier_changes_a_pixel_of_random_views),
        land_test(no_tier_changes_a_pixel_on_a_curved_planet),
        land_test(no_tier_changes_a_pixel_of_a_live_walk),
        land_test(what_shows_past_a_ridge_is_kept),
        land_test(a_hole_that_a_coarser_level_lacks_hides_nothing),
        land_test(each_tier_culls_what_it_says),
        land_test(the_draw_distance_drops_what_lies_wholly_beyond),
        land_test(what_was_seen_stays_for_two_frames),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
