/* Edits, and the steps of undo that they become. */
#include <stdlib.h>

#include "keys.h"
#include "state.h"

static level *innermost(history *past)
{
    return &past->levels[past->depth - 1];
}

bool document_is_editing(const document *doc)
{
    return doc->past.depth > 0;
}

bool history_allows_change(document *doc)
{
    if (doc->past.depth > MAX_EDIT_DEPTH)
        return document_refuse(doc, "edits are nested more than %d deep", MAX_EDIT_DEPTH);
    return doc->past.depth > 0 || document_refuse(doc, "no edit is under way");
}

uint64_t history_open_serial(const document *doc)
{
    return doc->past.depth > 0 ? doc->past.levels[0].serial : SHEET_AT_REST;
}

bool history_keep_tile(document *doc, sheet *s, uint32_t tile)
{
    history *past = &doc->past;
    const uint64_t serial = innermost(past)->serial;
    if (s->tiles[tile].kept_for < serial) {
        if (past->patch_count == past->patch_room) {
            const size_t room = 2 * past->patch_room + 16;
            patch *larger = realloc(past->patches, room * sizeof *larger);
            if (!larger)
                return document_lacks_memory(doc);
            past->patches = larger;
            past->patch_room = room;
        }
        if (!patch_take(s, tile, &past->patches[past->patch_count]))
            return document_lacks_memory(doc);
        past->patch_count++;
        s->tiles[tile].kept_for = serial;
    }
    s->tiles[tile].touched_in = serial;
    s->tiles[tile].is_hashed = false;
    return true;
}

static step *first_undone(const history *past)
{
    return past->last_done ? past->last_done->newer : past->oldest;
}

static void drop_step(history *past, step *dropped)
{
    *(dropped->older ? &dropped->older->newer : &past->oldest) = dropped->newer;
    if (dropped->newer)
        dropped->newer->older = dropped->older;
    past->bytes -= dropped->bytes;
    for (size_t i = 0; i < dropped->patch_count; i++)
        free(dropped->patches[i].pixels);
    free(dropped->patches);
    json_decref(dropped->json);
    free(dropped);
}

static void drop_from(history *past, step *first)
{
    for (step *next; first; first = next) {
        next = first->newer;
        drop_step(past, first);
    }
}

static void free_unused_sheets(document *doc)
{
    const json_t *last_terrain = NULL;
    for (const step *s = doc->sheets ? doc->past.oldest : NULL; s; s = s->newer) {
        const json_t *terrain = json_object_get(s->json, "terrain");
        if (terrain != last_terrain)
            canvases_mark(doc, s->json);
        last_terrain = terrain;
        for (size_t i = 0; i < s->patch_count; i++)
            s->patches[i].of->is_marked = true;
    }
    canvases_mark(doc, doc->json);
    canvases_free_unmarked(doc);
}

static size_t take_marked_bytes(const document *doc)
{
    size_t bytes = 0;
    for (sheet *s = doc->sheets; s; s = s->next) {
        bytes += s->is_marked ? sheet_bytes(s) : 0;
        s->is_marked = false;
    }
    return bytes;
}

/* Of the images that `before` names and the present world does not. */
static size_t retired_bytes(const document *doc, const json_t *before)
{
    canvases_mark(doc, doc->json);
    const size_t present_bytes = take_marked_bytes(doc);
    canvases_mark(doc, doc->json);
    canvases_mark(doc, before);
    return take_marked_bytes(doc) - present_bytes;
}

/* Ends the outermost edit as the step `made`. */
static void record(document *doc, step *made)
{
    history *past = &doc->past;
    memcpy(made->name, past->name, sizeof made->name);
    made->json = past->levels[0].json;
    made->bytes =
        sizeof *made + keys_unshared_bytes(made->json, doc->json) + retired_bytes(doc, made->json);
    made->patches = past->patches;
    for (size_t i = 0; i < past->patch_count; i++) {
        if (patch_differs(&past->patches[i])) {
            made->bytes += patch_bytes(&past->patches[i]);
            made->patches[made->patch_count++] = past->patches[i];
        } else {
            free(past->patches[i].pixels);
        }
    }
    past->patches = NULL;
    past->patch_count = past->patch_room = 0;
    past->depth = 0;

    drop_from(past, first_undone(past));
    made->older = past->last_done;
    *(made->older ? &made->older->newer : &past->oldest) = made;
    past->last_done = made;
    past->bytes += made->bytes;
    for (step *old = past->oldest, *next; old != made && past->bytes > past->limit_bytes;
         old = next) {
        next = old->newer;
        drop_step(past, old);
    }
    free_unused_sheets(doc);
    doc->settled_digest = doc->shown_digest;
}

