/* Diagnostics and results as text. */
#include <stdio.h>

#include <wold/core.h>

static void print_diagnostic(void *user, const wold_diagnostic *diagnostic)
{
    static const char *const severities[] = {"note", "warning", "error"};
    (void)user;
    (void)fprintf(stderr, "wold: %s: %s%s%s\n", severities[diagnostic->severity], diagnostic->label,
                  diagnostic->label[0] ? ": " : "", diagnostic->message);
}

wold_log wold_log_stderr(void)
{
    return (wold_log){print_diagnostic, NULL};
}

const char *wold_result_text(wold_result result)
{
    static const char *const texts[] = {
        [WOLD_OK] = "done",
        [WOLD_ERROR_INVALID] = "invalid input",
        [WOLD_ERROR_UNSUPPORTED] = "not supported",
        [WOLD_ERROR_LIMIT] = "past a limit",
        [WOLD_ERROR_MEMORY] = "out of memory",
        [WOLD_ERROR_NO_DEVICE] = "no usable device",
        [WOLD_ERROR_DEVICE] = "the device failed",
        [WOLD_ERROR_FILE] = "a file could not be read or written",
        [WOLD_ERROR_CANCELLED] = "cancelled",
    };
    return (size_t)result < sizeof texts / sizeof *texts ? texts[result] : "unknown result";
}
