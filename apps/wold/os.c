#ifndef _WIN32
#define _XOPEN_SOURCE 700
#endif

#include "os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <shellapi.h>

#define SEPARATORS "/\\"

wchar_t *os_widen(const char *text)
{
    const int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)length + 2, sizeof *wide); /* the shell wants two zeros */
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

static char *narrow(const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = calloc((size_t)size + 1, 1);
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

char **os_start(int *argc, char **argv)
{
    SetConsoleOutputCP(CP_UTF8);
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    bool is_whole = arguments != NULL;
    for (int i = 0; is_whole && i < count; i++)
        is_whole = (arguments[i] = narrow(wide[i])) != NULL;
    LocalFree(wide);
    if (is_whole)
        *argc = count;
    return is_whole ? arguments : argv;
}

char *os_environment(const char *name)
{
    wchar_t *wide_name = os_widen(name);
    const wchar_t *value = wide_name ? _wgetenv(wide_name) : NULL;
    free(wide_name);
    return value && *value ? narrow(value) : NULL;
}

double os_seconds(void)
{
    LARGE_INTEGER ticks, ticks_per_s;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_s);
    return (double)ticks.QuadPart / (double)ticks_per_s.QuadPart;
}

static char *user_cache_folder(void)
{
    return os_environment("LOCALAPPDATA");
}

static DWORD attributes_of(const char *path)
{
    wchar_t *wide = os_widen(path);
    const DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    free(wide);
    return attributes;
}