static void roll_back(document *doc)
{
    history *past = &doc->past;
    const level *ended = innermost(past);
    while (past->patch_count > ended->first_patch) {
        patch *p = &past->patches[--past->patch_count];
        patch_swap(p);
        p->of->tiles[p->tile].kept_for = p->earlier_kept_for;
        free(p->pixels);
    }
    json_decref(doc->json);
    doc->json = ended->json;
    past->depth--;
}

/* The edit around it takes over its patches, but for tiles of which it has its own. */
static void merge_outwards(history *past)
{
    const level *ended = innermost(past), *outer = ended - 1;
    size_t kept = ended->first_patch;
    for (size_t i = kept; i < past->patch_count; i++) {
        if (past->patches[i].earlier_kept_for < outer->serial)
            past->patches[kept++] = past->patches[i];
        else
            free(past->patches[i].pixels);
    }
    past->patch_count = kept;
    json_decref(ended->json);
    past->depth--;
}

void document_begin(document *doc, const char *name)
{
    history *past = &doc->past;
    if (past->depth == 0) {
        size_t length = strlen(name);
        if (length >= sizeof past->name)
            for (length = sizeof past->name - 1; length > 0 && (name[length] & 0xC0) == 0x80;)
                length--;
        snprintf(past->name, sizeof past->name, "%.*s", (int)length, name);
    }
    if (past->depth < MAX_EDIT_DEPTH)
        past->levels[past->depth] =
            (level){json_incref(doc->json), past->patch_count, ++past->last_serial};
    past->depth++;
}

void document_cancel(document *doc)
{
    if (doc->past.depth == 0)
        return;
    if (doc->past.depth > MAX_EDIT_DEPTH) {
        doc->past.depth--;
        return;
    }
    roll_back(doc);
    if (doc->past.depth > 0)
        return;
    free_unused_sheets(doc);
    char problem[DOCUMENT_PROBLEM_BYTES];
    memcpy(problem, doc->problem, sizeof problem);
    check_world(doc, false);
    memcpy(doc->problem, problem, sizeof problem);
}

bool document_end(document *doc)
{
    if (!history_allows_change(doc)) {
        document_cancel(doc);
        return false;
    }
    if (doc->past.depth > 1) {
        merge_outwards(&doc->past);
        return true;
    }
    if (document_digest(doc) == doc->settled_digest) {
        document_cancel(doc);
        return true;
    }
    step *made = calloc(1, sizeof *made);
    if (!made)
        document_lacks_memory(doc);
    if (made && check_world(doc, false)) {
        record(doc, made);
        return true;
    }
    free(made);
    document_cancel(doc);
    return false;
}

bool document_finish(document *doc, bool went_well)
{
    if (went_well)
        return document_end(doc);
    document_cancel(doc);
    return false;
}

const char *document_undo_name(const document *doc)
{
    return doc->past.last_done ? doc->past.last_done->name : NULL;
}

const char *document_redo_name(const document *doc)
{
    const step *next = first_undone(&doc->past);
    return next ? next->name : NULL;
}

static void swap_with(document *doc, step *other)
{
    json_t *json = doc->json;
    doc->json = other->json;
    other->json = json;
    for (size_t i = 0; i < other->patch_count; i++)
        patch_swap(&other->patches[i]);
}

static bool cross(document *doc, step *crossed, const char *verb)
{
    if (document_is_editing(doc))
        return document_refuse(doc, "cannot %s while an edit is under way", verb);
    if (!crossed)
        return document_refuse(doc, "there is nothing to %s", verb);
    swap_with(doc, crossed);
    if (!check_world(doc, false)) {
        swap_with(doc, crossed);
        return false;
    }
    doc->past.last_done = crossed == doc->past.last_done ? crossed->older : crossed;
    doc->settled_digest = doc->shown_digest;
    return true;
}

bool document_undo(document *doc)
{
    return cross(doc, doc->past.last_done, "undo");
}

bool document_redo(document *doc)
{
    return cross(doc, first_undone(&doc->past), "redo");
}

bool document_is_changed(const document *doc)
{
    const history *past = &doc->past;
    return doc->settled_digest != doc->saved_digest ||
           (past->depth > 0 && (past->patch_count > 0 || past->levels[0].json != doc->json));
}

void history_free(document *doc)
{
    history *past = &doc->past;
    past->depth = past->depth > MAX_EDIT_DEPTH ? MAX_EDIT_DEPTH : past->depth;
    while (past->depth > 0)
        roll_back(doc);
    drop_from(past, past->oldest);
    free(past->patches);
}
