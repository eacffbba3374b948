/* What a model tells without a device: counts, bounds, cameras, lights and warnings. */
#define _XOPEN_SOURCE 700

#include <math.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "document.h"

static const wold_model_scene *scene_now(void)
{
    return load_scene(doc_write(DOC_BINARY));
}

static void check_box(const wold_model_scene *scene, const double box[6])
{
    for (int i = 0; i < 6; i++) {
        const double found = i < 3 ? scene->min_m[i] : scene->max_m[i - 3];
        if (!(fabs(found - box[i]) < 1e-4))
            fail_msg("side %d of the box is at %.9g, not %.9g", i, found, box[i]);
    }
}

#define assert_box(scene, ...) check_box(scene, (const double[]){__VA_ARGS__})

static void assert_is_square(const char *path)
{
    const wold_model_scene *scene = load_scene(path);
    assert_int_equal(heard.warnings, 0);
    assert_int_equal(scene->triangle_count, 2);
    assert_box(scene, -1, -1, 0, 1, 1, 0);
}

static void the_three_containers_agree(void **state)
{
    (void)state;
    doc_square();
    for (int padding = 0; padding < 3; padding++) { /* each ending of base64 */
        doc_view("1234", 4);
        assert_is_square(doc_write(DOC_SEPARATE));
        assert_is_square(doc_write(DOC_EMBEDDED));
        assert_is_square(doc_write(DOC_BINARY));
    }
}

static void text_may_be_saved_by_any_editor(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes/0/mesh", "0.0");
    doc_set("extras", "1e30");
    size_t size = 0;
    char *text = (char *)whole_file(doc_write(DOC_SEPARATE), &size);
    char windows[4096] = "\xEF\xBB\xBF";
    size_t length = 3;
    for (const char *at = text; *at; at++) {
        if (*at == '\n')
            windows[length++] = '\r';
        windows[length++] = *at;
    }
    assert_is_square(scratch_write("MODÈLE.GLB", windows, length));
    free(text);
}

static void uris_are_found_as_people_write_them(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"sub/größe 1.bin", "sub/gr%C3%B6%c3%9fe%201.bin"},
        {"sub/größe 2.bin", "sub/größe 2.bin"},
        {"sub/3.bin", ".\\\\sub\\\\3.bin"},
        {"100%.bin", "100%.bin"},
        {"old%20wall.bin", "old%20wall.bin"},
        {"a+b#1.bin", "sub/../a+b#1.bin"},
    };
    assert_int_equal(mkdir(scratch_path("sub"), 0777), 0);
    doc_square();
    size_t size = 0;
    const uint8_t *bytes = doc_buffer(&size);
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        scratch_write(cases[i][0], bytes, size);
        doc_set("buffers/0/uri", "'%s'", cases[i][1]);
        assert_is_square(doc_write(DOC_SEPARATE));
    }
    doc_set("buffers/0/uri", "'file://%s'", scratch_path("sub/3.bin"));
    assert_is_square(doc_write(DOC_SEPARATE));
}

static void every_primitive_mode_is_counted(void **state)
{
    (void)state;
    static const uint64_t shapes_of_six[] = {6, 3, 6, 5, 2, 4, 4};
    for (int mode = 0; mode < 7; mode++) {
        doc_square();
        doc_set(PRIMITIVE "mode", "%d", mode);
        const wold_model_scene *scene = scene_now();
        assert_int_equal(scene->point_count, mode == 0 ? shapes_of_six[mode] : 0);
        assert_int_equal(scene->line_count, mode >= 1 && mode <= 3 ? shapes_of_six[mode] : 0);
        assert_int_equal(scene->triangle_count, mode >= 4 ? shapes_of_six[mode] : 0);
    }
    doc_set(PRIMITIVE "mode", "4");
    doc_set(PRIMITIVE "indices", "null");
    assert_int_equal(scene_now()->triangle_count, 1);
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "has 4 vertices");
}

