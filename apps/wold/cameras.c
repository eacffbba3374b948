#include "cameras.h"

#include <stdlib.h>

#include "input.h"

static uint32_t count_cameras(const wold_scene_file *file)
{
    uint32_t count = 0;
    while (wold_scene_file_camera_name(file, count))
        count++;
    return count;
}

/* The first of that name; else the count of all. */
static uint32_t index_of_name(const wold_scene_file *file, const char *name)
{
    uint32_t index = 0;
    while (wold_scene_file_camera_name(file, index) &&
           strcmp(wold_scene_file_camera_name(file, index), name) != 0)
        index++;
    return index;
}

static status add(const wold_scene_file *file, uint32_t index, camera_list *found)
{
    for (uint32_t i = 0; i < found->count; i++)
        if (found->indices[i] == index)
            return STATUS_DONE;
    if (found->count == WOLD_MAX_FILM_CAMERAS)
        return FAIL(STATUS_BAD_INPUT, "--camera: one run draws %d cameras at most",
                    WOLD_MAX_FILM_CAMERAS);
    const char *name = wold_scene_file_camera_name(file, index);
    char *kept = found->names[found->count];
    if (*name && strlen(name) < sizeof *found->names && index_of_name(file, name) == index)
        memcpy(kept, name, strlen(name) + 1);
    else
        snprintf(kept, sizeof *found->names, "%u", index);
    found->indices[found->count++] = index;
    return STATUS_DONE;
}

static status add_chosen(const options *given, const wold_scene_file *file, camera_list *found)
{
    json_t *stated = input_fits_json(file, given->input, given->overrides, given->override_count)
                         ? input_values(file, WOLD_SCENE_STATED)
                         : json_object();
    if (!stated)
        return FAIL(STATUS_FAILED, "the input's settings cannot be read");
    const json_t *camera = json_object_get(stated, "camera");
    const char *name =
        json_string_value(json_is_object(camera) ? json_object_get(camera, "use") : camera);
    snprintf(found->names[0], sizeof *found->names, "%s", name && *name ? name : "camera");
    found->indices[0] = WOLD_CHOSEN_CAMERA;
    found->count = 1;
    json_decref(stated);
    return STATUS_DONE;
}

static status refuse(const wold_scene_file *file, const char *word)
{
    char names[1024] = "";
    for (uint32_t i = 0; wold_scene_file_camera_name(file, i); i++) {
        const char *name = wold_scene_file_camera_name(file, i);
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%u%s%s", used ? ", " : "", i,
                 *name ? " " : "", name);
    }
    return FAIL(STATUS_BAD_INPUT, "--camera \"%s\" is not in the input, which has %s", word,
                *names ? names : "no `cameras`");
}

/* A name wins over an index, and over the word `all`. */
static status add_word(const wold_scene_file *file, const char *word, camera_list *found)
{
    const uint32_t count = count_cameras(file), named = index_of_name(file, word);
    if (named < count)
        return add(file, named, found);
    if (strcmp(word, "all") == 0) {
        for (uint32_t i = 0; i < count; i++)
            TRY(add(file, i, found));
        return STATUS_DONE;
    }
    const unsigned long long index = strtoull(word, NULL, 10);
    const bool is_index = !word[strspn(word, "0123456789")] && index < count;
    return is_index ? add(file, (uint32_t)index, found) : refuse(file, word);
}

status cameras_find(const options *given, const wold_scene_file *file, camera_list *found)
{
    found->count = 0;
    for (uint32_t i = 0; i < given->camera_count; i++)
        TRY(add_word(file, given->cameras[i], found));
    return found->count > 0 ? STATUS_DONE : add_chosen(given, file, found);
}
