#include "writer.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "progress.h"

#define MAX_QUEUE_BYTES ((size_t)512 << 20)

struct writer {
    const film_plan *plan;
    queue *line;
    atomic_bool has_complained;
    /* Only the queue's ordered step uses the rest. */
    film_progress progress;
    writer_stats stats;
    bool has_gap;    /* a video must not go on after a frame that it lacks */
    video *videos[]; /* for each track */
};

typedef struct video_frame {
    output_pixels pixels;
    wold_image *loaded; /* holds them, if they were read back */
} video_frame;

typedef struct frame_job {
    uint32_t frame, take_count;
    wold_take *takes[WOLD_MAX_FILM_CAMERAS];
    bool is_written;
    status result;
    video_frame for_videos[]; /* for each track */
} frame_job;

/* A full disk fails every frame in the queue, and once is enough to say so. */
static void report_first(void *user, const wold_diagnostic *diagnostic)
{
    writer *out = user;
    if (diagnostic->severity == WOLD_SEVERITY_ERROR && atomic_exchange(&out->has_complained, true))
        return;
    messages seen = {0};
    messages_log(&seen).report(&seen, diagnostic);
}

static status paint(const writer *out, const frame_job *job, const track *of, output_pixels *pixels)
{
    const wold_take *take = job->takes[of->output.camera];
    preview_scale scale = out->plan->scale;
    scale.ev100 = wold_take_get_info(take)->ev100;
    return output_paint(&of->output, wold_take_image(take, of->output.kind), &scale, pixels);
}

static status add_file(const writer *out, const frame_job *job, const track *of, const char *path,
                       wold_save *save)
{
    /* Each frame may have its own folder, and another run that fails removes those that it made. */
    os_new_folder *folders = NULL;
    os_make_parents(path, &folders);
    os_finish_folders(folders, true);
    if (of->output.is_labels)
        return output_add_labels(save, path, wold_take_labels(job->takes[of->output.camera]));
    output_pixels pixels;
    TRY(paint(out, job, of, &pixels));
    pixels.image.peak_nits = out->plan->peak_nits;
    const wold_result result = wold_save_add_image(save, path, &pixels.image);
    free(pixels.painted);
    return status_of(result);
}

static status save_files(const writer *out, const frame_job *job, wold_save *save)
{
    const film_plan *plan = out->plan;
    TRY(status_of(wold_save_set_tag(save, plan_tag(plan, job->frame).text)));
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++) {
        if (of->is_video)
            continue;
        char *path = track_path(of, job->frame);
        const status result = path ? add_file(out, job, of, path, save) : OUT_OF_MEMORY();
        free(path);
        TRY(result);
    }
    return status_of(wold_save_commit(save));
}

static status write_files(writer *out, const frame_job *job)
{
    wold_save *save = NULL;
    TRY(status_of(wold_save_create((wold_log){report_first, out}, &save)));
    const status result = save_files(out, job, save);
    wold_save_destroy(save);
    return result;
}

static status read_back(writer *out, const track *source, uint32_t frame, video_frame *read)
{
    char *path = track_path(source, frame);
    if (!path)
        return OUT_OF_MEMORY();
    const wold_result result =
        wold_image_load_frame(path, (wold_log){report_first, out}, &read->loaded);
    if (result == WOLD_OK)
        read->pixels.image = *read->loaded;
    else if (result != WOLD_ERROR_MEMORY)
        print_note("delete %s, and --resume will draw it again", path);
    free(path);
    return status_of(result);
}

static status prepare_frame(writer *out, frame_job *job)
{
    if (job->take_count > 0) {
        TRY(write_files(out, job));
        job->is_written = true;
    }
    for (size_t i = 0; i < out->plan->track_count; i++) {
        const track *of = &out->plan->tracks[i];
        if (of->is_video)
            TRY(job->take_count > 0 ? paint(out, job, of, &job->for_videos[i].pixels)
                                    : read_back(out, of->source, job->frame, &job->for_videos[i]));
    }
    return STATUS_DONE;
}

static void work(void *user, void *job)
{
    ((frame_job *)job)->result = prepare_frame(user, job);
}

