/* What the ground shows where: layers, masks, tint, photo and roads, against their rules. Colours
 * are read as albedos, between those of black and white ground under the same sky. */
#include "land.h"

static const dvec3 red = {1, 0, 0}, green = {0, 1, 0}, blue = {0, 0, 1};

static stage_frame draw_colored(land *l, float grey)
{
    const wold_ground_layer_desc layer = plain_layer(grey, grey, grey), layers[] = {layer, layer};
    wold_terrain_desc terrain = wold_terrain_defaults();
    terrain.heightfield = l->field;
    terrain.layers = layers;
    terrain.layer_count = 2; /* a road may name the second */
    terrain.detail = 0;
    assert_ok(wold_scene_set_terrain(l->s->scene, &terrain));
    return land_draw(l, STILL);
}

/* A frame whose radiance is the albedo. */
static stage_frame draw_albedo(land *l)
{
    stage_uniform_sky(l->s, 1);
    stage_frame black = draw_colored(l, 0), white = draw_colored(l, 1);
    land_lay(l);
    stage_frame frame = land_draw(l, STILL);
    for (size_t i = 0; i < 3 * frame.pixel_count; i++)
        frame.radiance[i] =
            (frame.radiance[i] - black.radiance[i]) / (white.radiance[i] - black.radiance[i]);
    stage_frame_free(&black);
    stage_frame_free(&white);
    return frame;
}

static dvec3 color_at(const stage_frame *frame, size_t pixel)
{
    return dvec3_of_floats(frame->radiance + 3 * pixel);
}

/* The albedo that a point should have; NaN where it may have any. */
typedef dvec3 painter(dvec3 point);
static const dvec3 any = {NAN, NAN, NAN};

static void check_colors(land *l, painter *expected, double tolerance)
{
    stage_frame frame = draw_albedo(l);
    size_t compared = 0;
    double worst = 0;
    dvec3 where = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (!frame.id[pixel])
            continue;
        const dvec3 point = diorama_point(l->d, &frame, pixel), color = expected(point);
        if (isnan(color.x))
            continue;
        compared++;
        const dvec3 off = dvec3_subtract(color_at(&frame, pixel), color);
        const double error = fmax(fabs(off.x), fmax(fabs(off.y), fabs(off.z)));
        if (!(error <= worst)) {
            worst = error;
            where = point;
        }
    }
    assert_true(compared > frame.pixel_count / 4);
    diorama_case(l->d, "at %.1f, %.1f, %.1f", where.x, where.y, where.z);
    diorama_record(l->d, "albedo", worst, tolerance);
    stage_frame_free(&frame);
}

static void lay_primaries(land *l, uint32_t count)
{
    l->layers[0] = plain_layer(1, 0, 0);
    l->layers[1] = plain_layer(0, 1, 0);
    l->layers[2] = plain_layer(0, 0, 1);
    l->terrain.layer_count = count;
}

/* Green between two values, red outside them, and half of each at them. */
static dvec3 band(double value, double low, double high, double blend)
{
    const double inside = fmin(value - low, high - value) / blend;
    if (fabs(inside) < 0.01)
        return (dvec3){0.5, 0.5, 0};
    return inside > 0.55 ? green : inside < -0.55 ? red : any;
}

/* Its slope is 1 in 50 more with each metre from the middle. */
static double bowl(double x_m, double z_m)
{
    return (x_m * x_m + z_m * z_m) / 100;
}

static dvec3 by_slope(dvec3 point)
{
    return band(atan(hypot(point.x, point.z) / 50) / radians(1), 20, 40, 6);
}

static dvec3 by_altitude(dvec3 point)
{
    return band(point.y, 8, 25, 4);
}

static void layers_follow_slope_and_altitude(void **state)
{
    land *l = *state;
    l->d->origin = (dvec3){500, 1200, -300};
    land_shape(l, (grid){201, 301, 1, 0.5}, bowl);
    land_look_down(l, 80);
    lay_primaries(l, 2);
    l->layers[1].slope_deg[0] = 20;
    l->layers[1].slope_deg[1] = 40;
    l->layers[1].slope_blend_deg = 6;
    check_colors(l, by_slope, 0.03);

    lay_primaries(l, 2);
    l->layers[1].altitude_m[0] = 1208;
    l->layers[1].altitude_m[1] = 1225;
    l->layers[1].altitude_blend_m = 4;
    check_colors(l, by_altitude, 0.03);
}

