/* From what the user asks for to a vehicle's controls. */
#ifndef WOLD_VIEWER_DRIVER_H
#define WOLD_VIEWER_DRIVER_H

#include <wold/vehicle.h>

#include "intent.h"

/* Zero steers straight ahead. */
typedef struct driver {
    double steering; /* -1..1, of what the speed allows */
    bool locks_differentials;
} driver;

/* The controls that are to hold for the next `step_s`, which may be 0. `speed_m_per_s` is forwards.
 */
wold_controls_desc driver_step(driver *d, const intent *wish, double speed_m_per_s, double step_s);

#endif
