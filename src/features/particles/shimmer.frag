#version 460
// A sprite bends light as a weak lens of its own shape would.
#include "features/particles/picture.glsl"
#include "scene/distortion.glsl"

layout(location = 0) out vec4 shift;

void main()
{
    float nearest = nearest_around(args.depth, gl_FragCoord.xy / args.target_px, args.target_px);
    float visible = shares_before(vec4(nearest)).x;
    shift = vec4(slant() * (2.0 * picture().a * visible * relief_or_shimmer), 0.0, 0.0);
}
