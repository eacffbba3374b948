/* Where particles go, read from pictures and held against closed forms. */
#include "land.h"
#include "spray.h"

static const dvec3 red = {1, 0, 0}, green = {0, 1, 0};

static void throw_one(spray *p, dvec3 m_per_s, double life_s, double size_m)
{
    spray_emit(p, 0, 1, life_s, size_m);
    spray_glow(p, red);
    spray_set(p, WOLD_PARTICLE_VELOCITY_M_PER_S, m_per_s);
    spray_add(p, WOLD_PARTICLE_GRAVITY);
}

static void bounce_with(spray *p, float bounce, float friction, float radius_m, uint32_t obstacles)
{
    wold_particle_command *collide = spray_add(p, WOLD_PARTICLE_COLLIDE);
    collide->bounce = bounce;
    collide->friction = friction;
    collide->radius_m = radius_m;
    collide->obstacles = obstacles;
}

static dvec3 flown(dvec3 start, dvec3 m_per_s, double time_s)
{
    start.y -= EARTH_M_PER_S2 * time_s * time_s / 2;
    return dvec3_add(start, dvec3_scale(m_per_s, time_s));
}

static double miss_m(blot found, dvec3 expected)
{
    return hypot(found.middle.x - expected.x, found.middle.y - expected.y);
}

static void a_thrown_particle_follows_its_parabola(void **state)
{
    diorama *d = *state;
    spray p = {0};
    const dvec3 thrown = {4, 9, 0};
    throw_one(&p, thrown, 3, 0.5);
    spray_place(d, &p, (dvec3){0, 0, 0});
    spray_look_north(d, (dvec3){4, 2, 0}, 10, 128);
    for (int i = 1; i <= 9; i++) {
        const double time_s = 0.2137 * i;
        const dvec3 expected = flown((dvec3){0, 0, 0}, thrown, time_s);
        diorama_case(d, "%g s", time_s);
        diorama_record(d, "the miss, over the way from the start",
                       miss_m(spray_find(d, time_s, i % 3 ? LIVE : STILL, 0), expected) /
                           dvec3_length(expected),
                       0.01);
    }
}

/* Four times the size takes twice the time. */
static void drag_and_wind_follow_their_closed_form_at_any_scale(void **state)
{
    diorama *d = *state;
    spray p = {0};
    const dvec3 thrown = {-6, 8, 0};
    throw_one(&p, thrown, 3, 0.4);
    spray_add(&p, WOLD_PARTICLE_DRAG)->drag_per_s = 3;
    wold_particle_command *wind = spray_add(&p, WOLD_PARTICLE_WIND);
    wind->value[0] = 1;
    wind->share = 0.5F;
    for (int pace = 1; pace <= 2; pace++) {
        wold_wind_desc steady = wold_wind_defaults();
        steady.velocity_m_per_s[0] = 4.0F * (float)pace;
        steady.gusts = 0;
        assert_ok(wold_scene_set_wind(d->s->scene, &steady));
        wold_emitter_desc desc = spray_emitter(d, &p, (dvec3){0, 0, 0});
        desc.scale = (float)(pace * pace);
        const wold_emitter emitter = spray_start(d, &desc);
        spray_look_north(d, (dvec3){0, 0, 0}, 8 * desc.scale, 128);
        const dvec3 terminal = {3, -EARTH_M_PER_S2 / 3, 0};
        for (int i = 1; i <= 5; i++) {
            const double time_s = 0.33 * i;
            const dvec3 expected = dvec3_scale(
                dvec3_add(dvec3_scale(terminal, time_s),
                          dvec3_scale(dvec3_subtract(thrown, terminal), -expm1(-3 * time_s) / 3)),
                desc.scale);
            diorama_record(d, "the miss, over the way from the start",
                           miss_m(spray_find(d, time_s * pace, LIVE, 0), expected) /
                               dvec3_length(expected),
                           0.01);
        }
        assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    }
}

static double hillside(double x_m, double z_m)
{
    return 0.3 * x_m + 0.5 * sin(0.9 * x_m) + 0 * z_m;
}

