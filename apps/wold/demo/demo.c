#include "demo.h"

#include "figures/crowd.h"
#include "os.h"
#include "outdoors.h"
#include "scene_text.h"
#include "store/assets.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* The build defines DEMO_SOURCE_HASH, so that changed generators never meet old files. */
#define FOLDER_NAME "demo-" DEMO_SOURCE_HASH
#define ANY_FOLDER_NAME "demo-????????????"

/* Younger folders may belong to another build that is in use. */
#define STALE_AFTER_S (7 * 24 * 3600.0)

static void report(wold_log log, wold_severity severity, wold_diagnostic_id id, const char *label,
                   const char *message)
{
    const wold_diagnostic diagnostic = {sizeof diagnostic, severity, id, label, message};
    if (log.report) {
        log.report(log.user, &diagnostic);
    }
}

static wold_result fill_cache(const char *cache_folder, const char *folder,
                              const wold_scene_file_desc *given, world *moving)
{
    const wold_log log = given->log;
    if (!os_make_folders(folder)) {
        char message[256];
        (void)snprintf(message, sizeof message, "cannot create this folder for the demo: %s",
                       strerror(errno));
        report(log, WOLD_SEVERITY_ERROR, WOLD_DIAGNOSTIC_FILE_UNWRITABLE, folder, message);
        return WOLD_ERROR_FILE;
    }
    (void)fputs("wold: generating the demo, once; later runs reuse it\n", stderr);
    const wold_result result = assets_generate(folder, log, given->progress);
    if (result == WOLD_OK && !assets_read_manifest(folder, moving)) {
        report(log, WOLD_SEVERITY_ERROR, WOLD_DIAGNOSTIC_FILE_UNREADABLE, folder,
               "the demo's files were written here, but cannot be read back");
        return WOLD_ERROR_FILE;
    }
    if (result == WOLD_OK) {
        os_remove_old_folders(cache_folder, ANY_FOLDER_NAME, STALE_AFTER_S);
    }
    return result;
}

/* Whether the last override that names a camera names the one that follows a walker. */
static bool is_following(const wold_scene_file_desc *given)
{
    bool following = false;
    for (uint32_t i = 0; i < given->override_count; i++) {
        const char *text = given->overrides[i];
        if (strstr(text, "camera=") == text) {
            following = strcmp(text, "camera=" FOLLOWING_CAMERA) == 0 ||
                        strcmp(text, "camera=\"" FOLLOWING_CAMERA "\"") == 0;
        }
    }
    return following;
}

wold_result demo_prepare(const char *cache_folder, double time_s, const wold_scene_file_desc *given,
                         char **scene_json, char **base_folder)
{
    const wold_log log = given->log;
    *scene_json = *base_folder = NULL;
    char *folder = os_join(cache_folder, FOLDER_NAME);
    world *moving = calloc(1, sizeof *moving);
    wold_result result = WOLD_ERROR_MEMORY;
    if (folder && moving) {
        result = assets_read_manifest(folder, moving)
                     ? WOLD_OK
                     : fill_cache(cache_folder, folder, given, moving);
    }
    if (result == WOLD_OK) {
        *scene_json = scene_text(moving, assets_things(folder), outdoors_hour(given, time_s),
                                 is_following(given));
        result = *scene_json ? WOLD_OK : WOLD_ERROR_MEMORY;
    }
    if (result == WOLD_ERROR_MEMORY) {
        report(log, WOLD_SEVERITY_ERROR, WOLD_DIAGNOSTIC_OUT_OF_MEMORY, "demo",
               "there is not enough memory to generate the demo");
    }
    if (result == WOLD_OK) {
        *base_folder = folder;
    } else {
        free(folder);
    }
    world_destroy(moving);
    return result;
}
