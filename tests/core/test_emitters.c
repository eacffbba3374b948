/* Which programs are refused, how many particles are alive, and the pool. */
#include "spray.h"

static const dvec3 here = {0, 0, 0};

static void expect_refusal(stage *s, const spray *p, const char *start, const char *reason)
{
    const wold_effect_desc desc = spray_desc(p);
    wold_effect effect;
    const wold_result result = wold_effect_create(s->renderer, &desc, &effect);
    if (!strstr(s->last_message, start) || !strstr(s->last_message, reason))
        fail_msg("\"%s\" lacks \"%s\" or \"%s\"", s->last_message, start, reason);
    stage_expect_error(s, result, WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_int_equal(effect.generation, 0);
}

/* Of three commands. */
static spray *begin(spray *p)
{
    *p = (spray){0};
    spray_emit(p, 10, 0, 1, 0.1);
    return p;
}

static void add_spawn(spray *p, uint32_t group)
{
    wold_particle_command *spawn = spray_add(p, WOLD_PARTICLE_SPAWN);
    spawn->when = WOLD_ON_DEATH;
    spawn->group = group;
}

static void a_bad_command_is_refused_by_its_number(void **state)
{
    stage *s = *state;
    spray p = {0};
    spray_add(&p, WOLD_PARTICLE_DRAG);
    expect_refusal(s, &p, "command 0 (drag)", "starts with an emit");
    spray_add(begin(&p), (wold_particle_op)99);
    expect_refusal(s, &p, "command 3 (unknown)", "op is 99");
    spray_set(begin(&p), WOLD_PARTICLE_VELOCITY_M_PER_S, (dvec3){0, NAN, 0});
    expect_refusal(s, &p, "command 3 (set)", "velocity is");
    spray_spread(begin(&p), WOLD_PARTICLE_LIFE_S, WOLD_SPREAD_BOX, (dvec3){60, 0, 0});
    expect_refusal(s, &p, "command 0 (emit)", "up to 60 s");
    spray_add(begin(&p), WOLD_PARTICLE_WIND);
    expect_refusal(s, &p, "command 3 (wind)", "through drag");
    spray_add(begin(&p), WOLD_PARTICLE_KILL);
    expect_refusal(s, &p, "command 3 (kill)", "does not collide");
    spray_add(begin(&p), WOLD_PARTICLE_CURVE)->attribute = WOLD_PARTICLE_SIZE_M;
    expect_refusal(s, &p, "command 3 (curve)", "number of keys");
    p.commands[3].keys = (wold_particle_key[]){{0.5F, {1}}, {0.5F, {2}}};
    p.commands[3].key_count = 2;
    expect_refusal(s, &p, "command 3 (curve)", "later than");
    spray_set_one(begin(&p), WOLD_PARTICLE_LIGHT_CD, 1);
    expect_refusal(s, &p, "command 3 (set)", "carries no light");
    spray_spread(begin(&p), WOLD_PARTICLE_SIZE_M, WOLD_SPREAD_BOX, (dvec3){1, 0, 0});
    spray_set_one(&p, WOLD_PARTICLE_SIZE_M, 2);
    expect_refusal(s, &p, "command 3 (randomise)", "later set");
    begin(&p)->commands[0].count = 2;
    expect_refusal(s, &p, "command 0 (emit)", "not both");
    begin(&p)->looks[0].shape = WOLD_PARTICLE_MESH;
    expect_refusal(s, &p, "command 0 (emit)", "needs a mesh");
    begin(&p)->looks[0].texture = (wold_texture){5, 5};
    expect_refusal(s, &p, "command 0 (emit)", "texture");

    add_spawn(begin(&p), 0);
    expect_refusal(s, &p, "command 3 (spawn)", "later in the effect");
    spray_emit(begin(&p), 0, 0, 1, 1);
    expect_refusal(s, &p, "command 3 (emit)", "nothing spawns it");
    begin(&p);
    for (uint32_t group = 1; group <= 3; group++) {
        add_spawn(&p, group);
        spray_emit(&p, 0, 0, 1, 1);
    }
    expect_refusal(s, &p, "command 11 (spawn)", "3 generations");
}

static uint32_t alive_at(diorama *d, double time_s)
{
    assert_ok(wold_scene_set_time(d->s->scene, time_s));
    return diorama_advance(d, 1).particles;
}

/* Against every birth, counted one by one. */
static void random_schedules_have_the_right_number_alive(void **state)
{
    diorama *d = *state;
    spray_look_north(d, (dvec3){0, 500, 0}, 1, 4);
    stage *s = d->s;
    for (int round = 0; round < 24; round++) {
        spray p = {0};
        const bool steady = round % 2;
        const float life_s = (float)stage_random(s, 0.1, 3);
        spray_emit(&p, steady ? stage_random(s, 0.5, 90) : 0, steady ? 0 : 1 + (uint32_t)round,
                   life_s, 1);
        wold_particle_command *emit = p.commands;
        emit->interval_s = steady || round % 3 == 0 ? 0 : (float)stage_random(s, 0.05, 2);
        emit->delay_s = round % 8 < 4 ? (float)stage_random(s, 0, 1) : 0;
        emit->duration_s =
            round % 5 < 2 && (steady || emit->interval_s > 0) ? (float)stage_random(s, 0.5, 3) : 0;
        wold_emitter_desc desc = spray_emitter(d, &p, here);
        desc.start_s = stage_random(s, -2, 1);
        desc.stop_s = desc.start_s + stage_random(s, 0.5, 8);
        desc.prewarm = round % 4 < 2;
        const wold_emitter emitter = spray_start(d, &desc);

        const double interval_s = steady ? 1.0 / emit->rate_per_s : emit->interval_s;
        const int first =
            desc.prewarm && interval_s > 0 && emit->duration_s + emit->delay_s == 0 ? -2000 : 0;
        for (int sample = 0; sample < 6; sample++) {
            const double time_s = stage_random(s, -3, 6);
            uint32_t expected = 0;
            for (int i = first; i < (interval_s > 0 ? 2000 : 1); i++) {
                const double birth_s = desc.start_s + emit->delay_s + i * interval_s;
                if (birth_s < desc.stop_s &&
                    (emit->duration_s == 0 || i * interval_s < emit->duration_s) &&
                    birth_s <= time_s && time_s < birth_s + life_s)
                    expected += steady ? 1 : emit->count;
            }
            assert_int_equal(alive_at(d, time_s), expected);
        }
        assert_ok(wold_emitter_destroy(s->scene, emitter));
    }
}

static void a_stopped_one_dies_out_and_frees_its_room(void **state)
{
    diorama *d = *state;
    spray_look_north(d, (dvec3){0, 500, 0}, 1, 4);
    spray p = {0};
    spray_emit(&p, 100, 0, 1, 1);
    wold_emitter_desc desc = spray_emitter(d, &p, here);
    desc.temporary = true;
    const wold_emitter emitter = spray_start(d, &desc);
    assert_int_equal(alive_at(d, 5.005), 100);
    assert_ok(wold_emitter_stop(d->s->scene, emitter));
    assert_int_equal(alive_at(d, 5.605), 40);
    assert_int_equal(alive_at(d, 6.1), 0);
    assert_true(wold_emitter_memory_s(d->s->scene, emitter) == 0);
}

static void a_million_are_alive_and_a_full_pool_is_reported(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 2.2, 64);
    spray p = {0};
    spray_emit(&p, 0, 1000000, 1, 0.001);
    spray_glow(&p, (dvec3){1, 0, 0});
    spray_spread(&p, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_BOX, (dvec3){1, 1, 20});
    const wold_emitter_desc desc = spray_emitter(d, &p, here);
    wold_emitter emitters[3];
    assert_ok(wold_emitter_create(d->s->scene, &desc, &emitters[0]));
    stage_frame frame = spray_draw(d, 0.01, LIVE);
    assert_int_equal(frame.stats.particles, 1000000);
    assert_int_equal(frame.stats.visible_particles, 1000000);
    assert_share(spray_measure(d, &frame, 0).light_cd, 1e6 * dot_cd(0.001), 0.01);
    stage_frame_free(&frame);

    assert_ok(wold_emitter_create(d->s->scene, &desc, &emitters[1]));
    const wold_result result = wold_emitter_create(d->s->scene, &desc, &emitters[2]);
    assert_non_null(
        strstr(d->s->last_message, "pool is full: this emitter needs room for 1000000, and 97152"));
    stage_expect_error(d->s, result, WOLD_DIAGNOSTIC_LIMIT);

    /* This fits only once the gap is closed. */
    assert_ok(wold_emitter_destroy(d->s->scene, emitters[0]));
    wold_emitter_desc denser = desc;
    denser.density = 1.09F;
    spray_start(d, &denser);
}

