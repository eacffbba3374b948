/* Opens and checks a .wcache file. */
#include <stdlib.h>

#include "io/cache/format.h"
#include "io/common/bytes.h"
#include "io/common/path.h"

/* The table stays on the disk too. The caller frees `packed`, even after a failure. */
wold_result cache_read_group(const io_reporter *to, const wold_cache *cache,
                             const io_stream *stream, uint32_t group, io_bytes *packed)
{
    const cache_header *header = &cache->header;
    const uint32_t first = group * header->group_frames,
                   last = first + cache_group_length(header, group) - 1;
    uint8_t entry[CACHE_ENTRY_BYTES];
    *packed = (io_bytes){0};
    IO_TRY(io_stream_read(to, stream, cache_table_offset(header) + sizeof entry * (uint64_t)group,
                          entry, sizeof entry));
    const uint64_t offset = io_load_u64(entry);
    const uint32_t size = io_load_u32(entry + 8);
    if (offset > stream->size || size > stream->size - offset)
        return CACHE_DAMAGED(to, "it is cut short, and lacks frames %u to %u", first, last);
    *packed = (io_bytes){malloc((size_t)size + 1), size};
    if (!packed->data)
        return IO_OUT_OF_MEMORY(to);
    IO_TRY(io_stream_read(to, stream, offset, packed->data, size));
    if (cache_group_checksum(header, group, packed->data, size) != io_load_u32(entry + 12))
        return CACHE_DAMAGED(to, "frames %u to %u do not match their checksum", first, last);
    return WOLD_OK;
}

static wold_cache_info info_of(const cache_header *header, uint64_t file_bytes)
{
    const bool is_closed = header->flags & CACHE_IS_CLOSED && header->frame_count > 1;
    wold_cache_info info = {.struct_size = sizeof info,
                            .file_bytes = file_bytes,
                            .point_count = header->point_count,
                            .triangle_count = header->index_count / 3,
                            .part_count = header->part_count,
                            .frame_count = header->frame_count,
                            .fps = header->fps,
                            .period_s = (header->frame_count - is_closed) / header->fps,
                            .error_m = header->step_m * CACHE_ERROR_STEPS};
    for (size_t i = 0; i < 3; i++) {
        info.min_m[i] = header->origin_m[i] + header->step_m * header->min_steps[i];
        info.max_m[i] = header->origin_m[i] + header->step_m * header->max_steps[i];
    }
    return info;
}

static wold_result load(const io_reporter *to, io_stream *stream, wold_cache *cache)
{
    IO_TRY(io_stream_open(to, cache->path, stream));
    io_bytes packed;
    wold_result result = cache_load_header(to, stream, &cache->header, &packed);
    if (result == WOLD_OK)
        result = cache_mesh_unpack(to, &cache->header, &packed, &cache->mesh);
    free(packed.data);
    IO_TRY(result);
    for (uint32_t group = 0; result == WOLD_OK && group < cache_group_count(&cache->header);
         group++) {
        result = cache_read_group(to, cache, stream, group, &packed);
        free(packed.data);
    }
    cache->info = info_of(&cache->header, stream->size);
    return result;
}

wold_result wold_cache_open(const char *path, wold_log log, wold_cache **cache)
{
    const io_reporter to = {log, path ? path : ""};
    if (!path || !cache)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the path or the place for the cache is null");
    *cache = calloc(1, sizeof **cache);
    if (!*cache)
        return IO_OUT_OF_MEMORY(&to);
    (*cache)->path = io_text_copy(path);
    io_stream stream = {0};
    const wold_result result = (*cache)->path ? load(&to, &stream, *cache) : IO_OUT_OF_MEMORY(&to);
    io_stream_close(&stream);
    if (result != WOLD_OK) {
        wold_cache_close(*cache);
        *cache = NULL;
    }
    return result;
}

void wold_cache_close(wold_cache *cache)
{
    if (!cache)
        return;
    free(cache->mesh.words);
    free(cache->path);
    free(cache);
}

const wold_cache_info *wold_cache_get_info(const wold_cache *cache)
{
    return cache ? &cache->info : NULL;
}

const char *wold_cache_part_name(const wold_cache *cache, uint32_t part)
{
    return cache && part < cache->header.part_count
               ? cache->mesh.names + (size_t)part * CACHE_NAME_BYTES
               : NULL;
}
