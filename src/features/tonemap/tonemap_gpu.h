/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_TONEMAP_TONEMAP_GPU_H
#define WOLD_FEATURES_TONEMAP_TONEMAP_GPU_H

#include "shading/lighting_gpu.h"

/* The values of wold_tone_map. */
#define CURVE_ACES 0U
#define CURVE_AGX 1U
#define CURVE_NEUTRAL 2U
#define CURVE_LINEAR 3U

/* The shader's variants. Without the last two it has only bloom, the curve and the overlay. */
#define TONEMAP_HDR10 1U
#define TONEMAP_LENS 2U
#define TONEMAP_FILM 4U

struct Lens {
    uint distortion;
    float distortion_scale;
    float aberration; /* from red to blue, as a share of the distance from the view axis */
    float sharpen;
    float bloom_threshold;
    uint glare;
    vec2 glare_uv_per_px;
    uint dirt;
    vec2 dirt_uv_per_px;
    float dirt_level;
    float dirt_gain;
    uint flare;
    float flare_gain;
    float vignette;
};
GPU_TYPE(Lens)

struct Grade {
    uint applies;
    vec3 balance[3]; /* columns */
    float contrast;
    float saturation;
    vec3 shadows;
    vec3 midtones;
    vec3 highlights;
    vec3 lift;
};
GPU_TYPE(Grade)

/* An input's place among the entries is (input - low) * scale. */
struct LutPart {
    uint size; /* 0 if there is none */
    vec3 low;
    vec3 scale;
};
GPU_TYPE(LutPart)

struct TonemapArgs {
    GPU_POINTER(vec3) lut; /* the curves' entries, and then the cube's */
    GPU_POINTER(Exposure) exposure;
    uvec2 size_px;
    uint color;
    uint bloom;
    uint result;
    uint curve;
    float bloom_share;
    float dither; /* the noise's span, in the signal */
    uint overlay;
    float paper_white_nits;
    float headroom; /* the peak over that */
    Lens lens;
    Grade grade;
    LutPart lut_curves;
    LutPart lut_cube;
    float lut_strength;
};
GPU_TYPE(TonemapArgs)

#endif
