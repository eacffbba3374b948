/* One frame as bytes: each point is predicted from three neighbours and the two frames before. */
#ifndef WOLD_IO_CACHE_CODEC_H
#define WOLD_IO_CACHE_CODEC_H

#include "io/cache/format.h"
#include "io/common/list.h"

#define CODEC_WEIGHTS 8
/* The first has the weights. The others have the codes, sorted by how large those around them were,
 * so that calm and crumpled parts are each compressed by their own statistics. */
#define CODEC_STREAMS 16

/* A frame is x, y and z in steps for each point, and then three zeros for the origin. */
static inline size_t codec_frame_numbers(const cache_header *header)
{
    return 3 * ((size_t)header->point_count + 1);
}

static inline size_t codec_most_frame_bytes(const cache_header *header)
{
    return 6 * (size_t)CODEC_WEIGHTS + 15 * (size_t)header->point_count;
}

typedef struct codec_frames {
    int32_t *now;
    const int32_t *before[2]; /* all zeros where the group has none */
    /* Laid out as a frame: the latest code of each coordinate, up to 255. A group starts with
     * zeros. */
    uint8_t *misses;
} codec_frames;

/* A byte, and the stream that it belongs to. */
typedef struct codec_byte {
    uint8_t value, stream;
} codec_byte;

/* Gives the end of what it wrote. */
codec_byte *codec_encode(const cache_header *header, const cache_mesh *mesh,
                         const codec_frames *frames, codec_byte *out);

typedef struct codec_stream {
    const uint8_t *at, *end;
} codec_stream;

/* False if a stream runs out. */
bool codec_decode(const cache_header *header, const cache_mesh *mesh,
                  codec_stream streams[CODEC_STREAMS], const codec_frames *frames);

/* streams.c: appends a group's bytes, compressed. False, with no change, if memory ran out. */
bool codec_pack(const codec_byte *bytes, size_t count, io_list *packed);

/* `plain` is what the streams point into, for free(); null if they are damaged or would be longer
 * than `most_bytes`. False if memory ran out. */
bool codec_unpack(const io_bytes *packed, size_t most_bytes, codec_stream streams[CODEC_STREAMS],
                  uint8_t **plain);

#endif
