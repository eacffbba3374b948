#include "glb.h"

#include <float.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GL_UNSIGNED_BYTE = 5121,
    GL_UNSIGNED_SHORT = 5123,
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_CLAMP_TO_EDGE = 33071,
    GL_LINEAR = 9729,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

#define CHUNKS_A_SIDE 8

typedef struct packed_vertex {
    vec3s position, normal;
    vec2s uv;
    uint16_t sky[2], color[4];
} packed_vertex;

typedef struct writer {
    json_t *scenes, *nodes, *meshes, *materials, *textures, *images, *accessors, *views;
    json_t *skin, *clip; /* null without a rig */
    unsigned char *binary;
    size_t binary_size;
    int material_of[SURFACE_COUNT]; /* the index plus one, or 0 until it is used */
    bool failed;
} writer;

file_name texture_file(const texture_recipe *recipe, texture_map map)
{
    static const char *const kinds[MAP_COUNT] = {"color", "normal", "roughness"};
    file_name name;
    (void)snprintf(name.text, sizeof name.text, "%s-%s.png", recipe->name, kinds[map]);
    return name;
}

/* Returns the index that `value` gets. */
static int append(writer *w, json_t *array, json_t *value)
{
    w->failed |= json_array_append_new(array, value) != 0;
    return (int)json_array_size(array) - 1;
}

static void set(writer *w, json_t *object, const char *key, json_t *value)
{
    w->failed |= json_object_set_new(object, key, value) != 0;
}

static json_t *triple(vec3s v)
{
    return json_pack("[fff]", (double)v.x, (double)v.y, (double)v.z);
}

static json_t *texture_reference(writer *w, const char *file, int uv_set)
{
    size_t index = 0;
    while (index < json_array_size(w->images) &&
           strcmp(json_string_value(json_object_get(json_array_get(w->images, index), "uri")),
                  file) != 0) {
        index++;
    }
    if (index == json_array_size(w->images)) {
        append(w, w->images, json_pack("{ss}", "uri", file));
        append(w, w->textures, json_pack("{sisi}", "source", (int)index, "sampler", uv_set));
    }
    return json_pack("{sisi}", "index", (int)index, "texCoord", uv_set);
}

static void add_maps(writer *w, const texture_recipe *texture, json_t *material, json_t *pbr)
{
    const file_name color = texture_file(texture, MAP_COLOR);
    if (texture->role == TEXTURE_GLASS || texture->role == TEXTURE_GLOW) {
        set(w, material, "emissiveTexture", texture_reference(w, color.text, 0));
    }
    if (texture->role != TEXTURE_GLASS && texture->role != TEXTURE_GLOW) {
        set(w, pbr, "baseColorTexture", texture_reference(w, color.text, 0));
    }
    if (texture_has_map(texture, MAP_NORMAL)) {
        set(w, material, "normalTexture",
            texture_reference(w, texture_file(texture, MAP_NORMAL).text, 0));
    }
    if (texture_has_map(texture, MAP_ROUGHNESS)) {
        set(w, pbr, "metallicRoughnessTexture",
            texture_reference(w, texture_file(texture, MAP_ROUGHNESS).text, 0));
    }
}

static void add_layers(writer *w, const material_recipe *recipe, json_t *extensions)
{
    if (recipe->translucency > 0) {
        set(w, extensions, "KHR_materials_diffuse_transmission",
            json_pack("{sf}", "diffuseTransmissionFactor", (double)recipe->translucency));
    }
    if (recipe->clearcoat > 0) {
        set(w, extensions, "KHR_materials_clearcoat",
            json_pack("{sfsf}", "clearcoatFactor", (double)recipe->clearcoat,
                      "clearcoatRoughnessFactor", 0.2));
    }
    if (recipe->sheen > 0) {
        set(w, extensions, "KHR_materials_sheen",
            json_pack("{sosf}", "sheenColorFactor", triple(grey(recipe->sheen)),
                      "sheenRoughnessFactor", 0.6));
    }
    if (recipe->glass_m > 0) {
        set(w, extensions, "KHR_materials_transmission",
            json_pack("{si}", "transmissionFactor", 1));
        set(w, extensions, "KHR_materials_volume",
            json_pack("{sf}", "thicknessFactor", (double)recipe->glass_m));
    }
}

