#include "landscape.h"

#include "../flora/flora.h"
#include "../ground.h"
#include "../store/assets.h"
#include "cover.h"
#include "plan.h"
#include "relief.h"

/* Herbs, and what vanishes sooner than this, grow only in the part that has the cameras. */
#define UNDERGROWTH_M 100

/* Each covers those before it. */
static const struct {
    const char *name, *kind;
    cover_mask mask;
    vec3s tint;
    float grass;
} masked_layers[] = {
    {"forest floor", "litter", MASK_LITTER, {{1, 1, 1}}, 0.12F},
    {"soil", "dirt", MASK_SOIL, {{1, 1, 1}}, 0.05F},
    {"scree", "scree", MASK_SCREE, {{1, 0.96F, 0.9F}}, 0},
    {"rock", "rock", MASK_ROCK, {{1, 0.96F, 0.9F}}, 0},
};

typedef struct planting {
    species_id species;
    cover_mask mask;
    float per_hectare;
    vec2s scale;
    float stand_m, stand_cover;
    float distance_m; /* 0 for what shows from any distance */
} planting;

/* A row's number is its seed, so a new row goes last, or it moves all those after it. */
static const planting plantings[] = {
    /* The forest */
    {SPECIES_SPRUCE, MASK_CONIFERS, 230, {{0.55F, 1.1F}}, 90, 0.92F, 0},
    {SPECIES_YOUNG_SPRUCE, MASK_CONIFERS, 170, {{0.6F, 1.6F}}, 45, 0.45F, 0},
    {SPECIES_PINE, MASK_CONIFERS, 90, {{0.7F, 1.15F}}, 110, 0.35F, 0},
    {SPECIES_GOLDEN_BEECH, MASK_BROADLEAVES, 110, {{0.6F, 1.05F}}, 120, 0.68F, 0},
    {SPECIES_BEECH, MASK_BROADLEAVES, 90, {{0.6F, 1.05F}}, 80, 0.4F, 0},
    {SPECIES_OAK, MASK_BROADLEAVES, 75, {{0.6F, 1.05F}}, 100, 0.6F, 0},
    {SPECIES_BIRCH, MASK_BROADLEAVES, 110, {{0.7F, 1.2F}}, 60, 0.3F, 0},
    {SPECIES_SPRUCE, MASK_BROADLEAVES, 40, {{0.6F, 1.1F}}, 50, 0.35F, 0},
    {SPECIES_YOUNG_BEECH, MASK_BROADLEAVES, 90, {{0.6F, 1.4F}}, 40, 0.6F, 0},
    {SPECIES_BRACKEN, MASK_LITTER, 1200, {{0.7F, 1.4F}}, 16, 0.5F, 70},
    {SPECIES_LOG, MASK_LITTER, 14, {{0.7F, 1.2F}}, 50, 1, 90},
    {SPECIES_STUMP, MASK_LITTER, 16, {{0.7F, 1.2F}}, 50, 1, 70},
    /* Its edge */
    {SPECIES_BIRCH, MASK_FOREST_EDGE, 70, {{0.5F, 1.1F}}, 50, 0.55F, 0},
    {SPECIES_HAZEL, MASK_FOREST_EDGE, 200, {{0.5F, 1.3F}}, 25, 0.6F, 700},
    {SPECIES_BRACKEN, MASK_FOREST_EDGE, 2200, {{0.7F, 1.4F}}, 20, 0.5F, 90},
    /* The farmland */
    {SPECIES_HAZEL, MASK_HEDGES, 1300, {{0.5F, 1.05F}}, 50, 1, 900},
    {SPECIES_OAK, MASK_HEDGES, 60, {{0.5F, 1}}, 50, 1, 0},
    {SPECIES_POPLAR, MASK_BROOKS, 130, {{0.6F, 1.05F}}, 70, 0.45F, 0},
    {SPECIES_YOUNG_BEECH, MASK_BROOKS, 160, {{0.6F, 1.2F}}, 40, 0.5F, 0},
    {SPECIES_OAK, MASK_PASTURE, 1.2F, {{0.7F, 1.15F}}, 50, 1, 0},
    /* Rough grazing and crags */
    {SPECIES_JUNIPER, MASK_HEATH, 70, {{0.5F, 1.4F}}, 45, 0.5F, 600},
    {SPECIES_PINE, MASK_HEATH, 9, {{0.45F, 0.9F}}, 70, 0.4F, 0},
    {SPECIES_BOULDER, MASK_HEATH, 45, {{0.4F, 1.6F}}, 35, 0.4F, 500},
    {SPECIES_BOULDER, MASK_SCREE, 260, {{0.3F, 1.5F}}, 30, 1, 400},
    {SPECIES_OUTCROP, MASK_ROCK, 70, {{0.7F, 2}}, 40, 0.7F, 0},
    /* In the grass, near a camera */
    {SPECIES_SLAB, MASK_COUNT, 110, {{0.25F, 0.8F}}, 18, 0.3F, 90},
    {SPECIES_FLOWERS, MASK_COUNT, 6000, {{0.7F, 1.3F}}, 11, 0.3F, 45},
    {SPECIES_SEED_HEADS, MASK_COUNT, 7000, {{0.7F, 1.25F}}, 14, 0.45F, 60},
    /* What the cattle leave, which breaks up the meadows beyond the grass's reach */
    {SPECIES_TUSSOCKS, MASK_ROUGH, 4200, {{0.5F, 1.25F}}, 9, 0.8F, 260},
    {SPECIES_BRACKEN, MASK_ROUGH, 2600, {{0.7F, 1.3F}}, 15, 0.3F, 260},
    {SPECIES_JUNIPER, MASK_ROUGH, 110, {{0.5F, 1.2F}}, 20, 0.5F, 500},
    {SPECIES_BOULDER, MASK_ROUGH, 70, {{0.25F, 0.9F}}, 16, 0.4F, 300},
};

