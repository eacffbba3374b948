#version 460
#include "scene/motion.glsl"

layout(location = 0) out vec2 motion_px;

void main()
{
    motion_px = sky_motion(gl_FragCoord.xy / view.size_px) * view.size_px;
}
