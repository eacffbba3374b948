/* A film, its cameras and their meters. */
#ifndef WOLD_IO_FILM_INTERNAL_H
#define WOLD_IO_FILM_INTERNAL_H

#include "io/film/blend.h"
#include "io/film/take.h"
#include "io/scene_file/contents.h"

#define NO_FRAME (-2) /* the first frame's motion starts at -1 */

typedef struct reading {
    int64_t number; /* on the grid */
    bool is_taken;
    float ev100, focus_per_m;
} reading;

/* Draws small pictures from a camera, and keeps the last that it has read from them. */
typedef struct meter {
    wold_view *view;
    reading readings[KEPT_READINGS];
    reading *awaited; /* null, or the one that `ticket` will give */
    wold_ticket ticket;
} meter;

/* What all of a film's meters go by. Lengths count readings; 0 where nothing is metered. */
typedef struct metering {
    reading_grid grid;
    uint32_t brightening_length, darkening_length, focus_length;
    uint32_t width, height;
    bool is_time_lapse;
    wold_exposure_desc exposure;
    wold_post_desc post; /* it owns the texture */
    float *depths_m;     /* room for a picture's, if it focuses */
} metering;

typedef struct film_camera {
    uint32_t index; /* in the file */
    wold_view *view;
    meter meter;
} film_camera;

struct wold_film {
    const wold_scene_file *file;
    wold_film_desc desc; /* without `cameras`, and with at least one counted */
    wold_renderer *renderer;
    wold_scene *scene; /* null if building it anew has failed */
    wold_playback *playback;
    int64_t frame;   /* whose time the playback is at, or NO_FRAME */
    bool has_passed; /* that frame: it has been stepped to, but its things are not in place */
    metering metering;
    film_camera cameras[WOLD_MAX_FILM_CAMERAS];
    wold_take *oldest; /* of those that are pending, each of which has the next */
    uint32_t pending_count;
};

static inline float film_aspect(const wold_film *film)
{
    return (float)film->desc.width / (float)film->desc.height;
}

/* The one expression for it, so that a frame is at the same time as a start of motion. */
static inline double film_time_s(const wold_film *film, int64_t frame)
{
    return film->desc.start_s + (double)frame / film->desc.fps;
}

/* Gives one of the camera's views its aim, at the playback's time. */
static inline wold_result film_aim(const wold_film *film, const film_camera *camera,
                                   wold_view *view)
{
    IO_TRY(wold_playback_use_camera(film->playback, camera->index));
    return wold_playback_aim_view(film->playback, film_aspect(film), view);
}

/* route.c */

/* Each makes or destroys the scene, the playback and all views. The second accepts any state. */
wold_result film_build(wold_film *film);
void film_strike(wold_film *film);

/* Sets the playback to a frame's time. It may build anew, and then develops the pending takes. */
wold_result film_go_to(wold_film *film, int64_t frame);

/* Passes one of the frames on the way to that one, if any, and counts the others. */
wold_result film_go_towards(wold_film *film, int64_t frame, uint32_t *left);

/* meter.c */

/* For a film's whole life. */
wold_result metering_start(wold_film *film);
void metering_stop(wold_film *film);

/* Gives the meter a view of the film's new scene, if the file has anything to meter. */
wold_result meter_build(const wold_film *film, meter *m);

/* Waits for the reading that is under way, if any. Readings outlast the view. */
wold_result meter_finish(const metering *plan, meter *m);

/* The earliest frame that drawing this one goes to: for a reading, or to start its motion. */
int64_t meters_first_stop(wold_film *film, uint32_t frame);

/* Takes the readings that a frame lacks from earlier frames, going to each one's time in turn. */
wold_result meters_catch_up(wold_film *film, uint32_t frame);

/* At the frame's own time, with the camera in use: takes its reading if one is due, and gives the
 * camera's view its exposure and its focus. */
wold_result meter_set_view(wold_film *film, film_camera *camera, uint32_t frame);

#endif
