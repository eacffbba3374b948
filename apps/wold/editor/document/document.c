/* A document's life, its keys and its digest. */
#include <stdarg.h>
#include <stdlib.h>

#include "hash.h"
#include "input.h"
#include "keys.h"
#include "start.h"
#include "state.h"
#include "store.h"

void document_tell(const document *doc, wold_severity severity, const char *label,
                   const char *message)
{
    const wold_diagnostic diagnostic = {sizeof diagnostic, severity,
                                        WOLD_DIAGNOSTIC_FILE_UNREADABLE, label, message};
    if (doc->log.report)
        doc->log.report(doc->log.user, &diagnostic);
}

bool document_refuse(document *doc, const char *format, ...)
{
    char problem[DOCUMENT_PROBLEM_BYTES] = ""; /* the last one may be among the arguments */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    memcpy(doc->problem, problem, sizeof problem);
    return false;
}

bool document_lacks_memory(document *doc)
{
    return document_refuse(doc, "out of memory");
}

static void note_problem(void *user, const wold_diagnostic *diagnostic)
{
    document *doc = user;
    if (diagnostic->severity == WOLD_SEVERITY_ERROR && !*doc->problem)
        document_refuse(doc, "%s%s%s", diagnostic->label, *diagnostic->label ? ": " : "",
                        diagnostic->message);
}

wold_log document_problem_log(document *doc)
{
    *doc->problem = 0;
    return (wold_log){note_problem, doc};
}

const json_t *document_schema(document *doc)
{
    if (!doc->schema)
        doc->schema = input_schema();
    return doc->schema;
}

static bool take_desc(document *doc, const document_desc *desc)
{
    doc->log = desc->log;
    doc->past.limit_bytes = desc->history_bytes ? desc->history_bytes : DOCUMENT_HISTORY_BYTES;
    doc->warnings = json_object();
    doc->needed_names = json_object();
    for (uint32_t i = 0; i < desc->default_count; i++)
        overrides_append(&doc->defaults, desc->defaults[i]);
    for (uint32_t i = 0; i < desc->override_count; i++)
        overrides_append(&doc->previews, desc->overrides[i]);
    return doc->warnings && doc->needed_names && !doc->defaults.lacks_memory &&
           !doc->previews.lacks_memory;
}

status document_open(const document_desc *desc, document **doc)
{
    *doc = calloc(1, sizeof **doc);
    const status result = *doc && take_desc(*doc, desc)
                              ? start_world(*doc, desc->path, desc->progress)
                              : OUT_OF_MEMORY();
    if (result == STATUS_DONE) {
        store_find_autosave(*doc);
        *(*doc)->problem = 0;
    } else {
        document_close(*doc);
        *doc = NULL;
    }
    return result;
}

void document_close(document *doc)
{
    if (!doc)
        return;
    check_close_files(doc);
    history_free(doc);
    canvases_free_unmarked(doc);
    sheet_destroy(doc->borrowed.pixels);
    free(doc->borrowed.path);
    store_forget(&doc->stored);
    store_forget(&doc->autosaved);
    overrides_free(&doc->defaults);
    overrides_free(&doc->previews);
    json_decref(doc->json);
    json_decref(doc->schema);
    json_decref(doc->warnings);
    json_decref(doc->needed_names);
    free(doc->path);
    free(doc->folder);
    free(doc);
}

const char *document_path(const document *doc)
{
    return doc->path;
}

const char *document_folder(const document *doc)
{
    return doc->folder;
}

char *document_relative_path(const document *doc, const char *path)
{
    os_make_folders(doc->folder);
    return os_relative_path(doc->folder, path);
}

const char *document_problem(const document *doc)
{
    return doc->problem;
}

const json_t *document_get(const document *doc, const char *key)
{
    return keys_get(doc->json, key);
}

static bool change(document *doc, const char *key, key_action action, json_t *value)
{
    json_t *changed = NULL;
    if (history_allows_change(doc)) {
        const char *why = value ? "cannot be changed: out of memory" : "has no value to take";
        if ((value || action == KEY_REMOVE) && (!*key || document_schema(doc)) &&
            store_note_names(doc, value))
            changed = keys_change(doc->json, doc->schema, key, action, value, &why);
        if (!changed)
            document_refuse(doc, "\"%s\" %s", key, why);
    }
    json_decref(value);
    if (!changed)
        return false;
    json_decref(doc->json);
    doc->json = changed;
    return true;
}

bool document_set(document *doc, const char *key, json_t *value)
{
    return change(doc, key, !value || json_is_null(value) ? KEY_REMOVE : KEY_SET, value);
}

bool document_insert(document *doc, const char *key, json_t *value)
{
    return change(doc, key, KEY_INSERT, value);
}

bool document_remove(document *doc, const char *key)
{
    return change(doc, key, KEY_REMOVE, NULL);
}

static uint64_t digest_value(const document *doc, uint64_t sum, json_t *value)
{
    if (json_is_number(value)) {
        const double number = json_number_value(value) + 0.0; /* which makes -0 into 0 */
        return hash_bytes(hash_word(sum, JSON_REAL), &number, sizeof number);
    }
    sum = hash_word(sum, json_typeof(value));
    sheet *painted = canvases_find(doc, value);
    if (painted)
        return hash_word(sum, sheet_hash(painted, history_open_serial(doc)));
    if (json_is_string(value))
        return hash_bytes(sum, json_string_value(value), json_string_length(value));
    sum = hash_word(sum, json_array_size(value) + json_object_size(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        sum = digest_value(doc, sum, json_array_get(value, i));
    for (void *member = json_object_iter(value); member;
         member = json_object_iter_next(value, member)) {
        const char *name = json_object_iter_key(member);
        sum = hash_bytes(sum, name, strlen(name));
        sum = digest_value(doc, sum, json_object_iter_value(member));
    }
    return sum;
}

uint64_t document_digest(const document *doc)
{
    return digest_value(doc, HASH_START, doc->json);
}
