#include "io/labels/text.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_EXACT_INTEGER 9007199254740992.0
#define MOST_PLACES 22 /* the last power of ten that a double holds exactly */

void text_flush(json_text *out)
{
    if (out->size > 0)
        out->write(out->user, out->waiting, out->size);
    out->size = 0;
}

void text_put(json_text *out, const char *text)
{
    for (; *text; text++) {
        if (out->size == sizeof out->waiting)
            text_flush(out);
        out->waiting[out->size++] = *text;
    }
}

/* `digits` over ten to the power of `places`. */
static void put_decimal(json_text *out, uint64_t digits, int places)
{
    char text[MOST_PLACES + 10];
    char *start = text + sizeof text;
    *--start = '\0';
    for (int i = 0; digits > 0 || i <= places; i++) {
        if (i == places && places > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
        digits /= 10;
    }
    text_put(out, start);
}

void text_count(json_text *out, uint64_t count)
{
    put_decimal(out, count, 0);
}

/* A quotient of two exact numbers is rounded once, just as a reader rounds the decimal. */
static bool put_short(json_text *out, double size, bool is_float)
{
    double power = 10;
    for (int places = 1; places <= MOST_PLACES && size * power < LARGEST_EXACT_INTEGER; places++) {
        const uint64_t digits = (uint64_t)llround(size * power);
        const double read = (double)digits / power;
        if (is_float ? (float)read == (float)size : read == size) {
            put_decimal(out, digits, places);
            return true;
        }
        power *= 10;
    }
    return false;
}

static void put_long(json_text *out, double size, bool is_float)
{
    static const char digits[] = "0123456789";
    char text[48];
    snprintf(text, sizeof text, "%#.*g", is_float ? 9 : 17, size);
    char *mark = text + strspn(text, digits);
    const char *rest = mark + strcspn(mark, "0123456789e");
    const bool has_fraction = strspn(rest, digits) > 0;
    *mark = '\0';
    text_put(out, text);
    text_put(out, has_fraction ? "." : ".0");
    text_put(out, rest);
}

static void put_number(json_text *out, double number, bool is_float)
{
    if (!isfinite(number)) {
        text_put(out, "null");
        return;
    }
    if (number < 0)
        text_put(out, "-");
    if (!put_short(out, fabs(number), is_float))
        put_long(out, fabs(number), is_float);
}

void text_double(json_text *out, double number)
{
    put_number(out, number, false);
}

void text_float(json_text *out, double number)
{
    put_number(out, (float)number, true);
}

void text_array(json_text *out, void (*put)(json_text *, double), const double *numbers,
                size_t count)
{
    text_put(out, "[");
    for (size_t i = 0; i < count; i++) {
        text_put(out, i > 0 ? "," : "");
        put(out, numbers[i]);
    }
    text_put(out, "]");
}
