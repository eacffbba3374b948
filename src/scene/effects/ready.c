/* The effects that come with Wold, written as any host would. Their values are chosen by eye, but
 * for the speeds at which rain and snow fall. */
#include "scene/effects/effect.h"

enum {
    MOST_COMMANDS = 80,
    MOST_GROUPS = 4
};

typedef struct recipe {
    wold_particle_command commands[MOST_COMMANDS];
    wold_particle_key keys[MOST_COMMANDS][4];
    wold_particle_look looks[MOST_GROUPS];
    uint32_t count, group_count;
} recipe;

static wold_particle_command *add(recipe *r, wold_particle_op op)
{
    r->commands[r->count] = wold_particle_command_defaults(op);
    return &r->commands[r->count++];
}

static wold_particle_look *emit(recipe *r, float rate_per_s, uint32_t count,
                                wold_particle_shape shape, wold_particle_picture picture)
{
    wold_particle_look *look = &r->looks[r->group_count++];
    *look = wold_particle_look_defaults();
    look->shape = shape;
    look->picture = picture;
    look->mirrors = true;
    wold_particle_command *command = add(r, WOLD_PARTICLE_EMIT);
    command->rate_per_s = rate_per_s;
    command->count = count;
    command->look = look;
    return look;
}

static void set(recipe *r, wold_particle_attribute attribute, vec3 value)
{
    r->commands[r->count++] =
        wold_particle_values(WOLD_PARTICLE_SET, attribute, value.x, value.y, value.z);
}

static void spread(recipe *r, wold_particle_attribute attribute, wold_particle_spread how, vec3 by)
{
    r->commands[r->count] =
        wold_particle_values(WOLD_PARTICLE_RANDOMISE, attribute, by.x, by.y, by.z);
    r->commands[r->count++].spread = how;
}

static void about(recipe *r, wold_particle_attribute attribute, float middle, float by)
{
    set(r, attribute, (vec3){middle, middle, middle});
    if (by > 0)
        spread(r, attribute, WOLD_SPREAD_LINE, (vec3){by, by, by});
}

static void launch(recipe *r, float up_m_per_s, float aside_m_per_s, float more_m_per_s)
{
    set(r, WOLD_PARTICLE_VELOCITY_M_PER_S, (vec3){0, up_m_per_s, 0});
    spread(r, WOLD_PARTICLE_VELOCITY_M_PER_S, WOLD_SPREAD_BALL,
           (vec3){aside_m_per_s, more_m_per_s, aside_m_per_s});
}

static void from_disc(recipe *r, float height_m, float radius_m)
{
    set(r, WOLD_PARTICLE_POSITION_M, (vec3){0, height_m, 0});
    spread(r, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_BALL, (vec3){radius_m, 0, radius_m});
}

static wold_particle_key *add_curve(recipe *r, wold_particle_attribute attribute)
{
    wold_particle_key *keys = r->keys[r->count];
    wold_particle_command *command = add(r, WOLD_PARTICLE_CURVE);
    command->attribute = attribute;
    command->keys = keys;
    command->key_count = COUNT_OF(r->keys[0]);
    return keys;
}

/* At birth, at two shares of its life, and at death. */
static void curve(recipe *r, wold_particle_attribute attribute, vec2 at, vec4 factors)
{
    wold_particle_key *keys = add_curve(r, attribute);
    const vec2 points[] = {{0, factors.x}, {at.x, factors.y}, {at.y, factors.z}, {1, factors.w}};
    for (size_t i = 0; i < COUNT_OF(points); i++)
        keys[i] = (wold_particle_key){points[i].x, {points[i].y, points[i].y, points[i].y}};
}

/* It reddens as it dims. */
static void cool(recipe *r, wold_particle_attribute attribute, vec3 hot, float kindling)
{
    set(r, attribute, hot);
    wold_particle_key *keys = add_curve(r, attribute);
    keys[1] = (wold_particle_key){kindling, {1, 1, 1}};
    keys[2] = (wold_particle_key){0.6F, {0.6F, 0.42F, 0.25F}};
    keys[3].at = 1;
}

