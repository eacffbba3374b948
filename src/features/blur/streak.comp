#version 460
// Each pixel is smeared along its own streak. Over that go the streaks of nearer things that move
// otherwise, each as opaque as the share of the shutter's time for which it covers the pixel.
#include "features/blur/blur_gpu.h"
#include "features/blur/edges.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(StreakArgs)

const float DEPTH_TOLERANCE = 0.03; // of its logarithm: 2%
const float SHORTEST_PX = 0.25;     // of half a streak that shows

vec3 color_at(uvec2 pixel)
{
    return min(fetch(args.color, pixel).rgb, LARGEST_COLOR);
}

float moves_otherwise(vec3 other, vec3 own)
{
    return saturate(distance(other.xy, own.xy) / (0.5 + 0.2 * length(own.xy)) - 1.0);
}

// How far `other` passes over `own`, instead of moving with it or lying behind it. At the same
// depth, the faster one does.
float passes_over(vec3 other, vec3 own)
{
    float faster = length(other.xy) > length(own.xy) ? 1.0 : 0.0;
    return moves_otherwise(other, own) * saturate((own.z - other.z) / DEPTH_TOLERANCE + faster);
}

// Taps that are evenly spread along a streak, two to a pixel. Where that would be too many, noise
// hides their steps.
struct Taps {
    float count;
    float phase;
};

Taps taps_along(vec2 half_px, uvec2 pixel)
{
    float wanted = ceil(4.0 * length(half_px)) + 2.0;
    return wanted <= args.most_taps ? Taps(wanted, 0.5)
                                    : Taps(args.most_taps, gradient_noise(vec2(pixel)).x);
}

// From -1 to 1.
float time_of(Taps taps, float index)
{
    return 2.0 * (index + taps.phase) / taps.count - 1.0;
}

// For part of the time the pixel shows what it now hides. The nearest backdrop stands in for that.
vec3 smeared(uvec2 pixel, vec3 own)
{
    Taps taps = taps_along(own.xy, pixel);
    vec4 sum = 1e-4 * vec4(color_at(pixel), 1.0);
    vec4 backdrop = vec4(0.0, 0.0, 0.0, 1e-30);
    float uncovered = 0.0;
    for (float i = 0.0; i < taps.count; i++) {
        vec2 away_px = time_of(taps, i) * own.xy;
        uvec2 at = pixel_aside(pixel, away_px);
        vec4 color = vec4(color_at(at), 1.0);
        vec3 other = fetch(args.velocity, at).xyz;
        float apart = moves_otherwise(other, own);
        float behind = apart - passes_over(other, own);
        sum += color * (1.0 - apart);
        backdrop += color * behind / square(1.0 + dot(away_px, away_px) + dot(other.xy, other.xy));
        uncovered += behind;
    }
    return (sum.rgb + backdrop.rgb * (uncovered / backdrop.a)) / (sum.a + uncovered);
}

// Of a subject that is about at rest, before a backdrop that is not.
vec3 mended_rim(uvec2 pixel, Edge edge, float own_px, vec3 color)
{
    vec3 backdrop = fetch(args.velocity, beyond_edge(pixel, edge)).xyz;
    float need = saturate(length(backdrop.xy) - own_px - 1.0) * (1.0 - smoothstep(1.0, 3.0, own_px));
    if (need == 0.0)
        return color;
    return mix(color, with_backdrop(color, smeared(pixel, backdrop), args.color, pixel, edge), need);
}

// Premultiplied. What moves more nearly along `rival_px` is left to the search along that.
vec4 passing(uvec2 pixel, vec3 own, vec2 reach_px, vec2 rival_px)
{
    vec2 rival = rival_px / max(length(rival_px), 1e-6);
    Taps taps = taps_along(reach_px, pixel);
    float length_px = length(reach_px);
    float step_px = 2.0 * length_px / taps.count;
    vec4 sum = vec4(0.0);
    for (float i = 0.0; i < taps.count; i++) {
        float time = time_of(taps, i);
        uvec2 at = pixel_aside(pixel, time * reach_px);
        vec3 other = fetch(args.velocity, at).xyz;
        float along_px = abs(dot(other.xy, reach_px)) / length_px;
        float covers = saturate((along_px - abs(time) * length_px) / step_px + 0.5);
        float weight = covers * passes_over(other, own) * step_px / max(2.0 * along_px, step_px);
        if (weight > 0.0 && along_px > max(SHORTEST_PX, abs(dot(other.xy, rival))))
            sum += vec4(color_at(at), 1.0) * weight;
    }
    return sum;
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, uvec2(view.size_px))))
        return;
    vec3 color = color_at(pixel);
    vec4 reach_px = fetch(args.reach, pixel / uint(args.tile_px));
    if (length(reach_px.xy) > SHORTEST_PX) {
        vec4 own = fetch(args.velocity, pixel);
        if (length(own.xy) > SHORTEST_PX)
            color = smeared(pixel, own.xyz);
        Edge edge = edge_from(own.w, args.depth_texel_px);
        if (edge.outward != vec2(0.0))
            color = mended_rim(pixel, edge, length(own.xy), color);
        vec4 over = passing(pixel, own.xyz, reach_px.xy, reach_px.zw);
        if (reach_px.zw != vec2(0.0))
            over += passing(pixel, own.xyz, reach_px.zw, reach_px.xy);
        over /= max(over.a, 1.0);
        color = over.rgb + color * (1.0 - over.a);
    }
    store(args.result, pixel, vec4(color, 1.0));
}
