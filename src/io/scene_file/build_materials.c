/* From `materials` to textures and materials on a device. */
#include "io/scene_file/builder.h"
#include "io/scene_file/name_index.h"

wold_result builder_make_texture(builder *build, const wold_texture_desc *desc,
                                 wold_texture *texture)
{
    IO_TRY(wold_texture_create(build->renderer, desc, texture));
    build->textures[build->texture_count++] = *texture;
    return WOLD_OK;
}

/* Maps share a texture if they read the same image in the same way. */
static wold_result get_texture(builder *build, uint32_t image_index, wold_texture_desc desc,
                               wold_texture *texture)
{
    char name[64];
    snprintf(name, sizeof name, "%u %d %d %d %a", image_index, (int)desc.format,
             (int)desc.compression, (int)desc.alpha_mode, (double)desc.alpha_cutoff);
    uint32_t index = name_index_find(build->texture_index, name);
    if (index == SCENE_NONE) {
        index = build->texture_count;
        IO_TRY(builder_make_texture(build, &desc, texture));
        IO_TRY(name_index_add(build->file, build->texture_index, name, index));
    }
    *texture = build->textures[index];
    return WOLD_OK;
}

static wold_result make_map(builder *build, const material_settings *material, map_slot slot,
                            uint32_t image_index, wold_map *map)
{
    const map_settings *settings = &material->maps[slot];
    wold_texture_desc desc = wold_texture_of_image(build->file->images[image_index]);
    desc.label = settings->file;
    if (build->file->settings.quality.compress_textures)
        desc.compression = slot == MAP_NORMAL || slot == MAP_CLEARCOAT_NORMAL
                               ? WOLD_COMPRESS_NORMALS
                               : WOLD_COMPRESS_RGBA;
    /* Sheen's roughness is in alpha, which is linear in both kinds, so its maps can be one. */
    const bool is_color = slot == MAP_BASE_COLOR || slot == MAP_EMISSIVE ||
                          slot == MAP_SPECULAR_COLOR || slot == MAP_SHEEN_COLOR ||
                          slot == MAP_SHEEN_ROUGHNESS;
    desc.format = is_color ? WOLD_TEXTURE_SRGB8 : WOLD_TEXTURE_LINEAR8;
    if (slot == MAP_BASE_COLOR)
        desc.alpha_mode = (wold_alpha_mode)material->alpha_mode;
    /* The test is of the texel's alpha times the material's. */
    if (desc.alpha_mode == WOLD_ALPHA_MASK)
        desc.alpha_cutoff = (float)fmin(material->alpha_cutoff / material->base_color[3], 1);
    IO_TRY(get_texture(build, image_index, desc, &map->texture));

    map->uv_set = (uint32_t)settings->uv_set;
    map->wrap_u = (wold_wrap)settings->wrap_u;
    map->wrap_v = (wold_wrap)settings->wrap_v;
    map->mag_filter = (wold_filter)settings->mag_filter;
    map->min_filter = (wold_filter)settings->min_filter;
    map->mip_filter = (wold_filter)settings->mip_filter;
    floats_of(map->offset, settings->offset, 2);
    floats_of(map->scale, settings->scale, 2);
    map->rotation_deg = (float)settings->rotation;
    return WOLD_OK;
}

static void set_extensions(wold_material_desc *desc, const material_settings *settings)
{
    desc->clearcoat = (float)settings->clearcoat;
    desc->clearcoat_roughness = (float)settings->clearcoat_roughness;
    desc->clearcoat_normal_scale = (float)settings->clearcoat_normal_scale;
    floats_of(desc->sheen_color, settings->sheen_color, 3);
    desc->sheen_roughness = (float)settings->sheen_roughness;
    desc->anisotropy = (float)settings->anisotropy;
    desc->anisotropy_rotation_deg = (float)settings->anisotropy_rotation;
    desc->iridescence = (float)settings->iridescence;
    desc->iridescence_ior = (float)settings->iridescence_ior;
    floats_of(desc->iridescence_thickness_nm, settings->iridescence_thickness, 2);
    desc->transmission = (float)settings->transmission;
    desc->thickness_m = (float)settings->thickness;
    floats_of(desc->attenuation_color, settings->attenuation_color, 3);
    desc->attenuation_distance_m = (float)settings->attenuation_distance;
}

