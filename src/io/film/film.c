/* Each frame is a still, whose motion starts at the frame before. */
#include <stdlib.h>

#include "io/common/desc.h"
#include "io/film/internal.h"

#define LEAST_FPS 1e-6
#define MOST_FPS 1e6

static wold_result check_cameras(const wold_scene_file *file, const wold_film_desc *desc)
{
    const io_reporter *to = &file->source.to;
    if (desc->camera_count > WOLD_MAX_FILM_CAMERAS)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_LIMIT, "the film has %u cameras, and the limit is %d",
                       desc->camera_count, WOLD_MAX_FILM_CAMERAS);
    if (desc->camera_count && !desc->cameras)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the film's `cameras` is null");
    for (uint32_t i = 0; i < desc->camera_count; i++)
        if (desc->cameras[i] != WOLD_CHOSEN_CAMERA && desc->cameras[i] >= file->info.cameras)
            return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX,
                           "camera %u is not there: the file has %u, counted from 0",
                           desc->cameras[i], file->info.cameras);
    return WOLD_OK;
}

static wold_result check_desc(const wold_scene_file *file, const wold_film_desc *desc)
{
    const io_reporter *to = &file->source.to;
    if (!isfinite(desc->start_s))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE, "the film's start_s must be finite");
    if (!(desc->fps >= LEAST_FPS && desc->fps <= MOST_FPS))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE, "the film's fps must be %g to %g, not %g",
                       LEAST_FPS, MOST_FPS, desc->fps);
    if (desc->width < 1 || desc->width > WOLD_MAX_VIEW_SIZE || desc->height < 1 ||
        desc->height > WOLD_MAX_VIEW_SIZE)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "the film is %ux%u, and a side must be 1 to %d pixels", desc->width,
                       desc->height, WOLD_MAX_VIEW_SIZE);
    if (desc->samples < 1 || desc->samples > WOLD_MAX_SAMPLES)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE, "the film's samples must be 1 to %d, not %u",
                       WOLD_MAX_SAMPLES, desc->samples);
    if (desc->outputs >> TAKE_OUTPUTS || !take_outputs(desc))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "a film needs labels, or wold_output values joined by |, and %u is not that",
                       desc->outputs);
    return check_cameras(file, desc);
}

static wold_result start(wold_film *film)
{
    IO_TRY(metering_start(film));
    return film_build(film);
}

wold_result wold_film_create(const wold_scene_file *file, wold_renderer *renderer,
                             const wold_film_desc *desc, wold_film **film)
{
    if (film)
        *film = NULL;
    if (!file)
        return WOLD_ERROR_INVALID;
    const io_reporter *to = &file->source.to;
    if (!renderer || !film)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "a film needs a renderer and a place for the result");
    wold_film_desc full = wold_film_defaults();
    IO_TRY(io_overlay_desc(to, &full, desc, "wold_film_defaults"));
    IO_TRY(check_desc(file, &full));
    wold_film *made = calloc(1, sizeof *made);
    if (!made)
        return IO_OUT_OF_MEMORY(to);
    made->file = file;
    made->renderer = renderer;
    made->desc = full;
    made->desc.cameras = NULL;
    made->desc.camera_count = full.camera_count ? full.camera_count : 1;
    for (uint32_t i = 0; i < made->desc.camera_count; i++)
        made->cameras[i].index = full.camera_count ? full.cameras[i] : WOLD_CHOSEN_CAMERA;
    const wold_result result = start(made);
    if (result == WOLD_OK)
        *film = made;
    else
        wold_film_destroy(made);
    return result;
}

/* The place in the list that is after so many takes. */
static wold_take **link_after(wold_film *film, uint32_t count)
{
    wold_take **link = &film->oldest;
    for (uint32_t i = 0; i < count; i++)
        link = &(*link)->next;
    return link;
}

static void drop_takes_after(wold_film *film, uint32_t count)
{
    wold_take **link = link_after(film, count);
    while (*link) {
        wold_take *take = *link;
        *link = take->next;
        if (take->view && take->ticket.generation)
            wold_view_release(take->view, take->ticket);
        wold_take_destroy(take);
    }
    film->pending_count = count;
}

