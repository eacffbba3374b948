#include "frame/sampling.h"

#include "base/maths.h"

enum {
    METERING_SIDE_PX = 192,
    BEST_ANISOTROPY = 16
};

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    while (b) {
        const uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A lattice with one sample in each of `count` rows and columns, so that near-level and
 * near-upright edges get every shade. A step near the golden section spreads it best. */
sample_pattern sample_of(uint32_t index, uint32_t count)
{
    uint32_t step = (uint32_t)lround(count * 0.381966);
    while (common_divisor(count, step) != 1)
        step++;
    /* The pixel's box filters textures too, so they may be sharper, by at most one level. */
    return (sample_pattern){
        {(float)((index + 0.5) / count - 0.5),
         (float)(((index * step + step / 2) % count + 0.5) / count - 0.5)},
        (float)fmax(-0.25 * log2(count), -1),
        index,
        count,
    };
}

/* Halton's sequence in bases 2 and 3, shifted so that its mean is the pixel's centre. */
sample_pattern temporal_sample(uint32_t frame, float scale)
{
    const uint32_t count = 8U << (uint32_t)lroundf(-2 * log2f(scale));
    const uint32_t index = frame % count;
    return (sample_pattern){{(float)(radical_inverse((index + 1) % count, 2) + 0.5 / count - 0.5),
                             (float)(radical_inverse(index + 1, 3) - 0.5)},
                            log2f(scale) - 0.5F,
                            index % 8,
                            8};
}

uvec2 scaled_size(uvec2 size_px, float scale)
{
    return (uvec2){(uint32_t)ceilf((float)size_px.x * scale),
                   (uint32_t)ceilf((float)size_px.y * scale)};
}

uvec2 metering_size(uvec2 size_px)
{
    const uint32_t divisor = divide_up(max_u32(size_px.x, size_px.y), METERING_SIDE_PX);
    return (uvec2){divide_up(size_px.x, divisor), divide_up(size_px.y, divisor)};
}

uint32_t anisotropy_for(const wold_quality_desc *quality, wold_device_kind device, bool still)
{
    if (quality->anisotropy)
        return quality->anisotropy;
    return device == WOLD_DEVICE_CPU && !still ? 1 : BEST_ANISOTROPY;
}
