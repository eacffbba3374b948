#include "flora.h"

#include "../kit/shapes.h"
#include "../parts/plants.h"
#include "../parts/tree.h"

const species flora_species[SPECIES_COUNT] = {
    [SPECIES_OAK] = {"oak.glb", FLORA_BROADLEAF, 16},
    [SPECIES_BEECH] = {"beech.glb", FLORA_BROADLEAF, 20},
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
};

void flora_build(species_id id, mesh *target)
{
    const species *s = &flora_species[id];
    rng random = rng_seeded((uint32_t)id);
    const pen p = pen_on(target, &random);
    const broadleaf tree = {.height = s->height_m,
                            .bare_share = 0.46F,
                            .limb_share = 0.7F,
                            .splay = 1.6F,
                            .leaves = s->kind == FLORA_CONIFER ? SPRIG_FIR : SPRIG_LIME,
                            .card_m = s->height_m / 6,
                            .cards_a_twig = 5,
                            .distant = true};
    if (s->kind <= FLORA_SHRUB) {
        tree_broadleaf(p, &tree);
    } else if (s->kind == FLORA_HERB) {
        plant_tuft(p, SPRIG_WEED, s->height_m);
    } else {
        shape_ball(pen_with(p, SURFACE_STONE, grey(0.6F)), grey(0), s->height_m, 2 * s->height_m);
    }
}
