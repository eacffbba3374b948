/* Whether the frames fit on their disks. Videos are left out: they are small beside frames, and
 * their size cannot be foreseen. */
#include <stdlib.h>

#include "plan.h"
#include "whole.h"

typedef struct disk_need {
    char *path; /* of one of the track's files */
    uint64_t disk;
    double bytes;
} disk_need;

typedef struct shortage {
    char need[32], room[32], path[512];
} shortage;

static void describe_bytes(double bytes, char text[32])
{
    static const char *const units[] = {"kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (bytes /= 1000; bytes >= 1000 && unit + 1 < COUNT(units); unit++)
        bytes /= 1000;
    snprintf(text, 32, "%.1f %s", bytes, units[unit]);
}

static double need_of(const film_plan *plan, const track *of, const char *path, bool is_written)
{
    const double pixels = (double)plan->given->width * plan->given->height;
    if (is_written)
        return (double)os_file_size(path) * (plan->draw_count - 1) - (double)of->replaced_bytes;
    if (!has_extension(path, ".npy"))
        return -(double)of->replaced_bytes;
    return (NPY_HEADER_BYTES + pixels * (double)wold_output_pixel_bytes(of->output.kind)) *
               plan->draw_count -
           (double)of->replaced_bytes;
}

static bool is_short(const disk_need *needs, size_t count, size_t index, shortage *found)
{
    double need_bytes = 0;
    for (size_t i = 0; i < count; i++)
        need_bytes += needs[i].path && needs[i].disk == needs[index].disk ? needs[i].bytes : 0;
    const int64_t free_bytes = need_bytes > 0 ? os_free_bytes(needs[index].path) : -1;
    if (free_bytes < 0 || need_bytes <= (double)free_bytes)
        return false;
    describe_bytes(need_bytes, found->need);
    describe_bytes((double)free_bytes, found->room);
    snprintf(found->path, sizeof found->path, "%s", needs[index].path);
    return true;
}

/* By the sizes of the frame's files if it `is_written`, and otherwise by what is certain. */
static bool find_shortage(const film_plan *plan, uint32_t frame, bool is_written, shortage *found)
{
    disk_need *needs = calloc(plan->track_count + 1, sizeof *needs);
    if (!needs)
        return false;
    for (size_t i = 0; i < plan->track_count; i++) {
        const track *of = &plan->tracks[i];
        char *path = of->is_video ? NULL : track_path(of, frame);
        if (path)
            needs[i] = (disk_need){path, os_disk_of(path), need_of(plan, of, path, is_written)};
    }
    bool is_found = false;
    for (size_t i = 0; !is_found && i < plan->track_count; i++)
        is_found = needs[i].bytes > 0 && is_short(needs, plan->track_count, i, found);
    for (size_t i = 0; i < plan->track_count; i++)
        free(needs[i].path);
    free(needs);
    return is_found;
}

status plan_check_room(const film_plan *plan)
{
    shortage found;
    if (!find_shortage(plan, plan->first, false, &found))
        return STATUS_DONE;
    return FAIL(STATUS_FAILED, "%s: the .npy files of %u frames need %s, and this disk has %s free",
                found.path, plan->draw_count, found.need, found.room);
}

void plan_warn_of_room(const film_plan *plan, uint32_t frame)
{
    shortage found;
    if (find_shortage(plan, frame, true, &found))
        print_warning("%s: judging by this frame, the other %u need about %s, and this disk has %s "
                      "free; if it fills, make room and go on with --resume",
                      found.path, plan->draw_count - 1, found.need, found.room);
}
