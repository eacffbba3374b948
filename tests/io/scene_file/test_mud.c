/* Soil, water, wheels and vehicles, from a file's text to the playback. */
#include <stdio.h>

#include <wold/dirt.h>
#include <wold/io.h>
#include <wold/stain.h>

#include "support/io_fixture.h"
#include "support/stage.h"

#define WHEEL_EASTWARDS                                                                            \
    "'path': [{'time': 0, 'position': [-3, 7, 0]}, {'time': 3, 'position': [3, -7, 0]}]"
#define NO_SPOIL "'spoil': {'thrown': false}, "
#define HARD_GROUND NO_SPOIL "'terrain': {'size': 129, 'soil': {'depth': 0.02}}"
#define TRUCK_EASTWARDS "{'name': 'truck', 'axles': 2, 'route': [[30, 0]]}"

typedef struct player {
    wold_scene_file *file;
    wold_scene *scene;
    wold_playback *playback;
} player;

/* `keys` has ' for ". */
static wold_scene_file *open_keys(const char *keys, const char *override,
                                  const wold_scene_file *earlier)
{
    char text[4096];
    snprintf(text, sizeof text, "{'version': 1, 'environment': 'uniform', %s}", keys);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = listen_anew();
    desc.text = text;
    desc.overrides = &override;
    desc.override_count = override ? 1 : 0;
    desc.earlier = earlier;
    wold_scene_file *file;
    if (wold_scene_file_open(&desc, &file) != WOLD_OK || heard.warnings > 0)
        fail_msg("%s", heard.message);
    return file;
}

static void go_to(const player *on, double time_s)
{
    if (wold_playback_set_time(on->playback, time_s) != WOLD_OK)
        fail_msg("%s", heard.message);
}

static player play(const stage *s, const char *keys, const char *override, double time_s)
{
    player made = {.file = open_keys(keys, override, NULL)};
    assert_ok(wold_scene_file_play(made.file, s->renderer, &made.scene, &made.playback));
    go_to(&made, time_s);
    return made;
}

static player play_vehicles(const stage *s, const char *keys, const char *override, double time_s)
{
    const player made = play(s, keys, override, time_s);
    if (heard.warnings > 0 && heard.id == WOLD_DIAGNOSTIC_MISSING_FEATURE) {
        wold_playback_destroy(made.playback);
        wold_scene_file_close(made.file);
        wold_scene_destroy(made.scene);
        skip();
    }
    return made;
}

static void stop(const player *on)
{
    wold_playback_destroy(on->playback);
    wold_scene_file_close(on->file);
    wold_scene_destroy(on->scene);
}

static void switch_to(player *on, const char *keys, const char *override)
{
    wold_scene_file *next = open_keys(keys, override, on->file);
    assert_ok(wold_playback_switch(on->playback, next));
    wold_scene_file_close(on->file);
    on->file = next;
}

static wold_soil_sample sample_at(const player *on, double x_m, double z_m)
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    assert_true(wold_soil_sample_at(wold_playback_soil(on->playback), x_m, z_m, &sample));
    return sample;
}

static double depth_at(const player *on, double x_m, double z_m)
{
    const wold_soil_sample sample = sample_at(on, x_m, z_m);
    return sample.base_y_m - sample.y_m;
}

static wold_vehicle_state truck_of(const player *on)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    assert_ok(wold_playback_get_vehicle(on->playback, 0, &state));
    return state;
}

static double truck_x_m(const player *on)
{
    return truck_of(on).transform.position_m[0];
}

static void add_to_sum(void *user, const void *bytes, size_t size)
{
    uint64_t *sum = user;
    for (size_t i = 0; i < size; i++)
        *sum = *sum * 1099511628211U + ((const uint8_t *)bytes)[i] + 1;
}

/* Of the saved ground, and of where the first vehicle is. */
static uint64_t sum_of(const player *on)
{
    uint64_t sum = 0;
    assert_ok(wold_soil_save(wold_playback_soil(on->playback), add_to_sum, &sum));
    if (wold_scene_file_vehicle_count(on->file) > 0) {
        const wold_vehicle_state state = truck_of(on);
        add_to_sum(&sum, state.transform.position_m, sizeof state.transform.position_m);
        add_to_sum(&sum, state.transform.basis, sizeof state.transform.basis);
    }
    return sum;
}

