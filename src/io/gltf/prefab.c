#include "io/gltf/prefab.h"

#include <math.h>
#include <stdlib.h>

#include "io/common/desc.h"
#include "io/image/image.h"

/* Replaces a pointer to the model's array by one to a copy. False if memory ran out. */
#define OWN(pool, array, count)                                                                    \
    (((array) = gltf_pool_copy(pool, array, count, sizeof *(array))) != NULL)

static bool own_rig(gltf_pool *pool, gltf_rig *rig)
{
    return OWN(pool, rig->nodes, rig->node_count) &&
           OWN(pool, rig->parents_first, rig->node_count) &&
           OWN(pool, rig->weights, rig->weight_count) && OWN(pool, rig->copies, rig->copy_count) &&
           OWN(pool, rig->skins, rig->skin_count) && OWN(pool, rig->joints, rig->joint_count) &&
           OWN(pool, rig->clips, rig->clip_count) && OWN(pool, rig->channels, rig->channel_count) &&
           OWN(pool, rig->keys, rig->key_count);
}

static bool own_scene(gltf_pool *pool, gltf_scene *scene)
{
    const wold_model_scene *info = &scene->info;
    scene->info.name = NULL;
    scene->cameras = NULL;
    return OWN(pool, scene->draws, info->instance_count) &&
           OWN(pool, scene->groups, info->object_count) &&
           OWN(pool, scene->lights, info->light_count) &&
           OWN(pool, scene->light_nodes, info->light_count) &&
           OWN(pool, scene->camera_descs, info->camera_count) &&
           OWN(pool, scene->camera_nodes, info->camera_count);
}

static bool copy_rig(wold_prefab *prefab, const gltf_rig *rig)
{
    prefab->rig = *rig;
    prefab->spare_pose = gltf_pose_create(rig);
    prefab->blends = gltf_pool_allocate(&prefab->pool, rig->node_count, sizeof *prefab->blends);
    prefab->matrices = gltf_pool_allocate(&prefab->pool, rig->joint_count, 12 * sizeof(float));
    return prefab->spare_pose && prefab->blends && prefab->matrices &&
           own_rig(&prefab->pool, &prefab->rig);
}

static bool copy_layout(wold_prefab *prefab, const wold_model *model)
{
    gltf_pool *pool = &prefab->pool;
    const wold_model_info *info = &model->info;
    prefab->scene_count = info->scene_count;
    prefab->default_scene = info->default_scene;
    prefab->variant_count = info->variant_count;
    prefab->to.label = gltf_pool_copy(pool, model->path, strlen(model->path) + 1, 1);
    prefab->parts = gltf_pool_copy(pool, model->parts, model->part_count, sizeof(gltf_part));
    prefab->looks = gltf_pool_copy(pool, model->looks, model->look_count, sizeof(gltf_look));
    prefab->scenes = gltf_pool_copy(pool, model->scenes, info->scene_count, sizeof(gltf_scene));
    prefab->meshes = gltf_pool_allocate(pool, model->geometry_count, sizeof(wold_mesh));
    prefab->textures = gltf_pool_allocate(pool, model->texture_count, sizeof(wold_texture));
    prefab->are_surfaces = gltf_pool_allocate(pool, model->geometry_count, sizeof(bool));
    prefab->cut_outs = gltf_pool_allocate(pool, model->texture_count, sizeof(gltf_cut_out));
    prefab->materials =
        gltf_pool_allocate(pool, info->material_count + 1, sizeof(gltf_prefab_material));
    if (!prefab->to.label || !prefab->parts || !prefab->looks || !prefab->scenes ||
        !prefab->meshes || !prefab->textures || !prefab->are_surfaces || !prefab->cut_outs ||
        !prefab->materials)
        return false;
    prefab->mesh_count = model->geometry_count;
    prefab->texture_count = model->texture_count;
    prefab->material_count = info->material_count + 1;

    for (uint32_t i = 0; i < model->geometry_count; i++)
        prefab->are_surfaces[i] =
            model->geometries[i].topology == WOLD_TRIANGLES && !model->geometries[i].decals;
    for (uint32_t i = 0; i < model->part_count; i++)
        prefab->parts[i].at_rest = NULL;
    for (uint32_t i = 0; i < info->scene_count; i++)
        if (!own_scene(pool, &prefab->scenes[i]))
            return false;
    return copy_rig(prefab, &model->rig);
}

