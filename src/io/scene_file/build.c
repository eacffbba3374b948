/* From an open scene file to a scene on a device. */
#include <stdlib.h>

#include "io/scene_file/builder.h"
#include "io/scene_file/name_index.h"
#include "io/scene_file/studio.h"

#define IS_NONE(handle) ((handle).index == 0 && (handle).generation == 0)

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
    snprintf(name, sizeof name, "%u %d %d %a", image_index, (int)desc.format, (int)desc.alpha_mode,
             (double)desc.alpha_cutoff);
    uint32_t index = name_index_find(build->texture_index, name);
    if (index == SCENE_NONE) {
        const wold_image *image = build->file->images[image_index];
        desc.pixels = image->pixels;
        desc.width = image->width;
        desc.height = image->height;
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
    wold_texture_desc desc = wold_texture_defaults();
    desc.label = settings->file;
    const bool is_color =
        slot == MAP_BASE_COLOR || slot == MAP_EMISSIVE || slot == MAP_SPECULAR_COLOR;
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

    wold_map *const maps[MAP_SLOT_COUNT] = {[MAP_BASE_COLOR] = &desc.base_color_map,
                                            [MAP_METALLIC_ROUGHNESS] = &desc.metallic_roughness_map,
                                            [MAP_NORMAL] = &desc.normal_map,
                                            [MAP_OCCLUSION] = &desc.occlusion_map,
                                            [MAP_EMISSIVE] = &desc.emissive_map,
                                            [MAP_SPECULAR] = &desc.specular_map,
                                            [MAP_SPECULAR_COLOR] = &desc.specular_color_map};
    for (int slot = 0; slot < MAP_SLOT_COUNT; slot++) {
        const uint32_t image = build->file->material_images[index].of[slot];
        if (image != SCENE_NONE)
            IO_TRY(make_map(build, settings, (map_slot)slot, image, maps[slot]));
    }
    return wold_material_create(build->renderer, &desc, &build->materials[index]);
}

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
    if (!*kept)
        IO_TRY(wold_prefab_create(build->renderer, file->models[object->model], file->source.to.log,
                                  kept));
    *prefab = *kept;
    return WOLD_OK;
}

static bool dissolves(const wold_scene_file *file, const scene_object *object)
{
    const scene_track *track = object->track;
    while (track && track != file->dissolve_track)
        track = track->anchor.track;
    return switch_or(object->settings->dissolves, !track);
}

static wold_result add_shape(builder *build, const scene_object *object, wold_material material)
{
    wold_instance_desc desc = wold_instance_defaults();
    IO_TRY(builder_get_shape(build, object, &desc.mesh));
    desc.label = object->settings->name;
    desc.transform = object->transform;
    desc.material = material;
    desc.id = object->id;
    desc.shadowless = !object->settings->shadows;
    desc.never_dissolves = !dissolves(build->file, object);
    desc.full_detail = !object->settings->lod;
    return wold_instance_create(
        build->scene, &desc,
        object->track ? &build->playback->objects[object->track->index].instance : NULL);
}

static wold_result add_model(builder *build, const scene_object *object, wold_material material)
{
    const wold_scene_file *file = build->file;
    wold_prefab *prefab;
    IO_TRY(builder_get_prefab(build, object, &prefab));
    wold_placement_desc desc = wold_placement_defaults();
    desc.transform = object->transform;
    desc.material = material;
    desc.scene = object->scene;
    desc.variant = object->variant;
    desc.id = object->id;
    desc.id_per_node = file->id_per_node;
    desc.emission_scale = (float)object->settings->emission_scale;
    desc.lights = object->settings->lights;
    desc.shadowless = !object->settings->shadows;
    if (object->settings->light_shadows != SETTING_NO_CHOICE)
        desc.light_shadows =
            object->settings->light_shadows ? WOLD_LIGHT_SHADOWS_ALL : WOLD_LIGHT_SHADOWS_NONE;
    desc.never_dissolves = !dissolves(file, object);
    desc.full_detail = !object->settings->lod;
    if (!object->track)
        return wold_prefab_place(prefab, build->scene, &desc, NULL);
    playing_object *playing = &build->playback->objects[object->track->index];
    playing->prefab = prefab;
    return wold_prefab_place(prefab, build->scene, &desc, &playing->placement);
}

static wold_result add_object(builder *build, const scene_object *object)
{
    wold_material material;
    IO_TRY(builder_get_material(build, object, &material));
    return object->model == SCENE_NONE ? add_shape(build, object, material)
                                       : add_model(build, object, material);
}

static wold_light_desc light_of(const light_settings *settings)
{
    wold_light_desc desc = wold_light_defaults((wold_light_type)settings->type);
    desc.label = settings->name;
    memcpy(desc.position_m, settings->position, sizeof desc.position_m);
    floats_of(desc.color, settings->color, 3);
    desc.lux = (float)settings->lux;
    desc.candela = (float)settings->candela;
    desc.range_m = (float)given_or(settings->range, 0);
    desc.radius_m = (float)settings->radius;
    desc.angular_diameter_deg = (float)settings->angular_diameter;
    desc.shadows = switch_or(settings->shadows, desc.shadows);
    /* These were checked only where they matter. */
    if (desc.type != WOLD_LIGHT_POINT)
        floats_of(desc.direction, settings->direction, 3);
    if (desc.type == WOLD_LIGHT_SPOT) {
        desc.inner_angle_deg = (float)settings->inner_angle;
        desc.outer_angle_deg = (float)settings->outer_angle;
    }
    return desc;
}

