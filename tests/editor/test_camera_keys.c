#include "editor/edits/camera_keys.h"
#include "editor/tools/sight.h"
#include "ground_bench.h"

#define HILLS "'terrain': {'fractal': {'seed': 3, 'height_range': [0, 30]}, 'size': 129}"
#define GATE "'a/b~': {'position': [1, 50, 3], 'look_at': [0, 0, 0], 'fov_y': 30, 'near': 0.5}"
#define YARD "'yard': {'position': [9, 60, 9]}"

static wold_camera_desc random_view(uint64_t *seed)
{
    wold_camera_desc view = wold_camera_defaults();
    for (size_t i = 0; i < 3; i++) {
        view.position_m[i] = random_below(seed, 100000) / 997.0 + (i == 1 ? 40 : -50);
        view.look_at_m[i] = random_below(seed, 100000) / 997.0 - 50;
    }
    view.fov_y_deg = 42;
    return view;
}

static void move_times(json_t *value, double by_s)
{
    const json_t *time = json_object_get(value, "time");
    if (time)
        json_object_set_new(value, "time", json_real(json_number_value(time) + by_s));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        move_times(json_object_iter_value(at), by_s);
    for (size_t i = 0; i < json_array_size(value); i++)
        move_times(json_array_get(value, i), by_s);
}

/* The library tells a camera at time 0 without a device, so the keys are moved to meet that. */
static wold_camera_desc rendered_at(const document *doc, double time_s)
{
    json_t *moved = json_deep_copy(document_get(doc, ""));
    move_times(moved, -time_s);
    char *text = json_dumps(moved, 0);
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.text = text;
    desc.log = listen_anew();
    desc.earlier = document_file(doc);
    wold_scene_file *file = NULL;
    if (wold_scene_file_open(&desc, &file) != WOLD_OK)
        fail_msg("%s", heard.message);
    wold_camera_desc view = wold_camera_defaults();
    assert_int_equal(wold_scene_file_camera(file, 1, &view), WOLD_OK);
    wold_scene_file_close(file);
    free(text);
    json_decref(moved);
    return view;
}

static double facing(const wold_camera_desc *view, size_t axis)
{
    const double *from_m = view->position_m, *to_m = view->look_at_m;
    return (to_m[axis] - from_m[axis]) /
           hypot(hypot(to_m[0] - from_m[0], to_m[1] - from_m[1]), to_m[2] - from_m[2]);
}

static void assert_same_view(wold_camera_desc found, const wold_camera_desc *wanted)
{
    for (size_t i = 0; i < 3; i++) {
        assert_near(found.position_m[i], wanted->position_m[i], 0.001);
        assert_near(facing(&found, i), facing(wanted, i), 1e-4);
    }
}

static void assert_path_is_the_librarys(const document *doc)
{
    double from_s, to_s, place_m[3];
    wold_camera_desc key;
    for (size_t i = 0; i + 1 < camera_key_count(doc); i++) {
        assert_true(camera_key_get(doc, i + 1, &to_s, &key));
        assert_true(camera_key_get(doc, i, &from_s, &key));
        assert_same_view(rendered_at(doc, from_s), &key);
        assert_true(camera_path_at(doc, i, 0.3, place_m));
        const wold_camera_desc wanted = rendered_at(doc, from_s + 0.3 * (to_s - from_s));
        for (size_t axis = 0; axis < 3; axis++)
            assert_near(place_m[axis], wanted.position_m[axis], 1e-6);
    }
}

