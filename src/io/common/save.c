/* Files are written under temporary names, and renamed once all of them are complete. */
#include <wold/save.h>

#include <errno.h>
#include <stdlib.h>

#include "io/common/os.h"
#include "io/common/path.h"
#include "io/common/save.h"

typedef struct pending_file {
    struct pending_file *next;
    char *path;      /* with links followed, so that a link stays a link */
    char *temporary; /* null for a pipe or a device, which is written in place at the commit */
    char *backup;    /* a second name of the old file, while a commit may yet be undone */
    void *bytes;     /* for a pipe or a device */
    size_t size;
    bool existed;
} pending_file;

struct wold_save {
    wold_log log;
    pending_file *files;
    unsigned long names_tried;
    char tag[32];
    bool is_durable;
};

static const char no_memory[] = "out of memory";

static const char *last_reason(void)
{
    return errno == ENOMEM ? no_memory : strerror(errno);
}

static wold_result unwritable(wold_log log, const char *path, const char *reason)
{
    const io_reporter to = {log, path};
    if (reason == no_memory)
        return IO_OUT_OF_MEMORY(&to);
    return IO_FAIL(&to, WOLD_DIAGNOSTIC_FILE_UNWRITABLE, "cannot write the file: %s", reason);
}

static void discard_name(char **name)
{
    if (*name)
        io_os_remove(*name);
    free(*name);
    *name = NULL;
}

static void discard(pending_file *file)
{
    while (file) {
        pending_file *next = file->next;
        discard_name(&file->temporary);
        discard_name(&file->backup);
        free(file->path);
        free(file->bytes);
        free(file);
        file = next;
    }
}

/* It lies beside `path`, because renaming is one step only within a file system. */
static char *temporary_name(wold_save *save, const char *path)
{
    char name[96];
    (void)snprintf(name, sizeof name, ".wold-%s%s%lu-%lu.tmp", save->tag, *save->tag ? "-" : "",
                   io_os_process_id(), save->names_tried++);
    return io_path_resolve(path, name);
}

static bool write_and_close(FILE *stream, const void *bytes, size_t size, bool is_durable)
{
    if (!stream)
        return false;
    const bool written = (size == 0 || fwrite(bytes, 1, size, stream) == size) &&
                         (!is_durable || io_os_sync(stream));
    return fclose(stream) == 0 && written;
}

static bool write_temporary(wold_save *save, pending_file *file, const void *bytes, size_t size)
{
    for (;;) {
        char *name = temporary_name(save, file->path);
        FILE *stream = name ? io_os_create(name, file->path) : NULL;
        if (stream) {
            file->temporary = name;
            return write_and_close(stream, bytes, size, save->is_durable);
        }
        const int error = errno;
        free(name);
        errno = error;
        if (error != EEXIST)
            return false;
    }
}

/* Null on success, or else the reason. */
static const char *stage(wold_save *save, pending_file *file, const char *path, const void *bytes,
                         size_t size)
{
    uint64_t old_size = 0;
    const io_os_kind kind = io_os_inspect(path, &old_size);
    if (kind == IO_OS_ABSENT && errno != ENOENT)
        return last_reason();
    if (kind == IO_OS_FOLDER)
        return "it is a folder";
    if (*io_path_name(path) == '\0')
        return "the path has no file name";
    file->existed = kind != IO_OS_ABSENT;
    if (file->existed && !io_os_is_writable(path))
        return last_reason();
    file->path = kind == IO_OS_FILE ? io_os_real_path(path) : io_text_copy(path);
    if (!file->path)
        return last_reason();

    if (kind == IO_OS_STREAM) {
        file->bytes = malloc(size + 1);
        file->size = size;
        if (file->bytes && size > 0)
            memcpy(file->bytes, bytes, size);
        return file->bytes ? NULL : last_reason();
    }
    for (const pending_file *other = save->files; other; other = other->next)
        if (strcmp(other->path, file->path) == 0)
            return "two outputs have this name";
    if (write_temporary(save, file, bytes, size))
        return NULL;
    return errno == ENOENT ? "its folder does not exist" : last_reason();
}

wold_result wold_save_create(wold_log log, wold_save **save)
{
    const io_reporter to = {log, ""};
    if (!save)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the place for the result is null");
    *save = calloc(1, sizeof **save);
    if (!*save)
        return IO_OUT_OF_MEMORY(&to);
    (*save)->log = log;
    return WOLD_OK;
}

void wold_save_destroy(wold_save *save)
{
    if (save)
        discard(save->files);
    free(save);
}

void wold_save_set_durable(wold_save *save, bool is_durable)
{
    if (save)
        save->is_durable = is_durable;
}

wold_result wold_save_set_tag(wold_save *save, const char *tag)
{
    static const char allowed[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (!save)
        return WOLD_ERROR_INVALID;
    const io_reporter to = {save->log, ""};
    if (!tag || strlen(tag) >= sizeof save->tag || tag[strspn(tag, allowed)])
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "a tag must be up to 31 letters and digits");
    memcpy(save->tag, tag, strlen(tag) + 1);
    return WOLD_OK;
}

wold_log io_save_log(const wold_save *save)
{
    return save->log;
}

wold_result wold_save_add_bytes(wold_save *save, const char *path, const void *bytes, size_t size)
{
    if (!save)
        return WOLD_ERROR_INVALID;
    const io_reporter to = {save->log, path};
    if (!path || (!bytes && size > 0))
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the path or the data is null");
    pending_file *file = calloc(1, sizeof *file);
    if (!file)
        return IO_OUT_OF_MEMORY(&to);
    const char *problem = stage(save, file, path, bytes, size);
    if (problem) {
        const wold_result result = unwritable(save->log, path, problem);
        discard(file);
        return result;
    }
    pending_file **end = &save->files;
    while (*end)
        end = &(*end)->next;
    *end = file;
    return WOLD_OK;
}

static bool publish(wold_save *save, pending_file *file)
{
    if (!file->temporary)
        return write_and_close(io_os_open(file->path, "wb"), file->bytes, file->size, false);
    if (file->existed && file->next) {
        char *backup = temporary_name(save, file->path);
        if (!backup)
            return false;
        if (io_os_link(file->path, backup))
            file->backup = backup;
        else
            free(backup);
    }
    if (!io_os_replace(file->temporary, file->path))
        return false;
    free(file->temporary);
    file->temporary = NULL;
    if (save->is_durable)
        io_os_sync_name(file->path);
    return true;
}

static void undo(const pending_file *file)
{
    if (file->backup)
        io_os_replace(file->backup, file->path);
    else if (!file->existed)
        io_os_remove(file->path);
}

wold_result wold_save_commit(wold_save *save)
{
    if (!save)
        return WOLD_ERROR_INVALID;
    pending_file *failed = save->files;
    while (failed && publish(save, failed))
        failed = failed->next;
    wold_result result = WOLD_OK;
    if (failed) {
        result = unwritable(save->log, failed->path, last_reason());
        for (const pending_file *file = save->files; file != failed; file = file->next)
            undo(file);
    }
    discard(save->files);
    save->files = NULL;
    return result;
}

wold_result wold_save_check_path(const char *path, wold_log log)
{
    wold_save trial = {.log = log};
    const wold_result result = wold_save_add_bytes(&trial, path, NULL, 0);
    discard(trial.files);
    return result;
}
