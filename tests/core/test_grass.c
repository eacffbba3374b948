/* Where grass stands, how it moves and how it ends, measured from the points that frames show. */
#include "land.h"

static const grid meadow = {129, 129, 2, 2};

/* Upright, whole quads of one size. */
static wold_grass_desc tufts(float per_m2, float height_m, float width_m)
{
    wold_grass_desc grass = wold_grass_defaults();
    grass.clumps_per_m2 = per_m2;
    grass.height_m[0] = grass.height_m[1] = height_m;
    grass.width_m[0] = grass.width_m[1] = width_m;
    grass.near_m = 18;
    grass.far_m = 20;
    grass.lean = 0;
    grass.blades = 0;
    return grass;
}

static void sow(land *l, wold_grass_desc grass)
{
    assert_ok(wold_scene_set_grass(l->s->scene, &grass));
}

static int meadow_set(void **state)
{
    const int failed = land_set(state);
    land *l = *state;
    l->layers[0].grass = 1;
    land_wind(l, 0, 0);
    land_shape(l, meadow, level_ground);
    stage_resize(l->s, 257, 145);
    return failed;
}

#define meadow_test(function) cmocka_unit_test_setup_teardown(function, meadow_set, land_strike)

static bool is_grass(const stage_frame *frame, size_t pixel)
{
    return frame->id[pixel] == WOLD_GRASS_ID;
}

/* The height of the ground that a frame shows under a point, for a camera well above the slopes. */
static double drawn_height(const land *l, const stage_frame *bare, dvec3 point)
{
    const dvec3 eye = dvec3_of(l->d->camera.position_m);
    for (int i = 0; i < 12; i++) {
        const spot place = land_project(l, &l->d->camera, point);
        point.y = eye.y + (point.y - eye.y) * depth_at(bare, place) / place.depth_m;
    }
    return point.y;
}

/* Every clump is 4 cm high, so its top says where its root is. None may be too high, and each part
 * of the picture must have some that are high enough. Gives how far the drawn ground is off. */
static double check_roots(land *l, wold_grass_desc grass, frame_kind kind)
{
    stage_frame frame = land_draw(l, kind);
    sow(l, tufts(0, 1, 1));
    stage_frame bare = land_draw(l, kind);
    sow(l, grass);
    double tops_m[6] = {0}, coarseness_m = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (!is_grass(&frame, pixel))
            continue;
        const dvec3 point = diorama_point(l->d, &frame, pixel);
        const double ground_m = drawn_height(l, &bare, point);
        double *top_m =
            &tops_m[pixel % frame.width * 3 / frame.width * 2 + pixel * 2 / frame.pixel_count];
        *top_m = fmax(*top_m, point.y - ground_m);
        coarseness_m = fmax(coarseness_m, fabs(ground_m - land_height(l, point.x, point.z)));
    }
    for (size_t i = 0; i < COUNT_OF(tops_m); i++)
        diorama_record(l->d, "roots against the drawn ground, in m", fabs(tops_m[i] - 0.04), 0.01);
    stage_frame_free(&frame);
    stage_frame_free(&bare);
    return coarseness_m;
}

/* The diagonal of each cell of 2 m is a fold. */
static double folds(double x_m, double z_m)
{
    return 0.2 * sin(1.3 * x_m + 0.7 * z_m + x_m * z_m);
}

static double ripples(double x_m, double z_m)
{
    return 0.05 * sin(7 * x_m) * cos(6 * z_m) + 0.1 * x_m;
}

static void look_at_patch(land *l, double distance_m)
{
    const dvec3 target = land_above(l, 1.3, -0.6, 0);
    diorama_look(l->d, ray_at((ray){target, direction_towards(160, 48)}, distance_m), target);
    l->d->camera.fov_y_deg = (float)(1.3 / distance_m / radians(1));
}

static void roots_lie_on_the_finest_triangles(void **state)
{
    land *l = *state;
    const wold_grass_desc grass = tufts(100, 0.04F, 0.03F);
    sow(l, grass);
    look_at_patch(l, 4);
    for (int far = 0; far < 2; far++) {
        diorama_case(l->d, "%d km from the origin", 1000 * far);
        l->d->origin = dvec3_scale((dvec3){1000000.37, 8848.86, -999999.51}, far);
        land_shape(l, (grid){130, 97, 2, 1.4}, folds);
        assert_near(check_roots(l, grass, STILL), 0, 0.005);
    }
}

