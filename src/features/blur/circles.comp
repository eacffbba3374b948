#version 460
// The radius of each pixel's circle of confusion: in the first channel if it is nearer than the
// focus, and in the third if it is farther. The fourth is its edge.
#include "features/blur/blur_gpu.h"
#include "features/blur/edges.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(CirclesArgs)

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, uvec2(view.size_px))))
        return;
    Surroundings around =
        surroundings_of(args.depth, (vec2(pixel) + 0.5) / view.size_px, args.drawn_px);
    float per_m = around.nearest > 0.0 ? 1.0 / true_depth_m_of(around.nearest) : 0.0;
    float focus_per_m = args.follows != 0U ? uintBitsToFloat(args.focus.at[0]) : args.focus_per_m;
    // A lens focuses no nearer than where it shows things at life size.
    focus_per_m = min(focus_per_m, 0.5 / args.focal_length_m);
    float radius_px =
        args.radius_px_m * (per_m - focus_per_m) / (1.0 - args.focal_length_m * focus_per_m);
    radius_px = clamp(radius_px, -args.largest_px, args.largest_px);
    store(args.result, pixel, vec4(max(radius_px, 0.0), 0.0, max(-radius_px, 0.0), around.edge));
}
