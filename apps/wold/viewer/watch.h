/* Notices that files have changed, by looking at their stamps. Unlike the systems' own notices,
 * that works alike on network drives, and for editors that save by renaming. */
#ifndef WOLD_VIEWER_WATCH_H
#define WOLD_VIEWER_WATCH_H

#include "os.h"

#define WATCH_PERIOD_S 0.25

typedef struct watched_file {
    char *path;
    os_stamp stamp;
} watched_file;

/* Zero is empty. */
typedef struct watch {
    watched_file *files;
    size_t count;
    bool is_changing;
} watch;

/* The file need not exist. One that `earlier` has, which may be null, keeps its stamp from there,
 * so that no change in between is missed. A path is held once. False without memory. */
bool watch_add(watch *files, const char *path, const watch *earlier);

/* Whether the file was written after `since`, an os_stamp_time(). If so, what was read of it since
 * may be out of date, and the next poll takes it to have changed. */
bool watch_doubt(watch *files, const char *path, uint64_t since);

/* True once for each change, when nothing more has changed since the call before: a file that is
 * still being written is left alone. */
bool watch_poll(watch *files);

void watch_free(watch *files);

#endif
