/* The demo's place, time and weather, and what the hour does to its lamps and mist. */
#ifndef DEMO_OUTDOORS_H
#define DEMO_OUTDOORS_H

#include "stage.h"

#include <wold/scene_file.h>

/* The hour at `time_s`, once the overrides of `given` have moved the sun. */
hour outdoors_hour(const wold_scene_file_desc *given, double time_s);

/* The scene file's `site`, `environment`, `clouds` and `fog`; null without memory. */
json_t *outdoors_site(void);
json_t *outdoors_air(hour now);
json_t *outdoors_clouds(hour now);
json_t *outdoors_fog(hour now);

#endif
