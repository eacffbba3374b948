#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <wold/post.h>
#include <wold/save.h>

#include "hash.h"
#include "outputs.h"
#include "video_parts.h"

#define MAX_WEBM_FPS 1000 /* it counts in milliseconds */
#define MIN_HEVC_SIZE 16
#define MAX_NAME 64 /* of a temporary file */

#define HOW_TO_INSTALL                                                                             \
    "`apt install ffmpeg` on Debian or Ubuntu, `brew install ffmpeg` on macOS, `winget install "   \
    "ffmpeg` on Windows"

struct video {
    video_format format;
    uint8_t *planes;
    uint32_t width, height; /* of its frames */
    os_child *ffmpeg;       /* null once it has ended */
    bool has_frames, has_failed;
    char *shown_path;
    char *path; /* with links followed, so that a link stays a link */
    char *encoded_path, *indexed_path;
};

bool video_is_path(const char *path)
{
    return has_extension(path, ".mp4") || has_extension(path, ".webm");
}

video_format video_format_of(const video_desc *desc)
{
    const bool is_webm = has_extension(desc->path, ".webm");
    return (video_format){.is_webm = is_webm,
                          .is_hdr10 = desc->is_hdr10,
                          .width = desc->width + (is_webm ? 0 : desc->width % 2),
                          .height = desc->height + (is_webm ? 0 : desc->height % 2),
                          .fps = desc->fps,
                          .peak_nits = desc->peak_nits > 0 ? desc->peak_nits
                                                           : wold_post_defaults().peak_nits};
}

static status check_desc(const video_desc *desc, const video_format *format)
{
    if (os_kind_of(desc->path) == OS_OTHER)
        return FAIL(STATUS_BAD_INPUT, "%s: a video must be an ordinary file, and this is %s",
                    desc->path, os_is_folder(desc->path) ? "a folder" : "a pipe or a device");
    if (format->is_webm && desc->fps > MAX_WEBM_FPS)
        return FAIL(STATUS_BAD_INPUT, "%s: a .webm holds at most %d frames a second", desc->path,
                    MAX_WEBM_FPS);
    if (!format->is_webm && format->is_hdr10 &&
        (format->width < MIN_HEVC_SIZE || format->height < MIN_HEVC_SIZE))
        return FAIL(STATUS_BAD_INPUT, "%s: an HDR10 .mp4 needs at least %d pixels a side",
                    desc->path, MIN_HEVC_SIZE);
    return STATUS_DONE;
}

static status lacks_ffmpeg(const char *path)
{
    return FAIL(STATUS_FAILED,
                "%s: a video needs the ffmpeg program, and none on the PATH could be started. "
                "Install it (" HOW_TO_INSTALL "), or write numbered frames such as f_%%04d.png",
                path);
}

/* Only a frame of the real size shows whether the encoder takes it. */
static status encode_trial_frame(const char *path, const video_format *format, const void *planes)
{
    os_child *ffmpeg = ffmpeg_start_encoding(format, NULL);
    if (!ffmpeg)
        return lacks_ffmpeg(path);
    os_write_to_child(ffmpeg, planes, video_plane_bytes(format));
    const ffmpeg_outcome outcome = ffmpeg_finish(ffmpeg);
    if (outcome.is_good)
        return STATUS_DONE;
    if (outcome.lacks_encoder)
        return FAIL(STATUS_FAILED,
                    "%s: this ffmpeg has no %s encoder. Install one that has (" HOW_TO_INSTALL
                    "), or try a %s. It said: %s",
                    path, video_encoder_name(format), format->is_webm ? ".mp4" : ".webm",
                    outcome.reason);
    return FAIL(STATUS_FAILED, "%s: ffmpeg could not encode a trial frame with %s: %s", path,
                video_encoder_name(format), outcome.reason);
}

status video_check(const video_desc *desc)
{
    const video_format format = video_format_of(desc);
    TRY(check_desc(desc, &format));
    void *planes = calloc(video_plane_bytes(&format), 1);
    const status result =
        planes ? encode_trial_frame(desc->path, &format, planes) : OUT_OF_MEMORY();
    free(planes);
    return result;
}

