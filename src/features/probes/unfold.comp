#version 460
// Copies the face that `view` shows into its part of a panorama.
#include "features/probes/probes_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(UnfoldArgs)

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, args.size_px)))
        return;
    vec3 seen = panorama_direction((vec2(pixel) + 0.5) / vec2(args.size_px)) *
                mat3(view.right, -view.up, view.forward);
    // Faces overlap by a hair, so that rounding leaves no texel out.
    if (max(abs(seen.x), abs(seen.y)) <= 1.001 * seen.z)
        store(args.panorama, pixel,
              sample_linear(args.face, 0.5 + 0.5 * seen.xy / seen.z) /
                  args.exposure.at[0].pre_exposure);
}
