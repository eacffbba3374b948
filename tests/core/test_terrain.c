/* The ground's shape and shadows, against the heightfield's rays and the Earth's radius. */
#include "land.h"

#define EARTH_RADIUS_M 6360e3

/* No cell is flat, so the wrong diagonal or a bilinear patch is off by decimetres. */
static double rough_hills(double x_m, double z_m)
{
    return 3 * sin(x_m / 9 + 1) * cos(z_m / 7) + 0.4 * sin(1.3 * x_m + 0.7 * x_m * z_m);
}

static double pitted_hills(double x_m, double z_m)
{
    const bool is_void = sin(12.9 * x_m + 7.3 * z_m) > 0.99 || hypot(x_m - 6, z_m + 8) < 4;
    return is_void ? NAN : rough_hills(x_m, z_m);
}

typedef struct span {
    double least, most;
} span;

/* Of the rays within a 64th of a pixel, since a rasteriser rounds vertices. */
static span distances_around(const land *l, ray r, double distance_m)
{
    const double slack_m = diorama_pixel_m(l->d, distance_m) / 64;
    const dvec3 across = dvec3_unit(dvec3_cross(r.direction, (dvec3){0.3, 0.1, 1}));
    const dvec3 ways[] = {across, dvec3_cross(across, r.direction)};
    span found = {land_cast(l, r, NULL), land_cast(l, r, NULL)};
    for (int i = 0; i < 4; i++) {
        const dvec3 start =
            dvec3_add(r.start, dvec3_scale(ways[i / 2], i % 2 ? slack_m : -slack_m));
        const double other_m = land_cast(l, (ray){start, r.direction}, NULL);
        found = (span){fmin(found.least, other_m), fmax(found.most, other_m)};
    }
    return found;
}

/* "Near" is wherever a cell of the grid is at least `cell_px` wide. */
static void check_depth(land *l, frame_kind kind)
{
    const double *cell_m = wold_heightfield_get_info(l->field)->cell_m;
    const double finest_m = fmin(cell_m[0], cell_m[1]) / l->landscape.cell_px * (kind + 1);
    wold_view_reset(l->s->view);
    stage_frame frame = land_draw(l, kind);
    double worst_m = 0;
    size_t compared = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        const ray r = diorama_ray(l->d, pixel);
        float normal[3] = {0};
        const double cast_m = land_cast(l, r, normal);
        const double drawn_m = diorama_distance(l->d, &frame, pixel);
        const double nearer_m = fmin(cast_m, drawn_m);
        const bool is_underside = dvec3_dot(dvec3_of_floats(normal), r.direction) > 0;
        if (isinf(nearer_m) || is_underside || diorama_pixel_m(l->d, nearer_m) > finest_m)
            continue;
        compared++;
        assert_int_equal(frame.id[pixel], isinf(drawn_m) ? 0 : WOLD_TERRAIN_ID);
        double error_m = fabs(drawn_m - cast_m);
        if (error_m > 0.001) {
            const span allowed = distances_around(l, r, nearer_m);
            error_m = fmax(allowed.least - drawn_m, drawn_m - allowed.most);
        }
        worst_m = fmax(worst_m, error_m);
    }
    assert_true(compared > frame.pixel_count / 20);
    diorama_record(l->d, "depth against a ray, in m", worst_m, 0.01);
    stage_frame_free(&frame);
}

static void check_depth_from_all_sides(land *l, const char *name, double scale)
{
    for (int view = 0; view < 4; view++) {
        diorama_case(l->d, "%s, view %d", name, view);
        const dvec3 way = direction_towards(stage_random(l->s, 0, 360), 0);
        const dvec3 eye = land_above(l, 5 * scale * way.x, 5 * scale * way.z, (3 + view) * scale);
        const dvec3 target = land_above(l, 0, 0, 0);
        diorama_look(l->d, view == 3 ? ray_at(ray_between(target, eye), 60) : eye, target);
        l->d->camera.projection = view == 3 ? WOLD_ORTHOGRAPHIC : WOLD_PERSPECTIVE;
        l->d->camera.height_m = (float)(12 * scale);
        check_depth(l, view == 1 ? LIVE : STILL);
    }
}

