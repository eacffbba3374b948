#include "scene/mesh_packing.h"

#include "scene/lods.h"

#include <meshoptimizer.h>
#include <stdlib.h>

_Static_assert(sizeof(Meshlet) == MESHLET_WORDS * sizeof(uint32_t), "shaders count on this size");

_Static_assert(sizeof(Lod) == LOD_WORDS * sizeof(uint32_t), "and on this one");

/* A cutoff of 1, which no direction exceeds. */
static const uint32_t cone_never_culled = 127U << 24;

/* Meshlets in meshoptimizer's form, for lines and points too: `triangle_count` counts primitives.
 */
typedef struct meshlet_list {
    struct meshopt_Meshlet *meshlets;
    uint32_t *vertices;
    uint8_t *corners;
    size_t count;
} meshlet_list;

uint32_t topology_corners(wold_topology topology)
{
    static const uint32_t corners[] = {[WOLD_TRIANGLES] = 3, [WOLD_LINES] = 2, [WOLD_POINTS] = 1};
    return corners[topology];
}

/* Lines and points, in order, with a slot for every corner. */
static void split_plainly(const uint32_t *indices, uint32_t index_count, uint32_t corners,
                          meshlet_list *list)
{
    for (uint32_t first = 0; first < index_count; first += MESHLET_VERTICES) {
        const uint32_t count = min_u32(index_count - first, MESHLET_VERTICES);
        list->meshlets[list->count++] =
            (struct meshopt_Meshlet){first, first, count, count / corners};
        for (uint32_t i = 0; i < count; i++) {
            list->vertices[first + i] = indices[first + i];
            list->corners[first + i] = (uint8_t)i;
        }
    }
}

static bool split(const wold_mesh_desc *desc, const uint32_t *indices, uint32_t index_count,
                  meshlet_list *list)
{
    const bool triangles = desc->topology == WOLD_TRIANGLES;
    const size_t most =
        triangles ? meshopt_buildMeshletsBound(index_count, MESHLET_VERTICES, MESHLET_TRIANGLES)
                  : divide_up(index_count, MESHLET_VERTICES);
    list->meshlets = malloc(most * sizeof *list->meshlets);
    list->vertices = malloc(most * MESHLET_VERTICES * sizeof *list->vertices);
    list->corners = calloc(most, (size_t)MESHLET_TRIANGLES * 3);
    if (!list->meshlets || !list->vertices || !list->corners)
        return false;
    /* The scan keeps the triangles' order, on which blended surfaces may depend. */
    if (triangles)
        list->count = meshopt_buildMeshletsScan(list->meshlets, list->vertices, list->corners,
                                                indices, index_count, desc->vertex_count,
                                                MESHLET_VERTICES, MESHLET_TRIANGLES);
    else
        split_plainly(indices, index_count, topology_corners(desc->topology), list);
    return true;
}

static dvec3 position_of(const wold_mesh_desc *desc, uint32_t vertex)
{
    return dvec3_of_floats(desc->positions_m + 3 * (size_t)vertex);
}

/* A sphere about the middle of the vertices' box. Returns half the size of that. */
static dvec3 bound(const wold_mesh_desc *desc, const uint32_t *vertices, size_t count,
                   vec3 *center_m, float *radius_m)
{
    dvec3 low = position_of(desc, vertices[0]);
    dvec3 high = low;
    for (size_t i = 1; i < count; i++) {
        const dvec3 p = position_of(desc, vertices[i]);
        low = (dvec3){p.x < low.x ? p.x : low.x, p.y < low.y ? p.y : low.y,
                      p.z < low.z ? p.z : low.z};
        high = (dvec3){p.x > high.x ? p.x : high.x, p.y > high.y ? p.y : high.y,
                       p.z > high.z ? p.z : high.z};
    }
    const dvec3 middle = dvec3_scale(dvec3_add(low, high), 0.5);
    *center_m = (vec3){(float)middle.x, (float)middle.y, (float)middle.z};
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const dvec3 out = dvec3_subtract(position_of(desc, vertices[i]), middle);
        largest = dvec3_dot(out, out) > largest ? dvec3_dot(out, out) : largest;
    }
    /* With room for the rounding of floats, here and in the shaders. */
    *radius_m = (float)(sqrt(largest) * 1.0001 + dvec3_length(middle) * 1e-6);
    return dvec3_subtract(high, middle);
}

static uint32_t normal_cone(const wold_mesh_desc *desc, const meshlet_list *list,
                            const struct meshopt_Meshlet *meshlet)
{
    if (desc->topology != WOLD_TRIANGLES)
        return cone_never_culled;
    const struct meshopt_Bounds bounds = meshopt_computeMeshletBounds(
        list->vertices + meshlet->vertex_offset, list->corners + meshlet->triangle_offset,
        meshlet->triangle_count, desc->positions_m, desc->vertex_count, 3 * sizeof(float));
    /* No radius means that every triangle was too small to have a normal. */
    if (!(bounds.radius > 0))
        return cone_never_culled;
    uint32_t cone = (uint32_t)(uint8_t)bounds.cone_cutoff_s8 << 24;
    for (uint32_t axis = 0; axis < 3; axis++)
        cone |= (uint32_t)(uint8_t)bounds.cone_axis_s8[axis] << 8 * axis;
    return cone;
}

