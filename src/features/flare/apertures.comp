#version 460
// Spreads each light that is far above white over the shape of the aperture.
#include "base/maths.glsl"
#include "features/flare/flare_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(ApertureArgs)

const float THRESHOLD = 4.0; // times white: above a bright sky

// The distance from the middle of a hexagon, whose blades are a little curved.
float across_aperture(vec2 away)
{
    vec2 turned = abs(mat2(0.966, 0.259, -0.259, 0.966) * away);
    return mix(max(turned.y, dot(turned, vec2(0.866, 0.5))), length(away), 0.25);
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, ivec2(args.size_px))))
        return;
    float display_scale = args.exposure.at[0].display_scale;
    int range = int(1.12 * (args.radius_px + 0.5));
    ivec2 first = max(pixel - range, 0);
    ivec2 last = min(pixel + range, ivec2(args.size_px) - 1);
    vec2 circle = circle_px();
    vec3 sum = vec3(0.0);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            vec3 color = min(fetch(args.color, uvec2(x, y)).rgb * display_scale, LARGEST_COLOR);
            float above = max(1.0 - THRESHOLD / max(max3(color), 1e-9), 0.0);
            float away_px = across_aperture(vec2(ivec2(x, y) - pixel) / circle);
            // A light fades as it leaves the picture, so that its ghosts do not pop.
            vec2 inside = min(vec2(x, y) + 0.5, vec2(args.size_px) - vec2(x, y) - 0.5);
            sum += color * above * saturate(args.radius_px + 0.5 - away_px) *
                   saturate(min(inside.x, inside.y) / args.radius_px);
        }
    }
    sum /= PI * square(args.radius_px) * circle.x * circle.y;
    // The sun is thousands of times a lamp, and one setting must suit both.
    store(args.result, uvec2(pixel), vec4(2.0 * sum / (1.0 + max3(sum) / 5.0), 1.0));
}
