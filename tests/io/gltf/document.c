#include "document.h"

#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>

#include <wold/image.h>

#include "draco_encoder.h"

static json_t *root;
static uint8_t *buffer;
static size_t buffer_size;
static wold_model *model;

static const float square_corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
static const uint32_t square_indices[] = {0, 1, 2, 0, 2, 3};

static bool is_index(const char *step)
{
    return step[0] >= '0' && step[0] <= '9';
}

static void put(json_t *parent, const char *key, json_t *value)
{
    const size_t index = strtoul(key, NULL, 10);
    if (!json_is_array(parent) && json_is_null(value))
        json_object_del(parent, key);
    else if (!json_is_array(parent))
        assert_int_equal(json_object_set_new(parent, key, value), 0);
    else if (index < json_array_size(parent))
        json_array_set_new(parent, index, value);
    else
        assert_int_equal(json_array_insert_new(parent, index, value), 0);
}

void doc_set(const char *path, const char *json, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, json);
    vsnprintf(text, sizeof text, json, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!value)
        fail_msg("not JSON: %s", text);

    json_t *parent = root;
    for (;;) {
        char key[128];
        const size_t length = strcspn(path, "/");
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        if (path[length] == '\0') {
            put(parent, key, value);
            return;
        }
        path += length + 1;
        json_t *child = json_is_array(parent) ? json_array_get(parent, strtoul(key, NULL, 10))
                                              : json_object_get(parent, key);
        if (!child) {
            child = is_index(path) ? json_array() : json_object();
            put(parent, key, child);
        }
        parent = child;
    }
}

static int length_of(const char *array)
{
    return (int)json_array_size(json_object_get(root, array));
}

/* The path of the element after the last. */
static const char *next_in(const char *array)
{
    static char path[64];
    snprintf(path, sizeof path, "%s/%d", array, length_of(array));
    return path;
}

int doc_view(const void *bytes, size_t size)
{
    const size_t offset = buffer_size;
    buffer_size += (size + 3) / 4 * 4;
    uint8_t *grown = realloc(buffer, buffer_size);
    assert_non_null(grown);
    buffer = grown;
    memset(buffer + offset, 0, buffer_size - offset);
    memcpy(buffer + offset, bytes, size);
    doc_set("buffers/0/byteLength", "%zu", buffer_size);
    doc_set(next_in("bufferViews"), "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}", offset,
            size);
    return length_of("bufferViews") - 1;
}

int doc_accessor(const char *type, int component, const void *bytes, size_t size)
{
    const size_t width = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    const size_t component_bytes = component >= UNSIGNED_INT ? 4 : component >= SHORT ? 2 : 1;
    const int view = doc_view(bytes, size);
    doc_set(next_in("accessors"),
            "{'bufferView': %d, 'type': '%s', 'componentType': %d, 'count': %zu}", view, type,
            component, size / width / component_bytes);
    return length_of("accessors") - 1;
}

int doc_texture(const char *file_name, const uint8_t *rgba, uint32_t width, uint32_t height)
{
    const wold_image image = wold_image_of(rgba, width, height, WOLD_PIXELS_RGBA8);
    assert_int_equal(wold_image_save(scratch_path(file_name), &image, listen_anew()), WOLD_OK);
    doc_set("samplers/0", "{'magFilter': 9728, 'minFilter': 9728}");
    doc_set(next_in("textures"), "{'source': %d, 'sampler': 0}", length_of("images"));
    doc_set(next_in("images"), "{'uri': '%s'}", file_name);
    return length_of("textures") - 1;
}

void doc_channel(int clip, int node, const char *path, const char *interpolation, int times,
                 int values)
{
    const json_t *animation = json_array_get(json_object_get(root, "animations"), (size_t)clip);
    const size_t index = json_array_size(json_object_get(animation, "channels"));
    char place[64];
    snprintf(place, sizeof place, "animations/%d/channels/%zu", clip, index);
    doc_set(place, "{'sampler': %zu, 'target': {'node': %d, 'path': '%s'}}", index, node, path);
    snprintf(place, sizeof place, "animations/%d/samplers/%zu", clip, index);
    doc_set(place, "{'input': %d, 'output': %d, 'interpolation': '%s'}", times, values,
            interpolation);
}