static void depth_agrees_with_rays_on_any_grid(void **state)
{
    land *l = *state;
    const struct {
        const char *name;
        grid size;
        relief *heights;
        double scale;
    } cases[] = {
        {"257 a side", {257, 257, 2, 2}, rough_hills, 1},
        {"odd sizes and oblong cells", {38, 91, 1.5, 3.25}, rough_hills, 1},
        {"one cell", {2, 2, 17, 12}, rough_hills, 1},
        {"a strip", {300, 3, 2, 2.5}, rough_hills, 1},
        {"small cells", {700, 650, 0.25, 0.25}, rough_hills, 0.15},
        {"wide cells", {130, 66, 30, 21}, rough_hills, 4},
        {"holes", {129, 129, 2, 2}, pitted_hills, 1},
    };
    stage_resize(l->s, 161, 91);
    l->terrain.detail = 1; /* which may shade the ground, but not move it */
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        land_shape(l, cases[i].size, cases[i].heights);
        check_depth_from_all_sides(l, cases[i].name, cases[i].scale);
    }
}

static void depth_agrees_with_rays_far_away_and_on_earthworks(void **state)
{
    land *l = *state;
    stage_resize(l->s, 161, 91);
    l->d->origin = (dvec3){1000000.37, 8848.86, -999999.51};
    land_shape(l, (grid){257, 200, 2, 1.7}, rough_hills);
    check_depth_from_all_sides(l, "1,000 km away", 1);

    l->d->origin = (dvec3){0};
    const wold_fractal_desc hills = wold_fractal_defaults();
    land_generate(l, (grid){16385, 16385, 2, 2}, &hills);
    check_depth_from_all_sides(l, "generated", 1);

    land_shape(l, (grid){257, 257, 2, 2}, rough_hills);
    wold_road_desc road = wold_road_defaults();
    road.points_m = (const double[]){-60, NAN, 9, 0, 1, 0, 50, NAN, 30};
    road.point_count = 3;
    wold_clearing_desc plot = wold_clearing_defaults();
    plot.center_m[2] = -9;
    plot.levels = true;
    land_dig(l, &road, &plot);
    check_depth_from_all_sides(l, "a road and a clearing", 1);
}

/* The grid ends 1,049 km from its middle, where a float steps by 12 cm. */
static void depth_agrees_with_rays_in_the_corner_of_the_largest_grid(void **state)
{
    land *l = *state;
    stage_resize(l->s, 161, 91);
    const wold_fractal_desc hills = wold_fractal_defaults();
    land_generate(l, (grid){WOLD_MAX_HEIGHTFIELD_SIZE, WOLD_MAX_HEIGHTFIELD_SIZE, 2, 1.9}, &hills);
    diorama_look(l->d, land_above(l, 1048560.3, 996130.7, 7), land_above(l, 1048566, 996137, 0));
    check_depth(l, STILL);
}

static double tilted_plane(double x_m, double z_m)
{
    return 0.5 * x_m - 0.2 * z_m;
}

static void plain_ground_is_lit_like_a_mesh(void **state)
{
    land *l = *state;
    l->terrain.id = 77;
    land_shape(l, (grid){65, 65, 2, 3}, tilted_plane);
    stage_uniform_sky(l->s, 5);
    diorama_light(l->d, 0, sun_from(250, 40));
    diorama_light(l->d, 1, lamp_at((dvec3){1, 3, 0}, 20));
    diorama_look(l->d, (dvec3){-3, 9, 4}, (dvec3){0});
    stage_frame ground = land_draw(l, STILL);
    assert_int_equal(pixels_with_id(&ground, 77), ground.pixel_count);

    l->terrain.heightfield = NULL;
    assert_ok(wold_scene_set_terrain(l->s->scene, &l->terrain));
    wold_material_desc grey = stage_chalk(DIORAMA_ALBEDO);
    grey.specular = 1;
    wold_mesh_desc triangle = wold_mesh_defaults();
    triangle.positions_m = (const float[]){-100, -70, 100, 100, 30, 100, 0, 20, -100};
    triangle.vertex_count = 3;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(l->s->renderer, &triangle, &mesh));
    stage_add(l->s, mesh, stage_material(l->s, grey), (stage_point){0});
    stage_frame plane = land_draw(l, STILL);
    assert_int_equal(pixels_with_id(&plane, 77), 0);
    for (size_t i = 0; i < 3 * plane.pixel_count; i++) {
        diorama_record(l->d, "normal", fabsf(ground.normal[i] - plane.normal[i]), 0.01);
        if (i % 97 == 0)
            diorama_record(l->d, "radiance", fabs(ground.radiance[i] / plane.radiance[i] - 1.0),
                           0.05);
    }
    stage_frame_free(&ground);
    stage_frame_free(&plane);
}

