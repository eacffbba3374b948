/* Tells the kind of an image from its content, checks its header, and has it decoded. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "io/image/codec.h"
#include "io/image/image.h"

/* The caller gets a pointer to the first member. */
typedef struct owned_image {
    wold_image image;
    void *pixels, *blocks;
} owned_image;

static wold_result refuse_unknown_kind(const image_source *source)
{
    static const struct {
        const char *mark, *kind;
    } known[] = {
        {"\xABKTX 1", "a KTX 1 texture"}, {"sB", "a Basis Universal texture"},
        {"GIF8", "a GIF image"},          {"BM", "a BMP image"},
        {"II*", "a TIFF image"},          {"version https://git-lfs", "a Git LFS pointer"}};
    if (source->size == 0)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the image file is empty");
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (image_has_bytes_at(source, 0, known[i].mark))
            return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                           "this is %s, not PNG, JPEG, WebP, DDS, KTX2, Radiance HDR or OpenEXR",
                           known[i].kind);
    return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                   "this is not a PNG, JPEG, WebP, DDS, KTX2, Radiance HDR or OpenEXR image");
}

static const image_codec *recognise(const image_source *source)
{
    static const image_codec *const codecs[] = {&image_png,      &image_jpeg, &image_webp,
                                                &image_radiance, &image_exr,  &image_dds,
                                                &image_ktx2,     NULL};
    const image_codec *const *codec = codecs;
    while (*codec && !(*codec)->recognise(source))
        codec++;
    return *codec;
}

static wold_result read_header(const image_source *source, const image_codec *codec,
                               image_header *header)
{
    if (source->size > WOLD_MAX_IMAGE_FILE_BYTES)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_LIMIT,
                       "the image has %zu bytes, and the limit is %d", source->size,
                       WOLD_MAX_IMAGE_FILE_BYTES);
    IO_TRY(codec->read_header(source, header));
    if (header->width == 0 || header->height == 0)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_FILE_MALFORMED, "the %s image has no pixels",
                       codec->name);
    if (header->width > WOLD_MAX_IMAGE_SIZE || header->height > WOLD_MAX_IMAGE_SIZE)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_LIMIT,
                       "the image is %" PRIu64 "x%" PRIu64 " pixels, and the limit is %d a side",
                       header->width, header->height, WOLD_MAX_IMAGE_SIZE);
    if (header->block_format && !image_block_bytes(header, header->block_levels))
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the %s image claims %u mips, which is too many for its size", codec->name,
                       header->block_levels);
    if (header->least_file_bytes > (double)source->size)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the %s image is cut short: %zu bytes cannot hold %" PRIu64 "x%" PRIu64
                       " pixels",
                       codec->name, source->size, header->width, header->height);
    return WOLD_OK;
}

wold_result image_measure(const io_reporter *to, const void *bytes, size_t size, wold_image *image)
{
    const image_source source = {to, bytes, size};
    const image_codec *codec = recognise(&source);
    image_header header = {0};
    if (!codec)
        return refuse_unknown_kind(&source);
    IO_TRY(read_header(&source, codec, &header));
    *image =
        wold_image_of(NULL, (uint32_t)header.width, (uint32_t)header.height, codec->decoded_format);
    return WOLD_OK;
}

/* Zeroed, so that a damaged file which skips rows cannot show old memory. */
static owned_image *allocate(uint32_t width, uint32_t height, wold_pixel_format format)
{
    owned_image *owned = malloc(sizeof *owned);
    void *pixels = calloc((size_t)width * height, image_pixel_bytes(format));
    if (!owned || !pixels) {
        free(owned);
        free(pixels);
        return NULL;
    }
    *owned = (owned_image){wold_image_of(pixels, width, height, format), pixels, NULL};
    return owned;
}

wold_image *image_create_rgba8(uint32_t width, uint32_t height, uint8_t **pixels)
{
    owned_image *owned = allocate(width, height, WOLD_PIXELS_RGBA8);
    *pixels = owned ? owned->pixels : NULL;
    return (wold_image *)owned;
}

void wold_image_destroy(wold_image *image)
{
    if (!image)
        return;
    free(((owned_image *)image)->pixels);
    free(((owned_image *)image)->blocks);
    free(image);
}

/* Every 8 bytes of BC4 and BC5 start with two ends, and the rest is the same in both kinds. */
static void make_unsigned(uint8_t *blocks, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (i % 8 < 2) {
            const int shifted = blocks[i] ^ 0x80; /* 1 stands for -1, and so does 0 */
            blocks[i] = (uint8_t)(shifted < 128 && shifted > 0 ? shifted - 1 : shifted);
        }
    }
}

