/* Block compression, on the CPU. A block is 4 by 4 texels. No GPU is involved. */
#ifndef WOLD_SCENE_BLOCKS_H
#define WOLD_SCENE_BLOCKS_H

#include <wold/texture.h>

typedef struct block_texels {
    uint8_t rgba[16][4];
} block_texels;

static inline size_t block_bytes(wold_block_format format)
{
    return format == WOLD_BLOCKS_BC1 || format == WOLD_BLOCKS_BC1_OPAQUE ||
                   format == WOLD_BLOCKS_BC4
               ? 8
               : 16;
}

block_texels block_decode_bc7(const uint8_t block[16]);

/* Each is for one level, and returns the end of its blocks. Both sides hold all of it. */
const uint8_t *blocks_decode(wold_block_format format, const uint8_t *blocks, uint32_t width,
                             uint32_t height, uint8_t *rgba);
/* For BC1_OPAQUE, BC3 and BC5. */
uint8_t *blocks_encode(wold_block_format format, const uint8_t *rgba, uint32_t width,
                       uint32_t height, uint8_t *blocks);

#endif