bool os_is_folder(const char *path)
{
    const DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

os_kind os_kind_of(const char *path)
{
    wchar_t *wide = os_widen(path);
    const DWORD attributes = wide ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    const DWORD error = wide ? GetLastError() : ERROR_OUTOFMEMORY;
    free(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES)
        return attributes & FILE_ATTRIBUTE_DIRECTORY ? OS_OTHER : OS_FILE;
    return error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND ? OS_MISSING : OS_UNKNOWN;
}

bool os_is_link(const char *path)
{
    const DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

bool os_is_file(const char *path)
{
    return !(attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY);
}

static bool make_folder(const char *path)
{
    wchar_t *wide = os_widen(path);
    const bool is_made = wide && CreateDirectoryW(wide, NULL);
    free(wide);
    return is_made;
}

static void remove_empty_folder(const char *path)
{
    wchar_t *wide = os_widen(path);
    if (wide)
        RemoveDirectoryW(wide);
    free(wide);
}

char *os_make_temporary_folder(void)
{
    char name[64];
    snprintf(name, sizeof name, "wold-%lu-%lu", GetCurrentProcessId(), GetTickCount());
    char *parent = os_environment("TEMP");
    char *path = parent ? os_join(parent, name) : NULL;
    free(parent);
    if (path && make_folder(path))
        return path;
    free(path);
    return NULL;
}

void os_remove_folder(const char *path)
{
    wchar_t *wide = os_widen(path);
    for (wchar_t *letter = wide; letter && *letter; letter++)
        *letter = *letter == L'/' ? L'\\' : *letter;
    SHFILEOPSTRUCTW removal = {.wFunc = FO_DELETE, .pFrom = wide, .fFlags = FOF_NO_UI};
    if (wide)
        SHFileOperationW(&removal);
    free(wide);
}

static double seconds_of(FILETIME time)
{
    return (time.dwHighDateTime * 4294967296.0 + time.dwLowDateTime) * 1e-7;
}

static HANDLE begin_listing(const char *folder, const char *pattern, WIN32_FIND_DATAW *first)
{
    char *search = os_join(folder, pattern);
    wchar_t *wide = search ? os_widen(search) : NULL;
    HANDLE listing = wide ? FindFirstFileW(wide, first) : INVALID_HANDLE_VALUE;
    free(wide);
    free(search);
    return listing;
}

void os_remove_old_folders(const char *parent, const char *pattern, double age_s)
{
    WIN32_FIND_DATAW entry = {0};
    HANDLE listing = begin_listing(parent, pattern, &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    do {
        const DWORD kind =
            entry.dwFileAttributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
        char *name = narrow(entry.cFileName);
        /* Windows lets a final ? match nothing. */
        char *path = name && strlen(name) == strlen(pattern) ? os_join(parent, name) : NULL;
        if (path && kind == FILE_ATTRIBUTE_DIRECTORY &&
            seconds_of(now) - seconds_of(entry.ftLastWriteTime) > age_s)
            os_remove_folder(path);
        free(path);
        free(name);
    } while (FindNextFileW(listing, &entry));
    FindClose(listing);
}

static wchar_t *full_path(const char *path)
{
    wchar_t *wide = os_widen(path);
    wchar_t *full = wide ? _wfullpath(NULL, wide, 0) : NULL;
    free(wide);
    return full;
}

bool os_same_file(const char *first, const char *second)
{
    wchar_t *a = full_path(first), *b = full_path(second);
    const bool is_same = a && b && _wcsicmp(a, b) == 0;
    free(a);
    free(b);
    return is_same;
}

/* Windows takes .. by the letters of a path, so links need not be followed. */
static char *absolute_path(const char *path, bool follows_links)
{
    (void)follows_links;
    wchar_t *wide = full_path(path);
    for (wchar_t *letter = wide; letter && *letter; letter++)
        *letter = *letter == L'\\' ? L'/' : *letter;
    char *full = wide ? narrow(wide) : NULL;
    free(wide);
    return full;
}

static bool is_same_name(const char *first, const char *second, size_t length)
{
    return _strnicmp(first, second, length) == 0;
}

bool os_remove_file(const char *path)
{
    wchar_t *wide = os_widen(path);
    const bool is_removed = wide && DeleteFileW(wide);
    free(wide);
    return is_removed;
}

bool os_rename_file(const char *from, const char *to)
{
    wchar_t *wide_from = os_widen(from), *wide_to = os_widen(to);
    const bool is_renamed =
        wide_from && wide_to && MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
    free(wide_from);
    free(wide_to);
    return is_renamed;
}

bool os_shorten_file(const char *path, int64_t size)
{
    wchar_t *wide = os_widen(path);
    HANDLE file = wide ? CreateFileW(wide, GENERIC_WRITE, 0, NULL, OPEN_EXISTING, 0, NULL)
                       : INVALID_HANDLE_VALUE;
    free(wide);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    const LARGE_INTEGER end = {.QuadPart = size};
    const bool is_done = SetFilePointerEx(file, end, NULL, FILE_BEGIN) && SetEndOfFile(file);
    CloseHandle(file);
    return is_done;
}

char *os_real_path(const char *path)
{
    return _strdup(path);
}

static int64_t free_bytes_in(const char *folder)
{
    wchar_t *wide = os_widen(folder);
    ULARGE_INTEGER bytes = {0};
    const bool is_known = wide && GetDiskFreeSpaceExW(wide, &bytes, NULL, NULL);
    free(wide);
    return is_known ? (int64_t)bytes.QuadPart : -1;
}

static uint64_t disk_of_folder(const char *folder)
{
    wchar_t *wide = os_widen(folder), root[MAX_PATH + 1];
    DWORD serial = 0;
    if (wide && GetVolumePathNameW(wide, root, MAX_PATH + 1))
        GetVolumeInformationW(root, NULL, 0, &serial, NULL, NULL, NULL, 0);
    free(wide);
    return serial;
}

bool os_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    WIN32_FIND_DATAW entry = {0};
    HANDLE listing = begin_listing(path, "*", &entry);
    if (listing == INVALID_HANDLE_VALUE)
        return false;
    bool goes_on;
    do {
        char *name = narrow(entry.cFileName);
        goes_on = name && (!strcmp(name, ".") || !strcmp(name, "..") || visit(user, name));
        free(name);
    } while (goes_on && FindNextFileW(listing, &entry));
    const bool is_through = goes_on && GetLastError() == ERROR_NO_MORE_FILES;
    FindClose(listing);
    return is_through;
}

static bool seek_to(FILE *file, int64_t offset)
{
    return _fseeki64(file, offset, SEEK_SET) == 0;
}

static int64_t length_of(FILE *file)
{
    return _fseeki64(file, 0, SEEK_END) == 0 ? _ftelli64(file) : -1;
}

static FILE *open_for_reading(const char *path)
{
    wchar_t *wide = os_widen(path);
    FILE *file = wide ? _wfopen(wide, L"rb") : NULL;
    free(wide);
    return file;
}

os_stamp os_stamp_of(const char *path)
{
    wchar_t *wide = os_widen(path);
    WIN32_FILE_ATTRIBUTE_DATA data = {0};
    const bool exists = wide && GetFileAttributesExW(wide, GetFileExInfoStandard, &data);
    free(wide);
    if (!exists)
        return (os_stamp){0};
    const FILETIME written = data.ftLastWriteTime;
    return (os_stamp){(uint64_t)written.dwHighDateTime << 32 | written.dwLowDateTime,
                      (uint64_t)data.nFileSizeHigh << 32 | data.nFileSizeLow,
                      data.ftCreationTime.dwLowDateTime};
}

uint64_t os_stamp_time(void)
{
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    return (uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime;
}

const char os_sdl_library_name[] = "SDL2.dll";

void *os_load_library(const char *name)
{
    return LoadLibraryA(name);
}

os_function *os_find_function(void *library, const char *name)
{
    return (os_function *)GetProcAddress(library, name);
}

float os_x11_dots_per_inch(void)
{
    return 0;
}

void *os_read_system_font(size_t *size)
{
    return os_read_file("C:/Windows/Fonts/tahoma.ttf", size);
}

#else

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define SEPARATORS "/"

/* lavapipe frees its binning memory after every frame. Given back to the system, each page of it
 * would be faulted in again by the next. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
    mallopt(M_TOP_PAD, 64 << 20);        /* also keeps a thread's spare heap, which is this size */
    mallopt(M_MMAP_THRESHOLD, 32 << 20); /* the most that glibc takes */
#endif
}

static char *copy_text(const char *text, size_t length)
{
    char *copy = malloc(length + 1);
    if (copy) {
        memcpy(copy, text, length);
        copy[length] = 0;
    }
    return copy;
}

char **os_start(int *argc, char **argv)
{
    (void)argc;
    keep_freed_memory();
    signal(SIGXFSZ, SIG_IGN); /* a limit on files' sizes then fails a write, as a full disk does */
    return argv;
}

char *os_environment(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? copy_text(value, strlen(value)) : NULL;
}

double os_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static char *user_cache_folder(void)
{
    char *folder = os_environment("XDG_CACHE_HOME");
    char *home = folder ? NULL : os_environment("HOME");
    if (home)
        folder = os_join(home, ".cache");
    free(home);
    return folder;
}

bool os_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

os_kind os_kind_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        return S_ISREG(status.st_mode) ? OS_FILE : OS_OTHER;
    return errno == ENOENT || errno == ENOTDIR ? OS_MISSING : OS_UNKNOWN;
}

bool os_is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool os_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool make_folder(const char *path)
{
    return mkdir(path, 0777) == 0;
}

static void remove_empty_folder(const char *path)
{
    rmdir(path);
}

char *os_make_temporary_folder(void)
{
    char *parent = os_environment("TMPDIR");
    char *path = os_join(parent ? parent : "/tmp", "wold-XXXXXX");
    free(parent);
    if (path && mkdtemp(path))
        return path;
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void os_remove_folder(const char *path)
{
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void os_remove_old_folders(const char *parent, const char *pattern, double age_s)
{
    DIR *listing = opendir(parent);
    if (!listing)
        return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char *path =
            fnmatch(pattern, entry->d_name, 0) == 0 ? os_join(parent, entry->d_name) : NULL;
        struct stat status;
        if (path && lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
            difftime(time(NULL), status.st_mtime) > age_s)
            os_remove_folder(path);
        free(path);
    }
    closedir(listing);
}

static bool is_same_entry(const char *first, const char *second)
{
    struct stat a, b;
    return first && second && stat(first, &a) == 0 && stat(second, &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static char *folder_of(const char *path, const char **name)
{
    const char *slash = strrchr(path, '/');
    *name = slash ? slash + 1 : path;
    return slash ? copy_text(path, (size_t)(*name - path)) : copy_text(".", 1);
}

bool os_same_file(const char *first, const char *second)
{
    const char *first_name, *second_name;
    char *first_folder = folder_of(first, &first_name);
    char *second_folder = folder_of(second, &second_name);
    const bool is_same =
        is_same_entry(first, second) ||
        (strcmp(first_name, second_name) == 0 && is_same_entry(first_folder, second_folder));
    free(first_folder);
    free(second_folder);
    return is_same;
}

/* Takes out ., .. and doubled slashes, in place. */
static void tidy_path(char *path)
{
    char *end = path;
    for (const char *part = path; *(part += strspn(part, "/"));) {
        const size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", 2) == 0) {
            while (end > path && *--end != '/')
                continue;
        } else if (length > 1 || *part != '.') {
            *end++ = '/';
            end = (char *)memmove(end, part, length) + length;
        }
        part += length;
    }
    *end = 0;
}

/* Links are followed only in its folder: a file that is a link keeps its name. */
static char *absolute_path(const char *path, bool follows_links)
{
    const char *rest = path;
    char *folder = follows_links ? folder_of(path, &rest) : copy_text(*path == '/' ? "/" : ".", 1);
    char *real_folder = folder ? realpath(folder, NULL) : NULL;
    char *full = real_folder ? os_join(real_folder, rest) : NULL;
    if (full)
        tidy_path(full);
    free(real_folder);
    free(folder);
    return full;
}

static bool is_same_name(const char *first, const char *second, size_t length)
{
    return strncmp(first, second, length) == 0;
}

bool os_remove_file(const char *path)
{
    return unlink(path) == 0;
}

bool os_rename_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool os_shorten_file(const char *path, int64_t size)
{
    return truncate(path, (off_t)size) == 0;
}

char *os_real_path(const char *path)
{
    char *real = realpath(path, NULL);
    return real ? real : copy_text(path, strlen(path));
}

/* Some network file systems report no blocks at all. */
static int64_t free_bytes_in(const char *folder)
{
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0 || disk.f_blocks == 0)
        return -1;
    const double bytes = (double)disk.f_bavail * (double)disk.f_frsize;
    return bytes < 0x1p62 ? (int64_t)bytes : INT64_MAX;
}

static uint64_t disk_of_folder(const char *folder)
{
    struct stat status;
    return stat(folder, &status) == 0 ? (uint64_t)status.st_dev : 0;
}

bool os_list_folder(const char *path, bool (*visit)(void *user, const char *name), void *user)
{
    DIR *listing = opendir(path);
    if (!listing)
        return false;
    const struct dirent *entry;
    do {
        errno = 0;
        entry = readdir(listing);
    } while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                       visit(user, entry->d_name)));
    const bool is_through = !entry && errno == 0;
    closedir(listing);
    return is_through;
}

