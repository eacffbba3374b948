/* A file's soil, wheels and vehicles as they are stepped from time 0. */
#ifndef WOLD_IO_SCENE_FILE_SIMULATION_H
#define WOLD_IO_SCENE_FILE_SIMULATION_H

#include <wold/spoil.h>

#include "io/scene_file/mud.h"

#define STEPS_PER_S 120
#define NEVER INT64_MAX

/* Who has a vehicle's controls. */
typedef struct driver {
    wold_controls_desc controls; /* the last that were given */
    uint32_t next_control;
    int64_t stuck_steps, idle_steps;
    bool has_set_off, follows_route;
    bool is_host; /* then the script is over */
} driver;

typedef struct running_vehicle {
    wold_vehicle handle;
    driver driver;
    wold_vehicle_state before, after; /* the last step */
    wold_vehicle_body *body;
    /* The contacts that carry its parts for the spoil, and its hull as seen from the last. */
    uint32_t wheel_ids[WOLD_MAX_WHEELS], hull_id;
    wold_transform carried_hull;
} running_vehicle;

enum {
    MAX_WHEEL_PARTS = 8
};

typedef struct running_wheel {
    wold_transform before, after; /* of its hub, rolled */
    double roll_deg;
    wold_instance instances[MAX_WHEEL_PARTS]; /* if it is drawn */
    wold_transform parts[MAX_WHEEL_PARTS];
    uint32_t part_count;
} running_wheel;

typedef struct simulation {
    const wold_scene_file *file;
    wold_scene *scene;
    wold_scatter scatters[WOLD_MAX_SCATTERS]; /* one for each of the file's */
    wold_soil *soil;
    wold_fleet *fleet; /* null without vehicles, or without ODE */
    wold_spoil *spoil; /* null if nothing is thrown */
    running_vehicle *vehicles;
    running_wheel *wheels;
    wold_contact_desc contacts[MAX_SCRIPTED_WHEELS];
    wold_reaction reactions[MAX_SCRIPTED_WHEELS];
    int64_t step;              /* how many lie behind it, with those that it rested through */
    int64_t quiet_steps;       /* for which nothing has moved */
    digest met_at_start;       /* see digest_starting_places() */
    wold_result search_result; /* of looking for plants, which cannot return one */
    bool is_shown_at_rest; /* so its bodies need no move, which would cost their cached shadows */
    bool is_driven;        /* by the host, since it started */
} simulation;

/* The number of steps that have ended by a time. */
static inline int64_t steps_until(double time_s)
{
    return (int64_t)floor(fmax(time_s, 0) * STEPS_PER_S + 1e-6);
}

/* The transform of a cube 1 m across that becomes a vehicle's hull. */
static inline wold_transform hull_box(const wold_vehicle_desc *desc, const wold_transform *frame)
{
    const vector low = vector_of_floats(desc->hull_min_m);
    const vector size = vector_add(vector_of_floats(desc->hull_max_m), low, -1);
    const wold_transform box = transform_from(vector_add(low, size, 0.5).at, (double[3]){0}, size);
    return wold_transform_combine(frame, &box);
}

/* Reports to the log of whichever file is being played by then. */
wold_log simulation_log(simulation *sim);

/* Null if memory ran out. */
simulation *simulation_create(const wold_scene_file *file, wold_scene *scene);

/* Accepts null. Its scene stays as it is. */
void simulation_destroy(simulation *sim);

/* Puts all as it is at time 0. What it had shown must have been taken out of the scene. */
wold_result simulation_start(simulation *sim);

wold_result simulation_step(simulation *sim);

/* Whether steps would change nothing, until simulation_next_cue(). */
bool simulation_rests(const simulation *sim);

/* The step at which a script next does something, or NEVER. */
int64_t simulation_next_cue(const simulation *sim);

/* Puts a vehicle back at its start. */
wold_result simulation_replace(simulation *sim, uint32_t index);

/* drivers.c */

driver driver_at_start(void);
wold_controls_desc parking_controls(void);
wold_result driver_give(simulation *sim, uint32_t index, const wold_controls_desc *controls);

/* Before a step: does what the script says. */
wold_result driver_act(simulation *sim, uint32_t index);

/* After one: whether its vehicle is under way. */
bool driver_is_busy(simulation *sim, uint32_t index);

int64_t driver_next_cue(const simulation *sim, uint32_t index);

/* plant_obstacles.c: for wold_fleet_desc, with a simulation as `user`. */
uint32_t find_plant_obstacles(void *user, const double area_m[4], wold_obstacle *found,
                              uint32_t capacity);

/* Of all obstacles, listed or growing, that the vehicles can meet as they settle before time 0. */
wold_result digest_starting_places(const simulation *sim, digest *sum);

#endif
