/* Diagnostics about one file or object. */
#ifndef WOLD_IO_REPORT_H
#define WOLD_IO_REPORT_H

#include <stdarg.h>
#include <stdio.h>

#include <wold/core.h>

#if defined(__MINGW32__)
#define IO_PRINTF(text, first) __attribute__((format(__MINGW_PRINTF_FORMAT, text, first)))
#elif defined(__GNUC__)
#define IO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define IO_PRINTF(text, first)
#endif

/* Returns from the calling function unless `call` gives WOLD_OK. */
#define IO_TRY(call)                                                                               \
    do {                                                                                           \
        const wold_result io_try_result = (call);                                                  \
        if (io_try_result != WOLD_OK)                                                              \
            return io_try_result;                                                                  \
    } while (0)

typedef struct io_reporter {
    wold_log log;
    const char *label; /* usually the file's path */
} io_reporter;

/* A message is one sentence that starts in lower case and has no full stop, since it is printed
 * after its label. Control characters and broken UTF-8 from a file's text are replaced. */
void io_vreport(const io_reporter *to, wold_severity severity, wold_diagnostic_id id,
                const char *format, va_list arguments) IO_PRINTF(4, 0);
void io_note(const io_reporter *to, wold_diagnostic_id id, const char *format, ...) IO_PRINTF(3, 4);
void io_warn(const io_reporter *to, wold_diagnostic_id id, const char *format, ...) IO_PRINTF(3, 4);
void io_error(const io_reporter *to, wold_diagnostic_id id, const char *format, ...)
    IO_PRINTF(3, 4);

/* The result that goes with an error; never WOLD_OK. */
static inline wold_result io_result_of(wold_diagnostic_id id)
{
    switch (id) {
    case WOLD_DIAGNOSTIC_LIMIT:
        return WOLD_ERROR_LIMIT;
    case WOLD_DIAGNOSTIC_OUT_OF_MEMORY:
        return WOLD_ERROR_MEMORY;
    case WOLD_DIAGNOSTIC_FILE_UNREADABLE:
    case WOLD_DIAGNOSTIC_FILE_UNWRITABLE:
        return WOLD_ERROR_FILE;
    case WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION:
    case WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT:
    case WOLD_DIAGNOSTIC_EXTENSION_REQUIRED:
    case WOLD_DIAGNOSTIC_URI_NOT_LOCAL:
        return WOLD_ERROR_UNSUPPORTED;
    default:
        return WOLD_ERROR_INVALID;
    }
}

/* Reports an error and gives its result: `return IO_FAIL(to, id, "format", ...)`. It is a macro so
 * that compilers and analysers see that it never gives WOLD_OK. */
#define IO_FAIL(to, id, ...) (io_error(to, id, __VA_ARGS__), io_result_of(id))

#define IO_OUT_OF_MEMORY(to) IO_FAIL(to, WOLD_DIAGNOSTIC_OUT_OF_MEMORY, "out of memory")

#define IO_MESSAGE_BYTES 1024

/* Holds back a step's error, so that the caller can tell it with more context, or as a warning. */
typedef struct io_capture {
    wold_diagnostic_id id;
    char message[IO_MESSAGE_BYTES];
} io_capture;

/* A reporter that keeps its last error in `capture` and drops everything else. */
io_reporter io_capture_errors(io_capture *capture);

#endif
