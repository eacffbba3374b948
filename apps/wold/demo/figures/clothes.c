#include "clothes.h"

#include "../kit/shapes.h"

#define WAIST_M 1.02F
#define LINEN v3(0.62F, 0.57F, 0.47F)
#define THICKNESS_M 0.006F
#define MAX_HOOPS 8

/* A level cut through a garment. */
typedef struct hoop {
    float y, half_width, front, back;
    float gap_deg; /* half of the opening at the front */
    float fold_m;
} hoop;

typedef struct garment {
    hoop hoops[MAX_HOOPS]; /* from the hem up, ending at the first whose y is 0 */
    int columns, rows;
    float folds;    /* about how many there are, all round */
    float dip_m;    /* how much lower the hem hangs at the front and back than at the sides */
    float border;   /* the shade of a band along the hem; 0 for none */
    bool lined;     /* its inside can be seen */
    bool backwards; /* it opens at the back */
} garment;

typedef struct tailor {
    rig *rig;
    pen pen;
    float girth;
    const clay *mount;
} tailor;

static const hoop drape_hoops[DRAPE_ROWS] = {{.y = 0.78F, .half_width = 0.2F, .front = 0.15F},
                                             {.y = 0.52F, .half_width = 0.23F, .front = 0.18F},
                                             {.y = 0.22F, .half_width = 0.26F, .front = 0.22F}};

vec3s drape_rest(int index)
{
    const hoop *h = &drape_hoops[index / DRAPE_COLUMNS];
    const float angle = TURN * ratio(index % DRAPE_COLUMNS, DRAPE_COLUMNS);
    return v3(h->half_width * sinf(angle), h->y, h->front * cosf(angle));
}

static void weigh_cloth(const void *context, vec3s point, float weights[MAX_JOINTS])
{
    const pen *p = context;
    const vec3s at = scaled(sub(point, p->origin), 1 / length(p->y));
    if (at.y > WAIST_M) {
        weights[HEAD] = ease(1.47F, 1.6F, at.y);
        weights[PELVIS] = ease(1.25F, WAIST_M, at.y);
        weights[CHEST] = glm_max(0, 1 - weights[HEAD] - weights[PELVIS]);
        return;
    }
    const float column = DRAPE_COLUMNS * (1 + (atan2f(at.x * 0.8F, at.z) / TURN));
    int row = 0;
    while (row + 1 < DRAPE_ROWS && at.y < drape_hoops[row].y) {
        row++;
    }
    const float down =
        glm_percentc(row > 0 ? drape_hoops[row - 1].y : WAIST_M, drape_hoops[row].y, at.y);
    for (int i = 0; i < 2; i++) {
        const int below = DRAPE + (row * DRAPE_COLUMNS) + (((int)column + i) % DRAPE_COLUMNS);
        const float share = i ? fract(column) : 1 - fract(column);
        weights[below] += share * down;
        weights[row > 0 ? below - DRAPE_COLUMNS : PELVIS] += share * (1 - down);
    }
}

/* A Catmull-Rom spline through the hoops. `up` runs from 0 at the hem to 1. */
static hoop hoop_at(const garment *g, float up)
{
    int last = 0;
    while (last + 1 < MAX_HOOPS && g->hoops[last + 1].y > 0) {
        last++;
    }
    const float place = up * (float)last;
    const float t = fract(place);
    const float s = 1 - t;
    const float weights[4] = {-t * s * s / 2, s + (t * s * (1 - (1.5F * t))),
                              t + (t * s * (1 - (1.5F * s))), -t * t * s / 2};
    hoop sum = {0};
    for (int i = 0; i < 4; i++) {
        const hoop *h = &g->hoops[(int)glm_clamp(floorf(place) + (float)i - 1, 0, (float)last)];
        sum.y += weights[i] * h->y;
        sum.half_width += weights[i] * h->half_width;
        sum.front += weights[i] * h->front;
        sum.back += weights[i] * h->back;
        sum.gap_deg += weights[i] * h->gap_deg;
        sum.fold_m += weights[i] * h->fold_m;
    }
    sum.gap_deg = glm_max(0, sum.gap_deg);
    return sum;
}

