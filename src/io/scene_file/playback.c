/* Sets a built scene to a time. */
#include "io/scene_file/playback.h"

#include <stdlib.h>

#include "io/scene_file/simulation.h"

wold_playback *playback_create(const wold_scene_file *file)
{
    wold_playback *playback = malloc(sizeof *playback);
    if (!playback)
        return NULL;
    const size_t track_room = (size_t)file->track_count + 1;
    *playback = (wold_playback){
        .file = file,
        .prefabs = calloc((size_t)file->info.models + 1, sizeof *playback->prefabs),
        .prefab_count = file->info.models,
        .placed = calloc((size_t)file->object_count + 1, sizeof *playback->placed),
        .cached = calloc((size_t)file->object_count + 1, sizeof *playback->cached),
        .all_lights = calloc((size_t)file->settings.lights.count + 1, sizeof *playback->all_lights),
        .decals = calloc((size_t)file->settings.decals.count + 1, sizeof *playback->decals),
        .objects = calloc(track_room, sizeof *playback->objects),
        .changing = calloc(track_room, sizeof *playback->changing),
        .lights = calloc((size_t)file->settings.lights.count + 1, sizeof *playback->lights),
        .emitters = calloc((size_t)file->settings.emitters.count + 1, sizeof *playback->emitters),
        .marked_s = -INFINITY,
        .picture_rows = USUAL_ROWS};
    if (!playback->prefabs || !playback->placed || !playback->cached || !playback->all_lights ||
        !playback->objects || !playback->decals || !playback->changing || !playback->lights ||
        !playback->emitters) {
        wold_playback_destroy(playback);
        return NULL;
    }
    for (uint32_t i = 0; i < file->track_count; i++) {
        const scene_track *track = file->tracks[i];
        playback->objects[i].frame = track->start;
        if (!track->is_vehicle && (track->moves || track->timeline.count > 0))
            playback->changing[playback->changing_count++] = track;
    }
    return playback;
}

void wold_playback_destroy(wold_playback *playback)
{
    if (!playback)
        return;
    simulation_destroy(playback->simulation);
    for (uint32_t i = 0; playback->prefabs && i < playback->prefab_count; i++)
        wold_prefab_destroy(playback->prefabs[i]);
    if (playback->panorama.generation != 0)
        wold_texture_destroy(wold_scene_renderer(playback->scene), playback->panorama);
    for (uint32_t i = 0; i < playback->ground_texture_count; i++)
        if (playback->ground_textures[i].pixels)
            wold_texture_destroy(wold_scene_renderer(playback->scene),
                                 playback->ground_textures[i].texture);
    for (uint32_t i = 0; i < playback->cached_count; i++)
        wold_cache_player_destroy(playback->placed[playback->cached[i]].player);
    free(playback->id_owners);
    playback_free_cameras(playback);
    free(playback->cached);
    free(playback->prefabs);
    free(playback->placed);
    free(playback->all_lights);
    free(playback->decals);
    free(playback->objects);
    free(playback->changing);
    free(playback->lights);
    free(playback->emitters);
    free(playback);
}

wold_result playback_locate_anchor(const wold_playback *playback, const scene_anchor *anchor,
                                   wold_transform *base)
{
    *base = wold_transform_identity();
    if (!anchor->track)
        return WOLD_OK;
    const playing_object *object = &playback->objects[anchor->track->index];
    if (!anchor->has_joint || anchor->track->timeline.count == 0) {
        *base = anchor_frame_unposed(anchor, &object->frame);
        return WOLD_OK;
    }
    wold_transform joint;
    if (object->prefab) {
        IO_TRY(wold_prefab_locate_node(object->prefab, object->placement, anchor->joint, &joint));
    } else {
        const wold_model_pose_desc pose = pose_of_blend(&object->blend);
        IO_TRY(wold_model_locate_node(anchor->track->model, &pose, anchor->joint,
                                      playback->file->source.to.log, &joint));
        joint = wold_transform_combine(&object->frame, &joint);
    }
    *base = anchor_frame(anchor, &joint);
    return WOLD_OK;
}

