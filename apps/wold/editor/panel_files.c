/* Finds the files that the library and the inspector offer. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "os.h"
#include "panel_parts.h"

/* A world may lie in a home folder, so the search is bounded, and takes what is nearest first. */
#define MOST_ENTRIES 8000
#define LEAST_PAUSE_S 2
#define PAUSE_PER_SEARCH 200

bool path_is_of_kind(const char *path, const char *file_kind)
{
    static const char *const endings[][2] = {
        {"model", ".gltf.glb."},
        {"image", ".png.jpg.jpeg.ktx2.exr.hdr.tif.tiff."},
        {"mask", ".png.jpg.jpeg."},
        {"panorama", ".exr.hdr.png.jpg.jpeg."},
        {"heights", ".tif.tiff.png.exr.hgt.asc.raw.r16.r32.bil.flt."},
        {"sculpt", ".exr."},
        {"lut", ".cube.png."}};
    const bool is_folder = *path && path[strlen(path) - 1] == '/';
    if (is_folder || strcmp(file_kind, "folder") == 0)
        return is_folder && strcmp(file_kind, "folder") == 0;
    const char *dot = strrchr(path, '.');
    char ending[16];
    snprintf(ending, sizeof ending, "%.12s.", dot ? dot : "-");
    for (char *letter = ending; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (size_t i = 0; i < COUNT(endings); i++)
        if (strcmp(endings[i][0], file_kind) == 0)
            return strstr(endings[i][1], ending) != NULL;
    return true;
}

typedef struct search {
    const char *inside; /* "", or the way there with its last slash */
    const char *folder;
    json_t *found[MOST_ENTRIES];
    size_t count;
} search;

static bool note_entry(void *user, const char *name)
{
    search *s = user;
    char *whole = os_join(s->folder, name);
    /* A link might lead in a circle. */
    const bool is_folder = whole && os_is_folder(whole) && !os_is_link(whole);
    free(whole);
    /* JSON cannot hold a name that is not UTF-8, so a world could not use that file. */
    json_t *path =
        *name == '.' ? NULL : json_sprintf("%s%s%s", s->inside, name, is_folder ? "/" : "");
    if (path)
        s->found[s->count++] = path;
    return s->count < MOST_ENTRIES;
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(json_string_value(*(json_t *const *)first),
                  json_string_value(*(json_t *const *)second));
}

static json_t *search_folder(const char *top)
{
    search *s = calloc(1, sizeof *s);
    if (!s)
        return NULL;
    for (size_t next = 0; next <= s->count && s->count < MOST_ENTRIES; next++) {
        s->inside = next == 0 ? "" : json_string_value(s->found[next - 1]);
        char *folder =
            next == 0 || path_is_of_kind(s->inside, "folder") ? os_join(top, s->inside) : NULL;
        s->folder = folder;
        if (folder)
            os_list_folder(folder, note_entry, s);
        free(folder);
    }
    qsort((void *)s->found, s->count, sizeof(json_t *), compare_paths);
    json_t *paths = json_array();
    for (size_t i = 0; i < s->count; i++)
        json_array_append_new(paths, s->found[i]);
    free(s);
    return paths;
}

const json_t *found_paths(found_files *files, const document *doc)
{
    const double start_s = os_seconds();
    if (files->paths && start_s < files->next_search_s)
        return files->paths;
    found_files_free(files);
    files->paths = search_folder(document_folder(doc));
    files->next_search_s =
        start_s + fmax(LEAST_PAUSE_S, PAUSE_PER_SEARCH * (os_seconds() - start_s));
    return files->paths;
}

const json_t *found_models(found_files *files, const document *doc)
{
    const json_t *paths = found_paths(files, doc);
    if (files->models && files->revision == document_revision(doc))
        return files->models;
    json_decref(files->models);
    files->models = json_array();
    files->revision = document_revision(doc);

    /* Those in the folder come first, so that a row does not move when its model is placed. */
    json_t *used = json_object();
    const char *path;
    for (uint32_t i = 0; (path = wold_scene_file_model_path(document_file(doc), i)); i++) {
        char *written = document_relative_path(doc, path);
        json_object_set_new(used, written, json_string(path));
        free(written);
    }
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *written = json_string_value(json_array_get(paths, i));
        if (!path_is_of_kind(written, "model"))
            continue;
        char *whole = document_resolved_path(doc, written);
        const bool is_used = json_object_del(used, written) == 0;
        json_array_append_new(files->models, json_pack("[sb]", whole, is_used));
        free(whole);
    }
    for (void *at = json_object_iter(used); at; at = json_object_iter_next(used, at))
        json_array_append_new(files->models, json_pack("[Ob]", json_object_iter_value(at), true));
    json_decref(used);
    return files->models;
}

void found_files_free(found_files *files)
{
    json_decref(files->paths);
    json_decref(files->models);
    *files = (found_files){0};
}
