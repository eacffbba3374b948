/* Clusters and tiles against trying every light, decal and probe at every pixel. */
#include "../support/stage.h"

static void add_lights(stage *s, uint32_t count, stage_point low, stage_point high, float range_m)
{
    for (uint32_t i = 0; i < count; i++) {
        wold_light_desc light = stage_lamp(stage_random_point(s, low, high), 10,
                                           range_m * (float)stage_random(s, 0.3, 1));
        for (int axis = 0; axis < 3; axis++) {
            light.color[axis] = (float)stage_random(s, 0.1, 1);
            light.direction[axis] = (float)stage_random(s, -1, 1);
        }
        light.type = i % 3 ? WOLD_LIGHT_POINT : WOLD_LIGHT_SPOT;
        light.outer_angle_deg = (float)stage_random(s, 5, 90);
        assert_ok(wold_light_create(s->scene, &light, NULL));
    }
}

/* Ground with boxes, some of glass, and lights among them, all within `reach_m` of the origin. */
static void add_town(stage *s, uint32_t lights, double reach_m, float range_m)
{
    wold_material_desc glossy = wold_material_defaults();
    glossy.roughness = 0.4F;
    const wold_material solid = stage_material(s, glossy);
    glossy.alpha_mode = WOLD_ALPHA_BLEND;
    glossy.base_color[3] = 0.5F;
    const wold_material glass = stage_material(s, glossy);
    const wold_mesh box = stage_box(s, (float)reach_m / 12);
    const stage_point low = {-reach_m, 0.05, -reach_m};
    const stage_point high = {reach_m, range_m / 2, reach_m};
    stage_add(s, stage_plane(s, 4 * (float)reach_m), solid, (stage_point){0});
    for (int i = 0; i < 40; i++)
        stage_add(s, box, i % 5 ? solid : glass, stage_random_point(s, low, high));
    add_lights(s, lights, low, high, range_m);
    stage_resize(s, 200, 132); /* 4 by 3 tiles, the last ones partly filled */
}

static void assert_culling_changes_nothing(stage *s, uint32_t samples)
{
    s->quality.light_culling = s->quality.tile_binning = true;
    stage_frame tiled = stage_draw(s, samples);
    s->quality.tile_binning = false;
    stage_frame culled = stage_draw(s, samples);
    s->quality.light_culling = false;
    stage_frame all = stage_draw(s, samples);
    size_t lit = 0;
    for (size_t i = 0; i < all.pixel_count; i++)
        lit += all.radiance[3 * i] > 0;
    assert_in_range(lit, all.pixel_count / 5, all.pixel_count);
    /* A compiler may order the arithmetic of the two loops differently. */
    assert_int_equal(stage_differing_pixels(&all, &culled, 1e-5), 0);
    assert_int_equal(stage_differing_pixels(&tiled, &culled, 1e-5), 0);
    stage_frame_free(&tiled);
    stage_frame_free(&culled);
    stage_frame_free(&all);
}

static void look_from_600_m(stage *s)
{
    wold_camera_desc camera = stage_camera((stage_point){0, 300, 520}, (stage_point){0, 0, 0});
    camera.fov_y_deg = 7;
    assert_ok(wold_view_set_camera(s->view, &camera));
}

static void a_thousand_lights_near_and_far(void **state)
{
    stage *s = *state;
    add_town(s, 1024, 40, 6);
    for (int i = 0; i < 4; i++) {
        const stage_point eye =
            stage_random_point(s, (stage_point){-30, 0.3, -30}, (stage_point){30, 4, 30});
        stage_look(s, eye, (stage_point){0, -4, 0});
        assert_culling_changes_nothing(s, 1);
    }
    look_from_600_m(s);
    assert_culling_changes_nothing(s, 1);
}

static void sixteen_thousand_lights_near_and_far(void **state)
{
    stage *s = *state;
    add_town(s, 16384, 60, 3);
    stage_look(s, (stage_point){5, 7, 50}, (stage_point){0, -8, 0});
    assert_culling_changes_nothing(s, 1);
    look_from_600_m(s);
    assert_culling_changes_nothing(s, 1);
}

