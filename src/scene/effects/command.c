/* The checks that one command can have by itself. */
#include "scene/effects/program.h"

#include <stdio.h>

enum {
    MOST_SPAWNED = 1024
};

typedef struct reading {
    checker check;
    uint32_t number;
    wold_particle_op op;
} reading;

wold_result command_refuse(const wold_log *log, const char *label, uint32_t number,
                           wold_particle_op op, const char *reason)
{
    static const char names[][12] = {"emit", "set",        "randomise", "curve", "gravity", "drag",
                                     "wind", "curl_noise", "collide",   "spawn", "kill"};
    return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, label, "command %u (%s): %s", number,
                        (uint32_t)op < COUNT_OF(names) ? names[op] : "unknown", reason);
}

static void require(reading *r, bool holds, const char *reason)
{
    if (!holds && r->check.result == WOLD_OK)
        r->check.result = command_refuse(r->check.log, r->check.label, r->number, r->op, reason);
}

static void within(reading *r, const char *name, double value, double low, double high)
{
    if (value >= low && value <= high)
        return;
    char reason[128];
    (void)snprintf(reason, sizeof reason, "%s is %g, and must be from %g to %g", name, value, low,
                   high);
    require(r, false, reason);
}

static void check_look(reading *r, const wold_particle_look *look)
{
    within(r, "shape", look->shape, 0, WOLD_PARTICLE_MESH);
    within(r, "picture", look->picture, 0, WOLD_PICTURE_SPATTER);
    within(r, "columns", look->columns, 1, 64);
    within(r, "rows", look->rows, 1, 64);
    within(r, "frames_per_life", look->frames_per_life, 0, 1e5);
    within(r, "aspect", look->aspect, 0.001F, 1000);
    within(r, "streak_s", look->streak_s, 0, 10);
    within(r, "softness", look->softness, 0, 100);
    within(r, "light_detail", look->light_detail, 1e-4F, 1);
    within(r, "anisotropy", look->anisotropy, -0.9F, 0.9F);
    within(r, "relief", look->relief, 0, 1);
    within(r, "distortion", look->distortion, 0, 1);
    within(r, "light_range_m", look->light_range_m, 0, 1e4);
    within(r, "light_every", look->light_every, 1, WOLD_MAX_PARTICLES);
}

static void check_emit(reading *r, const wold_particle_command *command)
{
    if (command->rate_per_s != 0)
        within(r, "rate_per_s", command->rate_per_s, 1e-4F, 1e8);
    if (command->interval_s != 0)
        within(r, "interval_s", command->interval_s, 1e-3F, 1e4);
    within(r, "count", command->count, 0, WOLD_MAX_PARTICLES);
    within(r, "delay_s", command->delay_s, 0, 1e6);
    within(r, "duration_s", command->duration_s, 0, 1e6);
    require(r, command->rate_per_s == 0 || command->count == 0, "give a rate or a count, not both");
    require(r, command->interval_s == 0 || command->count > 0,
            "an interval is between bursts, which need a count");
}

static void check_values(reading *r, const wold_particle_command *command)
{
    static const struct {
        char name[12];
        float low, high;
    } ranges[ATTRIBUTE_COUNT] = {
        {"position", -1e5F, 1e5F}, {"velocity", -1e4F, 1e4F}, {"life", 0, WOLD_MAX_PARTICLE_LIFE_S},
        {"size", 0, 1e4F},         {"color", 0, 1},           {"opacity", 0, 1},
        {"glow", 0, 1e10F},        {"light", 0, 1e10F},       {"angle", -1e5F, 1e5F},
        {"spin", -1e5F, 1e5F},     {"frame", 0, 4096}};
    within(r, "attribute", command->attribute, 0, ATTRIBUTE_COUNT - 1);
    within(r, "spread", command->spread, 0, WOLD_SPREAD_SPHERE);
    if (r->check.result != WOLD_OK)
        return;
    const bool scalar = attribute_is_scalar(command->attribute);
    for (size_t i = 0; i < (scalar ? 1 : 3); i++)
        within(r, ranges[command->attribute].name, command->value[i],
               command->op == WOLD_PARTICLE_SET ? ranges[command->attribute].low
                                                : -ranges[command->attribute].high,
               ranges[command->attribute].high);
    require(r, !scalar || command->op == WOLD_PARTICLE_SET || command->spread < WOLD_SPREAD_BALL,
            "one number cannot spread over a ball or a sphere");
}

