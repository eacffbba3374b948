#include "stage.h"

#include <stdlib.h>

#include "input.h"
#include "os.h"
#include "outputs.h"

/* The driver's own format, which it versions and checks. */
#define PIPELINE_CACHE_NAME "pipelines.bin"

typedef struct pipeline_cache {
    char *path;
    void *bytes;
    size_t size;
} pipeline_cache;

static pipeline_cache load_pipeline_cache(void)
{
    pipeline_cache cache = {0};
    char *folder = os_cache_folder();
    cache.path = folder ? os_join(folder, PIPELINE_CACHE_NAME) : NULL;
    cache.bytes = cache.path ? os_read_file(cache.path, &cache.size) : NULL;
    free(folder);
    return cache;
}

/* A failure costs the next run some time and nothing else, so it is not reported. */
static void store_pipeline_cache(void *user, const void *bytes, size_t size)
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

static status start_device(stage *on, const pipeline_cache *cache, messages *seen)
{
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = messages_log(seen);
    desc.device = on->given->device;
    desc.validation = on->given->validate;
    desc.full_barriers = on->given->full_barriers;
    desc.pipeline_cache = cache->bytes;
    desc.pipeline_cache_bytes = cache->size;
    if (wold_renderer_create(&desc, &on->renderer) == WOLD_OK)
        return STATUS_DONE;
    return seen->last_error == WOLD_DIAGNOSTIC_NO_SUCH_DEVICE ? STATUS_BAD_INPUT : STATUS_FAILED;
}

status stage_set_time(const stage *on, double time_s)
{
    TRY(status_of_input(wold_playback_set_time(on->playback, time_s)));
    return status_of_input(wold_playback_aim_view(on->playback, on->aspect, on->view));
}

static status set_scene(stage *on)
{
    const options *given = on->given;
    wold_scene_file_info info = wold_scene_file_info_defaults();
    TRY(status_of(wold_scene_file_describe(on->file, &info)));
    on->triangles = info.triangles;
    TRY(status_of_input(wold_scene_file_play(on->file, on->renderer, &on->scene, &on->playback)));
    TRY(status_of_input(wold_view_create(on->scene, given->width, given->height, &on->view)));
    TRY(status_of_input(wold_scene_file_configure_view(on->file, on->aspect, on->view)));
    TRY(stage_set_time(on, given->time_s));
    return status_of(wold_renderer_wait(on->renderer));
}

static status load(stage *on, const pipeline_cache *cache, messages *seen)
{
    const double start_s = os_seconds();
    TRY(input_open(on->given, messages_log(seen), &on->file));
    TRY(outputs_spare_input(on, on->file));
    TRY(start_device(on, cache, seen));
    TRY(set_scene(on));
    on->load_ms = (os_seconds() - start_s) * 1000;
    return STATUS_DONE;
}

static status run_checked(stage *on, status (*draw)(const stage *on))
{
    messages seen = {0};
    TRY(outputs_check(on, messages_log(&seen)));
    TRY(status_of(wold_save_create(messages_log(&seen), &on->save)));

    pipeline_cache cache = load_pipeline_cache();
    status result = load(on, &cache, &seen);
    if (result == STATUS_DONE)
        result = draw(on);
    if (result == STATUS_DONE)
        wold_renderer_save_pipeline_cache(on->renderer, store_pipeline_cache, &cache);
    free(cache.path);
    free(cache.bytes);
    wold_playback_destroy(on->playback);
    wold_scene_file_close(on->file);

    /* Before the commit, since the validation layer reports leaks at the very end. */
    wold_renderer_destroy(on->renderer);
    if (result == STATUS_DONE && seen.validation_count > 0)
        result =
            FAIL(STATUS_FAILED, "the validation layer gave %u messages", seen.validation_count);
    if (result == STATUS_DONE)
        result = status_of(wold_save_commit(on->save));
    wold_save_destroy(on->save);
    return result;
}

status stage_run(const options *given, const output_request *outputs, size_t output_count,
                 status (*draw)(const stage *on))
{
    stage on = {.given = given,
                .outputs = outputs,
                .output_count = output_count,
                .aspect = (float)given->width / (float)given->height};
    os_new_folder *folders = outputs_make_folders(&on);
    const status result = run_checked(&on, draw);
    os_finish_folders(folders, result == STATUS_DONE);
    return result;
}