wold_result playback_place_object(wold_playback *playback, const scene_track *track,
                                  const wold_transform *frame)
{
    playing_object *object = &playback->objects[track->index];
    if (transforms_equal(frame, &object->frame))
        return WOLD_OK;
    if (object->prefab) {
        IO_TRY(wold_prefab_move(object->prefab, playback->scene, object->placement, frame));
    } else if (object->player) {
        IO_TRY(wold_cache_player_move(object->player, frame));
    } else if (!track->is_hidden) {
        const wold_transform sized = scene_sized(track->settings, frame);
        IO_TRY(wold_instance_move(playback->scene, object->instance, &sized));
    }
    object->frame = *frame;
    return WOLD_OK;
}

static wold_result move_object(wold_playback *playback, const scene_track *track)
{
    wold_transform base;
    IO_TRY(playback_locate_anchor(playback, &track->anchor, &base));
    const wold_transform frame = track_frame(track, &base, playback->time_s);
    return playback_place_object(playback, track, &frame);
}

static wold_result pose_object(wold_playback *playback, const scene_track *track)
{
    playing_object *object = &playback->objects[track->index];
    const clip_blend blend = timeline_at(&track->timeline, playback->time_s);
    if (blends_equal(&blend, &object->blend))
        return WOLD_OK;
    const wold_model_pose_desc pose = pose_of_blend(&blend);
    if (object->prefab)
        IO_TRY(wold_prefab_pose(object->prefab, playback->scene, object->placement, &pose));
    object->blend = blend;
    return WOLD_OK;
}

static wold_result move_light(wold_playback *playback, playing_light *light)
{
    const wold_scene_file *file = playback->file;
    const scene_pointer *pointer = &file->light_pointers[light->index];
    const light_settings *settings = file->settings.lights.values;
    wold_transform base;
    IO_TRY(playback_locate_anchor(playback, &pointer->anchor, &base));
    wold_light_desc desc = light->desc;
    pointer_aim_light(pointer, &settings[light->index], &base, playback->time_s, &desc);
    if (pointer->watched) {
        const vector way = vector_add(
            transform_point(&playback->objects[pointer->watched->index].frame, WATCHED_POINT),
            vector_of(desc.position_m), -1);
        if (vector_has_direction(way))
            floats_of(desc.direction, vector_unit(way).at, 3);
    }
    if (vector_equals(vector_of(desc.position_m), vector_of(light->desc.position_m)) &&
        vector_equals(vector_of_floats(desc.direction), vector_of_floats(light->desc.direction)))
        return WOLD_OK;
    IO_TRY(wold_light_set(playback->scene, light->light, &desc));
    light->desc = desc;
    return WOLD_OK;
}

static wold_result move_benders(const wold_playback *playback)
{
    const wold_scene_file *file = playback->file;
    wold_bender benders[WOLD_MAX_BENDERS];
    for (uint32_t i = 0; i < file->bender_count; i++) {
        const scene_track *track = file->benders[i];
        memcpy(benders[i].center_m, playback->objects[track->index].frame.position_m,
               sizeof benders[i].center_m);
        benders[i].radius_m = track->settings->bends_grass;
    }
    uint32_t count = file->bender_count;
    playback_list_benders(playback, benders, &count);
    return count > 0 ? wold_scene_set_benders(playback->scene, benders, count) : WOLD_OK;
}

static wold_result play_cache(const wold_playback *playback, uint32_t object)
{
    const cache_settings *cache = &playback->file->objects[object].settings->cache;
    return wold_cache_player_set_time(
        playback->placed[object].player,
        cache->offset + cache->speed * (playback->time_s - cache->start), cache->loop);
}

wold_result wold_playback_set_time(wold_playback *playback, double time_s)
{
    if (!playback)
        return WOLD_ERROR_INVALID;
    IO_TRY(playback_pass_time(playback, time_s));
    for (uint32_t i = 0; i < playback->changing_count; i++) {
        const scene_track *track = playback->changing[i];
        if (track->moves)
            IO_TRY(move_object(playback, track));
        if (track->timeline.count > 0)
            IO_TRY(pose_object(playback, track));
    }
    for (uint32_t i = 0; i < playback->cached_count; i++)
        IO_TRY(play_cache(playback, playback->cached[i]));
    for (uint32_t i = 0; i < playback->light_count; i++)
        IO_TRY(move_light(playback, &playback->lights[i]));
    for (uint32_t i = 0; i < playback->emitter_count; i++)
        IO_TRY(playback_move_emitter(playback, &playback->emitters[i]));
    IO_TRY(playback_show_soil(playback));
    return playback->file->settings.terrain.grass.given ? move_benders(playback) : WOLD_OK;
}