static void interleaved_and_quantized_positions_are_read(void **state)
{
    (void)state;
    static const int16_t shorts[] = {9, -32768, 0, 0, 9, 32767, 0, 0, 9, 0, 16384, 0, 9, 0, 0, -3};
    doc_square();
    doc_set("bufferViews/0/byteStride", "24");
    doc_set("accessors/0",
            "{'bufferView': %d, 'byteOffset': 2, 'type': 'VEC3', 'count': 4,"
            " 'componentType': 5122}",
            doc_view(shorts, sizeof shorts));
    doc_set("bufferViews/2/byteStride", "8");
    assert_box(scene_now(), -32768, 0, -3, 32767, 16384, 0);
    doc_set("accessors/0/normalized", "true");
    assert_box(scene_now(), -1, 0, -3.0 / 32767, 1, 16384.0 / 32767, 0);

    static const uint8_t bytes[12] = {255, 51, 128};
    const int unsigned_bytes = doc_accessor("VEC3", UNSIGNED_BYTE, bytes, sizeof bytes);
    doc_set(PRIMITIVE "attributes/POSITION", "%d", unsigned_bytes);
    doc_set("accessors/2/normalized", "true");
    assert_box(scene_now(), 0, 0, 0, 1, 0.2, 128.0 / 255);
    doc_set("accessors/2/componentType", "%d", BYTE);
    assert_box(scene_now(), -1.0 / 127, 0, -1, 0, 51.0 / 127, 0);
}

static void sparse_values_replace_dense_ones_or_zeros(void **state)
{
    (void)state;
    doc_square();
    const int indices = doc_view((const uint16_t[]){1, 2}, 4);
    const int values = doc_view((const float[]){5, 0, 0, 0, 0, 7}, 24);
    doc_set("accessors/0/sparse",
            "{'count': 2, 'indices': {'bufferView': %d, 'componentType': 5123},"
            " 'values': {'bufferView': %d}}",
            indices, values);
    assert_box(scene_now(), -1, -1, 0, 5, 1, 7);
    doc_set("accessors/0/bufferView", "null");
    assert_box(scene_now(), 0, 0, 0, 5, 0, 7);
}

static void vertices_that_are_not_drawn_do_not_count(void **state)
{
    (void)state;
    doc_square();
    doc_set(PRIMITIVE "attributes/POSITION", "%d",
            DOC_FLOATS("VEC3", 99, 99, 99, 0, 0, 0, 1, 0, 0, 0, 1, 0));
    doc_set(PRIMITIVE "indices", "%d",
            doc_accessor("SCALAR", UNSIGNED_BYTE, (const uint8_t[]){3, 1, 2}, 3));
    assert_box(scene_now(), 0, 0, 0, 1, 1, 0);
}

static void transforms_nest_in_double_precision(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes", "[{'translation': [1000000, 0, 0], 'rotation': [0, 0, 1, 1], 'children': [1]},"
                     " {'mesh': 0, 'matrix': [-2,0,0,0, 0,3,0,0, 0,0,1,0, 10,0.001,4,1]}]");
    assert_box(scene_now(), 999996.999, 8, 4, 1000002.999, 12, 4);
}