static json_t *describe_material(writer *w, const material_recipe *recipe)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND"};
    const float strength = glm_max(1, glms_vec3_max(recipe->emissive_nits));
    json_t *pbr = json_pack("{s[fffi]sfsf}", "baseColorFactor", (double)recipe->color.x,
                            (double)recipe->color.y, (double)recipe->color.z, 1, "roughnessFactor",
                            (double)recipe->roughness, "metallicFactor", (double)recipe->metallic);
    json_t *material =
        json_pack("{ssssso}", "name", recipe->name, "alphaMode", alpha_modes[recipe->alpha_mode],
                  "emissiveFactor", triple(glms_vec3_divs(recipe->emissive_nits, strength)));
    if (recipe->texture) {
        add_maps(w, recipe->texture, material, pbr);
    }
    set(w, material, "occlusionTexture", texture_reference(w, SKY_RAMP_FILE, 1));
    set(w, material, "pbrMetallicRoughness", pbr);
    set(w, material, "extensions",
        json_pack("{s{sf}s{sf}}", "KHR_materials_specular", "specularFactor",
                  (double)recipe->specular, "KHR_materials_emissive_strength", "emissiveStrength",
                  (double)strength));
    add_layers(w, recipe, json_object_get(material, "extensions"));
    if (recipe->is_decal) {
        set(w, material, "extras", json_pack("{sb}", "decal", true));
    }
    return material;
}

static int material_index(writer *w, surface kind)
{
    if (w->material_of[kind] == 0) {
        w->material_of[kind] =
            append(w, w->materials, describe_material(w, &material_recipes[kind])) + 1;
    }
    return w->material_of[kind] - 1;
}

/* Vertices have a `stride` and a `target`, indices a target alone, and keys neither. */
static int add_view(writer *w, const void *bytes, size_t size, int stride, int target)
{
    unsigned char *larger = realloc(w->binary, w->binary_size + size);
    if (!larger) {
        w->failed = true;
        return 0;
    }
    w->binary = larger;
    memcpy(w->binary + w->binary_size, bytes, size);
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)w->binary_size,
                             "byteLength", (json_int_t)size);
    if (target) {
        set(w, view, "target", json_integer(target));
    }
    if (stride) {
        set(w, view, "byteStride", json_integer(stride));
    }
    w->binary_size += size;
    return append(w, w->views, view);
}

static int add_accessor(writer *w, int view, size_t offset, int component, const char *type,
                        uint32_t count)
{
    return append(w, w->accessors,
                  json_pack("{sisisisssisb}", "bufferView", view, "byteOffset", (int)offset,
                            "componentType", component, "type", type, "count", (int)count,
                            "normalized", component == GL_UNSIGNED_SHORT));
}

static json_t *add_attributes(writer *w, const packed_vertex *vertices, uint32_t count)
{
    static const struct {
        const char *name, *type;
        int component;
        size_t offset;
    } layout[] = {
        {"POSITION", "VEC3", GL_FLOAT, offsetof(packed_vertex, position)},
        {"NORMAL", "VEC3", GL_FLOAT, offsetof(packed_vertex, normal)},
        {"TEXCOORD_0", "VEC2", GL_FLOAT, offsetof(packed_vertex, uv)},
        {"TEXCOORD_1", "VEC2", GL_UNSIGNED_SHORT, offsetof(packed_vertex, sky)},
        {"COLOR_0", "VEC4", GL_UNSIGNED_SHORT, offsetof(packed_vertex, color)},
    };
    const int view =
        add_view(w, vertices, count * sizeof *vertices, sizeof *vertices, GL_ARRAY_BUFFER);
    const size_t positions = json_array_size(w->accessors);
    json_t *attributes = json_object();
    for (int i = 0; i < COUNT_OF(layout); i++) {
        set(w, attributes, layout[i].name,
            json_integer(add_accessor(w, view, layout[i].offset, layout[i].component,
                                      layout[i].type, count)));
    }
    vec3s low = grey(FLT_MAX);
    vec3s high = grey(-FLT_MAX);
    for (uint32_t i = 0; i < count; i++) {
        low = glms_vec3_minv(low, vertices[i].position);
        high = glms_vec3_maxv(high, vertices[i].position);
    }
    set(w, json_array_get(w->accessors, positions), "min", triple(low));
    set(w, json_array_get(w->accessors, positions), "max", triple(high));
    return attributes;
}