/* The first `length` bytes of `path`, and then `ending`. */
static char *with_ending(const char *path, size_t length, const char *ending)
{
    const size_t size = length + strlen(ending) + 1;
    char *joined = malloc(size);
    if (joined)
        snprintf(joined, size, "%.*s%s", (int)length, path, ending);
    return joined;
}

static char *beside(const char *path, const char *name)
{
    return with_ending(path, (size_t)(os_file_name(path) - path), name);
}

typedef struct temporary_names {
    const char *path;
    char prefix[MAX_NAME / 2]; /* the writer's process id follows it */
} temporary_names;

static bool remove_if_abandoned(void *user, const char *name)
{
    const temporary_names *names = user;
    const size_t length = strlen(names->prefix);
    if (strncmp(name, names->prefix, length) == 0 && has_extension(name, ".tmp") &&
        !os_process_exists(strtoul(name + length, NULL, 10))) {
        char *path = beside(names->path, name);
        if (path)
            os_remove_file(path);
        free(path);
    }
    return true;
}

/* They hold a hash of the name, because the name may be as long as a name can be. */
static bool name_temporaries(video *film)
{
    const char *own_name = os_file_name(film->path);
    const uint32_t hash = (uint32_t)hash_bytes(HASH_START, own_name, strlen(own_name));
    temporary_names names = {.path = film->path};
    snprintf(names.prefix, sizeof names.prefix, ".wold-video-%08" PRIx32 "-", hash);
    char *folder = beside(film->path, ".");
    if (folder)
        os_list_folder(folder, remove_if_abandoned, &names);
    free(folder);

    char name[MAX_NAME];
    snprintf(name, sizeof name, "%s%lu.tmp", names.prefix, os_process_id());
    film->encoded_path = beside(film->path, name);
    snprintf(name, sizeof name, "%s%lu-2.tmp", names.prefix, os_process_id());
    film->indexed_path = beside(film->path, name);
    return film->encoded_path && film->indexed_path;
}

static void destroy(video *film)
{
    free(film->planes);
    free(film->shown_path);
    free(film->path);
    free(film->encoded_path);
    free(film->indexed_path);
    free(film);
}

static status start(video *film, const video_desc *desc, const video_format *format)
{
    film->format = *format;
    film->planes = malloc(video_plane_bytes(format));
    film->width = desc->width;
    film->height = desc->height;
    film->shown_path = with_ending(desc->path, strlen(desc->path), "");
    film->path = os_real_path(desc->path);
    if (!film->planes || !film->shown_path || !film->path || !name_temporaries(film))
        return OUT_OF_MEMORY();
    film->ffmpeg = ffmpeg_start_encoding(format, film->encoded_path);
    return film->ffmpeg ? STATUS_DONE : lacks_ffmpeg(desc->path);
}

status video_open(const video_desc *desc, video **opened)
{
    *opened = NULL;
    const video_format format = video_format_of(desc);
    messages seen = {0};
    TRY(check_desc(desc, &format));
    TRY(status_of(wold_save_check_path(desc->path, messages_log(&seen))));
    video *film = calloc(1, sizeof *film);
    if (!film)
        return OUT_OF_MEMORY();
    const status result = start(film, desc, &format);
    if (result != STATUS_DONE) {
        destroy(film);
        return result;
    }
    if (format.width != desc->width || format.height != desc->height)
        print_note("%s: an .mp4 needs an even size, so it is %" PRIu32 "x%" PRIu32
                   ", with the last column or row repeated",
                   desc->path, format.width, format.height);
    *opened = film;
    return STATUS_DONE;
}

static void finish_encoding(video *film, bool has_read_all)
{
    const ffmpeg_outcome outcome = ffmpeg_finish(film->ffmpeg);
    film->ffmpeg = NULL;
    film->has_failed = !outcome.is_good || !has_read_all;
    if (film->has_failed)
        print_failure("%s: ffmpeg failed: %s", film->shown_path, outcome.reason);
}

