/* JPEG, through libjpeg-turbo's TurboJPEG interface. */
#include <stdlib.h>
#include <turbojpeg.h>

#include "io/image/codec.h"

#define QUALITY 92

static bool recognise(const image_source *source)
{
    return image_has_bytes_at(source, 0, "\xFF\xD8\xFF");
}

/* Many cameras and editors leave stray bytes that draw a warning and harm no pixel. */
static wold_result check(const image_source *source, tjhandle decoder, int status)
{
    if (status == 0)
        return WOLD_OK;
    const char *reason = tjGetErrorStr2(decoder);
    if (strstr(reason, "remature end"))
        return IMAGE_DAMAGED(source, "JPEG", "it is cut short");
    if (tjGetErrorCode(decoder) == TJERR_WARNING)
        return WOLD_OK;
    return IMAGE_DAMAGED(source, "JPEG", reason);
}

typedef struct jpeg_layout {
    int width, height, subsampling, color_space;
} jpeg_layout;

static wold_result read_layout(const image_source *source, tjhandle decoder, jpeg_layout *layout)
{
    *layout = (jpeg_layout){0};
    const int status =
        tjDecompressHeader3(decoder, source->bytes, (unsigned long)source->size, &layout->width,
                            &layout->height, &layout->subsampling, &layout->color_space);
    /* It also fails on a subsampling that it has no name for, though it can decode those. */
    return layout->width > 0 && layout->height > 0 ? WOLD_OK : check(source, decoder, status);
}

static wold_result read_header(const image_source *source, image_header *header)
{
    tjhandle decoder = tjInitDecompress();
    if (!decoder)
        return IO_OUT_OF_MEMORY(source->to);
    jpeg_layout layout;
    const wold_result result = read_layout(source, decoder, &layout);
    tjDestroy(decoder);
    /* Huffman coding spends at least one bit on each block of 8 by 8. */
    *header = (image_header){.width = (uint64_t)layout.width,
                             .height = (uint64_t)layout.height,
                             .least_file_bytes = (double)layout.width * layout.height / 64 / 8};
    return result;
}

/* Inks are stored inverted, as Adobe's programs write them. */
static void rgba_from_cmyk(uint8_t *pixel, size_t pixel_count)
{
    for (size_t i = 0; i < pixel_count; i++, pixel += 4) {
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static wold_result decode(const image_source *source, const image_header *header, void *pixels)
{
    tjhandle decoder = tjInitDecompress();
    if (!decoder)
        return IO_OUT_OF_MEMORY(source->to);
    jpeg_layout layout;
    wold_result result = read_layout(source, decoder, &layout);
    const bool inks = layout.color_space == TJCS_CMYK || layout.color_space == TJCS_YCCK;
    if (result == WOLD_OK)
        result = check(source, decoder,
                       tjDecompress2(decoder, source->bytes, (unsigned long)source->size, pixels,
                                     layout.width, 0, layout.height, inks ? TJPF_CMYK : TJPF_RGBA,
                                     TJFLAG_LIMITSCANS));
    tjDestroy(decoder);
    const size_t pixel_count = (size_t)(header->width * header->height);
    if (result == WOLD_OK && inks)
        rgba_from_cmyk(pixels, pixel_count);
    /* An error that follows a warning is reported as a warning, but leaves rows unwritten. */
    if (result == WOLD_OK && ((const uint8_t *)pixels)[pixel_count * 4 - 1] != 255)
        return IMAGE_DAMAGED(source, "JPEG", "its last rows cannot be decoded");
    return result;
}

static wold_result encode(const io_reporter *to, const wold_image *image, io_bytes *file)
{
    const int width = (int)image->width;
    const int height = (int)image->height;
    unsigned long size = tjBufSize(width, height, TJSAMP_444);
    tjhandle encoder = tjInitCompress();
    file->data = malloc(size);
    wold_result result = encoder && file->data ? WOLD_OK : IO_OUT_OF_MEMORY(to);
    if (result == WOLD_OK &&
        tjCompress2(encoder, image->pixels, width, 0, height, TJPF_RGBA, &file->data, &size,
                    TJSAMP_444, QUALITY, TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT) != 0)
        result = IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_UNWRITABLE, "cannot encode the JPEG image: %s",
                         tjGetErrorStr2(encoder));
    if (encoder)
        tjDestroy(encoder);
    file->size = size;
    return result;
}

const image_codec image_jpeg = {
    .name = "JPEG",
    .extensions = {".jpg", ".jpeg"},
    .decoded_format = WOLD_PIXELS_RGBA8,
    .recognise = recognise,
    .read_header = read_header,
    .decode = decode,
    .encodable_formats = IMAGE_FORMAT_BIT(WOLD_PIXELS_RGBA8),
    .max_encoded_size = 65500,
    .encode = encode,
};
