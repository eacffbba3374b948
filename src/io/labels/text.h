/* JSON's numbers, handed on in pieces. For 100,000 plants, a tree of jansson's values takes 86 MB
 * on each thread that writes, and five times as long. Strings are left to jansson. */
#ifndef WOLD_IO_LABELS_TEXT_H
#define WOLD_IO_LABELS_TEXT_H

#include <stddef.h>
#include <stdint.h>

typedef struct json_text {
    void (*write)(void *user, const char *text, size_t size);
    void *user;
    size_t size;
    char waiting[16384];
} json_text;

void text_put(json_text *out, const char *text);
void text_flush(json_text *out);

void text_count(json_text *out, uint64_t count);

/* These read back as the same double or float, and are short where that allows. They have a
 * fraction or an exponent, whatever the locale. What is not finite is null. */
void text_double(json_text *out, double number);
void text_float(json_text *out, double number);

/* An array of numbers, each written by `put`. */
void text_array(json_text *out, void (*put)(json_text *, double), const double *numbers,
                size_t count);

#endif
