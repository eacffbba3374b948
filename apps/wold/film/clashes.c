/* Different patterns can give one name: f%d.png at frame 11 is f1%d.png at frame 1. */
#include <stdlib.h>

#include "names.h"
#include "plan.h"

/* A track's names, from the current folder and without detours. */
typedef struct series {
    char *pattern;
    const char *camera;
    bool is_numbered;
    char *first_name;
    size_t fixed_length; /* of what all its names start with */
} series;

static char *name_in(const series *names, uint32_t frame)
{
    return names->is_numbered ? name_of_frame(names->pattern, frame, names->camera)
                              : name_of_camera(names->pattern, names->camera);
}

static status describe(const char *pattern, const char *camera, bool may_be_numbered, series *names)
{
    names->pattern = os_relative_path(".", pattern);
    if (!names->pattern)
        return FAIL(STATUS_FAILED, "%s: its folder cannot be found", pattern);
    names->camera = camera;
    names->is_numbered = may_be_numbered && name_has_number(names->pattern);
    names->first_name = name_in(names, 0);
    char *unfilled = name_of_camera(names->pattern, camera);
    const bool is_made = names->first_name && unfilled;
    while (is_made && unfilled[names->fixed_length] &&
           unfilled[names->fixed_length] == names->first_name[names->fixed_length])
        names->fixed_length++;
    free(unfilled);
    return is_made ? STATUS_DONE : OUT_OF_MEMORY();
}

/* Spares nearly all pairs the walk through the frames. */
static bool may_clash(const series *first, const series *second)
{
    const char *a = first->first_name, *b = second->first_name;
    if (strncmp(a, b,
                first->fixed_length < second->fixed_length ? first->fixed_length
                                                           : second->fixed_length) != 0)
        return false;
    for (;; a++, b++) {
        a += strspn(a, "0123456789");
        b += strspn(b, "0123456789");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static status check_pair(const options *given, const series *numbered, const series *other)
{
    const uint32_t last = other->is_numbered ? given->last_frame : given->first_frame;
    for (uint32_t frame = given->first_frame, found; frame <= last; frame++) {
        char *name = name_in(other, frame);
        if (!name)
            return OUT_OF_MEMORY();
        const bool clashes = name_find_frame(numbered->pattern, numbered->camera, name, &found) &&
                             found >= given->first_frame && found <= given->last_frame;
        if (clashes)
            print_failure("%s: two outputs have this name, one of them at frame %u", name, found);
        free(name);
        if (clashes)
            return STATUS_BAD_INPUT;
    }
    return STATUS_DONE;
}

static status check_all(const film_plan *plan, series *all)
{
    size_t count = 0;
    for (const track *of = plan->tracks; of < plan->tracks + plan->track_count; of++)
        TRY(describe(of->output.path, of->camera_name, !of->is_video, &all[count++]));
    if (outputs_report_file(plan->given))
        TRY(describe(plan->given->report_path, NULL, false, &all[count++]));
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; all[i].is_numbered && j < count; j++)
            if ((j > i || !all[j].is_numbered) && may_clash(&all[i], &all[j]))
                TRY(check_pair(plan->given, &all[i], &all[j]));
    return STATUS_DONE;
}

status plan_check_clashes(const film_plan *plan)
{
    series *all = calloc(plan->track_count + 1, sizeof *all);
    if (!all)
        return OUT_OF_MEMORY();
    const status result = check_all(plan, all);
    for (size_t i = 0; i <= plan->track_count; i++) {
        free(all[i].pattern);
        free(all[i].first_name);
    }
    free(all);
    return result;
}
