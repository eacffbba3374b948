/* Reads a world from disk: at the start, on a reload, or from an autosave. */
#include <stdlib.h>

#include "hash.h"
#include "keys.h"
#include "store.h"
#include "text.h"

#define MAX_SCENE_FILE_BYTES (512 << 20) /* the library's */

void store_forget(stored_world *stored)
{
    for (size_t i = 0; i < stored->image_count; i++)
        free(stored->images[i].name);
    free(stored->images);
    free(stored->text);
    *stored = (stored_world){0};
}

/* 0 if it cannot be read. */
static uint64_t hash_of_file(const char *path)
{
    size_t size = 0;
    void *bytes = os_read_file(path, &size);
    const uint64_t hash = bytes ? hash_bytes(HASH_START, bytes, size) : 0;
    free(bytes);
    return hash;
}

bool store_remember_image(const document *doc, stored_world *stored, const char *name)
{
    stored_image *larger = realloc(stored->images, (stored->image_count + 1) * sizeof *larger);
    if (!larger)
        return false;
    stored->images = larger;
    char *path = os_join(doc->folder, name), *copy = path ? text_format("%s", name) : NULL;
    if (copy) {
        const os_stamp stamp = os_stamp_of(path);
        larger[stored->image_count++] = (stored_image){copy, hash_of_file(path), stamp};
    }
    free(path);
    return copy != NULL;
}

bool store_is_intact(const document *doc, const stored_image *image)
{
    char *path = os_join(doc->folder, image->name);
    const bool is_intact = path && image->bytes_hash && hash_of_file(path) == image->bytes_hash;
    free(path);
    return is_intact;
}

sheet *store_load_painted(const char *folder, const char *name)
{
    image_name parts;
    char *path = store_parse_name(name, &parts) ? os_join(folder, name) : NULL;
    sheet *s = path ? sheet_load(path, (wold_log){0}) : NULL;
    free(path);
    if (s && sheet_hash(s, SHEET_AT_REST) == parts.hash)
        return s;
    sheet_destroy(s);
    return NULL;
}

json_t *store_parse(const char *text, size_t bytes)
{
    const size_t start = bytes >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *json = json_loadb(text + start, bytes - start, JSON_REJECT_DUPLICATES, &error);
    if (!json && json_error_code(&error) == json_error_numeric_overflow)
        json = json_loadb(text + start, bytes - start,
                          JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, NULL);
    if (json_is_object(json))
        return json;
    json_decref(json);
    return NULL;
}

typedef struct read_job {
    document *doc;
    stored_world *stored;
    json_t *world;
} read_job;

/* Its pixels are taken now, so that undo has them when a save has removed the file. */
static bool import_image(void *user, const char *key, const json_t *path)
{
    read_job *job = user;
    const char *name = json_string_value(path), *why = NULL;
    image_name parts;
    sheet *s = store_parse_name(name, &parts) ? store_load_painted(job->doc->folder, name) : NULL;
    if (!s)
        return true;
    json_t *working_name = canvases_adopt(job->doc, s, parts.role);
    json_t *changed = working_name && store_remember_image(job->doc, job->stored, name)
                          ? keys_change(job->world, NULL, key, KEY_SET, working_name, &why)
                          : NULL;
    json_decref(working_name);
    json_decref(job->world);
    job->world = changed;
    return changed != NULL;
}

/* The library has the better words for what is wrong with a file. */
static void explain(document *doc, const char *path)
{
    wold_scene_file_desc desc = wold_scene_file_defaults();
    desc.path = path;
    desc.log = document_problem_log(doc);
    wold_scene_file *file = NULL;
    wold_scene_file_open(&desc, &file);
    wold_scene_file_close(file);
    if (!*doc->problem)
        document_refuse(doc, "%s: cannot be read as a scene file", path);
}

json_t *store_read(document *doc, const char *path, stored_world *stored)
{
    *stored = (stored_world){0};
    if (os_file_size(path) <= MAX_SCENE_FILE_BYTES)
        stored->text = os_read_file(path, &stored->text_bytes);
    json_t *written = stored->text ? store_parse(stored->text, stored->text_bytes) : NULL;
    if (!written) {
        explain(doc, path);
        return NULL;
    }
    read_job job = {doc, stored, json_incref(written)};
    const bool went_well =
        canvases_visit(written, import_image, &job) && store_note_names(doc, job.world);
    json_decref(written);
    if (went_well)
        return job.world;
    json_decref(job.world);
    document_lacks_memory(doc);
    return NULL;
}

