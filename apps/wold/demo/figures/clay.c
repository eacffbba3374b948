#include "clay.h"

#include <assert.h>
#include <stdlib.h>

void clay_add(clay *c, const pen *p, lump l)
{
    assert(c->count < MAX_LUMPS);
    const float size = length(p->y);
    l.from = pen_point(p, l.from);
    l.to = pen_point(p, l.to);
    l.from_radius *= size;
    l.to_radius *= size;
    c->lumps[c->count++] = l;
}

static float lump_distance(const lump *l, vec3s point)
{
    vec3s axis = sub(l->to, l->from);
    vec3s offset = sub(point, l->from);
    axis.x /= l->width;
    offset.x /= l->width;
    const float share = saturate(dot(offset, axis) / (dot(axis, axis) + 1e-9F));
    return length(moved(offset, axis, -share)) - mix(l->from_radius, l->to_radius, share);
}

float clay_distance(const clay *c, vec3s point)
{
    float distance = 1e3F;
    for (const lump *l = c->lumps; l < c->lumps + c->count; l++) {
        const float own = lump_distance(l, point);
        const float overlap = glm_max(0, l->melt_m - fabsf(own - distance));
        distance = glm_min(own, distance) - (square(overlap) / (4 * l->melt_m));
    }
    if (c->wrinkle_m > 0) {
        distance -= c->wrinkle_m * noise((point.x * 13) + (point.y * 5) - (point.z * 6),
                                         (point.y * 27) - (point.z * 21), 80);
    }
    return distance;
}

static vec3s gradient(const clay *c, vec3s point, float distance)
{
    const float step_m = 0.001F;
    vec3s slope;
    for (int axis = 0; axis < 3; axis++) {
        vec3s beside = point;
        beside.raw[axis] += step_m;
        slope.raw[axis] = (clay_distance(c, beside) - distance) / step_m;
    }
    return slope;
}

vec3s clay_snap(const clay *c, vec3s point, float lift_m)
{
    for (int i = 0; i < 4; i++) {
        const float distance = clay_distance(c, point);
        const vec3s slope = gradient(c, point, distance);
        point = moved(point, unit(slope), (lift_m - distance) / glm_max(1, length(slope)));
    }
    return point;
}

/* A lump's pull fades within its own radius, so one leg never drags the other. */
void clay_weigh(const void *context, vec3s point, float weights[MAX_JOINTS])
{
    const clay *c = context;
    float distances[MAX_LUMPS];
    float nearest = 1e3F;
    for (int i = 0; i < c->count; i++) {
        distances[i] = lump_distance(&c->lumps[i], point);
        nearest = glm_min(nearest, distances[i]);
    }
    for (int i = 0; i < c->count; i++) {
        const lump *l = &c->lumps[i];
        const float reach_m = 0.45F * (l->from_radius + l->to_radius);
        const float pull = square(ease(reach_m, 0, distances[i] - nearest));
        weights[l->joint] = glm_max(weights[l->joint], pull);
    }
}

typedef struct sample {
    float distance;
    uint32_t vertex; /* of the cell whose lowest corner this is */
} sample;

typedef struct lattice {
    sample *samples;
    vec3s low;
    float cell_m;
    int size[3], stride[3], count;
} lattice;

static lattice lattice_around(const clay *c, float cell_m)
{
    vec3s low = grey(1e3F);
    vec3s high = grey(-1e3F);
    for (const lump *l = c->lumps; l < c->lumps + c->count; l++) {
        const vec3s margin = grey((glm_max(l->from_radius, l->to_radius) * glm_max(1, l->width)) +
                                  (l->melt_m / 2) + c->wrinkle_m + (2 * cell_m));
        low = glms_vec3_minv(low, sub(glms_vec3_minv(l->from, l->to), margin));
        high = glms_vec3_maxv(high, add(glms_vec3_maxv(l->from, l->to), margin));
    }
    lattice g = {.low = low, .cell_m = cell_m, .count = 1};
    for (int axis = 0; axis < 3; axis++) {
        g.size[axis] = pieces(high.raw[axis] - low.raw[axis], cell_m) + 1;
        g.stride[axis] = g.count;
        g.count *= g.size[axis];
    }
    g.samples = calloc((size_t)g.count, sizeof *g.samples);
    return g;
}

