#version 460
// Lists the tiles that the camera may see, each at its level.
#include "features/mud/mesh.glsl"

layout(local_size_x = MUD_GROUP_SIZE) in;

void main()
{
    vec4 sphere;
    if (!find_tile(gl_GlobalInvocationID.x, sphere) || !sphere_in_frustum(sphere))
        return;
    vec2 pixel_m = pixel_size_m_at(distance(sphere.xyz, view.vantage_m));
    float cells = args.cell_px * min(pixel_m.x, pixel_m.y) / MUD_CELL_M;
    list_tile(gl_GlobalInvocationID.x, uint(clamp(log2(cells), 0.0, float(MUD_LEVELS - 1U))), 0U);
}