static void add_influences(writer *w, json_t *attributes, const influence *influences,
                           uint32_t count)
{
    const int view =
        add_view(w, influences, count * sizeof *influences, sizeof *influences, GL_ARRAY_BUFFER);
    set(w, attributes, "JOINTS_0",
        json_integer(
            add_accessor(w, view, offsetof(influence, joints), GL_UNSIGNED_BYTE, "VEC4", count)));
    set(w, attributes, "WEIGHTS_0",
        json_integer(add_accessor(w, view, offsetof(influence, weights), GL_FLOAT, "VEC4", count)));
}

static uint16_t unorm16(float value)
{
    return (uint16_t)lrintf(saturate(value) * 65535);
}

/* `inwards` moves, and then turns. */
static packed_vertex pack(const vertex *v, const texture_recipe *texture, frame inwards)
{
    const float uv_scale = texture && texture->tiles ? 1 / texture->width_m : 1;
    return (packed_vertex){
        glms_quat_rotatev(inwards.turn, add(v->position, inwards.at)),
        glms_quat_rotatev(inwards.turn, v->normal),
        glms_vec2_scale(v->uv, uv_scale),
        {unorm16(v->sky), 0},
        {unorm16(v->tint.x), unorm16(v->tint.y), unorm16(v->tint.z), UINT16_MAX}};
}

/* Room to gather one primitive of a mesh. */
typedef struct gatherer {
    const mesh *source;
    const rig *rig; /* may be null */
    frame inwards;  /* into the thing's own coordinates */
    packed_vertex *vertices;
    influence *influences;
    uint32_t *indices;
    uint32_t *packed_index; /* of each source vertex, plus one; 0 if it is not in the primitive */
} gatherer;

/* A triangle's place in the file: by chunk and surface, then in the order it was drawn. */
typedef struct slot {
    uint32_t batch, triangle;
} slot;

static json_t *add_primitive(writer *w, const gatherer *g, const slot *slots, uint32_t count)
{
    const surface kind = g->source->triangles[slots[0].triangle].surface;
    uint32_t vertex_count = 0;
    for (uint32_t i = 0; i < 3 * count; i++) {
        const uint32_t corner = g->source->triangles[slots[i / 3].triangle].corner[i % 3];
        if (g->packed_index[corner] == 0) {
            if (g->rig) {
                g->influences[vertex_count] = g->rig->influences[corner];
            }
            g->vertices[vertex_count++] =
                pack(&g->source->vertices[corner], material_recipes[kind].texture, g->inwards);
            g->packed_index[corner] = vertex_count;
        }
        g->indices[i] = g->packed_index[corner] - 1;
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        g->packed_index[g->source->triangles[slots[i / 3].triangle].corner[i % 3]] = 0;
    }
    json_t *attributes = add_attributes(w, g->vertices, vertex_count);
    if (g->rig) {
        add_influences(w, attributes, g->influences, vertex_count);
    }
    const int view =
        add_view(w, g->indices, sizeof(uint32_t) * 3 * count, 0, GL_ELEMENT_ARRAY_BUFFER);
    const int indices = add_accessor(w, view, 0, GL_UNSIGNED_INT, "SCALAR", 3 * count);
    return json_pack("{sosisi}", "attributes", attributes, "indices", indices, "material",
                     material_index(w, kind));
}

