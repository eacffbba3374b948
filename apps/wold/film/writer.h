/* Turns frames into their files and videos, on other threads. */
#ifndef WOLD_APP_FILM_WRITER_H
#define WOLD_APP_FILM_WRITER_H

#include "plan.h"
#include "queue.h"

typedef struct writer writer;

typedef struct writer_stats {
    queue_stats queue;
    uint32_t threads, queue_limit;
    uint32_t frames_written; /* of those that were drawn */
    uint32_t video_frames;   /* in each video */
    bool has_whole_videos;
} writer_stats;

status writer_open(const film_plan *plan, writer **opened);

/* Takes over a frame's takes, one for each camera. Without any, its files are finished, and are
 * read back for the videos. Frames come in order. Returns any earlier frame's failure. */
status writer_add(writer *out, uint32_t frame, wold_take *const *takes, uint32_t take_count);

/* Waits for all the frames, and closes the videos, also after a failure. Accepts null. */
status writer_close(writer *out, writer_stats *stats);

#endif
