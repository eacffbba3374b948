/* From `effects`, `emitters` and `colliders` to a scene's, and the keys of emitters that move. */
#include <stdlib.h>

#include "io/gltf/prefab.h"
#include "io/scene_file/builder.h"
#include "io/scene_file/particles.h"

/* Keys lie on a fixed grid, so that particles do not depend on which times were drawn before. */
#define KEYS_PER_S 32

static wold_result take_first_mesh(builder *build, const scene_object *object,
                                   wold_particle_look *look)
{
    wold_prefab *prefab;
    IO_TRY(builder_get_prefab(build, object, &prefab));
    const gltf_scene *scene = &prefab->scenes[object->scene];
    if (scene->info.instance_count == 0)
        return IO_FAIL(&build->file->source.to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "%s has no mesh for particles", object->settings->model);
    const gltf_look *first = gltf_choose_look(prefab, scene->draws[0].part, object->variant);
    look->mesh = prefab->meshes[first->geometry];
    if (IS_NONE(look->material))
        look->material = prefab->materials[first->material].handle;
    return WOLD_OK;
}

static wold_result make_texture(builder *build, const wold_image *image, bool is_color,
                                wold_texture *texture)
{
    if (!image)
        return WOLD_OK;
    wold_texture_desc desc = wold_texture_of_image(image);
    desc.format = is_color ? WOLD_TEXTURE_SRGB8 : WOLD_TEXTURE_LINEAR8;
    desc.alpha_mode = is_color ? WOLD_ALPHA_BLEND : WOLD_ALPHA_OPAQUE;
    return builder_make_texture(build, &desc, texture);
}

static wold_result dress(builder *build, const scene_look *given, wold_particle_look *look)
{
    if (!look_is_solid(given->settings)) {
        IO_TRY(make_texture(build, given->texture, true, &look->texture));
        return make_texture(build, given->normal_texture, false, &look->normal_texture);
    }
    IO_TRY(builder_get_material(build, &given->solid, &look->material));
    if (given->solid.model != SCENE_NONE)
        return take_first_mesh(build, &given->solid, look);
    const object_settings shape = {.shape = given->settings->shape == LOOK_BOX ? OBJECT_BOX
                                                                               : OBJECT_SPHERE};
    return builder_get_shape(build, &(scene_object){.settings = &shape}, &look->mesh);
}

static wold_result make_own_effect(builder *build, uint32_t index, effect_draft *draft,
                                   wold_effect *effect)
{
    IO_TRY(effect_draft_of(build->file, index, draft));
    for (uint32_t i = 0; i < draft->look_count; i++)
        IO_TRY(dress(build, &build->file->effects[index].looks[i], &draft->looks[i]));
    return wold_effect_create(build->renderer, &draft->desc, effect);
}

static wold_result make_effect(builder *build, uint32_t index, wold_effect *effect)
{
    if (index < READY_EFFECT_COUNT)
        return wold_effect_create_ready(build->renderer, (wold_ready_effect)index, effect);
    effect_draft *draft = malloc(sizeof *draft);
    const wold_result result =
        draft ? make_own_effect(build, index - READY_EFFECT_COUNT, draft, effect)
              : IO_OUT_OF_MEMORY(&build->file->source.to);
    free(draft);
    return result;
}

static wold_result add_emitters(builder *build, wold_effect *effects)
{
    const wold_scene_file *file = build->file;
    for (uint32_t i = 0; i < file->settings.emitters.count; i++) {
        const scene_emitter *emitter = &file->emitters[i];
        if (emitter->track.is_hidden)
            continue;
        if (IS_NONE(effects[emitter->effect]))
            IO_TRY(make_effect(build, emitter->effect, &effects[emitter->effect]));
        char label[32];
        snprintf(label, sizeof label, "emitters[%u]", i);
        wold_emitter_desc desc = scene_describe_emitter(file, i);
        desc.label = label;
        desc.effect = effects[emitter->effect];
        playing_emitter *playing = &build->playback->emitters[build->playback->emitter_count];
        *playing = (playing_emitter){.index = i, .first_key = 1};
        IO_TRY(wold_emitter_create(build->scene, &desc, &playing->emitter));
        build->playback->emitter_count++;
    }
    return WOLD_OK;
}

