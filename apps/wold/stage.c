#include "stage.h"

#include "ground.h"
#include "input.h"
#include "os.h"
#include "outputs.h"
#include "pipeline_cache.h"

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

static status needs_motion(const stage *on, bool *needs)
{
    json_t *values = input_values(on->file, WOLD_SCENE_EFFECTIVE);
    if (!values)
        return FAIL(STATUS_FAILED, "the input's settings cannot be read");
    const json_t *blur = json_object_get(json_object_get(values, "post"), "motion_blur");
    *needs = json_number_value(json_object_get(blur, "shutter")) > 0;
    json_decref(values);
    for (size_t i = 0; i < on->output_count; i++)
        *needs |= on->outputs[i].kind == WOLD_OUTPUT_MOTION;
    return STATUS_DONE;
}

/* The earlier time comes first, since going back would start a simulation again. */
static status set_clock(stage *on)
{
    const options *given = on->given;
    if (given->command->bit & FOR_RENDER)
        TRY(needs_motion(on, &on->has_motion));
    if (on->has_motion) {
        TRY(stage_set_time(on, given->time_s - 1 / given->fps));
        wold_view_start_motion(on->view);
    }
    return stage_set_time(on, given->time_s);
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
    TRY(set_clock(on));
    return status_of(wold_renderer_wait(on->renderer));
}

static status load(stage *on, const pipeline_cache *cache, messages *seen)
{
    const double start_s = os_seconds();
    TRY(input_open(on->given, messages_log(seen), &on->file));
    TRY(outputs_spare_input(on, on->file));
    TRY(ground_check(on));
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

    pipeline_cache cache = pipeline_cache_load();
    status result = load(on, &cache, &seen);
    if (result == STATUS_DONE)
        result = draw(on);
    if (result == STATUS_DONE)
        pipeline_cache_store(&cache, on->renderer);
    pipeline_cache_free(&cache);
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
