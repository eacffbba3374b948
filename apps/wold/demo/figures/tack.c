#include "tack.h"

#include "../kit/shapes.h"

#include <stdlib.h>

#define HARNESS v3(0.13F, 0.065F, 0.035F)

/* A sheet over the back, between two z, that reaches `reach_deg` down each side. */
static void add_cover(pen p, const clay *body, vec2s span_z, float reach_deg, float lift_m,
                      vec3s border)
{
    enum {
        COLUMNS = 19,
        ROWS = 45
    };
    const uint32_t first = p.mesh->vertex_count;
    const vec3s field = p.tint;
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        const int column = i % COLUMNS;
        const int row = i / COLUMNS;
        const int from_end = (COLUMNS / 2) - abs(column - (COLUMNS / 2));
        const int from_side = (ROWS / 2) - abs(row - (ROWS / 2));
        const int inset = from_end < from_side ? from_end : from_side;
        const float across = (2 * ratio(row, ROWS - 1)) - 1;
        const float along = (2 * ratio(column, COLUMNS - 1)) - 1;
        const float angle = glm_rad(reach_deg) * across * (1 - (0.1F * square(square(along))));
        const vec3s near = v3(0.3F * sinf(angle), 1.18F + (0.33F * cosf(angle)),
                              mix(span_z.x, span_z.y, ratio(column, COLUMNS - 1)));
        p.tint = inset == 2 ? border : field;
        pen_vertex(&p, clay_snap(body, near, inset ? lift_m : 0), v3(0, 1, 0),
                   v2(near.z, 0.3F * angle), 1);
    }
    pen_sheet(&p, COLUMNS, ROWS);
    mesh_smooth(p.mesh, first);
}

/* A strap that follows the body through three points of its left side, and its mirror image. */
static void add_straps(pen p, const clay *body, const vec3s through[3], float radius_m)
{
    for (int side = 0; side < 2; side++) {
        vec3s path[15];
        for (int i = 0; i < COUNT_OF(path); i++) {
            const vec3s near = i < 7 ? blend(through[0], through[1], ratio(i, 7))
                                     : blend(through[1], through[2], ratio(i - 7, 7));
            path[i] = clay_snap(body, mul(near, v3(side_sign(side), 1, 1)), 0.003F);
        }
        shape_tube(p, path, COUNT_OF(path), radius_m, radius_m, 5);
    }
}

static void add_harness(rig *r, pen p, const clay *body)
{
    static const struct {
        vec3s through[3];
        float radius_m;
    } straps[] = {/* Girth and breast collar */
                  {{{{0.28F, 1.25F, 0.24F}}, {{0.24F, 0.9F, 0.27F}}, {{0, 0.83F, 0.28F}}}, 0.02F},
                  {{{{0.16F, 1.42F, 0.32F}}, {{0.22F, 1.27F, 0.68F}}, {{0, 1.16F, 0.83F}}}, 0.016F},
                  /* Headpiece, browband, noseband and throatlatch */
                  {{{{0, 1.86F, 1.13F}}, {{0.11F, 1.7F, 1.19F}}, {{0.06F, 1.42F, 1.44F}}}, 0.009F},
                  {{{{0.09F, 1.76F, 1.17F}}, {{0.07F, 1.79F, 1.27F}}, {{0, 1.79F, 1.3F}}}, 0.008F},
                  {{{{0, 1.56F, 1.47F}}, {{0.08F, 1.5F, 1.39F}}, {{0, 1.42F, 1.31F}}}, 0.01F},
                  {{{{0.09F, 1.75F, 1.16F}}, {{0.08F, 1.58F, 1.1F}}, {{0, 1.52F, 1.11F}}}, 0.006F}};
    for (int i = 0; i < COUNT_OF(straps); i++) {
        add_straps(p, body, straps[i].through, straps[i].radius_m);
    }
    rig_weigh(r, clay_weigh, body);
}

static void add_saddle(rig *r, pen p, const clay *body)
{
    static const lump lumps[] = {
        {BARREL, {{0, 1.5F, -0.06F}}, {{0, 1.51F, 0.24F}}, 0.08F, 0.07F, 1.8F, 0.02F},
        {BARREL, {{0, 1.55F, 0.29F}}, {{0, 1.66F, 0.33F}}, 0.05F, 0.03F, 2.2F, 0.04F},
        {BARREL, {{0, 1.54F, -0.08F}}, {{0, 1.63F, -0.11F}}, 0.045F, 0.03F, 3.2F, 0.04F}};
    add_cover(pen_with(p, SURFACE_WOOL, v3(0.06F, 0.09F, 0.15F)), body, v2(-0.32F, 0.38F), 108,
              0.014F, v3(0.6F, 0.44F, 0.2F));
    add_cover(p, body, v2(-0.1F, 0.33F), 72, 0.028F, scaled(HARNESS, 1.6F));
    rig_weigh(r, clay_weigh, body);
    clay saddle = {0};
    for (int i = 0; i < COUNT_OF(lumps); i++) {
        clay_add(&saddle, &p, lumps[i]);
    }
    clay_draw(&saddle, r, p, 0.018F);
    for (int side = 0; side < 2; side++) {
        const vec3s tread = raised(r->joints[side_joint(side, TOES)].rest, 0.05F);
        shape_curl(pen_at(pen_with(p, SURFACE_IRON, grey(1)), tread), v2(0, 360), v2(0.06F, 0.06F),
                   0.014F);
        shape_rod(p, raised(tread, 0.06F), v3(0.24F * side_sign(side), 1.36F, 0.26F), 0.01F);
    }
    rig_bind(r, BARREL);
}

typedef struct rein {
    vec3s bit, fist;
    int hand;
} rein;

static void weigh_rein(const void *context, vec3s point, float weights[MAX_JOINTS])
{
    const rein *line = context;
    weights[POLL] = glm_percentc(line->fist.z, line->bit.z, point.z);
    weights[line->hand] = 1 - weights[POLL];
}

static void add_rein(rig *r, pen p, int side)
{
    const float sign = side_sign(side);
    const rein line = {v3(0.066F * sign, 1.41F, 1.44F), r->joints[side_joint(side, HELD)].rest,
                       side_joint(side, HAND)};
    vec3s path[14];
    for (int i = 0; i < COUNT_OF(path); i++) {
        const float share = ratio(i, COUNT_OF(path) - 1);
        path[i] = rope_point(line.bit, line.fist, 0.12F, share);
        path[i].x += 0.105F * sign * sinf(HALF_TURN * share);
    }
    shape_tube(p, path, COUNT_OF(path), 0.007F, 0.007F, 4);
    shape_curl(pen_turned(pen_at(pen_with(p, SURFACE_BRASS, grey(0.7F)), line.bit), 90), v2(0, 360),
               v2(0.028F, 0.028F), 0.009F);
    rig_weigh(r, weigh_rein, &line);
}

void tack_build(rig *r, pen p, const clay *body)
{
    p = pen_with(p, SURFACE_LEATHER, HARNESS);
    add_harness(r, p, body);
    add_saddle(r, p, body);
    add_rein(r, p, 0);
    add_rein(r, p, 1);
}
