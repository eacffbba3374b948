#version 460
// The longest vector, of any tile, whose blur can touch this tile.
#include "features/blur/blur_gpu.h"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(ReachArgs)

// Both are in tiles.
bool touches(vec2 vector, vec2 away)
{
    // Half a tile more, since discs' reach is read bilinearly.
    if (args.is_round != 0U)
        return length(max(abs(away) - 1.5, 0.0)) < vector.x;
    float along = clamp(dot(away, vector) / dot(vector, vector), -1.0, 1.0);
    return distance(away, along * vector) < 1.5;
}

void main()
{
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(tile, ivec2(args.tiles))))
        return;
    ivec2 first = max(tile - args.range, 0);
    ivec2 last = min(tile + args.range, ivec2(args.tiles) - 1);
    vec2 longest = vec2(0.0);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            vec2 vector = fetch(args.longest, uvec2(x, y)).xy;
            if (dot(vector, vector) > dot(longest, longest) &&
                touches(vector / args.tile_px, vec2(tile - ivec2(x, y))))
                longest = vector;
        }
    }
    store(args.result, uvec2(tile), vec4(longest, 0.0, 0.0));
}