static void roots_follow_coarse_levels_as_they_morph(void **state)
{
    land *l = *state;
    wold_grass_desc grass = tufts(100, 0.04F, 0.03F);
    grass.near_m = 60;
    grass.far_m = 61;
    land_shape(l, (grid){1025, 1025, 0.04, 0.04}, ripples);
    sow(l, grass);
    l->landscape.cell_px = 64;
    double coarseness_m = 0;
    for (int stop = 0; stop < 4; stop++) {
        diorama_case(l->d, "stop %d", stop);
        /* The grass streams in at one distance, and is measured at another. */
        for (int step = 0; step < 3; step++) {
            look_at_patch(l, 56 * pow(0.87, 3 * stop + step));
            land_stats(l, LIVE);
        }
        coarseness_m = fmax(coarseness_m, check_roots(l, grass, LIVE));
    }
    assert_true(coarseness_m > 0.025); /* or the finest level's heights would have passed */
}

static double slope_of_35_degrees(double x_m, double z_m)
{
    (void)z_m;
    return 0.7 * x_m;
}

static void clumps_stand_along_the_normal(void **state)
{
    land *l = *state;
    land_shape(l, meadow, slope_of_35_degrees);
    sow(l, tufts(2, 0.8F, 0.05F));
    diorama_look(l->d, (dvec3){0, 2, 5}, (dvec3){0});
    stage_frame frame = land_draw(l, STILL);
    const dvec3 normal = dvec3_unit((dvec3){-0.7, 1, 0});
    double tallest_m = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        if (is_grass(&frame, pixel))
            tallest_m = fmax(tallest_m, dvec3_dot(diorama_point(l->d, &frame, pixel), normal));
    assert_near(tallest_m, 0.8, 0.02); /* upright ones would reach 0.66 */
    stage_frame_free(&frame);
}

static void half_a_million_clumps_take_no_more_commands_than_a_few(void **state)
{
    land *l = *state;
    stage_resize(l->s, 129, 73);
    diorama_look(l->d, (dvec3){0, 1.7, 0}, (dvec3){0, 1, -9});
    l->landscape.culling = WOLD_CULL_DISTANCE;
    l->s->quality.occlusion_culling = false;
    wold_grass_desc grass = wold_grass_defaults();
    const float densities[] = {0.5F, 27.5F};
    wold_stats stats[2];
    for (int i = 0; i < 2; i++) {
        grass.clumps_per_m2 = densities[i];
        sow(l, grass);
        stats[i] = land_stats(l, STILL);
        /* The last of the range may be culled, as all but faded. */
        assert_near(stats[i].grass_clumps / (densities[i] * PI * 80 * 80), 0.96, 0.06);
    }
    assert_true(stats[1].grass_clumps >= 500000);
    assert_int_equal(stats[1].draw_calls, stats[0].draw_calls);
}

static double clumps_drawn(land *l, wold_grass_desc grass)
{
    land_lay(l);
    sow(l, grass);
    return land_stats(l, LIVE).grass_clumps;
}

static void paint_and_its_mask_thin_it(void **state)
{
    land *l = *state;
    const wold_mask two_fifths = {(const uint8_t[]){102}, 1, 1};
    wold_grass_desc grass = tufts(60, 0.1F, 0.1F);
    diorama_look(l->d, (dvec3){0, 3, 0}, (dvec3){0, 0, -8});
    const double all = clumps_drawn(l, grass);
    assert_true(all > 5000);
    grass.mask = two_fifths;
    assert_share(clumps_drawn(l, grass), 0.4 * all, 0.05);
    grass.struct_size = offsetof(wold_grass_desc, mask);
    assert_near(clumps_drawn(l, grass), all, 0);

    l->terrain.layer_count = 2;
    l->layers[1] = plain_layer(0.3F, 0.2F, 0.1F);
    l->layers[1].cover = 0;
    l->layers[1].paint = two_fifths;
    assert_share(clumps_drawn(l, grass), 0.6 * all, 0.05);
    l->layers[1].cover = 1;
    l->layers[1].paint = (wold_mask){0};
    l->layers[0].paint = two_fifths;
    assert_share(clumps_drawn(l, grass), 0.4 * all, 0.05);
}

