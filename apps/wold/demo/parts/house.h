/* Whole buildings. The origin is on the ground at the middle of the front, which faces +z. */
#ifndef DEMO_HOUSE_H
#define DEMO_HOUSE_H

#include "style.h"

#define TOWER_SIDE_M 6.2F

typedef struct house {
    float width, depth;
    int stone_storeys, timber_storeys;
    bool gable_in_front;
    uint32_t exposed_sides; /* bit i for side i of pen_on_side; the others are built plainly */
} house;

void house_build(pen p, const style *s, const house *plan);

/* A gate tower with a clock, a timber top storey and a spire. */
void tower_build(pen p, const style *s);

#endif