static void any_chosen_camera_passes_through_its_keys(void **state)
{
    (void)state;
    static const struct {
        const char *keys, *path_key;
        double fov_y_deg;
    } cases[] = {{HILLS, "/camera/path", 42},
                 {"'camera': {'position': [0, 2, 0], 'on_ground': true, 'fov_y': 70}, " HILLS,
                  "/camera/path", 70},
                 {"'cameras': {" GATE "}", "/cameras/a~1b~0/path", 30},
                 {"'camera': 'yard', 'cameras': {" GATE ", " YARD "}", "/cameras/yard/path", 42},
                 {"'camera': {'use': 1, 'fov_y': 20}, 'cameras': {" YARD ", " GATE "}",
                  "/cameras/a~1b~0/path", 20},
                 {"'camera': {'use': 'a/b~', 'position': [5, 5, 5]}, 'cameras': {" GATE "}",
                  "/camera/path", 30},
                 {"'camera': 'auto', 'cameras': {" GATE "}", "/camera/path", 42}};
    static const double times_s[] = {4, 0, 9.5, 2.25, 4};
    uint64_t seed = 11;
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, "{'version': 1, %s}", cases[i].keys);
        document *doc = bench_open_text("keys.json", text);
        wold_camera_desc views[LENGTH_OF(times_s)];
        for (size_t k = 0; k < LENGTH_OF(times_s); k++) {
            views[k] = random_view(&seed);
            assert_edited(doc, camera_key_set(doc, times_s[k], &views[k]));
        }
        assert_int_equal(count_steps(doc), 5);
        assert_int_equal(camera_key_count(doc), 4);
        assert_int_equal(json_array_size(document_get(doc, cases[i].path_key)), 4);
        for (size_t k = 1; k < LENGTH_OF(times_s); k++)
            assert_same_view(rendered_at(doc, times_s[k]), &views[k]);
        assert_near(rendered_at(doc, 1).fov_y_deg, cases[i].fov_y_deg, 0);
        assert_path_is_the_librarys(doc);

        assert_refused(doc, camera_key_retime(doc, 0, 9.5), "already a key");
        assert_edited(doc, camera_key_retime(doc, 0, 5) && camera_key_retime(doc, 3, 1) &&
                               camera_key_retime(doc, 1, 2.5));
        assert_same_view(rendered_at(doc, 5), &views[1]);
        assert_same_view(rendered_at(doc, 1), &views[2]);
        assert_same_view(rendered_at(doc, 2.5), &views[3]);

        assert_refused(doc, camera_set_view(doc, &views[0]), "follows keys");
        while (camera_key_count(doc) > 0)
            assert_edited(doc, camera_key_remove(doc, 0));
        assert_null(document_get(doc, cases[i].path_key));
        assert_refused(doc, camera_key_remove(doc, 0), "no key 0");
        document_close(doc);
    }
}

static void a_written_path_keeps_its_options(void **state)
{
    (void)state;
    static const char *const choices[] = {"'loop': true", "'smooth': false", "'ease': true"};
    uint64_t seed = 2;
    for (size_t i = 0; i < LENGTH_OF(choices); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'version': 1, 'camera': {'position': [0, 5, 0], 'look_at': [3, 0, -9], 'path': "
                 "{%s, 'keys': [{'time': 0}, {'time': 2, 'position': [8, 6, 1], 'rotation': [-10, "
                 "70, 0]}, {'time': 7, 'position': [0, 5, 0]}]}}}",
                 choices[i]);
        document *doc = bench_open_text("written.json", text);
        const wold_camera_desc view = random_view(&seed);
        assert_edited(doc, camera_key_set(doc, 5, &view));
        assert_int_equal(json_object_size(document_get(doc, "/camera/path")), 2);
        assert_path_is_the_librarys(doc);
        assert_edited(doc, camera_key_set(doc, 2, &view));
        assert_same_view(rendered_at(doc, 2), &view);
        document_close(doc);
    }

    document *doc = bench_open_text(
        "faces.json", "{'version': 1, 'camera': {'path': {'face': true, 'keys': [{'time': 0, "
                      "'position': [0, 5, 0]}]}}}");
    const wold_camera_desc view = random_view(&seed);
    assert_edited(doc, camera_key_set(doc, 5, &view));
    assert_path_is_the_librarys(doc);
    document_close(doc);
}

static void a_view_becomes_the_rendered_camera(void **state)
{
    (void)state;
    document *doc = bench_open_text(
        "view.json", "{'version': 1, 'objects': [{'shape': 'box', 'name': 'cart'}], "
                     "'camera': {'attach': 'cart', 'position': [0, 3, 6], 'near': 0.5}}");
    uint64_t seed = 7;
    wold_camera_desc view = random_view(&seed);
    assert_refused(doc, camera_key_set(doc, 0, &view), "rides on something");
    assert_edited(doc, camera_set_view(doc, &view));
    assert_same_view(rendered_at(doc, 0), &view);
    assert_stated(doc, "/camera/near", "0.5");
    assert_null(document_get(doc, "/camera/up"));

    view.projection = WOLD_ORTHOGRAPHIC;
    view.height_m = 33;
    view.up[0] = 1;
    assert_edited(doc, camera_set_view(doc, &view));
    const wold_camera_desc flat = rendered_at(doc, 0);
    assert_int_equal(heard.warnings, 0);
    assert_true(flat.projection == WOLD_ORTHOGRAPHIC && flat.height_m == 33 && flat.up[0] > 0);
    view.position_m[0] = NAN;
    assert_refused(doc, camera_set_view(doc, &view), "not finite");
    document_close(doc);
}

