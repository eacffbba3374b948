/* `wold encode`: checks numbered frames for gaps, and makes a video of them. */
#include <inttypes.h>
#include <stdlib.h>

#include "command.h"
#include "film/found_cameras.h"
#include "film/names.h"
#include "film/progress.h"
#include "film/settings.h"
#include "film/video.h"
#include "os.h"

#define MAX_SHOWN_GAPS 40
#define MAX_BAD_FRAMES 20

static const char *pattern_at(const options *given, uint32_t index)
{
    return index == 0 ? given->input : given->also[index - 1];
}

static status check_arguments(const options *given)
{
    const char *output = given->picture_path;
    if (!given->has_range)
        return FAIL(STATUS_BAD_INPUT, "encode needs --frames FIRST:LAST, to know what is missing");
    for (uint32_t i = 0; i <= given->also_count; i++)
        if (!name_has_number(pattern_at(given, i)))
            return FAIL(STATUS_BAD_INPUT,
                        "%s: the name needs a place for the frame's number, as in f_%%04d.png",
                        pattern_at(given, i));
    if (output && !video_is_path(output))
        return FAIL(STATUS_BAD_INPUT, "%s: encode writes an .mp4 or a .webm", output);
    if (output && name_has_camera(output) != name_has_camera(given->input))
        return FAIL(STATUS_BAD_INPUT,
                    "%s: {camera} must be in both this name and %s, or in neither", output,
                    given->input);
    return STATUS_DONE;
}

/* Wold writes no empty file, but a crash of the machine may leave one. */
static bool is_there(const char *path)
{
    return os_is_file(path) && os_stamp_of(path).size > 0;
}

typedef struct gap_list {
    char text[MAX_SHOWN_GAPS * 24 + 8];
    size_t length;
    uint32_t count, frame_count;
} gap_list;

/* As --frames takes it. */
static void add_gap(gap_list *gaps, uint32_t first, uint32_t last)
{
    char *end = gaps->text + gaps->length;
    const size_t room = sizeof gaps->text - gaps->length;
    const char *joint = gaps->count > 0 ? ", " : "";
    if (gaps->count == MAX_SHOWN_GAPS)
        snprintf(end, room, ", ...");
    else if (gaps->count < MAX_SHOWN_GAPS && first == last)
        gaps->length += (size_t)snprintf(end, room, "%s%" PRIu32, joint, first);
    else if (gaps->count < MAX_SHOWN_GAPS)
        gaps->length += (size_t)snprintf(end, room, "%s%" PRIu32 ":%" PRIu32, joint, first, last);
    gaps->count++;
    gaps->frame_count += last - first + 1;
}

static status report_gaps(const options *given, const char *pattern, const char *camera)
{
    gap_list gaps = {0};
    uint32_t gap_start = given->first_frame;
    for (uint32_t frame = given->first_frame; frame <= given->last_frame; frame++) {
        char *path = name_of_frame(pattern, frame, camera);
        if (!path)
            return OUT_OF_MEMORY();
        if (is_there(path)) {
            if (gap_start < frame)
                add_gap(&gaps, gap_start, frame - 1);
            gap_start = frame + 1;
        }
        free(path);
    }
    if (gap_start <= given->last_frame)
        add_gap(&gaps, gap_start, given->last_frame);
    if (gaps.count == 0)
        return STATUS_DONE;
    char *name = name_of_camera(pattern, camera);
    print_failure("%s: %" PRIu32 " of %" PRIu32 " frames %s missing: %s", name ? name : pattern,
                  gaps.frame_count, given->last_frame - given->first_frame + 1,
                  gaps.frame_count == 1 ? "is" : "are", gaps.text);
    free(name);
    return STATUS_BAD_INPUT;
}

/* Where no camera has a file, the pattern itself is what is missing. */
static uint32_t camera_count(const char *pattern, const found_cameras *cameras)
{
    return name_has_camera(pattern) && cameras->count > 0 ? cameras->count : 1;
}

static const char *camera_at(const char *pattern, const found_cameras *cameras, uint32_t index)
{
    return name_has_camera(pattern) && cameras->count > 0 ? cameras->names[index] : NULL;
}

static status report_all_gaps(const options *given, const found_cameras *cameras)
{
    status result = STATUS_DONE;
    for (uint32_t i = 0; i <= given->also_count; i++) {
        const char *pattern = pattern_at(given, i);
        for (uint32_t c = 0; c < camera_count(pattern, cameras); c++) {
            const status found = report_gaps(given, pattern, camera_at(pattern, cameras, c));
            result = result == STATUS_DONE ? found : result;
        }
    }
    return result;
}

/* One camera's frames. */
typedef struct reel {
    const options *given;
    const char *camera;
    video_desc desc; /* its size is 0 until a frame has been read; without a path, none is made */
    uint32_t model_frame; /* the one that gave it */
    video *film;
    film_progress progress;
    uint32_t bad_count;
} reel;

