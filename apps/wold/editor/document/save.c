/* Writes a world. Its images go first, under names that no earlier world on disk uses for other
 * pixels; the renaming of the scene file then switches from the old world to the new in one step.
 */
#include <stdlib.h>

#include <wold/save.h>

#include "json_text.h"
#include "keys.h"
#include "store.h"
#include "text.h"

#define MAX_NAME_VARIANTS 100

typedef struct save_job {
    document *doc;
    const char *scene_path; /* whose stem new images get */
    json_t *world;          /* with the files' names */
    stored_world written;
} save_job;

static wold_save *begin_files(document *doc)
{
    wold_save *save = NULL;
    if (wold_save_create(document_problem_log(doc), &save) == WOLD_OK)
        wold_save_set_durable(save, true);
    return save;
}

static bool write_image(document *doc, const char *path, const sheet *s)
{
    const wold_image image = sheet_image(s);
    wold_save *save = begin_files(doc);
    const bool went_well = save && wold_save_add_image(save, path, &image) == WOLD_OK &&
                           wold_save_commit(save) == WOLD_OK;
    wold_save_destroy(save);
    return went_well;
}

/* An image that has not changed keeps its file, whichever scene that is named after. */
static bool find_stored(const document *doc, const stored_world *world, sheet *s,
                        char name[STORE_NAME_BYTES])
{
    for (size_t i = 0; i < world->image_count; i++) {
        const stored_image *image = &world->images[i];
        image_name parts;
        if (store_parse_name(image->name, &parts) && parts.hash == sheet_hash(s, SHEET_AT_REST) &&
            strcmp(parts.role, s->role) == 0 && store_is_intact(doc, image)) {
            snprintf(name, STORE_NAME_BYTES, "%s", image->name);
            return true;
        }
    }
    return false;
}

static bool provide_file(const save_job *job, sheet *s, char name[STORE_NAME_BYTES])
{
    document *doc = job->doc;
    if (find_stored(doc, &doc->stored, s, name) ||
        (job->scene_path == doc->path && find_stored(doc, &doc->autosaved, s, name)))
        return true;
    for (uint32_t variant = 1; variant <= MAX_NAME_VARIANTS; variant++) {
        store_name_image(job->scene_path, s, variant, name);
        char *path = os_join(doc->folder, name);
        if (!path)
            return document_lacks_memory(doc);
        const bool is_free = os_kind_of(path) == OS_MISSING;
        sheet *same = is_free ? NULL : store_load_painted(doc->folder, name);
        const bool is_there = is_free ? write_image(doc, path, s) : same != NULL;
        sheet_destroy(same);
        free(path);
        if (is_free || is_there)
            return is_there;
    }
    return document_refuse(doc, "%s and the names before it belong to other images", name);
}

static bool export_image(void *user, const char *key, const json_t *path)
{
    save_job *job = user;
    sheet *s = canvases_find(job->doc, path);
    char name[STORE_NAME_BYTES];
    if (!s)
        return true;
    if (!provide_file(job, s, name))
        return false;
    const char *why = NULL;
    json_t *file_name = json_string(name);
    json_t *changed = file_name && store_remember_image(job->doc, &job->written, name)
                          ? keys_change(job->world, NULL, key, KEY_SET, file_name, &why)
                          : NULL;
    json_decref(file_name);
    json_decref(job->world);
    job->world = changed;
    return changed || document_lacks_memory(job->doc);
}

/* Another editor that saves the same scene may have swept one away. */
static bool has_all_images(document *doc, const stored_world *written)
{
    for (size_t i = 0; i < written->image_count; i++)
        if (!store_is_intact(doc, &written->images[i]))
            return document_refuse(doc, "%s was changed during the save", written->images[i].name);
    return true;
}

static bool is_taken(const document *doc, const char *path)
{
    return path == doc->path ? store_differs(doc, true) : os_kind_of(path) != OS_MISSING;
}

static save_outcome write_text(document *doc, const char *path, const stored_world *written,
                               bool overwrites)
{
    wold_save *save = begin_files(doc);
    save_outcome outcome = SAVE_FAILED;
    if (save && wold_save_add_bytes(save, path, written->text, written->text_bytes) == WOLD_OK &&
        has_all_images(doc, written)) {
        /* Asked again at the last moment, since the images can take seconds. */
        if (!overwrites && is_taken(doc, path))
            outcome = SAVE_CHANGED_ON_DISK;
        else if (wold_save_commit(save) == WOLD_OK)
            outcome = SAVE_DONE;
    }
    wold_save_destroy(save);
    return outcome;
}