static wold_result upload_mesh(wold_prefab *prefab, const gltf_geometry *geometry, wold_mesh *mesh)
{
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.label = geometry->name[0] ? geometry->name : prefab->to.label;
    desc.positions_m = geometry->streams[GLTF_POSITIONS];
    desc.normals = geometry->streams[GLTF_NORMALS];
    desc.tangents = geometry->streams[GLTF_TANGENTS];
    desc.uv0 = geometry->streams[GLTF_UV0];
    desc.uv1 = geometry->streams[GLTF_UV1];
    desc.colors = geometry->streams[GLTF_COLORS];
    desc.indices = geometry->indices;
    desc.vertex_count = geometry->vertex_count;
    desc.index_count = geometry->index_count;
    desc.topology = geometry->topology;
    desc.decals = geometry->decals;
    desc.joints = geometry->joints;
    desc.weights = geometry->weights;
    desc.influences = geometry->influences;
    desc.morph_positions_m = geometry->morphs[GLTF_POSITIONS];
    desc.morph_normals = geometry->morphs[GLTF_NORMALS];
    desc.morph_tangents = geometry->morphs[GLTF_TANGENTS];
    desc.morph_targets = geometry->target_count;
    return wold_mesh_create(prefab->renderer, &desc, mesh);
}

/* A metallic-roughness map whose green is 1 - glossiness * alpha. From malloc. */
static uint8_t *roughness_from_glossiness(const wold_image *image, float glossiness)
{
    const size_t size = (size_t)image->width * image->height * 4;
    const uint8_t *source = image->pixels;
    uint8_t *map = malloc(size);
    if (!map)
        return NULL;
    memset(map, 255, size);
    for (size_t i = 0; i < size; i += 4)
        map[i + 1] = (uint8_t)lroundf(255 - glossiness * (float)source[i + 3]);
    return map;
}

static wold_result keep_for_cutting(wold_prefab *prefab, const wold_image *image,
                                    gltf_cut_out *copy)
{
    if (image_is_opaque(image))
        return WOLD_OK;
    const size_t size = (size_t)image->width * image->height * 4;
    *copy = (gltf_cut_out){.pixels = malloc(size), .width = image->width, .height = image->height};
    if (!copy->pixels)
        return IO_OUT_OF_MEMORY(&prefab->to);
    memcpy(copy->pixels, image->pixels, size);
    return WOLD_OK;
}

static wold_result upload_texture(wold_prefab *prefab, const wold_model *model, uint32_t index)
{
    const gltf_texture *texture = &model->textures[index];
    if (texture->image == GLTF_NONE)
        return WOLD_OK;
    const wold_image *image = model->images[texture->image].decoded;
    if (texture->alpha_mode == WOLD_ALPHA_BLEND)
        IO_TRY(keep_for_cutting(prefab, image, &prefab->cut_outs[index]));
    uint8_t *converted = NULL;
    if (texture->use == GLTF_TEXTURE_GLOSSINESS) {
        converted = roughness_from_glossiness(image, texture->glossiness);
        if (!converted)
            return IO_OUT_OF_MEMORY(&prefab->to);
    }
    wold_texture_desc desc = wold_texture_of_image(image);
    desc.label = model->images[texture->image].name;
    if (converted) {
        desc.pixels = converted;
        desc.block_format = WOLD_BLOCKS_NONE;
    }
    if (prefab->compress_textures)
        desc.compression =
            texture->use == GLTF_TEXTURE_NORMALS ? WOLD_COMPRESS_NORMALS : WOLD_COMPRESS_RGBA;
    desc.format = texture->use == GLTF_TEXTURE_COLOR ? WOLD_TEXTURE_SRGB8 : WOLD_TEXTURE_LINEAR8;
    desc.alpha_mode = texture->alpha_mode;
    desc.alpha_cutoff = texture->alpha_cutoff;
    const wold_result result =
        wold_texture_create(prefab->renderer, &desc, &prefab->textures[index]);
    free(converted);
    return result;
}

