#version 460
// Moves the focus towards the nearest thing in the picture's middle, a held tool aside.
#include "features/blur/blur_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 1) in;
GPU_ARGS(FocusArgs)

// Between the 5 by 5 taps, in heights of the picture. With one tap, the focus would hunt in leaves.
const float SPACING = 0.005;

void main()
{
    float nearest = 0.0;
    for (int i = 0; i < 25; i++) {
        vec2 at_px = 0.5 * args.drawn_px + (vec2(i % 5, i / 5) - 2.0) * SPACING * args.drawn_px.y;
        float stored = fetch(args.depth, uvec2(clamp(at_px, vec2(0.0), args.drawn_px - 0.5))).r;
        nearest = is_first_person(stored) ? nearest : max(nearest, stored);
    }
    float per_m = nearest > 0.0 ? 1.0 / depth_m_of(nearest) : 0.0;
    if (args.step < 1.0)
        per_m = mix(uintBitsToFloat(args.focus.at[0]), per_m, args.step);
    args.focus.at[0] = floatBitsToUint(per_m);
}
