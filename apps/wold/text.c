#include "text.h"

#include <stdarg.h>
#include <stdlib.h>

#include <jansson.h>

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

bool text_is_utf8(const char *text)
{
    json_t *string = json_string(text);
    const bool is_held = string != NULL;
    json_decref(string);
    return is_held;
}
