/* Little-endian numbers at any alignment. */
#ifndef WOLD_IO_BYTES_H
#define WOLD_IO_BYTES_H

#include <stdint.h>

static inline uint16_t io_load_u16(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t io_load_u32(const uint8_t *at)
{
    return io_load_u16(at) | (uint32_t)io_load_u16(at + 2) << 16;
}

static inline uint64_t io_load_u64(const uint8_t *at)
{
    return io_load_u32(at) | (uint64_t)io_load_u32(at + 4) << 32;
}

static inline void io_store(uint8_t *at, uint64_t number, unsigned bytes)
{
    for (unsigned i = 0; i < bytes; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

#endif
