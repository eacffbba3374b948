#version 460
// The ground truth of meshes.
#include "features/meshes/material.glsl"
#include "scene/motion.glsl"
#include "shading/truth.glsl"

GPU_ARGS(MeshArgs)

const uint LIGHTING = VARIANT >> MESH_LIGHTING_SHIFT;

#include "features/meshes/painted.glsl"

layout(early_fragment_tests) in;

uint class_here()
{
    if ((INSTANCE.flags & INSTANCE_PLANT) != 0U)
        return SPECIES_OF(plant_of(INSTANCE)).semantic_class;
    return INSTANCE.layers >> LAYER_CLASS_SHIFT;
}

void main()
{
    Surface surface = painted_surface();
    float depth_m = normal_and_depth.w;
    vec2 motion = camera_motion(gl_FragCoord.xy / view.size_px, depth_m) +
                  own_motion(surface.relative_m, moved_m);
    if (args.first_person != 0U) {
        depth_m /= FIRST_PERSON_SHRINK;
        motion = shift_motion() + held_motion(surface.relative_m, moved_m);
    }
    describe(surface, depth_m, INSTANCE.id, class_here(), motion * view.size_px);
}
