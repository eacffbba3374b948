/* What the parts of one building share. */
#ifndef DEMO_STYLE_H
#define DEMO_STYLE_H

#include "../kit/shapes.h"
#include "../kit/world.h"

typedef enum bracing {
    BRACING_CROSSES,
    BRACING_CHEVRONS,
    BRACING_STUDS,
    BRACING_DIAMONDS,
    BRACING_COUNT
} bracing;

typedef struct style {
    world *world;
    vec3s plaster, timber, paint, stone, tiles; /* tints */
    bracing bracing;
    float lit;     /* the share of rooms with a light on */
    bool torchlit; /* a torch by the door, in place of a lantern */
    bool fine;     /* seen from close by: smaller stones, and windows that cast light */
} style;

/* A hole in a wall. A wall's frame has x along it, y up, and z out of its face. */
typedef struct opening {
    float left, right, bottom, top;
    bool arched;
} opening;

#endif