static uint32_t chunk_of(float coordinate_m, float chunk_m)
{
    return (uint32_t)glm_clamp((coordinate_m / chunk_m) + (CHUNKS_A_SIDE / 2.0F), 0,
                               CHUNKS_A_SIDE - 1);
}

static int compare_slots(const void *first, const void *second)
{
    const slot *a = first;
    const slot *b = second;
    if (a->batch != b->batch) {
        return a->batch < b->batch ? -1 : 1;
    }
    return (a->triangle > b->triangle) - (a->triangle < b->triangle);
}

/* Returns how many triangles are drawn. */
static uint32_t sort_triangles(const mesh *source, uint32_t thing_index, float chunk_m, slot *slots)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->triangle_count; i++) {
        const triangle *t = &source->triangles[i];
        if (t->thing != thing_index || t->surface == SURFACE_BLOCKER) {
            continue;
        }
        const vec3s position = source->vertices[t->corner[0]].position;
        const uint32_t chunk = chunk_m > 0 ? (chunk_of(position.z, chunk_m) * CHUNKS_A_SIDE) +
                                                 chunk_of(position.x, chunk_m)
                                           : 0;
        slots[count++] = (slot){(chunk * SURFACE_COUNT) + (uint32_t)t->surface, i};
    }
    qsort(slots, count, sizeof *slots, compare_slots);
    return count;
}

static int add_mesh(writer *w, const glb_contents *contents, uint32_t thing_index, frame place)
{
    const mesh *source = contents->fixed;
    const rig *skeleton = contents->rig;
    const gatherer g = {source,
                        skeleton,
                        {glms_quat_conjugate(place.turn), scaled(place.at, -1)},
                        calloc(source->vertex_count, sizeof(packed_vertex)),
                        calloc(skeleton ? source->vertex_count : 1, sizeof(influence)),
                        calloc(source->triangle_count, 3 * sizeof(uint32_t)),
                        calloc(source->vertex_count, sizeof(uint32_t))};
    slot *slots = calloc(source->triangle_count, sizeof *slots);
    json_t *primitives = json_array();
    if (g.vertices && g.influences && g.indices && g.packed_index && slots) {
        const uint32_t count = sort_triangles(source, thing_index, contents->chunk_m, slots);
        for (uint32_t first = 0, end = 1; end <= count; end++) {
            if (end == count || slots[end].batch != slots[first].batch) {
                append(w, primitives, add_primitive(w, &g, slots + first, end - first));
                first = end;
            }
        }
    } else {
        w->failed = true;
    }
    free(g.vertices);
    free(g.influences);
    free(g.indices);
    free(g.packed_index);
    free(slots);
    return append(w, w->meshes, json_pack("{so}", "primitives", primitives));
}

static int add_floats(writer *w, const float *values, int width, const char *type, int count)
{
    const int view = add_view(w, values, sizeof(float) * (size_t)(width * count), 0, 0);
    return add_accessor(w, view, 0, GL_FLOAT, type, (uint32_t)count);
}

/* The joints are the file's first nodes. */
static void add_skin(writer *w, const rig *r)
{
    mat4s inverse_binds[MAX_JOINTS];
    json_t *joints = json_array();
    for (int i = 0; i < r->joint_count; i++) {
        const joint *j = &r->joints[i];
        json_t *node = json_pack("{ssso}", "name", j->name, "translation",
                                 triple(sub(j->rest, r->joints[j->parent].rest)));
        json_t *children = json_array();
        for (int child = ROOT_JOINT + 1; child < r->joint_count; child++) {
            if (r->joints[child].parent == i) {
                append(w, children, json_integer(child));
            }
        }
        if (json_array_size(children) > 0) {
            set(w, node, "children", json_incref(children));
        }
        json_decref(children);
        append(w, joints, json_integer(append(w, w->nodes, node)));
        inverse_binds[i] = glms_translate_make(scaled(j->rest, -1));
    }
    w->skin = json_pack("{sosi}", "joints", joints, "inverseBindMatrices",
                        add_floats(w, (const float *)inverse_binds, 16, "MAT4", r->joint_count));
}

