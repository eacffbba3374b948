/* Random numbers that repeat. */
#ifndef WOLD_SIM_SPOIL_CHANCE_H
#define WOLD_SIM_SPOIL_CHANCE_H

#include "base/maths.h"

typedef struct chance {
    uint32_t seed;
    uint64_t draws;
} chance;

static inline double chance_between(chance *dice, double low, double high)
{
    const uint64_t draw = dice->draws++;
    return mix_double(low, high,
                      hash_words(dice->seed, (uint32_t)draw, (uint32_t)(draw >> 32)) * 0x1p-32);
}

/* A whole number next to `mean`, which is right on average. */
static inline uint32_t chance_count(chance *dice, double mean)
{
    return mean > 0 ? (uint32_t)(mean + chance_between(dice, 0, 1)) : 0;
}

/* Of length 1. */
static inline dvec3 chance_direction(chance *dice)
{
    const double y = chance_between(dice, -1, 1);
    const double angle_rad = chance_between(dice, 0, 2 * PI);
    const double across = sqrt(1 - y * y);
    return (dvec3){across * cos(angle_rad), y, across * sin(angle_rad)};
}

#endif