static void a_layer_sets_the_density(void **state)
{
    land *l = *state;
    diorama_look(l->d, (dvec3){0, 1.7, 0}, (dvec3){0, 1, -9});
    sow(l, tufts(30, 0.1F, 0.1F));
    const double full = land_stats(l, LIVE).grass_clumps;
    assert_true(full > 3000);
    l->layers[0].grass = 0.4F;
    land_lay(l);
    assert_share(land_stats(l, LIVE).grass_clumps, 0.4 * full, 0.05);
    l->layers[0].grass = 0;
    land_lay(l);
    assert_int_equal(land_stats(l, LIVE).grass_clumps, 0);
}

static double pitted(double x_m, double z_m)
{
    return fabs(x_m - 5) < 1.1 && fabs(z_m - 3) < 1.1 ? NAN : 0;
}

enum {
    ROAD,
    CLEARING,
    HOLE,
    BARE_LAYER,
    BARE_PLACES
};

/* How far a point is outside each; below 0 it is inside. */
static void measure_bare_places(dvec3 p, double outside_m[BARE_PLACES])
{
    const double along_m = (p.x + 3) * cos(radians(30)) - (p.z - 3) * sin(radians(30));
    const double across_m = (p.x + 3) * sin(radians(30)) + (p.z - 3) * cos(radians(30));
    outside_m[ROAD] = fabs(p.z + 3) - 1.5;
    outside_m[CLEARING] = fmax(fabs(along_m) - 2.5, fabs(across_m) - 1);
    outside_m[HOLE] = fmax(fabs(p.x - 5), fabs(p.z - 3)) - 1.25;
    outside_m[BARE_LAYER] = p.x + 8;
}

static void none_grows_on_roads_clearings_holes_or_bare_layers(void **state)
{
    land *l = *state;
    land_shape(l, (grid){129, 129, 0.25, 0.25}, pitted);
    wold_road_desc road = wold_road_defaults();
    road.points_m = (const double[]){-16, NAN, -3, 16, NAN, -3};
    road.point_count = 2;
    road.width_m = 3;
    road.layer = 0; /* which has grass elsewhere */
    wold_clearing_desc plot = wold_clearing_defaults();
    memcpy(plot.center_m, (double[]){-3, NAN, 3}, sizeof plot.center_m);
    memcpy(plot.size_m, (float[]){5, 2}, sizeof plot.size_m);
    plot.rotation_deg = 30;
    land_dig(l, &road, &plot);
    uint8_t west[256] = {0};
    memset(west, 255, 64);
    l->layers[1] = plain_layer(1, 0, 0);
    l->layers[1].mask = (wold_mask){west, 256, 1};
    l->terrain.layer_count = 2;
    land_lay(l);
    sow(l, tufts(150, 0.15F, 0.1F));
    diorama_look(l->d, (dvec3){0, 11, 6}, (dvec3){0, 0, 1});
    l->d->camera.fov_y_deg = 60;

    stage_frame frame = land_draw(l, STILL);
    double nearest_m[BARE_PLACES] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        double outside_m[BARE_PLACES];
        measure_bare_places(diorama_point(l->d, &frame, pixel), outside_m);
        for (int i = 0; i < BARE_PLACES && is_grass(&frame, pixel); i++)
            nearest_m[i] = fmin(nearest_m[i], outside_m[i]);
    }
    for (int i = 0; i < BARE_PLACES; i++) {
        diorama_case(l->d, "place %d", i);
        diorama_record(l->d, "grass within a bare place, in m", -nearest_m[i], 0.25);
        diorama_record(l->d, "the gap around one, in m", nearest_m[i], 1);
    }
    stage_frame_free(&frame);
}

static double fade_at(double distance_m)
{
    const double t = fmin(fmax((distance_m - 6) / (14 - 6), 0), 1);
    return 1 - t * t * (3 - 2 * t);
}

