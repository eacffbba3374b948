/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_GRASS_GRASS_GPU_H
#define WOLD_FEATURES_GRASS_GRASS_GPU_H

#include "scene/land_gpu.h"
#include "scene/visible_gpu.h"

/* A tile has a site for a clump in each of so many squares a side. */
#define TILE_SQUARES 32U
#define TILE_CLUMPS (TILE_SQUARES * TILE_SQUARES)
#define CLUMP_QUADS 3U
#define GRASS_GROUP_SIZE 32U

struct GrassTile {
    vec2 corner_m; /* relative x and z */
    uint seed;
    uint slot;  /* in the buffers, which it keeps while it is in range */
    int level;  /* of the ground that it is placed on */
    uint fresh; /* it must be placed in this frame */
};
GPU_ARRAY_TYPE(GrassTile)

/* As it is placed, once. */
struct Clump {
    uint place;     /* within the tile, in 16 bits each */
    float height_m; /* of the ground, above the heightfield's centre */
    uint normal;    /* the triangle's x and z, in 16 bits each */
    uint traits;    /* width, height, hue and heading, in a byte each */
};
GPU_ARRAY_TYPE(Clump)

/* As it stands in one shot. */
struct Tuft {
    vec3 root_m;
    uint normal;
    uvec2 tip_m;   /* from the root, and then half the width, as half floats */
    uvec2 moved_m; /* of the tip; and in the top 16 bits, the hue and the heading */
};
GPU_ARRAY_TYPE(Tuft)

struct GrassArgs {
    GPU_POINTER(GrassTile) tiles;
    GPU_POINTER(Clump) clumps;
    GPU_POINTER(uint) clump_counts; /* for each slot */
    GPU_POINTER(Tuft) tufts;
    GPU_POINTER(vec4) benders; /* relative: each now, and then a frame ago */
    GPU_POINTER(DrawCommand) commands;
    GPU_POINTER(LandCounts) counts;
    Horizon horizon;
    vec2 heights_m;
    vec2 widths_m;
    float tile_m;
    float sway;
    float lean;
    uint blades;
    uint bender_count;
};
GPU_TYPE(GrassArgs)

#endif
