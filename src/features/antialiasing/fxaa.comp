#version 460
// Finds how far along a step of an edge each pixel is, and blends across the edge by that much.
// After Lottes, "FXAA" (2009). It blends linear light, so that radiance is anti-aliased too.
#include "base/maths.glsl"
#include "features/antialiasing/antialiasing_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(FxaaArgs)

const float LEAST_CONTRAST = 0.03;
const float LEAST_RELATIVE_CONTRAST = 0.12;
const float LONGEST_STEP_PX = 24.0;

vec3 color_at(vec2 at_px)
{
    return min(fetch(args.color, uvec2(clamp(at_px, vec2(0.0), view.size_px - 1.0))).rgb, 1e18);
}

// Roughly as it will be shown.
float brightness_at(vec2 at_px)
{
    float value = luminance(color_at(at_px));
    return sqrt(value / (1.0 + value));
}

// How far the edge between a pixel and the one `across` goes on, and how the brightness on it has
// changed where it ends.
vec2 edge_end(vec2 at_px, vec2 along, vec2 across, float on_edge, float contrast)
{
    float change = 0.0;
    float away_px = 0.0;
    while (away_px < LONGEST_STEP_PX && abs(change) < 0.25 * contrast) {
        away_px += away_px < 6.0 ? 1.0 : 3.0;
        vec2 there_px = at_px + along * away_px;
        change = 0.5 * (brightness_at(there_px) + brightness_at(there_px + across)) - on_edge;
    }
    return vec2(away_px - 0.5, abs(change) < 0.25 * contrast ? 0.0 : change);
}

vec3 smoothed(vec2 at_px, float own, vec4 sides)
{
    vec4 corners = vec4(brightness_at(at_px + vec2(-1, -1)), brightness_at(at_px + vec2(1, -1)),
                        brightness_at(at_px + vec2(-1, 1)), brightness_at(at_px + vec2(1, 1)));
    float upright = 2.0 * abs(sides.x + sides.y - 2.0 * own) +
                    abs(corners.x + corners.y - 2.0 * sides.z) +
                    abs(corners.z + corners.w - 2.0 * sides.w);
    float level = 2.0 * abs(sides.z + sides.w - 2.0 * own) +
                  abs(corners.x + corners.z - 2.0 * sides.x) +
                  abs(corners.y + corners.w - 2.0 * sides.y);
    vec2 pair = level >= upright ? sides.zw : sides.xy;
    vec2 along = level >= upright ? vec2(1, 0) : vec2(0, 1);
    bool backwards = abs(pair.x - own) > abs(pair.y - own);
    float other = backwards ? pair.x : pair.y;
    vec2 across = backwards ? -along.yx : along.yx;

    float on_edge = 0.5 * (own + other);
    vec2 one = edge_end(at_px, along, across, on_edge, abs(other - own));
    vec2 two = edge_end(at_px, -along, across, on_edge, abs(other - own));
    vec2 nearer = one.x < two.x ? one : two;
    // Only towards the end at which the other side takes over does the edge cross this pixel.
    float share = nearer.y * (other - own) > 0.0 ? 0.5 - nearer.x / (one.x + two.x) : 0.0;
    return mix(color_at(at_px), color_at(at_px + across),
               max(share, 0.1 * float(one.x + two.x <= 2.0)));
}

void main()
{
    vec2 at_px = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at_px, view.size_px)))
        return;
    float own = brightness_at(at_px);
    // Left, right, above and below.
    vec4 sides = vec4(brightness_at(at_px - vec2(1, 0)), brightness_at(at_px + vec2(1, 0)),
                      brightness_at(at_px - vec2(0, 1)), brightness_at(at_px + vec2(0, 1)));
    float brightest = max(max(own, sides.x), max3(sides.yzw));
    float contrast = brightest + max(max(-own, -sides.x), max3(-sides.yzw));
    bool on_edge = contrast > max(LEAST_CONTRAST, LEAST_RELATIVE_CONTRAST * brightest);
    store(args.result, gl_GlobalInvocationID.xy,
          vec4(on_edge ? smoothed(at_px, own, sides) : color_at(at_px), 1.0));
}