/* Placed one by one, for the cameras. */
static const struct {
    species_id species;
    vec2s at;
    float turn_deg, scale;
} landmarks[] = {
    {SPECIES_BOULDER, {{106, 120}}, 30, 0.95F}, {SPECIES_SLAB, {{104.2F, 121.5F}}, 100, 0.8F},
    {SPECIES_BIRCH, {{122, 105}}, 0, 0.6F},     {SPECIES_BIRCH, {{119.5F, 95}}, 80, 0.8F},
    {SPECIES_POPLAR, {{14, 34}}, 0, 0.8F},      {SPECIES_OAK, {{-24, 22}}, 0, 0.8F},
};

static json_t *describe_layers(stage *s)
{
    json_t *layers = json_pack("[{ssssso}]", "name", "meadow", "kind", "grass", "tint",
                               json_triple(v3(1.5F, 1.35F, 1.2F)));
    for (int i = 0; i < COUNT_OF(masked_layers); i++) {
        stage_append(s, layers,
                     json_pack("{ss ss ss so sf}", "name", masked_layers[i].name, "kind",
                               masked_layers[i].kind, "mask", mask_files[masked_layers[i].mask],
                               "tint", json_triple(masked_layers[i].tint), "grass",
                               masked_layers[i].grass));
    }
    stage_append(s, layers,
                 json_pack("{sssssiso}", "name", "road", "kind", "track", "cover", 0, "tint",
                           json_triple(v3(1.5F, 1.45F, 1.6F))));
    return layers;
}

static json_t *describe_roads(stage *s)
{
    json_t *list = json_array();
    for (const road *r = roads; r < roads + ROADS; r++) {
        json_t *points = json_array();
        for (int i = 0; i < r->count; i++) {
            stage_append(s, points, json_pair(r->points[i]));
        }
        stage_append(s, list,
                     json_pack("{ss sf sf so}", "layer", "road", "width", ROAD_WIDTH_M, "shoulder",
                               ROAD_SHOULDER_M, "points", points));
    }
    return list;
}

/* The village's ground is level already, and the farms' yards are levelled here. */
static json_t *describe_clearings(stage *s)
{
    json_t *list = json_array();
    for (const area *a = paved; a < paved + PAVED_AREAS; a++) {
        stage_append(s, list,
                     json_pack("{sososb}", "position", json_pair(a->centre), "size",
                               json_pair(glms_vec2_scale(a->half, 2)), "levels", false));
    }
    for (const farm *f = farms; f < farms + FARMS; f++) {
        stage_append(s, list,
                     json_pack("{so so sf sf sb}", "position", json_pair(f->centre), "size",
                               json_pair(v2(FARMYARD_M, FARMYARD_M)), "rounding", FARMYARD_M / 2,
                               "shoulder", FARMYARD_SHOULDER_M, "levels", true));
    }
    return list;
}

static json_t *describe_grass(void)
{
    return json_pack("{si s[ff] s[ff] sisi s[oo] s[oo] sf}", "density", 22, "height", 0.25, 0.62,
                     "width", 0.3, 0.5, "near", 40, "far", 85, "root_colors",
                     json_triple(v3(0.06F, 0.09F, 0.025F)), json_triple(v3(0.12F, 0.11F, 0.035F)),
                     "tip_colors", json_triple(v3(0.22F, 0.3F, 0.07F)),
                     json_triple(v3(0.5F, 0.43F, 0.17F)), "translucency", 0.45);
}

