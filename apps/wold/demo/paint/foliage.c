/* The atlas of the village's small plants, drawn leaf by leaf. */
#include "../kit/surface.h"
#include "brush.h"

static void ivy(brush *b)
{
    for (int i = 0; i < 60; i++) {
        const vec2s stalk = brush_scatter(b, v2(0.5F, 0.54F), 0.34F);
        const float degrees = rng_range(&b->random, 120, 240);
        brush_leaf(b, stalk, degrees - 55, 0.09F, 0.034F);
        brush_leaf(b, stalk, degrees + 55, 0.09F, 0.034F);
        brush_leaf(b, stalk, degrees, 0.13F, 0.045F);
    }
}

static void tuft(brush *b, int blades, float half_width)
{
    for (int i = 0; i < blades; i++) {
        const float lean = rng_range(&b->random, -1, 1);
        const float span = rng_range(&b->random, 0.45F, 1) * (1 - (0.35F * fabsf(lean)));
        brush_leaf(b, v2(0.5F + (0.14F * lean), -0.04F), (lean * 26) + rng_range(&b->random, -9, 9),
                   span, half_width);
    }
}

static void flowers(brush *b, vec3s petals)
{
    tuft(b, 9, 0.012F);
    for (int i = 0; i < 60; i++) {
        const vec2s stalk = brush_scatter(b, v2(0.5F, 0.36F), 0.3F);
        brush_rosette(b, stalk, 1, v2(0.14F, 0.05F));
    }
    b->color = petals;
    for (int i = 0; i < 24; i++) {
        brush_rosette(b, brush_scatter(b, v2(0.5F, 0.58F), 0.35F), 6, v2(0.055F, 0.022F));
    }
}

static void draw_sprig(brush *b, sprig kind)
{
    switch (kind) {
    case SPRIG_IVY:
        ivy(b);
        break;
    case SPRIG_GRASS:
        tuft(b, 46, 0.011F);
        break;
    case SPRIG_WEED:
        b->lobes = 0.45F;
        tuft(b, 13, 0.06F);
        break;
    case SPRIG_RED_FLOWERS:
        flowers(b, v3(0.56F, 0.085F, 0.06F));
        break;
    case SPRIG_PALE_FLOWERS:
        flowers(b, v3(0.72F, 0.62F, 0.74F));
        break;
    default:
        brush_leaf(b, v2(0.5F, 0.04F), 0, 0.92F, 0.34F);
        break;
    }
}

void paint_foliage(canvas *target)
{
    static const vec3s colors[SPRIG_COUNT] = {
        [SPRIG_IVY] = {{0.16F, 0.22F, 0.07F}},
        [SPRIG_GRASS] = {{0.24F, 0.27F, 0.09F}},
        [SPRIG_WEED] = {{0.12F, 0.18F, 0.05F}},
        [SPRIG_RED_FLOWERS] = {{0.1F, 0.16F, 0.05F}},
        [SPRIG_PALE_FLOWERS] = {{0.11F, 0.17F, 0.07F}},
        [SPRIG_FALLEN_LEAF] = {{0.55F, 0.33F, 0.06F}},
    };
    canvas_clear(target, colors[SPRIG_IVY]);
    const int size = target->size / SPRIG_COLUMNS;
    for (int kind = 0; kind < SPRIG_COUNT; kind++) {
        brush b = {.target = target,
                   .random = rng_seeded((uint32_t)kind),
                   .left = size * (kind % SPRIG_COLUMNS),
                   .bottom = (size * ((kind / SPRIG_COLUMNS) + 1)) - 1,
                   .size = size,
                   .color = colors[kind],
                   .tilt = 0.5F};
        draw_sprig(&b, (sprig)kind);
    }
}
