/* Writing several files so that all appear or none does. Part of libwold_io.
 *
 * Each file is first written under a temporary name beside its own. Paths are UTF-8. */
#ifndef WOLD_SAVE_H
#define WOLD_SAVE_H

#include <wold/image.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_save wold_save;

WOLD_API wold_result wold_save_create(wold_log log, wold_save **save);

/* Discards whatever was not committed. Accepts null. */
WOLD_API void wold_save_destroy(wold_save *save);

/* From now on each file reaches the disk before it gets its name, and the name before the commit
 * returns, so that a power cut leaves the old contents or the new. It is off at first: it waits for
 * the disk. */
WOLD_API void wold_save_set_durable(wold_save *save, bool is_durable);

/* From now on its temporary files' names start with ".wold-TAG-", so that what a killed process has
 * left can be told from what others are writing. `tag` is up to 31 letters and digits. */
WOLD_API wold_result wold_save_set_tag(wold_save *save, const char *tag);

/* Each has finished with its data when it returns. An image is encoded as by wold_image_save. */
WOLD_API wold_result wold_save_add_image(wold_save *save, const char *path,
                                         const wold_image *image);
WOLD_API wold_result wold_save_add_bytes(wold_save *save, const char *path, const void *bytes,
                                         size_t size);

/* Gives the files added so far their names, replacing what was there, and empties `save`. */
WOLD_API wold_result wold_save_commit(wold_save *save);

/* Whether `path` could be written now, to find out before long work. It leaves nothing behind. */
WOLD_API wold_result wold_save_check_path(const char *path, wold_log log);

#ifdef __cplusplus
}
#endif

#endif
