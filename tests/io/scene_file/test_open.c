/* Scene files through the C API. tests/cli covers each key through the command. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cglm/cglm.h>
#include <cmocka.h>

#include <wold/io.h>
#include <wold/wold.h>

typedef struct heard {
    int count;
    wold_diagnostic_id last_id;
    char last_label[256];
} heard;

static void listen_to(void *user, const wold_diagnostic *diagnostic)
{
    heard *log = user;
    if (diagnostic->id == WOLD_DIAGNOSTIC_NO_VALIDATION_LAYER)
        return;
    log->count++;
    log->last_id = diagnostic->id;
    snprintf(log->last_label, sizeof log->last_label, "%s", diagnostic->label);
}

static const char *sample_folder(void)
{
    static char folder[1024];
    const char *source = getenv("WOLD_TEST_SOURCE");
    assert_non_null(source);
    snprintf(folder, sizeof folder, "%s/tests/samples/scene-v1", source);
    return folder;
}

static wold_scene_file *open_text(const char *text, const char *override)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.text = text;
    desc.base_folder = sample_folder();
    desc.overrides = &override;
    desc.override_count = override ? 1 : 0;
    wold_scene_file *file = NULL;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_OK);
    return file;
}

static wold_camera_desc camera_of(const char *text, const char *override, float aspect)
{
    wold_scene_file *file = open_text(text, override);
    wold_camera_desc camera = wold_camera_defaults();
    assert_int_equal(wold_scene_file_camera(file, aspect, &camera), WOLD_OK);
    wold_scene_file_close(file);
    return camera;
}

static void each_failure_has_one_diagnostic_and_its_result(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        wold_diagnostic_id id;
        wold_result result;
    } cases[] = {
        {"{\"version\": 1", WOLD_DIAGNOSTIC_SYNTAX, WOLD_ERROR_INVALID},
        {"{\"version\": 2}", WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION, WOLD_ERROR_UNSUPPORTED},
        {"{\"version\": 1, \"camra\": 0}", WOLD_DIAGNOSTIC_UNKNOWN_KEY, WOLD_ERROR_INVALID},
        {"{\"version\": 1, \"camera\": 0}", WOLD_DIAGNOSTIC_BAD_INDEX, WOLD_ERROR_INVALID},
        {"{\"version\": 1, \"exposure\": 99}", WOLD_DIAGNOSTIC_BAD_VALUE, WOLD_ERROR_INVALID},
        {"{\"version\": 1, \"site\": {\"time\": \"noon\"}}", WOLD_DIAGNOSTIC_SYNTAX,
         WOLD_ERROR_INVALID},
        {"{\"version\": 1, \"vehicles\": [{}]}", WOLD_DIAGNOSTIC_BAD_VALUE, WOLD_ERROR_INVALID},
        {"{\"version\": 1, \"objects\": [{\"model\": \"absent.glb\"}]}",
         WOLD_DIAGNOSTIC_FILE_UNREADABLE, WOLD_ERROR_FILE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        heard log = {0};
        wold_scene_file_desc desc = wold_scene_file_defaults();
        desc.log = (wold_log){listen_to, &log};
        desc.path = "in memory";
        desc.text = cases[i].text;
        wold_scene_file *file = (wold_scene_file *)&log;
        assert_int_equal(wold_scene_file_open(&desc, &file), cases[i].result);
        assert_null(file);
        assert_int_equal(log.count, 1);
        assert_int_equal(log.last_id, cases[i].id);
        assert_string_equal(log.last_label, "in memory");
    }
}

static void misuse_is_an_error(void **state)
{
    (void)state;
    heard log = {0};
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = (wold_log){listen_to, &log};
    wold_scene_file *file = NULL;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_ERROR_INVALID);
    desc.text = "{\"version\": 1}";
    desc.override_count = 1;
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_ERROR_INVALID);
    desc.override_count = 0;
    assert_int_equal(wold_scene_file_open(&desc, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_scene_file_open(&desc, &file), WOLD_OK);

    wold_scene *scene = NULL;
    wold_scene_file_info info = {0};
    wold_camera_desc camera = wold_camera_defaults();
    assert_int_equal(wold_scene_file_describe(file, &info), WOLD_ERROR_INVALID);
    assert_int_equal(wold_scene_file_camera(file, NAN, &camera), WOLD_ERROR_INVALID);
    assert_int_equal(wold_scene_file_build(file, NULL, &scene), WOLD_ERROR_INVALID);
    assert_int_equal(wold_scene_file_configure_view(file, 1, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(log.count, 7);
    assert_null(wold_scene_file_camera_name(file, 0));
    assert_null(wold_scene_file_sky(NULL));
    assert_int_equal(wold_scene_file_schema(WOLD_SCHEMA_JSON, NULL, NULL), WOLD_ERROR_INVALID);
    wold_scene_file_close(file);
    wold_scene_file_close(NULL);
}

static void a_named_camera_can_be_changed(void **state)
{
    (void)state;
    const char *text = "{\"version\": 1, \"camera\": \"b\", \"cameras\": {"
                       "\"a\": {\"position\": [1, 0, 0], \"look_at\": [1, 0, 9], \"fov_y\": 10},"
                       "\"b\": {\"position\": [2, 0, 0], \"look_at\": [2, 0, 9], \"near\": 3}},"
                       "\"objects\": [{\"shape\": \"box\"}]}";
    assert_true(camera_of(text, NULL, 1).fov_y_deg == 55);
    assert_true(camera_of(text, "camera=a", 1).fov_y_deg == 10);
    assert_true(camera_of(text, "camera=null", 1).fov_y_deg == 10);
    const wold_camera_desc changed = camera_of(text, "camera.fov_y=20", 1);
    assert_true(changed.fov_y_deg == 20 && changed.position_m[0] == 2 && changed.near_m == 3);
    assert_true(camera_of(text, "camera=auto", 1).position_m[2] > 0);
}

static void with_nothing_to_frame_the_camera_looks_at_the_horizon(void **state)
{
    (void)state;
    const wold_camera_desc north = camera_of("{\"version\": 1}", NULL, 1);
    assert_true(north.position_m[1] > 1 && north.look_at_m[1] == north.position_m[1]);
    assert_true(north.look_at_m[2] < north.position_m[2] && fabs(north.look_at_m[0]) < 1e-6);
    assert_true(north.fov_y_deg == 55);
}

static void the_sky_has_the_renderers_defaults(void **state)
{
    (void)state;
    const wold_sky_desc expected = wold_sky_defaults();
    wold_scene_file *file = open_text("{\"version\": 1}", NULL);
    assert_memory_equal(wold_scene_file_sky(file), &expected, sizeof expected);
    wold_scene_file_close(file);
    file = open_text("{\"version\": 1}", "environment=studio");
    assert_null(wold_scene_file_sky(file));
    wold_scene_file_close(file);
}

#define SKY_SIDE 16

static void draw_sky(wold_view *view, float radiance[SKY_SIDE * SKY_SIDE * 3])
{
    wold_frame_desc frame = wold_frame_defaults();
    frame.still_samples = 1;
    frame.outputs = WOLD_OUTPUT_RADIANCE;
    wold_ticket ticket;
    assert_int_equal(wold_view_draw(view, &frame, &ticket), WOLD_OK);
    assert_int_equal(wold_view_read(view, ticket, WOLD_OUTPUT_RADIANCE, radiance,
                                    sizeof *radiance * SKY_SIDE * SKY_SIDE * 3),
                     WOLD_OK);
    assert_int_equal(wold_view_release(view, ticket), WOLD_OK);
}

static void the_air_and_the_clouds_have_the_renderers_defaults(void **state)
{
    (void)state;
    wold_scene_file *file = open_text("{\"version\": 1, \"clouds\": 0.5}", NULL);
    wold_renderer *renderer = NULL;
    wold_scene *scene = NULL;
    wold_view *view = NULL;
    assert_int_equal(wold_renderer_create(NULL, &renderer), WOLD_OK);
    assert_int_equal(wold_scene_file_build(file, renderer, &scene), WOLD_OK);
    assert_int_equal(wold_view_create(scene, SKY_SIDE, SKY_SIDE, &view), WOLD_OK);
    assert_int_equal(wold_scene_file_configure_view(file, 1, view), WOLD_OK);
    assert_int_equal(wold_scene_set_time(scene, 100), WOLD_OK);
    wold_scene_file_close(file);
    float from_file[SKY_SIDE * SKY_SIDE * 3], from_code[SKY_SIDE * SKY_SIDE * 3];
    draw_sky(view, from_file);

    const wold_atmosphere_desc air = wold_atmosphere_defaults();
    wold_clouds_desc clouds = wold_clouds_defaults();
    clouds.cover = 0.5F;
    assert_int_equal(wold_scene_set_atmosphere(scene, &air), WOLD_OK);
    assert_int_equal(wold_scene_set_clouds(scene, &clouds), WOLD_OK);
    wold_view_reset(view);
    draw_sky(view, from_code);
    wold_renderer_destroy(renderer);
    assert_true(from_file[0] > 100);
    assert_memory_equal(from_file, from_code, sizeof from_file);
}

static double random_between(uint32_t *seed, double low, double high)
{
    *seed = *seed * 1664525U + 1013904223U;
    return low + (high - low) * (*seed >> 8) / (1 << 24);
}

/* The share of the picture, across or down, that the box's farthest corner reaches. */
static float reach_of(const wold_camera_desc *camera, float aspect, const wold_transform *box)
{
    vec3 forward, right, up;
    for (size_t i = 0; i < 3; i++)
        forward[i] = (float)(camera->look_at_m[i] - camera->position_m[i]);
    glm_vec3_normalize(forward);
    glm_vec3_crossn(forward, (vec3){0, 1, 0}, right);
    glm_vec3_cross(right, forward, up);
    float reach = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3 point;
        for (int i = 0; i < 3; i++) {
            point[i] = (float)(box->position_m[i] - camera->position_m[i]);
            for (int axis = 0; axis < 3; axis++)
                point[i] += box->basis[3 * axis + i] * ((corner >> axis) & 1 ? 0.5F : -0.5F);
        }
        const float depth = glm_vec3_dot(point, forward);
        const bool is_perspective = camera->projection == WOLD_PERSPECTIVE;
        assert_true(depth > camera->near_m && (is_perspective || depth < camera->far_m));
        const float half_height =
            is_perspective ? depth * tanf(glm_rad(camera->fov_y_deg) / 2) : camera->height_m / 2;
        reach = fmaxf(reach, fabsf(glm_vec3_dot(point, up)) / half_height);
        reach = fmaxf(reach, fabsf(glm_vec3_dot(point, right)) / (half_height * aspect));
    }
    return reach;
}

