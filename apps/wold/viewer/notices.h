/* What the viewer has to say. All of it goes to standard error, and the latest is kept for the
 * window. Any thread may call these. */
#ifndef WOLD_VIEWER_NOTICES_H
#define WOLD_VIEWER_NOTICES_H

#include "command.h"

#define NOTICE_BYTES 1024

typedef struct notice_board {
    char error[NOTICE_BYTES]; /* the first since the last clearing; "" if there is none */
    bool blames_override;     /* that error does, and not a file */
    char news[NOTICE_BYTES];
    double news_time_s; /* by os_seconds() */
    messages seen;
} notice_board;

typedef struct notices {
    struct SDL_mutex *lock;
    notice_board board;
} notices;

status notices_start(notices *empty);
void notices_stop(notices *kept);

wold_log notices_log(notices *kept);

/* Prints nothing, and keeps the first error in `error`, which starts as "", as a board would. */
wold_log notices_silent_log(char error[NOTICE_BYTES]);

void notices_say(notices *kept, const char *format, ...) PRINTF_LIKE(2, 3);
void notices_fail(notices *kept, const char *label, const char *message);
void notices_clear_error(notices *kept);

notice_board notices_read(notices *kept);

#endif
