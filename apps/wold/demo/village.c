#include "village.h"

#include "ground.h"
#include "parts/fences.h"
#include "parts/fire.h"
#include "parts/house.h"
#include "parts/lamps.h"
#include "parts/market.h"
#include "parts/plants.h"
#include "parts/props.h"
#include "parts/tree.h"

/* A spot on the ground. A thing faces south at 0 degrees, east at 90 and west at -90. */
typedef struct place {
    float x, z, degrees;
} place;

/* North of here, the houses line the lane. */
#define LANE_Z (-20)

/* A house's sides, as seen from the front. */
enum {
    FRONT = 1,
    RIGHT = 2,
    BACK = 4,
    LEFT = 8,
    ALL_SIDES = 15
};

enum {
    CREAM,
    OCHRE,
    WHITE,
    ROSE,
    SAGE,
    PALETTES
};

typedef struct plot {
    place at;
    house plan;
    int palette;
    bool fine;
    uint32_t seed;
} plot;

static const plot plots[] = {
    /* The north side */
    {{7.2F, -12.4F, -7}, {6.2F, 7.5F, 1, 1, true, FRONT | LEFT | RIGHT}, OCHRE, true, 1},
    {{-5.7F, -12, 4}, {5.6F, 8, 1, 2, true, FRONT | RIGHT}, WHITE, true, 2},
    {{-11.8F, -11.2F, 12}, {6.6F, 6.6F, 1, 1, false, FRONT}, SAGE, true, 3},
    /* The west side, with the inn */
    {{-10.2F, -5.2F, 84}, {5.4F, 8, 1, 2, true, FRONT | LEFT}, ROSE, true, 4},
    {{-9.6F, 2.6F, 92}, {9, 7, 1, 1, false, FRONT | LEFT}, CREAM, true, 5},
    {{-10.8F, 10.8F, 98}, {5.8F, 7, 1, 1, true, FRONT}, OCHRE, true, 6},
    /* The east side */
    {{12.8F, 0.9F, -84}, {6.2F, 5.6F, 1, 0, false, FRONT | LEFT | BACK}, WHITE, true, 7},
    {{12.2F, 7.6F, -94}, {6, 7.5F, 1, 1, true, ALL_SIDES}, CREAM, true, 8},
    /* The south side */
    {{7.4F, 14, -176}, {7.5F, 6.4F, 1, 1, false, FRONT | LEFT | BACK}, ROSE, false, 9},
    {{1, 15.4F, -184}, {4.8F, 6.4F, 1, 0, true, FRONT | BACK}, SAGE, false, 10},
    {{-7.2F, 22.6F, 94}, {7, 6.4F, 1, 1, true, FRONT | LEFT}, WHITE, false, 17},
    /* The lane */
    {{4, -23.8F, -86}, {6.2F, 6.4F, 1, 1, true, FRONT | RIGHT}, CREAM, true, 11},
    {{-2.5F, -24, 94}, {6.6F, 6.2F, 2, 0, false, FRONT | LEFT}, ROSE, true, 12},
    {{4.2F, -30.4F, -92}, {6.2F, 6, 1, 1, false, FRONT}, SAGE, false, 13},
    {{-2.4F, -30.8F, 88}, {5.6F, 7, 1, 2, true, FRONT}, OCHRE, false, 14},
    /* Behind */
    {{-5, -47, 80}, {6.4F, 6, 1, 1, true, FRONT}, WHITE, false, 15},
    {{-14.5F, -22, 20}, {7, 6.4F, 1, 1, true, FRONT}, CREAM, false, 16},
};

