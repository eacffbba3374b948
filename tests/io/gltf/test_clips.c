/* Sampling and blending, against values worked out from the glTF specification. No device. */
#include <math.h>

#include "document.h"
#include "reference.h"

#define DEGREE 0.017453292519943295
#define HALF_ROOT 0.70710678F

static const wold_model *model;

static void load(void)
{
    model = load_model(doc_write(DOC_BINARY));
}

static wold_transform locate(const wold_model_pose_desc *pose, uint32_t node)
{
    wold_transform transform;
    assert_int_equal(wold_model_locate_node(model, pose, node, listen_anew(), &transform), WOLD_OK);
    return transform;
}

static wold_model_pose_desc pose_of(const wold_clip_sample *clips, uint32_t count)
{
    wold_model_pose_desc pose = wold_model_pose_defaults();
    pose.clips = clips;
    pose.clip_count = count;
    return pose;
}

static wold_transform blend(wold_clip_sample a, wold_clip_sample b)
{
    const wold_clip_sample clips[] = {a, b};
    const wold_model_pose_desc pose = pose_of(clips, 2);
    return locate(&pose, 0);
}

static wold_transform alone(wold_clip_sample clip)
{
    const wold_model_pose_desc pose = pose_of(&clip, 1);
    return locate(&pose, 0);
}

static double x_at(double time_s)
{
    return alone(wold_clip_held(0, time_s, 1)).position_m[0];
}

static double about_z_deg(wold_transform transform)
{
    return atan2((double)transform.basis[1], (double)transform.basis[0]) / DEGREE;
}

static double turn_at(double time_s)
{
    return about_z_deg(alone(wold_clip_held(0, time_s, 1)));
}

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        const double found = (value);                                                              \
        if (!(fabs(found - (expected)) <= (tolerance)))                                            \
            fail_msg("%s is %.9g, not %.9g", #value, found, (double)(expected));                   \
    } while (0)

static void doc_slide(const char *interpolation)
{
    doc_square();
    const int times = DOC_FLOATS("SCALAR", 0.1F, 1, 3, 4);
    doc_channel(0, 0, "translation", interpolation, times,
                DOC_FLOATS("VEC3", 1, 0, 0, 2, 0, 0, 10, 0, 0, -2, 0, 0));
}

/* A clip that holds node 0 at one turn about Z. */
static void doc_turned(int clip, double angle_deg)
{
    const float z = (float)sin(angle_deg * DEGREE / 2), w = (float)cos(angle_deg * DEGREE / 2);
    doc_channel(clip, 0, "rotation", "LINEAR", DOC_FLOATS("SCALAR", 0),
                DOC_FLOATS("VEC4", 0, 0, z, w));
}

static void clips_and_nodes_are_found_by_name(void **state)
{
    (void)state;
    doc_slide("STEP");
    doc_turned(1, 0);
    doc_set("animations/1/name", "'Still'");
    doc_set("nodes/1/name", "'Hand'");
    load();
    assert_string_equal(wold_model_get_clip(model, 0)->name, "");
    assert_near(wold_model_get_clip(model, 0)->duration_s, 4, 0);
    assert_near(wold_model_get_clip(model, 1)->duration_s, 0, 0);
    assert_null(wold_model_get_clip(model, 2));
    assert_int_equal(wold_model_find_clip(model, "Still"), 1);
    assert_int_equal(wold_model_find_clip(model, "still"), WOLD_NOT_FOUND);
    assert_int_equal(wold_model_find_node(model, "Hand"), 1);
    assert_int_equal(wold_model_find_node(model, NULL), WOLD_NOT_FOUND);
}

static void steps_change_at_their_keys(void **state)
{
    (void)state;
    doc_square();
    doc_channel(0, 0, "translation", "STEP", DOC_FLOATS("SCALAR", 0, 0.1F, 3),
                DOC_FLOATS("VEC3", 1, 0, 0, 2, 0, 0, 3, 0, 0));
    load();
    assert_near(x_at(0.0999), 1, 0);
    assert_near(x_at(0.1), 2, 0); /* though the float 0.1 is above the double */
    assert_near(x_at(2.999), 2, 0);
    assert_near(x_at(3), 3, 0);
}

