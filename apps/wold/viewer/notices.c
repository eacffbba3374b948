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

static void word(const wold_diagnostic *diagnostic, char text[NOTICE_BYTES])
{
    snprintf(text, NOTICE_BYTES, "%s%s%s", diagnostic->label, *diagnostic->label ? ": " : "",
             diagnostic->message);
}

static void keep_first_error(void *user, const wold_diagnostic *diagnostic)
{
    char *error = user;
    if (diagnostic->severity == WOLD_SEVERITY_ERROR && !*error)
        word(diagnostic, error);
}

wold_log notices_silent_log(char error[NOTICE_BYTES])
{
    return (wold_log){keep_first_error, error};
}

static void report(void *user, const wold_diagnostic *diagnostic)
{
    notices *kept = user;
    notice_board *board = &kept->board;
    sdl.LockMutex(kept->lock);
    const wold_log printing = messages_log(&board->seen);
    printing.report(printing.user, diagnostic);
    if (diagnostic->severity == WOLD_SEVERITY_ERROR && !*board->error) {
        word(diagnostic, board->error);
        board->blames_override = strcmp(diagnostic->label, "--set") == 0;
    } else if (diagnostic->severity == WOLD_SEVERITY_WARNING) {
        word(diagnostic, board->news);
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
    kept->board.blames_override = false;
    sdl.UnlockMutex(kept->lock);
}

notice_board notices_read(notices *kept)
{
    sdl.LockMutex(kept->lock);
    const notice_board board = kept->board;
    sdl.UnlockMutex(kept->lock);
    return board;
}