static dvec3 all_green(dvec3 point)
{
    (void)point;
    return green;
}

/* Their least slope is 0, and the blend around that must not thin them on level ground. */
static void the_last_layer_without_rules_covers_all(void **state)
{
    land *l = *state;
    land_shape(l, (grid){201, 201, 1, 1}, bowl);
    land_look_down(l, 80);
    for (uint32_t i = 0; i < WOLD_MAX_GROUND_LAYERS; i++)
        l->layers[i] = plain_layer(1, 0, (float)i / 8);
    l->layers[WOLD_MAX_GROUND_LAYERS - 1] = plain_layer(0, 1, 0);
    l->terrain.layer_count = WOLD_MAX_GROUND_LAYERS;
    check_colors(l, all_green, 0.01);
}

/* The maps below lie on ground of 120 by 60 m, and are each in four quarters. */
static const grid oblong = {61, 41, 2, 1.5};

enum {
    NORTH_WEST,
    NORTH_EAST,
    SOUTH_WEST,
    SOUTH_EAST
};

static int quarter_of_texel(size_t texel, size_t width, size_t height)
{
    return (texel % width >= width / 2) + 2 * (texel / width >= height / 2);
}

static dvec3 by_quarter(dvec3 point, const dvec3 colors[4])
{
    if (fabs(point.x) < 3 || fabs(point.z) < 3)
        return any;
    return colors[(point.x > 0) + 2 * (point.z > 0)];
}

static wold_mask quartered_mask(uint8_t *values, uint32_t width, uint32_t height,
                                const uint8_t quarters[4])
{
    for (size_t i = 0; i < (size_t)width * height; i++)
        values[i] = quarters[quarter_of_texel(i, width, height)];
    return (wold_mask){values, width, height};
}

static dvec3 by_covers(dvec3 point)
{
    return by_quarter(point, (const dvec3[]){red, green, blue, blue});
}

static dvec3 by_weights(dvec3 point)
{
    const double third = 1.0 / 3;
    return by_quarter(point,
                      (const dvec3[]){green, {0.5, 0, 0.5}, {0, 0.5, 0.5}, {third, third, third}});
}

static dvec3 by_weights_and_the_rest(dvec3 point)
{
    const double third = 1.0 / 3;
    return by_quarter(
        point,
        (const dvec3[]){{0.65, 0.35, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}, {third, third, third}});
}

static void masks_cover_in_order_or_share_as_weights(void **state)
{
    land *l = *state;
    uint8_t values[3][100 * 64];
    land_shape(l, oblong, level_ground);
    land_look_down(l, 70);
    lay_primaries(l, 3);
    l->layers[1].mask = quartered_mask(values[1], 100, 64, (const uint8_t[]){0, 255, 0, 255});
    l->layers[2].mask = quartered_mask(values[2], 62, 38, (const uint8_t[]){0, 0, 255, 255});
    check_colors(l, by_covers, 0.01);

    l->terrain.masks_are_weights = true;
    l->layers[0].mask = quartered_mask(values[0], 64, 64, (const uint8_t[]){0, 128, 0, 85});
    l->layers[1].mask = quartered_mask(values[1], 100, 64, (const uint8_t[]){90, 0, 255, 85});
    l->layers[2].mask = quartered_mask(values[2], 62, 38, (const uint8_t[]){0, 128, 255, 85});
    check_colors(l, by_weights, 0.03);
    l->layers[0].mask = (wold_mask){0};
    check_colors(l, by_weights_and_the_rest, 0.03);
}

static dvec3 by_paint(dvec3 point)
{
    return by_quarter(point, (const dvec3[]){blue, red, {0.4, 0, 0.6}, {0.32, 0.2, 0.48}});
}

/* The rules give blue all over. Green is in the second image, and has no cover of its own. */
static void paint_lies_over_the_rules_in_order(void **state)
{
    land *l = *state;
    uint8_t values[2][100 * 64];
    land_shape(l, oblong, level_ground);
    land_look_down(l, 70);
    lay_primaries(l, 6);
    l->layers[1].cover = 0;
    l->layers[3] = l->layers[4] = l->layers[5] = l->layers[1];
    l->layers[0].paint = quartered_mask(values[0], 100, 64, (const uint8_t[]){0, 255, 102, 102});
    l->layers[5].paint = quartered_mask(values[1], 62, 38, (const uint8_t[]){0, 0, 0, 51});
    check_colors(l, by_paint, 0.03);
}

