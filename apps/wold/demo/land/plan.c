#include "plan.h"

static const vec2s hill_road[] = {
    {{-4, 19}},  {{-3, 30}},   {{6, 42}},     {{26, 46}},    {{50, 46}},    {{69, 56}},
    {{74, 74}},  {{77, 92}},   {{91, 110}},   {{101, 130}},  {{100, 158}},  {{75, 190}},
    {{30, 215}}, {{-40, 225}}, {{-120, 250}}, {{-190, 310}}, {{-270, 345}}, {{-330, 410}}};

static const vec2s valley_road[] = {{{0.6F, -43}}, {{2, -56}},    {{14, -74}},   {{42, -86}},
                                    {{66, -112}},  {{62, -156}},  {{48, -205}},  {{70, -265}},
                                    {{118, -320}}, {{128, -400}}, {{160, -480}}, {{168, -570}},
                                    {{215, -660}}, {{205, -760}}, {{170, -860}}, {{175, -960}}};

const road roads[ROADS] = {{hill_road, COUNT_OF(hill_road)}, {valley_road, COUNT_OF(valley_road)}};

const farm farms[FARMS] = {
    {{{-19, 38}}, 70}, {{{31, 31}}, 8}, {{{46, -122}}, 75}, {{{92, -256}}, -40}};

/* Strips between two points. */
static const struct {
    vec2s from, to;
    float half_width_m;
} vistas[] = {
    {{{108, 134}}, {{10, 10}}, 26},   /* from the first camera to the village */
    {{{100, 120}}, {{215, -35}}, 34}, /* the morning sun on its foreground */
    {{{10, -10}}, {{95, -125}}, 16},  /* and on the square */
    {{{0, -40}}, {{0, -130}}, 7},     /* the summer sun in the gate */
    {{{30, 80}}, {{62, 86}}, 12},     /* the truck's way through the marsh */
    {{{268, 224}}, {{175, 140}}, 28}, /* down from the hilltop */
};

static vec2s point_of(const road *r, int index)
{
    return r->points[index < 0 ? 0 : index < r->count ? index : r->count - 1];
}

/* Catmull and Rom's spline. */
vec2s road_point(const road *r, float along)
{
    const int i = (int)along;
    vec2s at;
    for (int axis = 0; axis < 2; axis++) {
        const float from = point_of(r, i).raw[axis];
        const float to = point_of(r, i + 1).raw[axis];
        at.raw[axis] = glm_hermite(fract(along), from, (to - point_of(r, i - 1).raw[axis]) / 2,
                                   (point_of(r, i + 2).raw[axis] - from) / 2, to);
    }
    return at;
}

static float distance_to_line(vec2s at, vec2s from, vec2s to)
{
    const vec2s along = glms_vec2_sub(to, from);
    const float share = glms_vec2_dot(glms_vec2_sub(at, from), along) / glms_vec2_norm2(along);
    return glms_vec2_distance(at, glms_vec2_lerp(from, to, saturate(share)));
}

float plan_openness(vec2s at)
{
    float open = 0;
    for (int i = 0; i < COUNT_OF(vistas); i++) {
        const float out_m = distance_to_line(at, vistas[i].from, vistas[i].to);
        open = glm_max(open, ease(8, 0, out_m - vistas[i].half_width_m));
    }
    return open;
}

float plan_wildness(vec2s at)
{
    return ease(20, 34, glms_vec2_distance(at, v2(102, 122)));
}