static void a_scripted_wheel_sinks_as_bekker_says(void **state)
{
    const double n = 0.9, k_c = 6e3, k_phi = 400e3, width_m = 0.4, diameter_m = 1.2, load_n = 8000;
    const double expected_m =
        pow(3 * load_n / ((3 - n) * (k_c + width_m * k_phi) * sqrt(diameter_m)), 2 / (2 * n + 1));
    const player on = play(
        *state,
        NO_SPOIL "'terrain': {'size': 129, 'position': [0, 40, 0], 'soil': {'n': 0.9, 'kc': 6, "
                 "'kphi': 400, 'cohesion': 3, 'friction_angle': 20}}, 'wheels': [{'radius': 0.6, "
                 "'width': 0.4, 'load': 8000, 'tread': 'smooth', " WHEEL_EASTWARDS "}]",
        NULL, 1.5);
    assert_share(depth_at(&on, -1, 0), expected_m, 0.1);
    assert_near(depth_at(&on, 2, 0), 0, 1e-6);
    go_to(&on, 3);
    assert_share(depth_at(&on, 2, 0), expected_m, 0.1);
    assert_near(depth_at(&on, 2, 2), 0, 1e-6);
    stop(&on);
}

static void slip_spin_and_patches_deepen_a_rut(void **state)
{
    const char *const keys =
        NO_SPOIL "'terrain': {'size': 129, 'soil': 'clay'}, 'wheels': [{" WHEEL_EASTWARDS "}]";
    const char *const changes[] = {NULL, "wheels.0.slip=0.8", "wheels.0.spin=1500",
                                   "terrain.soil.wetness=0.8",
                                   "terrain.soil.patches=[{\"preset\": \"mud\", \"size\": 2}]"};
    double plain_m = 0;
    for (size_t i = 0; i < LENGTH_OF(changes); i++) {
        const player on = play(*state, keys, changes[i], 2);
        if (i == 0)
            plain_m = depth_at(&on, 0, 0);
        else if (depth_at(&on, 0, 0) < 1.05 * plain_m || plain_m < 0.005)
            fail_msg("%s: %g m, and else %g", changes[i], depth_at(&on, 0, 0), plain_m);
        stop(&on);
    }
}

static void a_mask_leaves_hard_ground(void **state)
{
    uint8_t texels[8][4] = {{0}};
    memset(texels[4], 255, sizeof texels / 2);
    const wold_image image = wold_image_of(texels, 8, 1, WOLD_PIXELS_RGBA8);
    assert_ok(wold_image_save(scratch_path("east.png"), &image, wold_log_stderr()));
    char mask[1100];
    snprintf(mask, sizeof mask, "terrain.soil.mask=%s", scratch_path("east.png"));
    const player on =
        play(*state,
             NO_SPOIL "'terrain': {'size': 9, 'soil': 'snow'}, 'wheels': [{" WHEEL_EASTWARDS "}]",
             mask, 3);
    assert_near(depth_at(&on, -2, 0), 0, 0.002);
    assert_true(depth_at(&on, 2, 0) > 0.1);
    stop(&on);
}

