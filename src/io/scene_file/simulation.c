/* Whether it rests follows from the number of the step alone, so every way of reaching a time gives
 * the same bits. */
#include "io/scene_file/simulation.h"

#include <stdlib.h>

#define SETTLING_STEPS STEPS_PER_S /* before time 0, in which vehicles sink in */
#define CALMING_STEPS                                                                              \
    (4 * STEPS_PER_S) /* after all has stopped, in which berms slump and lumps land */
#define FULL_TURN_DEG 360

static void relay(void *user, const wold_diagnostic *diagnostic)
{
    const io_reporter *to = &((const simulation *)user)->file->source.to;
    if (diagnostic->id == WOLD_DIAGNOSTIC_MISSING_FEATURE)
        io_warn(to, diagnostic->id, "vehicles stand parked: %s", diagnostic->message);
    else if (to->log.report)
        to->log.report(to->log.user, diagnostic);
}

wold_log simulation_log(simulation *sim)
{
    return (wold_log){relay, sim};
}

simulation *simulation_create(const wold_scene_file *file, wold_scene *scene)
{
    simulation *sim = calloc(1, sizeof *sim);
    if (!sim)
        return NULL;
    sim->file = file;
    sim->scene = scene;
    sim->vehicles = calloc((size_t)file->settings.vehicles.count + 1, sizeof *sim->vehicles);
    sim->wheels = calloc((size_t)file->settings.wheels.count + 1, sizeof *sim->wheels);
    if (sim->vehicles && sim->wheels)
        return sim;
    simulation_destroy(sim);
    return NULL;
}

static void stop(simulation *sim)
{
    wold_spoil_destroy(sim->spoil);
    wold_fleet_destroy(sim->fleet);
    wold_soil_destroy(sim->soil);
    sim->spoil = NULL;
    sim->fleet = NULL;
    sim->soil = NULL;
}

void simulation_destroy(simulation *sim)
{
    if (!sim)
        return;
    stop(sim);
    for (uint32_t i = 0; sim->vehicles && i < sim->file->settings.vehicles.count; i++)
        wold_vehicle_body_release(sim->vehicles[i].body);
    free(sim->vehicles);
    free(sim->wheels);
    free(sim);
}

/* As it would stand on hard ground. */
static wold_vehicle_state parked_state(const scene_vehicle *vehicle)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    state.transform = vehicle->track->start;
    state.wheel_count = 2 * vehicle->desc.axle_count;
    state.brake = 1;
    for (uint32_t i = 0; i < state.wheel_count; i++) {
        const wold_axle *axle = &vehicle->desc.axles[i / 2];
        const double hub_m[3] = {(i % 2 - 0.5) * axle->track_m, vehicle->desc.wheel_radius_m,
                                 axle->z_m};
        const wold_transform hub = wold_transform_make(hub_m, NULL, NULL);
        state.wheels[i].transform = wold_transform_combine(&state.transform, &hub);
    }
    return state;
}

static wold_result read_vehicle(const simulation *sim, running_vehicle *vehicle, bool has_jumped)
{
    vehicle->before = vehicle->after;
    IO_TRY(wold_vehicle_get_state(sim->fleet, vehicle->handle, &vehicle->after));
    if (has_jumped)
        vehicle->before = vehicle->after;
    return WOLD_OK;
}

static wold_result step_fleet(simulation *sim, uint32_t contact_count)
{
    IO_TRY(wold_fleet_step(sim->fleet, sim->contacts, contact_count));
    return sim->search_result;
}

