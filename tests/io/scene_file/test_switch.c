/* Opening a file after another, switching a built scene over to it, and progress. */
#include <jansson.h>
#include <stdio.h>

#include <wold/io.h>

#include "support/io_fixture.h"
#include "support/stage.h"

enum {
    WIDTH = 64,
    HEIGHT = 40,
    MAX_OVERRIDES = 32
};

typedef struct show {
    wold_scene_file *file;
    wold_scene *scene;
    wold_playback *playback;
    wold_view *view;
} show;

/* The overrides of a run of changes, each on top of those before. */
typedef struct history {
    char path[1024];
    const char *overrides[MAX_OVERRIDES];
    char texts[MAX_OVERRIDES][1200];
    uint32_t count;
} history;

static history history_of(const char *sample)
{
    history made = {.overrides = {"shadows.cascade_size=256", "shadows.atlas_size=512"},
                    .count = 2};
    snprintf(made.path, sizeof made.path, "%s/tests/samples/scene-v1/%s",
             getenv("WOLD_TEST_SOURCE"), sample);
    return made;
}

/* An @ stands for the samples' folder. */
static void add_step(history *changes, const char *step)
{
    const char *mark = strchr(step, '@');
    char *text = changes->texts[changes->count];
    if (mark)
        snprintf(text, sizeof *changes->texts, "%.*s%s/tests/samples/scene-v1%s",
                 (int)(mark - step), step, getenv("WOLD_TEST_SOURCE"), mark + 1);
    changes->overrides[changes->count++] = mark ? text : step;
}

static wold_scene_file_desc desc_of(const history *changes, const wold_scene_file *earlier)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = listen_anew();
    desc.path = changes->path;
    desc.overrides = changes->overrides;
    desc.override_count = changes->count;
    desc.earlier = earlier;
    return desc;
}

static wold_scene_file *open_after(const history *changes, const wold_scene_file *earlier)
{
    const wold_scene_file_desc desc = desc_of(changes, earlier);
    wold_scene_file *file;
    if (wold_scene_file_open(&desc, &file) != WOLD_OK)
        fail_msg("%s", heard.message);
    return file;
}

static show start(stage *s, const history *changes, double time_s)
{
    show made = {.file = open_after(changes, NULL)};
    assert_ok(wold_scene_file_play(made.file, s->renderer, &made.scene, &made.playback));
    assert_ok(wold_view_create(made.scene, WIDTH, HEIGHT, &made.view));
    assert_ok(wold_playback_set_time(made.playback, time_s));
    return made;
}

static void stop(const show *on)
{
    wold_playback_destroy(on->playback);
    wold_scene_file_close(on->file);
    wold_scene_destroy(on->scene);
}

typedef struct picture {
    float radiance[3 * WIDTH * HEIGHT];
    uint32_t id[WIDTH * HEIGHT], semantic_class[WIDTH * HEIGHT];
    uint8_t color[4 * WIDTH * HEIGHT];
    wold_stats stats;
} picture;

static void draw(const show *on, picture *into)
{
    const float aspect = (float)WIDTH / HEIGHT;
    assert_ok(wold_scene_file_configure_view(on->file, aspect, on->view));
    assert_ok(wold_playback_aim_view(on->playback, aspect, on->view));
    wold_frame_desc desc = wold_frame_defaults();
    desc.still_samples = 1;
    desc.outputs = WOLD_OUTPUT_COLOR | WOLD_OUTPUT_RADIANCE | WOLD_OUTPUT_ID | WOLD_OUTPUT_CLASS;
    wold_ticket ticket;
    assert_ok(wold_view_draw(on->view, &desc, &ticket));
    assert_ok(wold_view_read(on->view, ticket, WOLD_OUTPUT_RADIANCE, into->radiance,
                             sizeof into->radiance));
    assert_ok(wold_view_read(on->view, ticket, WOLD_OUTPUT_ID, into->id, sizeof into->id));
    assert_ok(wold_view_read(on->view, ticket, WOLD_OUTPUT_CLASS, into->semantic_class,
                             sizeof into->semantic_class));
    assert_ok(wold_view_read(on->view, ticket, WOLD_OUTPUT_COLOR, into->color, sizeof into->color));
    assert_ok(wold_view_release(on->view, ticket));
    into->stats = wold_stats_defaults();
    assert_ok(wold_view_stats(on->view, &into->stats));
}

