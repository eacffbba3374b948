/* All that the command asks of the operating system. Paths and other text are UTF-8. Files are
 * written through <wold/save.h>. */
#ifndef WOLD_APP_OS_H
#define WOLD_APP_OS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Prepares the console and the allocator, and returns the arguments as UTF-8; they last as long as
 * the process. */
char **os_start(int *argc, char **argv);

/* Null if the variable is unset or empty. free() the result. */
char *os_environment(const char *name);

/* Seconds since some fixed moment; never goes back. */
double os_seconds(void);

/* "folder/name", or null without memory. free() the result. */
char *os_join(const char *folder, const char *name);

/* What follows a path's last slash, of either kind. */
const char *os_file_name(const char *path);

/* Wold's folder in the user's cache, created if need be; null if there can be none. free() it. */
char *os_cache_folder(void);

/* A folder that is private to this process, for when there is no cache. free() the result. */
char *os_make_temporary_folder(void);

/* Removes a folder and all that is in it. */
void os_remove_folder(const char *path);

/* Removes the folders in `parent` that match `pattern`, where ? is any character, and have not
 * changed for `age_s`. Links are left alone. */
void os_remove_old_folders(const char *parent, const char *pattern, double age_s);

/* Creates a folder and its missing parents. True if it exists afterwards. */
bool os_make_folders(const char *path);

typedef struct os_new_folder os_new_folder;

/* Creates the missing folders above a file, as far as it can, and adds them to the list `made`,
 * which starts as null. */
void os_make_parents(const char *path, os_new_folder **made);

/* Frees the list. Unless `keep`, removes those of its folders that are empty. */
void os_finish_folders(os_new_folder *made, bool keep);

bool os_is_file(const char *path);
bool os_is_folder(const char *path);
bool os_is_link(const char *path); /* the other two follow links */

typedef enum os_kind {
    OS_MISSING,
    OS_FILE,
    OS_OTHER,  /* such as a folder or a pipe */
    OS_UNKNOWN /* the system could not tell */
} os_kind;

/* For where a failing disk must not pass for a missing file. */
os_kind os_kind_of(const char *path);

bool os_remove_file(const char *path);

/* In one step, replacing what has the new name. */
bool os_rename_file(const char *from, const char *to);

bool os_shorten_file(const char *path, int64_t size);

/* Where the links lead, or else a copy of `path`. Null without memory. free() the result. */
char *os_real_path(const char *path);

/* What this user may still write on the disk that has `path`, or will have it: neither the file nor
 * its folders need exist. -1 if it cannot be told. */
int64_t os_free_bytes(const char *path);

/* Tells that disk from others. */
uint64_t os_disk_of(const char *path);

/* Calls `visit` with the name of each entry but . and .., in no set order, until it returns false.
 * True if it has been through them all. */
bool os_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user);

/* The way from `folder` to `path`, with / between its parts; or the full path, if it is on another
 * drive. Null on failure. free() the result. */
char *os_relative_path(const char *folder, const char *path);

/* -1 if it cannot be read. */
int64_t os_file_size(const char *path);

/* Whether both paths lead to the same file, which need not exist yet. */
bool os_same_file(const char *first, const char *second);

/* Changes when the file is written, replaced or removed. All zero if there is none. */
typedef struct os_stamp {
    uint64_t changed, size, identity;
} os_stamp;

os_stamp os_stamp_of(const char *path);

/* What `changed` would be for a file that was written now. */
uint64_t os_stamp_time(void);

/* Runs a program from the PATH, without a shell, and writes both its outputs to a file.
 * `arguments` end with null. Returns its exit status, or -1 if it could not be run. */
int os_run(const char *const *arguments, const char *output_path);

/* A program that runs beside this one, and reads what this one writes to it. The terminal's Ctrl-C
 * does not reach it. If this process dies, the child's input ends. */
typedef struct os_child os_child;

/* As os_run finds it. Null if it could not be started. */
os_child *os_start_child(const char *const *arguments);

/* Waits while the child is behind. False if it no longer reads. */
bool os_write_to_child(os_child *child, const void *bytes, size_t size);

/* Ends its input, waits for it and frees it. Returns its exit status, or minus the signal that
 * ended it. `said` gets the first 64 KiB of both its outputs; free() that. */
int os_finish_child(os_child *child, char **said);

unsigned long os_process_id(void);

/* True also if it cannot be told. */
bool os_process_exists(unsigned long id);

/* Loads a shared library for good; null if it cannot. */
void *os_load_library(const char *name);

extern const char os_sdl_library_name[];

typedef void os_function(void);

/* Null if the library has none of that name. */
os_function *os_find_function(void *library, const char *name);

/* The whole file, with room for one more byte; or null. free() the result. */
void *os_read_file(const char *path, size_t *size);

/* Up to `room` of its first bytes. Returns how many, or -1 if it cannot be read. */
int os_read_file_start(const char *path, void *bytes, size_t room);

/* The same, from `offset` on. */
int os_read_file_part(const char *path, int64_t offset, void *bytes, size_t room);

/* A TrueType font of the system's, or null. free() the result. */
void *os_read_system_font(size_t *size);

/* What an X11 desktop's scale sets; 0 if it sets nothing, or there is none. */
float os_x11_dots_per_inch(void);

/* From now on an interrupt or a request to end is not handled, but ends the process at once. */
void os_let_signals_end_process(void);

/* From now on the first interrupt or request to end is only noted. A later one ends the process.
 * A hang-up is only ever noted. Writing to a closed pipe, or past the limit on a file's size, fails
 * and does not end it. */
void os_catch_stop_signals(void);

/* `line`, which must last, is written to standard error the moment that a signal is noted. */
void os_announce_stop(const char *line);

/* Ends the process by the signal that was noted, so that a script that runs it stops too. Returns
 * if there was none, and on Windows. */
void os_pass_on_stop_signal(void);

/* The number of the signal that was noted, or 0. Any thread may ask. */
int os_stop_signal(void);

/* Of the terminal that standard error is; 0 if it is none, or one that cannot redraw a line. */
uint32_t os_terminal_columns(void);

/* Those that this process may use: at least 1. */
uint32_t os_core_count(void);

typedef struct os_thread os_thread;

/* Null if it could not be started. */
os_thread *os_start_thread(void (*work)(void *user), void *user);

/* Waits for its end and frees it. Accepts null. */
void os_join_thread(os_thread *thread);

typedef struct os_mutex os_mutex;
typedef struct os_condition os_condition;

/* Creating gives null without memory, and destroying accepts it. */
os_mutex *os_create_mutex(void);
void os_destroy_mutex(os_mutex *mutex);
void os_lock_mutex(os_mutex *mutex);
void os_unlock_mutex(os_mutex *mutex);

os_condition *os_create_condition(void);
void os_destroy_condition(os_condition *condition);

/* Unlocks `held` while it waits. It may return without having been woken. */
void os_await(os_condition *condition, os_mutex *held);
void os_broadcast(os_condition *condition);

#ifdef _WIN32
/* Null without memory. free() the result. */
wchar_t *os_widen(const char *text);
#endif

#endif