static void set_radius(land *l, double radius_m)
{
    wold_atmosphere_desc planet = wold_atmosphere_defaults();
    planet.ground_radius_km = (float)(radius_m / 1000);
    if (isfinite(radius_m))
        assert_ok(wold_scene_set_atmosphere(l->s->scene, &planet));
    l->terrain.curvature = isfinite(radius_m);
    land_lay(l);
}

static void level_ground_falls_away_with_the_planet(void **state)
{
    land *l = *state;
    const double radii_m[] = {EARTH_RADIUS_M, 3390e3, INFINITY};
    const dvec3 eye = {-20000, 2000, 30000};
    land_shape(l, (grid){601, 601, 500, 500}, level_ground);
    diorama_look(l->d, eye, (dvec3){-2000, 0, 6000});
    l->d->camera.fov_y_deg = 6;
    for (size_t i = 0; i < COUNT_OF(radii_m); i++) {
        diorama_case(l->d, "a radius of %g m", radii_m[i]);
        set_radius(l, radii_m[i]);
        stage_frame frame = land_draw(l, STILL);
        double farthest_m = 0, worst_m = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            if (!frame.id[pixel])
                continue;
            const dvec3 point = diorama_point(l->d, &frame, pixel);
            const double distance_m = hypot(point.x - eye.x, point.z - eye.z);
            farthest_m = fmax(farthest_m, distance_m);
            if (distance_m < 100e3)
                worst_m = fmax(worst_m, fabs(point.y + distance_m * distance_m / (2 * radii_m[i])));
        }
        assert_true(farthest_m > 90e3);
        /* The Earth falls by 786 m there, and a pixel is 144 m. */
        diorama_record(l->d, "the ground's fall within 100 km, in m", worst_m, 1);
        stage_frame_free(&frame);
    }
}

/* The picture is so narrow that culling which forgot the fall would lose the box. */
static void meshes_fall_with_the_ground(void **state)
{
    land *l = *state;
    land_shape(l, (grid){601, 601, 500, 500}, level_ground);
    const double distances_m[] = {20e3, 50e3, 100e3};
    for (uint32_t i = 0; i < COUNT_OF(distances_m); i++) {
        diorama_case(l->d, "%g m away", distances_m[i]);
        const double fall_m = pow(distances_m[i], 2) / (2 * EARTH_RADIUS_M);
        const dvec3 centre = dvec3_scale(direction_towards(100.0 * i, 0), distances_m[i]);
        const double side_m = fall_m / 10;
        diorama_box(l->d, (dvec3){centre.x, 900, centre.z}, (dvec3){side_m, side_m, side_m});
        diorama_look(l->d, (dvec3){0, 100, 0}, (dvec3){centre.x, 900 - fall_m, centre.z});
        l->d->camera.fov_y_deg = (float)(fall_m / distances_m[i] / radians(1));
        stage_frame frame = land_draw(l, STILL);
        mean height_m = {0};
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            if (frame.id[pixel] == i + 1)
                mean_add(&height_m, diorama_point(l->d, &frame, pixel).y);
        diorama_record(l->d, "a box's fall, as a share",
                       fabs((900 - mean_of(height_m)) / fall_m - 1), 0.01);
        stage_frame_free(&frame);
    }
}

