#version 460
#include "base/maths.glsl"
#include "gpu/bindless.glsl"
#include "scene/scene_gpu.h"

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 2) flat in vec4 clip_px;
layout(location = 3) flat in uvec2 image;

layout(location = 0) out vec4 color;

void main()
{
    color = vec4(1.0);
    if (image.x != 0U)
        color = texture(nonuniformEXT(sampler2D(textures[nonuniformEXT(image.x)],
                                                samplers[FIRST_ISOTROPIC_SAMPLER + SAMPLER_KIND_CLAMP])),
                        uv);
    if (image.y != 0U)
        color.rgb = srgb_from_linear(color.rgb);
    color *= tint;
    color.rgb *= color.a;
    if (any(lessThan(gl_FragCoord.xy, clip_px.xy)) || any(greaterThanEqual(gl_FragCoord.xy, clip_px.zw)))
        color = vec4(0.0);
}
