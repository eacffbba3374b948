#include "scene/effects/program.h"

#include "scene/scene.h"

#include <stdlib.h>

_Static_assert(ATTRIBUTE_FRAME == WOLD_PARTICLE_FRAME && SPREAD_SPHERE == WOLD_SPREAD_SPHERE &&
                   ON_HIGH == WOLD_ON_HIGH && OBSTACLE_DEPTH == WOLD_OBSTACLE_DEPTH &&
                   SHAPE_MESH == WOLD_PARTICLE_MESH,
               "must agree");

enum {
    /* A round of steps must stay under the 65,535 turns that lavapipe allows all of its loops. */
    MOST_IN_A_STEP = 16
};

/* Of curl noise, over its typical speed. */
static const double fastest_stirring = 4;

typedef struct compiler {
    const wold_log *log;
    const char *label;
    effect_program *program;
    wold_particle_command commands[WOLD_MAX_PARTICLE_COMMANDS];
    uint32_t count;
} compiler;

/* What an attribute can be at birth. */
typedef struct extent {
    dvec3 middle, spread;
    double most_factor; /* of its curves */
} extent;

static wold_result refuse(const compiler *c, uint32_t number, const char *reason)
{
    return command_refuse(c->log, c->label, number, c->commands[number].op, reason);
}

static wold_result read_commands(compiler *c, const wold_effect_desc *desc)
{
    effect_program *program = c->program;
    for (uint32_t i = 0; i < c->count; i++) {
        wold_particle_look look;
        TRY(command_read(c->log, desc, i, &c->commands[i], &look));
        if (c->commands[i].op != WOLD_PARTICLE_EMIT) {
            if (i == 0)
                return refuse(c, i, "an effect starts with an emit");
            continue;
        }
        if (program->group_count == WOLD_MAX_PARTICLE_GROUPS)
            return refuse(c, i, "an effect has at most 16 groups");
        effect_group *group = &program->groups[program->group_count];
        *group = (effect_group){.emit = c->commands[i],
                                .look = look,
                                .first_command = i,
                                .parent = NO_PARENT,
                                .root = program->group_count++,
                                .per_root = 1};
        group->emit.look = NULL;
        group->emit.keys = NULL;
    }
    return WOLD_OK;
}

static uint32_t end_of(const compiler *c, const effect_group *group)
{
    const effect_program *program = c->program;
    return group + 1 < program->groups + program->group_count ? group[1].first_command : c->count;
}

static bool is_emitted(const effect_group *group)
{
    return group->emit.rate_per_s > 0 || group->emit.count > 0;
}

static wold_result adopt(const compiler *c, effect_group *parent, uint32_t number)
{
    const wold_particle_command *spawn = &c->commands[number];
    effect_group *groups = c->program->groups;
    const uint32_t own = (uint32_t)(parent - groups);
    if (spawn->group <= own || spawn->group >= c->program->group_count)
        return refuse(c, number, "it must name a group that starts later in the effect");
    effect_group *child = &groups[spawn->group];
    if (is_emitted(child))
        return refuse(c, number, "a group that is spawned can have no rate or count of its own");
    if (child->parent != NO_PARENT)
        return refuse(c, number, "another command spawns that group already");
    if (parent->child_count == MAX_SPAWNS)
        return refuse(c, number, "a group spawns at most 4 others");
    if (parent->generation + 1 == WOLD_MAX_PARTICLE_GENERATIONS)
        return refuse(c, number, "an effect has at most 3 generations");
    parent->children[parent->child_count++] = spawn->group;
    child->parent = own;
    child->root = parent->root;
    child->generation = parent->generation + 1;
    child->per_root = parent->per_root * spawn->count;
    child->inherited = spawn->share;
    return WOLD_OK;
}

static wold_result fold_law(const compiler *c, effect_group *group, uint32_t number)
{
    const wold_particle_command *command = &c->commands[number];
    const dvec3 value = dvec3_of_floats(command->value);
    ParticleGroup *row = &group->row;
    if (command->op == WOLD_PARTICLE_GRAVITY) {
        row->gravity_m_per_s2 = vec3_of(dvec3_add(dvec3_of_vec3(row->gravity_m_per_s2), value));
    } else if (command->op == WOLD_PARTICLE_DRAG) {
        row->drag_per_s += command->drag_per_s;
    } else if (command->op == WOLD_PARTICLE_WIND) {
        row->air_m_per_s = vec3_of(dvec3_add(dvec3_of_vec3(row->air_m_per_s), value));
        row->wind_share += command->share;
    } else if (command->op == WOLD_PARTICLE_CURL_NOISE) {
        group->limits.stirring_m_per_s += fastest_stirring * command->speed_m_per_s;
    } else if (command->op == WOLD_PARTICLE_COLLIDE) {
        if (row->obstacles)
            return refuse(c, number, "a group has one way to collide");
        row->obstacles = command->obstacles;
        row->bounce = command->bounce;
        row->friction = command->friction;
        row->radius_m = command->radius_m;
    }
    return WOLD_OK;
}

