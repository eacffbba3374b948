#include "loads.h"

#include "../kit/shapes.h"

#define STRAW v3(0.4F, 0.3F, 0.17F)

/* Coils of wicker between two (radius, height) pairs, with ribs. Both its sides show. */
static void wicker(pen p, vec2s foot, vec2s rim)
{
    enum {
        STEPS = 33,
        RIBS = 14
    };
    const vec2s inside[] = {rim, {{foot.x - 0.01F, foot.y + 0.005F}}, {{0, foot.y + 0.005F}}};
    vec2s outside[STEPS + 1] = {{{0, foot.y}}};
    for (int i = 0; i < STEPS; i++) {
        outside[i + 1] = glms_vec2_lerp(foot, rim, ratio(i, STEPS - 1));
        outside[i + 1].x += i % 3 ? 0.008F : 0;
    }
    p = pen_with(p, SURFACE_WOOL, STRAW);
    shape_lathe(p, outside, COUNT_OF(outside), RIBS);
    shape_lathe(p, inside, COUNT_OF(inside), RIBS);
    shape_curl(pen_pitched(pen_at(p, v3(0, rim.y, 0)), 90), v2(0, 360), v2(rim.x, rim.x), 0.026F);
    for (int i = 0; i < RIBS; i++) {
        shape_rod(pen_turned(pen_varied(p, 0.5F), 360 * ratio(i, RIBS)),
                  v3(foot.x + 0.006F, foot.y, 0), v3(rim.x + 0.006F, rim.y, 0), 0.005F);
    }
}

/* It hangs from the origin. */
static void basket(pen p)
{
    const pen rim = pen_at(p, v3(0, -0.17F, 0));
    wicker(rim, v2(0.1F, -0.17F), v2(0.155F, 0));
    shape_curl(pen_turned(pen_with(rim, SURFACE_WOOL, STRAW), 90), v2(0, 180), v2(0.16F, 0.16F),
               0.018F);
    for (int i = 0; i < 9; i++) {
        shape_ball(pen_varied(pen_with(rim, SURFACE_GLAZE, v3(0.6F, 0.12F, 0.05F)), 0.5F),
                   raised(around(TURN * ratio(i, 7), i < 7 ? 0.1F : 0.03F), i < 7 ? 0 : 0.025F),
                   0.042F, 0.078F);
    }
}

/* A basket of firewood on the back. */
static void pack(pen p, float girth)
{
    const pen back = pen_pitched(pen_at(p, v3(0, 0.96F, -0.12F - (0.19F * girth))), 3);
    wicker(back, v2(0.12F, 0), v2(0.2F, 0.5F));
    for (int i = 0; i < 22; i++) {
        const vec3s foot = rng_offset(p.random, v3(0.06F, 0, 0.06F));
        const vec3s top = raised(scaled(foot, 3.3F), pen_range(&p, 0.62F, 0.92F));
        const vec3s stick[] = {raised(foot, 0.1F),
                               add(blend(foot, top, 0.7F), rng_offset(p.random, grey(0.015F))),
                               top};
        shape_tube(pen_varied(pen_with(back, SURFACE_WOOD, grey(0.7F)), 0.5F), stick,
                   COUNT_OF(stick), 0.02F, 0.009F, 5);
    }
    for (int side = 0; side < 2; side++) {
        const float x = 0.14F * side_sign(side) * girth;
        const vec3s strap[] = {{{x * 0.8F, 1.44F, -0.2F}},  {{x, 1.485F, -0.05F}},
                               {{x, 1.475F, 0.05F}},        {{x, 1.39F, 0.135F * girth}},
                               {{x, 1.24F, 0.19F * girth}}, {{x, 1.1F, 0.09F}}};
        shape_tube(pen_with(p, SURFACE_LEATHER, v3(0.16F, 0.1F, 0.06F)), strap, COUNT_OF(strap),
                   0.013F, 0.013F, 5);
    }
}

static void hat(pen p)
{
    static const vec2s profile[] = {{{0, 0.06F}},       {{0.12F, 0.03F}}, {{0.27F, -0.03F}},
                                    {{0.275F, -0.02F}}, {{0.2F, 0.022F}}, {{0.12F, 0.075F}},
                                    {{0.05F, 0.125F}},  {{0, 0.14F}}};
    shape_lathe(pen_pitched(pen_at(pen_with(p, SURFACE_WOOL, STRAW), v3(0, 1.715F, 0.01F)), 5),
                profile, COUNT_OF(profile), 24);
}

/* It passes through the origin, `grip_m` above its tip. */
static void staff(pen p, float grip_m)
{
    vec3s path[9];
    for (int i = 0; i < COUNT_OF(path); i++) {
        const float y = mix(-grip_m, 0.58F, ratio(i, COUNT_OF(path) - 1));
        path[i] = raised(rng_offset(p.random, scaled(v3(1, 0, 1), i ? 0.03F * fabsf(y) : 0)), y);
    }
    p = pen_with(p, SURFACE_WOOD, v3(0.8F, 0.7F, 0.6F));
    shape_tube(p, path, COUNT_OF(path), 0.012F, 0.019F, 7);
    shape_ball(p, path[COUNT_OF(path) - 1], 0.028F, 0.075F);
}

void loads_build(rig *r, pen p, const person *who)
{
    for (int side = 0; side < 2; side++) {
        const vec3s fist = r->joints[side_joint(side, HELD)].rest;
        const pen held = pen_at(pen_afresh(p), fist);
        if (who->hands[side] == GRIP_STAFF) {
            staff(held, fist.y);
        } else if (who->hands[side] == GRIP_BASKET) {
            basket(held);
        }
        rig_bind(r, side_joint(side, HELD));
    }
    if (who->pack) {
        pack(p, who->girth);
        rig_bind(r, CHEST);
    }
    if (who->hat) {
        hat(p);
        rig_bind(r, HEAD);
    }
}
