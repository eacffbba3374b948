#ifndef WOLD_APP_TEXT_H
#define WOLD_APP_TEXT_H

#include "command.h"

/* Null without memory. free() the result. */
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Also false without memory. */
bool text_is_utf8(const char *text);

#endif
