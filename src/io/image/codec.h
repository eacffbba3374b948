/* One file for each kind of image fills in an image_codec; image.c chooses between them. */
#ifndef WOLD_IO_IMAGE_CODEC_H
#define WOLD_IO_IMAGE_CODEC_H

#include <wold/image.h>

#include "io/common/file.h"

typedef struct image_source {
    const io_reporter *to;
    const uint8_t *bytes;
    size_t size;
} image_source;

typedef struct image_header {
    uint64_t width, height;
    /* The fewest bytes that could hold this many pixels, at the format's best compression. A file
     * with fewer is refused before anything is allocated for it. */
    double least_file_bytes;
    uint32_t deep_channels; /* of a 16-bit PNG: 2 for grey and alpha, or 4. Otherwise 0 */
    bool is_hdr10;          /* whether those 4 are marked as such */
    float peak_nits;
    wold_block_format block_format;
    uint32_t block_levels;
    bool signed_blocks;
} image_header;

typedef struct image_codec {
    const char *name;
    const char *extensions[2];

    /* Reading. `decode` fills the pixels of the size that `read_header` gave. */
    wold_pixel_format decoded_format;
    bool (*recognise)(const image_source *source);
    wold_result (*read_header)(const image_source *source, image_header *header);
    wold_result (*decode)(const image_source *source, const image_header *header, void *pixels);
    /* Instead of that, if the header has a block format: every level, largest first. */
    wold_result (*read_blocks)(const image_source *source, const image_header *header,
                               void *blocks);

    /* Writing. */
    uint32_t encodable_formats; /* IMAGE_FORMAT_BIT values */
    uint32_t max_encoded_size;  /* pixels a side */
    wold_result (*encode)(const io_reporter *to, const wold_image *image, io_bytes *file);
} image_codec;

#define IMAGE_FORMAT_BIT(format) (1U << (unsigned)(format))
#define IMAGE_FLOAT_FORMATS                                                                        \
    (IMAGE_FORMAT_BIT(WOLD_PIXELS_RGBA32F) | IMAGE_FORMAT_BIT(WOLD_PIXELS_RGB32F) |                \
     IMAGE_FORMAT_BIT(WOLD_PIXELS_R32F))

/* Deflate spends at least two bits on its longest match, of 258 bytes. */
#define IMAGE_BEST_DEFLATE_RATIO 1032.0

extern const image_codec image_png, image_jpeg, image_webp, image_radiance, image_exr, image_npy,
    image_dds, image_ktx2;

/* A 16-bit PNG at its own depth: `deep_channels` numbers for each pixel. */
wold_result image_decode_deep_png(const image_source *source, const image_header *header,
                                  uint16_t *samples);

static inline size_t image_channels(wold_pixel_format format)
{
    if (format == WOLD_PIXELS_RGBA8 || format == WOLD_PIXELS_RGBA32F || format == WOLD_PIXELS_HDR10)
        return 4;
    return format == WOLD_PIXELS_RGB32F ? 3 : format == WOLD_PIXELS_RG32F ? 2 : 1;
}

static inline size_t image_pixel_bytes(wold_pixel_format format)
{
    const size_t channel_bytes = format == WOLD_PIXELS_RGBA8   ? 1
                                 : format == WOLD_PIXELS_HDR10 ? 2
                                                               : 4;
    return channel_bytes * image_channels(format);
}

static inline bool image_has_bytes_at(const image_source *source, size_t offset, const char *mark)
{
    const size_t length = strlen(mark);
    return source->size >= offset + length && memcmp(source->bytes + offset, mark, length) == 0;
}

/* Of its first `levels`. */
static inline size_t image_block_bytes(const image_header *header, uint32_t levels)
{
    return wold_blocks_size(header->block_format, (uint32_t)header->width, (uint32_t)header->height,
                            levels);
}

#define IMAGE_NOT_FLAT "is a cube, a volume or an array"
#define IMAGE_PREMULTIPLIED "has premultiplied alpha"
#define IMAGE_OTHER_FORMAT "has another format"

static inline wold_result image_refuse_texture(const image_source *source, const char *kind,
                                               const char *what)
{
    return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                   "the %s texture %s; Wold reads flat ones of BC1 to BC5, BC7 or 8-bit channels",
                   kind, what);
}

#define IMAGE_DAMAGED(source, kind, reason)                                                        \
    IO_FAIL((source)->to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the " kind " image is damaged: %s",     \
            reason)

#endif