static void framing_is_tight_at_any_scale_and_shape(void **state)
{
    (void)state;
    uint32_t seed = 1;
    for (int round = 0; round < 500; round++) {
        const double scale_m = pow(10, random_between(&seed, -3, 4));
        double position[3];
        float size[3], rotation[3];
        for (size_t i = 0; i < 3; i++) {
            position[i] = random_between(&seed, -1e6, 1e6);
            size[i] = (float)(scale_m * pow(10, random_between(&seed, -1.5, 0)));
            rotation[i] = round % 3 ? (float)random_between(&seed, -180, 180) : 0;
        }
        char text[512];
        snprintf(text, sizeof text,
                 "{\"version\": 1, \"objects\": [{\"shape\": \"box\", \"size\": [%.9g, %.9g, %.9g],"
                 "\"rotation\": [%.9g, %.9g, %.9g], \"position\": [%.17g, %.17g, %.17g]}]}",
                 size[0], size[1], size[2], rotation[0], rotation[1], rotation[2], position[0],
                 position[1], position[2]);
        const float aspect = (float)random_between(&seed, 0.4, 2.5);
        const wold_camera_desc camera =
            camera_of(text, round % 2 ? "camera.projection=orthographic" : NULL, aspect);
        const wold_transform box = wold_transform_make(position, rotation, size);
        assert_float_equal(reach_of(&camera, aspect, &box), 0.9, 0.005);
    }
}

