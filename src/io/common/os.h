/* All that libwold_io asks of the operating system. Paths are UTF-8, and a failure sets errno. */
#ifndef WOLD_IO_OS_H
#define WOLD_IO_OS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum io_os_kind {
    IO_OS_ABSENT,
    IO_OS_FILE,
    IO_OS_FOLDER,
    IO_OS_STREAM /* a pipe or a device */
} io_os_kind;

/* Follows links. */
io_os_kind io_os_inspect(const char *path, uint64_t *size);

/* Changes when the file is written or replaced. 0 if it is not there. */
uint64_t io_os_stamp(const char *path);

/* `mode` is "rb" or "wb". */
FILE *io_os_open(const char *path, const char *mode);

/* Opens a new file for writing, with the permissions of the file `like` if that exists. Fails with
 * EEXIST rather than touch another file. */
FILE *io_os_create(const char *path, const char *like);

/* From the start, however large the file is. */
bool io_os_seek(FILE *file, uint64_t offset);

/* Waits until what was written is on the disk. */
bool io_os_sync(FILE *file);

/* The same for a file's entry in its folder, where the file system can do that. */
void io_os_sync_name(const char *path);

bool io_os_is_writable(const char *path);
bool io_os_remove(const char *path);

/* Renames in one step, over any file called `to`. */
bool io_os_replace(const char *from, const char *to);

/* Gives a file a second name. Not every file system can. */
bool io_os_link(const char *existing, const char *name);

/* The path of an existing file, with symbolic links followed. From malloc. */
char *io_os_real_path(const char *path);

unsigned long io_os_process_id(void);

typedef void (*io_os_function)(void);

/* By its file's name or path. Null if it cannot be loaded. It stays until the process ends. */
void *io_os_open_library(const char *name);
io_os_function io_os_find_function(void *library, const char *name);

/* One lock for the whole process. */
void io_os_lock(void);
void io_os_unlock(void);

#endif
