/* The debug views against what the scene is known to hold. */
#include "world.h"

static wold_debug_desc showing(wold_debug_view view)
{
    wold_debug_desc desc = wold_debug_defaults();
    desc.view = view;
    return desc;
}

static stage_frame draw_with(land *l, wold_debug_desc desc, frame_kind kind)
{
    assert_ok(wold_view_set_debug(l->s->view, &desc));
    return land_draw(l, kind);
}

/* 1 for red, 2 for green and 4 for blue, over a black picture. */
static int hue_at(const stage_frame *frame, size_t pixel)
{
    const uint8_t *rgb = frame->color + 4 * pixel;
    return (rgb[0] > 100) + 2 * (rgb[1] > 100) + 4 * (rgb[2] > 100);
}

static void heat_counts_a_clusters_lights(void **state)
{
    land *l = *state;
    diorama_ground(l->d, 4);
    diorama_look(l->d, (dvec3){0, 9, 1}, (dvec3){0});
    wold_light_desc lamp = lamp_at((dvec3){0, 1, 0}, 3);
    lamp.candela = 1e-6F;
    const int counts[] = {0, 1, 8, 64}, hues[] = {0, 4, 2, 1};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        while ((int)l->d->light_count < counts[i])
            diorama_light(l->d, l->d->light_count, lamp);
        stage_frame frame = draw_with(l, showing(WOLD_DEBUG_CLUSTERS), LIVE);
        assert_int_equal(hue_at(&frame, middle_pixel(&frame)), hues[i]);
        assert_int_equal(hue_at(&frame, 0), 0);
        stage_frame_free(&frame);
    }
}

/* Up the middle column: the hues that fill a pixel or more, in order. */
static void assert_hues_upwards(const stage_frame *frame, const char *expected)
{
    size_t next = 0;
    for (size_t row = frame->pixel_count / frame->width; row-- > 0 && expected[next];)
        next += hue_at(frame, row * frame->width + frame->width / 2) == expected[next] - '0';
    assert_string_equal(expected + next, "");
}

static void cascades_and_levels_come_in_order_of_distance(void **state)
{
    land *l = *state;
    land_shape(l, (grid){1025, 1025, 1, 1}, level_ground);
    diorama_box(l->d, (dvec3){9, 1, 0}, (dvec3){1, 1, 1});
    wold_light_desc sun = sun_from(0, 60);
    sun.lux = 1e-6F;
    diorama_light(l->d, 0, sun);
    l->d->shadows = wold_shadows_defaults();
    l->d->shadows.cascade_px = 256;
    l->d->shadows.splits = WOLD_SPLITS_FIXED;
    l->d->shadows.distance_m = 200;
    stage_resize(l->s, 33, 400);
    l->d->camera.fov_y_deg = 90;
    diorama_look(l->d, (dvec3){0, 1.5, 0}, (dvec3){0, 0, -1.7});
    stage_frame frame = draw_with(l, showing(WOLD_DEBUG_CASCADES), LIVE);
    assert_hues_upwards(&frame, "1243");
    stage_frame_free(&frame);
    diorama_look(l->d, (dvec3){0, 30, 0}, (dvec3){0, 0, -40});
    frame = draw_with(l, showing(WOLD_DEBUG_LOD), LIVE);
    assert_hues_upwards(&frame, "231");
    stage_frame_free(&frame);
}

static void a_mesh_shows_its_level(void **state)
{
    land *l = *state;
    diorama_ball(l->d, (dvec3){0}, 1);
    diorama_look(l->d, (dvec3){0, 0, 9}, (dvec3){0});
    for (int lod = 0; lod < 2; lod++) {
        l->s->quality.lod = lod;
        stage_frame frame = draw_with(l, showing(WOLD_DEBUG_LOD), LIVE);
        assert_int_not_equal(hue_at(&frame, middle_pixel(&frame)), 0);
        assert_int_equal(hue_at(&frame, middle_pixel(&frame)) == 2, !lod);
        stage_frame_free(&frame);
    }
}

