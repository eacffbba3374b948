/* The models that the valley scatters. Each has its foot at the origin and reaches a little below
 * it, so that it can stand on a slope. Rocks are already half buried. */
#ifndef DEMO_FLORA_H
#define DEMO_FLORA_H

#include "../kit/mesh.h"

typedef enum species_id {
    SPECIES_OAK,
    SPECIES_BEECH,        /* copper */
    SPECIES_GOLDEN_BEECH, /* green, turning gold */
    SPECIES_YOUNG_BEECH,
    SPECIES_BIRCH,
    SPECIES_POPLAR,
    SPECIES_SPRUCE,
    SPECIES_YOUNG_SPRUCE,
    SPECIES_PINE,
    SPECIES_HAZEL,
    SPECIES_JUNIPER,
    SPECIES_BRACKEN,
    SPECIES_FLOWERS,
    SPECIES_SEED_HEADS,
    SPECIES_LOG,
    SPECIES_STUMP,
    SPECIES_BOULDER,
    SPECIES_SLAB,
    SPECIES_OUTCROP,
    SPECIES_TUSSOCKS,
    SPECIES_COUNT
} species_id;

typedef enum flora_kind {
    FLORA_BROADLEAF,
    FLORA_CONIFER,
    FLORA_SHRUB,
    FLORA_HERB,
    FLORA_DEAD_WOOD,
    FLORA_ROCK
} flora_kind;

typedef struct species {
    const char *file;
    flora_kind kind;
    float height_m; /* above its foot */
} species;

extern const species flora_species[SPECIES_COUNT];

/* Draws one into an empty mesh, with its shade baked. */
void flora_build(species_id id, mesh *target);

#endif