static void a_flight_is_shown_as_it_is_flown(void **state)
{
    (void)state;
    document *doc = bench_open_text(
        "flight.json",
        "{'version': 1, " HILLS ", 'camera': {'on_ground': true, 'look_at': [0, 0, 0], 'fov_y': "
        "60, 'path': {'ease': true, 'clearance': 1, 'keys': [{'time': 0, 'position': [-40, 50, 9], "
        "'fov_y': 20}, {'time': 3, 'position': [5, 60, 40]}, {'time': 5, 'position': [40, 45, "
        "0]}]}}}");
    assert_path_is_the_librarys(doc);
    for (size_t i = 0; i < 3; i++) {
        double time_s;
        wold_camera_desc key;
        assert_true(camera_key_get(doc, i, &time_s, &key));
        assert_near(key.fov_y_deg, rendered_at(doc, time_s).fov_y_deg, 1e-4);
    }
    document_close(doc);
}

static void a_calibrated_camera_keeps_its_lens(void **state)
{
    (void)state;
    document *doc = bench_open_text(
        "calibrated.json",
        "{'version': 1, 'camera': {'fx': 90, 'fy': 120, 'cx': 30, 'cy': 60, 'image_size': [100, "
        "100], 'camera_to_world': [[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, -1, 0], [0, 0, 0, 1]]}}");
    /* In OpenCV's axes the point is at (2, 1, 10). Its pixels' centres are half a pixel less. */
    const sight seen = {rendered_at(doc, 0), {100, 100}, 1};
    float at_px[2];
    assert_true(sight_project(&seen, (double[]){1, 2, -10}, at_px));
    assert_near(at_px[0] - 0.5, 30 + 90 * 0.2, 1e-4);
    assert_near(at_px[1] - 0.5, 60 + 120 * 0.1, 1e-4);
    const ray back = sight_ray(&seen, at_px);
    assert_near(back.direction[0] / back.direction[2], -0.1, 1e-6);
    assert_near(back.direction[1] / back.direction[2], -0.2, 1e-6);

    uint64_t seed = 5;
    const wold_camera_desc view = random_view(&seed);
    assert_refused(doc, camera_key_set(doc, 0, &view), "cannot go with path");
    assert_edited(doc, camera_set_view(doc, &view));
    assert_true(rendered_at(doc, 0).up[1] == 1);
    assert_edited(doc, camera_key_set(doc, 0, &view));
    assert_same_view(rendered_at(doc, 0), &view);
    assert_int_equal(heard.warnings, 0);
    assert_near(rendered_at(doc, 0).fov_y_deg, seen.camera.fov_y_deg, 0);
    document_close(doc);
}

static void a_named_camera_leaves_the_choice_as_it_was(void **state)
{
    (void)state;
    document *doc = bench_open_text("named.json", "{'version': 1}");
    uint64_t seed = 9;
    const wold_camera_desc first = random_view(&seed), second = random_view(&seed);
    assert_edited(doc, camera_add_named(doc, "Z/%s~", &first));
    assert_edited(doc, camera_add_named(doc, "A", &second));
    assert_same_view(rendered_at(doc, 0), &first);
    assert_int_equal(heard.warnings, 0);
    assert_string_equal(wold_scene_file_camera_name(document_file(doc), 0), "Z/%s~");
    assert_refused(doc, camera_add_named(doc, "A", &first), "already");
    assert_refused(doc, camera_add_named(doc, "", &first), "needs a name");
    assert_refused(doc, camera_add_named(doc, "auto", &first), "another name");
    assert_int_equal(count_steps(doc), 2);
    document_close(doc);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_chosen_camera_passes_through_its_keys),
        cmocka_unit_test(a_written_path_keeps_its_options),
        cmocka_unit_test(a_view_becomes_the_rendered_camera),
        cmocka_unit_test(a_flight_is_shown_as_it_is_flown),
        cmocka_unit_test(a_calibrated_camera_keeps_its_lens),
        cmocka_unit_test(a_named_camera_leaves_the_choice_as_it_was),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