/* Lights may be summed in another order. */
static size_t count_differences(const picture *a, const picture *b)
{
    size_t count = 0;
    for (size_t i = 0; i < LENGTH_OF(a->id); i++) {
        bool differs = a->id[i] != b->id[i] || a->semantic_class[i] != b->semantic_class[i];
        for (size_t j = 0; j < 3; j++)
            differs |= fabsf(a->radiance[3 * i + j] - b->radiance[3 * i + j]) >
                           0.002F * a->radiance[3 * i + j] ||
                       abs(a->color[4 * i + j] - b->color[4 * i + j]) > 1;
        count += differs;
    }
    return count;
}

/* Each change must show, and must give what a new build gives. One that starts with + goes with the
 * next. */
static void follow(stage *s, const char *sample, const char *const *steps, size_t count)
{
    static picture last, switched, anew;
    const double time_s = 2.5;
    history changes = history_of(sample);
    show live = start(s, &changes, time_s);
    draw(&live, &last);
    for (size_t i = 0; i < count; i++) {
        const uint32_t count_before = changes.count;
        while (*steps[i] == '+')
            add_step(&changes, steps[i++] + 1);
        add_step(&changes, steps[i]);
        wold_scene_file *next = open_after(&changes, live.file);
        if (wold_scene_file_model(next, 0))
            assert_ptr_equal(wold_scene_file_model(next, 0), wold_scene_file_model(live.file, 0));
        if (changes.count == count_before + 1 &&
            strncmp(steps[i], "terrain", strlen("terrain")) != 0)
            assert_ptr_equal(wold_scene_file_bare_heightfield(next),
                             wold_scene_file_bare_heightfield(live.file));
        assert_ok(wold_playback_switch(live.playback, next));
        wold_scene_file_close(live.file);
        live.file = next;
        draw(&live, &switched);

        const show fresh = start(s, &changes, time_s);
        draw(&fresh, &anew);
        stop(&fresh);
        if (count_differences(&switched, &anew) != 0 || count_differences(&switched, &last) == 0)
            fail_msg("%s: %zu pixels differ from a new build, and %zu from before", steps[i],
                     count_differences(&switched, &anew), count_differences(&switched, &last));
        assert_int_equal(switched.stats.instances, anew.stats.instances);
        assert_int_equal(switched.stats.lights, anew.stats.lights);
        last = switched;
    }
    stop(&live);
}

static void a_switched_scene_that_moves_equals_a_new_one(void **state)
{
    static const char *const steps[] = {
        "objects.1.position=[0,1.5,-4]",
        "materials.red.base_color=[0,0,1]",
        "objects.2.size=[1.6,0.5,2]",
        "objects.2.path.keys.1.position=[1,0.25,3]",
        "objects.3.animation.speed=0.05",
        "objects.3.animation=null",
        "lights.1={\"type\":\"point\",\"position\":[-2,1,2],\"candela\":90000,\"shadows\":true}",
        "quality.lamp_shadows=false",
        "fog={\"volumes\":[{\"shape\":\"box\",\"size\":[4,4,4]},{\"shape\":\"sphere\"}]}",
        "fog={\"extinction\":0.02}",
        "environment=studio",
        "environment.scale=3000",
        "objects.2.hidden=true",
        "environment={\"luminance\":500}",
        "objects.2.hidden=false",
        "lights=[]",
        "objects.2.path=null",
        "debug=wireframe"};
    follow(*state, "motion.json", steps, LENGTH_OF(steps));
}

static void a_switch_follows_classes_seeds_and_the_sites_rate(void **state)
{
    static const char *const steps[] = {"objects.0.class=barn",
                                        "classes.pasture=99",
                                        "classes.boulder=98",
                                        "terrain.grass.class=null",
                                        "seed=8",
                                        "fog.seed=3",
                                        "site.time_rate=2000",
                                        "cameras.drone.path.clearance=9",
                                        "camera=mast",
                                        "cameras.mast.cx=200"};
    follow(*state, "film.json", steps, LENGTH_OF(steps));
    static const char *const drives[] = {"vehicles.0.class=lorry", "classes.lorry=77"};
    follow(*state, "mud.json", drives, LENGTH_OF(drives));
}

