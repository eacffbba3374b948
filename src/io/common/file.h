/* Reading files. They are written through <wold/save.h>. */
#ifndef WOLD_IO_FILE_H
#define WOLD_IO_FILE_H

#include "io/common/report.h"

/* Memory from malloc. */
typedef struct io_bytes {
    uint8_t *data;
    size_t size;
} io_bytes;

/* Reads a regular file of at most `max_bytes`; folders, pipes and devices are refused without
 * waiting. A zero byte follows the data. Messages leave the path to the reporter's label. */
wold_result io_read_file(const io_reporter *to, const char *path, uint64_t max_bytes,
                         io_bytes *bytes);

/* The same for the first `max_bytes` of a file of any size. */
wold_result io_read_file_start(const io_reporter *to, const char *path, uint64_t max_bytes,
                               io_bytes *bytes);

/* A regular file that is read in pieces. */
typedef struct io_stream {
    FILE *file;
    uint64_t size;
} io_stream;

wold_result io_stream_open(const io_reporter *to, const char *path, io_stream *stream);
void io_stream_close(io_stream *stream); /* also of one that is zeroed, or failed to open */
wold_result io_stream_read(const io_reporter *to, const io_stream *stream, uint64_t offset,
                           void *bytes, size_t size);

#endif
