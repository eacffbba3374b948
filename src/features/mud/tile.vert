#version 460
#include "features/mud/mesh.glsl"

out float gl_ClipDistance[1];

void main()
{
    vec3 relative_m = tile_vertex_m(uint(gl_InstanceIndex), uint(gl_VertexIndex));
    bool absent = is_void(relative_m.y);
    gl_ClipDistance[0] = absent ? CLIPPED_AWAY : 1.0;
    gl_Position =
        clip_position(vec3(relative_m.x, absent ? GRID.origin_m.y : relative_m.y, relative_m.z));
}
