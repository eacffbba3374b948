/* The shape of the valley. */
#ifndef DEMO_RELIEF_H
#define DEMO_RELIEF_H

#include "../kit/erosion.h"

#define LAND_SIZE 1025
#define LAND_CELL_M 2.0F
#define LAND_HALF_M 1024.0F

/* The heights that 0 and 65,535 stand for in the file. */
#define LAND_LOW_M (-256.0F)
#define LAND_HIGH_M 384.0F

/* What the hills stand on. */
float relief_floor_height(vec2s at);

/* Raises the hills, erodes them, and seats the village. False without memory; free it either way.
 */
bool relief_build(landform *land);

#endif
