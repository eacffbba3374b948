#include "lamps.h"

pen pen_wrought(pen p)
{
    return pen_shadeless(pen_with(p, SURFACE_IRON, grey(1)));
}

void lamp_iron_lantern(pen p)
{
    static const vec2s hood[] = {{{0, -0.6F}},     {{0.5F, -0.62F}}, {{0.5F, -0.58F}},
                                 {{0.2F, -0.36F}}, {{0.11F, -0.3F}}, {{0.13F, -0.22F}},
                                 {{0, -0.16F}}};
    static const vec2s tray[] = {
        {{0, -1.52F}}, {{0.05F, -1.42F}}, {{0.29F, -1.38F}}, {{0.29F, -1.33F}}, {{0, -1.33F}}};
    shape_curl(pen_at(pen_wrought(p), v3(0, -0.09F, 0)), v2(0, 360), v2(0.09F, 0.09F), 0.035F);
    /* Bare iron this near the flame would flare. */
    const pen sooty = pen_with(pen_wrought(p), SURFACE_CLOTH, grey(0.045F));
    shape_lathe(pen_wrought(p), hood, COUNT_OF(hood), 6);
    shape_lathe(sooty, tray, COUNT_OF(tray), 6);
    p = pen_with(p, SURFACE_LANTERN_PANE, grey(1));
    for (int side = 0; side < 6; side++) {
        vec3s corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = raised(around(TURN * ratio(side + (i % 2), 6), i < 2 ? 0.26F : 0.39F),
                                i < 2 ? -1.34F : -0.61F);
            pen_vertex(&p, corners[i], around(TURN * ratio((2 * side) + 1, 12), 1),
                       v2(i % 2 ? 0.98F : 0.02F, i < 2 ? 0.98F : 0.02F), 1);
        }
        pen_sheet(&p, 2, 2);
        shape_rod(sooty, corners[0], corners[2], 0.028F);
    }
}

static void paper_lantern(pen p, surface paper)
{
    enum {
        SIDES = 10,
        RINGS = 8
    };
    static const vec2s collar[] = {
        {{0, -0.03F}}, {{0.22F, -0.03F}}, {{0.22F, 0.04F}}, {{0, 0.04F}}};
    shape_rod(pen_wrought(p), v3(0, -0.45F, 0), v3(0, 0, 0), 0.018F);
    shape_lathe(pen_at(pen_wrought(p), v3(0, -0.45F, 0)), collar, COUNT_OF(collar), SIDES);
    shape_lathe(pen_at(pen_wrought(p), v3(0, -1.55F, 0)), collar, COUNT_OF(collar), SIDES);
    p = pen_with(p, paper, grey(1));
    for (int i = 0; i < RINGS * (SIDES + 1); i++) {
        const vec2s uv = v2(ratio(i % (SIDES + 1), SIDES), 1 - ratio(i / (SIDES + 1), RINGS - 1));
        const float latitude = mix(1.2F, -1.2F, uv.y);
        const vec3s normal = raised(around(TURN * uv.x, cosf(latitude)), sinf(latitude));
        pen_vertex(&p, raised(mul(normal, v3(0.52F, 0.58F, 0.52F)), -1), normal, uv, 1);
    }
    pen_sheet(&p, SIDES + 1, RINGS);
}

void lamp_amber_lantern(pen p)
{
    paper_lantern(p, SURFACE_AMBER_PAPER);
}

void lamp_red_lantern(pen p)
{
    paper_lantern(p, SURFACE_RED_PAPER);
}

void lamp_hung(pen p, world *w, lamp_kind kind)
{
    world_add_lamp(w, lamp_at(p, kind, length(p.y) * pen_range(&p, 0.88F, 1.12F)));
}

void lamp_on_chain(pen p, world *w, float chain_m)
{
    shape_rod(pen_wrought(p), v3(0, -chain_m, 0), grey(0), 0.01F);
    lamp_hung(pen_at(p, v3(0, -chain_m, 0)), w, LAMP_IRON_LANTERN);
}

void iron_bracket(pen p, float reach_m)
{
    const pen arm = pen_turned(pen_wrought(p), -90); /* x now leads out from the wall */
    shape_box(arm, v3(0, -0.48F, -0.025F), v3(0.035F, 0.08F, 0.025F));
    shape_rod(arm, grey(0), v3(reach_m + 0.05F, 0, 0), 0.016F);
    shape_curl(pen_at(arm, v3(0.46F, -0.44F, 0)), v2(180, 90), v2(0.43F, 0.43F), 0.024F);
    shape_curl(pen_at(arm, v3(0.13F, -0.12F, 0)), v2(200, 700), v2(0.11F, 0.025F), 0.018F);
    shape_curl(pen_at(arm, v3(reach_m + 0.05F, 0.06F, 0)), v2(-90, 260), v2(0.06F, 0.025F), 0.022F);
}

