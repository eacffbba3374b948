#version 460
#define VARYING in
#include "features/plants/card.glsl"

layout(location = 3) in vec2 motion_px;

layout(location = 0) out uvec2 mark;
layout(location = 1) out vec4 own_motion_px;
layout(depth_less) out float gl_FragDepth;

void main()
{
    float threshold = bayer(gl_FragCoord.xy);
    uvec2 texel;
    float depth_m;
    if (!card_covers(on_card, look.xy, names.x, threshold, texel, depth_m) || threshold >= look.z ||
        depth_m < view.near_m)
        discard;
    mark = uvec2(MARK_IMPOSTOR << MARK_KIND_SHIFT | names.y, texel.x | texel.y << 16U);
    own_motion_px = vec4(motion_px, 0.0, 0.0);
    gl_FragDepth = min(stored_depth(depth_m), gl_FragCoord.z);
}
