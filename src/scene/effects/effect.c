#include "scene/effects/effect.h"

#include "gpu/upload.h"

static wold_result check_assets(const wold_renderer *renderer, const char *label,
                                const effect_group *group)
{
    const wold_particle_look *look = &group->look;
    const char *reason = NULL;
    const wold_texture textures[] = {look->texture, look->normal_texture};
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        const texture_asset *asset =
            pool_find(&renderer->textures, textures[i].index, textures[i].generation);
        if (asset ? asset->stored.image.desc.format == VK_FORMAT_R16G16B16A16_SFLOAT
                  : textures[i].index || textures[i].generation)
            reason = "a texture of its look was destroyed, or is not of 8 bits";
    }
    const mesh_asset *mesh = pool_find(&renderer->meshes, look->mesh.index, look->mesh.generation);
    if (look->shape == WOLD_PARTICLE_MESH) {
        if (!mesh || mesh->topology != WOLD_TRIANGLES || mesh_is_decals(renderer, look->mesh.index))
            reason = "its look needs a mesh of triangles";
        if ((look->material.index || look->material.generation) &&
            !pool_find(&renderer->materials, look->material.index, look->material.generation))
            reason = "the material of its look was destroyed";
    }
    return reason ? command_refuse(&renderer->log, label, group->first_command, WOLD_PARTICLE_EMIT,
                                   reason)
                  : WOLD_OK;
}

static wold_result dress(wold_renderer *renderer, effect_group *group)
{
    wold_particle_look *look = &group->look;
    Look *row = &group->row.look;
    if (look->shape != WOLD_PARTICLE_MESH)
        TRY(picture_apply(renderer, look));
    else if (!look->material.generation)
        look->material.index = renderer->default_material;
    row->grid = (uvec2){look->columns, look->rows};
    if (look->normal_texture.generation)
        row->normal_image =
            texture_at(renderer, look->normal_texture.index)->stored.view.sampled_index;
    if (look->texture.generation) {
        const sampled_image *stored = &texture_at(renderer, look->texture.index)->stored;
        row->image = stored->view.sampled_index;
        row->frame_px = (float)stored->image.desc.width / (float)look->columns;
    }
    return WOLD_OK;
}

static wold_result upload(gpu_device *gpu, const effect_program *program, gpu_buffer *buffer)
{
    ParticleGroup rows[WOLD_MAX_PARTICLE_GROUPS];
    for (uint32_t i = 0; i < program->group_count; i++)
        rows[i] = program->groups[i].row;
    const size_t group_bytes = program->group_count * sizeof *rows;
    const size_t code_bytes = program->instructions.count * sizeof(Instruction);
    TRY(gpu_buffer_create(gpu, GPU_MEMORY_DEVICE, group_bytes + code_bytes, buffer));
    TRY(gpu_upload_buffer(gpu, buffer, 0, rows, group_bytes));
    return gpu_upload_buffer(gpu, buffer, group_bytes, program->instructions.items, code_bytes);
}

static wold_result build(wold_renderer *renderer, const wold_effect_desc *desc, effect_asset *asset)
{
    effect_program *program = &asset->program;
    TRY(program_compile(&renderer->log, desc, program));
    for (uint32_t i = 0; i < program->group_count; i++) {
        TRY(check_assets(renderer, desc->label, &program->groups[i]));
        TRY(dress(renderer, &program->groups[i]));
    }
    if (!pool_reserve(&renderer->effects))
        return report_no_memory(&renderer->log);
    return upload(&renderer->gpu, program, &asset->buffer);
}

static void hold_look(wold_renderer *renderer, const wold_particle_look *look)
{
    if (look->texture.generation)
        pool_hold(&renderer->textures, look->texture.index);
    if (look->normal_texture.generation)
        pool_hold(&renderer->textures, look->normal_texture.index);
    if (look->shape == WOLD_PARTICLE_MESH) {
        pool_hold(&renderer->meshes, look->mesh.index);
        pool_hold(&renderer->materials, look->material.index);
    }
}

static void drop_look(wold_renderer *renderer, const wold_particle_look *look)
{
    if (look->texture.generation)
        texture_drop(renderer, look->texture.index);
    if (look->normal_texture.generation)
        texture_drop(renderer, look->normal_texture.index);
    if (look->shape == WOLD_PARTICLE_MESH) {
        mesh_drop(renderer, look->mesh.index);
        material_drop(renderer, look->material.index);
    }
}

wold_result wold_effect_create(wold_renderer *renderer, const wold_effect_desc *desc,
                               wold_effect *effect)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!effect)
        return report_null(&renderer->log, "the place for the new effect");
    *effect = (wold_effect){0};
    effect_asset asset = {0};
    const wold_result result = build(renderer, desc, &asset);
    array_free(&asset.program.instructions);
    if (result != WOLD_OK) {
        gpu_buffer_release(&renderer->gpu, &asset.buffer);
        return result;
    }
    for (uint32_t i = 0; i < asset.program.group_count; i++)
        hold_look(renderer, &asset.program.groups[i].look);
    *(effect_asset *)pool_add(&renderer->effects, &effect->index, &effect->generation) = asset;
    return WOLD_OK;
}

void effect_drop(wold_renderer *renderer, uint32_t index)
{
    if (!pool_drop(&renderer->effects, index))
        return;
    effect_asset *asset = pool_at(&renderer->effects, index);
    for (uint32_t i = 0; i < asset->program.group_count; i++)
        drop_look(renderer, &asset->program.groups[i].look);
    gpu_buffer_release(&renderer->gpu, &asset->buffer);
}

wold_result wold_effect_destroy(wold_renderer *renderer, wold_effect effect)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!pool_find(&renderer->effects, effect.index, effect.generation))
        return report_stale(&renderer->log, NULL, "effect");
    pool_expire(&renderer->effects, effect.index);
    effect_drop(renderer, effect.index);
    return WOLD_OK;
}

void effects_free(wold_renderer *renderer)
{
    for (uint32_t i = 0; i < renderer->effects.slots.count; i++)
        gpu_buffer_release(&renderer->gpu,
                           &((effect_asset *)pool_at(&renderer->effects, i))->buffer);
    pool_free(&renderer->effects);
}
