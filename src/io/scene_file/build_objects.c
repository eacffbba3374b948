/* From an open scene file's objects to instances and placements. Of a scene that is already built,
 * an object stays if the one at its place in the new list looks the same. */
#include <wold/bake.h>

#include "io/cache/playing.h"
#include "io/scene_file/builder.h"
#include "io/scene_file/name_index.h"

#define OBJECTS_PER_REPORT 4096

static bool dissolves(const wold_scene_file *file, const scene_object *object)
{
    const scene_track *track = object->track;
    while (track && track != file->dissolve_track)
        track = track->anchor.track;
    return switch_or(object->settings->dissolves, !track);
}

static wold_light_shadows light_shadows_of(const wold_scene_file *file, const scene_object *object)
{
    const int stated = object->settings->light_shadows;
    if (stated == 0)
        return WOLD_LIGHT_SHADOWS_NONE;
    return stated == 1 && file->settings.quality.lamp_shadows ? WOLD_LIGHT_SHADOWS_ALL
                                                              : WOLD_LIGHT_SHADOWS_AS_MODEL;
}

/* Only its material is set: the object's, or else the one that is named as the part is. */
static scene_object part_of_cache(const wold_scene_file *file, const scene_object *object,
                                  uint32_t part)
{
    return (scene_object){
        .material =
            object->material != SCENE_NONE
                ? object->material
                : name_index_find(file->material_index, wold_cache_part_name(object->cache, part))};
}

static digest look_of(const wold_scene_file *file, const scene_object *object)
{
    const object_settings *settings = object->settings;
    const scene_track *track = object->track;
    const bool moves = track && track->moves;
    const double choices[] = {settings->shape,
                              object->scene,
                              object->variant,
                              object->id,
                              scene_class_number(file, settings->class_name),
                              file->id_per_node,
                              settings->emission_scale,
                              settings->lights,
                              settings->shadows,
                              light_shadows_of(file, object),
                              settings->lod,
                              settings->motion_blur,
                              settings->first_person,
                              settings->decal_mask,
                              dissolves(file, object),
                              moves,
                              track && track->timeline.count > 0};
    digest sum = DIGEST_ADD(digest_address(DIGEST_START, scene_model_of(file, object)), choices);
    /* A playback notices a change of frame, and a shape's size is no part of that. */
    if (moves)
        sum = DIGEST_ADD(DIGEST_ADD(sum, settings->size), settings->radius);
    /* Its dirt's height counts from where it stands. */
    const dirt_settings *dirt = &settings->dirt;
    if (dirt->given) {
        const double values[] = {dirt->amount, dirt->height, dirt->wetness,
                                 file->settings.spoil.drying};
        sum = DIGEST_ADD(DIGEST_ADD(DIGEST_ADD(sum, values), dirt->color), object->transform.basis);
    }
    sum = digest_address(sum, object->cache);
    for (uint32_t i = 0; wold_cache_part_name(object->cache, i); i++) {
        const scene_object part = part_of_cache(file, object, i);
        sum = digest_material(sum, file, &part);
    }
    return digest_material(sum, file, object);
}

/* Without a mesh. */
static wold_instance_desc instance_of(const builder *build, const scene_object *object,
                                      wold_material material)
{
    wold_instance_desc desc = wold_instance_defaults();
    desc.label = object->settings->name;
    desc.transform = object->transform;
    desc.material = material;
    desc.id = object->id;
    desc.semantic_class = scene_class_number(build->file, object->settings->class_name);
    desc.shadowless = !object->settings->shadows;
    desc.never_dissolves = !dissolves(build->file, object);
    desc.full_detail = !object->settings->lod;
    desc.never_blurs = !object->settings->motion_blur;
    desc.first_person = object->settings->first_person;
    desc.decal_mask = (uint32_t)object->settings->decal_mask;
    return desc;
}

static wold_result add_shape(builder *build, const scene_object *object, wold_material material,
                             placed_object *placed)
{
    wold_instance_desc desc = instance_of(build, object, material);
    IO_TRY(builder_get_shape(build, object, &desc.mesh));
    return wold_instance_create(build->scene, &desc, &placed->instance);
}

static wold_result add_cache(builder *build, const scene_object *object, wold_material material,
                             placed_object *placed)
{
    wold_material materials[WOLD_MAX_CACHE_PARTS];
    for (uint32_t i = 0; wold_cache_part_name(object->cache, i); i++) {
        const scene_object part = part_of_cache(build->file, object, i);
        IO_TRY(builder_get_material(build, &part, &materials[i]));
    }
    const wold_instance_desc desc = instance_of(build, object, material);
    return wold_cache_player_create(object->cache, build->scene, &desc, materials,
                                    build->file->source.to.log, &placed->player);
}

