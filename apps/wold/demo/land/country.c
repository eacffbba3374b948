#include "country.h"

#include "relief.h"

#define OUTER_RADIUS_M 72000.0F
#define ERODED_RADIUS_M 9600.0F
#define LOWLAND_M (60 - VILLAGE_ALTITUDE_M)
#define OVERLAP_M 8.0F /* with the terrain */
#define CANOPY_M 13.0F

enum {
    SPOKES = 896,
    RINGS = 216,
    COARSE_SIZE = 257
};

/* Each ridge wanders round the village. Sizes are angles as seen from there, so that every one
 * shows above the last. Away from the sunrise they rise, to show above the valley's own hills. */
typedef struct ridge {
    float distance_m, crest_deg, peaks_deg, rise_deg;
} ridge;

static const ridge ridges[] = {
    {2000, -4.6F, 3.4F, 9.5F}, {3300, -2.8F, 3.2F, 10.2F}, {5400, -1.5F, 3.4F, 10.6F},
    {8500, -0.3F, 3.6F, 11},   {13500, 0.8F, 3.4F, 10.5F}, {21000, 1.7F, 2.3F, 5},
    {34000, 2.4F, 2.1F, 1.5F}, {58000, 2.5F, 1.4F, 0},
};

/* 1 along sharp lines, and about 0 between them. */
static float creases(float x, float y, int octaves, uint32_t seed)
{
    float sum = 0;
    for (int octave = 0; octave < octaves; octave++) {
        const float frequency = (float)(1 << octave);
        sum += (0.5F - fabsf(noise(x * frequency, y * frequency, seed + (uint32_t)octave))) /
               frequency;
    }
    return sum;
}

/* 0 where the valley opens, and 1 well to either side. */
static float highland(vec3s heading)
{
    return ease(0.25F, 1.3F, acosf(glm_clamp(dot(heading, v3(0.5F, 0, -0.866F)), -1, 1)));
}

static float ridge_height(int index, vec3s heading, float distance_m, float floor_m)
{
    const ridge *r = &ridges[index];
    const uint32_t seed = (uint32_t)(200 + (20 * index));
    const vec3s at = scaled(heading, distance_m / r->distance_m);
    const float across =
        (distance_m / r->distance_m) - 1 - (0.16F * noise(heading.x * 2, heading.z * 2, seed));
    const float flank = (hypotf(across, 0.02F) - 0.02F) / 0.42F;
    if (flank > 1.5F) {
        return floor_m;
    }
    const float peaks = creases(at.x * 3.6F, at.z * 3.6F, 5, seed + 1) - 0.45F;
    const float crest_m = r->distance_m * glm_rad(r->crest_deg + (r->peaks_deg * peaks) +
                                                  (r->rise_deg * highland(heading)));
    const float spurs = creases(at.x * 7, at.z * 7, 3, seed + 10);
    return mix(crest_m, floor_m, flank * (1.3F - (0.7F * spurs)));
}

static float uneroded_height(vec2s at)
{
    const vec3s heading = unit(v3(at.x, 0, at.y));
    const float floor_m = mix(LOWLAND_M, -200, highland(heading));
    float height = floor_m;
    for (int i = 0; i < COUNT_OF(ridges); i++) {
        height = glm_max(height, ridge_height(i, heading, glms_vec2_norm(at), floor_m));
    }
    return height;
}

/* Only the nearer ridges show more than their outlines through the haze. */
static bool erode_nearer_ridges(landform *land)
{
    grid uplift = grid_create(COARSE_SIZE, 2 * ERODED_RADIUS_M / (COARSE_SIZE - 1));
    bool whole = landform_create(land, uplift.size, uplift.cell_m) && uplift.values;
    for (int i = 0; whole && i < grid_count(&uplift); i++) {
        land->heights_m.values[i] = uneroded_height(grid_place(&uplift, i));
        uplift.values[i] = 0.0024F * (land->heights_m.values[i] - LOWLAND_M);
    }
    whole = whole && erode(land, &(weather){36, 0.03F, 0.5F, 0.75F, 0.02F, &uplift}) &&
            landform_refine(land) && erode(land, &(weather){8, 0.025F, 0.6F, 0.85F, 0.05F, NULL});
    grid_free(&uplift);
    return whole;
}

