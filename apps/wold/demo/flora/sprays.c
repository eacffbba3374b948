#include "sprays.h"

#include "../paint/brush.h"

/* The right-hand corner of each kite: how far it is from the midrib, and how far up. */
static const vec2s shoulders[SURFACE_COUNT] = {
    [SURFACE_OAK_SPRAY] = {{0.5F, 0.62F}},      [SURFACE_BEECH_SPRAY] = {{0.48F, 0.56F}},
    [SURFACE_BIRCH_SPRAY] = {{0.36F, 0.6F}},    [SURFACE_SPRUCE_SPRAY] = {{0.36F, 0.45F}},
    [SURFACE_PINE_SPRAY] = {{0.5F, 0.68F}},     [SURFACE_BRACKEN_SPRAY] = {{0.36F, 0.3F}},
    [SURFACE_FLOWER_SPRAY] = {{0.45F, 0.78F}},  [SURFACE_SEED_SPRAY] = {{0.34F, 0.8F}},
    [SURFACE_TUSSOCK_SPRAY] = {{0.48F, 0.72F}},
};

void spray_card(pen p, card c)
{
    const vec2s shoulder = shoulders[p.surface];
    const vec2s corners[4] = {{{0, 0}}, shoulder, {{0, 1}}, {{-shoulder.x, shoulder.y}}};
    const vec3s up = unit(c.reach);
    const vec3s right = unit(cross(up, c.facing));
    const vec3s back = cross(up, right);
    const uint32_t first = p.mesh->vertex_count;
    for (const vec2s *at = corners; at < corners + 4; at++) {
        const float fall = (c.fold * fabsf(at->x)) + (c.droop * ease(shoulder.y, 1, at->y));
        const vec3s offset = moved(moved(scaled(right, at->x), up, at->y), back, fall);
        pen_vertex(&p, moved(c.foot, offset, length(c.reach)),
                   moved(unit(c.normal), moved(offset, up, -0.55F), 0.5F),
                   v2(0.5F + at->x, 1 - at->y), 1);
    }
    /* A double-sided material would turn the normals round on the back. */
    const uint32_t crease = c.droop > 0 ? first + 1 : first;
    const uint32_t last = c.droop > 0 ? first : first + 3;
    pen_quad(&p, crease, crease + 1, crease + 2, last);
    pen_quad(&p, crease, last, crease + 2, crease + 1);
}

/* How a spray branches. Lengths are shares of the card's. */
typedef struct habit {
    surface surface;
    vec3s colors[2], twig_color; /* each shoot mixes the two in its own way */
    vec2s leaf;                  /* its span and half its width */
    float lobes, leaf_deg, leaf_gap;
    float fork_deg;
    float fork_gaps[2]; /* between the shoots of the stem, and between theirs */
    float last_length;  /* of the latter */
    float leafy_length; /* from the tip of a shoot */
    float disorder;     /* 0..1 */
} habit;

typedef struct shoot {
    vec2s from;
    float degrees, span;
    int level; /* 0 is the stem */
} shoot;

static bool is_on_card(surface kind, vec2s at)
{
    const vec2s shoulder = shoulders[kind];
    const float widest = shoulder.x * glm_min(at.y / shoulder.y, (1 - at.y) / (1 - shoulder.y));
    return fabsf(at.x - 0.5F) < widest - 0.008F;
}

static float room_ahead(surface kind, vec2s from, float degrees)
{
    float room = 0;
    while (is_on_card(kind, step_from(from, degrees, room))) {
        room += 0.01F;
    }
    return room;
}

static float vary(brush *b, const habit *h, float value, float share)
{
    return value * (1 + (share * h->disorder * rng_range(&b->random, -1, 1)));
}

static void add_leaf(brush *b, const habit *h, vec2s stalk, float degrees)
{
    const float span = vary(b, h, h->leaf.x, 0.25F);
    const float half_width = vary(b, h, h->leaf.y, 0.4F); /* some are seen aslant */
    if (is_on_card(h->surface, step_from(stalk, degrees, span))) {
        brush_leaf(b, stalk, degrees, span, half_width);
    }
}

static shoot side_shoot(brush *b, const habit *h, shoot parent, vec2s from, float side)
{
    const float degrees = parent.degrees + (side * vary(b, h, h->fork_deg, 0.35F));
    const float room = room_ahead(h->surface, from, degrees) - (0.6F * h->leaf.x);
    const float span = parent.level == 0 ? room : glm_min(room, h->last_length);
    return (shoot){from, degrees, span * (1 - (h->disorder * rng_range(&b->random, 0, 0.32F))),
                   parent.level + 1};
}