static uint32_t *stream_at(const packed_mesh *packed, uint32_t stream)
{
    return packed->words + (stream - 1);
}

static void write_meshlets(const wold_mesh_desc *desc, const meshlet_list *list, Lod lod,
                           const packed_mesh *packed)
{
    uint32_t *vertex_map = stream_at(packed, packed->mesh.vertex_map);
    uint32_t *indices = stream_at(packed, packed->mesh.indices);
    uint32_t first_index = lod.first_index;
    for (uint32_t i = lod.first_meshlet; i < lod.first_meshlet + lod.meshlet_count; i++) {
        const struct meshopt_Meshlet *source = &list->meshlets[i - lod.first_meshlet];
        const uint32_t *vertices = list->vertices + source->vertex_offset;
        Meshlet meshlet = {
            .cone = normal_cone(desc, list, source),
            .first_index = first_index,
            .vertex_count = source->vertex_count,
            .index_count = source->triangle_count * topology_corners(desc->topology),
        };
        bound(desc, vertices, source->vertex_count, &meshlet.center_m, &meshlet.radius_m);
        memcpy(stream_at(packed, packed->mesh.meshlets + i * MESHLET_WORDS), &meshlet,
               sizeof meshlet);
        memcpy(vertex_map + (size_t)i * MESHLET_VERTICES, vertices,
               source->vertex_count * sizeof *vertices);
        for (uint32_t corner = 0; corner < meshlet.index_count; corner++)
            indices[first_index++] =
                i * MESHLET_VERTICES + list->corners[source->triangle_offset + corner];
    }
}

static uint32_t signed_16(float value)
{
    return (uint16_t)lrintf(value * 32767);
}

/* The inverse of direction_from_octahedral in maths.glsl. A zero vector becomes +Y. */
static uint32_t octahedral(const float d[3])
{
    const float sum = fabsf(d[0]) + fabsf(d[1]) + fabsf(d[2]);
    const float x = sum > 0 ? d[0] / sum : 0;
    const float z = sum > 0 ? d[2] / sum : 0;
    if (d[1] >= 0)
        return signed_16(x) | signed_16(z) << 16;
    return signed_16(copysignf(1 - fabsf(z), x)) | signed_16(copysignf(1 - fabsf(x), z)) << 16;
}

static uint32_t unsigned_16_pair(const float pair[2])
{
    return (uint32_t)lrintf(pair[0] * 65535) | (uint32_t)lrintf(pair[1] * 65535) << 16;
}

static void write_vertices(const wold_mesh_desc *desc, const packed_mesh *packed)
{
    const Mesh *mesh = &packed->mesh;
    const size_t count = desc->vertex_count;
    memcpy(stream_at(packed, mesh->positions), desc->positions_m, 3 * count * sizeof(float));
    if (desc->uv0)
        memcpy(stream_at(packed, mesh->uv0), desc->uv0, 2 * count * sizeof(float));
    if (desc->uv1)
        memcpy(stream_at(packed, mesh->uv1), desc->uv1, 2 * count * sizeof(float));
    for (size_t i = 0; desc->normals && i < count; i++)
        stream_at(packed, mesh->normals)[i] = octahedral(desc->normals + 3 * i);
    for (size_t i = 0; desc->tangents && i < count; i++)
        stream_at(packed, mesh->tangents)[i] =
            (octahedral(desc->tangents + 4 * i) & ~1U) | (desc->tangents[4 * i + 3] < 0);
    for (size_t i = 0; desc->colors && i < 2 * count; i++)
        stream_at(packed, mesh->colors)[i] = unsigned_16_pair(desc->colors + 2 * i);
}

static uint32_t add_stream(packed_mesh *packed, const void *present, size_t word_count)
{
    if (!present)
        return 0;
    const size_t first = packed->word_count + 1;
    packed->word_count += word_count;
    return (uint32_t)first;
}

/* Every level of a mesh, cut into meshlets. */
typedef struct cut_mesh {
    meshlet_list lists[MAX_LODS];
    Lod lods[MAX_LODS];
    uint32_t lod_count;
} cut_mesh;

/* Culling counts on no level having more meshlets than the first. */
static bool cut_levels(const wold_mesh_desc *desc, const lod_chain *chain, cut_mesh *cut)
{
    Lod next = {0};
    for (; cut->lod_count < chain->count; cut->lod_count++) {
        const lod_level *level = &chain->levels[cut->lod_count];
        meshlet_list *list = &cut->lists[cut->lod_count];
        if (!split(desc, level->indices, level->index_count, list) || !list->count)
            return false;
        if (list->count > cut->lists[0].count)
            break;
        next = (Lod){next.first_meshlet + next.meshlet_count,
                     (uint32_t)list->count,
                     next.first_index + next.index_count,
                     level->index_count,
                     level->error_m,
                     level->shape_error_m};
        cut->lods[cut->lod_count] = next;
    }
    return cut->lod_count > 0;
}