static void a_switched_landscape_equals_a_new_one(void **state)
{
    static const char *const steps[] = {"site.time=2026-06-21T06:00Z",
                                        "clouds=0.9",
                                        "wind.velocity=[-20,5]",
                                        "quality.preset=low",
                                        "objects.1.path.0.position=[-14,0.4,22]",
                                        "terrain.grass=false"};
    follow(*state, "terrain.json", steps, LENGTH_OF(steps));
}

static void switched_decals_and_probes_equal_new_ones(void **state)
{
    static const char *const steps[] = {"materials.red.base_color=[0,0,1]", "decals.1.order=2",
                                        "probes.0.position=[1,1,1]", "probes=[]", "decals=[]"};
    follow(*state, "surfaces.json", steps, LENGTH_OF(steps));
}

static void switched_caches_equal_new_ones(void **state)
{
    static const char *const steps[] = {
        "objects.0.cache.offset=0.2", "materials.flag.base_color=[0,1,0]",
        "objects.0.position=[0,0,1]", "objects.1.path.0.position=[-2,0,1]",
        "objects.0.hidden=true"};
    follow(*state, "cache.json", steps, LENGTH_OF(steps));
}

static void a_switched_terrain_equals_a_new_one(void **state)
{
    static const char decal[] = "decals=[{\"material\":\"leaf\",\"position\":[-8,0,12],\"size\":[9,"
                                "1,9],\"on_ground\":true}]";
    static const char *const steps[] = {
        "+quality.preset=low",
        "+quality.shadows=false",
        "+environment=uniform",
        "+terrain.sculpt={\"file\":\"@/mound.exr\",\"origin\":[10,16]}",
        decal,
        "+terrain.sculpt.origin=[9,17]",
        "terrain.roads.0.points.1=[-8,14]",
        "+terrain.paint=[{\"layer\":\"rock\",\"file\":\"@/hill.png\"}]",
        "+terrain.grass.mask=@/hill.png",
        "terrain.scatter.0.density=0.2",
        "+terrain.tint=@/tiles.png",
        "+materials.leaf.base_color=[1,0,0]",
        "terrain.layers.3.albedo=@/sky.png",
        "objects.0.position=[-4,1.5,6]",
        "terrain=null",
        "+terrain={\"fractal\":{\"height_range\":[0,3]},\"size\":33}",
        "terrain.scatter=[{\"shape\":\"box\"}]"};
    follow(*state, "terrain.json", steps, LENGTH_OF(steps));
}

static void soil_water_and_vehicles_follow_the_ground(void **state)
{
    static const char *const steps[] = {
        "terrain.sculpt={\"file\":\"@/mound.exr\",\"origin\":[20,26]}"};
    follow(*state, "mud.json", steps, LENGTH_OF(steps));
}

/* The first box is out of reach until the truck drives into it; the second is at its bumper. */
static void a_change_at_the_start_gives_the_drive_of_a_new_scene(void **state)
{
    static const char *const steps[] = {
        "objects.1={\"shape\":\"box\",\"size\":[9,2,1],\"position\":[-12,1,-17]}",
        "objects.1.position=[-12,1,-3.2]"};
    history changes = history_of("mud.json");
    add_step(&changes, "vehicles.0.controls=null");
    add_step(&changes, "vehicles.0.route={\"points\":[[-12,-30]],\"speed\":8,\"start\":0}");
    add_step(&changes, "spoil.thrown=false");
    for (size_t i = 0; i < LENGTH_OF(steps); i++) {
        show shows[2] = {start(*state, &changes, 0)};
        add_step(&changes, steps[i]);
        wold_scene_file *next = open_after(&changes, shows[0].file);
        assert_ok(wold_playback_switch(shows[0].playback, next));
        wold_scene_file_close(shows[0].file);
        shows[0].file = next;
        shows[1] = start(*state, &changes, 0);
        wold_vehicle_state trucks[2];
        for (size_t j = 0; j < 2; j++) {
            trucks[j] = wold_vehicle_state_defaults();
            assert_ok(wold_playback_set_time(shows[j].playback, 7));
            assert_ok(wold_playback_get_vehicle(shows[j].playback, 0, &trucks[j]));
            stop(&shows[j]);
        }
        for (size_t j = 0; j < 3; j++)
            assert_near(trucks[0].transform.position_m[j], trucks[1].transform.position_m[j], 0);
        assert_true(trucks[0].transform.position_m[2] > -17);
    }
}

