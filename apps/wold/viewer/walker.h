/* Where a character goes, on foot or on a horse. It meets the ground alone, and passes through
 * all else. */
#ifndef WOLD_VIEWER_WALKER_H
#define WOLD_VIEWER_WALKER_H

#include "land.h"

typedef struct paces {
    double walk_m_per_s, run_m_per_s;
    double acceleration_m_per_s2, turn_rad_per_s;
    double steepest; /* rise over run that it climbs */
} paces;

typedef struct walker {
    double position_m[3];
    double heading_rad; /* 0 faces south, and a quarter turn east */
    double speed_m_per_s, turn_rad_per_s;
    bool rides;
} walker;

const paces *walker_paces(const walker *w);

/* `way` is east and south, and its length of up to 1 is the share of the full pace. */
void walker_step(walker *w, const land *ground, const double way[2], bool runs, double step_s);

#endif