static void height_fades_by_a_smoothstep(void **state)
{
    land *l = *state;
    wold_grass_desc grass = tufts(6, 0.5F, 0.06F);
    grass.near_m = 6;
    grass.far_m = 14;
    sow(l, grass);
    const dvec3 eye = {0, 1.5, 0};
    diorama_look(l->d, eye, (dvec3){0, 0, -7});
    l->d->camera.fov_y_deg = 25;
    stage_frame frame = land_draw(l, STILL);
    double tallest_m[40] = {0}; /* in each half metre */
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (!is_grass(&frame, pixel))
            continue;
        const dvec3 point = diorama_point(l->d, &frame, pixel);
        const size_t ring = (size_t)(2 * hypot(hypot(point.x, point.z), eye.y));
        assert_in_range(ring, 0, 28);
        tallest_m[ring] = fmax(tallest_m[ring], point.y);
    }
    for (int ring = 10; ring < 28; ring++) {
        diorama_case(l->d, "%g m away", ring / 2.0);
        diorama_record(l->d, "height outside the fade's, in m",
                       fmax(tallest_m[ring] - 0.5 * fade_at(ring / 2.0),
                            0.5 * fade_at((ring + 1) / 2.0) - tallest_m[ring]),
                       0.02);
    }
    stage_frame_free(&frame);
}

/* The mean colour of the pixels whose rays meet level ground between two distances. */
static dvec3 color_of_ring(const land *l, const stage_frame *frame, double from_m, double to_m)
{
    mean channels[3] = {{0}};
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++) {
        const ray r = diorama_ray(l->d, pixel);
        const double distance_m = -r.start.y / r.direction.y;
        for (size_t i = 0; i < 3 && distance_m >= from_m && distance_m < to_m; i++)
            mean_add(&channels[i], frame->radiance[3 * pixel + i]);
    }
    return (dvec3){mean_of(channels[0]), mean_of(channels[1]), mean_of(channels[2])};
}

/* Brightness changes with the angle of view, so the reference is grass that goes on. */
static void check_edge(land *l, wold_grass_desc grass, double near_m)
{
    grass.near_m = (float)(2.6 * near_m);
    grass.far_m = grass.near_m + 1;
    sow(l, grass);
    stage_frame endless = land_draw(l, STILL);
    grass.near_m = (float)near_m;
    grass.far_m = (float)(1.6 * near_m);
    sow(l, grass);
    stage_frame ending = land_draw(l, STILL);
    for (int ring = 0; ring < 4; ring++) {
        const double from_m = near_m * (1 + 0.3 * ring), to_m = from_m + 0.3 * near_m;
        const dvec3 a = color_of_ring(l, &ending, from_m, to_m);
        const dvec3 b = color_of_ring(l, &endless, from_m, to_m);
        diorama_record(l->d, "brightness where it ends",
                       fabs(luminance_of(a) / luminance_of(b) - 1), 0.1);
        diorama_record(l->d, "red over green there", fabs(a.x / a.y / (b.x / b.y) - 1), 0.1);
    }
    stage_frame_free(&endless);
    stage_frame_free(&ending);
}

static void no_edge_shows_where_it_ends(void **state)
{
    land *l = *state;
    stage_resize(l->s, 161, 91);
    stage_uniform_sky(l->s, 6);
    l->layers[0] = wold_ground_layer_defaults(WOLD_GROUND_GRASS);
    land_lay(l);
    for (int i = 0; i < 7; i++) {
        const bool is_above = i % 2;
        const int azimuth_deg = 90 * (i / 2);
        diorama_case(l->d, "from %s, with the sun at %d", is_above ? "above" : "the side",
                     azimuth_deg);
        wold_grass_desc grass = wold_grass_defaults();
        for (int palette = 0; palette < 2 && i == 6; palette++)
            put_floats(grass.tip_colors[palette], (dvec3){0.5, 0.35, 0.1}); /* dry */
        diorama_light(l->d, 0, sun_from(azimuth_deg, 25));
        diorama_look(l->d, (dvec3){0, is_above ? 9 : 1.7, 0}, (dvec3){0, 0, is_above ? -4 : -12});
        l->d->camera.fov_y_deg = is_above ? 95 : 20;
        check_edge(l, grass, is_above ? 9 : 8);
    }
}