static void bounds_equal_those_of_every_transformed_vertex(void **state)
{
    (void)state;
    enum {
        POINTS = 3000,
        COPIES = 40
    };
    static float points[POINTS][3], turns[COPIES][4];
    uint64_t seed = 5;
    for (int i = 0; i < POINTS * 3; i++)
        points[i / 3][i % 3] = (float)random_below(&seed, 1000) / 1000 + sinf((float)i / 900) * 4;
    for (int i = 0; i < COPIES; i++) {
        turns[i][2] = sinf((float)i / 30);
        turns[i][3] = cosf((float)i / 30);
    }
    doc_square();
    doc_set("meshes/0/primitives/0", "{'mode': 0, 'attributes': {'POSITION': %d}}",
            doc_accessor("VEC3", FLOAT, points, sizeof points));
    doc_set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION", "%d",
            doc_accessor("VEC4", FLOAT, turns, sizeof turns));
    const wold_transform shear = {{5, 6, 7}, {1, 0.5F, -2, 0, 1, 0.25F, 3, 0, 1}};
    wold_model_scene found;
    assert_true(
        wold_model_bounds(load_model(doc_write(DOC_BINARY)), 0, &shear, found.min_m, found.max_m));

    double box[6] = {INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < COPIES * POINTS; i++) {
        const int copy = i / POINTS;
        const float *p = points[i % POINTS];
        const double c = cos(copy / 15.0), s = sin(copy / 15.0);
        for (int axis = 0; axis < 3; axis++) {
            const double value =
                shear.position_m[axis] + shear.basis[axis] * (c * p[0] - s * p[1]) +
                shear.basis[3 + axis] * (s * p[0] + c * p[1]) + shear.basis[6 + axis] * p[2];
            box[axis] = fmin(box[axis], value);
            box[3 + axis] = fmax(box[3 + axis], value);
        }
    }
    check_box(&found, box);
}

static void scenes_choose_their_nodes(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes", "[{'mesh': 0}, {'name': 'far', 'mesh': 0, 'translation': [9, 0, 0],"
                     " 'children': [2]}, {'mesh': 0}]");
    doc_set("scenes", "[{'nodes': [0]}, {'name': 'two', 'nodes': [2, 1, 1]}, {}]");
    doc_set("scene", "1");
    const wold_model *model = load_model(doc_write(DOC_BINARY));
    assert_int_equal(wold_model_get_info(model)->default_scene, 1);
    assert_string_equal(wold_model_get_scene(model, WOLD_MODEL_DEFAULT)->name, "two");
    assert_int_equal(wold_model_get_scene(model, 1)->object_count, 2);
    assert_box(wold_model_get_scene(model, 1), 8, -1, 0, 10, 1, 0);
    assert_int_equal(wold_model_get_scene(model, 2)->instance_count, 0);
    assert_null(wold_model_get_scene(model, 3));
    assert_string_equal(wold_model_get_node_name(model, 1), "far");

    doc_set("scenes", "null");
    assert_int_equal(scene_now()->object_count, 3);
}

static void gpu_instances_apply_before_their_node(void **state)
{
    (void)state;
    doc_square();
    const int translations = DOC_FLOATS("VEC3", 0, 0, 0, 10, 0, 0);
    const int scales = DOC_FLOATS("VEC3", 1, 1, 1, 1, 3, 1);
    doc_set("nodes/0/scale", "[2, 2, 2]");
    doc_set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes",
            "{'TRANSLATION': %d, 'SCALE': %d}", translations, scales);
    const wold_model_scene *scene = scene_now();
    assert_int_equal(scene->object_count, 1);
    assert_int_equal(scene->instance_count, 2);
    assert_int_equal(scene->triangle_count, 4);
    assert_box(scene, -2, -6, 0, 22, 6, 0);
}

