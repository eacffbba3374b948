#version 460
#extension GL_EXT_demote_to_helper_invocation : require

#include "scene/maps.glsl"

layout(location = 0) in vec3 uv_and_alpha;
layout(location = 1) flat in uint source;
layout(location = 2) flat in float cutoff;

void main()
{
    // Interpolating a constant may round it down, and one that equals the cutoff must be kept.
    float alpha = uv_and_alpha.z * 1.00001;
    if (source != 0U)
        alpha *= texture(MAP_IMAGE(source, FIRST_ISOTROPIC_SAMPLER), uv_and_alpha.xy).a;
    if (alpha < cutoff)
        demote;
}