/* The heightfield's own queries say where it lands, and off which slope. */
static void it_bounces_where_the_ground_is(void **state)
{
    land *l = *state;
    diorama *d = l->d;
    d->origin = (dvec3){4e5, 900, -7e5};
    land_shape(l, (grid){65, 9, 0.5, 0.5}, hillside);
    const dvec3 start = {-2, 5, 0}, thrown = {2.3, 0, 0};
    const double radius_m = 0.2;
    spray p = {0};
    /* It could fall for kilometres, which must not coarsen the ground nearby. */
    throw_one(&p, thrown, 30, 0.3);
    bounce_with(&p, 0.7F, 0, (float)radius_m, WOLD_OBSTACLE_TERRAIN);
    spray_place(d, &p, start);

    double hit_s = 0;
    dvec3 normal = {0, 1, 0};
    for (dvec3 at = start; (at.y - land_height(l, at.x, 0)) * normal.y > radius_m;
         at = flown(start, thrown, hit_s)) {
        float found[3];
        land_cast(l, (ray){at, {0, -1, 0}}, found);
        normal = dvec3_of_floats(found);
        hit_s += 1e-4;
    }
    const dvec3 arriving = {thrown.x, -EARTH_M_PER_S2 * hit_s, 0};
    const dvec3 leaving =
        dvec3_subtract(arriving, dvec3_scale(normal, 1.7 * dvec3_dot(arriving, normal)));
    spray_look_north(d, (dvec3){-1, 2, 0}, 9, 160);
    for (int i = 0; i < 4; i++) {
        const double after_s = 0.02 + 0.12 * i;
        const dvec3 expected = flown(flown(start, thrown, hit_s), leaving, after_s);
        diorama_record(d, "the miss, over the height of the fall",
                       miss_m(spray_find(d, hit_s + after_s, i % 2 ? LIVE : STILL, 0), expected) /
                           start.y,
                       0.01);
    }
}

static double ramp(double x_m, double z_m)
{
    return 0.1 * x_m + 0 * z_m;
}

static void it_lands_on_coarser_ground_far_away(void **state)
{
    land *l = *state;
    land_shape(l, (grid){1025, 33, 0.25, 0.25}, ramp);
    spray p = {0};
    throw_one(&p, (dvec3){30, 0, 0}, 9, 0.4);
    bounce_with(&p, 0, 100, 0.3F, WOLD_OBSTACLE_TERRAIN);
    spray_place(l->d, &p, (dvec3){0, 6 + 2 * EARTH_M_PER_S2 + 0.3, 0});
    spray_look_north(l->d, (dvec3){60, 6, 0}, 4, 64);
    assert_near(miss_m(spray_find(l->d, 5, STILL, 0), (dvec3){60, 6.3, 0}), 0, 0.02);
}

static wold_collider_desc collider_at(wold_collider_shape shape, stage_point at, double roll_deg,
                                      float size_m)
{
    wold_collider_desc desc = wold_collider_defaults(shape);
    desc.transform =
        stage_box_at(at, (double[]){0, 0, roll_deg}, (float[]){size_m, size_m, size_m});
    return desc;
}

/* Both turn a fall into a flight to the east, and the sheet is far thinner than a step is long. */
static void it_bounces_off_balls_and_thin_boxes(void **state)
{
    diorama *d = *state;
    spray p = {0};
    throw_one(&p, (dvec3){0, 0, 0}, 3, 0.4);
    bounce_with(&p, 1, 0, 0, WOLD_OBSTACLE_COLLIDERS);
    spray_place(d, &p, (dvec3){0, 3, 0});
    spray_look_north(d, (dvec3){2, 0, 0}, 8, 128);
    wold_collider_desc shapes[] = {
        collider_at(WOLD_COLLIDER_SPHERE, (stage_point){-sqrt(0.5), -sqrt(0.5), 0}, 0, 2),
        collider_at(WOLD_COLLIDER_BOX, (stage_point){0, 0, 0}, -45, 2)};
    for (size_t i = 3; i < 6; i++)
        shapes[1].transform.basis[i] *= 0.001F;
    const double hit_s = sqrt(6 / EARTH_M_PER_S2);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        wold_collider_desc all[WOLD_MAX_COLLIDERS];
        for (size_t other = 0; other < COUNT_OF(all); other++)
            all[other] = collider_at(WOLD_COLLIDER_BOX, (stage_point){0, 0, 5}, 0, 1);
        all[i ? 40 : 127] = shapes[i];
        assert_ok(wold_scene_set_colliders(d->s->scene, all, COUNT_OF(all)));
        const dvec3 expected = flown((dvec3){0, 0, 0}, (dvec3){EARTH_M_PER_S2 * hit_s, 0, 0}, 0.4);
        diorama_record(d, "the miss, over the height of the fall",
                       miss_m(spray_find(d, hit_s + 0.4, STILL, 0), expected) / 3, 0.01);
    }
}

