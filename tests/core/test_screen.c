/* Occlusion, reflections and contact shadows against form factors and against mirrored geometry. */
#include "../support/stage.h"

static wold_instance add_block(stage *s, wold_material_desc material, stage_point place, float x_m,
                               float y_m, float z_m)
{
    wold_instance_desc desc = stage_instance(stage_box(s, 1), stage_material(s, material), place);
    desc.transform = stage_box_at(place, NULL, (const float[]){x_m, y_m, z_m});
    desc.shadowless = true;
    wold_instance made;
    assert_ok(wold_instance_create(s->scene, &desc, &made));
    return made;
}

static wold_instance add_floor(stage *s, wold_material_desc material)
{
    return stage_add(s, stage_plane(s, 2000), stage_material(s, material), (stage_point){0});
}

static void an_open_plane_is_left_as_it_is(void **state)
{
    stage *s = *state;
    add_floor(s, stage_chalk(0.1F));
    stage_uniform_sky(s, 10);
    stage_from_screen(s, 4, 0, 0);
    stage_resize(s, 131, 73);
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    for (int i = 0; i < 16; i++) {
        wold_camera_desc camera =
            stage_camera((stage_point){0, pow(10, stage_random(s, -0.5, 2)), 0},
                         (stage_point){stage_random(s, -9, 9), 0, -i});
        camera.up[0] = (float)stage_random(s, -1, 1);
        camera.fov_y_deg = (float)stage_random(s, 10, 110);
        camera.projection = i % 4 == 1 ? WOLD_ORTHOGRAPHIC : WOLD_PERSPECTIVE;
        assert_ok(wold_view_set_camera(s->view, &camera));
        stage_frame frame = stage_draw(s, 1);
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            if (frame.id[pixel])
                assert_share(frame.radiance[3 * pixel], 1, 0.01);
        assert_true(stage_covered_pixels(&frame) > frame.pixel_count / 4);
        stage_frame_free(&frame);
    }
}

/* A long wall of height h at a distance d hides (1 - d / hypot(d, h)) / 2 of a floor's sky. The
 * floor is so dark that nothing is taken to bounce. */
static void a_wall_hides_its_form_factor_from_the_floor(void **state)
{
    stage *s = *state;
    add_floor(s, stage_chalk(0.001F));
    add_block(s, stage_chalk(0), (stage_point){0, 0.5, -0.1}, 60, 1, 0.2F);
    stage_uniform_sky(s, 1000);
    stage_from_screen(s, 4, 0, 0);
    stage_resize(s, 256, 256);
    wold_camera_desc camera = stage_camera((stage_point){0, 20, 20}, (stage_point){0});
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = 6;
    assert_ok(wold_view_set_camera(s->view, &camera));
    stage_frame frame = stage_draw(s, 1);
    for (uint32_t y = 134; y < 250; y += 4) {
        const double distance_m = (y + 0.5 - 128) * 6 / 256 * sqrt(2);
        double open = 0;
        for (uint32_t x = 96; x < 160; x++)
            open += stage_radiance_at(&frame, x, y)[0] / 64;
        const double hidden = (1 - distance_m / hypot(distance_m, 1)) / 2;
        /* Few samples pass over the top of a far wall, but must never invent one. */
        assert_true(1 - open < 1.05 * hidden);
        assert_true(1 - open > hidden * (distance_m < 0.4 ? 0.75 : distance_m < 1 ? 0.4 : -0.01));
    }
    stage_frame_free(&frame);
}

static void direct_light_and_emission_are_not_occluded(void **state)
{
    stage *s = *state;
    wold_material_desc glowing = stage_chalk(0.5F);
    glowing.emissive_nits[0] = 1;
    add_floor(s, glowing);
    add_block(s, glowing, (stage_point){0, 1, 0}, 2, 2, 2);
    stage_sun(s, (stage_point){-1, -2, -1}, 5);
    stage_look(s, (stage_point){3, 3, 4}, (stage_point){0, 0.5, 0});
    stage_frame without = stage_draw(s, 1);
    stage_from_screen(s, 2, 0, 0);
    stage_frame with = stage_draw(s, 1);
    assert_int_equal(stage_differing_pixels(&without, &with, 1e-5), 0);
    stage_frame_free(&without);
    stage_frame_free(&with);
}

