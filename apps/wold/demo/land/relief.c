#include "relief.h"

#include "../ground.h"
#include "../kit/noise.h"
#include "marsh.h"

enum {
    COARSE_SIZE = 129
};

/* A crest that runs straight between two points, whose y is its height above the floor. */
typedef struct spur {
    vec3s root, tip;
    float root_half_width_m, tip_half_width_m;
} spur;

/* The valley opens to the sunrise, between -Z and +X, and spurs reach into it from both sides. */
static const spur spurs[] = {
    /* The left bank, going down: the village stands on the tip of the second */
    {{{-800, 150, 250}}, {{-470, 50, 170}}, 400, 200},
    {{{-700, 110, -60}}, {{-260, 24, -30}}, 380, 190},
    {{{-260, 24, -30}}, {{-10, 19, -12}}, 170, 130},
    {{{-680, 160, -300}}, {{-230, 62, -350}}, 440, 220},
    {{{-760, 190, -780}}, {{-110, 108, -720}}, 480, 290},
    /* The right bank */
    {{{-40, 150, 760}}, {{-110, 55, 470}}, 440, 230},
    {{{560, 150, 480}}, {{250, 55, 200}}, 440, 220},
    {{{250, 52, 230}}, {{128, 33, 158}}, 170, 110},
    {{{820, 150, 60}}, {{500, 58, -60}}, 420, 230},
    {{{900, 90, -440}}, {{540, 56, -460}}, 380, 240},
    {{{900, 60, -840}}, {{440, 52, -820}}, 300, 230},
    /* Its head */
    {{{-800, 170, 800}}, {{-520, 90, 560}}, 440, 280},
    {{{850, 150, 850}}, {{300, 130, 850}}, 420, 400},
};

/* It falls towards the sun, which so lights it well, and at its far end drops into the lowland. */
float relief_floor_height(vec2s at)
{
    const float down_m = (0.35F * at.x) - (0.94F * at.y);
    return -13 - (0.075F * glm_max(down_m, -300)) - (60 * ease(780, 1250, down_m));
}

static float spur_height(const spur *s, vec2s at)
{
    const vec3s along = v3(s->tip.x - s->root.x, 0, s->tip.z - s->root.z);
    const float share = saturate(dot(sub(v3(at.x, 0, at.y), s->root), along) / dot(along, along));
    const vec3s crest = blend(s->root, s->tip, share);
    const float out = hypotf(at.x - crest.x, at.y - crest.z) /
                      mix(s->root_half_width_m, s->tip_half_width_m, share);
    return crest.y * ease(1.25F, -0.1F, out);
}

/* Above the floor, before any erosion. The plan holds best near the village. */
static float hills_height(vec2s at)
{
    const float wild = ease(120, 500, glms_vec2_norm(at));
    const vec2s bent = v2(at.x + (70 * wild * fractal(at.x / 380, at.y / 380, 2, 60)),
                          at.y + (70 * wild * fractal(at.x / 380, at.y / 380, 2, 61)));
    float sum = 0;
    for (int i = 0; i < COUNT_OF(spurs); i++) {
        sum += square(square(spur_height(&spurs[i], bent)));
    }
    return sqrtf(sqrtf(sum)) * (1 + (0.26F * wild * fractal(at.x / 290, at.y / 290, 3, 62)));
}

/* Bumps for the next erosion to start its gullies from, mostly on the slopes. */
static void roughen(grid *heights, const grid *hills)
{
    const float size_m = 5 * heights->cell_m;
    for (int i = 0; i < grid_count(heights); i++) {
        const vec2s at = grid_place(heights, i);
        heights->values[i] += size_m * mix(0.003F, 0.03F, ease(20, 80, grid_at(hills, at))) *
                              noise(at.x / size_m, at.y / size_m, (uint32_t)heights->size);
    }
}

