#version 460
// What an impostor keeps of a surface.
#include "features/meshes/material.glsl"

layout(early_fragment_tests) in;
layout(location = 0) out uvec4 swatch;

void main()
{
    Surface surface = mesh_surface();
    vec2 normal = 0.5 + 0.5 * octahedral_from_direction(surface.normal.xzy);
    swatch = uvec4(packUnorm4x8(vec4(srgb_from_linear(surface.base_color), surface.occlusion)),
                   packUnorm4x8(vec4(normal, surface.roughness, surface.translucency)),
                   floatBitsToUint(normal_and_depth.w),
                   packUnorm4x8(vec4(sqrt(luminance(surface.facing_reflectance)),
                                     surface.grazing_reflectance, surface.metallic, 1.0)));
}
