#include "shoot.h"

#include <stdlib.h>

#include "names.h"
#include "progress.h"
#include "report.h"
#include "settings.h"
#include "writer.h"

#define STOP_LINE "wold: stopping after the frames that are begun; interrupt again to end at once\n"
#define KEEP_ADVICE "run it again with --resume, which keeps the frames until the video is whole"
#define SHOWN_STEPPING_S 10 /* on the scene's clock */

typedef struct shoot {
    stage *on;
    film_plan plan;
    wold_film *film; /* null if there is nothing to draw */
    writer *out;
    uint32_t frames_drawn;
    bool is_stopped;
    double render_s; /* the render thread's time in drawing and collecting */
    double total_s;
    writer_stats written;
} shoot;

static status collect_frame(shoot *run)
{
    const uint32_t camera_count = run->on->cameras.count;
    wold_take *takes[WOLD_MAX_FILM_CAMERAS] = {0};
    const double start_s = os_seconds();
    status result = STATUS_DONE;
    for (uint32_t i = 0; result == STATUS_DONE && i < camera_count; i++)
        result = status_of(wold_film_collect(run->film, &takes[i]));
    run->render_s += os_seconds() - start_s;
    if (result == STATUS_DONE)
        return writer_add(run->out, wold_take_get_info(takes[0])->frame, takes, camera_count);
    for (uint32_t i = 0; i < camera_count; i++)
        wold_take_destroy(takes[i]);
    return result;
}

static status collect_all_but(shoot *run, uint32_t frames)
{
    while (run->film && wold_film_pending(run->film) > frames * run->on->cameras.count)
        TRY(collect_frame(run));
    return STATUS_DONE;
}

/* A late shard's simulations have far to go before its first frame. A stop ends that too. */
static status approach_frame(shoot *run, uint32_t frame)
{
    uint32_t left;
    TRY(status_of_input(wold_film_approach(run->film, frame, &left)));
    if (left == 0)
        return STATUS_DONE;
    TRY(collect_all_but(run, 0));
    const double start_s = os_seconds();
    const bool is_shown = left >= SHOWN_STEPPING_S * run->plan.given->fps;
    film_progress so_far = progress_start("stepped through", is_shown ? left : 0);
    while (left > 0 && !os_stop_signal()) {
        TRY(status_of_input(wold_film_approach(run->film, frame, &left)));
        if (is_shown)
            progress_advance(&so_far);
    }
    run->render_s += os_seconds() - start_s;
    return STATUS_DONE;
}

/* The device works on this frame while the last is fetched. */
static status draw_frame(shoot *run, uint32_t frame)
{
    const double start_s = os_seconds();
    const status result = status_of_input(wold_film_draw(run->film, frame));
    run->render_s += os_seconds() - start_s;
    if (result != STATUS_DONE) {
        if (wold_film_pending(run->film) >= run->on->cameras.count)
            collect_frame(run);
        return result;
    }
    if (run->frames_drawn++ == 0)
        TRY(stage_check_debug_image(run->on, wold_film_view(run->film, 0)));
    return collect_all_but(run, 1);
}

static status go_through_frames(shoot *run)
{
    const film_plan *plan = &run->plan;
    for (uint32_t i = 0; i < plan->count; i++) {
        if (!plan->is_finished[i])
            TRY(approach_frame(run, plan->first + i));
        run->is_stopped = os_stop_signal() != 0;
        if (run->is_stopped)
            break;
        if (!plan->is_finished[i]) {
            TRY(draw_frame(run, plan->first + i));
        } else if (plan->has_video) {
            TRY(collect_all_but(run, 0));
            TRY(writer_add(run->out, plan->first + i, NULL, 0));
        }
    }
    return collect_all_but(run, 0);
}