/* The box that is nearest to the middle of its hull is a part of that. */
static void find_carriers(const simulation *sim, uint32_t index)
{
    running_vehicle *vehicle = &sim->vehicles[index];
    const wold_transform hull =
        hull_box(&sim->file->vehicles[index].desc, &vehicle->after.transform);
    const wold_contact_desc *contacts;
    const uint32_t count = wold_fleet_get_contacts(sim->fleet, &contacts, NULL);
    for (uint32_t i = 0; i < vehicle->after.wheel_count; i++)
        vehicle->wheel_ids[i] = contacts[vehicle->after.wheels[i].contact].id;
    double least_m = INFINITY;
    for (const wold_contact_desc *contact = contacts; contact < contacts + count; contact++) {
        const float *basis = contact->transform.basis;
        const vector axes[3] = {vector_of_floats(basis), vector_of_floats(basis + 3),
                                vector_of_floats(basis + 6)};
        const wold_transform seen =
            transform_along_axes(&hull, vector_of(contact->transform.position_m), axes);
        const double distance_m = vector_length(vector_of(seen.position_m));
        if (contact->shape == WOLD_CONTACT_BOX && distance_m < least_m) {
            least_m = distance_m;
            vehicle->hull_id = contact->id;
            vehicle->carried_hull = seen;
        }
    }
}

static wold_result start_fleet(simulation *sim)
{
    const wold_scene_file *file = sim->file;
    wold_fleet_desc desc = wold_fleet_defaults();
    desc.log = simulation_log(sim);
    desc.soil = sim->soil;
    desc.find_obstacles = find_plant_obstacles; /* a later file may bring plants */
    desc.user = sim;
    const wold_result result = wold_fleet_create(&desc, &sim->fleet);
    if (result != WOLD_OK)
        return result == WOLD_ERROR_UNSUPPORTED ? WOLD_OK : result;
    IO_TRY(wold_fleet_set_obstacles(sim->fleet, file->obstacles, file->obstacle_count));
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++)
        IO_TRY(wold_vehicle_create(sim->fleet, &file->vehicles[i].desc, &sim->vehicles[i].handle));
    for (uint32_t i = 0; i < SETTLING_STEPS; i++)
        IO_TRY(step_fleet(sim, 0));
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++) {
        IO_TRY(read_vehicle(sim, &sim->vehicles[i], true));
        find_carriers(sim, i);
    }
    return WOLD_OK;
}

static wold_result start_spoil(simulation *sim)
{
    const spoil_settings *settings = &sim->file->settings.spoil;
    wold_spoil_desc desc = wold_spoil_defaults();
    desc.log = simulation_log(sim);
    desc.soil = sim->soil;
    desc.most_lumps = (uint32_t)settings->lumps;
    desc.most_clods = (uint32_t)settings->clods;
    desc.seed = scene_seed(sim->file, settings->seed);
    desc.adhesion_pa = (float)(1000 * settings->adhesion);
    return settings->thrown ? wold_spoil_create(&desc, &sim->spoil) : WOLD_OK;
}

wold_result simulation_start(simulation *sim)
{
    const wold_scene_file *file = sim->file;
    stop(sim);
    sim->step = 0;
    sim->quiet_steps = CALMING_STEPS;
    sim->search_result = WOLD_OK;
    sim->is_driven = sim->is_shown_at_rest = false;
    IO_TRY(scene_create_soil(file, simulation_log(sim), &sim->soil));
    for (uint32_t i = 0; i < file->settings.wheels.count; i++) {
        running_wheel *wheel = &sim->wheels[i];
        wheel->before = wheel->after = scene_wheel_contact(file, i, 0).transform;
        wheel->roll_deg = 0;
    }
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++) {
        running_vehicle *vehicle = &sim->vehicles[i];
        vehicle->driver = driver_at_start();
        vehicle->before = vehicle->after = parked_state(&file->vehicles[i]);
    }
    IO_TRY(digest_starting_places(sim, &sim->met_at_start));
    if (file->settings.vehicles.count > 0)
        IO_TRY(start_fleet(sim));
    return scene_has_wheels(file) ? start_spoil(sim) : WOLD_OK;
}

wold_result simulation_replace(simulation *sim, uint32_t index)
{
    const wold_vehicle_desc *desc = &sim->file->vehicles[index].desc;
    running_vehicle *vehicle = &sim->vehicles[index];
    IO_TRY(wold_vehicle_place(sim->fleet, vehicle->handle, desc->position_m, desc->rotation_deg));
    sim->quiet_steps = vehicle->driver.idle_steps = 0;
    return read_vehicle(sim, vehicle, true);
}

