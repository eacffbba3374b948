#version 460
#define VARYING in
#include "features/plants/card.glsl"

layout(depth_less) out float gl_FragDepth;

void main()
{
    uvec2 texel;
    float depth;
    if (!card_covers(on_card, look.xy, names.x, 0.5, texel, depth))
        discard;
    gl_FragDepth = clamp(depth, 0.0, gl_FragCoord.z);
}
