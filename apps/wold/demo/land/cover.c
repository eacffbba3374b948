#include "cover.h"

#include "../ground.h"
#include "../kit/noise.h"
#include "marsh.h"
#include "plan.h"
#include "relief.h"

#include <stdlib.h>

enum {
    FIELDS_A_SIDE = 26
};

const char *const mask_files[MASK_COUNT] = {
    "land-litter.png",   "land-soil.png",        "land-scree.png",       "land-rock.png",
    "land-conifers.png", "land-broadleaves.png", "land-forest-edge.png", "land-hedges.png",
    "land-brooks.png",   "land-heath.png",       "land-pasture.png",     "land-rough.png"};

/* The land, and blurred copies to compare it with. */
typedef struct survey {
    const landform *land;
    grid smooth_m, broad_m, drained_m2, rubble_m;
} survey;

/* What matters about one point. */
typedef struct spot {
    vec2s at;
    float slope, broad_slope;
    float sunny;                   /* how steeply the hillside faces the noon sun, which is at +X */
    float bulge_m;                 /* above the ground within a few metres */
    float prominence_m;            /* and within a hundred */
    float upland_m;                /* above the valley's floor */
    float wetness;                 /* 0 on a crest, and 1 in a brook */
    float rubble_m;                /* that has come to rest here */
    float out_m;                   /* from the village */
    float patchy, mottled, tufted; /* noise, from wide to narrow */
    cell_sample field;
} spot;

static spot examine(const survey *s, int i)
{
    const grid *heights = &s->land->heights_m;
    const vec2s at = grid_place(heights, i);
    const vec2s hillside = grid_gradient(&s->smooth_m, at);
    const float patchy = fractal(at.x / 170, at.y / 170, 3, 80);
    const float drift = noise(at.x / 120, at.y / 120, 82);
    return (spot){.at = at,
                  .slope = glms_vec2_norm(grid_gradient(heights, at)),
                  .broad_slope = glms_vec2_norm(hillside),
                  .sunny = -hillside.x,
                  .bulge_m = heights->values[i] - s->smooth_m.values[i],
                  .prominence_m = s->smooth_m.values[i] - s->broad_m.values[i],
                  .upland_m = heights->values[i] - relief_floor_height(at),
                  .wetness = ease(4, 10, logf(1 + s->drained_m2.values[i])),
                  .rubble_m = s->rubble_m.values[i],
                  .out_m = ground_beyond_village_m(at.x, at.y),
                  .patchy = patchy,
                  .mottled = fractal(at.x / 22, at.y / 22, 3, 81),
                  .tufted = fractal(at.x / 7, at.y / 7, 2, 87),
                  .field = cells_tile(v2(0.5F + ((at.x + (12 * drift)) / (2 * LAND_HALF_M)),
                                         0.5F + ((at.y + (12 * patchy)) / (2 * LAND_HALF_M))),
                                      FIELDS_A_SIDE, 83)};
}

/* Positive in the forest, which has what is too steep, too high or too far off to farm. It climbs
 * the gullies, and leaves the windy crests. */
static float woodedness(const spot *p)
{
    const float unfarmed = (1.3F * ease(0.15F, 0.55F, p->broad_slope)) +
                           (0.7F * ease(15, 70, p->upland_m)) + (0.5F * ease(350, 800, p->out_m));
    const float copse =
        ease(0.3F, 0.55F, noise(p->at.x / 75, p->at.y / 75, 86) + (0.4F * p->wetness));
    const float exposed = ease(7, 20, p->prominence_m) * ease(900, 600, p->out_m);
    return unfarmed + (0.8F * copse) - 1 - (1.1F * exposed) - (0.9F * ease(110, 20, p->out_m)) +
           (0.5F * p->wetness) + (0.75F * p->patchy) + (0.2F * p->mottled) -
           (3 * plan_openness(p->at));
}