/* It starts under the terrain's edge, and at once rises to the tops of the trees there. */
static float country_height(vec2s at, const grid *valley, const grid *eroded)
{
    const float out_m = glm_max(fabsf(at.x), fabsf(at.y)) - LAND_HALF_M;
    const float far = ease(0.75F * ERODED_RADIUS_M, 0.95F * ERODED_RADIUS_M, glms_vec2_norm(at));
    const float own_m = mix(grid_at(eroded, at), far > 0 ? uneroded_height(at) : 0, far);
    return mix(grid_at(valley, at), own_m, ease(-100, 600, out_m) * ease(0, 60, out_m)) +
           mix(-2, CANOPY_M, ease(-OVERLAP_M, 20, out_m));
}

/* Stands of fir and of turning broadleaves, a few pastures, then turf, rock, and the first snow. */
static vec3s cover_color(vec3s at, vec3s normal)
{
    const float stands = fractal(at.x / 420, at.z / 420, 3, 50);
    const float level = ease(0.8F, 0.95F, normal.y);
    const float pasture = ease(0.3F, 0.42F, fractal(at.x / 900, at.z / 900, 3, 51) * level);
    const float high_m = at.y + (200 * stands);
    const vec3s woods = blend(v3(0.04F, 0.06F, 0.03F), v3(0.13F, 0.1F, 0.03F),
                              ease(-0.1F, 0.6F, stands - (at.y / 900)));
    const vec3s bare = blend(v3(0.3F, 0.28F, 0.25F), v3(0.24F, 0.2F, 0.09F), level);
    return blend(
        blend(blend(woods, v3(0.2F, 0.21F, 0.06F), pasture), bare, ease(750, 1000, high_m)),
        grey(1), ease(1500, 1650, high_m + (1500 * (normal.y - 0.8F))));
}

/* The first ring is the terrain's square, and the last a circle. */
static vec2s place_of(int ring, int spoke)
{
    const vec3s heading = around(TURN * (0.625F - ratio(spoke % SPOKES, SPOKES)), 1);
    const float inner_m = (LAND_HALF_M - OVERLAP_M) / glm_max(fabsf(heading.x), fabsf(heading.z));
    const float distance_m =
        inner_m * powf(OUTER_RADIUS_M / inner_m, powf(ratio(ring, RINGS - 1), 1.3F));
    return v2(heading.x * distance_m, heading.z * distance_m);
}

void country_build(mesh *target, const grid *valley)
{
    const pen p = pen_shadeless(pen_with(pen_on(target, NULL), SURFACE_WOODLAND, grey(1)));
    landform eroded = {0};
    target->out_of_memory |= !erode_nearer_ridges(&eroded);
    for (int ring = 0; ring < RINGS && !target->out_of_memory; ring++) {
        for (int spoke = 0; spoke <= SPOKES; spoke++) {
            const vec2s at = place_of(ring, spoke);
            const float treetops_m = ring > 1 ? 7 * hash_cell(spoke % SPOKES, ring, 52) : 0;
            const float y = country_height(at, valley, &eroded.heights_m) + treetops_m;
            pen_vertex(&p, v3(at.x, y, at.y), v3(0, 1, 0), at, 1);
        }
    }
    pen_sheet(&p, SPOKES + 1, RINGS);
    mesh_smooth(target, 0);
    for (uint32_t i = 0; i < target->vertex_count; i++) {
        vertex *v = &target->vertices[i];
        v->tint = cover_color(v->position, v->normal);
    }
    landform_free(&eroded);
}