/* The first step in which a wheel is on the ground, and the first in which it no longer is. */
static void wheel_steps(const simulation *sim, uint32_t index, int64_t steps[2])
{
    double span_s[2];
    scene_wheel_span(sim->file, index, span_s);
    for (size_t i = 0; i < 2; i++)
        steps[i] = steps_until(span_s[i]);
}

static uint32_t press_wheels(simulation *sim)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < sim->file->settings.wheels.count; i++) {
        int64_t steps[2];
        wheel_steps(sim, i, steps);
        sim->wheels[i].before = sim->wheels[i].after;
        if (sim->step < steps[0] || sim->step >= steps[1])
            continue;
        sim->reactions[count] = wold_reaction_defaults();
        sim->contacts[count++] =
            scene_wheel_contact(sim->file, i, (double)(sim->step + 1) / STEPS_PER_S);
    }
    return count;
}

static void roll_wheel(running_wheel *wheel, const wold_contact_desc *contact,
                       const wold_reaction *reaction)
{
    const double turn_deg = contact->spin_rad_per_s / RADIANS_PER_DEGREE / STEPS_PER_S;
    wheel->roll_deg = fmod(wheel->roll_deg + turn_deg, FULL_TURN_DEG);
    const wold_transform rolled =
        transform_from(NULL, (double[]){wheel->roll_deg, 0, 0}, (vector){{1, 1, 1}});
    wheel->after = wold_transform_combine(&contact->transform, &rolled);
    wheel->after.position_m[1] = reaction->center_y_m;
}

wold_result simulation_step(simulation *sim)
{
    const uint32_t vehicle_count = sim->fleet ? sim->file->settings.vehicles.count : 0;
    for (uint32_t i = 0; i < vehicle_count; i++)
        IO_TRY(driver_act(sim, i));
    const uint32_t wheel_count = press_wheels(sim);
    const wold_contact_desc *contacts = sim->contacts;
    const wold_reaction *reactions = sim->reactions;
    uint32_t count = wheel_count;
    if (sim->fleet) {
        IO_TRY(step_fleet(sim, wheel_count));
        count = wold_fleet_get_contacts(sim->fleet, &contacts, &reactions);
    } else {
        IO_TRY(wold_soil_step(sim->soil, contacts, count, WOLD_FLEET_STEP_S, sim->reactions));
    }
    if (sim->spoil)
        IO_TRY(wold_spoil_step(sim->spoil, contacts, count, WOLD_FLEET_STEP_S, reactions));

    for (uint32_t i = 0; i < wheel_count; i++)
        roll_wheel(&sim->wheels[contacts[i].id], &contacts[i], &reactions[i]);
    bool is_busy = wheel_count > 0;
    for (uint32_t i = 0; i < vehicle_count; i++) {
        IO_TRY(read_vehicle(sim, &sim->vehicles[i], false));
        is_busy |= driver_is_busy(sim, i);
    }
    sim->quiet_steps = is_busy ? 0 : sim->quiet_steps + 1;
    sim->is_shown_at_rest = false;
    sim->step++;
    return WOLD_OK;
}

int64_t simulation_next_cue(const simulation *sim)
{
    int64_t next = NEVER;
    for (uint32_t i = 0; i < sim->file->settings.wheels.count; i++) {
        int64_t steps[2];
        wheel_steps(sim, i, steps);
        if (steps[0] < steps[1] && sim->step < steps[1] && steps[0] < next)
            next = steps[0];
    }
    for (uint32_t i = 0; sim->fleet && i < sim->file->settings.vehicles.count; i++)
        if (driver_next_cue(sim, i) < next)
            next = driver_next_cue(sim, i);
    return next;
}

bool simulation_rests(const simulation *sim)
{
    return sim->quiet_steps >= CALMING_STEPS && simulation_next_cue(sim) > sim->step;
}
