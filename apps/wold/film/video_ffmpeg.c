/* What is said to the ffmpeg program, and what it answers. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "video_parts.h"

/* With the level in each line, ffmpeg's errors can be told from what its libraries print. */
#define QUIET "ffmpeg", "-nostdin", "-hide_banner", "-loglevel", "level+error", "-xerror", "-y"

/* The encoders' bytes depend on the number of threads, so it is not left to the machine. aq-mode 3
 * spends bits on dark, smooth parts, where fog and dusk would show bands. */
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

static void add_colors(word_list *list, const video_format *format)
{
    add_words(list, format->is_hdr10 ? hdr10 : srgb);
    ADD_WORDS(list, "-color_range", "tv", "-chroma_sample_location", "left");
}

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
    char size[32], rate[32], key_interval[16], hevc_parameters[sizeof HEVC_PARAMETERS + 32];
    snprintf(size, sizeof size, "%" PRIu32 "x%" PRIu32, format->width, format->height);
    /* ffmpeg finds 30000/1001 again in its quotient. */
    snprintf(rate, sizeof rate, "%.17g", format->fps);
    snprintf(key_interval, sizeof key_interval, "%.0f", ceil(4 * format->fps));
    /* In a narrow picture, x265 3.5 overruns a buffer of its cutree. */
    snprintf(hevc_parameters, sizeof hevc_parameters, HEVC_PARAMETERS "L(%.0f,1):cutree=%d",
             10000 * format->peak_nits, format->width >= 64);
    char *address = path ? address_of(path) : NULL;
    if (path && !address)
        return NULL;

    word_list list = {0};
    ADD_WORDS(&list, QUIET, "-f", "rawvideo", "-video_size", size, "-framerate", rate);
    /* Were the input's colours not stated too, ffmpeg 7 would convert them. */
    add_colors(&list, format);
    ADD_WORDS(&list, "-i", "pipe:0");
    add_colors(&list, format);
    ADD_WORDS(&list, "-c:v", video_encoder_name(format), "-g", key_interval);
    add_words(&list, format->is_webm ? vp9 : format->is_hdr10 ? hevc : h264);
    if (format->is_hdr10 && !format->is_webm)
        ADD_WORDS(&list, "-x265-params", hevc_parameters);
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

/* Null if it has none. */
static const char *first_error(const char *said)
{
    const char *level = strstr(said, "[error] ");
    level = level ? level : strstr(said, "[fatal] ");
    return level ? level + strlen("[error] ") : NULL;
}

/* Each only once, and without its level. */
static void join_lines(char *said, char *joined, size_t room)
{
    for (char *line = said, *next; *line; line = next) {
        char *end = line + strcspn(line, "\r\n");
        next = end + strspn(end, "\r\n ");
        *end = 0;
        const char *error = first_error(line), *text = error ? error : line;
        const size_t length = strlen(joined);
        if (!strstr(joined, text))
            snprintf(joined + length, room - length, "%s%s", length > 0 ? "; " : "", text);
    }
}

ffmpeg_outcome ffmpeg_finish(os_child *ffmpeg)
{
    char *said;
    const int code = os_finish_child(ffmpeg, &said);
    /* Some versions exit with 0 though they could not close the file. */
    ffmpeg_outcome outcome = {.is_good = code == 0 && !first_error(said),
                              .lacks_encoder = strstr(said, "Unknown encoder") ||
                                               strstr(said, "Unrecognized option")};
    join_lines(said, outcome.reason, sizeof outcome.reason);
    free(said);
    if (code < 0)
        snprintf(outcome.reason, sizeof outcome.reason, "it was ended by signal %d", -code);
    else if (!*outcome.reason)
        snprintf(outcome.reason, sizeof outcome.reason, "it ended with status %d", code);
    return outcome;
}

/* Of lines such as "width=1280". */
static double number_after(const char *said, const char *key)
{
    const char *line = strstr(said, key);
    if (!line)
        return 0;
    char *rest;
    const double number = strtod(line + strlen(key), &rest);
    return *rest == '/' ? number / strtod(rest + 1, NULL) : number;
}

bool video_is_whole(const video_desc *desc, uint32_t frame_count)
{
    const video_format format = video_format_of(desc);
    char *address = os_is_file(desc->path) ? address_of(desc->path) : NULL;
    word_list list = {0};
    ADD_WORDS(&list, "ffprobe", "-loglevel", "level+error", "-count_packets", "-show_entries");
    ADD_WORDS(&list, "stream=width,height,r_frame_rate,color_transfer,nb_read_packets");
    ADD_WORDS(&list, "-f", format.is_webm ? "webm" : "mp4", address);
    os_child *ffprobe = address ? os_start_child(list.words) : NULL;
    free(address);
    if (!ffprobe)
        return false;
    char *said;
    const bool is_whole = os_finish_child(ffprobe, &said) == 0 && !first_error(said) &&
                          number_after(said, "width=") == format.width &&
                          number_after(said, "height=") == format.height &&
                          number_after(said, "nb_read_packets=") == frame_count &&
                          fabs(number_after(said, "r_frame_rate=") / format.fps - 1) < 1e-4 &&
                          (strstr(said, "=smpte2084") != NULL) == format.is_hdr10;
    free(said);
    return is_whole;
}
