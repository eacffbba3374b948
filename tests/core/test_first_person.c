/* The first-person layer against the same thing standing in the world. */
#include "../support/stage.h"

static wold_instance_desc tool_of(stage *s, wold_material_desc material)
{
    wold_instance_desc desc =
        stage_instance(stage_box(s, 1), stage_material(s, material), (stage_point){0});
    desc.transform = stage_box_at((stage_point){0.15, -0.1, -0.6}, (const double[]){10, 20, 30},
                                  (const float[]){0.15F, 0.1F, 0.5F});
    desc.first_person = true;
    desc.id = 9;
    return desc;
}

static void set_lenses(stage *s, stage_point eye, stage_point target, float world_deg,
                       float own_deg)
{
    wold_camera_desc camera = stage_camera(eye, target);
    camera.fov_y_deg = world_deg;
    wold_first_person_desc lens = wold_first_person_defaults();
    lens.fov_y_deg = own_deg;
    assert_ok(wold_view_set_camera(s->view, &camera));
    assert_ok(wold_view_set_first_person(s->view, &lens));
}

static size_t tool_pixels(const stage_frame *frame)
{
    size_t count = 0;
    for (size_t i = 0; i < frame->pixel_count; i++)
        count += frame->id[i] == 9;
    return count;
}

static void it_has_its_own_lens_and_the_worlds_light(void **state)
{
    stage *s = *state;
    stage_sun(s, (stage_point){1, -2, 0.3}, 3);
    wold_instance_desc desc = tool_of(s, stage_chalk(0.5F));
    wold_instance tool;
    assert_ok(wold_instance_create(s->scene, &desc, &tool));
    set_lenses(s, (stage_point){100, 5, 0}, (stage_point){99, 5, 0}, 100, 40);
    stage_frame held = stage_draw(s, 1);

    const wold_transform camera = stage_box_at((stage_point){100, 5, 0}, (const double[]){0, 90, 0},
                                               (const float[]){1, 1, 1});
    desc.transform = wold_transform_combine(&camera, &desc.transform);
    desc.first_person = false;
    assert_ok(wold_instance_set(s->scene, tool, &desc));
    set_lenses(s, (stage_point){100, 5, 0}, (stage_point){99, 5, 0}, 40, 10);
    stage_frame standing = stage_draw(s, 1);
    assert_true(tool_pixels(&standing) > 500);
    assert_in_range(stage_differing_pixels(&held, &standing, 1e-3), 0, 2);
    for (size_t i = 0; i < held.pixel_count; i++)
        if (held.id[i] && standing.id[i])
            assert_share(held.depth[i], standing.depth[i], 0.001);
    stage_frame_free(&held);
    stage_frame_free(&standing);
}

static void lamps_reach_it_wherever_the_near_plane_is(void **state)
{
    stage *s = *state;
    const wold_instance_desc desc = tool_of(s, stage_chalk(0.5F));
    const wold_light_desc lamp = stage_lamp((stage_point){0, 0.3, 0.2}, 1, 0.8F);
    assert_ok(wold_instance_create(s->scene, &desc, NULL));
    assert_ok(wold_light_create(s->scene, &lamp, NULL));
    wold_camera_desc camera = stage_camera((stage_point){0}, (stage_point){0, 0, -1});
    camera.near_m = 1;
    assert_ok(wold_view_set_camera(s->view, &camera));
    stage_frame culled = stage_draw(s, 1);
    s->quality.light_culling = false;
    stage_frame whole = stage_draw(s, 1);
    size_t lit = 0;
    for (size_t i = 0; i < whole.pixel_count; i++)
        lit += whole.radiance[3 * i] > 0;
    assert_true(lit > 100);
    assert_int_equal(stage_differing_pixels(&culled, &whole, 1e-5), 0);
    stage_frame_free(&culled);
    stage_frame_free(&whole);
}

