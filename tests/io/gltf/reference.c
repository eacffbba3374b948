#include "reference.h"

#include <cglm/cglm.h>
#include <stdlib.h>

#include "document.h"

#define MOST_NODES 512
#define MOST_TARGETS 16

typedef struct node_state {
    mat4 world;
    vec4 translation, rotation, scale;
    float weights[MOST_TARGETS];
} node_state;

const char *const reference_models[REFERENCE_MODEL_COUNT] = {
    "gltf/Fox/glTF-Binary/Fox.glb",
    "gltf/CesiumMan/glTF-Binary/CesiumMan.glb",
    "gltf/AnimatedMorphCube/glTF-Binary/AnimatedMorphCube.glb",
    "gltf/MorphStressTest/glTF-Binary/MorphStressTest.glb",
    "gltf/InterpolationTest/glTF-Binary/InterpolationTest.glb",
    "props/horse/Horse.glb",
    "props/character/KnightCharacter.glb"};

static uint8_t *file;
static const uint8_t *binary;
static json_t *root;
static node_state nodes[MOST_NODES];
static reference_mesh posed;

void reference_open(const char *path)
{
    size_t size = 0;
    uint32_t text_size = 0;
    free(file);
    json_decref(root);
    file = whole_file(path, &size);
    memcpy(&text_size, file + 12, sizeof text_size);
    root = json_loadb((const char *)file + 20, text_size, 0, NULL);
    binary = file + 28 + text_size;
    assert_in_range(json_array_size(json_object_get(root, "nodes")), 1, MOST_NODES);
}

static size_t whole(const json_t *object, const char *key)
{
    return (size_t)json_integer_value(json_object_get(object, key));
}

static size_t length(const json_t *object, const char *key)
{
    return json_array_size(json_object_get(object, key));
}

static json_t *item(const json_t *object, const char *key, size_t index)
{
    return json_array_get(json_object_get(object, key), index);
}

/* The element of the root's array `things` that `key` names; null if it is absent. */
static json_t *follow(const json_t *object, const char *key, const char *things)
{
    return json_object_get(object, key) ? item(root, things, whole(object, key)) : NULL;
}

