/* Each kind of bad file gets one error that names its cause, and no damage gets past that. */
#define _XOPEN_SOURCE 700

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "document.h"

#define MESHOPT "bufferViews/0/extensions/EXT_meshopt_compression/"
#define DRACO PRIMITIVE "extensions/KHR_draco_mesh_compression/"
#define CHANNEL "animations/0/channels/0/"
#define SAMPLER "animations/0/samplers/0/"

#define MALFORMED WOLD_DIAGNOSTIC_FILE_MALFORMED
#define BAD_INDEX WOLD_DIAGNOSTIC_BAD_INDEX
#define BAD_VALUE WOLD_DIAGNOSTIC_BAD_VALUE
#define LIMIT WOLD_DIAGNOSTIC_LIMIT

static void assert_refused(const char *path, wold_diagnostic_id id, const char *words)
{
    wold_model *model = NULL;
    if (wold_model_load(path, listen_anew(), &model) == WOLD_OK)
        fail_msg("the model loaded; expected \"%s\"", words);
    assert_null(model);
    assert_heard(id, words);
}

typedef struct mistake {
    const char *path, *json;
    wold_diagnostic_id id;
    const char *words;
} mistake;

static void try_mistakes(void (*start)(void), const mistake *mistakes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        start();
        doc_set(mistakes[i].path, "%s", mistakes[i].json);
        assert_refused(doc_write(DOC_SEPARATE), mistakes[i].id, mistakes[i].words);
    }
}

static void mistakes_in_the_json_are_named(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {"asset", "null", MALFORMED, "not a glTF file"},
        {"asset/version", "'1.0'", WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION, "needs glTF 1.0"},
        {"asset/minVersion", "'2.1'", WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION, "needs glTF 2.1"},
        {"extensionsRequired", "['KHR_texture_basisu']", WOLD_DIAGNOSTIC_EXTENSION_REQUIRED,
         "KHR_texture_basisu"},
        {"nodes", "{}", MALFORMED, "nodes must be an array"},
        {"nodes/0/mesh", "1", BAD_INDEX,
         "nodes[0].mesh is 1, but the file's meshes end at index 0"},
        {"nodes/0/mesh", "-1", MALFORMED, "nodes[0].mesh must be a whole number"},
        {"nodes/2/scale", "[1, 2]", MALFORMED, "nodes[2].scale must be an array of 3 numbers"},
        {"nodes/2/scale/1", "'NaN'", MALFORMED, "nodes[2].scale[1] must be a number"},
        {"nodes/2/scale/1", "null", MALFORMED, "nodes[2].scale[1] must be a number"},
        {"nodes/2/scale/1", "1e300", BAD_VALUE, "too large"},
        {"nodes/3/translation", "[0, 1e12, 0]", BAD_VALUE, "nodes[3] is scaled too much, or lies"},
        {"nodes/2/children", "[0]", MALFORMED, "cycle"},
        {"nodes/0/children", "[0]", MALFORMED, "nodes[0] is its own ancestor"},
        {"nodes/3/children", "[2]", MALFORMED, "nodes[2] is a child of both"},
        {"nodes/3/children", "[4]", BAD_INDEX, "nodes[3].children[0] is 4"},
        {"scene", "1", BAD_INDEX, "scene is 1"},
        {"scenes/0/nodes/0", "9", BAD_INDEX, "scenes[0].nodes[0] is 9"},
        {PRIMITIVE "material", "2", BAD_INDEX, "meshes[0].primitives[0].material is 2"},
        {PRIMITIVE "mode", "7", BAD_VALUE, "mode 7"},
        {PRIMITIVE "attributes/NORMAL", "3", MALFORMED, "NORMAL needs elements of 3 components"},
        {"accessors/2/count", "3", MALFORMED, "NORMAL needs 4 elements"},
        {"accessors/0/count", "3", BAD_INDEX, "has the index 3, but only 3 vertices"},
        {"accessors/0/count", "5", MALFORMED, "needs 60 bytes"},
        {"accessors/0/count", "4000000000", LIMIT, "count of 4000000000"},
        {"accessors/0/byteOffset", "9007199254740000", MALFORMED, "has only 48"},
        {"accessors/0/componentType", "5124", BAD_VALUE, "componentType 5124"},
        {"accessors/0/type", "null", MALFORMED, "accessors[0].type is missing"},
        {"accessors/0", "{'type': 'VEC3', 'componentType': 5126, 'count': 2000000}", LIMIT,
         "claims 2000000 elements without a bufferView"},
        {"accessors/1/componentType", "5126", MALFORMED, "not unsigned integers"},
        {"accessors/6/sparse/indices/bufferView", "4", BAD_INDEX, "do not increase"},
        {"accessors/6/sparse/indices", "{'bufferView': 0, 'componentType': 5125}", BAD_INDEX,
         "has the sparse index"},
        {"bufferViews/0/byteStride", "8", MALFORMED, "elements of 12 bytes"},
        {"bufferViews/0/byteLength", "5000", MALFORMED, "bufferViews[0] ends at byte 5000"},
        {"buffers/0/byteLength", "4000000000", MALFORMED, "(model.bin) is cut short"},
        {"buffers/0/byteLength", "1e12", LIMIT, "16 GiB"},
        {"buffers/0/uri", "'gone.bin'", WOLD_DIAGNOSTIC_FILE_UNREADABLE, "buffers[0] (gone.bin)"},
        {"buffers/0/uri", "'new\\nline'", WOLD_DIAGNOSTIC_FILE_UNREADABLE, "(new?line)"},
        {"buffers/0/uri", "'.'", WOLD_DIAGNOSTIC_FILE_UNREADABLE, "it is a folder"},
        {"buffers/0/uri", "'http://example.invalid/a.bin'", WOLD_DIAGNOSTIC_URI_NOT_LOCAL, "local"},
        {"buffers/0/uri", "'%5C%5Cexample.invalid/a'", WOLD_DIAGNOSTIC_URI_NOT_LOCAL, "local"},
        {"buffers/0/uri", "'data:;base64,AA*A'", MALFORMED, "character 16 of the data URI"},
        {"textures/0/source", "1", BAD_INDEX, "textures[0].source is 1"},
        {"materials/0/normalTexture/index", "1", BAD_INDEX, "normalTexture.index is 1"},
        {"materials/0/alphaMode", "'CLIP'", BAD_VALUE, "CLIP"},
        {"skins/0/joints", "[1]", BAD_INDEX, "uses joint 1"},
        {"cameras/0/perspective/yfov", "60", BAD_VALUE, "radians"},
        {"extensions/KHR_lights_punctual/lights/0/type", "'area'", BAD_VALUE,
         "extensions.KHR_lights_punctual.lights[0] has the type \"area\""},
        {"extensions/KHR_materials_variants", "null", BAD_INDEX, "the file has no variants"},
    };
    try_mistakes(doc_with_everything, mistakes, LENGTH_OF(mistakes));
}

