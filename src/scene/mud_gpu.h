/* Mud as shaders see it. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_MUD_GPU_H
#define WOLD_SCENE_MUD_GPU_H

#include "gpu/interop.h"

/* As in wold/mud.h. */
#define MUD_CELL_M 0.05F
#define MUD_TILE_CELLS 16
#define MUD_BLOCK_TILES 20
#define MUD_SPAN_BLOCKS 64
#define MUD_HEIGHT_STEP_M 0.00025F
#define MUD_SLIDE_STEP_M 0.01F
#define MUD_ACROSS_STEP_M 0.005F
#define MUD_PITCH_STEP_M 0.002F

/* A tile repeats its neighbours' first cells, and a block their first spots, so that one look-up
 * finds all four corners. */
#define MUD_TILE_SIDE (MUD_TILE_CELLS + 1)
#define MUD_BLOCK_SIDE (MUD_BLOCK_TILES + 1)

/* The words of a spot. */
#define SPOT_WATER 0U /* a float */
#define SPOT_COLOR 1U /* with the wetness */
#define SPOT_BARE 2U
#define SPOT_TILE 3U /* 1 more than the row of the tile to its south-east; 0 if that has none */
#define SPOT_WORDS 4U

/* The first three of a cell are a wold_mud_cell. */
#define CELL_HEIGHT 0U /* with churn and smear */
#define CELL_SLIDE 1U  /* with half_width and heading */
#define CELL_TREAD 2U  /* along, across, pitch and tread */
#define CELL_SLOPE 3U  /* two half floats */
#define CELL_WORDS 4U

/* A tile's mesh has every 2^L-th cell, and a skirt that hides the cracks towards another level. */
#define MUD_LEVELS 4U
#define MUD_MESH_SIDE(level) ((16U >> (level)) + 3U)

GPU_FUNCTION uint mud_first_index(uint level)
{
    uint first = 0U;
    for (uint finer = 0U; finer < level; finer++)
        first += 6U * (MUD_MESH_SIDE(finer) - 1U) * (MUD_MESH_SIDE(finer) - 1U);
    return first;
}

/* Of one repeat of its texture. */
#define MUD_PATTERN_M 2.0F

struct MudTile {
    ivec2 index;   /* in the world, less a multiple of the span */
    vec2 bounds_m; /* of its heights; the wrong way round in a row that is not in use */
};
GPU_ARRAY_TYPE(MudTile)

/* The rectangle of blocks that holds all of a scene's. */
struct MudField {
    GPU_POINTER(uint) pages; /* a span's worth, which wraps around: 1 more than a block's row */
    GPU_POINTER(uint) spots;
    GPU_POINTER(uint) cells;
    ivec2 first_page;
    ivec2 blocks;  /* 0 without mud */
    vec3 corner_m; /* relative, at a y of 0 */
    float deepest_m;
    float highest_m;
    uint unused;
};
GPU_INNER_TYPE(MudField, unused)

#endif