static bool says(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

/* Component `index` of an accessor of `width`, counted through all its elements. */
static float number(const json_t *accessor, size_t width, size_t index)
{
    const json_t *view = follow(accessor, "bufferView", "bufferViews");
    const size_t type = whole(accessor, "componentType");
    const size_t bytes = type >= UNSIGNED_INT ? 4 : type == UNSIGNED_SHORT ? 2 : 1;
    const size_t stride = whole(view, "byteStride") ? whole(view, "byteStride") : width * bytes;
    const uint8_t *at = binary + whole(view, "byteOffset") + whole(accessor, "byteOffset") +
                        index / width * stride + index % width * bytes;
    float real = 0;
    uint32_t integer = 0;
    memcpy(type == FLOAT ? (void *)&real : (void *)&integer, at, bytes);
    return type == FLOAT ? real : (float)integer;
}

static void read_floats(const json_t *object, const char *key, float *values)
{
    for (size_t i = 0; i < length(object, key); i++)
        values[i] = (float)json_number_value(item(object, key, i));
}

/* Of the `width` numbers at one key. A cubic key's slots are in-tangent, value and out-tangent. */
static float key_value(const json_t *sampler, size_t width, size_t key, size_t slot, size_t i)
{
    const json_t *output = follow(sampler, "output", "accessors");
    const size_t element = says(sampler, "interpolation", "CUBICSPLINE") ? 3 * key + slot : key;
    return number(output, says(output, "type", "SCALAR") ? 1 : width, element * width + i);
}

static void sample(const json_t *sampler, float time_s, size_t width, bool turns, float *out)
{
    const json_t *input = follow(sampler, "input", "accessors");
    const size_t last = whole(input, "count") - 1;
    size_t k = 0;
    while (k < last && number(input, 1, k + 1) <= time_s)
        k++;
    const bool holds =
        k == last || time_s < number(input, 1, 0) || says(sampler, "interpolation", "STEP");
    const size_t next = holds ? k : k + 1;
    const float td = number(input, 1, next) - number(input, 1, k);
    const float t = holds ? 0 : (time_s - number(input, 1, k)) / td;
    const bool is_cubic = says(sampler, "interpolation", "CUBICSPLINE");
    float share_a = 1 - t, share_b = t, dot = 0;
    for (size_t i = 0; turns && i < 4; i++)
        dot += key_value(sampler, 4, k, 1, i) * key_value(sampler, 4, next, 1, i);
    if (turns && fabsf(dot) < 0.99999F) {
        const float angle = acosf(fabsf(dot));
        share_a = sinf(angle * (1 - t)) / sinf(angle);
        share_b = sinf(angle * t) / sinf(angle);
    }
    for (size_t i = 0; i < width; i++) {
        const float a = key_value(sampler, width, k, 1, i);
        const float b = key_value(sampler, width, next, 1, i);
        out[i] = share_a * a + (dot < 0 ? -share_b : share_b) * b;
        if (is_cubic)
            out[i] = (2 * t * t * t - 3 * t * t + 1) * a +
                     td * (t * t * t - 2 * t * t + t) * key_value(sampler, width, k, 2, i) +
                     (-2 * t * t * t + 3 * t * t) * b +
                     td * (t * t * t - t * t) * key_value(sampler, width, next, 0, i);
    }
}

static void play(const json_t *animation, float time_s)
{
    for (size_t i = 0; i < length(animation, "channels"); i++) {
        const json_t *channel = item(animation, "channels", i);
        const json_t *sampler = item(animation, "samplers", whole(channel, "sampler"));
        const json_t *target = json_object_get(channel, "target");
        const json_t *mesh = follow(follow(target, "node", "nodes"), "mesh", "meshes");
        node_state *node = &nodes[whole(target, "node")];
        if (says(target, "path", "translation"))
            sample(sampler, time_s, 3, false, node->translation);
        else if (says(target, "path", "scale"))
            sample(sampler, time_s, 3, false, node->scale);
        else if (says(target, "path", "rotation"))
            sample(sampler, time_s, 4, true, node->rotation);
        else
            sample(sampler, time_s, length(item(mesh, "primitives", 0), "targets"), false,
                   node->weights);
    }
}

static void descend(size_t index, mat4 parent)
{
    const json_t *json = item(root, "nodes", index);
    node_state *node = &nodes[index];
    mat4 local;
    glm_quat_normalize(node->rotation);
    glm_translate_make(local, node->translation);
    glm_quat_rotate(local, node->rotation, local);
    glm_scale(local, node->scale);
    read_floats(json, "matrix", (float *)local);
    glm_mat4_mul(parent, local, node->world);
    for (size_t i = 0; i < length(json, "children"); i++)
        descend((size_t)json_integer_value(item(json, "children", i)), node->world);
}

static void skin_vertex(const json_t *skin, const json_t *attributes, size_t vertex, vec3 position)
{
    vec3 sum = {0};
    float total = 0;
    const json_t *matrices = follow(skin, "inverseBindMatrices", "accessors");
    for (size_t i = 0; i < 8; i++) {
        const json_t *joints = follow(attributes, i < 4 ? "JOINTS_0" : "JOINTS_1", "accessors");
        const json_t *weights = follow(attributes, i < 4 ? "WEIGHTS_0" : "WEIGHTS_1", "accessors");
        const float weight = weights ? number(weights, 4, 4 * vertex + i % 4) : 0;
        if (weight == 0)
            continue;
        const size_t joint = (size_t)number(joints, 4, 4 * vertex + i % 4);
        mat4 inverse_bind = GLM_MAT4_IDENTITY_INIT;
        for (size_t j = 0; matrices && j < 16; j++)
            inverse_bind[j / 4][j % 4] = number(matrices, 16, 16 * joint + j);
        vec3 moved;
        glm_mat4_mulv3(inverse_bind, position, 1, moved);
        glm_mat4_mulv3(nodes[json_integer_value(item(skin, "joints", joint))].world, moved, 1,
                       moved);
        glm_vec3_muladds(moved, weight, sum);
        total += weight;
    }
    glm_vec3_divs(sum, total, position);
}

static void place_vertex(size_t node, const json_t *primitive, size_t vertex, vec3 position)
{
    const json_t *attributes = json_object_get(primitive, "attributes");
    for (size_t axis = 0; axis < 3; axis++) {
        position[axis] = number(follow(attributes, "POSITION", "accessors"), 3, 3 * vertex + axis);
        for (size_t i = 0; i < length(primitive, "targets"); i++) {
            const json_t *offsets = follow(item(primitive, "targets", i), "POSITION", "accessors");
            position[axis] += nodes[node].weights[i] * number(offsets, 3, 3 * vertex + axis);
        }
    }
    const json_t *skin = follow(item(root, "nodes", node), "skin", "skins");
    if (skin)
        skin_vertex(skin, attributes, vertex, position);
    else
        glm_mat4_mulv3(nodes[node].world, position, 1, position);
}

static void add_primitive(size_t node, const json_t *primitive)
{
    const json_t *indices = follow(primitive, "indices", "accessors");
    const json_t *attributes = json_object_get(primitive, "attributes");
    const size_t vertex_count = whole(follow(attributes, "POSITION", "accessors"), "count");
    const size_t count = indices ? whole(indices, "count") : vertex_count;
    vec3 *vertices = calloc(vertex_count + 1, sizeof *vertices);
    void *grown =
        realloc(posed.triangles, (posed.triangle_count + count + 1) * sizeof(float[3][3]));
    if (!vertices || !grown)
        abort();
    posed.triangles = grown;
    for (size_t i = 0; i < vertex_count; i++)
        place_vertex(node, primitive, i, vertices[i]);
    for (size_t i = 0; i < count; i++) {
        float *corner = posed.triangles[posed.triangle_count + i / 3][i % 3];
        glm_vec3_copy(vertices[indices ? (size_t)number(indices, 1, i) : i], corner);
        for (int axis = 0; axis < 3; axis++) {
            posed.min_m[axis] = fmin(posed.min_m[axis], corner[axis]);
            posed.max_m[axis] = fmax(posed.max_m[axis], corner[axis]);
        }
    }
    posed.triangle_count += count / 3;
    free(vertices);
}

const reference_mesh *reference_pose(int clip, float time_s)
{
    for (size_t i = 0; i < length(root, "nodes"); i++) {
        const json_t *node = item(root, "nodes", i);
        nodes[i] = (node_state){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
        read_floats(node, "translation", nodes[i].translation);
        read_floats(node, "rotation", nodes[i].rotation);
        read_floats(node, "scale", nodes[i].scale);
        read_floats(follow(node, "mesh", "meshes"), "weights", nodes[i].weights);
        read_floats(node, "weights", nodes[i].weights);
    }
    if (clip >= 0)
        play(item(root, "animations", (size_t)clip), time_s);
    const json_t *scene = item(root, "scenes", 0);
    for (size_t i = 0; i < length(scene, "nodes"); i++)
        descend((size_t)json_integer_value(item(scene, "nodes", i)), (mat4)GLM_MAT4_IDENTITY_INIT);

    posed = (reference_mesh){
        posed.triangles, 0, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t node = 0; node < length(root, "nodes"); node++) {
        const json_t *mesh = follow(item(root, "nodes", node), "mesh", "meshes");
        for (size_t i = 0; i < length(mesh, "primitives"); i++)
            add_primitive(node, item(mesh, "primitives", i));
    }
    return &posed;
}

double reference_height(const reference_mesh *mesh, double x, double y)
{
    double highest = -INFINITY;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        double area = 0, height = 0;
        bool is_inside = true;
        for (int corner = 0; corner < 3 && is_inside; corner++) {
            const float *a = mesh->triangles[i][(corner + 1) % 3];
            const float *b = mesh->triangles[i][(corner + 2) % 3];
            const double share = (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
            is_inside = share >= 0; /* so never for a back face */
            area += share;
            height += share * mesh->triangles[i][corner][2];
        }
        if (is_inside && area > 0)
            highest = fmax(highest, height / area);
    }
    return highest;
}
