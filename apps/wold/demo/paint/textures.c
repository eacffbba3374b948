/* Each surface varies at three scales: blotches, marks and grain. */
#include "canvas.h"

static texel solid(vec3s color, float height_m, float roughness)
{
    return (texel){glms_vec3_clamp(color, 0.03F, 0.8F), 1, height_m, glm_clamp(roughness, 0.1F, 1)};
}

static vec2s wobbled(vec2s uv, int cells, float amount, uint32_t seed)
{
    return v2(uv.x + (amount * fractal_tile(uv, cells, cells, 3, seed)),
              uv.y + (amount * fractal_tile(uv, cells, cells, 3, seed + 1)));
}

/* Limewash, trowelled on, streaked by rain, cracked, and flaking to the daub below. */
texel paint_plaster(vec2s uv)
{
    const float blotch = fractal_tile(uv, 3, 3, 5, 1);
    const float trowel = fractal_tile(uv, 14, 11, 3, 2);
    const float grain = fractal_tile(uv, 120, 120, 2, 3);
    const float streak = ease(0.05F, 0.8F, fractal_tile(uv, 22, 2, 3, 4) + (0.4F * blotch));
    const float flake = ease(0.5F, 0.54F, fractal_tile(uv, 4, 4, 6, 5));
    const float crack = ease(0.008F, 0, cells_tile(wobbled(uv, 9, 0.02F, 6), 4, 8).border) *
                        ease(0.1F, 0.4F, -blotch);
    vec3s color =
        blend(v3(0.76F, 0.73F, 0.66F), v3(0.48F, 0.44F, 0.37F), ease(-0.35F, 0.6F, blotch));
    color = blend(color, v3(0.3F, 0.29F, 0.25F), 0.6F * streak);
    color = blend(color, v3(0.42F, 0.34F, 0.25F), 0.8F * flake);
    color = scaled(color, (1 + (0.07F * grain) + (0.12F * trowel)) * (1 - (0.55F * crack)));
    return solid(color, (0.011F * trowel) + (0.0007F * grain) - (0.003F * (flake + crack)),
                 0.88F + (0.08F * grain) - (0.1F * streak));
}

/* Weathered oak, with adze marks and drying cracks. */
texel paint_wood(vec2s uv)
{
    const vec2s bent = v2(uv.x + (0.012F * fractal_tile(uv, 5, 3, 2, 10)), uv.y);
    const float silver = ease(-0.2F, 0.7F, fractal_tile(uv, 4, 2, 4, 11));
    const float band = fractal_tile(bent, 26, 2, 2, 12);
    const float fibre = fractal_tile(bent, 110, 5, 2, 13);
    const float check = ease(0.4F, 0.62F, fractal_tile(bent, 46, 2, 2, 14));
    const float adze = cells_tile(uv, 9, 15).nearest;
    vec3s color = blend(v3(0.33F, 0.24F, 0.165F), v3(0.4F, 0.37F, 0.33F), silver);
    color = scaled(color, (1 + (0.42F * band) + (0.36F * fibre)) * (1 - (0.7F * check)));
    return solid(color,
                 (0.0008F * fibre) + (0.0016F * band) - (0.004F * check) + (0.004F * square(adze)),
                 0.66F + (0.16F * silver) - (0.12F * fibre));
}

/* A split face with pits and lichen. */
texel paint_stone(vec2s uv)
{
    const float rust = fractal_tile(uv, 3, 3, 4, 20);
    const float lumps = fractal_tile(uv, 9, 9, 5, 21);
    const float speckle = fractal_tile(uv, 130, 130, 2, 22);
    const cell_sample facet = cells_tile(wobbled(uv, 12, 0.015F, 23), 13, 25);
    const float pit = ease(0.55F, 0.85F, fractal_tile(uv, 48, 48, 2, 26));
    const float lichen = ease(0.42F, 0.52F, fractal_tile(uv, 7, 7, 5, 27));
    vec3s color = blend(v3(0.44F, 0.44F, 0.43F), v3(0.47F, 0.42F, 0.34F), ease(-0.4F, 0.6F, rust));
    color = blend(color, v3(0.55F, 0.56F, 0.44F), 0.6F * lichen);
    color = scaled(color, (0.9F + (0.45F * lumps) + (0.25F * speckle) + (0.14F * facet.value)) *
                              (1 - (0.4F * pit)));
    return solid(
        color, (0.013F * lumps) + (0.0005F * speckle) + (0.006F * facet.nearest) - (0.0015F * pit),
        0.84F - (0.2F * lumps) + (0.1F * speckle) + (0.2F * pit));
}

/* Fired clay or slate, stained and spotted. */
texel paint_tile(vec2s uv)
{
    const float stain = ease(-0.2F, 0.7F, fractal_tile(uv, 5, 3, 5, 30));
    const float drag = fractal_tile(uv, 40, 6, 2, 31);
    const float grit = fractal_tile(uv, 90, 90, 1, 32);
    const float lichen = ease(0.45F, 0.6F, fractal_tile(uv, 16, 16, 3, 33));
    vec3s color = blend(v3(0.5F, 0.47F, 0.45F), v3(0.27F, 0.28F, 0.26F), stain);
    color = blend(color, v3(0.55F, 0.72F, 0.62F), 0.5F * lichen);
    return solid(scaled(color, 1 + (0.12F * drag) + (0.12F * grit)),
                 (0.001F * drag) + (0.0005F * grit) + (0.001F * lichen),
                 0.6F + (0.2F * stain) + (0.2F * lichen));
}

