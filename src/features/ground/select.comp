#version 460
// Lists the patches that the camera may see.
#include "features/ground/patches.glsl"

#include "scene/horizon.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main()
{
    int level = int(gl_GlobalInvocationID.z);
    ivec2 index;
    vec3 low_m, high_m;
    if (!find_patch(level, gl_GlobalInvocationID.xy, index, low_m, high_m))
        return;
    uvec2 place = uvec2(index) % args.window;
    if (!chunk_may_be_seen((uint(level) * args.window + place.y) * args.window + place.x, low_m,
                           high_m))
        return;
    list_patch(index, level, 0U);
    atomicAdd(args.counts.at[0].patches, 1U);
}