static void wires_lie_on_the_edges_that_are_not_hidden(void **state)
{
    land *l = *state;
    diorama_ground(l->d, 40);
    diorama_ball(l->d, (dvec3){9, -9, 3}, 6);
    l->s->quality.occlusion_culling = false;
    land_look_down(l, 60);
    stage_frame frame = draw_with(l, showing(WOLD_DEBUG_WIREFRAME), STILL);
    size_t on_wires = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
        if (!hue_at(&frame, pixel))
            continue;
        const dvec3 p = diorama_ray(l->d, pixel).start;
        const double to_edge_m =
            fmin(fabs(fmax(fabs(p.x), fabs(p.z)) - 20), fabs(fabs(p.x) - fabs(p.z)));
        assert_near(to_edge_m, 0, 1.5 * diorama_pixel_m(l->d, 1));
        on_wires++;
    }
    assert_in_range(on_wires, 4.5 * 40 / diorama_pixel_m(l->d, 1),
                    5.5 * 40 / diorama_pixel_m(l->d, 1));
    stage_frame_free(&frame);
}

static void every_image_can_be_shown_and_changes_no_other_output(void **state)
{
    land *l = *state;
    stage_resize(l->s, 64, 36);
    world_make_country(l);
    world_furnish(l);
    stage_frame plain = land_draw(l, LIVE);
    const char *names[99];
    uint32_t count = 0, varied = 0;
    wold_debug_image image = wold_debug_image_defaults();
    for (; wold_view_debug_image(l->s->view, count, &image); count++) {
        assert_true(image.width > 0 && (!count || strcmp(names[count - 1], image.name) < 0));
        names[count] = image.name;
    }
    wold_debug_desc desc = showing(WOLD_DEBUG_IMAGE);
    desc.image = "no such image";
    stage_frame chequer = draw_with(l, desc, LIVE);
    desc.slice = 1;
    desc.level = 99;
    for (uint32_t i = 0; i < count + WOLD_DEBUG_WIREFRAME - 1; i++) {
        desc.view =
            i < count ? WOLD_DEBUG_IMAGE : (wold_debug_view)(WOLD_DEBUG_CLUSTERS + i - count);
        desc.image = i < count ? names[i] : "another view";
        stage_frame frame = draw_with(l, desc, LIVE);
        if (memcmp(frame.color, chequer.color, 4 * frame.pixel_count) != 0)
            varied++;
        else
            print_error("%s shows nothing\n", desc.image);
        assert_memory_equal(frame.id, plain.id, frame.pixel_count * sizeof *frame.id);
        stage_frame_free(&frame);
    }
    assert_true(count > 15);
    assert_int_equal(varied, count + WOLD_DEBUG_WIREFRAME - 1);
    stage_frame_free(&plain);
    stage_frame_free(&chequer);
}

static void frozen_culling_keeps_what_the_other_camera_saw(void **state)
{
    land *l = *state;
    world_make_country(l);
    world_furnish(l);
    diorama_box(l->d, (dvec3){14, 9, 25}, (dvec3){6, 6, 6});
    const uint32_t behind = l->d->solid_count;
    l->s->quality.antialiasing = WOLD_ANTIALIASING_NONE;
    const wold_camera_desc walker = l->d->camera;
    wold_debug_desc frozen = showing(WOLD_DEBUG_NONE);
    frozen.culling_camera = &walker;
    stage_frame plain = land_draw(l, STILL), same = draw_with(l, frozen, STILL);
    assert_int_equal(stage_differing_pixels(&plain, &same, 0), 0);

    diorama_look(l->d, (dvec3){5, 40, 13}, (dvec3){4, 0, 10});
    stage_frame above = draw_with(l, frozen, STILL),
                thawed = draw_with(l, wold_debug_defaults(), STILL);
    assert_true(pixels_with_id(&above, 1) > 0 && pixels_with_id(&thawed, behind) > 0);
    assert_int_equal(pixels_with_id(&above, behind), 0);
    assert_int_equal(above.stats.grass_clumps, plain.stats.grass_clumps);
    assert_int_equal(above.stats.terrain_triangles, plain.stats.terrain_triangles);
    /* All that is left is where it belongs. */
    for (size_t pixel = 0; pixel < above.pixel_count; pixel++) {
        const dvec3 p = diorama_point(l->d, &above, pixel);
        if (above.id[pixel] == WOLD_GRASS_ID || above.id[pixel] == WOLD_TERRAIN_ID)
            assert_near(p.y - land_height(l, p.x, p.z), 0.3, 0.35);
    }
    assert_true(pixels_with_id(&above, WOLD_GRASS_ID) > 0);
    stage_frame_free(&plain);
    stage_frame_free(&same);
    stage_frame_free(&above);
    stage_frame_free(&thawed);
}

