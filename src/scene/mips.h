/* A texture's mip chain, in the format that the device stores. No GPU is involved. */
#ifndef WOLD_SCENE_MIPS_H
#define WOLD_SCENE_MIPS_H

#include <wold/texture.h>

typedef struct mip_chain {
    void *texels;       /* every level, largest first; free() it */
    size_t texel_bytes; /* four bytes, or four half floats for WOLD_TEXTURE_FLOAT32 */
    uint32_t levels;
    float scale; /* what a stored value of 1 stands for */
    float mean_color[3];
} mip_chain;

/* `desc` must be valid. False when out of memory. */
bool mip_chain_build(const wold_texture_desc *desc, mip_chain *chain);

typedef struct texel_box {
    uint32_t first[2], end[2];
} texel_box;

/* For levels of four linear bytes a texel. It makes the part of `smaller` that depends on a part of
 * `larger` again, and returns which that is. */
texel_box mip_halve_part(const uint8_t *larger, uint32_t width, uint32_t height, texel_box part,
                         uint8_t *smaller);

#endif
