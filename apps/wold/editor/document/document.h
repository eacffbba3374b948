/* A world that is being edited: a scene file's JSON, the images that brushes paint, and the history
 * of both. It needs no window and no device.
 *
 * A key is a JSON Pointer (RFC 6901), such as "/objects/3/position"; "" is the whole file. A call
 * that returns false has changed nothing, and document_problem() says why. */
#ifndef WOLD_EDITOR_DOCUMENT_H
#define WOLD_EDITOR_DOCUMENT_H

#include <jansson.h>

#include <wold/scene_file.h>

#include "command.h"

#define DOCUMENT_KEY_BYTES 256
#define DOCUMENT_PROBLEM_BYTES 1024
#define DOCUMENT_HISTORY_BYTES ((size_t)512 << 20)

typedef struct document document;

typedef struct document_desc {
    /* A scene file, which need not exist yet; a folder, for the scene file in it; or an elevation
     * file or a model, for a new scene file beside it. */
    const char *path;
    wold_log log; /* gets the warnings of the first opening, and later only new ones */
    wold_progress progress;
    /* Each is KEY.PATH=VALUE, and is shown but not saved. The first kind gives way to a key that
     * the file states. */
    const char *const *defaults, *const *overrides;
    uint32_t default_count, override_count;
    size_t history_bytes; /* past this the oldest steps go; 0 is DOCUMENT_HISTORY_BYTES */
} document_desc;

/* It writes nothing. On failure the log has been told why. */
status document_open(const document_desc *desc, document **doc);

/* Accepts null. Files that are still held must be released first. */
void document_close(document *doc);

/* Of the scene file, and of the folder that the paths in it are relative to. */
const char *document_path(const document *doc);
const char *document_folder(const document *doc);

/* A path from the current folder, as the scene file should write it. It makes a new world's folder,
 * since no path leads through a missing one. free() the result. */
char *document_relative_path(const document *doc, const char *path);

/* The other way round. Null without memory. */
char *document_resolved_path(const document *doc, const char *written);

const char *document_problem(const document *doc);

/* For a command that refuses: sets the problem, and returns false. */
bool document_refuse(document *doc, const char *format, ...) PRINTF_LIKE(2, 3);
bool document_lacks_memory(document *doc);

/* A log whose first error becomes the problem, which it first empties. */
wold_log document_problem_log(document *doc);

/* As it is written, with the changes of an edit that is under way; null if it is not stated. Valid
 * until the next change. */
const json_t *document_get(const document *doc, const char *key);

/* What the world was when it last passed a check. Valid until the next, unless it is held. */
const wold_scene_file *document_file(const document *doc);
const wold_scene_file *document_hold_file(document *doc);
void document_release_file(document *doc, const wold_scene_file *file);

/* Changes whenever document_file() does. */
uint64_t document_revision(const document *doc);

/* Replaces the desc's `overrides`, outside the history. */
bool document_preview(document *doc, const char *const *overrides, uint32_t count);

/* An edit is one step of undo. Edits nest, and only the outermost is named, checked and recorded:
 * so a command is a step when it is called alone, and part of one inside a drag. */
void document_begin(document *doc, const char *name);

/* If the world does not open, the whole edit is taken back. One that changed nothing is no step. */
bool document_end(document *doc);

/* Ends it, and takes back what was changed since its own document_begin(). */
void document_cancel(document *doc);

/* Ends it if `went_well`, and else cancels it and keeps the problem. */
bool document_finish(document *doc, bool went_well);

/* Opens the world as it is in mid-edit, so that it can be shown. If it does not open,
 * document_file() stays as it was, and the edit goes on. */
bool document_check(document *doc);

bool document_is_editing(const document *doc);

/* The next three are for use inside an edit, and take over the reference to `value`. Missing
 * parents are made, and a parent that is written in shorthand is written out first. Setting null
 * removes, and removing a member that is not stated changes nothing. Inserting at "/list/-"
 * appends. A value must not be changed once it has been handed over. */
bool document_set(document *doc, const char *key, json_t *value);
bool document_insert(document *doc, const char *key, json_t *value);
bool document_remove(document *doc, const char *key);

/* The name of the step; null if there is none. */
const char *document_undo_name(const document *doc);
const char *document_redo_name(const document *doc);
bool document_undo(document *doc);
bool document_redo(document *doc);

/* Whether it differs from what was last opened or saved. Undoing back to that makes it false. */
bool document_is_changed(const document *doc);

/* Of the JSON, in its order, and of every image that it names and a brush has touched; whatever
 * those images are called. Equal worlds have equal digests. */
uint64_t document_digest(const document *doc);

typedef enum canvas_format {
    CANVAS_BYTES, /* RGBA8; a mask has its value in all of R, G and B, and an alpha of 255 */
    CANVAS_FLOATS /* R32F */
} canvas_format;

typedef struct canvas {
    void *pixels; /* north row first */
    uint32_t width, height;
    canvas_format format;
} canvas;

typedef struct canvas_area {
    uint32_t column, row, columns, rows;
} canvas_area;

/* The keys that can be painted are the terrain's sculpt, tint, paint and masks. For an image that
 * the editor has made, document_get() gives a working name such as "painted sculpt 1.exr", which is
 * no file: only the saved text has the file's name. A key that is given that name shares the image
 * until either is touched. */

/* The image whose path is stated at `key`; null if there is none or it cannot be read. Valid until
 * the next call of any of these, or undo. */
const canvas *document_canvas(document *doc, const char *key, canvas_format format);

/* Inside an edit: states a new image at `key`, with a copy of those pixels. `role`, such as
 * "sculpt", goes into its file's name. */
bool document_put_canvas(document *doc, const char *key, const char *role, const canvas *pixels);

/* Inside an edit: the image at `key`, of which `area` may now be changed. A file of the user's is
 * never written: its copy gets a name of its own. */
canvas *document_touch_canvas(document *doc, const char *key, const char *role,
                              canvas_format format, canvas_area area);

typedef enum save_outcome {
    SAVE_DONE,
    SAVE_CHANGED_ON_DISK, /* by someone else; nothing was written */
    SAVE_FAILED           /* see the problem; the world on disk is as it was */
} save_outcome;

/* Whenever it is cut short, the old world or the new one is on disk, whole. */
save_outcome document_save(document *doc, bool overwrites);

/* Under another name in the same folder, which it then keeps. A file that is there already gives
 * SAVE_CHANGED_ON_DISK. */
save_outcome document_save_as(document *doc, const char *name, bool overwrites);

bool document_has_changed_on_disk(const document *doc);

/* Whether what was last opened or saved has since been changed or deleted, in any part: so that
 * closing may lose the only copy of it. */
bool document_is_lost_on_disk(const document *doc);

/* In its folder, of the painted images that were last opened or saved. Null past the last. */
const char *document_image_name(const document *doc, size_t index);

/* Takes the world on disk, as a step that can be undone. Models and the user's images that have
 * changed are read again too. */
bool document_reload(document *doc);

/* Keeps the unsaved changes beside the scene file, just as safely. Saving removes them. */
bool document_autosave(document *doc);

/* Whether one was there on opening, and has been neither recovered nor discarded. Until then it is
 * not written over. */
bool document_has_autosave(const document *doc);

/* Whether the scene file was written after it, and so may hold work that it lacks. */
bool document_autosave_is_older(const document *doc);

/* As a step that can be undone. */
bool document_recover_autosave(document *doc);
void document_discard_autosave(document *doc);

#endif
