#include "outskirts.h"

#include "../kit/shapes.h"
#include "../parts/props.h"
#include "../village.h"
#include "plan.h"

#include <wold/heightfield.h>

#define VERGE_M 3.1F /* from the middle of a road to its fence */

enum {
    MOST_ROAD_POINTS = 32
};

/* Draws one span, between two points on the ground. */
typedef void span_builder(pen p, vec3s from, vec3s to);

/* A leaning post, and two split rails, of which one may have fallen at its end. */
static void rail_fence(pen p, vec3s from, vec3s to)
{
    p = pen_with(p, SURFACE_WOOD, v3(0.62F, 0.6F, 0.58F));
    const vec3s top = add(raised(from, 1.25F), rng_offset(p.random, v3(0.07F, 0.12F, 0.07F)));
    shape_beam(pen_varied(p, 0.4F), raised(from, -0.3F), top, 0.13F, 0.11F, unit(sub(to, from)));
    for (int rail = 0; rail < 2; rail++) {
        const float start_m = (rail ? 1 : 0.55F) + pen_range(&p, -0.06F, 0.06F);
        const float end_m = rng_chance(p.random, 0.07F) ? 0.05F : (rail ? 1 : 0.55F);
        shape_beam(pen_varied(p, 0.4F), raised(blend(from, to, -0.06F), start_m),
                   raised(blend(from, to, 1.06F), end_m), 0.055F, 0.1F, v3(0, 1, 0));
    }
}

/* Courses of field stones, each narrower than the one below. */
static void dry_stone_wall(pen p, vec3s from, vec3s to)
{
    const float span_m = length(sub(to, from));
    p = pen_with(p, SURFACE_STONE, v3(0.62F, 0.61F, 0.56F));
    for (int course = 0; course < 4; course++) {
        for (float start = 0; start < 1;) {
            const float end = start + (pen_range(&p, 0.35F, 0.75F) / span_m);
            const float y = (0.25F * (float)course) + pen_range(&p, -0.03F, 0.03F);
            const vec3s tip = add(blend(from, to, end), rng_offset(p.random, grey(0.045F)));
            const float width = pen_range(&p, 0.55F, 0.7F) - (0.08F * (float)course);
            if (course < 3 || rng_chance(p.random, 0.8F)) {
                shape_beam(pen_varied(p, 0.55F), raised(blend(from, to, start), y), raised(tip, y),
                           width, 0.25F, v3(0, 1, 0));
            }
            start = end;
        }
    }
}

static const struct stretch {
    span_builder *build;
    int road;
    float from, to; /* as road_point counts */
    float side;     /* 1 is on the right, going out */
} stretches[] = {{dry_stone_wall, HILL_ROAD, 0.8F, 4.6F, 1},
                 {rail_fence, HILL_ROAD, 3.4F, 7.2F, -1},
                 {rail_fence, HILL_ROAD, 5.6F, 11, 1},
                 {dry_stone_wall, VALLEY_ROAD, 0.4F, 3.2F, 1},
                 {rail_fence, VALLEY_ROAD, 2.6F, 8, -1}};

/* Drying on their poles, in the meadow below the village. */
static const vec2s haystacks[] = {{{46, 61}}, {{48, 70}}, {{54, 65}}, {{39, 58}}};

static void haystack(pen p)
{
    static const vec2s outline[] = {{{1, -0.4F}},     {{1.1F, 0.1F}}, {{1.3F, 0.5F}},
                                    {{1.32F, 0.9F}},  {{1.2F, 1.4F}}, {{0.98F, 1.9F}},
                                    {{0.66F, 2.35F}}, {{0.3F, 2.7F}}, {{0.04F, 2.9F}}};
    const uint32_t first = p.mesh->vertex_count;
    p = pen_nudged(pen_scaled(p, pen_range(&p, 0.7F, 0.95F)), 0, 4);
    shape_lathe(pen_varied(pen_with(p, SURFACE_HAY, grey(1)), 0.25F), outline, COUNT_OF(outline),
                18);
    for (uint32_t i = first; i < p.mesh->vertex_count; i++) {
        vec3s *at = &p.mesh->vertices[i].position;
        *at = moved(*at, p.mesh->vertices[i].normal,
                    0.12F * noise((1.3F * at->x) + at->y, (1.3F * at->z) - at->y, 111));
    }
    shape_rod(pen_with(p, SURFACE_WOOD, grey(0.5F)), v3(0, 2.5F, 0), v3(0.05F, 3.7F, 0), 0.045F);
}

