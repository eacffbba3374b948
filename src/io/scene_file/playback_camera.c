/* The camera that a playback goes with, at its time. */
#include <stdlib.h>

#include "io/scene_file/calibration.h"
#include "io/scene_file/playback.h"

typedef struct other_camera {
    scene_camera chosen;
    camera_framing framing;
    struct other_camera *next;
} other_camera;

void playback_free_cameras(wold_playback *playback)
{
    while (playback->other_cameras) {
        other_camera *other = playback->other_cameras;
        playback->other_cameras = other->next;
        scene_free_camera(&other->chosen);
        free(other);
    }
}

const scene_camera *playback_camera_in_use(const wold_playback *playback)
{
    return playback->used_camera ? &playback->used_camera->chosen : &playback->file->camera;
}

static camera_framing *framing_in_use(wold_playback *playback)
{
    return playback->used_camera ? &playback->used_camera->framing : &playback->framing;
}

/* Choosing can take a search, and gives warnings, so a film does it once for each camera. */
static wold_result find_other_camera(wold_playback *playback, uint32_t index, other_camera **found)
{
    const wold_scene_file *file = playback->file;
    if (index >= file->info.cameras)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_INDEX,
                       "camera %u is not there: the scene has %u, counted from 0", index,
                       file->info.cameras);
    for (*found = playback->other_cameras; *found; *found = (*found)->next)
        if ((*found)->chosen.index == index)
            return WOLD_OK;
    other_camera *other = calloc(1, sizeof *other);
    if (!other)
        return IO_OUT_OF_MEMORY(&file->source.to);
    const wold_result result = scene_choose_other_camera(file, index, &other->chosen);
    if (result != WOLD_OK) {
        scene_free_camera(&other->chosen);
        free(other);
        return result;
    }
    other->next = playback->other_cameras;
    *found = playback->other_cameras = other;
    return WOLD_OK;
}

wold_result wold_playback_use_camera(wold_playback *playback, uint32_t index)
{
    if (!playback)
        return WOLD_ERROR_INVALID;
    other_camera *other = NULL;
    if (index != WOLD_CHOSEN_CAMERA)
        IO_TRY(find_other_camera(playback, index, &other));
    if (other == playback->used_camera)
        return WOLD_OK;
    playback->used_camera = other;
    return playback_show_soil(playback);
}

/* The keys that `camera` states still count. */
static wold_result follow_models_camera(const wold_playback *playback, const scene_camera *chosen,
                                        wold_camera_desc *camera)
{
    const playing_object *object = &playback->objects[chosen->of_model.track->index];
    wold_camera_desc own = wold_camera_defaults();
    IO_TRY(
        wold_prefab_locate_camera(object->prefab, object->placement, chosen->of_model.index, &own));
    const camera_settings *stated = &chosen->stated;
    memcpy(camera->position_m, own.position_m, sizeof own.position_m);
    if (!is_given(stated->look_at[0]))
        memcpy(camera->look_at_m, own.look_at_m, sizeof own.look_at_m);
    if (!is_given(stated->up[0]))
        memcpy(camera->up, own.up, sizeof own.up);
    return WOLD_OK;
}

static void watch_vehicle(const wold_playback *playback, const scene_camera *chosen,
                          wold_camera_desc *camera)
{
    const wold_transform *frame = &playback->objects[chosen->watched.track->index].frame;
    vector position = vector_of(camera->position_m);
    if (chosen->watched.goes_along)
        position = vector_add(vector_add(position, vector_of(frame->position_m), 1),
                              vector_of(chosen->watched.track->start.position_m), -1);
    const vector look_at = transform_point(frame, chosen->watched.point);
    memcpy(camera->position_m, position.at, sizeof camera->position_m);
    if (vector_has_direction(vector_add(look_at, position, -1)))
        memcpy(camera->look_at_m, look_at.at, sizeof camera->look_at_m);
}

wold_result wold_playback_camera(wold_playback *playback, float aspect, wold_camera_desc *camera)
{
    if (!playback)
        return WOLD_ERROR_INVALID;
    const wold_scene_file *file = playback->file;
    IO_TRY(scene_check_camera_request(file, aspect, camera));
    const scene_camera *chosen = playback_camera_in_use(playback);
    camera_framing *framing = framing_in_use(playback);
    const picture_shape picture = {aspect, playback->picture_rows};
    if (picture.aspect != framing->picture.aspect || picture.rows != framing->picture.rows)
        scene_frame_camera(file, &chosen->start, picture, &framing->camera);
    framing->picture = picture;
    playback->framed_aspect = aspect;
    framing->camera.struct_size = camera->struct_size;
    *camera = framing->camera;

    if (chosen->of_model.track) {
        IO_TRY(follow_models_camera(playback, chosen, camera));
    } else if (chosen->pointer.path.keys) {
        wold_transform base;
        IO_TRY(playback_locate_anchor(playback, &chosen->pointer.anchor, &base));
        flight_aim_camera(&chosen->pointer.path, &chosen->flight, chosen->up, &base,
                          playback->time_s, camera);
    }
    if (chosen->watched.track)
        watch_vehicle(playback, chosen, camera);
    return WOLD_OK;
}

wold_result wold_playback_aim_view(wold_playback *playback, float aspect, wold_view *view)
{
    if (!playback)
        return WOLD_ERROR_INVALID;
    const wold_scene_file *file = playback->file;
    picture_shape picture;
    IO_TRY(picture_of_view(file, view, aspect, &picture));
    const bool is_framed_anew =
        aspect != playback->framed_aspect || picture.rows != playback->picture_rows;
    playback->picture_rows = picture.rows;
    wold_camera_desc camera = wold_camera_defaults();
    IO_TRY(wold_playback_camera(playback, aspect, &camera));
    camera_framing *framing = framing_in_use(playback);
    IO_TRY(scene_check_lens(file, playback_camera_in_use(playback), picture, !framing->has_warned));
    framing->has_warned = true;
    const scene_track *target = file->dissolve_track;
    const wold_dissolve_desc dissolve =
        scene_dissolve(file, target ? &playback->objects[target->index].frame : NULL);
    IO_TRY(wold_view_set_camera(view, &camera));
    if (is_framed_anew)
        IO_TRY(playback_show_soil(playback));
    return wold_view_set_dissolve(view, &dissolve);
}