static void a_bad_change_leaves_the_scene_as_it_is(void **state)
{
    static picture before, after;
    history changes = history_of("terrain.json");
    const show live = start(*state, &changes, 0);
    draw(&live, &before);
    assert_false(wold_playback_can_switch(live.playback, NULL));
    assert_int_equal(wold_playback_switch(live.playback, NULL), WOLD_ERROR_INVALID);
    changes.count++;
    changes.overrides[changes.count - 1] = "camera=nowhere";
    const wold_scene_file_desc bad = desc_of(&changes, live.file);
    wold_scene_file *none;
    assert_int_equal(wold_scene_file_open(&bad, &none), WOLD_ERROR_INVALID);
    draw(&live, &after);
    assert_int_equal(count_differences(&before, &after), 0);
    stop(&live);
}

static void write_triangle(float size_m)
{
    const float corners[] = {0, 0, 0, size_m, 0, 0, 0, size_m, 0};
    remove(scratch_path("corners.bin"));
    scratch_write("corners.bin", corners, sizeof corners);
}

static void a_file_that_has_changed_is_read_again(void **state)
{
    (void)state;
    static const char model[] =
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"buffers\":[{\"uri\":\"corners.bin\",\"byteLength\":36}]}";
    write_triangle(1);
    history changes = {0};
    snprintf(changes.path, sizeof changes.path, "%s",
             scratch_write("triangle.gltf", model, sizeof model - 1));
    wold_scene_file *first = open_after(&changes, NULL);
    /* The old one stays, so that the new one differs even within one tick of the disk's clock. */
    assert_int_equal(rename(scratch_path("corners.bin"), scratch_path("old.bin")), 0);
    write_triangle(5);
    wold_scene_file *second = open_after(&changes, first);
    wold_scene_file_close(first);
    wold_scene_file_info info = wold_scene_file_info_defaults();
    assert_ok(wold_scene_file_describe(second, &info));
    assert_near(info.bounds_max_m[0], 5, 1e-6);
    wold_scene_file_close(second);
}

typedef struct watcher {
    int calls, cancels_at;
    float share;
    const show *meanwhile;
} watcher;

static bool watch(void *user, float share, const char *step)
{
    static picture frame;
    watcher *seen = user;
    assert_true(share >= seen->share && share <= 1 && *step);
    seen->share = share;
    if (seen->meanwhile)
        draw(seen->meanwhile, &frame);
    return ++seen->calls != seen->cancels_at;
}

static wold_result load(stage *s, watcher *opening, watcher *building)
{
    const history changes = history_of("terrain.json");
    wold_scene_file_desc desc = desc_of(&changes, NULL);
    desc.progress = (wold_progress){watch, opening};
    show made = {0};
    wold_result result = wold_scene_file_open(&desc, &made.file);
    if (result == WOLD_OK)
        result = wold_scene_file_play_with_progress(
            made.file, s->renderer, (wold_progress){watch, building}, &made.scene, &made.playback);
    assert_true((result == WOLD_OK) == (made.scene != NULL));
    assert_int_equal(heard.errors, 0);
    stop(&made);
    return result;
}

