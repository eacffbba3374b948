#version 460
// Makes one level of the colours that the next frame reflects.
#include "features/screen/screen_passes_gpu.h"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(HalveArgs)

layout(constant_id = 0) const uint FIRST = 0U;

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, args.size_px)))
        return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(args.size_px);
    vec4 color = vec4(0.0);
    if (FIRST != 0U) {
        color = sample_linear(args.larger, uv);
        if (pixel == uvec2(0U))
            args.nits_per_value.at[0] = vec2(1.0 / args.exposure.at[0].pre_exposure);
    } else {
        // A tent, since the boxes of the smaller levels would show.
        for (uint i = 0U; i < 4U; i++)
            color += 0.25 * sample_linear(args.larger, uv + 0.75 * (vec2(i % 2U, i / 2U) - 0.5) /
                                                                vec2(args.size_px));
    }
    store(args.result, pixel, min(color, LARGEST_COLOR));
}
