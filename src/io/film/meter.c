/* Meters exposure and focus from small pictures, for blend.h. */
#include <stdlib.h>

#include "io/film/internal.h"
#include "io/scene_file/view.h"

enum {
    METERED_SIDE_PX = 128,
    METERED_FOG_COLUMNS = 32,
    METERED_SHADOW_PX = 1024
};

static const double focusing_s = 0.2;     /* as a live view's */
static const double focused_share = 0.01; /* of the picture's height, to each side of its middle */
static const float least_time_lapse = 10; /* below this rate, the sky cannot outrun the exposure */

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static uint32_t longest_length(const metering *plan)
{
    return larger(larger(plan->brightening_length, plan->darkening_length), plan->focus_length);
}

/* An exposure that follows at once is the picture's own, and needs no meter. */
static void plan_exposure(const wold_scene_file *file, metering *plan)
{
    const wold_exposure_desc *exposure = &plan->exposure;
    if (exposure->mode != WOLD_EXPOSURE_METERED ||
        (exposure->adaptation_s == 0 && exposure->dark_adaptation_s == 0))
        return;
    plan->brightening_length = blend_length(plan->grid, exposure->adaptation_s);
    plan->darkening_length = blend_length(plan->grid, exposure->dark_adaptation_s);
    const wold_sky_desc *sky = wold_scene_file_sky(file);
    plan->is_time_lapse = sky && !sky->fixed_sun && fabsf(sky->time_rate) >= least_time_lapse;
    /* Only one lag can be made up for. */
    if (plan->is_time_lapse)
        plan->darkening_length = plan->brightening_length;
}

static wold_result plan_focus(const wold_film *film, metering *plan)
{
    plan->post = film->file->post.desc;
    if (plan->post.f_number == 0 || plan->post.focus_distance_m > 0)
        return WOLD_OK;
    plan->focus_length = blend_length(plan->grid, focusing_s);
    plan->depths_m = malloc((size_t)plan->width * plan->height * sizeof *plan->depths_m);
    if (!plan->depths_m)
        return IO_OUT_OF_MEMORY(&film->file->source.to);
    return film->file->post.dirt
               ? scene_upload_dirt(film->file, film->renderer, &plan->post.lens_dirt_texture)
               : WOLD_OK;
}

/* With the file's other settings, it needs no pipelines of its own. */
wold_result meter_build(const wold_film *film, meter *m)
{
    const metering *plan = &film->metering;
    if (!longest_length(plan))
        return WOLD_OK;
    IO_TRY(wold_view_create(film->scene, plan->width, plan->height, &m->view));
    IO_TRY(wold_scene_file_configure_view(film->file, film_aspect(film), m->view));
    wold_quality_desc quality = scene_quality(film->file);
    quality.fog_columns = METERED_FOG_COLUMNS;
    wold_shadows_desc shadows = scene_shadows(film->file);
    shadows.cascade_px = smaller(shadows.cascade_px, METERED_SHADOW_PX);
    shadows.atlas_px = smaller(shadows.atlas_px, 2 * METERED_SHADOW_PX);
    wold_post_desc post = wold_post_defaults();
    post.bloom = 0;
    /* A held tool takes no focus. */
    wold_first_person_desc first_person = wold_first_person_defaults();
    first_person.hidden = true;
    if (plan->focus_length)
        IO_TRY(wold_view_set_first_person(m->view, &first_person));
    IO_TRY(wold_view_set_quality(m->view, &quality));
    IO_TRY(wold_view_set_shadows(m->view, &shadows));
    return wold_view_set_post(m->view, &post);
}

wold_result metering_start(wold_film *film)
{
    metering *plan = &film->metering;
    const double scale =
        fmin((double)METERED_SIDE_PX / larger(film->desc.width, film->desc.height), 1);
    plan->width = (uint32_t)fmax(round(film->desc.width * scale), 1);
    plan->height = (uint32_t)fmax(round(film->desc.height * scale), 1);
    plan->grid = grid_for(film->desc.fps);
    plan->exposure = scene_exposure(film->file);
    plan_exposure(film->file, plan);
    return plan_focus(film, plan);
}

