/* What people have done to the valley: its roads, its farms, and the land that they keep open. */
#ifndef DEMO_PLAN_H
#define DEMO_PLAN_H

#include "../kit/vector.h"

#define ROAD_WIDTH_M 3.4F
#define ROAD_SHOULDER_M 5.0F
#define FARMYARD_M 15.0F
#define FARMYARD_SHOULDER_M 12.0F

typedef struct road {
    const vec2s *points; /* x and z, from the village outwards */
    int count;
} road;

enum {
    HILL_ROAD,
    VALLEY_ROAD,
    ROADS
};

extern const road roads[ROADS];

/* On the curve through its points: 2.5 is halfway between the third and the fourth. */
vec2s road_point(const road *r, float along);

typedef struct farm {
    vec2s centre;
    float degrees; /* its front faces +Z at 0, and +X at 90 */
} farm;

#define FARMS 4
extern const farm farms[FARMS];

/* 1 where nothing tall may grow, since it would hide a view or shade one, and 0 well away. */
float plan_openness(vec2s at);

/* 0 where the grass is kept down, before the first camera, and 1 elsewhere. */
float plan_wildness(vec2s at);

#endif
