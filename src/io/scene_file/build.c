/* From an open scene file to a scene on a device, new or already built. */
#include <stdlib.h>

#include "io/gltf/prefab.h"
#include "io/scene_file/builder.h"

/* Shapes of every size share one mesh of each kind. */
static wold_result make_shape(builder *build, int shape)
{
    const float unit_m[3] = {1, 1, 1};
    if (shape == OBJECT_BOX)
        return wold_mesh_create_box(build->renderer, unit_m, &build->shapes[shape]);
    if (shape == OBJECT_PLANE)
        return wold_mesh_create_plane(build->renderer, unit_m, &build->shapes[shape]);
    return wold_mesh_create_sphere(build->renderer, 0.5F, &build->shapes[shape]);
}

wold_result builder_get_shape(builder *build, const scene_object *object, wold_mesh *mesh)
{
    const int shape = object->settings->shape;
    if (IS_NONE(build->shapes[shape]))
        IO_TRY(make_shape(build, shape));
    *mesh = build->shapes[shape];
    return WOLD_OK;
}

wold_result builder_get_prefab(builder *build, const scene_object *object, wold_prefab **prefab)
{
    const wold_scene_file *file = build->file;
    wold_prefab **kept = &build->playback->prefabs[object->model];
    if (!*kept) {
        IO_TRY(progress_report(build->progress, build->share, "uploading",
                               file->model_paths[object->model]));
        wold_prefab_desc desc = wold_prefab_defaults();
        desc.compress_textures = file->settings.quality.compress_textures;
        IO_TRY(wold_prefab_create_with(build->renderer, file->models[object->model], &desc,
                                       file->source.to.log, kept));
    }
    *prefab = *kept;
    return WOLD_OK;
}

static wold_result fill_scene(builder *build)
{
    IO_TRY(builder_set_objects(build));
    IO_TRY(builder_set_lights(build));
    IO_TRY(builder_set_terrain(build));
    IO_TRY(builder_set_grass(build));
    IO_TRY(builder_set_decals(build));
    IO_TRY(builder_set_probes(build));
    IO_TRY(builder_set_fog(build));
    IO_TRY(builder_set_particles(build));
    IO_TRY(builder_set_mud(build));
    IO_TRY(scene_set_heat_haze(build->file, build->scene));
    IO_TRY(progress_report(build->progress, 0.95, "lighting", NULL));
    IO_TRY(builder_set_environment(build));
    IO_TRY(wold_playback_set_time(build->playback, build->before ? build->before->time_s : 0));
    return progress_report(build->progress, 1, "built", NULL);
}

/* Call release() afterwards, even after a failure. */
static wold_result prepare(builder *build)
{
    const size_t material_room = (size_t)build->file->settings.materials.count + 1;
    build->playback = playback_create(build->file);
    build->materials = calloc(material_room, sizeof *build->materials);
    build->textures = calloc(material_room * MAP_SLOT_COUNT + 2 * scene_look_room(build->file),
                             sizeof *build->textures);
    build->texture_index = json_object();
    if (!build->playback || !build->materials || !build->textures)
        return IO_OUT_OF_MEMORY(&build->file->source.to);
    return WOLD_OK;
}

static void release(builder *build)
{
    for (uint32_t i = 0; build->materials && i < build->file->settings.materials.count; i++)
        if (!IS_NONE(build->materials[i]))
            wold_material_destroy(build->renderer, build->materials[i]);
    for (uint32_t i = 0; i < build->texture_count; i++)
        wold_texture_destroy(build->renderer, build->textures[i]);
    for (size_t i = 0; i < OBJECT_MODEL; i++)
        if (!IS_NONE(build->shapes[i]))
            wold_mesh_destroy(build->renderer, build->shapes[i]);
    free(build->materials);
    free(build->textures);
    json_decref(build->texture_index);
}

static wold_result make_scene(builder *build)
{
    IO_TRY(prepare(build));
    IO_TRY(progress_report(build->progress, 0, "building", NULL));
    IO_TRY(wold_scene_create(build->renderer, &build->scene));
    build->playback->scene = build->scene;
    return fill_scene(build);
}

wold_result wold_scene_file_play_with_progress(const wold_scene_file *file, wold_renderer *renderer,
                                               wold_progress progress, wold_scene **scene,
                                               wold_playback **playback)
{
    if (scene)
        *scene = NULL;
    if (playback)
        *playback = NULL;
    if (!file)
        return WOLD_ERROR_INVALID;
    if (!renderer || !scene || !playback)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "building a scene file needs a renderer and a place for each result");

    builder build = {.file = file, .renderer = renderer, .progress = progress};
    const wold_result result = make_scene(&build);
    if (result == WOLD_OK) {
        *scene = build.scene;
        *playback = build.playback;
    } else {
        wold_playback_destroy(build.playback);
        wold_scene_destroy(build.scene);
    }
    release(&build);
    return result;
}

wold_result wold_scene_file_play(const wold_scene_file *file, wold_renderer *renderer,
                                 wold_scene **scene, wold_playback **playback)
{
    return wold_scene_file_play_with_progress(file, renderer, (wold_progress){0}, scene, playback);
}

wold_result wold_scene_file_build(const wold_scene_file *file, wold_renderer *renderer,
                                  wold_scene **scene)
{
    wold_playback *playback;
    const wold_result result = wold_scene_file_play(file, renderer, scene, &playback);
    wold_playback_destroy(playback);
    return result;
}

bool wold_playback_can_switch(const wold_playback *playback, const wold_scene_file *file)
{
    return playback && file;
}

static void take_prefabs(wold_playback *playback, wold_playback *before)
{
    if (playback->file->settings.quality.compress_textures !=
        before->file->settings.quality.compress_textures)
        return;
    for (uint32_t i = 0; i < playback->prefab_count; i++) {
        /* Most stay in their order. */
        for (uint32_t step = 0; step < before->prefab_count; step++) {
            const uint32_t j = (i + step) % before->prefab_count;
            if (before->file->models[j] == playback->file->models[i]) {
                playback->prefabs[i] = before->prefabs[j];
                before->prefabs[j] = NULL;
                /* The earlier file's log may end with it. */
                if (playback->prefabs[i])
                    playback->prefabs[i]->to.log = playback->file->source.to.log;
                break;
            }
        }
    }
}

static wold_result change_scene(builder *build)
{
    IO_TRY(prepare(build));
    build->playback->scene = build->scene;
    build->playback->picture_rows = build->before->picture_rows;
    take_prefabs(build->playback, build->before);
    const wold_result result = fill_scene(build);
    /* The host's pointer gets the new contents. */
    const wold_playback old = *build->before;
    *build->before = *build->playback;
    *build->playback = old;
    return result;
}

wold_result wold_playback_switch(wold_playback *playback, const wold_scene_file *file)
{
    if (!playback)
        return WOLD_ERROR_INVALID;
    if (!wold_playback_can_switch(playback, file))
        return IO_FAIL(&playback->file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the file to switch to is null");
    builder build = {.file = file,
                     .renderer = wold_scene_renderer(playback->scene),
                     .scene = playback->scene,
                     .before = playback};
    const wold_result result = change_scene(&build);
    wold_playback_destroy(build.playback);
    release(&build);
    return result;
}
