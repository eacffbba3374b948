/* Materials, and the textures and samplers that their maps name. */
#include <math.h>

#include "io/gltf/loader.h"

enum {
    SAMPLER_NEAREST = 9728,
    SAMPLER_LINEAR = 9729,
    SAMPLER_NEAREST_MIPMAP_NEAREST = 9984,
    SAMPLER_LINEAR_MIPMAP_NEAREST = 9985,
    SAMPLER_NEAREST_MIPMAP_LINEAR = 9986,
    SAMPLER_CLAMP_TO_EDGE = 33071,
    SAMPLER_MIRRORED_REPEAT = 33648
};

typedef struct material_reader {
    gltf_loader *loader;
    json_t *known_textures;
    gltf_material *material;
} material_reader;

static wold_wrap read_wrap(const gltf_value *sampler, const char *key)
{
    const uint64_t wrap = gltf_whole(sampler, key, 0);
    if (wrap == SAMPLER_CLAMP_TO_EDGE)
        return WOLD_WRAP_CLAMP;
    return wrap == SAMPLER_MIRRORED_REPEAT ? WOLD_WRAP_MIRROR : WOLD_WRAP_REPEAT;
}

static void read_sampler(const gltf_value *texture, wold_map *map)
{
    const gltf_value sampler =
        gltf_item(&texture->loader->root, "samplers", gltf_index(texture, "sampler", "samplers"));
    map->wrap_u = read_wrap(&sampler, "wrapS");
    map->wrap_v = read_wrap(&sampler, "wrapT");
    if (gltf_whole(&sampler, "magFilter", 0) == SAMPLER_NEAREST)
        map->mag_filter = WOLD_FILTER_NEAREST;
    const uint64_t min = gltf_whole(&sampler, "minFilter", 0);
    if (min == SAMPLER_NEAREST || min == SAMPLER_NEAREST_MIPMAP_NEAREST ||
        min == SAMPLER_NEAREST_MIPMAP_LINEAR)
        map->min_filter = WOLD_FILTER_NEAREST;
    if (min == SAMPLER_NEAREST_MIPMAP_NEAREST || min == SAMPLER_LINEAR_MIPMAP_NEAREST)
        map->mip_filter = WOLD_FILTER_NEAREST;
    if (min == SAMPLER_NEAREST || min == SAMPLER_LINEAR)
        map->mip_filter = WOLD_FILTER_NONE;
}

/* Leaves the file's own number in `uv_set`, for assign_uv_sets to change. */
static void read_coordinates(const gltf_value *reference, wold_map *map)
{
    const gltf_value transform = gltf_extension(reference, "KHR_texture_transform");
    const uint64_t set = gltf_whole(&transform, "texCoord", gltf_whole(reference, "texCoord", 0));
    map->uv_set = set < INT32_MAX ? (uint32_t)set : INT32_MAX;
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(&transform, "offset", 2, offset);
    gltf_numbers(&transform, "scale", 2, scale);
    for (int i = 0; i < 2; i++) {
        if (fmax(fabs(offset[i]), fabs(scale[i])) > GLTF_LARGEST)
            gltf_fail(&transform, WOLD_DIAGNOSTIC_BAD_VALUE, "has an offset or scale beyond %g",
                      (double)GLTF_LARGEST);
        map->offset[i] = (float)offset[i];
        map->scale[i] = (float)scale[i];
    }
    map->rotation_deg =
        (float)fmod(gltf_number(&transform, "rotation", 0) * GLTF_DEGREES_PER_RADIAN, 360);
}

static uint32_t share_texture(material_reader *reader, const gltf_texture *texture)
{
    wold_model *model = reader->loader->model;
    char key[128];
    (void)snprintf(key, sizeof key, "%u %u %d %d %a %a", texture->image, texture->fallback_image,
                   (int)texture->use, (int)texture->alpha_mode, (double)texture->alpha_cutoff,
                   (double)texture->glossiness);
    const uint32_t index =
        gltf_intern(reader->loader, reader->known_textures, key, model->texture_count);
    if (index == model->texture_count)
        model->textures[model->texture_count++] = *texture;
    return index;
}