static wold_result add_light(builder *build, uint32_t index)
{
    const light_settings *settings =
        (const light_settings *)build->file->settings.lights.values + index;
    const scene_pointer *pointer = &build->file->light_pointers[index];
    playing_light light = {.desc = light_of(settings), .index = index};
    if (pointer->path.keys) {
        const wold_transform base = anchor_frame_at_start(&pointer->anchor);
        pointer_aim_light(pointer, settings, &base, 0, &light.desc);
    }
    IO_TRY(wold_light_create(build->scene, &light.desc, &light.light));
    if (pointer->path.count > 1 || anchor_moves(&pointer->anchor))
        build->playback->lights[build->playback->light_count++] = light;
    return WOLD_OK;
}

static wold_result set_panorama(builder *build, const wold_image *image, double turn_deg)
{
    wold_texture_desc texture = wold_texture_defaults();
    texture.label = "environment";
    texture.pixels = image->pixels;
    texture.width = image->width;
    texture.height = image->height;
    texture.format = WOLD_TEXTURE_FLOAT32;

    wold_environment_desc desc = wold_environment_defaults();
    desc.type = WOLD_ENVIRONMENT_IMAGE;
    desc.scale = (float)build->file->lighting.scale_nits;
    desc.rotation_deg = (float)fmod(build->file->settings.environment.rotation + turn_deg, 360);
    IO_TRY(builder_make_texture(build, &texture, &desc.panorama));
    return wold_scene_set_environment(build->scene, &desc);
}

static wold_result set_studio(builder *build)
{
    float *pixels = studio_paint();
    if (!pixels)
        return IO_OUT_OF_MEMORY(&build->file->source.to);
    const wold_image image =
        wold_image_of(pixels, STUDIO_WIDTH, STUDIO_HEIGHT, WOLD_PIXELS_RGBA32F);
    /* Azimuths run clockwise, and a turn about +Y the other way. */
    const wold_result result =
        set_panorama(build, &image, 180 - scene_camera_azimuth_deg(build->file));
    free(pixels);
    return result;
}

static wold_result set_environment(builder *build)
{
    const wold_scene_file *file = build->file;
    wold_environment_desc uniform = wold_environment_defaults();
    switch (file->lighting.environment) {
    case ENVIRONMENT_IMAGE:
        return set_panorama(build, file->panorama, 0);
    case ENVIRONMENT_STUDIO:
        return set_studio(build);
    case ENVIRONMENT_UNIFORM:
        for (size_t i = 0; i < 3; i++)
            uniform.luminance_nits[i] = (float)given_or(file->settings.environment.luminance[i], 1);
        return wold_scene_set_environment(build->scene, &uniform);
    case ENVIRONMENT_ATMOSPHERE:
        return scene_set_atmosphere(file, build->scene);
    case ENVIRONMENT_UNSTATED:
        break;
    }
    return WOLD_OK;
}

static wold_result fill_scene(builder *build)
{
    const wold_scene_file *file = build->file;
    if (!build->playback || !build->materials || !build->textures)
        return IO_OUT_OF_MEMORY(&file->source.to);
    IO_TRY(wold_scene_create(build->renderer, &build->scene));
    build->playback->scene = build->scene;
    for (uint32_t i = 0; i < file->object_count; i++)
        IO_TRY(add_object(build, &file->objects[i]));
    for (uint32_t i = 0; i < file->settings.lights.count; i++)
        if (!scene_hides_light(file, i))
            IO_TRY(add_light(build, i));
    IO_TRY(builder_add_terrain(build));
    IO_TRY(scene_set_fog(file, build->scene));
    IO_TRY(set_environment(build));
    return wold_playback_set_time(build->playback, 0);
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

wold_result wold_scene_file_play(const wold_scene_file *file, wold_renderer *renderer,
                                 wold_scene **scene, wold_playback **playback)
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

    const size_t material_room = (size_t)file->settings.materials.count + 1;
    builder build = {.file = file,
                     .renderer = renderer,
                     .playback = playback_create(file),
                     .materials = calloc(material_room, sizeof *build.materials),
                     .textures = calloc(material_room * MAP_SLOT_COUNT + MAX_TERRAIN_TEXTURES,
                                        sizeof *build.textures),
                     .texture_index = json_object()};
    const wold_result result = fill_scene(&build);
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

wold_result wold_scene_file_build(const wold_scene_file *file, wold_renderer *renderer,
                                  wold_scene **scene)
{
    wold_playback *playback;
    const wold_result result = wold_scene_file_play(file, renderer, scene, &playback);
    wold_playback_destroy(playback);
    return result;
}
