#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "video_parts.h"

/* Colours: ITU-R BT.709 or BT.2020, in the narrow range, with chroma beside the left pixel. */

#define FRACTION_BITS 32

/* Each is a sample's share of red, of green and of blue, and then its offset. */
typedef struct color_matrix {
    int64_t luma[4], blue[4], red[4];
} color_matrix;

static color_matrix matrix_for(bool is_hdr10)
{
    const double kr = is_hdr10 ? 0.2627 : 0.2126, kb = is_hdr10 ? 0.0593 : 0.0722;
    const double weights[3] = {kr, 1 - kr - kb, kb};
    const double step = ldexp(is_hdr10 ? 4 : 1, FRACTION_BITS), white = is_hdr10 ? 65535 : 255;
    const double chroma_scale = 112 * step / (8 * white); /* of a sum of 8 pixels */
    color_matrix matrix;
    for (int c = 0; c < 3; c++) {
        matrix.luma[c] = llround(weights[c] * 219 * step / white);
        matrix.blue[c] = llround(((c == 2) - weights[c]) / (1 - kb) * chroma_scale);
        matrix.red[c] = llround(((c == 0) - weights[c]) / (1 - kr) * chroma_scale);
    }
    const int64_t half = INT64_C(1) << (FRACTION_BITS - 1);
    matrix.luma[3] = llround(16 * step) + half;
    matrix.blue[3] = matrix.red[3] = llround(128 * step) + half;
    return matrix;
}

static inline void add_pixel(const wold_image *frame, uint32_t x, uint32_t y, uint32_t sum[3])
{
    const size_t at = 4 * ((size_t)(y < frame->height ? y : frame->height - 1) * frame->width +
                           (x < frame->width ? x : frame->width - 1));
    for (size_t c = 0; c < 3; c++)
        sum[c] += frame->format == WOLD_PIXELS_HDR10 ? ((const uint16_t *)frame->pixels)[at + c]
                                                     : ((const uint8_t *)frame->pixels)[at + c];
}

static inline void put_sample(uint8_t *planes, size_t index, bool is_hdr10, const int64_t row[4],
                              const uint32_t color[3])
{
    const int64_t code =
        (row[0] * color[0] + row[1] * color[1] + row[2] * color[2] + row[3]) >> FRACTION_BITS;
    planes[is_hdr10 ? 2 * index : index] = (uint8_t)code;
    if (is_hdr10)
        planes[2 * index + 1] = (uint8_t)(code >> 8);
}

static size_t chroma_count(const video_format *format)
{
    return (size_t)((format->width + 1) / 2) * ((format->height + 1) / 2);
}

static void convert(const video_format format, const wold_image frame, uint8_t *planes)
{
    const color_matrix matrix = matrix_for(format.is_hdr10);
    size_t index = 0;
    for (uint32_t y = 0; y < format.height; y++) {
        for (uint32_t x = 0; x < format.width; x++) {
            uint32_t color[3] = {0};
            add_pixel(&frame, x, y, color);
            put_sample(planes, index++, format.is_hdr10, matrix.luma, color);
        }
    }
    for (uint32_t y = 0; y < format.height; y += 2) {
        for (uint32_t x = 0; x < format.width; x += 2) {
            uint32_t sum[3] = {0};
            for (uint32_t row = y; row < y + 2; row++) {
                add_pixel(&frame, x - (x > 0), row, sum);
                add_pixel(&frame, x, row, sum);
                add_pixel(&frame, x, row, sum);
                add_pixel(&frame, x + 1, row, sum);
            }
            put_sample(planes, index + chroma_count(&format), format.is_hdr10, matrix.red, sum);
            put_sample(planes, index++, format.is_hdr10, matrix.blue, sum);
        }
    }
}

/* Matroska: RFC 9559. Every size and number here takes 8 bytes. */

enum {
    EBML = 0x1A45DFA3,
    DOC_TYPE = 0x4282,
    SEGMENT = 0x18538067,
    INFO = 0x1549A966,
    TIMESTAMP_SCALE = 0x2AD7B1,
    TRACKS = 0x1654AE6B,
    TRACK_ENTRY = 0xAE,
    TRACK_NUMBER = 0xD7,
    TRACK_TYPE = 0x83,
    CODEC_ID = 0x86,
    LANGUAGE = 0x22B59C,
    DEFAULT_DURATION = 0x23E383,
    VIDEO = 0xE0,
    PIXEL_WIDTH = 0xB0,
    PIXEL_HEIGHT = 0xBA,
    FOUR_CC = 0x2EB524,
    COLOUR = 0x55B0,
    MATRIX = 0x55B1,
    CHROMA_SITING_ACROSS = 0x55B7,
    CHROMA_SITING_DOWN = 0x55B8,
    RANGE = 0x55B9,
    TRANSFER = 0x55BA,
    PRIMARIES = 0x55BB,
    MASTERING = 0x55D0, /* its ten members have the ids that follow */
    CLUSTER = 0x1F43B675,
    TIMESTAMP = 0xE7,
    SIMPLE_BLOCK = 0xA3
};

