/* From `fog` to a scene's layer and volumes. */
#include "io/scene_file/builder.h"
#include "io/scene_file/rules.h"

static wold_fog_desc layer_of(const wold_scene_file *file)
{
    const fog_settings *settings = &file->settings.fog;
    wold_fog_desc desc = wold_fog_defaults();
    desc.extinction_per_m = (float)given_or(settings->extinction, 0);
    desc.height_falloff_per_m = (float)settings->height_falloff;
    desc.base_height_m = settings->base_height;
    floats_of(desc.albedo, settings->albedo, 3);
    desc.noise = (float)settings->noise;
    desc.anisotropy = (float)settings->anisotropy;
    desc.noise_size_m = (float)settings->noise_size;
    floats_of(desc.wind_m_per_s, settings->wind, 3);
    desc.seed = scene_seed(file, settings->seed);
    return desc;
}

static wold_fog_volume_desc volume_of(const fog_volume_settings *settings)
{
    wold_fog_volume_desc desc = wold_fog_volume_defaults((wold_fog_shape)settings->shape);
    desc.label = settings->name;
    desc.transform =
        transform_from(settings->position, settings->rotation, fog_volume_sides_m(settings));
    desc.extinction_per_m = (float)settings->extinction;
    floats_of(desc.albedo, settings->albedo, 3);
    desc.noise = (float)settings->noise;
    desc.softness = (float)settings->softness;
    return desc;
}

wold_result builder_set_fog(builder *build)
{
    const fog_settings *fog = &build->file->settings.fog;
    const fog_volume_settings *volumes = fog->volumes.values;
    const uint32_t count_before = build->before ? build->before->fog_volume_count : 0;
    for (uint32_t i = fog->volumes.count; i < count_before; i++)
        IO_TRY(wold_fog_volume_destroy(build->scene, build->before->fog_volumes[i]));
    for (uint32_t i = 0; i < fog->volumes.count; i++) {
        const wold_fog_volume_desc desc = volume_of(&volumes[i]);
        wold_fog_volume *volume = &build->playback->fog_volumes[i];
        if (i < count_before)
            *volume = build->before->fog_volumes[i];
        IO_TRY(i < count_before ? wold_fog_volume_set(build->scene, *volume, &desc)
                                : wold_fog_volume_create(build->scene, &desc, volume));
    }
    build->playback->fog_volume_count = fog->volumes.count;
    const wold_fog_desc layer = layer_of(build->file);
    return wold_scene_set_fog(build->scene, &layer);
}