/* In 0..1: round ridges between sharp valleys, which wander and merge on their way down. */
static float fold_height(const garment *g, vec2s place, uint32_t seed)
{
    const float wander = 0.9F * noise(place.x * g->folds * 0.45F, place.y * 1.5F, seed);
    const float ridge = fabsf(sinf(HALF_TURN * ((place.x * g->folds) + wander)));
    const float strength = 0.65F + (0.6F * noise(place.x * g->folds * 0.7F, place.y, seed + 1));
    return saturate(ridge * strength) * ease(0.5F, 0.48F, fabsf(place.x - 0.5F));
}

/* A rider's cloak spreads backward, and comes to rest on the horse. */
static vec3s over_mount(const tailor *t, vec3s point, float behind, float fold_m)
{
    const float drop_m = glm_max(0, 1.3F - point.y);
    point.x *= 1 + (0.42F * drop_m);
    point.y += 0.26F * drop_m * behind * behind * behind;
    point.z -= 0.4F * drop_m * behind * ease(-0.3F, 0.8F, drop_m);
    const vec3s placed = pen_point(&t->pen, point);
    const float lift_m = 0.04F + (0.7F * fold_m);
    return clay_distance(t->mount, placed) < lift_m
               ? scaled(sub(clay_snap(t->mount, placed, lift_m), t->pen.origin),
                        1 / length(t->pen.y))
               : point;
}

/* `place` runs around the garment from its opening, and up from its hem. */
static void add_cloth_vertex(const tailor *t, pen p, const garment *g, vec2s place, uint32_t seed)
{
    const hoop h = hoop_at(g, place.y);
    const float angle =
        glm_rad(mix(h.gap_deg, 360 - h.gap_deg, place.x) + (g->backwards ? 180.0F : 0));
    const float ahead = cosf(angle);
    const float fold = fold_height(g, place, seed);
    const float girth = mix(t->girth, 1, ease(1.42F, 1.52F, h.y));
    const float hem = square(1 - place.y);
    const float ragged_m = g->hoops[0].fold_m * 0.5F * (noise(place.x * 9, 0.5F, seed) + fold - 1);
    vec3s point = v3(sinf(angle) * ((h.half_width * girth) + (h.fold_m * fold)),
                     h.y + (hem * (ragged_m - (g->dip_m * square(ahead)))),
                     ahead * (((ahead > 0 ? h.front : h.back) * girth) + (h.fold_m * fold)));
    if (t->mount) {
        point = over_mount(t, point, glm_max(0, -ahead), h.fold_m * fold);
    }
    const float dust = ease(0.6F, 0.1F, h.y + (0.25F * noise(place.x * 14, h.y * 5, seed)));
    const float above_hem_m = h.y - g->hoops[0].y;
    const bool in_border = g->border > 0 && above_hem_m > 0.008F && above_hem_m < 0.055F;
    p.tint = blend(scaled(p.tint, in_border ? g->border : 1), v3(0.2F, 0.16F, 0.12F), 0.55F * dust);
    pen_vertex(&p, point, v3(0, 1, 0), v2(place.x * 5.5F * g->hoops[0].half_width, h.y),
               mix(1, mix(0.7F, 1.12F, fold), saturate(h.fold_m * 50)));
}

/* The same sheet again, a little inside the first and facing the other way. */
static void add_lining(pen p, const garment *g, uint32_t first)
{
    p = pen_with(pen_afresh(p), p.surface, p.tint);
    for (int i = 0; i < g->rows * g->columns && !p.mesh->out_of_memory; i++) {
        const int column = i % g->columns;
        const int mirrored = i - column + (g->columns - 1 - column);
        const vertex v = p.mesh->vertices[first + (uint32_t)mirrored];
        const bool edge = i < g->columns || column == 0 || column == g->columns - 1;
        p.tint = v.tint;
        pen_vertex(&p, moved(v.position, v.normal, edge ? 0 : -THICKNESS_M), scaled(v.normal, -1),
                   v.uv, 0.8F);
    }
    pen_sheet(&p, g->columns, g->rows);
}