static void default_morph_weights_come_from_the_node_or_else_the_mesh(void **state)
{
    (void)state;
    doc_square();
    doc_set(PRIMITIVE "targets/0/POSITION", "%d",
            DOC_FLOATS("VEC3", 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    assert_box(scene_now(), -1, -1, 0, 1, 1, 0);
    doc_set("meshes/0/weights", "[0.5]");
    doc_set("nodes/1", "{'mesh': 0, 'weights': [-0.25]}");
    doc_set("scenes/0/nodes", "[0, 1]");
    assert_box(scene_now(), -1, -1, -2, 1, 1, 4);
}

static void a_skin_follows_its_joints_and_not_its_node(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes", "[{'mesh': 0, 'skin': 0, 'translation': [50, 50, 50]},"
                     " {'translation': [0, 0, 1000000], 'children': [2]},"
                     " {'translation': [0, 1, 8]}]");
    doc_set("scenes/0/nodes", "[0, 1]");
    doc_set("skins/0", "{'joints': [1, 2], 'inverseBindMatrices': %d}",
            DOC_FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0.001F, 1,
                       /* joint 1: */ 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0.001F, 1));
    /* The last corner gives a quarter of its weight to joint 1, through a second set. */
    const int whole = DOC_FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.75F, 0, 0, 0);
    const int rest = DOC_FLOATS("VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0.25F, 0, 0, 0);
    const int zeros = doc_accessor("VEC4", UNSIGNED_BYTE, (const uint8_t[16]){0}, 16);
    const int ones = doc_accessor("VEC4", UNSIGNED_BYTE, (const uint8_t[16]){[12] = 1}, 16);
    doc_set(PRIMITIVE "attributes",
            "{'POSITION': 0, 'JOINTS_0': %d, 'WEIGHTS_0': %d, 'JOINTS_1': %d, 'WEIGHTS_1': %d}",
            zeros, whole, ones, rest);
    assert_box(scene_now(), -1, -1, 1000000.001, 1, 1, 1000002.001);
}

static void compressed_geometry_equals_plain(void **state)
{
    (void)state;
    doc_square();
    doc_compress_with_meshopt();
    assert_is_square(doc_write(DOC_BINARY));
    for (int sequential = 0; sequential < 2; sequential++) {
        doc_square();
        doc_compress_with_draco(sequential);
        assert_is_square(doc_write(DOC_SEPARATE));
    }
}

static void meshopt_filters_are_applied(void **state)
{
    (void)state;
    /* 0.5, -3 and 40: a signed 8-bit exponent over a signed 24-bit mantissa. */
    const uint32_t filtered[12] = {0xFF000001, 0x00FFFFFD, 0x03000005};
    uint8_t packed[512];
    const size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 4, 12);
    doc_square();
    doc_compress_with_meshopt();
    size_t offset = 0;
    doc_buffer(&offset);
    doc_view(packed, size);
    doc_set("bufferViews/0/extensions/EXT_meshopt_compression",
            "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': 12, 'count': 4,"
            " 'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL'}",
            offset, size);
    assert_box(scene_now(), 0, -3, 0, 0.5, 0, 40);
}

static void cameras_stand_where_their_nodes_do(void **state)
{
    (void)state;
    doc_square();
    doc_set("cameras",
            "[{'name': 'wide', 'type': 'perspective', 'perspective': {'yfov': 1.5707963,"
            " 'znear': 0.25, 'aspectRatio': 2}}, {'type': 'orthographic', 'orthographic':"
            " {'xmag': 3, 'ymag': 2, 'znear': 0, 'zfar': 50}}]");
    doc_set("nodes/1", "{'camera': 0, 'translation': [1, 2, 3], 'rotation': [0, 1, 0, 1],"
                       " 'scale': [5, 5, 5]}");
    doc_set("nodes/2", "{'camera': 1, 'name': 'plan'}");
    doc_set("scenes/0/nodes", "[2, 1, 0]");
    const wold_model *model = load_model(doc_write(DOC_BINARY));
    const wold_model_camera *wide = wold_model_get_camera(model, 0, 0);
    assert_string_equal(wide->name, "wide");
    assert_float_equal(wide->desc->fov_y_deg, 90, 1e-4F);
    assert_true(wide->desc->near_m == 0.25F && wide->aspect_ratio == 2);
    for (int i = 0; i < 3; i++) { /* a quarter turn to the left: it looks west */
        assert_true(wide->desc->position_m[i] == i + 1);
        assert_true(fabs(wide->desc->look_at_m[i] - (i + 1) + (i == 0)) < 1e-6);
        assert_true(wide->desc->up[i] == (float)(i == 1));
    }
    const wold_model_camera *plan = wold_model_get_camera(model, 0, 1);
    assert_string_equal(plan->name, "plan");
    assert_int_equal(plan->desc->projection, WOLD_ORTHOGRAPHIC);
    assert_true(plan->desc->height_m == 4 && plan->desc->far_m == 50 && plan->aspect_ratio == 1.5F);
    assert_null(wold_model_get_camera(model, 0, 2));
}

