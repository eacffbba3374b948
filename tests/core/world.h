/* A small world with every feature in it, for what must hold of whole frames. */
#ifndef WOLD_TESTS_CORE_WORLD_H
#define WOLD_TESTS_CORE_WORLD_H

#include "land.h"

/* Hills with grass and plants, under the atmosphere and in fog, seen from on foot with TAA. */
void world_make_country(land *l);

/* Boxes, a ball that has levels of detail, a pane of glass, and two lamps with shadows. Gives the
 * ball. */
wold_instance world_furnish(land *l);

#endif
