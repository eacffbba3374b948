#version 460
#include "features/meshes/material.glsl"

GPU_ARGS(MeshArgs)

const uint LIGHTING = VARIANT >> MESH_LIGHTING_SHIFT;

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
    Surface surface = mesh_surface();
    float alpha = blended ? surface.alpha : 1.0;
    color = vec4(pre_expose(shade(surface, gl_FragCoord.xy), gl_FragCoord.xy) * alpha, alpha);
}