static void read_map(material_reader *reader, const gltf_value *owner, const char *key,
                     gltf_map which, gltf_texture texture)
{
    const gltf_value reference = gltf_object(owner, key);
    if (!reference.json)
        return;
    gltf_require(&reference, "index");
    const gltf_value item =
        gltf_item(&reader->loader->root, "textures", gltf_index(&reference, "index", "textures"));
    const gltf_value dds = gltf_extension(&item, "MSFT_texture_dds");
    const gltf_value webp = gltf_extension(&item, "EXT_texture_webp");
    const gltf_value *const best_first[] = {&dds, &webp, &item};
    texture.image = texture.fallback_image = GLTF_NONE;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t source = gltf_index(best_first[i], "source", "images");
        if (texture.image == GLTF_NONE)
            texture.image = source;
        else if (source != GLTF_NONE)
            texture.fallback_image = source;
    }
    if (texture.image == GLTF_NONE) {
        gltf_warn(&item, WOLD_DIAGNOSTIC_TEXTURE_MISSING,
                  "has no source that Wold reads, and is left out");
        return;
    }
    wold_map *map = gltf_map_in(&reader->material->desc, (int)which);
    read_sampler(&item, map);
    read_coordinates(&reference, map);
    reader->material->textures[which] = share_texture(reader, &texture);
}

static const gltf_texture color_texture = {.use = GLTF_TEXTURE_COLOR};
static const gltf_texture data_texture = {.use = GLTF_TEXTURE_DATA};
static const gltf_texture normal_texture = {.use = GLTF_TEXTURE_NORMALS};

static void read_base_color(material_reader *reader, const gltf_value *owner,
                            const char *factor_key, const char *texture_key)
{
    wold_material_desc *desc = &reader->material->desc;
    gltf_factors(owner, factor_key, 4, 1, desc->base_color);
    gltf_texture texture = color_texture;
    texture.alpha_mode = desc->alpha_mode;
    /* The mips must keep the coverage of the test as it falls on the texture's own alpha. */
    if (desc->alpha_mode == WOLD_ALPHA_MASK)
        texture.alpha_cutoff =
            desc->alpha_cutoff < desc->base_color[3] ? desc->alpha_cutoff / desc->base_color[3] : 1;
    read_map(reader, owner, texture_key, GLTF_MAP_BASE_COLOR, texture);
}

static void read_metallic_roughness(material_reader *reader, const gltf_value *item,
                                    const gltf_value *pbr)
{
    wold_material_desc *desc = &reader->material->desc;
    desc->metallic = gltf_factor(pbr, "metallicFactor", 1, 0, 1);
    desc->roughness = gltf_factor(pbr, "roughnessFactor", 1, 0, 1);
    read_map(reader, pbr, "metallicRoughnessTexture", GLTF_MAP_METALLIC_ROUGHNESS, data_texture);

    const gltf_value specular = gltf_extension(item, "KHR_materials_specular");
    desc->specular = gltf_factor(&specular, "specularFactor", 1, 0, 1);
    gltf_factors(&specular, "specularColorFactor", 3, GLTF_LARGEST, desc->specular_color);
    read_map(reader, &specular, "specularTexture", GLTF_MAP_SPECULAR, data_texture);
    read_map(reader, &specular, "specularColorTexture", GLTF_MAP_SPECULAR_COLOR, color_texture);

    const gltf_value ior = gltf_extension(item, "KHR_materials_ior");
    const bool is_zero = gltf_number(&ior, "ior", desc->ior) == 0;
    desc->ior = is_zero ? 0 : gltf_factor(&ior, "ior", desc->ior, 1, GLTF_LARGEST);
}