static wold_material_desc mirror(float roughness)
{
    wold_material_desc desc = wold_material_defaults();
    desc.metallic = 1;
    desc.roughness = roughness;
    return desc;
}

static bool is_lit(const stage_frame *frame, int x, int y, float least_nits)
{
    const int height = (int)(frame->pixel_count / frame->width);
    return x >= 0 && y >= 0 && x < (int)frame->width && y < height &&
           stage_radiance_at(frame, (uint32_t)x, (uint32_t)y)[0] > least_nits;
}

/* The pixels of `a` that are lit, with none that is lit within two pixels in `b`. */
static int strays(const stage_frame *a, const stage_frame *b, float least_nits)
{
    int count = 0;
    for (size_t i = 0; i < a->pixel_count; i++) {
        const int x = (int)(i % a->width);
        const int y = (int)(i / a->width);
        bool explained = !is_lit(a, x, y, least_nits);
        for (int near = 0; near < 25; near++)
            explained |= is_lit(b, x + near % 5 - 2, y + near / 5 - 2, 0.5F);
        count += !explained;
    }
    return count;
}

/* The truth is a second box, under where the floor was. */
static void draw_mirrored(stage *s, stage_point place, float height_m, uint32_t samples,
                          stage_frame *drawn, stage_frame *truth)
{
    const wold_instance floor = add_floor(s, mirror(0));
    const wold_instance box = add_block(s, stage_glow(1, 1, 1), place, 1.5F, height_m, 1);
    for (int i = 0; i < (samples ? 1 : 2); i++) {
        if (i)
            stage_frame_free(drawn);
        *drawn = stage_draw(s, samples);
    }
    assert_ok(wold_instance_destroy(s->scene, floor));
    place.y = -place.y;
    const wold_instance image = add_block(s, stage_glow(1, 1, 1), place, 1.5F, height_m, 1);
    *truth = stage_draw(s, samples);
    assert_ok(wold_instance_destroy(s->scene, box));
    assert_ok(wold_instance_destroy(s->scene, image));
}

static void a_mirror_floor_shows_a_box_where_geometry_says(void **state)
{
    stage *s = *state;
    stage_from_screen(s, 0, 0, 0.4F);
    stage_resize(s, 320, 180);
    for (uint32_t i = 0; i < 9; i++) {
        wold_camera_desc camera =
            stage_camera(stage_random_point(s, (stage_point){-4, 0.5, 6}, (stage_point){4, 3.5, 8}),
                         (stage_point){stage_random(s, -2, 2), 0, 0});
        camera.projection = i == 7 ? WOLD_ORTHOGRAPHIC : WOLD_PERSPECTIVE;
        camera.near_m = i == 7 ? -20 : 0.1F;
        assert_ok(wold_view_set_camera(s->view, &camera));
        stage_frame drawn;
        stage_frame truth;
        draw_mirrored(s, (stage_point){0, 1, 0}, 2, i % 3 * (i % 3), &drawn, &truth);
        assert_int_equal(strays(&drawn, &truth, 0.5F), 0);
        assert_int_equal(strays(&truth, &drawn, 0.5F), 0);
        stage_frame_free(&drawn);
        stage_frame_free(&truth);
    }
}

static void what_leaves_the_picture_fades_and_does_not_smear(void **state)
{
    stage *s = *state;
    stage_from_screen(s, 0, 0, 0.4F);
    stage_resize(s, 320, 180);
    /* The box is cut by the top of the picture; then by its side too. */
    for (int side = 0; side < 2; side++) {
        stage_look(s, (stage_point){0, 2, 7}, (stage_point){0, -2, 0});
        stage_frame drawn;
        stage_frame truth;
        draw_mirrored(s, (stage_point){side ? 5.6 : 0, 2, 0}, 4, 1, &drawn, &truth);
        assert_int_equal(strays(&drawn, &truth, 0.01F), 0);
        assert_true(strays(&truth, &drawn, 0.5F) > 100);
        for (uint32_t y = 1; side == 0 && y < 180; y++)
            assert_near(stage_radiance_at(&drawn, 160, y)[0],
                        stage_radiance_at(&drawn, 160, y - 1)[0], 0.2);
        stage_frame_free(&drawn);
        stage_frame_free(&truth);
    }
}

