/* Starts a playback's simulation, or takes over that of the file before it. */
#include "io/scene_file/bodies.h"

#define USUAL_DRYING_S 120

static bool state_the_same(const wold_scene_file *a, const wold_scene_file *b, const char *name,
                           const char *part)
{
    const json_t *first = scene_stated(a, name, part), *second = scene_stated(b, name, part);
    return first == second || json_equal(first, second);
}

/* One class more in the file can renumber the others. */
static bool number_alike(const wold_scene_file *a, const wold_scene_file *b,
                         const object_settings *object)
{
    return scene_class_number(a, object->class_name) == scene_class_number(b, object->class_name);
}

/* Whether the vehicles and wheels that were made for the one can be the other's. */
static bool have_same_bodies(const wold_scene_file *a, const wold_scene_file *b)
{
    bool same = state_the_same(a, b, "wheels", NULL) && state_the_same(a, b, "vehicles", NULL);
    for (uint32_t i = 0; same && i < a->settings.vehicles.count; i++)
        same = scene_model_of(a, &a->vehicles[i].look) == scene_model_of(b, &b->vehicles[i].look) &&
               number_alike(a, b, &a->vehicles[i].settings->object);
    for (uint32_t i = 0; same && i < a->settings.wheels.count; i++)
        same = number_alike(a, b, &scene_wheel(a, i)->object);
    return same;
}

static bool have_same_quality(const wold_scene_file *a, const wold_scene_file *b)
{
    return a->settings.quality.lamp_shadows == b->settings.quality.lamp_shadows &&
           a->settings.quality.compress_textures == b->settings.quality.compress_textures;
}

/* Whether a simulation of the one can go on as the other's. */
static bool have_same_ground(const wold_scene_file *a, const wold_scene_file *b)
{
    return a->terrain.shaped == b->terrain.shaped && state_the_same(a, b, "terrain", "soil") &&
           state_the_same(a, b, "water", NULL) && state_the_same(a, b, "spoil", NULL) &&
           a->settings.seed == b->settings.seed && a->saved_soil == b->saved_soil &&
           scene_soil_tint(a) == scene_soil_tint(b) &&
           a->terrain.soil_mask.values == b->terrain.soil_mask.values && have_same_bodies(a, b);
}

/* Of all else that the past has depended on, or has marked. */
static digest digest_surroundings(const wold_playback *playback)
{
    const wold_scene_file *file = playback->file;
    const scatter_settings *scatters = file->settings.terrain.scatter.values;
    digest sum = digest_bytes(scene_has_wheels(file) ? digest_plants(file) : DIGEST_START,
                              file->obstacles, file->obstacle_count * sizeof *file->obstacles);
    for (uint32_t i = 0; i < file->prop_count; i++) {
        const uint32_t index = file->props[i].object;
        const wold_transform *box = &file->props[i].box;
        sum = DIGEST_ADD(DIGEST_ADD(sum, index), playback->placed[index].look);
        sum = DIGEST_ADD(DIGEST_ADD(sum, box->position_m), box->basis);
    }
    for (uint32_t i = 0; i < file->scatter_count; i++)
        sum = DIGEST_ADD(sum, scatters[i].stops_vehicles);
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++)
        if (file->vehicles[i].settings->headlamp_shadows)
            sum = DIGEST_ADD(sum, file->settings.quality.lamp_shadows);
    return sum;
}

static bool have_same_past(const wold_playback *a, const wold_playback *b)
{
    return have_same_ground(a->file, b->file) && state_the_same(a->file, b->file, "stains", NULL) &&
           state_the_same(a->file, b->file, "ripples", NULL) &&
           digest_surroundings(a) == digest_surroundings(b);
}

static simulation *take_simulation(wold_playback *playback, wold_playback *before)
{
    simulation *sim = playback->simulation = before->simulation;
    before->simulation = NULL;
    sim->file = playback->file;
    memcpy(sim->scatters, playback->scatters, sizeof sim->scatters);
    return sim;
}

