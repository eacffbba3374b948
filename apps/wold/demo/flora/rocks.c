#include "rocks.h"

enum {
    FRACTURES = 15
};

#define LOWEST_DEG 122.0F /* from the top of a block */
#define SKIRT 0.5F        /* of its height: its open rim is drawn down, to stay hidden on a slope */

typedef struct block {
    vec3s centre, radii;
    float turn_deg, dip_deg;
    int rows;
} block;

/* What is left of a ball once planes have been split off it. */
typedef struct fractures {
    vec3s planes[FRACTURES]; /* each normal, over its distance from the centre */
    uint32_t seed;
} fractures;

/* The first five are the joints and the bed, which are nearly square to each other. */
static fractures fracture(rng *random)
{
    static const vec3s joints[] = {
        {{0, 1, 0}}, {{1, 0.2F, 0}}, {{-1, 0.2F, 0}}, {{0, 0.2F, 1}}, {{0, 0.2F, -1}}};
    fractures f = {.seed = rng_bits(random)};
    for (int i = 0; i < FRACTURES; i++) {
        const bool is_joint = i < COUNT_OF(joints);
        const vec3s any = rng_direction(random);
        const vec3s normal = unit(is_joint ? moved(joints[i], any, 0.25F) : raised(any, 0.25F));
        f.planes[i] =
            scaled(normal, 1 / (rng_range(random, 0.85F, 1.05F) + (is_joint ? -0.08F : 0.06F)));
    }
    return f;
}

/* A high power stands in for the nearest plane, and leaves the edges worn. */
static vec3s surface_towards(const fractures *f, vec3s direction)
{
    float sum = powf(0.62F, 70);
    for (int i = 0; i < FRACTURES; i++) {
        sum += powf(glm_max(dot(f->planes[i], direction), 0.4F), 70);
    }
    const vec3s at = scaled(direction, powf(sum, -1 / 70.0F));
    const float lumps = fractal((2 * at.x) + at.y, (2 * at.z) - (1.3F * at.y), 3, f->seed);
    const float swell = noise((1.1F * at.x) - at.y, (1.1F * at.z) + (0.7F * at.y), f->seed + 2);
    const float bed = noise((3.2F * at.y) + (0.5F * at.x), 0.5F * at.z, f->seed + 1);
    const float ledge = 0.09F * ease(-0.08F, 0.08F, bed);
    return mul(scaled(at, 1 + (0.045F * lumps) + (0.07F * swell)), v3(1 - ledge, 1, 1 - ledge));
}

/* The texture is a stereographic map of a whole rock, with its mossy top in the middle. */
static void draw_block(pen p, const block *b)
{
    const fractures f = fracture(p.random);
    const int columns = 2 * b->rows;
    const float map_turn = pen_range(&p, 0, TURN);
    const uint32_t first = p.mesh->vertex_count;
    p = pen_turned(pen_rolled(pen_at(p, b->centre), b->dip_deg), b->turn_deg);
    p = pen_varied(pen_with(p, SURFACE_BOULDER, grey(1)), 0.15F);
    for (int row = b->rows; row > 0; row--) {
        const float polar = glm_rad(LOWEST_DEG) * ratio(row, b->rows);
        const float on_map = 0.49F * tanf(polar / 2) / tanf(glm_rad(LOWEST_DEG) / 2);
        for (int column = 0; column < columns; column++) {
            const float angle = TURN * ratio(column, columns);
            const vec3s direction = raised(around(angle, sinf(polar)), cosf(polar));
            const vec3s uv = around(angle + map_turn, on_map);
            const vec3s at = raised(surface_towards(&f, direction), row == b->rows ? -SKIRT : 0);
            pen_vertex(&p, mul(at, b->radii), direction, v2(0.5F + uv.x, 0.5F + uv.z), 1);
        }
    }
    const uint32_t top = pen_vertex(&p, mul(surface_towards(&f, v3(0, 1, 0)), b->radii),
                                    v3(0, 1, 0), v2(0.5F, 0.5F), 1);
    for (int i = 0; i < b->rows * columns; i++) {
        const uint32_t own = first + (uint32_t)i;
        const uint32_t next = first + (uint32_t)(i - (i % columns) + ((i + 1) % columns));
        if (i < (b->rows - 1) * columns) {
            pen_quad(&p, own, next, next + (uint32_t)columns, own + (uint32_t)columns);
        } else {
            pen_triangle(&p, own, next, top);
        }
    }
    mesh_smooth(p.mesh, first);
}

static void draw_blocks(pen p, const block *blocks, int count)
{
    for (int i = 0; i < count; i++) {
        draw_block(p, &blocks[i]);
    }
    for (uint32_t i = 0; i < p.mesh->vertex_count; i++) {
        vertex *v = &p.mesh->vertices[i];
        const float dry = ease(-0.1F, 0.45F, v->position.y);
        v->tint = mul(v->tint, blend(v3(0.62F, 0.62F, 0.48F), grey(1), dry));
        v->sky *= mix(0.75F, 1, dry);
    }
}

void rock_boulder(pen p)
{
    static const block blocks[] = {{{{0, 0.1F, 0}}, {{1.25F, 1.15F, 1}}, 0, 8, 30},
                                   {{{1.3F, -0.05F, 0.6F}}, {{0.45F, 0.45F, 0.38F}}, 40, -12, 12}};
    draw_blocks(p, blocks, COUNT_OF(blocks));
}

void rock_slab(pen p)
{
    static const block blocks[] = {{{{0, -0.1F, 0}}, {{1.4F, 0.6F, 0.95F}}, 0, 9, 22},
                                   {{{-0.7F, -0.1F, 1}}, {{0.7F, 0.4F, 0.45F}}, 15, 9, 10}};
    draw_blocks(p, blocks, COUNT_OF(blocks));
}

void rock_outcrop(pen p)
{
    static const block blocks[] = {{{{0, 0.3F, 0}}, {{2.2F, 1.5F, 1.8F}}, 0, 12, 18},
                                   {{{-0.3F, 1.3F, -0.5F}}, {{1.7F, 1.7F, 1.3F}}, 12, 14, 18},
                                   {{{2.3F, 0.3F, 0.1F}}, {{1.3F, 1.8F, 1.5F}}, -8, 15, 16},
                                   {{{-2.5F, -0.1F, -0.2F}}, {{1.4F, 1.15F, 1.5F}}, 6, 11, 15},
                                   {{{0.9F, -0.1F, 2}}, {{1.3F, 0.85F, 0.9F}}, 15, 16, 13},
                                   {{{4, -0.2F, -0.5F}}, {{0.8F, 0.9F, 1}}, -20, 22, 10},
                                   {{{-0.5F, -0.2F, -2}}, {{1.3F, 1.1F, 0.9F}}, 0, 12, 11}};
    draw_blocks(p, blocks, COUNT_OF(blocks));
}
