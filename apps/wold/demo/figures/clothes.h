/* Tunics, gowns, belts, cloaks and hoods. */
#ifndef DEMO_CLOTHES_H
#define DEMO_CLOTHES_H

#include "person.h"

/* Where joint DRAPE + `index` rests: just inside a gown. */
vec3s drape_rest(int index);

/* `p` is scaled to the person. A rider's cloak lies over the `mount`. */
void clothes_build(rig *r, pen p, const person *who, const clay *mount);

#endif