status video_add(video *film, const wold_image *frame)
{
    const bool is_hdr10 = film->format.is_hdr10;
    if (frame->width != film->width || frame->height != film->height ||
        frame->format != (is_hdr10 ? WOLD_PIXELS_HDR10 : WOLD_PIXELS_RGBA8))
        return FAIL(STATUS_FAILED, "%s: a frame is not %" PRIu32 "x%" PRIu32 " %s, as the video is",
                    film->shown_path, film->width, film->height, is_hdr10 ? "HDR10" : "sRGB");
    if (film->has_failed)
        return STATUS_FAILED;
    film->has_frames = true;
    video_convert(film->format, *frame, film->planes);
    if (!os_write_to_child(film->ffmpeg, film->planes, video_plane_bytes(&film->format)))
        finish_encoding(film, false);
    return film->has_failed ? STATUS_FAILED : STATUS_DONE;
}

/* Editors want an .mp4 with one index. Where the disk has no room for that copy, the fragments will
 * do for players. Returns the file that is left. */
static const char *add_index(const video *film)
{
    const int64_t free_bytes = os_free_bytes(film->encoded_path);
    const bool has_room =
        free_bytes < 0 || (uint64_t)free_bytes > os_stamp_of(film->encoded_path).size;
    os_child *ffmpeg =
        has_room ? ffmpeg_start_indexing(film->encoded_path, film->indexed_path) : NULL;
    const ffmpeg_outcome outcome = ffmpeg ? ffmpeg_finish(ffmpeg) : (ffmpeg_outcome){0};
    if (outcome.is_good && os_is_file(film->indexed_path)) {
        os_remove_file(film->encoded_path);
        return film->indexed_path;
    }
    os_remove_file(film->indexed_path);
    if (!film->has_failed)
        print_warning("%s: it can be played, but stays a fragmented .mp4: %s", film->shown_path,
                      ffmpeg     ? outcome.reason
                      : has_room ? "ffmpeg could not be started again"
                                 : "the disk has no room for an indexed copy");
    return film->encoded_path;
}

static status give_name(const video *film, const char *temporary, bool is_short)
{
    const bool is_webm = film->format.is_webm;
    char *spare_path = NULL;
    if (is_short && os_kind_of(film->path) != OS_MISSING) {
        const char *dot = strrchr(os_file_name(film->path), '.');
        spare_path = with_ending(film->path, dot ? (size_t)(dot - film->path) : strlen(film->path),
                                 is_webm ? ".partial.webm" : ".partial.mp4");
        if (!spare_path)
            return OUT_OF_MEMORY();
    }
    status result = STATUS_DONE;
    if (!os_rename_file(temporary, spare_path ? spare_path : film->path))
        result = FAIL(STATUS_FAILED, "%s: cannot give the video its name; it is in %s",
                      film->shown_path, temporary);
    else if (spare_path)
        print_note("%s is as it was; the frames so far are in %s", film->shown_path, spare_path);
    else if (film->has_failed)
        print_note("%s holds the frames that could be written", film->shown_path);
    free(spare_path);
    return result;
}

static status keep(video *film, bool is_short)
{
    const bool is_webm = film->format.is_webm;
    if (film->ffmpeg)
        finish_encoding(film, true);
    if (film->has_failed) {
        const int64_t playable_bytes = video_playable_bytes(film->encoded_path, is_webm);
        if (playable_bytes == 0) {
            os_remove_file(film->encoded_path);
            return STATUS_FAILED;
        }
        os_shorten_file(film->encoded_path, playable_bytes);
    } else if (!os_is_file(film->encoded_path)) {
        return FAIL(STATUS_FAILED, "%s: ffmpeg left no file", film->shown_path);
    }
    TRY(give_name(film, is_webm ? film->encoded_path : add_index(film),
                  is_short || film->has_failed));
    return film->has_failed ? STATUS_FAILED : STATUS_DONE;
}

static status close_video(video *film, bool is_short)
{
    if (!film || !film->has_frames) {
        video_discard(film);
        return STATUS_DONE;
    }
    const status result = keep(film, is_short);
    destroy(film);
    return result;
}

status video_close(video *film)
{
    return close_video(film, false);
}

status video_close_early(video *film)
{
    return close_video(film, true);
}

void video_discard(video *film)
{
    if (!film)
        return;
    if (film->ffmpeg)
        ffmpeg_finish(film->ffmpeg);
    os_remove_file(film->encoded_path);
    destroy(film);
}