static void friction_stops_it_and_a_wall_does_too(void **state)
{
    diorama *d = *state;
    spray p = {0};
    throw_one(&p, (dvec3){6, 0, 0}, 40, 0.4);
    bounce_with(&p, 0, 0.5F, 0, WOLD_OBSTACLE_COLLIDERS);
    spray_place(d, &p, (dvec3){0, 0, 0});
    spray_look_north(d, (dvec3){2, 0, 0}, 6, 128);
    const wold_collider_desc room[] = {
        collider_at(WOLD_COLLIDER_BOX, (stage_point){0, -10, 0}, 0, 20),
        collider_at(WOLD_COLLIDER_BOX, (stage_point){3, 0, 0}, 0, 2)};
    assert_ok(wold_scene_set_colliders(d->s->scene, room, 1));
    const double slide_m = 36 / (2 * 0.5 * EARTH_M_PER_S2);
    assert_near(miss_m(spray_find(d, 39, STILL, 0), (dvec3){slide_m, 0, 0}), 0, 0.01 * slide_m);
    assert_ok(wold_scene_set_colliders(d->s->scene, room, 2));
    assert_near(miss_m(spray_find(d, 39, STILL, 0), (dvec3){2, 0, 0}), 0, 0.02);
}

static void a_live_view_alone_hits_what_it_sees(void **state)
{
    diorama *d = *state;
    diorama_box(d, (dvec3){0, -0.1, 0}, (dvec3){2, 0.2, 2});
    spray p = {0};
    throw_one(&p, (dvec3){0, 0, 0}, 3, 0.3);
    bounce_with(&p, 0, 5, 0.2F, WOLD_OBSTACLE_DEPTH);
    spray_emit(&p, 0, 1, 3, 0.3);
    spray_glow(&p, green);
    spray_set(&p, WOLD_PARTICLE_POSITION_M, (dvec3){0.5, 0, -2});
    spray_add(&p, WOLD_PARTICLE_GRAVITY);
    bounce_with(&p, 0, 5, 0.2F, WOLD_OBSTACLE_DEPTH);
    spray_place(d, &p, (dvec3){0, 1, 0});
    spray_look_north(d, (dvec3){0, 0, 0}, 12, 128);
    diorama_look(d, (dvec3){0, 20, 20}, (dvec3){0, 0, 0});
    for (int i = 0; i < 10; i++)
        spray_find(d, 0.1 * i, LIVE, 0);
    /* From 45 degrees above, a point shows at half its height less its distance to the south. */
    stage_frame last = spray_draw(d, 1, LIVE);
    const double fallen_m = 1 - EARTH_M_PER_S2 / 2;
    assert_near(spray_measure(d, &last, 0).middle.y - 20, 0.2 / 2, 0.03);
    assert_near(spray_measure(d, &last, 1).middle.y - 20, (fallen_m + 2) / 2, 0.03);
    stage_frame_free(&last);
    assert_near(spray_find(d, 1, STILL, 0).middle.y - 20, fallen_m / 2, 0.03);
}

static void add_child(spray *p, wold_particle_event when, uint32_t count, float share)
{
    wold_particle_command *spawn = spray_add(p, WOLD_PARTICLE_SPAWN);
    spawn->when = when;
    spawn->count = count;
    spawn->share = share;
    spawn->group = p->group_count;
    spray_emit(p, 0, 0, 2, 0.4);
    spray_glow(p, green);
}

