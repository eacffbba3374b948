/* Keeps a camera with a vehicle. It swings round after it, and keeps the angle and the distance
 * that the user has chosen. */
#ifndef WOLD_VIEWER_CHASE_H
#define WOLD_VIEWER_CHASE_H

#include <wold/vehicle.h>

#include "camera.h"

typedef struct chase {
    double heading_deg, y_m;       /* the vehicle's, when it was last seen */
    double heading_lag_deg, lag_m; /* by which the camera is behind with each */
    double lift_deg;               /* by which the ground has raised the camera */
} chase;

/* From its origin to its furthest hub: a measure of its size. */
double chase_reach_m(const wold_vehicle_state *vehicle);

/* Puts the camera behind it, in CAMERA_CHASE. */
void chase_start(chase *ch, camera *c, const wold_vehicle_state *vehicle, const land *ground);

/* After camera_steer(). */
void chase_step(chase *ch, camera *c, const wold_vehicle_state *vehicle, const land *ground,
                double elapsed_s);

#endif