static bool image_differs(const document *doc, const stored_image *image, bool reads_all)
{
    char *path = os_join(doc->folder, image->name);
    if (!path)
        return false;
    const os_stamp stamp = os_stamp_of(path);
    const bool differs = (reads_all || memcmp(&stamp, &image->stamp, sizeof stamp) != 0) &&
                         os_kind_of(path) != OS_MISSING && hash_of_file(path) != image->bytes_hash;
    free(path);
    return differs;
}

bool store_holds_text(const char *path, const stored_world *world)
{
    size_t size = 0;
    char *text = os_read_file(path, &size);
    const bool is_same =
        text && world->text && size == world->text_bytes && memcmp(text, world->text, size) == 0;
    free(text);
    return is_same;
}

/* What has been deleted does not count: writing it again loses no one's work. */
bool store_differs(const document *doc, bool reads_all)
{
    const stored_world *stored = &doc->stored;
    if (os_kind_of(doc->path) == OS_MISSING)
        return false;
    bool differs = !store_holds_text(doc->path, stored);
    for (size_t i = 0; !differs && i < stored->image_count; i++)
        differs = image_differs(doc, &stored->images[i], reads_all);
    return differs;
}

bool document_has_changed_on_disk(const document *doc)
{
    return store_differs(doc, false);
}

bool document_is_lost_on_disk(const document *doc)
{
    bool is_lost = doc->stored.text && (!os_is_file(doc->path) || store_differs(doc, false));
    for (size_t i = 0; !is_lost && i < doc->stored.image_count; i++)
        is_lost = !store_is_intact(doc, &doc->stored.images[i]);
    return is_lost;
}

const char *document_image_name(const document *doc, size_t index)
{
    return index < doc->stored.image_count ? doc->stored.images[index].name : NULL;
}

static bool take_world(document *doc, const char *path, const char *step_name, stored_world *stored)
{
    if (document_is_editing(doc))
        return document_refuse(doc, "cannot read another world while an edit is under way");
    document_begin(doc, step_name);
    json_t *world = store_read(doc, path, stored);
    const bool is_taken = world && document_set(doc, "", world) && check_world(doc, true);
    return document_finish(doc, is_taken);
}

bool document_reload(document *doc)
{
    stored_world stored = {0};
    const bool went_well = take_world(doc, doc->path, "Reload", &stored);
    store_forget(went_well ? &doc->stored : &stored);
    if (went_well) {
        doc->stored = stored;
        doc->saved_digest = doc->settled_digest;
    }
    return went_well;
}

void store_find_autosave(document *doc)
{
    char *path = store_autosave_path(doc->path);
    size_t size = 0;
    char *text = path ? os_read_file(path, &size) : NULL;
    json_t *kept = text ? store_parse(text, size) : NULL;
    json_t *saved =
        kept && doc->stored.text ? store_parse(doc->stored.text, doc->stored.text_bytes) : NULL;
    if (text && !kept)
        document_tell(doc, WOLD_SEVERITY_WARNING, path, "the autosave is damaged, and is ignored");
    doc->has_autosave = kept && !keys_are_same(kept, saved);
    json_decref(saved);
    json_decref(kept);
    free(text);
    free(path);
}

bool document_has_autosave(const document *doc)
{
    return doc->has_autosave;
}

bool document_autosave_is_older(const document *doc)
{
    char *path = doc->has_autosave ? store_autosave_path(doc->path) : NULL;
    const bool is_older = path && os_stamp_of(path).changed < os_stamp_of(doc->path).changed;
    free(path);
    return is_older;
}

bool document_recover_autosave(document *doc)
{
    if (!doc->has_autosave)
        return document_refuse(doc, "there is no autosave to recover");
    char *path = store_autosave_path(doc->path);
    if (!path)
        return document_lacks_memory(doc);
    stored_world stored = {0};
    doc->has_autosave = !take_world(doc, path, "Recover autosave", &stored);
    store_forget(&stored);
    free(path);
    return !doc->has_autosave;
}
