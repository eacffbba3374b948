#include "base/report.h"

#include <wold/scene.h>

#include <stdarg.h>
#include <stdio.h>

enum {
    MESSAGE_BYTES = 1024
};

void report_text(const wold_log *log, wold_severity severity, wold_diagnostic_id id,
                 const char *label, const char *message)
{
    const wold_diagnostic diagnostic = {sizeof diagnostic, severity, id, label ? label : "",
                                        message};
    if (log->report)
        log->report(log->user, &diagnostic);
}

static wold_result result_of(wold_diagnostic_id id)
{
    switch (id) {
    case WOLD_DIAGNOSTIC_LIMIT:
        return WOLD_ERROR_LIMIT;
    case WOLD_DIAGNOSTIC_OUT_OF_MEMORY:
        return WOLD_ERROR_MEMORY;
    case WOLD_DIAGNOSTIC_NO_DRIVER:
    case WOLD_DIAGNOSTIC_NO_SUCH_DEVICE:
    case WOLD_DIAGNOSTIC_MISSING_FEATURE:
        return WOLD_ERROR_NO_DEVICE;
    case WOLD_DIAGNOSTIC_DEVICE_FAILED:
        return WOLD_ERROR_DEVICE;
    default:
        return WOLD_ERROR_INVALID;
    }
}

wold_result report_error(const wold_log *log, wold_diagnostic_id id, const char *label,
                         const char *format, ...)
{
    char message[MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report_text(log, WOLD_SEVERITY_ERROR, id, label, message);
    return result_of(id);
}

wold_result desc_overlay(const wold_log *log, void *defaults, size_t size, const void *given)
{
    if (!given)
        return report_null(log, "the desc");
    size_t given_size = 0;
    memcpy(&given_size, given, sizeof given_size);
    if (given_size < sizeof given_size || given_size > size)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_ARGUMENT, NULL,
                            "struct_size is %zu: start from the struct's _defaults() function, "
                            "with headers no newer than the library",
                            given_size);
    memcpy(defaults, given, given_size);
    return WOLD_OK;
}

void check_that(checker *check, bool holds, const char *message)
{
    if (check->result == WOLD_OK && !holds)
        check->result =
            report_error(check->log, WOLD_DIAGNOSTIC_BAD_VALUE, check->label, "%s", message);
}

/* Written so that NaN is outside every range. */
static bool within(double value, double low, double high)
{
    return value >= low && value <= high;
}

void check_range(checker *check, const char *name, double value, double low, double high)
{
    if (check->result == WOLD_OK && !within(value, low, high))
        check->result =
            report_error(check->log, WOLD_DIAGNOSTIC_BAD_VALUE, check->label,
                         "%s is %.10g, and must be from %.10g to %.10g", name, value, low, high);
}

void check_floats(checker *check, const char *name, const float *values, size_t count, double low,
                  double high)
{
    for (size_t i = 0; values && i < count && check->result == WOLD_OK; i++)
        if (!within(values[i], low, high))
            check->result = report_error(check->log, WOLD_DIAGNOSTIC_BAD_VALUE, check->label,
                                         "%s[%zu] is %g, and must be from %g to %g", name, i,
                                         (double)values[i], low, high);
}

void check_interval(checker *check, const char *name, const float ends[2], double low, double high)
{
    check_range(check, name, ends[0], low, high);
    check_range(check, name, ends[1], ends[0], high);
}

void check_position(checker *check, const char *name, const double position_m[3])
{
    for (int axis = 0; axis < 3; axis++)
        check_range(check, name, position_m[axis], -WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M);
}

void check_class(checker *check, uint32_t semantic_class)
{
    if (check->result == WOLD_OK && semantic_class > WOLD_CLASS_PARTICLE &&
        !within(semantic_class, WOLD_FIRST_OWN_CLASS, WOLD_MAX_CLASS))
        check->result =
            report_error(check->log, WOLD_DIAGNOSTIC_BAD_VALUE, check->label,
                         "semantic_class is %u, and must be a wold_class or from %d to %d",
                         semantic_class, WOLD_FIRST_OWN_CLASS, WOLD_MAX_CLASS);
}