void metering_stop(wold_film *film)
{
    metering *plan = &film->metering;
    if (plan->post.lens_dirt_texture.generation)
        wold_texture_destroy(film->renderer, plan->post.lens_dirt_texture);
    free(plan->depths_m);
}

/* Of the nearest thing in the picture's middle. */
static float focus_per_m(const metering *plan)
{
    const uint32_t reach_px = (uint32_t)(focused_share * plan->height);
    const uint32_t last_x = smaller(plan->width / 2 + reach_px, plan->width - 1);
    float nearest_m = INFINITY;
    for (uint32_t y = (plan->height - 1) / 2 - reach_px; y <= plan->height / 2 + reach_px; y++)
        for (uint32_t x = plan->width - 1 - last_x; x <= last_x; x++)
            nearest_m = fminf(nearest_m, plan->depths_m[(size_t)y * plan->width + x]);
    return nearest_m > 0 ? 1 / nearest_m : 0;
}

/* A meter has one picture under way at most, so the view's statistics are that one's. */
static wold_result read_picture(const metering *plan, const meter *from, reading *into)
{
    IO_TRY(wold_view_read_ev100(from->view, from->ticket, &into->ev100));
    wold_stats stats = wold_stats_defaults();
    IO_TRY(wold_view_stats(from->view, &stats));
    into->ev100 = stats.metered_ev100;
    if (!plan->focus_length)
        return WOLD_OK;
    IO_TRY(wold_view_read(from->view, from->ticket, WOLD_OUTPUT_DEPTH, plan->depths_m,
                          (size_t)plan->width * plan->height * sizeof *plan->depths_m));
    into->focus_per_m = focus_per_m(plan);
    return WOLD_OK;
}

wold_result meter_finish(const metering *plan, meter *m)
{
    if (!m->awaited)
        return WOLD_OK;
    const wold_result result = read_picture(plan, m, m->awaited);
    wold_view_release(m->view, m->ticket);
    m->awaited->is_taken = result == WOLD_OK;
    m->awaited = NULL;
    return result;
}

/* Before the film, all is as at its start, but for the sky of a time-lapse. */
static int64_t own_number(const metering *plan, int64_t number)
{
    return number < 0 && !plan->is_time_lapse ? 0 : number;
}

/* Those before the film are taken where its motion starts, so that the time need not go back. */
static int64_t frame_of(const metering *plan, int64_t number)
{
    return number < 0 ? -1 : number * plan->grid.spacing;
}

static reading *place_of(meter *m, int64_t number)
{
    return &m->readings[(number + KEPT_READINGS) % KEPT_READINGS];
}

static bool has_reading(meter *m, int64_t number)
{
    const reading *kept = place_of(m, number);
    return kept->is_taken && kept->number == number;
}

static wold_result draw_picture(const wold_film *film, meter *m)
{
    wold_frame_desc desc = wold_frame_defaults();
    desc.still_samples = 1;
    /* Radiance is shaded by other pipelines, which the film then has anyway. */
    desc.outputs = WOLD_OUTPUT_COLOR | (film->desc.outputs & WOLD_OUTPUT_RADIANCE) |
                   (film->metering.focus_length ? WOLD_OUTPUT_DEPTH : 0);
    wold_view_reset(m->view);
    return wold_view_draw(m->view, &desc, &m->ticket);
}

/* A sunset of a few seconds would leave the exposure stops behind. So the meter sees the sun where
 * it will be by the time that this reading counts. */
static wold_result draw_under_later_sky(const wold_film *film, meter *m, int64_t number)
{
    const metering *plan = &film->metering;
    const double early_s =
        (double)(number * plan->grid.spacing - frame_of(plan, number)) / film->desc.fps;
    wold_sky_desc later = film->file->sky;
    later.site.unix_time_s +=
        later.time_rate * (early_s + blend_lag_s(plan->grid, plan->brightening_length));
    IO_TRY(wold_scene_set_sky(film->scene, &later));
    const wold_result result = draw_picture(film, m);
    const wold_result restored = wold_scene_set_sky(film->scene, &film->file->sky);
    return result != WOLD_OK ? result : restored;
}