/* Fills a joint's keys, in its parent's frame, and then the first again. */
static void gather_keys(const rig *r, int index, float *translations, float *rotations)
{
    versors last = glms_quat_identity();
    for (int key = 0; key <= r->key_count; key++) {
        const frame *pose = rig_pose(r, key);
        frame local = pose[index];
        if (index != ROOT_JOINT) {
            const frame parent = pose[r->joints[index].parent];
            const versors back = glms_quat_conjugate(parent.turn);
            local = (frame){glms_quat_mul(back, local.turn),
                            glms_quat_rotatev(back, sub(local.at, parent.at))};
        }
        local.turn = glms_quat_normalize(local.turn);
        if (glms_quat_dot(last, local.turn) < 0) {
            glm_vec4_negate(local.turn.raw);
        }
        last = local.turn;
        memcpy(translations + (3 * key), local.at.raw, sizeof local.at.raw);
        memcpy(rotations + (4 * key), local.turn.raw, sizeof local.turn.raw);
    }
}

static void add_channel(writer *w, int node, const char *path, int times, int values)
{
    const int sampler = append(w, json_object_get(w->clip, "samplers"),
                               json_pack("{sisi}", "input", times, "output", values));
    append(w, json_object_get(w->clip, "channels"),
           json_pack("{sis{siss}}", "sampler", sampler, "target", "node", node, "path", path));
}

static void add_clip(writer *w, const rig *r)
{
    const int count = r->key_count + 1;
    float *values = calloc((size_t)count, (3 + 4) * sizeof(float));
    if (!values) {
        w->failed = true;
        return;
    }
    w->clip = json_pack("{sss[]s[]}", "name", CLIP_NAME, "samplers", "channels");
    for (int key = 0; key < count; key++) {
        values[key] = r->duration_s * ratio(key, r->key_count);
    }
    const int times = add_floats(w, values, 1, "SCALAR", count);
    set(w, json_array_get(w->accessors, (size_t)times), "min", json_pack("[i]", 0));
    set(w, json_array_get(w->accessors, (size_t)times), "max",
        json_pack("[f]", (double)r->duration_s));
    float *rotations = values + (3 * count);
    for (int i = 0; i < r->joint_count; i++) {
        gather_keys(r, i, values, rotations);
        add_channel(w, i, "translation", times, add_floats(w, values, 3, "VEC3", count));
        add_channel(w, i, "rotation", times, add_floats(w, rotations, 4, "VEC4", count));
    }
    free(values);
}

/* Returns its list of nodes, which starts with the skeleton if there is one. */
static json_t *add_scene(writer *w, const char *name)
{
    json_t *scene = json_pack("{ssso}", "name", name, "nodes",
                              w->skin ? json_pack("[i]", ROOT_JOINT) : json_array());
    return json_object_get(json_array_get(w->scenes, (size_t)append(w, w->scenes, scene)), "nodes");
}

/* Returns the node, which `roots` then lists. */
static json_t *add_body(writer *w, json_t *roots, int mesh_index)
{
    const int node = append(w, w->nodes, json_pack("{si}", "mesh", mesh_index));
    json_t *body = json_array_get(w->nodes, (size_t)node);
    if (w->skin) {
        set(w, body, "skin", json_integer(0));
    }
    append(w, roots, json_integer(node));
    return body;
}

