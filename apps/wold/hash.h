/* A 64-bit hash that takes eight bytes at a time. Images are named by it, so it must not change. */
#ifndef WOLD_APP_HASH_H
#define WOLD_APP_HASH_H

#include <stdint.h>
#include <string.h>

#define HASH_START UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t hash_word(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0xBF58476D1CE4E5B9);
    sum = (sum ^ sum >> 32) * UINT64_C(0x94D049BB133111EB);
    return (sum ^ sum >> 29) + HASH_START;
}

static inline uint64_t hash_bytes(uint64_t sum, const void *bytes, size_t size)
{
    const uint8_t *at = bytes, *end = at + size;
    uint64_t word = 0;
    for (; end - at >= 8; at += 8) {
        memcpy(&word, at, 8);
        sum = hash_word(sum, word);
    }
    for (word = 0; at < end; at++)
        word = word << 8 | *at;
    return hash_word(hash_word(sum, word), size);
}

#endif