static void fall(recipe *r, float up_m_per_s2, float drag_per_s, float wind_share)
{
    add(r, WOLD_PARTICLE_GRAVITY)->value[1] = up_m_per_s2;
    add(r, WOLD_PARTICLE_DRAG)->drag_per_s = drag_per_s;
    add(r, WOLD_PARTICLE_WIND)->share = wind_share;
}

static void stir(recipe *r, float speed_m_per_s, float eddy_m, float change_per_s)
{
    wold_particle_command *command = add(r, WOLD_PARTICLE_CURL_NOISE);
    command->speed_m_per_s = speed_m_per_s;
    command->eddy_m = eddy_m;
    command->change_per_s = change_per_s;
}

static void collide(recipe *r, float bounce, float friction, float radius_m)
{
    wold_particle_command *command = add(r, WOLD_PARTICLE_COLLIDE);
    command->bounce = bounce;
    command->friction = friction;
    command->radius_m = radius_m;
}

static void spawn_on_hit(recipe *r, uint32_t group, uint32_t count)
{
    wold_particle_command *command = add(r, WOLD_PARTICLE_SPAWN);
    command->group = group;
    command->count = count;
}

static wold_particle_look *puffs(recipe *r, float rate_per_s, uint32_t count, float spin_deg_per_s)
{
    wold_particle_look *look =
        emit(r, rate_per_s, count, WOLD_PARTICLE_BILLBOARD, WOLD_PICTURE_PUFF);
    look->anisotropy = 0.25F;
    about(r, WOLD_PARTICLE_FRAME, 8, 8);
    about(r, WOLD_PARTICLE_ANGLE_DEG, 0, 180);
    about(r, WOLD_PARTICLE_SPIN_DEG_PER_S, 0, spin_deg_per_s);
    return look;
}

static wold_particle_look *sparks(recipe *r, float rate_per_s, float size_m, float nits)
{
    wold_particle_look *look = emit(r, rate_per_s, 0, WOLD_PARTICLE_STREAK, WOLD_PICTURE_DOT);
    look->streak_s = 0.04F;
    about(r, WOLD_PARTICLE_SIZE_M, size_m, 0.7F * size_m);
    about(r, WOLD_PARTICLE_OPACITY, 0, 0);
    cool(r, WOLD_PARTICLE_GLOW_NITS, (vec3){nits, 0.4F * nits, 0.08F * nits}, 0.02F);
    return look;
}

static void fire(recipe *r)
{
    wold_particle_look *look = emit(r, 22, 0, WOLD_PARTICLE_UPRIGHT, WOLD_PICTURE_FLAME);
    look->frames_per_life = 31;
    look->aspect = 1.9F;
    look->light_range_m = 8;
    look->light_every = 3;
    cool(r, WOLD_PARTICLE_LIGHT_CD, (vec3){400, 175, 45}, 0.15F);
    from_disc(r, 0.17F, 0.17F);
    launch(r, 0.15F, 0.06F, 0.1F);
    about(r, WOLD_PARTICLE_LIFE_S, 0.62F, 0.2F);
    about(r, WOLD_PARTICLE_SIZE_M, 0.3F, 0.11F);
    about(r, WOLD_PARTICLE_ANGLE_DEG, 0, 10);
    about(r, WOLD_PARTICLE_COLOR, 0, 0);
    about(r, WOLD_PARTICLE_OPACITY, 0.45F, 0);
    curve(r, WOLD_PARTICLE_SIZE_M, (vec2){0.25F, 0.6F}, (vec4){0.65F, 1, 0.95F, 0.6F});
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.15F, 0.6F}, (vec4){0, 1, 0.5F, 0});
    cool(r, WOLD_PARTICLE_GLOW_NITS, (vec3){9000, 4200, 1200}, 0.15F);
    fall(r, 3, 2, 0.12F);
    stir(r, 0.22F, 0.35F, 2);

    sparks(r, 7, 0.005F, 30000);
    from_disc(r, 0.2F, 0.15F);
    launch(r, 1, 0.4F, 0.5F);
    about(r, WOLD_PARTICLE_LIFE_S, 1.3F, 0.7F);
    fall(r, 2.5F, 2.5F, 0.3F);
    stir(r, 0.7F, 0.5F, 1);

    puffs(r, 7, 0, 90)->distortion = 0.007F;
    from_disc(r, 0.45F, 0.08F);
    launch(r, 0.8F, 0.1F, 0.1F);
    about(r, WOLD_PARTICLE_LIFE_S, 1.1F, 0.2F);
    about(r, WOLD_PARTICLE_SIZE_M, 0.7F, 0.1F);
    about(r, WOLD_PARTICLE_OPACITY, 0, 0);
    fall(r, 2, 2, 0.15F);
}

