#include "roof.h"

#include "masonry.h"

#define DECK_M 0.16F /* from the line of the gable up to the tiles */

/* One slope, falling towards +z. */
typedef struct slope {
    float eave_m, ridge_m; /* its width at the bottom and at the top */
    float run_m, fall_m;   /* from the ridge to the eave */
    float rise_m;          /* of the ridge over the origin */
    float flare_m, sag_m;
    uint32_t seed;
} slope;

/* `up` runs from 0 at the eave to 1 at the ridge. */
static vec3s slope_point(const slope *r, float x, float up)
{
    const float down = 1 - up;
    const float between_gables = saturate(1 - square(2.3F * x / r->eave_m));
    const float ripple =
        0.05F * noise(x * 0.7F, up * 2.5F, r->seed) * saturate(down * 4) * between_gables;
    return v3(x,
              r->rise_m + DECK_M - (r->fall_m * down) + (r->flare_m * square(square(down))) -
                  (r->sag_m * between_gables * up) + ripple,
              r->run_m * down);
}

static vec3s slope_normal(const slope *r, float x, float up)
{
    return unit(cross(v3(1, 0, 0), sub(slope_point(r, x, up + 0.02F), slope_point(r, x, up))));
}

static float half_width(const slope *r, float up)
{
    return mix(r->eave_m, r->ridge_m, up) / 2;
}

/* The boards under the tiles, seen from above (`side` 1) or from below (-1). */
static void deck(pen p, const slope *r, float side)
{
    const int columns = pieces(r->eave_m, 0.6F) + 1;
    const int rows = 9;
    for (int i = 0; i < columns * rows; i++) {
        const float up = ratio(i / columns, rows - 1);
        const float x = side * half_width(r, up) * ((2 * ratio(i % columns, columns - 1)) - 1);
        const vec3s point = raised(slope_point(r, x, up), side > 0 ? -0.03F : -0.06F);
        pen_vertex(&p, point, scaled(slope_normal(r, x, up), side), v2(x, up * r->fall_m),
                   side > 0 ? 0.3F : 1);
    }
    pen_sheet(&p, columns, rows);
}

/* A tile with a rounded tail, whose head is tucked under the row above. */
static void lay_tile(pen p, const slope *r, vec2s across, vec2s up)
{
    const float middle = (across.x + across.y) / 2;
    const vec3s normal = slope_normal(r, middle, up.x);
    const vec3s head = slope_point(r, middle, up.y);
    const vec3s tail = moved(slope_point(r, middle, up.x), normal, pen_range(&p, 0.035F, 0.06F));
    const vec3s half =
        moved(v3((across.y - across.x) / 2, 0, 0), normal, pen_range(&p, -0.008F, 0.008F));
    const vec3s face = add(normal, rng_offset(p.random, grey(0.09F)));
    const vec3s uv = rng_offset(p.random, grey(2));
    const vec3s shoulder = blend(tail, head, 0.16F);
    const vec3s outline[5] = {sub(head, half), sub(shoulder, half), tail, add(shoulder, half),
                              add(head, half)};
    const uint32_t v = p.mesh->vertex_count;
    for (int i = 0; i < 5; i++) {
        const vec3s offset = sub(outline[i], tail);
        pen_vertex(&p, outline[i], moved(face, unit(half), 0.07F * (float)(i - 2)),
                   v2(uv.x + offset.x, uv.y - dot(offset, unit(sub(head, tail)))),
                   i % 4 ? 1 : 0.45F);
    }
    pen_vertex(&p, moved(tail, normal, -0.05F), sub(tail, head), v2(uv.x, uv.y + 0.05F), 0.2F);
    pen_quad(&p, v, v + 1, v + 2, v + 3);
    pen_triangle(&p, v, v + 3, v + 4);
    pen_quad(&p, v + 5, v + 3, v + 2, v + 1);
}

/* The batten that carries the tails of the lowest tiles. */
static void eave_batten(pen p, const slope *r)
{
    vec3s path[16];
    for (int i = 0; i < COUNT_OF(path); i++) {
        path[i] = add(slope_point(r, r->eave_m * (ratio(i, COUNT_OF(path) - 1) - 0.5F), 0),
                      v3(0, -0.025F, 0.005F));
    }
    rng own = rng_seeded(r->seed);
    p.random = &own;
    shape_tube(pen_shadeless(p), path, COUNT_OF(path), 0.05F, 0.05F, 5);
}

