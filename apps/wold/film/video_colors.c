/* Y'CbCr 4:2:0 of ITU-R BT.709 or BT.2020, in the narrow range, with chroma beside the left pixel.
 * It is not left to ffmpeg, whose own conversion makes 10-bit white 943 where it should be 940. */
#include <math.h>

#include "video_parts.h"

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

size_t video_plane_bytes(const video_format *format)
{
    const size_t samples = (size_t)format->width * format->height + 2 * chroma_count(format);
    return samples * (format->is_hdr10 ? 2 : 1);
}

void video_convert(const video_format format, const wold_image frame, uint8_t *planes)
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