static status add_stats(const shoot *run)
{
    const film_plan *plan = &run->plan;
    const writer_stats *written = &run->written;
    wold_stats stats = wold_stats_defaults();
    if (run->frames_drawn > 0)
        TRY(status_of(wold_view_stats(wold_film_view(run->film, 0), &stats)));
    const struct {
        const char *name;
        json_t *value;
    } keys[] = {{"samples", json_integer(plan->given->samples)},
                {"fps", json_real(plan->given->fps)},
                {"cameras", json_integer(run->on->cameras.count)},
                {"first_frame", json_integer(plan->first)},
                {"frames", json_integer(plan->count)},
                {"frames_skipped", json_integer(plan->count - plan->draw_count)},
                {"frames_written", json_integer(written->frames_written)},
                {"stopped", json_boolean(run->is_stopped)},
                {"total_ms", report_ms(run->total_s * 1000)},
                {"render_ms", report_ms(run->render_s * 1000)},
                {"encode_ms", report_ms(written->queue.busy_s * 1000)},
                {"encode_threads", json_integer(written->threads)},
                {"queue_wait_ms", report_ms(written->queue.waiting_s * 1000)},
                {"queue_waits", json_integer(written->queue.waits)},
                {"queue_limit", json_integer(written->queue_limit)},
                {"queue_peak", json_integer(written->queue.peak_length)},
                {"queue_peak_bytes", json_integer((json_int_t)written->queue.peak_bytes)}};
    json_t *more = report_passes(&stats);
    int failed = 0;
    for (size_t i = 0; i < COUNT(keys); i++)
        failed |= json_object_set_new(more, keys[i].name, keys[i].value);
    if (!failed)
        return report_add(run->on, &stats, more);
    json_decref(more);
    return OUT_OF_MEMORY();
}

/* Until now an interrupt has ended the process, which had nothing to lose. */
static status write_frames(shoot *run)
{
    const double start_s = os_seconds();
    run->on->load_ms = (start_s - run->on->start_s) * 1000;
    os_announce_stop(os_terminal_columns() ? "\n" STOP_LINE : STOP_LINE);
    os_catch_stop_signals();
    if (run->plan.draw_count > 0)
        TRY(settings_record_frames(&run->plan));
    status result = writer_open(&run->plan, &run->out);
    if (result == STATUS_DONE)
        result = go_through_frames(run);
    const status closed = writer_close(run->out, &run->written);
    run->total_s = os_seconds() - start_s;
    TRY(result);
    TRY(closed);
    if (run->written.has_whole_videos)
        TRY(settings_record_videos(&run->plan));
    return run->plan.given->report_path ? add_stats(run) : STATUS_DONE;
}

static status shoot_on_device(stage *on, void *user)
{
    shoot *run = user;
    const options *given = on->given;
    wold_film_desc desc = wold_film_defaults();
    desc.start_s = given->time_s;
    desc.fps = given->fps;
    desc.cameras = on->cameras.indices;
    desc.camera_count = on->cameras.count;
    desc.width = given->width;
    desc.height = given->height;
    desc.samples = given->samples;
    desc.outputs = run->plan.kinds;
    for (size_t i = 0; i < run->plan.track_count; i++)
        desc.labels |= run->plan.tracks[i].output.is_labels;
    TRY(status_of_input(wold_film_create(on->file, on->renderer, &desc, &run->film)));
    const status result = write_frames(run);
    wold_film_destroy(run->film);
    return result;
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

static void print_plan(const film_plan *plan)
{
    const options *given = plan->given;
    const uint32_t last = plan->first + plan->count - 1;
    if (plan->count == 0)
        print_note("shard %u/%u has no frames: there are more shards than frames", given->shard,
                   given->shard_count);
    else if (plan->draw_count == 0)
        print_note("frames %u to %u are all drawn", plan->first, last);
    else if (plan->draw_count < plan->count)
        print_note("drawing the %u that frames %u to %u still lack, at %ux%u", plan->draw_count,
                   plan->first, last, given->width, given->height);
    else
        print_note("drawing frames %u to %u at %ux%u", plan->first, last, given->width,
                   given->height);
}

static void print_files(const shoot *run)
{
    const film_plan *plan = &run->plan;
    const writer_stats *written = &run->written;
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++) {
        const uint32_t count = of->is_video ? written->video_frames : written->frames_written;
        if (count == 0 || (of->is_video ? !written->has_whole_videos : of->kept_folder != NULL))
            continue;
        char *name = plan->count == 1 ? track_path(of, plan->first)
                                      : name_of_camera(of->output.path, of->camera_name);
        print_note("wrote %s: %u frame%s", name ? name : of->output.path, count, plural(count));
        free(name);
    }
}

