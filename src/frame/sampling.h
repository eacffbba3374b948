/* Where and how finely a frame samples the scene. */
#ifndef WOLD_FRAME_SAMPLING_H
#define WOLD_FRAME_SAMPLING_H

#include "gpu/interop.h"

#include <wold/view.h>

typedef struct sample_pattern {
    vec2 jitter_px;
    float mip_bias;
    uint32_t index, count;
} sample_pattern;

#define SAMPLE_AT_CENTER ((sample_pattern){{0, 0}, 0, 0, 1})

/* The samples of a still cover the pixel evenly, and their mean is its centre. */
sample_pattern sample_of(uint32_t index, uint32_t count);

/* A live frame's, for TAA. They repeat after 8 frames, or after more if `scale` is under 1. */
sample_pattern temporal_sample(uint32_t frame, float scale);

uvec2 scaled_size(uvec2 size_px, float scale);

/* A small picture of about the same shape. */
uvec2 metering_size(uvec2 size_px);

uint32_t anisotropy_for(const wold_quality_desc *quality, wold_device_kind device, bool still);

#endif