static void color_runs_from_root_to_tip_in_two_palettes(void **state)
{
    land *l = *state;
    wold_grass_desc grass = tufts(3, 0.5F, 0.2F);
    memcpy(grass.root_colors, (float[2][3]){{0, 0, 0.8F}, {0, 0, 0.8F}}, sizeof grass.root_colors);
    memcpy(grass.tip_colors, (float[2][3]){{0.8F, 0, 0}, {0, 0.8F, 0}}, sizeof grass.tip_colors);
    sow(l, grass);
    diorama_light(l->d, 0, sun_from(180, 70));
    diorama_look(l->d, (dvec3){0, 2, 4}, (dvec3){0});
    stage_frame frame = land_draw(l, STILL);
    mean root_blue = {0}, tip_blue = {0}, reddish = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (!is_grass(&frame, pixel) || frame.depth[pixel] > 15)
            continue;
        const dvec3 color = dvec3_unit(dvec3_of_floats(frame.radiance + 3 * pixel));
        const double height_m = diorama_point(l->d, &frame, pixel).y;
        if (height_m < 0.03)
            mean_add(&root_blue, color.z);
        if (height_m > 0.47) {
            mean_add(&tip_blue, color.z);
            mean_add(&reddish, color.x > color.y);
        }
    }
    assert_true(mean_of(root_blue) > 0.9 && mean_of(tip_blue) < 0.3);
    assert_near(mean_of(reddish), 0.5, 0.25);
    stage_frame_free(&frame);
}

static double grass_nits(land *l)
{
    stage_frame frame = land_draw(l, STILL);
    mean nits = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        if (is_grass(&frame, pixel))
            mean_add(&nits, nits_at(&frame, pixel));
    stage_frame_free(&frame);
    return mean_of(nits);
}

static void it_glows_against_the_sun_but_not_in_shadow(void **state)
{
    land *l = *state;
    l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 512;
    diorama_light(l->d, 0, sun_from(0, 15));
    diorama_look(l->d, (dvec3){0, 1, 4}, (dvec3){0});
    wold_grass_desc grass = tufts(5, 0.5F, 0.3F);
    grass.translucency = 0;
    sow(l, grass);
    const double opaque_nits = grass_nits(l);
    grass.translucency = 0.5F;
    sow(l, grass);
    assert_true(grass_nits(l) > 1.2 * opaque_nits);
    diorama_box(l->d, (dvec3){0, 20, -30}, (dvec3){200, 40, 1});
    assert_true(grass_nits(l) < 0.01 * opaque_nits);
}

static double motion_px(const stage_frame *frame, size_t pixel)
{
    return hypotf(frame->motion[2 * pixel], frame->motion[2 * pixel + 1]);
}

/* Of the grass that has moved by over two pixels, the share that was not where its motion says. */
static double share_misplaced(const stage_frame *before, const stage_frame *now)
{
    mean misplaced = {0};
    for (size_t pixel = 0; pixel < now->pixel_count; pixel++) {
        if (!is_grass(now, pixel) || motion_px(now, pixel) < 2)
            continue;
        const size_t column = pixel % now->width, row = pixel / now->width;
        bool found = false, is_inside = true;
        for (int corner = 0; corner < 4; corner++) {
            const spot from = {floor((double)column - now->motion[2 * pixel]) + (corner & 1),
                               floor((double)row - now->motion[2 * pixel + 1]) + (corner >> 1), 0};
            size_t source = 0;
            is_inside &= pixel_at(before, from, &source);
            found |= is_grass(before, source);
        }
        if (is_inside)
            mean_add(&misplaced, !found);
    }
    assert_true(misplaced.count > 50);
    return mean_of(misplaced);
}

static void look_at_few_tufts(land *l)
{
    wold_grass_desc grass = tufts(2.5F, 0.6F, 0.1F);
    grass.near_m = 6;
    grass.far_m = 7;
    sow(l, grass);
    l->s->reads_motion = true;
    diorama_look(l->d, (dvec3){0, 1.6, 2.6}, (dvec3){0});
    l->d->camera.fov_y_deg = 40;
}

static stage_frame draw_at(land *l, double time_s)
{
    assert_ok(wold_scene_set_time(l->s->scene, time_s));
    return land_draw(l, LIVE);
}

