/* A group's streams as they are in the file: one Zstandard frame each. */
#include <zstd.h>
#include <zstd_errors.h>

#include "io/cache/codec.h"

#define ZSTD_LEVEL 1 /* the codes hardly repeat, and higher levels lose by trying */

static bool pack_stream(const uint8_t *plain, size_t count, io_list *packed)
{
    const size_t room = ZSTD_compressBound(count);
    void *out = io_list_add(packed, room, 1);
    const size_t size = out ? ZSTD_compress(out, room, plain, count, ZSTD_LEVEL) : 0;
    packed->count -= out ? room - size : 0;
    return out && !ZSTD_isError(size);
}

bool codec_pack(const codec_byte *bytes, size_t count, io_list *packed)
{
    const size_t start = packed->count;
    uint8_t *plain = malloc(count);
    bool is_whole = plain != NULL;
    for (uint8_t stream = 0; is_whole && stream < CODEC_STREAMS; stream++) {
        size_t own = 0;
        for (size_t i = 0; i < count; i++)
            if (bytes[i].stream == stream)
                plain[own++] = bytes[i].value;
        is_whole = pack_stream(plain, own, packed);
    }
    free(plain);
    packed->count = is_whole ? packed->count : start;
    return is_whole;
}

bool codec_unpack(const io_bytes *packed, size_t most_bytes, codec_stream streams[CODEC_STREAMS],
                  uint8_t **plain)
{
    size_t ends[CODEC_STREAMS], total = 0;
    *plain = NULL;
    for (size_t stream = 0, at = 0; stream < CODEC_STREAMS; stream++) {
        const unsigned long long size =
            ZSTD_getFrameContentSize(packed->data + at, packed->size - at);
        const size_t packed_size =
            ZSTD_findFrameCompressedSize(packed->data + at, packed->size - at);
        if (ZSTD_isError(packed_size) || size > most_bytes - total)
            return true;
        ends[stream] = total += (size_t)size;
        at += packed_size;
    }
    uint8_t *bytes = malloc(total + 1);
    if (!bytes)
        return false;
    for (size_t stream = 0; stream < CODEC_STREAMS; stream++)
        streams[stream] =
            (codec_stream){bytes + (stream ? ends[stream - 1] : 0), bytes + ends[stream]};
    const size_t size = ZSTD_decompress(bytes, total, packed->data, packed->size);
    if (size == total)
        *plain = bytes;
    else
        free(bytes);
    return ZSTD_getErrorCode(size) != ZSTD_error_memory_allocation;
}
