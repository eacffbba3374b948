#version 460
#include "features/meshes/material.glsl"

GPU_ARGS(MeshArgs)

const uint LIGHTING = VARIANT >> MESH_LIGHTING_SHIFT;

#include "features/meshes/painted.glsl"
#include "shading/output.glsl"
#include "shading/shade.glsl"

// This pass writes no depth, so the test can come first even where fragments are dropped.
layout(early_fragment_tests) in;
layout(location = 0) out vec4 color;

void main()
{
    const bool blended = (VARIANT & MESH_BLENDED) != 0U;
    if (blended && sees_back() != has_trait(TRAIT_BACK_FACES))
        discard;
    if (WITH_GLASS && !keep_if(is_in_this_pass(gl_FragCoord.xyz)))
        return;
    Surface surface = painted_surface();
    vec4 light = shade_over(surface, gl_FragCoord.xy);
    color = vec4(pre_expose(light.rgb, gl_FragCoord.xy), light.a) * (blended ? surface.alpha : 1.0);
}
