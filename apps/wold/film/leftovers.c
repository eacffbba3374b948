/* Shards on other machines may be writing to the same folders, so a process's id tells nothing of
 * whose a temporary file is. Its name carries its frame and its film instead. */
#include <inttypes.h>
#include <stdlib.h>

#include "hash.h"
#include "names.h"
#include "settings.h"

#define TAGGED_START ".wold-f"

frame_tag plan_tag(const film_plan *plan, uint32_t frame)
{
    frame_tag tag;
    snprintf(tag.text, sizeof tag.text, "f%" PRIu32 "x%08" PRIx32, frame, plan->mark);
    return tag;
}

uint32_t plan_mark(const track *first)
{
    const uint64_t sum = hash_bytes(HASH_START, first->output.path, strlen(first->output.path));
    return (uint32_t)hash_bytes(sum, first->camera_name, strlen(first->camera_name));
}

typedef struct sweep {
    const film_plan *plan;
    const char *folder;
} sweep;

static bool is_in_shard(const film_plan *plan, unsigned long frame)
{
    return frame >= plan->first && frame - plan->first < plan->count;
}

static void remove_in(const char *folder, const char *name)
{
    char *path = os_join(folder, name);
    if (path)
        os_remove_file(path);
    free(path);
}

static bool remove_if_temporary(void *user, const char *name)
{
    const sweep *in = user;
    if (strncmp(name, TAGGED_START, strlen(TAGGED_START)) != 0 || !has_extension(name, ".tmp"))
        return true;
    const unsigned long frame = strtoul(name + strlen(TAGGED_START), NULL, 10);
    const frame_tag tag = plan_tag(in->plan, (uint32_t)frame);
    if (is_in_shard(in->plan, frame) &&
        strncmp(name + strlen(".wold-"), tag.text, strlen(tag.text)) == 0)
        remove_in(in->folder, name);
    return true;
}

static void clear_beside(const film_plan *plan, const track *of, uint32_t frame)
{
    char *path = track_path(of, frame);
    if (!path)
        return;
    path[os_file_name(path) - path] = 0;
    sweep in = {plan, *path ? path : "."};
    os_list_folder(in.folder, remove_if_temporary, &in);
    free(path);
}

void plan_clear_temporaries(const film_plan *plan)
{
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++) {
        const uint32_t folder_count = of->is_video                   ? 0
                                      : track_has_folder_a_frame(of) ? plan->count
                                                                     : 1;
        for (uint32_t i = 0; i < folder_count; i++)
            clear_beside(plan, of, plan->first + i);
    }
}

static bool is_settings(void *user, const char *name)
{
    (void)user;
    return strncmp(name, SETTINGS_NAME_START, strlen(SETTINGS_NAME_START)) == 0;
}

static bool remove_if_kept(void *user, const char *name)
{
    const sweep *in = user;
    uint32_t frame;
    if (name_find_frame(KEPT_PATTERN, NULL, name, &frame) && is_in_shard(in->plan, frame))
        remove_in(in->folder, name);
    return true;
}

void plan_clear_kept_frames(const film_plan *plan)
{
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++) {
        if (of->is_video || !of->kept_folder)
            continue;
        os_list_folder(of->kept_folder, remove_if_kept, &(sweep){plan, of->kept_folder});
        if (os_list_folder(of->kept_folder, is_settings, NULL))
            os_remove_folder(of->kept_folder);
    }
}