static void no_wall_cuts_it_and_it_hides_its_own_parts(void **state)
{
    stage *s = *state;
    wold_instance_desc desc = tool_of(s, stage_glow(1, 0, 0));
    assert_ok(wold_instance_create(s->scene, &desc, NULL));
    desc.material = stage_material(s, stage_glow(0, 1, 0));
    for (size_t i = 0; i < 9; i++)
        desc.transform.basis[i] *= 0.95F;
    assert_ok(wold_instance_create(s->scene, &desc, NULL));
    set_lenses(s, (stage_point){0, 0.5, 0}, (stage_point){0, 0, -0.1}, 70, 55);
    stage_frame open = stage_draw(s, 0);
    stage_add(s, stage_plane(s, 10), stage_material(s, stage_glow(0, 0, 1)), (stage_point){0});
    for (int step = 0; step < 5; step++) {
        const double height_m = 0.5 - 0.095 * step;
        set_lenses(s, (stage_point){0, height_m, 0}, (stage_point){0, height_m - 1, -0.2}, 30, 55);
        stage_frame frame = stage_draw(s, 0);
        assert_int_equal(stage_covered_pixels(&frame), frame.pixel_count);
        for (size_t i = 0; i < frame.pixel_count; i++) {
            assert_near(frame.radiance[3 * i], frame.id[i] == 9, 0.001);
            assert_near(frame.radiance[3 * i + 1], 0, 0);
        }
        assert_near((double)tool_pixels(&frame), (double)tool_pixels(&open), 2);
        stage_frame_free(&frame);
    }
    stage_frame_free(&open);
}

static void it_moves_by_itself_but_not_with_the_camera(void **state)
{
    stage *s = *state;
    s->reads_motion = true;
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    wold_instance_desc desc = tool_of(s, stage_glow(1, 1, 1));
    wold_instance tool;
    assert_ok(wold_instance_create(s->scene, &desc, &tool));
    for (int step = 0; step < 4; step++) {
        set_lenses(s, (stage_point){step, 0, 0}, (stage_point){0, 0, -3}, 80, 60);
        const double moved_m = step == 3 ? 0.01 : 0;
        desc.transform.position_m[0] += moved_m;
        assert_ok(wold_instance_move(s->scene, tool, &desc.transform));
        stage_frame frame = stage_draw(s, 0);
        assert_true(tool_pixels(&frame) > 200);
        for (size_t i = 0; i < frame.pixel_count; i++) {
            if (frame.id[i] != 9)
                continue;
            const double pixel_m = frame.depth[i] * 2 * tan(STAGE_PI / 6) / s->height;
            assert_near(frame.motion[2 * i], moved_m / pixel_m, 0.01);
            assert_near(frame.motion[2 * i + 1], 0, 0.01);
        }
        stage_frame_free(&frame);
    }
}

static void it_may_be_clear_and_another_view_may_hide_it(void **state)
{
    stage *s = *state;
    wold_material_desc clear = stage_glow(1, 1, 1);
    clear.alpha_mode = WOLD_ALPHA_BLEND;
    clear.base_color[3] = 0.5F;
    clear.double_sided = true;
    wold_instance_desc desc = tool_of(s, clear);
    desc.transform.position_m[0] = desc.transform.position_m[1] = 0;
    assert_ok(wold_instance_create(s->scene, &desc, NULL));
    stage_add(s, stage_plane(s, 10), stage_material(s, stage_glow(8, 8, 8)), (stage_point){0});
    stage_look(s, (stage_point){0, 0.2, 0}, (stage_point){0});
    assert_share(stage_middle_radiance(s, 0), 0.75 + 2, 0.001);

    wold_first_person_desc lens = wold_first_person_defaults();
    lens.hidden = true;
    assert_ok(wold_view_set_first_person(s->view, &lens));
    assert_share(stage_middle_radiance(s, 0), 8, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(it_has_its_own_lens_and_the_worlds_light),
        stage_test(lamps_reach_it_wherever_the_near_plane_is),
        stage_test(no_wall_cuts_it_and_it_hides_its_own_parts),
        stage_test(it_moves_by_itself_but_not_with_the_camera),
        stage_test(it_may_be_clear_and_another_view_may_hide_it),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
