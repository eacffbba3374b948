/* What is said to the ffmpeg program, and what it answers. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "video_parts.h"

/* With the level in each line, ffmpeg's errors can be told from what its libraries print. */
#define QUIET "ffmpeg", "-nostdin", "-hide_banner", "-loglevel", "level+error", "-xerror", "-y"

/* The encoders' bytes depend on the number of threads, so it is not left to the machine. Their
 * third mode of quantising spends bits on dark, smooth parts, where fog and dusk would show bands.
 */
static const char *const h264[] = {
    "-threads", "8",    "-preset", "medium",       "-tune",
    "film",     "-crf", "16",      "-x264-params", "aq-mode=3:cpu-independent=1",
    NULL};
static const char *const hevc[] = {"-preset", "medium", "-crf", "16", "-tag:v", "hvc1", NULL};
#define HEVC_PARAMETERS                                                                            \
    "log-level=error:info=0:pools=8:frame-threads=2:aq-mode=3:sao=0:open-gop=0:hdr10=1:hdr10-opt=" \
    "1:master-display=G(8500,39850)B(6550,2300)R(35400,14600)WP(15635,16450)"
static const char *const vp9[] = {"-threads", "8",         "-row-mt", "1",    "-deadline",
                                  "good",     "-cpu-used", "3",       "-crf", "16",
                                  "-b:v",     "0",         NULL};

static const char *const srgb[] = {"-pix_fmt",   "yuv420p",          "-colorspace",
                                   "bt709",      "-color_primaries", "bt709",
                                   "-color_trc", "iec61966-2-1",     NULL};
static const char *const hdr10[] = {"-pix_fmt",   "yuv420p10le",      "-colorspace",
                                    "bt2020nc",   "-color_primaries", "bt2020",
                                    "-color_trc", "smpte2084",        NULL};

/* Each half second is written as a part that needs nothing after it. */
static const char *const mp4[] = {"-movflags",
                                  "+empty_moov+delay_moov+default_base_moof+write_colr",
                                  "-frag_duration",
                                  "500000",
                                  "-f",
                                  "mp4",
                                  NULL};
static const char *const webm[] = {"-cluster_time_limit", "500", "-f", "webm", NULL};

typedef struct word_list {
    const char *words[96];
    size_t count;
} word_list;

static void add_words(word_list *list, const char *const *words)
{
    while (*words)
        list->words[list->count++] = *words++;
}

#define ADD_WORDS(list, ...) add_words(list, (const char *const[]){__VA_ARGS__, NULL})

/* With this prefix, no name is an option or a protocol. free() the result. */
static char *address_of(const char *path)
{
    const size_t size = sizeof "file:" + strlen(path);
    char *address = malloc(size);
    if (address)
        snprintf(address, size, "file:%s", path);
    return address;
}

const char *video_encoder_name(const video_format *format)
{
    return format->is_webm ? "libvpx-vp9" : format->is_hdr10 ? "libx265" : "libx264";
}

os_child *ffmpeg_start_encoding(const video_format *format, const char *path)
{
    char rate[32], key_interval[16], hevc_parameters[sizeof HEVC_PARAMETERS + 32];
    snprintf(rate, sizeof rate, "%" PRIu32 "/%" PRIu32, format->rate_frames, format->rate_seconds);
    snprintf(key_interval, sizeof key_interval, "%" PRIu32,
             4 * format->rate_frames / format->rate_seconds + 1);
    snprintf(hevc_parameters, sizeof hevc_parameters, HEVC_PARAMETERS "L(%" PRIu32 ",1)",
             format->peak_steps);
    char *address = path ? address_of(path) : NULL;
    if (path && !address)
        return NULL;

    word_list list = {0};
    ADD_WORDS(&list, QUIET, "-f", "matroska", "-r", rate, "-i", "pipe:0");
    ADD_WORDS(&list, "-c:v", video_encoder_name(format), "-g", key_interval);
    add_words(&list, format->is_webm ? vp9 : format->is_hdr10 ? hevc : h264);
    if (format->is_hdr10 && !format->is_webm)
        ADD_WORDS(&list, "-x265-params", hevc_parameters);
    add_words(&list, format->is_hdr10 ? hdr10 : srgb);
    ADD_WORDS(&list, "-color_range", "tv", "-chroma_sample_location", "left");
    ADD_WORDS(&list, "-fflags", "+bitexact", "-flags:v", "+bitexact");
    if (address) {
        add_words(&list, format->is_webm ? webm : mp4);
        ADD_WORDS(&list, "-flush_packets", "1", address);
    } else {
        ADD_WORDS(&list, "-f", "null", "-");
    }
    os_child *ffmpeg = os_start_child(list.words);
    free(address);
    return ffmpeg;
}

