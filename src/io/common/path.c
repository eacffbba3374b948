#include "io/common/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool is_slash(char c)
{
    return c == '/' || c == '\\';
}

static bool is_absolute(const char *path)
{
    const bool has_drive = lower(path[0]) >= 'a' && lower(path[0]) <= 'z' && path[1] == ':';
    return is_slash(path[0]) || (has_drive && is_slash(path[2]));
}

const char *io_path_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (is_slash(*path))
            name = path + 1;
    return name;
}

char *io_path_resolve(const char *base_file, const char *path)
{
    if (!base_file || is_absolute(path))
        base_file = "";
    const size_t folder_length = (size_t)(io_path_name(base_file) - base_file);
    const size_t path_bytes = strlen(path) + 1;
    char *resolved = malloc(folder_length + path_bytes);
    if (!resolved)
        return NULL;
    memcpy(resolved, base_file, folder_length);
    memcpy(resolved + folder_length, path, path_bytes);
    for (char *at = strchr(resolved + folder_length, '\\'); at; at = strchr(at, '\\'))
        *at = '/';
    return resolved;
}

bool io_text_starts_with(const char *text, const char *prefix)
{
    for (; *prefix; text++, prefix++)
        if (lower(*text) != *prefix)
            return false;
    return true;
}

bool io_path_has_extension(const char *path, const char *extension)
{
    const size_t path_length = strlen(path);
    const size_t length = strlen(extension);
    return path_length >= length && io_text_starts_with(path + path_length - length, extension);
}

char *io_text_copy(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

char *io_text_join(const char *first, const char *second, const char *third)
{
    const size_t size = strlen(first) + strlen(second) + strlen(third) + 1;
    char *joined = malloc(size);
    if (joined)
        (void)snprintf(joined, size, "%s%s%s", first, second, third);
    return joined;
}