static bool seek_to(FILE *file, int64_t offset)
{
    return offset == (off_t)offset && fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

static int64_t length_of(FILE *file)
{
    return fseeko(file, 0, SEEK_END) == 0 ? ftello(file) : -1;
}

static FILE *open_for_reading(const char *path)
{
    return fopen(path, "rb");
}

os_stamp os_stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (os_stamp){0};
    /* Unlike the time of writing, no program can set this one back. */
    const struct timespec changed = status.st_ctim;
    return (os_stamp){(uint64_t)changed.tv_sec * 1000000000 + (uint64_t)changed.tv_nsec,
                      (uint64_t)status.st_size, status.st_ino};
}

uint64_t os_stamp_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

#ifdef __APPLE__
const char os_sdl_library_name[] = "libSDL2-2.0.0.dylib";
#else
const char os_sdl_library_name[] = "libSDL2-2.0.so.0";
#endif

void *os_load_library(const char *name)
{
    return dlopen(name, RTLD_NOW | RTLD_LOCAL);
}

os_function *os_find_function(void *library, const char *name)
{
    void *address = dlsym(library, name);
    os_function *function;
    memcpy(&function, &address, sizeof function);
    return function;
}

float os_x11_dots_per_inch(void)
{
    void *xlib = os_load_library("libX11.so.6");
    if (!xlib)
        return 0;
    void *(*open_display)(const char *) =
        (void *(*)(const char *))os_find_function(xlib, "XOpenDisplay");
    char *(*get_default)(void *, const char *, const char *) =
        (char *(*)(void *, const char *, const char *))os_find_function(xlib, "XGetDefault");
    int (*close_display)(void *) = (int (*)(void *))os_find_function(xlib, "XCloseDisplay");
    void *display = open_display && get_default && close_display ? open_display(NULL) : NULL;
    if (!display)
        return 0;
    const char *text = get_default(display, "Xft", "dpi");
    const float dots_per_inch = text ? strtof(text, NULL) : 0;
    close_display(display);
    return dots_per_inch;
}

