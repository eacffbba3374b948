/* The compiled pipelines that one run leaves for the next, in the user's cache folder. */
#ifndef WOLD_APP_PIPELINE_CACHE_H
#define WOLD_APP_PIPELINE_CACHE_H

#include <wold/renderer.h>

typedef struct pipeline_cache {
    char *path;
    void *bytes; /* null if there are none yet */
    size_t size;
} pipeline_cache;

pipeline_cache pipeline_cache_load(void);

/* A failure costs the next run some time and nothing else, so it is not reported. */
void pipeline_cache_store(pipeline_cache *cache, wold_renderer *renderer);

void pipeline_cache_free(pipeline_cache *cache);

#endif
