/* A .mp4 or .webm, encoded by the ffmpeg program from frames that are piped to it. One thread at a
 * time may use a video. Failures are printed. */
#ifndef WOLD_APP_FILM_VIDEO_H
#define WOLD_APP_FILM_VIDEO_H

#include <wold/image.h>

#include "command.h"

typedef struct video video;

typedef struct video_desc {
    const char *path;
    uint32_t width, height;
    double fps;
    bool is_hdr10;   /* its frames are WOLD_PIXELS_HDR10, and otherwise RGBA8 */
    float peak_nits; /* of HDR10 */
} video_desc;

/* By its ending, in any case. */
bool video_is_path(const char *path);

/* Before the long work: whether there is an ffmpeg that can encode this. It writes no file. */
status video_check(const video_desc *desc);

/* Whether the file is there already, with this size, rate, range and count. It prints nothing. */
bool video_is_whole(const video_desc *desc, uint32_t frame_count);

/* The file has a temporary name until it is closed. Its folder must exist. Temporary files that a
 * killed run left for the same name are removed. */
status video_open(const video_desc *desc, video **opened);

/* Waits while ffmpeg is behind. */
status video_add(video *film, const wold_image *frame);

/* Ends the file and gives it its name. After a failure it is as video_close_early. With no frames
 * it leaves no file, and spares an earlier one. These three accept null. */
status video_close(video *film);

/* Keeps what can be played of a film that lacks its end. If a file has the name already, that one
 * stays, and this becomes NAME.partial.mp4 or NAME.partial.webm. */
status video_close_early(video *film);

void video_discard(video *film);

#endif