static void mistakes_in_animations_are_named(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {CHANNEL "sampler", "3", BAD_INDEX, "animations[0].channels[0].sampler is 3"},
        {CHANNEL "sampler", "null", MALFORMED, "channels[0].sampler is missing"},
        {CHANNEL "target", "null", MALFORMED, "channels[0].target is missing"},
        {CHANNEL "target/node", "4", BAD_INDEX, "channels[0].target.node is 4"},
        {CHANNEL "target/path", "'colour'", BAD_VALUE, "target has the unknown path \"colour\""},
        {CHANNEL "target/path", "'scale'", MALFORMED, "output needs elements of 3 components"},
        {SAMPLER "interpolation", "'BEZIER'", BAD_VALUE, "unknown interpolation \"BEZIER\""},
        {SAMPLER "interpolation", "'CUBICSPLINE'", MALFORMED,
         "animations[0].samplers[0].output has 2 elements, but needs 3 for each of its 2 keys"},
        {SAMPLER "input", "null", MALFORMED, "samplers[0].input is missing"},
        {SAMPLER "input", "0", MALFORMED, "samplers[0].input needs elements of 1 components"},
        {SAMPLER "input", "1", BAD_VALUE, "input goes back in time at key 3, from 2 s to 0 s"},
        {SAMPLER "output", "99", BAD_INDEX, "samplers[0].output is 99"},
        {PRIMITIVE "targets/1", "{'POSITION': 0}", MALFORMED, "needs 6 for each of its 2 keys"},
        {PRIMITIVE "targets/0/POSITION", "3", MALFORMED, "targets[0].POSITION needs elements of 3"},
        {"skins/0/joints", "[]", MALFORMED, "skins[0] has no joints"},
        {"skins/0/inverseBindMatrices", "0", MALFORMED, "needs elements of 16 components"},
        {"nodes/2/scale", "[1e20, 1, 1]", BAD_VALUE,
         "skins[0] has a joint that is scaled too much"},
        {"meshes/0/weights", "[1e20]", BAD_VALUE, "meshes[0].weights[0] is 1e+20"},
    };
    try_mistakes(doc_with_everything, mistakes, LENGTH_OF(mistakes));

    doc_square();
    const int times = DOC_FLOATS("SCALAR", 0, 1);
    doc_channel(0, 0, "scale", "STEP", times, DOC_FLOATS("VEC3", 1, 1, 1, 1, NAN, 1));
    assert_refused(doc_write(DOC_BINARY), BAD_VALUE, "output is NaN or beyond 1e+12 at element 1");
    doc_set("accessors/2/count", "0");
    assert_refused(doc_write(DOC_BINARY), MALFORMED, "input needs 1 elements");

    doc_square();
    doc_set("accessors/2", "{'type': 'VEC3', 'componentType': 5126, 'count': 999999}");
    doc_set("meshes/0/primitives/0", "{'attributes': {'POSITION': 2}, 'targets': []}");
    for (int i = 0; i < 251; i++) {
        char path[64];
        snprintf(path, sizeof path, PRIMITIVE "targets/%d", i);
        doc_set(path, "{'POSITION': 2}");
    }
    assert_refused(doc_write(DOC_BINARY), LIMIT, "vertices times morph targets");
}