static void progress_rises_to_one_and_can_cancel_at_any_step(void **state)
{
    const history changes = history_of("motion.json");
    const show other = start(*state, &changes, 0);
    watcher opening = {0}, building = {.meanwhile = &other};
    assert_ok(load(*state, &opening, &building));
    stop(&other);
    assert_true(opening.calls > 5 && opening.share == 1);
    assert_true(building.calls > 5 && building.share == 1);
    for (int i = 1; i <= opening.calls; i++)
        assert_int_equal(load(*state, &(watcher){.cancels_at = i}, &(watcher){0}),
                         WOLD_ERROR_CANCELLED);
    for (int i = 1; i <= building.calls; i++)
        assert_int_equal(load(*state, &(watcher){0}, &(watcher){.cancels_at = i}),
                         WOLD_ERROR_CANCELLED);
}

typedef struct text {
    char bytes[16384];
    size_t size;
} text;

static void append(void *user, const char *piece, size_t size)
{
    text *into = user;
    assert_true(into->size + size < sizeof into->bytes);
    memcpy(into->bytes + into->size, piece, size);
    into->size += size;
}

/* NaN if it has none. */
static double number_of(const wold_scene_file *file, wold_scene_values which, const char *group,
                        const char *key)
{
    text written = {0};
    assert_ok(wold_scene_file_values(file, which, append, &written));
    json_t *all = json_loads(written.bytes, 0, NULL);
    assert_non_null(all);
    const json_t *value = json_object_get(json_object_get(all, group), key);
    const double number = value ? json_number_value(value) : (double)NAN;
    json_decref(all);
    return number;
}

static void a_preset_gives_way_to_stated_keys(void **state)
{
    (void)state;
    history changes = history_of("motion.json");
    changes.overrides[changes.count++] = "quality.preset=low";
    wold_scene_file *file = open_after(&changes, NULL);
    assert_near(number_of(file, WOLD_SCENE_EFFECTIVE, "quality", "render_scale"), 0.75, 0);
    assert_near(number_of(file, WOLD_SCENE_STATED, "shadows", "cascade_size"), 256, 0);
    assert_near(number_of(file, WOLD_SCENE_EFFECTIVE, "shadows", "cascade_size"), 256, 0);
    assert_near(number_of(file, WOLD_SCENE_EFFECTIVE, "shadows", "soft_cascades"), 0, 0);
    assert_true(isnan(number_of(file, WOLD_SCENE_STATED, "shadows", "soft_cascades")));
    assert_true(isnan(number_of(file, WOLD_SCENE_EFFECTIVE, "exposure", "ev100")));
    wold_scene_file_close(file);
}

static void the_high_preset_is_the_default(void **state)
{
    (void)state;
    static text plain, high;
    history changes = history_of("sky.json");
    changes.count = 0;
    wold_scene_file *first = open_after(&changes, NULL);
    changes.overrides[changes.count++] = "quality.preset=high";
    wold_scene_file *second = open_after(&changes, NULL);
    assert_ok(wold_scene_file_values(first, WOLD_SCENE_EFFECTIVE, append, &plain));
    assert_ok(wold_scene_file_values(second, WOLD_SCENE_EFFECTIVE, append, &high));
    assert_string_equal(plain.bytes, high.bytes);
    assert_near(number_of(second, WOLD_SCENE_EFFECTIVE, "shadows", "cascade_size"),
                wold_shadows_defaults().cascade_px, 0);
    wold_scene_file_close(first);
    wold_scene_file_close(second);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_switched_scene_that_moves_equals_a_new_one),
        stage_test(a_switch_follows_classes_seeds_and_the_sites_rate),
        stage_test(a_switched_landscape_equals_a_new_one),
        stage_test(switched_decals_and_probes_equal_new_ones),
        stage_test(switched_caches_equal_new_ones),
        stage_test(a_switched_terrain_equals_a_new_one),
        stage_test(soil_water_and_vehicles_follow_the_ground),
        stage_test(a_change_at_the_start_gives_the_drive_of_a_new_scene),
        stage_test(a_bad_change_leaves_the_scene_as_it_is),
        stage_test(progress_rises_to_one_and_can_cancel_at_any_step),
        cmocka_unit_test_setup_teardown(a_file_that_has_changed_is_read_again, scratch_create,
                                        scratch_remove),
        cmocka_unit_test(a_preset_gives_way_to_stated_keys),
        cmocka_unit_test(the_high_preset_is_the_default)};
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
