/* wold demo DIR: the demo as a scene file, beside its models and images. */
#include "command.h"
#include "demo.h"
#include "input.h"
#include "os.h"
#include "store/assets.h"

#include <stdlib.h>
#include <wold/save.h>

#define SCENE_FILE "scene.json"

typedef struct export_job {
    const char *folder;
    wold_log log;
    wold_save *save;
} export_job;

/* A file that is there already is left alone if it is the same, and is the user's if it is not. */
static status add_file(const export_job *job, const char *name, const void *bytes, size_t size)
{
    char *path = os_join(job->folder, name);
    if (!path) {
        return OUT_OF_MEMORY();
    }
    size_t old_size = 0;
    void *old = os_read_file(path, &old_size);
    status result = STATUS_DONE;
    if (!os_is_file(path)) {
        result = status_of_input(wold_save_add_bytes(job->save, path, bytes, size));
    } else if (!old || old_size != size || memcmp(old, bytes, size) != 0) {
        result = FAIL(STATUS_BAD_INPUT,
                      "%s is not the demo's file of that name, so nothing was written; move it "
                      "away, or choose another folder",
                      path);
    }
    free(old);
    free(path);
    return result;
}

static status copy_file(const export_job *job, const char *from_folder, const char *name)
{
    size_t size = 0;
    char *path = os_join(from_folder, name);
    void *bytes = path ? os_read_file(path, &size) : NULL;
    const status result = bytes ? add_file(job, name, bytes, size)
                                : FAIL(STATUS_FAILED, "cannot read %s in %s", name, from_folder);
    free(bytes);
    free(path);
    return result;
}

static status write_out(const char *cache_folder, void *context)
{
    const export_job *job = context;
    wold_scene_file_desc plain = wold_scene_file_defaults();
    plain.log = job->log;
    char *text = NULL;
    char *assets = NULL;
    TRY(status_of(demo_prepare(cache_folder, 0, &plain, &text, &assets)));
    json_t *files = assets_list(assets);
    status result = files ? add_file(job, SCENE_FILE, text, strlen(text))
                          : FAIL(STATUS_FAILED, "cannot list the demo's files in %s", assets);
    for (void *it = json_object_iter(files); it && result == STATUS_DONE;
         it = json_object_iter_next(files, it)) {
        result = copy_file(job, assets, json_object_iter_key(it));
    }
    json_decref(files);
    free(assets);
    free(text);
    return result == STATUS_DONE ? status_of(wold_save_commit(job->save)) : result;
}

static status export_to(export_job *job, const char *scene_path)
{
    TRY(status_of_input(wold_save_check_path(scene_path, job->log)));
    TRY(status_of(wold_save_create(job->log, &job->save)));
    const status result = input_with_demo_cache(write_out, job);
    wold_save_destroy(job->save);
    return result;
}

static status run(const options *given)
{
    messages seen = {0};
    export_job job = {.folder = given->input, .log = messages_log(&seen)};
    char *scene_path = os_join(job.folder, SCENE_FILE);
    if (!scene_path) {
        return OUT_OF_MEMORY();
    }
    os_new_folder *made = NULL;
    os_make_parents(scene_path, &made);
    const status result = export_to(&job, scene_path);
    os_finish_folders(made, result == STATUS_DONE);
    if (result == STATUS_DONE) {
        (void)fprintf(stderr, "wold: wrote %s, with its models and images\n", scene_path);
    }
    free(scene_path);
    return result;
}

const subcommand demo_command = {"demo", FOR_DEMO,
                                 "Write the demo out as a scene file, models and images", run};
