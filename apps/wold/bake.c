/* wold bake: a geometry cache from other programs' files. It needs no device. */
#include <jansson.h>
#include <stdlib.h>

#include <wold/bake.h>
#include <wold/cache.h>

#include "command.h"
#include "os.h"

#define EXTENSION ".wcache"

static status read_options(const options *given, wold_bake_desc *desc)
{
    desc->path = given->input;
    desc->mesh_path = given->mesh_path;
    desc->clip = given->clip;
    desc->fps = given->has_fps ? given->fps : 0;
    if (given->up && (!strchr("yYzZ", given->up[0]) || given->up[1]))
        return FAIL(STATUS_BAD_INPUT, "--up must be y or z, not \"%s\"", given->up);
    if (given->up)
        desc->up = strchr("yY", given->up[0]) ? WOLD_BAKE_UP_Y : WOLD_BAKE_UP_Z;
    char *end = NULL;
    desc->error_m = given->error ? strtod(given->error, &end) : 0;
    if (end && (*end || !(desc->error_m > 0 && desc->error_m <= 1e6)))
        return FAIL(STATUS_BAD_INPUT, "--error must be metres above 0, such as 0.001, not \"%s\"",
                    given->error);
    return STATUS_DONE;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

/* In the current folder. A sequence's number is left out. */
static char *default_cache_path(const char *source)
{
    const char *name = os_file_name(source), *dot = strrchr(name, '.');
    size_t length = dot ? (size_t)(dot - name) : strlen(name);
    while (dot && (dot[1] == 'o' || dot[1] == 'O') && length > 0 &&
           strchr("0123456789_.- ", name[length - 1]))
        length--;
    const size_t size = length + sizeof "cache" EXTENSION;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%.*s%s" EXTENSION, (int)length, name, length ? "" : "cache");
    return path;
}

static status describe(const char *path, wold_log log)
{
    wold_cache *cache;
    TRY(status_of(wold_cache_open(path, log, &cache)));
    const wold_cache_info *info = wold_cache_get_info(cache);
    fprintf(
        stderr,
        "wold: wrote %s: %u frame%s of %u points at %.5g a second, within %.3g mm, in %.1f%% of "
        "their floats' size\n",
        path, info->frame_count, info->frame_count == 1 ? "" : "s", info->point_count, info->fps,
        1000 * info->error_m,
        100.0 * (double)info->file_bytes / (12.0 * info->frame_count * info->point_count));
    json_t *names = json_array();
    for (uint32_t i = 0; i < info->part_count; i++) {
        const char *name = wold_cache_part_name(cache, i);
        if (*name && json_array_append_new(names, json_string(name)) != 0)
            fprintf(stderr,
                    "wold: warning: the name of material %u is not UTF-8, so no scene file can "
                    "give it one\n",
                    i);
    }
    if (json_array_size(names)) {
        fputs("wold: its parts take the materials ", stderr);
        json_dumpf(names, stderr, 0);
        fputc('\n', stderr);
    }
    json_decref(names);
    wold_cache_close(cache);
    return STATUS_DONE;
}

static status bake_to(const wold_bake_desc *desc, const char *path)
{
    /* This also keeps a slip from overwriting the source. */
    if (!ends_with(path, EXTENSION))
        return FAIL(STATUS_BAD_INPUT, "a cache's name must end in " EXTENSION ", and %s does not",
                    path);
    TRY(status_of_input(wold_save_check_path(path, desc->log)));
    wold_save *save;
    TRY(status_of(wold_save_create(desc->log, &save)));
    status result = status_of_input(wold_bake(desc, save, path));
    if (result == STATUS_DONE)
        result = status_of(wold_save_commit(save));
    wold_save_destroy(save);
    return result == STATUS_DONE ? describe(path, desc->log) : result;
}

static status run(const options *given)
{
    messages seen = {0};
    wold_bake_desc desc = wold_bake_defaults();
    desc.log = messages_log(&seen);
    TRY(read_options(given, &desc));
    char *default_path = default_cache_path(given->input);
    if (!default_path)
        return OUT_OF_MEMORY();
    const char *path = given->picture_path ? given->picture_path : default_path;
    os_new_folder *made = NULL;
    os_make_parents(path, &made);
    const status result = bake_to(&desc, path);
    os_finish_folders(made, result == STATUS_DONE);
    free(default_path);
    return result;
}

const subcommand bake_command = {"bake", FOR_BAKE, "Store a mesh's motion as a geometry cache",
                                 run};
