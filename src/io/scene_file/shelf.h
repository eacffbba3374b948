/* All that is slow to load or to make, by a digest of its inputs. A file that is opened after
 * another takes from that one's shelf, and the last of them to close frees each thing. So nothing
 * here may change, and equal addresses in two open files mean equal contents. */
#ifndef WOLD_IO_SCENE_FILE_SHELF_H
#define WOLD_IO_SCENE_FILE_SHELF_H

#include <jansson.h>

#include <wold/scene_file.h>

#include "io/common/digest.h"

typedef struct shelf_kind {
    void (*destroy)(void *thing);
    /* Of the files that it turned out to need, as they are now. May be null. */
    digest (*stamp)(const void *thing);
} shelf_kind;

extern const shelf_kind shelf_of_memory, shelf_of_images, shelf_of_models, shelf_of_caches,
    shelf_of_elevations, shelf_of_heightfields;

typedef struct scene_shelf {
    struct shelved **items;
    uint32_t count, room;
    json_t *index;
    const struct scene_shelf *earlier; /* only while the file is being opened */
} scene_shelf;

/* For `what` is made of the file at `path`, as that is now. */
digest digest_of_file(const char *what, const char *path);

/* Null if neither this file nor the earlier one has it. */
void *shelf_find(wold_scene_file *file, digest inputs);

/* Takes over `thing`, even if it fails. */
wold_result shelf_add(wold_scene_file *file, digest inputs, const shelf_kind *kind, void *thing);

wold_result shelf_add_copy(wold_scene_file *file, digest inputs, const void *bytes, size_t size);

void shelf_free(scene_shelf *shelf);

#endif
