#include "scene/assets.h"

#include "scene/effects/effect.h"
#include "scene/mesh_copy.h"

wold_result assets_create(wold_renderer *renderer)
{
    renderer->textures = POOL_OF(texture_asset);
    renderer->meshes = POOL_OF(mesh_asset);
    renderer->materials = POOL_OF(material_asset);
    renderer->effects = POOL_OF(effect_asset);
    renderer->mesh_table = GPU_TABLE_OF(Mesh);
    renderer->material_table = GPU_TABLE_OF(Material);
    TRY(geometry_pool_create(&renderer->gpu, &renderer->geometry));

    const wold_material_desc plain = wold_material_defaults();
    wold_material material;
    TRY(wold_material_create(renderer, &plain, &material));
    /* The renderer keeps the handle's use, but no handle can reach the material. */
    pool_expire(&renderer->materials, material.index);
    renderer->default_material = material.index;
    return WOLD_OK;
}

void assets_destroy(wold_renderer *renderer)
{
    gpu_device *gpu = &renderer->gpu;
    for (uint32_t i = 0; i < renderer->textures.slots.count; i++)
        sampled_image_release(gpu, &((texture_asset *)pool_at(&renderer->textures, i))->stored);
    for (uint32_t i = 0; i < renderer->meshes.slots.count; i++) {
        const mesh_asset *mesh = pool_at(&renderer->meshes, i);
        rig_destroy(mesh->rig);
        mesh_copy_destroy(mesh->copy);
    }
    effects_free(renderer);
    pool_free(&renderer->textures);
    pool_free(&renderer->meshes);
    pool_free(&renderer->materials);
    gpu_table_free(gpu, &renderer->mesh_table);
    gpu_table_free(gpu, &renderer->material_table);
    geometry_pool_destroy(gpu, &renderer->geometry);
}

wold_result assets_upload(wold_renderer *renderer)
{
    TRY(gpu_table_upload(&renderer->gpu, &renderer->mesh_table));
    return gpu_table_upload(&renderer->gpu, &renderer->material_table);
}