/* From 100 m the horizon is 35.7 km away, and at 80 km it hides all below 154.5 m. */
static void the_horizon_hides_a_towers_foot(void **state)
{
    land *l = *state;
    land_shape(l, (grid){601, 601, 500, 500}, level_ground);
    diorama_box(l->d, (dvec3){0, 200, -80010}, (dvec3){100, 400, 20});
    const double fall_m = pow(80e3, 2) / (2 * EARTH_RADIUS_M);
    diorama_look(l->d, (dvec3){0, 100, 0}, (dvec3){0, 250 - fall_m, -80e3});
    l->d->camera.fov_y_deg = 0.25F;
    stage_frame frame = land_draw(l, STILL);
    double lowest_m = INFINITY;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        if (frame.id[pixel] == 1)
            lowest_m = fmin(lowest_m, diorama_point(l->d, &frame, pixel).y + fall_m);
    const double hidden_m = pow(80e3 - sqrt(2 * EARTH_RADIUS_M * 100), 2) / (2 * EARTH_RADIUS_M);
    assert_near(lowest_m, hidden_m, diorama_pixel_m(l->d, 80e3));
    stage_frame_free(&frame);
}

/* A frame whose radiance is the share of the light that shadows leave; NaN where none falls. */
static stage_frame draw_lit_shares(land *l, frame_kind kind)
{
    l->d->shadows.enabled = true;
    stage_frame frame = land_draw(l, kind);
    wold_view *view = land_use_view(l, NULL);
    l->d->shadows.enabled = false;
    stage_frame open = land_draw(l, kind);
    wold_view_destroy(land_use_view(l, view));
    for (size_t i = 0; i < 3 * frame.pixel_count; i++)
        frame.radiance[i] = open.radiance[i] > 0 ? frame.radiance[i] / open.radiance[i] : NAN;
    stage_frame_free(&open);
    return frame;
}

#define CREST_X_M (-3000)
#define CREST_Y_M 1000

static double mountain_ridge(double x_m, double z_m)
{
    (void)z_m;
    return fmax(CREST_Y_M - fabs(x_m - CREST_X_M), 0);
}

/* How far a point is above the plane through the crest and the sun. */
static double above_shadow_m(dvec3 point, dvec3 to_sun)
{
    return point.y - (CREST_Y_M + (point.x - CREST_X_M) * to_sun.y / to_sun.x);
}

/* The sun is 0.53 degrees wide, so the edge is soft. Its middle is found from the lit area. */
static void check_shadow_edge(land *l, frame_kind kind, dvec3 to_sun, uint32_t id)
{
    const double band_m = 80;
    stage_frame frame = draw_lit_shares(l, kind);
    mean shown = {0}, expected = {0};
    double acne = 0, leak = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (frame.id[pixel] != id || isnan(nits_at(&frame, pixel)))
            continue;
        const double above_m = above_shadow_m(diorama_point(l->d, &frame, pixel), to_sun);
        const double lit = nits_at(&frame, pixel);
        if (fabs(above_m) < band_m) {
            mean_add(&shown, lit);
            mean_add(&expected, above_m > 0);
        }
        acne = fmax(acne, above_m >= band_m ? 1 - lit : 0);
        leak = fmax(leak, above_m <= -band_m ? lit : 0);
    }
    assert_near(mean_of(expected), 0.5, 0.2);
    diorama_record(l->d, "the edge's height under a crest of 1,000 m, in m",
                   2 * band_m * fabs(mean_of(shown) - mean_of(expected)), 20);
    diorama_record(l->d, "light that is missing", acne, 0.02);
    diorama_record(l->d, "light in the shadow", leak, 0.02);
    stage_frame_free(&frame);
}

static void a_mountain_shades_ground_and_meshes_beyond_the_cascades(void **state)
{
    land *l = *state;
    l->terrain.curvature = false;
    land_shape(l, (grid){513, 513, 25, 25}, mountain_ridge);
    l->d->shadows.splits = WOLD_SPLITS_FIXED;
    l->d->shadows.distance_m = 100;
    l->d->shadows.cascade_px = 256;
    diorama_box(l->d, (dvec3){-1000, 450, 1500}, (dvec3){100, 900, 400});
    const double suns_deg[][2] = {{270, 15}, {235, 12}, {300, 19}};
    for (size_t i = 0; i < COUNT_OF(suns_deg); i++) {
        const dvec3 to_sun = direction_towards(suns_deg[i][0], suns_deg[i][1]);
        const frame_kind kind = i == 0 ? STILL : LIVE; /* which must follow the sun */
        diorama_light(l->d, 0, sun_from(suns_deg[i][0], suns_deg[i][1]));

        diorama_case(l->d, "the ground under sun %zu", i);
        const double edge_x_m = CREST_X_M - CREST_Y_M * to_sun.x / to_sun.y;
        diorama_look(l->d, (dvec3){edge_x_m, 2500, -2500}, (dvec3){edge_x_m, 0, -1000});
        l->d->camera.fov_y_deg = 25;
        check_shadow_edge(l, kind, to_sun, WOLD_TERRAIN_ID);

        diorama_case(l->d, "the tower under sun %zu", i);
        diorama_look(l->d, (dvec3){-2300, 500, 1500}, (dvec3){-1000, 450, 1500});
        l->d->camera.fov_y_deg = 35;
        check_shadow_edge(l, kind, to_sun, 1);
    }
}

