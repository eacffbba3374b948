#version 460
// The prepass, for what has holes or motion of its own.
#include "features/meshes/material.glsl"
#include "scene/motion.glsl"

#include "features/meshes/holes.glsl"

GPU_ARGS(MeshArgs)

layout(location = 0) out vec4 motion_px;

void main()
{
    vec3 relative_m = position_at(gl_FragCoord.xy, normal_and_depth.w);
    float threshold = bayer(gl_FragCoord.xy);
    if ((VARIANT & MESH_DISSOLVES) != 0U && dissolved(holes, threshold, relative_m))
        demote;
    if ((VARIANT & MESH_FADES) != 0U && faded_out(holes, threshold))
        demote;
    if ((VARIANT & MESH_MASKED) != 0U)
        covered_color(MATERIAL.flags, 0.0);
    motion_px = vec4(0.0);
    if ((VARIANT & MESH_MOVES) != 0U) {
        motion_px.xy = stored_motion_px(relative_m, moved_m);
        if (args.first_person != 0U)
            motion_px.xy = clamp(held_motion(relative_m, moved_m) * view.size_px, -3e4, 3e4);
        motion_px.z = float((INSTANCE.layers & LAYER_UNBLURRED) != 0U);
    }
}
