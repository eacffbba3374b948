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

/* The file has a temporary name until it is closed. */
status video_open(const video_desc *desc, video **opened);

/* Waits while ffmpeg is behind. */
status video_add(video *film, const wold_image *frame);

/* Ends the file and gives it its name, also after a failure, if any of it can be played. With no
 * frames it leaves no file, and spares an earlier one. Accepts null. */
status video_close(video *film);

#endif