static void a_flat_thing_is_seen_from_the_front(void **state)
{
    (void)state;
    const char *text =
        "{\"version\": 1, \"objects\": [{\"shape\": \"box\", \"size\": [2, 1, 0.1]}]}";
    const wold_camera_desc front = camera_of(text, NULL, 1);
    assert_true(fabs(front.position_m[0]) + fabs(front.position_m[1]) < 1e-6);
    assert_true(front.position_m[2] > 0);
    const wold_camera_desc east = camera_of(text, "camera.azimuth=90", 1);
    assert_true(east.position_m[0] > 1 && fabs(east.position_m[2]) < 1e-6);
}

/* Tiles, each with a sphere of its own size. From malloc. */
static char *field_of(int pairs)
{
    const size_t room = 100 + (size_t)pairs * 200;
    char *text = malloc(room);
    assert_non_null(text);
    size_t used = (size_t)snprintf(text, room,
                                   "{\"version\": 1, \"environment\": \"uniform\", \"objects\": [");
    for (int i = 0; i < pairs; i++)
        used += (size_t)snprintf(text + used, room - used,
                                 "%s{\"model\": \"tile.gltf\", \"position\": [%d, 0, 0]},"
                                 "{\"shape\": \"sphere\", \"radius\": %d.0e-6, \"id\": %d}",
                                 i ? "," : "", i, i + 1, i + 1);
    snprintf(text + used, room - used, "]}");
    return text;
}

