#version 460
#extension GL_EXT_demote_to_helper_invocation : require

#include "scene/maps.glsl"

layout(location = 0) in vec3 uv_and_alpha;
layout(location = 1) flat in uint source;
layout(location = 2) flat in float cutoff;

void main()
{
    vec4 texel = vec4(1.0);
    if (source != 0U)
        texel = texture(MAP_IMAGE(source, FIRST_ISOTROPIC_SAMPLER), uv_and_alpha.xy);
    // Interpolating a constant may round it down, and one that equals the cutoff must be kept.
    if ((cutoff < 0.0 ? -texel.r : uv_and_alpha.z * 1.00001 * texel.a) < cutoff)
        demote;
}