static void numbers_that_are_not_finite_are_found(void **state)
{
    (void)state;
    static const char *const attributes[] = {"POSITION is NaN", NULL, "NORMAL is NaN",
                                             "TEXCOORD_0 is NaN"};
    for (int view = 0; view < 4; view++) {
        if (!attributes[view])
            continue;
        doc_textured_square();
        size_t size = 0;
        uint8_t *bytes = doc_view_bytes(view, &size);
        memcpy(bytes + size - 4, &(float){view == 0 ? NAN : INFINITY}, 4);
        assert_refused(doc_write(DOC_BINARY), BAD_VALUE, attributes[view]);
    }
    doc_square();
    doc_set("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/SCALE", "%d",
            DOC_FLOATS("VEC3", 1, 1, 1, 1, NAN, 1));
    assert_refused(doc_write(DOC_BINARY), BAD_VALUE, "for instance 1");
}

static void assert_text_refused(const char *text, wold_diagnostic_id id, const char *words)
{
    assert_refused(scratch_write("text.gltf", text, strlen(text)), id, words);
}

static void files_of_other_kinds_are_named(void **state)
{
    (void)state;
    assert_refused(scratch_path("absent.glb"), WOLD_DIAGNOSTIC_FILE_UNREADABLE, "cannot read");
    assert_int_equal(mkfifo(scratch_path("pipe.glb"), 0600), 0);
    assert_refused(scratch_path("pipe.glb"), WOLD_DIAGNOSTIC_FILE_UNREADABLE, "not a regular file");
    assert_text_refused("", WOLD_DIAGNOSTIC_SYNTAX, "empty");
    assert_text_refused("solid cube", MALFORMED, "not a glTF file");
    assert_text_refused("version https://git-lfs", MALFORMED, "Git LFS");
    assert_text_refused("\xFF\xFE{", WOLD_DIAGNOSTIC_SYNTAX, "UTF-16");
    assert_text_refused("{\"a\": \"caf\xE9\"}", WOLD_DIAGNOSTIC_SYNTAX, "not UTF-8");
    assert_text_refused("{\r\n\"a\": 1,\r\n\"b\": NaN}", WOLD_DIAGNOSTIC_SYNTAX, "line 3");

    static char nested[100000] = "{\"a\":";
    memset(nested + 5, '[', sizeof nested - 6);
    assert_text_refused(nested, WOLD_DIAGNOSTIC_SYNTAX, "depth");
}

static void a_glb_cut_anywhere_is_refused(void **state)
{
    (void)state;
    doc_square();
    size_t size = 0;
    uint8_t *file = whole_file(doc_write(DOC_BINARY), &size);
    for (size_t cut = 4; cut < size; cut++)
        assert_refused(scratch_write("cut.glb", file, cut), MALFORMED, "cut short");
    file[15] = 0x7F;
    assert_refused(scratch_write("chunk.glb", file, size), MALFORMED, "a chunk claims");
    file[4] = 1;
    assert_refused(scratch_write("old.glb", file, size), WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION,
                   "version 1");
    free(file);
}

