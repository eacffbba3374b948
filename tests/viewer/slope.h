#ifndef WOLD_TESTS_VIEWER_SLOPE_H
#define WOLD_TESTS_VIEWER_SLOPE_H

#include "viewer/land.h"

/* A terrain 200 m square about `center_m`, whose west half is level, and whose east half rises by
 * `grade`. */
land slope_create(double center_m, float grade);
void slope_destroy(land *ground);

#endif
