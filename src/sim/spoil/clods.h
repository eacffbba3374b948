/* Clods: rigid bodies on the deformed ground, which break. */
#ifndef WOLD_SIM_SPOIL_CLODS_H
#define WOLD_SIM_SPOIL_CLODS_H

#include "sim/spoil/lumps.h"

#define LEAST_CLOD_M 0.05
#define CLOD_MERGING_S 6.0
#define CLOD_LIFE_S 45.0 /* unless the host placed it */

typedef struct clod {
    double left_s; /* of its life. At 0 its slot is free */
    uint32_t serial;
    wold_piece piece;
    stance place;
    double immune_s; /* for which movers pass through it, as it leaves the one that made it */
    double still_s, rubbed_m;
    bool lies, crushed;
} clod;

typedef struct clods {
    clod *all;
    uint32_t capacity, count;
    uint64_t born, broken;
    struct clod_bodies *bodies;
} clods;

/* Whether or not this succeeds, clods_free() frees them. Without ODE their capacity is 0. */
bool clods_create(clods *c, uint32_t capacity);
void clods_free(clods *c);

/* Null if there is no room. */
clod *clods_bear(clods *c, const wold_piece *piece, double life_s, chance *dice);

/* `crumbs` must have been collected. */
void clods_step(clods *c, wold_soil *soil, const movers *m, lumps *crumbs, chance *dice);

uint32_t clods_read(const clods *c, wold_piece *pieces, uint32_t capacity);

#endif
