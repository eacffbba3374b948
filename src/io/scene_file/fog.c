/* From `fog` to a scene's layer and volumes. */
#include <wold/fog.h>

#include "io/scene_file/contents.h"
#include "io/scene_file/rules.h"

static wold_fog_desc layer_of(const fog_settings *settings)
{
    wold_fog_desc desc = wold_fog_defaults();
    desc.extinction_per_m = (float)given_or(settings->extinction, 0);
    desc.height_falloff_per_m = (float)settings->height_falloff;
    desc.base_height_m = settings->base_height;
    floats_of(desc.albedo, settings->albedo, 3);
    desc.noise = (float)settings->noise;
    desc.anisotropy = (float)settings->anisotropy;
    desc.noise_size_m = (float)settings->noise_size;
    floats_of(desc.wind_m_per_s, settings->wind, 3);
    return desc;
}

static wold_result add_volume(wold_scene *scene, const fog_volume_settings *settings)
{
    wold_fog_volume_desc desc = wold_fog_volume_defaults((wold_fog_shape)settings->shape);
    desc.label = settings->name;
    desc.transform =
        transform_from(settings->position, settings->rotation, fog_volume_sides_m(settings));
    desc.extinction_per_m = (float)settings->extinction;
    floats_of(desc.albedo, settings->albedo, 3);
    desc.noise = (float)settings->noise;
    desc.softness = (float)settings->softness;
    return wold_fog_volume_create(scene, &desc, NULL);
}

wold_result scene_set_fog(const wold_scene_file *file, wold_scene *scene)
{
    const fog_settings *fog = &file->settings.fog;
    const fog_volume_settings *volumes = fog->volumes.values;
    for (uint32_t i = 0; i < fog->volumes.count; i++)
        IO_TRY(add_volume(scene, &volumes[i]));
    const wold_fog_desc layer = layer_of(fog);
    return wold_scene_set_fog(scene, &layer);
}
