#include "pipeline_cache.h"

#include <stdlib.h>

#include <wold/save.h>

#include "os.h"

/* The driver's own format, which it versions and checks. */
#define PIPELINE_CACHE_NAME "pipelines.bin"

pipeline_cache pipeline_cache_load(void)
{
    pipeline_cache cache = {0};
    char *folder = os_cache_folder();
    cache.path = folder ? os_join(folder, PIPELINE_CACHE_NAME) : NULL;
    cache.bytes = cache.path ? os_read_file(cache.path, &cache.size) : NULL;
    free(folder);
    return cache;
}

static void store_bytes(void *user, const void *bytes, size_t size)
{
    const pipeline_cache *cache = user;
    if (!cache->path || (cache->bytes && size == cache->size && !memcmp(bytes, cache->bytes, size)))
        return;
    wold_save *save = NULL;
    if (wold_save_create((wold_log){0}, &save) == WOLD_OK &&
        wold_save_add_bytes(save, cache->path, bytes, size) == WOLD_OK)
        wold_save_commit(save);
    wold_save_destroy(save);
}

void pipeline_cache_store(pipeline_cache *cache, wold_renderer *renderer)
{
    wold_renderer_save_pipeline_cache(renderer, store_bytes, cache);
}

void pipeline_cache_free(pipeline_cache *cache)
{
    free(cache->path);
    free(cache->bytes);
}