static void add_thing(writer *w, const glb_contents *contents, uint32_t index, json_t *all)
{
    const thing *t = &contents->fixed->things[index];
    const frame place = {glms_quatv(glm_rad(t->degrees), v3(0, 1, 0)), t->origin};
    const int mesh_index = add_mesh(w, contents, index, place);
    add_body(w, add_scene(w, t->name), mesh_index);
    json_t *body = add_body(w, all, mesh_index);
    set(w, body, "name", json_string(t->name));
    if (!w->skin) {
        set(w, body, "translation", triple(place.at));
        set(w, body, "rotation",
            json_pack("[ifif]", 0, (double)place.turn.y, 0, (double)place.turn.w));
    }
}

static void add_scenes(writer *w, const glb_contents *contents)
{
    if (contents->rig) {
        add_skin(w, contents->rig);
        add_clip(w, contents->rig);
    }
    json_t *all = add_scene(w, "all");
    for (uint32_t i = 0; i < contents->fixed->thing_count; i++) {
        add_thing(w, contents, i, all);
    }
    if (contents->fixed->thing_count == 0) {
        add_body(w, all, add_mesh(w, contents, 0, (frame){.turn = glms_quat_identity()}));
    }
}

/* Hands the writer's arrays over to the document, and returns its text. */
static char *finish_document(writer *w)
{
    json_t *root =
        json_pack("{s{ssss}s[sssssss]sisos[{}{sisisi}]s[{sI}]}", "asset", "version", "2.0",
                  "generator", "Wold's demo", "extensionsUsed", "KHR_materials_specular",
                  "KHR_materials_emissive_strength", "KHR_materials_diffuse_transmission",
                  "KHR_materials_clearcoat", "KHR_materials_sheen", "KHR_materials_transmission",
                  "KHR_materials_volume", "scene", 0, "scenes", w->scenes, "samplers", "wrapS",
                  GL_CLAMP_TO_EDGE, "wrapT", GL_CLAMP_TO_EDGE, "minFilter", GL_LINEAR, "buffers",
                  "byteLength", (json_int_t)w->binary_size);
    if (w->skin || w->clip) {
        set(w, root, "skins", json_pack("[o]", w->skin));
        set(w, root, "animations", json_pack("[o]", w->clip));
    }
    set(w, root, "nodes", w->nodes);
    set(w, root, "meshes", w->meshes);
    set(w, root, "materials", w->materials);
    set(w, root, "textures", w->textures);
    set(w, root, "images", w->images);
    set(w, root, "accessors", w->accessors);
    set(w, root, "bufferViews", w->views);
    char *text = w->failed ? NULL : json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    json_decref(root);
    return text;
}

/* Like the vertices, the headers are little-endian, as every machine that runs Vulkan is. */
static void *assemble(const writer *w, const char *text, size_t *size)
{
    const size_t text_size = strlen(text);
    const size_t padded = (text_size + 3) / 4 * 4;
    *size = 28 + padded + w->binary_size;
    const uint32_t header[5] = {0x46546c67 /* glTF */, 2, (uint32_t)*size, (uint32_t)padded,
                                0x4e4f534a /* JSON */};
    const uint32_t binary_header[2] = {(uint32_t)w->binary_size, 0x004e4942 /* BIN */};
    char *file = malloc(*size);
    if (file) {
        memcpy(file, header, sizeof header);
        (void)snprintf(file + sizeof header, padded + 1, "%-*s", (int)padded, text);
        memcpy(file + sizeof header + padded, binary_header, sizeof binary_header);
        memcpy(file + *size - w->binary_size, w->binary, w->binary_size);
    }
    return file;
}

void *glb_encode(const glb_contents *contents, size_t *size)
{
    writer w = {.scenes = json_array(),
                .nodes = json_array(),
                .meshes = json_array(),
                .materials = json_array(),
                .textures = json_array(),
                .images = json_array(),
                .accessors = json_array(),
                .views = json_array()};
    add_scenes(&w, contents);
    char *text = finish_document(&w);
    void *file = text && w.binary ? assemble(&w, text, size) : NULL;
    free(text);
    free(w.binary);
    return file;
}