static void lines_are_held_or_looped(void **state)
{
    (void)state;
    doc_slide("LINEAR");
    load();
    assert_near(x_at(-1e300), 1, 0);
    assert_near(x_at(0.05), 1, 0);
    assert_near(x_at(1.5), 4, 1e-12);
    assert_near(x_at(3.25), 7, 1e-12);
    assert_near(x_at(1e300), -2, 0);
    assert_near(alone(wold_clip_looped(0, 4, 1)).position_m[0], 1, 0);
    assert_near(alone(wold_clip_looped(0, 4e9 + 1.5, 1)).position_m[0], 4, 1e-12);
    assert_near(alone(wold_clip_looped(0, -0.75, 1)).position_m[0], 7, 1e-12);
}

static void every_key_of_a_long_channel_is_found(void **state)
{
    (void)state;
    float times_s[70], places_m[70][3] = {{0}};
    for (size_t count = 1; count <= LENGTH_OF(times_s); count++) {
        times_s[count - 1] = (float)(count * count);
        places_m[count - 1][0] = (float)count;
        doc_square();
        doc_channel(0, 0, "translation", "LINEAR",
                    doc_accessor("SCALAR", FLOAT, times_s, 4 * count),
                    doc_accessor("VEC3", FLOAT, places_m, 12 * count));
        load();
        for (size_t key = 0; key < count; key++) {
            assert_near(x_at(times_s[key]), places_m[key][0], 0);
            if (key > 0)
                assert_near(x_at((times_s[key - 1] + times_s[key]) / 2), places_m[key][0] - 0.5, 0);
        }
    }
}

static void equal_times_make_a_jump(void **state)
{
    (void)state;
    doc_square();
    doc_channel(0, 0, "translation", "LINEAR", DOC_FLOATS("SCALAR", 0, 1, 1, 2),
                DOC_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 5, 0, 0, 7, 0, 0));
    load();
    assert_near(x_at(0.5), 0.5, 0);
    assert_near(x_at(1), 5, 0);
    assert_near(x_at(1.5), 6, 0);
}

static void rotations_take_the_short_arc_at_an_even_pace(void **state)
{
    (void)state;
    doc_square();
    /* 0, then 120 degrees written with the other sign, then 122. */
    doc_channel(
        0, 0, "rotation", "LINEAR", DOC_FLOATS("SCALAR", 0, 1, 2),
        DOC_FLOATS("VEC4", 0, 0, 0, 1, 0, 0, -0.8660254F, -0.5F, 0, 0, 0.8746197F, 0.4848096F));
    load();
    assert_near(turn_at(0.25), 30, 1e-4); /* a straight line gives 27.8 */
    assert_near(turn_at(0.9), 108, 1e-4);
    assert_near(turn_at(1.25), 120.5, 1e-4);
}

static void splines_scale_their_tangents_by_the_keys_distance(void **state)
{
    (void)state;
    doc_square();
    const int times = DOC_FLOATS("SCALAR", 1, 3);
    doc_channel(0, 0, "translation", "CUBICSPLINE", times,
                DOC_FLOATS("VEC3", 99, 0, 0, 1, 0, 0, 4, 0, 0, -2, 0, 0, 5, 0, 0, 99, 0, 0));
    doc_channel(0, 0, "rotation", "CUBICSPLINE", times,
                DOC_FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, /* key 1: */ 0, 0, 0, 0, 0,
                           0, 1, 0, 0, 0, 0, 0));
    load();
    /* At a quarter, Hermite's four polynomials are 54, 9, 10 and -3 sixty-fourths. */
    assert_near(x_at(1.5), (54 * 1 + 9 * 2 * 4 + 10 * 5 - 3 * 2 * -2) / 64.0, 1e-12);
    assert_near(x_at(0), 1, 0);
    assert_near(x_at(3), 5, 0);
    assert_near(turn_at(1.5), 2 * atan2(9 * 2 + 10, 54) / DEGREE, 1e-4);
    const wold_transform turned = alone(wold_clip_held(0, 1.5, 1));
    assert_near(hypotf(turned.basis[0], turned.basis[1]), 1, 1e-6);
}

