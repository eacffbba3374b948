/* What one run of a film is to write, settled before a device is started. */
#ifndef WOLD_APP_FILM_PLAN_H
#define WOLD_APP_FILM_PLAN_H

#include <jansson.h>

#include "output_paths.h"
#include "outputs.h"
#include "video.h"

#define KEPT_PATTERN "%07d.png" /* of the frames in a `kept_folder` */

/* One output of one camera, through all the frames: numbered files, or a video. */
typedef struct track {
    output_request output; /* its path is a pattern */
    const char *camera_name;
    bool is_video;
    char *video_path;
    /* Where a video keeps its frames until it is whole. Of the track of those, the same text. */
    char *kept_folder;
    const struct track *source; /* of a video with --resume: the track that holds its frames */
    uint64_t replaced_bytes;    /* of the files that the frames to draw will replace */
    json_t *settings;           /* all that its files depend on */
    char *settings_path;
    uint64_t stale_before; /* a file whose stamp changed before this is of an earlier film */
} track;

typedef struct film_plan {
    const options *given;
    track *tracks;
    size_t track_count;
    /* The wold_output values to draw, joined by |. Those of videos that --resume finds whole are
     * among them, since ground truth makes the picture's terrain finer. */
    uint32_t kinds;
    bool has_video;
    uint32_t first, count; /* the frames of this shard */
    bool *is_finished;     /* for each of them: --resume has found all its files */
    uint32_t draw_count;   /* how many are not */
    json_t *settings;      /* those that its tracks share */
    preview_scale scale;   /* but for the exposure */
    float peak_nits;
    uint32_t mark; /* tells its temporary files from those of other films */
} film_plan;

/* Checks the names, opens the stage's input, and looks at what is on the disk. Folders that it
 * creates are added to `made`. `plan` starts as {0}, and is to be freed whatever happens. */
status plan_make(stage *on, const output_request *patterns, size_t count, os_new_folder **made,
                 film_plan *plan);
void plan_free(film_plan *plan);

/* Null without memory. free() the result. */
char *track_path(const track *of, uint32_t frame);

/* As with %04d/depth.npy. */
bool track_has_folder_a_frame(const track *of);

video_desc track_video(const film_plan *plan, const track *of);

/* Whether each video's frames are also written as lossless pictures. */
bool plan_holds_video_frames(const film_plan *plan);

/* clashes.c: refuses two outputs that have the same name, on any frames of the whole range. */
status plan_check_clashes(const film_plan *plan);

/* survey.c: finds the finished frames, and refuses to replace the input's files. */
status plan_survey(film_plan *plan, const wold_scene_file *file);

/* room.c: refuses .npy files that cannot fit on their disk. */
status plan_check_room(const film_plan *plan);

/* Warns if the frames that are left would not fit, were they as large as this written one. */
void plan_warn_of_room(const film_plan *plan, uint32_t frame);

/* leftovers.c: what wold_save_set_tag() is given for a frame's files. */
typedef struct frame_tag {
    char text[32];
} frame_tag;

uint32_t plan_mark(const track *first);
frame_tag plan_tag(const film_plan *plan, uint32_t frame);

/* Removes the temporary files that a killed run has left of this shard's frames, and no others. */
void plan_clear_temporaries(const film_plan *plan);

/* Removes the frames that were kept for videos, which are now whole. */
void plan_clear_kept_frames(const film_plan *plan);

#endif
