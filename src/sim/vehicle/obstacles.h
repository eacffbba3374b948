/* Finds the obstacles near a place, among those that are listed and those of the host's callback.
 */
#ifndef WOLD_SIM_VEHICLE_OBSTACLES_H
#define WOLD_SIM_VEHICLE_OBSTACLES_H

#include <wold/vehicle.h>

#include "base/array.h"

typedef struct obstacle_map {
    array listed;  /* wold_obstacle */
    array entries; /* one for each block that each of those reaches into, sorted by block */
    array blocks;  /* the callback's answers */
} obstacle_map;

void obstacles_init(obstacle_map *map);
void obstacles_free(obstacle_map *map);
wold_result obstacles_set(obstacle_map *map, const wold_log *log, const wold_obstacle *obstacles,
                          uint32_t count);

/* Adds to `found` each one that may be within `reach_m` of x and z. */
wold_result obstacles_gather(obstacle_map *map, const wold_fleet_desc *fleet, double x_m,
                             double z_m, double reach_m, array *found);

/* Once a step: forgets the answers that have not been needed lately. */
void obstacles_age(obstacle_map *map);

#endif
