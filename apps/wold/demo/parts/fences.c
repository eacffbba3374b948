#include "fences.h"

#include "lamps.h"
#include "masonry.h"
#include "plants.h"
#include "props.h"

#define KERB_M 0.22F

static void pier(pen p)
{
    masonry_pier(pen_at(p, v3(0, -0.2F, 0)), v3(0.42F, 1.5F, 0.42F), 0.22F);
    shape_block(p, v3(-0.29F, 1.28F, -0.29F), v3(0.29F, 1.4F, 0.29F));
    shape_ball(p, v3(0, 1.53F, 0), 0.15F, 0.3F);
}

void fence_railing(pen p, float length_m)
{
    static const vec2s spear[] = {{{0.012F, 0}}, {{0.036F, 0.04F}}, {{0, 0.16F}}};
    const pen stone = pen_with(p, SURFACE_STONE, grey(0.7F));
    const int spans = pieces(length_m, 3.3F);
    const int bars = pieces(length_m, 0.19F);
    masonry_parapet(stone, length_m, KERB_M);
    for (int i = 0; i <= spans; i++) {
        pier(pen_at(stone, v3(length_m * ratio(i, spans), 0, 0)));
    }
    p = pen_wrought(p);
    shape_box(p, v3(0, 0.45F, -0.012F), v3(length_m, 0.49F, 0.012F));
    shape_box(p, v3(0, 1.05F, -0.012F), v3(length_m, 1.09F, 0.012F));
    for (int i = 1; i < bars; i++) {
        const pen bar = pen_nudged(pen_at(p, v3(length_m * ratio(i, bars), KERB_M, 0)), 0, 0.5F);
        shape_rod(bar, grey(0), v3(0, 0.96F, 0), 0.016F);
        shape_lathe(pen_at(bar, v3(0, 0.95F, 0)), spear, COUNT_OF(spear), 4);
    }
}

void fence_portcullis(pen p, vec2s size)
{
    static const vec2s spike[] = {{{0, -0.25F}}, {{0.06F, 0}}, {{0.06F, 0.1F}}};
    const int uprights = pieces(size.x, 0.42F);
    const int rails = pieces(size.y, 0.48F);
    p = pen_shadeless(pen_with(p, SURFACE_WOOD, grey(0.3F)));
    for (int i = 0; i < uprights; i++) {
        const pen bar = pen_at(p, v3(size.x * ratio((2 * i) + 1, 2 * uprights), 0, 0));
        shape_block(bar, v3(-0.06F, 0, -0.04F), v3(0.06F, size.y, 0.04F));
        shape_lathe(pen_wrought(bar), spike, COUNT_OF(spike), 4);
    }
    for (int i = 0; i < rails; i++) {
        const float y = 0.2F + (size.y * ratio(i, rails));
        shape_block(p, v3(0, y, 0.04F), v3(size.x, y + 0.12F, 0.1F));
    }
}

void fence_palings(pen p, float length_m)
{
    const int stakes = pieces(length_m, 0.21F);
    const int spans = pieces(length_m, 1.4F);
    p = pen_planks(p);
    for (int i = 0; i <= spans; i++) {
        const pen post = pen_nudged(pen_at(p, v3(length_m * ratio(i, spans), 0, -0.08F)), 0, 2.5F);
        shape_block(pen_varied(post, 0.3F), v3(-0.055F, -0.1F, -0.055F), v3(0.055F, 1.16F, 0.055F));
    }
    for (int rail = 0; rail < 2; rail++) {
        const float y = rail ? 0.76F : 0.28F;
        shape_block(pen_nudged(p, 0, 0.5F), v3(-0.12F, y, -0.03F),
                    v3(length_m + 0.12F, y + 0.06F, 0.01F));
    }
    for (int i = 0; i < stakes; i++) {
        const float x = length_m * ratio((2 * i) + 1, 2 * stakes);
        const vec3s top = add(v3(x, 0.98F, 0.025F), rng_offset(p.random, v3(0.03F, 0.07F, 0)));
        const float width = pen_range(&p, 0.055F, 0.085F);
        shape_beam(pen_varied(p, 0.4F), v3(x, -0.03F, 0.025F), top, width, 0.025F, v3(0, 0, 1));
    }
    plant_verge(p, length_m);
}