static const struct {
    void (*build)(pen p);
    const char *noun;
    place at;
    float lift_m;
} props[] = {
    {prop_cart, "cart", {-5.6F, -1.4F, -32}, 0.02F},
    {prop_barrel, "barrel", {-8.8F, 6.5F, 0}, 0},
    {prop_barrel, "barrel", {-8.15F, 6.95F, -40}, 0},
    {prop_crate, "crate", {-8.7F, 7.6F, -20}, 0},
    {prop_barrel, "barrel", {-4.95F, 6.45F, 0}, 0},
    {prop_crate, "crate", {-5.7F, 6.2F, -25}, 0},
    {prop_sack, "sack", {-5.4F, 7.1F, 0}, 0},
    {prop_crate, "crate", {-4.6F, 7.2F, -62}, 0},
    {prop_jug, "jug", {-4.9F, 6.45F, 0}, 0.87F},
    {prop_barrel, "barrel", {-9.4F, -2.7F, 0}, 0},
    {prop_flower_tub, "flower tub", {-8.7F, -1.5F, 0}, 0},
    {prop_firewood, "firewood", {-9.9F, -7.2F, 84}, 0},
    {prop_barrel, "barrel", {-2.3F, -11.4F, 0}, 0},
    {prop_bench, "bench", {-6.4F, -11.3F, 4}, 0},
    {prop_flower_tub, "flower tub", {-7.9F, -11, 0}, 0},
    {prop_crate, "crate", {4.6F, -11.9F, -12}, 0},
    {prop_sack, "sack", {5.3F, -11.9F, 0}, 0},
    {prop_barrel, "barrel", {3.4F, -13.6F, 0}, 0},
    {prop_sack, "sack", {6.1F, 4.4F, 0}, 0},
    {prop_sack, "sack", {6.4F, 4.9F, -60}, 0},
    {prop_crate, "crate", {7.2F, 5.1F, -30}, 0},
    {prop_barrel, "barrel", {7.4F, 0.4F, 0}, 0},
    {prop_crate, "crate", {3.4F, -6.2F, -10}, 0},
    {prop_jug, "jug", {3.4F, -6.2F, -10}, 0.56F},
    {prop_sack, "sack", {2.9F, -5.8F, 0}, 0},
    {prop_bucket, "bucket", {0.6F, 1.9F, -30}, 0.02F},
    {prop_flower_tub, "flower tub", {3.3F, 1.9F, 0}, 0},
    {prop_bench, "bench", {11.7F, -6.2F, -70}, 0},
    {prop_flower_tub, "flower tub", {11.4F, 5.2F, 0}, 0},
    {prop_ladder, "ladder", {4.2F, -21.6F, -86}, 0},
    {prop_barrel, "barrel", {-1.7F, -18.5F, 0}, 0},
    {prop_crate, "crate", {-1.6F, -17.6F, -15}, 0},
    {prop_flower_tub, "flower tub", {3.2F, -16, 0}, 0},
};

/* Ends and sag of the strings of lanterns. */
static const struct {
    vec3s from, to;
    float sag_m;
} strings[] = {
    {{{-9.3F, 5.3F, 5.6F}}, {{4.3F, 5.3F, -12.4F}}, 0.8F},
    {{{11.9F, 5.3F, 5.2F}}, {{-3.1F, 5.4F, -11.7F}}, 1},
    {{{-10.4F, 5.2F, 9.8F}}, {{11.9F, 5.3F, 8.6F}}, 1},
    {{{-3.1F, 5.4F, -14}}, {{4.4F, 5.2F, -15.5F}}, 0.6F},
    {{{-2.6F, 5.9F, -22}}, {{3.7F, 5.7F, -25}}, 0.6F},
};

static pen pen_placed(world *w, rng *random, place at)
{
    return pen_turned(pen_at(pen_on(&w->fixed, random), v3(at.x, ground_height(at.x, at.z), at.z)),
                      at.degrees);
}

static style style_of(world *w, rng *random, int palette)
{
    static const style palettes[PALETTES] = {
        [CREAM] = {.plaster = {{0.96F, 0.86F, 0.68F}},
                   .timber = {{0.4F, 0.34F, 0.3F}},
                   .paint = {{0.24F, 0.52F, 0.48F}},
                   .stone = {{0.8F, 0.76F, 0.7F}},
                   .tiles = {{0.78F, 0.42F, 0.29F}},
                   .bracing = BRACING_CROSSES},
        [OCHRE] = {.plaster = {{0.94F, 0.68F, 0.36F}},
                   .timber = {{0.36F, 0.3F, 0.27F}},
                   .paint = {{0.26F, 0.46F, 0.8F}},
                   .stone = {{0.7F, 0.7F, 0.7F}},
                   .tiles = {{0.68F, 0.43F, 0.32F}},
                   .bracing = BRACING_CHEVRONS},
        [WHITE] = {.plaster = {{1, 0.98F, 0.95F}},
                   .timber = {{0.48F, 0.3F, 0.25F}},
                   .paint = {{0.3F, 0.5F, 0.34F}},
                   .stone = {{0.82F, 0.74F, 0.64F}},
                   .tiles = {{0.74F, 0.38F, 0.27F}},
                   .bracing = BRACING_DIAMONDS},
        [ROSE] = {.plaster = {{0.92F, 0.72F, 0.6F}},
                  .timber = {{0.34F, 0.32F, 0.31F}},
                  .paint = {{0.6F, 0.62F, 0.6F}},
                  .stone = {{0.72F, 0.68F, 0.64F}},
                  .tiles = {{0.42F, 0.43F, 0.46F}},
                  .bracing = BRACING_STUDS},
        [SAGE] = {.plaster = {{0.74F, 0.8F, 0.72F}},
                  .timber = {{0.44F, 0.38F, 0.34F}},
                  .paint = {{0.7F, 0.2F, 0.18F}},
                  .stone = {{0.66F, 0.66F, 0.62F}},
                  .tiles = {{0.56F, 0.41F, 0.33F}},
                  .bracing = BRACING_CHEVRONS},
    };
    style s = palettes[palette];
    s.world = w;
    s.plaster = rng_shade(random, s.plaster, 0.1F);
    s.tiles = rng_shade(random, s.tiles, 0.2F);
    s.lit = 0.8F;
    s.fine = true;
    return s;
}

