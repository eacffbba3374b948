/* Brings a playback's simulation, and what the scene shows of it, to a time. */
#include "io/common/desc.h"
#include "io/scene_file/bodies.h"

/* On a long way, the scene is brought up to date this often, so that dirt lands where things were.
 */
#define SHOWING_STEPS (STEPS_PER_S / 4)
/* Plants are pushed at half the rate, for as long before the time as they take to rise. */
#define PUSHING_STEPS 2
#define RISING_STEPS ((int64_t)10 * STEPS_PER_S)
/* Of a vehicle or a wheel each, between two notes on a long way: some ten seconds of work. */
#define STEPS_PER_NOTE 65536
#define MOST_STEPS ((int64_t)(WOLD_MAX_SCRIPTED_S + 60) * STEPS_PER_S)

wold_result playback_hide_simulation(const wold_playback *playback)
{
    const simulation *sim = playback->simulation;
    wold_spoil_hide(sim->spoil);
    if (scene_has_wheels(sim->file)) {
        IO_TRY(wold_scene_set_pushers(sim->scene, NULL, 0));
        IO_TRY(wold_scene_set_benders(sim->scene, NULL, 0));
        /* Plants rise only as the clock runs on. */
        IO_TRY(
            wold_scene_set_time(sim->scene, (double)(sim->step + 2 * RISING_STEPS) / STEPS_PER_S));
    }
    return sim->soil ? wold_soil_show(sim->soil, sim->scene, playback->eye_m, 0) : WOLD_OK;
}

wold_result playback_start_simulation(const wold_playback *playback)
{
    simulation *sim = playback->simulation;
    IO_TRY(simulation_start(sim));
    if (!scene_has_wheels(sim->file))
        return WOLD_OK;
    IO_TRY(bodies_move(sim, 1));
    IO_TRY(bodies_refresh(sim));
    IO_TRY(bodies_push_plants(sim));
    return playback_set_targets(playback);
}

/* After a step, on the way to `last_step`. */
static wold_result show_step(const simulation *sim, int64_t last_step, bool is_last)
{
    const double time_s = (double)sim->step / STEPS_PER_S;
    const bool is_due = sim->step % SHOWING_STEPS == 0;
    const bool pushes =
        is_due || (sim->step % PUSHING_STEPS == 0 && last_step - sim->step < RISING_STEPS);
    const bool shows = sim->spoil && (is_due || is_last || simulation_rests(sim));
    if (pushes || shows)
        IO_TRY(wold_scene_set_time(sim->scene, time_s));
    if (pushes)
        IO_TRY(bodies_push_plants(sim));
    if (!shows)
        return WOLD_OK;
    IO_TRY(bodies_move(sim, 1));
    return wold_spoil_show(sim->spoil, sim->scene, time_s);
}

static void note_long_way(const simulation *sim, int64_t steps_done, int64_t last_step)
{
    const scene_settings *settings = &sim->file->settings;
    if (steps_done % (STEPS_PER_NOTE / (settings->vehicles.count + settings->wheels.count)) == 0)
        io_note(&sim->file->source.to, WOLD_DIAGNOSTIC_LIMIT,
                "stepping wheels and vehicles: at %.0f s of %.0f, and no script runs past %d",
                (double)sim->step / STEPS_PER_S, (double)last_step / STEPS_PER_S,
                WOLD_MAX_SCRIPTED_S);
}

static wold_result advance(simulation *sim, int64_t last_step)
{
    for (int64_t left = MOST_STEPS; sim->step < last_step && left > 0;) {
        if (simulation_rests(sim)) {
            const int64_t cue = simulation_next_cue(sim);
            sim->step = cue < last_step ? cue : last_step;
            continue;
        }
        IO_TRY(simulation_step(sim));
        left--;
        note_long_way(sim, MOST_STEPS - left, last_step);
        IO_TRY(show_step(sim, last_step, sim->step == last_step || left == 0));
    }
    sim->step = last_step;
    return WOLD_OK;
}

static wold_result start_again(wold_playback *playback)
{
    const bool is_simulated = scene_has_wheels(playback->file);
    if (is_simulated)
        IO_TRY(playback_hide_simulation(playback));
    IO_TRY(playback_start_marks(playback));
    IO_TRY(playback_dirty_what_moves(playback));
    return is_simulated ? playback_start_simulation(playback) : WOLD_OK;
}

/* What is drawn runs one step behind, so that it lies between two that are known. */
static double share_of_step(const wold_playback *playback)
{
    const simulation *sim = playback->simulation;
    return simulation_rests(sim)
               ? 1
               : fmin(fmax(playback->time_s * STEPS_PER_S - (double)sim->step, 0), 1);
}

static wold_result place_vehicles(wold_playback *playback)
{
    simulation *sim = playback->simulation;
    const double share = share_of_step(playback);
    for (uint32_t i = 0; i < playback->file->settings.vehicles.count; i++)
        playback->objects[playback->file->vehicles[i].track->index].frame =
            vehicle_between(&sim->vehicles[i], share).transform;
    const bool stays = sim->is_shown_at_rest && simulation_rests(sim);
    sim->is_shown_at_rest = simulation_rests(sim);
    return stays ? WOLD_OK : bodies_move(sim, share);
}

