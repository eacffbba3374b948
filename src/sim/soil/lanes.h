/* The soil's time goes on loops over cells. So cells are taken in groups, and each loop over a
 * group is free of branches and calls, for the compiler to vectorise. These functions suit that. */
#ifndef WOLD_SIM_SOIL_LANES_H
#define WOLD_SIM_SOIL_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define SOIL_LANES 16

/* For a static function that much time goes on: it gets a second copy, which the loader picks on
 * processors with AVX2. That has no fused multiply-add, so both give the same bits. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SOIL_WIDE __attribute__((target_clones("avx2", "default"), flatten))
#else
#define SOIL_WIDE
#endif

/* Both give `b` if either is NaN. */
static inline float soil_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float soil_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float soil_clamp(float value, float low, float high)
{
    return soil_min(soil_max(value, low), high);
}

static inline float soil_saturate(float value)
{
    return soil_clamp(value, 0, 1);
}

static inline float soil_mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float soil_smoothstep(float from, float to, float value)
{
    const float t = soil_saturate((value - from) / (to - from));
    return t * t * (3 - 2 * t);
}

static inline int32_t soil_round(float value)
{
    return (int32_t)(value + copysignf(0.5F, value));
}

/* x to the n, for a positive x, within 2 parts in 100,000. Unlike powf() it can be vectorised. */
static inline float soil_power(float x, float n)
{
    /* x is 2^exponent * m, with m near 1; and ln m = 2 artanh((m - 1) / (m + 1)). */
    int32_t bits = 0;
    memcpy(&bits, &x, sizeof bits);
    const int32_t exponent = (bits + 0x004AFB0D) / 0x800000 - 127;
    bits -= exponent * 0x800000;
    memcpy(&x, &bits, sizeof x);
    const float t = (x - 1) / (x + 1);
    const float log2 = n * ((float)exponent + t * (2.88539F + t * t * (0.961797F + t * t * 0.59F)));

    const int32_t whole = (int32_t)(log2 + 127.5F);
    const float f = (log2 - (float)(whole - 127)) * 0.693147F;
    bits = whole * 0x800000;
    memcpy(&x, &bits, sizeof x);
    return x * (1 + f * (1 + f * (0.5F + f * (0.16767F + f * 0.0417F))));
}

#endif
