/* BC7, which Vulkan's data format specification calls BPTC. */
#include "scene/blocks.h"

/* The widths of a block's fields, in bits and in the order they are stored, but for `subsets`. */
typedef struct mode {
    uint8_t subsets, partition, rotation, selector, color, alpha, low_for_end, low_for_subset;
    uint8_t indices[2];
} mode;

static const mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 1, 0, {3, 0}}, {2, 6, 0, 0, 6, 0, 0, 1, {3, 0}},
    {3, 6, 0, 0, 5, 0, 0, 0, {2, 0}}, {2, 6, 0, 0, 7, 0, 1, 0, {2, 0}},
    {1, 0, 2, 1, 5, 6, 0, 0, {2, 3}}, {1, 0, 2, 0, 7, 8, 0, 0, {2, 2}},
    {1, 0, 0, 0, 7, 7, 1, 0, {4, 0}}, {2, 6, 0, 0, 5, 5, 1, 0, {2, 0}},
};

/* For each partition: every texel's subset, in one bit or in two; and a bit for each anchor, whose
 * index is stored without its top bit. */
static const uint16_t two_subsets[64] = {
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
static const uint16_t two_anchors[64] = {
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001,
    0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101,
    0x0101, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005, 0x0101, 0x0101, 0x0005, 0x0005, 0x8001,
    0x8001, 0x0041, 0x0101, 0x0005, 0x0101, 0x8001, 0x8001, 0x0005, 0x0101, 0x0005, 0x0005,
    0x0005, 0x8001, 0x8001, 0x0041, 0x0041, 0x0005, 0x0041, 0x0101, 0x8001, 0x8001, 0x0005,
    0x0005, 0x8001, 0x8001, 0x8001, 0x8001, 0x8001, 0x0005, 0x0005, 0x8001};
static const uint32_t three_subsets[64] = {
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};
static const uint16_t three_anchors[64] = {
    0x8009, 0x0109, 0x8101, 0x8009, 0x8101, 0x8009, 0x8009, 0x8101, 0x8101, 0x8101, 0x8041,
    0x8041, 0x8041, 0x8021, 0x8009, 0x0109, 0x8009, 0x0109, 0x8101, 0x8009, 0x8009, 0x0109,
    0x8041, 0x0501, 0x0029, 0x8101, 0x0141, 0x0441, 0x8101, 0x8021, 0x8401, 0x8101, 0x8101,
    0x8009, 0x8009, 0x0421, 0x0441, 0x0501, 0x0301, 0x8401, 0x8041, 0x8009, 0x8101, 0x8021,
    0x8009, 0x8041, 0x8041, 0x8101, 0x8009, 0x8009, 0x8021, 0x8021, 0x8021, 0x8101, 0x8021,
    0x8401, 0x8021, 0x8401, 0x8101, 0xA001, 0x8009, 0x9001, 0x8009, 0x0109};

typedef struct bit_reader {
    const uint8_t *bytes;
    uint32_t position;
} bit_reader;

/* Up to 8 bits. */
static uint32_t take(bit_reader *reader, uint32_t count)
{
    const uint32_t first = reader->position / 8;
    const uint32_t pair = reader->bytes[first % 16] | (uint32_t)reader->bytes[(first + 1) % 16]
                                                          << 8;
    const uint32_t value = (pair >> reader->position % 8) % (1U << count);
    reader->position += count;
    return value;
}

/* Two for each subset, widened to 8 bits. */
static void read_ends(bit_reader *reader, const mode *m, uint32_t ends[6][4])
{
    const uint32_t low_bits = (uint32_t)m->low_for_end + m->low_for_subset;
    for (size_t channel = 0; channel < 4; channel++)
        for (size_t end = 0; end < 2U * m->subsets; end++)
            ends[end][channel] = take(reader, channel < 3 ? m->color : m->alpha);
    uint32_t low = 0;
    for (size_t end = 0; end < 2U * m->subsets; end++) {
        if (m->low_for_end || end % 2 == 0)
            low = take(reader, low_bits);
        for (size_t channel = 0; channel < 4; channel++) {
            const uint32_t bits = (channel < 3 ? m->color : m->alpha) + low_bits;
            const uint32_t top = (ends[end][channel] << low_bits | low) << (8 - bits);
            ends[end][channel] = channel < 3 || m->alpha ? top | top >> bits : 255;
        }
    }
}

/* Each texel's share of its second end, in 64ths. */
static void read_weights(bit_reader *reader, uint32_t bits, uint32_t anchors, uint32_t weights[16])
{
    const uint32_t last = (1U << bits) - 1;
    for (uint32_t i = 0; i < 16; i++)
        weights[i] = (64 * take(reader, bits - (anchors >> i & 1)) + last / 2) / last;
}

block_texels block_decode_bc7(const uint8_t block[16])
{
    block_texels texels = {{{0}}};
    bit_reader reader = {block, 0};
    if (block[0] == 0) /* a reserved mode */
        return texels;
    const mode *m = modes;
    while (!take(&reader, 1))
        m++;
    const uint32_t partition = take(&reader, m->partition);
    const uint32_t rotation = take(&reader, m->rotation);
    const uint32_t selector = take(&reader, m->selector);
    uint32_t ends[6][4] = {{0}};
    read_ends(&reader, m, ends);

    const uint32_t anchors[] = {1, two_anchors[partition], three_anchors[partition]};
    uint32_t weights[2][16];
    read_weights(&reader, m->indices[0], anchors[m->subsets - 1], weights[0]);
    if (m->indices[1])
        read_weights(&reader, m->indices[1], 1, weights[1]);
    else
        memcpy(weights[1], weights[0], sizeof weights[0]);

    for (uint32_t i = 0; i < 16; i++) {
        const uint32_t subsets[] = {0, (uint32_t)two_subsets[partition] >> i & 1,
                                    three_subsets[partition] >> 2 * i & 3};
        const uint32_t end = 2 * subsets[m->subsets - 1];
        for (uint32_t channel = 0; channel < 4; channel++) {
            /* Rotation swaps alpha with one of the others. */
            const uint32_t other = (rotation + 3) % 4;
            const uint32_t place = channel == 3 ? other : channel == other ? 3 : channel;
            const uint32_t weight = weights[(channel == 3) != (selector == 1)][i];
            texels.rgba[i][place] = (uint8_t)(((64 - weight) * ends[end][channel] +
                                               weight * ends[end + 1][channel] + 32) /
                                              64);
        }
    }
    return texels;
}
