#version 460
// Lists each tile once for each face of each lamp that it may touch.
#include "features/mud/mesh.glsl"
#include "scene/projector.glsl"

layout(local_size_x = MUD_GROUP_SIZE) in;

void main()
{
    vec4 sphere;
    if (!find_tile(gl_GlobalInvocationID.x, sphere))
        return;
    for (uint i = 0U; i < args.projector_count; i++) {
        Projector projector = args.projectors.at[i];
        if (!projector_takes_ground(projector))
            continue;
        vec3 from_lamp_m = uncurved(sphere.xyz) - relative_to_eye(projector.origin);
        uint faces = faces_touching(projector, in_projector(projector, from_lamp_m), sphere.w);
        for (; faces != 0U; faces &= faces - 1U)
            list_tile(gl_GlobalInvocationID.x, MUD_CASTER_LEVEL,
                      i * CUBE_FACES + uint(findLSB(faces)));
    }
}