static vec3s tile_tint(const pen *p, const style *s, vec3s at)
{
    const vec3s place = pen_point(p, at);
    const float moss =
        ease(0.1F, 0.7F, fractal((place.x + place.z) * 0.45F, place.y * 0.5F, 3, 17));
    const float spread = rng_chance(p->random, 0.1F) ? 0.65F : 0.35F;
    return rng_shade(p->random, blend(s->tiles, v3(0.26F, 0.28F, 0.14F), 0.6F * moss), spread);
}

static void tile_slope(pen p, const style *s, const slope *r)
{
    const float width = s->fine ? 0.21F : 0.3F;
    const int rows = pieces(hypotf(r->run_m, r->fall_m), width * 1.05F);
    deck(pen_with(p, SURFACE_TILE, s->tiles), r, 1);
    deck(pen_with(p, SURFACE_WOOD, blend(s->timber, grey(1), 0.2F)), r, -1);
    eave_batten(pen_with(p, SURFACE_WOOD, s->timber), r);
    for (int row = 0; row < rows; row++) {
        const float half = half_width(r, ratio(row, rows)) - 0.03F;
        const int tiles = pieces(2 * half, width);
        for (int i = -(row % 2); i < tiles; i++) {
            const float left = mix(-half, half, ratio((2 * i) + (row % 2), 2 * tiles));
            const vec2s across = v2(glm_max(left, -half) + 0.004F,
                                    glm_min(left + (2 * half / (float)tiles), half) - 0.004F);
            const vec2s up =
                v2(((float)row - (pen_range(&p, 0.15F, 0.36F) * (row ? 1 : 0.3F))) / (float)rows,
                   glm_min(1, ((float)row + 1.15F) / (float)rows));
            const vec3s tint = tile_tint(&p, s, slope_point(r, left, up.x));
            lay_tile(pen_shadeless(pen_with(p, SURFACE_TILE, tint)), r, across, up);
        }
    }
}

/* Half-round tiles that overlap along a ridge or a hip, between two (x, up) places on the slope. */
static void cap(pen p, const style *s, const slope *r, vec2s from, vec2s to)
{
    const int tiles =
        pieces(length(sub(slope_point(r, from.x, from.y), slope_point(r, to.x, to.y))), 0.38F);
    for (int i = 0; i < tiles; i++) {
        const vec2s a = glms_vec2_lerp(from, to, ratio(i, tiles));
        const vec2s b = glms_vec2_lerp(from, to, glm_min(1, ratio((4 * i) + 5, 4 * tiles)));
        const vec3s path[2] = {slope_point(r, a.x, a.y), slope_point(r, b.x, b.y)};
        shape_tube(pen_shadeless(pen_with(p, SURFACE_TILE, tile_tint(&p, s, path[0]))), path, 2,
                   0.125F, 0.095F, 6);
    }
}

static void rafter(pen p, const slope *r, float x, float top, float height)
{
    const int lengths = top < 1 ? 1 : 4;
    const float lift =
        top < 1 ? -0.7F * height : 0.1F - (height / 2); /* a verge hides the tiles' ends */
    for (int i = 0; i < lengths; i++) {
        const vec3s low = slope_point(r, x, top * square(ratio(i, lengths)));
        const vec3s high = slope_point(r, x, top * square(ratio(i + 1, lengths)));
        shape_beam(pen_varied(p, 0.25F), raised(blend(low, high, -0.02F), lift), raised(high, lift),
                   height, 0.08F, v3(1, 0, 0));
    }
}

