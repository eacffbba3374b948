#ifndef WOLD_SIM_SPOIL_SPOIL_H
#define WOLD_SIM_SPOIL_SPOIL_H

#include "sim/spoil/clods.h"
#include "sim/spoil/drops.h"
#include "sim/spoil/show.h"
#include "sim/spoil/sprays.h"

struct wold_spoil {
    wold_log log;
    wold_soil *soil;
    chance dice;
    /* The last step's, which the worker may be reading, and room for the next step's. */
    movers *movers, *incoming;
    movers both_movers[2];
    lumps lumps;
    clods clods;
    array sprays;
    drops drops;
    target_set targets;
    marks marks;
    double sprayed_s[SPRAY_KINDS];
    shown shown;
};

/* Bears all that a wheel throws and stirs up in this step. The lumps must have been collected. */
void spoil_shed(wold_spoil *spoil, const mover *wheel);

#endif