static save_outcome write_world(save_job *job, const char *path, bool overwrites)
{
    document *doc = job->doc;
    if (!os_make_folders(doc->folder)) {
        document_refuse(doc, "%s: cannot make the folder", doc->folder);
        return SAVE_FAILED;
    }
    job->world = json_incref(doc->json);
    if (canvases_visit(doc->json, export_image, job)) {
        job->written.text = json_text_of(job->world, doc->stored.text, doc->stored.text_bytes);
        if (!job->written.text)
            document_lacks_memory(doc);
    }
    json_decref(job->world);
    if (!job->written.text)
        return SAVE_FAILED;
    job->written.text_bytes = strlen(job->written.text);
    return store_holds_text(path, &job->written) ? SAVE_DONE
                                                 : write_text(doc, path, &job->written, overwrites);
}

static void remove_autosave(const document *doc)
{
    char *path = doc->has_autosave ? NULL : store_autosave_path(doc->path);
    if (path && os_is_file(path))
        os_remove_file(path);
    free(path);
}

static bool is_at_rest(document *doc)
{
    return !document_is_editing(doc) ||
           document_refuse(doc, "cannot save while an edit is under way");
}

static save_outcome save_to(document *doc, const char *path, bool overwrites)
{
    if (!is_at_rest(doc))
        return SAVE_FAILED;
    save_outcome outcome = SAVE_CHANGED_ON_DISK;
    save_job job = {.doc = doc, .scene_path = path};
    if (overwrites || !is_taken(doc, path)) {
        store_sweep_temporaries(doc->folder); /* first, as they may be what fills the disk */
        outcome = write_world(&job, path, overwrites);
        if (outcome == SAVE_DONE)
            remove_autosave(doc);
        store_sweep(doc, path);
    }
    if (outcome == SAVE_CHANGED_ON_DISK)
        document_refuse(doc, "%s %s", os_file_name(path),
                        path == doc->path ? "was changed by another program" : "is there already");
    store_forget(outcome == SAVE_DONE ? &doc->stored : &job.written);
    if (outcome == SAVE_DONE) {
        doc->stored = job.written;
        doc->saved_digest = doc->settled_digest;
    }
    return outcome;
}

save_outcome document_save(document *doc, bool overwrites)
{
    return save_to(doc, doc->path, overwrites);
}

save_outcome document_save_as(document *doc, const char *name, bool overwrites)
{
    const char *ending = store_ends_with(name, ".json") ? "" : ".json";
    char *path = text_format("%.*s%s%s", (int)(os_file_name(doc->path) - doc->path), doc->path,
                             name, ending);
    save_outcome outcome = SAVE_FAILED;
    if (!path)
        document_lacks_memory(doc);
    else if (!*name || os_file_name(name) != name)
        document_refuse(doc, "give a name without a folder: the world's paths are relative to %s",
                        doc->folder);
    else if (os_same_file(path, doc->path))
        outcome = document_save(doc, overwrites);
    else if (store_ends_with(path, AUTOSAVE_ENDING))
        document_refuse(doc, "names that end in " AUTOSAVE_ENDING " are kept for autosaves");
    else if ((outcome = save_to(doc, path, overwrites)) == SAVE_DONE) {
        store_sweep(doc, doc->path);
        free(doc->path);
        doc->path = path;
        doc->has_autosave = false;
        store_forget(&doc->autosaved);
        store_find_autosave(doc);
        return outcome;
    }
    free(path);
    return outcome;
}

bool document_autosave(document *doc)
{
    if (!is_at_rest(doc))
        return false;
    if (doc->has_autosave)
        return document_refuse(doc, "an earlier autosave has been neither recovered nor discarded");
    if (!document_is_changed(doc)) {
        document_discard_autosave(doc);
        return true;
    }
    char *path = store_autosave_path(doc->path);
    if (!path)
        return document_lacks_memory(doc);
    save_job job = {.doc = doc, .scene_path = doc->path};
    store_sweep_temporaries(doc->folder);
    const bool went_well = write_world(&job, path, true) == SAVE_DONE;
    store_sweep(doc, doc->path);
    store_forget(&doc->autosaved);
    doc->autosaved = job.written; /* so that its images need not be decoded to be known again */
    free(path);
    return went_well;
}

void document_discard_autosave(document *doc)
{
    doc->has_autosave = false;
    remove_autosave(doc);
    store_sweep(doc, doc->path);
}