static void build_houses(world *w)
{
    for (int i = 0; i < COUNT_OF(plots); i++) {
        rng random = rng_seeded(plots[i].seed);
        style s = style_of(w, &random, plots[i].palette);
        s.fine = plots[i].fine;
        s.torchlit = plots[i].at.z < LANE_Z;
        house_build(pen_for_thing(pen_placed(w, &random, plots[i].at), "house", CLASS_BUILDING), &s,
                    &plots[i].plan);
    }
    rng random = rng_seeded(100);
    const style s = style_of(w, &random, CREAM);
    tower_build(
        pen_for_thing(pen_placed(w, &random, (place){0.9F, -34.2F, -4}), "tower", CLASS_BUILDING),
        &s);
}

static void furnish(world *w)
{
    rng random = rng_seeded(101);
    style s = style_of(w, &random, CREAM);
    s.timber = grey(0.5F);
    market_well(
        pen_for_thing(pen_placed(w, &random, (place){WELL_X, WELL_Z, -52}), "well", CLASS_PROP),
        &s);
    market_stall(
        pen_for_thing(pen_placed(w, &random, (place){7.6F, 2.6F, -68}), "stall", CLASS_STALL), w,
        v3(0.62F, 0.1F, 0.07F));
    market_stall(
        pen_for_thing(pen_placed(w, &random, (place){5.4F, -6.6F, -32}), "stall", CLASS_STALL), w,
        v3(0.12F, 0.26F, 0.36F));
    market_stall(
        pen_for_thing(pen_placed(w, &random, (place){-5.4F, -7.6F, 24}), "stall", CLASS_STALL), w,
        v3(0.2F, 0.32F, 0.12F));
    market_table(
        pen_for_thing(pen_placed(w, &random, (place){-7.6F, 3.6F, -84}), "table", CLASS_PROP), w);
    for (int i = 0; i < COUNT_OF(props); i++) {
        props[i].build(
            pen_for_thing(pen_at(pen_placed(w, &random, props[i].at), v3(0, props[i].lift_m, 0)),
                          props[i].noun, CLASS_PROP));
    }
    prop_sign(
        pen_for_thing(pen_at(pen_placed(w, &random, (place){-9.2F, -1.6F, 92}), v3(0, 3.9F, 0)),
                      "sign", CLASS_PROP),
        v3(0.2F, 0.34F, 0.6F));
    prop_sign(
        pen_for_thing(pen_at(pen_placed(w, &random, (place){-2.95F, -13, 94}), v3(0, 3.9F, 0)),
                      "sign", CLASS_PROP),
        v3(0.7F, 0.16F, 0.14F));
}

static void light(world *w)
{
    static const place posts[] = {
        {2.9F, -5, -100}, {-5.5F, 3.6F, 75}, {7.6F, -3.2F, -80}, {6.6F, 8.2F, -110}};
    static const place brackets[] = {{4.2F, -13.3F, -97}, {-3.3F, -17.4F, 94}};
    rng random = rng_seeded(102);
    for (int i = 0; i < COUNT_OF(posts); i++) {
        lamp_on_post(pen_for_thing(pen_placed(w, &random, posts[i]), "lamp post", CLASS_LAMP), w);
    }
    lamp_standing(
        pen_for_thing(pen_at(pen_placed(w, &random, (place){-4.45F, 7.27F, -10}), v3(0, 0.56F, 0)),
                      "standing lantern", CLASS_LAMP),
        w);
    for (int i = 0; i < COUNT_OF(brackets); i++) {
        lamp_on_bracket(pen_for_thing(pen_at(pen_placed(w, &random, brackets[i]), v3(0, 2.9F, 0)),
                                      "lamp bracket", CLASS_LAMP),
                        w);
    }
    for (int i = 0; i < COUNT_OF(strings); i++) {
        lamp_string(pen_for_thing(pen_on(&w->fixed, &random), "bunting", CLASS_BANNER), w,
                    strings[i].from, strings[i].to, strings[i].sag_m);
    }
}