static void outputs_may_be_normalised_integers_or_sparse(void **state)
{
    (void)state;
    doc_square();
    const int times = DOC_FLOATS("SCALAR", 0, 1);
    doc_channel(
        0, 0, "rotation", "LINEAR", times,
        doc_accessor("VEC4", SHORT, (const int16_t[]){0, 0, 0, 32767, 0, 0, -23170, 23170}, 16));
    doc_set("accessors/3/normalized", "true");
    doc_set(PRIMITIVE "targets/0/POSITION", "0");
    doc_channel(1, 0, "weights", "LINEAR", times,
                doc_accessor("SCALAR", UNSIGNED_BYTE, (const uint8_t[]){0, 51}, 2));
    doc_set("accessors/4/normalized", "true");
    const int indices = doc_view((const uint8_t[]){1}, 1);
    doc_set("accessors/5",
            "{'type': 'VEC3', 'componentType': 5126, 'count': 2, 'sparse': {'count': 1, 'indices':"
            " {'bufferView': %d, 'componentType': 5121}, 'values': {'bufferView': %d}}}",
            indices, doc_view((const float[]){8, 0, 0}, 12));
    doc_channel(0, 0, "translation", "LINEAR", times, 5);
    load();
    assert_near(turn_at(0.25), -22.5, 1e-3);
    assert_near(x_at(0.25), 2, 0);
    double min_m[3], max_m[3];
    assert_true(wold_model_clip_bounds(model, 0, 1, NULL, min_m, max_m));
    assert_near(max_m[0], 1.2, 1e-6);
}

static void the_rest_pose_makes_up_what_a_blend_lacks(void **state)
{
    (void)state;
    doc_slide("LINEAR");
    doc_turned(1, 90);
    doc_channel(2, 0, "translation", "STEP", DOC_FLOATS("SCALAR", 0), DOC_FLOATS("VEC3", 30, 0, 0));
    doc_set("nodes/0/translation", "[100, 0, 0]");
    load();
    assert_near(blend(wold_clip_held(0, 3, 0.75F), wold_clip_held(2, 0, 0.25F)).position_m[0], 15,
                1e-12);
    assert_near(blend(wold_clip_held(0, 3, 6), wold_clip_held(2, 0, 2)).position_m[0], 15, 1e-12);
    assert_near(alone(wold_clip_held(0, 3, 0.25F)).position_m[0], 77.5, 1e-12);
    assert_near(alone(wold_clip_held(0, 3, 0)).position_m[0], 100, 0);
    const wold_transform apart = blend(wold_clip_held(0, 3, 0.5F), wold_clip_looped(1, 7, 0.5F));
    assert_near(apart.position_m[0], 55, 1e-12);
    assert_near(about_z_deg(apart), 45, 1e-4);
}

static void a_cross_fade_turns_the_short_way_without_a_jump(void **state)
{
    (void)state;
    doc_square();
    doc_turned(0, 170);
    doc_turned(1, -170);
    load();
    for (int step = 0; step <= 20; step++) {
        const float share = (float)step / 20;
        const double angle_deg =
            about_z_deg(blend(wold_clip_held(0, 0, 1 - share), wold_clip_held(1, 0, share)));
        assert_near(fmod(angle_deg + 360, 360), 170 + step, 0.02);
    }
}

static void the_host_replaces_parts_of_a_node(void **state)
{
    (void)state;
    doc_slide("LINEAR");
    doc_set("nodes/0/children", "[1]");
    doc_set("nodes/1/translation", "[2, 0, 0]");
    load();
    const wold_clip_sample clip = wold_clip_held(0, 3, 1);
    wold_model_pose_desc pose = pose_of(&clip, 1);
    pose.nodes = &(wold_node_pose){.node = 0, .rotation = (const float[]){0, 0, 5, 5}};
    pose.node_count = 1;
    assert_near(locate(&pose, 1).position_m[0], 10, 1e-12);
    assert_near(locate(&pose, 1).position_m[1], 2, 1e-12);
    assert_near(locate(NULL, 1).position_m[0], 2, 0);
}