/* The stride is the old size, so what follows one layer is the next and not its paint. */
static void layers_from_before_paint_still_work(void **state)
{
    land *l = *state;
    const size_t old_bytes = offsetof(wold_ground_layer_desc, paint);
    land_shape(l, oblong, level_ground);
    land_look_down(l, 70);
    lay_primaries(l, 2);
    l->layers[0].struct_size = l->layers[1].struct_size = old_bytes;
    memmove((char *)l->layers + old_bytes, &l->layers[1], old_bytes);
    check_colors(l, all_green, 0.01);
}

static wold_texture quartered_texture(land *l, const uint8_t quarters[4][4])
{
    uint8_t texels[128 * 64][4];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        memcpy(texels[i], quarters[quarter_of_texel(i, 128, 64)], 4);
    return stage_texture(l->s, WOLD_TEXTURE_SRGB8, 128, 64, texels);
}

/* 188 is a half in sRGB. */
static const uint8_t flag[4][4] = {
    {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 0}};

static dvec3 by_tint(dvec3 point)
{
    return by_quarter(point,
                      (const dvec3[]){{0.8, 0, 0}, {0, 0.6, 0}, {0, 0, 0.4}, {0.4, 0.3, 0.2}});
}

static dvec3 by_photo(dvec3 point)
{
    return by_quarter(point, (const dvec3[]){red, green, blue, {0.8, 0.6, 0.4}});
}

/* Its top points east, and it spans 80 by 40 m around 10, -5. There is none beyond its edges. */
static dvec3 by_turned_photo(dvec3 point)
{
    const dvec3 in_photo = {point.z + 5, 0, -(point.x - 10)};
    const double beyond_m = fmax(fabs(in_photo.x) - 20, fabs(in_photo.z) - 40);
    return beyond_m > 2 ? (dvec3){0.8, 0.6, 0.4} : beyond_m > -2 ? any : by_photo(in_photo);
}

static void the_tint_multiplies_and_the_photo_replaces(void **state)
{
    land *l = *state;
    const dvec3 origin = l->d->origin = (dvec3){700000.3, 0, -5000000.6};
    land_shape(l, oblong, level_ground);
    land_look_down(l, 70);
    l->layers[0] = plain_layer(0.8F, 0.6F, 0.4F);
    l->terrain.tint = quartered_texture(l, flag);
    check_colors(l, by_tint, 0.01);

    l->terrain.photo = l->terrain.tint;
    l->terrain.tint = (wold_texture){0};
    check_colors(l, by_photo, 0.01);

    memcpy(l->terrain.photo_u, (double[]){0, 1.0 / 40, 0.5 - (origin.z - 5) / 40},
           sizeof l->terrain.photo_u);
    memcpy(l->terrain.photo_v, (double[]){-1.0 / 80, 0, 0.5 + (origin.x + 10) / 80},
           sizeof l->terrain.photo_v);
    check_colors(l, by_turned_photo, 0.01);
}

static dvec3 mean_color(const stage_frame *frame)
{
    dvec3 sum = {0};
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++)
        sum = dvec3_add(sum, color_at(frame, pixel));
    return dvec3_scale(sum, 1 / (double)frame->pixel_count);
}

static void grass_takes_the_photos_color(void **state)
{
    land *l = *state;
    land_shape(l, oblong, level_ground);
    stage_uniform_sky(l->s, 1);
    l->layers[0].grass = 1;
    l->terrain.photo = stage_texture(l->s, WOLD_TEXTURE_SRGB8, 1, 1, flag[0]);
    land_lay(l);
    const wold_grass_desc grass = wold_grass_defaults();
    assert_ok(wold_scene_set_grass(l->s->scene, &grass));
    for (int far = 0; far < 2; far++) {
        diorama_look(l->d, (dvec3){1, far ? 200 : 2, 0}, (dvec3){0});
        stage_frame frame = land_draw(l, STILL);
        assert_int_equal(frame.stats.grass_clumps == 0, far);
        const dvec3 color = color_at(&frame, middle_pixel(&frame));
        assert_true(color.x > 0.3 && color.y < 0.05);
        stage_frame_free(&frame);
    }
}