static void sew(const tailor *t, const garment *g, surface material, vec3s tint)
{
    const pen p = pen_with(t->pen, material, tint);
    const uint32_t seed = rng_bits(p.random) % 1000;
    const uint32_t first = p.mesh->vertex_count;
    for (int i = 0; i < g->rows * g->columns; i++) {
        add_cloth_vertex(
            t, p, g, v2(ratio(i % g->columns, g->columns - 1), ratio(i / g->columns, g->rows - 1)),
            seed);
    }
    pen_sheet(&p, g->columns, g->rows);
    mesh_smooth(p.mesh, first);
    if (g->lined) {
        add_lining(p, g, first);
    }
    rig_weigh(t->rig, weigh_cloth, &t->pen);
}

static void sew_skirts(const tailor *t, const person *who)
{
    const float hem_m = who->gown ? 0.2F : 0.54F;
    const float flare_m = who->gown ? 0.035F : 0;
    const garment shift = {
        {{hem_m - 0.06F, 0.232F + flare_m, 0.185F + flare_m, 0.185F + flare_m, 0, 0.014F},
         {hem_m + 0.12F, 0.21F + flare_m, 0.16F + flare_m, 0.16F + flare_m, 0, 0.004F}},
        .columns = 48,
        .rows = 4,
        .folds = 13,
        .lined = true};
    const garment skirt = {{{hem_m, 0.245F + flare_m, 0.2F + flare_m, 0.2F + flare_m, 0, 0.04F},
                            {mix(hem_m, 0.9F, 0.55F), 0.22F + (flare_m / 2), 0.17F + (flare_m / 2),
                             0.17F + (flare_m / 2), 0, 0.032F},
                            {0.9F, 0.19F, 0.14F, 0.15F, 0, 0.02F},
                            {WAIST_M, 0.158F, 0.115F, 0.115F, 0, 0.008F}},
                           .columns = 80,
                           .rows = 18,
                           .folds = 15,
                           .border = 0.55F};
    static const garment apron = {{{0.42F, 0.295F, 0.255F, 0.2F, 138, 0.018F},
                                   {0.66F, 0.26F, 0.215F, 0.2F, 136, 0.018F},
                                   {0.9F, 0.21F, 0.163F, 0.2F, 134, 0.012F},
                                   {WAIST_M, 0.165F, 0.124F, 0.2F, 132, 0.004F}},
                                  .columns = 26,
                                  .rows = 14,
                                  .folds = 5,
                                  .backwards = true};
    sew(t, &shift, SURFACE_WOOL, LINEN);
    sew(t, &skirt, SURFACE_WOOL, who->tunic);
    if (who->apron) {
        sew(t, &apron, SURFACE_WOOL, LINEN);
    }
}

static void sew_bodice(const tailor *t, const person *who)
{
    static const garment bodice = {{{0.84F, 0.17F, 0.12F, 0.13F, 0, 0.004F},
                                    {WAIST_M, 0.155F, 0.112F, 0.11F, 0, 0.004F},
                                    {1.09F, 0.163F, 0.128F, 0.12F, 0, 0.016F},
                                    {1.3F, 0.17F, 0.128F, 0.115F, 0, 0.008F},
                                    {1.45F, 0.13F, 0.07F, 0.08F, 0, 0}},
                                   .columns = 48,
                                   .rows = 14,
                                   .folds = 14};
    static const garment belt = {{{0.99F, 0.165F, 0.122F, 0.12F, 0, 0},
                                  {0.995F, 0.178F, 0.138F, 0.134F, 0, 0},
                                  {1.04F, 0.173F, 0.135F, 0.13F, 0, 0},
                                  {1.045F, 0.155F, 0.115F, 0.11F, 0, 0}},
                                 .columns = 25,
                                 .rows = 4};
    const vec3s leather = v3(0.1F, 0.06F, 0.04F);
    const pen front = pen_at(t->pen, v3(0, 1.017F, 0.138F * t->girth));
    const pen strap = pen_with(front, SURFACE_LEATHER, leather);
    sew(t, &bodice, SURFACE_WOOL, who->tunic);
    sew(t, &belt, SURFACE_LEATHER, leather);
    shape_curl(pen_with(front, SURFACE_BRASS, grey(0.6F)), v2(0, 360), v2(0.026F, 0.026F), 0.009F);
    shape_beam(strap, v3(0.035F, 0.01F, 0), v3(0.045F, -0.2F, 0.05F), 0.028F, 0.008F, v3(0, 0, 1));
    shape_ball(pen_with(front, SURFACE_LEATHER, scaled(leather, 2.2F)), v3(-0.1F, -0.095F, 0.015F),
               0.048F, 0.14F);
    rig_weigh(t->rig, weigh_cloth, &t->pen);
}

