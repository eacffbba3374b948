#version 460
// One level of what is behind glass, in the tiles that glass may look at.
#include "features/glass/glass_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/view.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(GlassArgs)

// What stands in front of the glass gets no weight, so that it is neither refracted nor blurred.
vec4 copied(uvec2 pixel, float nearest_m)
{
    float stored = fetch(args.depth, pixel).r;
    if (stored > 0.0 && true_depth_m_of(stored) < nearest_m)
        return vec4(0.0);
    return vec4(min(fetch(args.source, pixel).rgb, args.largest_value), 1.0);
}

// The taps weigh texels 1 3 3 1.
vec4 halved(uvec2 pixel)
{
    vec2 source_px = vec2(GLASS_LEVEL_PX(uvec2(view.size_px), args.level - 1U));
    vec4 uv = (2.0 * vec2(pixel).xyxy + vec4(0.25, 0.25, 1.75, 1.75)) / source_px.xyxy;
    return 0.25 * (sample_linear(args.source, uv.xy) + sample_linear(args.source, uv.zy) +
                   sample_linear(args.source, uv.xw) + sample_linear(args.source, uv.zw));
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    uvec2 picture_px = uvec2(view.size_px);
    if (any(greaterThanEqual(pixel, GLASS_LEVEL_PX(picture_px, args.level))))
        return;
    uvec2 tile = (pixel << args.level) * GLASS_TILES / picture_px;
    float nearest_m = args.nearest_m[tile.y * GLASS_TILES + tile.x];
    if (nearest_m == GLASS_NOWHERE_M)
        return;
    vec4 value = args.level == 0U ? copied(pixel, nearest_m) : halved(pixel);
    store(args.result, pixel, value);
    if (args.level > 0U)
        store(args.atlas, glass_level_corner(picture_px, args.level) + pixel, value);
}
