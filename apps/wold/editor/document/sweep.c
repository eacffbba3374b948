/* Removes what the editor has made and nothing needs. When in doubt, it leaves a file alone. */
#include <stdlib.h>

#include "store.h"

#define SNIFFED_BYTES 256

bool store_note_names(document *doc, json_t *value)
{
    image_name parts;
    if (json_is_string(value)) {
        const char *name = os_file_name(json_string_value(value));
        return !store_parse_name(name, &parts) ||
               json_object_set_new_nocheck(doc->needed_names, name, json_true()) == 0;
    }
    bool went_well = true;
    for (size_t i = 0; went_well && i < json_array_size(value); i++)
        went_well = store_note_names(doc, json_array_get(value, i));
    for (void *member = json_object_iter(value); went_well && member;
         member = json_object_iter_next(value, member))
        went_well = store_note_names(doc, json_object_iter_value(member));
    return went_well;
}

bool store_may_be_json(const char *path)
{
    char start[SNIFFED_BYTES + 1] = "";
    const int count = os_read_file_start(path, start, SNIFFED_BYTES);
    const size_t blanks = strspn(start, " \t\r\n\xEF\xBB\xBF");
    return count < 0 || blanks == SNIFFED_BYTES || start[blanks] == '{';
}

/* Of the process that wrote one of <wold/save.h>'s .wold-PROCESS-COUNT.tmp; else 0. */
static unsigned long writer_of(const char *name)
{
    static const char start[] = ".wold-", digits[] = "0123456789";
    if (strncmp(name, start, strlen(start)) != 0)
        return 0;
    const char *process = name + strlen(start), *dash = process + strspn(process, digits);
    if (*dash != '-' || strcmp(dash + 1 + strspn(dash + 1, digits), ".tmp") != 0)
        return 0;
    return strtoul(process, NULL, 10);
}

static void remove_in(const char *folder, const char *name)
{
    char *path = os_join(folder, name);
    if (path)
        os_remove_file(path);
    free(path);
}

static bool remove_if_orphaned(void *user, const char *name)
{
    const unsigned long writer = writer_of(name);
    if (writer && !os_process_exists(writer))
        remove_in(*(const char **)user, name);
    return true;
}

void store_sweep_temporaries(const char *folder)
{
    os_list_folder(folder, remove_if_orphaned, (void *)&folder);
}

typedef struct sweep {
    const document *doc;
    char stem[STORE_STEM_BYTES];
    json_t *unneeded; /* a list of names */
} sweep;

static bool note_candidate(void *user, const char *name)
{
    const sweep *job = user;
    image_name parts;
    if (store_parse_name(name, &parts) && parts.stem_length == strlen(job->stem) &&
        strncmp(name, job->stem, parts.stem_length) == 0 &&
        !json_object_get(job->doc->needed_names, name))
        json_array_append_new(job->unneeded, json_string_nocheck(name));
    return true;
}

/* The text is searched and not parsed, so that a backup or a half-typed file keeps its images too.
 * The stem is left out, since JSON and file systems have several ways to spell it. */
static void spare_named(const sweep *job, const char *text)
{
    for (size_t i = json_array_size(job->unneeded); i-- > 0;)
        if (strstr(text, json_string_value(json_array_get(job->unneeded, i)) + strlen(job->stem)))
            json_array_remove(job->unneeded, i);
}

/* False ends the sweep: all are needed, or a scene file cannot be read. */
static bool search_file(void *user, const char *name)
{
    const sweep *job = user;
    image_name parts;
    if (writer_of(name) || store_parse_name(name, &parts))
        return true;
    char *path = os_join(job->doc->folder, name);
    const os_kind kind = path ? os_kind_of(path) : OS_UNKNOWN;
    bool goes_on = kind != OS_UNKNOWN;
    if (kind == OS_FILE && (store_ends_with(name, ".json") || store_may_be_json(path))) {
        size_t size = 0;
        char *text = os_read_file(path, &size);
        goes_on = text != NULL;
        if (text) {
            text[size] = 0;
            spare_named(job, text);
        }
        free(text);
    }
    free(path);
    return goes_on && json_array_size(job->unneeded) > 0;
}

void store_sweep(const document *doc, const char *scene_path)
{
    sweep job = {.doc = doc, .unneeded = json_array()};
    store_spell_stem(scene_path, job.stem);
    if (job.unneeded && os_list_folder(doc->folder, note_candidate, &job) &&
        json_array_size(job.unneeded) > 0 && os_list_folder(doc->folder, search_file, &job)) {
        for (size_t i = 0; i < json_array_size(job.unneeded); i++) {
            const char *name = json_string_value(json_array_get(job.unneeded, i));
            sheet *untouched = store_load_painted(doc->folder, name);
            if (untouched)
                remove_in(doc->folder, name);
            sheet_destroy(untouched);
        }
    }
    json_decref(job.unneeded);
}