static void a_hundred_thousand_objects_share_one_model_and_one_sphere(void **state)
{
    (void)state;
    char *text = field_of(50000);
    wold_scene_file *file = open_text(text, "camera={\"position\":[0,9,0],\"look_at\":[0,99,0]}");
    free(text);
    wold_scene_file_info info = wold_scene_file_info_defaults();
    assert_int_equal(wold_scene_file_describe(file, &info), WOLD_OK);
    assert_int_equal(info.objects, 100000);
    assert_int_equal(info.models, 1);
    assert_int_equal(info.triangles, 50000 * (2 + WOLD_SPHERE_TRIANGLES));
    assert_true(info.bounds_min_m[0] == -1 && info.bounds_max_m[0] == 50000);

    heard log = {0};
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = (wold_log){listen_to, &log};
    desc.validation = true;
    wold_renderer *renderer = NULL;
    wold_scene *scene = NULL;
    wold_view *view = NULL;
    assert_int_equal(wold_renderer_create(&desc, &renderer), WOLD_OK);
    assert_int_equal(wold_scene_file_build(file, renderer, &scene), WOLD_OK);
    assert_int_equal(wold_view_create(scene, 16, 16, &view), WOLD_OK);
    assert_int_equal(wold_scene_file_configure_view(file, 1, view), WOLD_OK);
    wold_scene_file_close(file); /* the scene must not need it */

    wold_frame_desc frame = wold_frame_defaults();
    frame.outputs = 0;
    wold_stats stats = wold_stats_defaults();
    assert_int_equal(wold_view_draw(view, &frame, NULL), WOLD_OK);
    assert_int_equal(wold_renderer_wait(renderer), WOLD_OK);
    assert_int_equal(wold_view_stats(view, &stats), WOLD_OK);
    assert_int_equal(stats.instances, 100000);
    /* A mesh for each sphere would take more than 5 GB for its indices alone. */
    assert_true(stats.device_memory_bytes < 500000000);
    wold_renderer_destroy(renderer);
    assert_int_equal(log.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failure_has_one_diagnostic_and_its_result),
        cmocka_unit_test(misuse_is_an_error),
        cmocka_unit_test(a_named_camera_can_be_changed),
        cmocka_unit_test(with_nothing_to_frame_the_camera_looks_at_the_horizon),
        cmocka_unit_test(the_sky_has_the_renderers_defaults),
        cmocka_unit_test(the_air_and_the_clouds_have_the_renderers_defaults),
        cmocka_unit_test(framing_is_tight_at_any_scale_and_shape),
        cmocka_unit_test(a_flat_thing_is_seen_from_the_front),
        cmocka_unit_test(a_hundred_thousand_objects_share_one_model_and_one_sphere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
