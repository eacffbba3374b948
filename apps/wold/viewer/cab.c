#include "cab.h"

#include <math.h>

/* A vehicle that was stuck is free once it is so far from there. */
#define ESCAPE_M 1.5

static uint32_t vehicle_count(const live_scene *live)
{
    const uint32_t count = wold_scene_file_vehicle_count(live->file);
    return count < WOLD_MAX_VEHICLES ? count : WOLD_MAX_VEHICLES;
}

static uint32_t find_nearest(const live_scene *live, const double near_m[3])
{
    uint32_t nearest = 0;
    double least_m = INFINITY;
    for (uint32_t i = 0; i < vehicle_count(live); i++) {
        wold_vehicle_state vehicle = wold_vehicle_state_defaults();
        if (wold_playback_get_vehicle(live->playback, i, &vehicle) != WOLD_OK)
            continue;
        const double away_m = distance_between_m(near_m, vehicle.transform.position_m);
        nearest = away_m < least_m ? i : nearest;
        least_m = fmin(least_m, away_m);
    }
    return nearest;
}

bool cab_has_vehicle(const cab *seat, const live_scene *live)
{
    return seat->is_taken && seat->index < vehicle_count(live);
}

wold_result cab_enter(cab *seat, const live_scene *live, const double near_m[3])
{
    wold_result result = cab_leave(seat, live);
    seat->index = find_nearest(live, near_m);
    seat->is_stuck = false;
    if (result == WOLD_OK)
        result = cab_look(seat, live);
    seat->driver = (driver){.locks_differentials = seat->vehicle.differential_lock};
    if (result == WOLD_OK)
        result = cab_drive(seat, live, &(intent){0}, 0);
    seat->is_taken = result == WOLD_OK;
    return result;
}

wold_result cab_leave(cab *seat, const live_scene *live)
{
    const bool brakes = cab_has_vehicle(seat, live);
    seat->is_taken = false;
    return brakes ? cab_drive(seat, live, &(intent){.pulls_handbrake = true}, 0) : WOLD_OK;
}

wold_result cab_drive(cab *seat, const live_scene *live, const intent *wish, double step_s)
{
    const wold_controls_desc controls =
        driver_step(&seat->driver, wish, seat->vehicle.speed_m_per_s, step_s);
    return wold_playback_drive(live->playback, seat->index, &controls);
}

wold_result cab_look(cab *seat, const live_scene *live)
{
    seat->vehicle = wold_vehicle_state_defaults();
    const wold_result result =
        wold_playback_get_vehicle(live->playback, seat->index, &seat->vehicle);
    const double *position_m = seat->vehicle.transform.position_m;
    if (seat->vehicle.stuck)
        memcpy(seat->stuck_at_m, position_m, sizeof seat->stuck_at_m);
    seat->is_stuck = (seat->is_stuck || seat->vehicle.stuck) &&
                     distance_between_m(seat->stuck_at_m, position_m) < ESCAPE_M;
    return result;
}

wold_result cab_reset_vehicle(cab *seat, const live_scene *live)
{
    seat->driver.steering = 0;
    seat->is_stuck = false;
    const wold_result result = wold_playback_reset_vehicle(live->playback, seat->index);
    return result == WOLD_OK ? cab_look(seat, live) : result;
}

static bool has_stated_lamps(const live_scene *live, uint32_t index)
{
    const json_t *stated = json_array_get(json_object_get(live->stated, "vehicles"), index);
    return json_is_true(json_object_get(stated, "headlamps"));
}

bool cab_has_lamps_on(const cab *seat, const live_scene *live)
{
    const lamp_switch *lamps = &seat->lamps[seat->index];
    return lamps->is_touched ? lamps->is_on : has_stated_lamps(live, seat->index);
}

void cab_toggle_lamps(cab *seat, const live_scene *live)
{
    seat->lamps[seat->index] = (lamp_switch){true, !cab_has_lamps_on(seat, live)};
}

wold_result cab_forget(cab *seat, const live_scene *live)
{
    for (uint32_t i = 0; i < vehicle_count(live); i++)
        seat->lamps[i].is_on = has_stated_lamps(live, i);
    const wold_result result = cab_show_lamps(seat, live);
    *seat = (cab){0};
    return result;
}

wold_result cab_show_lamps(const cab *seat, const live_scene *live)
{
    wold_result result = WOLD_OK;
    for (uint32_t i = 0; result == WOLD_OK && i < vehicle_count(live); i++)
        if (seat->lamps[i].is_touched)
            result = wold_playback_set_headlamps(live->playback, i, seat->lamps[i].is_on);
    return result;
}
