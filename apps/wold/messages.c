#include <stdarg.h>
#include <stdatomic.h>

#include "command.h"

static atomic_int passing_length;

static void clear_passing(void)
{
    const int length = atomic_exchange(&passing_length, 0);
    if (length > 0)
        fprintf(stderr, "\r%*s\r", length, "");
}

void print_passing(const char *line)
{
    const int earlier_length = atomic_exchange(&passing_length, (int)strlen(line));
    fprintf(stderr, "\r%-*s", earlier_length, line);
}

/* In one piece where it fits, since threads and shards may share standard error. */
PRINTF_LIKE(2, 0) static void print_line(const char *start, const char *format, va_list arguments)
{
    char text[4096];
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(text, sizeof text, format, copy);
    va_end(copy);
    clear_passing();
    if (length >= 0 && (size_t)length < sizeof text) {
        fprintf(stderr, "%s%s\n", start, text);
    } else {
        fputs(start, stderr);
        vfprintf(stderr, format, arguments);
        fputc('\n', stderr);
    }
}

void print_failure(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("wold: error: ", format, arguments);
    va_end(arguments);
}

void print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("wold: warning: ", format, arguments);
    va_end(arguments);
}

void print_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("wold: ", format, arguments);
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
    print_note("%s: %s%s%s", severities[diagnostic->severity], diagnostic->label,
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