static void a_node_with_a_matrix_keeps_what_is_not_set(void **state)
{
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 100; round++) {
        float turn_deg[3], scale[3];
        for (int i = 0; i < 3; i++) {
            turn_deg[i] = 15 * (float)random_below(&seed, 24);
            scale[i] = (float)random_below(&seed, 6) - 2.5F;
        }
        const wold_transform rest = wold_transform_make(NULL, turn_deg, scale);
        const float *b = rest.basis;
        doc_square();
        doc_set("nodes/0/matrix", "[%f, %f, %f, 0, %f, %f, %f, 0, %f, %f, %f, 0, 1, 2, 3, 1]", b[0],
                b[1], b[2], b[3], b[4], b[5], b[6], b[7], b[8]);
        load();
        wold_model_pose_desc pose = wold_model_pose_defaults();
        pose.nodes = &(wold_node_pose){.translation_m = (const float[]){7, 0, 0}};
        pose.node_count = 1;
        const wold_transform moved = locate(&pose, 0);
        assert_near(moved.position_m[0], 7, 0);
        for (int i = 0; i < 9; i++)
            assert_near(moved.basis[i], b[i], 1e-5);
    }
}

static void channels_without_effect_warn_or_pass(void **state)
{
    (void)state;
    doc_slide("LINEAR");
    doc_channel(0, 0, "translation", "STEP", 2, 3);
    load();
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "channels[1] is ignored: an earlier channel");
    assert_near(x_at(1.5), 4, 1e-12);
    doc_set("animations/0/channels/1/target/path", "'weights'");
    load();
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "nodes[0] draws no morph targets");
    doc_set("animations/0/channels/1/target", "{'path': 'pointer'}");
    load();
    assert_int_equal(heard.warnings, 0);
}

static void assert_refused(const wold_model_pose_desc *pose, wold_diagnostic_id id,
                           const char *words)
{
    wold_transform transform;
    assert_int_equal(wold_model_locate_node(model, pose, 0, listen_anew(), &transform),
                     WOLD_ERROR_INVALID);
    assert_heard(id, words);
}

static void bad_poses_are_named(void **state)
{
    (void)state;
    doc_slide("LINEAR");
    load();
    const wold_diagnostic_id index = WOLD_DIAGNOSTIC_BAD_INDEX, value = WOLD_DIAGNOSTIC_BAD_VALUE;
    wold_clip_sample clip = wold_clip_held(1, 0, 1);
    wold_model_pose_desc pose = pose_of(&clip, 1);
    assert_refused(&pose, index, "there is no clip 1: the model has 1");
    clip.clip = wold_model_find_clip(model, "Absent");
    assert_refused(&pose, index, "WOLD_NOT_FOUND");
    clip = wold_clip_looped(0, INFINITY, 1);
    assert_refused(&pose, value, "finite time");
    clip = wold_clip_looped(0, 0, -1);
    assert_refused(&pose, value, "not negative");
    pose.clips = NULL;
    assert_refused(&pose, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "null");
    assert_refused(&(wold_model_pose_desc){0}, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "struct_size is 0");

    const float zeros[4] = {0};
    wold_node_pose node = {.node = 1};
    pose = (wold_model_pose_desc){sizeof pose, .nodes = &node, .node_count = 1};
    assert_refused(&pose, index, "there is no node 1");
    node = (wold_node_pose){.rotation = zeros};
    assert_refused(&pose, value, "a rotation of no length");
    node = (wold_node_pose){.scale = (const float[]){1, NAN, 1}};
    assert_refused(&pose, value, "NaN");
    node = (wold_node_pose){.morph_weights = zeros, .morph_weight_count = 2};
    assert_refused(&pose, index, "2 morph weights, but has 0 targets");
    node = (wold_node_pose){.translation_m = (const float[]){2e9F, 0, 0}};
    assert_refused(&pose, value, "beyond the limit");
}