static void print_advice(const shoot *run)
{
    const film_plan *plan = &run->plan;
    const uint32_t done = plan->count - plan->draw_count + run->written.frames_written;
    const uint32_t next = plan->first + run->written.video_frames;
    const uint32_t last = plan->first + plan->count - 1;
    const char *what = run->is_stopped ? "stopped" : "failed";
    if (plan->given->resume)
        print_note("%s with %u of %u frames finished; the same command goes on from there", what,
                   done, plan->count);
    else if (plan_holds_video_frames(plan))
        print_note("%s with %u of %u frames finished; to go on, add --resume to the same command",
                   what, done, plan->count);
    else if (!run->is_stopped)
        print_note("%s after %u of %u frames; " KEEP_ADVICE, what, done, plan->count);
    else
        print_note("%s after %u of %u frames; a video cannot be continued, so draw the rest into "
                   "another with --frames %u:%u, or " KEEP_ADVICE,
                   what, done, plan->count, next, last);
}

static void print_times(const shoot *run)
{
    const writer_stats *written = &run->written;
    print_note("%u frame%s in %s: rendering %s, encoding %s on %u threads, waiting for a full "
               "queue %s",
               written->frames_written, plural(written->frames_written),
               progress_duration(run->total_s).text, progress_duration(run->render_s).text,
               progress_duration(written->queue.busy_s).text, written->threads,
               progress_duration(written->queue.waiting_s).text);
}

static status plan_and_shoot(shoot *run, const output_request *patterns, size_t count,
                             os_new_folder **folders)
{
    TRY(plan_make(run->on, patterns, count, folders, &run->plan));
    print_plan(&run->plan);
    return run->plan.draw_count > 0 ? stage_with_device(run->on, shoot_on_device, run)
                                    : write_frames(run);
}

static status shoot_with(const options *given, const output_request *patterns, size_t count)
{
    stage on;
    shoot run = {.on = &on};
    os_new_folder *folders = NULL;
    status result = stage_begin(given, &on);
    if (result == STATUS_DONE)
        result = plan_and_shoot(&run, patterns, count, &folders);
    result = stage_end(&on, result);

    const bool is_whole = result == STATUS_DONE && !run.is_stopped;
    const bool has_worked = run.written.frames_written > 0 || run.written.video_frames > 0;
    if (is_whole)
        plan_clear_kept_frames(&run.plan);
    print_files(&run);
    if (run.is_stopped || (!is_whole && has_worked))
        print_advice(&run);
    if (has_worked)
        print_times(&run);
    /* Other shards may be about to write in a folder that this one made. */
    os_finish_folders(folders, is_whole || (given->shard_count > 1 && result != STATUS_BAD_INPUT));
    plan_free(&run.plan);
    if (result != STATUS_DONE || !run.is_stopped)
        return result;
    os_pass_on_stop_signal();
    return STATUS_FAILED;
}

status shoot_film(const options *given, const output_request *patterns, size_t count)
{
    if (!given->shard_count || !given->report_path)
        return shoot_with(given, patterns, count);
    options of_shard = *given;
    char *report_path = name_of_frame(given->report_path, given->shard, NULL);
    of_shard.report_path = report_path;
    const status result = report_path ? shoot_with(&of_shard, patterns, count) : OUT_OF_MEMORY();
    free(report_path);
    return result;
}
