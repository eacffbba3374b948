#include "market.h"

#include "lamps.h"
#include "masonry.h"
#include "plants.h"
#include "props.h"
#include "roof.h"

#define WELL_RADIUS_M 1.0F

/* Blocks laid around a circle, between two radii and two heights. */
static void stone_ring(pen p, vec2s radii, vec2s heights, int blocks)
{
    const float start_deg = pen_range(&p, 0, 360);
    const float half = radii.y * tanf(HALF_TURN / (float)blocks) * 0.97F;
    for (int i = 0; i < blocks; i++) {
        const pen block = pen_turned(pen_varied(p, 0.45F), start_deg + (360 * ratio(i, blocks)));
        shape_block(pen_nudged(block, 0.008F, 0.7F), v3(-half, heights.x, radii.x),
                    v3(half, heights.y, radii.y));
    }
}

static void well_shaft(pen p)
{
    static const vec2s core[] = {{{WELL_RADIUS_M - 0.02F, 0}},
                                 {{WELL_RADIUS_M - 0.02F, 0.85F}},
                                 {{0.74F, 0.85F}},
                                 {{0.74F, 0.2F}}};
    static const vec2s water[] = {{{0.75F, 0.22F}}, {{0, 0.22F}}};
    shape_lathe(pen_with(p, SURFACE_STONE, grey(0.15F)), core, COUNT_OF(core), 20);
    shape_lathe(pen_with(p, SURFACE_WATER, grey(0.2F)), water, COUNT_OF(water), 20);
    stone_ring(p, v2(0.9F, 1.5F), v2(-0.1F, 0.13F), 13);
    for (int course = 0; course < 4; course++) {
        const float bottom = 0.12F + (0.185F * (float)course);
        const pen tinted =
            pen_with(p, SURFACE_STONE,
                     mul(p.tint, blend(v3(0.55F, 0.62F, 0.45F), grey(1), ratio(course, 3))));
        float degrees = pen_range(&p, 0, 30);
        for (const float end = degrees + 360; degrees < end;) {
            const float span = pen_range(&p, 13, 24);
            const float half = WELL_RADIUS_M * glm_rad(span / 2);
            const pen face = pen_at(pen_turned(pen_varied(tinted, 0.5F), degrees + (span / 2)),
                                    v3(0, 0, WELL_RADIUS_M - 0.035F));
            masonry_stone(face, v2(-half, bottom), v2(half, bottom + 0.185F),
                          pen_range(&p, 0.04F, 0.07F), 0.7F);
            degrees += span;
        }
    }
    stone_ring(p, v2(0.7F, 1.07F), v2(0.85F, 0.98F), 12);
}

static void windlass(pen p)
{
    const pen rope = pen_with(p, SURFACE_CLOTH, v3(0.5F, 0.4F, 0.26F));
    const pen iron = pen_with(p, SURFACE_IRON, grey(1));
    const vec3s crank[] = {{{0.9F, 1.72F, 0}},      {{1.14F, 1.72F, 0}},
                           {{1.17F, 1.68F, 0.03F}}, {{1.17F, 1.48F, 0.16F}},
                           {{1.2F, 1.45F, 0.18F}},  {{1.42F, 1.45F, 0.18F}}};
    shape_rod(p, v3(-0.9F, 1.72F, 0), v3(0.9F, 1.72F, 0), 0.085F);
    shape_tube(iron, crank, COUNT_OF(crank), 0.018F, 0.018F, 5);
    for (int i = 0; i < 11; i++) {
        shape_curl(pen_turned(pen_at(rope, v3(-0.45F + (0.032F * (float)i), 1.72F, 0)), 90),
                   v2(0, 360), v2(0.095F, 0.095F), 0.034F);
    }
    shape_rope(rope, v3(-0.1F, 1.72F, 0.1F), v3(0.3F, 1.39F, 0.84F), 0.22F, 0.013F);
    prop_bucket(pen_at(p, v3(0.3F, 0.98F, 0.84F)));
}

