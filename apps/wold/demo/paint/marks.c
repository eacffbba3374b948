/* Pictures that are used once, and are clear at their edges: decals, and the banner. */
#include "canvas.h"

/* 0 in the middle, and 1 at the middle of an edge. */
static float reach_of(vec2s uv)
{
    return 2 * hypotf(uv.x - 0.5F, uv.y - 0.5F);
}

/* A merchant's mark, burnt into wood: a cross over two rafters, in a ring. */
texel paint_brand(vec2s uv)
{
    const vec2s at = v2(fabsf((2 * uv.x) - 1), 1 - (2 * uv.y));
    const float ring = fabsf(reach_of(uv) - 0.84F);
    const float staff = glm_max(at.x, fabsf(at.y) - 0.58F);
    const float bar = glm_max(fabsf(at.y - 0.3F), at.x - 0.28F);
    const float rafters = glm_max(0.7F * fabsf(at.y + at.x), at.x - 0.42F);
    const float away = glm_min(glm_min(ring, staff), glm_min(bar, rafters));
    const float burn = ease(0.085F, 0.045F, away + (0.03F * fractal(uv.x * 9, uv.y * 9, 3, 120)));
    return (texel){v3(0.04F, 0.032F, 0.03F), 0.88F * burn, 0, 1};
}

/* White, for a material to make soot or moss of. */
texel paint_stain(vec2s uv)
{
    const float ragged = reach_of(uv) + (0.5F * fractal(uv.x * 6, uv.y * 6, 5, 121));
    return (texel){grey(1), ease(0.85F, 0.25F, ragged) * ease(1, 0.85F, reach_of(uv)), 0, 1};
}

/* Level water within a rim of wet earth. */
texel paint_puddle(vec2s uv)
{
    const float ragged = reach_of(uv) + (0.4F * fractal(uv.x * 3, uv.y * 6, 4, 122));
    const float water = ease(0.56F, 0.48F, ragged);
    const float wet = ease(0.9F, 0.5F, ragged) * ease(1, 0.85F, reach_of(uv));
    return (texel){blend(v3(0.06F, 0.045F, 0.03F), v3(0.035F, 0.03F, 0.024F), water),
                   mix(0.7F * wet, 1, water), 0, mix(0.75F, 0.04F, water)};
}

/* The inn's golden sun on red, with a hem, and a swallow's tail. It is 2.2 times as long as wide.
 */
texel paint_banner(vec2s uv)
{
    const vec2s at = v2(uv.x - 0.5F, 2.2F * (uv.y - 0.36F));
    const float ray = fabsf((2 * fract(12 * atan2f(at.x, at.y) / TURN)) - 1);
    const float reach = hypotf(at.x, at.y);
    const float sun = ease(0.005F, -0.005F, reach - mix(0.19F, 0.35F, ray)) *
                      ease(0.008F, 0.016F, fabsf(reach - 0.17F));
    const float to_tail = 2.2F * (0.82F + (0.36F * fabsf(at.x)) - uv.y);
    const float to_edge = glm_min(glm_min(0.5F - fabsf(at.x), 2.2F * uv.y), 0.8F * to_tail);
    const float hem = ease(0.03F, 0.022F, fabsf(to_edge - 0.055F));
    const vec3s dye = blend(v3(0.42F, 0.035F, 0.03F), v3(0.75F, 0.5F, 0.1F), glm_max(sun, hem));
    return (texel){scaled(dye, 0.92F + (0.08F * fractal(uv.x * 40, uv.y * 12, 3, 123))),
                   ease(-0.01F, 0.01F, to_tail), 0, 1};
}
