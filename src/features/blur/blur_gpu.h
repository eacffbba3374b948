/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_BLUR_BLUR_GPU_H
#define WOLD_FEATURES_BLUR_BLUR_GPU_H

#include "gpu/interop.h"

/* Finds the longest vector, in the first two channels, of each block of `span` texels. */
struct LongestArgs {
    uvec2 source_px;
    uvec2 span;
    uint source;
    uint result;
};
GPU_TYPE(LongestArgs)

struct ReachArgs {
    uvec2 tiles;
    float tile_px;
    int range;     /* in tiles */
    uint is_round; /* a vector is a disc's radius, and not half of a streak */
    uint longest;
    uint result;
};
GPU_TYPE(ReachArgs)

struct VelocityArgs {
    vec2 drawn_px; /* the size of the prepass */
    float shutter; /* in frames */
    float longest_px;
    uint depth;
    uint motion;
    uint result;
};
GPU_TYPE(VelocityArgs)

struct StreakArgs {
    float tile_px;
    float most_taps;
    float depth_texel_px;
    uint color;
    uint velocity;
    uint reach;
    uint result;
};
GPU_TYPE(StreakArgs)

struct FocusArgs {
    GPU_POINTER(uint) focus; /* a float: the inverse of the distance */
    vec2 drawn_px;
    float step; /* the share of the way that it moves */
    uint depth;
};
GPU_TYPE(FocusArgs)

struct CirclesArgs {
    GPU_POINTER(uint) focus;
    uint follows; /* the focus is that, and not `focus_per_m` */
    float focus_per_m;
    float focal_length_m;
    float radius_px_m; /* the radius of a point that is 1 per metre from a focus at infinity */
    float largest_px;
    vec2 drawn_px;
    uint depth;
    uint result;
};
GPU_TYPE(CirclesArgs)

/* The picture in layers, each at several sizes. One image holds all the sizes of a layer: the full
 * one on top, and the others below it from left to right. */
#define LAYER_LEVELS 5

struct Layers {
    /* Colour times the share of the texel that is in the layer, and that share. */
    uint nearer;  /* blurred, in front of the focus */
    uint rest;    /* all else */
    uint farther; /* blurred, behind the focus */
    /* For `nearer` and for `farther`: the share over the square of the radius in texels, and the
     * share. */
    uint widths;
    vec2 size_px;
    float smaller_y; /* where the smaller sizes start; 0 if the full one is left out */
};
GPU_TYPE(Layers)

struct LayersArgs {
    Layers layers;
    uint color;
    uint circles;
};
GPU_TYPE(LayersArgs)

struct BokehArgs {
    Layers layers;
    vec2 reach_uv_per_px;
    float most_taps;
    float texel_per_spacing; /* of taps. More gives smoother discs, and less gives crisper ones */
    float depth_texel_px;
    uint color;
    uint circles;
    uint reach;
    uint result;
};
GPU_TYPE(BokehArgs)

struct SmoothArgs {
    float radius_share; /* of each pixel's circle */
    uint bokeh;
    uint result;
};
GPU_TYPE(SmoothArgs)

#endif
