/* Probes against the series of bounces in a glowing room, and against mirrored geometry. */
#include "../support/stage.h"

static const float room_m[3] = {6, 3, 8};

/* Its inside is `room_m`, with the floor at y = 0. */
static void add_room(stage *s, wold_material material, float wall_m)
{
    for (int side = 0; side < 6; side++) {
        float size_m[3] = {room_m[0] + 2 * wall_m, room_m[1] + 2 * wall_m, room_m[2] + 2 * wall_m};
        double at_m[3] = {0, room_m[1] / 2, 0};
        size_m[side / 2] = wall_m;
        at_m[side / 2] += (room_m[side / 2] + wall_m) * (side % 2 ? -0.5 : 0.5);
        wold_instance_desc wall = stage_instance(stage_box(s, 1), material, (stage_point){0});
        wall.transform = stage_box_at((stage_point){at_m[0], at_m[1], at_m[2]}, NULL, size_m);
        assert_ok(wold_instance_create(s->scene, &wall, NULL));
    }
    stage_look(s, (stage_point){2, 1.6, 3.5}, (stage_point){-1, 1.2, -4});
}

static wold_probe_desc room_probe(uint32_t bounces)
{
    wold_probe_desc desc = wold_probe_defaults();
    desc.transform = stage_box_at((stage_point){0, room_m[1] / 2, 0}, NULL, room_m);
    desc.face_px = 64;
    desc.bounces = bounces;
    return desc;
}

static wold_probe add_probe(stage *s, wold_probe_desc desc)
{
    wold_probe probe;
    assert_ok(wold_probe_create(s->scene, &desc, &probe));
    return probe;
}

/* The least and the greatest red of a frame. */
static void draw_range(stage *s, uint32_t samples, double range[2])
{
    stage_frame frame = stage_draw(s, samples);
    range[0] = INFINITY;
    range[1] = 0;
    for (size_t i = 0; i < frame.pixel_count; i++) {
        range[0] = fmin(range[0], frame.radiance[3 * i]);
        range[1] = fmax(range[1], frame.radiance[3 * i]);
    }
    stage_frame_free(&frame);
}

static void a_closed_room_is_dark_at_noon_and_its_outside_is_not(void **state)
{
    stage *s = *state;
    wold_environment_desc air = wold_environment_defaults();
    air.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    assert_ok(wold_scene_set_environment(s->scene, &air));
    wold_sky_desc sky = wold_sky_defaults();
    sky.fixed_sun = true;
    sky.sun_elevation_deg = 65;
    assert_ok(wold_scene_set_sky(s->scene, &sky));
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.02F;
    fog.height_falloff_per_m = 0.1F;
    assert_ok(wold_scene_set_fog(s->scene, &fog));
    wold_material_desc plaster = wold_material_defaults();
    plaster.roughness = 0.3F;
    add_room(s, stage_material(s, plaster), 0.1F);
    /* Its underside faces the floor, and so the box's side, from close by. */
    stage_add(s, stage_sphere(s, 0.5F), stage_material(s, plaster), (stage_point){-2.48, 0.52, -2});
    double unprobed[2];
    draw_range(s, 1, unprobed);

    stage_look(s, (stage_point){-9, 9, 9}, (stage_point){0, 3, 0});
    const double roof_nits = stage_middle_radiance(s, 0);
    stage_frame before = stage_draw(s, 1);
    add_probe(s, room_probe(2));
    stage_frame after = stage_draw(s, 1);
    size_t outside = stage_covered_pixels(&before);
    /* The fog's cells are coarser than the walls. */
    assert_int_equal(stage_differing_pixels(&before, &after, 0.02), 0);
    assert_true(outside > 1000);
    stage_frame_free(&before);
    stage_frame_free(&after);

    stage_look(s, (stage_point){2, 1.6, 3.5}, (stage_point){-1, 1.2, -4});
    double inside[2];
    draw_range(s, 1, inside);
    print_message("    brightest inside: %.4f%% of the roof; %.1f%% without a probe\n",
                  100 * inside[1] / roof_nits, 100 * unprobed[1] / roof_nits);
    assert_true(unprobed[1] > 0.1 * roof_nits);
    assert_true(inside[1] < 0.02 * roof_nits);
}