static void start_meshopt(void)
{
    doc_square();
    doc_compress_with_meshopt();
}

static void meshopt_claims_are_checked(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {MESHOPT "count", "300000000", MALFORMED, "claims 300000000 elements"},
        {MESHOPT "count", "5", MALFORMED, "gives 60 bytes"},
        {MESHOPT "byteStride", "6", MALFORMED, "byteStride 6"},
        {MESHOPT "filter", "'QUATERNION'", MALFORMED, "filter QUATERNION"},
        {MESHOPT "byteLength", "9", MALFORMED, "damaged"},
        {MESHOPT "buffer", "1", MALFORMED, "buffers[1] has only"},
    };
    try_mistakes(start_meshopt, mistakes, LENGTH_OF(mistakes));
}

static void start_draco(void)
{
    doc_square();
    doc_compress_with_draco(true);
}

static void draco_claims_are_checked(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {DRACO "bufferView", "0", MALFORMED, "no Draco header"},
        {DRACO "attributes/POSITION", "5", MALFORMED, "names no Draco attribute"},
        {"bufferViews/2/byteLength", "25", MALFORMED, "damaged"},
        {"accessors/1/count", "3", MALFORMED, "than the primitive's accessors"},
    };
    try_mistakes(start_draco, mistakes, LENGTH_OF(mistakes));

    start_draco();
    size_t size = 0;
    const size_t triangle_count_at = 11;
    const uint8_t sixty_million[] = {0x80, 0x8E, 0xCE, 0x1C};
    memcpy(doc_view_bytes(2, &size) + triangle_count_at, sixty_million, sizeof sixty_million);
    doc_set("accessors/1/count", "180000000");
    assert_refused(doc_write(DOC_BINARY), MALFORMED, "than its bytes can hold");
}

static json_t *repeated(json_t *item, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++)
        json_array_append(array, item);
    json_decref(item);
    return array;
}

static void small_files_that_multiply_past_a_limit_are_refused(void **state)
{
    (void)state;
    static const float places[5000][3];
    doc_square();
    const int accessor = doc_accessor("VEC3", FLOAT, places, sizeof places);
    doc_set("scenes", "null");
    json_object_set_new(
        doc_json(), "nodes",
        repeated(json_pack("{sis{s{s{si}}}}", "mesh", 0, "extensions", "EXT_mesh_gpu_instancing",
                           "attributes", "TRANSLATION", accessor),
                 5000));
    assert_refused(doc_write(DOC_BINARY), LIMIT, "25000000 instances");

    doc_square();
    doc_set("accessors/2", "{'type': 'VEC3', 'componentType': 5126, 'count': 999999}");
    doc_set("meshes/0/primitives/0", "{'attributes': {'POSITION': 2}, 'targets': [{}]}");
    doc_set("scenes", "null");
    json_t *nodes = json_array();
    for (int i = 0; i < 300; i++)
        json_array_append_new(nodes, json_pack("{sis[i]}", "mesh", 0, "weights", i));
    json_object_set_new(doc_json(), "nodes", nodes);
    assert_refused(doc_write(DOC_BINARY), LIMIT, "250000000 vertices");
}

static void images_are_measured_before_any_is_decoded(void **state)
{
    (void)state;
    /* The header of a lossless WebP image of 16384 by 16384: one GiB of pixels. */
    static const char webp[] = "RIFF\x16\0\0\0WEBPVP8L\x0A\0\0\0\x2F\xFF\xFF\xFF\x0F\0\0\0\0";
    doc_square();
    const int view = doc_view(webp, sizeof webp);
    for (int i = 0; i < 17; i++) {
        const char *const lists[] = {"images", "textures", "materials", "meshes/0/primitives"};
        char paths[4][64];
        for (int list = 0; list < 4; list++)
            snprintf(paths[list], sizeof paths[list], "%s/%d", lists[list], i);
        doc_set(paths[0], "{'bufferView': %d}", view);
        doc_set(paths[1], "{'source': %d}", i);
        doc_set(paths[2], "{'emissiveTexture': {'index': %d}}", i);
        doc_set(paths[3], "{'attributes': {'POSITION': 0}, 'indices': 1, 'material': %d}", i);
    }
    assert_refused(doc_write(DOC_BINARY), LIMIT, "16 GiB once decoded");
    assert_int_equal(heard.warnings, 0);
}