/* It leaves the scene's clock at some time before the playback's. */
static wold_result advance_mud(wold_playback *playback)
{
    const double time_s = playback->time_s;
    if (!scene_leaves_marks(playback->file))
        return WOLD_OK;
    /* After a failure, only a new start is sure. */
    const bool starts_again = time_s < playback->marked_s || playback->has_failed;
    playback->has_failed = true;
    if (starts_again)
        IO_TRY(start_again(playback));
    if (scene_has_wheels(playback->file)) {
        IO_TRY(advance(playback->simulation, steps_until(time_s)));
        IO_TRY(place_vehicles(playback));
    }
    IO_TRY(playback_add_ripples(playback, time_s));
    playback->has_failed = false;
    return WOLD_OK;
}

wold_transform playback_wheel_hub(const wold_playback *playback, uint32_t index)
{
    return wheel_between(&playback->simulation->wheels[index], share_of_step(playback));
}

wold_result playback_pass_time(wold_playback *playback, double time_s)
{
    /* The scene refuses a time that its sky cannot have, before anything is stepped towards it. */
    if (!(fabs(time_s) <= WOLD_MAX_SCRIPTED_S))
        IO_TRY(wold_scene_set_time(playback->scene, time_s));
    playback->time_s = time_s;
    IO_TRY(advance_mud(playback));
    return wold_scene_set_time(playback->scene, time_s);
}

void playback_list_benders(const wold_playback *playback, wold_bender *benders, uint32_t *count)
{
    if (playback->simulation)
        bodies_list_benders(playback->simulation, share_of_step(playback), benders, count);
}

wold_result playback_show_soil(wold_playback *playback)
{
    const simulation *sim = playback->simulation;
    if (!sim || !sim->soil)
        return WOLD_OK;
    if (!playback->has_eye) {
        wold_camera_desc camera = wold_camera_defaults();
        const float aspect =
            playback->framed_aspect > 0 ? playback->framed_aspect : (float)USUAL_ASPECT;
        IO_TRY(wold_playback_camera(playback, aspect, &camera));
        memcpy(playback->eye_m, camera.position_m, sizeof playback->eye_m);
    }
    return wold_soil_show(sim->soil, sim->scene, playback->eye_m,
                          (float)playback->file->settings.terrain.soil.distance);
}

wold_result wold_playback_set_eye(wold_playback *playback, const double eye_m[3])
{
    if (!playback)
        return WOLD_ERROR_INVALID;
    for (size_t i = 0; i < 3; i++)
        if (!eye_m || !(fabs(eye_m[i]) <= WOLD_MAX_POSITION_M))
            return IO_FAIL(&playback->file->source.to, WOLD_DIAGNOSTIC_BAD_VALUE,
                           "the eye must be a position within %g m of the origin",
                           WOLD_MAX_POSITION_M);
    if (playback->has_eye && vector_equals(vector_of(eye_m), vector_of(playback->eye_m)))
        return WOLD_OK;
    memcpy(playback->eye_m, eye_m, sizeof playback->eye_m);
    playback->has_eye = true;
    return playback_show_soil(playback);
}

wold_soil *wold_playback_soil(wold_playback *playback)
{
    return playback && playback->simulation ? playback->simulation->soil : NULL;
}

static wold_result check_vehicle(const wold_playback *playback, uint32_t index, bool must_move)
{
    if (!playback)
        return WOLD_ERROR_INVALID;
    const io_reporter *to = &playback->file->source.to;
    const uint32_t count = playback->file->settings.vehicles.count;
    if (index >= count)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX,
                       "vehicle %u is not there: the file has %u, counted from 0", index, count);
    if (must_move && !playback->simulation->fleet) {
        io_error(to, WOLD_DIAGNOSTIC_MISSING_FEATURE, "this Wold was built without ODE");
        return WOLD_ERROR_UNSUPPORTED;
    }
    return WOLD_OK;
}

wold_result wold_playback_get_vehicle(const wold_playback *playback, uint32_t index,
                                      wold_vehicle_state *state)
{
    IO_TRY(check_vehicle(playback, index, false));
    if (!state || state->struct_size < sizeof *state)
        return IO_FAIL(&playback->file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the state must come from wold_vehicle_state_defaults()");
    const size_t struct_size = state->struct_size;
    *state = vehicle_between(&playback->simulation->vehicles[index], share_of_step(playback));
    state->struct_size = struct_size;
    return WOLD_OK;
}

wold_result wold_playback_drive(wold_playback *playback, uint32_t index,
                                const wold_controls_desc *controls)
{
    IO_TRY(check_vehicle(playback, index, true));
    wold_controls_desc full = wold_controls_defaults();
    IO_TRY(io_overlay_desc(&playback->file->source.to, &full, controls, "wold_controls_defaults"));
    simulation *sim = playback->simulation;
    IO_TRY(driver_give(sim, index, &full));
    sim->is_driven = sim->vehicles[index].driver.is_host = true;
    return WOLD_OK;
}

wold_result wold_playback_set_headlamps(wold_playback *playback, uint32_t index, bool on)
{
    IO_TRY(check_vehicle(playback, index, false));
    return wold_vehicle_body_set_lamps(playback->simulation->vehicles[index].body, on);
}

wold_result wold_playback_reset_vehicle(wold_playback *playback, uint32_t index)
{
    const wold_controls_desc parked = parking_controls();
    IO_TRY(wold_playback_drive(playback, index, &parked));
    IO_TRY(simulation_replace(playback->simulation, index));
    return wold_playback_set_time(playback, playback->time_s);
}