static vec3s lattice_point(const lattice *g, int index)
{
    const int steps[3] = {index % g->size[0], index / g->stride[1] % g->size[1],
                          index / g->stride[2]};
    return moved(g->low, v3((float)steps[0], (float)steps[1], (float)steps[2]), g->cell_m);
}

/* Far from the surface only the sign matters, so one sample serves for the next few in its row. */
static void fill(const lattice *g, const clay *c)
{
    float distance = 0;
    float spare_m = 0;
    for (int i = 0; i < g->count; i++) {
        spare_m -= g->cell_m;
        if (spare_m < 0 || i % g->size[0] == 0) {
            distance = clay_distance(c, lattice_point(g, i));
            spare_m = (0.5F * fabsf(distance)) - (2 * g->cell_m);
        }
        g->samples[i].distance = distance;
    }
}

static bool crosses(const lattice *g, int index, int axis)
{
    return (g->samples[index].distance < 0) != (g->samples[index + g->stride[axis]].distance < 0);
}

/* A cell's vertex is the mean of where the surface cuts its edges. */
static void add_cell_vertex(const lattice *g, const clay *c, const pen *p, int cell)
{
    vec3s sum = grey(0);
    int cuts = 0;
    for (int edge = 0; edge < 12; edge++) {
        const int axis = edge / 4;
        const int start = cell + (edge % 2 * g->stride[(axis + 1) % 3]) +
                          (edge / 2 % 2 * g->stride[(axis + 2) % 3]);
        if (crosses(g, start, axis)) {
            const float here = g->samples[start].distance;
            vec3s cut = lattice_point(g, start);
            cut.raw[axis] +=
                g->cell_m * here / (here - g->samples[start + g->stride[axis]].distance);
            sum = add(sum, cut);
            cuts++;
        }
    }
    if (cuts > 0) {
        const vec3s mean = scaled(sum, ratio(1, cuts));
        const float distance = clay_distance(c, mean);
        const vec3s normal = unit(gradient(c, mean, distance));
        g->samples[cell].vertex = pen_vertex(p, moved(mean, normal, -0.7F * distance), normal,
                                             v2(mean.z + (0.7F * mean.x), mean.y), 1);
    }
}

/* Each edge that the surface cuts joins the four cells around it. */
static void add_cell_faces(const lattice *g, const pen *p, int cell)
{
    const sample *s = &g->samples[cell];
    for (int axis = 0; axis < 3; axis++) {
        if (crosses(g, cell, axis)) {
            const int u = g->stride[(axis + (s->distance < 0 ? 1 : 2)) % 3];
            const int v = g->stride[(axis + (s->distance < 0 ? 2 : 1)) % 3];
            pen_quad(p, s->vertex, s[-u].vertex, s[-u - v].vertex, s[-v].vertex);
        }
    }
}

void clay_draw(const clay *c, rig *r, pen p, float cell_m)
{
    const lattice g = lattice_around(c, cell_m);
    if (!g.samples) {
        r->mesh.out_of_memory = true;
        return;
    }
    p = pen_with(pen_afresh(p), p.surface, p.tint);
    fill(&g, c);
    /* The margin is empty, so cells that wrap around the lattice's sides add nothing. */
    for (int cell = 0; cell < g.count - g.stride[2] - g.stride[1] - 1; cell++) {
        add_cell_vertex(&g, c, &p, cell);
        add_cell_faces(&g, &p, cell);
    }
    free(g.samples);
    rig_weigh(r, clay_weigh, c);
}