/* An ior of 0 makes the specular colour the reflectance itself, which is this model exactly. */
static void read_specular_glossiness(material_reader *reader, const gltf_value *extension)
{
    wold_material_desc *desc = &reader->material->desc;
    read_base_color(reader, extension, "diffuseFactor", "diffuseTexture");
    desc->metallic = 0;
    desc->ior = 0;
    gltf_factors(extension, "specularFactor", 3, 1, desc->specular_color);
    gltf_texture roughness = {.use = GLTF_TEXTURE_GLOSSINESS};
    roughness.glossiness = gltf_factor(extension, "glossinessFactor", 1, 0, 1);
    const char *key = "specularGlossinessTexture";
    read_map(reader, extension, key, GLTF_MAP_SPECULAR_COLOR, color_texture);
    if (reader->material->textures[GLTF_MAP_SPECULAR_COLOR] != GLTF_NONE)
        read_map(reader, extension, key, GLTF_MAP_METALLIC_ROUGHNESS, roughness);
    desc->roughness = 1 - roughness.glossiness; /* a prefab sets 1 once it has made the map */
}

static void read_shared_maps(material_reader *reader, const gltf_value *item)
{
    wold_material_desc *desc = &reader->material->desc;
    const gltf_value normal = gltf_object(item, "normalTexture");
    desc->normal_scale = gltf_factor(&normal, "scale", 1, -GLTF_LARGEST, GLTF_LARGEST);
    read_map(reader, item, "normalTexture", GLTF_MAP_NORMAL, normal_texture);

    const gltf_value occlusion = gltf_object(item, "occlusionTexture");
    desc->occlusion_strength = gltf_factor(&occlusion, "strength", 1, 0, 1);
    read_map(reader, item, "occlusionTexture", GLTF_MAP_OCCLUSION, data_texture);

    const gltf_value extension = gltf_extension(item, "KHR_materials_emissive_strength");
    const float strength = gltf_factor(&extension, "emissiveStrength", 1, 0, GLTF_LARGEST);
    gltf_factors(item, "emissiveFactor", 3, GLTF_LARGEST, desc->emissive_nits);
    for (int i = 0; i < 3; i++)
        desc->emissive_nits[i] = fminf(desc->emissive_nits[i] * strength, GLTF_LARGEST);
    read_map(reader, item, "emissiveTexture", GLTF_MAP_EMISSIVE, color_texture);
}

static void read_clearcoat(material_reader *reader, const gltf_value *item)
{
    wold_material_desc *desc = &reader->material->desc;
    const gltf_value coat = gltf_extension(item, "KHR_materials_clearcoat");
    const gltf_value normal = gltf_object(&coat, "clearcoatNormalTexture");
    desc->clearcoat = gltf_factor(&coat, "clearcoatFactor", 0, 0, 1);
    desc->clearcoat_roughness = gltf_factor(&coat, "clearcoatRoughnessFactor", 0, 0, 1);
    desc->clearcoat_normal_scale = gltf_factor(&normal, "scale", 1, -GLTF_LARGEST, GLTF_LARGEST);
    read_map(reader, &coat, "clearcoatTexture", GLTF_MAP_CLEARCOAT, data_texture);
    read_map(reader, &coat, "clearcoatRoughnessTexture", GLTF_MAP_CLEARCOAT_ROUGHNESS,
             data_texture);
    read_map(reader, &coat, "clearcoatNormalTexture", GLTF_MAP_CLEARCOAT_NORMAL, normal_texture);
}

static void read_sheen(material_reader *reader, const gltf_value *item)
{
    wold_material_desc *desc = &reader->material->desc;
    const gltf_value sheen = gltf_extension(item, "KHR_materials_sheen");
    gltf_factors(&sheen, "sheenColorFactor", 3, 1, desc->sheen_color);
    desc->sheen_roughness = gltf_factor(&sheen, "sheenRoughnessFactor", 0, 0, 1);
    read_map(reader, &sheen, "sheenColorTexture", GLTF_MAP_SHEEN_COLOR, color_texture);
    /* Alpha is linear in both kinds, and this way the two maps can share one texture. */
    read_map(reader, &sheen, "sheenRoughnessTexture", GLTF_MAP_SHEEN_ROUGHNESS, color_texture);
}