static void grow_shoot(brush *b, const habit *h, shoot s)
{
    const int steps = pieces(s.span, h->leaf_gap);
    const vec3s color = blend(h->colors[0], h->colors[1], square(rng_range(&b->random, 0, 1)));
    const float bend_deg = (s.level == 0 ? 9.0F : 16.0F) * (vary(b, h, 1, 1) - 1);
    float next_fork = 0.06F;
    float side = rng_chance(&b->random, 0.5F) ? 1 : -1;
    vec2s at = s.from;
    for (int i = 1; i <= steps; i++) {
        const float done = s.span * ratio(i, steps);
        const float left = s.span - done;
        const float degrees = s.degrees + (bend_deg * cosf(done * 9));
        const vec2s next = step_from(at, degrees, s.span / (float)steps);
        brush_twig(b, at, next, 0.0014F + (0.005F * left), h->twig_color);
        at = next;
        if (s.level < 2 && done >= next_fork && left > h->leaf.x / 2) {
            const shoot child = side_shoot(b, h, s, at, side);
            if (child.span > h->leaf_gap) {
                grow_shoot(b, h, child);
            }
            next_fork += vary(b, h, h->fork_gaps[s.level], 0.5F);
            side = -side;
        }
        b->color = scaled(color, mix(1, 0.75F, ease(0, 0.2F, left)));
        if (left < h->leafy_length) {
            add_leaf(b, h, at, degrees + vary(b, h, i % 2 ? h->leaf_deg : -h->leaf_deg, 0.7F));
        }
    }
    add_leaf(b, h, at, s.degrees);
}

static brush brush_for(canvas *target, surface kind, vec3s color)
{
    canvas_clear(target, scaled(color, 0.7F));
    return (brush){.target = target,
                   .random = rng_seeded((uint32_t)(kind - SURFACE_OAK_SPRAY)),
                   .bottom = target->size - 1,
                   .size = target->size,
                   .color = color,
                   .tilt = 0.9F};
}

static void paint_habit(canvas *target, const habit *h)
{
    brush b = brush_for(target, h->surface, h->colors[0]);
    b.lobes = h->lobes;
    grow_shoot(&b, h, (shoot){v2(0.5F, 0), 0, 0.96F - h->leaf.x, 0});
}

void paint_oak_spray(canvas *target)
{
    paint_habit(target, &(habit){.surface = SURFACE_OAK_SPRAY,
                                 .colors = {{{0.3F, 0.27F, 0.07F}}, {{0.4F, 0.25F, 0.06F}}},
                                 .twig_color = {{0.14F, 0.09F, 0.06F}},
                                 .leaf = {{0.056F, 0.019F}},
                                 .lobes = 0.3F,
                                 .leaf_deg = 58,
                                 .leaf_gap = 0.021F,
                                 .fork_deg = 46,
                                 .fork_gaps = {0.075F, 0.075F},
                                 .last_length = 0.15F,
                                 .leafy_length = 0.11F,
                                 .disorder = 1});
}

void paint_beech_spray(canvas *target)
{
    paint_habit(target, &(habit){.surface = SURFACE_BEECH_SPRAY,
                                 .colors = {{{0.54F, 0.4F, 0.08F}}, {{0.52F, 0.27F, 0.05F}}},
                                 .twig_color = {{0.14F, 0.09F, 0.06F}},
                                 .leaf = {{0.046F, 0.0145F}},
                                 .leaf_deg = 50,
                                 .leaf_gap = 0.028F,
                                 .fork_deg = 44,
                                 .fork_gaps = {0.062F, 0.062F},
                                 .last_length = 0.15F,
                                 .leafy_length = 0.3F,
                                 .disorder = 0.9F});
}

void paint_birch_spray(canvas *target)
{
    paint_habit(target, &(habit){.surface = SURFACE_BIRCH_SPRAY,
                                 .colors = {{{0.58F, 0.46F, 0.09F}}, {{0.38F, 0.38F, 0.08F}}},
                                 .twig_color = {{0.11F, 0.06F, 0.05F}},
                                 .leaf = {{0.034F, 0.012F}},
                                 .leaf_deg = 60,
                                 .leaf_gap = 0.03F,
                                 .fork_deg = 26,
                                 .fork_gaps = {0.06F, 0.08F},
                                 .last_length = 0.2F,
                                 .leafy_length = 0.4F,
                                 .disorder = 1});
}

void paint_spruce_spray(canvas *target)
{
    paint_habit(target, &(habit){.surface = SURFACE_SPRUCE_SPRAY,
                                 .colors = {{{0.065F, 0.105F, 0.052F}}, {{0.1F, 0.125F, 0.048F}}},
                                 .twig_color = {{0.08F, 0.06F, 0.035F}},
                                 .leaf = {{0.02F, 0.003F}},
                                 .leaf_deg = 42,
                                 .leaf_gap = 0.0026F,
                                 .fork_deg = 40,
                                 .fork_gaps = {0.056F, 0.022F},
                                 .last_length = 0.05F,
                                 .leafy_length = 0.8F,
                                 .disorder = 1});
}

