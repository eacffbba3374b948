/* jansson decides what every value means. The earlier text is only cut into its entries, so that
 * those which are still the same can be copied with their spelling and the space around them. */
#include "json_text.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "keys.h"

#define LINE_COLUMNS 100
#define SPACES " \t\r\n"
#define NO_ENTRY ((size_t)-1)

typedef struct span {
    const char *start, *end;
} span;

/* Of a list or an object. In a list, `value` is all of `whole`. */
typedef struct entry {
    span before, whole, value; /* `before` is the space after the comma or the bracket */
    const char *key;
    const json_t *meaning;
} entry;

typedef struct writer {
    char *text;
    size_t size, capacity;
    bool has_failed;
    const char *newline;
    span indent_step;
} writer;

static span span_of(const char *text)
{
    return (span){text, text + strlen(text)};
}

static size_t length_of(span piece)
{
    return (size_t)(piece.end - piece.start);
}

static void put_span(writer *w, span piece)
{
    const size_t size = length_of(piece);
    if (!w->text || w->size + size >= w->capacity) {
        const size_t capacity = 2 * (w->size + size) + 256;
        char *grown = realloc(w->text, capacity);
        if (!grown) {
            w->has_failed = true;
            return;
        }
        w->text = grown;
        w->capacity = capacity;
    }
    if (piece.start)
        memcpy(w->text + w->size, piece.start, size);
    w->size += size;
    w->text[w->size] = 0;
}

static void put(writer *w, const char *text)
{
    put_span(w, span_of(text));
}

/* Where the line that is being written starts. A longer line than matters is not searched. */
static size_t line_start(const writer *w)
{
    size_t start = w->size;
    while (start > 0 && w->text[start - 1] != '\n' && w->size - start < 4096)
        start--;
    return start;
}

/* Begins a line that is indented as the one at `like`, and by `steps` more. */
static void put_line(writer *w, size_t like, int steps)
{
    char indent[256] = "";
    if (w->text)
        snprintf(indent, sizeof indent, "%.*s", (int)strspn(w->text + like, " \t"), w->text + like);
    put(w, w->newline);
    put(w, indent);
    for (int i = 0; i < steps; i++)
        put_span(w, w->indent_step);
}

/* With the fewest digits that give the same number back. */
static void put_real(writer *w, double value)
{
    char text[40];
    snprintf(text, sizeof text, "%.15g", value);
    for (int digits = 16; digits <= 17 && strtod(text, NULL) != value; digits++)
        snprintf(text, sizeof text, "%.*g", digits, value);
    put(w, text);
}

static void put_scalar(writer *w, const json_t *value)
{
    if (json_is_real(value)) {
        put_real(w, json_real_value(value));
        return;
    }
    char *text = value ? json_dumps(value, JSON_ENCODE_ANY) : NULL;
    if (text)
        put(w, text);
    w->has_failed |= !text;
    free(text);
}

static void put_key(writer *w, const char *key)
{
    json_t *text = json_string(key);
    put_scalar(w, text);
    json_decref(text);
    put(w, ": ");
}

static bool is_container(const json_t *value)
{
    return json_is_object(value) || json_is_array(value);
}

static size_t count_of(const json_t *container)
{
    return json_is_object(container) ? json_object_size(container) : json_array_size(container);
}

/* Walks a list or an object, in order. */
typedef struct cursor {
    json_t *container;
    void *place;
    size_t index;
    const char *key; /* null in a list */
    const json_t *value;
} cursor;

static cursor cursor_before(const json_t *container)
{
    /* jansson walks only what it may change, but changes nothing in doing so. */
    const union {
        const json_t *read;
        json_t *walked;
    } same = {container};
    return (cursor){.container = same.walked, .index = NO_ENTRY};
}

static bool advance(cursor *at)
{
    at->index++;
    if (json_is_object(at->container)) {
        at->place = at->index == 0 ? json_object_iter(at->container)
                                   : json_object_iter_next(at->container, at->place);
        at->key = json_object_iter_key(at->place);
        at->value = json_object_iter_value(at->place);
    } else {
        at->value = json_array_get(at->container, at->index);
    }
    return at->value != NULL;
}

static bool is_list_of_objects(const json_t *value)
{
    return json_is_object(json_array_get(value, 0));
}

static void put_new(writer *w, const json_t *value, bool may_break);

static void put_new_entries(writer *w, const json_t *value, bool has_lines)
{
    const size_t opening_line = line_start(w);
    put(w, json_is_object(value) ? "{" : "[");
    for (cursor at = cursor_before(value); advance(&at);) {
        put(w, at.index == 0 ? "" : has_lines ? "," : ", ");
        if (has_lines)
            put_line(w, opening_line, 1);
        if (at.key)
            put_key(w, at.key);
        put_new(w, at.value, has_lines);
    }
    if (has_lines)
        put_line(w, opening_line, 0);
    put(w, json_is_object(value) ? "}" : "]");
}

/* On one line if it fits, but a list of things has a line for each, so that one more is one more
 * line. */
static void put_new(writer *w, const json_t *value, bool may_break)
{
    if (!is_container(value)) {
        put_scalar(w, value);
        return;
    }
    const size_t start = w->size;
    const size_t line = line_start(w);
    put_new_entries(w, value, false);
    const bool is_vector = json_is_number(json_array_get(value, 0));
    if (may_break && count_of(value) > 0 && !is_vector &&
        (w->size - line >= LINE_COLUMNS || is_list_of_objects(value))) {
        w->size = start;
        put_new_entries(w, value, true);
    }
}

static const char *after_space(const char *text)
{
    return text + strspn(text, SPACES);
}

