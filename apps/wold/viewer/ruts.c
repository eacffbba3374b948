#include "ruts.h"

#include <stdlib.h>

#include <wold/save.h>

#include "pieces.h"
#include "screenshot.h"

static bool write_whole(const char *path, const gathered *all, wold_log log)
{
    wold_save *save = NULL;
    const bool is_written = wold_save_create(log, &save) == WOLD_OK &&
                            wold_save_add_bytes(save, path, all->bytes, all->size) == WOLD_OK &&
                            wold_save_commit(save) == WOLD_OK;
    wold_save_destroy(save);
    return is_written;
}

void ruts_save(const live_scene *live, notices *kept)
{
    wold_soil *soil = wold_playback_soil(live->playback);
    if (!soil) {
        notices_say(kept, "there is no ground to save: the scene has no terrain.soil");
        return;
    }
    gathered all = {0};
    const bool is_read = wold_soil_save(soil, pieces_append, &all) == WOLD_OK;
    char *path = screenshot_free_path(live->input, "wsoil");
    if (!path || all.lacks_memory)
        notices_fail(kept, "", "there is not enough memory to save the ground");
    else if (is_read && write_whole(path, &all, notices_log(kept)))
        notices_say(kept, "wrote %s", path);
    free(path);
    free(all.bytes);
}
