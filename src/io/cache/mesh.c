/* The part of a .wcache file that is the same in every frame. */
#include <math.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "io/cache/format.h"

#define SECTIONS 9
#define ZSTD_LEVEL 12

/* Each word is stored as its difference from the one `stride` before it. */
typedef struct section {
    size_t words, stride;
} section;

typedef struct layout {
    section sections[SECTIONS];
    size_t words, bytes;
} layout;

static layout layout_of(const cache_header *header)
{
    const section points = {header->point_count, 1}, vertices = {header->vertex_count, 1};
    layout made = {.sections = {points,
                                points,
                                points,
                                points,
                                vertices,
                                vertices,
                                {header->index_count, 6},
                                {header->flags & CACHE_HAS_UV ? 2 * vertices.words : 0, 2},
                                {2 * (size_t)header->part_count, 2}}};
    for (size_t i = 0; i < SECTIONS; i++)
        made.words += made.sections[i].words;
    made.bytes = 4 * made.words + (size_t)CACHE_NAME_BYTES * header->part_count;
    return made;
}

bool cache_mesh_create(const cache_header *header, cache_mesh *mesh)
{
    const layout plan = layout_of(header);
    uint32_t *at = calloc(plan.bytes, 1);
    *mesh = (cache_mesh){.words = at};
    if (!at)
        return false;
    uint32_t **const arrays[SECTIONS] = {&mesh->order,     &mesh->guides[0], &mesh->guides[1],
                                         &mesh->guides[2], &mesh->points,    &mesh->normal_groups,
                                         &mesh->indices,   &mesh->uv,        &mesh->part_sizes};
    for (size_t i = 0; i < SECTIONS; at += plan.sections[i++].words)
        *arrays[i] = plan.sections[i].words ? at : NULL;
    mesh->names = (char *)at;
    return true;
}

/* Like bytes of all words go together, which suits the compressor. */
bool cache_mesh_pack(const cache_header *header, const cache_mesh *mesh, io_bytes *packed)
{
    const layout plan = layout_of(header);
    const size_t room = ZSTD_compressBound(plan.bytes);
    uint8_t *plain = malloc(plan.bytes);
    *packed = (io_bytes){malloc(room), 0};
    for (size_t part = 0, at = 0; plain && part < SECTIONS; part++) {
        const section own = plan.sections[part];
        for (size_t i = 0; i < own.words; i++, at++) {
            const uint32_t step =
                mesh->words[at] - (i < own.stride ? 0 : mesh->words[at - own.stride]);
            for (size_t byte = 0; byte < 4; byte++)
                plain[byte * plan.words + at] = (uint8_t)(step >> 8 * byte);
        }
    }
    if (plain && packed->data) {
        memcpy(plain + 4 * plan.words, mesh->names, plan.bytes - 4 * plan.words);
        packed->size = ZSTD_compress(packed->data, room, plain, plan.bytes, ZSTD_LEVEL);
    }
    free(plain);
    return packed->size > 0 && !ZSTD_isError(packed->size);
}

static void restore_words(const layout *plan, const uint8_t *plain, const cache_mesh *mesh)
{
    for (size_t part = 0, at = 0; part < SECTIONS; part++) {
        const section own = plan->sections[part];
        for (size_t i = 0; i < own.words; i++, at++) {
            mesh->words[at] = i < own.stride ? 0 : mesh->words[at - own.stride];
            for (size_t byte = 0; byte < 4; byte++)
                mesh->words[at] += (uint32_t)plain[byte * plan->words + at] << 8 * byte;
        }
    }
    memcpy(mesh->names, plain + 4 * plan->words, plan->bytes - 4 * plan->words);
}

static const char *fault_of_parts(const cache_header *header, const cache_mesh *mesh)
{
    uint32_t first_vertex = 0, first_index = 0;
    for (size_t part = 0; part < header->part_count; part++) {
        const uint32_t vertices = mesh->part_sizes[2 * part],
                       indices = mesh->part_sizes[2 * part + 1];
        if (vertices > header->vertex_count - first_vertex ||
            indices > header->index_count - first_index)
            return "the parts have more vertices or indices than the mesh";
        if (indices == 0 || indices % 3 != 0)
            return "a part's indices do not make whole triangles";
        for (uint32_t i = first_index; i < first_index + indices; i++)
            if (mesh->indices[i] - first_vertex >= vertices)
                return "an index names a vertex outside its part";
        if (mesh->names[(part + 1) * CACHE_NAME_BYTES - 1] != 0)
            return "a part's name has more than 255 bytes";
        first_vertex += vertices;
        first_index += indices;
    }
    return first_vertex == header->vertex_count && first_index == header->index_count
               ? NULL
               : "the parts have fewer vertices or indices than the mesh";
}

const char *cache_mesh_fault(const cache_header *header, const cache_mesh *mesh)
{
    for (size_t i = 0; i < header->vertex_count; i++) {
        if (mesh->points[i] >= header->point_count)
            return "a vertex names a point past the last";
        if (mesh->normal_groups[i] >= header->vertex_count)
            return "a vertex's normal group is not below the count of vertices";
        float uv[2] = {0};
        if (mesh->uv)
            memcpy(uv, mesh->uv + 2 * i, sizeof uv);
        if (!(fabsf(uv[0]) <= 1e12F && fabsf(uv[1]) <= 1e12F))
            return "a texture coordinate is not finite, or is too large";
    }
    return fault_of_parts(header, mesh);
}

/* `known` has a zero for each point, and one more. */
static bool is_in_order(const cache_header *header, const cache_mesh *mesh, uint8_t *known)
{
    known[header->point_count] = true;
    for (size_t i = 0; i < header->point_count; i++) {
        for (size_t guide = 0; guide < 3; guide++)
            if (mesh->guides[guide][i] > header->point_count || !known[mesh->guides[guide][i]])
                return false;
        if (mesh->order[i] >= header->point_count || known[mesh->order[i]])
            return false;
        known[mesh->order[i]] = true;
    }
    return true;
}

static wold_result restore(const io_reporter *to, const cache_header *header,
                           const io_bytes *packed, uint8_t *plain, const cache_mesh *mesh)
{
    const layout plan = layout_of(header);
    const size_t size = ZSTD_decompress(plain, plan.bytes, packed->data, packed->size);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation)
        return IO_OUT_OF_MEMORY(to);
    if (size != plan.bytes)
        return CACHE_DAMAGED(to, "its mesh cannot be decompressed");
    restore_words(&plan, plain, mesh);
    memset(plain, 0, (size_t)header->point_count + 1);
    const char *fault = is_in_order(header, mesh, plain)
                            ? cache_mesh_fault(header, mesh)
                            : "its points are not in an order that can be decoded";
    return fault ? CACHE_DAMAGED(to, "%s", fault) : WOLD_OK;
}

wold_result cache_mesh_unpack(const io_reporter *to, const cache_header *header,
                              const io_bytes *packed, cache_mesh *mesh)
{
    const size_t bytes = layout_of(header).bytes;
    if (ZSTD_getFrameContentSize(packed->data, packed->size) != bytes)
        return CACHE_DAMAGED(to, "its mesh is not of the size that its header gives");
    uint8_t *plain = cache_mesh_create(header, mesh) ? malloc(bytes) : NULL;
    if (!plain)
        return IO_OUT_OF_MEMORY(to);
    const wold_result result = restore(to, header, packed, plain, mesh);
    free(plain);
    return result;
}
