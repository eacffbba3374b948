#include "io/common/file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "io/common/os.h"

static wold_result unreadable(const io_reporter *to, const char *reason)
{
    return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_UNREADABLE, "cannot read the file: %s", reason);
}

static wold_result measure(const io_reporter *to, const char *path, uint64_t *size)
{
    switch (io_os_inspect(path, size)) {
    case IO_OS_FILE:
        return WOLD_OK;
    case IO_OS_FOLDER:
        return unreadable(to, "it is a folder");
    case IO_OS_STREAM:
        return unreadable(to, "it is a pipe or a device, not a regular file");
    default:
        return unreadable(to, strerror(errno));
    }
}

static wold_result read_exactly(const io_reporter *to, const char *path, uint64_t size,
                                io_bytes *bytes)
{
    FILE *file = io_os_open(path, "rb");
    if (!file)
        return unreadable(to, strerror(errno));
    uint8_t *data = size < SIZE_MAX ? malloc((size_t)size + 1) : NULL;
    wold_result result = data ? WOLD_OK : IO_OUT_OF_MEMORY(to);
    if (data && fread(data, 1, (size_t)size, file) != size)
        result = unreadable(to, ferror(file) ? strerror(errno) : "it shrank while being read");
    (void)fclose(file);
    if (result != WOLD_OK) {
        free(data);
        return result;
    }
    data[size] = 0;
    *bytes = (io_bytes){data, (size_t)size};
    return WOLD_OK;
}

wold_result io_read_file(const io_reporter *to, const char *path, uint64_t max_bytes,
                         io_bytes *bytes)
{
    uint64_t size = 0;
    *bytes = (io_bytes){0};
    IO_TRY(measure(to, path, &size));
    if (size > max_bytes)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_LIMIT,
                       "the file has %" PRIu64 " bytes, and the limit is %" PRIu64, size,
                       max_bytes);
    return read_exactly(to, path, size, bytes);
}

wold_result io_read_file_start(const io_reporter *to, const char *path, uint64_t max_bytes,
                               io_bytes *bytes)
{
    uint64_t size = 0;
    *bytes = (io_bytes){0};
    IO_TRY(measure(to, path, &size));
    return read_exactly(to, path, size < max_bytes ? size : max_bytes, bytes);
}

wold_result io_stream_open(const io_reporter *to, const char *path, io_stream *stream)
{
    *stream = (io_stream){0};
    IO_TRY(measure(to, path, &stream->size));
    stream->file = io_os_open(path, "rb");
    return stream->file ? WOLD_OK : unreadable(to, strerror(errno));
}

void io_stream_close(io_stream *stream)
{
    if (stream->file)
        (void)fclose(stream->file);
    stream->file = NULL;
}

wold_result io_stream_read(const io_reporter *to, const io_stream *stream, uint64_t offset,
                           void *bytes, size_t size)
{
    if (offset > stream->size || size > stream->size - offset)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_FILE_MALFORMED,
                       "the file is cut short: it has only %" PRIu64 " bytes", stream->size);
    if (io_os_seek(stream->file, offset) && fread(bytes, 1, size, stream->file) == size)
        return WOLD_OK;
    return unreadable(to, feof(stream->file) ? "it shrank while being read" : strerror(errno));
}