static void half_a_cover_shows_where_it_is_higher(void **state)
{
    land *l = *state;
    land_shape(l, oblong, level_ground);
    stage_resize(l->s, 384, 288);
    land_look_down(l, 40); /* so near that the pattern keeps its size */
    const uint8_t stones[4][4] = {
        {0, 255, 0, 255}, {0, 0, 255, 0}, {0, 0, 255, 0}, {0, 255, 0, 255}};
    l->layers[0] = l->layers[1] = plain_layer(1, 1, 1);
    l->layers[0].color =
        stage_texture(l->s, WOLD_TEXTURE_SRGB8, 1, 1, (const uint8_t[]){255, 0, 0, 128});
    l->layers[1].color = quartered_texture(l, stones);
    l->layers[1].size_m = 8;
    l->layers[1].cover = 0.5F;
    l->terrain.layer_count = 2;
    stage_frame frame = draw_albedo(l);
    const dvec3 color = mean_color(&frame);
    assert_near(color.x, 0.5, 0.15);
    assert_true(color.y > 4 * color.z); /* a plain mix has a quarter of each */
    stage_frame_free(&frame);
}

static void lay_noise(land *l, float size_m)
{
    uint8_t texels[16 * 16][4];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        memset(texels[i], (int)stage_random(l->s, 60, 255), 4);
    l->layers[0] = plain_layer(1, 1, 1);
    l->layers[0].color = stage_texture(l->s, WOLD_TEXTURE_SRGB8, 16, 16, texels);
    l->layers[0].size_m = size_m;
}

/* The mean squared difference between pixels that are so far apart. */
static double contrast_over(const stage_frame *frame, uint32_t columns, uint32_t rows)
{
    mean squares = {0};
    const size_t step = (size_t)rows * frame->width + columns;
    for (size_t start = 0; start + step < frame->pixel_count; start += frame->width)
        for (size_t pixel = start; pixel + columns < start + frame->width; pixel++)
            mean_add(&squares, pow(nits_at(frame, pixel) - nits_at(frame, pixel + step), 2));
    return mean_of(squares);
}

static void a_texture_does_not_repeat(void **state)
{
    land *l = *state;
    land_shape(l, oblong, level_ground);
    stage_resize(l->s, 384, 288);
    land_look_down(l, 18);
    lay_noise(l, 4); /* which is 64 pixels */
    stage_frame frame = draw_albedo(l);
    const double unrelated = contrast_over(&frame, 90, 27);
    assert_true(unrelated > 0.01);
    /* With plain tiling these would be 0. */
    assert_true(contrast_over(&frame, 128, 0) > 0.6 * unrelated);
    assert_true(contrast_over(&frame, 0, 128) > 0.6 * unrelated);
    stage_frame_free(&frame);
}

static double cliff(double x_m, double z_m)
{
    (void)x_m;
    return -6 * z_m;
}

static void a_cliff_does_not_stretch_its_texture(void **state)
{
    land *l = *state;
    land_shape(l, oblong, cliff);
    land_look_down(l, 8);
    diorama_look(l->d, (dvec3){0, 5, 30}, (dvec3){0});
    lay_noise(l, 6);
    stage_frame frame = draw_albedo(l);
    /* Projected from above, it would be a thirtieth. */
    assert_near(contrast_over(&frame, 0, 1) / contrast_over(&frame, 1, 0), 1, 0.35);
    stage_frame_free(&frame);
}

static void detail_adds_bumps_between_coarse_vertices(void **state)
{
    land *l = *state;
    land_shape(l, (grid){33, 33, 90, 90}, cliff);
    land_look_down(l, 100);
    const dvec3 normal = dvec3_unit((dvec3){0, 1, 6});
    double tilts[3];
    for (int detail = 0; detail < 3; detail++) {
        l->terrain.detail = (float)detail;
        land_lay(l);
        stage_frame frame = land_draw(l, STILL);
        mean tilt = {0};
        for (size_t i = 0; i < frame.pixel_count; i++)
            mean_add(&tilt,
                     dvec3_length(dvec3_subtract(dvec3_of_floats(frame.normal + 3 * i), normal)));
        tilts[detail] = mean_of(tilt);
        stage_frame_free(&frame);
    }
    assert_near(tilts[0], 0, 0.005);
    assert_true(tilts[1] > 0.02 && tilts[2] > 1.3 * tilts[1]);
}

/* A road of 6 m frays over its outer 90 cm, and colours nothing that is half a pixel beyond. */
static dvec3 beside_road(double distance_m)
{
    return fabs(distance_m) < 2.1 ? green : fabs(distance_m) > 3.3 ? red : any;
}

