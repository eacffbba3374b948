/* PNG, through libspng. */
#include <spng.h>
#include <stdlib.h>

#include "io/image/codec.h"
#include "io/image/image.h"

/* Deflate's higher levels take several times as long, for files a few percent smaller. */
#define COMPRESSION_LEVEL 2

static bool recognise(const image_source *source)
{
    return image_has_bytes_at(source, 0, "\x89PNG");
}

static int open_decoder(const image_source *source, spng_ctx **context)
{
    const size_t metadata_bytes = (size_t)256 << 20;
    *context = spng_ctx_new(0);
    if (!*context)
        return SPNG_EMEM;
    spng_set_chunk_limits(*context, metadata_bytes, metadata_bytes);
    return spng_set_png_buffer(*context, source->bytes, source->size);
}

static wold_result close_decoder(const image_source *source, spng_ctx *context, int error)
{
    spng_ctx_free(context);
    if (error == SPNG_EMEM)
        return IO_OUT_OF_MEMORY(source->to);
    if (error == SPNG_IO_EOF)
        return IMAGE_DAMAGED(source, "PNG", "it is cut short");
    return error ? IMAGE_DAMAGED(source, "PNG", spng_strerror(error)) : WOLD_OK;
}

/* ITU-T H.273: BT.2020's primaries, PQ, RGB, and the full range. */
static const uint8_t hdr10_code_points[4] = {9, 16, 0, 1};

