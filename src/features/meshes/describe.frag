#version 460
// Ground truth: what the surface is, instead of how it looks.
#include "features/meshes/material.glsl"
#include "scene/motion.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 description;
layout(location = 1) out uint id;
layout(location = 2) out vec2 motion_px;

void main()
{
    Surface surface = mesh_surface();
    description = vec4(surface.normal, normal_and_depth.w);
    id = INSTANCE.id;
    motion_px = (camera_motion(gl_FragCoord.xy / view.size_px, normal_and_depth.w) +
                 own_motion(surface.relative_m, moved_m)) *
                view.size_px;
}
