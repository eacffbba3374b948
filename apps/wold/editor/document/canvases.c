/* The images that brushes paint. The JSON names each by a working name, which never changes. */
#include <stdlib.h>

#include "keys.h"
#include "state.h"
#include "store.h"

#define NAME_START "painted "

bool canvases_visit(const json_t *world, image_visitor *visit, void *user)
{
    static const char *const keys[] = {"/terrain/sculpt", "/terrain/sculpt/file", "/terrain/tint",
                                       "/terrain/grass/mask", "/terrain/soil/mask"};
    static const struct {
        const char *key, *member;
    } lists[] = {
        {"/terrain/paint", "file"}, {"/terrain/layers", "mask"}, {"/terrain/scatter", "mask"}};
    for (size_t i = 0; i < COUNT(keys); i++) {
        const json_t *path = keys_get(world, keys[i]);
        if (json_is_string(path) && !visit(user, keys[i], path))
            return false;
    }
    for (size_t i = 0; i < COUNT(lists); i++) {
        const json_t *list = keys_get(world, lists[i].key);
        for (size_t item = 0; item < json_array_size(list); item++) {
            const json_t *path = json_object_get(json_array_get(list, item), lists[i].member);
            char key[DOCUMENT_KEY_BYTES];
            snprintf(key, sizeof key, "%s/%zu/%s", lists[i].key, item, lists[i].member);
            if (json_is_string(path) && !visit(user, key, path))
                return false;
        }
    }
    return true;
}

sheet *canvases_find(const document *doc, const json_t *name)
{
    const char *text = json_string_value(name);
    sheet *s = text && strncmp(text, NAME_START, strlen(NAME_START)) == 0 ? doc->sheets : NULL;
    while (s && strcmp(s->name, text) != 0)
        s = s->next;
    return s;
}

static bool mark_one(void *user, const char *key, const json_t *path)
{
    (void)key;
    sheet *s = canvases_find(*(const document **)user, path);
    if (s)
        s->is_marked = true;
    return true;
}

void canvases_mark(const document *doc, const json_t *world)
{
    if (doc->sheets)
        canvases_visit(world, mark_one, (void *)&doc);
}

void canvases_free_unmarked(document *doc)
{
    for (sheet **link = &doc->sheets; *link;) {
        sheet *s = *link;
        if (s->is_marked) {
            s->is_marked = false;
            link = &s->next;
        } else {
            *link = s->next;
            sheet_destroy(s);
        }
    }
}

static bool is_a_file(const document *doc, const char *name)
{
    char *path = os_join(doc->folder, name);
    const bool exists = path && os_is_file(path);
    free(path);
    return exists;
}

json_t *canvases_adopt(document *doc, sheet *s, const char *role)
{
    store_spell_role(role, s->role);
    do
        snprintf(s->name, sizeof s->name, NAME_START "%s %llu.%s", s->role,
                 (unsigned long long)++doc->sheets_made, store_extension_of(s));
    while (is_a_file(doc, s->name));
    /* Taking back the edit that makes it needs none of its pixels. */
    for (uint32_t i = 0; i < s->tile_count; i++)
        s->tiles[i].kept_for = doc->past.last_serial;
    s->next = doc->sheets;
    doc->sheets = s;
    return json_string(s->name);
}

/* A sculpt may be written as its file alone. */
static const json_t *path_at(const document *doc, const char *key)
{
    const json_t *path = document_get(doc, key);
    if (!path && strcmp(key, "/terrain/sculpt/file") == 0)
        path = document_get(doc, "/terrain/sculpt");
    return json_is_string(path) ? path : NULL;
}

static sheet *borrow(document *doc, const char *written)
{
    char *path = document_resolved_path(doc, written);
    if (!path) {
        document_lacks_memory(doc);
        return NULL;
    }
    const os_stamp stamp = os_stamp_of(path);
    if (!doc->borrowed.pixels || strcmp(path, doc->borrowed.path) != 0 ||
        memcmp(&stamp, &doc->borrowed.stamp, sizeof stamp) != 0) {
        sheet_destroy(doc->borrowed.pixels);
        doc->borrowed.pixels = sheet_load(path, document_problem_log(doc));
        if (!doc->borrowed.pixels && !*doc->problem)
            document_lacks_memory(doc);
    }
    free(doc->borrowed.path);
    doc->borrowed.path = path;
    doc->borrowed.stamp = stamp;
    return doc->borrowed.pixels;
}