static void clip_bounds_hold_what_passes_between_keys(void **state)
{
    (void)state;
    doc_square();
    doc_channel(0, 0, "rotation", "LINEAR", DOC_FLOATS("SCALAR", 0, 1),
                DOC_FLOATS("VEC4", 0, 0, 0, 1, 0, 0, HALF_ROOT, HALF_ROOT));
    doc_set("nodes/1", "{'mesh': 0, 'translation': [0, 0, 5]}");
    doc_set("scenes/0/nodes", "[0, 1]");
    load();
    const wold_transform aside = wold_transform_make((const double[]){10, 0, 0}, NULL, NULL);
    double min_m[3], max_m[3];
    assert_true(wold_model_clip_bounds(model, WOLD_MODEL_DEFAULT, 0, &aside, min_m, max_m));
    assert_near(min_m[0], 10 - sqrt(2), 1e-4);
    assert_near(max_m[1], sqrt(2), 1e-4);
    assert_near(max_m[2], 5, 0);
    assert_false(wold_model_clip_bounds(model, WOLD_MODEL_DEFAULT, 1, NULL, min_m, max_m));
}

/* No vertex leaves the bounds, and they are not much larger than they need be. */
static void check_clip_bounds(uint32_t clip)
{
    double min_m[3], max_m[3], low_m[3], high_m[3], size_m = 0;
    assert_true(wold_model_clip_bounds(model, WOLD_MODEL_DEFAULT, clip, NULL, min_m, max_m));
    const int steps = 23;
    for (int step = 0; step <= steps; step++) {
        const double time_s = wold_model_get_clip(model, clip)->duration_s * step / steps;
        const reference_mesh *mesh = reference_pose((int)clip, (float)time_s);
        for (int i = 0; i < 3; i++) {
            low_m[i] = step > 0 ? fmin(low_m[i], mesh->min_m[i]) : mesh->min_m[i];
            high_m[i] = step > 0 ? fmax(high_m[i], mesh->max_m[i]) : mesh->max_m[i];
            size_m = fmax(size_m, high_m[i] - low_m[i]);
        }
    }
    for (int i = 0; i < 6; i++) {
        const double slack = (i < 3 ? low_m[i] - min_m[i] : max_m[i - 3] - high_m[i - 3]) / size_m;
        if (slack < -1e-4 || slack > 0.15)
            fail_msg("clip %u: side %d has a slack of %g of the model's size", clip, i, slack);
    }
}

static void clip_bounds_hold_published_models(void **state)
{
    (void)state;
    for (size_t i = 0; i < REFERENCE_MODEL_COUNT; i++) {
        reference_open(outside_path(reference_models[i]));
        model = load_model(outside_path(reference_models[i]));
        for (uint32_t clip = 0; clip < wold_model_get_info(model)->animation_count; clip += 4)
            check_clip_bounds(clip);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_and_nodes_are_found_by_name),
        cmocka_unit_test(steps_change_at_their_keys),
        cmocka_unit_test(lines_are_held_or_looped),
        cmocka_unit_test(every_key_of_a_long_channel_is_found),
        cmocka_unit_test(equal_times_make_a_jump),
        cmocka_unit_test(rotations_take_the_short_arc_at_an_even_pace),
        cmocka_unit_test(splines_scale_their_tangents_by_the_keys_distance),
        cmocka_unit_test(outputs_may_be_normalised_integers_or_sparse),
        cmocka_unit_test(the_rest_pose_makes_up_what_a_blend_lacks),
        cmocka_unit_test(a_cross_fade_turns_the_short_way_without_a_jump),
        cmocka_unit_test(the_host_replaces_parts_of_a_node),
        cmocka_unit_test(a_node_with_a_matrix_keeps_what_is_not_set),
        cmocka_unit_test(channels_without_effect_warn_or_pass),
        cmocka_unit_test(bad_poses_are_named),
        cmocka_unit_test(clip_bounds_hold_what_passes_between_keys),
        cmocka_unit_test(clip_bounds_hold_published_models),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