static void children_start_where_and_when_their_event_is(void **state)
{
    diorama *d = *state;
    spray_look_north(d, (dvec3){2, 0, 0}, 10, 128);
    const wold_collider_desc floor =
        collider_at(WOLD_COLLIDER_BOX, (stage_point){0, -12, 0}, 0, 20);
    assert_ok(wold_scene_set_colliders(d->s->scene, &floor, 1));
    const dvec3 start = {0, 0, 0}, thrown = {3, 0, 0};
    const double hit_s = sqrt(4 / EARTH_M_PER_S2);
    const struct {
        wold_particle_event when;
        double life_s;
        float share;
        dvec3 expected; /* at 1 s */
    } cases[] = {
        {WOLD_ON_HIT, 2, 0, flown(start, thrown, hit_s)},
        {WOLD_ON_DEATH, 0.5, 0.5F,
         dvec3_add(flown(start, thrown, 0.5), (dvec3){0.75, -EARTH_M_PER_S2 / 8, 0})},
        {WOLD_ON_WAY, 0.5, 0, {0.75, -EARTH_M_PER_S2 / 2 * 0.25 * 0.33, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        spray p = {0};
        throw_one(&p, thrown, cases[i].life_s, 0.4);
        bounce_with(&p, 0.5F, 0, 0, WOLD_OBSTACLE_COLLIDERS);
        spray_add(&p, WOLD_PARTICLE_KILL);
        add_child(&p, cases[i].when, 5, cases[i].share);
        const wold_emitter emitter = spray_place(d, &p, start);
        stage_frame frame = spray_draw(d, 1, STILL);
        assert_int_equal(frame.stats.particles, 5);
        assert_near(miss_m(spray_measure(d, &frame, 1), cases[i].expected), 0, 0.02);
        stage_frame_free(&frame);
        assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    }
}

static void each_kill_ends_it_on_time(void **state)
{
    diorama *d = *state;
    spray_look_north(d, (dvec3){0, 0, 0}, 10, 16);
    const double top_s = 6 / EARTH_M_PER_S2;
    const struct {
        wold_particle_event when;
        float limit;
        double end_s;
    } cases[] = {{WOLD_ON_LOW, 0, 2 * top_s},
                 {WOLD_ON_HIGH, 1, top_s - sqrt(top_s * top_s - 2 / EARTH_M_PER_S2)},
                 {WOLD_ON_SLOW, 3, top_s / 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        spray p = {0};
        throw_one(&p, (dvec3){0, 6, 0}, 5, 0.4);
        wold_particle_command *kill = spray_add(&p, WOLD_PARTICLE_KILL);
        kill->when = cases[i].when;
        kill->limit = cases[i].limit;
        const wold_emitter emitter = spray_place(d, &p, (dvec3){0, 0.3, 0});
        assert_true(spray_find(d, cases[i].end_s - 0.005, LIVE, 0).light_cd > 0);
        assert_true(spray_find(d, cases[i].end_s + 1.0 / 64, LIVE, 0).light_cd == 0);
        assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    }
}

static void spreads_have_their_variances(void **state)
{
    diorama *d = *state;
    spray_look_north(d, (dvec3){0, 0, 0}, 5, 96);
    const struct {
        wold_particle_spread how;
        double y_m, x_share, y_share;
    } cases[] = {{WOLD_SPREAD_BOX, 1, 1.0 / 3, 1.0 / 3},
                 {WOLD_SPREAD_BALL, 1, 0.2, 0.2},
                 {WOLD_SPREAD_SPHERE, 1, 1.0 / 3, 1.0 / 3},
                 {WOLD_SPREAD_BALL, 0, 0.25, 0},
                 {WOLD_SPREAD_SPHERE, 0, 0.5, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        spray p = {0};
        spray_emit(&p, 0, 10000, 1, 0.01);
        spray_glow(&p, red);
        spray_spread(&p, WOLD_PARTICLE_POSITION_M, cases[i].how, (dvec3){2, cases[i].y_m, 1});
        const wold_emitter emitter = spray_place(d, &p, (dvec3){0, 0, 0});
        const blot found = spray_find(d, 0.5, LIVE, 0);
        assert_share(found.variance.x, 4 * cases[i].x_share, 0.04);
        assert_near(found.variance.y, cases[i].y_share, 0.015);
        assert_near(miss_m(found, (dvec3){0, 0, 0}), 0, 0.05);
        /* Each is far smaller than a pixel. */
        assert_share(found.light_cd, 10000 * dot_cd(0.01), 0.08);
        assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    }
}

/* In a short time they go as far as the air is fast. Air without sinks gathers them nowhere. */
static void curl_noise_has_its_speed_and_keeps_them_even(void **state)
{
    diorama *d = *state;
    spray p = {0};
    spray_emit(&p, 0, 60000, 2, 0.01);
    spray_glow(&p, red);
    spray_spread(&p, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_BOX, (dvec3){3, 3, 3});
    spray_add(&p, WOLD_PARTICLE_DRAG)->drag_per_s = 1000;
    spray_add(&p, WOLD_PARTICLE_CURL_NOISE)->change_per_s = 0;
    wold_emitter emitter = spray_place(d, &p, (dvec3){0, 0, 0});
    spray_look_north(d, (dvec3){0, 0, 0}, 4, 8);
    d->camera.near_m = 49.5F;
    d->camera.far_m = 50.5F;
    stage_frame frame = spray_draw(d, 0.6, LIVE);
    for (uint32_t i = 0; i < 36; i++)
        assert_share(stage_radiance_at(&frame, 1 + i % 6, 1 + i / 6)[0],
                     60000.0 / 216 * dot_cd(0.01), 0.25);
    stage_frame_free(&frame);
    assert_ok(wold_emitter_destroy(d->s->scene, emitter));

    put_floats(p.commands[5].value, (dvec3){20, 0, 20});
    p.commands[0].count = 10000;
    d->camera.near_m = 1;
    spray_look_north(d, (dvec3){0.5, 0.37, 0}, 1.5, 64);
    emitter = spray_place(d, &p, (dvec3){0, 0.37, 0});
    const double blur_m2 = spray_find(d, 0, LIVE, 0).variance.y;
    /* On this plane of the lattice, the noise is at its strongest across it. */
    assert_near(sqrt(3 * (spray_find(d, 0.1, LIVE, 0).variance.y - blur_m2)) / 0.1, 1.15, 0.35);
    assert_ok(wold_emitter_destroy(d->s->scene, emitter));
}

static void a_moving_emitter_leaves_an_even_trail_at_its_flow(void **state)
{
    diorama *d = *state;
    spray p = {0};
    spray_emit(&p, 400, 0, 1, 0.3);
    spray_glow(&p, red);
    const wold_emitter emitter = spray_place(d, &p, (dvec3){0, 0, 0});
    spray_look_north(d, (dvec3){6, 0, 0}, 8, 96);
    blot found = {0};
    for (int i = 0; i <= 10; i++) {
        wold_emitter_key key = wold_emitter_key_defaults();
        key.time_s = 0.2 * i;
        key.transform.position_m[0] = 4 * key.time_s;
        key.velocity_m_per_s[1] = 2;
        key.flow = 0.5F;
        assert_ok(wold_emitter_move(d->s->scene, emitter, &key));
        found = spray_find(d, key.time_s, LIVE, 0);
    }
    assert_near(miss_m(found, (dvec3){6, 1, 0}), 0, 0.03);
    assert_share(found.variance.x, 16.0 / 12, 0.02);
    assert_share(found.light_cd, 200 * dot_cd(0.3), 0.02);
    assert_near(miss_m(spray_find(d, 2, STILL, 0), found.middle), 0, 1e-5);
}

/* They belong to the world, so a step aside shifts the picture, and far away there are as many. */
static void weather_stays_in_place_around_any_camera(void **state)
{
    diorama *d = *state;
    spray p = {0};
    spray_emit(&p, 2000, 0, 1, 0.2);
    spray_glow(&p, red);
    spray_set(&p, WOLD_PARTICLE_POSITION_M, (dvec3){0, 0, -50});
    spray_spread(&p, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_BOX, (dvec3){5, 2, 5});
    wold_emitter_desc desc = spray_emitter(d, &p, (dvec3){0, 0, 0});
    desc.follows_camera = true;
    spray_start(d, &desc);
    stage_frame frames[2];
    for (int i = 0; i < 2; i++) {
        spray_look_north(d, (dvec3){5000.3 + i, 70, 0}, 4, 32);
        frames[i] = spray_draw(d, 3, STILL);
    }
    assert_share(spray_measure(d, &frames[0], 0).light_cd, 800 * dot_cd(0.2), 0.15);
    for (uint32_t i = 0; i < 24 * 32; i++)
        assert_near(stage_radiance_at(&frames[0], 8 + i % 24, i / 24)[0],
                    stage_radiance_at(&frames[1], i % 24, i / 24)[0], 0.01);
    for (int i = 0; i < 4; i++) {
        spray_look_north(d, (dvec3){5001.3 + 4 * i, 70, 0}, 4, 32);
        assert_share(spray_find(d, 3 + 0.2 * i, LIVE, 0).light_cd, 800 * dot_cd(0.2), 0.15);
    }
    stage_frame_free(&frames[0]);
    stage_frame_free(&frames[1]);
}

static wold_emitter start_turmoil(diorama *d, uint32_t seed, double start_s)
{
    spray p = {0};
    spray_emit(&p, 300, 0, 2.5, 0.5);
    spray_spread(&p, WOLD_PARTICLE_VELOCITY_M_PER_S, WOLD_SPREAD_BALL, (dvec3){5, 5, 1});
    spray_spread(&p, WOLD_PARTICLE_COLOR, WOLD_SPREAD_BOX, (dvec3){1, 1, 1});
    spray_add(&p, WOLD_PARTICLE_GRAVITY);
    spray_add(&p, WOLD_PARTICLE_DRAG);
    spray_add(&p, WOLD_PARTICLE_WIND);
    spray_add(&p, WOLD_PARTICLE_CURL_NOISE);
    bounce_with(&p, 0.6F, 0.1F, 0.1F, WOLD_OBSTACLE_TERRAIN);
    add_child(&p, WOLD_ON_HIT, 2, 0.5F);
    add_child(&p, WOLD_ON_WAY, 3, 0);
    wold_emitter_desc desc = spray_emitter(d, &p, (dvec3){0, 3, 0});
    desc.seed = seed;
    desc.start_s = start_s;
    return spray_start(d, &desc);
}

static bool is_same_picture(const stage_frame *a, stage_frame b)
{
    const bool same = a->stats.particles == b.stats.particles &&
                      memcmp((const uint8_t *)a->radiance, (const uint8_t *)b.radiance,
                             3 * sizeof(float) * a->pixel_count) == 0;
    stage_frame_free(&b);
    return same;
}

static void a_seed_and_a_time_give_one_frame_by_any_route(void **state)
{
    land *l = *state;
    diorama *d = l->d;
    land_shape(l, (grid){65, 33, 0.5, 0.5}, hillside);
    stage_uniform_sky(d->s, 1);
    spray_look_north(d, (dvec3){0, 1, 0}, 10, 48);
    const double late_s = 3e7 + 0.4321;
    wold_emitter emitter = start_turmoil(d, 7, 0);
    stage_frame still = spray_draw(d, late_s, STILL);
    assert_true(still.stats.particles > 2000);
    assert_true(is_same_picture(&still, spray_draw(d, late_s, STILL)));

    wold_view_reset(d->s->view);
    stage_frame jumped = spray_draw(d, late_s, LIVE);
    const double before_s[] = {9, 4.1, 2.7, 2.69, 1.3, 1.21, 0.5, 0.1, 0.02};
    for (size_t i = 0; i < COUNT_OF(before_s); i++)
        assert_false(is_same_picture(&jumped, spray_draw(d, late_s - before_s[i], LIVE)));
    assert_true(is_same_picture(&jumped, spray_draw(d, late_s, LIVE)));

    const wold_emitter other = start_turmoil(d, 8, 0);
    assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    assert_false(is_same_picture(&still, spray_draw(d, late_s, STILL)));
    assert_ok(wold_emitter_destroy(d->s->scene, other));
    start_turmoil(d, 7, 0);
    assert_true(is_same_picture(&still, spray_draw(d, late_s, STILL)));
    stage_frame_free(&still);
    stage_frame_free(&jumped);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(a_thrown_particle_follows_its_parabola),
        diorama_test(drag_and_wind_follow_their_closed_form_at_any_scale),
        land_test(it_bounces_where_the_ground_is),
        land_test(it_lands_on_coarser_ground_far_away),
        diorama_test(it_bounces_off_balls_and_thin_boxes),
        diorama_test(friction_stops_it_and_a_wall_does_too),
        diorama_test(a_live_view_alone_hits_what_it_sees),
        diorama_test(children_start_where_and_when_their_event_is),
        diorama_test(each_kill_ends_it_on_time),
        diorama_test(spreads_have_their_variances),
        diorama_test(curl_noise_has_its_speed_and_keeps_them_even),
        diorama_test(a_moving_emitter_leaves_an_even_trail_at_its_flow),
        diorama_test(weather_stays_in_place_around_any_camera),
        land_test(a_seed_and_a_time_give_one_frame_by_any_route),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
