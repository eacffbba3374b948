/* What the tests of conservation of energy share. */
#ifndef WOLD_TESTS_CORE_FURNACE_H
#define WOLD_TESTS_CORE_FURNACE_H

#include "../support/stage.h"

/* One of `count` points that are spread evenly over a sphere. */
stage_point furnace_spiral(int index, int count, double radius);

/* `count` lights that add up to a uniform sky of `nits`. Unlike that sky they
 * integrate the lobes themselves, but a narrow lobe falls between them. */
void furnace_of_suns(stage *s, int count, float nits);
void furnace_of_lamps(stage *s, int count, float nits);

/* From `least` to 1, and often at an end. */
float furnace_share(stage *s, float least);

enum {
    FURNACE_COAT = 1,
    FURNACE_SHEEN = 2,
    FURNACE_ANISOTROPY = 4,
    FURNACE_FILM = 8,
    FURNACE_MIXES = 16
};

/* Turns those layers on at random strengths. All but the film, which has colours, are white. */
void furnace_add_layers(stage *s, uint32_t layers, float least_roughness, wold_material_desc *desc);

#endif
