#version 460
// Fills one level. Reads past an odd edge repeat the last pixel or cell, which changes no bound.
#include "features/pyramid/pyramid_gpu.h"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(PyramidArgs)

uvec2 bounds_of_quarter(uvec2 quarter)
{
    if (args.level == 0U) {
        uvec4 bits =
            floatBitsToUint(gather(args.depth, vec2(2U * quarter + 1U) / vec2(args.size_px)));
        return uvec2(min(min(bits.x, bits.y), min(bits.z, bits.w)),
                     max(max(bits.x, bits.y), max(bits.z, bits.w)));
    }
    uvec2 size = PYRAMID_CELLS(args.size_px, args.level - 1U);
    quarter = min(quarter, size - 1U);
    return args.cells.at[args.first_source + quarter.y * size.x + quarter.x];
}

void main()
{
    uvec2 cell = gl_GlobalInvocationID.xy;
    uvec2 size = PYRAMID_CELLS(args.size_px, args.level);
    if (any(greaterThanEqual(cell, size)))
        return;
    uvec2 bounds = uvec2(~0U, 0U);
    for (uint i = 0U; i < 4U; i++) {
        uvec2 part = bounds_of_quarter(2U * cell + uvec2(i % 2U, i / 2U));
        bounds = uvec2(min(bounds.x, part.x), max(bounds.y, part.y));
    }
    args.cells.at[args.first_result + cell.y * size.x + cell.x] = bounds;
}
