/* Decoding is for the devices that lack a format, and for whatever needs texels on the host. */
#include "scene/blocks.h"

#include "base/maths.h"
#include "base/report.h"

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

static uint64_t load_bytes(const uint8_t *bytes, size_t count)
{
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

/* Two ends in 5, 6 and 5 bits, and two bits for each texel. In BC1 the order of the ends chooses
 * between four colours, and three and a hole. */
static void decode_colors(wold_block_format format, const uint8_t *block, block_texels *texels)
{
    const uint64_t ends[2] = {load_bytes(block, 2), load_bytes(block + 2, 2)};
    const bool has_hole = block_bytes(format) == 8 && ends[0] <= ends[1];
    uint8_t colors[4][4];
    memset(colors, 255, sizeof colors);
    for (size_t channel = 0; channel < 3; channel++) {
        const unsigned bits = channel == 1 ? 6 : 5;
        const unsigned shift = (const unsigned[]){11, 5, 0}[channel];
        for (size_t end = 0; end < 2; end++) {
            const uint64_t value = (ends[end] >> shift) % (1U << bits);
            colors[end][channel] = (uint8_t)(value << (8 - bits) | value >> (2 * bits - 8));
        }
        const int a = colors[0][channel];
        const int b = colors[1][channel];
        colors[2][channel] = (uint8_t)(has_hole ? (a + b) / 2 : (2 * a + b + 1) / 3);
        colors[3][channel] = (uint8_t)(has_hole ? 0 : (a + 2 * b + 1) / 3);
    }
    if (has_hole && format == WOLD_BLOCKS_BC1)
        colors[3][3] = 0;
    const uint64_t indices = load_bytes(block + 4, 4);
    for (size_t i = 0; i < 16; i++)
        memcpy(texels->rgba[i], colors[indices >> 2 * i & 3], 4);
}

/* Two ends, and three bits for each texel. Their order chooses between eight steps, and six with 0
 * and 255. */
static void decode_channel(const uint8_t *block, size_t channel, block_texels *texels)
{
    const int steps = block[0] > block[1] ? 7 : 5;
    uint8_t values[8] = {block[0], block[1], 0, 0, 0, 0, 0, 255};
    for (int i = 1; i < steps; i++)
        values[i + 1] = (uint8_t)(((steps - i) * block[0] + i * block[1] + steps / 2) / steps);
    const uint64_t indices = load_bytes(block + 2, 6);
    for (size_t i = 0; i < 16; i++)
        texels->rgba[i][channel] = values[indices >> 3 * i & 7];
}

static block_texels decode_block(wold_block_format format, const uint8_t *block)
{
    if (format == WOLD_BLOCKS_BC7)
        return block_decode_bc7(block);
    block_texels texels;
    memset(&texels, 255, sizeof texels);
    if (format == WOLD_BLOCKS_BC4) {
        for (size_t channel = 0; channel < 3; channel++)
            decode_channel(block, channel, &texels);
    } else if (format == WOLD_BLOCKS_BC5) {
        decode_channel(block, 0, &texels);
        decode_channel(block + 8, 1, &texels);
    } else {
        decode_colors(format, block + block_bytes(format) - 8, &texels);
    }
    if (format == WOLD_BLOCKS_BC3)
        decode_channel(block, 3, &texels);
    for (size_t i = 0; format == WOLD_BLOCKS_BC2 && i < 16; i++)
        texels.rgba[i][3] = (uint8_t)(17 * (block[i / 2] >> i % 2 * 4 & 15));
    return texels;
}

const uint8_t *blocks_decode(wold_block_format format, const uint8_t *blocks, uint32_t width,
                             uint32_t height, uint8_t *rgba)
{
    for (uint32_t y = 0; y < height; y += 4) {
        for (uint32_t x = 0; x < width; x += 4, blocks += block_bytes(format)) {
            const block_texels texels = decode_block(format, blocks);
            for (uint32_t row = 0; row < min_u32(height - y, 4); row++)
                memcpy(rgba + 4 * ((size_t)(y + row) * width + x),
                       (const uint8_t *)&texels + 16 * row, 4 * min_u32(width - x, 4));
        }
    }
    return blocks;
}

static void encode_block(wold_block_format format, const block_texels *texels, uint8_t *block)
{
    if (format != WOLD_BLOCKS_BC5) {
        stb_compress_dxt_block(block, (const uint8_t *)texels, format == WOLD_BLOCKS_BC3,
                               STB_DXT_HIGHQUAL);
        return;
    }
    for (size_t channel = 0; channel < 2; channel++) {
        uint8_t values[16];
        for (size_t i = 0; i < 16; i++)
            values[i] = texels->rgba[i][channel];
        stb_compress_bc4_block(block + 8 * channel, values);
    }
}

uint8_t *blocks_encode(wold_block_format format, const uint8_t *rgba, uint32_t width,
                       uint32_t height, uint8_t *blocks)
{
    for (uint32_t y = 0; y < height; y += 4) {
        for (uint32_t x = 0; x < width; x += 4, blocks += block_bytes(format)) {
            block_texels texels;
            for (uint32_t i = 0; i < 16; i++) {
                const size_t row = min_u32(y + i / 4, height - 1);
                memcpy(texels.rgba[i], rgba + 4 * (row * width + min_u32(x + i % 4, width - 1)), 4);
            }
            encode_block(format, &texels, blocks);
        }
    }
    return blocks;
}

size_t wold_blocks_size(wold_block_format format, uint32_t width, uint32_t height, uint32_t levels)
{
    const uint32_t longer = max_u32(width, height);
    if (format < WOLD_BLOCKS_BC1 || format > WOLD_BLOCKS_BC7 || !width || !height ||
        longer > WOLD_MAX_TEXTURE_SIZE || levels > floor_log2(longer) + 1)
        return 0;
    size_t count = 0;
    for (uint32_t level = 0; level < levels; level++)
        count += (size_t)divide_up(max_u32(width >> level, 1), 4) *
                 divide_up(max_u32(height >> level, 1), 4);
    return count * block_bytes(format);
}

wold_result wold_blocks_decode(wold_block_format format, const void *blocks, size_t size_bytes,
                               uint32_t width, uint32_t height, wold_log log, void *pixels)
{
    if (!blocks || !pixels)
        return report_null(&log, "`blocks` or `pixels`");
    const size_t needed_bytes = wold_blocks_size(format, width, height, 1);
    checker check = {&log, NULL, WOLD_OK};
    check_that(&check, needed_bytes > 0, "the format, the width or the height is out of range");
    check_that(&check, needed_bytes <= size_bytes, "there are too few blocks for that size");
    if (check.result == WOLD_OK)
        blocks_decode(format, blocks, width, height, pixels);
    return check.result;
}
