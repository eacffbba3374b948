/* Once a view is prepared, nothing that appears compiles a pipeline or looks any different. */
#include "spray.h"
#include "world.h"

#include <wold/water.h>

/* As in play: stage_draw's outputs have pipelines of their own. */
static uint32_t compiled_after_a_frame(land *l)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = 0;
    wold_stats stats = wold_stats_defaults();
    diorama_apply(l->d);
    assert_ok(wold_view_draw(l->s->view, &frame, NULL));
    assert_ok(wold_view_stats(l->s->view, &stats));
    return stats.pipelines_compiled;
}

static void prepare(land *l)
{
    diorama_apply(l->d);
    assert_ok(wold_view_set_quality(l->s->view, &l->s->quality));
    assert_ok(wold_view_set_landscape(l->s->view, &l->landscape));
    assert_ok(wold_view_prepare(l->s->view));
}

static wold_instance add_anything(land *l)
{
    stage *s = l->s;
    static const float corners_m[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1};
    wold_mesh_desc skinned = wold_mesh_defaults();
    skinned.positions_m = corners_m;
    skinned.vertex_count = 6;
    skinned.topology = (wold_topology)stage_random(s, 0, 3);
    skinned.joints = (const uint32_t[6]){0};
    skinned.weights = (const float[]){1, 1, 1, 1, 1, 1};
    skinned.influences = 1;
    wold_material_desc material = wold_material_defaults();
    material.alpha_mode = (wold_alpha_mode)stage_random(s, 0, 3);
    material.double_sided = stage_random(s, 0, 1) < 0.5;
    material.unlit = stage_random(s, 0, 1) < 0.2;
    material.translucency = stage_random(s, 0, 1) < 0.1 ? 0.3F : 0;
    material.clearcoat = stage_random(s, 0, 1) < 0.1 ? 1 : 0;
    material.transmission = stage_random(s, 0, 1) < 0.2 ? 1 : 0;
    material.base_color_map.texture = stage_texture(s, WOLD_TEXTURE_SRGB8, 1, 1, "abc\xff");
    wold_instance_desc desc = stage_instance(l->d->ball, stage_material(s, material),
                                             (stage_point){stage_random(s, -3, 3), 1, 0});
    desc.transform.basis[0] = stage_random(s, 0, 1) < 0.3 ? -1 : 1;
    const bool is_posed = stage_random(s, 0, 1) < 0.7;
    if (is_posed)
        assert_ok(wold_mesh_create(s->renderer, &skinned, &desc.mesh));
    const wold_instance made = diorama_place(l->d, &desc);
    const wold_pose_desc bent = {sizeof bent, (const float[]){1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0},
                                 .joint_count = 1};
    if (is_posed)
        assert_ok(wold_instance_pose(s->scene, made, &bent));
    return made;
}

static float on_or_off(stage *s, float value)
{
    return stage_random(s, 0, 1) < 0.2 ? value : 0;
}

static void change_the_lens(stage *s)
{
    wold_post_desc post = wold_post_defaults();
    post.bloom = on_or_off(s, 0.1F);
    post.shutter_s = stage_random(s, 0, 1) < 0.5 ? 0.01F : 0;
    post.f_number = on_or_off(s, 2);
    post.focus_distance_m = on_or_off(s, 3);
    post.flare = on_or_off(s, 0.3F);
    post.lens_dirt = on_or_off(s, 0.3F);
    post.saturation = 1 + on_or_off(s, 0.5F);
    assert_ok(wold_view_set_post(s->view, &post));
    const wold_heat_haze_desc haze = wold_heat_haze_defaults();
    assert_ok(wold_scene_set_heat_haze(s->scene, &haze, (uint32_t)on_or_off(s, 1)));
}

/* Things and lights come, move and go, the dissolve and the lens's effects turn on and off, the
 * camera cuts, and the sun sets. */
static void check_play(land *l)
{
    stage *s = l->s;
    diorama_look(l->d, (dvec3){4, 600, 12}, (dvec3){0, 1, 0});
    prepare(l);
    diorama_look(l->d, (dvec3){4, 3, 12}, (dvec3){0, 1, 0});
    wold_stats stats = wold_stats_defaults();
    assert_ok(wold_view_stats(s->view, &stats));
    assert_int_equal(stats.frame + stats.instances, 0);
    wold_instance things[4] = {{0}};
    wold_light lights[3] = {{0}};
    for (int frame = 0; frame < 42; frame++) {
        wold_instance *thing = &things[(int)stage_random(s, 0, 4)];
        const wold_transform place = wold_transform_make((double[]){0, 0.1 * frame, 0}, NULL, NULL);
        if (!thing->generation) {
            *thing = add_anything(l);
        } else if (frame % 2) {
            assert_ok(wold_instance_move(s->scene, *thing, &place));
        } else {
            assert_ok(wold_instance_destroy(s->scene, *thing));
            *thing = (wold_instance){0};
        }
        const int type = (int)stage_random(s, 0, 9);
        if (type < 3 && lights[type].generation) {
            assert_ok(wold_light_destroy(s->scene, lights[type]));
            lights[type] = (wold_light){0};
        } else if (type < 3) {
            wold_light_desc light = lamp_at((dvec3){0, 4, 0}, 12);
            light.type = (wold_light_type)type;
            light.shadows = frame % 3 > 0;
            assert_ok(wold_light_create(s->scene, &light, &lights[type]));
        }
        const wold_dissolve_desc hole = {sizeof hole, {0, 1, 0}, frame % 5 < 2 ? 1 : 0, 0.3F};
        assert_ok(wold_view_set_dissolve(s->view, &hole));
        assert_ok(wold_scene_set_time(s->scene, 1500.0 * (frame - frame % 2)));
        change_the_lens(s);
        if (frame % 7 == 6)
            wold_view_reset(s->view);
        diorama_case(l->d, "frame %d", frame);
        diorama_record(l->d, "pipelines compiled in play",
                       compiled_after_a_frame(l) - stats.pipelines_compiled, 0);
    }
}

