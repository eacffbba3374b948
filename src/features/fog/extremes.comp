#version 460
// Finds the deepest and the nearest pixel among those that look up the same four columns.
#include "features/fog/common.glsl"

void main()
{
    uvec2 tile = gl_GlobalInvocationID.xy;
    if (!is_column(tile + 1U))
        return;
    vec2 shift_px = 0.5 + view.jitter_px;
    // Filters round their weights.
    vec2 margin_px = 0.05 + view.size_px / FOG.columns / 128.0;
    vec2 first = max(ceil(screen_of(tile) * view.size_px - shift_px - margin_px), 0.0);
    vec2 last =
        min(floor(screen_of(tile + 1U) * view.size_px - shift_px + margin_px), view.size_px - 1.0);
    first = min(first, view.size_px - 1.0);
    last = max(last, first);
    vec3 farthest = vec3(2.0, 0.0, 0.0);
    float nearest = 0.0;
    for (float y = first.y; y <= last.y; y++) {
        for (float x = first.x; x <= last.x; x++) {
            float stored = fetch(args.depth, uvec2(x, y)).r;
            farthest = stored < farthest.x ? vec3(stored, x, y) : farthest;
            nearest = max(nearest, stored);
        }
    }
    store(args.result, tile,
          vec4(depth_m_or_endless(farthest.x), farthest.yz, depth_m_or_endless(nearest)));
}
