/* An effect of its own: sparks that leave a puff of smoke where they first hit the floor. */
#include <wold/io.h>
#include <wold/wold.h>

#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360 };

static void check(wold_result result)
{
    if (result != WOLD_OK)
        exit(1); /* the log has said why */
}

static wold_effect make_effect(wold_renderer *renderer)
{
    wold_particle_look streak = wold_particle_look_defaults(), puff = streak;
    streak.shape = WOLD_PARTICLE_STREAK;
    puff.picture = WOLD_PICTURE_PUFF;

    wold_particle_command sparks = wold_particle_command_defaults(WOLD_PARTICLE_EMIT), smoke = sparks;
    sparks.rate_per_s = 150;
    sparks.look = &streak;
    smoke.look = &puff;
    wold_particle_command spawn = wold_particle_command_defaults(WOLD_PARTICLE_SPAWN);
    spawn.when = WOLD_ON_HIT;
    spawn.group = 1;

    const wold_particle_command commands[] = {
        sparks,
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_LIFE_S, 1.8F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_SIZE_M, 0.02F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_GLOW_NITS, 60, 25, 5),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_VELOCITY_M_PER_S, 0, 5, 0),
        wold_particle_values(WOLD_PARTICLE_RANDOMISE, WOLD_PARTICLE_VELOCITY_M_PER_S, 1.5F, 1, 1.5F),
        wold_particle_command_defaults(WOLD_PARTICLE_GRAVITY),
        wold_particle_command_defaults(WOLD_PARTICLE_COLLIDE),
        spawn,
        smoke,
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_SIZE_M, 0.4F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_OPACITY, 0.2F, 0, 0),
        wold_particle_values(WOLD_PARTICLE_SET, WOLD_PARTICLE_VELOCITY_M_PER_S, 0, 0.4F, 0),
    };
    wold_effect_desc desc = wold_effect_defaults();
    desc.commands = commands;
    desc.command_count = sizeof commands / sizeof *commands;
    wold_effect effect;
    check(wold_effect_create(renderer, &desc, &effect));
    return effect;
}