static void an_empty_scene_fills_without_compiling(void **state)
{
    land *l = *state;
    stage_resize(l->s, 48, 27);
    l->s->quality.antialiasing = WOLD_ANTIALIASING_FXAA; /* a shutter then changes the prepass */
    l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 256;
    l->d->shadows.atlas_px = 512;
    check_play(l);
}

/* Its own emitter is far away, and neither lit nor solid. */
static void so_do_particles(void **state)
{
    land *l = *state;
    diorama *d = l->d;
    stage_resize(l->s, 48, 27);
    l->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    diorama_look(d, (dvec3){0, 1, 5}, (dvec3){0, 1, 0});
    spray p = {0};
    spray_emit(&p, 5, 0, 1, 0.1);
    spray_glow(&p, (dvec3){1, 1, 1});
    spray_place(d, &p, (dvec3){0, 0, 900});
    prepare(l);
    const uint32_t compiled = compiled_after_a_frame(l);
    for (wold_ready_effect which = 0; which <= WOLD_EFFECT_SPARKS; which++) {
        wold_emitter_desc desc = wold_emitter_defaults();
        assert_ok(wold_effect_create_ready(l->s->renderer, which, &desc.effect));
        spray_start(d, &desc);
        assert_int_equal(compiled_after_a_frame(l), compiled);
    }
    p = (spray){0};
    spray_emit(&p, 5, 0, 1, 0.1)->shape = WOLD_PARTICLE_MESH;
    p.looks[0].mesh = d->cube;
    spray_place(d, &p, (dvec3){0, 1, 0});
    for (int i = 0; i < 6; i++) {
        add_anything(l);
        assert_int_equal(compiled_after_a_frame(l), compiled);
    }
}

static void check_splash_and_rut(land *l)
{
    wold_scene *scene = l->s->scene;
    assert_ok(wold_scene_set_time(scene, 1));
    const uint32_t compiled = compiled_after_a_frame(l);
    const wold_water_desc pond = wold_water_defaults();
    const wold_disturbance splash = {.size_m = 1, .strength = 1, .silt = 1};
    assert_ok(wold_water_create(scene, &pond, NULL));
    assert_ok(wold_water_disturb(scene, &splash, 1));
    assert_int_equal(compiled_after_a_frame(l), compiled);
    static const wold_mud_spot spots[WOLD_MUD_BLOCK_SPOTS * WOLD_MUD_BLOCK_SPOTS];
    const wold_mud_block_desc block = {sizeof block, {0, 0}, spots};
    const wold_mud_cell rut[WOLD_MUD_TILE_CELLS][WOLD_MUD_TILE_CELLS] = {[8][8].height = -400};
    assert_ok(wold_mud_set_block(scene, &block));
    assert_ok(wold_mud_set_tile(scene, 0, 0, rut[0]));
    wold_light_desc lamp = lamp_at((dvec3){0, 4, 0}, 12);
    lamp.shadows = true;
    assert_ok(wold_light_create(scene, &lamp, NULL));
    assert_int_equal(compiled_after_a_frame(l), compiled);
}

/* Its own pond is far away. */
static void so_does_a_country(void **state)
{
    land *l = *state;
    stage_resize(l->s, 200, 30);
    world_make_country(l);
    wold_water_desc pond = wold_water_defaults();
    pond.center_m[1] = 900;
    assert_ok(wold_water_create(l->s->scene, &pond, NULL));
    l->s->quality.render_scale = 0.5F;
    check_play(l);
    check_splash_and_rut(l);
}

static void preparing_changes_no_picture(void **state)
{
    land *l = *state;
    world_make_country(l);
    l->s->quality.antialiasing = WOLD_ANTIALIASING_NONE;
    wold_view *views[] = {l->s->view, NULL};
    land_use_view(l, NULL);
    views[1] = l->s->view;
    prepare(l);
    for (int step = 0; step < 3; step++) {
        if (step == 1)
            world_furnish(l);
        if (step == 2) /* the general variant now runs without any shadow map */
            l->d->shadows.enabled = false;
        stage_frame frames[2];
        for (int i = 0; i < 2; i++) {
            land_use_view(l, views[i]);
            wold_view_reset(views[i]);
            frames[i] = land_draw(l, LIVE);
        }
        assert_int_equal(frames[1].stats.instances, step ? 4 : 0);
        assert_int_equal(stage_differing_pixels(&frames[0], &frames[1], 1e-4), 0);
        stage_frame_free(&frames[0]);
        stage_frame_free(&frames[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(an_empty_scene_fills_without_compiling),
        land_test(so_do_particles),
        land_test(so_does_a_country),
        land_test(preparing_changes_no_picture),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
