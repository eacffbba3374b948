#include "stage.h"

#include <wold/debug.h>

#include "film/names.h"
#include "ground.h"
#include "input.h"
#include "output_paths.h"
#include "outputs.h"
#include "pipeline_cache.h"

static status start_device(stage *on, const pipeline_cache *cache)
{
    wold_renderer_desc desc = wold_renderer_defaults();
    desc.log = messages_log(&on->seen);
    desc.device = on->given->device;
    desc.validation = on->given->validate;
    desc.full_barriers = on->given->full_barriers;
    desc.pipeline_cache = cache->bytes;
    desc.pipeline_cache_bytes = cache->size;
    if (wold_renderer_create(&desc, &on->renderer) == WOLD_OK)
        return STATUS_DONE;
    return on->seen.last_error == WOLD_DIAGNOSTIC_NO_SUCH_DEVICE ? STATUS_BAD_INPUT : STATUS_FAILED;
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

status stage_use_camera(stage *on, uint32_t camera)
{
    wold_view_destroy(on->view);
    on->view = NULL;
    on->camera = camera;
    if (on->cameras.indices[camera] != WOLD_CHOSEN_CAMERA)
        TRY(status_of_input(wold_playback_use_camera(on->playback, on->cameras.indices[camera])));
    TRY(status_of_input(
        wold_view_create(on->scene, on->given->width, on->given->height, &on->view)));
    TRY(status_of_input(wold_scene_file_configure_view(on->file, on->aspect, on->view)));
    return set_clock(on);
}

static status set_scene(stage *on)
{
    TRY(status_of_input(wold_scene_file_play(on->file, on->renderer, &on->scene, &on->playback)));
    TRY(stage_use_camera(on, 0));
    TRY(status_of(wold_renderer_wait(on->renderer)));
    on->load_ms = (os_seconds() - on->start_s) * 1000;
    return STATUS_DONE;
}

static status check_image_name(const wold_view *view, const char *name)
{
    char names[2048] = "";
    wold_debug_image image = wold_debug_image_defaults();
    for (uint32_t i = 0; wold_view_debug_image(view, i, &image); i++) {
        if (strcmp(image.name, name) == 0)
            return STATUS_DONE;
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "", image.name);
    }
    return FAIL(STATUS_BAD_INPUT, "debug.image \"%s\" is not in this frame, which has %s", name,
                names);
}

status stage_check_debug_image(const stage *on, const wold_view *view)
{
    json_t *values = input_values(on->file, WOLD_SCENE_EFFECTIVE);
    if (!values)
        return FAIL(STATUS_FAILED, "the input's settings cannot be read");
    const json_t *debug = json_object_get(values, "debug");
    const bool shows_image =
        strcmp(json_string_value(json_object_get(debug, "view")), "image") == 0;
    const status result =
        shows_image ? check_image_name(view, json_string_value(json_object_get(debug, "image")))
                    : STATUS_DONE;
    json_decref(values);
    return result;
}

status stage_begin(const options *given, stage *on)
{
    *on = (stage){.given = given,
                  .aspect = (float)given->width / (float)given->height,
                  .start_s = os_seconds()};
    return status_of(wold_save_create(messages_log(&on->seen), &on->save));
}

status stage_open_input(stage *on)
{
    TRY(input_open(on->given, messages_log(&on->seen), &on->file));
    wold_scene_file_info info = wold_scene_file_info_defaults();
    TRY(status_of(wold_scene_file_describe(on->file, &info)));
    on->triangles = info.triangles;
    json_t *values = input_values(on->file, WOLD_SCENE_EFFECTIVE);
    if (!values)
        return FAIL(STATUS_FAILED, "the input's settings cannot be read");
    on->peak_nits =
        (float)json_number_value(json_object_get(json_object_get(values, "post"), "peak"));
    json_decref(values);
    return cameras_find(on->given, on->file, &on->cameras);
}

status stage_with_device(stage *on, stage_work *work, void *user)
{
    pipeline_cache cache = pipeline_cache_load();
    status result = start_device(on, &cache);
    if (result == STATUS_DONE)
        result = work(on, user);
    if (result == STATUS_DONE)
        pipeline_cache_store(&cache, on->renderer);
    pipeline_cache_free(&cache);
    wold_playback_destroy(on->playback);
    on->playback = NULL;

    /* Before the commit, since the validation layer reports leaks at the very end. */
    wold_renderer_destroy(on->renderer);
    on->renderer = NULL;
    if (result == STATUS_DONE && on->seen.validation_count > 0)
        return FAIL(STATUS_FAILED, "the validation layer gave %u messages",
                    on->seen.validation_count);
    return result;
}

status stage_end(stage *on, status result)
{
    wold_scene_file_close(on->file);
    if (result == STATUS_DONE)
        result = status_of(wold_save_commit(on->save));
    wold_save_destroy(on->save);
    return result;
}

/* Names are checked before the input is read, which may take long, unless they need its cameras. */
static status prepare(stage *on, const output_request *patterns, size_t count, output_list *named,
                      os_new_folder **folders)
{
    const wold_log log = messages_log(&on->seen);
    bool needs_cameras = false;
    for (size_t i = 0; i < count; i++) {
        TRY(output_check_extension(on->given, &patterns[i]));
        needs_cameras |= name_has_camera(patterns[i].path);
    }
    if (!needs_cameras)
        TRY(outputs_prepare(on->given, patterns, count, log, folders));
    TRY(stage_open_input(on));
    TRY(output_list_make(patterns, count, &on->cameras, NULL, named));
    on->outputs = named->items;
    on->output_count = named->count;
    if (needs_cameras)
        TRY(outputs_prepare(on->given, named->items, named->count, log, folders));
    TRY(outputs_spare_input(on->given, named->items, named->count, on->file));
    return ground_check(on);
}

static status set_and_draw(stage *on, void *draw)
{
    TRY(set_scene(on));
    return (*(stage_drawing **)draw)(on);
}

status stage_run(const options *given, const output_request *patterns, size_t count,
                 stage_drawing *draw)
{
    stage on;
    output_list named = {0};
    os_new_folder *folders = NULL;
    status result = stage_begin(given, &on);
    if (result == STATUS_DONE)
        result = prepare(&on, patterns, count, &named, &folders);
    if (result == STATUS_DONE)
        result = stage_with_device(&on, set_and_draw, &draw);
    result = stage_end(&on, result);
    for (size_t i = 0; result == STATUS_DONE && given->command->bit & FOR_RENDER && i < named.count;
         i++)
        print_note("wrote %s", named.items[i].path);
    os_finish_folders(folders, result == STATUS_DONE);
    output_list_free(&named);
    return result;
}
