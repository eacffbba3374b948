#include "grey_png.h"

#include <spng.h>

void *grey_png_encode(const void *values, int side, int bits, size_t *size)
{
    struct spng_ihdr header = {.width = (uint32_t)side,
                               .height = (uint32_t)side,
                               .bit_depth = (uint8_t)bits,
                               .color_type = SPNG_COLOR_TYPE_GRAYSCALE};
    const size_t value_bytes = (size_t)side * (size_t)side * (size_t)bits / 8;
    spng_ctx *context = spng_ctx_new(SPNG_CTX_ENCODER);
    int error = !context || spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1) ||
                spng_set_option(context, SPNG_IMG_COMPRESSION_LEVEL, 3) ||
                spng_set_ihdr(context, &header) ||
                spng_encode_image(context, values, value_bytes, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    void *bytes = error ? NULL : spng_get_png_buffer(context, size, &error);
    spng_ctx_free(context);
    return bytes;
}
