/* Looks up what a file's effects and emitters name. */
#include "io/scene_file/particles.h"

#include <stdlib.h>

static void warn_of_idle_keys(const scene_key *owner, const look_settings *look)
{
    const scene_key texture = key_member(owner, "texture"),
                    material = key_member(owner, "material"), frames = key_member(owner, "frames");
    if (look_is_solid(look) && look->texture)
        KEY_IGNORED(&texture, "has no effect on what is solid; give it a material");
    if (!look_is_solid(look) && look->solid.material)
        KEY_IGNORED(&material, "has no effect unless the particles are solid");
    if (!look->texture && look->frames[0] * look->frames[1] > 1)
        KEY_IGNORED(&frames, "has no effect without a texture");
}

static wold_result load_looks(wold_scene_file *file, const scene_key *owner,
                              const setting_items *commands, scene_effect *effect)
{
    for (uint32_t i = 0; i < commands->count; i++) {
        const command_settings *command = (const command_settings *)commands->values + i;
        if (command->op != WOLD_PARTICLE_EMIT)
            continue;
        const scene_key key = key_item(owner, i);
        const scene_key texture = key_member(&key, "texture"),
                        normals = key_member(&key, "normal_texture");
        scene_look *look = &effect->looks[effect->look_count++];
        look->settings = &command->look;
        warn_of_idle_keys(&key, &command->look);
        look->command = i;
        look->solid.settings = &command->look.solid;
        IO_TRY(scene_require_image(file, &texture, command->look.texture, &look->texture));
        IO_TRY(scene_require_image(file, &normals, command->look.normal_texture,
                                   &look->normal_texture));
    }
    return WOLD_OK;
}

static wold_result load_effects(wold_scene_file *file, const scene_key *list, effect_draft *draft)
{
    const setting_items *effects = &file->settings.effects;
    for (uint32_t i = 0; i < effects->count; i++) {
        const scene_key key = key_member(list, effects->names[i]);
        IO_TRY(effect_draft_of(file, i, draft));
        IO_TRY(load_looks(file, &key, &((const effect_settings *)effects->values)[i].commands,
                          &file->effects[i]));
    }
    return WOLD_OK;
}

static const char *effect_name(const setting_items *effects, uint32_t index)
{
    static const char ready[READY_EFFECT_COUNT][12] = {
        "fire", "smoke", "sparks", "dust", "rain", "snow", "splash", "mud_spray", "water_spray"};
    return index < READY_EFFECT_COUNT ? ready[index] : effects->names[index - READY_EFFECT_COUNT];
}

/* The file's own come first, so that a later release's ready effects cannot take their names. */
static wold_result find_effect(const wold_scene_file *file, const scene_key *owner,
                               const char *name, uint32_t *index)
{
    const setting_items *effects = &file->settings.effects;
    name_search search = {.wanted = name};
    for (uint32_t i = READY_EFFECT_COUNT + effects->count; i-- > 0;) {
        *index = i;
        if (strcmp(effect_name(effects, i), name) == 0)
            return WOLD_OK;
    }
    for (uint32_t i = 0; i < READY_EFFECT_COUNT + effects->count; i++)
        name_search_offer(&search, effect_name(effects, i));
    const scene_key key = key_member(owner, "effect");
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(&key, "\"%s\" is not an effect; %s", name, advice.text);
}

wold_result scene_load_particles(wold_scene_file *file)
{
    const scene_settings *settings = &file->settings;
    const scene_key root = key_root(&file->source);
    const scene_key effects = key_member(&root, "effects"),
                    emitters = key_member(&root, "emitters");
    IO_TRY(scene_check_count(&effects, settings->effects.count, MAX_EFFECTS));
    IO_TRY(scene_check_count(&emitters, settings->emitters.count, WOLD_MAX_EMITTERS));
    file->effects = calloc((size_t)settings->effects.count + 1, sizeof *file->effects);
    file->emitters = calloc((size_t)settings->emitters.count + 1, sizeof *file->emitters);
    effect_draft *draft = malloc(sizeof *draft);
    const wold_result result = file->effects && file->emitters && draft
                                   ? load_effects(file, &effects, draft)
                                   : IO_OUT_OF_MEMORY(&file->source.to);
    free(draft);
    IO_TRY(result);
    for (uint32_t i = 0; i < settings->emitters.count; i++) {
        const emitter_settings *emitter = (const emitter_settings *)settings->emitters.values + i;
        const scene_key key = key_item(&emitters, i);
        file->emitters[i].track.settings = &emitter->object;
        IO_TRY(find_effect(file, &key, emitter->effect, &file->emitters[i].effect));
    }
    return WOLD_OK;
}

