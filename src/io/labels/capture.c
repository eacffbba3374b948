/* Notes what will have changed by the time that a frame's ids are back from the device. */
#include "io/common/desc.h"
#include "io/labels/labels.h"
#include "io/scene_file/mud.h"

static wold_result note_sky(wold_labels *labels)
{
    const wold_sky_desc *sky = wold_scene_file_sky(labels->file);
    labels->has_sky = sky != NULL;
    if (!sky)
        return WOLD_OK;
    labels->sky = *sky;
    labels->sky.site.unix_time_s += labels->time_s * sky->time_rate;
    labels->heavens = wold_ephemeris_defaults();
    IO_TRY(wold_ephemeris_compute(&labels->sky.site, labels->log, &labels->heavens));
    if (sky->fixed_sun)
        labels->heavens.sun = (wold_body){.azimuth_deg = sky->sun_azimuth_deg,
                                          .elevation_deg = sky->sun_elevation_deg};
    return WOLD_OK;
}

static wold_result note_track(wold_labels *labels, const scene_track *track)
{
    moved_track *moved = io_list_add(&labels->tracks, 1, sizeof *moved);
    if (!moved)
        return IO_OUT_OF_MEMORY(&labels->file->source.to);
    *moved = (moved_track){track->index, labels->playback->objects[track->index].frame};
    return WOLD_OK;
}

/* The vehicles' tracks are the first. */
static wold_result note_tracks(wold_labels *labels)
{
    const wold_playback *playback = labels->playback;
    for (uint32_t i = 0; i < labels->file->settings.vehicles.count; i++)
        IO_TRY(note_track(labels, labels->file->vehicles[i].track));
    for (uint32_t i = 0; i < playback->changing_count; i++)
        if (playback->changing[i]->moves)
            IO_TRY(note_track(labels, playback->changing[i]));
    return WOLD_OK;
}

static wold_result note_wheels(wold_labels *labels)
{
    const uint32_t count = labels->file->settings.wheels.count;
    wold_transform *hubs = io_list_add(&labels->hubs, count, sizeof *hubs);
    if (!hubs)
        return IO_OUT_OF_MEMORY(&labels->file->source.to);
    for (uint32_t i = 0; i < count; i++)
        hubs[i] = playback_wheel_hub(labels->playback, i);
    return WOLD_OK;
}

static wold_result note_nodes(wold_labels *labels)
{
    const wold_scene_file *file = labels->file;
    const scene_track *track =
        file->id_per_node && file->object_count > 0 ? file->objects[0].track : NULL;
    if (!track || (!track->moves && track->timeline.count == 0))
        return WOLD_OK;
    const uint32_t count = wold_model_get_scene(track->model, file->objects[0].scene)->object_count;
    wold_transform *frames = io_list_add(&labels->nodes, count, sizeof *frames);
    if (!frames)
        return IO_OUT_OF_MEMORY(&file->source.to);
    for (uint32_t i = 0; i < count; i++)
        IO_TRY(locate_group(labels->playback, i, &frames[i]));
    return WOLD_OK;
}

static wold_result note_all(wold_labels *labels, const wold_view *view)
{
    const wold_scene_file *file = labels->file;
    IO_TRY(wold_view_calibration(view, &labels->camera));
    const uint32_t camera =
        labels->desc.camera == WOLD_CHOSEN_CAMERA ? file->camera.index : labels->desc.camera;
    const char *name = wold_scene_file_camera_name(file, camera);
    IO_TRY(labels_keep_name(labels, name && name[0] ? name : NULL, &labels->camera_name));
    IO_TRY(note_sky(labels));
    IO_TRY(note_tracks(labels));
    IO_TRY(note_wheels(labels));
    return note_nodes(labels);
}

static wold_result read_desc(const wold_scene_file *file, const wold_labels_desc *given,
                             wold_labels_desc *desc)
{
    const io_reporter *to = &file->source.to;
    *desc = wold_labels_defaults();
    IO_TRY(io_overlay_desc(to, desc, given, "wold_labels_defaults"));
    if (!(desc->fps > 0 && isfinite(desc->fps)))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE, "the labels' fps must be above 0, not %g",
                       desc->fps);
    if (desc->camera != WOLD_CHOSEN_CAMERA && desc->camera >= file->info.cameras)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX,
                       "camera %u is not there: the file has %u, counted from 0", desc->camera,
                       file->info.cameras);
    return WOLD_OK;
}

wold_result wold_labels_capture(wold_playback *playback, const wold_view *view,
                                const wold_labels_desc *desc, wold_labels **labels)
{
    if (labels)
        *labels = NULL;
    if (!playback)
        return WOLD_ERROR_INVALID;
    const wold_scene_file *file = playback->file;
    if (!view || !labels)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "labels need a view, and a place for the result");
    wold_labels_desc full;
    IO_TRY(read_desc(file, desc, &full));
    wold_labels *made = malloc(sizeof *made);
    if (!made)
        return IO_OUT_OF_MEMORY(&file->source.to);
    *made = (wold_labels){.playback = playback,
                          .file = file,
                          .log = file->source.to.log,
                          .desc = full,
                          .time_s = playback->time_s,
                          .camera = wold_calibration_defaults(),
                          .first_person_fov_y_deg = (float)file->settings.first_person.fov_y};
    const wold_result result = note_all(made, view);
    if (result == WOLD_OK)
        *labels = made;
    else
        wold_labels_destroy(made);
    return result;
}

void wold_labels_destroy(wold_labels *labels)
{
    if (!labels)
        return;
    free(labels->tracks.items);
    free(labels->hubs.items);
    free(labels->nodes.items);
    free(labels->names.items);
    free(labels->objects.items);
    free(labels->things.items);
    free(labels->scatters.items);
    free(labels->plants.items);
    free(labels);
}
