#include <stdlib.h>

#include "io/common/desc.h"
#include "io/common/file.h"
#include "io/common/json.h"
#include "io/common/path.h"
#include "io/elevation/grid.h"
#include "io/scene_file/calibration.h"
#include "io/scene_file/read.h"

#define MAX_SCENE_FILE_BYTES (512U << 20)
#define SNIFFED_BYTES 64

static void report_for_key(void *user, const wold_diagnostic *diagnostic)
{
    const named_file_log *context = user;
    const wold_log log = context->key->source->to.log;
    if (context->may_be_missing && diagnostic->id == WOLD_DIAGNOSTIC_FILE_UNREADABLE)
        key_report(context->key, WOLD_SEVERITY_WARNING, WOLD_DIAGNOSTIC_TEXTURE_MISSING,
                   "is left out: %s: %s", diagnostic->label, diagnostic->message);
    else if (diagnostic->severity == WOLD_SEVERITY_ERROR)
        key_report(context->key, WOLD_SEVERITY_ERROR, diagnostic->id, "cannot be used: %s: %s",
                   diagnostic->label, diagnostic->message);
    else if (log.report)
        log.report(log.user, diagnostic);
}

wold_log named_file_log_of(named_file_log *context)
{
    return (wold_log){report_for_key, context};
}

wold_result scene_add_dependency(const wold_scene_file *file, const char *path)
{
    if (json_array_append_new(file->dependencies, json_string_nocheck(path)) != 0)
        return IO_OUT_OF_MEMORY(&file->source.to);
    return WOLD_OK;
}

wold_result progress_report(wold_progress progress, double share, const char *step,
                            const char *path)
{
    if (!progress.report)
        return WOLD_OK;
    phrase words = {""};
    const char *slash = path ? strrchr(path, '/') : NULL;
    phrase_add(&words, "%s%s%s", step, path ? " " : "", slash ? slash + 1 : path ? path : "");
    return progress.report(progress.user, (float)share, words.text) ? WOLD_OK
                                                                    : WOLD_ERROR_CANCELLED;
}

static wold_result stand_for_model(wold_scene_file *file, const char *path)
{
    json_decref(file->json);
    file->source.bare_model = true;
    file->source.base_file = NULL;
    file->json = json_pack("{si s[{so}]}", "version", WOLD_SCENE_FILE_VERSION, "objects",
                           io_path_has_extension(path, ".wcache") ? "cache" : "model",
                           json_string_nocheck(path));
    return file->json ? WOLD_OK : IO_OUT_OF_MEMORY(&file->source.to);
}

static wold_result stand_for_terrain(wold_scene_file *file, const char *path)
{
    file->source.bare_terrain = true;
    file->source.base_file = NULL;
    file->json = json_pack("{si s{so}}", "version", WOLD_SCENE_FILE_VERSION, "terrain", "file",
                           json_string_nocheck(path));
    return file->json ? WOLD_OK : IO_OUT_OF_MEMORY(&file->source.to);
}

/* For a name that does not say what the file is. */
static wold_result load_by_content(wold_scene_file *file, const char *path)
{
    const io_reporter *to = &file->source.to;
    io_bytes start;
    IO_TRY(io_read_file_start(to, path, SNIFFED_BYTES, &start));
    const char *text = (const char *)start.data;
    const bool is_glb = strncmp(text, "glTF", 4) == 0;
    const bool is_grid = elevation_starts_as_grid(&start); /* ArcGIS names its grids .txt */
    /* After spaces and byte-order marks: what the parser can take, or explain better. */
    const char first = text[strspn(text, " \t\r\n\xEF\xBB\xBF\xFF\xFE")];
    const bool is_json = first == '{' || (first == 0 && (start.size == 0 || *text != 0));
    free(start.data);
    if (is_glb)
        return stand_for_model(file, path);
    if (is_grid)
        return stand_for_terrain(file, path);
    if (!is_json)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "not a scene file (JSON), a .gltf or a .glb, and not named as an elevation "
                       "file is: .tif, .hgt, .asc, .png, .r16 or .raw; gdal_translate makes a .tif "
                       "of most other grids");
    return io_json_load(to, path, MAX_SCENE_FILE_BYTES, SCENE_JSON_FLAGS, &file->json);
}