static wold_result upload_material(wold_prefab *prefab, const wold_model *model, uint32_t index)
{
    gltf_prefab_material *material = &prefab->materials[index];
    if (material->desc.struct_size != 0)
        return WOLD_OK;
    material->desc = model->materials[index].desc;
    for (int which = 0; which < GLTF_MAP_COUNT; which++) {
        const uint32_t texture = model->materials[index].textures[which];
        if (texture == GLTF_NONE || model->textures[texture].image == GLTF_NONE)
            continue;
        gltf_map_in(&material->desc, which)->texture = prefab->textures[texture];
        if (model->textures[texture].use == GLTF_TEXTURE_GLOSSINESS)
            material->desc.roughness = 1; /* the map holds the factor */
    }
    material->emission_scale = 1;
    material->color_texture = model->materials[index].textures[GLTF_MAP_BASE_COLOR];
    const wold_result result =
        wold_material_create(prefab->renderer, &material->desc, &material->handle);
    material->desc.label = prefab->to.label; /* its own name goes with the model */
    return result;
}

static wold_result upload(wold_prefab *prefab, const wold_model *model)
{
    if (!copy_layout(prefab, model))
        return IO_OUT_OF_MEMORY(&prefab->to);
    for (uint32_t i = 0; i < model->geometry_count; i++)
        IO_TRY(upload_mesh(prefab, &model->geometries[i], &prefab->meshes[i]));
    for (uint32_t i = 0; i < model->texture_count; i++)
        IO_TRY(upload_texture(prefab, model, i));
    for (uint32_t i = 0; i < model->look_count; i++)
        IO_TRY(upload_material(prefab, model, model->looks[i].material));
    return WOLD_OK;
}

wold_result wold_prefab_create(wold_renderer *renderer, const wold_model *model, wold_log log,
                               wold_prefab **prefab)
{
    return wold_prefab_create_with(renderer, model, NULL, log, prefab);
}

wold_result wold_prefab_create_with(wold_renderer *renderer, const wold_model *model,
                                    const wold_prefab_desc *desc, wold_log log,
                                    wold_prefab **prefab)
{
    const io_reporter to = {log, model ? model->path : ""};
    if (!renderer || !model || !prefab)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the renderer, the model or the result's place is null");
    *prefab = NULL;
    wold_prefab_desc full = wold_prefab_defaults();
    IO_TRY(io_overlay_desc(&to, &full, desc, "wold_prefab_defaults"));
    *prefab = malloc(sizeof **prefab);
    if (!*prefab)
        return IO_OUT_OF_MEMORY(&to);
    **prefab = (wold_prefab){.to = to,
                             .renderer = renderer,
                             .compress_textures = full.compress_textures,
                             .first_free = GLTF_NONE};
    const wold_result result = upload(*prefab, model);
    if (result != WOLD_OK) {
        wold_prefab_destroy(*prefab);
        *prefab = NULL;
    }
    return result;
}

void wold_prefab_destroy(wold_prefab *prefab)
{
    if (!prefab)
        return;
    for (uint32_t i = 0; i < prefab->material_count; i++)
        if (prefab->materials[i].handle.generation != 0)
            wold_material_destroy(prefab->renderer, prefab->materials[i].handle);
    for (uint32_t i = 0; i < prefab->texture_count; i++) {
        if (prefab->textures[i].generation != 0)
            wold_texture_destroy(prefab->renderer, prefab->textures[i]);
        if (prefab->cut_outs[i].texture.generation != 0)
            wold_texture_destroy(prefab->renderer, prefab->cut_outs[i].texture);
        free(prefab->cut_outs[i].pixels);
    }
    for (uint32_t i = 0; i < prefab->mesh_count; i++)
        if (prefab->meshes[i].generation != 0)
            wold_mesh_destroy(prefab->renderer, prefab->meshes[i]);
    for (uint32_t i = 0; i < prefab->placed_count; i++) {
        free(prefab->placed[i].instances);
        free(prefab->placed[i].lights);
        free(prefab->placed[i].pose);
    }
    free(prefab->spare_pose);
    free(prefab->placed);
    gltf_pool_free(&prefab->pool);
    free(prefab);
}