wold_emitter_desc scene_describe_emitter(const wold_scene_file *file, uint32_t index)
{
    const emitter_settings *given =
        (const emitter_settings *)file->settings.emitters.values + index;
    const uint32_t effect = file->emitters[index].effect;
    wold_emitter_desc desc = wold_emitter_defaults();
    desc.transform = file->emitters[index].track.start;
    desc.stop_s = given_or(given->stop, desc.stop_s);
    desc.start_s = given_or(given->start, fmin(0, desc.stop_s));
    desc.prewarm = !is_given(given->start);
    desc.seed = scene_seed(file, given_or(given->seed, index));
    desc.scale = (float)given->scale;
    desc.density = (float)given->density;
    floats_of(desc.color, given->color, 3);
    floats_of(desc.brightness, given->brightness, 3);
    desc.carries_lights = given->lights;
    desc.follows_camera =
        switch_or(given->follows_camera, effect == WOLD_EFFECT_RAIN || effect == WOLD_EFFECT_SNOW);
    return desc;
}

static wold_result add_needs(const wold_scene_file *file, const scene_key *key, uint32_t index,
                             effect_draft *draft, wold_emitter_needs *sum)
{
    const uint32_t effect = file->emitters[index].effect;
    const bool is_own = effect >= READY_EFFECT_COUNT;
    if (is_own)
        IO_TRY(effect_draft_of(file, effect - READY_EFFECT_COUNT, draft));
    const wold_emitter_desc desc = scene_describe_emitter(file, index);
    named_file_log context = {key, .may_be_missing = false};
    wold_emitter_needs needs;
    IO_TRY(wold_emitter_measure(&desc, is_own ? &draft->desc : NULL,
                                (wold_ready_effect)(is_own ? 0 : effect),
                                named_file_log_of(&context), &needs));
    sum->particles += needs.particles;
    sum->lights += needs.lights;
    if (sum->particles > WOLD_MAX_PARTICLES)
        return KEY_FAIL(
            key, WOLD_DIAGNOSTIC_LIMIT,
            "finds the particle pool full: it needs room for %.0f, which makes %.0f of %d",
            (double)needs.particles, (double)sum->particles, WOLD_MAX_PARTICLES);
    if (sum->lights > WOLD_MAX_PARTICLE_LIGHTS)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT,
                        "carries %.0f lights, which makes %.0f, and the limit is %d",
                        (double)needs.lights, (double)sum->lights, WOLD_MAX_PARTICLE_LIGHTS);
    return WOLD_OK;
}

wold_result scene_measure_emitters(const wold_scene_file *file)
{
    const scene_key root = key_root(&file->source);
    const scene_key list = key_member(&root, "emitters");
    effect_draft *draft = malloc(sizeof *draft);
    wold_result result = draft ? WOLD_OK : IO_OUT_OF_MEMORY(&file->source.to);
    wold_emitter_needs sum = {0};
    for (uint32_t i = 0; result == WOLD_OK && i < file->settings.emitters.count; i++) {
        const scene_key key = key_item(&list, i);
        if (!file->emitters[i].track.is_hidden)
            result = add_needs(file, &key, i, draft, &sum);
    }
    free(draft);
    return result;
}

void scene_free_particles(wold_scene_file *file)
{
    for (uint32_t i = 0; file->emitters && i < file->settings.emitters.count; i++)
        free(file->emitters[i].track.path.keys);
    free(file->emitters);
    free(file->effects);
}

wold_result scene_frame_at(const wold_scene_file *file, const scene_track *track, double time_s,
                           wold_transform *frame)
{
    const scene_anchor *anchor = &track->anchor;
    wold_transform base = wold_transform_identity();
    if (anchor->track)
        IO_TRY(scene_frame_at(file, anchor->track, time_s, &base));
    if (anchor->track && anchor->has_joint && anchor->track->timeline.count > 0) {
        const clip_blend blend = timeline_at(&anchor->track->timeline, time_s);
        const wold_model_pose_desc pose = pose_of_blend(&blend);
        wold_transform joint;
        IO_TRY(wold_model_locate_node(anchor->track->model, &pose, anchor->joint,
                                      file->source.to.log, &joint));
        joint = wold_transform_combine(&base, &joint);
        base = anchor_frame(anchor, &joint);
    } else if (anchor->track) {
        base = anchor_frame_unposed(anchor, &base);
    }
    *frame = track_frame(track, &base, time_s);
    return WOLD_OK;
}