/* All stands still from about 7 s to 100 s, and again from about 107 s. */
static void every_way_to_a_time_gives_the_same_bits(void **state)
{
    const char *const keys =
        "'spoil': {'lumps': 0}, "
        "'terrain': {'size': 129, 'soil': {'preset': 'clay', 'wetness': 0.4}}, 'wheels': [{'slip': "
        "0.4, 'drawn': true, 'path': [{'time': 100, 'position': [-3, 0, -5]}, {'time': 101, "
        "'position': [3, 0, -5]}]}], 'vehicles': [{'axles': 2, 'controls': [{'time': 0.3, "
        "'throttle': 0.6, 'steering': 0.5}, {'time': 1.5, 'brake': 1}]}]";
    const double times_s[] = {0, 1.23, 50, 100.7, 200};
    const player played = play_vehicles(*state, keys, NULL, 0),
                 jumped = play(*state, keys, NULL, 0);
    uint64_t sums[LENGTH_OF(times_s)];
    double now_s = 0;
    for (size_t i = 0; i < LENGTH_OF(times_s); i++) {
        while (now_s < times_s[i]) {
            now_s = fmin(now_s + stage_random(*state, 0, 0.15), times_s[i]);
            go_to(&played, now_s);
        }
        go_to(&jumped, times_s[i]);
        sums[i] = sum_of(&played);
        assert_int_equal(sum_of(&jumped), sums[i]);
        assert_true(i == 0 || sums[i] != sums[i - 1]);
    }
    go_to(&jumped, 1e9);
    assert_int_equal(sum_of(&jumped), sums[4]);
    go_to(&jumped, times_s[1]);
    assert_int_equal(sum_of(&jumped), sums[1]);
    stage_expect_error(*state, wold_playback_set_time(jumped.playback, NAN),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_int_equal(sum_of(&jumped), sums[1]);
    go_to(&jumped, -5);
    assert_int_equal(sum_of(&jumped), sums[0]);
    stop(&played);
    stop(&jumped);
}

static void a_route_is_driven_dry_and_given_up_in_mud(void **state)
{
    const char *const keys = "'terrain': {'size': 129, 'soil': {'patches': [{'position': [13, 0], "
                             "'size': 12}]}}, 'spoil': {'thrown': false}, 'vehicles': "
                             "[{'patience': 1, 'route': {'points': [[22, 0]], 'speed': 5}}]";
    const player dry = play_vehicles(*state, keys, NULL, 1e5);
    assert_near(truck_x_m(&dry), 22, 2);
    assert_near(truck_of(&dry).transform.basis[6], -1, 0.01);
    assert_true(depth_at(&dry, 13, 0.98) > 0.01);
    stop(&dry);
    const player wet = play(*state, keys, "terrain.soil.patches.0.wetness=1", 1e5);
    assert_near(truck_x_m(&wet), 11, 7);
    assert_true(truck_of(&wet).belly_load_n > 0);
    assert_true(truck_of(&wet).brake == 1);
    stop(&wet);
}

static void standing_objects_stop_a_vehicle(void **state)
{
    const char *const keys = HARD_GROUND ", 'vehicles': [" TRUCK_EASTWARDS
                                         "], 'objects': [{'shape': 'box', 'size': [8, 2, 1], "
                                         "'rotation': [0, 90, 0], 'position': [6.5, 1, 0]}]";
    const player stopped = play_vehicles(*state, keys, NULL, 3.5);
    assert_near(truck_x_m(&stopped) - wold_vehicle_defaults(2).hull_min_m[2], 6, 0.2);
    stop(&stopped);
    const player through = play(*state, keys, "objects.0.stops_vehicles=false", 3.5);
    assert_true(truck_x_m(&through) > 6);
    stop(&through);
}

static void a_box_that_a_vehicle_starts_in_stops_nothing(void **state)
{
    const char *const keys =
        HARD_GROUND ", 'vehicles': [{'axles': 2, 'position': [9, -9], 'route': [[30, -9]]}], "
                    "'objects': [{'shape': 'box', 'hidden': true}, {'shape': 'box', 'size': [30, "
                    "2, 4], 'rotation': [0, 45, 0], 'position': [0, 1, 0]}]";
    wold_scene_file_close(open_keys(keys, "objects.1.rotation.1=-45", NULL));
    assert_string_equal(heard.message, "");
    wold_scene_file_close(open_keys(keys, NULL, NULL));
    assert_non_null(strstr(heard.message, "objects[1] stops no vehicle"));
    const player on = play_vehicles(*state, keys, NULL, 1.5);
    assert_near(truck_of(&on).transform.position_m[1], 0, 0.1);
    assert_near(truck_of(&on).transform.position_m[2], -9, 0.1);
    assert_true(truck_x_m(&on) > 10);
    stop(&on);
}

static void a_very_wide_model_stops_nothing(void **unused)
{
    (void)unused;
    char model[1100];
    snprintf(model, sizeof model, "objects.0.model=%s",
             outside_path("props/truck/vehicle-truck-red.glb"));
    const char *const keys[] = {
        HARD_GROUND ", 'vehicles': [{'position': [60, 0]}], 'objects': [{'scale': [9, 1, 45]}]",
        HARD_GROUND ", 'vehicles': [{'position': [60, 0]}], 'objects': [{'scale': [45, 1, 45]}]"};
    for (size_t i = 0; i < LENGTH_OF(keys); i++) {
        wold_scene_file_close(open_keys(keys[i], model, NULL));
        assert_int_equal(strstr(heard.message, "m across") != NULL, i);
    }
}

/* A new scene numbers its instances as they are made, and a file's objects come first. */
static wold_dirt dirt_between(const player *on, uint32_t object, double low_m, double high_m)
{
    const double box_m[6] = {-99, low_m, -99, 99, high_m, 99};
    wold_dirt mean;
    assert_ok(wold_dirt_measure(on->scene, (wold_instance){object, 1}, box_m, &mean));
    return mean;
}

static void stated_dirt_reaches_its_height_and_dries_by_the_time_alone(void **state)
{
    const char *const keys =
        "'spoil': {'drying': 10}, 'objects': [{'shape': 'sphere', 'radius': 1, 'position': [0, 5, "
        "0], 'dirt': {'amount': 0.6, 'height': 1, 'wetness': 1}}, {'shape': 'sphere', 'radius': 1, "
        "'dirt': {'amount': 0.6, 'height': 1, 'wetness': 1}, 'path': [{'time': 0, 'position': [9, "
        "5, 0]}, {'time': 1, 'position': [9, 5, 0]}, {'time': 9, 'position': [9, 50, 0]}]}]";
    const player on = play(*state, keys, NULL, 0);
    const double times_s[] = {0, 1, 20, 0.5};
    for (size_t i = 0; i < LENGTH_OF(times_s); i++) {
        go_to(&on, times_s[i]);
        for (uint32_t object = 0; object < (times_s[i] <= 1 ? 2U : 1U); object++) {
            const wold_dirt below = dirt_between(&on, object, 4, 4.7);
            assert_near(below.amount, 0.6, 0.01);
            assert_near(below.wetness / below.amount, fmax(1 - times_s[i] / 10, 0), 0.01);
            assert_near(dirt_between(&on, object, 5.3, 6).amount, 0, 0);
        }
    }
    stop(&on);
}

static void spray_dirties_the_props_that_catch_it(void **state)
{
    const char *const keys =
        "'terrain': {'size': 33, 'soil': {'preset': 'clay', 'wetness': 0.6}}, 'wheels': [{'spin': "
        "900, 'path': [{'time': 0, 'position': [0, 0, 0]}, {'time': 2, 'position': [0, 0, "
        "-0.2]}]}], 'objects': [{'shape': 'sphere', 'position': [0, 0.7, 1.3]}, {'shape': "
        "'sphere', 'position': [9, 0.7, 0]}]";
    player on = play(*state, keys, NULL, 2);
    assert_true(dirt_between(&on, 0, 0, 2).amount > 0.02F);
    assert_near(dirt_between(&on, 1, 0, 2).amount, 0, 0);
    switch_to(&on, keys, "objects.0.catches_spray=false");
    assert_near(dirt_between(&on, 0, 0, 2).amount, 0, 0);
    stop(&on);
}

static double most_bent_deg(const player *on)
{
    wold_plant plants[64];
    uint32_t count;
    assert_ok(wold_scene_find_plants(on->scene, 7, 0, 5, plants, LENGTH_OF(plants), &count));
    assert_in_range(count, 1, LENGTH_OF(plants));
    double most_deg = 0;
    for (uint32_t i = 0; i < count; i++)
        most_deg = fmax(most_deg, plants[i].bent_deg);
    return most_deg;
}

static void saplings_bend_and_trunks_and_rocks_stop_a_vehicle(void **state)
{
    const char *const keys = NO_SPOIL
        "'terrain': {'size': 65, 'soil': {'depth': 0.02}, 'scatter': [{'shape': 'box', 'size': "
        "[0.4, 2, 0.4], 'density': 1, 'area': [6, -2, 8, 2]}]}, 'vehicles': [" TRUCK_EASTWARDS "]";
    const player through = play_vehicles(*state, keys, NULL, 4);
    assert_true(truck_x_m(&through) > 6);
    assert_true(most_bent_deg(&through) > 45);
    go_to(&through, 0);
    assert_true(most_bent_deg(&through) == 0);
    stop(&through);
    const char *const firm[] = {"terrain.scatter.0.pliant_height=1", "terrain.scatter.0.sway=0"};
    for (size_t i = 0; i < LENGTH_OF(firm); i++) {
        const player stopped = play(*state, keys, firm[i], 4);
        assert_near(truck_x_m(&stopped), 3.9, 1.3);
        stop(&stopped);
    }
}

static void what_the_host_drove_outlives_a_switch_of_other_keys(void **state)
{
    const char *const keys =
        "'terrain': {'size': 129, 'soil': true}, 'vehicles': [" TRUCK_EASTWARDS "]";
    player on = play_vehicles(*state, keys, NULL, 0);
    wold_controls_desc controls = wold_controls_defaults();
    controls.throttle = -1;
    assert_ok(wold_playback_drive(on.playback, 0, &controls));
    assert_ok(wold_playback_set_headlamps(on.playback, 0, true));
    go_to(&on, 2);
    assert_true(truck_x_m(&on) < -1);
    const uint64_t driven = sum_of(&on);
    switch_to(&on, keys, "objects=[{\"shape\": \"box\", \"position\": [0, 0.5, 3]}]");
    assert_int_equal(sum_of(&on), driven);
    go_to(&on, 2.5);

    const double rut_x_m = truck_x_m(&on) - 1.9;
    assert_ok(wold_playback_reset_vehicle(on.playback, 0));
    go_to(&on, 4);
    assert_near(truck_x_m(&on), 0, 0.1);
    assert_true(depth_at(&on, rut_x_m, 0.98) > 0.01);

    assert_int_equal(wold_playback_drive(on.playback, 1, &controls), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_INDEX, "the file has 1");
    listen_anew();
    controls.throttle = NAN;
    assert_int_equal(wold_playback_drive(on.playback, 0, &controls), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "throttle");
    stop(&on);
}

static void a_switched_script_equals_a_new_one(void **state)
{
    const char *const keys =
        "'spoil': {'lumps': 0}, "
        "'terrain': {'size': 129, 'soil': true}, 'vehicles': [" TRUCK_EASTWARDS "]";
    const char *const changes[] = {"objects=[{\"shape\": \"box\", \"position\": [4, 0.5, 0]}]",
                                   "terrain.soil=snow", "vehicles=null", "vehicles.0.mass=9000"};
    player on = play_vehicles(*state, keys, NULL, 1.5);
    for (size_t i = 0; i < LENGTH_OF(changes); i++) {
        const uint64_t before = sum_of(&on);
        switch_to(&on, keys, changes[i]);
        const player fresh = play(*state, keys, changes[i], 1.5);
        assert_int_equal(sum_of(&on), sum_of(&fresh));
        assert_int_not_equal(sum_of(&on), before);
        stop(&fresh);
    }
    stop(&on);
}

static wold_camera_desc camera_of(const player *on)
{
    wold_camera_desc camera = wold_camera_defaults();
    assert_ok(wold_playback_camera(on->playback, 1, &camera));
    return camera;
}

static void cameras_ride_on_and_watch_a_vehicle(void **state)
{
    const char *const keys = HARD_GROUND ", 'vehicles': [" TRUCK_EASTWARDS "]";
    player on = play_vehicles(*state, keys, NULL, 0);
    const double start_x_m = camera_of(&on).position_m[0] - truck_x_m(&on);
    go_to(&on, 2);
    const wold_transform truck = truck_of(&on).transform;
    assert_true(truck.position_m[0] > 2);
    assert_near(camera_of(&on).position_m[0], start_x_m + truck.position_m[0], 1e-6);

    switch_to(&on, keys, "camera={\"position\": [0, 9, 9], \"watch\": 0, \"look_at\": [0, 0, -3]}");
    assert_near(camera_of(&on).position_m[0], 0, 0);
    assert_near(camera_of(&on).look_at_m[0], truck.position_m[0] + 3, 0.01);

    switch_to(
        &on, keys,
        "camera={\"position\": [0, 3, 10], \"attach\": {\"to\": \"truck\", \"upright\": true}}");
    assert_near(camera_of(&on).position_m[0], truck.position_m[0] - 10, 0.01);
    assert_near(camera_of(&on).position_m[1], truck.position_m[1] + 3, 1e-5);
    stop(&on);
}

static void a_model_gives_a_vehicle_its_wheels(void **state)
{
    char model[1100];
    snprintf(model, sizeof model, "vehicles.0.model=%s",
             outside_path("props/truck/vehicle-truck-red.glb"));
    const player on = play_vehicles(
        *state, HARD_GROUND ", 'vehicles': [{'scale': 2, 'route': [[30, 0]]}]", model, 3);
    assert_int_equal(truck_of(&on).wheel_count, 4);
    assert_true(truck_x_m(&on) > 3);
    stop(&on);
}

static void water_digs_its_bed_and_soaks_the_soil(void **state)
{
    const char *const keys =
        "'terrain': {'size': 129, 'position': [0, 20, 0], 'soil': 'clay'}, 'water': [{'position': "
        "[30, 0], 'size': [20, 60], 'rotation': 90, 'depth': 0.8}]";
    const player on = play(*state, keys, NULL, 0);
    const wold_soil_sample bed = sample_at(&on, 50, 0), shore = sample_at(&on, 30, 20);
    assert_near(bed.water_y_m, 19.9, 1e-5);
    assert_near(bed.y_m, 19.1, 1e-4);
    assert_near(bed.wetness, 1, 1e-6);
    assert_near(shore.y_m, 20, 1e-6);
    assert_near(shore.wetness, 0, 0);
    stop(&on);
}

static void stains_return_when_the_time_falls(void **state)
{
    const char *const keys = "'stains': [{'kind': 'wet', 'lifetime': 5}, {'kind': 'oil'}]";
    player on = play(*state, keys, NULL, 6);
    assert_null(wold_playback_soil(on.playback));
    assert_int_equal(wold_stain_count(on.scene), 1);
    go_to(&on, 4);
    assert_int_equal(wold_stain_count(on.scene), 2);
    switch_to(&on, keys, "stains=null");
    assert_int_equal(wold_stain_count(on.scene), 0);
    stop(&on);
}

#define SIDE_PX 33

typedef struct picture {
    uint32_t ids[SIDE_PX][SIDE_PX];
    float radiance[SIDE_PX][SIDE_PX][3];
} picture;

static void draw(wold_view *view, picture *drawn)
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 1;
    frame.outputs = WOLD_OUTPUT_ID | WOLD_OUTPUT_RADIANCE;
    wold_ticket ticket;
    assert_ok(wold_view_draw(view, &frame, &ticket));
    assert_ok(wold_view_read(view, ticket, WOLD_OUTPUT_ID, drawn->ids, sizeof drawn->ids));
    assert_ok(wold_view_read(view, ticket, WOLD_OUTPUT_RADIANCE, drawn->radiance,
                             sizeof drawn->radiance));
}