static void lights_keep_their_units(void **state)
{
    (void)state;
    doc_square();
    doc_set("extensions/KHR_lights_punctual/lights",
            "[{'type': 'spot', 'intensity': 80, 'range': 12, 'color': [1, 0.5, 0], 'spot':"
            " {'innerConeAngle': 0.17453293}}, {'type': 'directional', 'intensity': 9000}]");
    doc_set("nodes/0", "{'translation': [0, 4, 0], 'rotation': [-1, 0, 0, 1], 'scale': [9, 9, 9],"
                       " 'children': [1], 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    doc_set("nodes/1/extensions/KHR_lights_punctual/light", "1");
    const wold_model *model = load_model(doc_write(DOC_BINARY));
    const wold_light_desc *spot = wold_model_get_light(model, 0, 0);
    assert_int_equal(spot->type, WOLD_LIGHT_SPOT);
    assert_true(spot->candela == 80 && spot->range_m == 12 && spot->color[1] == 0.5F);
    assert_true(spot->position_m[1] == 4 && spot->direction[1] == -1);
    assert_float_equal(spot->inner_angle_deg, 10, 1e-4F);
    assert_float_equal(spot->outer_angle_deg, 45, 1e-4F);
    const wold_light_desc *sun = wold_model_get_light(model, 0, 1);
    assert_int_equal(sun->type, WOLD_LIGHT_DIRECTIONAL);
    assert_true(sun->lux == 9000 && sun->direction[1] == -1);
}

#define LIGHT "extensions/KHR_lights_punctual/lights/0/"

static bool light_has_shadows(void)
{
    return wold_model_get_light(load_model(doc_write(DOC_BINARY)), 0, 0)->shadows;
}

static void extras_say_whether_a_light_has_shadows(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes/0", "{'mesh': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}");
    doc_set(LIGHT "type", "'directional'");
    assert_true(light_has_shadows());
    doc_set(LIGHT "extras/shadows", "0.0");
    assert_false(light_has_shadows());

    doc_set(LIGHT "type", "'spot'");
    doc_set(LIGHT "extras", "'anything at all'");
    assert_false(light_has_shadows());
    assert_int_equal(heard.warnings, 0);
    doc_set(LIGHT "extras", "{'shadows': 'soft'}");
    assert_false(light_has_shadows());
    assert_heard(WOLD_DIAGNOSTIC_INPUT_IGNORED, "lights[0].extras.shadows is ignored");
    doc_set(LIGHT "extras/shadows", "1");
    assert_true(light_has_shadows());

    doc_set("nodes/0/extras/shadows", "false"); /* of its mesh, while it has one */
    assert_true(light_has_shadows());
    doc_set("nodes/0/mesh", "null");
    assert_false(light_has_shadows());
}

static void an_unknown_optional_extension_warns_once(void **state)
{
    (void)state;
    doc_textured_square();
    doc_set("extensionsUsed", "['ACME_glow', 'KHR_materials_ior', 'ACME_glow']");
    doc_set("materials/0/extensions/ACME_glow", "{}");
    scene_now();
    assert_heard(WOLD_DIAGNOSTIC_EXTENSION_IGNORED, "ACME_glow");
}

static void a_texture_that_cannot_be_had_warns_once(void **state)
{
    (void)state;
    doc_textured_square();
    doc_texture("unused.png", (const uint8_t[4]){0}, 1, 1);
    doc_set("materials/0", "{'normalTexture': {'index': 0}, 'emissiveTexture': {'index': 0}}");
    doc_set("images/0/uri", "'gone.png'");
    scene_now();
    assert_heard(WOLD_DIAGNOSTIC_TEXTURE_MISSING, "images[0] (gone.png) is left out");
    scratch_write("gone.png", "GIF89a", 6);
    scene_now();
    assert_heard(WOLD_DIAGNOSTIC_TEXTURE_MISSING, "not PNG");
    doc_set("images/0/uri", "'https://example.invalid/wall.png'");
    scene_now();
    assert_heard(WOLD_DIAGNOSTIC_URI_NOT_LOCAL, "only local files");
    doc_set(PRIMITIVE "material", "null"); /* nothing draws with it now */
    scene_now();
    assert_int_equal(heard.warnings, 0);
}

static void a_factor_out_of_range_warns(void **state)
{
    (void)state;
    doc_textured_square();
    doc_set(PBR "baseColorFactor", "[1.0000001, 1, 1, 1]");
    doc_set(PBR "roughnessFactor", "1.5");
    scene_now();
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "roughnessFactor is 1.5, and is taken as 1");
}