void market_well(pen p, const style *s)
{
    const pen timber = pen_with(p, SURFACE_WOOD, s->timber);
    well_shaft(pen_with(p, SURFACE_STONE, s->stone));
    for (int side = 0; side < 2; side++) {
        const pen frame = pen_turned(timber, 180 * (float)side);
        shape_block(frame, v3(0.82F, 0.95F, -0.08F), v3(0.98F, 3.3F, 0.08F));
        shape_block(frame, v3(0.84F, 2.55F, -0.88F), v3(0.97F, 2.68F, 0.88F));
        shape_block(frame, v3(-1.2F, 2.64F, 0.68F), v3(1.2F, 2.74F, 0.78F));
        shape_beam(frame, v3(0.9F, 2.02F, 0), v3(0.9F, 2.6F, 0.6F), 0.09F, 0.09F, v3(1, 0, 0));
        shape_beam(frame, v3(0.9F, 2.02F, 0), v3(0.9F, 2.6F, -0.6F), 0.09F, 0.09F, v3(1, 0, 0));
    }
    windlass(timber);
    roof_gabled(pen_at(p, v3(0, 2.66F, 0)), s, v3(1.95F, 0.72F, 1.6F), 0.3F);
    lamp_on_chain(pen_scaled(pen_at(p, v3(0.45F, 2.66F, 0.73F)), 0.85F), s->world, 0.14F);
    for (int i = 0; i < 26; i++) {
        const pen edge = pen_at(pen_turned(p, pen_range(&p, 0, 360)),
                                i % 3 ? v3(0, 0, 1.56F) : v3(0, 0.11F, 1.07F));
        plant_tuft(edge, i % 4 ? SPRIG_GRASS : SPRIG_WEED, pen_range(&p, 0.12F, 0.3F));
    }
}

/* `along` runs from the back (0) to the front (1), and beyond that down the scalloped valance. */
static vec3s awning_point(float x, float along, float scallop)
{
    const float over = saturate(along);
    const float slack = (0.16F * sinf(HALF_TURN * over)) + (0.05F * cosf(x * 1.15F)) +
                        (0.018F * noise(x * 5, over * 2, 2));
    return v3(x, mix(2.85F, 2.25F, over) - slack - (along > 1 ? 0.15F + (0.08F * scallop) : 0),
              mix(-0.95F, 1.2F, over) + (along > 1 ? 0.03F : 0));
}

static void awning(pen p, vec3s stripe)
{
    enum {
        STRIPES = 11,
        COLUMNS = 4,
        ROWS = 8
    };
    for (int sheet = 0; sheet < 2 * STRIPES; sheet++) {
        const bool underside = sheet >= STRIPES;
        const pen cloth = pen_varied(
            pen_with(p, SURFACE_CLOTH, sheet % STRIPES % 2 ? v3(0.92F, 0.86F, 0.74F) : stripe),
            0.12F);
        const uint32_t first = p.mesh->vertex_count;
        for (int i = 0; i < COLUMNS * ROWS; i++) {
            const float across =
                ratio(underside ? i % COLUMNS : COLUMNS - 1 - (i % COLUMNS), COLUMNS - 1);
            const float x =
                mix(-1.45F, 1.45F, ((float)(sheet % STRIPES) + across) / (float)STRIPES);
            const float along = ratio(i / COLUMNS, ROWS - 2);
            pen_vertex(&cloth, awning_point(x, along, sinf(HALF_TURN * across)), v3(0, 1, 0),
                       v2(x, along * 2.2F), 1);
        }
        pen_sheet(&cloth, COLUMNS, ROWS);
        mesh_smooth(p.mesh, first);
    }
}

