/* The banners: one geometry cache of a rod and its cloth, played out of step on several houses. */
#ifndef DEMO_BANNERS_H
#define DEMO_BANNERS_H

#include "stage.h"

#include <wold/save.h>

#define BANNER_FILE "banner.wcache"

wold_result banners_save(wold_save *save, const char *path, wold_log log);

/* Adds their objects, and to `materials` those that the cache's parts name. */
void banners_add(stage *s, json_t *materials);

#endif
