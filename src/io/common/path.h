/* Paths as people write them in files: UTF-8, with either kind of slash. */
#ifndef WOLD_IO_PATH_H
#define WOLD_IO_PATH_H

#include <stdbool.h>

/* Where `path` leads when it is written in the file `base_file`, which may be null for the current
 * folder. Its backslashes become slashes. From malloc; null if memory ran out. */
char *io_path_resolve(const char *base_file, const char *path);

/* What follows the last slash or backslash. */
const char *io_path_name(const char *path);

/* `extension` is in lower case with its dot; the path's may be in any case. */
bool io_path_has_extension(const char *path, const char *extension);

/* Ignores the case of ASCII letters, whatever the locale. `prefix` is in lower case. */
bool io_text_starts_with(const char *text, const char *prefix);

/* These two give memory from malloc, or null if it ran out. */
char *io_text_copy(const char *text);
char *io_text_join(const char *first, const char *second, const char *third);

#endif