static wold_result load_path(wold_scene_file *file, const char *path)
{
    if (io_path_has_extension(path, ".gltf") || io_path_has_extension(path, ".glb") ||
        io_path_has_extension(path, ".wcache"))
        return stand_for_model(file, path);
    if (io_path_has_extension(path, ".wsoil"))
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_UNSUPPORTED_FORMAT,
                       "a .wsoil holds only ruts; name it as terrain.soil.file in a scene file");
    if (wold_is_elevation_path(path))
        return stand_for_terrain(file, path);
    file->source.base_file = file->label;
    if (io_path_has_extension(path, ".json"))
        IO_TRY(io_json_load(&file->source.to, path, MAX_SCENE_FILE_BYTES, SCENE_JSON_FLAGS,
                            &file->json));
    else
        IO_TRY(load_by_content(file, path));
    const bool is_gltf =
        json_object_get(file->json, "asset") && !json_object_get(file->json, "version");
    return is_gltf ? stand_for_model(file, path) : WOLD_OK;
}

static wold_result load_text(wold_scene_file *file, const char *text, const char *base_folder)
{
    const io_reporter *to = &file->source.to;
    if (base_folder && *base_folder) {
        const size_t size = strlen(base_folder) + 2;
        file->source.base_file = file->base_file = malloc(size);
        if (!file->base_file)
            return IO_OUT_OF_MEMORY(to);
        snprintf(file->base_file, size, "%s/", base_folder);
    }
    return io_json_parse(to, text, strlen(text), SCENE_JSON_FLAGS, &file->json);
}

static wold_result load(wold_scene_file *file, const wold_scene_file_desc *desc)
{
    IO_TRY(progress_report(file->progress, 0, "reading", file->label));
    IO_TRY(desc->text ? load_text(file, desc->text, desc->base_folder)
                      : load_path(file, desc->path));
    /* First, since a newer file may have keys that mean nothing here. */
    IO_TRY(settings_check_version(&file->source, file->json));
    for (uint32_t i = 0; i < desc->override_count; i++)
        IO_TRY(settings_override(&file->source, file->json, desc->overrides[i]));
    IO_TRY(settings_read(&file->source, file->json, &file->settings));
    scene_apply_preset(file);
    IO_TRY(scene_number_classes(file));
    IO_TRY(scene_read_calibrations(file));

    IO_TRY(progress_report(file->progress, 0.02, "reading images", NULL));
    IO_TRY(scene_load_images(file));
    IO_TRY(scene_load_post(file));
    IO_TRY(scene_load_terrain(file));
    IO_TRY(scene_load_water(file));
    IO_TRY(scene_load_wheels(file));
    IO_TRY(scene_load_particles(file));
    IO_TRY(scene_resolve_objects(file));
    IO_TRY(progress_report(file->progress, 0.95, "placing things", NULL));
    IO_TRY(scene_measure_emitters(file));
    IO_TRY(scene_place_boxes(file));
    IO_TRY(scene_clear_footprints(file));
    IO_TRY(scene_list_benders(file));
    IO_TRY(scene_list_obstacles(file));
    IO_TRY(scene_load_soil(file));
    scene_choose_lighting(file);
    scene_choose_sky(file);
    IO_TRY(scene_choose_camera(file));
    return progress_report(file->progress, 1, "opened", NULL);
}

static bool has_null_override(const wold_scene_file_desc *desc)
{
    for (uint32_t i = 0; i < desc->override_count; i++)
        if (!desc->overrides || !desc->overrides[i])
            return true;
    return false;
}

static wold_result check_unsaved(const io_reporter *to, const wold_scene_file_desc *desc)
{
    for (size_t i = 0; i < desc->image_count; i++) {
        const wold_image *image =
            desc->images && desc->images[i].path ? desc->images[i].image : NULL;
        if (!image || image->struct_size < offsetof(wold_image, blocks) || !image->pixels ||
            image->width < 1 || image->height < 1)
            return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                           "images[%zu] needs a path, and an image from wold_image_of() with at "
                           "least one pixel",
                           i);
    }
    return WOLD_OK;
}