/* A metre to a pixel, with the origin in the middle one. */
#define FROM_ABOVE                                                                                 \
    "'camera': {'projection': 'orthographic', 'height': 33, 'position': [0, 30, 0], 'look_at': "   \
    "[0, 0, 0]}"

static double red_at(const picture *drawn, double x_m, double z_m)
{
    return drawn->radiance[SIDE_PX / 2 + lround(z_m)][SIDE_PX / 2 + lround(x_m)][0];
}

static wold_view *view_of(const player *on)
{
    wold_view *view;
    assert_ok(wold_view_create(on->scene, SIDE_PX, SIDE_PX, &view));
    assert_ok(wold_scene_file_configure_view(on->file, 1, view));
    return view;
}

static void a_spot_follows_a_vehicle_which_costs_nothing_once_it_stands(void **state)
{
    const char *const keys =
        "'terrain': {'size': 33, 'soil': true}, 'spoil': {'thrown': false}, 'vehicles': [{'axles': "
        "2, 'position': [-8, 0], 'route': [[8, 0]]}], 'lights': [{'type': 'spot', 'position': [0, "
        "25, 0], 'candela': 1e8, 'range': 99, 'inner_angle': 8, 'outer_angle': 10, 'shadows': "
        "false, 'watch': 0}], " FROM_ABOVE;
    const player on = play_vehicles(*state, keys, NULL, 0);
    wold_view *view = view_of(&on);
    picture drawn;
    draw(view, &drawn);
    assert_true(red_at(&drawn, -8, 3) > 2 * red_at(&drawn, 8, 3));
    go_to(&on, 60);
    draw(view, &drawn);
    assert_true(red_at(&drawn, 8, 3) > 2 * red_at(&drawn, -8, 3));

    wold_stats stats[2] = {wold_stats_defaults(), wold_stats_defaults()};
    draw(view, &drawn);
    for (size_t i = 0; i < 2; i++) {
        if (i == 1)
            go_to(&on, 61);
        draw(view, &drawn);
        assert_ok(wold_view_stats(view, &stats[i]));
    }
    assert_int_equal(stats[1].uploaded_bytes, stats[0].uploaded_bytes);
    stop(&on);
}

