/* Cached shadows: what they save, and that they never show. */
#include "diorama.h"

enum {
    ACTORS = 24,
    LAMPS = 5,
    MATERIALS = 3
};

typedef struct actor {
    wold_instance_desc desc;
    wold_instance instance;
    bool present;
} actor;

/* One scene through two views, of which only the diorama's own caches. */
typedef struct play {
    diorama *d;
    wold_view *uncached;
    actor actors[ACTORS];
    wold_light lamps[LAMPS];
    bool lamp_present[LAMPS];
    wold_mesh meshes[3];
    wold_material materials[MATERIALS];
    wold_texture holes;
    uint32_t frames, idle_frames, patched_frames;
} play;

static uint32_t pick(play *p, uint32_t count)
{
    return (uint32_t)stage_random(p->d->s, 0, count);
}

static dvec3 somewhere(play *p, double lowest_m, double highest_m)
{
    const stage_point at = stage_random_point(p->d->s, (stage_point){-6, lowest_m, -14},
                                              (stage_point){6, highest_m, 4});
    return (dvec3){at.x, at.y, at.z};
}

static void add_set(diorama *d)
{
    diorama_ground(d, 200);
    diorama_look(d, (dvec3){0, 4, 8}, (dvec3){0, 0, -2});
    diorama_light(d, 0, sun_from(60, 35));
    d->shadows.cascade_px = 512;
    d->shadows.atlas_px = 1024;
}

static void enter(play *p, actor *a)
{
    a->desc = diorama_prop(p->d, p->meshes[pick(p, COUNT_OF(p->meshes))], somewhere(p, 0.3, 2),
                           (dvec3){1.2, 1, 0.8});
    a->desc.material = p->materials[pick(p, MATERIALS)];
    a->instance = diorama_place(p->d, &a->desc);
    a->present = true;
}

static void change_lamp(play *p, uint32_t i)
{
    wold_scene *scene = p->d->s->scene;
    const dvec3 position = somewhere(p, 2, 4), target = somewhere(p, 0, 0);
    wold_light_desc lamp = pick(p, 2) ? lamp_at(position, 4 + pick(p, 6))
                                      : spot_at(position, target, 15 + pick(p, 60));
    lamp.shadows = pick(p, 6) > 0;
    if (!p->lamp_present[i]) {
        assert_ok(wold_light_create(scene, &lamp, &p->lamps[i]));
        p->lamp_present[i] = true;
    } else if (pick(p, 3)) {
        assert_ok(wold_light_set(scene, p->lamps[i], &lamp));
    } else {
        assert_ok(wold_light_destroy(scene, p->lamps[i]));
        p->lamp_present[i] = false;
    }
}

static play open_play(diorama *d)
{
    add_set(d);
    play p = {.d = d, .meshes = {d->cube, stage_box(d->s, 1.6F), stage_plane(d->s, 2)}};
    p.uncached = stage_new_view(d->s);
    const uint8_t pixels[4][4] = {
        {255, 255, 255, 255}, {255, 255, 255, 0}, {255, 255, 255, 90}, {255, 255, 255, 200}};
    p.holes = stage_texture(d->s, WOLD_TEXTURE_SRGB8, 2, 2, pixels);
    for (uint32_t i = 0; i < MATERIALS; i++)
        p.materials[i] = stage_material(d->s, stage_chalk(0.5F));
    for (uint32_t i = 0; i < ACTORS; i++)
        enter(&p, &p.actors[i]);
    for (uint32_t i = 0; i < LAMPS; i++)
        change_lamp(&p, i);
    return p;
}

static void nudge(play *p, actor *a)
{
    a->desc.transform.position_m[0] += stage_random(p->d->s, -0.4, 0.4);
    a->desc.transform.position_m[2] += stage_random(p->d->s, -0.4, 0.4);
    assert_ok(wold_instance_move(p->d->s->scene, a->instance, &a->desc.transform));
}

