/* Reading and writing image files. Part of libwold_io; nothing here needs a device.
 *
 * Paths are UTF-8 on every system. */
#ifndef WOLD_IMAGE_H
#define WOLD_IMAGE_H

#include <wold/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_MAX_IMAGE_SIZE WOLD_MAX_TEXTURE_SIZE /* pixels a side, when reading */
#define WOLD_MAX_IMAGE_FILE_BYTES 2147483647

typedef enum wold_pixel_format {
    WOLD_PIXELS_RGBA8 = 0,   /* 4 bytes; alpha is not premultiplied. WOLD_OUTPUT_COLOR */
    WOLD_PIXELS_RGBA32F = 1, /* 4 floats */
    WOLD_PIXELS_RGB32F = 2,  /* 3 floats. WOLD_OUTPUT_RADIANCE and WOLD_OUTPUT_NORMAL */
    WOLD_PIXELS_R32F = 3,    /* 1 float. WOLD_OUTPUT_DEPTH */
    WOLD_PIXELS_R32UI = 4,   /* 1 uint32_t. WOLD_OUTPUT_ID */
    WOLD_PIXELS_RG32F = 5,   /* 2 floats. WOLD_OUTPUT_MOTION */
    WOLD_PIXELS_HDR10 = 6    /* 4 uint16_t, in BT.2020 and ST 2084. WOLD_OUTPUT_HDR10 */
} wold_pixel_format;

typedef struct wold_image {
    size_t struct_size;
    const void *pixels; /* rows without padding, top first */
    uint32_t width, height;
    wold_pixel_format format;
    float peak_nits; /* of HDR10: the brightest that it was graded for; 0 if that is not known */
    /* What a DDS or KTX2 file holds, as in wold_texture_desc. `pixels` are its first level. */
    const void *blocks;
    size_t block_bytes;
    wold_block_format block_format;
    uint32_t block_levels;
} wold_image;

/* Describes pixels that the caller owns, in order to save them. */
static inline wold_image wold_image_of(const void *pixels, uint32_t width, uint32_t height,
                                       wold_pixel_format format)
{
    wold_image image;
    memset(&image, 0, sizeof image);
    image.struct_size = sizeof image;
    image.pixels = pixels;
    image.width = width;
    image.height = height;
    image.format = format;
    return image;
}

/* Describes an image of RGBA8, with its blocks if it has any, as an sRGB texture. */
static inline wold_texture_desc wold_texture_of_image(const wold_image *image)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.pixels = image->pixels;
    desc.width = image->width;
    desc.height = image->height;
    desc.blocks = image->blocks;
    desc.block_bytes = image->block_bytes;
    desc.block_format = image->block_format;
    desc.block_levels = image->block_levels;
    return desc;
}

/* Reads a file, whose kind is told from its content. PNG, JPEG, WebP, DDS and KTX2 give RGBA8;
 * Radiance .hdr and OpenEXR give RGBA32F. Values are as stored: colour profiles are not applied. */
WOLD_API wold_result wold_image_load(const char *path, wold_log log, wold_image **image);

/* The same, from memory. `label` names the image in diagnostics and may be null. */
WOLD_API wold_result wold_image_decode(const void *bytes, size_t size, const char *label,
                                       wold_log log, wold_image **image);

/* As wold_image_load, but a 16-bit PNG that is marked as HDR10 gives WOLD_PIXELS_HDR10. */
WOLD_API wold_result wold_image_load_frame(const char *path, wold_log log, wold_image **image);

/* Reads any of those kinds as RGBA32F that WOLD_TEXTURE_FLOAT32 accepts. Bytes are taken as sRGB.
 * With a warning, NaN and negative values become 0, and infinite ones the largest finite value. */
WOLD_API wold_result wold_image_load_panorama(const char *path, wold_log log, wold_image **image);

/* Frees an image from one of the functions above. Accepts null. */
WOLD_API void wold_image_destroy(wold_image *image);

/* Writes the file whole or not at all. The extension, in any case, chooses the kind:
 *
 *   .png               RGBA8, marked as sRGB; without alpha if every pixel is opaque
 *                      HDR10, as 16-bit RGB with cICP and cLLI chunks, and mDCV for a peak
 *   .jpg .jpeg .webp   RGBA8, lossy; JPEG drops alpha
 *   .hdr               RGBA32F, RGB32F, R32F
 *   .exr               RGBA32F, RGB32F, RG32F, R32F, R32UI, exactly
 *   .npy               every format, exactly: H×W×C, or H×W for one channel
 *
 * To write several files, all or none, see <wold/save.h>. */
WOLD_API wold_result wold_image_save(const char *path, const wold_image *image, wold_log log);

/* Whether the extension of `path` names a kind that holds `format`. If not, `log` is told which
 * would. It touches no file. */
WOLD_API wold_result wold_image_check_extension(const char *path, wold_pixel_format format,
                                                wold_log log);

#ifdef __cplusplus
}
#endif

#endif