static wold_result go_on(wold_playback *playback, wold_playback *before)
{
    const wold_scene_file *file = playback->file;
    const simulation *sim = take_simulation(playback, before);
    if (digest_surroundings(playback) == digest_surroundings(before))
        return playback_set_targets(playback);
    if (sim->fleet)
        IO_TRY(wold_fleet_set_obstacles(sim->fleet, file->obstacles, file->obstacle_count));
    if (scene_has_wheels(file))
        IO_TRY(file->scatter_count > 0 ? bodies_push_plants(sim)
                                       : wold_scene_set_pushers(sim->scene, NULL, 0));
    return playback_set_targets(playback);
}

static wold_result add_simulation(builder *build)
{
    wold_playback *playback = build->playback;
    simulation *sim = playback->simulation = simulation_create(build->file, build->scene);
    if (!sim)
        return IO_OUT_OF_MEMORY(&build->file->source.to);
    memcpy(sim->scatters, playback->scatters, sizeof sim->scatters);
    IO_TRY(bodies_create(build, sim));
    return playback_start_simulation(playback);
}

/* Dirt dries from time 0. */
static wold_result set_dirt(const builder *build)
{
    const wold_scene_file *file = build->file;
    const double drying_s = file->settings.spoil.drying;
    if (drying_s != (build->before ? build->before->file->settings.spoil.drying : USUAL_DRYING_S)) {
        IO_TRY(wold_scene_set_time(build->scene, 0));
        IO_TRY(wold_dirt_set_drying(build->scene, (float)drying_s));
    }
    for (uint32_t i = 0; i < file->object_count; i++) {
        if (!file->objects[i].settings->dirt.given || builder_keeps_object(build, i))
            continue;
        IO_TRY(wold_scene_set_time(build->scene, 0));
        IO_TRY(playback_dirty_object(build->playback, i));
    }
    return WOLD_OK;
}

/* Until its first step, a simulation knows only what stands around its vehicles. */
static wold_result find_if_untouched(const builder *build, bool *is_untouched)
{
    simulation moved = *build->before->simulation;
    *is_untouched = false;
    if (moved.step > 0 || !have_same_quality(moved.file, build->file))
        return WOLD_OK;
    moved.file = build->file;
    memcpy(moved.scatters, build->playback->scatters, sizeof moved.scatters);
    digest met;
    IO_TRY(digest_starting_places(&moved, &met));
    *is_untouched = met == moved.met_at_start;
    return WOLD_OK;
}

static wold_result change_mud(builder *build)
{
    wold_playback *playback = build->playback, *before = build->before;
    const bool same_past = !before->has_failed && have_same_past(before, playback);
    bool goes_on =
        before->simulation && !before->has_failed && have_same_ground(before->file, build->file);
    if (goes_on && !same_past && !before->simulation->is_driven)
        IO_TRY(find_if_untouched(build, &goes_on));
    const bool keeps_bodies = before->simulation && scene_has_soil(build->file) &&
                              have_same_bodies(before->file, build->file) &&
                              have_same_quality(before->file, build->file);
    playback->marked_s = before->marked_s;
    if (before->simulation && !goes_on)
        IO_TRY(playback_hide_simulation(before));
    if (before->simulation && !goes_on && !keeps_bodies)
        bodies_remove(before->simulation);
    if (!same_past && (scene_leaves_marks(before->file) || scene_leaves_marks(build->file)))
        IO_TRY(playback_start_marks(playback));
    if (goes_on)
        return go_on(playback, before);
    if (keeps_bodies) {
        take_simulation(playback, before);
        return playback_start_simulation(playback);
    }
    return scene_has_soil(build->file) ? add_simulation(build) : WOLD_OK;
}

wold_result builder_set_mud(builder *build)
{
    wold_playback *playback = build->playback;
    IO_TRY(builder_set_water(build));
    IO_TRY(set_dirt(build));
    if (build->before) {
        memcpy(playback->eye_m, build->before->eye_m, sizeof playback->eye_m);
        playback->has_eye = build->before->has_eye;
        return change_mud(build);
    }
    if (scene_leaves_marks(build->file))
        IO_TRY(playback_start_marks(playback));
    return scene_has_soil(build->file) ? add_simulation(build) : WOLD_OK;
}
