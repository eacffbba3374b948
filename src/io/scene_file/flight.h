/* What a camera adds to its path, since a picture shows every jerk. */
#ifndef WOLD_IO_SCENE_FILE_FLIGHT_H
#define WOLD_IO_SCENE_FILE_FLIGHT_H

#include "io/scene_file/tracks.h"

/* What is added to the rates of yaw and pitch on each side of a key, in radians a second. */
typedef struct turn_mending {
    double arriving[2], leaving[2];
} turn_mending;

typedef struct camera_flight {
    turn_mending *turns; /* one for each key; null unless a smooth path faces the way ahead */
    double *lifts_m;     /* a B-spline's points, evenly over the path's time; null for no lift */
    uint32_t lift_steps; /* one fewer than there are of those */
} camera_flight;

/* `terrain` is null if it need not be kept clear of. False if memory ran out. */
bool flight_plan(const scene_path *path, const wold_heightfield *terrain, double clearance_m,
                 camera_flight *flight);

void flight_free(camera_flight *flight);

/* Sets the position, the direction and, if the path zooms, the lens. `base` is the anchor's frame.
 */
void flight_aim_camera(const scene_path *path, const camera_flight *flight, vector up,
                       const wold_transform *base, double time_s, wold_camera_desc *camera);

#endif