void *os_read_system_font(size_t *size)
{
    static const char *const paths[] = {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                                        "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                                        "/usr/share/fonts/TTF/DejaVuSans.ttf", NULL};
    void *bytes = NULL;
    for (size_t i = 0; !bytes && paths[i]; i++)
        bytes = os_read_file(paths[i], size);
    return bytes;
}

#endif

char *os_join(const char *folder, const char *name)
{
    const size_t size = strlen(folder) + strlen(name) + 2;
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s/%s", folder, name);
    return path;
}

const char *os_file_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == '\\')
            name = path + 1;
    return name;
}

/* Between two full paths, of which the first is that of a file in the folder to start from. */
static char *way_between(const char *from, const char *to)
{
    size_t shared = 0;
    for (const char *end = strchr(from, '/'); end; end = strchr(end + 1, '/'))
        if (is_same_name(from, to, (size_t)(end - from) + 1))
            shared = (size_t)(end - from) + 1;
    size_t climbs = 0;
    for (const char *at = from + shared; shared > 0 && *at; at++)
        climbs += *at == '/';
    const size_t rest_bytes = strlen(to + shared) + 1;
    char *way = malloc(3 * climbs + rest_bytes);
    if (!way)
        return NULL;
    for (size_t i = 0; i < 3 * climbs; i++)
        way[i] = i % 3 == 2 ? '/' : '.';
    memcpy(way + 3 * climbs, to + shared, rest_bytes);
    return way;
}