static void check_curve(reading *r, const wold_particle_command *command)
{
    require(r,
            command->attribute >= WOLD_PARTICLE_SIZE_M &&
                command->attribute <= WOLD_PARTICLE_ANGLE_DEG,
            "only size, color, opacity, glow, light and angle can follow a curve");
    within(r, "the number of keys", command->key_count, 2, WOLD_MAX_PARTICLE_CURVE_KEYS);
    require(r, command->keys != NULL, "`keys` is null");
    for (uint32_t i = 0; r->check.result == WOLD_OK && command->keys && i < command->key_count;
         i++) {
        const wold_particle_key *key = &command->keys[i];
        within(r, "a key's share of the life", key->at, 0, 1);
        require(r, i == 0 || key->at > key[-1].at, "each key must be later than the one before");
        for (size_t part = 0; part < (attribute_is_scalar(command->attribute) ? 1 : 3); part++)
            within(r, "a key's factor", key->factor[part], 0, 1000);
    }
}

static void check_force(reading *r, const wold_particle_command *command)
{
    for (size_t i = 0; i < 3; i++)
        within(r, "value", command->value[i], -1e4, 1e4);
    within(r, "drag_per_s", command->drag_per_s, 0, 1000);
    within(r, "share", command->share, 0, 10);
    within(r, "speed_m_per_s", command->speed_m_per_s, 0, 1000);
    within(r, "eddy_m", command->eddy_m, 0.01F, 1e4);
    within(r, "change_per_s", command->change_per_s, 0, 100);
}

static void check_event(reading *r, const wold_particle_command *command)
{
    const uint32_t when = command->when;
    if (command->op == WOLD_PARTICLE_COLLIDE) {
        within(r, "bounce", command->bounce, 0, 1);
        within(r, "friction", command->friction, 0, 100);
        within(r, "radius_m", command->radius_m, 0, 100);
        require(r, command->obstacles != 0, "it has nothing to collide with");
        within(r, "obstacles", command->obstacles, 1, 2 * WOLD_OBSTACLE_DEPTH - 1);
    } else if (command->op == WOLD_PARTICLE_SPAWN) {
        require(r, when <= WOLD_ON_WAY, "particles spawn on a hit, on their death or on their way");
        within(r, "count", command->count, 1, MOST_SPAWNED);
        within(r, "share", command->share, 0, 10);
    } else {
        require(r, when == WOLD_ON_HIT || (when >= WOLD_ON_SLOW && when <= WOLD_ON_HIGH),
                "particles are killed on a hit, or when they are slow, low or high");
        within(r, "limit", command->limit, when == WOLD_ON_SLOW ? 0 : -1e6, 1e6);
    }
}

wold_result command_read(const wold_log *log, const wold_effect_desc *desc, uint32_t number,
                         wold_particle_command *command, wold_particle_look *look)
{
    const void *given = (const char *)desc->commands + number * desc->commands->struct_size;
    *command = wold_particle_command_defaults(WOLD_PARTICLE_EMIT);
    *look = wold_particle_look_defaults();
    TRY(desc_overlay(log, command, sizeof *command, given));
    reading r = {{log, desc->label, WOLD_OK}, number, command->op};
    within(&r, "op", command->op, 0, WOLD_PARTICLE_KILL);
    if (command->op == WOLD_PARTICLE_EMIT) {
        if (command->look)
            TRY(desc_overlay(log, look, sizeof *look, command->look));
        check_emit(&r, command);
        check_look(&r, look);
    } else if (command->op <= WOLD_PARTICLE_RANDOMISE) {
        check_values(&r, command);
    } else if (command->op == WOLD_PARTICLE_CURVE) {
        check_curve(&r, command);
    } else if (command->op <= WOLD_PARTICLE_CURL_NOISE) {
        check_force(&r, command);
    } else {
        check_event(&r, command);
    }
    return r.check.result;
}
