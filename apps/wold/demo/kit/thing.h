/* What a data set tells apart: each house, barrel or fence is a thing, of some class. */
#ifndef DEMO_THING_H
#define DEMO_THING_H

#include "vector.h"

/* Those from CLASS_BUILDING on are the demo's own, and are numbered in this order. */
typedef enum thing_class {
    CLASS_TERRAIN,
    CLASS_ROAD,
    CLASS_BUILDING,
    CLASS_PERSON,
    CLASS_HORSE,
    CLASS_TREE,
    CLASS_BUSH,
    CLASS_HERB,
    CLASS_DEAD_WOOD,
    CLASS_ROCK,
    CLASS_FENCE,
    CLASS_WALL,
    CLASS_LAMP,
    CLASS_BANNER,
    CLASS_STALL,
    CLASS_PROP,
    CLASS_COUNT
} thing_class;

/* As the scene file has it. */
static inline const char *class_name(thing_class kind)
{
    static const char *const names[CLASS_COUNT] = {
        "terrain",   "road", "building", "person", "horse", "tree",   "bush",  "herb",
        "dead_wood", "rock", "fence",    "wall",   "lamp",  "banner", "stall", "prop"};
    return names[kind];
}

typedef struct thing {
    const char *noun; /* lives as long as the program */
    char name[32];    /* the noun, and a number that counts those of the mesh: "barrel 3" */
    thing_class kind;
    vec3s origin;
    float degrees; /* about Y */
} thing;

#endif
