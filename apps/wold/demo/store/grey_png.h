/* PNG files of one channel, as heights and masks are kept. */
#ifndef DEMO_GREY_PNG_H
#define DEMO_GREY_PNG_H

#include <stddef.h>

/* The file's bytes for a square of uint8_t or uint16_t, or null without memory. free() them. */
void *grey_png_encode(const void *values, int side, int bits, size_t *size);

#endif
