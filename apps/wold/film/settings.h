/* A hidden file beside each output's frames records what they were drawn with, so that --resume
 * never joins two films. Its bytes are the same for every shard, so shards may write it at once. */
#ifndef WOLD_APP_FILM_SETTINGS_H
#define WOLD_APP_FILM_SETTINGS_H

#include "plan.h"

#define SETTINGS_NAME_START ".wold-settings-"

/* Gives the track its `settings` and `settings_path`. */
status settings_describe(const stage *on, film_plan *plan, track *of);

/* For --resume: refuses frames that were drawn with other settings, and sets `stale_before`. */
status settings_check(const film_plan *plan, track *of);

bool settings_are_recorded(const track *of);

/* What these frames were drawn at; 0 if there is no record. */
double settings_recorded_fps(const char *pattern, const char *camera);

/* Before the first frame is written. */
status settings_record_frames(const film_plan *plan);

/* Once the videos are whole. Only those that kept their frames for --resume get a record. */
status settings_record_videos(const film_plan *plan);

#endif
