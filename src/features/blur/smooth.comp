#version 460
// A live frame's few taps leave lumps in the disc of a small light. A narrow blur evens them out.
#include "features/blur/blur_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(SmoothArgs)

const int TAPS = 8;

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, uvec2(view.size_px))))
        return;
    vec4 own = fetch(args.bokeh, pixel);
    // Small circles had taps enough.
    float radius_px = args.radius_share * own.a * smoothstep(3.0, 6.0, own.a);
    vec4 sum = vec4(own.rgb, 1.0);
    for (int i = 0; i < TAPS && radius_px > 0.0; i++) {
        float angle = 2.0 * PI * (float(i) + 0.5) / float(TAPS);
        vec2 away_px = radius_px * (i % 2 == 0 ? 1.0 : 0.7) * vec2(cos(angle), sin(angle));
        vec4 other = sample_linear(args.bokeh, (vec2(pixel) + 0.5 + away_px * circle_px()) / view.size_px);
        // Anything much sharper is left out, or it would get a halo.
        sum += vec4(other.rgb, 1.0) * smoothstep(0.75, 0.95, other.a / own.a);
    }
    store(args.result, pixel, vec4(sum.rgb / sum.a, 1.0));
}