static void ripples_come_at_their_times(void **state)
{
    const char *const keys =
        "'objects': [{'shape': 'plane', 'size': [40, 40]}], 'water': [{'position': [0, 1, 0], "
        "'size': 40, 'waves': 0}], 'ripples': [{'position': [8, 0], 'time': 5, 'every': 100, "
        "'size': 4, 'silt': 1, 'color': [1, 0, 0]}], " FROM_ABOVE;
    const player on = play(*state, keys, NULL, 0);
    wold_view *view = view_of(&on);
    const struct {
        double time_s;
        bool shows;
    } cases[] = {{4, false}, {7, true}, {90, false}, {1007, true}, {4, false}, {7, true}};
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        picture drawn;
        go_to(&on, cases[i].time_s);
        draw(view, &drawn);
        const double change = fabs(red_at(&drawn, 8, 0) / red_at(&drawn, -8, 0) - 1);
        if (cases[i].shows ? !(change > 0.1) : !(change < 0.01))
            fail_msg("at %g s it differs by %g", cases[i].time_s, change);
    }
    stop(&on);
}

static void a_plain_build_shows_a_parked_vehicle(void **state)
{
    stage *s = *state;
    wold_scene_file *file =
        open_keys("'terrain': {'size': 33, 'soil': true}, 'vehicles': [{'id': 7, 'position': [5, "
                  "0]}], 'camera': {'position': [5, 30, 0], 'look_at': [5, 0, 0]}",
                  NULL, NULL);
    wold_scene *scene;
    wold_view *view;
    assert_ok(wold_scene_file_build(file, s->renderer, &scene));
    assert_ok(wold_view_create(scene, SIDE_PX, SIDE_PX, &view));
    assert_ok(wold_scene_file_configure_view(file, 1, view));
    wold_scene_file_close(file);
    picture drawn;
    draw(view, &drawn);
    assert_int_equal(drawn.ids[16][16], 7);
    assert_int_equal(drawn.ids[16][8], WOLD_TERRAIN_ID);
    wold_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_scripted_wheel_sinks_as_bekker_says),
        stage_test(slip_spin_and_patches_deepen_a_rut),
        stage_test(a_mask_leaves_hard_ground),
        stage_test(every_way_to_a_time_gives_the_same_bits),
        stage_test(a_route_is_driven_dry_and_given_up_in_mud),
        stage_test(standing_objects_stop_a_vehicle),
        stage_test(a_box_that_a_vehicle_starts_in_stops_nothing),
        cmocka_unit_test(a_very_wide_model_stops_nothing),
        stage_test(stated_dirt_reaches_its_height_and_dries_by_the_time_alone),
        stage_test(spray_dirties_the_props_that_catch_it),
        stage_test(saplings_bend_and_trunks_and_rocks_stop_a_vehicle),
        stage_test(what_the_host_drove_outlives_a_switch_of_other_keys),
        stage_test(a_switched_script_equals_a_new_one),
        stage_test(cameras_ride_on_and_watch_a_vehicle),
        stage_test(a_model_gives_a_vehicle_its_wheels),
        stage_test(water_digs_its_bed_and_soaks_the_soil),
        stage_test(stains_return_when_the_time_falls),
        stage_test(a_spot_follows_a_vehicle_which_costs_nothing_once_it_stands),
        stage_test(ripples_come_at_their_times),
        stage_test(a_plain_build_shows_a_parked_vehicle)};
    if (scratch_create(NULL) != 0)
        return 1;
    const int failures = cmocka_run_group_tests(tests, stage_open, stage_close);
    return scratch_remove(NULL) != 0 ? 1 : failures;
}
