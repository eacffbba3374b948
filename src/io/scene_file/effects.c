/* From a file's commands to the library's. One that names several attributes becomes several. */
#include <stdlib.h>

#include "io/scene_file/particles.h"

typedef struct drafting {
    const setting_items *commands;
    scene_key key; /* of the effect */
    effect_draft *draft;
    uint32_t source;
} drafting;

static const command_settings *command_at(const drafting *in, uint32_t index)
{
    return (const command_settings *)in->commands->values + index;
}

static wold_result append(const drafting *in, const wold_particle_command *command)
{
    effect_draft *draft = in->draft;
    if (draft->desc.command_count == WOLD_MAX_PARTICLE_COMMANDS)
        return KEY_FAIL(&in->key, WOLD_DIAGNOSTIC_LIMIT,
                        "has more than %d commands, with one for each attribute",
                        WOLD_MAX_PARTICLE_COMMANDS);
    draft->sources[draft->desc.command_count] = in->source;
    draft->commands[draft->desc.command_count++] = *command;
    return WOLD_OK;
}

static wold_particle_look look_of(const look_settings *given)
{
    wold_particle_look look = wold_particle_look_defaults();
    look.shape = look_is_solid(given) ? WOLD_PARTICLE_MESH : (wold_particle_shape)given->shape;
    look.picture = (wold_particle_picture)given->picture;
    look.columns = (uint32_t)given->frames[0];
    look.rows = (uint32_t)given->frames[1];
    look.frames_per_life = (float)given->frames_per_life;
    look.aspect = (float)given->aspect;
    look.streak_s = (float)given->streak;
    look.softness = (float)given->softness;
    look.light_detail = (float)given->light_detail;
    look.anisotropy = (float)given->anisotropy;
    look.relief = (float)given->relief;
    look.distortion = (float)given->distortion;
    look.light_range_m = (float)given->light_range;
    look.light_every = (uint32_t)given->light_every;
    look.mirrors = given->mirrors;
    return look;
}

static wold_result describe_emit(const drafting *in, const scene_key *key,
                                 wold_particle_command *command)
{
    const command_settings *given = command_at(in, in->source);
    effect_draft *draft = in->draft;
    if (draft->look_count == WOLD_MAX_PARTICLE_GROUPS)
        return KEY_FAIL(key, WOLD_DIAGNOSTIC_LIMIT, "starts a group, and an effect has at most %d",
                        WOLD_MAX_PARTICLE_GROUPS);
    const scene_key frames = key_member(key, "frames");
    if (floor(given->look.frames[0]) + floor(given->look.frames[1]) !=
        given->look.frames[0] + given->look.frames[1])
        return KEY_BAD_VALUE(&frames, "must be whole numbers");
    draft->looks[draft->look_count] = look_of(&given->look);
    command->look = &draft->looks[draft->look_count++];
    command->rate_per_s = (float)given_or(given->rate, 0);
    command->interval_s = (float)given->interval;
    command->delay_s = (float)given->delay;
    command->duration_s = (float)given->duration;
    return WOLD_OK;
}

static wold_result append_values(const drafting *in, const scene_key *key,
                                 wold_particle_command *command)
{
    const command_settings *given = command_at(in, in->source);
    const uint32_t count_before = in->draft->desc.command_count;
    for (uint32_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        const bool has_three = i <= WOLD_PARTICLE_VELOCITY_M_PER_S || i == WOLD_PARTICLE_COLOR ||
                               i == WOLD_PARTICLE_GLOW_NITS || i == WOLD_PARTICLE_LIGHT_CD;
        command->attribute = (wold_particle_attribute)i;
        command->spread = has_three ? (wold_particle_spread)given->spread : WOLD_SPREAD_BOX;
        floats_of(command->value, given->values[i], 3);
        if (is_given(given->values[i][0]))
            IO_TRY(append(in, command));
    }
    return in->draft->desc.command_count > count_before
               ? WOLD_OK
               : KEY_BAD_VALUE(key, "names no attribute, such as \"life\" or \"velocity\"");
}

static wold_result describe_curve(const drafting *in, const scene_key *key,
                                  wold_particle_command *command)
{
    const command_settings *given = command_at(in, in->source);
    const scene_key list = key_member(key, "keys");
    if (given->curve_of == SETTING_NO_CHOICE || !given->keys.given)
        return KEY_BAD_VALUE(key, "is a curve, which needs \"of\" and \"keys\"");
    if (given->keys.count > WOLD_MAX_PARTICLE_CURVE_KEYS)
        return KEY_FAIL(&list, WOLD_DIAGNOSTIC_LIMIT, "has more than %d items",
                        WOLD_MAX_PARTICLE_CURVE_KEYS);
    wold_particle_key *keys =
        in->draft->keys[in->draft->desc.command_count % WOLD_MAX_PARTICLE_COMMANDS];
    for (size_t i = 0; i < given->keys.count; i++) {
        const double *numbers = (const double *)given->keys.values + 4 * i;
        const scene_key item = key_item(&list, i);
        if (is_given(numbers[2]) != is_given(numbers[3]))
            return KEY_BAD_VALUE(&item, "must be 2 or 4 numbers");
        keys[i].at = (float)numbers[0];
        for (size_t part = 0; part < 3; part++)
            keys[i].factor[part] = (float)given_or(numbers[1 + part], numbers[1]);
    }
    command->attribute = (wold_particle_attribute)(WOLD_PARTICLE_SIZE_M + given->curve_of);
    command->keys = keys;
    command->key_count = given->keys.count;
    return WOLD_OK;
}