void doc_square(void)
{
    json_decref(root);
    root = json_object();
    buffer_size = 0;
    doc_set("asset/version", "'2.0'");
    doc_set("scenes/0/nodes/0", "0");
    doc_set("nodes/0/mesh", "0");
    doc_set(PRIMITIVE "attributes/POSITION", "%d",
            doc_accessor("VEC3", FLOAT, square_corners, sizeof square_corners));
    doc_set(PRIMITIVE "indices", "%d",
            doc_accessor("SCALAR", UNSIGNED_INT, square_indices, sizeof square_indices));
}

void doc_textured_square(void)
{
    doc_square();
    doc_set(PRIMITIVE "attributes/NORMAL", "%d",
            DOC_FLOATS("VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1));
    doc_set(PRIMITIVE "attributes/TEXCOORD_0", "%d", DOC_FLOATS("VEC2", 0, 1, 1, 1, 1, 0, 0, 0));
    doc_set(PRIMITIVE "material", "0");
    doc_set("materials/0", "{}");
}

void doc_with_everything(void)
{
    doc_textured_square();
    doc_texture("pixel.png", (const uint8_t[]){128, 128, 255, 200}, 1, 1);
    doc_set(
        "materials",
        "[{'alphaMode': 'MASK', 'alphaCutoff': 0.3, 'normalTexture': {'index': 0, 'scale': 2},"
        " 'emissiveFactor': [1, 1, 0], 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0,"
        " 'extensions': {'KHR_texture_transform': {'rotation': 1, 'texCoord': 2}}}},"
        " 'extensions': {'KHR_materials_ior': {'ior': 1.4}}},"
        " {'extensions': {'KHR_materials_pbrSpecularGlossiness':"
        " {'specularGlossinessTexture': {'index': 0}}}}]");
    doc_set("extensions", "{'KHR_materials_variants': {'variants': [{'name': 'glossy'}]},"
                          " 'KHR_lights_punctual': {'lights': [{'type': 'spot', 'range': 4,"
                          " 'spot': {'outerConeAngle': 0.5}}]}}");
    doc_set(PRIMITIVE "extensions/KHR_materials_variants/mappings/0",
            "{'material': 1, 'variants': [0]}");
    doc_set("cameras", "[{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.1}}]");
    doc_set(PRIMITIVE "attributes/JOINTS_0", "%d",
            doc_accessor("VEC4", UNSIGNED_BYTE, (const uint8_t[16]){1}, 16));
    doc_set(PRIMITIVE "attributes/WEIGHTS_0", "%d",
            DOC_FLOATS("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0));
    doc_set("skins/0/joints", "[1, 2]");
    const int indices = doc_view((const uint8_t[]){1, 3}, 2);
    doc_set(next_in("accessors"),
            "{'type': 'VEC3', 'componentType': 5126, 'count': 4, 'sparse': {'count': 2, 'indices':"
            " {'bufferView': %d, 'componentType': 5121}, 'values': {'bufferView': 0}}}",
            indices);
    doc_set(PRIMITIVE "targets/0/POSITION", "%d", length_of("accessors") - 1);
    doc_set("meshes/0/weights", "[0.5]");
    doc_set("meshes/0/primitives/1", "{'attributes': {'POSITION': 0}, 'mode': 2}");
    doc_set("nodes", "[{'mesh': 0, 'skin': 0, 'children': [1, 3]},"
                     " {'camera': 0, 'children': [2], 'rotation': [0, 1, 0, 1]},"
                     " {'scale': [1, -2, 3], 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
                     " {'mesh': 0, 'weights': [1], 'extensions': {'EXT_mesh_gpu_instancing':"
                     " {'attributes': {'TRANSLATION': 0}}}}]");
    const int times = DOC_FLOATS("SCALAR", 0, 1);
    doc_channel(0, 1, "rotation", "LINEAR", times, DOC_FLOATS("VEC4", 0, 0, 0, 1, 0, 1, 0, 0));
    doc_channel(0, 3, "weights", "CUBICSPLINE", times, DOC_FLOATS("SCALAR", 0, 0, 1, 2, 1, 0));
    doc_channel(0, 3, "scale", "STEP", times, DOC_FLOATS("VEC3", 1, 1, 1, 2, 2, 2));
}

void doc_compress_with_meshopt(void)
{
    uint8_t packed[512];
    size_t offset = buffer_size;
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, square_corners, 4, 12);
    doc_view(packed, size);
    const char *view = "{'buffer': 1, 'byteLength': %d, 'extensions': {'EXT_meshopt_compression': "
                       "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': %d,"
                       " 'count': %d, 'mode': '%s'}}}";
    doc_set("bufferViews/0", view, 48, offset, size, 12, 4, "ATTRIBUTES");
    offset = buffer_size;
    size = meshopt_encodeIndexBuffer(packed, sizeof packed, square_indices, 6);
    doc_view(packed, size);
    doc_set("bufferViews/1", view, 24, offset, size, 4, 6, "TRIANGLES");
    doc_set("buffers/1", "{'byteLength': 48}");
    doc_set("extensionsRequired", "['EXT_meshopt_compression']");
}

void doc_compress_with_draco(bool sequential)
{
    uint8_t packed[1024];
    const size_t size =
        encode_with_draco(square_corners, square_indices, 2, sequential, packed, sizeof packed);
    assert_true(size > 0);
    doc_set(PRIMITIVE "extensions/KHR_draco_mesh_compression",
            "{'bufferView': %d, 'attributes': {'POSITION': 0}}", doc_view(packed, size));
    doc_set("accessors/0/bufferView", "null");
    doc_set("accessors/1/bufferView", "null");
    doc_set("extensionsRequired", "['KHR_draco_mesh_compression']");
}

json_t *doc_json(void)
{
    return root;
}

uint8_t *doc_buffer(size_t *size)
{
    *size = buffer_size;
    return buffer;
}

uint8_t *doc_view_bytes(int view, size_t *size)
{
    const json_t *item = json_array_get(json_object_get(root, "bufferViews"), (size_t)view);
    *size = (size_t)json_integer_value(json_object_get(item, "byteLength"));
    return buffer + json_integer_value(json_object_get(item, "byteOffset"));
}

static json_t *data_uri(void)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = calloc(buffer_size * 2 + 4, 1);
    size_t length = 0;
    for (size_t bit = 0; bit < buffer_size * 8; bit += 6) {
        const int pair =
            buffer[bit / 8] << 8 | (bit / 8 + 1 < buffer_size ? buffer[bit / 8 + 1] : 0);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    while (length % 4 != 0)
        text[length++] = '=';
    json_t *uri = json_sprintf("data:application/octet-stream;base64,%s", text);
    free(text);
    return uri;
}

static const char *write_glb(const char *text)
{
    const uint32_t text_size = (uint32_t)(strlen(text) + 3) / 4 * 4;
    const uint32_t size = 28 + text_size + (uint32_t)buffer_size;
    const uint32_t header[] = {0x46546C67, 2, size, text_size, 0x4E4F534A};
    const uint32_t chunk[] = {(uint32_t)buffer_size, 0x004E4942};
    char *file = malloc(size);
    memcpy(file, header, sizeof header);
    snprintf(file + 20, text_size + 1, "%s   ", text);
    memcpy(file + 20 + text_size, chunk, sizeof chunk);
    memcpy(file + 28 + text_size, buffer, buffer_size);
    const char *path = scratch_write("model.glb", file, size);
    free(file);
    return path;
}

const char *doc_write(doc_container container)
{
    json_t *copy = json_deep_copy(root);
    json_t *first = json_array_get(json_object_get(copy, "buffers"), 0);
    if (container == DOC_EMBEDDED)
        json_object_set_new(first, "uri", data_uri());
    if (container == DOC_SEPARATE && !json_object_get(first, "uri")) {
        json_object_set_new(first, "uri", json_string("model.bin"));
        scratch_write("model.bin", buffer, buffer_size);
    }
    char *text = json_dumps(copy, container == DOC_BINARY ? JSON_COMPACT : JSON_INDENT(1));
    const char *path =
        container == DOC_BINARY ? write_glb(text) : scratch_write("model.gltf", text, strlen(text));
    free(text);
    json_decref(copy);
    return path;
}

const wold_model *load_model(const char *path)
{
    wold_model_destroy(model);
    if (wold_model_load(path, listen_anew(), &model) != WOLD_OK)
        fail_msg("%s: %s", path, heard.message);
    return model;
}

const wold_model_scene *load_scene(const char *path)
{
    return wold_model_get_scene(load_model(path), WOLD_MODEL_DEFAULT);
}
