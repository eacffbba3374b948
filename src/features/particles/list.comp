#version 460
// Writes the sorted sprites' triangles, and places their tiles.
#include "features/particles/particles_gpu.h"
#include "features/particles/tiles.glsl"

layout(local_size_x = PARTICLE_GROUP_SIZE) in;
GPU_ARGS(ListArgs)

#define COUNTS args.counts.at[0]

void main()
{
    uint rank = gl_GlobalInvocationID.x;
    if (rank >= COUNTS.drawn)
        return;
    uint sprite = args.order.at[rank];
    for (uint i = 0U; i < 6U; i++)
        args.indices.at[6U * rank + i] = 4U * sprite + i % 3U + i / 3U;

    uint claim = args.sprites.at[sprite].tile;
    if (claim == NO_ROW)
        return;
    uint size_class = claim >> TILE_CLASS_SHIFT;
    uint which = claim % (1U << TILE_CLASS_SHIFT);
    uint side = side_log(size_class, COUNTS.halvings);
    uvec2 corner = morton_place(COUNTS.first_texels[size_class] + (which << 2U * side));
    args.sprites.at[sprite].tile = side << TILE_CLASS_SHIFT | corner.y * ATLAS_PX + corner.x;
    args.owners.at[COUNTS.first_tiles[size_class] + which] = sprite;
}