static wold_result find_group(const drafting *in, const scene_key *owner, uint32_t *group)
{
    const setting_reference wanted = command_at(in, in->source)->group;
    *group = wanted.given ? wanted.index : in->draft->look_count;
    if (!wanted.name)
        return WOLD_OK;
    name_search search = {.wanted = wanted.name};
    *group = 0;
    for (uint32_t i = 0; i < in->commands->count; i++) {
        const command_settings *other = command_at(in, i);
        if (other->op != WOLD_PARTICLE_EMIT)
            continue;
        if (other->name && strcmp(other->name, wanted.name) == 0)
            return WOLD_OK;
        if (other->name)
            name_search_offer(&search, other->name);
        ++*group;
    }
    const scene_key key = key_member(owner, "group");
    const phrase advice = name_search_advice(&search);
    return KEY_BAD_VALUE(&key, "\"%s\" is not the name of an emit; %s", wanted.name, advice.text);
}

static wold_particle_command plain_command(const command_settings *given)
{
    wold_particle_command command = wold_particle_command_defaults((wold_particle_op)given->op);
    const double *air = given->values[WOLD_PARTICLE_VELOCITY_M_PER_S];
    if (given->op == WOLD_PARTICLE_GRAVITY)
        floats_of(command.value, given->acceleration, 3);
    if (given->op == WOLD_PARTICLE_WIND && is_given(air[0]))
        floats_of(command.value, air, 3);
    if (given->op == WOLD_PARTICLE_DRAG)
        command.drag_per_s = (float)given_or(given->rate, 1);
    command.count = (uint32_t)given_or(given->count, command.count);
    command.share = (float)given_or(given->share, command.share);
    command.speed_m_per_s = (float)given->speed;
    command.eddy_m = (float)given->eddy;
    command.change_per_s = (float)given->change;
    command.bounce = (float)given->bounce;
    command.friction = (float)given->friction;
    command.radius_m = (float)given->radius;
    command.obstacles = (given->terrain ? WOLD_OBSTACLE_TERRAIN : 0U) |
                        (given->colliders ? WOLD_OBSTACLE_COLLIDERS : 0U) |
                        (given->depth ? WOLD_OBSTACLE_DEPTH : 0U);
    command.when = (wold_particle_event)given->when;
    command.limit = (float)given->limit;
    return command;
}

static wold_result add_command(const drafting *in)
{
    const scene_key key = key_item(&in->key, in->source);
    wold_particle_command command = plain_command(command_at(in, in->source));
    if (command.op == WOLD_PARTICLE_SET || command.op == WOLD_PARTICLE_RANDOMISE)
        return append_values(in, &key, &command);
    if (command.op == WOLD_PARTICLE_EMIT)
        IO_TRY(describe_emit(in, &key, &command));
    else if (command.op == WOLD_PARTICLE_CURVE)
        IO_TRY(describe_curve(in, &key, &command));
    else if (command.op == WOLD_PARTICLE_SPAWN)
        IO_TRY(find_group(in, &key, &command.group));
    return append(in, &command);
}

/* The library counts its own commands, and the user needs the file's. */
static void blame_source(void *user, const wold_diagnostic *diagnostic)
{
    static const char lead[] = "command ";
    const drafting *in = user;
    if (strncmp(diagnostic->message, lead, sizeof lead - 1) != 0) {
        key_report(&in->key, diagnostic->severity, diagnostic->id, "cannot be used: %s",
                   diagnostic->message);
        return;
    }
    char *reason;
    const unsigned long number = strtoul(diagnostic->message + sizeof lead - 1, &reason, 10);
    const scene_key key = key_item(&in->key, in->draft->sources[number]);
    key_report(&key, diagnostic->severity, diagnostic->id, "%s", reason + 1);
}

wold_result effect_draft_of(const wold_scene_file *file, uint32_t index, effect_draft *draft)
{
    const setting_items *effects = &file->settings.effects;
    const scene_key root = key_root(&file->source);
    const scene_key list = key_member(&root, "effects");
    drafting in = {&((const effect_settings *)effects->values)[index].commands,
                   key_member(&list, effects->names[index]), draft, 0};
    draft->desc = wold_effect_defaults();
    draft->desc.label = effects->names[index];
    draft->desc.commands = draft->commands;
    draft->look_count = 0;
    for (; in.source < in.commands->count; in.source++)
        IO_TRY(add_command(&in));
    return wold_effect_check(&draft->desc, (wold_log){blame_source, &in});
}