/* Against rays that pass `doubt_deg` above and below the light. Where they differ, or the light
 * grazes the surface, a pixel may go either way. So may a triangle that faces away from the light
 * just behind a crest, since the ground is shaded as if that were rounded; and a shadow that is
 * within two pixels of its bump, which the level that is drawn there does not have. */
static void check_shadows_by_rays(land *l, frame_kind kind, double doubt_deg, double allowed_share)
{
    stage_frame frame = draw_lit_shares(l, kind);
    mean acne = {0}, leaks = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        const double lit = nits_at(&frame, pixel);
        if (isnan(lit))
            continue;
        dvec3 point = diorama_point(l->d, &frame, pixel);
        if (frame.id[pixel] == WOLD_TERRAIN_ID)
            point = land_above(l, point.x, point.z, 0.01);
        const arrival light = arrival_at(&l->d->lights[0], point);
        if (dvec3_dot(dvec3_of_floats(frame.normal + 3 * pixel), light.to_light.direction) < 0.1)
            continue;
        float facet[3] = {0};
        land_cast(l, (ray){point, {0, -1, 0}}, facet);
        if (dvec3_dot(dvec3_of_floats(facet), light.to_light.direction) < 0)
            continue;
        ray high = light.to_light, low = light.to_light;
        high.direction.y += radians(doubt_deg);
        low.direction.y -= radians(doubt_deg);
        const double blocker_m = land_cast(l, high, NULL);
        if (blocker_m < 2 * diorama_pixel_m(l->d, frame.depth[pixel]))
            continue;
        if (blocker_m < light.distance_m)
            mean_add(&leaks, lit > 0.1);
        else if (land_cast(l, low, NULL) >= light.distance_m)
            mean_add(&acne, lit < 0.9);
    }
    assert_true(acne.count > 200 && leaks.count > 200);
    diorama_record(l->d, "the share of lit pixels that are dark", mean_of(acne), allowed_share);
    diorama_record(l->d, "the share of shaded pixels that are lit", mean_of(leaks), allowed_share);
    stage_frame_free(&frame);
}

static void hills_shade_each_other_near_and_far(void **state)
{
    land *l = *state;
    wold_fractal_desc hills = wold_fractal_defaults();
    hills.high_m = 700;
    l->terrain.curvature = false;
    land_generate(l, (grid){1025, 1025, 8, 8}, &hills);
    stage_resize(l->s, 193, 109);
    l->d->shadows.cascade_px = 1024;
    l->landscape.cell_px = 4;
    for (int i = 0; i < 3; i++) {
        diorama_case(l->d, "view %d", i);
        diorama_light(l->d, 0, sun_from(70 + 110.0 * i, 11));
        diorama_look(l->d, land_above(l, 300, 900, 150 + 500.0 * i), land_above(l, 0, -200, 0));
        check_shadows_by_rays(l, i == 1 ? LIVE : STILL, 2, 0.02);
    }
}

/* The two kinds of frame lay the ground's shadow out differently in one buffer. */
static void a_still_leaves_no_trace_in_live_shadows(void **state)
{
    land *l = *state;
    const wold_fractal_desc hills = wold_fractal_defaults();
    land_generate(l, (grid){1025, 1025, 4, 4}, &hills);
    l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 256;
    diorama_light(l->d, 0, sun_from(70, 5));
    diorama_look(l->d, land_above(l, 300, 900, 400), land_above(l, 0, -200, 0));
    l->d->camera.fov_y_deg = 20;
    stage_frame before = land_draw(l, LIVE);
    land_stats(l, STILL);
    stage_frame after = land_draw(l, LIVE);
    assert_int_equal(stage_differing_pixels(&before, &after, 0.01), 0);
    stage_frame_free(&before);
    stage_frame_free(&after);
}