static dvec3 by_straight_road(dvec3 point)
{
    return beside_road(0.6 * point.x - 0.8 * point.z);
}

static dvec3 by_ring_road(dvec3 point)
{
    return beside_road(hypot(point.x - 5, point.z) - 24);
}

static void build_road(land *l, grid size, const double *points_m, uint32_t count, bool closed)
{
    land_shape(l, size, bowl);
    wold_road_desc road = wold_road_defaults();
    road.points_m = points_m;
    road.point_count = count;
    road.width_m = 6;
    road.closed = closed;
    road.levels = closed;
    road.layer = closed ? 1 : WOLD_LAST_LAYER;
    lay_primaries(l, closed ? 3 : 2);
    l->layers[1].cover = l->layers[2].cover = 0;
    land_dig(l, &road, NULL);
}

static void roads_lie_along_their_splines(void **state)
{
    land *l = *state;
    stage_resize(l->s, 193, 109);
    land_look_down(l, 64);
    double ring_m[16][3];
    for (int i = 0; i < 16; i++)
        memcpy(ring_m[i], (double[]){5 + 24 * cos(i * PI / 8), NAN, 24 * sin(i * PI / 8)},
               sizeof *ring_m);
    /* The second grid's cells are far wider than the road. */
    const grid grids[] = {{129, 129, 2, 2}, {9, 12, 30, 21}};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        build_road(l, grids[i], (const double[]){-80, NAN, -60, 80, NAN, 60}, 2, false);
        check_colors(l, by_straight_road, 0.05);
        build_road(l, grids[i], ring_m[0], 16, true);
        check_colors(l, by_ring_road, 0.05);
    }
}

static void a_road_stays_in_place_on_coarse_levels(void **state)
{
    land *l = *state;
    stage_resize(l->s, 193, 109);
    land_look_down(l, 64);
    l->landscape.cell_px = 48;
    build_road(l, (grid){1025, 1025, 0.25, 0.25}, (const double[]){-80, NAN, -60, 80, NAN, 60}, 2,
               false);
    check_colors(l, by_straight_road, 0.05);
}

static void a_roads_relief_shifts_its_texture_from_the_side_alone(void **state)
{
    land *l = *state;
    land_shape(l, oblong, level_ground);
    wold_road_desc road = wold_road_defaults();
    road.points_m = (const double[]){-50, NAN, 0, 50, NAN, 0};
    road.point_count = 2;
    road.width_m = 8;
    land_dig(l, &road, NULL);
    lay_noise(l, 8);
    l->layers[1] = l->layers[0];
    l->layers[1].cover = 0;
    l->terrain.layer_count = 2;
    stage_uniform_sky(l->s, 1);
    land_look_down(l, 3);
    size_t shifted[2];
    for (int side = 0; side < 2; side++) {
        diorama_look(l->d, (dvec3){-6.0 * side, 4, 0}, (dvec3){0});
        stage_frame frames[2];
        for (int deep = 0; deep < 2; deep++) {
            l->layers[1].relief_m = 0.2F * (float)deep;
            land_lay(l);
            frames[deep] = land_draw(l, STILL);
        }
        shifted[side] = stage_differing_pixels(&frames[0], &frames[1], 0.02);
        stage_frame_free(&frames[0]);
        stage_frame_free(&frames[1]);
    }
    assert_in_range(shifted[0], 0, l->s->width * l->s->height / 50);
    assert_true(shifted[1] > l->s->width * l->s->height / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(layers_follow_slope_and_altitude),
        land_test(the_last_layer_without_rules_covers_all),
        land_test(masks_cover_in_order_or_share_as_weights),
        land_test(paint_lies_over_the_rules_in_order),
        land_test(layers_from_before_paint_still_work),
        land_test(the_tint_multiplies_and_the_photo_replaces),
        land_test(grass_takes_the_photos_color),
        land_test(half_a_cover_shows_where_it_is_higher),
        land_test(a_texture_does_not_repeat),
        land_test(a_cliff_does_not_stretch_its_texture),
        land_test(detail_adds_bumps_between_coarse_vertices),
        land_test(roads_lie_along_their_splines),
        land_test(a_road_stays_in_place_on_coarse_levels),
        land_test(a_roads_relief_shifts_its_texture_from_the_side_alone),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
