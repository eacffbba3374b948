#version 460
// Lays the particles over the picture. That comes after TAA, so they are in no history and leave no
// trail. Only where an outline cuts them, which jitters with the depth, are they filtered.
#include "features/particles/particles_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/motion.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(ComposeArgs)

layout(constant_id = 0) const uint OVER_TIME = 0U;

const float HISTORY_KEPT = 0.9;

vec4 layer_at(vec2 screen)
{
    vec4 largest = vec4(vec3(args.largest_value), 1.0);
    if (args.size_px == view.size_px)
        return min(
            fetch(args.layer, uvec2(clamp(screen * view.size_px, vec2(0.0), view.size_px - 1.0))),
            largest);
    vec4 layer = sample_linear(args.layer, screen);
    return mix(min(layer, largest), largest, isnan(layer));
}

// The history must lie among the layer's own values nearby, so none is left where that is empty.
vec4 steadied(vec4 layer, vec2 screen)
{
    vec2 pixel = 1.0 / view.size_px;
    vec4 edges =
        max(gather(args.notes, screen + 0.5 * pixel), gather(args.notes, screen - 0.5 * pixel));
    float edge = max(max3(edges.xyz), edges.w);
    if (edge < 0.02 || args.layer_before == 0U)
        return layer;
    vec4 low = layer;
    vec4 high = layer;
    float nearest = 0.0;
    for (int i = 0; i < 9; i++) {
        vec2 beside = screen + vec2(i % 3 - 1, i / 3 - 1) * pixel;
        vec4 neighbour = layer_at(beside);
        low = min(low, neighbour);
        high = max(high, neighbour);
        nearest =
            max(nearest, fetch(args.depth,
                               uvec2(clamp(beside * view.size_px, vec2(0.0), view.size_px - 1.0)))
                             .r);
    }
    vec2 before = screen;
    if (nearest > 0.0 && !is_first_person(nearest))
        before -= camera_motion(screen, depth_m_of(nearest));
    if (saturate(before) != before)
        return layer;
    return mix(layer, clamp(sample_linear(args.layer_before, before), low, high),
               HISTORY_KEPT * saturate(10.0 * edge));
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(vec2(pixel), args.size_px)))
        return;
    vec2 screen = (vec2(pixel) + 0.5) / args.size_px;
    vec4 layer = layer_at(screen);
    if (OVER_TIME != 0U) {
        layer = steadied(layer, screen);
        store(args.layer_kept, pixel, layer);
    }
    vec4 color = fetch(args.color, pixel);
    store(args.result, pixel,
          vec4(min(color.rgb * (1.0 - layer.a) + layer.rgb, args.largest_value), color.a));
}
