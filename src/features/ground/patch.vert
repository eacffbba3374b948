#version 460
#include "features/ground/patches.glsl"

out float gl_ClipDistance[1];

void main()
{
    vec3 relative_m = patch_vertex_m(args.patches.at[gl_InstanceIndex], gl_VertexIndex);
    bool absent = is_void(relative_m.y);
    gl_ClipDistance[0] = absent ? CLIPPED_AWAY : 1.0;
    gl_Position =
        clip_position(vec3(relative_m.x, absent ? GRID.origin_m.y : relative_m.y, relative_m.z));
}
