#include "base/maths.h"
#include "scene/scene.h"

#include <stdio.h>

// clang-format off
#define FIELD(name) {#name, offsetof(wold_material_desc, name)}
// clang-format on

static const struct {
    const char *name;
    size_t offset;
} map_fields[MAP_COUNT] = {
    [MAP_BASE_COLOR] = FIELD(base_color_map),
    [MAP_METALLIC_ROUGHNESS] = FIELD(metallic_roughness_map),
    [MAP_NORMAL] = FIELD(normal_map),
    [MAP_OCCLUSION] = FIELD(occlusion_map),
    [MAP_EMISSIVE] = FIELD(emissive_map),
    [MAP_SPECULAR] = FIELD(specular_map),
    [MAP_SPECULAR_COLOR] = FIELD(specular_color_map),
    [MAP_COAT] = FIELD(clearcoat_map),
    [MAP_COAT_ROUGHNESS] = FIELD(clearcoat_roughness_map),
    [MAP_COAT_NORMAL] = FIELD(clearcoat_normal_map),
    [MAP_SHEEN_COLOR] = FIELD(sheen_color_map),
    [MAP_SHEEN_ROUGHNESS] = FIELD(sheen_roughness_map),
    [MAP_ANISOTROPY] = FIELD(anisotropy_map),
    [MAP_FILM] = FIELD(iridescence_map),
    [MAP_FILM_THICKNESS] = FIELD(iridescence_thickness_map),
    [MAP_TRANSMISSION] = FIELD(transmission_map),
    [MAP_THICKNESS] = FIELD(thickness_map),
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

static void check_extensions(checker *check, const wold_material_desc *desc)
{
    check_range(check, "clearcoat", desc->clearcoat, 0, 1);
    check_range(check, "clearcoat_roughness", desc->clearcoat_roughness, 0, 1);
    check_range(check, "clearcoat_normal_scale", desc->clearcoat_normal_scale, -HUGE_VALUE,
                HUGE_VALUE);
    check_floats(check, "sheen_color", desc->sheen_color, 3, 0, 1);
    check_range(check, "sheen_roughness", desc->sheen_roughness, 0, 1);
    check_range(check, "anisotropy", desc->anisotropy, 0, 1);
    check_range(check, "anisotropy_rotation_deg", desc->anisotropy_rotation_deg, -HUGE_VALUE,
                HUGE_VALUE);
    check_range(check, "iridescence", desc->iridescence, 0, 1);
    check_range(check, "iridescence_ior", desc->iridescence_ior, 1, HUGE_VALUE);
    check_floats(check, "iridescence_thickness_nm", desc->iridescence_thickness_nm, 2, 0,
                 HUGE_VALUE);
    check_range(check, "transmission", desc->transmission, 0, 1);
    check_range(check, "thickness_m", desc->thickness_m, 0, HUGE_VALUE);
    check_floats(check, "attenuation_color", desc->attenuation_color, 3, 0, 1);
    check_range(check, "attenuation_distance_m", desc->attenuation_distance_m, 0, HUGE_VALUE);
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
    check_extensions(&check, desc);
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
                  (map->uv_set ? MAP_SECOND_UV : 0) | (transformed ? MAP_TRANSFORMED : 0) |
                  (texture->two_channels ? MAP_TWO_CHANNELS : 0),
        .u_from_uv1 = {c * map->scale[0], s * map->scale[1], map->offset[0]},
        .v_from_uv1 = {-s * map->scale[0], c * map->scale[1], map->offset[1]},
    };
}

static bool is_glass(const wold_material_desc *desc)
{
    return desc->transmission > 0 && !desc->unlit &&
           (desc->metallic < 1 || map_in(desc, MAP_METALLIC_ROUGHNESS));
}

static uint32_t flags_of(const wold_material_desc *desc)
{
    const float *tint = desc->specular_color;
    const bool own_specular = desc->ior != 1.5F || desc->specular != 1 || tint[0] != 1 ||
                              tint[1] != 1 || tint[2] != 1 || map_in(desc, MAP_SPECULAR) ||
                              map_in(desc, MAP_SPECULAR_COLOR);
    const bool emits = luminance_of(dvec3_of_floats(desc->emissive_nits)) > 0;
    const bool layered = desc->clearcoat > 0 || desc->anisotropy > 0 || desc->iridescence > 0 ||
                         luminance_of(dvec3_of_floats(desc->sheen_color)) > 0;
    /* The front of a solid stands for the whole way through it. */
    const bool solid = is_glass(desc) && desc->thickness_m > 0;
    return (desc->alpha_mode == WOLD_ALPHA_MASK ? MATERIAL_MASKED : 0) |
           (desc->alpha_mode == WOLD_ALPHA_BLEND ? MATERIAL_BLENDED | MATERIAL_FADES : 0) |
           (is_glass(desc) ? MATERIAL_BLENDED | MATERIAL_GLASS : 0) |
           (layered ? MATERIAL_LAYERED : 0) |
           (desc->specular_antialiasing ? 0 : MATERIAL_SHARP_HIGHLIGHTS) |
           (desc->double_sided && !solid ? MATERIAL_DOUBLE_SIDED : 0) |
           (desc->unlit ? MATERIAL_UNLIT : 0) | (emits ? MATERIAL_EMITS : 0) |
           (own_specular ? MATERIAL_OWN_SPECULAR : 0);
}