/* Across the reflection of the box's side: the pixels between a tenth and nine tenths. */
static int edge_width_px(const stage_frame *frame, uint32_t y)
{
    const float full = stage_radiance_at(frame, 128, y)[0];
    int count = 0;
    for (uint32_t x = 128; x < 256; x++)
        count += fabsf(stage_radiance_at(frame, x, y)[0] / full - 0.5F) < 0.4F;
    return count;
}

static void roughness_and_distance_widen_a_reflection(void **state)
{
    stage *s = *state;
    stage_from_screen(s, 0, 0, 1);
    stage_resize(s, 256, 144);
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    stage_look(s, (stage_point){0, 5, 7}, (stage_point){0});
    add_block(s, stage_glow(1, 1, 1), (stage_point){0, 2, 0}, 4, 4, 0.1F);
    int widths_px[3][2];
    for (int i = 0; i < 3; i++) {
        const wold_instance floor = add_floor(s, mirror(0.17F * (float)i));
        stage_frame frame = stage_draw(s, 8);
        widths_px[i][0] = edge_width_px(&frame, 78);
        widths_px[i][1] = edge_width_px(&frame, 98);
        stage_frame_free(&frame);
        assert_ok(wold_instance_destroy(s->scene, floor));
    }
    assert_in_range(widths_px[0][1], 0, 2);
    assert_in_range(widths_px[1][1], widths_px[0][1] + 1, widths_px[2][1] - 2);
    assert_true(widths_px[2][0] < widths_px[2][1]);
}

static void a_reflection_follows_a_moving_camera(void **state)
{
    stage *s = *state;
    stage_from_screen(s, 0, 0, 0.4F);
    stage_resize(s, 320, 180);
    add_floor(s, mirror(0));
    add_block(s, stage_glow(1, 1, 1), (stage_point){0, 1, 0}, 1.5F, 2, 0.1F);
    stage_look(s, (stage_point){1, 1.5, 7}, (stage_point){1.5, 0, 0});
    stage_frame frames[3] = {stage_draw(s, 0)};
    stage_look(s, (stage_point){0, 2, 7}, (stage_point){0});
    frames[1] = stage_draw(s, 0);
    frames[2] = stage_draw(s, 0);
    assert_true(is_lit(&frames[1], 160, 105, 0.5F));
    assert_int_equal(strays(&frames[2], &frames[1], 0.5F), 0);
    assert_int_equal(strays(&frames[1], &frames[2], 0.5F), 0);
    for (int i = 0; i < 3; i++)
        stage_frame_free(&frames[i]);
}

/* The block has no shadow in the maps. Its true one ends 0.3 m from it. */
static void a_contact_shadow_lies_where_the_true_one_does(void **state)
{
    stage *s = *state;
    add_floor(s, stage_chalk(1));
    add_block(s, stage_chalk(1), (stage_point){-0.5, 0.15, 0}, 1, 0.3F, 2);
    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    memcpy(sun.direction, (const float[]){1, -1, 0}, sizeof sun.direction);
    sun.lux = (float)(STAGE_PI * sqrt(2));
    sun.shadows = true;
    assert_ok(wold_light_create(s->scene, &sun, NULL));
    stage_add(s, stage_box(s, 1), stage_material(s, stage_chalk(1)), (stage_point){0, -9, 0});
    stage_from_screen(s, 0, 0.7F, 0);
    stage_resize(s, 120, 120);
    stage_look_down(s, 6);
    stage_frame frame = stage_draw(s, 1);
    for (uint32_t x = 0; x < 120; x++) {
        const double east_m = (x + 0.5 - 60) / 20;
        if (fabs(east_m - 0.3) > 0.1)
            assert_near(stage_radiance_at(&frame, x, 60)[0], east_m < 0 || east_m > 0.3, 0.01);
    }
    stage_frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(an_open_plane_is_left_as_it_is),
        stage_test(a_wall_hides_its_form_factor_from_the_floor),
        stage_test(direct_light_and_emission_are_not_occluded),
        stage_test(a_mirror_floor_shows_a_box_where_geometry_says),
        stage_test(what_leaves_the_picture_fades_and_does_not_smear),
        stage_test(roughness_and_distance_widen_a_reflection),
        stage_test(a_reflection_follows_a_moving_camera),
        stage_test(a_contact_shadow_lies_where_the_true_one_does),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
