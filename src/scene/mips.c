/* Each level is the area-weighted mean of the one above, in linear light and in floats, so odd
 * sizes lose no texel and rounding does not build up.
 * Alpha-test coverage: Castaño, "Computing Alpha Mipmaps" (2010). */
#include "scene/mips.h"

#include "base/maths.h"

#include <stdlib.h>

#define SRGB_STEPS 16384
#define ALPHA_BINS 1024
#define ALPHA_SAMPLES 16384

/* Lets fully transparent texels keep a colour, without tinting their visible neighbours. */
static const float least_weight = 1e-4F;

typedef struct texel {
    float v[4];
} texel;

typedef struct level {
    texel *texels; /* null for the first, which is read from the caller's pixels */
    uint32_t width, height;
} level;

typedef struct builder {
    const wold_texture_desc *desc;
    float linear_of_byte[256];
    uint8_t byte_of_linear[SRGB_STEPS + 1];
    bool weigh_by_alpha, masked;
    double coverage; /* if it is masked */
    float stored_per_given;
} builder;

static double srgb_to_linear(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static void fill_tables(builder *b)
{
    const bool srgb = b->desc->format == WOLD_TEXTURE_SRGB8;
    uint32_t step = 0;
    for (uint32_t byte = 0; byte < 256; byte++) {
        const double value = byte / 255.0;
        const double border = (byte + 0.5) / 255;
        b->linear_of_byte[byte] = (float)(srgb ? srgb_to_linear(value) : value);
        const double end = (srgb ? srgb_to_linear(border) : border) * SRGB_STEPS;
        for (; step <= SRGB_STEPS && step < end; step++)
            b->byte_of_linear[step] = (uint8_t)byte;
    }
}

static texel read_texel(const builder *b, const level *from, size_t index)
{
    if (from->texels)
        return from->texels[index];
    if (b->desc->format == WOLD_TEXTURE_FLOAT32) {
        const float *given = (const float *)b->desc->pixels + 4 * index;
        return (texel){{given[0], given[1], given[2], 1}};
    }
    const uint8_t *bytes = (const uint8_t *)b->desc->pixels + 4 * index;
    return (texel){{b->linear_of_byte[bytes[0]], b->linear_of_byte[bytes[1]],
                    b->linear_of_byte[bytes[2]], (float)bytes[3] * (1.0F / 255)}};
}

/* The texels of a row or column that one texel of the next level covers, and its share of each. */
typedef struct footprint {
    uint32_t first, count;
    float shares[3];
} footprint;

static footprint footprint_of(uint32_t index, uint32_t larger_size)
{
    if (larger_size == 1)
        return (footprint){0, 1, {1, 0, 0}};
    if (larger_size % 2 == 0)
        return (footprint){2 * index, 2, {0.5F, 0.5F, 0}};
    const uint32_t size = larger_size / 2;
    const float part = 1 / (float)larger_size;
    return (footprint){
        2 * index,
        3,
        {(float)(size - index) * part, (float)size * part, (float)(index + 1) * part}};
}

static texel average(const builder *b, const level *from, footprint columns, footprint rows)
{
    texel sum = {{0}};
    float color_weight = 0;
    for (uint32_t y = 0; y < rows.count; y++) {
        for (uint32_t x = 0; x < columns.count; x++) {
            const texel t =
                read_texel(b, from, (size_t)(rows.first + y) * from->width + columns.first + x);
            const float share = rows.shares[y] * columns.shares[x];
            const float weight = b->weigh_by_alpha ? share * (t.v[3] + least_weight) : share;
            for (int channel = 0; channel < 3; channel++)
                sum.v[channel] += weight * t.v[channel];
            sum.v[3] += share * t.v[3];
            color_weight += weight;
        }
    }
    for (int channel = 0; channel < 3; channel++)
        sum.v[channel] /= color_weight;
    return sum;
}

static level halve(const builder *b, const level *from)
{
    level to = {NULL, max_u32(from->width / 2, 1), max_u32(from->height / 2, 1)};
    to.texels = calloc((size_t)to.width * to.height, sizeof(texel));
    for (uint32_t y = 0; to.texels && y < to.height; y++) {
        const footprint rows = footprint_of(y, from->height);
        for (uint32_t x = 0; x < to.width; x++)
            to.texels[(size_t)y * to.width + x] =
                average(b, from, footprint_of(x, from->width), rows);
    }
    return to;
}

static void average_bytes(const uint8_t *larger, uint32_t width, footprint columns, footprint rows,
                          uint8_t *out)
{
    float sums[4] = {0};
    for (uint32_t y = 0; y < rows.count; y++) {
        const uint8_t *bytes = larger + 4 * ((size_t)(rows.first + y) * width + columns.first);
        for (size_t x = 0; x < columns.count; x++)
            for (size_t channel = 0; channel < 4; channel++)
                sums[channel] += rows.shares[y] * columns.shares[x] * (float)bytes[4 * x + channel];
    }
    for (size_t channel = 0; channel < 4; channel++)
        out[channel] = (uint8_t)lrintf(sums[channel]);
}

texel_box mip_halve_part(const uint8_t *larger, uint32_t width, uint32_t height, texel_box part,
                         uint8_t *smaller)
{
    const uint32_t sizes[2] = {max_u32(width / 2, 1), max_u32(height / 2, 1)};
    for (int axis = 0; axis < 2; axis++) {
        part.first[axis] = (max_u32(part.first[axis], 1) - 1) / 2;
        part.end[axis] = min_u32(divide_up(part.end[axis], 2), sizes[axis]);
    }
    for (uint32_t y = part.first[1]; y < part.end[1]; y++) {
        const footprint rows = footprint_of(y, height);
        for (uint32_t x = part.first[0]; x < part.end[0]; x++)
            average_bytes(larger, width, footprint_of(x, width), rows,
                          smaller + 4 * ((size_t)y * sizes[0] + x));
    }
    return part;
}

/* From -0.5 to 0.5, in Bayer's order. */
static float dither_at(const level *mip, size_t index)
{
    static const uint8_t order[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return ((float)order[index / mip->width % 4][index % mip->width % 4] - 7.5F) / 16;
}

/* A regular pattern, such as a fence's, averages to one value, which would pass everywhere or
 * nowhere. So partial alphas are spread a little. */
static float tested_alpha(const builder *b, const level *mip, size_t index)
{
    const float alpha = read_texel(b, mip, index).v[3];
    return mip->texels ? alpha + 0.4F * alpha * (1 - alpha) * dither_at(mip, index) : alpha;
}

/* As a sampler gives it, at one of the places of Roberts' R2 sequence. Coverage is counted in
 * these, since a lone texel that just passes covers almost nothing. */
static float sampled_alpha(const builder *b, const level *mip, size_t sample)
{
    const double x = fmod(0.7548776662466927 * (double)sample, 1) * mip->width;
    const double y = fmod(0.5698402909980532 * (double)sample, 1) * mip->height;
    double sum = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        const size_t column = (size_t)x + corner % 2;
        const size_t row = (size_t)y + corner / 2;
        sum += tested_alpha(b, mip, row % mip->height * mip->width + column % mip->width) *
               (1 - fabs(x - (double)column)) * (1 - fabs(y - (double)row));
    }
    return (float)sum;
}

static double given_coverage(const builder *b)
{
    const level given = {NULL, b->desc->width, b->desc->height};
    size_t passing = 0;
    for (size_t i = 0; i < ALPHA_SAMPLES; i++)
        passing += sampled_alpha(b, &given, i) >= b->desc->alpha_cutoff;
    return (double)passing / ALPHA_SAMPLES;
}

/* The factor on alpha that brings the share of passing samples closest to the given one's. */
static float alpha_gain(const builder *b, const level *mip)
{
    const size_t count = ALPHA_SAMPLES;
    const double coverage = b->coverage;
    const float cutoff = b->desc->alpha_cutoff;
    size_t bins[ALPHA_BINS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        bins[lrintf(sampled_alpha(b, mip, i) * ALPHA_BINS)]++;

    /* Of thresholds that are equally good, the one nearest the cutoff changes least. A threshold
     * that nothing passes would make a plant vanish, so it counts as worse than any other. */
    double best_cost = HUGE_VAL;
    float best_threshold = cutoff;
    size_t passing = 0;
    for (uint32_t bin = ALPHA_BINS; bin > 0; bin--) {
        passing += bins[bin];
        const float threshold = ((float)bin - 0.5F) / ALPHA_BINS;
        const double cost = fabs((double)passing - coverage * (double)count) +
                            (passing == 0 && coverage > 0 ? (double)count : 0) +
                            0.1 * fabsf(threshold - cutoff);
        if (cost < best_cost) {
            best_cost = cost;
            best_threshold = threshold;
        }
    }
    return cutoff / best_threshold;
}

static void write_bytes(const builder *b, const level *mip, uint8_t *bytes)
{
    const float gain = b->masked ? alpha_gain(b, mip) : 1;
    for (size_t i = 0; i < (size_t)mip->width * mip->height; i++) {
        const float *v = mip->texels[i].v;
        for (size_t channel = 0; channel < 3; channel++)
            bytes[4 * i + channel] = b->byte_of_linear[lrintf(v[channel] * SRGB_STEPS)];
        const float alpha = b->masked ? tested_alpha(b, mip, i) * gain : v[3];
        bytes[4 * i + 3] = alpha < 1 ? (uint8_t)lrintf(alpha * 255) : 255;
    }
}

static void write_halves(const builder *b, const level *mip, uint16_t *halves)
{
    for (size_t i = 0; i < (size_t)mip->width * mip->height; i++) {
        const texel t = read_texel(b, mip, i);
        for (size_t channel = 0; channel < 3; channel++)
            halves[4 * i + channel] = half_of(t.v[channel] * b->stored_per_given);
        halves[4 * i + 3] = half_of(1);
    }
}

/* A power of two that puts the brightest value near the top of a half float's range. */
static float range_scale(const wold_texture_desc *desc)
{
    const float *values = desc->pixels;
    float peak = 1e-20F;
    for (size_t i = 0; i < (size_t)desc->width * desc->height * 4; i++)
        if (i % 4 != 3 && values[i] > peak)
            peak = values[i];
    return ldexpf(1, ilogbf(peak) - 14);
}

static bool fill_levels(const builder *b, mip_chain *chain)
{
    const wold_texture_desc *desc = b->desc;
    const bool floats = desc->format == WOLD_TEXTURE_FLOAT32;
    uint8_t *out = chain->texels;
    level mip = {NULL, desc->width, desc->height};
    for (uint32_t i = 0; i < chain->levels; i++) {
        if (i > 0) {
            const level smaller = halve(b, &mip);
            free(mip.texels);
            mip = smaller;
            if (!mip.texels)
                return false;
        }
        const size_t level_bytes = (size_t)mip.width * mip.height * chain->texel_bytes;
        if (floats)
            write_halves(b, &mip, (void *)out);
        else if (i == 0)
            memcpy(out, desc->pixels, level_bytes);
        else
            write_bytes(b, &mip, out);
        out += level_bytes;
    }
    const texel mean = read_texel(b, &mip, 0);
    memcpy(chain->mean_color, mean.v, sizeof chain->mean_color);
    free(mip.texels);
    return true;
}

bool mip_chain_build(const wold_texture_desc *desc, mip_chain *chain)
{
    const bool floats = desc->format == WOLD_TEXTURE_FLOAT32;
    *chain = (mip_chain){
        .texel_bytes = floats ? 8 : 4,
        .levels = floor_log2(max_u32(desc->width, desc->height)) + 1,
        .scale = floats ? range_scale(desc) : 1,
    };
    size_t texel_count = (size_t)desc->width * desc->height;
    for (uint32_t i = 1; i < chain->levels; i++)
        texel_count += (size_t)max_u32(desc->width >> i, 1) * max_u32(desc->height >> i, 1);
    chain->texels = malloc(texel_count * chain->texel_bytes);

    builder b = {.desc = desc,
                 .weigh_by_alpha = desc->alpha_mode != WOLD_ALPHA_OPAQUE,
                 .stored_per_given = 1 / chain->scale};
    b.masked = !floats && desc->alpha_mode == WOLD_ALPHA_MASK && desc->alpha_cutoff > 0;
    fill_tables(&b);
    b.coverage = b.masked ? given_coverage(&b) : 0;
    if (chain->texels && fill_levels(&b, chain)) {
        /* Fewer than 4 by 4 texels cannot hold a share, and would make distant leaves solid. */
        if (b.masked && b.coverage < 0.9 && chain->levels > 3)
            chain->levels -= 2;
        return true;
    }
    free(chain->texels);
    chain->texels = NULL;
    return false;
}
