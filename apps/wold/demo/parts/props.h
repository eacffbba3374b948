/* What stands about the square. Each rests on y = 0 and faces +z. */
#ifndef DEMO_PROPS_H
#define DEMO_PROPS_H

#include "style.h"

void prop_barrel(pen p);
void prop_bucket(pen p);
void prop_crate(pen p);
void prop_sack(pen p);
void prop_jug(pen p);
void prop_flower_tub(pen p);
void prop_bottle(pen p);
void prop_firewood(pen p);
void prop_bench(pen p);
void prop_cart(pen p);

/* These lean on something at z = 0. */
void prop_ladder(pen p);
void prop_leaning_wheel(pen p);

/* A painted board on a bracket, from a wall at z = 0. */
void prop_sign(pen p, vec3s paint);

/* Bare weathered planks, in a tint of their own. */
pen pen_planks(pen p);

/* Boards along x that make a level top, `size.y` above the ground. */
void prop_top(pen p, vec3s size);

#endif
