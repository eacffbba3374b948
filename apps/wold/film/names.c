#include "names.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pieces.h"

#define CAMERA_PLACE "{camera}"
#define DIGITS "0123456789"

/* Any byte of UTF-8 beyond ASCII counts as part of one. */
static bool is_letter(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte & 0x80);
}

/* The length of the number's place that `text` starts with, or 0. */
static size_t number_place(const char *text, int *digits)
{
    *digits = 1;
    if (text[0] != '%')
        return 0;
    if (text[1] == 'd')
        return is_letter(text[2]) ? 0 : 2;
    const size_t count = text[1] == '0' ? strspn(text + 2, DIGITS) : 0;
    if (count < 1 || count > 2 || text[2 + count] != 'd')
        return 0;
    *digits = (int)strtol(text + 2, NULL, 10);
    return count + 3;
}

static bool is_camera_place(const char *text)
{
    return strncmp(text, CAMERA_PLACE, strlen(CAMERA_PLACE)) == 0;
}

static const char *first_number_place(const char *pattern)
{
    int digits;
    while (*pattern && !number_place(pattern, &digits))
        pattern++;
    return pattern;
}

bool name_has_number(const char *pattern)
{
    return *first_number_place(pattern) != 0;
}

bool name_has_camera(const char *pattern)
{
    return strstr(pattern, CAMERA_PLACE) != NULL;
}

/* The name comes from the input, so it may not lead to another folder, or hide a file. What some
 * system forbids in a name is replaced on all of them. */
static void append_camera(gathered *name, const char *camera)
{
    for (const char *at = camera; *at; at++) {
        const bool is_outer_dot = *at == '.' && (at == camera || !at[1]);
        const bool is_safe = (unsigned char)*at >= ' ' && !strchr("/\\:*?\"<>|", *at);
        pieces_append(name, is_safe && !is_outer_dot ? at : "_", 1);
    }
}

/* With a null `frame`, numbers' places stay. */
static char *fill(const char *pattern, const char *end, const uint32_t *frame, const char *camera)
{
    gathered name = {0};
    while (pattern < end) {
        int digits = 0;
        const size_t place_length = frame ? number_place(pattern, &digits) : 0;
        if (place_length) {
            char number[100];
            snprintf(number, sizeof number, "%0*" PRIu32, digits, *frame);
            pieces_append(&name, number, strlen(number));
            pattern += place_length;
        } else if (camera && is_camera_place(pattern)) {
            append_camera(&name, camera);
            pattern += strlen(CAMERA_PLACE);
        } else {
            pieces_append(&name, pattern++, 1);
        }
    }
    pieces_append(&name, "", 1);
    if (!name.lacks_memory)
        return name.bytes;
    free(name.bytes);
    return NULL;
}

char *name_of_frame(const char *pattern, uint32_t frame, const char *camera)
{
    return fill(pattern, pattern + strlen(pattern), &frame, camera);
}

char *name_of_camera(const char *pattern, const char *camera)
{
    return fill(pattern, pattern + strlen(pattern), NULL, camera);
}

bool name_find_frame(const char *pattern, const char *camera, const char *name, uint32_t *frame)
{
    char *start = fill(pattern, first_number_place(pattern), NULL, camera);
    const char *digit =
        start && strncmp(name, start, strlen(start)) == 0 ? name + strlen(start) : "";
    free(start);
    /* Digits of the text may follow the number, so each length is tried. */
    for (*frame = 0; *digit >= '0' && *digit <= '9' && *frame < UINT32_MAX / 10; digit++) {
        *frame = 10 * *frame + (uint32_t)(*digit - '0');
        char *made = name_of_frame(pattern, *frame, camera);
        const bool is_same = made && strcmp(made, name) == 0;
        free(made);
        if (is_same)
            return true;
    }
    return false;
}