static thing_class class_of(const species *plant)
{
    static const thing_class classes[] = {
        [FLORA_BROADLEAF] = CLASS_TREE,      [FLORA_CONIFER] = CLASS_TREE,
        [FLORA_SHRUB] = CLASS_BUSH,          [FLORA_HERB] = CLASS_HERB,
        [FLORA_DEAD_WOOD] = CLASS_DEAD_WOOD, [FLORA_ROCK] = CLASS_ROCK};
    return classes[plant->kind];
}

/* A species is named as its file is. */
static int name_length(const species *plant)
{
    return (int)strcspn(plant->file, ".");
}

static json_t *describe_planting(stage *s, const planting *p, int seed)
{
    static const struct {
        float steepest_deg, align, sink, sway, margin_m;
    } habits[] = {[FLORA_BROADLEAF] = {50, 0, 0, 1, 4},   [FLORA_CONIFER] = {52, 0, 0, 0.7F, 4},
                  [FLORA_SHRUB] = {50, 0.3F, 0, 1, 2.5F}, [FLORA_HERB] = {45, 0.5F, 0, 3, 0.3F},
                  [FLORA_DEAD_WOOD] = {30, 1, 0, 0, 3},   [FLORA_ROCK] = {75, 0.9F, 0.1F, 0, 1}};
    const species *plant = &flora_species[p->species];
    const flora_kind kind = plant->kind;
    json_t *scatter = json_pack(
        "{ss si sf so s[if] sf sf sf sf sf sf}", "model", plant->file, "seed", seed, "density",
        p->per_hectare / 10000, "scale", json_pair(p->scale), "slope", 0, habits[kind].steepest_deg,
        "stand_size", p->stand_m, "stand_cover", p->stand_cover, "align", habits[kind].align,
        "sink", habits[kind].sink, "sway", habits[kind].sway, "margin", habits[kind].margin_m);
    stage_set(s, scatter, "name", json_stringn(plant->file, (size_t)name_length(plant)));
    stage_set(s, scatter, "class", json_string(class_name(class_of(plant))));
    stage_set(s, scatter, "stand_seed", json_integer(seed));
    if (p->mask == MASK_COUNT) {
        stage_set(s, scatter, "layers", json_pack("[s]", "meadow"));
    } else {
        stage_set(s, scatter, "mask", json_string(mask_files[p->mask]));
    }
    if (kind == FLORA_HERB || (p->distance_m > 0 && p->distance_m < UNDERGROWTH_M)) {
        stage_set(s, scatter, "area", json_pack("[iiii]", -420, -400, 320, 300));
    }
    if (p->distance_m > 0) {
        stage_set(s, scatter, "distance", json_real(p->distance_m));
    }
    return scatter;
}

json_t *landscape_terrain(stage *s)
{
    json_t *scatters = json_array();
    for (int i = 0; i < COUNT_OF(plantings); i++) {
        stage_append(s, scatters, describe_planting(s, &plantings[i], i + 1));
    }
    return json_pack("{ss sf so ss so so so so so}", "file", HEIGHTS_FILE, "cell_size", LAND_CELL_M,
                     "height_range", json_pair(v2(LAND_LOW_M, LAND_HIGH_M)), "tint", TINT_FILE,
                     "layers", describe_layers(s), "roads", describe_roads(s), "clearings",
                     describe_clearings(s), "grass", describe_grass(), "scatter", scatters);
}

json_t *landscape_wind(void)
{
    return json_pack("{s[ff]sfsi}", "velocity", 3.5, 1.4, "gusts", 0.75, "gust_size", 16);
}

void landscape_add_objects(stage *s)
{
    stage_add_object(s, json_string("country"), CLASS_TERRAIN,
                     json_pack("{sssbsbsbsb}", "model", COUNTRY_FILE, "clears", false,
                               "stops_vehicles", false, "shadows", false, "lod", false));
    for (int i = 0; i < COUNT_OF(landmarks); i++) {
        const species *kind = &flora_species[landmarks[i].species];
        stage_add_object(
            s, json_sprintf("%.*s %d", name_length(kind), kind->file, i + 1), class_of(kind),
            json_pack("{ss so sb so sf sb}", "model", kind->file, "position",
                      json_triple(v3(landmarks[i].at.x, 0, landmarks[i].at.y)), "on_ground", true,
                      "rotation", json_triple(v3(0, landmarks[i].turn_deg, 0)), "scale",
                      landmarks[i].scale, "clears", false));
    }
}
