/* NumPy's .npy, version 1.0: a line of Python that describes the array, then its bytes. */
#include <stdlib.h>

#include "io/image/codec.h"

/* The format asks for a multiple of 64. */
#define HEADER_BYTES 128

static const char *element_type(wold_pixel_format format)
{
    if (format == WOLD_PIXELS_RGBA8)
        return "|u1";
    if (format == WOLD_PIXELS_HDR10)
        return "<u2";
    return format == WOLD_PIXELS_R32UI ? "<u4" : "<f4";
}

static wold_result encode(const io_reporter *to, const wold_image *image, io_bytes *file)
{
    static const uint8_t start[] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_BYTES - 10, 0};
    const size_t data_bytes =
        (size_t)image->width * image->height * image_pixel_bytes(image->format);
    file->size = HEADER_BYTES + data_bytes;
    file->data = malloc(file->size);
    if (!file->data)
        return IO_OUT_OF_MEMORY(to);

    char channels[32] = "";
    if (image_channels(image->format) > 1)
        (void)snprintf(channels, sizeof channels, ", %zu", image_channels(image->format));
    char text[HEADER_BYTES];
    const int length = snprintf(text, sizeof text,
                                "{'descr': '%s', 'fortran_order': False, 'shape': (%u, %u%s), }",
                                element_type(image->format), image->height, image->width, channels);
    memset(file->data, ' ', HEADER_BYTES);
    memcpy(file->data, start, sizeof start);
    memcpy(file->data + sizeof start, text, (size_t)length);
    file->data[HEADER_BYTES - 1] = '\n';
    memcpy(file->data + HEADER_BYTES, image->pixels, data_bytes);
    return WOLD_OK;
}

const image_codec image_npy = {
    .name = "NumPy",
    .extensions = {".npy"},
    .encodable_formats = IMAGE_FLOAT_FORMATS | IMAGE_FORMAT_BIT(WOLD_PIXELS_RGBA8) |
                         IMAGE_FORMAT_BIT(WOLD_PIXELS_R32UI) | IMAGE_FORMAT_BIT(WOLD_PIXELS_RG32F) |
                         IMAGE_FORMAT_BIT(WOLD_PIXELS_HDR10),
    .max_encoded_size = INT32_MAX,
    .encode = encode,
};