static wold_result start_reading(const wold_film *film, film_camera *camera, int64_t number)
{
    meter *m = &camera->meter;
    IO_TRY(meter_finish(&film->metering, m));
    IO_TRY(film_aim(film, camera, m->view));
    IO_TRY(film->metering.is_time_lapse ? draw_under_later_sky(film, m, number)
                                        : draw_picture(film, m));
    m->awaited = place_of(m, number);
    *m->awaited = (reading){.number = number, .is_taken = true};
    return WOLD_OK;
}

/* The first that a frame blends. */
static int64_t oldest_number(const metering *plan, uint32_t frame)
{
    return own_number(plan, (int64_t)(frame / plan->grid.spacing) - longest_length(plan));
}

int64_t meters_first_stop(wold_film *film, uint32_t frame)
{
    const metering *plan = &film->metering;
    for (int64_t number = oldest_number(plan, frame);
         longest_length(plan) && frame_of(plan, number) < frame; number++)
        for (uint32_t i = 0; i < film->desc.camera_count; i++)
            if (!has_reading(&film->cameras[i].meter, number))
                return frame_of(plan, number);
    return (int64_t)frame - 1;
}

wold_result meters_catch_up(wold_film *film, uint32_t frame)
{
    const metering *plan = &film->metering;
    for (int64_t number = oldest_number(plan, frame);
         longest_length(plan) && frame_of(plan, number) < frame; number++) {
        for (uint32_t i = 0; i < film->desc.camera_count; i++) {
            if (has_reading(&film->cameras[i].meter, number))
                continue;
            IO_TRY(film_go_to(film, frame_of(plan, number)));
            IO_TRY(start_reading(film, &film->cameras[i], number));
        }
    }
    return WOLD_OK;
}

static wold_result blend_readings(const metering *plan, meter *m, uint32_t length, uint32_t frame,
                                  reading *blend)
{
    double ev100 = 0, per_m = 0;
    for (uint32_t age = 0; age <= length; age++) {
        const double share = blend_share(plan->grid, length, frame, age);
        const reading *one =
            place_of(m, own_number(plan, (int64_t)(frame / plan->grid.spacing) - age));
        if (share == 0)
            continue;
        if (one == m->awaited)
            IO_TRY(meter_finish(plan, m));
        ev100 += share * one->ev100;
        per_m += share * one->focus_per_m;
    }
    *blend = (reading){.ev100 = (float)ev100, .focus_per_m = (float)per_m};
    return WOLD_OK;
}

/* The shorter blend is ahead whichever way the light goes, so the higher of the two is the shorter
 * as it brightens, and the longer as it darkens. */
static wold_result set_exposure(const metering *plan, film_camera *camera, uint32_t frame)
{
    reading rising, falling;
    IO_TRY(blend_readings(plan, &camera->meter, plan->brightening_length, frame, &rising));
    IO_TRY(blend_readings(plan, &camera->meter, plan->darkening_length, frame, &falling));
    const float ev100 = plan->brightening_length < plan->darkening_length
                            ? fmaxf(rising.ev100, falling.ev100)
                            : fminf(rising.ev100, falling.ev100);
    wold_exposure_desc held = plan->exposure;
    held.mode = WOLD_EXPOSURE_HELD;
    held.ev100 = fminf(fmaxf(ev100, -30), 40);
    return wold_view_set_exposure(camera->view, &held);
}

static wold_result set_focus(const metering *plan, film_camera *camera, uint32_t frame)
{
    reading blend;
    IO_TRY(blend_readings(plan, &camera->meter, plan->focus_length, frame, &blend));
    wold_post_desc post = plan->post;
    post.focus_distance_m = 1 / fmaxf(blend.focus_per_m, 1e-6F);
    return wold_view_set_post(camera->view, &post);
}

wold_result meter_set_view(wold_film *film, film_camera *camera, uint32_t frame)
{
    const metering *plan = &film->metering;
    const int64_t newest = frame / plan->grid.spacing;
    if (camera->meter.view && !has_reading(&camera->meter, newest))
        IO_TRY(start_reading(film, camera, newest));
    if (plan->brightening_length)
        IO_TRY(set_exposure(plan, camera, frame));
    return plan->focus_length ? set_focus(plan, camera, frame) : WOLD_OK;
}
