// What those who draw into the distortion buffer share.
#include "base/maths.glsl"
#include "gpu/bindless.glsl"

// The greatest stored depth of all the pixels that will read this texel, so that nothing in front
// of a source shimmers.
float nearest_around(uint depth, vec2 screen, vec2 buffer_px)
{
    vec4 nearest = vec4(0.0);
    for (int i = 0; i < 16; i++)
        nearest =
            max(nearest, gather(depth, screen + (0.5 * vec2(i & 3, i >> 2) - 0.75) / buffer_px));
    return max(max3(nearest.xyz), nearest.w);
}
