#include "country.h"

#include "relief.h"

#define OVERLAP_M 8.0F /* with the terrain */
#define CANOPY_M 13.0F

enum {
    SPOKES = 1024
};

/* Each starts where the last ends. Treetops show in the first, and only outlines in the last. */
static const struct band {
    surface surface;
    float outer_m;
    int rings;
} bands[] = {{SURFACE_WOODLAND, 3900, 64},
             {SURFACE_MOUNTAINS, RANGES_HALF_M, 112},
             {SURFACE_SKYLINE, 72000, 56}};

/* It starts under the terrain's edge, and at once rises to the tops of the trees there. */
static float country_height(vec2s at, const grid *valley, const landform *ranges)
{
    const float out_m = glm_max(fabsf(at.x), fabsf(at.y)) - LAND_HALF_M;
    return mix(grid_at(valley, at), ranges_height(ranges, at),
               ease(-100, 600, out_m) * ease(0, 60, out_m)) +
           mix(-2, CANOPY_M, ease(-OVERLAP_M, 20, out_m));
}

/* The first ring of all is the terrain's square, and the last of each band a circle. */
static vec2s place_of(const struct band *b, int ring, int spoke)
{
    const vec3s heading = around(TURN * (0.625F - ratio(spoke % SPOKES, SPOKES)), 1);
    const float inner_m =
        b > bands ? b[-1].outer_m
                  : (LAND_HALF_M - OVERLAP_M) / glm_max(fabsf(heading.x), fabsf(heading.z));
    const float share = powf(ratio(ring, b->rings), b > bands ? 1 : 1.3F);
    const float distance_m = share < 1 ? inner_m * powf(b->outer_m / inner_m, share) : b->outer_m;
    return v2(heading.x * distance_m, heading.z * distance_m);
}

/* Where there is a map, it holds the colour and the whole of the normal. */
static void build_band(mesh *target, const struct band *b, const grid *valley,
                       const landform *ranges)
{
    const pen p = pen_shadeless(pen_with(pen_on(target, NULL), b->surface, grey(1)));
    const bool is_mapped = b->surface == SURFACE_MOUNTAINS;
    const uint32_t first = target->vertex_count;
    for (int ring = 0; ring <= b->rings; ring++) {
        const bool has_treetops = b->surface == SURFACE_WOODLAND && ring > 1 && ring < b->rings;
        for (int spoke = 0; spoke <= SPOKES; spoke++) {
            const vec2s at = place_of(b, ring, spoke);
            const float treetops_m = has_treetops ? 7 * hash_cell(spoke % SPOKES, ring, 52) : 0;
            const vec2s on_map = glms_vec2_adds(glms_vec2_divs(at, 2 * RANGES_HALF_M), 0.5F);
            pen_vertex(&p, v3(at.x, country_height(at, valley, ranges) + treetops_m, at.y),
                       v3(0, 1, 0), is_mapped ? on_map : at, 1);
        }
    }
    pen_sheet(&p, SPOKES + 1, b->rings + 1);
    if (is_mapped) {
        return;
    }
    mesh_smooth(target, first);
    /* The treetops' texture darkens what it lies on. */
    const float gain = b->surface == SURFACE_WOODLAND ? 1.6F : 1;
    for (uint32_t i = first; i < target->vertex_count; i++) {
        vertex *v = &target->vertices[i];
        v->tint = scaled(ranges_color(v->position, v->normal, 0), gain);
    }
}

void country_build(mesh *target, const grid *valley, const landform *ranges)
{
    for (int i = 0; i < COUNT_OF(bands); i++) {
        build_band(target, &bands[i], valley, ranges);
    }
}

static vec3s place_on_map(const canvas *map, int index)
{
    const float x = ratio((2 * (index % map->size)) + 1, map->size) - 1;
    const float z = ratio((2 * (index / map->size)) + 1, map->size) - 1;
    return v3(x * RANGES_HALF_M, map->texels[index].height_m, z * RANGES_HALF_M);
}

static vec3s color_on_map(const canvas *map, int index)
{
    const float texel_m = 2 * RANGES_HALF_M / (float)map->size;
    const texel *t = &map->texels[index];
    const int row = map->size;
    const vec3s normal =
        unit(v3(t[-1].height_m - t[1].height_m, 2 * texel_m, t[-row].height_m - t[row].height_m));
    const float around_m =
        (t[-3].height_m + t[3].height_m + t[-3 * row].height_m + t[3 * row].height_m) / 4;
    return ranges_color(place_on_map(map, index), normal,
                        glm_clamp((around_m - t->height_m) / texel_m, -1, 1));
}

void country_paint(canvas *map, const landform *ranges)
{
    const int count = map->size * map->size;
    for (int i = 0; i < count; i++) {
        vec3s at = place_on_map(map, i);
        at.y =
            hypotf(at.x, at.z) < 1.01F * RANGES_HALF_M ? ranges_height(ranges, v2(at.x, at.z)) : 0;
        map->texels[i] = (texel){grey(0.1F), 1, at.y + ranges_crags_m(at), 1};
    }
    for (int i = 3 * map->size; i < count - (3 * map->size); i++) {
        const vec3s at = place_on_map(map, i);
        if (hypotf(at.x, at.z) < 1.01F * RANGES_HALF_M) {
            map->texels[i].color = color_on_map(map, i);
        }
    }
}
