/* Which of a model's clips play at a time, and how much of each. */
#ifndef WOLD_IO_SCENE_FILE_TIMELINE_H
#define WOLD_IO_SCENE_FILE_TIMELINE_H

#include <wold/animation.h>

#include "io/scene_file/settings.h"

/* Cross-fades that overlap more deeply than this cut the oldest short. */
#define MAX_BLENDED_CLIPS 4

typedef struct timeline_cue {
    const cue_settings *settings;
    double takes_over_s;
    double duration_s;
    uint32_t clip;
    bool rests; /* it has no clip */
} timeline_cue;

typedef struct scene_timeline {
    timeline_cue *cues;
    uint32_t count;  /* 0 for an object that keeps its rest pose */
    double period_s; /* NaN if it does not repeat */
} scene_timeline;

typedef struct clip_blend {
    wold_clip_sample samples[MAX_BLENDED_CLIPS];
    uint32_t count;
} clip_blend;

/* Looks up the clips. Free `cues` afterwards, even after a failure. */
wold_result timeline_make(const scene_key *key, const animation_settings *settings,
                          const wold_model *model, scene_timeline *timeline);

clip_blend timeline_at(const scene_timeline *timeline, double time_s);

bool blends_equal(const clip_blend *a, const clip_blend *b);

/* It points into `blend`. */
wold_model_pose_desc pose_of_blend(const clip_blend *blend);

#endif
