#define _XOPEN_SOURCE 700

#include "io/common/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "io/common/digest.h"
#include "io/common/path.h"

#ifdef _WIN32

#include <io.h>
#include <windows.h>

/* Null for a path that is not UTF-8. Free it with `release`. */
static wchar_t *widen(const char *path)
{
    const int length = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, NULL, 0);
    wchar_t *wide = length > 0 ? calloc((size_t)length, sizeof *wide) : NULL;
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, length);
    else
        errno = length > 0 ? ENOMEM : EILSEQ;
    return wide;
}

static void release(wchar_t *wide)
{
    const int error = errno;
    free(wide);
    errno = error;
}

io_os_kind io_os_inspect(const char *path, uint64_t *size)
{
    struct _stat64 status;
    wchar_t *wide = widen(path);
    const bool found = wide && _wstat64(wide, &status) == 0;
    release(wide);
    if (!found)
        return IO_OS_ABSENT;
    *size = (uint64_t)status.st_size;
    if ((status.st_mode & _S_IFMT) == _S_IFDIR)
        return IO_OS_FOLDER;
    return (status.st_mode & _S_IFMT) == _S_IFREG ? IO_OS_FILE : IO_OS_STREAM;
}

uint64_t io_os_stamp(const char *path)
{
    WIN32_FILE_ATTRIBUTE_DATA found;
    wchar_t *wide = widen(path);
    const bool is_there = wide && GetFileAttributesExW(wide, GetFileExInfoStandard, &found);
    release(wide);
    if (!is_there)
        return 0;
    const digest written = DIGEST_ADD(DIGEST_START, found.ftLastWriteTime);
    return DIGEST_ADD(written, found.nFileSizeLow);
}

FILE *io_os_open(const char *path, const char *mode)
{
    wchar_t *wide = widen(path);
    FILE *file = wide ? _wfopen(wide, mode[0] == 'r' ? L"rb" : L"wb") : NULL;
    release(wide);
    return file;
}

FILE *io_os_create(const char *path, const char *like)
{
    (void)like; /* permissions come from the folder */
    wchar_t *wide = widen(path);
    const int flags = _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT;
    const int descriptor = wide ? _wopen(wide, flags, _S_IREAD | _S_IWRITE) : -1;
    release(wide);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
    if (descriptor >= 0 && !file) {
        _close(descriptor);
        io_os_remove(path);
    }
    return file;
}

bool io_os_seek(FILE *file, uint64_t offset)
{
    return _fseeki64(file, (int64_t)offset, SEEK_SET) == 0;
}

bool io_os_sync(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

/* Flushing a file also flushes the journal that holds its new name. */
void io_os_sync_name(const char *path)
{
    wchar_t *wide = widen(path);
    const int descriptor = wide ? _wopen(wide, _O_WRONLY | _O_BINARY | _O_NOINHERIT) : -1;
    release(wide);
    if (descriptor < 0)
        return;
    (void)_commit(descriptor);
    _close(descriptor);
}

bool io_os_is_writable(const char *path)
{
    const int write_permission = 2;
    wchar_t *wide = widen(path);
    const bool writable = wide && _waccess(wide, write_permission) == 0;
    release(wide);
    return writable;
}

bool io_os_remove(const char *path)
{
    wchar_t *wide = widen(path);
    const bool removed = wide && _wremove(wide) == 0;
    release(wide);
    return removed;
}

bool io_os_replace(const char *from, const char *to)
{
    wchar_t *wide_from = widen(from);
    wchar_t *wide_to = widen(to);
    const bool moved =
        wide_from && wide_to && MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING);
    if (!moved)
        errno = EACCES; /* nearly always: another program has the file open */
    release(wide_from);
    release(wide_to);
    return moved;
}

bool io_os_link(const char *existing, const char *name)
{
    wchar_t *wide_existing = widen(existing);
    wchar_t *wide_name = widen(name);
    const bool linked =
        wide_existing && wide_name && CreateHardLinkW(wide_name, wide_existing, NULL);
    release(wide_existing);
    release(wide_name);
    return linked;
}

char *io_os_real_path(const char *path)
{
    return io_text_copy(path);
}

unsigned long io_os_process_id(void)
{
    return GetCurrentProcessId();
}

/* A library that is named by its path has its own dependencies beside it. */
void *io_os_open_library(const char *name)
{
    wchar_t *wide = widen(name);
    const DWORD search = io_path_name(name) == name ? 0 : LOAD_WITH_ALTERED_SEARCH_PATH;
    void *library = wide ? LoadLibraryExW(wide, NULL, search) : NULL;
    release(wide);
    return library;
}

io_os_function io_os_find_function(void *library, const char *name)
{
    return (io_os_function)GetProcAddress(library, name);
}

static SRWLOCK lock = SRWLOCK_INIT;

void io_os_lock(void)
{
    AcquireSRWLockExclusive(&lock);
}

void io_os_unlock(void)
{
    ReleaseSRWLockExclusive(&lock);
}

#else

#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>

io_os_kind io_os_inspect(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return IO_OS_ABSENT;
    *size = (uint64_t)status.st_size;
    if (S_ISDIR(status.st_mode))
        return IO_OS_FOLDER;
    return S_ISREG(status.st_mode) ? IO_OS_FILE : IO_OS_STREAM;
}

uint64_t io_os_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    /* The inode tells of a replacement even within one tick of the clock. */
    const uint64_t inode = status.st_ino, size = (uint64_t)status.st_size;
    const uint64_t changed_ns =
        (uint64_t)status.st_ctim.tv_sec * 1000000000 + (uint64_t)status.st_ctim.tv_nsec;
    return DIGEST_ADD(DIGEST_ADD(DIGEST_ADD(DIGEST_START, inode), size), changed_ns);
}

FILE *io_os_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

FILE *io_os_create(const char *path, const char *like)
{
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return NULL;
    struct stat status;
    if (stat(like, &status) == 0)
        (void)fchmod(descriptor, status.st_mode & 0777); /* some file systems have no modes */
    FILE *file = fdopen(descriptor, "wb");
    if (!file) {
        close(descriptor);
        unlink(path);
    }
    return file;
}

bool io_os_seek(FILE *file, uint64_t offset)
{
    return fseeko(file, (off_t)offset, SEEK_SET) == 0;
}

/* EINVAL is from a file system that has no such thing. */
bool io_os_sync(FILE *file)
{
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

void io_os_sync_name(const char *path)
{
    char *folder = io_path_resolve(path, ".");
    const int descriptor = folder ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    free(folder);
    if (descriptor < 0)
        return;
    (void)fsync(descriptor);
    close(descriptor);
}

bool io_os_is_writable(const char *path)
{
    return access(path, W_OK) == 0;
}

bool io_os_remove(const char *path)
{
    return unlink(path) == 0;
}

bool io_os_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool io_os_link(const char *existing, const char *name)
{
    return link(existing, name) == 0;
}

char *io_os_real_path(const char *path)
{
    return realpath(path, NULL);
}

unsigned long io_os_process_id(void)
{
    return (unsigned long)getpid();
}

void *io_os_open_library(const char *name)
{
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL);
}

io_os_function io_os_find_function(void *library, const char *name)
{
    /* ISO C has no cast from a data pointer to a function pointer. */
    const union {
        void *data;
        io_os_function function;
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void io_os_lock(void)
{
    pthread_mutex_lock(&lock);
}

void io_os_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

#endif