static void smoke(recipe *r)
{
    puffs(r, 7, 0, 14);
    from_disc(r, -0.05F, 0.08F);
    launch(r, 1.3F, 0.12F, 0.2F);
    about(r, WOLD_PARTICLE_LIFE_S, 8, 2);
    about(r, WOLD_PARTICLE_SIZE_M, 1, 0.35F);
    about(r, WOLD_PARTICLE_COLOR, 0.8F, 0.08F);
    about(r, WOLD_PARTICLE_OPACITY, 0.6F, 0.35F);
    curve(r, WOLD_PARTICLE_SIZE_M, (vec2){0.12F, 0.5F}, (vec4){0.45F, 1.2F, 2.8F, 4.5F});
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.008F, 0.3F}, (vec4){0, 1, 0.25F, 0});
    fall(r, 0.6F, 0.8F, 0.6F);
    stir(r, 0.6F, 1.6F, 0.3F);
}

static void spark_fountain(recipe *r)
{
    wold_particle_look *look = sparks(r, 220, 0.004F, 50000);
    look->light_range_m = 3;
    look->light_every = 24;
    cool(r, WOLD_PARTICLE_LIGHT_CD, (vec3){12, 4.8F, 1}, 0.02F);
    launch(r, 4.5F, 2.2F, 2);
    about(r, WOLD_PARTICLE_LIFE_S, 1.4F, 0.7F);
    fall(r, -9.81F, 0.5F, 0.5F);
    collide(r, 0.45F, 0.2F, 0.01F);
}

static void dust(recipe *r)
{
    puffs(r, 24, 0, 25);
    from_disc(r, 0.15F, 0.35F);
    launch(r, 0.7F, 1.2F, 0.5F);
    about(r, WOLD_PARTICLE_LIFE_S, 3, 1);
    about(r, WOLD_PARTICLE_SIZE_M, 1, 0.3F);
    set(r, WOLD_PARTICLE_COLOR, (vec3){0.85F, 0.7F, 0.52F});
    about(r, WOLD_PARTICLE_OPACITY, 0.4F, 0.15F);
    curve(r, WOLD_PARTICLE_SIZE_M, (vec2){0.15F, 0.5F}, (vec4){0.4F, 1.1F, 2, 2.8F});
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.06F, 0.4F}, (vec4){0, 1, 0.35F, 0});
    fall(r, 0.1F, 1.5F, 0.5F);
    stir(r, 0.35F, 1.5F, 0.4F);
}

static void drops(recipe *r, float rate_per_s, uint32_t count, float size_m, float opacity)
{
    wold_particle_look *look = emit(r, rate_per_s, count, WOLD_PARTICLE_STREAK, WOLD_PICTURE_DOT);
    look->light_detail = 0.001F;
    look->anisotropy = 0.4F;
    look->relief = 0;
    about(r, WOLD_PARTICLE_SIZE_M, size_m, 0.4F * size_m);
    about(r, WOLD_PARTICLE_OPACITY, opacity, 0);
}

static void rings(recipe *r, uint32_t count, float size_m, float life_s, float opacity)
{
    wold_particle_look *look = emit(r, 0, count, WOLD_PARTICLE_FLAT, WOLD_PICTURE_RING);
    look->softness = look->relief = 0;
    set(r, WOLD_PARTICLE_POSITION_M, (vec3){0, 0.01F, 0});
    about(r, WOLD_PARTICLE_LIFE_S, life_s, 0.3F * life_s);
    about(r, WOLD_PARTICLE_SIZE_M, size_m, 0.3F * size_m);
    about(r, WOLD_PARTICLE_OPACITY, opacity, 0);
    curve(r, WOLD_PARTICLE_SIZE_M, (vec2){0.2F, 0.6F}, (vec4){0.1F, 0.4F, 0.78F, 1});
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.05F, 0.5F}, (vec4){0.5F, 1, 0.4F, 0});
}