static status check_frame(reel *frames, uint32_t frame, const char *path, const wold_image *image)
{
    video_desc *desc = &frames->desc;
    const bool is_hdr10 = image->format == WOLD_PIXELS_HDR10;
    if (!is_hdr10 && image->format != WOLD_PIXELS_RGBA8)
        return FAIL(STATUS_BAD_INPUT,
                    "%s: this is radiance, not a finished picture; a video is made of PNG, JPEG or "
                    "WebP frames",
                    path);
    if (desc->width == 0) {
        *desc = (video_desc){desc->path,         image->width, image->height,
                             frames->given->fps, is_hdr10,     image->peak_nits};
        frames->model_frame = frame;
    }
    if (image->width != desc->width || image->height != desc->height)
        return FAIL(
            STATUS_BAD_INPUT,
            "%s: it is %" PRIu32 "x%" PRIu32 ", but frame %" PRIu32 " is %" PRIu32 "x%" PRIu32,
            path, image->width, image->height, frames->model_frame, desc->width, desc->height);
    if (is_hdr10 != desc->is_hdr10)
        return FAIL(STATUS_BAD_INPUT, "%s: it is %s, but frame %" PRIu32 " is %s", path,
                    is_hdr10 ? "HDR10" : "sRGB", frames->model_frame, is_hdr10 ? "sRGB" : "HDR10");
    return STATUS_DONE;
}

static void warn_of_speed(const options *given, const char *camera)
{
    const double drawn_fps = settings_recorded_fps(given->input, camera);
    if (!given->has_fps && drawn_fps > 0 && drawn_fps != given->fps)
        print_warning("%s: the frames were drawn at %g a second, and without --fps they play at %g",
                      given->input, drawn_fps, given->fps);
}

static status add_frame(reel *frames, const wold_image *image)
{
    if (!frames->film) {
        TRY(video_check(&frames->desc));
        warn_of_speed(frames->given, frames->camera);
        TRY(video_open(&frames->desc, &frames->film));
        frames->progress =
            progress_start("encoded", frames->given->last_frame - frames->given->first_frame + 1);
    }
    TRY(video_add(frames->film, image));
    progress_advance(&frames->progress);
    return STATUS_DONE;
}

/* After a bad frame the rest are only read, so that one run names them all. */
static status take_frame(reel *frames, uint32_t frame)
{
    char *path = name_of_frame(frames->given->input, frame, frames->camera);
    if (!path)
        return OUT_OF_MEMORY();
    messages seen = {0};
    wold_image *image = NULL;
    status result = status_of_input(wold_image_load_frame(path, messages_log(&seen), &image));
    if (result == STATUS_DONE)
        result = check_frame(frames, frame, path, image);
    if (result == STATUS_BAD_INPUT && ++frames->bad_count < MAX_BAD_FRAMES)
        result = STATUS_DONE;
    else if (result == STATUS_DONE && frames->desc.path && frames->bad_count == 0)
        result = add_frame(frames, image);
    wold_image_destroy(image);
    free(path);
    return result;
}

static status take_frames(reel *frames)
{
    const options *given = frames->given;
    for (uint32_t frame = given->first_frame; frame <= given->last_frame; frame++) {
        if (os_stop_signal())
            return FAIL(STATUS_FAILED, "stopped before frame %" PRIu32, frame);
        TRY(take_frame(frames, frame));
    }
    return frames->bad_count > 0 ? STATUS_BAD_INPUT : STATUS_DONE;
}

static status encode_camera(const options *given, const char *camera)
{
    char *path = given->picture_path ? name_of_camera(given->picture_path, camera) : NULL;
    if (given->picture_path && !path)
        return OUT_OF_MEMORY();
    os_new_folder *made = NULL;
    if (path)
        os_make_parents(path, &made);
    const double start_s = os_seconds();
    reel frames = {.given = given, .camera = camera, .desc.path = path};
    status result = take_frames(&frames);
    if (frames.bad_count > 0)
        video_discard(frames.film);
    else if (result != STATUS_DONE)
        video_close_early(frames.film);
    else
        result = video_close(frames.film);
    if (path && result == STATUS_DONE)
        print_note("encoded %s in %s", path, progress_duration(os_seconds() - start_s).text);
    os_finish_folders(made, result == STATUS_DONE);
    free(path);
    os_pass_on_stop_signal();
    return result;
}

static bool names_pictures(const char *pattern)
{
    const wold_log silent = {0};
    return wold_image_check_extension(pattern, WOLD_PIXELS_RGBA8, silent) == WOLD_OK &&
           wold_image_check_extension(pattern, WOLD_PIXELS_R32F, silent) != WOLD_OK;
}

static status run(const options *given)
{
    TRY(check_arguments(given));
    found_cameras cameras = {0};
    for (uint32_t i = 0; i <= given->also_count; i++)
        TRY(find_cameras(pattern_at(given, i), given->first_frame, given->last_frame, &cameras));
    TRY(report_all_gaps(given, &cameras));
    if (given->picture_path || names_pictures(given->input)) {
        os_catch_stop_signals();
        for (uint32_t c = 0; c < camera_count(given->input, &cameras); c++)
            TRY(encode_camera(given, camera_at(given->input, &cameras, c)));
    }
    if (!given->picture_path)
        print_note("no frame from %" PRIu32 " to %" PRIu32 " is missing", given->first_frame,
                   given->last_frame);
    return STATUS_DONE;
}

const subcommand encode_command = {"encode", FOR_ENCODE,
                                   "Check numbered frames for gaps, and make a video of them", run};