/* The same ground as the scene file describes. Null without memory. */
static wold_heightfield *level(const grid *heights_m)
{
    double points_m[ROADS][MOST_ROAD_POINTS][3];
    wold_road_desc ways[ROADS];
    wold_clearing_desc yards[FARMS];
    for (int r = 0; r < ROADS; r++) {
        for (int i = 0; i < roads[r].count; i++) {
            points_m[r][i][0] = roads[r].points[i].x;
            points_m[r][i][1] = NAN;
            points_m[r][i][2] = roads[r].points[i].y;
        }
        ways[r] = wold_road_defaults();
        ways[r].points_m = &points_m[r][0][0];
        ways[r].point_count = (uint32_t)roads[r].count;
        ways[r].width_m = ROAD_WIDTH_M;
        ways[r].shoulder_m = ROAD_SHOULDER_M;
    }
    for (int f = 0; f < FARMS; f++) {
        yards[f] = (wold_clearing_desc){.struct_size = sizeof yards[f],
                                        .center_m = {farms[f].centre.x, NAN, farms[f].centre.y},
                                        .size_m = {FARMYARD_M, FARMYARD_M},
                                        .rounding_m = FARMYARD_M / 2,
                                        .shoulder_m = FARMYARD_SHOULDER_M,
                                        .levels = true};
    }
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = (uint32_t)heights_m->size;
    desc.cell_m[0] = desc.cell_m[1] = heights_m->cell_m;
    desc.heights_m = heights_m->values;
    const wold_earthworks_desc works = {sizeof works, desc.log, ways, yards, ROADS, FARMS};
    wold_heightfield *wild = NULL;
    wold_heightfield *levelled = NULL;
    if (wold_heightfield_create(&desc, &wild) == WOLD_OK) {
        (void)wold_heightfield_add_earthworks(wild, &works, &levelled);
    }
    wold_heightfield_destroy(wild);
    return levelled;
}

static vec3s grounded(const wold_heightfield *ground, vec2s at)
{
    double y_m = 0;
    (void)wold_heightfield_height(ground, at.x, at.y, &y_m);
    return v3(at.x, (float)y_m, at.y);
}

static vec2s verge_point(const struct stretch *s, float along)
{
    const vec2s at = road_point(&roads[s->road], along);
    const vec2s ahead =
        glms_vec2_normalize(glms_vec2_sub(road_point(&roads[s->road], along + 0.01F), at));
    return glms_vec2_add(at, glms_vec2_scale(v2(-ahead.y, ahead.x), s->side * VERGE_M));
}

static void line_road(pen p, const wold_heightfield *ground, const struct stretch *s)
{
    const int steps = pieces(s->to - s->from, 0.005F);
    vec3s last = grounded(ground, verge_point(s, s->from));
    const bool is_wall = s->build == dry_stone_wall;
    p.thing = pen_for_thing(pen_at(p, last), is_wall ? "wall" : "fence",
                            is_wall ? CLASS_WALL : CLASS_FENCE)
                  .thing;
    for (int i = 1; i <= steps; i++) {
        const vec3s next = grounded(ground, verge_point(s, mix(s->from, s->to, ratio(i, steps))));
        if (length(sub(next, last)) > 2.6F) {
            s->build(p, last, next);
            last = next;
        }
    }
}

void outskirts_build(mesh *target, world *w, const grid *heights_m)
{
    rng random = rng_seeded(110);
    const pen p = pen_on(target, &random);
    wold_heightfield *ground = level(heights_m);
    target->out_of_memory |= !ground;
    for (int i = 0; ground && i < FARMS; i++) {
        const pen yard = pen_turned(pen_at(p, grounded(ground, farms[i].centre)), farms[i].degrees);
        village_build_farm(pen_for_thing(yard, "farm", CLASS_BUILDING), w, i);
        prop_firewood(
            pen_for_thing(pen_turned(pen_at(yard, v3(4.6F, 0, 0)), 90), "woodpile", CLASS_PROP));
    }
    for (int i = 0; ground && i < COUNT_OF(stretches); i++) {
        line_road(p, ground, &stretches[i]);
    }
    for (int i = 0; ground && i < COUNT_OF(haystacks); i++) {
        haystack(pen_for_thing(pen_at(p, grounded(ground, haystacks[i])), "haystack", CLASS_PROP));
    }
    wold_heightfield_destroy(ground);
}