static void wind_moves_tips_and_leaves_roots(void **state)
{
    land *l = *state;
    look_at_few_tufts(l);
    land_wind(l, 12, 0);
    /* The second is after a month, where a float's seconds step by a quarter. */
    const double times_s[] = {3, 2592003};
    for (size_t i = 0; i < COUNT_OF(times_s); i++) {
        diorama_case(l->d, "after %g s", times_s[i]);
        stage_frame before = draw_at(l, times_s[i]), now = draw_at(l, times_s[i] + 0.4);
        mean tips_m = {0}, roots_m = {0};
        for (size_t pixel = 0; pixel < now.pixel_count; pixel++) {
            if (!is_grass(&now, pixel)) {
                assert_near(motion_px(&now, pixel), 0, 0.01);
                continue;
            }
            const double height_m = diorama_point(l->d, &now, pixel).y;
            if (height_m < 0.02 || height_m > 0.3)
                mean_add(height_m < 0.02 ? &roots_m : &tips_m,
                         motion_px(&now, pixel) * diorama_pixel_m(l->d, now.depth[pixel]));
        }
        assert_true(mean_of(tips_m) > 0.01);
        diorama_record(l->d, "roots' motion over tips'", mean_of(roots_m) / mean_of(tips_m), 0.06);
        diorama_record(l->d, "the share with a wrong motion", share_misplaced(&before, &now), 0.03);
        stage_frame soon = draw_at(l, times_s[i] + 0.41);
        assert_true(pixels_with_other_ids(&now, &soon) > 0);
        assert_true(pixels_with_other_ids(&now, &soon) < pixels_with_other_ids(&now, &before) / 3);
        stage_frame_free(&before);
        stage_frame_free(&now);
        stage_frame_free(&soon);
    }
}

static void a_turning_wind_does_not_shake_distant_grass(void **state)
{
    land *l = *state;
    land_shape(l, (grid){2049, 2049, 2, 2}, level_ground);
    look_at_few_tufts(l);
    diorama_look(l->d, (dvec3){1500, 1.6, 1502.6}, (dvec3){1500, 0, 1500});
    land_wind(l, 12, 0);
    stage_frame before = draw_at(l, 500);
    land_wind(l, 12, 0.05F);
    stage_frame now = draw_at(l, 500);
    assert_true(pixels_with_other_ids(&now, &before) < pixels_with_id(&now, WOLD_GRASS_ID) / 20);
    stage_frame_free(&before);
    stage_frame_free(&now);
}

static void without_wind_only_the_camera_gives_motion(void **state)
{
    land *l = *state;
    look_at_few_tufts(l);
    stage_frame first = draw_at(l, 0), later = draw_at(l, 5);
    assert_true(pixels_with_id(&first, WOLD_GRASS_ID) > 500);
    assert_memory_equal(first.depth, later.depth, first.pixel_count * sizeof *first.depth);

    const wold_camera_desc before = l->d->camera;
    diorama_look(l->d, (dvec3){0.2, 1.7, 2.5}, (dvec3){0.1, 0, 0});
    stage_frame moved = draw_at(l, 6);
    for (size_t pixel = 0; pixel < moved.pixel_count; pixel++) {
        if (moved.depth[pixel] > 4.5) /* beyond, the fade moves it too */
            continue;
        const dvec3 point = diorama_point(l->d, &moved, pixel);
        const spot from = land_project(l, &before, point),
                   to = land_project(l, &l->d->camera, point);
        assert_near(moved.motion[2 * pixel], to.column - from.column, 0.05);
        assert_near(moved.motion[2 * pixel + 1], to.row - from.row, 0.05);
    }
    stage_frame_free(&first);
    stage_frame_free(&later);
    stage_frame_free(&moved);
}

/* Pixels of grass that is over 20 cm high, and between two distances from x, 0. */
static size_t tall_grass_around(const land *l, const stage_frame *frame, double x_m, double from_m,
                                double to_m)
{
    size_t count = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++) {
        const dvec3 point = diorama_point(l->d, frame, pixel);
        const double distance_m = hypot(point.x - x_m, point.z);
        count +=
            is_grass(frame, pixel) && point.y > 0.2 && distance_m >= from_m && distance_m < to_m;
    }
    return count;
}