static void lamps_take_memory_for_the_ground_in_their_range_alone(void **state)
{
    land *l = *state;
    const wold_fractal_desc hills = wold_fractal_defaults();
    land_generate(l, (grid){1025, 1025, 2, 2}, &hills);
    l->d->shadows.enabled = true;
    diorama_look(l->d, land_above(l, 0, 60, 50), land_above(l, 0, 0, 0));
    l->d->camera.fov_y_deg = 1;
    uint64_t bytes[2];
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < (round ? 24 : 1); i++) {
            wold_light_desc lamp = lamp_at(land_above(l, 0.1 * i, 0, 2), 10);
            lamp.range_m = 12;
            diorama_light(l->d, i, lamp);
        }
        bytes[round] = land_stats(l, STILL).device_memory_bytes;
    }
    assert_true(bytes[1] < bytes[0] + 4000000);
}

static double bank(double x_m, double z_m)
{
    return fmax(2 - fabs(x_m), 0) * (1 + 0.2 * sin(z_m));
}

static void a_bank_shades_the_ground_from_a_lamp_and_the_sun(void **state)
{
    land *l = *state;
    land_shape(l, (grid){129, 129, 1, 1}, bank);
    l->d->shadows.cascade_px = 1024;
    diorama_look(l->d, (dvec3){3, 14, 9}, (dvec3){1, 0, 0});
    const wold_light_desc lights[] = {lamp_at((dvec3){-5, 3.5, 0}, 40),
                                      spot_at((dvec3){-7, 4, 1}, (dvec3){0}, 50),
                                      sun_from(260, 18)};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        diorama_case(l->d, "light %zu", i);
        diorama_light(l->d, 0, lights[i]);
        /* A lamp's look-up is lifted and filtered over 3 texels, each 6 cm at the crest. */
        const double doubt_deg = lights[i].type == WOLD_LIGHT_DIRECTIONAL ? 2 : 3.5;
        check_shadows_by_rays(l, STILL, doubt_deg, 0.002);
        check_shadows_by_rays(l, LIVE, doubt_deg, 0.002);
    }
}

/* Shadow maps are cached, and must not outlive the ground that they show. */
static void shadows_follow_a_new_terrain(void **state)
{
    land *l = *state;
    l->d->shadows.cascade_px = 512;
    l->d->shadows.enabled = true;
    diorama_look(l->d, (dvec3){4, 14, 1}, (dvec3){4, 0, 0});
    const wold_light_desc lights[] = {lamp_at((dvec3){-5, 2.5, 0}, 40), sun_from(270, 12)};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        diorama_light(l->d, 0, lights[i]);
        for (int step = 0; step < 3; step++) {
            land_shape(l, (grid){129, 129, 1, 1}, step == 1 ? bank : level_ground);
            stage_frame frame = land_draw(l, LIVE);
            const double lit = diorama_lit_share(l->d, &frame, middle_pixel(&frame));
            assert_near(lit, step != 1, step == 1 ? 0.02 : 0.15); /* the ground has a highlight */
            stage_frame_free(&frame);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(depth_agrees_with_rays_on_any_grid),
        land_test(depth_agrees_with_rays_far_away_and_on_earthworks),
        land_test(depth_agrees_with_rays_in_the_corner_of_the_largest_grid),
        land_test(plain_ground_is_lit_like_a_mesh),
        land_test(level_ground_falls_away_with_the_planet),
        land_test(meshes_fall_with_the_ground),
        land_test(the_horizon_hides_a_towers_foot),
        land_test(a_mountain_shades_ground_and_meshes_beyond_the_cascades),
        land_test(hills_shade_each_other_near_and_far),
        land_test(a_still_leaves_no_trace_in_live_shadows),
        land_test(lamps_take_memory_for_the_ground_in_their_range_alone),
        land_test(a_bank_shades_the_ground_from_a_lamp_and_the_sun),
        land_test(shadows_follow_a_new_terrain),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