void wold_film_destroy(wold_film *film)
{
    if (!film)
        return;
    drop_takes_after(film, 0);
    film_strike(film);
    metering_stop(film);
    free(film);
}

static wold_result draw_take(wold_film *film, uint32_t camera_number, uint32_t frame)
{
    film_camera *camera = &film->cameras[camera_number];
    IO_TRY(film_aim(film, camera, camera->view));
    IO_TRY(meter_set_view(film, camera, frame));
    wold_take *take = calloc(1, sizeof *take);
    if (!take)
        return IO_OUT_OF_MEMORY(&film->file->source.to);
    *link_after(film, film->pending_count++) = take;
    take->view = camera->view;
    take->info = (wold_take_info){.struct_size = sizeof take->info,
                                  .frame = frame,
                                  .camera = camera_number,
                                  .time_s = film_time_s(film, frame)};

    wold_frame_desc still = wold_frame_defaults();
    still.still_samples = film->desc.samples;
    still.outputs = take_outputs(&film->desc);
    still.elapsed_s = (float)(1 / film->desc.fps);
    IO_TRY(wold_view_draw(camera->view, &still, &take->ticket));
    if (!film->desc.labels)
        return WOLD_OK;
    wold_labels_desc labels = wold_labels_defaults();
    labels.frame = frame;
    labels.camera = camera->index;
    labels.fps = film->desc.fps;
    return wold_labels_capture(film->playback, camera->view, &labels, &take->labels);
}

/* Times are gone to in their order, since going back would start the simulations again. */
static wold_result draw_takes(wold_film *film, uint32_t frame)
{
    IO_TRY(meters_catch_up(film, frame));
    IO_TRY(film_go_to(film, (int64_t)frame - 1));
    for (uint32_t i = 0; i < film->desc.camera_count; i++) {
        IO_TRY(film_aim(film, &film->cameras[i], film->cameras[i].view));
        wold_view_start_motion(film->cameras[i].view);
    }
    IO_TRY(film_go_to(film, frame));
    for (uint32_t i = 0; i < film->desc.camera_count; i++)
        IO_TRY(draw_take(film, i, frame));
    return WOLD_OK;
}

static wold_result check_frame(const wold_film *film, uint32_t frame)
{
    if (!film)
        return WOLD_ERROR_INVALID;
    if (frame > WOLD_MAX_FILM_FRAME)
        return IO_FAIL(&film->file->source.to, WOLD_DIAGNOSTIC_LIMIT,
                       "frame %u is past the last that a film can have, %d", frame,
                       WOLD_MAX_FILM_FRAME);
    return WOLD_OK;
}

wold_result wold_film_approach(wold_film *film, uint32_t frame, uint32_t *left)
{
    if (left)
        *left = 0;
    IO_TRY(check_frame(film, frame));
    if (!left)
        return IO_FAIL(&film->file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the place for the steps that are left is null");
    return film_go_towards(film, meters_first_stop(film, frame), left);
}

wold_result wold_film_draw(wold_film *film, uint32_t frame)
{
    IO_TRY(check_frame(film, frame));
    const uint32_t count_before = film->pending_count;
    const wold_result result = draw_takes(film, frame);
    if (result != WOLD_OK)
        drop_takes_after(film, count_before);
    return result;
}

uint32_t wold_film_pending(const wold_film *film)
{
    return film ? film->pending_count : 0;
}

wold_result wold_film_collect(wold_film *film, wold_take **take)
{
    if (take)
        *take = NULL;
    if (!film)
        return WOLD_ERROR_INVALID;
    const io_reporter *to = &film->file->source.to;
    if (!take)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the place for the take is null");
    wold_take *oldest = film->oldest;
    if (!oldest)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "no take is pending: draw a frame first");
    film->oldest = oldest->next;
    film->pending_count--;
    take_develop(oldest, &film->desc, to);
    const wold_result result = oldest->result;
    if (result == WOLD_OK)
        *take = oldest;
    else
        wold_take_destroy(oldest);
    return result;
}

wold_view *wold_film_view(wold_film *film, uint32_t camera)
{
    return film && camera < film->desc.camera_count ? film->cameras[camera].view : NULL;
}

wold_playback *wold_film_playback(wold_film *film)
{
    return film ? film->playback : NULL;
}
