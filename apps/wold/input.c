#include "input.h"

#include <stdlib.h>

#include <wold/save.h>

#include "demo/demo.h"
#include "os.h"
#include "pieces.h"
#include "text.h"

static char *writable_cache_folder(void)
{
    char *folder = os_cache_folder();
    char *probe = folder ? os_join(folder, "probe") : NULL;
    const bool is_writable = probe && wold_save_check_path(probe, (wold_log){0}) == WOLD_OK;
    free(probe);
    if (is_writable)
        return folder;
    free(folder);
    return NULL;
}

typedef struct demo_request {
    double time_s;
    wold_scene_file_desc desc;
    wold_scene_file **file;
} demo_request;

static status open_demo_in(const char *folder, void *context)
{
    const demo_request *request = context;
    wold_scene_file_desc desc = request->desc;
    char *text, *base_folder;
    TRY(status_of(demo_prepare(folder, request->time_s, &desc, &text, &base_folder)));
    desc.text = text;
    desc.base_folder = base_folder;
    const wold_result result = wold_scene_file_open(&desc, request->file);
    free(text);
    free(base_folder);
    return status_of_input(result);
}

static char *temporary_folder;

static void remove_temporary_folder(void)
{
    os_remove_folder(temporary_folder);
    free(temporary_folder);
}

status input_with_demo_cache(status (*work)(const char *folder, void *context), void *context)
{
    char *cache = temporary_folder ? NULL : writable_cache_folder();
    if (!cache && !temporary_folder) {
        temporary_folder = os_make_temporary_folder();
        if (!temporary_folder || atexit(remove_temporary_folder) != 0)
            return FAIL(STATUS_FAILED, "the demo needs a folder for its models, and neither the "
                                       "cache folder nor the temporary one can be written");
    }
    const status result = work(cache ? cache : temporary_folder, context);
    free(cache);
    return result;
}

static status open_input(const wold_scene_file_desc *desc, double time_s, wold_scene_file **file)
{
    if (strcmp(desc->path, "demo") != 0)
        return status_of_input(wold_scene_file_open(desc, file));
    if (desc->progress.report &&
        !desc->progress.report(desc->progress.user, 0, "preparing the demo"))
        return STATUS_FAILED;
    return input_with_demo_cache(open_demo_in, &(demo_request){time_s, *desc, file});
}

bool input_has_time(const wold_scene_file *file, double time_s)
{
    const wold_sky_desc *sky = wold_scene_file_sky(file);
    const double unix_time_s = sky ? sky->site.unix_time_s + time_s * sky->time_rate : 0;
    return unix_time_s >= WOLD_EARLIEST_UNIX_TIME_S && unix_time_s <= WOLD_LATEST_UNIX_TIME_S;
}

bool input_is_bare(const wold_scene_file *file, const char *input)
{
    for (uint32_t i = 0; wold_scene_file_dependency(file, i); i++)
        if (os_same_file(wold_scene_file_dependency(file, i), input))
            return true;
    return false;
}

bool input_fits_json(const wold_scene_file *file, const char *input, const char *const *overrides,
                     uint32_t override_count)
{
    bool fits = text_is_utf8(input) || !input_is_bare(file, input);
    for (uint32_t i = 0; i < override_count; i++)
        fits &= text_is_utf8(overrides[i]);
    return fits;
}

json_t *read_json_file(const char *path)
{
    size_t size = 0;
    char *text = os_read_file(path, &size);
    json_t *value = text ? json_loadb(text, size, 0, NULL) : NULL;
    free(text);
    return value;
}

status input_open(const options *given, wold_log log, wold_scene_file **file)
{
    return input_open_after(NULL, given, log, (wold_progress){0}, file);
}

status input_open_after(const wold_scene_file *earlier, const options *given, wold_log log,
                        wold_progress progress, wold_scene_file **file)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.log = log;
    desc.path = given->input;
    desc.overrides = given->overrides;
    desc.override_count = given->override_count;
    desc.progress = progress;
    desc.earlier = earlier;
    *file = NULL;
    TRY(open_input(&desc, given->time_s, file));
    if (input_has_time(*file, given->time_s))
        return STATUS_DONE;
    wold_scene_file_close(*file);
    *file = NULL;
    return FAIL(STATUS_BAD_INPUT, "--time %g takes site.time out of the years 1000 to 3000",
                given->time_s);
}

static void append(void *user, const char *text, size_t size)
{
    pieces_append(user, text, size);
}

static json_t *parse(gathered *whole, wold_result result)
{
    json_t *value = result == WOLD_OK && !whole->lacks_memory
                        ? json_loadb(whole->bytes, whole->size, 0, NULL)
                        : NULL;
    free(whole->bytes);
    return value;
}

json_t *input_values(const wold_scene_file *file, wold_scene_values which)
{
    gathered whole = {0};
    return parse(&whole, wold_scene_file_values(file, which, append, &whole));
}

json_t *input_schema(void)
{
    gathered whole = {0};
    return parse(&whole, wold_scene_file_schema(WOLD_SCHEMA_JSON, append, &whole));
}
