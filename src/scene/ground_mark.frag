#version 460
#include "scene/land_gpu.h"
#include "scene/mud.glsl"

layout(constant_id = 0) const uint HAS_HOLES = 0U;

layout(location = 0) out uvec2 mark;

void main()
{
    if (HAS_HOLES != 0U &&
        mud_replaces_ground(position_at(gl_FragCoord.xy, depth_m_of(gl_FragCoord.z)).xz))
        discard;
    mark = uvec2(MARK_GROUND << MARK_KIND_SHIFT, 0U);
}