static dvec3 value_of(const float value[3], wold_particle_attribute attribute)
{
    return attribute_is_scalar(attribute) ? (dvec3){value[0], 0, 0} : dvec3_of_floats(value);
}

static extent extent_of(const compiler *c, const effect_group *group,
                        wold_particle_attribute attribute, double unset)
{
    extent found = {.middle.x = unset, .most_factor = 1};
    for (uint32_t i = group->first_command + 1; i < end_of(c, group); i++) {
        const wold_particle_command *command = &c->commands[i];
        if (command->op > WOLD_PARTICLE_CURVE || command->attribute != attribute)
            continue;
        const dvec3 value = value_of(command->value, attribute);
        if (command->op == WOLD_PARTICLE_SET) {
            found = (extent){.middle = value, .most_factor = found.most_factor};
        } else if (command->op == WOLD_PARTICLE_RANDOMISE) {
            found.spread =
                dvec3_add(found.spread, (dvec3){fabs(value.x), fabs(value.y), fabs(value.z)});
        } else {
            double most = 0;
            for (uint32_t key = 0; key < command->key_count; key++)
                most = fmax(most, command->keys[key].factor[0]);
            found.most_factor *= most;
        }
    }
    return found;
}

static double largest(extent range)
{
    return (dvec3_length(range.middle) + dvec3_length(range.spread)) * range.most_factor;
}

static bool is_set_later(const compiler *c, const effect_group *group, uint32_t number)
{
    for (uint32_t i = number + 1; i < end_of(c, group); i++)
        if (c->commands[i].op == WOLD_PARTICLE_SET &&
            c->commands[i].attribute == c->commands[number].attribute)
            return true;
    return false;
}

static const char *why_attribute_is_idle(const compiler *c, const effect_group *group,
                                         uint32_t number)
{
    const wold_particle_command *command = &c->commands[number];
    const wold_particle_attribute which = command->attribute;
    if (which == WOLD_PARTICLE_LIGHT_CD && group->look.light_range_m == 0)
        return "this group carries no light, since its look gives that no range";
    if (group->look.shape == WOLD_PARTICLE_MESH && which >= WOLD_PARTICLE_COLOR &&
        which <= WOLD_PARTICLE_GLOW_NITS)
        return "a solid particle has the color, opacity and glow of its material";
    if (command->op == WOLD_PARTICLE_RANDOMISE && is_set_later(c, group, number))
        return "a later set undoes it";
    const extent range = extent_of(c, group, which, which < WOLD_PARTICLE_GLOW_NITS);
    if (command->op == WOLD_PARTICLE_CURVE &&
        dvec3_length(range.middle) + dvec3_length(range.spread) == 0)
        return "what it multiplies is 0, so set that";
    return NULL;
}

static const char *why_emit_is_idle(const compiler *c, const effect_group *group)
{
    const wold_particle_command *emit = &group->emit;
    if (!is_emitted(group) && group->parent == NO_PARENT)
        return "it has no rate or count, and nothing spawns it";
    if (!is_emitted(group) && emit->delay_s > 0)
        return "a group that is spawned can have no delay";
    if (emit->duration_s > 0 && emit->rate_per_s == 0 && emit->interval_s == 0)
        return "a duration needs a rate or an interval";
    if (group->look.light_range_m > 0 &&
        largest(extent_of(c, group, WOLD_PARTICLE_LIGHT_CD, 0)) == 0)
        return "its look has a light's range, but no command sets the light";
    return NULL;
}

