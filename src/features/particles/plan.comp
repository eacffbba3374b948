#version 460
// Shares out the atlases among the classes of tiles, and writes the commands that follow.
#include "features/particles/particles_gpu.h"
#include "features/particles/tiles.glsl"

layout(local_size_x = 1) in;
GPU_ARGS(ListArgs)

#define COUNTS args.counts.at[0]

// Tiles of one texel always do, since the pool is smaller than an atlas.
bool tiles_fit(uint halvings)
{
    uint room = ATLAS_PX * ATLAS_PX;
    for (uint size_class = 0U; size_class < TILE_CLASSES; size_class++) {
        uint area_log = 2U * side_log(size_class, halvings);
        if (COUNTS.tiles[size_class] > room >> area_log)
            return false;
        room -= COUNTS.tiles[size_class] << area_log;
    }
    return true;
}

void main()
{
    uint halvings = 0U;
    while (halvings < TILE_CLASSES && !tiles_fit(halvings))
        halvings++;
    uvec2 taken = uvec2(0U);
    for (uint size_class = TILE_CLASSES; size_class-- > 0U;) {
        COUNTS.first_tiles[size_class] = taken.x;
        COUNTS.first_texels[size_class] = taken.y;
        taken += COUNTS.tiles[size_class] * uvec2(1U, 1U << 2U * side_log(size_class, halvings));
    }
    COUNTS.halvings = halvings;
    COUNTS.light_texels = taken.y;
    COUNTS.atlas_groups = uvec3((taken.y + ATLAS_GROUP_SIZE - 1U) / ATLAS_GROUP_SIZE, 1U, 1U);
    COUNTS.draws = uint(COUNTS.drawn > 0U);
    COUNTS.command = DrawCommand(6U * COUNTS.drawn, 1U, 0U, 0U, 0U);
}