static wold_result make_material(builder *build, uint32_t index)
{
    const setting_items *materials = &build->file->settings.materials;
    const material_settings *settings = (const material_settings *)materials->values + index;
    wold_material_desc desc = wold_material_defaults();
    desc.label = materials->names[index];
    floats_of(desc.base_color, settings->base_color, 4);
    floats_of(desc.emissive_nits, settings->emissive, 3);
    floats_of(desc.specular_color, settings->specular_color, 3);
    desc.metallic = (float)settings->metallic;
    desc.roughness = (float)settings->roughness;
    desc.specular = (float)settings->specular;
    desc.ior = (float)settings->ior;
    desc.normal_scale = (float)settings->normal_scale;
    desc.occlusion_strength = (float)settings->occlusion_strength;
    desc.alpha_mode = (wold_alpha_mode)settings->alpha_mode;
    desc.alpha_cutoff = (float)settings->alpha_cutoff;
    desc.double_sided = settings->double_sided;
    desc.translucency = (float)settings->translucency;
    desc.unlit = settings->unlit;
    desc.specular_antialiasing = settings->specular_antialiasing;
    set_extensions(&desc, settings);

    wold_map *const maps[MAP_SLOT_COUNT] = {
        [MAP_BASE_COLOR] = &desc.base_color_map,
        [MAP_METALLIC_ROUGHNESS] = &desc.metallic_roughness_map,
        [MAP_NORMAL] = &desc.normal_map,
        [MAP_OCCLUSION] = &desc.occlusion_map,
        [MAP_EMISSIVE] = &desc.emissive_map,
        [MAP_SPECULAR] = &desc.specular_map,
        [MAP_SPECULAR_COLOR] = &desc.specular_color_map,
        [MAP_CLEARCOAT] = &desc.clearcoat_map,
        [MAP_CLEARCOAT_ROUGHNESS] = &desc.clearcoat_roughness_map,
        [MAP_CLEARCOAT_NORMAL] = &desc.clearcoat_normal_map,
        [MAP_SHEEN_COLOR] = &desc.sheen_color_map,
        [MAP_SHEEN_ROUGHNESS] = &desc.sheen_roughness_map,
        [MAP_ANISOTROPY] = &desc.anisotropy_map,
        [MAP_IRIDESCENCE] = &desc.iridescence_map,
        [MAP_IRIDESCENCE_THICKNESS] = &desc.iridescence_thickness_map,
        [MAP_TRANSMISSION] = &desc.transmission_map,
        [MAP_THICKNESS] = &desc.thickness_map,
    };
    for (int slot = 0; slot < MAP_SLOT_COUNT; slot++) {
        const uint32_t image = build->file->material_images[index].of[slot];
        if (image != SCENE_NONE)
            IO_TRY(make_map(build, settings, (map_slot)slot, image, maps[slot]));
    }
    return wold_material_create(build->renderer, &desc, &build->materials[index]);
}

digest digest_material(digest sum, const wold_scene_file *file, const scene_object *object)
{
    sum = DIGEST_ADD(sum, file->settings.quality.compress_textures); /* a model's too */
    if (object->material == SCENE_NONE)
        return sum;
    /* Copied by bytes, so that its padding stays zero. */
    material_settings settings;
    memcpy(&settings, (const material_settings *)file->settings.materials.values + object->material,
           sizeof settings);
    for (int slot = 0; slot < MAP_SLOT_COUNT; slot++) {
        const uint32_t image = file->material_images[object->material].of[slot];
        sum = digest_address(sum, image == SCENE_NONE ? NULL : file->images[image]);
        settings.maps[slot].file = NULL;
    }
    return DIGEST_ADD(sum, settings);
}

wold_result builder_get_material(builder *build, const scene_object *object,
                                 wold_material *material)
{
    *material = (wold_material){0, 0};
    if (object->material == SCENE_NONE)
        return WOLD_OK;
    if (IS_NONE(build->materials[object->material]))
        IO_TRY(make_material(build, object->material));
    *material = build->materials[object->material];
    return WOLD_OK;
}
