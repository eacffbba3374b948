/* The tile of noise that bumps, frays and mottles the ground: GROUND_NOISE_PX square, in RGBA. */
#ifndef WOLD_SCENE_GROUND_NOISE_H
#define WOLD_SCENE_GROUND_NOISE_H

#include <stdint.h>

void ground_noise_paint(uint8_t *texels);

/* One channel, from -1 to 1, as a shader reads it from close by. */
float ground_noise_at(const uint8_t *texels, uint32_t channel, double u, double v);

#endif
