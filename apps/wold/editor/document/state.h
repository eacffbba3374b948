/* What the parts of a document share. No JSON value is ever changed: a change copies the containers
 * above it, so that the steps of history share all the rest. */
#ifndef WOLD_EDITOR_DOCUMENT_STATE_H
#define WOLD_EDITOR_DOCUMENT_STATE_H

#include "document.h"
#include "os.h"
#include "sheet.h"
#include "viewer/overrides.h"

#define MAX_EDIT_DEPTH 32
#define STEP_NAME_BYTES 128

/* An edit that is under way. */
typedef struct level {
    json_t *json; /* as it was at its start */
    size_t first_patch;
    uint64_t serial;
} level;

typedef struct step {
    struct step *older, *newer;
    char name[STEP_NAME_BYTES];
    json_t *json; /* like the patches, from the other side of it */
    patch *patches;
    size_t patch_count, bytes;
} step;

typedef struct history {
    level levels[MAX_EDIT_DEPTH];
    uint32_t depth; /* past the most, nothing can be changed */
    uint64_t last_serial;
    char name[STEP_NAME_BYTES];
    patch *patches;
    size_t patch_count, patch_room;
    step *oldest, *last_done;
    size_t bytes, limit_bytes;
} history;

/* A painted image's file, as the document last read or wrote it. */
typedef struct stored_image {
    char *name;
    uint64_t bytes_hash;
    os_stamp stamp;
} stored_image;

/* Likewise a scene file. */
typedef struct stored_world {
    char *text; /* null if there was none */
    size_t text_bytes;
    stored_image *images;
    size_t image_count;
} stored_world;

struct document {
    char *path, *folder;
    wold_log log;
    char problem[DOCUMENT_PROBLEM_BYTES];

    json_t *json;
    json_t *schema;
    history past;
    uint64_t settled_digest, saved_digest; /* outside any edit; and of the world on disk */

    sheet *sheets;
    uint64_t sheets_made;
    struct {
        sheet *pixels;
        char *path;
        os_stamp stamp;
    } borrowed; /* the file of the user's that was last asked for */

    struct open_file *files; /* the newest first, and then those that are held */
    uint64_t revision, shown_digest;
    overrides defaults, previews;
    json_t *warnings; /* its keys have been reported */

    stored_world stored, autosaved;
    json_t *needed_names; /* its keys are files that undo or redo may name */
    bool has_autosave;
};

/* document.c */
const json_t *document_schema(document *doc); /* null without memory */
void document_tell(const document *doc, wold_severity severity, const char *label,
                   const char *message);

/* check.c. Opens the world as document_file(). Unless `is_forced`, not if it is as it was. */
bool check_world(document *doc, bool is_forced);
status check_first_world(document *doc, wold_progress progress);
void check_close_files(document *doc);

/* history.c */
bool history_allows_change(document *doc);
uint64_t history_open_serial(const document *doc);
bool history_keep_tile(document *doc, sheet *s, uint32_t tile);
void history_free(document *doc);

/* canvases.c. Gives `s` a name and takes it over; returns the name as a new string. */
json_t *canvases_adopt(document *doc, sheet *s, const char *role);
sheet *canvases_find(const document *doc, const json_t *name);
void canvases_mark(const document *doc, const json_t *world);
void canvases_free_unmarked(document *doc);

/* Calls `visit` with each key of `world` that states an image which a brush can paint, until it
 * returns false. */
typedef bool image_visitor(void *user, const char *key, const json_t *path);
bool canvases_visit(const json_t *world, image_visitor *visit, void *user);

#endif