static void from_the_sky(recipe *r, float height_m, float down_m_per_s, float wind_share)
{
    set(r, WOLD_PARTICLE_POSITION_M, (vec3){0, height_m, 0});
    spread(r, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_BOX, (vec3){15, 1, 15});
    launch(r, -down_m_per_s, 0.05F * down_m_per_s, 0.2F * down_m_per_s);
    fall(r, -9.81F, 9.81F / down_m_per_s, wind_share);
}

/* A drop of 2 mm falls at 6.5 m/s (Gunn and Kinzer, 1949). */
static void rain(recipe *r)
{
    drops(r, 20000, 0, 0.006F, 0.7F);
    from_the_sky(r, 9, 6.5F, 1);
    about(r, WOLD_PARTICLE_LIFE_S, 2.5F, 0);
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.1F, 0.9F}, (vec4){0, 1, 1, 0});
    r->looks[0].streak_s = 0.03F;
    collide(r, 0, 0, 0);
    add(r, WOLD_PARTICLE_KILL);
    spawn_on_hit(r, 1, 1);
    rings(r, 0, 0.13F, 0.25F, 0.6F);
}

static void snow(recipe *r)
{
    wold_particle_look *look = emit(r, 7000, 0, WOLD_PARTICLE_BILLBOARD, WOLD_PICTURE_DOT);
    look->light_detail = 0.001F;
    look->relief = 0;
    from_the_sky(r, 6, 1.1F, 0.4F);
    about(r, WOLD_PARTICLE_LIFE_S, 9, 0);
    about(r, WOLD_PARTICLE_SIZE_M, 0.026F, 0.012F);
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.08F, 0.9F}, (vec4){0, 1, 1, 0});
    stir(r, 0.3F, 1.5F, 0.3F);
    collide(r, 0, 10, 0.01F);
}

static void fall_back(recipe *r)
{
    r->looks[r->group_count - 1].streak_s = 0.035F;
    about(r, WOLD_PARTICLE_LIFE_S, 1.2F, 0);
    fall(r, -9.81F, 0.3F, 0.5F);
    add(r, WOLD_PARTICLE_KILL)->when = WOLD_ON_LOW;
}

static void splash(recipe *r)
{
    drops(r, 0, 600, 0.008F, 0.9F);
    spread(r, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_SPHERE, (vec3){0.1F, 0, 0.1F});
    launch(r, 2.1F, 0.6F, 1.2F);
    spread(r, WOLD_PARTICLE_VELOCITY_M_PER_S, WOLD_SPREAD_SPHERE, (vec3){1.1F, 0, 1.1F});
    fall_back(r);

    /* The jet that the water throws up as it closes again. */
    wold_particle_command *jet = &r->commands[r->count];
    drops(r, 0, 120, 0.016F, 0.9F);
    jet->delay_s = 0.22F;
    launch(r, 3.2F, 0.14F, 2);
    fall_back(r);

    puffs(r, 0, 7, 60);
    launch(r, 1.8F, 0.7F, 1.2F);
    about(r, WOLD_PARTICLE_LIFE_S, 0.7F, 0.2F);
    about(r, WOLD_PARTICLE_SIZE_M, 0.45F, 0.15F);
    about(r, WOLD_PARTICLE_OPACITY, 0.14F, 0);
    curve(r, WOLD_PARTICLE_SIZE_M, (vec2){0.2F, 0.6F}, (vec4){0.3F, 0.8F, 1.2F, 1.5F});
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.05F, 0.5F}, (vec4){0.5F, 1, 0.45F, 0});
    fall(r, -5, 2, 0.3F);

    rings(r, 2, 2.4F, 1.6F, 0.35F);
}

/* With the velocity of the emitter's key. They end below the ground, which a rut lowers. */
static void thrown_by_tyre(recipe *r, float life_s, float scatter_m_per_s, float drag_per_s)
{
    spread(r, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_BOX, (vec3){0.5F, 0.03F, 0.03F});
    spread(r, WOLD_PARTICLE_VELOCITY_M_PER_S, WOLD_SPREAD_BALL,
           (vec3){scatter_m_per_s, scatter_m_per_s, scatter_m_per_s});
    about(r, WOLD_PARTICLE_LIFE_S, life_s, 0.25F * life_s);
    fall(r, -9.81F, drag_per_s, 0.3F);
    wold_particle_command *kill = add(r, WOLD_PARTICLE_KILL);
    kill->when = WOLD_ON_LOW;
    kill->limit = -0.8F;
}

