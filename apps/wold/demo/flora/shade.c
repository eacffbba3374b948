/* Cards are mostly holes, so rays would treat them badly. The leaves become a cloud on a grid
 * instead, which dims the sky's light by Beer's law. */
#include "shade.h"

#include <float.h>

enum {
    CELLS = 24,
    DIRECTIONS = 24
};

/* Of a card's area: leaves fill a part, are seen aslant, and pass some light on. */
#define BLOCKED_SHARE 0.13F

typedef struct cloud {
    vec3s low;
    float cell_m;
    float depth[CELLS * CELLS * CELLS]; /* optical, across one cell */
} cloud;

/* -1 outside the grid. */
static int cell_at(const cloud *c, vec3s position)
{
    const vec3s at = scaled(sub(position, c->low), 1 / c->cell_m);
    if (glms_vec3_min(at) < 0 || glms_vec3_max(at) >= CELLS) {
        return -1;
    }
    return ((((int)at.z * CELLS) + (int)at.y) * CELLS) + (int)at.x;
}

static void fit_cloud(cloud *c, const mesh *plant, uint32_t first_vertex)
{
    vec3s high = grey(-FLT_MAX);
    c->low = grey(FLT_MAX);
    for (uint32_t i = first_vertex; i < plant->vertex_count; i++) {
        c->low = glms_vec3_minv(c->low, plant->vertices[i].position);
        high = glms_vec3_maxv(high, plant->vertices[i].position);
    }
    c->cell_m = glms_vec3_max(sub(high, c->low)) / (CELLS - 1);
}

static void add_triangle(cloud *c, const mesh *plant, const triangle *t)
{
    vec3s corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = plant->vertices[t->corner[i]].position;
    }
    const vec3s centre = scaled(add(add(corners[0], corners[1]), corners[2]), 1 / 3.0F);
    /* Each half of a card is drawn twice. */
    const float area = length(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0]))) / 4;
    for (int i = 0; i < 3; i++) {
        const int cell = cell_at(c, blend(centre, corners[i], 0.5F));
        if (cell >= 0) {
            c->depth[cell] += BLOCKED_SHARE * area / 3 / square(c->cell_m);
        }
    }
}

static float openness(const cloud *c, const vec3s *directions, vec3s position)
{
    float open = 0;
    for (const vec3s *d = directions; d < directions + DIRECTIONS; d++) {
        float depth = 0;
        vec3s at = moved(position, *d, 0.7F * c->cell_m);
        for (int cell = cell_at(c, at); cell >= 0; cell = cell_at(c, at)) {
            depth += c->depth[cell];
            at = moved(at, *d, c->cell_m);
        }
        open += expf(-depth) / DIRECTIONS;
    }
    return open;
}

void shade_plant(mesh *target, uint32_t first_vertex)
{
    cloud c = {0};
    vec3s directions[DIRECTIONS];
    for (int i = 0; i < DIRECTIONS; i++) {
        const float height = ratio((2 * i) + 1, 2 * DIRECTIONS);
        directions[i] = raised(around(2.4F * (float)i, sqrtf(1 - square(height))), height);
    }
    fit_cloud(&c, target, first_vertex);
    for (uint32_t i = target->triangle_count;
         i > 0 && target->triangles[i - 1].corner[0] >= first_vertex; i--) {
        if (is_spray(target->triangles[i - 1].surface)) {
            add_triangle(&c, target, &target->triangles[i - 1]);
        }
    }
    for (uint32_t i = first_vertex; i < target->vertex_count; i++) {
        vertex *v = &target->vertices[i];
        const float open = openness(&c, directions, v->position);
        v->sky *= mix(0.5F, 1, open);
        /* Far trees are past the shadows' reach, so the colour has to carry some of it. */
        v->tint = scaled(v->tint, mix(0.62F, 1, ease(0.05F, 0.65F, open)));
    }
}
