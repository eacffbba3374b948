/* What a loaded model tells its user. */
#include "io/gltf/model.h"

#include <stdlib.h>

void wold_model_destroy(wold_model *model)
{
    if (!model)
        return;
    for (uint32_t i = 0; i < model->geometry_count; i++) {
        for (int stream = 0; stream < GLTF_STREAM_COUNT; stream++)
            free(model->geometries[i].streams[stream]);
        free(model->geometries[i].indices);
    }
    for (uint32_t i = 0; model->images && i < model->info.image_count; i++)
        wold_image_destroy(model->images[i].decoded);
    json_decref(model->dependencies);
    free(model->parts);
    free(model->looks);
    gltf_pool_free(&model->pool);
    free(model);
}

const gltf_scene *gltf_find_scene(const wold_model *model, uint32_t scene)
{
    if (model && scene == WOLD_MODEL_DEFAULT)
        scene = model->info.default_scene;
    return model && scene < model->info.scene_count ? &model->scenes[scene] : NULL;
}

const wold_model_info *wold_model_get_info(const wold_model *model)
{
    return model ? &model->info : NULL;
}

const wold_model_scene *wold_model_get_scene(const wold_model *model, uint32_t scene)
{
    const gltf_scene *found = gltf_find_scene(model, scene);
    return found ? &found->info : NULL;
}

const wold_model_camera *wold_model_get_camera(const wold_model *model, uint32_t scene,
                                               uint32_t index)
{
    const gltf_scene *found = gltf_find_scene(model, scene);
    return found && index < found->info.camera_count ? &found->cameras[index] : NULL;
}

const wold_light_desc *wold_model_get_light(const wold_model *model, uint32_t scene, uint32_t index)
{
    const gltf_scene *found = gltf_find_scene(model, scene);
    return found && index < found->info.light_count ? &found->lights[index] : NULL;
}

const char *wold_model_get_variant_name(const wold_model *model, uint32_t variant)
{
    return model && variant < model->info.variant_count ? model->variant_names[variant] : NULL;
}

const char *wold_model_get_dependency(const wold_model *model, uint32_t index)
{
    return model ? json_string_value(json_array_get(model->dependencies, index)) : NULL;
}

const char *wold_model_get_node_name(const wold_model *model, uint32_t node)
{
    return model && node < model->info.node_count ? model->node_names[node] : NULL;
}

const wold_model_clip *wold_model_get_clip(const wold_model *model, uint32_t clip)
{
    if (!model || !gltf_find_clip(&model->rig, clip))
        return NULL;
    return clip == WOLD_ALL_CLIPS ? &model->all_clips : &model->clips[clip];
}

uint32_t wold_model_find_clip(const wold_model *model, const char *name)
{
    for (uint32_t i = 0; model && name && i < model->info.animation_count; i++)
        if (strcmp(model->clips[i].name, name) == 0)
            return i;
    return WOLD_NOT_FOUND;
}

uint32_t wold_model_find_node(const wold_model *model, const char *name)
{
    for (uint32_t i = 0; model && name && i < model->info.node_count; i++)
        if (strcmp(model->node_names[i], name) == 0)
            return i;
    return WOLD_NOT_FOUND;
}
