#include "fire.h"

#include "lamps.h"

/* Iron this near a flame is dull with soot, or it would flare. */
static pen sooty(pen p)
{
    return pen_shadeless(pen_with(p, SURFACE_CLOTH, grey(0.045F)));
}

static void hoop(pen p, float height, float radius, float thickness)
{
    shape_curl(pen_pitched(pen_at(p, v3(0, height, 0)), 90), v2(0, 360), v2(radius, radius),
               thickness);
}

/* Bars that swell from the origin to a rim of radius `size.x`, `size.y` up, and end in spikes. */
static void basket(pen p, vec2s size, int bars, float bar_radius)
{
    static const vec2s profile[] = {
        {{0.1F, 0}}, {{0.6F, 0.12F}}, {{0.88F, 0.5F}}, {{0.97F, 0.97F}}, {{1.16F, 1.25F}}};
    for (int bar = 0; bar < bars; bar++) {
        vec3s path[COUNT_OF(profile)];
        for (int i = 0; i < COUNT_OF(profile); i++) {
            path[i] = raised(around(TURN * ratio(bar, bars), profile[i].x * size.x),
                             profile[i].y * size.y);
        }
        shape_tube(p, path, COUNT_OF(path), bar_radius, 0.7F * bar_radius, 4);
    }
    hoop(p, size.y, size.x, 2.2F * bar_radius);
}

/* A shaft up from the origin, which ends in a cage of burning tow. */
static void torch(pen p, world *w, float length_m)
{
    static const vec2s tow[] = {
        {{0.02F, 0}}, {{0.05F, 0.04F}}, {{0.058F, 0.13F}}, {{0.04F, 0.19F}}, {{0, 0.2F}}};
    const pen head = pen_at(p, v3(0, length_m, 0));
    shape_rod(pen_with(p, SURFACE_WOOD, grey(0.35F)), grey(0), v3(0, length_m + 0.02F, 0), 0.026F);
    basket(sooty(head), v2(0.075F, 0.15F), 6, 0.007F);
    shape_lathe(pen_shadeless(pen_with(head, SURFACE_EMBERS, grey(1))), tow, COUNT_OF(tow), 8);
    world_add_lamp(w,
                   lamp_at(pen_at(head, v3(0, 0.09F, 0)), LAMP_TORCH, pen_range(&p, 0.9F, 1.1F)));
}

void fire_in_sconce(pen p, world *w)
{
    const vec3s holder = v3(0, 0.32F, 0.66F);
    const pen shaft = pen_at(pen_pitched(pen_at(p, holder), 22), v3(0, -0.3F, 0));
    shape_box(pen_wrought(p), v3(-0.035F, -0.08F, -0.1F), v3(0.035F, 0.42F, 0.05F));
    shape_rod(pen_wrought(p), v3(0, holder.y, 0), holder, 0.014F);
    shape_rod(pen_wrought(p), grey(0), v3(0, holder.y, 0.5F), 0.012F);
    hoop(pen_wrought(shaft), 0.3F, 0.036F, 0.035F);
    torch(shaft, w, 0.56F);
}

void fire_on_stake(pen p, world *w)
{
    static const vec2s socket[] = {
        {{0.2F, -0.1F}}, {{0.19F, 0.14F}}, {{0.13F, 0.22F}}, {{0, 0.22F}}};
    shape_lathe(pen_with(p, SURFACE_STONE, grey(0.32F)), socket, COUNT_OF(socket), 7);
    torch(pen_nudged(p, 0, 3), w, 1.85F);
}

static void burning_logs(pen p)
{
    static const vec2s coals[] = {
        {{0, 0.03F}}, {{0.17F, 0.05F}}, {{0.24F, 0.13F}}, {{0.15F, 0.18F}}, {{0, 0.2F}}};
    p = pen_shadeless(pen_with(p, SURFACE_EMBERS, grey(1)));
    shape_lathe(p, coals, COUNT_OF(coals), 9);
    for (int i = 0; i < 6; i++) {
        const pen log = pen_nudged(pen_turned(p, 60 * (float)i), 0.02F, 8);
        shape_rod(log, v3(0.23F, 0.14F, 0.05F), v3(0.03F, 0.4F, -0.04F), 0.036F);
    }
}

void fire_brazier(pen p, world *w)
{
    static const vec3s leg[] = {{{0.5F, -0.03F, 0}}, {{0.41F, 0.12F, 0}}, {{0.2F, 0.45F, 0}},
                                {{0.11F, 0.8F, 0}},  {{0.13F, 1.1F, 0}},  {{0.22F, 1.32F, 0}}};
    const pen bowl = pen_at(p, v3(0, 1.28F, 0));
    for (int i = 0; i < 3; i++) {
        shape_tube(pen_turned(pen_wrought(p), 120 * (float)i), leg, COUNT_OF(leg), 0.022F, 0.018F,
                   6);
    }
    hoop(pen_wrought(p), 0.8F, 0.125F, 0.028F);
    basket(sooty(bowl), v2(0.33F, 0.3F), 14, 0.013F);
    burning_logs(bowl);
    world_add_lamp(w, lamp_at(pen_at(bowl, v3(0, 0.12F, 0)), LAMP_BRAZIER, 1));
}