static char *way_from(const char *folder, const char *path, bool follows_links)
{
    char *inside = os_join(folder, "file");
    char *from = inside ? absolute_path(inside, follows_links) : NULL;
    char *to = from ? absolute_path(path, follows_links) : NULL;
    char *way = to ? way_between(from, to) : NULL;
    free(to);
    free(from);
    free(inside);
    return way;
}

char *os_relative_path(const char *folder, const char *path)
{
    /* A way through the user's links is the one to keep, unless a .. after one goes astray. */
    char *way = way_from(folder, path, false);
    char *reached = way ? os_join(folder, way) : NULL;
    char *real_way = reached && !os_same_file(reached, path) ? way_from(folder, path, true) : NULL;
    free(reached);
    if (!real_way)
        return way;
    free(way);
    return real_way;
}

struct os_new_folder {
    os_new_folder *earlier;
    char path[];
};

void os_make_parents(const char *path, os_new_folder **made)
{
    for (const char *end = strpbrk(path, SEPARATORS); end; end = strpbrk(end + 1, SEPARATORS)) {
        const size_t length = (size_t)(end - path);
        os_new_folder *folder = calloc(1, sizeof *folder + length + 1);
        if (folder && make_folder(memcpy(folder->path, path, length))) {
            folder->earlier = *made;
            *made = folder;
        } else {
            free(folder);
        }
    }
}

void os_finish_folders(os_new_folder *made, bool keep)
{
    while (made) {
        os_new_folder *earlier = made->earlier;
        if (!keep)
            remove_empty_folder(made->path);
        free(made);
        made = earlier;
    }
}

bool os_make_folders(const char *path)
{
    os_new_folder *made = NULL;
    os_make_parents(path, &made);
    os_finish_folders(made, true);
    return make_folder(path) || os_is_folder(path);
}

/* The longest start of `path` that is a folder. Null without memory. */
static char *nearest_folder(const char *path)
{
    size_t length = strlen(path);
    char *folder = malloc(length + sizeof ".");
    if (!folder)
        return NULL;
    memcpy(folder, path, length + 1);
    while (length > 0 && !os_is_folder(folder)) {
        do
            length--;
        while (length > 0 && !strchr(SEPARATORS, folder[length - 1]));
        folder[length] = 0;
    }
    return length > 0 ? folder : memcpy(folder, ".", sizeof ".");
}

int64_t os_free_bytes(const char *path)
{
    char *folder = nearest_folder(path);
    const int64_t bytes = folder ? free_bytes_in(folder) : -1;
    free(folder);
    return bytes;
}

uint64_t os_disk_of(const char *path)
{
    char *folder = nearest_folder(path);
    const uint64_t disk = folder ? disk_of_folder(folder) : 0;
    free(folder);
    return disk;
}

char *os_cache_folder(void)
{
    char *parent = user_cache_folder();
    char *folder = parent ? os_join(parent, "wold") : NULL;
    free(parent);
    if (folder && os_make_folders(folder))
        return folder;
    free(folder);
    return NULL;
}

int64_t os_file_size(const char *path)
{
    FILE *file = os_is_file(path) ? open_for_reading(path) : NULL;
    if (!file)
        return -1;
    const int64_t length = length_of(file);
    fclose(file);
    return length;
}

int os_read_file_start(const char *path, void *bytes, size_t room)
{
    return os_read_file_part(path, 0, bytes, room);
}

int os_read_file_part(const char *path, int64_t offset, void *bytes, size_t room)
{
    FILE *file = os_is_file(path) ? open_for_reading(path) : NULL;
    if (!file)
        return -1;
    const bool is_there = seek_to(file, offset);
    const size_t count = is_there ? fread(bytes, 1, room, file) : 0;
    const bool has_failed = !is_there || ferror(file) != 0;
    fclose(file);
    return has_failed ? -1 : (int)count;
}

void *os_read_file(const char *path, size_t *size)
{
    FILE *file = os_is_file(path) ? open_for_reading(path) : NULL;
    if (!file)
        return NULL;
    const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
    if (bytes && fread(bytes, 1, (size_t)length, file) == (size_t)length) {
        *size = (size_t)length;
    } else {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}