/* A command that would silently do nothing is a mistake. Null if it does something. */
static const char *why_idle(const compiler *c, const effect_group *group, uint32_t number)
{
    const wold_particle_command *command = &c->commands[number];
    const wold_particle_op op = command->op;
    if (op <= WOLD_PARTICLE_CURVE)
        return op == WOLD_PARTICLE_EMIT ? why_emit_is_idle(c, group)
                                        : why_attribute_is_idle(c, group, number);
    if ((op == WOLD_PARTICLE_WIND || op == WOLD_PARTICLE_CURL_NOISE) && group->row.drag_per_s == 0)
        return "the air moves particles through drag, and this group has none";
    if (op >= WOLD_PARTICLE_SPAWN && command->when == WOLD_ON_HIT && !group->row.obstacles)
        return "nothing can be hit, since this group does not collide";
    if (op == WOLD_PARTICLE_KILL && command->when == WOLD_ON_SLOW && command->limit == 0)
        return "nothing is slower than a limit of 0";
    return NULL;
}

static wold_result find_limits(const compiler *c, effect_group *group)
{
    group_limits *limits = &group->limits;
    const extent birthplace = extent_of(c, group, WOLD_PARTICLE_POSITION_M, 0);
    limits->birthplace_m = birthplace.middle;
    limits->birthplace_spread_m = birthplace.spread;
    limits->speed_m_per_s = largest(extent_of(c, group, WOLD_PARTICLE_VELOCITY_M_PER_S, 0));
    limits->size_m = largest(extent_of(c, group, WOLD_PARTICLE_SIZE_M, DEFAULT_SIZE_M));
    limits->life_s = largest(extent_of(c, group, WOLD_PARTICLE_LIFE_S, DEFAULT_LIFE_S));
    if (limits->life_s == 0 || limits->life_s > WOLD_MAX_PARTICLE_LIFE_S)
        return refuse(c, group->first_command, "its longest life must be above 0, and up to 60 s");
    return WOLD_OK;
}

static Look look_of(const compiler *c, const effect_group *group)
{
    const wold_particle_look *look = &group->look;
    const bool lit = largest(extent_of(c, group, WOLD_PARTICLE_OPACITY, 1)) > 0 &&
                     dvec3_length(extent_of(c, group, WOLD_PARTICLE_COLOR, 1).middle) +
                             dvec3_length(extent_of(c, group, WOLD_PARTICLE_COLOR, 1).spread) >
                         0;
    return (Look){
        .shape = look->shape,
        .flags = (lit ? LOOK_LIT : 0) | (lit && look->light_detail == 1 ? LOOK_PER_PIXEL : 0) |
                 (look->mirrors ? LOOK_MIRRORS : 0),
        .frames_per_life = look->frames_per_life,
        .aspect = look->aspect,
        .streak_s = look->streak_s,
        .softness = look->softness,
        .light_detail = look->light_detail,
        .anisotropy = look->anisotropy,
        .relief = look->relief,
        .distortion = look->distortion,
        .light_range_m = look->light_range_m,
        .light_every = look->light_every,
    };
}

static wold_result add(const compiler *c, Instruction instruction)
{
    Instruction *last = array_push(&c->program->instructions);
    if (!last)
        return report_no_memory(c->log);
    *last = instruction;
    return WOLD_OK;
}

/* The first and the last key hold beyond themselves. */
static wold_result add_curve(const compiler *c, const wold_particle_command *curve)
{
    for (uint32_t i = 0; i <= curve->key_count; i++) {
        const wold_particle_key *from = &curve->keys[i ? i - 1 : 0];
        const wold_particle_key *to = &curve->keys[min_u32(i, curve->key_count - 1)];
        const vec2 span = {i ? from->at : 0, i < curve->key_count ? to->at : 1};
        if (span.x < span.y)
            TRY(add(c, (Instruction){.op = OP_SEGMENT,
                                     .target = curve->attribute,
                                     .span = span,
                                     .a = vec3_of(value_of(from->factor, curve->attribute)),
                                     .b = vec3_of(value_of(to->factor, curve->attribute))}));
    }
    return WOLD_OK;
}

