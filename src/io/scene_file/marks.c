/* Gives a scene the file's water, and its ripples, stains and dirt. */
#include <wold/stain.h>

#include "io/gltf/prefab.h"
#include "io/scene_file/builder.h"
#include "io/scene_file/footprints.h"
#include "io/scene_file/mud.h"

wold_result builder_set_water(builder *build)
{
    const wold_playback *before = build->before;
    wold_playback *playback = build->playback;
    const uint32_t count = build->file->settings.water.count;
    const uint32_t count_before = before ? before->file->settings.water.count : 0;
    for (uint32_t i = count; i < count_before; i++)
        IO_TRY(wold_water_destroy(build->scene, before->waters[i]));
    for (uint32_t i = 0; i < count; i++) {
        const wold_water_desc *desc = &build->file->waters[i];
        if (i < count_before)
            playback->waters[i] = before->waters[i];
        IO_TRY(i < count_before ? wold_water_set(build->scene, playback->waters[i], desc)
                                : wold_water_create(build->scene, desc, &playback->waters[i]));
    }
    return WOLD_OK;
}

const wold_instance *placed_instances(const placed_object *placed, uint32_t *count)
{
    const gltf_placed *model =
        placed->prefab ? &placed->prefab->placed[placed->placement.index] : NULL;
    *count = model ? model->instance_count : placed->player ? 0 : 1;
    return model ? model->instances : &placed->instance;
}

wold_result renew_dirt(wold_scene *scene, wold_instance instance, const dirt_settings *settings,
                       double bottom_m)
{
    IO_TRY(wold_dirt_clear(scene, instance));
    wold_dirt dirt = {.amount = (float)settings->amount, .wetness = (float)settings->wetness};
    floats_of(dirt.color, settings->color, 3);
    const double level_m =
        fmin(bottom_m + given_or(settings->height, INFINITY), WOLD_MAX_POSITION_M);
    return settings->given ? wold_dirt_dip(scene, instance, level_m, &dirt) : WOLD_OK;
}

wold_result playback_dirty_object(const wold_playback *playback, uint32_t index)
{
    const scene_object *object = &playback->file->objects[index];
    const dirt_settings *dirt = &object->settings->dirt;
    const double bottom_m =
        dirt->given ? scene_measure_box(playback->file, object, &object->transform).min[1] : 0;
    uint32_t count;
    const wold_instance *instances = placed_instances(&playback->placed[index], &count);
    for (uint32_t i = 0; i < count; i++)
        IO_TRY(renew_dirt(playback->scene, instances[i], dirt, bottom_m));
    return WOLD_OK;
}

static wold_stain_desc stain_of(const wold_scene_file *file, const stain_settings *settings)
{
    wold_stain_desc desc = wold_stain_defaults((wold_stain_kind)settings->kind);
    const vector at = scene_point_on_map(file, settings->position);
    memcpy(desc.position_m, at.at, sizeof desc.position_m);
    if (is_given(settings->normal[0]))
        floats_of(desc.normal, settings->normal, 3);
    else if (file->terrain.field && from_ground(file->terrain.field, at).at[1] == 0)
        wold_heightfield_normal(file->terrain.field, at.at[0], at.at[2], desc.normal);
    desc.size_m = (float)settings->size;
    if (is_given(settings->color[0]))
        floats_of(desc.color, settings->color, 3);
    desc.opacity = (float)settings->opacity;
    desc.lifetime_s = (float)given_or(settings->lifetime, 0);
    desc.receivers = (uint32_t)settings->receivers;
    return desc;
}

wold_result playback_start_marks(wold_playback *playback)
{
    const wold_scene_file *file = playback->file;
    IO_TRY(wold_scene_set_time(playback->scene, 0));
    IO_TRY(wold_water_calm(playback->scene));
    IO_TRY(wold_stain_clear(playback->scene));
    playback->marked_s = -INFINITY;
    for (uint32_t i = 0; i < file->settings.stains.count; i++) {
        const wold_stain_desc desc =
            stain_of(file, (const stain_settings *)file->settings.stains.values + i);
        IO_TRY(wold_stain_add(playback->scene, &desc));
    }
    for (uint32_t i = 0; i < file->object_count; i++)
        if (object_stands_still(&file->objects[i]))
            IO_TRY(playback_dirty_object(playback, i));
    return WOLD_OK;
}

wold_result playback_dirty_what_moves(wold_playback *playback)
{
    for (uint32_t i = 0; i < playback->file->object_count; i++) {
        const scene_object *object = &playback->file->objects[i];
        if (!object->settings->dirt.given || object_stands_still(object))
            continue;
        if (object->track && object->track->moves)
            IO_TRY(playback_place_object(playback, object->track, &object->track->start));
        IO_TRY(playback_dirty_object(playback, i));
    }
    return WOLD_OK;
}

/* Those of its pushes that come after `from_s`, and still show at `until_s`. */
static wold_result add_pushes(const wold_playback *playback, const ripple_settings *ripple,
                              double from_s, double until_s)
{
    const double every_s = given_or(ripple->every, 1e12);
    from_s = fmax(from_s, until_s - (ripple->silt > 0 ? WOLD_SILT_LIFE_S : WOLD_RIPPLE_LIFE_S));
    const int64_t first = (int64_t)fmax(floor((from_s - ripple->time) / every_s) + 1, 0);
    const int64_t last = (int64_t)floor((until_s - ripple->time) / every_s);
    for (int64_t i = first; i <= last; i++) {
        wold_disturbance push = {.time_s = ripple->time + (double)i * every_s,
                                 .size_m = (float)ripple->size,
                                 .strength = (float)ripple->strength,
                                 .silt = (float)ripple->silt};
        memcpy(push.position_m, scene_point_on_map(playback->file, ripple->position).at,
               sizeof push.position_m);
        floats_of(push.silt_color, ripple->color, 3);
        IO_TRY(wold_water_disturb(playback->scene, &push, 1));
    }
    return WOLD_OK;
}

wold_result playback_add_ripples(wold_playback *playback, double time_s)
{
    const setting_items *ripples = &playback->file->settings.ripples;
    for (uint32_t i = 0; i < ripples->count; i++)
        IO_TRY(add_pushes(playback, (const ripple_settings *)ripples->values + i,
                          playback->marked_s, time_s));
    playback->marked_s = time_s;
    return WOLD_OK;
}
