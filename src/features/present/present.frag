#version 460
#include "base/maths.glsl"
#include "features/present/present_gpu.h"
#include "gpu/bindless.glsl"

GPU_ARGS(PresentArgs)

layout(location = 0) out vec4 color;

void main()
{
    vec2 uv = (gl_FragCoord.xy - args.corner_px) / args.size_px;
    color = sample_linear(args.picture, uv);
    if (args.decodes != 0U)
        color.rgb = linear_from_srgb(color.rgb);
    gl_FragDepth = 0.0;
    if (args.depth != 0U)
        gl_FragDepth = fetch(args.depth, uvec2(uv * vec2(textureSize(textures[args.depth], 0)))).r;
}