/* Gives whether it loaded. */
static bool load_or_refuse(const char *path)
{
    wold_model *model = NULL;
    const wold_result result = wold_model_load(path, listen_anew(), &model);
    assert_int_equal(heard.errors, result != WOLD_OK);
    assert_int_not_equal(result, WOLD_ERROR_MEMORY);
    const wold_model_scene *scene = wold_model_get_scene(model, WOLD_MODEL_DEFAULT);
    for (int axis = 0; scene && axis < 3; axis++)
        assert_true(isfinite(scene->max_m[axis]) && scene->min_m[axis] <= scene->max_m[axis]);
    double min_m[3], max_m[3];
    if (wold_model_clip_bounds(model, WOLD_MODEL_DEFAULT, 0, NULL, min_m, max_m))
        assert_true(min_m[0] <= max_m[0] && min_m[1] <= max_m[1] && min_m[2] <= max_m[2]);
    wold_model_destroy(model);
    return result == WOLD_OK;
}

/* Replaces or removes one value, anywhere in the tree. */
static void mutate(uint64_t *seed, json_t *parent)
{
    static const char *const values[] = {
        "0",    "1",     "2",     "3",    "4",    "6",     "-1",         "0.5",
        "1e38", "-1e38", "1e-44", "5121", "5126", "65536", "4294967295", "null",
        "true", "[]",    "{}",    "[0]",  "[{}]", "\"\"",  "\"VEC4\"",   "\"MAT4\""};
    for (;;) {
        const bool is_array = json_is_array(parent);
        const size_t size = is_array ? json_array_size(parent) : json_object_size(parent);
        if (size == 0)
            return;
        const uint32_t index = random_below(seed, (uint32_t)size);
        void *entry = json_object_iter(parent);
        for (uint32_t i = 0; entry && i < index; i++)
            entry = json_object_iter_next(parent, entry);
        json_t *child = is_array ? json_array_get(parent, index) : json_object_iter_value(entry);
        if ((json_is_array(child) || json_is_object(child)) && random_below(seed, 12) > 0) {
            parent = child;
            continue;
        }
        json_t *value =
            json_loads(values[random_below(seed, LENGTH_OF(values))], JSON_DECODE_ANY, NULL);
        if (is_array)
            json_array_set_new(parent, index, value);
        else
            json_object_iter_set_new(parent, entry, value);
        return;
    }
}

static void start_edgebreaker(void)
{
    doc_square();
    doc_compress_with_draco(false);
}

static void seeded_damage_gives_one_error_or_a_model(void **state)
{
    (void)state;
    void (*const starts[])(void) = {doc_with_everything, doc_with_everything, start_meshopt,
                                    start_draco, start_edgebreaker};
    const int rounds = 6000;
    uint64_t seed = 1;
    int loaded = 0;
    for (int round = 0; round < rounds; round++) {
        starts[random_below(&seed, LENGTH_OF(starts))]();
        size_t size = 0;
        uint8_t *bytes = doc_buffer(&size);
        const uint32_t kind = random_below(&seed, 4);
        if (kind == 0)
            damage(&seed, bytes, size);
        for (uint32_t i = 1; i < kind; i++)
            mutate(&seed, doc_json());
        const char *path = doc_write(DOC_BINARY);
        if (kind == 1) {
            bytes = whole_file(path, &size);
            path = scratch_write("model.glb", bytes, damage(&seed, bytes, size));
            free(bytes);
        }
        loaded += load_or_refuse(path);
    }
    assert_true(loaded > rounds / 10 &&
                loaded < rounds * 9 / 10); /* both outcomes were exercised */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_in_the_json_are_named),
        cmocka_unit_test(mistakes_in_animations_are_named),
        cmocka_unit_test(numbers_that_are_not_finite_are_found),
        cmocka_unit_test(files_of_other_kinds_are_named),
        cmocka_unit_test(a_glb_cut_anywhere_is_refused),
        cmocka_unit_test(meshopt_claims_are_checked),
        cmocka_unit_test(draco_claims_are_checked),
        cmocka_unit_test(small_files_that_multiply_past_a_limit_are_refused),
        cmocka_unit_test(images_are_measured_before_any_is_decoded),
        cmocka_unit_test(seeded_damage_gives_one_error_or_a_model),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
