#include "base/maths.h"
#include "scene/scene.h"

#include <stdio.h>

static const struct {
    const char *name;
    size_t offset;
} map_fields[MAP_COUNT] = {
    [MAP_BASE_COLOR] = {"base_color_map", offsetof(wold_material_desc, base_color_map)},
    [MAP_METALLIC_ROUGHNESS] = {"metallic_roughness_map",
                                offsetof(wold_material_desc, metallic_roughness_map)},
    [MAP_NORMAL] = {"normal_map", offsetof(wold_material_desc, normal_map)},
    [MAP_OCCLUSION] = {"occlusion_map", offsetof(wold_material_desc, occlusion_map)},
    [MAP_EMISSIVE] = {"emissive_map", offsetof(wold_material_desc, emissive_map)},
    [MAP_SPECULAR] = {"specular_map", offsetof(wold_material_desc, specular_map)},
    [MAP_SPECULAR_COLOR] = {"specular_color_map", offsetof(wold_material_desc, specular_color_map)},
};

/* Null if the material has no texture there. */
static const wold_map *map_in(const wold_material_desc *desc, uint32_t slot)
{
    const wold_map *map = (const wold_map *)((const char *)desc + map_fields[slot].offset);
    return map->texture.index || map->texture.generation ? map : NULL;
}

static wold_result check_map(const wold_renderer *renderer, const char *material, uint32_t slot,
                             const wold_map *map)
{
    char label[256];
    (void)snprintf(label, sizeof label, "%.200s%s%s", material ? material : "",
                   material ? ": " : "", map_fields[slot].name);
    const texture_asset *texture =
        pool_find(&renderer->textures, map->texture.index, map->texture.generation);
    if (!texture)
        return report_stale(&renderer->log, label, "texture");
    checker check = {&renderer->log, label, WOLD_OK};
    check_that(&check, texture->stored.image.desc.format != VK_FORMAT_R16G16B16A16_SFLOAT,
               "a material takes 8-bit textures; float ones are for panoramas");
    check_range(&check, "uv_set", map->uv_set, 0, 1);
    check_range(&check, "wrap_u", map->wrap_u, 0, WOLD_WRAP_MIRROR);
    check_range(&check, "wrap_v", map->wrap_v, 0, WOLD_WRAP_MIRROR);
    check_range(&check, "mag_filter", map->mag_filter, 0, WOLD_FILTER_NEAREST);
    check_range(&check, "min_filter", map->min_filter, 0, WOLD_FILTER_NEAREST);
    check_range(&check, "mip_filter", map->mip_filter, 0, WOLD_FILTER_NONE);
    check_floats(&check, "offset", map->offset, 2, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "scale", map->scale, 2, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "rotation_deg", map->rotation_deg, -HUGE_VALUE, HUGE_VALUE);
    return check.result;
}

static wold_result read_desc(const wold_renderer *renderer, const wold_material_desc *given,
                             wold_material_desc *desc)
{
    *desc = wold_material_defaults();
    TRY(desc_overlay(&renderer->log, desc, sizeof *desc, given));
    checker check = {&renderer->log, desc->label, WOLD_OK};
    check_floats(&check, "base_color", desc->base_color, 4, 0, 1);
    check_range(&check, "metallic", desc->metallic, 0, 1);
    check_range(&check, "roughness", desc->roughness, 0, 1);
    check_floats(&check, "emissive_nits", desc->emissive_nits, 3, 0, HUGE_VALUE);
    check_range(&check, "specular", desc->specular, 0, 1);
    check_floats(&check, "specular_color", desc->specular_color, 3, 0, HUGE_VALUE);
    if (desc->ior != 0)
        check_range(&check, "ior", desc->ior, 1, HUGE_VALUE);
    check_range(&check, "normal_scale", desc->normal_scale, -HUGE_VALUE, HUGE_VALUE);
    check_range(&check, "occlusion_strength", desc->occlusion_strength, 0, 1);
    check_range(&check, "translucency", desc->translucency, 0, 1);
    check_range(&check, "alpha_mode", desc->alpha_mode, 0, WOLD_ALPHA_BLEND);
    check_range(&check, "alpha_cutoff", desc->alpha_cutoff, 0, HUGE_VALUE);
    TRY(check.result);
    for (uint32_t slot = 0; slot < MAP_COUNT; slot++)
        if (map_in(desc, slot))
            TRY(check_map(renderer, desc->label, slot, map_in(desc, slot)));
    return WOLD_OK;
}

static Map pack_map(wold_renderer *renderer, const wold_map *map)
{
    const texture_asset *texture = pool_at(&renderer->textures, map->texture.index);
    const bool transformed = map->offset[0] != 0 || map->offset[1] != 0 || map->rotation_deg != 0 ||
                             map->scale[0] != 1 || map->scale[1] != 1;
    const float c = (float)cos(radians(map->rotation_deg));
    const float s = (float)sin(radians(map->rotation_deg));
    return (Map){
        .source = texture->stored.view.sampled_index |
                  sampler_kind_of(&renderer->samplers, map) << MAP_SAMPLER_SHIFT |
                  (map->uv_set ? MAP_SECOND_UV : 0) | (transformed ? MAP_TRANSFORMED : 0),
        .u_from_uv1 = {c * map->scale[0], s * map->scale[1], map->offset[0]},
        .v_from_uv1 = {-s * map->scale[0], c * map->scale[1], map->offset[1]},
    };
}