static sheet *sheet_at(document *doc, const char *key, canvas_format format)
{
    const json_t *path = path_at(doc, key);
    if (!path) {
        document_refuse(doc, "%s names no image", key);
        return NULL;
    }
    sheet *s = canvases_find(doc, path);
    s = s ? s : borrow(doc, json_string_value(path));
    if (!s || s->image.format == format)
        return s;
    document_refuse(doc, "%s must be an image of %s", json_string_value(path),
                    format == CANVAS_FLOATS ? "floats, such as an EXR" : "bytes, such as a PNG");
    return NULL;
}

const canvas *document_canvas(document *doc, const char *key, canvas_format format)
{
    const sheet *s = sheet_at(doc, key, format);
    return s ? &s->image : NULL;
}

typedef struct use_count {
    const sheet *of;
    uint32_t count;
} use_count;

static bool count_use(void *user, const char *key, const json_t *path)
{
    (void)key;
    use_count *uses = user;
    uses->count += strcmp(json_string_value(path), uses->of->name) == 0;
    return true;
}

static uint32_t uses_of(const document *doc, const sheet *s)
{
    use_count uses = {s, 0};
    canvases_visit(doc->json, count_use, &uses);
    return uses.count;
}

static sheet *put(document *doc, const char *key, const char *role, const canvas *pixels)
{
    sheet *s = sheet_create(pixels);
    json_t *name = s ? canvases_adopt(doc, s, role) : NULL;
    if (!name) {
        document_lacks_memory(doc);
        return NULL;
    }
    document_begin(doc, "");
    const bool is_stated =
        document_set(doc, key, name) &&
        (uses_of(doc, s) > 0 || document_refuse(doc, "%s is no image that can be painted", key));
    return document_finish(doc, is_stated) ? s : NULL;
}

bool document_put_canvas(document *doc, const char *key, const char *role, const canvas *pixels)
{
    if (pixels->width == 0 || pixels->height == 0 || pixels->width > WOLD_MAX_IMAGE_SIZE ||
        pixels->height > WOLD_MAX_IMAGE_SIZE)
        return document_refuse(doc, "a painted image has 1 to %d pixels a side, not %u by %u",
                               WOLD_MAX_IMAGE_SIZE, pixels->width, pixels->height);
    return history_allows_change(doc) && put(doc, key, role, pixels);
}

static uint32_t end_tile(uint32_t start, uint32_t length, uint32_t whole)
{
    if (start >= whole || length == 0)
        return 0;
    const uint32_t end = length < whole - start ? start + length : whole;
    return (end + SHEET_TILE_PIXELS - 1) / SHEET_TILE_PIXELS;
}

static bool keep_area(document *doc, sheet *s, canvas_area area)
{
    const uint32_t end_column = end_tile(area.column, area.columns, s->image.width);
    const uint32_t end_row = end_tile(area.row, area.rows, s->image.height);
    for (uint32_t row = area.row / SHEET_TILE_PIXELS; row < end_row; row++)
        for (uint32_t column = area.column / SHEET_TILE_PIXELS; column < end_column; column++)
            if (!history_keep_tile(doc, s, row * s->tiles_across + column))
                return false;
    return true;
}

canvas *document_touch_canvas(document *doc, const char *key, const char *role,
                              canvas_format format, canvas_area area)
{
    sheet *s = history_allows_change(doc) ? sheet_at(doc, key, format) : NULL;
    if (s && (s == doc->borrowed.pixels || uses_of(doc, s) > 1))
        s = put(doc, key, role, &s->image);
    return s && keep_area(doc, s, area) ? &s->image : NULL;
}