static wold_result translate(const compiler *c, const effect_group *group, uint32_t number)
{
    const wold_particle_command *command = &c->commands[number];
    Instruction out = {.mode = command->when, .salt = hash_words(number, 0, 0)};
    if (command->op == WOLD_PARTICLE_CURVE)
        return add_curve(c, command);
    if (command->op == WOLD_PARTICLE_CURL_NOISE) {
        out.op = OP_CURL;
        out.a = (vec3){command->speed_m_per_s, 1 / command->eddy_m, command->change_per_s};
    } else if (command->op == WOLD_PARTICLE_KILL) {
        out.op = OP_KILL;
        out.a.x = command->limit;
    } else if (command->op == WOLD_PARTICLE_SPAWN) {
        out.op = OP_SPAWN;
        out.a = (vec3){(float)command->count, command->share, 0};
        while (group->children[out.target] != command->group)
            out.target++;
    } else {
        out.op = command->op == WOLD_PARTICLE_SET ? OP_SET : OP_RANDOMISE;
        out.target = command->attribute;
        out.mode = command->spread;
        out.a = vec3_of(value_of(command->value, command->attribute));
    }
    return add(c, out);
}

/* Twice its phase, and 1 more for what must see the rest of that phase done. */
static uint32_t rank_of(const wold_particle_command *command)
{
    switch (command->op) {
    case WOLD_PARTICLE_SET:
    case WOLD_PARTICLE_RANDOMISE:
        return 2 * (command->attribute <= WOLD_PARTICLE_LIFE_S ? PHASE_BIRTH : PHASE_LOOK);
    case WOLD_PARTICLE_CURVE:
        return 2 * PHASE_LOOK + 1;
    case WOLD_PARTICLE_CURL_NOISE:
        return 2 * PHASE_AIR;
    case WOLD_PARTICLE_KILL:
        return 2 * PHASE_EVENT;
    case WOLD_PARTICLE_SPAWN:
        return 2 * PHASE_EVENT + 1;
    default:
        return UINT32_MAX;
    }
}

static wold_result write_instructions(const compiler *c, effect_group *group)
{
    uint32_t *phases = group->row.phases;
    phases[0] = c->program->instructions.count;
    for (uint32_t rank = 0; rank < 2 * PHASE_COUNT; rank++) {
        for (uint32_t i = group->first_command; i < end_of(c, group); i++)
            if (rank_of(&c->commands[i]) == rank)
                TRY(translate(c, group, i));
        phases[rank / 2 + 1] = c->program->instructions.count;
    }
    if (phases[PHASE_LOOK] - phases[PHASE_AIR] > MOST_IN_A_STEP)
        return refuse(c, group->first_command,
                      "a group has at most 16 commands of curl noise, spawn and kill");
    return WOLD_OK;
}

static wold_result compile_group(const compiler *c, effect_group *group)
{

    for (uint32_t i = group->first_command + 1; i < end_of(c, group); i++)
        TRY(c->commands[i].op == WOLD_PARTICLE_SPAWN ? adopt(c, group, i) : fold_law(c, group, i));
    for (uint32_t i = group->first_command; i < end_of(c, group); i++) {
        const char *reason = why_idle(c, group, i);
        if (reason)
            return refuse(c, i, reason);
    }
    TRY(find_limits(c, group));
    group->row.look = look_of(c, group);
    /* They are in the depth themselves. */
    if (group->look.shape == WOLD_PARTICLE_MESH)
        group->row.obstacles &= ~OBSTACLE_DEPTH;
    return write_instructions(c, group);
}

static wold_result compile(compiler *c, const wold_effect_desc *desc)
{
    TRY(read_commands(c, desc));
    for (uint32_t i = 0; i < c->program->group_count; i++)
        TRY(compile_group(c, &c->program->groups[i]));
    return WOLD_OK;
}

wold_result program_compile(const wold_log *log, const wold_effect_desc *given,
                            effect_program *program)
{
    program->group_count = 0;
    program->instructions = ARRAY_OF(Instruction);
    wold_effect_desc desc = wold_effect_defaults();
    TRY(desc_overlay(log, &desc, sizeof desc, given));
    if (desc.command_count > WOLD_MAX_PARTICLE_COMMANDS)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc.label,
                            "an effect has at most %d commands", WOLD_MAX_PARTICLE_COMMANDS);
    if (!desc.command_count)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, desc.label,
                            "the effect has no commands");
    if (!desc.commands)
        return report_null(log, "`commands`");
    compiler *c = calloc(1, sizeof *c);
    if (!c)
        return report_no_memory(log);
    c->log = log;
    c->label = desc.label;
    c->program = program;
    c->count = desc.command_count;
    const wold_result result = compile(c, &desc);
    free(c);
    return result;
}

wold_result wold_effect_check(const wold_effect_desc *desc, wold_log log)
{
    effect_program program;
    const wold_result result = program_compile(&log, desc, &program);
    array_free(&program.instructions);
    return result;
}
