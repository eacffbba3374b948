/* Which directional light has the cascades. */
#ifndef WOLD_FEATURES_SHADOWS_OWNER_H
#define WOLD_FEATURES_SHADOWS_OWNER_H

#include "scene/shot.h"

typedef struct cascade_owner {
    double strength; /* of its shadow; 0 if no light has one */
    uint32_t name;   /* as in Shadows.owner */
    dvec3 to_light;
    double tan_radius;
} cascade_owner;

cascade_owner cascade_owner_of(const wold_scene *scene, dvec3 eye_m);

#endif