static void decide_masks(const spot *p, float *masks)
{
    const float wooded = woodedness(p);
    const float free = (1 - plan_openness(p->at)) * ease(0, 6, p->out_m);
    const float rock = ease(1, 1.3F, p->slope + (0.1F * p->bulge_m) + (0.15F * p->mottled));
    const float scree = ease(2, 14, p->rubble_m) * ease(0.6F, 0.85F, p->slope) *
                        ease(-0.1F, 0.3F, p->mottled - p->patchy);
    const float forest = ease(-0.05F, 0.1F, wooded) * (1 - rock) * (1 - scree);
    const float cold = (p->upland_m / 110) - (0.55F * p->sunny) - (0.5F * p->wetness) +
                       (0.55F * noise(p->at.x / 95, p->at.y / 95, 84)) + (0.25F * p->mottled);
    const float farmed = ease(0, -0.25F, wooded) * ease(0.5F, 0.35F, p->broad_slope);
    const float trodden = ease(4.5F, 1, ground_beyond_paving_m(p->at.x, p->at.y) + p->mottled);
    const float washed = ease(0.7F, 1, p->slope + (0.2F * p->mottled) - (0.1F * p->bulge_m));
    masks[MASK_LITTER] = ease(0, 0.3F, wooded);
    masks[MASK_SOIL] =
        glm_max(glm_max(trodden, marsh_bareness(p->at)), 0.8F * washed * (1 - forest));
    masks[MASK_SCREE] = scree;
    masks[MASK_ROCK] = rock;
    masks[MASK_CONIFERS] = forest * ease(0.3F, 0.75F, cold);
    masks[MASK_BROADLEAVES] = forest - masks[MASK_CONIFERS];
    masks[MASK_FOREST_EDGE] =
        ease(-0.22F, -0.04F, wooded) * ease(0.25F, 0.05F, wooded) * (1 - rock);
    masks[MASK_HEDGES] = farmed * free * ease(0.035F, 0.015F, p->field.border) *
                         ease(-0.35F, -0.15F, noise(p->at.x / 60, p->at.y / 60, 85));
    masks[MASK_BROOKS] = farmed * free * ease(0.7F, 0.9F, p->wetness);
    masks[MASK_HEATH] = (1 - forest) * ease(0.3F, 0.55F, p->broad_slope + (p->upland_m / 400));
    masks[MASK_PASTURE] = farmed * free;
    masks[MASK_ROUGH] = (1 - masks[MASK_LITTER]) * (1 - rock) * ease(2, 8, p->out_m) *
                        plan_wildness(p->at) * (1 - marsh_share(p->at)) *
                        ease(0, 0.35F, (0.5F * p->tufted) - p->mottled + p->slope - 0.08F);
}

/* It can only darken, so the grass is given the brightest of each of its colours. */
static vec3s decide_tint(const spot *p, const float *masks)
{
    static const vec3s crops[] = {{{0.58F, 0.74F, 0.5F}},
                                  {{0.72F, 0.8F, 0.58F}},
                                  {{1, 0.88F, 0.72F}},
                                  {{0.66F, 0.7F, 0.52F}},
                                  {{0.9F, 0.84F, 0.62F}}};
    const float dry = ease(-0.6F, 0.7F,
                           (0.06F * p->prominence_m) + (0.5F * p->bulge_m) + (0.6F * p->mottled) +
                               (0.5F * p->patchy));
    const vec3s wild = blend(v3(0.62F, 0.74F, 0.55F), v3(1, 0.84F, 0.72F), dry);
    const vec3s crop = crops[(int)(p->field.value * (float)COUNT_OF(crops))];
    vec3s tint = blend(wild, crop, 0.7F * masks[MASK_PASTURE]);
    tint = blend(tint, v3(1, 0.7F, 0.6F), 0.6F * masks[MASK_ROUGH]);
    tint = mul(tint, blend(v3(0.62F, 0.74F, 0.66F), grey(1), ease(-0.6F, 0.25F, p->tufted)));
    tint = blend(tint, v3(0.42F, 0.62F, 0.42F), 0.8F * ease(0.25F, 0.85F, p->wetness));
    tint = blend(tint, grey(0.9F), glm_max(masks[MASK_ROCK], masks[MASK_SCREE]));
    const float canopy = masks[MASK_LITTER] * (masks[MASK_CONIFERS] + masks[MASK_BROADLEAVES]);
    const float hollow = (0.25F * ease(0, -22, p->prominence_m)) + (0.2F * ease(0, -3, p->bulge_m));
    return scaled(blend(tint, grey(0.42F), canopy), (1 - hollow) *
                                                        (1 - (0.4F * masks[MASK_HEDGES])) *
                                                        mix(0.7F, 1, ease(-6, 1, p->out_m)));
}

static uint8_t byte_of(float share)
{
    return (uint8_t)lrintf(255 * saturate(share));
}

static void decide_point(const survey *s, int i, cover *decided)
{
    const spot p = examine(s, i);
    float masks[MASK_COUNT];
    decide_masks(&p, masks);
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        decided->masks[mask][i] = byte_of(masks[mask]);
    }
    const vec3s tint = decide_tint(&p, masks);
    for (int channel = 0; channel < 4; channel++) {
        decided->tint[(4 * i) + channel] = channel < 3 ? byte_of(srgb_of(tint.raw[channel])) : 255;
    }
}

bool cover_decide(const landform *land, cover *decided)
{
    const int count = grid_count(&land->heights_m);
    survey s = {land, grid_blurred(&land->heights_m, 14), grid_blurred(&land->heights_m, 100),
                grid_blurred(&land->drained_m2, 4), grid_blurred(&land->rubble_m, 4)};
    decided->tint = calloc((size_t)count, 4);
    bool ready = decided->tint && s.smooth_m.values && s.broad_m.values && s.drained_m2.values &&
                 s.rubble_m.values;
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        decided->masks[mask] = calloc((size_t)count, 1);
        ready = ready && decided->masks[mask];
    }
    for (int i = 0; ready && i < count; i++) {
        decide_point(&s, i, decided);
    }
    grid_free(&s.smooth_m);
    grid_free(&s.broad_m);
    grid_free(&s.drained_m2);
    grid_free(&s.rubble_m);
    return ready;
}

void cover_free(cover *decided)
{
    for (int mask = 0; mask < MASK_COUNT; mask++) {
        free(decided->masks[mask]);
    }
    free(decided->tint);
}
