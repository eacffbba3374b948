#include "io/scene_file/shelf.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "io/common/os.h"
#include "io/scene_file/name_index.h"

typedef struct shelved {
    atomic_uint holders;
    const shelf_kind *kind;
    void *thing;
    digest stamp;
} shelved;

static void destroy_image(void *thing)
{
    wold_image_destroy(thing);
}

static void destroy_model(void *thing)
{
    wold_model_destroy(thing);
}

static void destroy_cache(void *thing)
{
    wold_cache_close(thing);
}

static void destroy_elevation(void *thing)
{
    wold_elevation_destroy(thing);
}

static void destroy_heightfield(void *thing)
{
    wold_heightfield_destroy(thing);
}

static digest stamp_model(const void *thing)
{
    digest sum = DIGEST_START;
    for (uint32_t i = 0; wold_model_get_dependency(thing, i); i++) {
        const uint64_t stamp = io_os_stamp(wold_model_get_dependency(thing, i));
        sum = DIGEST_ADD(sum, stamp);
    }
    return sum;
}

const shelf_kind shelf_of_memory = {free, NULL}, shelf_of_images = {destroy_image, NULL},
                 shelf_of_models = {destroy_model, stamp_model},
                 shelf_of_caches = {destroy_cache, NULL},
                 shelf_of_elevations = {destroy_elevation, NULL},
                 shelf_of_heightfields = {destroy_heightfield, NULL};

digest digest_of_file(const char *what, const char *path)
{
    const uint64_t stamp = io_os_stamp(path);
    return DIGEST_ADD(digest_text(digest_text(DIGEST_START, what), path), stamp);
}

typedef struct label {
    char text[2 * sizeof(digest) + 1];
} label;

static label label_of(digest inputs)
{
    label made;
    snprintf(made.text, sizeof made.text, "%016llx", (unsigned long long)inputs);
    return made;
}

static shelved *look_up(const scene_shelf *shelf, const label *name)
{
    const uint32_t index = shelf ? name_index_find(shelf->index, name->text) : SCENE_NONE;
    return index == SCENE_NONE ? NULL : shelf->items[index];
}

static bool hold(scene_shelf *shelf, const label *name, shelved *item)
{
    if (shelf->count == shelf->room) {
        const uint32_t room = 2 * shelf->room + 16;
        shelved **grown = realloc(shelf->items, room * sizeof *grown);
        if (!grown)
            return false;
        shelf->items = grown;
        shelf->room = room;
    }
    if (!shelf->index)
        shelf->index = json_object();
    if (json_object_set_new_nocheck(shelf->index, name->text, json_integer(shelf->count)) != 0)
        return false;
    atomic_fetch_add(&item->holders, 1);
    shelf->items[shelf->count++] = item;
    return true;
}

void *shelf_find(wold_scene_file *file, digest inputs)
{
    const label name = label_of(inputs);
    shelved *item = look_up(&file->shelf, &name);
    if (item)
        return item->thing;
    item = look_up(file->shelf.earlier, &name);
    const bool is_current =
        item && (!item->kind->stamp || item->kind->stamp(item->thing) == item->stamp);
    return is_current && hold(&file->shelf, &name, item) ? item->thing : NULL;
}

wold_result shelf_add(wold_scene_file *file, digest inputs, const shelf_kind *kind, void *thing)
{
    const label name = label_of(inputs);
    shelved *item = malloc(sizeof *item);
    if (item) {
        atomic_init(&item->holders, 0);
        item->kind = kind;
        item->thing = thing;
        item->stamp = kind->stamp ? kind->stamp(thing) : 0;
        if (hold(&file->shelf, &name, item))
            return WOLD_OK;
    }
    free(item);
    kind->destroy(thing);
    return IO_OUT_OF_MEMORY(&file->source.to);
}

wold_result shelf_add_copy(wold_scene_file *file, digest inputs, const void *bytes, size_t size)
{
    void *copy = malloc(size);
    return copy ? shelf_add(file, inputs, &shelf_of_memory, memcpy(copy, bytes, size))
                : IO_OUT_OF_MEMORY(&file->source.to);
}

void shelf_free(scene_shelf *shelf)
{
    while (shelf->count > 0) {
        shelved *item = shelf->items[--shelf->count];
        if (atomic_fetch_sub(&item->holders, 1) == 1) {
            item->kind->destroy(item->thing);
            free(item);
        }
    }
    free(shelf->items);
    json_decref(shelf->index);
}
