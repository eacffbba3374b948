#include "joinery.h"

#include "plants.h"

void joinery_boards(pen p, vec2s size, float board_m)
{
    const int boards = pieces(size.x, board_m);
    for (int i = 0; i < boards; i++) {
        const float proud = pen_range(&p, -0.004F, 0.004F);
        shape_block(pen_varied(p, 0.3F), v3(size.x * ratio(i, boards), 0, -0.035F),
                    v3(size.x * ratio(i + 1, boards), size.y, proud));
    }
}

static void window_frame(pen p, vec2s size)
{
    const int lights = pieces(size.x, 0.42F);
    const float transom = size.y * pen_range(&p, 0.6F, 0.72F);
    for (int i = 0; i <= lights; i++) {
        const float x = size.x * ratio(i, lights);
        const float half = i == 0 || i == lights ? 0.06F : 0.024F;
        shape_box(p, v3(x - half, 0, 0), v3(x + half, size.y, 0.055F));
    }
    shape_box(p, v3(0, 0, 0), v3(size.x, 0.06F, 0.05F));
    shape_box(p, v3(0, size.y - 0.06F, 0), v3(size.x, size.y, 0.05F));
    shape_box(p, v3(0, transom - 0.022F, 0), v3(size.x, transom + 0.022F, 0.048F));
}

static void flower_box(pen p, float width)
{
    const sprig kind = rng_chance(p.random, 0.65F) ? SPRIG_RED_FLOWERS : SPRIG_PALE_FLOWERS;
    const int plants = pieces(width, 0.2F);
    shape_block(p, v3(0, -0.2F, 0.04F), v3(width, -0.02F, 0.26F));
    for (int i = 0; i < plants; i++) {
        const pen soil = pen_at(p, v3(width * ratio((2 * i) + 1, 2 * plants), -0.07F, 0.19F));
        plant_tuft(pen_pitched(soil, 22), kind, pen_range(&p, 0.3F, 0.44F));
    }
}

void joinery_window(pen p, const style *s, const opening *o, float recess_m)
{
    const vec2s size = v2(o->right - o->left, o->top - o->bottom);
    const bool lit = rng_chance(p.random, s->lit);
    const int room = lit ? rng_below(p.random, LIT_ROOM_COUNT)
                         : LIT_ROOM_COUNT + rng_below(p.random, ROOM_COUNT - LIT_ROOM_COUNT);
    p = pen_with(pen_at(p, v3(o->left, o->bottom, 0)), SURFACE_WOOD, s->timber);
    shape_card(pen_with(p, SURFACE_WINDOW, grey(1)), v3(0, 0, -recess_m), v3(size.x, 0, 0),
               v3(0, size.y, 0), v3(0, 0, 1), room, ROOM_COLUMNS);
    window_frame(pen_shadeless(pen_at(p, v3(0, 0, -recess_m))), size);
    shape_block(p, v3(-0.08F, -0.06F, -recess_m), v3(size.x + 0.08F, 0.015F, 0.11F));
    if (s->fine && !o->arched && rng_chance(p.random, 0.3F)) {
        flower_box(p, size.x);
    }
    if (s->fine && lit) {
        const float brightness = mix(1, 0.3F, ratio(room, LIT_ROOM_COUNT - 1));
        world_add_lamp(s->world,
                       lamp_at(pen_at(p, v3(size.x / 2, size.y * 0.6F, -recess_m - 0.12F)),
                               p.origin.y < 2.5F ? LAMP_STREET_WINDOW : LAMP_UPPER_WINDOW,
                               size.x * size.y * brightness));
    }
}

void joinery_shutter(pen p, const style *s, const opening *o, float side)
{
    const vec2s size = v2(glm_min(0.5F, (o->right - o->left) / 2), o->top - o->bottom);
    p = pen_at(pen_with(p, SURFACE_WOOD, s->paint),
               v3(side < 0 ? o->left - 0.02F : o->right + 0.02F, o->bottom, 0.105F));
    p = pen_at(pen_turned(p, -side * pen_range(&p, 1, 24)), v3(side < 0 ? -size.x : 0, 0, 0));
    joinery_boards(p, size, 0.16F);
    for (int i = 0; i < 2; i++) {
        const float y = size.y * (i ? 0.76F : 0.16F);
        shape_box(pen_varied(p, 0.4F), v3(0.01F, y, 0), v3(size.x - 0.01F, y + 0.08F, 0.024F));
    }
}

static void door_iron(pen p, vec2s size)
{
    p = pen_shadeless(pen_with(p, SURFACE_IRON, grey(1)));
    for (int i = 0; i < 2; i++) {
        const float y = size.y * (i ? 0.68F : 0.18F);
        shape_box(p, v3(0, y, 0), v3(size.x * 0.8F, y + 0.055F, 0.014F));
    }
    shape_curl(pen_at(p, v3(size.x * 0.82F, size.y * 0.45F, 0.02F)), v2(0, 360), v2(0.06F, 0.06F),
               0.018F);
}

void joinery_door(pen p, const style *s, const opening *o)
{
    const vec2s size = v2(o->right - o->left, o->top - o->bottom);
    const pen leaf = pen_at(pen_with(p, SURFACE_WOOD, s->paint), v3(o->left, o->bottom, -0.17F));
    joinery_boards(leaf, size, 0.18F);
    shape_face(pen_with(leaf, SURFACE_WOOD, grey(0.1F)), v3(0, 0, -0.03F), v3(size.x, 0, 0),
               v3(0, size.y, 0));
    door_iron(leaf, size);
    const int steps = pieces(o->bottom - 0.15F, 0.17F);
    for (int i = 0; i < steps; i++) {
        const float out = 0.3F * (float)(i + 1);
        const float top = o->bottom - (0.17F * (float)i);
        const pen step = pen_varied(pen_with(p, SURFACE_STONE, s->stone), 0.25F);
        shape_block(pen_nudged(step, 0.008F, 0.2F), v3(o->left - (0.5F * out), top - 0.3F, -0.25F),
                    v3(o->right + (0.5F * out), top, out + 0.1F));
    }
}
