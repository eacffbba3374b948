#version 460
// Copies the depth for passes that also test against it, and halves it.
#include "features/screen/screen_passes_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(ScreenDepthArgs)

void main()
{
    uvec2 corner = 2U * gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(corner, uvec2(view.size_px))))
        return;
    vec4 depths = gather(args.depth, vec2(corner + 1U) / view.size_px).wzxy;
    // The first-person layer is not where its depth says, so it hides and reflects nothing.
    for (uint i = 0U; i < 4U; i++)
        depths[i] = is_first_person(depths[i]) ? 0.0 : depths[i];
    if (args.halved != 0U)
        store(args.halved, corner / 2U, depths.xxxx);
    for (uint i = 0U; args.copy != 0U && i < 4U; i++)
        store(args.copy, min(corner + uvec2(i % 2U, i / 2U), uvec2(view.size_px) - 1U),
              vec4(depths[i]));
}
