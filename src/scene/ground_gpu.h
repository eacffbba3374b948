/* A terrain as shaders see it. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_GROUND_GPU_H
#define WOLD_SCENE_GROUND_GPU_H

#include "scene/mud_gpu.h"

/* Level L has every 2^L-th vertex of the heightfield, and its last ones. It is streamed in chunks,
 * and drawn in patches. The last level is one chunk. */
#define GROUND_LEVELS 15
#define CHUNK_CELLS 64
#define PATCH_CELLS 16

/* A chunk's words: the height of each vertex; its normal's x and z, in 16 bits each; and a pyramid
 * of least and greatest heights, over squares of 2 cells and so on up to a patch. */
#define CHUNK_SIDE (CHUNK_CELLS + 1)
#define CHUNK_NORMALS (CHUNK_SIDE * CHUNK_SIDE)
#define CHUNK_TOP_MIP 4
#define CHUNK_BOUNDS(mip) (2 * CHUNK_NORMALS + 8 * ((1 << 10) - (1 << (12 - 2 * (mip)))) / 3)
#define CHUNK_WORDS CHUNK_BOUNDS(CHUNK_TOP_MIP + 1)

/* The height of a void, and the least height of a square that has one. */
#define GROUND_VOID (-1e30F)

/* Each level's table of chunks is so many a side, and wraps around. */
#define GROUND_PAGES 64

/* A level's patches lie within so many of its cells beyond its reach: its parents' diagonal. */
#define PATCH_OVERHANG 46.0F

/* Distances are from the focus, in cells of level 0. */
struct GroundLevel {
    float reach;    /* of its detail; below 0 if it is not drawn */
    float resident; /* its chunks are loaded so far */
    /* It morphs into the next level by a distance that includes the lift. */
    float morph_start;
    float morph_per_cell;
};
GPU_TYPE(GroundLevel)

/* A "spot" is a place on the grid, in cells from `origin`, which keeps it precise. */
struct GroundGrid {
    GPU_POINTER(uint) chunks;
    GPU_POINTER(uint) pages; /* each chunk's first word */
    MudField mud;
    GroundLevel levels[GROUND_LEVELS];
    ivec2 origin; /* a vertex */
    ivec2 last;
    vec2 focus; /* a spot */
    vec2 cell_m;
    vec3 origin_m; /* relative, at a height of 0 */
    float lift;    /* of the camera above all ground, in cells */
    uint unused;
    int level_count; /* 0 without a terrain */
};
GPU_INNER_TYPE(GroundGrid, level_count)

#define GROUND_LAYERS 8U

/* Far ground shows a layer's textures this much larger. */
#define LAYER_FAR_SCALE 13.0F
/* Noise chooses where to shift them, and repeats after so many tiles. */
#define LAYER_NOISE_TILES 16.0F

/* A range of values, whose ends fade over `blend`. */
struct Band {
    float low;
    float high;
    float blend;
};
GPU_TYPE(Band)

struct GroundLayer {
    /* Its rules, which grass and plants are placed by. */
    Band slope_deg;
    Band height_m; /* above the heightfield's centre */
    float cover;
    float ragged;
    float grass;

    uint color; /* bindless indices; 0 if there is none */
    uint surface;

    vec3 tint;
    vec3 mean_color; /* of the texture */
    vec3 eye_tiles;  /* where in its pattern the camera is */
    float tiles_per_m;
    float roughness;
    float relief_m;
    float variation;
    uint semantic_class; /* 0 if none is given */
};
GPU_TYPE(GroundLayer)

GPU_FUNCTION float band_ramp(float inside, float blend)
{
    const float t = 0.5F + inside / blend;
    return t <= 0.0F ? 0.0F : t >= 1.0F ? 1.0F : t * t * (3.0F - 2.0F * t);
}

GPU_FUNCTION float band_share(Band band, float value, float shift)
{
    value += shift * band.blend;
    return band_ramp(value - band.low, band.blend) * band_ramp(band.high - value, band.blend);
}

/* How far a layer covers those before it. `noise` is about -1 to 1. */
GPU_FUNCTION float layer_cover(GroundLayer layer, float slope_deg, float height_m, float mask,
                               float noise)
{
    return layer.cover * mask * band_share(layer.slope_deg, slope_deg, noise * layer.ragged) *
           band_share(layer.height_m, height_m, noise * layer.ragged);
}

/* The noise has slopes in red and green, their heights in alpha, and other heights in blue. It is
 * used at three scales, which repeat after so many metres. */
#define GROUND_NOISE_PX 256
#define GROUND_NOISE_CELLS 8
#define GROUND_NOISE_FINE_M 23.0F
#define GROUND_NOISE_MIDDLE_M 311.0F
#define GROUND_NOISE_WIDE_M 4099.0F

/* From the alphas at those scales, each -1 to 1. */
GPU_FUNCTION float ragged_noise(float fine, float middle, float wide)
{
    return 0.45F * fine + 0.9F * middle + 0.7F * wide;
}

/* As in heightfield.h. Positions are from the heightfield's centre. */
struct Earthwork {
    vec2 center_m;
    vec2 axis;
    vec2 half_size_m;
    float radius_m;
    float along_m;
    uint layer; /* GROUND_LAYERS for a clearing */
};
GPU_ARRAY_TYPE(Earthwork)

struct GroundLook {
    GPU_POINTER(Earthwork) works;
    GPU_POINTER(uint) work_lists; /* where each cell's list starts, the end, and then the lists */
    GroundLayer layers[GROUND_LAYERS];
    vec2 works_corner_m;
    float work_cells_per_m;
    uvec2 work_cells;
    vec3 eye_m;      /* from the heightfield's centre */
    vec2 maps_per_m; /* of those that span it */
    vec3 photo_u;    /* from a relative x and z, and 1 */
    vec3 photo_v;
    vec3 bumps; /* the weight of each scale of noise */
    uint masks[2];
    uint paints[2];
    uint noise;
    uint tint;
    uint photo;
    uint layer_count;
    uint id;
};
GPU_INNER_TYPE(GroundLook, id)

/* The shared index buffer has a patch's triangles, and then so many separate quads. */
#define PATCH_INDICES (6 * PATCH_CELLS * PATCH_CELLS)
#define SHARED_QUADS 3072

#endif