static uint32_t flags_of(const wold_material_desc *desc)
{
    const float *tint = desc->specular_color;
    const bool own_specular = desc->ior != 1.5F || desc->specular != 1 || tint[0] != 1 ||
                              tint[1] != 1 || tint[2] != 1 || map_in(desc, MAP_SPECULAR) ||
                              map_in(desc, MAP_SPECULAR_COLOR);
    const bool emits = luminance_of(dvec3_of_floats(desc->emissive_nits)) > 0;
    return (desc->alpha_mode == WOLD_ALPHA_MASK ? MATERIAL_MASKED : 0) |
           (desc->alpha_mode == WOLD_ALPHA_BLEND ? MATERIAL_BLENDED : 0) |
           (desc->double_sided ? MATERIAL_DOUBLE_SIDED : 0) | (desc->unlit ? MATERIAL_UNLIT : 0) |
           (emits ? MATERIAL_EMITS : 0) | (own_specular ? MATERIAL_OWN_SPECULAR : 0);
}

/* Fills the material's row, and takes a use of each of its textures. */
static void write_material(wold_renderer *renderer, uint32_t index, const wold_material_desc *desc)
{
    const double amplitude = (desc->ior - 1.0) / (desc->ior + 1.0);
    const float *color = desc->base_color;
    material_asset *asset = pool_at(&renderer->materials, index);
    Material *row = gpu_table_edit(&renderer->material_table, index);
    *row = (Material){
        .flags = flags_of(desc),
        .base_color = {color[0], color[1], color[2], color[3]},
        .metallic = desc->metallic,
        .roughness = desc->roughness,
        .emissive_nits = vec3_of(dvec3_of_floats(desc->emissive_nits)),
        .reflectance =
            vec3_of(dvec3_scale(dvec3_of_floats(desc->specular_color), amplitude * amplitude)),
        .specular = desc->specular,
        .normal_scale = desc->normal_scale,
        .occlusion_strength = desc->occlusion_strength,
        .alpha_cutoff = desc->alpha_cutoff,
        .translucency = desc->translucency,
    };
    renderer->has_translucency |= desc->translucency > 0;
    for (uint32_t slot = 0; slot < MAP_COUNT; slot++) {
        const wold_map *map = map_in(desc, slot);
        asset->textures[slot] = map ? map->texture.index : POOL_NO_SLOT;
        if (!map)
            continue;
        pool_hold(&renderer->textures, map->texture.index);
        row->maps[slot] = pack_map(renderer, map);
        row->flags |= 1U << slot;
    }
}

static void drop_textures(wold_renderer *renderer, const material_asset *asset)
{
    for (uint32_t slot = 0; slot < MAP_COUNT; slot++)
        if (asset->textures[slot] != POOL_NO_SLOT)
            texture_drop(renderer, asset->textures[slot]);
}

wold_result wold_material_create(wold_renderer *renderer, const wold_material_desc *desc,
                                 wold_material *material)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!material)
        return report_null(&renderer->log, "the place for the new material");
    *material = (wold_material){0};
    wold_material_desc full;
    TRY(read_desc(renderer, desc, &full));
    if (!pool_reserve(&renderer->materials) ||
        !gpu_table_reserve(&renderer->material_table, renderer->materials.slots.count))
        return report_no_memory(&renderer->log);
    pool_add(&renderer->materials, &material->index, &material->generation);
    write_material(renderer, material->index, &full);
    return WOLD_OK;
}

/* A hash of all that decides where its surfaces are present. */
static uint64_t coverage_of(const Material *row)
{
    const uint32_t modes =
        row->flags & (MATERIAL_MASKED | MATERIAL_BLENDED | MATERIAL_DOUBLE_SIDED);
    if (!(modes & (MATERIAL_MASKED | MATERIAL_BLENDED)))
        return modes;
    const float alphas[] = {row->base_color.w, row->alpha_cutoff};
    return hash_bytes(hash_bytes(HASH_START + modes, alphas, sizeof alphas),
                      &row->maps[MAP_BASE_COLOR], sizeof(Map));
}

wold_result wold_material_set(wold_renderer *renderer, wold_material material,
                              const wold_material_desc *desc)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    wold_material_desc full;
    TRY(read_desc(renderer, desc, &full));
    const material_asset *asset =
        pool_find(&renderer->materials, material.index, material.generation);
    if (!asset)
        return report_stale(&renderer->log, full.label, "material");

    const Material *row = gpu_table_at(&renderer->material_table, material.index);
    const Material old_row = *row;
    const material_asset old = *asset;
    write_material(renderer, material.index, &full);
    drop_textures(renderer, &old);
    if (coverage_of(&old_row) != coverage_of(row))
        for (wold_scene *scene = renderer->scenes; scene; scene = scene->next)
            instances_follow_material(scene, material.index);
    return WOLD_OK;
}

void material_drop(wold_renderer *renderer, uint32_t index)
{
    if (pool_drop(&renderer->materials, index))
        drop_textures(renderer, pool_at(&renderer->materials, index));
}

wold_result wold_material_destroy(wold_renderer *renderer, wold_material material)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!pool_find(&renderer->materials, material.index, material.generation))
        return report_stale(&renderer->log, NULL, "material");
    pool_expire(&renderer->materials, material.index);
    material_drop(renderer, material.index);
    return WOLD_OK;
}