static wold_result decode_blocks(const image_source *source, const image_codec *codec,
                                 const image_header *header, owned_image *owned)
{
    wold_image *image = &owned->image;
    image->block_format = header->block_format;
    image->block_levels = header->block_levels;
    image->block_bytes = image_block_bytes(header, header->block_levels);
    image->blocks = owned->blocks = malloc(image->block_bytes);
    if (!owned->blocks)
        return IO_OUT_OF_MEMORY(source->to);
    IO_TRY(codec->read_blocks(source, header, owned->blocks));
    if (header->signed_blocks)
        make_unsigned(owned->blocks, image->block_bytes);
    return wold_blocks_decode(image->block_format, image->blocks, image->block_bytes, image->width,
                              image->height, source->to->log, owned->pixels);
}

static wold_result decode(const image_source *source, bool keeps_hdr10, wold_image **image)
{
    const image_codec *codec = recognise(source);
    image_header header = {0};
    if (!codec)
        return refuse_unknown_kind(source);
    IO_TRY(read_header(source, codec, &header));
    const bool is_hdr10 = keeps_hdr10 && header.is_hdr10;
    owned_image *owned = allocate((uint32_t)header.width, (uint32_t)header.height,
                                  is_hdr10 ? WOLD_PIXELS_HDR10 : codec->decoded_format);
    if (!owned)
        return IO_OUT_OF_MEMORY(source->to);
    owned->image.peak_nits = is_hdr10 ? header.peak_nits : 0;
    const wold_result result = is_hdr10 ? image_decode_deep_png(source, &header, owned->pixels)
                               : header.block_format
                                   ? decode_blocks(source, codec, &header, owned)
                                   : codec->decode(source, &header, owned->pixels);
    if (result == WOLD_OK)
        *image = &owned->image;
    else
        wold_image_destroy(&owned->image);
    return result;
}

wold_result wold_image_decode(const void *bytes, size_t size, const char *label, wold_log log,
                              wold_image **image)
{
    const io_reporter to = {log, label};
    if (!image || (!bytes && size > 0))
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the data or the result's place is null");
    *image = NULL;
    return decode(&(image_source){&to, bytes, size}, false, image);
}

static wold_result load(const char *path, wold_log log, bool keeps_hdr10, wold_image **image)
{
    const io_reporter to = {log, path};
    if (!path || !image)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the path or the result's place is null");
    *image = NULL;
    io_bytes file;
    IO_TRY(io_read_file(&to, path, WOLD_MAX_IMAGE_FILE_BYTES, &file));
    const wold_result result =
        decode(&(image_source){&to, file.data, file.size}, keeps_hdr10, image);
    free(file.data);
    return result;
}

wold_result wold_image_load(const char *path, wold_log log, wold_image **image)
{
    return load(path, log, false, image);
}

wold_result wold_image_load_frame(const char *path, wold_log log, wold_image **image)
{
    return load(path, log, true, image);
}

static owned_image *linear_from_srgb(const wold_image *image)
{
    owned_image *linear = allocate(image->width, image->height, WOLD_PIXELS_RGBA32F);
    if (!linear)
        return NULL;
    float table[256];
    for (int i = 0; i < 256; i++)
        table[i] = image_linear_from_srgb((float)i / 255);
    const uint8_t *bytes = image->pixels;
    float *values = linear->pixels;
    for (size_t i = 0; i < (size_t)image->width * image->height * 4; i++)
        values[i] = i % 4 == 3 ? 1 : table[bytes[i]];
    return linear;
}

/* Infinity is what a sun becomes in half floats, so it stays the brightest thing in the sky. */
static void clean_panorama(const io_reporter *to, owned_image *panorama)
{
    const size_t pixel_count = (size_t)panorama->image.width * panorama->image.height;
    float(*pixels)[4] = panorama->pixels;
    float brightest = 0;
    for (size_t i = 0; i < pixel_count; i++)
        for (int c = 0; c < 3; c++)
            if (isfinite(pixels[i][c]) && pixels[i][c] > brightest)
                brightest = pixels[i][c];

    size_t cleaned = 0;
    for (size_t i = 0; i < pixel_count; i++) {
        bool usable = true;
        for (int c = 0; c < 3; c++)
            if (!(pixels[i][c] >= 0 && pixels[i][c] <= brightest)) {
                pixels[i][c] = pixels[i][c] > 0 ? brightest : 0;
                usable = false;
            }
        pixels[i][3] = 1;
        cleaned += !usable;
    }
    if (cleaned > 0)
        io_warn(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                "%zu of the panorama's pixels were negative, infinite or NaN, and were replaced",
                cleaned);
}

wold_result wold_image_load_panorama(const char *path, wold_log log, wold_image **image)
{
    const io_reporter to = {log, path};
    const wold_result result = wold_image_load(path, log, image);
    if (!path || !image || !*image)
        return result;
    if ((*image)->format == WOLD_PIXELS_RGBA32F) {
        clean_panorama(&to, (owned_image *)*image);
        return WOLD_OK;
    }
    owned_image *linear = linear_from_srgb(*image);
    wold_image_destroy(*image);
    *image = linear ? &linear->image : NULL;
    return linear ? WOLD_OK : IO_OUT_OF_MEMORY(&to);
}