os_child *ffmpeg_start_indexing(const char *from, const char *to)
{
    char *source = address_of(from), *target = address_of(to);
    word_list list = {0};
    ADD_WORDS(&list, QUIET, "-f", "mp4", "-i", source, "-c", "copy", "-fflags", "+bitexact");
    ADD_WORDS(&list, "-movflags", "+faststart+write_colr", "-f", "mp4", target);
    os_child *ffmpeg = source && target ? os_start_child(list.words) : NULL;
    free(source);
    free(target);
    return ffmpeg;
}

/* Its first lines, without their levels. */
static void join_lines(const char *said, char *joined, size_t room)
{
    size_t length = 0;
    while (*said && length + 3 < room) {
        if (strncmp(said, "[error] ", 8) == 0 || strncmp(said, "[fatal] ", 8) == 0) {
            said += 8;
        } else if (*said == '\r' || *said == '\n') {
            said += strspn(said, "\r\n ");
            if (*said && length > 0) {
                joined[length++] = ';';
                joined[length++] = ' ';
            }
        } else {
            joined[length++] = *said++;
        }
    }
    joined[length] = 0;
}

ffmpeg_outcome ffmpeg_finish(os_child *ffmpeg)
{
    char *said;
    const int code = os_finish_child(ffmpeg, &said);
    /* Some versions exit with 0 though they could not close the file. */
    ffmpeg_outcome outcome = {
        .is_good = code == 0 && !strstr(said, "[error] ") && !strstr(said, "[fatal] "),
        .lacks_encoder = strstr(said, "Unknown encoder") || strstr(said, "Unrecognized option")};
    join_lines(said, outcome.reason, sizeof outcome.reason);
    free(said);
    if (code < 0)
        snprintf(outcome.reason, sizeof outcome.reason, "it was ended by signal %d", -code);
    else if (!*outcome.reason)
        snprintf(outcome.reason, sizeof outcome.reason, "it ended with status %d", code);
    return outcome;
}

/* After lines that start with #, `list` has one for each frame: "0, DTS, PTS, DURATION, ...". */
static bool is_list_of(const char *list, const video_format *format, uint32_t frame_count)
{
    char dimensions[64];
    snprintf(dimensions, sizeof dimensions, "#dimensions 0: %" PRIu32 "x%" PRIu32 "\n",
             format->width, format->height);
    const char *tick = strstr(list, "#tb 0: 1/");
    if (!tick || !strstr(list, dimensions))
        return false;
    uint32_t count = 0;
    double last_ticks = 0;
    for (const char *line = list; (line = strstr(line, "\n0,")) != NULL; count++) {
        char *rest;
        strtod(line + 3, &rest);
        last_ticks = fmax(last_ticks, *rest ? strtod(rest + 1, NULL) : 0);
        line = rest;
    }
    const double last_s = last_ticks / strtod(strchr(tick, '/') + 1, NULL);
    return count == frame_count &&
           fabs(last_s - (count - 1.0) * format->rate_seconds / format->rate_frames) < 0.002;
}

static char *read_text(const char *path)
{
    size_t size = 0;
    char *text = os_read_file(path, &size);
    if (text)
        text[size] = 0;
    return text;
}

bool video_is_whole(const video_desc *desc, uint32_t frame_count)
{
    const video_format format = video_format_of(desc);
    char *folder = os_is_file(desc->path) ? os_make_temporary_folder() : NULL;
    if (!folder)
        return false;
    char *list_path = os_join(folder, "list"), *log_path = os_join(folder, "log");
    char *source = address_of(desc->path), *target = list_path ? address_of(list_path) : NULL;
    word_list list = {0};
    ADD_WORDS(&list, "ffmpeg", "-nostdin", "-nostats", "-xerror", "-f",
              format.is_webm ? "webm" : "mp4");
    ADD_WORDS(&list, "-i", source, "-map", "0:v:0", "-c", "copy", "-f", "framecrc", target);
    const bool is_read = log_path && source && target && os_run(list.words, log_path) == 0;
    char *frames = is_read ? read_text(list_path) : NULL;
    char *log = is_read ? read_text(log_path) : NULL;
    const bool is_whole = frames && log && is_list_of(frames, &format, frame_count) &&
                          (strstr(log, "/bt2020/smpte2084") != NULL) == format.is_hdr10;
    os_remove_folder(folder);
    char *const texts[] = {log, frames, target, source, log_path, list_path, folder};
    for (size_t i = 0; i < COUNT(texts); i++)
        free(texts[i]);
    return is_whole;
}
