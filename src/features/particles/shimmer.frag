#version 460
// A sprite bends light as a weak lens of its own shape would.
#include "features/particles/picture.glsl"

layout(location = 0) out vec4 shift;

void main()
{
    // Of all the pixels that will read this texel, so that nothing in front of it shimmers.
    vec4 nearest = vec4(0.0);
    for (int i = 0; i < 4; i++)
        nearest = max(nearest, gather(args.depth, (gl_FragCoord.xy + vec2(i & 1, i >> 1) - 0.5) /
                                                      args.target_px));
    float visible = shares_before(vec4(max(max3(nearest.xyz), nearest.w))).x;
    shift = vec4(slant() * (2.0 * picture().a * visible * relief_or_shimmer), 0.0, 0.0);
}
