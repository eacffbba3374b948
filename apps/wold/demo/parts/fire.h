/* Torches and braziers. Each adds its fire to the world. */
#ifndef DEMO_FIRE_H
#define DEMO_FIRE_H

#include "style.h"

/* A torch on an iron arm, which stands out from a wall at z = 0. */
void fire_in_sconce(pen p, world *w);

/* These two stand on y = 0. */
void fire_on_stake(pen p, world *w);
void fire_brazier(pen p, world *w);

#endif
