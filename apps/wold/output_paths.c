#include "output_paths.h"

#include <stdlib.h>

#include <wold/save.h>

#include "film/names.h"
#include "film/video.h"

status output_list_make(const output_request *patterns, size_t count, const camera_list *cameras,
                        const uint32_t *frame, output_list *list)
{
    list->items = calloc(count * cameras->count + 1, sizeof *list->items);
    if (!list->items)
        return OUT_OF_MEMORY();
    for (uint32_t camera = 0; camera < cameras->count; camera++) {
        for (const output_request *pattern = patterns; pattern < patterns + count; pattern++) {
            if (pattern->ground != GROUND_NONE && camera > 0)
                continue;
            if (pattern->ground == GROUND_NONE && camera > 0 && !name_has_camera(pattern->path))
                return FAIL(STATUS_BAD_INPUT,
                            "%s: with several cameras each name needs {camera}, as in "
                            "{camera}/%s",
                            pattern->path, os_file_name(pattern->path));
            output_request *item = &list->items[list->count++];
            *item = *pattern;
            item->camera = camera;
            item->path = frame && !video_is_path(pattern->path)
                             ? name_of_frame(pattern->path, *frame, cameras->names[camera])
                             : name_of_camera(pattern->path, cameras->names[camera]);
            if (!item->path)
                return OUT_OF_MEMORY();
        }
    }
    return STATUS_DONE;
}

void output_list_free(output_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free((char *)list->items[i].path);
    free(list->items);
    *list = (output_list){0};
}

const char *outputs_report_file(const options *given)
{
    return given->report_path && strcmp(given->report_path, "-") != 0 ? given->report_path : NULL;
}

bool output_lacks_folder(const char *path)
{
    const size_t length = (size_t)(os_file_name(path) - path);
    char *folder = length > 1 ? calloc(length, 1) : NULL;
    const bool is_missing = folder && os_kind_of(memcpy(folder, path, length - 1)) == OS_MISSING;
    free(folder);
    return is_missing;
}

/* `earlier` are the outputs that were checked before it. */
static status check_path(const options *given, const char *path, const output_request *earlier,
                         size_t earlier_count, wold_log log)
{
    if (os_same_file(path, given->input))
        return FAIL(STATUS_BAD_INPUT,
                    "%s: this is the input, so it will not be overwritten; choose another name (-o "
                    "sets the picture's)",
                    path);
    for (size_t i = 0; i < earlier_count; i++)
        if (os_same_file(path, earlier[i].path))
            return FAIL(STATUS_BAD_INPUT, "%s: two outputs have this name%s", path,
                        i == 0 && !given->picture_path
                            ? ", since it is also the picture's; change that with -o"
                            : "");
    if (output_lacks_folder(path))
        return FAIL(STATUS_BAD_INPUT, "%s: cannot write the file: its folder cannot be created",
                    path);
    return status_of_input(wold_save_check_path(path, log));
}

status outputs_prepare(const options *given, const output_request *outputs, size_t count,
                       wold_log log, os_new_folder **made)
{
    const char *report = outputs_report_file(given);
    for (size_t i = 0; i < count; i++)
        os_make_parents(outputs[i].path, made);
    if (report)
        os_make_parents(report, made);
    for (size_t i = 0; i < count; i++)
        TRY(check_path(given, outputs[i].path, outputs, i, log));
    return report ? check_path(given, report, outputs, count, log) : STATUS_DONE;
}

static status spare_input(const char *path, const wold_scene_file *file)
{
    for (uint32_t i = 0; os_is_file(path) && wold_scene_file_dependency(file, i); i++)
        if (os_same_file(path, wold_scene_file_dependency(file, i)))
            return FAIL(STATUS_BAD_INPUT,
                        "%s: the input reads this file, so it will not be overwritten; choose "
                        "another name (-o sets the picture's)",
                        path);
    return STATUS_DONE;
}

status outputs_spare_input(const options *given, const output_request *outputs, size_t count,
                           const wold_scene_file *file)
{
    for (size_t i = 0; i < count; i++)
        TRY(spare_input(outputs[i].path, file));
    return outputs_report_file(given) ? spare_input(given->report_path, file) : STATUS_DONE;
}
