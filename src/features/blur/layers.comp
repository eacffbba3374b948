#version 460
// Sorts the picture into layers, at every size.
#include "features/blur/layers.glsl"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(LayersArgs)

void main()
{
    vec2 texel = vec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, args.layers.size_px)))
        return;
    float texel_px = texel.y < args.layers.smaller_y ? 1.0 : 2.0;
    while (texel_px > 1.0 && texel_px < COARSEST_TEXEL_PX &&
           texel.x >= level_origin(args.layers, 2.0 * texel_px).x)
        texel_px *= 2.0;
    vec2 first = (texel - level_origin(args.layers, texel_px)) * texel_px;
    vec2 end = min(first + texel_px, view.size_px);

    vec4 near = vec4(0.0);
    vec4 rest = vec4(0.0);
    vec4 far = vec4(0.0);
    vec2 thinness = vec2(0.0);
    for (float y = first.y; y < end.y; y++) {
        for (float x = first.x; x < end.x; x++) {
            vec4 color = vec4(min(fetch(args.color, uvec2(x, y)).rgb, LARGEST_COLOR), 1.0);
            vec2 radii_px = fetch(args.circles, uvec2(x, y)).xz;
            vec2 shares =
                vec2(blurred_share(radii_px.x, texel_px), blurred_share(radii_px.y, texel_px));
            near += color * shares.x;
            rest += color * (1.0 - shares.x);
            far += color * shares.y;
            thinness += shares * square(texel_px) / max(radii_px * radii_px, square(SHARP_PX));
        }
    }
    float scale = 1.0 / max(near.a + rest.a, 1.0);
    uvec2 place = gl_GlobalInvocationID.xy;
    store(args.layers.nearer, place, near * scale);
    store(args.layers.rest, place, rest * scale);
    store(args.layers.farther, place, far * scale);
    store(args.layers.widths, place, vec4(thinness.x, near.a, thinness.y, far.a) * scale);
}
