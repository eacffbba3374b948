/* What the rest of libwold_io needs of images beyond <wold/image.h>. */
#ifndef WOLD_IO_IMAGE_H
#define WOLD_IO_IMAGE_H

#include <math.h>

#include <wold/image.h>

#include "io/common/report.h"

/* The size and format that decoding would give, from the header alone; `pixels` is null. */
wold_result image_measure(const io_reporter *to, const void *bytes, size_t size, wold_image *image);

/* Zeroed, for wold_image_destroy. Null if memory ran out. */
wold_image *image_create_rgba8(uint32_t width, uint32_t height, uint8_t **pixels);

/* Of RGBA8. */
static inline bool image_is_opaque(const wold_image *image)
{
    const uint8_t *pixels = image->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (pixels[4 * i + 3] != 255)
            return false;
    return true;
}

static inline float image_linear_from_srgb(float encoded)
{
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

#endif
