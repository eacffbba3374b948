#include "start.h"

#include <stdlib.h>

#include <wold/elevation.h>

#include "store.h"
#include "text.h"

#define USUAL_NAME "scene.json" /* as `wold demo` writes it */
#define MAX_NUMBERED_NAMES 100
#define MAX_LISTED_SCENES 8

/* These clouds leave all the meadow in the sun, and the ground beyond it has its colour. */
static const char new_world[] =
    "{\"version\": 1,"
    " \"site\": {\"latitude\": 45, \"longitude\": 0, \"time\": \"2026-06-21T15:30Z\"},"
    " \"environment\": {\"haze\": 4, \"ground_albedo\": [0.1, 0.13, 0.035]},"
    " \"clouds\": {\"cover\": 0.2, \"seed\": 2},"
    " \"camera\": {\"position\": [0, 14, 60], \"look_at\": [0, 2, 0], \"on_ground\": true},"
    " \"terrain\": {\"fractal\": {\"seed\": 1, \"height_range\": [-8, 8], \"hill_size\": 260,"
    "                             \"roughness\": 0.35, \"ridges\": 0},"
    "               \"size\": 513, \"cell_size\": 1, \"grass\": true}}";

static status refuse_start(document *doc)
{
    document_tell(doc, WOLD_SEVERITY_ERROR, "", doc->problem);
    return STATUS_BAD_INPUT;
}

/* Takes over `path`. */
static status take_path(document *doc, char *path)
{
    doc->path = path;
    if (!path)
        return OUT_OF_MEMORY();
    const int length = (int)(os_file_name(path) - path);
    /* A root keeps its slash. */
    const bool is_root = length == 1 || (length == 3 && path[1] == ':');
    doc->folder = length ? text_format("%.*s", length - !is_root, path) : text_format(".");
    return doc->folder ? STATUS_DONE : OUT_OF_MEMORY();
}

/* Takes over `path`, which need not exist. */
static status start_scene(document *doc, char *path, wold_progress progress)
{
    TRY(take_path(doc, path));
    if (os_kind_of(doc->path) != OS_MISSING) {
        doc->json = store_read(doc, doc->path, &doc->stored);
        if (!doc->json)
            return refuse_start(doc);
    } else {
        doc->json = json_loads(new_world, 0, NULL);
    }
    return doc->json ? check_first_world(doc, progress) : OUT_OF_MEMORY();
}

static json_t *read_json(const char *path)
{
    size_t size = 0;
    char *text = os_read_file(path, &size);
    json_t *json = text ? store_parse(text, size) : NULL;
    free(text);
    return json;
}

typedef struct survey {
    document *doc;
    const char *folder;
    json_t *names; /* of its scene files, sorted */
} survey;

/* Unlike a report of --stats, or a package.json. */
static bool has_scene_keys(document *doc, json_t *json)
{
    const json_t *known = json_object_get(document_schema(doc), "properties");
    size_t known_count = 0;
    for (void *member = json_object_iter(json); member;
         member = json_object_iter_next(json, member))
        known_count += json_object_get(known, json_object_iter_key(member)) != NULL;
    return !json_is_string(json_object_get(json, "version")) && known_count > 0 &&
           2 * known_count >= json_object_size(json);
}

/* One with a mistake counts too, so that the mistake is reported and no new world hides it. */
static bool note_scene(void *user, const char *name)
{
    const survey *found = user;
    if (*name == '.' || !store_ends_with(name, ".json") || store_ends_with(name, AUTOSAVE_ENDING))
        return true;
    char *path = os_join(found->folder, name);
    if (!path)
        return false;
    json_t *json = read_json(path);
    const bool is_scene =
        json ? has_scene_keys(found->doc, json) : os_is_file(path) && store_may_be_json(path);
    json_decref(json);
    free(path);
    size_t at = 0;
    while (at < json_array_size(found->names) &&
           strcmp(json_string_value(json_array_get(found->names, at)), name) < 0)
        at++;
    return !is_scene || json_array_insert_new(found->names, at, json_string_nocheck(name)) == 0;
}

static bool choose_scene(document *doc, survey *found)
{
    if (os_is_folder(found->folder) && !os_list_folder(found->folder, note_scene, found))
        return document_refuse(doc, "%s: cannot read the folder", found->folder);
    const size_t count = json_array_size(found->names);
    if (count < 2)
        return true;
    document_refuse(doc, "%s has %zu scene files; name one of them", found->folder, count);
    for (size_t i = 0; i < count && i < MAX_LISTED_SCENES; i++)
        document_refuse(doc, "%s%s %s", doc->problem, i ? "," : ":",
                        json_string_value(json_array_get(found->names, i)));
    return document_refuse(doc, "%s%s", doc->problem, count > MAX_LISTED_SCENES ? ", …" : "");
}