static void read_anisotropy(material_reader *reader, const gltf_value *item)
{
    wold_material_desc *desc = &reader->material->desc;
    const gltf_value grain = gltf_extension(item, "KHR_materials_anisotropy");
    desc->anisotropy = gltf_factor(&grain, "anisotropyStrength", 0, 0, 1);
    desc->anisotropy_rotation_deg =
        (float)fmod(gltf_number(&grain, "anisotropyRotation", 0) * GLTF_DEGREES_PER_RADIAN, 360);
    read_map(reader, &grain, "anisotropyTexture", GLTF_MAP_ANISOTROPY, data_texture);
}

static void read_iridescence(material_reader *reader, const gltf_value *item)
{
    wold_material_desc *desc = &reader->material->desc;
    const gltf_value film = gltf_extension(item, "KHR_materials_iridescence");
    float *ends_nm = desc->iridescence_thickness_nm;
    desc->iridescence = gltf_factor(&film, "iridescenceFactor", 0, 0, 1);
    desc->iridescence_ior =
        gltf_factor(&film, "iridescenceIor", desc->iridescence_ior, 1, GLTF_LARGEST);
    ends_nm[0] = gltf_factor(&film, "iridescenceThicknessMinimum", ends_nm[0], 0, GLTF_LARGEST);
    ends_nm[1] = gltf_factor(&film, "iridescenceThicknessMaximum", ends_nm[1], 0, GLTF_LARGEST);
    read_map(reader, &film, "iridescenceTexture", GLTF_MAP_IRIDESCENCE, data_texture);
    read_map(reader, &film, "iridescenceThicknessTexture", GLTF_MAP_IRIDESCENCE_THICKNESS,
             data_texture);
}

static void read_glass(material_reader *reader, const gltf_value *item)
{
    wold_material_desc *desc = &reader->material->desc;
    const gltf_value glass = gltf_extension(item, "KHR_materials_transmission");
    desc->transmission = gltf_factor(&glass, "transmissionFactor", 0, 0, 1);
    read_map(reader, &glass, "transmissionTexture", GLTF_MAP_TRANSMISSION, data_texture);

    const gltf_value volume = gltf_extension(item, "KHR_materials_volume");
    desc->thickness_m = gltf_factor(&volume, "thicknessFactor", 0, 0, GLTF_LARGEST);
    gltf_factors(&volume, "attenuationColor", 3, 1, desc->attenuation_color);
    /* Exporters write the largest float for "no absorption". */
    desc->attenuation_distance_m =
        gltf_number(&volume, "attenuationDistance", 0) < GLTF_LARGEST
            ? gltf_factor(&volume, "attenuationDistance", 0, 0, GLTF_LARGEST)
            : 0;
    read_map(reader, &volume, "thicknessTexture", GLTF_MAP_THICKNESS, data_texture);
}

static void read_alpha(const gltf_value *item, wold_material_desc *desc)
{
    const char *mode = gltf_text(item, "alphaMode", "OPAQUE");
    if (strcmp(mode, "MASK") == 0) {
        desc->alpha_mode = WOLD_ALPHA_MASK;
        desc->alpha_cutoff = gltf_factor(item, "alphaCutoff", 0.5F, 0, GLTF_LARGEST);
    } else if (strcmp(mode, "BLEND") == 0) {
        desc->alpha_mode = WOLD_ALPHA_BLEND;
    } else if (strcmp(mode, "OPAQUE") != 0) {
        gltf_fail(item, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "has the alphaMode \"%.20s\", not OPAQUE, MASK or BLEND", mode);
    }
}

/* A mesh carries two sets of coordinates. The maps claim them in order of importance. */
static void assign_uv_sets(const gltf_value *item, gltf_material *material)
{
    bool claimed[2] = {false, false};
    for (int which = 0; which < GLTF_MAP_COUNT; which++) {
        if (material->textures[which] == GLTF_NONE)
            continue;
        wold_map *map = gltf_map_in(&material->desc, which);
        const uint32_t set = map->uv_set;
        uint32_t slot = material->uv_sets[0] == set ? 0 : 1;
        if (material->uv_sets[slot] != set && claimed[slot])
            slot = 0;
        if (material->uv_sets[slot] != set && claimed[slot]) {
            gltf_warn(item, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                      "uses more than two UV sets; its texture on TEXCOORD_%u is left out", set);
            material->textures[which] = GLTF_NONE;
        } else {
            material->uv_sets[slot] = set;
            claimed[slot] = true;
        }
        map->uv_set = slot;
    }
}