static void emitters_come_and_go_without_touching_each_other(void **state)
{
    diorama *d = *state;
    spray_look_north(d, (dvec3){0, 500, 0}, 1, 4);
    spray p = {0};
    spray_emit(&p, 0, 100, 50, 1);
    wold_emitter_desc desc = spray_emitter(d, &p, here);
    wold_emitter emitters[12] = {0};
    uint32_t counts[12] = {0};
    uint32_t alive = 0;
    for (int turn = 0; turn < 40; turn++) {
        const size_t i = (size_t)stage_random(d->s, 0, 12);
        if (counts[i])
            assert_ok(wold_emitter_destroy(d->s->scene, emitters[i]));
        alive -= counts[i];
        counts[i] = turn % 3 ? (uint32_t)stage_random(d->s, 1, 4000) : 0;
        desc.density = (float)counts[i] / 100;
        if (counts[i])
            assert_ok(wold_emitter_create(d->s->scene, &desc, &emitters[i]));
        alive += counts[i];
        assert_int_equal(alive_at(d, 0.02 * turn), alive);
    }
    assert_ok(wold_effect_destroy(d->s->renderer, desc.effect));
}

static void bad_emitters_and_stale_handles_are_refused(void **state)
{
    diorama *d = *state;
    stage *s = d->s;
    spray p = {0};
    spray_emit(&p, 0, 1, 10, 1);
    wold_emitter_desc desc = spray_emitter(d, &p, here);
    desc.scale = 100;
    stage_expect_error(s, wold_emitter_create(s->scene, &desc, NULL), WOLD_DIAGNOSTIC_LIMIT);
    desc.scale = NAN;
    stage_expect_error(s, wold_emitter_create(s->scene, &desc, NULL), WOLD_DIAGNOSTIC_BAD_VALUE);
    desc.scale = 1;
    desc.temporary = true;
    const wold_emitter emitter = spray_start(d, &desc);
    stage_expect_error(s, wold_emitter_create(s->scene, &desc, NULL), WOLD_DIAGNOSTIC_STALE_HANDLE);

    wold_emitter_key key = wold_emitter_key_defaults();
    key.flow = 2;
    stage_expect_error(s, wold_emitter_move(s->scene, emitter, &key), WOLD_DIAGNOSTIC_BAD_VALUE);
    wold_collider_desc flat = wold_collider_defaults(WOLD_COLLIDER_BOX);
    flat.transform.basis[4] = 0;
    stage_expect_error(s, wold_scene_set_colliders(s->scene, &flat, 1), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_scene_set_colliders(s->scene, &flat, 129), WOLD_DIAGNOSTIC_LIMIT);

    const float grey[] = {0.5F, 0.5F, 0.5F};
    assert_ok(wold_scene_set_time(s->scene, 9.9));
    assert_ok(wold_emitter_tint(s->scene, emitter, grey, grey));
    assert_ok(wold_scene_set_time(s->scene, 10.1));
    stage_expect_error(s, wold_emitter_tint(s->scene, emitter, grey, grey),
                       WOLD_DIAGNOSTIC_STALE_HANDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_bad_command_is_refused_by_its_number),
        diorama_test(random_schedules_have_the_right_number_alive),
        diorama_test(a_stopped_one_dies_out_and_frees_its_room),
        diorama_test(a_million_are_alive_and_a_full_pool_is_reported),
        diorama_test(emitters_come_and_go_without_touching_each_other),
        diorama_test(bad_emitters_and_stale_handles_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
