// Where each size of a layer lies in its image, and what it holds. `texel_px` is a power of two.
#include "features/blur/blur_gpu.h"
#include "scene/view.glsl"

const float COARSEST_TEXEL_PX = float(1 << (LAYER_LEVELS - 1));

// Circles of a smaller radius count as sharp.
const float SHARP_PX = 0.3;

// A tap reads no texel that is larger than this share of its distance.
const float TEXEL_PER_DISTANCE = 0.7;

vec2 level_origin(Layers layers, float texel_px)
{
    return texel_px > 1.0 ? vec2(layers.size_px.x * (1.0 - 2.0 / texel_px), layers.smaller_y)
                          : vec2(0.0);
}

// How far a pixel counts as blurred, in texels of this size. One that cannot reach as far as they
// are read from is left out of them, or its colour would make a halo.
float blurred_share(float radius_px, float texel_px)
{
    float whole_px = texel_px > 1.0 ? texel_px / TEXEL_PER_DISTANCE : 2.0 * SHARP_PX;
    return smoothstep(0.5 * whole_px, whole_px, radius_px);
}
