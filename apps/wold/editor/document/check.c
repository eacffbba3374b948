/* Opens the document's world with the library, which is both its check and what is shown. */
#include <stdlib.h>

#include "state.h"

typedef struct open_file {
    struct open_file *next;
    wold_scene_file *file;
    uint32_t holds;
    wold_log log;
    /* Only while it is being opened: a file keeps its log, and another thread may use that. */
    document *opener;
} open_file;

static bool is_news(document *doc, const wold_diagnostic *diagnostic)
{
    if (json_object_get(doc->warnings, diagnostic->message))
        return false;
    json_object_set_new_nocheck(doc->warnings, diagnostic->message, json_true());
    return true;
}

static void report(void *user, const wold_diagnostic *diagnostic)
{
    const open_file *entry = user;
    document *doc = entry->opener;
    if (doc && diagnostic->severity == WOLD_SEVERITY_ERROR) {
        const bool is_about_scene = !*diagnostic->label || !strcmp(diagnostic->label, doc->path);
        document_refuse(doc, "%s%s%s", is_about_scene ? "" : diagnostic->label,
                        is_about_scene ? "" : ": ", diagnostic->message);
        if (doc->files)
            return;
    } else if (doc && !is_news(doc, diagnostic)) {
        return;
    }
    if (entry->log.report)
        entry->log.report(entry->log.user, diagnostic);
}

static void close_unheld(open_file **link)
{
    while (*link) {
        open_file *entry = *link;
        if (entry->holds > 0) {
            link = &entry->next;
            continue;
        }
        *link = entry->next;
        wold_scene_file_close(entry->file);
        free(entry);
    }
}

static bool is_stated(const document *doc, const char *line)
{
    char key[DOCUMENT_KEY_BYTES];
    snprintf(key, sizeof key, "/%.*s", (int)strcspn(line, "="), line);
    for (char *dot = strchr(key, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    return document_get(doc, key) != NULL;
}

static uint32_t list_overrides(const document *doc, const char **lines)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < doc->defaults.count; i++)
        if (!is_stated(doc, doc->defaults.lines[i]))
            lines[count++] = doc->defaults.lines[i];
    for (uint32_t i = 0; i < doc->previews.count; i++)
        lines[count++] = doc->previews.lines[i];
    return count;
}

static size_t list_images(const document *doc, wold_unsaved_image *unsaved, wold_image *images)
{
    size_t count = 0;
    canvases_mark(doc, doc->json);
    for (sheet *s = doc->sheets; s; s = s->next) {
        if (s->is_marked) {
            images[count] = sheet_image(s);
            unsaved[count] = (wold_unsaved_image){s->name, &images[count],
                                                  sheet_hash(s, history_open_serial(doc))};
            count++;
        }
        s->is_marked = false;
    }
    return count;
}

static wold_result open_world(document *doc, wold_progress progress, open_file *entry)
{
    size_t room = 1;
    for (const sheet *s = doc->sheets; s; s = s->next)
        room++;
    wold_unsaved_image *unsaved = calloc(room, sizeof *unsaved);
    wold_image *images = calloc(room, sizeof *images);
    const char **lines = calloc(doc->defaults.count + doc->previews.count + 1, sizeof *lines);
    char *text = json_dumps(doc->json, JSON_COMPACT | JSON_ENCODE_ANY);
    wold_result result = WOLD_ERROR_MEMORY;
    if (unsaved && images && lines && text) {
        wold_scene_file_desc desc = wold_scene_file_defaults();
        desc.log = (wold_log){report, entry};
        desc.path = doc->path;
        desc.text = text;
        desc.base_folder = doc->folder;
        desc.overrides = lines;
        desc.override_count = list_overrides(doc, lines);
        desc.progress = progress;
        desc.earlier = document_file(doc);
        desc.images = unsaved;
        desc.image_count = list_images(doc, unsaved, images);
        result = wold_scene_file_open(&desc, &entry->file);
    } else {
        document_lacks_memory(doc);
    }
    free(text);
    free(lines);
    free(images);
    free(unsaved);
    return result;
}

static wold_result show(document *doc, wold_progress progress, uint64_t digest)
{
    open_file *entry = calloc(1, sizeof *entry);
    if (!entry) {
        document_lacks_memory(doc);
        return WOLD_ERROR_MEMORY;
    }
    *entry = (open_file){.next = doc->files, .log = doc->log, .opener = doc};
    const wold_result result = open_world(doc, progress, entry);
    if (result != WOLD_OK) {
        free(entry);
        return result;
    }
    entry->opener = NULL;
    doc->files = entry;
    close_unheld(&entry->next);
    doc->shown_digest = digest;
    doc->revision++;
    return WOLD_OK;
}

status check_first_world(document *doc, wold_progress progress)
{
    doc->settled_digest = doc->saved_digest = document_digest(doc);
    return status_of_input(show(doc, progress, doc->settled_digest));
}

bool check_world(document *doc, bool is_forced)
{
    const uint64_t digest = document_digest(doc);
    return (digest == doc->shown_digest && !is_forced) ||
           show(doc, (wold_progress){0}, digest) == WOLD_OK;
}

void check_close_files(document *doc)
{
    for (open_file *entry = doc->files; entry; entry = entry->next)
        entry->holds = 0;
    close_unheld(&doc->files);
}

bool document_check(document *doc)
{
    return check_world(doc, false);
}

const wold_scene_file *document_file(const document *doc)
{
    return doc->files ? doc->files->file : NULL;
}

const wold_scene_file *document_hold_file(document *doc)
{
    doc->files->holds++;
    return doc->files->file;
}

void document_release_file(document *doc, const wold_scene_file *file)
{
    for (open_file *entry = doc->files; entry; entry = entry->next)
        if (entry->file == file && entry->holds > 0)
            entry->holds--;
    if (doc->files)
        close_unheld(&doc->files->next);
}

uint64_t document_revision(const document *doc)
{
    return doc->revision;
}

bool document_preview(document *doc, const char *const *lines, uint32_t count)
{
    overrides earlier = doc->previews;
    doc->previews = (overrides){0};
    for (uint32_t i = 0; i < count; i++)
        overrides_append(&doc->previews, lines[i]);
    const bool went_well =
        doc->previews.lacks_memory ? document_lacks_memory(doc) : check_world(doc, true);
    overrides_free(went_well ? &earlier : &doc->previews);
    if (!went_well)
        doc->previews = earlier;
    return went_well;
}