static wold_material_desc glowing_wall(float nits)
{
    wold_material_desc desc = stage_chalk(0.5F);
    desc.emissive_nits[0] = nits;
    return desc;
}

static void assert_room_is(stage *s, uint32_t samples, double nits)
{
    double range[2];
    draw_range(s, samples, range);
    assert_share(range[0], nits, 0.005);
    assert_share(range[1], nits, 0.005);
}

static void each_look_adds_one_bounce(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 1000);
    add_room(s, stage_material(s, glowing_wall(1)), 0.1F);
    const wold_probe probe = add_probe(s, room_probe(1));
    for (uint32_t bounces = 1; bounces < 5; bounces++) {
        const wold_probe_desc desc = room_probe(bounces);
        assert_ok(wold_probe_set(s->scene, probe, &desc));
        assert_room_is(s, 1, 2 - pow(0.5, bounces));
    }
    wold_probe_desc reflecting = room_probe(1);
    reflecting.ambient = false;
    assert_ok(wold_probe_set(s->scene, probe, &reflecting));
    assert_room_is(s, 1, 501);
    assert_ok(wold_probe_destroy(s->scene, probe));
    stage_expect_error(s, wold_probe_set(s->scene, probe, &reflecting),
                       WOLD_DIAGNOSTIC_STALE_HANDLE);
    reflecting.face_px = 100;
    stage_expect_error(s, wold_probe_create(s->scene, &reflecting, NULL),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
}

static void a_live_view_catches_up_a_face_at_a_time(void **state)
{
    stage *s = *state;
    const wold_material walls = stage_material(s, glowing_wall(8));
    add_room(s, walls, 0.1F);
    add_probe(s, room_probe(2));
    assert_room_is(s, 0, 14);

    /* No light has changed, so it keeps what it saw. */
    const wold_material_desc dimmer = glowing_wall(4);
    assert_ok(wold_material_set(s->renderer, walls, &dimmer));
    for (int frame = 0; frame < 14; frame++)
        assert_room_is(s, 0, 4 + 6);
    stage_uniform_sky(s, 5);
    for (int frame = 1; frame < 12; frame++)
        assert_room_is(s, 0, 4 + 6);
    assert_room_is(s, 0, 7);

    const wold_material_desc dimmest = glowing_wall(2);
    assert_ok(wold_material_set(s->renderer, walls, &dimmest));
    assert_room_is(s, 1, 3.5);
}

/* From the picture's left, along one row: where the brightness first passes a half. */
static int first_lit(const stage_frame *frame, uint32_t y)
{
    uint32_t x = 0;
    while (x < frame->width && stage_radiance_at(frame, x, y)[0] < 0.5F)
        x++;
    return (int)x;
}

static void a_window_on_the_wall_is_reflected_in_its_place(void **state)
{
    stage *s = *state;
    wold_material_desc mirror = wold_material_defaults();
    mirror.metallic = 1;
    mirror.roughness = 0;
    const wold_material glow = stage_material(s, stage_glow(1, 1, 1));
    wold_instance_desc window = stage_instance(stage_box(s, 1), glow, (stage_point){0});
    window.transform =
        stage_box_at((stage_point){1.5, 1.5, -4}, NULL, (const float[]){2, 2, 0.01F});
    assert_ok(wold_instance_create(s->scene, &window, NULL));
    const wold_instance floor =
        stage_add(s, stage_plane(s, 8), stage_material(s, mirror), (stage_point){0});
    wold_probe_desc probe = room_probe(1);
    probe.face_px = 256;
    probe.offset_m[0] = -1;
    add_probe(s, probe);
    stage_resize(s, 160, 90);
    stage_look(s, (stage_point){2.5, 1.6, 2}, (stage_point){1, -1.5, -4});
    stage_frame drawn = stage_draw(s, 1);

    assert_ok(wold_instance_destroy(s->scene, floor));
    window.transform.position_m[1] = -1.5;
    assert_ok(wold_instance_create(s->scene, &window, NULL));
    stage_frame truth = stage_draw(s, 1);
    for (uint32_t y = 38; y < 52; y++) {
        assert_in_range(first_lit(&truth, y), 40, 120);
        assert_near(first_lit(&drawn, y), first_lit(&truth, y), 1);
    }
    stage_frame_free(&drawn);
    stage_frame_free(&truth);
}

