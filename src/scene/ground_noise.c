#include "scene/ground_noise.h"

#include "base/maths.h"
#include "scene/ground_gpu.h"

enum {
    NOISE_OCTAVES = 4
};

/* Perlin's gradient noise, which tiles after `cells`. */
static double tiled_noise(uint32_t seed, uint32_t cells, double x, double y)
{
    double sum = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const uint32_t column = (uint32_t)x + corner % 2;
        const uint32_t row = (uint32_t)y + corner / 2;
        const uint32_t bits = hash_words(seed, column % cells, row % cells);
        const double dx = x - column;
        const double dy = y - row;
        sum += (((bits & 0xFFFF) / 32767.5 - 1) * dx + ((bits >> 16) / 32767.5 - 1) * dy) *
               ease_in_out(1 - fabs(dx)) * ease_in_out(1 - fabs(dy));
    }
    return sum;
}

static uint8_t byte_of(double signed_share)
{
    return (uint8_t)lround(127.5 + 127.5 * clamp_double(signed_share, -1, 1));
}

static void paint_noise_texel(uint32_t column, uint32_t row, uint8_t texel[4])
{
    const double nudge = 0.01;
    double sums[4] = {0};
    for (uint32_t octave = 0; octave < NOISE_OCTAVES; octave++) {
        const uint32_t cells = (uint32_t)GROUND_NOISE_CELLS << octave;
        const double x = (column + 0.5) * cells / GROUND_NOISE_PX + 0.37 * octave;
        const double y = (row + 0.5) * cells / GROUND_NOISE_PX + 0.61 * octave;
        const double height = tiled_noise(octave, cells, x, y);
        const double weight = 1.5 * pow(0.6, octave);
        sums[0] += 0.3 * (tiled_noise(octave, cells, x + nudge, y) - height) / nudge;
        sums[1] += 0.3 * (tiled_noise(octave, cells, x, y + nudge) - height) / nudge;
        sums[2] += weight * tiled_noise(NOISE_OCTAVES + octave, cells, x, y);
        sums[3] += weight * height;
    }
    for (size_t i = 0; i < 4; i++)
        texel[i] = byte_of(sums[i]);
}

void ground_noise_paint(uint8_t *texels)
{
    for (uint32_t i = 0; i < GROUND_NOISE_PX * GROUND_NOISE_PX; i++)
        paint_noise_texel(i % GROUND_NOISE_PX, i / GROUND_NOISE_PX, texels + 4 * (size_t)i);
}

float ground_noise_at(const uint8_t *texels, uint32_t channel, double u, double v)
{
    const double x = (u - floor(u) + 1) * GROUND_NOISE_PX - 0.5;
    const double y = (v - floor(v) + 1) * GROUND_NOISE_PX - 0.5;
    double sum = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        const size_t column = (size_t)x + corner % 2;
        const size_t row = (size_t)y + corner / 2;
        const size_t texel = row % GROUND_NOISE_PX * GROUND_NOISE_PX + column % GROUND_NOISE_PX;
        sum += texels[4 * texel + channel] * (1 - fabs(x - (double)column)) *
               (1 - fabs(y - (double)row));
    }
    return (float)(sum / 127.5 - 1);
}
