/* Writes JSON so that what has not changed keeps its bytes. */
#ifndef WOLD_EDITOR_JSON_TEXT_H
#define WOLD_EDITOR_JSON_TEXT_H

#include <jansson.h>

/* The text of `value`, with the layout and the spelling of `earlier` wherever that has the same.
 * `earlier` is what a file held, or null. Null without memory. free() the result. */
char *json_text_of(const json_t *value, const char *earlier, size_t earlier_bytes);

#endif