/* The text is known to be valid. */
static const char *after_value(const char *text)
{
    if (!strchr("\"[{", *text))
        return text + strcspn(text, SPACES ",]}");
    int depth = 0;
    do {
        if (*text == '"')
            for (text++; *text != '"'; text++)
                text += *text == '\\';
        depth += (*text == '[' || *text == '{') - (*text == ']' || *text == '}');
        text++;
    } while (depth > 0);
    return text;
}

/* Null without memory. */
static entry *cut_entries(span text, const json_t *container)
{
    entry *entries = calloc(count_of(container), sizeof *entries);
    const char *next = text.start + 1;
    for (cursor at = cursor_before(container); entries && advance(&at);) {
        const char *start = after_space(next);
        const char *value = at.key ? after_space(after_space(after_value(start)) + 1) : start;
        const char *end = after_value(value);
        entries[at.index] = (entry){{next, start}, {start, end}, {value, end}, at.key, at.value};
        next = after_space(end) + 1;
    }
    return entries;
}

static size_t find_key(const entry *entries, size_t count, size_t likely, const char *key)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(entries[(likely + i) % count].key, key) == 0)
            return (likely + i) % count;
    return NO_ENTRY;
}

/* The earlier entry that a list's item was, given that those before `next` are used up. While the
 * earlier list has more left than this one, some were deleted; while it has fewer, some are new. */
static size_t find_item(const entry *entries, size_t count, size_t next, const cursor *at)
{
    const size_t left = count - next;
    const size_t wanted = json_array_size(at->container) - at->index;
    if (left == 0)
        return NO_ENTRY;
    const size_t deleted = left > wanted ? left - wanted : 0;
    for (size_t i = next; i < count && i <= next + deleted + 8; i++)
        if (keys_are_same(entries[i].meaning, at->value) && (i == next || is_container(at->value)))
            return i;
    for (size_t i = 1; wanted > left && i <= wanted - left; i++)
        if (keys_are_same(entries[next].meaning, json_array_get(at->container, at->index + i)))
            return NO_ENTRY;
    return next;
}

static bool breaks_line(span space)
{
    return space.start && memchr(space.start, '\n', length_of(space));
}

/* The space that goes before the entry at `index`, which was or else would follow `place`. */
static span space_before(const entry *entries, size_t count, size_t index, size_t place)
{
    if (index == 0)
        return entries[0].before;
    if (count == 1)
        return breaks_line(entries[0].before) ? entries[0].before : span_of(" ");
    return entries[place == 0 ? 1 : place < count ? place : count - 1].before;
}

static void put_value(writer *w, const json_t *value, span text, const json_t *earlier,
                      bool may_break);

static void put_changed_entries(writer *w, const json_t *value, span text, const json_t *earlier)
{
    const size_t count = count_of(earlier);
    entry *entries = cut_entries(text, earlier);
    if (!entries) {
        w->has_failed = true;
        return;
    }
    size_t next = 0;
    put(w, json_is_object(value) ? "{" : "[");
    for (cursor at = cursor_before(value); advance(&at);) {
        const size_t found =
            at.key ? find_key(entries, count, next, at.key) : find_item(entries, count, next, &at);
        const span space = space_before(entries, count, at.index, found == NO_ENTRY ? next : found);
        put(w, at.index > 0 ? "," : "");
        put_span(w, space);
        if (found == NO_ENTRY) {
            if (at.key)
                put_key(w, at.key);
            put_new(w, at.value, breaks_line(space));
        } else {
            const entry *was = &entries[found];
            put_span(w, (span){was->whole.start, was->value.start});
            put_value(w, at.value, was->value, was->meaning, breaks_line(space));
            next = found + 1;
        }
    }
    put_span(w, (span){entries[count - 1].whole.end, text.end});
    free(entries);
}

static void put_value(writer *w, const json_t *value, span text, const json_t *earlier,
                      bool may_break)
{
    if (keys_are_same(value, earlier))
        put_span(w, text);
    else if (json_is_object(value) == json_is_object(earlier) && count_of(value) > 0 &&
             count_of(earlier) > 0)
        put_changed_entries(w, value, text, earlier);
    else
        put_new(w, value, may_break);
}

static void put_over(writer *w, const json_t *value, span file, span text, const json_t *earlier)
{
    const char *second_line = strchr(text.start, '\n');
    const size_t indent = second_line ? strspn(second_line + 1, " \t") : 0;
    if (indent > 0)
        w->indent_step = (span){second_line + 1, second_line + 1 + indent};
    if (second_line && second_line[-1] == '\r')
        w->newline = "\r\n";
    put_span(w, (span){file.start, text.start});
    put_value(w, value, text, earlier, true);
    put_span(w, (span){text.end, file.end});
}

char *json_text_of(const json_t *value, const char *earlier, size_t earlier_bytes)
{
    writer w = {.newline = "\n", .indent_step = span_of("  ")};
    writer copy = {0}; /* which ends in a zero */
    put_span(&copy, earlier ? (span){earlier, earlier + earlier_bytes} : span_of(""));
    if (copy.has_failed)
        return NULL;
    const span file = span_of(copy.text);
    const char *start = after_space(file.start + (strncmp(file.start, "\xEF\xBB\xBF", 3) ? 0 : 3));
    json_t *meaning = json_loads(start, JSON_REJECT_DUPLICATES, NULL);
    if (meaning) {
        put_over(&w, value, file, (span){start, after_value(start)}, meaning);
    } else {
        put_new_entries(&w, value, true);
        put(&w, w.newline);
    }
    json_decref(meaning);
    free(copy.text);
    if (!w.has_failed)
        return w.text;
    free(w.text);
    return NULL;
}
