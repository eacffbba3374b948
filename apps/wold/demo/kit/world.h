/* All that the generators make: the static mesh, its lamps and its chimneys. */
#ifndef DEMO_WORLD_H
#define DEMO_WORLD_H

#include "mesh.h"

#define MAX_LAMPS 1024
#define MAX_CHIMNEYS 64

/* lighting.c says how each shines and moves. */
typedef enum lamp_kind {
    LAMP_IRON_LANTERN,
    LAMP_AMBER_PAPER,
    LAMP_RED_PAPER,
    LAMP_TORCH,
    LAMP_BRAZIER,
    LAMP_STANDING_LANTERN,
    LAMP_CANDLE,
    LAMP_STREET_WINDOW,
    LAMP_UPPER_WINDOW,
    LAMP_KINDS
} lamp_kind;

typedef struct lamp {
    lamp_kind kind;
    vec3s position; /* of a lantern's hook, a fire's foot, or else the light itself */
    vec3s facing;   /* away from its wall or post */
    float size;     /* 1 is usual for its kind */
} lamp;

typedef struct world {
    mesh fixed;
    lamp lamps[MAX_LAMPS];
    vec3s chimneys[MAX_CHIMNEYS]; /* those that smoke */
    int lamp_count, chimney_count;
    bool overflowed;
} world;

/* A lamp at the origin of `p`, facing its +z. */
lamp lamp_at(pen p, lamp_kind kind, float size);

void world_add_lamp(world *w, lamp light);
void world_add_chimney(world *w, vec3s mouth);

/* Adds the lamps and chimneys of another. */
void world_add_moving(world *w, const world *other);

/* Whether everything that was added found room. */
bool world_is_whole(const world *w);
void world_destroy(world *w);

#endif