static void lights_too_many_for_the_lists_are_not_dropped(void **state)
{
    stage *s = *state;
    add_town(s, 200, 20, 60);
    add_lights(s, 33, (stage_point){-20, 1, -20}, (stage_point){20, 5, 20}, 0);
    stage_look(s, (stage_point){0, 3, 18}, (stage_point){0, 0, 0});
    assert_culling_changes_nothing(s, 1);
}

static void jittered_orthographic_and_tiny_scenes(void **state)
{
    stage *s = *state;
    add_town(s, 300, 0.05, 0.015F);
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    wold_camera_desc camera = stage_camera((stage_point){0.01, 0.02, 0.04}, (stage_point){0, 0, 0});
    camera.near_m = 0.001F;
    assert_ok(wold_view_set_camera(s->view, &camera));
    assert_culling_changes_nothing(s, 4);

    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = 0.06F;
    camera.near_m = -1;
    camera.far_m = 1;
    assert_ok(wold_view_set_camera(s->view, &camera));
    assert_culling_changes_nothing(s, 4);
}

static wold_transform random_box(stage *s, stage_point place, double side_m)
{
    double turn_deg[3];
    float size_m[3];
    for (int axis = 0; axis < 3; axis++) {
        turn_deg[axis] = stage_random(s, 0, 360);
        size_m[axis] = (float)(side_m * stage_random(s, 0.1, 1));
    }
    return stage_box_at(place, turn_deg, size_m);
}

static void add_decals(stage *s, uint32_t count, stage_point low, stage_point high, double side_m)
{
    wold_material paints[8];
    for (size_t i = 0; i < 8; i++) {
        wold_material_desc paint = stage_glow((float)(i & 1), (float)(i & 2), (float)i);
        paint.alpha_mode = WOLD_ALPHA_BLEND;
        paint.base_color[3] = 0.3F;
        paints[i] = stage_material(s, paint);
    }
    wold_decal_desc desc = wold_decal_defaults();
    desc.fade_start_deg = desc.fade_end_deg = 180;
    desc.softness = 0;
    for (uint32_t i = 0; i < count; i++) {
        desc.transform = random_box(s, stage_random_point(s, low, high), side_m);
        desc.material = paints[i % 8];
        desc.order = (int32_t)stage_random(s, -3, 3);
        assert_ok(wold_decal_create(s->scene, &desc, NULL));
    }
}

static void four_thousand_decals_in_view(void **state)
{
    stage *s = *state;
    add_town(s, 40, 36, 6);
    add_decals(s, 4096, (stage_point){-36, 0, -36}, (stage_point){36, 0.3, 36}, 4);
    stage_look(s, (stage_point){0, 75, 45}, (stage_point){0});
    assert_culling_changes_nothing(s, 1);
    look_from_600_m(s);
    assert_culling_changes_nothing(s, 1);
}

static void the_camera_inside_lights_decals_and_probes(void **state)
{
    stage *s = *state;
    const stage_point low = {-3, 0.3, -3};
    const stage_point high = {3, 2, 3};
    add_town(s, 20, 12, 9);
    add_lights(s, 45, low, high, 12);
    add_decals(s, 45, low, high, 14);
    stage_uniform_sky(s, 0.2F);
    wold_probe_desc probe = wold_probe_defaults();
    probe.face_px = 64;
    probe.bounces = 1;
    for (int i = 0; i < 4; i++) {
        probe.transform = random_box(s, stage_random_point(s, low, high), 14);
        probe.blend_m = (float)i;
        assert_ok(wold_probe_create(s->scene, &probe, NULL));
    }
    for (int i = 0; i < 12; i++) {
        wold_camera_desc camera =
            stage_camera(stage_random_point(s, low, high),
                         stage_random_point(s, (stage_point){-9, -9, -9}, (stage_point){9, -2, 9}));
        camera.fov_y_deg = (float)stage_random(s, 20, 140);
        camera.projection = i % 4 == 3 ? WOLD_ORTHOGRAPHIC : WOLD_PERSPECTIVE;
        camera.near_m = i % 4 == 3 ? -10 : 0.1F;
        assert_ok(wold_view_set_camera(s->view, &camera));
        assert_culling_changes_nothing(s, 0);
    }
}