static void change_actor(play *p, actor *a)
{
    if (!a->present) {
        enter(p, a);
        return;
    }
    switch (pick(p, 8)) {
    case 0:
        assert_ok(wold_instance_destroy(p->d->s->scene, a->instance));
        a->present = false;
        return;
    case 1:
        a->desc.hidden = !a->desc.hidden;
        break;
    case 2:
        a->desc.shadowless = !a->desc.shadowless;
        break;
    case 3:
        a->desc.mesh = p->meshes[pick(p, COUNT_OF(p->meshes))];
        break;
    case 4:
        a->desc.material = p->materials[pick(p, MATERIALS)];
        break;
    case 5:
        a->desc.transform = diorama_prop(p->d, a->desc.mesh, somewhere(p, 0.3, 2),
                                         (dvec3){pick(p, 2) ? 1 : -1, 1, 1})
                                .transform;
        break;
    default:
        nudge(p, a);
        return;
    }
    assert_ok(wold_instance_set(p->d->s->scene, a->instance, &a->desc));
}

static void change_material(play *p)
{
    wold_material_desc desc = stage_chalk(0.5F);
    desc.alpha_mode = (wold_alpha_mode)pick(p, 3);
    desc.base_color[3] = pick(p, 3) ? 1 : 0.4F;
    desc.alpha_cutoff = pick(p, 2) ? 0.5F : 0.2F;
    if (pick(p, 2))
        desc.base_color_map = wold_map_of(p->holes);
    desc.base_color_map.offset[0] = 0.25F * (float)pick(p, 4);
    assert_ok(wold_material_set(p->d->s->renderer, p->materials[pick(p, MATERIALS)], &desc));
}

/* Mostly objects, since a change to a light or the camera clears what a mistake would have left. */
static void change_something(play *p)
{
    diorama *d = p->d;
    const uint32_t choice = pick(p, 24);
    if (choice < 14)
        change_actor(p, &p->actors[pick(p, ACTORS)]);
    else if (choice < 16)
        change_material(p);
    else if (choice < 18)
        change_lamp(p, pick(p, LAMPS));
    else if (choice == 18)
        diorama_light(d, 0, sun_from(60 + stage_random(d->s, 0, 0.3), 35));
    else if (choice == 19)
        d->camera.position_m[pick(p, 3)] += stage_random(d->s, -0.7, 0.7);
}

static stage_frame draw_through(diorama *d, wold_view *view, bool caching)
{
    wold_view *own = d->s->view;
    d->s->view = view;
    d->shadows.caching = caching;
    const stage_frame frame = diorama_next(d);
    d->s->view = own;
    return frame;
}

static wold_stats compare_views(play *p)
{
    diorama *d = p->d;
    diorama_case(d, "frame %u, splits %d", p->frames++, d->shadows.splits);
    stage_frame expected = draw_through(d, p->uncached, false);
    stage_frame frame = draw_through(d, d->s->view, true);
    diorama_record(d, "differing pixels", (double)stage_differing_pixels(&expected, &frame, 0), 0);
    assert_true(expected.stats.cascades_drawn > 0);
    const wold_stats stats = frame.stats;
    p->idle_frames += stats.shadow_triangles == 0;
    p->patched_frames += stats.tiles_patched + stats.cascades_patched > 0;
    stage_frame_free(&expected);
    stage_frame_free(&frame);
    return stats;
}

static wold_stats next_stats(diorama *d)
{
    stage_frame frame = diorama_next(d);
    stage_frame_free(&frame);
    return frame.stats;
}

/* Heavy static casters, under the sun, a lamp and a spot. Gives a box among them. */
static wold_instance add_busy_set(diorama *d)
{
    add_set(d);
    for (int i = 0; i < 3; i++)
        diorama_ball(d, (dvec3){2 * i - 2, 0.8, -2}, 0.8);
    diorama_light(d, 1, lamp_at((dvec3){-1, 3, 0}, 8));
    diorama_light(d, 2, spot_at((dvec3){1, 4, 1}, (dvec3){0, 0, -1}, 40));
    return diorama_box(d, (dvec3){0, 0.5, 0}, (dvec3){1, 1, 1});
}