static wold_particle_look *spatters(recipe *r, float rate_per_s, float size_m, float opacity)
{
    wold_particle_look *look = emit(r, rate_per_s, 0, WOLD_PARTICLE_STREAK, WOLD_PICTURE_SPATTER);
    look->light_detail = 0.02F;
    look->softness = 0.1F;
    look->relief = 0.8F;
    about(r, WOLD_PARTICLE_FRAME, 8, 8);
    about(r, WOLD_PARTICLE_SIZE_M, size_m, 0.6F * size_m);
    about(r, WOLD_PARTICLE_COLOR, 1, 0.3F);
    about(r, WOLD_PARTICLE_OPACITY, opacity, 0);
    return look;
}

/* Sheets, which open and tear up near the tyre; and gobs, which fly the whole way. */
static void tyre_spray(recipe *r, float opacity, float scatter_m_per_s)
{
    spatters(r, 100, 0.27F, opacity)->streak_s = 0.035F;
    thrown_by_tyre(r, 0.55F, 0.6F * scatter_m_per_s, 1.2F);
    curve(r, WOLD_PARTICLE_SIZE_M, (vec2){0.15F, 0.6F}, (vec4){0.5F, 1, 1.3F, 0.5F});
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.4F, 0.9F}, (vec4){1, 1, 1, 0});

    spatters(r, 420, 0.085F, opacity)->streak_s = 0.012F;
    thrown_by_tyre(r, 1.6F, scatter_m_per_s, 0.35F);
}

static void mud_spray(recipe *r)
{
    tyre_spray(r, 1, 1);
    drops(r, 700, 0, 0.016F, 1);
    r->looks[r->group_count - 1].streak_s = 0.012F;
    r->looks[r->group_count - 1].anisotropy = 0;
    thrown_by_tyre(r, 1.3F, 1.6F, 0.8F);
}

static void water_spray(recipe *r)
{
    tyre_spray(r, 0.4F, 1.5F);
    drops(r, 900, 0, 0.012F, 0.9F);
    thrown_by_tyre(r, 1.1F, 2, 0.8F);
    puffs(r, 30, 0, 60);
    about(r, WOLD_PARTICLE_SIZE_M, 0.6F, 0.2F);
    about(r, WOLD_PARTICLE_OPACITY, 0.2F, 0);
    thrown_by_tyre(r, 0.9F, 1, 3.5F);
    curve(r, WOLD_PARTICLE_SIZE_M, (vec2){0.2F, 0.6F}, (vec4){0.4F, 1, 1.6F, 2});
    curve(r, WOLD_PARTICLE_OPACITY, (vec2){0.1F, 0.5F}, (vec4){0.3F, 1, 0.5F, 0});
}

static wold_result write_recipe(const wold_log *log, wold_ready_effect which, recipe *r,
                                wold_effect_desc *desc)
{
    static void (*const writers[])(recipe *) = {fire, smoke,  spark_fountain, dust,       rain,
                                                snow, splash, mud_spray,      water_spray};
    *desc = wold_effect_defaults();
    if ((uint32_t)which >= COUNT_OF(writers))
        return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, NULL, "there is no ready effect %u",
                            (uint32_t)which);
    writers[which](r);
    desc->commands = r->commands;
    desc->command_count = r->count;
    return WOLD_OK;
}

wold_result program_of_ready(const wold_log *log, wold_ready_effect which, effect_program *program)
{
    recipe r = {0};
    wold_effect_desc desc;
    TRY(write_recipe(log, which, &r, &desc));
    return program_compile(log, &desc, program);
}

wold_result wold_effect_create_ready(wold_renderer *renderer, wold_ready_effect which,
                                     wold_effect *effect)
{
    if (effect)
        *effect = (wold_effect){0};
    if (!renderer)
        return WOLD_ERROR_INVALID;
    recipe r = {0};
    wold_effect_desc desc;
    TRY(write_recipe(&renderer->log, which, &r, &desc));
    return wold_effect_create(renderer, &desc, effect);
}