/* Particles follow from the time, so emitters that are made anew show the same. */
wold_result builder_set_particles(builder *build)
{
    for (uint32_t i = 0; build->before && i < build->before->emitter_count; i++)
        IO_TRY(wold_emitter_destroy(build->scene, build->before->emitters[i].emitter));
    IO_TRY(wold_scene_set_colliders(build->scene, build->file->colliders,
                                    build->file->settings.colliders.count));
    wold_effect effects[READY_EFFECT_COUNT + MAX_EFFECTS] = {0};
    const wold_result result = add_emitters(build, effects);
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++)
        if (!IS_NONE(effects[i]))
            wold_effect_destroy(build->renderer, effects[i]);
    return result;
}

/* As where a path loops. Halfway there, it is still at one end or already at the other. */
static wold_result find_jump(const wold_scene_file *file, const scene_track *track,
                             wold_emitter_key *key)
{
    wold_transform before, between;
    IO_TRY(scene_frame_at(file, track, key->time_s - 1.0 / KEYS_PER_S, &before));
    IO_TRY(scene_frame_at(file, track, key->time_s - 0.5 / KEYS_PER_S, &between));
    const vector way =
        vector_add(vector_of(key->transform.position_m), vector_of(before.position_m), -1);
    const vector so_far =
        vector_add(vector_of(between.position_m), vector_of(before.position_m), -1);
    key->jumps = vector_length(vector_add(so_far, way, -0.5)) > 0.4 * vector_length(way);
    return WOLD_OK;
}

static wold_result give_key(const wold_playback *playback, const playing_emitter *playing,
                            int64_t number)
{
    const wold_scene_file *file = playback->file;
    const scene_emitter *emitter = &file->emitters[playing->index];
    const double share =
        ((const emitter_settings *)file->settings.emitters.values)[playing->index].inherit_velocity;
    wold_emitter_key key = wold_emitter_key_defaults();
    key.time_s = (double)number / KEYS_PER_S;
    IO_TRY(scene_frame_at(file, &emitter->track, key.time_s, &key.transform));
    IO_TRY(find_jump(file, &emitter->track, &key));
    if (share > 0) {
        const double moment_s = 1e-3;
        wold_transform next;
        IO_TRY(scene_frame_at(file, &emitter->track, key.time_s + moment_s, &next));
        for (size_t i = 0; i < 3; i++) {
            const double m_per_s = (next.position_m[i] - key.transform.position_m[i]) / moment_s;
            key.velocity_m_per_s[i] = (float)fmax(fmin(share * m_per_s, 1e4), -1e4);
        }
    }
    return wold_emitter_move(playback->scene, playing->emitter, &key);
}

static int64_t key_before(double time_s)
{
    const double most_s = WOLD_MAX_EMITTER_TIME_S - 1;
    return (int64_t)floor(fmax(fmin(time_s, most_s), -most_s) * KEYS_PER_S);
}

wold_result playback_move_emitter(const wold_playback *playback, playing_emitter *playing)
{
    if (!playback->file->emitters[playing->index].track.moves)
        return WOLD_OK;
    const int64_t first =
        key_before(playback->time_s - wold_emitter_memory_s(playback->scene, playing->emitter));
    const int64_t end = key_before(playback->time_s) + 2;
    if (first < playing->first_key || first > playing->end_key)
        playing->end_key = first;
    playing->first_key = first;
    for (; playing->end_key < end; playing->end_key++)
        IO_TRY(give_key(playback, playing, playing->end_key));
    return WOLD_OK;
}
