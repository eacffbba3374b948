#include "flora.h"

#include "../kit/bake.h"
#include "crown.h"
#include "floor.h"
#include "forms.h"
#include "rocks.h"
#include "spruce.h"

const species flora_species[SPECIES_COUNT] = {
    [SPECIES_OAK] = {"oak.glb", FLORA_BROADLEAF, 16},
    [SPECIES_BEECH] = {"beech.glb", FLORA_BROADLEAF, 20},
    [SPECIES_GOLDEN_BEECH] = {"golden-beech.glb", FLORA_BROADLEAF, 17},
    [SPECIES_YOUNG_BEECH] = {"young-beech.glb", FLORA_BROADLEAF, 8},
    [SPECIES_BIRCH] = {"birch.glb", FLORA_BROADLEAF, 14},
    [SPECIES_POPLAR] = {"poplar.glb", FLORA_BROADLEAF, 23},
    [SPECIES_SPRUCE] = {"spruce.glb", FLORA_CONIFER, 23},
    [SPECIES_YOUNG_SPRUCE] = {"young-spruce.glb", FLORA_CONIFER, 7},
    [SPECIES_PINE] = {"pine.glb", FLORA_CONIFER, 18},
    [SPECIES_HAZEL] = {"hazel.glb", FLORA_SHRUB, 3.2F},
    [SPECIES_JUNIPER] = {"juniper.glb", FLORA_SHRUB, 1.7F},
    [SPECIES_BRACKEN] = {"bracken.glb", FLORA_HERB, 0.9F},
    [SPECIES_FLOWERS] = {"flowers.glb", FLORA_HERB, 0.6F},
    [SPECIES_SEED_HEADS] = {"seed-heads.glb", FLORA_HERB, 1},
    [SPECIES_LOG] = {"log.glb", FLORA_DEAD_WOOD, 0.8F},
    [SPECIES_STUMP] = {"stump.glb", FLORA_DEAD_WOOD, 0.8F},
    [SPECIES_BOULDER] = {"boulder.glb", FLORA_ROCK, 1.2F},
    [SPECIES_SLAB] = {"slab.glb", FLORA_ROCK, 0.6F},
    [SPECIES_OUTCROP] = {"outcrop.glb", FLORA_ROCK, 3.6F},
    [SPECIES_TUSSOCKS] = {"tussocks.glb", FLORA_HERB, 0.85F},
};

static void draw(pen p, species_id id)
{
    const float height_m = flora_species[id].height_m;
    switch (id) {
    case SPECIES_SPRUCE:
        spruce_tree(p, height_m, 10, 3);
        break;
    case SPECIES_YOUNG_SPRUCE:
        spruce_tree(p, height_m, 4.6F, 0.7F);
        break;
    case SPECIES_BRACKEN:
        floor_bracken(p, height_m);
        break;
    case SPECIES_FLOWERS:
        floor_stalks(p, SURFACE_FLOWER_SPRAY, height_m);
        break;
    case SPECIES_SEED_HEADS:
        floor_stalks(p, SURFACE_SEED_SPRAY, height_m);
        break;
    case SPECIES_TUSSOCKS:
        floor_tussocks(p, height_m);
        break;
    case SPECIES_LOG:
        floor_log(p);
        break;
    case SPECIES_STUMP:
        floor_stump(p, height_m);
        break;
    case SPECIES_BOULDER:
        rock_boulder(p);
        break;
    case SPECIES_SLAB:
        rock_slab(p);
        break;
    case SPECIES_OUTCROP:
        rock_outcrop(p);
        break;
    default:
        crown_tree(p, &tree_forms[id]);
        break;
    }
}

/* Growth is random, so a model comes out only about as tall as was asked. */
static void fit_height(mesh *target, float height_m)
{
    float top_m = 0;
    for (uint32_t i = 0; i < target->vertex_count; i++) {
        top_m = glm_max(top_m, target->vertices[i].position.y);
    }
    for (uint32_t i = 0; i < target->vertex_count; i++) {
        target->vertices[i].position = scaled(target->vertices[i].position, height_m / top_m);
    }
}

void flora_build(species_id id, mesh *target)
{
    rng random = rng_seeded((uint32_t)id);
    draw(pen_on(target, &random), id);
    fit_height(target, flora_species[id].height_m);
    if (flora_species[id].kind == FLORA_ROCK && !target->out_of_memory) {
        target->out_of_memory = !bake_sky(target);
    }
}
