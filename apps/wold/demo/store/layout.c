#include "layout.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define FLAGS (JSON_ENCODE_ANY | JSON_REAL_PRECISION(6))

enum {
    WIDEST_VALUE = 88,
    DEEPEST = 8
};

/* Without `text` it only counts. */
typedef struct page {
    char *text;
    size_t size;
    bool failed;
} page;

/* A list or an object whose members have a line each. */
typedef struct open_value {
    json_t *value;
    size_t written;
    void *next_member;
} open_value;

static int put_bytes(const char *bytes, size_t size, void *to)
{
    page *p = to;
    if (p->text) {
        memcpy(p->text + p->size, bytes, size);
    }
    p->size += size;
    return 0;
}

static void put(page *p, const char *text)
{
    put_bytes(text, strlen(text), p);
}

static void start_line(page *p, int depth)
{
    put(p, "\n");
    for (int i = 0; i < depth; i++) {
        put(p, "  ");
    }
}

/* Writes the value whole, or opens it and returns the greater depth. */
static int put_value(page *p, json_t *value, open_value *stack, int depth)
{
    const bool has_members = json_array_size(value) + json_object_size(value) > 0;
    if (!has_members || depth == DEEPEST || json_dumpb(value, NULL, 0, FLAGS) <= WIDEST_VALUE) {
        p->failed |= json_dump_callback(value, put_bytes, p, FLAGS) != 0;
        return depth;
    }
    put(p, json_is_array(value) ? "[" : "{");
    stack[depth] = (open_value){value, 0, json_object_iter(value)};
    return depth + 1;
}

/* Starts the line of the next member, and returns that; null after the last. Our keys need no
 * escapes. */
static json_t *start_member(page *p, open_value *parent, int depth)
{
    json_t *member = parent->next_member ? json_object_iter_value(parent->next_member)
                                         : json_array_get(parent->value, parent->written);
    put(p, member && parent->written > 0 ? "," : "");
    start_line(p, member ? depth : depth - 1);
    parent->written++;
    if (parent->next_member) {
        put(p, "\"");
        put(p, json_object_iter_key(parent->next_member));
        put(p, "\": ");
        parent->next_member = json_object_iter_next(parent->value, parent->next_member);
    }
    return member;
}

static void put_document(page *p, json_t *root)
{
    open_value stack[DEEPEST];
    for (int depth = put_value(p, root, stack, 0); depth > 0;) {
        json_t *member = start_member(p, &stack[depth - 1], depth);
        if (member) {
            depth = put_value(p, member, stack, depth);
        } else {
            depth--;
            put(p, json_is_array(stack[depth].value) ? "]" : "}");
        }
    }
    put(p, "\n");
}

char *layout_json(json_t *root)
{
    page measured = {0};
    put_document(&measured, root);
    page p = {.text = measured.failed ? NULL : calloc(measured.size + 1, 1)};
    put_document(&p, root);
    if (p.failed) {
        free(p.text);
        return NULL;
    }
    return p.text;
}