void lamp_on_bracket(pen p, world *w)
{
    iron_bracket(p, 0.78F);
    lamp_hung(pen_at(p, v3(0, 0, 0.76F)), w, LAMP_IRON_LANTERN);
}

void lamp_on_post(pen p, world *w)
{
    static const vec2s foot[] = {{{0.3F, -0.1F}}, {{0.29F, 0.12F}}, {{0.25F, 0.16F}},
                                 {{0.21F, 0.5F}}, {{0.17F, 0.55F}}, {{0, 0.56F}}};
    static const vec2s cap[] = {{{0, 0}}, {{0.16F, 0}}, {{0.15F, 0.03F}}, {{0, 0.18F}}};
    shape_lathe(pen_with(p, SURFACE_STONE, grey(0.32F)), foot, COUNT_OF(foot), 8);
    p = pen_nudged(pen_with(p, SURFACE_WOOD, v3(0.42F, 0.36F, 0.32F)), 0, 1.6F);
    shape_beam(p, v3(0, 0.4F, 0), v3(0, 3.45F, 0), 0.16F, 0.16F, v3(0, 0, 1));
    shape_lathe(pen_turned(pen_at(pen_wrought(p), v3(0, 3.45F, 0)), 45), cap, COUNT_OF(cap), 4);
    lamp_on_bracket(pen_scaled(pen_at(p, v3(0, 3.2F, 0.07F)), 1.15F), w);
}

static void pennant(pen p, vec3s left, vec3s right)
{
    static const vec3s dyes[] = {{{0.7F, 0.12F, 0.08F}},
                                 {{0.9F, 0.82F, 0.66F}},
                                 {{0.14F, 0.26F, 0.42F}},
                                 {{0.85F, 0.52F, 0.12F}}};
    const vec3s tip =
        add(raised(blend(left, right, 0.5F), -0.3F), rng_offset(p.random, v3(0.07F, 0.02F, 0.07F)));
    p = pen_shadeless(pen_with(p, SURFACE_CLOTH, dyes[rng_below(p.random, COUNT_OF(dyes))]));
    for (int side = 0; side < 2; side++) {
        const vec3s corners[3] = {side ? left : right, tip, side ? right : left};
        const uint32_t first = p.mesh->vertex_count;
        for (int i = 0; i < 3; i++) {
            pen_vertex(&p, corners[i], cross(sub(tip, corners[0]), sub(corners[2], corners[0])),
                       v2(0.1F * (float)i, i == 1 ? 0.3F : 0), 1);
        }
        pen_triangle(&p, first, first + 1, first + 2);
    }
}

void lamp_string(pen p, world *w, vec3s from, vec3s to, float sag_m)
{
    enum {
        PLACES_A_LANTERN = 4
    };
    const int places = pieces(length(sub(to, from)), 0.42F);
    shape_rope(pen_with(p, SURFACE_CLOTH, grey(0.12F)), from, to, sag_m, 0.009F);
    for (int i = 2; i < places - 1; i++) {
        const float share = ((float)i + pen_range(&p, -0.15F, 0.15F)) / (float)places;
        if (i % PLACES_A_LANTERN == 3) {
            const lamp_kind kind = rng_chance(p.random, 0.3F) ? LAMP_RED_PAPER : LAMP_AMBER_PAPER;
            lamp_hung(pen_at(p, rope_point(from, to, sag_m, share)), w, kind);
        } else if (i % 2 == 0 || rng_chance(p.random, 0.8F)) {
            const float half = 0.24F / (float)places;
            pennant(p, rope_point(from, to, sag_m, share - half),
                    rope_point(from, to, sag_m, share + half));
        }
    }
}

void lamp_standing(pen p, world *w)
{
    const pen hook = pen_scaled(pen_at(pen_shadeless(p), v3(0, 0.42F, 0)), 0.3F);
    lamp_iron_lantern(hook);
    world_add_lamp(w, lamp_at(pen_at(hook, v3(0, -1, 0)), LAMP_STANDING_LANTERN, 1));
}

void lamp_candle(pen p, world *w)
{
    static const vec2s wax[] = {
        {{0.06F, 0}}, {{0.055F, 0.015F}}, {{0.022F, 0.02F}}, {{0.02F, 0.14F}}, {{0, 0.14F}}};
    p = pen_shadeless(p);
    shape_lathe(pen_with(p, SURFACE_GLAZE, v3(1, 0.9F, 0.7F)), wax, COUNT_OF(wax), 8);
    shape_ball(pen_with(p, SURFACE_SPARK, grey(1)), v3(0, 0.168F, 0), 0.011F, 0.055F);
    world_add_lamp(w, lamp_at(pen_at(p, v3(0, 0.22F, 0)), LAMP_CANDLE, 1));
}
