/* Tells whether something would be made from the same inputs as before: FNV-1a, of 64 bits. */
#ifndef WOLD_IO_DIGEST_H
#define WOLD_IO_DIGEST_H

#include <stdint.h>
#include <string.h>

typedef uint64_t digest;

#define DIGEST_START UINT64_C(0xCBF29CE484222325)

static inline digest digest_bytes(digest sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    return sum;
}

/* Of a variable that has no padding. */
#define DIGEST_ADD(sum, value) digest_bytes(sum, &(value), sizeof(value))

static inline digest digest_text(digest sum, const char *text)
{
    return digest_bytes(sum, text, strlen(text) + 1);
}

/* Of something that never changes. It means nothing once that is freed. */
static inline digest digest_address(digest sum, const void *address)
{
    const uintptr_t number = (uintptr_t)address;
    return DIGEST_ADD(sum, number);
}

#endif