void paint_pine_spray(canvas *target)
{
    paint_habit(target, &(habit){.surface = SURFACE_PINE_SPRAY,
                                 .colors = {{{0.12F, 0.17F, 0.085F}}, {{0.18F, 0.2F, 0.07F}}},
                                 .twig_color = {{0.16F, 0.09F, 0.05F}},
                                 .leaf = {{0.046F, 0.0024F}},
                                 .leaf_deg = 38,
                                 .leaf_gap = 0.002F,
                                 .fork_deg = 44,
                                 .fork_gaps = {0.062F, 0.06F},
                                 .last_length = 0.11F,
                                 .leafy_length = 0.075F,
                                 .disorder = 1});
}

void paint_bracken_spray(canvas *target)
{
    paint_habit(target, &(habit){.surface = SURFACE_BRACKEN_SPRAY,
                                 .colors = {{{0.42F, 0.29F, 0.09F}}, {{0.38F, 0.21F, 0.07F}}},
                                 .twig_color = {{0.26F, 0.16F, 0.06F}},
                                 .leaf = {{0.04F, 0.0095F}},
                                 .lobes = 0.3F,
                                 .leaf_deg = 68,
                                 .leaf_gap = 0.009F,
                                 .fork_deg = 66,
                                 .fork_gaps = {0.044F, 1},
                                 .leafy_length = 0.4F,
                                 .disorder = 0.35F});
}

/* A stalk that curves up from the foot to a random place high on the card, which it returns. */
static vec2s stalk(brush *b, surface kind, float half_width, vec3s color)
{
    const float degrees = rng_range(&b->random, -1, 1) * 52 * shoulders[kind].x;
    const vec2s foot = v2(0.5F, 0.03F);
    const float span = (room_ahead(kind, foot, degrees) - 0.08F) * rng_range(&b->random, 0.55F, 1);
    vec2s at = foot;
    for (int i = 0; i < 8; i++) {
        const vec2s next = step_from(at, degrees * mix(0.6F, 1.3F, ratio(i, 7)), span / 8);
        brush_twig(b, at, next, half_width, color);
        at = next;
    }
    return at;
}

/* Rays from one point, each to a dot, as yarrow and wild carrot have. */
static void umbel(brush *b, vec2s from, vec3s ray_color)
{
    for (int i = 0; i < 11; i++) {
        const vec2s dot_at = brush_scatter(
            b, v2(from.x + mix(-0.035F, 0.035F, ratio(i, 10)), from.y + 0.04F), 0.012F);
        brush_rosette(b, dot_at, 4, v2(0.01F, 0.005F));
        brush_twig(b, from, dot_at, 0.0017F, ray_color);
    }
}

/* What still flowers in October: yarrow, hawkbit and knapweed. */
void paint_flower_spray(canvas *target)
{
    const vec3s green = v3(0.13F, 0.17F, 0.05F);
    brush b = brush_for(target, SURFACE_FLOWER_SPRAY, v3(0.3F, 0.3F, 0.14F));
    for (int i = 0; i < 10; i++) {
        const vec2s head = stalk(&b, SURFACE_FLOWER_SPRAY, 0.0028F, green);
        b.color = green;
        brush_leaf(&b, glms_vec2_lerp(v2(0.5F, 0), head, 0.3F), (head.x - 0.5F) * 90, 0.16F, 0.01F);
        if (i % 5 < 2) {
            b.color = v3(0.74F, 0.72F, 0.62F);
            umbel(&b, head, green);
        } else {
            b.color = i % 5 == 2 ? v3(0.36F, 0.2F, 0.42F) : v3(0.76F, 0.54F, 0.04F);
            brush_rosette(&b, head, 12, v2(0.028F, 0.008F));
        }
    }
}

/* Rank grass, which the cattle have left. */
void paint_tussock_spray(canvas *target)
{
    const vec3s straw = v3(0.27F, 0.21F, 0.075F);
    brush b = brush_for(target, SURFACE_TUSSOCK_SPRAY, scaled(straw, 0.7F));
    for (int i = 0; i < 80; i++) {
        stalk(&b, SURFACE_TUSSOCK_SPRAY, 0.0036F,
              blend(v3(0.08F, 0.105F, 0.03F), straw, rng_range(&b.random, 0, 1)));
    }
}

/* The plumes of dry grasses, and dead umbels. */
void paint_seed_spray(canvas *target)
{
    const vec3s straw = v3(0.44F, 0.34F, 0.17F);
    brush b = brush_for(target, SURFACE_SEED_SPRAY, straw);
    for (int i = 0; i < 15; i++) {
        const vec2s head = stalk(&b, SURFACE_SEED_SPRAY, 0.0022F, scaled(straw, 0.8F));
        if (i % 5 == 0) {
            b.color = v3(0.2F, 0.12F, 0.06F);
            umbel(&b, head, b.color);
            continue;
        }
        b.color = v3(0.58F, 0.47F, 0.28F);
        for (int seed = 0; seed < 22; seed++) {
            const float lean = (head.x - 0.5F) * 100;
            brush_leaf(&b, step_from(head, lean, mix(-0.08F, 0.03F, ratio(seed, 21))),
                       lean + rng_range(&b.random, -32, 32), 0.034F, 0.003F);
        }
    }
}