#define UNKNOWN_SIZE UINT64_C(0xFFFFFFFFFFFFFF)

typedef struct elements {
    uint8_t bytes[1024];
    size_t size;
} elements;

static void put_big_endian(uint8_t *bytes, uint64_t value, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)(value >> 8 * (count - 1 - i));
}

static void put(elements *out, uint64_t value, size_t count)
{
    put_big_endian(out->bytes + out->size, value, count);
    out->size += count;
}

/* Returns where its body starts. */
static size_t begin(elements *out, uint32_t id, uint64_t size)
{
    put(out, id, id >> 24 ? 4 : id >> 16 ? 3 : id >> 8 ? 2 : 1);
    put(out, UINT64_C(1) << 56 | size, 8);
    return out->size;
}

/* Its body is all that was put since, and `more` that is sent apart. */
static void end(elements *out, size_t body, size_t more)
{
    put_big_endian(out->bytes + body - 7, out->size - body + more, 7);
}

static void put_number(elements *out, uint32_t id, uint64_t value)
{
    begin(out, id, 8);
    put(out, value, 8);
}

static void put_text(elements *out, uint32_t id, const char *text)
{
    for (begin(out, id, strlen(text)); *text; text++)
        put(out, (uint8_t)*text, 1);
}

static void put_mastering(elements *out, const video_format *format)
{
    const double primaries_white_and_nits[] = {
        0.708, 0.292, 0.170, 0.797, 0.131, 0.046, 0.3127, 0.329, format->peak_steps / 10000.0,
        0.0001};
    const size_t body = begin(out, MASTERING, 0);
    for (uint32_t i = 0; i < COUNT(primaries_white_and_nits); i++) {
        uint64_t bits;
        memcpy(&bits, &primaries_white_and_nits[i], sizeof bits);
        put_number(out, MASTERING + 1 + i, bits);
    }
    end(out, body, 0);
}

/* The code points are ITU-T H.273's. */
static void put_colour(elements *out, const video_format *format)
{
    const size_t body = begin(out, COLOUR, 0);
    put_number(out, MATRIX, format->is_hdr10 ? 9 : 1);
    put_number(out, TRANSFER, format->is_hdr10 ? 16 : 13);
    put_number(out, PRIMARIES, format->is_hdr10 ? 9 : 1);
    put_number(out, RANGE, 1);
    put_number(out, CHROMA_SITING_ACROSS, 1);
    put_number(out, CHROMA_SITING_DOWN, 2);
    if (format->is_hdr10)
        put_mastering(out, format);
    end(out, body, 0);
}

static void put_header(elements *out, const video_format *format)
{
    const size_t header = begin(out, EBML, 0);
    put_text(out, DOC_TYPE, "matroska");
    end(out, header, 0);
    begin(out, SEGMENT, UNKNOWN_SIZE);
    const size_t info = begin(out, INFO, 0);
    put_number(out, TIMESTAMP_SCALE, 1000000);
    end(out, info, 0);

    const size_t tracks = begin(out, TRACKS, 0), track = begin(out, TRACK_ENTRY, 0);
    put_number(out, TRACK_NUMBER, 1);
    put_number(out, TRACK_TYPE, 1);
    put_text(out, CODEC_ID, "V_UNCOMPRESSED");
    put_text(out, LANGUAGE, "und");
    put_number(out, DEFAULT_DURATION,
               UINT64_C(1000000000) * format->rate_seconds / format->rate_frames);
    const size_t picture = begin(out, VIDEO, 0);
    put_number(out, PIXEL_WIDTH, format->width);
    put_number(out, PIXEL_HEIGHT, format->height);
    put_text(out, FOUR_CC, format->is_hdr10 ? "Y3\x0B\x0A" : "I420");
    put_colour(out, format);
    end(out, picture, 0);
    end(out, track, 0);
    end(out, tracks, 0);
}

bool video_stream_begin(video_stream *stream, const video_format *format)
{
    const size_t samples = (size_t)format->width * format->height + 2 * chroma_count(format);
    *stream =
        (video_stream){.format = *format, .plane_bytes = samples * (format->is_hdr10 ? 2 : 1)};
    stream->planes = malloc(stream->plane_bytes);
    return stream->planes != NULL;
}

bool video_stream_send(video_stream *stream, const wold_image *frame, os_child *ffmpeg)
{
    const video_format *format = &stream->format;
    const uint32_t keyframe_of_track_1 = 0x81000080;
    elements out = {0};
    if (stream->frame_count == 0)
        put_header(&out, format);
    const size_t cluster = begin(&out, CLUSTER, 0);
    put_number(&out, TIMESTAMP,
               UINT64_C(1000) * stream->frame_count * format->rate_seconds / format->rate_frames);
    begin(&out, SIMPLE_BLOCK, 4 + stream->plane_bytes);
    put(&out, keyframe_of_track_1, 4);
    end(&out, cluster, stream->plane_bytes);
    stream->frame_count++;
    convert(*format, *frame, stream->planes);
    return os_write_to_child(ffmpeg, out.bytes, out.size) &&
           os_write_to_child(ffmpeg, stream->planes, stream->plane_bytes);
}
