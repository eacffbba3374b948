#version 460
// Ground truth: what the surface is, instead of how it looks.
#include "features/meshes/material.glsl"
#include "scene/motion.glsl"

GPU_ARGS(MeshArgs)

const uint LIGHTING = VARIANT >> MESH_LIGHTING_SHIFT;

#include "features/meshes/painted.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out vec4 description;
layout(location = 1) out uint id;
layout(location = 2) out vec2 motion_px;

void main()
{
    Surface surface = painted_surface();
    description = vec4(surface.normal, normal_and_depth.w);
    id = INSTANCE.id;
    motion_px = (camera_motion(gl_FragCoord.xy / view.size_px, normal_and_depth.w) +
                 own_motion(surface.relative_m, moved_m)) *
                view.size_px;
    if (args.first_person != 0U) {
        description.w /= FIRST_PERSON_SHRINK;
        motion_px = (shift_motion() + held_motion(surface.relative_m, moved_m)) * view.size_px;
    }
}