static void read_material(material_reader *reader, const gltf_value *item)
{
    gltf_material *material = reader->material;
    *material = (gltf_material){.desc = wold_material_defaults(), .uv_sets = {0, 1}};
    for (int which = 0; which < GLTF_MAP_COUNT; which++)
        material->textures[which] = GLTF_NONE;
    wold_material_desc *desc = &material->desc;
    desc->label = gltf_keep_text(reader->loader, gltf_text(item, "name", ""));
    material->is_decal = gltf_extra_flag(item, "decal", false);
    desc->double_sided = gltf_flag(item, "doubleSided");
    desc->unlit = gltf_extension(item, "KHR_materials_unlit").json != NULL;
    read_alpha(item, desc);
    const gltf_value thin = gltf_extension(item, "KHR_materials_diffuse_transmission");
    desc->translucency = gltf_factor(&thin, "diffuseTransmissionFactor", 0, 0, 1);
    if (gltf_object(&thin, "diffuseTransmissionTexture").json)
        gltf_warn(&thin, WOLD_DIAGNOSTIC_INPUT_IGNORED,
                  "has a texture, which is left out: its factor applies everywhere");

    const gltf_value pbr = gltf_object(item, "pbrMetallicRoughness");
    const gltf_value glossy = gltf_extension(item, "KHR_materials_pbrSpecularGlossiness");
    if (glossy.json && !desc->unlit)
        read_specular_glossiness(reader, &glossy);
    else
        read_base_color(reader, &pbr, "baseColorFactor", "baseColorTexture");
    if (!glossy.json && !desc->unlit)
        read_metallic_roughness(reader, item, &pbr);
    if (!desc->unlit) {
        read_shared_maps(reader, item);
        read_clearcoat(reader, item);
        read_sheen(reader, item);
        read_anisotropy(reader, item);
        read_iridescence(reader, item);
        read_glass(reader, item);
    }
    assign_uv_sets(item, material);
}

static void read_variant_names(gltf_loader *loader)
{
    wold_model *model = loader->model;
    const gltf_value extension = gltf_extension(&loader->root, "KHR_materials_variants");
    model->info.variant_count = gltf_length(&extension, "variants");
    model->variant_names = gltf_keep(loader, model->info.variant_count, sizeof(const char *));
    for (uint32_t i = 0; i < model->info.variant_count && gltf_ok(loader); i++) {
        const gltf_value variant = gltf_item(&extension, "variants", i);
        model->variant_names[i] = gltf_keep_text(loader, gltf_text(&variant, "name", ""));
    }
}

void gltf_read_materials(gltf_loader *loader)
{
    wold_model *model = loader->model;
    const size_t count = (size_t)model->info.material_count + 1;
    model->materials = gltf_keep(loader, count, sizeof *model->materials);
    model->textures = gltf_keep(loader, count * GLTF_MAP_COUNT, sizeof *model->textures);
    material_reader reader = {loader, json_object(), NULL};
    /* The item past the end is absent, and so reads as glTF's default material. */
    for (uint32_t i = 0; i < count && gltf_ok(loader); i++) {
        const gltf_value item = gltf_item(&loader->root, "materials", i);
        reader.material = &model->materials[i];
        read_material(&reader, &item);
    }
    json_decref(reader.known_textures);
    if (model->texture_count > WOLD_MAX_TEXTURES)
        gltf_fail(&loader->root, WOLD_DIAGNOSTIC_LIMIT,
                  "the materials need %u textures, and the limit is %d", model->texture_count,
                  WOLD_MAX_TEXTURES);
    read_variant_names(loader);
}
