#version 460
// The longest vector, of any tile, whose blur can touch this tile. For streaks, also the one that
// reaches farthest across that, since things that pass each other move in two directions.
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

// With `first` 0, a vector's length. Otherwise how far it strays from that line, if by over 20°.
float merit_of(vec2 vector, vec2 first)
{
    if (first == vec2(0.0))
        return length(vector);
    float across_px = abs(first.x * vector.y - first.y * vector.x) / length(first);
    return across_px > max(0.34 * length(vector), 0.5) ? across_px : 0.0;
}

vec2 best_around(ivec2 tile, vec2 first)
{
    ivec2 low = max(tile - args.range, 0);
    ivec2 high = min(tile + args.range, ivec2(args.tiles) - 1);
    vec2 best = vec2(0.0);
    float most = 0.0;
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            vec2 vector = fetch(args.longest, uvec2(x, y)).xy;
            float merit = merit_of(vector, first);
            if (merit > most && touches(vector / args.tile_px, vec2(tile - ivec2(x, y)))) {
                best = vector;
                most = merit;
            }
        }
    }
    return best;
}

void main()
{
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(tile, ivec2(args.tiles))))
        return;
    vec2 longest = best_around(tile, vec2(0.0));
    bool has_direction = args.is_round == 0U && longest != vec2(0.0);
    store(args.result, uvec2(tile), vec4(longest, has_direction ? best_around(tile, longest) : vec2(0.0)));
}