static void a_still_scene_draws_no_shadow_again(void **state)
{
    diorama *d = *state;
    add_busy_set(d);
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        d->shadows.splits = splits;
        const wold_stats first = next_stats(d);
        assert_true(first.cascades_drawn > 0 && first.shadow_triangles > 1000);
        assert_true(splits == WOLD_SPLITS_FIXED || first.tiles_drawn == 2);
        for (int i = 0; i < 8; i++) {
            /* Neither a lamp's colour nor setting it to what it was moves its shadow. */
            wold_light_desc lamp = d->lights[1];
            lamp.color[2] = (float)stage_random(d->s, 0.9, 1);
            diorama_light(d, 1, lamp);
            diorama_light(d, 2, d->lights[2]);
            const wold_stats stats = next_stats(d);
            assert_int_equal(stats.shadowed_lights, 2);
            assert_int_equal(stats.tiles_drawn + stats.tiles_patched, 0);
            assert_int_equal(stats.cascades_drawn + stats.cascades_patched, 0);
            assert_int_equal(stats.shadow_triangles, 0);
        }
    }
}

static wold_stats after_moving(diorama *d, wold_instance box, dvec3 to)
{
    const wold_transform place = diorama_prop(d, d->cube, to, (dvec3){1, 1, 1}).transform;
    assert_ok(wold_instance_move(d->s->scene, box, &place));
    return next_stats(d);
}

static void a_moving_object_costs_only_its_own_triangles(void **state)
{
    diorama *d = *state;
    const wold_instance box = add_busy_set(d);
    d->shadows.splits = WOLD_SPLITS_FIXED;
    next_stats(d);
    /* Its first move takes it out of the cached casters, in every map that it will touch. */
    after_moving(d, box, (dvec3){0.45, 0.5, 0});
    for (int i = 1; i <= 8; i++) {
        const wold_stats stats = after_moving(d, box, (dvec3){0.05 * i, 0.5, 0});
        assert_int_equal(stats.tiles_drawn + stats.cascades_drawn, 0);
        assert_int_equal(stats.tiles_patched, 2);
        assert_true(stats.cascades_patched > 0 && stats.shadow_triangles > 0);
        /* At most once into each of four cascades, six faces and one cone. */
        diorama_record(d, "triangles drawn", stats.shadow_triangles, 11 * WOLD_BOX_TRIANGLES);
    }
    after_moving(d, box, (dvec3){80, 0.5, 0});
    const wold_stats out_of_reach = after_moving(d, box, (dvec3){81, 0.5, 0});
    assert_int_equal(out_of_reach.tiles_drawn + out_of_reach.tiles_patched, 0);
}

static void cached_frames_equal_uncached_ones_through_random_changes(void **state)
{
    play p = open_play(*state);
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        p.d->shadows.splits = splits;
        for (int i = 0; i < 70; i++) {
            for (uint32_t changes = pick(&p, 3); changes > 0; changes--)
                change_something(&p);
            compare_views(&p);
        }
    }
    assert_true(p.idle_frames > 10 && p.patched_frames > 10);
}

static void an_object_may_rest_for_long_and_move_again(void **state)
{
    play p = open_play(*state);
    stage_resize(p.d->s, 64, 36);
    assert_ok(wold_view_resize(p.uncached, 64, 36));
    p.d->shadows.cascade_px = 256;
    for (int i = 0; i < 160; i++) {
        /* The second stops later, so that one is at rest in the cache while the other is not. */
        if (i < 4 || i > 150)
            nudge(&p, &p.actors[0]);
        if (i < 12 || i > 155)
            nudge(&p, &p.actors[1]);
        if (i % 50 == 40)
            nudge(&p, &p.actors[2]);
        compare_views(&p);
    }
    assert_true(p.idle_frames > 100 && p.patched_frames > 10);
}

