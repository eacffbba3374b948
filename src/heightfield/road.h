/* From a road's points to its straight pieces. */
#ifndef WOLD_HEIGHTFIELD_ROAD_H
#define WOLD_HEIGHTFIELD_ROAD_H

#include "heightfield/earthworks.h"

/* Points that are closer than this, seen from above, count as one. */
#define SAME_POINT_M 0.001

/* Adds a checked road to `works`, which are not those of `ground`. It meets the roads that `works`
 * has so far wherever `plan`, which is indexed, says that they lie. False when out of memory. */
bool road_lay(earthworks *works, const wold_road_desc *road, const wold_heightfield *ground,
              const earthworks *plan);

#endif
