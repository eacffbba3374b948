#include "spruce.h"

#include "shade.h"
#include "sprays.h"
#include "wood.h"

enum {
    STEM_RINGS = 5
};

typedef struct bough {
    vec3s base, out;
    float length_m, card_m;
    float slope; /* as it leaves the stem */
} bough;

/* It sags under its weight, and turns up again at the tip. */
static vec3s along_bough(const bough *b, float share)
{
    const float rise = (b->slope * share) + (0.24F * share * share * share);
    return moved(b->base, raised(scaled(b->out, share), rise), b->length_m);
}

/* Each stretch has a spray that carries on outward, and two that hang to the sides. */
static void clothe_bough(pen p, const bough *b)
{
    const vec3s aside = cross(b->out, v3(0, 1, 0));
    const int stretches = pieces(b->length_m, 0.72F * b->card_m);
    for (int i = 0; i < stretches; i++) {
        const float from = mix(0.12F, 1, ratio(i, stretches)) - 0.12F;
        const vec3s foot = along_bough(b, from);
        const vec3s reach = sub(along_bough(b, glm_min(1, from + (1.5F / (float)stretches))), foot);
        const vec3s normal = add(raised(b->out, 0.6F), rng_offset(p.random, grey(0.3F)));
        const vec3s facing = moved(v3(0, 1, 0), aside, pen_range(&p, -0.6F, 0.6F));
        if (i > 0 || stretches < 3) {
            spray_card(pen_varied(p, 0.15F), (card){foot, reach, facing, normal, 0.8F, 0});
        }
        for (int side = -1; side <= 1 && b->length_m > 0.5F * b->card_m; side += 2) {
            const vec3s sideways = scaled(aside, (float)side);
            const vec3s hang = add(raised(moved(scaled(b->out, 0.6F), sideways, 0.55F), -0.62F),
                                   rng_offset(p.random, grey(0.25F)));
            const card c = {moved(foot, reach, pen_range(&p, 0.05F, 0.4F)),
                            scaled(unit(hang), glm_min(0.85F * b->card_m, 0.7F * b->length_m)),
                            raised(add(sideways, b->out), 0.6F),
                            moved(raised(normal, -0.3F), sideways, 0.4F),
                            0.4F,
                            0};
            spray_card(pen_varied(p, 0.3F), c);
        }
    }
}

static void draw_bough(pen p, const bough *b)
{
    if (b->length_m > 1.8F) {
        ring rings[3];
        for (int i = 0; i < 3; i++) {
            const float share = 0.35F * (float)i;
            rings[i] =
                (ring){along_bough(b, share), 0.012F * b->length_m * (1 - share), 0, grey(1)};
        }
        wood_tube(pen_with(p, SURFACE_SCALY_BARK, grey(0.3F)), rings, 3);
    }
    clothe_bough(pen_varied(pen_with(p, SURFACE_SPRUCE_SPRAY, grey(0.95F)), 0.2F), b);
}

static void draw_stem(pen p, float height_m, float bare_m)
{
    const float radius = 0.013F * height_m;
    const pen bark = pen_with(p, SURFACE_SCALY_BARK, v3(0.4F, 0.47F, 0.48F));
    ring rings[FOOT_RINGS + STEM_RINGS];
    wood_foot(rings, radius);
    for (int i = 0; i < STEM_RINGS; i++) {
        const float share = 0.97F * ratio(i + 1, STEM_RINGS);
        rings[FOOT_RINGS + i] =
            (ring){v3(0, height_m * share, 0), radius * (1 - share), 0, grey(1)};
    }
    wood_tube(bark, rings, COUNT_OF(rings));
    /* Boughs that died in the shade. */
    for (int i = 0; i < (int)(5 * bare_m) - 4; i++) {
        const vec3s base = v3(0, bare_m * pen_range(&p, 0.45F, 1.1F), 0);
        const vec3s reach = raised(around(2.4F * (float)i, pen_range(&p, 0.6F, 1.8F)), -0.25F);
        const ring stub[2] = {{base, 0.025F, 0, grey(0.7F)},
                              {add(base, reach), 0.006F, 0, grey(1)}};
        wood_tube(bark, stub, 2);
    }
}

void spruce_tree(pen p, float height_m, float width_m, float bare_m)
{
    const uint32_t first_vertex = p.mesh->vertex_count;
    const float card_m = 0.36F * sqrtf(height_m);
    const int whorls = pieces(height_m - bare_m, 0.36F * card_m);
    draw_stem(p, height_m, bare_m);
    for (int whorl = 0; whorl < whorls; whorl++) {
        const float share = powf(ratio(whorl, whorls), 0.9F);
        const float outline = powf(1 - share, 0.74F) * mix(0.75F, 1, ease(0, 0.14F, share));
        const float vigour = pen_range(&p, 0.75F, 1.12F);
        for (int i = 0; i < 5; i++) {
            bough b = {.card_m = card_m, .slope = mix(-0.55F, 0.3F, square(share))};
            b.base = v3(0,
                        mix(bare_m, height_m - (0.4F * card_m), share) +
                            (card_m * pen_range(&p, -0.12F, 0.12F)),
                        0);
            b.out = around(
                (0.7F * (float)whorl) + (TURN * ratio(i, 5)) + pen_range(&p, -0.3F, 0.3F), 1);
            b.length_m =
                (0.15F * card_m) + (width_m / 2 * outline * vigour * pen_range(&p, 0.7F, 1.15F));
            draw_bough(p, &b);
        }
    }
    for (int i = 0; i < 2; i++) {
        const vec3s facing = around(HALF_TURN * ratio(i, 2), 1);
        spray_card(pen_with(p, SURFACE_SPRUCE_SPRAY, grey(0.8F)),
                   (card){v3(0, height_m - (0.7F * card_m), 0), v3(0, 0.7F * card_m, 0), facing,
                          v3(0, 1, 0), 0, 0});
    }
    shade_plant(p.mesh, first_vertex);
}