/* A shallow tray, heaped with one crop. */
static void produce(pen p, int crop)
{
    static const struct {
        vec3s color;
        float radius;
    } crops[] = {{{{0.7F, 0.07F, 0.04F}}, 0.045F},
                 {{{0.26F, 0.42F, 0.1F}}, 0.08F},
                 {{{0.95F, 0.36F, 0.04F}}, 0.095F},
                 {{{0.8F, 0.66F, 0.14F}}, 0.045F},
                 {{{0.3F, 0.08F, 0.2F}}, 0.05F}};
    const float radius = crops[crop % COUNT_OF(crops)].radius;
    const int across = pieces(0.5F, 2 * radius);
    p = pen_planks(p);
    shape_box(pen_with(p, SURFACE_WOOD, grey(0.2F)), v3(-0.27F, -0.1F, -0.27F),
              v3(0.27F, 0.04F, 0.27F));
    for (int side = 0; side < 4; side++) {
        shape_block(pen_turned(p, 90 * (float)side), v3(-0.29F, -0.06F, 0.265F),
                    v3(0.27F, 0.1F, 0.29F));
    }
    for (int i = 0; i < across * across; i++) {
        const vec3s place = v3(0.5F * (ratio((2 * (i % across)) + 1, 2 * across) - 0.5F), 0,
                               0.5F * (ratio((2 * (i / across)) + 1, 2 * across) - 0.5F));
        const pen fruit =
            pen_varied(pen_with(p, SURFACE_GLAZE, crops[crop % COUNT_OF(crops)].color), 0.45F);
        shape_ball(pen_shadeless(pen_nudged(
                       pen_at(fruit, raised(place, 0.12F + radius - (0.25F * length(place)))),
                       0.35F * radius, 40)),
                   grey(0), radius * 1.08F, radius * 1.9F);
    }
}

void market_stall(pen p, world *w, vec3s stripe)
{
    const int first_crop = rng_below(p.random, 5);
    p = pen_planks(p);
    for (int post = 0; post < 4; post++) {
        const vec3s top = awning_point(post % 2 ? 1.38F : -1.38F, post < 2 ? 0.02F : 0.97F, 0);
        shape_beam(pen_varied(p, 0.4F), v3(top.x * 0.97F, -0.05F, top.z * 0.92F),
                   raised(top, 0.14F), 0.08F, 0.08F, v3(0, 0, 1));
    }
    shape_rod(p, v3(-1.55F, 2.18F, 1.12F), v3(1.55F, 2.18F, 1.12F), 0.028F);
    shape_rod(p, v3(-1.55F, 2.78F, -0.9F), v3(1.55F, 2.78F, -0.9F), 0.028F);
    awning(p, stripe);
    prop_top(pen_at(p, v3(0, 0, 0.55F)), v3(2.7F, 0.82F, 0.95F));
    for (int i = 0; i < 13; i++) {
        const float x = mix(-1.3F, 1.3F, ratio(i, 13));
        shape_block(pen_varied(p, 0.45F), v3(x, 0, 0.93F), v3(x + 0.19F, 0.78F, 0.96F));
    }
    shape_box(pen_varied(p, 0.5F), v3(-1.28F, 0, 0.15F), v3(1.28F, 0.77F, 0.92F));
    for (int i = 0; i < 4; i++) {
        produce(pen_pitched(pen_nudged(pen_at(p, v3(mix(-0.97F, 0.97F, ratio(i, 3)), 0.95F, 0.64F)),
                                       0.015F, 4),
                            17),
                first_crop + i);
    }
    lamp_on_chain(pen_scaled(pen_at(p, v3(0.3F, 2.16F, 1.12F)), 0.62F), w, 0.12F);
    prop_crate(pen_turned(pen_at(p, v3(-0.88F, 0, -0.5F)), 10));
    prop_barrel(pen_at(p, v3(0.92F, 0, -0.5F)));
}

void market_table(pen p, world *w)
{
    p = pen_planks(p);
    prop_top(p, v3(1.8F, 0.78F, 0.8F));
    for (int i = 0; i < 4; i++) {
        const float x = (i < 2 ? 0.65F : -0.65F) + (i % 2 ? 0.03F : -0.03F);
        const float z = i % 2 ? 0.33F : -0.33F;
        shape_beam(p, v3(x, -0.03F, z), v3(x, 0.74F, -z), 0.09F, 0.06F, v3(1, 0, 0));
    }
    prop_bench(pen_turned(pen_at(p, v3(0.05F, 0, 0.78F)), 4));
    prop_bench(pen_turned(pen_at(p, v3(-0.1F, 0, -0.75F)), -3));
    prop_jug(pen_at(p, v3(-0.4F, 0.78F, 0.08F)));
    prop_jug(pen_scaled(pen_turned(pen_at(p, v3(0.55F, 0.78F, -0.15F)), 120), 0.55F));
    prop_bottle(pen_at(p, v3(0.3F, 0.78F, 0.16F)));
    prop_bottle(pen_at(p, v3(-0.66F, 0.78F, -0.1F)));
    lamp_candle(pen_at(p, v3(0.1F, 0.78F, 0)), w);
}