/* The pixels that it would have, if it were there. */
static size_t pixels_of_box(stage *s, wold_mesh cube, wold_transform place, float grown_m)
{
    for (size_t axis = 0; axis < 3; axis++) {
        float *column = place.basis + 3 * axis;
        const float scale = 1 + 2 * grown_m / hypotf(hypotf(column[0], column[1]), column[2]);
        for (size_t i = 0; i < 3; i++)
            column[i] *= scale;
    }
    wold_material_desc both_sides = wold_material_defaults();
    both_sides.double_sided = true;
    wold_instance_desc desc = stage_instance(cube, stage_material(s, both_sides), (stage_point){0});
    desc.transform = place;
    desc.id = 77;
    wold_instance box;
    assert_ok(wold_instance_create(s->scene, &desc, &box));
    stage_frame frame = stage_draw(s, 0);
    size_t count = 0;
    for (size_t i = 0; i < frame.pixel_count; i++)
        count += frame.id[i] == 77;
    stage_frame_free(&frame);
    assert_ok(wold_instance_destroy(s->scene, box));
    return count;
}

static void a_box_is_called_hidden_only_if_it_is_and_mostly_then(void **state)
{
    enum {
        BOXES = 70
    };
    stage *s = *state;
    const wold_material chalk = stage_material(s, stage_chalk(0.5F));
    stage_add(s, stage_plane(s, 100), chalk, (stage_point){0});
    stage_add(s, stage_box(s, 5), chalk, (stage_point){-1, 2.5, 0});
    stage_look(s, (stage_point){0, 3, 9}, (stage_point){0, 2, 0});
    stage_resize(s, 300, 170);
    wold_transform boxes[BOXES];
    for (int i = 0; i < BOXES; i++)
        boxes[i] = random_box(
            s, stage_random_point(s, (stage_point){-9, -3, -7}, (stage_point){9, 7, 11}), 3);
    boxes[0] = random_box(s, (stage_point){0, 3, 9}, 5);

    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = 0;
    frame.boxes = boxes;
    frame.box_count = BOXES;
    wold_ticket ticket;
    bool visible[BOXES];
    stage_expect_error(s, wold_view_draw(s->view, &frame, NULL), WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_ok(wold_view_draw(s->view, &frame, &ticket));
    stage_expect_error(s, wold_view_read_boxes(s->view, ticket, visible, 3),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_ok(wold_view_read_boxes(s->view, ticket, visible, BOXES));
    const wold_mesh cube = stage_box(s, 1);
    int hidden = 0;
    for (int i = 0; i < BOXES; i++) {
        /* Half a metre is six pixels, at the farthest. */
        assert_int_equal(pixels_of_box(s, cube, boxes[i], visible[i] ? 0.5F : 0) > 0, visible[i]);
        hidden += !visible[i];
    }
    assert_in_range(hidden, 15, BOXES - 15);
}

static void culling_buffers_stay_under_a_megabyte_at_1080p(void **state)
{
    stage *s = *state;
    add_lights(s, 1024, (stage_point){-40, 0, -80}, (stage_point){40, 3, 0}, 6);
    stage_resize(s, 1920, 1080);
    stage_frame frame = stage_draw(s, 0);
    assert_in_range(frame.stats.light_culling_bytes, 300000, 1000000);
    stage_frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_thousand_lights_near_and_far),
        stage_test(sixteen_thousand_lights_near_and_far),
        stage_test(lights_too_many_for_the_lists_are_not_dropped),
        stage_test(jittered_orthographic_and_tiny_scenes),
        stage_test(four_thousand_decals_in_view),
        stage_test(the_camera_inside_lights_decals_and_probes),
        stage_test(a_box_is_called_hidden_only_if_it_is_and_mostly_then),
        stage_test(culling_buffers_stay_under_a_megabyte_at_1080p),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