/* Under a clear sky a probe sees the sky. Were the sun's disc in it too, a floor would get that
 * twice. */
static void in_the_open_it_gives_the_skys_light(void **state)
{
    stage *s = *state;
    wold_environment_desc air = wold_environment_defaults();
    air.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    assert_ok(wold_scene_set_environment(s->scene, &air));
    stage_add(s, stage_plane(s, 4), stage_material(s, stage_chalk(0.3F)), (stage_point){0});
    stage_look_down(s, 2);
    const double open_nits = stage_middle_radiance(s, 2);
    add_probe(s, room_probe(1));
    assert_share(stage_middle_radiance(s, 2), open_nits, 0.01);
}

static void only_a_lamp_that_reaches_it_makes_it_look_again(void **state)
{
    stage *s = *state;
    const wold_material walls = stage_material(s, glowing_wall(8));
    add_room(s, walls, 0.1F);
    add_probe(s, room_probe(1));
    assert_room_is(s, 0, 12);
    const wold_material_desc dimmer = glowing_wall(4);
    assert_ok(wold_material_set(s->renderer, walls, &dimmer));
    for (int reaches = 0; reaches < 2; reaches++) {
        const wold_light_desc lamp = stage_lamp((stage_point){20, 1, 0}, 1e-6F, reaches ? 20 : 5);
        assert_ok(wold_light_create(s->scene, &lamp, NULL));
        for (int frame = 1; frame < 6; frame++)
            assert_room_is(s, 0, 4 + 4);
        assert_room_is(s, 0, reaches ? 6 : 8);
    }
}

/* The inner box holds a patch of floor, and sees the walls as the outer one lights them. */
static void a_probe_within_another_sees_by_its_light(void **state)
{
    stage *s = *state;
    add_room(s, stage_material(s, glowing_wall(1)), 0.1F);
    add_probe(s, room_probe(1));
    wold_probe_desc inner = room_probe(1);
    inner.transform = stage_box_at((stage_point){0}, NULL, (const float[]){0.2F, 0.2F, 0.2F});
    inner.offset_m[1] = 1.5F;
    add_probe(s, inner);
    stage_look(s, (stage_point){0, 1, 0.1}, (stage_point){0});
    assert_share(stage_middle_radiance(s, 0), 1 + 0.5 * 1.5, 0.005);
}

/* Without radiance the faces are half floats, which a guess from the dim sky would overflow. */
static void a_glow_far_above_the_skys_light_does_not_clip(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 1e-4F);
    add_room(s, stage_material(s, glowing_wall(3000)), 0.1F);
    add_probe(s, room_probe(1));
    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = 0;
    assert_ok(wold_view_draw(s->view, &frame, NULL));
    assert_room_is(s, 0, 4500);
}

static void it_waits_for_a_camera_within_its_range(void **state)
{
    stage *s = *state;
    add_room(s, stage_material(s, glowing_wall(1)), 0.2F);
    wold_probe_desc desc = room_probe(1);
    desc.range_m = 3;
    add_probe(s, desc);
    assert_share(stage_middle_radiance(s, 0), 1, 0.001);
    stage_look(s, (stage_point){1, 1.6, 2}, (stage_point){-1, 1.2, -4});
    assert_share(stage_middle_radiance(s, 0), 1.5, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_closed_room_is_dark_at_noon_and_its_outside_is_not),
        stage_test(each_look_adds_one_bounce),
        stage_test(a_live_view_catches_up_a_face_at_a_time),
        stage_test(a_window_on_the_wall_is_reflected_in_its_place),
        stage_test(only_a_lamp_that_reaches_it_makes_it_look_again),
        stage_test(a_probe_within_another_sees_by_its_light),
        stage_test(a_glow_far_above_the_skys_light_does_not_clip),
        stage_test(it_waits_for_a_camera_within_its_range),
        stage_test(in_the_open_it_gives_the_skys_light),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
