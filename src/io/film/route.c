/* Brings a film's scene to a frame, always by the same road.
 *
 * Most of a scene follows from the time. But dirt, spray, ripples and bent plants also depend, in
 * their last bits and in their order, on the times that a playback has stopped at. So a file that
 * has any of them stops at every frame, drawn or not, and goes back only by way of a new scene. */
#include "io/film/internal.h"
#include "io/scene_file/mud.h"
#include "io/scene_file/playback.h"

static wold_result build(wold_film *film)
{
    IO_TRY(wold_scene_file_play(film->file, film->renderer, &film->scene, &film->playback));
    for (uint32_t i = 0; i < film->desc.camera_count; i++) {
        film_camera *camera = &film->cameras[i];
        IO_TRY(wold_view_create(film->scene, film->desc.width, film->desc.height, &camera->view));
        IO_TRY(wold_scene_file_configure_view(film->file, film_aspect(film), camera->view));
        IO_TRY(meter_build(film, &camera->meter));
    }
    return WOLD_OK;
}

wold_result film_build(wold_film *film)
{
    film->frame = NO_FRAME;
    const wold_result result = build(film);
    if (result != WOLD_OK)
        film_strike(film);
    return result;
}

void film_strike(wold_film *film)
{
    wold_playback_destroy(film->playback);
    wold_scene_destroy(film->scene);
    film->playback = NULL;
    film->scene = NULL;
    for (uint32_t i = 0; i < film->desc.camera_count; i++)
        film->cameras[i].view = film->cameras[i].meter.view = NULL;
}

static wold_result build_anew(wold_film *film)
{
    for (wold_take *take = film->oldest; take; take = take->next)
        take_develop(take, &film->desc, &film->file->source.to);
    for (uint32_t i = 0; i < film->desc.camera_count; i++)
        IO_TRY(meter_finish(&film->metering, &film->cameras[i].meter));
    film_strike(film);
    return film_build(film);
}

/* Drawing sums up how far dirt has dried, and ends old stains. Setting the drying time does too,
 * so a frame that is passed leaves them as one that is drawn. */
static wold_result stop_at(const wold_film *film, int64_t frame, bool is_last)
{
    const double time_s = film_time_s(film, frame);
    IO_TRY(is_last ? wold_playback_set_time(film->playback, time_s)
                   : playback_pass_time(film->playback, time_s));
    return scene_leaves_marks(film->file)
               ? wold_dirt_set_drying(film->scene, (float)film->file->settings.spoil.drying)
               : WOLD_OK;
}

static wold_result get_before(wold_film *film, int64_t frame)
{
    const bool is_beyond = film->frame > frame || (film->frame == frame && film->has_passed);
    return !film->scene || (is_beyond && scene_leaves_marks(film->file)) ? build_anew(film)
                                                                         : WOLD_OK;
}

static wold_result step_to(wold_film *film, int64_t frame, bool passes)
{
    const int64_t first = scene_leaves_marks(film->file) ? film->frame + 1 : frame;
    film->frame = INT64_MAX; /* after a failure, every way is back */
    for (int64_t stop = first; stop <= frame; stop++)
        IO_TRY(stop_at(film, stop, stop == frame && !passes));
    film->frame = frame;
    film->has_passed = passes;
    return WOLD_OK;
}

wold_result film_go_to(wold_film *film, int64_t frame)
{
    IO_TRY(get_before(film, frame));
    return frame == film->frame ? WOLD_OK : step_to(film, frame, false);
}

wold_result film_go_towards(wold_film *film, int64_t frame, uint32_t *left)
{
    IO_TRY(get_before(film, frame));
    if (!scene_leaves_marks(film->file) || film->frame + 1 >= frame)
        return WOLD_OK;
    IO_TRY(step_to(film, film->frame + 1, true));
    *left = (uint32_t)(frame - 1 - film->frame);
    return WOLD_OK;
}