/* A compute shader of 8 by 8 that does nothing, assembled from SPIR-V's specification. */
// clang-format off
static const uint32_t idle_shader[] = {
    0x07230203, 0x00010000, 0, 5, 0, /* the header */
    2 << 16 | 17, 1,                 /* OpCapability Shader */
    3 << 16 | 14, 0, 1,              /* OpMemoryModel Logical GLSL450 */
    5 << 16 | 15, 5, 1, 0x6E69616D, 0, /* OpEntryPoint GLCompute %1 "main" */
    6 << 16 | 16, 1, 17, 8, 8, 1,    /* OpExecutionMode %1 LocalSize 8 8 1 */
    2 << 16 | 19, 2,                 /* %2 = OpTypeVoid */
    3 << 16 | 33, 3, 2,              /* %3 = OpTypeFunction %2 */
    5 << 16 | 54, 2, 1, 0, 3,        /* %1 = OpFunction %2 None %3 */
    2 << 16 | 248, 4,                /* %4 = OpLabel */
    1 << 16 | 253, 1 << 16 | 56,     /* OpReturn, OpFunctionEnd */
};
// clang-format on

static void a_replaced_shader_is_used_at_once(void **state)
{
    land *l = *state;
    stage *s = l->s;
    const char *path = "features/tonemap/tonemap.comp";
    uint32_t index = 0;
    while (strcmp(wold_shader_path(index), path) != 0)
        index++;
    assert_null(wold_shader_path(9999));
    diorama_ground(l->d, 4);
    diorama_look(l->d, (dvec3){0, 9, 1}, (dvec3){0});
    const uint32_t before = land_stats(l, LIVE).pipelines_compiled;
    stage_expect_error(
        s, wold_renderer_replace_shader(s->renderer, "none.comp", idle_shader, sizeof idle_shader),
        WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_renderer_replace_shader(s->renderer, path, idle_shader + 1, 40),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_int_equal(land_stats(l, LIVE).pipelines_compiled, before);

    stage_uniform_sky(s, 50);
    stage_frame lit = land_draw(l, LIVE);
    assert_ok(wold_renderer_replace_shader(s->renderer, path, idle_shader, sizeof idle_shader));
    assert_int_equal(land_stats(l, LIVE).pipelines_compiled, lit.stats.pipelines_compiled + 1);
    /* Nothing writes the picture now, so it stays whatever it is. */
    stage_frame bright = land_draw(l, LIVE);
    stage_uniform_sky(s, 0);
    stage_frame dark = land_draw(l, LIVE);
    assert_memory_equal(bright.color, dark.color, 4 * dark.pixel_count);

    stage_uniform_sky(s, 50);
    assert_ok(wold_renderer_replace_shader(s->renderer, path, NULL, 0));
    stage_frame restored = land_draw(l, LIVE);
    assert_memory_equal(restored.color, lit.color, 4 * lit.pixel_count);
    stage_frame_free(&lit);
    stage_frame_free(&bright);
    stage_frame_free(&dark);
    stage_frame_free(&restored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(heat_counts_a_clusters_lights),
        land_test(cascades_and_levels_come_in_order_of_distance),
        land_test(a_mesh_shows_its_level),
        land_test(wires_lie_on_the_edges_that_are_not_hidden),
        land_test(every_image_can_be_shown_and_changes_no_other_output),
        land_test(frozen_culling_keeps_what_the_other_camera_saw),
        land_test(a_replaced_shader_is_used_at_once),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
