/* Numbers as PNG, JPEG, MP4 and WebM store them. */
#ifndef WOLD_APP_FILM_BIG_ENDIAN_H
#define WOLD_APP_FILM_BIG_ENDIAN_H

#include <stddef.h>
#include <stdint.h>

static inline uint64_t big_endian(const uint8_t *bytes, size_t count)
{
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

#endif