static void write_layers(Material *row, const wold_material_desc *desc)
{
    /* Beyond these a film has no colours left, and its phase would overflow. */
    const float thickest_nm = 1e5F;
    const float densest = 100;
    const double turn = radians(desc->anisotropy_rotation_deg);
    row->coat = desc->clearcoat;
    row->coat_roughness = desc->clearcoat_roughness;
    row->coat_normal_scale = desc->clearcoat_normal_scale;
    row->sheen_color = vec3_of(dvec3_of_floats(desc->sheen_color));
    row->sheen_roughness = desc->sheen_roughness;
    row->anisotropy = desc->anisotropy;
    row->rough_way = (vec2){(float)cos(turn), (float)sin(turn)};
    row->film = desc->iridescence;
    row->film_ior = fminf(desc->iridescence_ior, densest);
    row->film_nm = (vec2){fminf(desc->iridescence_thickness_nm[0], thickest_nm),
                          fminf(desc->iridescence_thickness_nm[1], thickest_nm)};
}

/* Returns the share of white light that it lets through, by its factors alone. */
static double write_medium(Material *row, const wold_material_desc *desc)
{
    float absorption_per_m[3] = {0};
    float passed[3];
    for (size_t i = 0; i < 3; i++) {
        if (desc->attenuation_distance_m > 0)
            absorption_per_m[i] = -logf(fmaxf(desc->attenuation_color[i], 1e-30F)) /
                                  fmaxf(desc->attenuation_distance_m, 1e-9F);
        passed[i] = desc->base_color[i] * expf(-absorption_per_m[i] * desc->thickness_m);
    }
    row->transmission = desc->transmission;
    row->ior = desc->ior != 0 ? desc->ior : 1.5F;
    row->frost = desc->roughness * desc->roughness * fminf(row->ior - 1, 2);
    row->thickness_m = desc->thickness_m;
    row->absorption_per_m = vec3_of(dvec3_of_floats(absorption_per_m));
    return desc->transmission * luminance_of(dvec3_of_floats(passed)) *
           (map_in(desc, MAP_METALLIC_ROUGHNESS) ? 1 : 1 - desc->metallic);
}

/* A shadow is whole or absent, so it falls where at least half of the light is stopped. */
static float shadow_cutoff_of(const wold_material_desc *desc, double passed)
{
    if (passed > 0.5)
        return map_in(desc, MAP_TRANSMISSION) ? (float)(-0.5 / passed) : 2;
    if (desc->alpha_mode == WOLD_ALPHA_OPAQUE)
        return 0;
    return desc->alpha_mode == WOLD_ALPHA_MASK ? desc->alpha_cutoff : 0.5F;
}

/* `step` is 1 or -1. */
static void count_material(material_census *census, const Material *row, int step)
{
    census->translucent += row->translucency > 0 ? (uint32_t)step : 0;
    census->layered += row->flags & MATERIAL_LAYERED ? (uint32_t)step : 0;
    census->glass += row->flags & MATERIAL_GLASS ? (uint32_t)step : 0;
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
    write_layers(row, desc);
    row->shadow_cutoff = shadow_cutoff_of(desc, is_glass(desc) ? write_medium(row, desc) : 0);
    count_material(&renderer->census, row, 1);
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
    const float alphas[] = {row->base_color.w, row->shadow_cutoff};
    return hash_bytes(hash_bytes(HASH_START + modes, alphas, sizeof alphas),
                      &row->maps[row->shadow_cutoff < 0 ? MAP_TRANSMISSION : MAP_BASE_COLOR],
                      sizeof(Map));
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
    count_material(&renderer->census, &old_row, -1);
    drop_textures(renderer, &old);
    if (coverage_of(&old_row) != coverage_of(row))
        for (wold_scene *scene = renderer->scenes; scene; scene = scene->next)
            instances_follow_material(scene, material.index);
    return WOLD_OK;
}

void material_drop(wold_renderer *renderer, uint32_t index)
{
    if (!pool_drop(&renderer->materials, index))
        return;
    count_material(&renderer->census, gpu_table_at(&renderer->material_table, index), -1);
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
