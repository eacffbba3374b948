#version 460
// Lists each patch once for each face of each lamp that it may touch.
#include "features/ground/patches.glsl"
#include "scene/projector.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void main()
{
    int level = int(gl_GlobalInvocationID.z);
    ivec2 index;
    vec3 low_m, high_m;
    if (!find_patch(level, gl_GlobalInvocationID.xy, index, low_m, high_m))
        return;
    for (uint i = 0U; i < args.projector_count; i++) {
        Projector projector = args.projectors.at[i];
        vec3 lamp_m = relative_to_eye(projector.origin);
        if (projector.layer == CASTERS_MOVING ||
            distance(clamp(lamp_m, low_m, high_m), lamp_m) > projector.range_m)
            continue;
        uint faces =
            faces_touching(projector, in_projector(projector, 0.5 * (low_m + high_m) - lamp_m),
                           0.5 * distance(low_m, high_m));
        for (; faces != 0U; faces &= faces - 1U)
            list_patch(index, level, i * CUBE_FACES + uint(findLSB(faces)));
    }
}