static void lay_out(const wold_mesh_desc *desc, const cut_mesh *cut, packed_mesh *packed)
{
    Mesh *mesh = &packed->mesh;
    const size_t count = desc->vertex_count;
    const Lod last = cut->lods[cut->lod_count - 1];
    const size_t meshlets = (size_t)last.first_meshlet + last.meshlet_count;
    const size_t last_slots =
        cut->lists[cut->lod_count - 1].meshlets[last.meshlet_count - 1].vertex_count;
    mesh->corners = topology_corners(desc->topology);
    mesh->index_count = cut->lods[0].index_count;
    mesh->meshlet_count = cut->lods[0].meshlet_count;
    mesh->lod_count = cut->lod_count;
    mesh->lod_scale = 1;
    mesh->rest_positions = mesh->positions = add_stream(packed, desc->positions_m, 3 * count);
    mesh->normals = add_stream(packed, desc->normals, count);
    mesh->tangents = add_stream(packed, desc->tangents, count);
    mesh->uv0 = add_stream(packed, desc->uv0, 2 * count);
    mesh->uv1 = add_stream(packed, desc->uv1, 2 * count);
    mesh->colors = add_stream(packed, desc->colors, 2 * count);
    mesh->vertex_map = add_stream(packed, cut, (meshlets - 1) * MESHLET_VERTICES + last_slots);
    mesh->indices = add_stream(packed, cut, (size_t)last.first_index + last.index_count);
    mesh->meshlets = add_stream(packed, cut, meshlets * MESHLET_WORDS);
    mesh->lods = add_stream(packed, cut, (size_t)cut->lod_count * LOD_WORDS);
}

static void write_decals(const wold_mesh_desc *desc, const mesh_decals *decals,
                         const packed_mesh *packed)
{
    memcpy(stream_at(packed, packed->mesh.decal_ids), decals->ids,
           desc->vertex_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < decals->count; i++) {
        const Projection projection = mesh_decal_projection(desc, decals, i + 1);
        memcpy(stream_at(packed, packed->mesh.projections + i * PROJECTION_WORDS), &projection,
               sizeof projection);
    }
}

static bool pack(const wold_mesh_desc *desc, const cut_mesh *cut, const mesh_decals *decals,
                 packed_mesh *packed)
{
    lay_out(desc, cut, packed);
    packed->mesh.decal_ids = add_stream(packed, decals->ids, desc->vertex_count);
    packed->mesh.projections =
        add_stream(packed, decals->ids, (size_t)decals->count * PROJECTION_WORDS);
    const uint32_t rig_stream = add_stream(packed, desc, rig_word_count(desc));
    packed->words = calloc(packed->word_count, sizeof *packed->words);
    if (packed->words && has_rig(desc))
        packed->rig = rig_create(desc, stream_at(packed, rig_stream), rig_stream);
    if (!packed->words || (has_rig(desc) && !packed->rig)) {
        free(packed->words);
        return false;
    }
    write_vertices(desc, packed);
    if (decals->ids)
        write_decals(desc, decals, packed);
    memcpy(stream_at(packed, packed->mesh.lods), cut->lods, cut->lod_count * sizeof(Lod));
    for (uint32_t i = 0; i < cut->lod_count; i++)
        write_meshlets(desc, &cut->lists[i], cut->lods[i], packed);
    const meshlet_list *whole = &cut->lists[0];
    const struct meshopt_Meshlet *last = &whole->meshlets[whole->count - 1];
    const dvec3 half_m =
        bound(desc, whole->vertices, (size_t)last->vertex_offset + last->vertex_count,
              &packed->mesh.center_m, &packed->mesh.radius_m);
    packed->half_size_m = (vec3){(float)half_m.x, (float)half_m.y, (float)half_m.z};
    return true;
}

bool mesh_pack(const wold_mesh_desc *desc, const mesh_decals *decals, packed_mesh *packed)
{
    *packed = (packed_mesh){.word_count = 0};
    lod_chain chain;
    cut_mesh cut = {.lod_count = 0};
    const bool done = lod_chain_build(desc, &chain) && cut_levels(desc, &chain, &cut) &&
                      pack(desc, &cut, decals, packed);
    lod_chain_free(&chain);
    for (uint32_t i = 0; i < MAX_LODS; i++) {
        free(cut.lists[i].meshlets);
        free(cut.lists[i].vertices);
        free(cut.lists[i].corners);
    }
    return done;
}

Mesh mesh_placed_at(const packed_mesh *packed, uint32_t first_word)
{
    Mesh mesh = packed->mesh;
    uint32_t *const streams[] = {
        &mesh.positions,      &mesh.normals,    &mesh.tangents,   &mesh.uv0,      &mesh.uv1,
        &mesh.colors,         &mesh.vertex_map, &mesh.indices,    &mesh.meshlets, &mesh.lods,
        &mesh.rest_positions, &mesh.decal_ids,  &mesh.projections};
    for (uint32_t i = 0; i < COUNT_OF(streams); i++)
        if (*streams[i])
            *streams[i] += first_word - 1;
    return mesh;
}
