#include "io/scene_file/timeline.h"

#include <stdlib.h>

#include "io/scene_file/contents.h"
#include "io/scene_file/path.h"

static const char *clip_name(const wold_model *model, uint32_t index)
{
    return wold_model_get_clip(model, index)->name;
}

/* A clip of that name comes before the word's own meaning. */
static bool is_word(const wold_model *model, setting_reference wanted, const char *word)
{
    return wanted.name && strcmp(wanted.name, word) == 0 &&
           wold_model_find_clip(model, word) == WOLD_NOT_FOUND;
}

static wold_result find_clip(const scene_key *key, const wold_model *model, timeline_cue *cue)
{
    const setting_reference wanted = cue->settings->clip;
    const uint32_t count = wold_model_get_info(model)->animation_count;
    const bool is_auto = !wanted.given || is_word(model, wanted, "auto");
    cue->rests = is_auto ? count == 0 : is_word(model, wanted, "none");
    if (cue->rests)
        return WOLD_OK;
    if (is_auto)
        cue->clip = wold_model_get_clip(model, WOLD_ALL_CLIPS) ? WOLD_ALL_CLIPS : 0;
    else
        IO_TRY(scene_find_part(key, "clip", wanted, model, count, clip_name, &cue->clip));
    cue->duration_s = wold_model_get_clip(model, cue->clip)->duration_s;
    return WOLD_OK;
}

static bool only_rests(const scene_timeline *timeline)
{
    for (uint32_t i = 0; i < timeline->count; i++)
        if (!timeline->cues[i].rests)
            return false;
    return true;
}

wold_result timeline_make(const scene_key *key, const animation_settings *settings,
                          const wold_model *model, scene_timeline *timeline)
{
    const setting_items *entries = &settings->timeline;
    timeline->period_s = settings->period;
    timeline->cues = calloc((size_t)entries->count + 1, sizeof *timeline->cues);
    if (!timeline->cues)
        return IO_OUT_OF_MEMORY(&key->source->to);

    if (settings->first.clip.given || entries->count == 0) {
        timeline_cue *cue = &timeline->cues[timeline->count++];
        cue->settings = &settings->first;
        cue->takes_over_s = is_given(settings->period) ? 0 : -INFINITY;
        IO_TRY(find_clip(key, model, cue));
    }
    const scene_key list = key_member(key, "timeline");
    for (uint32_t i = 0; i < entries->count; i++) {
        const scene_key entry = key_item(&list, i);
        const scene_key clip = key_member(&entry, "clip");
        timeline_cue *cue = &timeline->cues[timeline->count++];
        cue->settings = (const cue_settings *)entries->values + i;
        cue->takes_over_s = cue->settings->start;
        IO_TRY(find_clip(&clip, model, cue));
    }
    if (only_rests(timeline))
        timeline->count = 0;
    return WOLD_OK;
}

/* How many cues have taken over by `time_s`. */
static uint32_t count_begun(const scene_timeline *timeline, double time_s)
{
    uint32_t low = 0, high = timeline->count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (timeline->cues[middle].takes_over_s <= time_s)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void add_sample(clip_blend *blend, const timeline_cue *cue, double time_s, double weight)
{
    if (cue->rests || weight <= 0)
        return;
    const cue_settings *settings = cue->settings;
    const double clip_s = settings->offset + settings->speed * (time_s - settings->start);
    /* Held here, so that a clip which has ended gives equal blends and is not posed again. */
    blend->samples[blend->count++] =
        settings->loop
            ? wold_clip_looped(cue->clip, clip_s, (float)weight)
            : wold_clip_held(cue->clip, fmin(fmax(clip_s, 0), cue->duration_s), (float)weight);
}

/* Goes back from the newest cue: each takes its faded share of what the later ones have left. */
clip_blend timeline_at(const scene_timeline *timeline, double time_s)
{
    clip_blend blend = {0};
    const bool repeats = is_given(timeline->period_s);
    if (repeats)
        time_s = wrap_time(time_s, timeline->period_s);
    uint32_t begun = count_begun(timeline, time_s);
    double left = timeline->count > 0 ? 1 : 0;
    for (uint32_t depth = 1; left > 0; depth++) {
        if (begun == 0 && repeats) {
            begun = timeline->count;
            time_s += timeline->period_s;
        }
        const timeline_cue *cue = &timeline->cues[begun > 0 ? --begun : 0];
        const double since_s = fmax(time_s - cue->takes_over_s, 0);
        const bool is_oldest = depth == MAX_BLENDED_CLIPS || (begun == 0 && !repeats);
        const double share =
            is_oldest || since_s >= cue->settings->fade ? 1 : ease(since_s / cue->settings->fade);
        add_sample(&blend, cue, time_s, left * share);
        left *= 1 - share;
    }
    return blend;
}

bool blends_equal(const clip_blend *a, const clip_blend *b)
{
    bool equal = a->count == b->count;
    for (uint32_t i = 0; equal && i < a->count; i++) {
        const wold_clip_sample *x = &a->samples[i], *y = &b->samples[i];
        equal = x->time_s == y->time_s && x->clip == y->clip && x->weight == y->weight &&
                x->loop == y->loop;
    }
    return equal;
}

wold_model_pose_desc pose_of_blend(const clip_blend *blend)
{
    wold_model_pose_desc pose = wold_model_pose_defaults();
    pose.clips = blend->samples;
    pose.clip_count = blend->count;
    return pose;
}
