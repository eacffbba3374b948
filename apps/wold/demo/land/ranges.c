#include "ranges.h"

#include "../kit/noise.h"

#define LOWLAND_M (60 - VILLAGE_ALTITUDE_M)

enum {
    COARSE_SIZE = 257
};

/* Each ridge wanders round the village. Sizes are angles as seen from there, so that every one
 * shows above the last. Away from the sunrise they rise, to show above the valley's own hills. */
typedef struct ridge {
    float distance_m, crest_deg, peaks_deg, rise_deg;
} ridge;

static const ridge ridges[] = {
    {2000, -4.6F, 3.4F, 9.5F}, {3300, -2.8F, 3.2F, 10.2F}, {5400, -1.5F, 3.4F, 10.6F},
    {8500, -0.3F, 3.6F, 11},   {14500, 0.8F, 3.4F, 8.5F},  {21000, 1.7F, 2.3F, 5},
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

/* Frost leaves horns and sharp ribs on the high ground, and rain cuts gullies between them. */
static void shatter(grid *heights, float size_m, float relief_m)
{
    for (int i = 0; i < grid_count(heights); i++) {
        const vec2s at = grid_place(heights, i);
        heights->values[i] +=
            relief_m * mix(0.2F, 1, ease(300, 1300, heights->values[i])) *
            (creases(at.x / size_m, at.y / size_m, 2, (uint32_t)heights->size) - 0.3F);
    }
}

bool ranges_build(landform *ranges)
{
    grid uplift = grid_create(COARSE_SIZE, 2 * RANGES_HALF_M / (COARSE_SIZE - 1));
    bool whole = landform_create(ranges, uplift.size, uplift.cell_m) && uplift.values;
    for (int i = 0; whole && i < grid_count(&uplift); i++) {
        ranges->heights_m.values[i] = uneroded_height(grid_place(&uplift, i));
        uplift.values[i] = 0.0024F * (ranges->heights_m.values[i] - LOWLAND_M);
    }
    whole = whole && erode(ranges, &(weather){36, 0.03F, 0.5F, 0.9F, 0, &uplift}) &&
            landform_refine(ranges);
    if (whole) {
        shatter(&ranges->heights_m, 950, 230);
    }
    whole = whole && erode(ranges, &(weather){8, 0.03F, 0.5F, 1.3F, 0, NULL}) &&
            landform_refine(ranges);
    if (whole) {
        shatter(&ranges->heights_m, 330, 60);
    }
    grid_free(&uplift);
    return whole && erode(ranges, &(weather){3, 0.04F, 0.5F, 1.8F, 0, NULL});
}

float ranges_height(const landform *ranges, vec2s at)
{
    const float far = ease(0.85F * RANGES_HALF_M, RANGES_HALF_M, glms_vec2_norm(at));
    return mix(grid_at(&ranges->heights_m, at), far > 0 ? uneroded_height(at) : 0, far);
}

float ranges_crags_m(vec3s at)
{
    const float bare = ease(450, 900, at.y);
    return bare > 0 ? 34 * bare * creases(at.x / 150, at.z / 150, 3, 53) : 0;
}

/* Stands of fir and of turning broadleaves, a few pastures, then turf, rock, and the first snow.
 * That slides off what is steep, and lasts far down the gullies. */
vec3s ranges_color(vec3s at, vec3s normal, float gully)
{
    const float stands = fractal(at.x / 420, at.z / 420, 4, 50);
    const float grain = noise(at.x / 24, at.z / 24, 54);
    const float level = ease(0.72F, 0.9F, normal.y);
    const float pasture = ease(0.3F, 0.42F, fractal(at.x / 900, at.z / 900, 3, 51) * level);
    const float high_m = at.y + (200 * stands) + (70 * grain);
    const vec3s woods = blend(v3(0.03F, 0.042F, 0.03F), v3(0.085F, 0.065F, 0.03F),
                              ease(-0.1F, 0.6F, stands - (at.y / 900)));
    const vec3s rock =
        scaled(v3(0.13F, 0.125F, 0.13F), glm_max(0.4F, 1 + (0.3F * stands) + (0.5F * grain)));
    const vec3s bare = blend(rock, v3(0.17F, 0.125F, 0.055F), level * ease(1250, 950, high_m));
    const float snow_m =
        at.y + (60 * (stands + grain)) + (300 * gully) + (1300 * (normal.y - 0.76F));
    return blend(blend(blend(woods, v3(0.13F, 0.135F, 0.04F), pasture), bare,
                       ease(760, 880, high_m - (120 * gully))),
                 grey(0.8F), ease(1200, 1260, snow_m));
}
