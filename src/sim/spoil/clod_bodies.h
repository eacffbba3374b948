/* The rigid bodies of clods, in ODE. A body has its clod's slot. */
#ifndef WOLD_SIM_SPOIL_CLOD_BODIES_H
#define WOLD_SIM_SPOIL_CLOD_BODIES_H

#include "sim/spoil/clods.h"

typedef struct clod_bodies clod_bodies;

/* If not, none of the rest does anything. */
bool clod_bodies_exist(void);

clod_bodies *clod_bodies_create(uint32_t capacity); /* null on failure */
void clod_bodies_destroy(clod_bodies *b);           /* accepts null */

void clod_bodies_add(clod_bodies *b, uint32_t slot, const clod *c, dvec3 tumble_rad_per_s);
void clod_bodies_remove(clod_bodies *b, uint32_t slot);

/* Moves the clods, says which are crushed, and ends the lives of those that have left the ground's
 * area. */
void clod_bodies_step(clods *c, wold_soil *soil, const movers *m);

#endif