static wold_result add_model(builder *build, const scene_object *object, wold_material material,
                             placed_object *placed)
{
    const wold_scene_file *file = build->file;
    IO_TRY(builder_get_prefab(build, object, &placed->prefab));
    wold_placement_desc desc = wold_placement_defaults();
    desc.transform = object->transform;
    desc.material = material;
    desc.scene = object->scene;
    desc.variant = object->variant;
    desc.id = object->id;
    desc.semantic_class = scene_class_number(file, object->settings->class_name);
    desc.id_per_node = file->id_per_node;
    desc.emission_scale = (float)object->settings->emission_scale;
    desc.lights = scene_keeps_lights(object);
    desc.shadowless = !object->settings->shadows;
    desc.light_shadows = light_shadows_of(file, object);
    desc.never_dissolves = !dissolves(file, object);
    desc.full_detail = !object->settings->lod;
    desc.never_blurs = !object->settings->motion_blur;
    desc.first_person = object->settings->first_person;
    desc.decal_mask = (uint32_t)object->settings->decal_mask;
    return wold_prefab_place(placed->prefab, build->scene, &desc, &placed->placement);
}

static wold_result add_object(builder *build, const scene_object *object, placed_object *placed)
{
    wold_material material;
    IO_TRY(builder_get_material(build, object, &material));
    if (object->cache)
        return add_cache(build, object, material, placed);
    return object->model == SCENE_NONE ? add_shape(build, object, material, placed)
                                       : add_model(build, object, material, placed);
}

static wold_result remove_object(wold_scene *scene, const placed_object *placed)
{
    if (placed->player)
        return wold_cache_player_remove(placed->player);
    return placed->prefab ? wold_prefab_remove(placed->prefab, scene, placed->placement)
                          : wold_instance_destroy(scene, placed->instance);
}

static wold_result keep_object(builder *build, uint32_t index)
{
    const wold_playback *before = build->before;
    const scene_object *object = &build->file->objects[index], *was = &before->file->objects[index];
    placed_object *placed = &build->playback->placed[index];
    *placed = before->placed[index];
    before->placed[index].player = NULL;
    if (placed->player)
        cache_player_set_log(placed->player, build->file->source.to.log);
    if (object->track && was->track) {
        playing_object *playing = &build->playback->objects[object->track->index];
        playing->blend = before->objects[was->track->index].blend;
        if (object->track->moves) {
            playing->frame = before->objects[was->track->index].frame;
            return WOLD_OK;
        }
    }
    if (transforms_equal(&object->transform, &was->transform))
        return WOLD_OK;
    if (placed->player)
        return wold_cache_player_move(placed->player, &object->transform);
    return placed->prefab ? wold_prefab_move(placed->prefab, build->scene, placed->placement,
                                             &object->transform)
                          : wold_instance_move(build->scene, placed->instance, &object->transform);
}

bool builder_keeps_object(const builder *build, uint32_t index)
{
    return build->before && index < build->before->file->object_count &&
           index < build->file->object_count &&
           build->before->placed[index].look == build->playback->placed[index].look;
}

wold_result builder_set_objects(builder *build)
{
    const wold_scene_file *file = build->file;
    wold_playback *playback = build->playback;
    for (uint32_t i = 0; i < file->object_count; i++)
        playback->placed[i].look = look_of(file, &file->objects[i]);
    for (uint32_t i = 0; build->before && i < build->before->file->object_count; i++)
        if (!builder_keeps_object(build, i))
            IO_TRY(remove_object(build->scene, &build->before->placed[i]));

    for (uint32_t i = 0; i < file->object_count; i++) {
        const scene_object *object = &file->objects[i];
        placed_object *placed = &playback->placed[i];
        build->share = OBJECTS_SHARE * i / file->object_count;
        if (i % OBJECTS_PER_REPORT == 0)
            IO_TRY(progress_report(build->progress, build->share, "placing objects", NULL));
        if (object->cache)
            playback->cached[playback->cached_count++] = i;
        IO_TRY(builder_keeps_object(build, i) ? keep_object(build, i)
                                              : add_object(build, object, placed));
        if (object->track) {
            playing_object *playing = &playback->objects[object->track->index];
            playing->prefab = placed->prefab;
            playing->placement = placed->placement;
            playing->instance = placed->instance;
            playing->player = placed->player;
        }
    }
    return WOLD_OK;
}