static void thousands_of_changes_in_one_frame_are_all_seen(void **state)
{
    enum {
        PEBBLES = 6000
    };
    play p = open_play(*state);
    compare_views(&p);
    static wold_instance pebbles[PEBBLES];
    for (int act = 0; act < 4; act++) {
        for (int i = 0; i < PEBBLES; i++) {
            /* The last act is out of sight, around one change that is not. */
            const dvec3 at = act == 2 ? (dvec3){3000 + i, 0, 0} : somewhere(&p, 0.2, 1);
            const wold_instance_desc pebble =
                diorama_prop(p.d, p.meshes[2], at, (dvec3){0.04, 0.04, 0.04});
            if (act == 0)
                pebbles[i] = diorama_place(p.d, &pebble);
            else if (act < 3)
                assert_ok(wold_instance_move(p.d->s->scene, pebbles[i], &pebble.transform));
            else
                assert_ok(wold_instance_destroy(p.d->s->scene, pebbles[i]));
            if (i == 10 || i == PEBBLES - 10)
                nudge(&p, &p.actors[pick(&p, ACTORS)]);
        }
        compare_views(&p);
        compare_views(&p);
    }
}

static void a_view_that_skips_frames_misses_no_change(void **state)
{
    play p = open_play(*state);
    wold_view *busy;
    busy = stage_new_view(p.d->s);
    p.d->shadows.cascade_px = 256;
    const int gaps[] = {0, 1, 2, 5, 1, 12, 140, 1};
    for (uint32_t i = 0; i < COUNT_OF(gaps); i++) {
        for (int skipped = 0; skipped < gaps[i]; skipped++) {
            if (skipped < 5)
                change_actor(&p, &p.actors[pick(&p, ACTORS)]);
            stage_frame frame = draw_through(p.d, busy, true);
            stage_frame_free(&frame);
        }
        compare_views(&p);
    }
}

static void a_still_does_not_depend_on_earlier_frames(void **state)
{
    play p = open_play(*state);
    diorama *d = p.d;
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.03F;
    fog.noise = 0.5F;
    assert_ok(wold_scene_set_fog(d->s->scene, &fog));
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 6; i++) {
            change_something(&p);
            change_lamp(&p, pick(&p, LAMPS));
            diorama_light(d, 0, sun_from(60 + 0.01 * i, 35));
            d->camera.position_m[1] += 0.1;
            next_stats(d);
        }
        stage_frame used = diorama_draw(d, STILL);
        wold_view_destroy(d->s->view);
        d->s->view = stage_new_view(d->s);
        stage_frame fresh = diorama_draw(d, STILL);
        diorama_record(d, "differing pixels", (double)stage_differing_pixels(&used, &fresh, 0), 0);
        stage_frame_free(&used);
        stage_frame_free(&fresh);
    }
}

static void bad_settings_are_refused(void **state)
{
    stage *s = *state;
    wold_shadows_desc bad[10];
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = wold_shadows_defaults();
    bad[0].splits = (wold_splits)2;
    bad[1].distance_m = -1;
    bad[2].distance_m = NAN;
    bad[3].cascade_px = 128;
    bad[4].cascade_px = 1000;
    bad[5].cascade_px = 8192;
    bad[6].soft_cascades = 5;
    bad[7].atlas_px = 256;
    bad[8].atlas_px = 3000;
    bad[9].atlas_px = 16384;
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        stage_expect_error(s, wold_view_set_shadows(s->view, &bad[i]), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_view_set_shadows(s->view, NULL), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(a_still_scene_draws_no_shadow_again),
        diorama_test(a_moving_object_costs_only_its_own_triangles),
        diorama_test(cached_frames_equal_uncached_ones_through_random_changes),
        diorama_test(an_object_may_rest_for_long_and_move_again),
        diorama_test(thousands_of_changes_in_one_frame_are_all_seen),
        diorama_test(a_view_that_skips_frames_misses_no_change),
        diorama_test(a_still_does_not_depend_on_earlier_frames),
        stage_test(bad_settings_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