wold_result wold_scene_file_open(const wold_scene_file_desc *given, wold_scene_file **file)
{
    if (file)
        *file = NULL;
    wold_scene_file_desc full = wold_scene_file_defaults();
    const wold_scene_file_desc *desc = &full;
    io_reporter to = {full.log, "scene"};
    const bool has_desc = given && given->struct_size >= offsetof(wold_scene_file_desc, progress);
    if (has_desc)
        IO_TRY(io_overlay_desc(&to, &full, given, "wold_scene_file_defaults"));
    to = (io_reporter){desc->log, desc->path ? desc->path : "scene"};
    if (!has_desc || !file || (!desc->path && !desc->text) || has_null_override(desc))
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "wold_scene_file_open needs a desc from wold_scene_file_defaults() with a "
                       "path or text and no null override, and a place for the file");
    IO_TRY(check_unsaved(&to, desc));

    wold_scene_file *opened = calloc(1, sizeof *opened);
    if (!opened)
        return IO_OUT_OF_MEMORY(&to);
    opened->label = io_text_copy(to.label);
    opened->source = (scene_source){.to = {to.log, opened->label}, .overridden = json_array()};
    opened->dependencies = json_array();
    opened->info = wold_scene_file_info_defaults();
    opened->progress = desc->progress;
    opened->unsaved = desc->images;
    opened->unsaved_count = desc->image_count;
    opened->shelf.earlier = desc->earlier ? &desc->earlier->shelf : NULL;
    const wold_result result =
        opened->label && opened->source.overridden ? load(opened, desc) : IO_OUT_OF_MEMORY(&to);
    opened->progress = (wold_progress){0};
    opened->unsaved = NULL;
    opened->unsaved_count = 0;
    opened->shelf.earlier = NULL;
    if (result == WOLD_OK)
        *file = opened;
    else
        wold_scene_file_close(opened);
    return result;
}

void wold_scene_file_close(wold_scene_file *file)
{
    if (!file)
        return;
    shelf_free(&file->shelf);
    free(file->images);
    free(file->material_images);
    scene_free_tracks(file);
    scene_free_particles(file);
    scene_free_mud(file);
    free(file->scatters);
    free(file->models);
    free(file->model_paths);
    free(file->objects);
    free(file->hidden_objects);
    free(file->decals);
    free(file->probe_places);
    json_decref(file->material_index);
    json_decref(file->class_index);
    free(file->camera_names);
    scene_free_camera(&file->camera);
    settings_free(&file->settings);
    json_decref(file->json);
    json_decref(file->dependencies);
    json_decref(file->image_index);
    json_decref(file->source.overridden);
    free(file->label);
    free(file->base_file);
    free(file);
}

wold_result wold_scene_file_describe(const wold_scene_file *file, wold_scene_file_info *info)
{
    if (!file)
        return WOLD_ERROR_INVALID;
    if (!info || info->struct_size < sizeof *info)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the info must come from wold_scene_file_info_defaults()");
    const size_t struct_size = info->struct_size;
    *info = file->info;
    info->struct_size = struct_size;
    return WOLD_OK;
}

const char *wold_scene_file_camera_name(const wold_scene_file *file, uint32_t index)
{
    return file && index < file->info.cameras ? file->camera_names[index] : NULL;
}

const wold_model *wold_scene_file_model(const wold_scene_file *file, uint32_t index)
{
    return file && index < file->info.models ? file->models[index] : NULL;
}

const char *wold_scene_file_model_path(const wold_scene_file *file, uint32_t index)
{
    return file && index < file->info.models ? file->model_paths[index] : NULL;
}

const char *wold_scene_file_dependency(const wold_scene_file *file, uint32_t index)
{
    return file ? json_string_value(json_array_get(file->dependencies, index)) : NULL;
}
