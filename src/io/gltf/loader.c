/* Runs the steps of a load, and holds the helpers that they share. */
#include "io/gltf/loader.h"

#include <stdlib.h>

#include "io/gltf/buffers.h"

void gltf_out_of_memory(gltf_loader *loader)
{
    if (gltf_ok(loader))
        loader->result = IO_OUT_OF_MEMORY(&loader->to);
}

static void *checked(gltf_loader *loader, void *memory)
{
    if (!memory)
        gltf_out_of_memory(loader);
    return memory;
}

void *gltf_keep(gltf_loader *loader, size_t count, size_t size)
{
    gltf_pool *pool = &loader->model->pool;
    return gltf_ok(loader) ? checked(loader, gltf_pool_allocate(pool, count, size)) : NULL;
}

void *gltf_scratch(gltf_loader *loader, size_t count, size_t size)
{
    gltf_pool *pool = &loader->scratch;
    return gltf_ok(loader) ? checked(loader, gltf_pool_allocate(pool, count, size)) : NULL;
}

void *gltf_allocate(gltf_loader *loader, size_t count, size_t size)
{
    return gltf_ok(loader) ? checked(loader, calloc(count > 0 ? count : 1, size)) : NULL;
}

void *gltf_list_add(gltf_loader *loader, gltf_list *list, size_t size)
{
    if (!gltf_ok(loader))
        return NULL;
    if (list->count == list->capacity) {
        const uint32_t capacity = list->capacity * 2 + 4;
        void *items = checked(loader, realloc(list->items, capacity * size));
        if (!items)
            return NULL;
        list->items = items;
        list->capacity = capacity;
    }
    return memset((char *)list->items + list->count++ * size, 0, size);
}

void *gltf_keep_list(gltf_loader *loader, gltf_list *list, size_t size, uint32_t *count)
{
    void *kept = gltf_keep(loader, list->count, size);
    if (kept && list->count > 0)
        memcpy(kept, list->items, list->count * size);
    *count = kept ? list->count : 0;
    free(list->items);
    *list = (gltf_list){0};
    return kept;
}

const char *gltf_keep_text(gltf_loader *loader, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? gltf_keep(loader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

uint32_t gltf_intern(gltf_loader *loader, json_t *table, const char *key, uint32_t next)
{
    const json_t *known = json_object_get(table, key);
    if (known)
        return (uint32_t)json_integer_value(known);
    if (json_object_set_new_nocheck(table, key, json_integer(next)) != 0)
        gltf_out_of_memory(loader);
    return next;
}

static void finish(gltf_loader *loader)
{
    gltf_free_buffers(loader);
    for (uint32_t i = 0; loader->scene_nodes && i < loader->model->info.scene_count; i++)
        free(loader->scene_nodes[i].items);
    free(loader->plans.items);
    free(loader->vertex_map);
    free(loader->file.data);
    json_decref(loader->root.json);
    gltf_pool_free(&loader->scratch);
}

wold_result wold_model_load(const char *path, wold_log log, wold_model **model)
{
    static void (*const steps[])(gltf_loader *) = {gltf_read_container,
                                                   gltf_read_buffers,
                                                   gltf_read_accessors,
                                                   gltf_read_materials,
                                                   gltf_read_nodes,
                                                   gltf_read_scenes,
                                                   gltf_plan_meshes,
                                                   gltf_read_skins,
                                                   gltf_read_morph_weights,
                                                   gltf_read_clips,
                                                   gltf_place_cameras_and_lights,
                                                   gltf_place_meshes,
                                                   gltf_decode_geometries,
                                                   gltf_pose_parts,
                                                   gltf_measure_scenes,
                                                   gltf_decode_images};

    gltf_loader loader = {.to = {log, path}};
    loader.root.loader = &loader;
    if (!path || !model)
        return IO_FAIL(&loader.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the path or the result's place is null");
    *model = NULL;
    loader.model = calloc(1, sizeof *loader.model);
    if (!loader.model)
        return IO_OUT_OF_MEMORY(&loader.to);
    loader.model->info.struct_size = sizeof loader.model->info;
    loader.model->path = gltf_keep_text(&loader, path);

    for (size_t i = 0; i < sizeof steps / sizeof *steps && gltf_ok(&loader); i++)
        steps[i](&loader);
    finish(&loader);
    if (gltf_ok(&loader))
        *model = loader.model;
    else
        wold_model_destroy(loader.model);
    return loader.result;
}
