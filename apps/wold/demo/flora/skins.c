#include "skins.h"

static texel matte(vec3s color, float height_m)
{
    return (texel){glms_vec3_clamp(color, 0.03F, 0.8F), 1, height_m, 0.9F};
}

static vec3s moss_color(float lushness)
{
    return blend(v3(0.045F, 0.06F, 0.02F), v3(0.125F, 0.14F, 0.04F), ease(-0.6F, 0.7F, lushness));
}

/* A beech's: grey, with faint wrinkles, green streaks and pale lichen. */
texel paint_smooth_bark(vec2s uv)
{
    const float algae = ease(-0.2F, 0.7F, fractal_tile(uv, 5, 1, 4, 80));
    const float lichen = ease(0.3F, 0.42F, fractal_tile(uv, 6, 7, 4, 81));
    const float wrinkle = fractal_tile(uv, 7, 40, 3, 82);
    vec3s color = blend(v3(0.16F, 0.155F, 0.135F), v3(0.1F, 0.115F, 0.07F), algae);
    color = blend(color, v3(0.3F, 0.31F, 0.27F), 0.6F * lichen);
    return matte(scaled(color, 1 + (0.2F * wrinkle)), (0.002F * wrinkle) + (0.008F * algae));
}

/* White paper, with level pores and black scars. */
texel paint_birch_bark(vec2s uv)
{
    const float scar = ease(0.3F, 0.45F, fractal_tile(uv, 4, 7, 4, 83));
    const float pore = ease(0.35F, 0.6F, fractal_tile(uv, 9, 60, 2, 84));
    const float stain = ease(-0.4F, 0.6F, fractal_tile(uv, 2, 6, 3, 85));
    const vec3s paper = blend(v3(0.68F, 0.66F, 0.6F), v3(0.48F, 0.43F, 0.36F), stain);
    return matte(blend(paper, v3(0.05F, 0.045F, 0.04F), glm_max(scar, 0.6F * pore)),
                 (-0.004F * scar) + (0.001F * pore));
}

/* A conifer's long plates. */
texel paint_scaly_bark(vec2s uv)
{
    const float plate = ease(0, 0.22F, fabsf(fractal_tile(uv, 12, 3, 3, 86)));
    const float flake = fractal_tile(uv, 26, 22, 3, 87);
    const vec3s color = blend(v3(0.42F, 0.26F, 0.16F), v3(0.36F, 0.3F, 0.25F),
                              ease(-0.4F, 0.5F, fractal_tile(uv, 7, 4, 3, 88)));
    return matte(scaled(color, mix(0.35F, 1, plate) * (1 + (0.3F * flake))),
                 (0.008F * plate) + (0.003F * flake));
}

texel paint_mossy_bark(vec2s uv)
{
    const texel bark = paint_bark(uv);
    const float tufts = fractal_tile(uv, 40, 40, 2, 89);
    const float moss = ease(-0.4F, 0.2F, fractal_tile(uv, 4, 2, 4, 90) + (0.2F * tufts));
    return matte(blend(bark.color, moss_color((0.4F * tufts) - 0.2F), moss),
                 mix(bark.height_m, 0.012F + (0.002F * tufts), moss));
}

/* Weathered limestone: cracked, streaked down its sides, crusted with lichen and patched with moss.
 */
texel paint_boulder(vec2s uv)
{
    const vec2s from_top = glms_vec2_subs(uv, 0.5F);
    const float side = ease(0.06F, 0.26F, glms_vec2_norm(from_top));
    const float lumps = fractal_tile(uv, 14, 14, 5, 91);
    const float grain = fractal_tile(uv, 220, 220, 1, 92);
    const float blotch = fractal_tile(uv, 7, 7, 4, 93);
    const vec2s bent = glms_vec2_add(uv, v2(0.007F * lumps, 0.02F * blotch));
    const cell_sample flake = cells_tile(bent, 15, 94);
    const float crack = ease(0.03F, 0, flake.border) * ease(0.15F, 0.5F, -blotch);
    const float streak =
        side * ease(0, 0.6F, noise(9 * atan2f(from_top.y, from_top.x), 2 * blotch, 95));
    const float crust = fractal_tile(uv, 34, 34, 3, 96) + (0.15F * grain);
    const float lichen = ease(0.38F, 0.46F, crust + (0.6F * blotch) - 0.1F);
    const float moss = ease(
        -0.05F, 0.3F, 0.02F - (0.4F * side) - (0.7F * blotch) - (0.3F * lumps) + (0.3F * crust));
    vec3s color = blend(v3(0.34F, 0.32F, 0.28F), v3(0.44F, 0.37F, 0.26F), flake.value * 0.6F);
    color = scaled(color, (1 + (0.3F * lumps) + (0.2F * grain)) * (1 - (0.35F * streak)));
    color = blend(color, v3(0.56F, 0.56F, 0.47F), 0.65F * lichen);
    color = blend(color, v3(0.42F, 0.3F, 0.08F), ease(0.62F, 0.7F, -crust) * (1 - (0.6F * side)));
    color = blend(scaled(color, 1 - (0.6F * crack)),
                  scaled(moss_color(crust + (0.5F * grain)), 1.5F), moss);
    return matte(color, (0.017F * lumps) + (0.002F * grain) - (0.015F * crack) +
                            (0.014F * flake.value * ease(0, 0.1F, flake.border)) +
                            (moss * (0.015F + (0.004F * grain))));
}