/* Each fire stands behind something that will throw a long shadow across the square. */
static void kindle(world *w)
{
    static const place stakes[] = {
        {-1.3F, -13.2F, 0}, {2.7F, -10.6F, 0}, {12.3F, -3.4F, 0}, {-5.9F, -4, 0}};
    rng random = rng_seeded(104);
    fire_brazier(
        pen_for_thing(pen_placed(w, &random, (place){-2.2F, -4.3F, 20}), "brazier", CLASS_LAMP), w);
    fence_palings(
        pen_for_thing(pen_placed(w, &random, (place){-4.3F, -3.2F, -12}), "palings", CLASS_FENCE),
        2.5F);
    prop_leaning_wheel(
        pen_for_thing(pen_placed(w, &random, (place){-1.3F, -2.62F, 8}), "wheel", CLASS_PROP));
    for (int i = 0; i < COUNT_OF(stakes); i++) {
        fire_on_stake(pen_for_thing(pen_placed(w, &random, stakes[i]), "torch", CLASS_LAMP), w);
    }
}

/* An old one on the terrace, a younger one below it, and a sapling that splits the light which
 * comes in under their crowns. */
static void plant_limes(world *w)
{
    rng random = rng_seeded(106);
    tree_festive_lime(
        pen_for_thing(pen_placed(w, &random, (place){11, -8.2F, 0}), "lime", CLASS_TREE), w);
    tree_young_lime(
        pen_for_thing(pen_placed(w, &random, (place){20, -8.5F, 0}), "lime", CLASS_TREE), 7.5F, 1);
    tree_young_lime(
        pen_for_thing(pen_placed(w, &random, (place){15.6F, -11.4F, 0}), "lime", CLASS_TREE), 4.4F,
        2);
}

/* The terrace that looks out to the sunrise, and what grows on the houses. */
static void plant(world *w)
{
    static const place bushes[] = {{13.8F, -4.6F, 0},  {14.4F, -9.6F, 0}, {11.6F, -12.8F, 0},
                                   {-10.4F, -9.2F, 0}, {12, 12.4F, 0},    {-10.2F, 15.4F, 0},
                                   {-11.4F, 17, 0},    {-9.9F, 18.2F, 0}, {4.9F, -20.3F, 0}};
    static const place ivy[] = {
        {4.5F, -12.72F, -7}, {-3.65F, -12.13F, 4}, {3.3F, -34, -4}, {-10.4F, -7.6F, 84}};
    rng random = rng_seeded(103);
    plant_limes(w);
    fence_railing(
        pen_for_thing(pen_placed(w, &random, (place){13.2F, -12.4F, -90}), "railing", CLASS_FENCE),
        10.2F);
    fence_railing(
        pen_for_thing(pen_placed(w, &random, (place){10.2F, -12.4F, 0}), "railing", CLASS_FENCE),
        3);
    for (int i = 0; i < COUNT_OF(bushes); i++) {
        tree_bush(pen_for_thing(pen_placed(w, &random, bushes[i]), "bush", CLASS_BUSH),
                  rng_range(&random, 0.9F, 1.3F));
    }
    for (int i = 0; i < COUNT_OF(ivy); i++) {
        plant_ivy(pen_for_thing(pen_placed(w, &random, ivy[i]), "ivy", CLASS_BUSH), 0.9F,
                  rng_range(&random, 2.7F, 3.1F));
    }
}

void village_build_farm(pen p, world *w, int index)
{
    static const house plans[] = {{8, 6, 1, 0, false, ALL_SIDES}, {6, 8, 1, 1, true, ALL_SIDES}};
    const house *plan = &plans[index % COUNT_OF(plans)];
    style s = style_of(w, p.random, index % PALETTES);
    s.fine = false;
    house_build(pen_at(p, v3(0, 0, plan->depth / 2)), &s, plan);
}

static void build_spare_house(pen p, world *w, const house *plan, int palette)
{
    const style s = style_of(w, p.random, palette);
    house_build(pen_at(p, v3(0, 0, plan->depth / 2)), &s, plan);
}

void village_build_cottage(pen p, world *w)
{
    build_spare_house(p, w, &(house){8, 6, 1, 0, false, ALL_SIDES}, WHITE);
}

void village_build_house(pen p, world *w)
{
    build_spare_house(p, w, &(house){6.2F, 7.5F, 1, 1, true, ALL_SIDES}, CREAM);
}

void village_build_tower(pen p, world *w)
{
    const style s = style_of(w, p.random, CREAM);
    tower_build(pen_at(p, v3(0, 0, TOWER_SIDE_M / 2)), &s);
}

void village_build(world *w)
{
    ground_build(w);
    build_houses(w);
    furnish(w);
    light(w);
    kindle(w);
    plant(w);
}