static char *path_in(const char *folder, const char *name)
{
    return text_format("%s%s%s", folder, *os_file_name(folder) ? "/" : "", name);
}

static status start_folder(document *doc, const char *folder, wold_progress progress)
{
    char *path = path_in(folder, USUAL_NAME);
    if (!path || os_is_file(path))
        return start_scene(doc, path, progress);
    free(path);
    survey found = {doc, folder, json_array()};
    const bool is_chosen = choose_scene(doc, &found);
    const char *only = json_string_value(json_array_get(found.names, 0));
    const status result =
        is_chosen ? start_scene(doc, path_in(folder, only ? only : USUAL_NAME), progress)
                  : refuse_start(doc);
    json_decref(found.names);
    return result;
}

static bool names_file(json_t *json, const char *name)
{
    bool is_named = json_is_string(json) && !strcmp(os_file_name(json_string_value(json)), name);
    for (size_t i = 0; !is_named && i < json_array_size(json); i++)
        is_named = names_file(json_array_get(json, i), name);
    for (void *member = json_object_iter(json); !is_named && member;
         member = json_object_iter_next(json, member))
        is_named = names_file(json_object_iter_value(member), name);
    return is_named;
}

/* The first of NAME.json, NAME-2.json and so on that is free, or may be the scene of `source`. */
static char *scene_beside(const char *source)
{
    const char *name = os_file_name(source), *end = strrchr(name, '.');
    end = end ? end : name + strlen(name);
    if (store_ends_with(name, ".zip") || store_ends_with(name, ".gz"))
        for (int back = 4; back <= 5; back++) /* .hgt.zip, .tiff.gz */
            if (end - name > back && end[-back] == '.') {
                end -= back;
                break;
            }
    for (int number = 1;; number++) {
        char suffix[16] = "";
        if (number > 1)
            snprintf(suffix, sizeof suffix, "-%d", number);
        char *path = text_format("%.*s%s.json", (int)(end - source), source, suffix);
        json_t *json = path ? read_json(path) : NULL;
        const bool suits = !json || names_file(json, name) || number == MAX_NUMBERED_NAMES;
        json_decref(json);
        if (suits)
            return path;
        free(path);
    }
}

typedef enum source_kind {
    SOURCE_SCENE,
    SOURCE_HEIGHTS,
    SOURCE_MODEL,
    SOURCE_CACHE
} source_kind;

static source_kind kind_by_name(const char *path)
{
    if (store_ends_with(path, ".gltf") || store_ends_with(path, ".glb"))
        return SOURCE_MODEL;
    if (store_ends_with(path, ".wcache"))
        return SOURCE_CACHE;
    return wold_is_elevation_path(path) ? SOURCE_HEIGHTS : SOURCE_SCENE;
}

static source_kind kind_of(const char *path)
{
    char start[8] = "";
    if (kind_by_name(path) != SOURCE_SCENE || store_ends_with(path, ".json") ||
        os_read_file_start(path, start, 5) < 0)
        return kind_by_name(path);
    if (strncmp(start, "glTF", 4) == 0)
        return SOURCE_MODEL;
    return store_ends_with(start, "ncols") ? SOURCE_HEIGHTS : SOURCE_SCENE; /* an ESRI grid */
}

static status start_beside(document *doc, const char *source, source_kind kind,
                           wold_progress progress)
{
    const char *name = os_file_name(source);
    if (!os_is_file(source) || !text_is_utf8(name)) {
        document_refuse(doc, "%s: %s", source,
                        os_is_file(source) ? "a scene file can hold only names in UTF-8; rename it"
                                           : "there is no such file");
        return refuse_start(doc);
    }
    char *path = scene_beside(source);
    if (!path || os_is_file(path))
        return start_scene(doc, path, progress);
    TRY(take_path(doc, path));
    if (kind == SOURCE_HEIGHTS)
        doc->json =
            json_pack("{si s{ss}}", "version", WOLD_SCENE_FILE_VERSION, "terrain", "file", name);
    else
        doc->json = json_pack("{si s[{ss}]}", "version", WOLD_SCENE_FILE_VERSION, "objects",
                              kind == SOURCE_CACHE ? "cache" : "model", name);
    return doc->json ? check_first_world(doc, progress) : OUT_OF_MEMORY();
}

status start_world(document *doc, const char *path, wold_progress progress)
{
    if (!*path || os_is_folder(path))
        return start_folder(doc, *path ? path : ".", progress);
    const source_kind kind = kind_of(path);
    if (kind != SOURCE_SCENE)
        return start_beside(doc, path, kind, progress);
    if (os_is_file(path) || store_ends_with(path, ".json"))
        return start_scene(doc, text_format("%s", path), progress);
    return start_folder(doc, path, progress);
}
