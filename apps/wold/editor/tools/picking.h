/* What the picture shows at a pixel. */
#ifndef WOLD_EDITOR_PICKING_H
#define WOLD_EDITOR_PICKING_H

#include "shapes.h"

typedef struct picked {
    thing which;
    vec at_m;
} picked;

/* A marker; or else an object or a vehicle that the terrain does not hide; or water; or a road. */
bool pick_thing(const desk *d, const float at_px[2], picked *found);

/* A point of an object or of the terrain; without a terrain, also of the plane y = 0. */
bool pick_surface(const desk *d, const float at_px[2], vec *at_m, bool *is_terrain);

/* Whether its middle is in view between two corners. A road must be there in full. */
bool pick_is_within(const desk *d, thing which, const float from_px[2], const float to_px[2]);

#endif
