/* WebP, through libwebp. */
#include <stdlib.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include "io/common/bytes.h"
#include "io/image/codec.h"

#define QUALITY 90

static bool recognise(const image_source *source)
{
    return image_has_bytes_at(source, 0, "RIFF") && image_has_bytes_at(source, 8, "WEBP");
}

static wold_result read_header(const image_source *source, image_header *header)
{
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(source->bytes, source->size, &features) != VP8_STATUS_OK)
        return IMAGE_DAMAGED(source, "WebP", "its header cannot be read");
    if (features.has_animation)
        return IO_FAIL(source->to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "the WebP image is animated, and only still ones are read");
    /* One colour takes the same few bytes at any size, so only the stated length can be checked. */
    *header = (image_header){.width = (uint64_t)features.width,
                             .height = (uint64_t)features.height,
                             .least_file_bytes = io_load_u32(source->bytes + 4) + 8.0};
    return WOLD_OK;
}

static wold_result decode(const image_source *source, const image_header *header, void *pixels)
{
    if (!WebPDecodeRGBAInto(source->bytes, source->size, pixels,
                            (size_t)(header->width * header->height * 4), (int)header->width * 4))
        return IMAGE_DAMAGED(source, "WebP", "its pixels cannot be decoded");
    return WOLD_OK;
}

static wold_result encode(const io_reporter *to, const wold_image *image, io_bytes *file)
{
    uint8_t *encoded = NULL;
    file->size = WebPEncodeRGBA(image->pixels, (int)image->width, (int)image->height,
                                (int)image->width * 4, QUALITY, &encoded);
    if (file->size == 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_UNWRITABLE, "cannot encode the WebP image");
    file->data = malloc(file->size); /* libwebp's memory must go back through WebPFree */
    if (file->data)
        memcpy(file->data, encoded, file->size);
    WebPFree(encoded);
    return file->data ? WOLD_OK : IO_OUT_OF_MEMORY(to);
}

const image_codec image_webp = {
    .name = "WebP",
    .extensions = {".webp"},
    .decoded_format = WOLD_PIXELS_RGBA8,
    .recognise = recognise,
    .read_header = read_header,
    .decode = decode,
    .encodable_formats = IMAGE_FORMAT_BIT(WOLD_PIXELS_RGBA8),
    .max_encoded_size = WEBP_MAX_DIMENSION,
    .encode = encode,
};