static void a_ball_pushes_grass_aside(void **state)
{
    land *l = *state;
    const dvec3 origin = l->d->origin = (dvec3){250000.5, 40, 0};
    land_shape(l, meadow, level_ground);
    look_at_few_tufts(l);
    wold_grass_desc grass = tufts(12, 0.4F, 0.1F);
    grass.near_m = 6;
    grass.far_m = 7;
    sow(l, grass);
    stage_frame calm = draw_at(l, 0);

    /* The others are far overhead. */
    wold_bender balls[WOLD_MAX_BENDERS];
    for (size_t i = 0; i < COUNT_OF(balls); i++)
        balls[i] = (wold_bender){{origin.x + 1.5, origin.y + 9, 0}, 0.7};
    wold_bender *last = &balls[WOLD_MAX_BENDERS - 1];
    *last = (wold_bender){{origin.x - 0.5, origin.y + 0.3, 0}, 0.7};
    assert_ok(wold_scene_set_benders(l->s->scene, balls, WOLD_MAX_BENDERS));
    stage_frame bent = draw_at(l, 0.1);
    assert_true(tall_grass_around(l, &bent, -0.5, 0, 0.4) <
                tall_grass_around(l, &calm, -0.5, 0, 0.4) / 5);
    assert_share((double)tall_grass_around(l, &bent, 1.5, 0, 0.6),
                 (double)tall_grass_around(l, &calm, 1.5, 0, 0.6), 0.01);

    last->center_m[0] += 0.25;
    assert_ok(wold_scene_set_benders(l->s->scene, balls, WOLD_MAX_BENDERS));
    stage_frame rolled = draw_at(l, 0.2);
    diorama_record(l->d, "the share with a wrong motion", share_misplaced(&bent, &rolled), 0.03);

    assert_ok(wold_scene_set_benders(l->s->scene, NULL, 0));
    stage_frame risen = draw_at(l, 0.3);
    assert_int_equal(pixels_with_other_ids(&calm, &risen), 0);
    stage_frame_free(&calm);
    stage_frame_free(&bent);
    stage_frame_free(&rolled);
    stage_frame_free(&risen);
}

static stage_frame walk(land *l)
{
    for (int step = 8; step >= 0; step--) {
        diorama_look(l->d, (dvec3){7.0 * step, 1.7, 3.0 * step * (step - 5)}, (dvec3){0, 0, -9});
        land_stats(l, LIVE);
    }
    return land_draw(l, LIVE);
}

static void frames_repeat_and_depend_on_the_seed(void **state)
{
    land *l = *state;
    stage_resize(l->s, 129, 73);
    land_shape(l, meadow, folds);
    wold_grass_desc grass = wold_grass_defaults();
    grass.near_m = 10;
    grass.far_m = 20;
    grass.id = 9;
    sow(l, grass);
    land_wind(l, 5, 2);
    diorama_light(l->d, 0, sun_from(100, 40));
    stage_frame stills[2], arrived = walk(l);
    stills[0] = land_draw(l, STILL);
    land_use_view(l, NULL);
    stage_frame again = walk(l);
    land_use_view(l, NULL);
    stage_frame fresh = land_draw(l, LIVE);
    stills[1] = land_draw(l, STILL);
    assert_true(pixels_with_id(&fresh, 9) > fresh.pixel_count / 4);
    /* Tiles are placed relative to the camera of the time, so live frames round differently. */
    assert_in_range(stage_differing_pixels(&fresh, &arrived, 0.02), 0, fresh.pixel_count / 200);
    assert_int_equal(stage_differing_pixels(&stills[0], &stills[1], 0), 0);
    assert_int_equal(stage_differing_pixels(&again, &arrived, 0), 0);

    grass.seed = 1;
    sow(l, grass);
    stage_frame other = land_draw(l, LIVE);
    assert_true(stage_differing_pixels(&fresh, &other, 0.01) > fresh.pixel_count / 4);
    stage_frame_free(&stills[0]);
    stage_frame_free(&stills[1]);
    stage_frame_free(&again);
    stage_frame_free(&arrived);
    stage_frame_free(&fresh);
    stage_frame_free(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        meadow_test(roots_lie_on_the_finest_triangles),
        meadow_test(roots_follow_coarse_levels_as_they_morph),
        meadow_test(clumps_stand_along_the_normal),
        meadow_test(half_a_million_clumps_take_no_more_commands_than_a_few),
        meadow_test(a_layer_sets_the_density),
        meadow_test(paint_and_its_mask_thin_it),
        meadow_test(none_grows_on_roads_clearings_holes_or_bare_layers),
        meadow_test(height_fades_by_a_smoothstep),
        meadow_test(no_edge_shows_where_it_ends),
        meadow_test(color_runs_from_root_to_tip_in_two_palettes),
        meadow_test(it_glows_against_the_sun_but_not_in_shadow),
        meadow_test(wind_moves_tips_and_leaves_roots),
        meadow_test(a_turning_wind_does_not_shake_distant_grass),
        meadow_test(without_wind_only_the_camera_gives_motion),
        meadow_test(a_ball_pushes_grass_aside),
        meadow_test(frames_repeat_and_depend_on_the_seed),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
