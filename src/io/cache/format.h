/* The parts of a .wcache file. docs/caches.md has its layout. */
#ifndef WOLD_IO_CACHE_FORMAT_H
#define WOLD_IO_CACHE_FORMAT_H

#include <wold/bake.h>
#include <wold/cache.h>

#include "io/common/file.h"

#define CACHE_HEADER_BYTES 112
#define CACHE_ENTRY_BYTES 16
#define CACHE_NAME_BYTES (WOLD_MAX_CACHE_NAME_BYTES + 1)
#define CACHE_MAX_GROUP_FRAMES 256
#define CACHE_MAX_GROUP_POINTS 32000000 /* over its frames */
#define CACHE_MAX_STEPS (1 << 30)       /* from the origin */

/* A point's steps are all even or all odd. No place is farther from that lattice, the body-centred
 * one, than this many steps; a cubic one would need nearly twice the points. */
#define CACHE_ERROR_STEPS 1.118033988749895

#define CACHE_HAS_UV 1U
#define CACHE_IS_CLOSED 2U /* the last frame repeats the first */

typedef struct cache_header {
    uint32_t point_count, vertex_count, index_count, part_count;
    uint32_t frame_count, group_frames, flags;
    double fps, step_m, origin_m[3];
    int32_t min_steps[3], max_steps[3];
    uint32_t mesh_bytes; /* compressed */
    uint32_t checksum;   /* of the rest of the header, and the mesh */
} cache_header;

/* Its arrays lie one after another in `words`, which comes from malloc. */
typedef struct cache_mesh {
    uint32_t *words;
    uint32_t *order; /* in which points are coded */
    /* For each of those, three earlier points that predict it; point_count is the origin. */
    uint32_t *guides[3];
    uint32_t *points, *normal_groups, *indices;
    uint32_t *uv;         /* the bits of floats */
    uint32_t *part_sizes; /* vertices, then indices, of each */
    char *names;
} cache_mesh;

struct wold_cache {
    char *path;
    cache_header header;
    cache_mesh mesh;
    wold_cache_info info;
};

static inline uint32_t cache_group_count(const cache_header *header)
{
    return (header->frame_count + header->group_frames - 1) / header->group_frames;
}

/* The frames of one group. */
static inline uint32_t cache_group_length(const cache_header *header, uint32_t group)
{
    const uint32_t left = header->frame_count - group * header->group_frames;
    return left < header->group_frames ? left : header->group_frames;
}

static inline uint64_t cache_table_offset(const cache_header *header)
{
    return CACHE_HEADER_BYTES + (uint64_t)header->mesh_bytes;
}

/* header.c. Storing sets the checksum. */
void cache_store_header(cache_header *header, const uint8_t *packed_mesh,
                        uint8_t bytes[CACHE_HEADER_BYTES]);
wold_result cache_load_header(const io_reporter *to, const io_stream *stream, cache_header *header,
                              io_bytes *packed_mesh);

/* It differs by file and by group, so that no group can pass for another. */
uint32_t cache_group_checksum(const cache_header *header, uint32_t group, const uint8_t *bytes,
                              size_t size);

/* mesh.c. These two are false if memory ran out. */
bool cache_mesh_create(const cache_header *header, cache_mesh *mesh);
bool cache_mesh_pack(const cache_header *header, const cache_mesh *mesh, io_bytes *packed);
wold_result cache_mesh_unpack(const io_reporter *to, const cache_header *header,
                              const io_bytes *packed, cache_mesh *mesh);

/* What is wrong with all but its order and its guides; null if nothing is. */
const char *cache_mesh_fault(const cache_header *header, const cache_mesh *mesh);

/* order.c: fills those two from the triangles. False if memory ran out. */
bool cache_mesh_choose_order(const cache_header *header, const cache_mesh *mesh);

/* open.c: one group as it is in the file, checked. */
wold_result cache_read_group(const io_reporter *to, const wold_cache *cache,
                             const io_stream *stream, uint32_t group, io_bytes *packed);

#define CACHE_DAMAGED(to, ...)                                                                     \
    IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the cache is damaged: " __VA_ARGS__)

#endif
