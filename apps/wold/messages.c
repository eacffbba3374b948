#include <stdarg.h>

#include "command.h"

void print_failure(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("wold: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

static void report(void *user, const wold_diagnostic *diagnostic)
{
    static const char *const severities[] = {"note", "warning", "error"};
    messages *seen = user;
    if (diagnostic->id == WOLD_DIAGNOSTIC_VALIDATION)
        seen->validation_count++;
    else if (diagnostic->severity == WOLD_SEVERITY_ERROR)
        seen->last_error = diagnostic->id;
    fprintf(stderr, "wold: %s: %s%s%s\n", severities[diagnostic->severity], diagnostic->label,
            *diagnostic->label ? ": " : "", diagnostic->message);
}

wold_log messages_log(messages *seen)
{
    return (wold_log){report, seen};
}

status status_of(wold_result result)
{
    return result == WOLD_OK ? STATUS_DONE : STATUS_FAILED;
}

status status_of_input(wold_result result)
{
    const bool is_bad_input = result == WOLD_ERROR_INVALID || result == WOLD_ERROR_UNSUPPORTED ||
                              result == WOLD_ERROR_LIMIT || result == WOLD_ERROR_FILE;
    return is_bad_input ? STATUS_BAD_INPUT : status_of(result);
}
