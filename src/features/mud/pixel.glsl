// What both passes over the screen start from.
#include "features/mud/mud_gpu.h"
#include "gpu/bindless.glsl"
#include "scene/ground_cover.glsl"
#include "scene/mud.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(MudSurfaceArgs)

struct MudPixel {
    vec3 relative_m;
    MudSite site;
    bool is_grass;
    vec2 pattern_m;
    float footprint_m;
};

// False unless the pixel shows ground or grass in a block.
bool find_mud(uvec2 pixel, out MudPixel here)
{
    uint kind = texelFetch(word_textures[args.marks], ivec2(pixel), 0).x >> MARK_KIND_SHIFT;
    if (kind != MARK_GROUND && kind != MARK_GRASS)
        return false;
    float depth_m = depth_m_of(fetch(args.depth, pixel).r);
    vec3 relative_m = position_at(vec2(pixel) + 0.5, depth_m);
    float facing = max(direction_to_eye(relative_m).y, 0.05);
    here = MudPixel(relative_m, mud_site_at(relative_m.xz), kind == MARK_GRASS,
                    mud_pattern_m(relative_m.xz),
                    pixel_m_at(depth_m) * exp2(view.mip_bias) * pow(facing, -0.25));
    return here.site.in_block;
}

// Eight bumps across `repeat_m`, which divides the span.
vec4 mud_noise(MudPixel here, float repeat_m)
{
    return ground_noise(here.pattern_m / repeat_m, here.footprint_m / repeat_m);
}
