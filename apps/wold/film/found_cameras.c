#include "found_cameras.h"

#include <stdlib.h>
#include <string.h>

#include "names.h"
#include "os.h"

typedef struct search {
    const char *pattern;
    const char *part; /* of the pattern, between slashes: the first that has {camera} */
    uint32_t first, last;
    found_cameras *found;
    status result;
} search;

static bool could_be(const search *among, const char *entry, const char *camera)
{
    uint32_t frame = 0;
    if (name_has_number(among->part))
        return name_find_frame(among->part, camera, entry, &frame) && frame >= among->first &&
               frame <= among->last;
    char *name = name_of_camera(among->part, camera);
    const bool is_same = name && strcmp(name, entry) == 0;
    free(name);
    return is_same;
}

static bool has_any_frame(const search *among, const char *camera)
{
    bool has_one = false;
    for (uint32_t frame = among->first; !has_one && frame <= among->last; frame++) {
        char *path = name_of_frame(among->pattern, frame, camera);
        has_one = path && os_is_file(path);
        free(path);
    }
    return has_one;
}

static status add_camera(const search *among, const char *camera)
{
    found_cameras *found = among->found;
    if (found->count == COUNT(found->names))
        return FAIL(STATUS_BAD_INPUT, "%s: there are files of more than %zu cameras",
                    among->pattern, COUNT(found->names));
    memcpy(found->names[found->count++], camera, strlen(camera) + 1);
    return STATUS_DONE;
}

/* Any stretch of the entry may be the camera's name; the longest that fits is taken. */
static bool visit(void *user, const char *entry)
{
    search *among = user;
    for (uint32_t i = 0; i < among->found->count; i++)
        if (could_be(among, entry, among->found->names[i]))
            return true;
    const size_t size = strlen(entry);
    for (size_t length = size < MAX_CAMERA_NAME ? size : 0; length > 0; length--) {
        for (size_t start = 0; start + length <= size; start++) {
            char camera[MAX_CAMERA_NAME] = "";
            memcpy(camera, entry + start, length);
            if (could_be(among, entry, camera) && has_any_frame(among, camera)) {
                among->result = add_camera(among, camera);
                return among->result == STATUS_DONE;
            }
        }
    }
    return true;
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(first, second);
}

/* `folder` may have a frame's number in it. */
static status search_folder(search *among, const char *folder)
{
    const uint32_t last = name_has_number(folder) ? among->last : among->first;
    for (uint32_t frame = among->first; frame <= last; frame++) {
        char *path = name_of_frame(folder, frame, NULL);
        if (!path)
            return OUT_OF_MEMORY();
        os_list_folder(*path ? path : ".", visit, among);
        free(path);
        TRY(among->result);
    }
    return STATUS_DONE;
}

status find_cameras(const char *pattern, uint32_t first, uint32_t last, found_cameras *found)
{
    char *folder = name_of_camera(pattern, NULL), *copy = name_of_camera(pattern, NULL);
    char *place = copy ? strstr(copy, "{camera}") : NULL;
    status result = folder && copy ? STATUS_DONE : OUT_OF_MEMORY();
    if (folder && place) {
        place[strcspn(place, "/\\")] = 0;
        search among = {pattern, os_file_name(copy), first, last, found, STATUS_DONE};
        folder[among.part - copy] = 0;
        result = search_folder(&among, folder);
        qsort(found->names, found->count, sizeof *found->names, compare_names);
    }
    free(copy);
    free(folder);
    return result;
}
