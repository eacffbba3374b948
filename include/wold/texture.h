/* Textures. Wold builds their mips, in linear light, unless they come with their own. */
#ifndef WOLD_TEXTURE_H
#define WOLD_TEXTURE_H

#include <wold/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_texture {
    uint32_t index, generation;
} wold_texture;

#define WOLD_MAX_TEXTURE_SIZE 16384
#define WOLD_MAX_TEXTURES 65000

typedef enum wold_texture_format {
    WOLD_TEXTURE_SRGB8 = 0,   /* RGBA bytes: colour in sRGB, alpha linear */
    WOLD_TEXTURE_LINEAR8 = 1, /* RGBA bytes: normals, roughness and other data */
    WOLD_TEXTURE_FLOAT32 = 2 /* RGBA floats, finite and not negative: panoramas. Alpha is ignored */
} wold_texture_format;

typedef enum wold_alpha_mode {
    WOLD_ALPHA_OPAQUE = 0,
    WOLD_ALPHA_MASK = 1, /* solid where alpha reaches the cutoff, absent elsewhere */
    WOLD_ALPHA_BLEND = 2
} wold_alpha_mode;

/* Blocks of 4 by 4 texels, as Vulkan and Direct3D lay them out. */
typedef enum wold_block_format {
    WOLD_BLOCKS_NONE = 0,
    WOLD_BLOCKS_BC1 = 1,
    WOLD_BLOCKS_BC1_OPAQUE = 2, /* what would be a hole is black */
    WOLD_BLOCKS_BC2 = 3,
    WOLD_BLOCKS_BC3 = 4,
    WOLD_BLOCKS_BC4 = 5, /* grey: red, green and blue are the same */
    WOLD_BLOCKS_BC5 = 6, /* blue reads as 1; but a normal map's follows from the other two */
    WOLD_BLOCKS_BC7 = 7
} wold_block_format;

/* What Wold may compress a texture to, if the device has that format. It loses some detail. */
typedef enum wold_compression {
    WOLD_COMPRESS_NOTHING = 0,
    WOLD_COMPRESS_RGBA = 1,   /* BC1, an eighth of the size; or with alpha BC3, a quarter */
    WOLD_COMPRESS_NORMALS = 2 /* BC5, a quarter. For a material's normal map, in LINEAR8 */
} wold_compression;

typedef struct wold_texture_desc {
    size_t struct_size;
    const char *label;
    const void *pixels; /* rows without padding, top first; alpha is not premultiplied */
    uint32_t width, height;
    wold_texture_format format;
    /* How materials will use alpha. Unless it is OPAQUE, colour is weighted by alpha in the mips.
     * With MASK, each mip also keeps the share of texels that pass `alpha_cutoff`, so that leaves
     * do not thin out with distance. */
    wold_alpha_mode alpha_mode;
    float alpha_cutoff;
    uint32_t reserved;

    /* Unless the format is NONE, these are read instead of `pixels`, as SRGB8 or LINEAR8. With mips
     * they are stored as they are, or decoded if the device lacks the format. A single level is
     * decoded, and then treated as pixels. */
    const void *blocks; /* every level, largest first, without padding */
    size_t block_bytes;
    wold_block_format block_format;
    uint32_t block_levels;
    wold_compression compression; /* of what would otherwise be stored as bytes */
    uint32_t reserved_too;
} wold_texture_desc;

static inline wold_texture_desc wold_texture_defaults(void)
{
    wold_texture_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.alpha_cutoff = 0.5F;
    return desc;
}

/* Returns before the upload has finished; the texture can be used at once. */
WOLD_API wold_result wold_texture_create(wold_renderer *renderer, const wold_texture_desc *desc,
                                         wold_texture *texture);

/* The handle dies now; the pixels stay until no material or environment uses them. */
WOLD_API wold_result wold_texture_destroy(wold_renderer *renderer, wold_texture texture);

/* The bytes in the first `levels` levels of blocks. 0 if any argument is out of range. */
WOLD_API size_t wold_blocks_size(wold_block_format format, uint32_t width, uint32_t height,
                                 uint32_t levels);

/* Turns one level of blocks into width * height * 4 bytes of RGBA. It needs no device. */
WOLD_API wold_result wold_blocks_decode(wold_block_format format, const void *blocks,
                                        size_t size_bytes, uint32_t width, uint32_t height,
                                        wold_log log, void *pixels);

#ifdef __cplusplus
}
#endif

#endif