static status add_to_videos(writer *out, const frame_job *job)
{
    for (size_t i = 0; i < out->plan->track_count; i++)
        if (out->videos[i])
            TRY(video_add(out->videos[i], &job->for_videos[i].pixels.image));
    out->stats.video_frames += out->plan->has_video;
    return STATUS_DONE;
}

static status finish(void *user, void *done)
{
    writer *out = user;
    frame_job *job = done;
    status result = job->result;
    if (result == STATUS_DONE && !out->has_gap)
        result = add_to_videos(out, job);
    out->has_gap |= result != STATUS_DONE;
    if (job->is_written && out->stats.frames_written++ == 0)
        plan_warn_of_room(out->plan, job->frame);
    if (!out->has_gap && (job->is_written || out->plan->draw_count == 0))
        progress_advance(&out->progress);

    for (size_t i = 0; i < out->plan->track_count; i++) {
        free(job->for_videos[i].pixels.painted);
        wold_image_destroy(job->for_videos[i].loaded);
    }
    for (uint32_t i = 0; i < job->take_count; i++)
        wold_take_destroy(job->takes[i]);
    free(job);
    return result;
}

status writer_open(const film_plan *plan, writer **opened)
{
    writer *out = *opened = calloc(1, sizeof *out + plan->track_count * sizeof *out->videos);
    if (!out)
        return OUT_OF_MEMORY();
    out->plan = plan;
    atomic_init(&out->has_complained, false);
    for (size_t i = 0; i < plan->track_count; i++) {
        const video_desc desc = track_video(plan, &plan->tracks[i]);
        if (plan->tracks[i].is_video)
            TRY(video_open(&desc, &out->videos[i]));
    }
    /* With two, files are written while one waits for ffmpeg. */
    const uint32_t cores = os_core_count();
    out->stats.threads = cores < 2 ? 2 : cores < QUEUE_MAX_THREADS ? cores : QUEUE_MAX_THREADS;
    out->stats.queue_limit = 2 * out->stats.threads + 4;
    out->progress = plan->draw_count ? progress_start("written", plan->draw_count)
                                     : progress_start("encoded", plan->has_video ? plan->count : 0);
    return queue_open(&(queue_desc){.threads = out->stats.threads,
                                    .max_length = out->stats.queue_limit,
                                    .max_bytes = MAX_QUEUE_BYTES,
                                    .user = out,
                                    .work = work,
                                    .finish = finish},
                      &out->line);
}

/* Its takes, or what is read back in their place, and the previews for videos. */
static size_t frame_bytes(const film_plan *plan, uint32_t take_count)
{
    size_t pixel_bytes = 0;
    const uint32_t kinds = plan->kinds;
    for (uint32_t kind = 1; kind && kind <= kinds; kind <<= 1)
        pixel_bytes += kinds & kind ? take_count * wold_output_pixel_bytes((wold_output)kind) : 0;
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++)
        if (of->is_video && (take_count == 0 || output_is_preview(&of->output)))
            pixel_bytes += of->output.kind == WOLD_OUTPUT_HDR10 ? 8 : 4;
    return pixel_bytes * plan->given->width * plan->given->height;
}

status writer_add(writer *out, uint32_t frame, wold_take *const *takes, uint32_t take_count)
{
    frame_job *job = calloc(1, sizeof *job + out->plan->track_count * sizeof *job->for_videos);
    for (uint32_t i = 0; i < take_count; i++) {
        if (job)
            job->takes[i] = takes[i];
        else
            wold_take_destroy(takes[i]);
    }
    if (!job)
        return OUT_OF_MEMORY();
    job->frame = frame;
    job->take_count = take_count;
    return queue_push(out->line, job, frame_bytes(out->plan, take_count));
}

status writer_close(writer *out, writer_stats *stats)
{
    if (!out)
        return STATUS_DONE;
    const status result = queue_close(out->line, &out->stats.queue);
    const double start_s = os_seconds();
    const bool is_whole = out->stats.video_frames == out->plan->count;
    bool are_closed = true;
    for (size_t i = 0; i < out->plan->track_count; i++)
        are_closed &= (is_whole ? video_close : video_close_early)(out->videos[i]) == STATUS_DONE;
    *stats = out->stats;
    stats->queue.busy_s += os_seconds() - start_s;
    stats->has_whole_videos = is_whole && are_closed;
    free(out);
    return result == STATUS_DONE && !are_closed ? STATUS_FAILED : result;
}