static void a_tree_may_have_any_depth(void **state)
{
    (void)state;
    enum {
        DEPTH = 100000
    };
    doc_square();
    json_t *nodes = json_array();
    for (int i = 1; i < DEPTH; i++)
        json_array_append_new(nodes,
                              json_pack("{s[i]s[iii]}", "children", i, "translation", 0, 0, 1));
    json_array_append_new(nodes, json_pack("{si}", "mesh", 0));
    json_object_set_new(doc_json(), "nodes", nodes);
    assert_box(scene_now(), -1, -1, DEPTH - 1, 1, 1, DEPTH - 1);
}

/* The square leans by 45 degrees: its foot is at z = -1 and its top at z = 1. */
static void a_footprint_is_cut_at_its_height(void **state)
{
    (void)state;
    doc_square();
    doc_set("nodes/1", "{'mesh': 0, 'translation': [0, 50, 0], 'scale': [9, 1, 1]}");
    doc_set("scenes/0/nodes", "[0, 1]");
    const wold_model *model = load_model(doc_write(DOC_BINARY));
    const wold_transform leaning = {{10, 1, 20}, {2, 0, 0, 0, 1, 1, 0, 0, 1}};
    double area_m[4];
    assert_true(wold_model_footprint(model, WOLD_MODEL_DEFAULT, &leaning, 0.5, area_m));
    assert_true(area_m[0] == 8 && area_m[1] == 19 && area_m[2] == 12 && area_m[3] == 19.5);
    assert_true(wold_model_footprint(model, 0, NULL, INFINITY, area_m));
    assert_true(area_m[0] == -9 && area_m[1] == 0 && area_m[2] == 9 && area_m[3] == 0);
    assert_false(wold_model_footprint(model, 0, &leaning, -0.01, area_m));
    assert_false(wold_model_footprint(model, 1, NULL, 0, area_m));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_containers_agree),
        cmocka_unit_test(text_may_be_saved_by_any_editor),
        cmocka_unit_test(uris_are_found_as_people_write_them),
        cmocka_unit_test(every_primitive_mode_is_counted),
        cmocka_unit_test(interleaved_and_quantized_positions_are_read),
        cmocka_unit_test(sparse_values_replace_dense_ones_or_zeros),
        cmocka_unit_test(vertices_that_are_not_drawn_do_not_count),
        cmocka_unit_test(transforms_nest_in_double_precision),
        cmocka_unit_test(bounds_equal_those_of_every_transformed_vertex),
        cmocka_unit_test(a_footprint_is_cut_at_its_height),
        cmocka_unit_test(scenes_choose_their_nodes),
        cmocka_unit_test(gpu_instances_apply_before_their_node),
        cmocka_unit_test(default_morph_weights_come_from_the_node_or_else_the_mesh),
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(compressed_geometry_equals_plain),
        cmocka_unit_test(meshopt_filters_are_applied),
        cmocka_unit_test(cameras_stand_where_their_nodes_do),
        cmocka_unit_test(lights_keep_their_units),
        cmocka_unit_test(extras_say_whether_a_light_has_shadows),
        cmocka_unit_test(an_unknown_optional_extension_warns_once),
        cmocka_unit_test(a_texture_that_cannot_be_had_warns_once),
        cmocka_unit_test(a_factor_out_of_range_warns),
        cmocka_unit_test(a_tree_may_have_any_depth),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
