/* How hard a wheel sprays, and which way. Particles and drops both follow these rules. */
#ifndef WOLD_SIM_SPOIL_JET_H
#define WOLD_SIM_SPOIL_JET_H

#include "sim/spoil/chance.h"
#include "sim/spoil/movers.h"

typedef enum spray_kind {
    SPRAY_MUD,
    SPRAY_DUST,
    SPRAY_WATER,
    SPRAY_KINDS
} spray_kind;

/* 0..1 */
double jet_flow(const mover *wheel, spray_kind kind);

typedef struct launch {
    dvec3 position_m, velocity_m_per_s;
} launch;

/* Of something that leaves the middle of the tread, so far past its bottom, with this share of the
 * tread's speed about the hub. */
launch jet_launch_at(const mover *wheel, double arc_rad, double share);

/* One of the ways that such spray takes. */
launch jet_launch(const mover *wheel, spray_kind kind, chance *dice);

#endif
