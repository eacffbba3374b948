/* What the files of film/video.h share. */
#ifndef WOLD_APP_FILM_VIDEO_PARTS_H
#define WOLD_APP_FILM_VIDEO_PARTS_H

#include "os.h"
#include "video.h"

/* What a video_desc comes to in the file. */
typedef struct video_format {
    bool is_webm, is_hdr10;
    uint32_t width, height; /* H.264 and HEVC need even ones */
    double fps, peak_nits;
} video_format;

video_format video_format_of(const video_desc *desc);

/* ffmpeg's name for it. */
const char *video_encoder_name(const video_format *format);

/* An ffmpeg that encodes converted frames into a file that can be played however it ends; or, for a
 * null `path`, into nothing. Null if it could not be started. */
os_child *ffmpeg_start_encoding(const video_format *format, const char *path);

/* One that copies such an .mp4 into an ordinary one, with its index first. */
os_child *ffmpeg_start_indexing(const char *from, const char *to);

typedef struct ffmpeg_outcome {
    bool is_good, lacks_encoder;
    char reason[600]; /* in ffmpeg's own words if it gave any, on one line */
} ffmpeg_outcome;

ffmpeg_outcome ffmpeg_finish(os_child *ffmpeg);

/* Of one converted frame. */
size_t video_plane_bytes(const video_format *format);

/* A frame may be smaller than the format: its edge is repeated. */
void video_convert(video_format format, wold_image frame, uint8_t *planes);

/* Where the last whole run of frames ends in an unfinished file; 0 if it has none. */
int64_t video_playable_bytes(const char *path, bool is_webm);

#endif