/* Hard beds of limestone stand out of the steep slopes as crags. */
static bool expose_beds(grid *heights, const grid *hills)
{
    grid smooth = grid_blurred(heights, 12);
    const bool ready = smooth.values != NULL;
    for (int i = 0; ready && i < grid_count(heights); i++) {
        const vec2s at = grid_place(heights, i);
        const float bare = ease(0.42F, 0.65F, glms_vec2_norm(grid_gradient(&smooth, at))) *
                           ease(40, 80, grid_at(hills, at)) *
                           ease(-0.1F, 0.35F, fractal(at.x / 170, at.y / 170, 2, 63));
        const float level_m =
            heights->values[i] + (0.09F * at.x) + (7 * fractal(at.x / 45, at.y / 45, 3, 64));
        const float up_the_bed = fract(level_m / 38);
        heights->values[i] += bare * 19 * (ease(0.4F, 0.6F, up_the_bed) - up_the_bed);
    }
    grid_free(&smooth);
    return ready;
}

/* The low ground is soft and has long been farmed: it keeps much of its first, rolling shape. */
static void soften_lowland(grid *heights, const grid *hills)
{
    for (int i = 0; i < grid_count(heights); i++) {
        const vec2s at = grid_place(heights, i);
        const float hill_m = grid_at(hills, at);
        const float softness = 0.8F * ease(75, 15, hill_m) * ease(1000, 700, glms_vec2_norm(at));
        heights->values[i] =
            mix(heights->values[i], relief_floor_height(at) + hill_m - 6, softness);
    }
}

/* An open slope joins the village to the hill behind it, for the road and for the first camera. It
 * is hollow, so that all of it shows from above, and it tips towards the sun. */
static void lay_approach(grid *heights)
{
    for (int i = 0; i < grid_count(heights); i++) {
        const vec2s at = grid_place(heights, i);
        const float out_m = (0.6F * at.x) + (0.8F * at.y);
        const float aside_m = (0.8F * at.x) - (0.6F * at.y);
        const float share =
            ease(95, 20, fabsf(aside_m)) * ease(10, 50, out_m) * ease(240, 180, out_m);
        if (share > 0) {
            const float slope_m = (0.2F * hypotf(out_m - 84, 30)) - 12 - (0.1F * aside_m) +
                                  (1.3F * fractal(at.x / 42, at.y / 42, 3, 65));
            heights->values[i] = mix(heights->values[i], slope_m, share);
        }
    }
}

/* The hill is raised or lowered as a whole, and then levelled where the houses stand. */
static void seat_village(grid *heights)
{
    const float lift_m = -grid_at(heights, v2(0, -10));
    for (int i = 0; i < grid_count(heights); i++) {
        const vec2s at = grid_place(heights, i);
        const float out_m = ground_beyond_village_m(at.x, at.y);
        heights->values[i] += lift_m * ease(170, 10, out_m);
        if (out_m < 30) {
            heights->values[i] =
                mix(heights->values[i], ground_bed_height(at.x, at.y), ease(30, 0, out_m));
        }
    }
}

bool relief_build(landform *land)
{
    const float coarse_m = 2 * LAND_HALF_M / (COARSE_SIZE - 1);
    grid hills = grid_create(COARSE_SIZE, coarse_m);
    grid uplift = grid_create(COARSE_SIZE, coarse_m);
    const weather ages[] = {{130, 0.02F, 0.55F, 0.62F, 0.025F, &uplift},
                            {40, 0.013F, 0.7F, 0.68F, 0.04F, NULL},
                            {22, 0.012F, 0.85F, 1.2F, 0.07F, NULL},
                            {8, 0.012F, 0.9F, 1.4F, 0.15F, NULL}};
    bool whole = landform_create(land, COARSE_SIZE, coarse_m) && hills.values && uplift.values;
    for (int i = 0; whole && i < grid_count(&hills); i++) {
        const vec2s at = grid_place(&hills, i);
        hills.values[i] = hills_height(at);
        uplift.values[i] = 0.0030F * hills.values[i] * ease(5, 50, hills.values[i]);
        land->heights_m.values[i] = relief_floor_height(at) + hills.values[i];
    }
    for (int age = 0; whole && age < COUNT_OF(ages); age++) {
        roughen(&land->heights_m, &hills);
        whole = (age != 2 || expose_beds(&land->heights_m, &hills)) && erode(land, &ages[age]);
        if (age == 1) {
            soften_lowland(&land->heights_m, &hills);
        }
        whole = whole && (land->heights_m.size == LAND_SIZE || landform_refine(land));
    }
    if (whole) {
        lay_approach(&land->heights_m);
        seat_village(&land->heights_m);
        marsh_shape(&land->heights_m);
    }
    grid_free(&hills);
    grid_free(&uplift);
    return whole;
}
