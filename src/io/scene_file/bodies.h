/* A simulation's vehicles and drawn wheels, in its scene. */
#ifndef WOLD_IO_SCENE_FILE_BODIES_H
#define WOLD_IO_SCENE_FILE_BODIES_H

#include "io/scene_file/builder.h"
#include "io/scene_file/simulation.h"

wold_result bodies_create(builder *build, simulation *sim);
void bodies_remove(simulation *sim);

/* Gives them the dirt and the lamps that they start with. They must be where they start. */
wold_result bodies_refresh(const simulation *sim);

/* `share` is of the way through the last step. */
wold_vehicle_state vehicle_between(const running_vehicle *vehicle, double share);
wold_transform wheel_between(const running_wheel *wheel, double share); /* of its hub */
wold_result bodies_move(const simulation *sim, double share);

wold_result bodies_push_plants(const simulation *sim);

/* Adds to `count`, up to WOLD_MAX_BENDERS. */
void bodies_list_benders(const simulation *sim, double share, wold_bender *benders,
                         uint32_t *count);

/* targets.c: tells the spoil of all that it may dirty. */
wold_result playback_set_targets(const wold_playback *playback);

#endif
