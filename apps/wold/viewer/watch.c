#include "watch.h"

#include <stdlib.h>
#include <string.h>

#include "text.h"

static const watched_file *find(const watch *files, const char *path)
{
    for (size_t i = 0; files && i < files->count; i++)
        if (strcmp(files->files[i].path, path) == 0)
            return &files->files[i];
    return NULL;
}

bool watch_add(watch *files, const char *path, const watch *earlier)
{
    if (find(files, path))
        return true;
    watched_file *larger = realloc(files->files, (files->count + 1) * sizeof *larger);
    if (!larger)
        return false;
    files->files = larger;
    char *copy = text_format("%s", path);
    if (!copy)
        return false;
    const watched_file *known = find(earlier, path);
    larger[files->count++] = (watched_file){copy, known ? known->stamp : os_stamp_of(path)};
    return true;
}

bool watch_doubt(watch *files, const char *path, uint64_t since)
{
    const uint64_t changed = os_stamp_of(path).changed;
    /* A time in the future is another machine's clock, and would be doubted for ever. */
    if (changed <= since || changed > os_stamp_time())
        return false;
    const watched_file *file = find(files, path);
    if (file)
        files->files[file - files->files].stamp = (os_stamp){0};
    return true;
}

bool watch_poll(watch *files)
{
    const bool was_changing = files->is_changing;
    files->is_changing = false;
    for (watched_file *file = files->files; file && file < files->files + files->count; file++) {
        const os_stamp now = os_stamp_of(file->path);
        files->is_changing |= memcmp(&now, &file->stamp, sizeof now) != 0;
        file->stamp = now;
    }
    return was_changing && !files->is_changing;
}

void watch_free(watch *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->files[i].path);
    free(files->files);
    *files = (watch){0};
}
