#include "notices.h"

#include <stdarg.h>

#include "os.h"
#include "sdl.h"

status notices_start(notices *empty)
{
    empty->lock = sdl.CreateMutex();
    return empty->lock ? STATUS_DONE : OUT_OF_MEMORY();
}

void notices_stop(notices *kept)
{
    sdl.DestroyMutex(kept->lock);
}

static void report(void *user, const wold_diagnostic *diagnostic)
{
    notices *kept = user;
    notice_board *board = &kept->board;
    sdl.LockMutex(kept->lock);
    const wold_log printing = messages_log(&board->seen);
    printing.report(printing.user, diagnostic);
    const bool is_error = diagnostic->severity == WOLD_SEVERITY_ERROR;
    const char *colon = *diagnostic->label ? ": " : "";
    if (is_error && !*board->error) {
        snprintf(board->error, NOTICE_BYTES, "%s%s%s", diagnostic->label, colon,
                 diagnostic->message);
    } else if (diagnostic->severity == WOLD_SEVERITY_WARNING) {
        snprintf(board->news, NOTICE_BYTES, "%s%s%s", diagnostic->label, colon,
                 diagnostic->message);
        board->news_time_s = os_seconds();
    }
    sdl.UnlockMutex(kept->lock);
}

wold_log notices_log(notices *kept)
{
    return (wold_log){report, kept};
}

void notices_say(notices *kept, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    sdl.LockMutex(kept->lock);
    vsnprintf(kept->board.news, NOTICE_BYTES, format, arguments);
    kept->board.news_time_s = os_seconds();
    fprintf(stderr, "wold: %s\n", kept->board.news);
    sdl.UnlockMutex(kept->lock);
    va_end(arguments);
}

void notices_fail(notices *kept, const char *label, const char *message)
{
    const wold_diagnostic diagnostic = {sizeof diagnostic, WOLD_SEVERITY_ERROR,
                                        WOLD_DIAGNOSTIC_BAD_VALUE, label, message};
    report(kept, &diagnostic);
}

void notices_clear_error(notices *kept)
{
    sdl.LockMutex(kept->lock);
    *kept->board.error = 0;
    sdl.UnlockMutex(kept->lock);
}

notice_board notices_read(notices *kept)
{
    sdl.LockMutex(kept->lock);
    const notice_board board = kept->board;
    sdl.UnlockMutex(kept->lock);
    return board;
}