static void sew_cloak(const tailor *t, const person *who)
{
    const float hem_m = who->cloak_hem_m;
    const float spread = glm_percent(1.1F, 0.3F, hem_m);
    const garment cloak = {
        {{hem_m, mix(0.29F, 0.335F, spread), 0.29F, mix(0.2F, 0.33F, spread), 58, 0.075F},
         {mix(hem_m, 1.1F, 0.5F), mix(0.28F, 0.305F, spread), 0.24F, mix(0.18F, 0.255F, spread), 60,
          0.06F},
         {1.1F, 0.28F, 0.19F, 0.175F, 60, 0.032F},
         {1.3F, 0.245F, 0.15F, 0.145F, 34, 0.01F},
         {1.41F, 0.2F, 0.115F, 0.115F, 10, 0.002F}},
        .columns = 100,
        .rows = 30,
        .folds = 13,
        .dip_m = 0.05F,
        .border = 0.6F,
        .lined = true};
    sew(t, &cloak, SURFACE_WOOL, who->cloak);
}

static void sew_hood(const tailor *t, const person *who)
{
    static const garment mantle = {{{1.235F, 0.293F, 0.196F, 0.195F, 12, 0.026F},
                                    {1.32F, 0.262F, 0.169F, 0.167F, 5, 0.02F},
                                    {1.41F, 0.225F, 0.135F, 0.135F, 0, 0.011F},
                                    {1.465F, 0.15F, 0.105F, 0.115F, 0, 0.008F},
                                    {1.5F, 0.07F, 0.06F, 0.07F, 0, 0.004F}},
                                   .columns = 80,
                                   .rows = 16,
                                   .folds = 14,
                                   .dip_m = 0.08F,
                                   .border = 1.5F,
                                   .lined = true};
    static const garment hood = {{{1.43F, 0.14F, 0.115F, 0.13F, 0, 0.004F},
                                  {1.485F, 0.138F, 0.135F, 0.17F, 4, 0.02F},
                                  {1.555F, 0.12F, 0.135F, 0.155F, 40, 0.018F},
                                  {1.635F, 0.108F, 0.16F, 0.135F, 42, 0.009F},
                                  {1.695F, 0.096F, 0.172F, 0.125F, 27, 0.005F},
                                  {1.742F, 0.069F, 0.135F, 0.105F, 0, 0.003F},
                                  {1.772F, 0, 0.02F, 0.03F, 0, 0}},
                                 .columns = 49,
                                 .rows = 25,
                                 .folds = 9,
                                 .lined = true};
    static const vec3s tail[] = {{{0, 1.7F, -0.07F}},        {{0, 1.665F, -0.12F}},
                                 {{0.005F, 1.59F, -0.155F}}, {{0.015F, 1.5F, -0.185F}},
                                 {{0.03F, 1.39F, -0.18F}},   {{0.035F, 1.29F, -0.2F}}};
    sew(t, &mantle, SURFACE_WOOL, who->hood);
    sew(t, &hood, SURFACE_WOOL, who->hood);
    shape_tube(pen_with(t->pen, SURFACE_WOOL, who->hood), tail, COUNT_OF(tail), 0.05F, 0.006F, 8);
    shape_ball(pen_with(t->pen, SURFACE_BRASS, grey(0.7F)), v3(0, 1.4F, 0.135F * t->girth), 0.018F,
               0.036F);
    rig_weigh(t->rig, weigh_cloth, &t->pen);
}

void clothes_build(rig *r, pen p, const person *who, const clay *mount)
{
    tailor t = {r, p, who->girth, NULL};
    if (!mount) {
        sew_skirts(&t, who);
    }
    sew_bodice(&t, who);
    sew_hood(&t, who);
    t.mount = mount;
    if (who->cloak_hem_m > 0) {
        sew_cloak(&t, who);
    }
}
