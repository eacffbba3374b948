/* Works a vehicle's controls as its `route` and `controls` say. */
#include "io/scene_file/simulation.h"

#define LAST_STEP ((int64_t)WOLD_MAX_SCRIPTED_S * STEPS_PER_S)
#define STANDING_M_PER_S 0.02
#define SPINNING_RAD_PER_S 0.1F
/* One that still creeps this long after it has braked is held where it is. */
#define LONGEST_CREEP_STEPS (20 * STEPS_PER_S)

wold_controls_desc parking_controls(void)
{
    wold_controls_desc controls = wold_controls_defaults();
    controls.brake = 1;
    return controls;
}

driver driver_at_start(void)
{
    return (driver){.controls = parking_controls()};
}

wold_result driver_give(simulation *sim, uint32_t index, const wold_controls_desc *controls)
{
    running_vehicle *vehicle = &sim->vehicles[index];
    driver *self = &vehicle->driver;
    IO_TRY(wold_vehicle_control(sim->fleet, vehicle->handle, controls));
    if (self->follows_route || controls->throttle != self->controls.throttle ||
        controls->steering != self->controls.steering || controls->brake != self->controls.brake)
        sim->quiet_steps = self->idle_steps = self->stuck_steps = 0;
    self->controls = *controls;
    self->follows_route = false;
    return WOLD_OK;
}

static int64_t route_step(const vehicle_settings *settings, const driver *self)
{
    return settings->route.points.given && !self->has_set_off ? steps_until(settings->route.start)
                                                              : NEVER;
}

static int64_t control_step(const vehicle_settings *settings, const driver *self)
{
    const control_settings *controls = settings->controls.values;
    return self->next_control < settings->controls.count
               ? steps_until(controls[self->next_control].time)
               : NEVER;
}

int64_t driver_next_cue(const simulation *sim, uint32_t index)
{
    const vehicle_settings *settings = sim->file->vehicles[index].settings;
    const driver *self = &sim->vehicles[index].driver;
    const int64_t route = route_step(settings, self), control = control_step(settings, self);
    return self->is_host ? NEVER : route < control ? route : control;
}

static wold_result set_off(simulation *sim, uint32_t index)
{
    const route_settings *settings = &sim->file->vehicles[index].settings->route;
    running_vehicle *vehicle = &sim->vehicles[index];
    wold_route_desc route = wold_route_defaults();
    route.points_m = settings->points.values;
    route.point_count = settings->points.count;
    route.speed_m_per_s = (float)settings->speed;
    route.closed = settings->closed;
    route.differential_lock = settings->differential_lock;
    vehicle->driver.has_set_off = vehicle->driver.follows_route = true;
    vehicle->driver.stuck_steps = 0;
    return wold_vehicle_follow(sim->fleet, vehicle->handle, &route);
}

static wold_result take_next_control(simulation *sim, uint32_t index)
{
    const control_settings *stated =
        (const control_settings *)sim->file->vehicles[index].settings->controls.values +
        sim->vehicles[index].driver.next_control++;
    wold_controls_desc controls = wold_controls_defaults();
    controls.throttle = (float)stated->throttle;
    controls.steering = (float)stated->steering;
    controls.brake = (float)stated->brake;
    controls.differential_lock = stated->differential_lock;
    return driver_give(sim, index, &controls);
}

static bool is_on_ground(const simulation *sim, const wold_vehicle_state *state)
{
    const double *at = state->transform.position_m;
    double y_m;
    return wold_heightfield_height(sim->file->terrain.field, at[0], at[2], &y_m);
}

wold_result driver_act(simulation *sim, uint32_t index)
{
    const vehicle_settings *settings = sim->file->vehicles[index].settings;
    const running_vehicle *vehicle = &sim->vehicles[index];
    const driver *self = &vehicle->driver;
    if (self->is_host)
        return WOLD_OK;
    while (control_step(settings, self) <= sim->step)
        IO_TRY(take_next_control(sim, index));
    if (route_step(settings, self) <= sim->step)
        return set_off(sim, index);
    const bool has_arrived = self->follows_route && !settings->route.closed &&
                             vehicle->after.next_point >= settings->route.points.count;
    const bool gives_up = self->stuck_steps > steps_until(settings->patience) ||
                          sim->step >= LAST_STEP || !is_on_ground(sim, &vehicle->after);
    const wold_controls_desc parked = parking_controls();
    return has_arrived || gives_up ? driver_give(sim, index, &parked) : WOLD_OK;
}

static bool is_moving(const wold_vehicle_state *state)
{
    bool moves = vector_length(vector_of_floats(state->velocity_m_per_s)) > STANDING_M_PER_S;
    for (uint32_t i = 0; i < state->wheel_count; i++)
        moves |= fabsf(state->wheels[i].spin_rad_per_s) > SPINNING_RAD_PER_S;
    return moves;
}

bool driver_is_busy(simulation *sim, uint32_t index)
{
    running_vehicle *vehicle = &sim->vehicles[index];
    driver *self = &vehicle->driver;
    const bool drives = self->follows_route || self->controls.throttle != 0;
    self->stuck_steps = drives && vehicle->after.stuck ? self->stuck_steps + 1 : 0;
    self->idle_steps = !drives && self->controls.brake == 1 ? self->idle_steps + 1 : 0;
    return drives || (is_moving(&vehicle->after) && self->idle_steps < LONGEST_CREEP_STEPS);
}
