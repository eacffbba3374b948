/* Telling the host what went wrong, and checking what the host passes in. */
#ifndef WOLD_BASE_REPORT_H
#define WOLD_BASE_REPORT_H

#include <wold/core.h>

/* Passes a failure on to the caller. Whoever found it has already reported it. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const wold_result tried = (call);                                                          \
        if (tried != WOLD_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

void report_text(const wold_log *log, wold_severity severity, wold_diagnostic_id id,
                 const char *label, const char *message);

/* Reports an error and returns the result that goes with `id`, never WOLD_OK. */
wold_result report_error(const wold_log *log, wold_diagnostic_id id, const char *label,
                         const char *format, ...) PRINTF_LIKE(4);

static inline wold_result report_no_memory(const wold_log *log)
{
    report_error(log, WOLD_DIAGNOSTIC_OUT_OF_MEMORY, NULL, "out of host memory");
    return WOLD_ERROR_MEMORY;
}

static inline wold_result report_null(const wold_log *log, const char *what)
{
    report_error(log, WOLD_DIAGNOSTIC_BAD_ARGUMENT, NULL, "%s is null", what);
    return WOLD_ERROR_INVALID;
}

static inline wold_result report_stale(const wold_log *log, const char *label, const char *kind)
{
    report_error(log, WOLD_DIAGNOSTIC_STALE_HANDLE, label,
                 "the %s handle is none, or its %s was destroyed", kind, kind);
    return WOLD_ERROR_INVALID;
}

/* Lays the caller's desc over `defaults`, so that a program built against an
 * older and shorter struct gets defaults for the newer fields. */
wold_result desc_overlay(const wold_log *log, void *defaults, size_t size, const void *given);

/* A run of checks on one object. Only the first failure is reported; it stays in `result`. */
typedef struct checker {
    const wold_log *log;
    const char *label;
    wold_result result;
} checker;

/* Large enough for any real quantity, and small enough that a product of two fits a float. */
#define HUGE_VALUE 1e15

void check_that(checker *check, bool holds, const char *message);
void check_range(checker *check, const char *name, double value, double low, double high);
void check_floats(checker *check, const char *name, const float *values, size_t count, double low,
                  double high);
/* Two values, of which the second is no less than the first. */
void check_interval(checker *check, const char *name, const float ends[2], double low, double high);
void check_position(checker *check, const char *name, const double position_m[3]);
void check_class(checker *check, uint32_t semantic_class);

#endif
