/* The scene file's lists while they are being filled, and the clock that moves what is in them. */
#ifndef DEMO_STAGE_H
#define DEMO_STAGE_H

#include "kit/thing.h"

#include <jansson.h>

/* How far the day has come, in the terms that the demo needs. */
typedef struct hour {
    double time_s; /* the scene's clock */
    float lamps;   /* multiplies lanterns and lit windows; 0 by day */
    float fires;   /* the same for torches and the brazier */
    float dark;    /* 0 while the sun is up, and 1 once it is down */
    float dawn;    /* how much of the morning's mist there is, 0..1 */
    float night;   /* and of the night's */
    /* A time-lapse has one description for all its hours, and flames only in its first night. */
    bool is_lapse;
    double nightfall_s, daybreak_s; /* on the scene's clock */
} hour;

typedef struct stage {
    hour hour;
    json_t *objects, *lights, *emitters, *heat_haze;
    bool out_of_memory;
} stage;

static inline json_t *json_pair(vec2s v)
{
    return json_pack("[ff]", v.x, v.y);
}

static inline json_t *json_triple(vec3s v)
{
    return json_pack("[fff]", v.x, v.y, v.z);
}

/* These two take their last argument over. It may be null, from a lack of memory. */
static inline void stage_append(stage *s, json_t *list, json_t *entry)
{
    s->out_of_memory |= json_array_append_new(list, entry) != 0;
}

static inline void stage_set(stage *s, json_t *object, const char *key, json_t *value)
{
    s->out_of_memory |= json_object_set_new(object, key, value) != 0;
}

/* Adds an object under a name, which is taken over too. */
static inline void stage_add_object(stage *s, json_t *name, thing_class kind, json_t *object)
{
    stage_set(s, object, "name", name);
    stage_set(s, object, "class", json_string(class_name(kind)));
    stage_append(s, s->objects, object);
}

/* Runs from 0 to 1, again and again. Doubles keep it smooth however late it is. */
static inline float stage_cycle(const stage *s, float period_s, float phase_turns)
{
    return fract((float)(fmod(s->hour.time_s, period_s) / period_s) + phase_turns);
}

static inline float stage_wave(const stage *s, float period_s, float phase_turns)
{
    return sinf(TURN * stage_cycle(s, period_s, phase_turns));
}

#endif
