/* JSON laid out for people to read. */
#ifndef DEMO_LAYOUT_H
#define DEMO_LAYOUT_H

#include <jansson.h>

/* Indented, but with each short list or object on one line. Null without memory; free() it. */
char *layout_json(json_t *root);

#endif
