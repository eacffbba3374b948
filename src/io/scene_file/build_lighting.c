/* From an open scene file's lights and environment to a scene's. */
#include <stdlib.h>

#include "io/scene_file/builder.h"
#include "io/scene_file/studio.h"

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

static wold_result set_light(builder *build, uint32_t index)
{
    wold_playback *playback = build->playback;
    const light_settings *settings =
        (const light_settings *)build->file->settings.lights.values + index;
    const scene_pointer *pointer = &build->file->light_pointers[index];
    playing_light light = {.desc = light_of(settings), .index = index};
    if (light.desc.type != WOLD_LIGHT_DIRECTIONAL && !build->file->settings.quality.lamp_shadows)
        light.desc.shadows = false;
    if (pointer->path.keys) {
        const wold_transform base = anchor_frame_at_start(&pointer->anchor);
        pointer_aim_light(pointer, settings, &base, 0, &light.desc);
    }
    if (build->before && playback->all_light_count < build->before->all_light_count) {
        light.light = build->before->all_lights[playback->all_light_count];
        IO_TRY(wold_light_set(build->scene, light.light, &light.desc));
    } else {
        IO_TRY(wold_light_create(build->scene, &light.desc, &light.light));
    }
    playback->all_lights[playback->all_light_count++] = light.light;
    if (pointer->path.count > 1 || pointer->watched || anchor_moves(&pointer->anchor))
        playback->lights[playback->light_count++] = light;
    return WOLD_OK;
}

wold_result builder_set_lights(builder *build)
{
    for (uint32_t i = 0; i < build->file->settings.lights.count; i++)
        if (!scene_hides_light(build->file, i))
            IO_TRY(set_light(build, i));
    const wold_playback *before = build->before;
    for (uint32_t i = build->playback->all_light_count; before && i < before->all_light_count; i++)
        IO_TRY(wold_light_destroy(build->scene, before->all_lights[i]));
    return WOLD_OK;
}

static wold_result upload_panorama(builder *build, const wold_image *image)
{
    wold_texture_desc desc = wold_texture_defaults();
    desc.label = "environment";
    desc.pixels = image->pixels;
    desc.width = image->width;
    desc.height = image->height;
    desc.format = WOLD_TEXTURE_FLOAT32;
    return wold_texture_create(build->renderer, &desc, &build->playback->panorama);
}

static wold_result get_panorama(builder *build)
{
    const wold_scene_file *file = build->file;
    wold_playback *before = build->before;
    if (before && before->file->lighting.environment == file->lighting.environment &&
        before->file->panorama == file->panorama) {
        build->playback->panorama = before->panorama;
        before->panorama = (wold_texture){0, 0};
        return WOLD_OK;
    }
    if (file->panorama)
        return upload_panorama(build, file->panorama);
    float *pixels = studio_paint();
    if (!pixels)
        return IO_OUT_OF_MEMORY(&file->source.to);
    const wold_image image =
        wold_image_of(pixels, STUDIO_WIDTH, STUDIO_HEIGHT, WOLD_PIXELS_RGBA32F);
    const wold_result result = upload_panorama(build, &image);
    free(pixels);
    return result;
}

wold_result builder_set_environment(builder *build)
{
    const wold_scene_file *file = build->file;
    const environment_kind kind = file->lighting.environment;
    if (kind == ENVIRONMENT_ATMOSPHERE)
        return scene_set_atmosphere(file, build->scene);
    wold_environment_desc desc = wold_environment_defaults();
    for (size_t i = 0; kind == ENVIRONMENT_UNIFORM && i < 3; i++)
        desc.luminance_nits[i] = (float)given_or(file->settings.environment.luminance[i], 1);
    if (kind == ENVIRONMENT_IMAGE || kind == ENVIRONMENT_STUDIO) {
        IO_TRY(get_panorama(build));
        /* Azimuths run clockwise, and a turn about +Y the other way. */
        const double turn_deg = file->panorama ? 0 : 180 - scene_camera_azimuth_deg(file);
        desc.type = WOLD_ENVIRONMENT_IMAGE;
        desc.panorama = build->playback->panorama;
        desc.scale = (float)file->lighting.scale_nits;
        desc.rotation_deg = (float)fmod(file->settings.environment.rotation + turn_deg, 360);
    }
    return wold_scene_set_environment(build->scene, &desc);
}
