/* The start of a .wcache file, and its checksums. */
#include <math.h>
#include <stdlib.h>
#include <zlib.h>

#include "io/cache/format.h"
#include "io/common/bytes.h"

#define MAGIC_BYTES 8
#define CHECKED_BYTES (CACHE_HEADER_BYTES - 4)

static const uint8_t magic[MAGIC_BYTES] = {'W', 'O', 'L', 'D', 'G', 'C', '\r', '\n'};

/* After the magic and the version. */
#define FIELD(name)                                                                                \
    {                                                                                              \
        offsetof(cache_header, name), sizeof((cache_header){0}.name)                               \
    }
static const struct {
    size_t offset;
    unsigned bytes;
} fields[] = {FIELD(point_count),  FIELD(vertex_count), FIELD(index_count),  FIELD(part_count),
              FIELD(frame_count),  FIELD(group_frames), FIELD(flags),        FIELD(fps),
              FIELD(step_m),       FIELD(origin_m[0]),  FIELD(origin_m[1]),  FIELD(origin_m[2]),
              FIELD(min_steps[0]), FIELD(min_steps[1]), FIELD(min_steps[2]), FIELD(max_steps[0]),
              FIELD(max_steps[1]), FIELD(max_steps[2]), FIELD(mesh_bytes),   FIELD(checksum)};

static uint32_t checksum_of(const uint8_t *bytes, const uint8_t *packed_mesh, uint32_t mesh_bytes)
{
    return (uint32_t)crc32_z(crc32_z(0, bytes, CHECKED_BYTES), packed_mesh, mesh_bytes);
}

uint32_t cache_group_checksum(const cache_header *header, uint32_t group, const uint8_t *bytes,
                              size_t size)
{
    return (uint32_t)crc32_z(header->checksum + group, bytes, size);
}

void cache_store_header(cache_header *header, const uint8_t *packed_mesh,
                        uint8_t bytes[CACHE_HEADER_BYTES])
{
    memcpy(bytes, magic, MAGIC_BYTES);
    io_store(bytes + MAGIC_BYTES, WOLD_CACHE_VERSION, 4);
    uint8_t *at = bytes + MAGIC_BYTES + 4;
    for (size_t i = 0; i < sizeof fields / sizeof *fields; at += fields[i++].bytes) {
        uint32_t word = 0;
        uint64_t long_word = 0;
        memcpy(fields[i].bytes == 4 ? (void *)&word : &long_word, (char *)header + fields[i].offset,
               fields[i].bytes);
        io_store(at, word | long_word, fields[i].bytes);
    }
    header->checksum = checksum_of(bytes, packed_mesh, header->mesh_bytes);
    io_store(bytes + CHECKED_BYTES, header->checksum, 4);
}

static void load_fields(const uint8_t *at, cache_header *header)
{
    for (size_t i = 0; i < sizeof fields / sizeof *fields; at += fields[i++].bytes) {
        const uint32_t word = io_load_u32(at);
        const uint64_t long_word = fields[i].bytes == 8 ? io_load_u64(at) : 0;
        memcpy((char *)header + fields[i].offset,
               fields[i].bytes == 4 ? (const void *)&word : &long_word, fields[i].bytes);
    }
}

static bool is_count(uint32_t count, uint32_t most)
{
    return count >= 1 && count <= most;
}

static bool is_possible(const cache_header *header)
{
    for (size_t i = 0; i < 3; i++)
        if (!(fabs(header->origin_m[i]) <= WOLD_MAX_POSITION_M) ||
            header->min_steps[i] > header->max_steps[i])
            return false;
    return is_count(header->point_count, WOLD_MAX_CACHE_VERTICES) &&
           is_count(header->vertex_count, WOLD_MAX_CACHE_VERTICES) &&
           is_count(header->index_count, WOLD_MAX_CACHE_INDICES) &&
           is_count(header->part_count, WOLD_MAX_CACHE_PARTS) &&
           is_count(header->frame_count, WOLD_MAX_CACHE_FRAMES) &&
           is_count(header->group_frames, CACHE_MAX_GROUP_FRAMES) &&
           (uint64_t)header->group_frames * header->point_count <= CACHE_MAX_GROUP_POINTS &&
           header->flags <= (CACHE_HAS_UV | CACHE_IS_CLOSED) && header->fps >= 1e-3 &&
           header->fps <= 1e6 && header->step_m > 0 && header->step_m <= WOLD_MAX_POSITION_M;
}

/* The caller frees `packed_mesh`, even after a failure. */
wold_result cache_load_header(const io_reporter *to, const io_stream *stream, cache_header *header,
                              io_bytes *packed_mesh)
{
    uint8_t bytes[CACHE_HEADER_BYTES] = {0};
    *packed_mesh = (io_bytes){0};
    if (stream->size >= MAGIC_BYTES)
        IO_TRY(io_stream_read(to, stream, 0, bytes, MAGIC_BYTES));
    if (memcmp(bytes, magic, MAGIC_BYTES) != 0)
        return IO_FAIL(
            to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
            "not a geometry cache; `wold bake` makes one of .obj, .pc2, .mdd or glTF files");
    IO_TRY(io_stream_read(to, stream, 0, bytes, sizeof bytes));
    const uint32_t version = io_load_u32(bytes + MAGIC_BYTES);
    if (version != WOLD_CACHE_VERSION)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION,
                       "the cache is of version %u, and this Wold reads up to %d", version,
                       WOLD_CACHE_VERSION);
    load_fields(bytes + MAGIC_BYTES + 4, header);
    if (header->mesh_bytes > stream->size)
        return CACHE_DAMAGED(to, "it is cut short, within its mesh");
    *packed_mesh = (io_bytes){malloc((size_t)header->mesh_bytes + 1), header->mesh_bytes};
    if (!packed_mesh->data)
        return IO_OUT_OF_MEMORY(to);
    IO_TRY(io_stream_read(to, stream, sizeof bytes, packed_mesh->data, packed_mesh->size));
    if (checksum_of(bytes, packed_mesh->data, header->mesh_bytes) != header->checksum)
        return CACHE_DAMAGED(to, "its header and mesh do not match their checksum");
    return is_possible(header) ? WOLD_OK : CACHE_DAMAGED(to, "its header has an impossible value");
}