/* Trodden earth with grit and pebbles. */
texel paint_soil(vec2s uv)
{
    const float damp = ease(-0.3F, 0.5F, fractal_tile(uv, 3, 3, 4, 40));
    const float clods = fractal_tile(uv, 24, 24, 4, 41);
    const cell_sample pebble = cells_tile(uv, 56, 42);
    const float stone = pebble.value > 0.72F ? ease(0.42F, 0.2F, pebble.nearest) : 0;
    const vec3s earth =
        scaled(blend(v3(0.22F, 0.2F, 0.16F), v3(0.15F, 0.14F, 0.11F), damp), 1 + (0.35F * clods));
    return solid(blend(earth, grey(0.34F * pebble.value), stone),
                 (0.008F * clods) + (0.006F * stone), 0.98F - (0.14F * damp));
}

/* The crowns of trees, with dark gaps between them. Vertices give the hue. */
texel paint_woodland(vec2s uv)
{
    const cell_sample tree = cells_tile(uv, 44, 43);
    const float crown = saturate(1 - square(tree.nearest / 0.75F));
    const vec3s leaves = blend(v3(0.6F, 0.7F, 0.76F), v3(0.8F, 0.76F, 0.72F), square(tree.value));
    const float clumps = fractal_tile(uv, 7, 7, 3, 44);
    return solid(scaled(leaves, mix(0.65F, 0.85F, crown) + (0.14F * clumps)),
                 (1.6F * tree.value * crown) + (3 * clumps), 1);
}

/* Weathered stalks, combed down along v. */
texel paint_hay(vec2s uv)
{
    const float stalks = fractal_tile(uv, 60, 5, 2, 48);
    const float wisps = fractal_tile(uv, 8, 4, 3, 49);
    const vec3s straw =
        blend(v3(0.13F, 0.09F, 0.045F), v3(0.3F, 0.21F, 0.075F), ease(-0.6F, 0.6F, wisps));
    return solid(scaled(straw, 1 + (0.35F * stalks)), (0.012F * stalks) + (0.05F * wisps), 1);
}

/* A puddle, ruffled by the breeze, with a little scum. */
texel paint_water(vec2s uv)
{
    const float breeze = ease(-0.5F, 0.5F, fractal_tile(uv, 2, 2, 2, 45));
    const float scum = ease(0.45F, 0.7F, fractal_tile(uv, 6, 6, 4, 46));
    return solid(grey(0.035F + (0.03F * scum)),
                 mix(0.0012F, 0.0045F, breeze) * fractal_tile(uv, 9, 16, 2, 47),
                 0.1F + (0.3F * scum));
}

/* Hammered and tarnished. */
texel paint_metal(vec2s uv)
{
    const float rust = ease(0, 0.6F, fractal_tile(uv, 4, 4, 5, 50));
    const float scale = fractal_tile(uv, 50, 50, 1, 51);
    const vec3s color = blend(grey(0.72F), v3(0.75F, 0.5F, 0.36F), rust);
    return solid(scaled(color, 1 + (0.08F * scale)),
                 (0.0015F * square(cells_tile(uv, 16, 52).nearest)) + (0.0002F * scale),
                 0.45F + (0.35F * rust));
}

/* Creased canvas. */
texel paint_cloth(vec2s uv)
{
    const float stain = ease(-0.1F, 0.8F, fractal_tile(uv, 3, 3, 5, 60));
    const float crease = fabsf(fractal_tile(uv, 7, 3, 3, 61));
    const float weave = fractal_tile(uv, 110, 14, 1, 62) + fractal_tile(uv, 14, 110, 1, 63);
    const vec3s color = blend(v3(0.74F, 0.72F, 0.66F), v3(0.52F, 0.47F, 0.38F), stain);
    return solid(scaled(color, 1 + (0.08F * weave)), (0.012F * crease) + (0.0004F * weave),
                 0.92F + (0.06F * weave));
}

/* Homespun: uneven yarn, worn patches, and small creases that hang along v. */
texel paint_wool(vec2s uv)
{
    const float wear = fractal_tile(uv, 4, 3, 4, 64);
    const float crease = fabsf(fractal_tile(wobbled(uv, 4, 0.03F, 65), 9, 2, 2, 66));
    const float yarn = fractal_tile(uv, 100, 16, 1, 67) + fractal_tile(uv, 12, 100, 1, 68);
    return solid(scaled(v3(0.64F, 0.63F, 0.6F), 1 + (0.14F * wear) + (0.07F * yarn)),
                 (0.009F * crease) + (0.0005F * yarn), 0.9F + (0.05F * yarn));
}

/* Interlacing ridges, green where they stay damp. */
texel paint_bark(vec2s uv)
{
    const float ridge = ease(0, 0.5F, fabsf(fractal_tile(uv, 14, 2, 3, 70)));
    const float moss = ease(0.1F, 0.6F, fractal_tile(uv, 2, 2, 5, 71));
    const float scale = fractal_tile(uv, 50, 30, 2, 72);
    const vec3s color = blend(v3(0.2F, 0.16F, 0.12F), v3(0.11F, 0.14F, 0.06F), moss);
    return solid(scaled(color, mix(0.4F, 1, ridge) * (1 + (0.3F * scale))),
                 (0.014F * ridge) + (0.002F * scale), 0.95F - (0.12F * ridge));
}