/* Timbers that close the gap between the deck and the walls, which are `size.x` by `size.z`. */
static void close_eaves(pen p, const slope *r, vec3s size)
{
    enum {
        LENGTHS = 4
    };
    const float at_wall = 1 - (size.z / 2 / r->run_m);
    const float height = DECK_M + (0.6F * r->flare_m);
    const float lift = -0.05F - (height / 2);
    rng own = rng_seeded(r->seed);
    p.random = &own;
    for (int i = 0; i < LENGTHS; i++) {
        const vec3s left = slope_point(r, size.x * (ratio(i, LENGTHS) - 0.5F), at_wall);
        const vec3s right = slope_point(r, size.x * (ratio(i + 1, LENGTHS) - 0.5F), at_wall);
        shape_beam(p, raised(left, lift), raised(right, lift), height, 0.04F, v3(0, 0, 1));
    }
    for (int i = 0; i < 2 * LENGTHS; i++) {
        const float x = size.x * (i % 2 ? 0.5F : -0.5F);
        const vec3s low = slope_point(r, x, mix(at_wall, 1, ratio(i / 2, LENGTHS)));
        const vec3s high = slope_point(r, x, mix(at_wall, 1, ratio((i / 2) + 1, LENGTHS)));
        shape_beam(p, raised(low, lift), raised(high, lift), 0.6F * height, 0.04F, v3(1, 0, 0));
    }
}

void roof_gabled(pen p, const style *s, vec3s size, float overhang_m)
{
    const float run_m = (size.z / 2) + overhang_m;
    const float width = size.x + (2 * overhang_m);
    slope r = {width,
               width,
               run_m,
               size.y * run_m / (size.z / 2),
               size.y,
               0.055F * size.z,
               size.x * pen_range(&p, 0.012F, 0.028F),
               0};
    for (int side = 0; side < 2; side++) {
        const pen timber = pen_turned(pen_with(p, SURFACE_WOOD, s->timber), 180 * (float)side);
        const int rafters = pieces(width, 0.62F);
        r.seed = rng_bits(p.random);
        tile_slope(timber, s, &r);
        close_eaves(timber, &r, size);
        for (int i = 0; i <= rafters; i++) {
            const bool verge = i % rafters == 0;
            rafter(timber, &r, (width - 0.08F) * (ratio(i, rafters) - 0.5F), verge ? 1 : 0.24F,
                   verge ? 0.17F + (0.018F * size.z) : 0.13F);
        }
    }
    cap(p, s, &r, v2(-width / 2, 1), v2(width / 2, 1));
    shape_block(pen_with(p, SURFACE_WOOD, s->timber),
                v3((-width / 2) - 0.1F, size.y - 0.36F - r.sag_m, -0.08F),
                v3((width / 2) + 0.1F, size.y - 0.16F - r.sag_m, 0.08F));
}

void roof_spire(pen p, const style *s, float side_m, float rise_m)
{
    const float width = side_m * 1.26F;
    const slope r = {width, 0.1F, width / 2, rise_m * 1.26F, rise_m, rise_m * 0.22F, 0, 0};
    for (int side = 0; side < 4; side++) {
        const pen face = pen_turned(p, 90 * (float)side);
        tile_slope(face, s, &r);
        cap(face, s, &r, v2(width / 2, 0), v2(0.05F, 1));
    }
}

void roof_chimney(pen p, const style *s, float height, bool smoking)
{
    static const vec2s pot[] = {{{0.15F, 0}},     {{0.12F, 0.36F}}, {{0.15F, 0.4F}},
                                {{0.14F, 0.46F}}, {{0.09F, 0.46F}}, {{0, 0.2F}}};
    const vec3s size = v3(pen_range(&p, 0.75F, 1.1F), height, 0.66F);
    p = pen_with(p, SURFACE_STONE, mul(s->stone, v3(0.8F, 0.62F, 0.55F)));
    masonry_pier(p, size, 0.2F);
    shape_block(p, v3((-size.x / 2) - 0.1F, height - 0.02F, -0.43F),
                v3((size.x / 2) + 0.1F, height + 0.12F, 0.43F));
    for (int i = 0; i < 2; i++) {
        const pen flue = pen_at(pen_with(p, SURFACE_TILE, v3(0.6F, 0.3F, 0.2F)),
                                v3(i ? 0.2F : -0.2F, height + 0.1F, 0));
        shape_lathe(pen_scaled(flue, pen_range(&p, 0.7F, 1.2F)), pot, COUNT_OF(pot), 8);
    }
    if (smoking) {
        world_add_chimney(s->world, pen_point(&p, v3(0.2F, height + 0.35F, 0)));
    }
}