static uint32_t load_big_u32(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

/* The body of a chunk of that name and size which comes before the pixels, or null. */
static const uint8_t *find_chunk(const image_source *source, const char *name, uint32_t size)
{
    for (uint64_t at = 8; at + 12 + size <= source->size;) {
        const uint32_t its_size = load_big_u32(source->bytes + at);
        if (image_has_bytes_at(source, (size_t)at + 4, "IDAT"))
            break;
        if (its_size == size && image_has_bytes_at(source, (size_t)at + 4, name))
            return source->bytes + at + 8;
        at += 12 + (uint64_t)its_size;
    }
    return NULL;
}

static void read_hdr_marks(const image_source *source, image_header *header)
{
    const uint8_t *code_points = find_chunk(source, "cICP", 4);
    const uint8_t *display = find_chunk(source, "mDCV", 24);
    header->is_hdr10 = code_points && memcmp(code_points, hdr10_code_points, 4) == 0;
    if (header->is_hdr10 && display)
        header->peak_nits = (float)fmin(load_big_u32(display + 16) / 10000.0, 10000);
}

static wold_result read_header(const image_source *source, image_header *header)
{
    spng_ctx *context = NULL;
    struct spng_ihdr ihdr = {0};
    int error = open_decoder(source, &context);
    if (!error)
        error = spng_get_ihdr(context, &ihdr);
    const int channels = ihdr.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ? 4
                         : ihdr.color_type == SPNG_COLOR_TYPE_TRUECOLOR     ? 3
                                                                            : 1;
    const double raw_bytes = (double)ihdr.width * ihdr.height * channels * ihdr.bit_depth / 8;
    *header = (image_header){.width = ihdr.width,
                             .height = ihdr.height,
                             .least_file_bytes = raw_bytes / IMAGE_BEST_DEFLATE_RATIO};
    if (ihdr.bit_depth == 16)
        header->deep_channels = ihdr.color_type == SPNG_COLOR_TYPE_GRAYSCALE ? 2 : 4;
    if (header->deep_channels == 4)
        read_hdr_marks(source, header);
    return close_decoder(source, context, error);
}

static wold_result decode_as(const image_source *source, int format, void *pixels, uint64_t size)
{
    spng_ctx *context = NULL;
    int error = open_decoder(source, &context);
    if (!error)
        error = spng_decode_image(context, pixels, (size_t)size, format, SPNG_DECODE_TRNS);
    return close_decoder(source, context, error);
}

static wold_result decode(const image_source *source, const image_header *header, void *pixels)
{
    return decode_as(source, SPNG_FMT_RGBA8, pixels, header->width * header->height * 4);
}

wold_result image_decode_deep_png(const image_source *source, const image_header *header,
                                  uint16_t *samples)
{
    return decode_as(source, header->deep_channels == 2 ? SPNG_FMT_GA16 : SPNG_FMT_RGBA16, samples,
                     header->width * header->height * header->deep_channels * sizeof *samples);
}

/* SMPTE ST 2084. */
static double nits_of(uint16_t code)
{
    const double root = pow(code / 65535.0, 32.0 / 2523);
    return 10000 *
           pow(fmax(root - 107.0 / 128, 0) / (2413.0 / 128 - 2392.0 / 128 * root), 8192.0 / 1305);
}

/* CTA-861.3's MaxCLL and MaxFALL, as big-endian counts of 0.0001 cd/m². */
static void measure_light_levels(const wold_image *image, uint8_t bytes[8])
{
    const size_t count = (size_t)image->width * image->height;
    const uint16_t *pixel = image->pixels;
    double nits[2] = {0, 0};
    for (size_t i = 0; i < count; i++, pixel += 4) {
        const uint16_t warm = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
        const double brightest_nits = nits_of(warm > pixel[2] ? warm : pixel[2]);
        nits[0] = fmax(nits[0], brightest_nits);
        nits[1] += brightest_nits / (double)count;
    }
    for (size_t i = 0; i < 8; i++)
        bytes[i] = (uint8_t)((uint32_t)lround(10000 * nits[i / 4]) >> (24 - 8 * (i % 4)));
}

/* SMPTE ST 2086: BT.2020's primaries and white in steps of 0.00002, then the greatest and the least
 * luminance in steps of 0.0001 cd/m². */
static void describe_display(float peak_nits, uint8_t bytes[24])
{
    const uint32_t words[6] = {35400U << 16 | 14600,
                               8500U << 16 | 39850,
                               6550U << 16 | 2300,
                               15635U << 16 | 16450,
                               (uint32_t)lround(fmin(peak_nits, 10000) * 10000),
                               1};
    for (size_t i = 0; i < 24; i++)
        bytes[i] = (uint8_t)(words[i / 4] >> (24 - 8 * (i % 4)));
}

/* The encoder reads these until it has written the header. */
typedef struct hdr_marks {
    uint8_t code_points[4], light_levels[8], display[24];
    struct spng_unknown_chunk chunks[3];
} hdr_marks;

static int mark_as_hdr10(spng_ctx *context, const wold_image *image, hdr_marks *marks)
{
    *marks = (hdr_marks){.chunks = {{{'c', 'I', 'C', 'P'}, 4, marks->code_points, SPNG_AFTER_IHDR},
                                    {{'c', 'L', 'L', 'I'}, 8, marks->light_levels, SPNG_AFTER_IHDR},
                                    {{'m', 'D', 'C', 'V'}, 24, marks->display, SPNG_AFTER_IHDR}}};
    memcpy(marks->code_points, hdr10_code_points, sizeof hdr10_code_points);
    measure_light_levels(image, marks->light_levels);
    const bool has_peak =
        image->struct_size >= offsetof(wold_image, blocks) && image->peak_nits > 0;
    if (has_peak)
        describe_display(image->peak_nits, marks->display);
    return spng_set_unknown_chunks(context, marks->chunks, has_peak ? 3 : 2);
}

static int start_encoder(spng_ctx *context, const wold_image *image, size_t channels,
                         hdr_marks *marks)
{
    const uint8_t perceptual_intent = 0;
    const bool is_hdr = image->format == WOLD_PIXELS_HDR10;
    struct spng_ihdr ihdr = {
        .width = image->width, .height = image->height, .bit_depth = is_hdr ? 16 : 8};
    ihdr.color_type = channels == 4 ? SPNG_COLOR_TYPE_TRUECOLOR_ALPHA : SPNG_COLOR_TYPE_TRUECOLOR;
    spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, COMPRESSION_LEVEL);
    spng_set_option(context, SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB);
    int error = spng_set_ihdr(context, &ihdr);
    if (!error)
        error = is_hdr ? mark_as_hdr10(context, image, marks)
                       : spng_set_srgb(context, perceptual_intent);
    if (!error)
        error = spng_encode_image(context, NULL, 0, SPNG_FMT_PNG,
                                  SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    return error;
}

static wold_result encode(const io_reporter *to, const wold_image *image, io_bytes *file)
{
    const size_t channels = image->format == WOLD_PIXELS_HDR10 || image_is_opaque(image) ? 3 : 4;
    const size_t pixel_bytes = image_pixel_bytes(image->format);
    const size_t kept_bytes = pixel_bytes / 4 * channels;
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    uint8_t *row = malloc(image->width * kept_bytes);
    hdr_marks marks;
    int error = context && row ? start_encoder(context, image, channels, &marks) : SPNG_EMEM;
    const uint8_t *pixel = image->pixels;
    for (uint32_t y = 0; !error && y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++, pixel += pixel_bytes)
            memcpy(row + x * kept_bytes, pixel, kept_bytes);
        error = spng_encode_row(context, row, image->width * kept_bytes);
    }
    if (error == SPNG_EOI)
        file->data = spng_get_png_buffer(context, &file->size, &error);
    free(row);
    spng_ctx_free(context);
    if (!file->data && error == SPNG_EMEM)
        return IO_OUT_OF_MEMORY(to);
    if (!file->data)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_UNWRITABLE, "cannot encode the PNG image: %s",
                       spng_strerror(error));
    return WOLD_OK;
}

const image_codec image_png = {
    .name = "PNG",
    .extensions = {".png"},
    .decoded_format = WOLD_PIXELS_RGBA8,
    .recognise = recognise,
    .read_header = read_header,
    .decode = decode,
    .encodable_formats = IMAGE_FORMAT_BIT(WOLD_PIXELS_RGBA8) | IMAGE_FORMAT_BIT(WOLD_PIXELS_HDR10),
    .max_encoded_size = INT32_MAX,
    .encode = encode,
};
