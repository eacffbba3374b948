/* How particles are lit, ordered and drawn. */
#include "film.h"
#include "spray.h"

static const dvec3 here = {0, 0, 0}, white = {1, 1, 1};

static double middle_nits(diorama *d, double time_s, int channel)
{
    stage_frame frame = spray_draw(d, time_s, STILL);
    const double nits = frame.radiance[3 * middle_pixel(&frame) + (size_t)channel];
    stage_frame_free(&frame);
    return nits;
}

static wold_emitter add_smoke(diorama *d, float light_detail)
{
    spray p = {0};
    wold_particle_look *look = spray_emit(&p, 0, 60, 1, 2.5);
    look->picture = WOLD_PICTURE_PUFF;
    look->light_detail = light_detail;
    look->relief = 0;
    spray_spread(&p, WOLD_PARTICLE_POSITION_M, WOLD_SPREAD_BOX, (dvec3){2.5, 2.5, 1});
    spray_spread(&p, WOLD_PARTICLE_FRAME, WOLD_SPREAD_BOX, (dvec3){16, 0, 0});
    return spray_place(d, &p, here);
}

static double mean_nits(const stage_frame *frame, uint32_t first_x, uint32_t end_x)
{
    double sum = 0;
    for (uint32_t y = 48; y < 144; y++)
        for (uint32_t x = first_x; x < end_x; x++)
            sum += stage_radiance_at(frame, x, y)[1];
    return sum / (96.0 * (end_x - first_x));
}

/* A roof over its western half. Dense smoke that scatters evenly shows lux / 4 pi. */
static void smoke_half_in_shadow_is_half_dark(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 6, 192);
    diorama_box(d, (dvec3){-10, 8, 0}, (dvec3){20, 0.2, 20});
    wold_light_desc sun = sun_from(0, 90);
    sun.lux = (float)(4 * PI);
    diorama_light(d, 0, sun);
    const wold_emitter tiled = add_smoke(d, wold_particle_look_defaults().light_detail);
    stage_frame cheap = spray_draw(d, 0.5, STILL);
    assert_ok(wold_emitter_destroy(d->s->scene, tiled));
    add_smoke(d, 1);
    stage_frame exact = spray_draw(d, 0.5, STILL);
    sun.shadows = false;
    diorama_light(d, 0, sun);
    stage_frame unshaded = spray_draw(d, 0.5, STILL);

    assert_share(mean_nits(&cheap, 108, 144), mean_nits(&unshaded, 108, 144), 0.01);
    assert_true(mean_nits(&cheap, 48, 84) < 0.01);
    assert_near(mean_nits(&unshaded, 48, 144), 0.95, 0.05);
    diorama_record(d, "the share that is dark, less a half",
                   fabs(mean_nits(&cheap, 48, 144) / mean_nits(&unshaded, 48, 144) - 0.5), 0.03);
    double difference = 0, light = 0;
    for (size_t pixel = 0; pixel < exact.pixel_count; pixel++) {
        difference += fabs(nits_at(&cheap, pixel) - nits_at(&exact, pixel));
        light += nits_at(&exact, pixel);
    }
    diorama_record(d, "the mean difference from lighting each pixel", difference / light, 0.1);
    diorama_record(d, "points lit, over those of each pixel",
                   cheap.stats.particle_light_texels / (60.0 * 80 * 80), 0.1);
    assert_int_equal(exact.stats.particle_light_texels, 0);
    stage_frame_free(&cheap);
    stage_frame_free(&exact);
    stage_frame_free(&unshaded);
}

static void white_smoke_vanishes_under_an_even_sky(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 6, 32);
    stage_uniform_sky(d->s, 1);
    add_smoke(d, 0.3F);
    stage_frame frame = spray_draw(d, 0.5, STILL);
    assert_int_equal(frame.stats.visible_particles, 60);
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        assert_near(nits_at(&frame, pixel), 1, 0.003);
    stage_frame_free(&frame);
}

/* Over all directions it sends what it receives, and its side towards the lamp is the brighter. */
static void a_lamp_lights_it_by_its_phase_function(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 0.5, 33);
    spray p = {0};
    wold_particle_look *look = spray_emit(&p, 0, 1, 1, 0.4);
    look->anisotropy = 0.4F;
    spray_place(d, &p, here);
    double sum = 0;
    for (int i = 0; i < 12; i++) {
        const double cosine = (i + 0.5) / 6 - 1;
        wold_light_desc lamp = lamp_at((dvec3){5 * sqrt(1 - cosine * cosine), 0, 5 * cosine}, 0);
        lamp.candela = 25;
        lamp.shadows = false;
        diorama_light(d, 0, lamp);
        stage_frame frame = spray_draw(d, 0.5, LIVE);
        sum += nits_at(&frame, middle_pixel(&frame)) * 4 * PI / 12;
        assert_true(spray_measure(d, &frame, 1).middle.x > 0.005);
        stage_frame_free(&frame);
    }
    assert_near(sum, 1, 0.02);
}

/* Each of 3,000 veils lets a set share through, so only one order gives this sum. */
static void they_are_blended_from_back_to_front(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 0.01, 3);
    enum {
        VEILS = 3000
    };
    const double opacity = 0.002;
    spray p = {0};
    spray_emit(&p, 0, 1, 1, 2);
    spray_set_one(&p, WOLD_PARTICLE_OPACITY, opacity);
    spray_set_one(&p, WOLD_PARTICLE_COLOR, 0);
    spray_set(&p, WOLD_PARTICLE_GLOW_NITS, dvec3_scale(white, opacity));
    wold_emitter_desc desc = spray_emitter(d, &p, here);
    static double glows[VEILS];
    for (uint32_t i = 0; i < VEILS; i++) {
        const uint32_t rank = i * 1237 % VEILS;
        desc.transform.position_m[2] = 0.03 * rank - 45;
        desc.brightness[1] = (float)(glows[rank] = stage_random(d->s, 0, 1) * rank / VEILS);
        assert_ok(wold_emitter_create(d->s->scene, &desc, NULL));
    }
    assert_ok(wold_effect_destroy(d->s->renderer, desc.effect));
    double expected = 0;
    for (uint32_t rank = 0; rank < VEILS; rank++)
        expected += (glows[rank] - expected) * opacity;
    assert_share(middle_nits(d, 0.5, 1), expected, 0.001);
}

static void tiles_shrink_until_all_fit(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 1, 4);
    stage_uniform_sky(d->s, 1);
    spray p = {0};
    spray_emit(&p, 0, 300, 1, 100)->light_detail = 0.9F;
    spray_set_one(&p, WOLD_PARTICLE_COLOR, 0.25);
    spray_place(d, &p, here);
    stage_frame frame = spray_draw(d, 0.5, LIVE);
    assert_int_equal(frame.stats.particle_light_texels, 300 * 64 * 64);
    assert_near(nits_at(&frame, middle_pixel(&frame)), 0.25, 0.001);
    stage_frame_free(&frame);
}

static void it_fades_into_a_wall_and_is_dimmed_by_fog(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 1, 9);
    diorama_box(d, (dvec3){0, 0, -1}, (dvec3){9, 9, 2});
    spray p = {0};
    spray_emit(&p, 0, 1, 2, 2)->softness = 0.5F;
    spray_glow(&p, white);
    spray_set(&p, WOLD_PARTICLE_VELOCITY_M_PER_S, (dvec3){0, 0, 1});
    spray_place(d, &p, (dvec3){0, 0, -0.25});
    for (int i = 0; i < 7; i++)
        assert_near(middle_nits(d, 0.25 * i, 1), clamp_double(0.25 * (i - 1), 0, 1), 0.005);
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.02F;
    assert_ok(wold_scene_set_fog(d->s->scene, &fog));
    assert_share(middle_nits(d, 1.5, 1), exp(-0.02 * 48.75), 0.01);
}

static void a_streak_lies_along_its_way_and_a_curve_follows_its_life(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 8, 96);
    spray p = {0};
    wold_particle_look *look = spray_emit(&p, 0, 1, 2, 0.5);
    look->shape = WOLD_PARTICLE_STREAK;
    look->streak_s = 0.5F;
    spray_glow(&p, white);
    spray_set(&p, WOLD_PARTICLE_VELOCITY_M_PER_S, (dvec3){4, 0, 3});
    const wold_particle_key keys[] = {{0.2F, {1, 1, 0}}, {0.4F, {1, 3, 0}}, {0.8F, {5, 3, 0}}};
    wold_particle_command *curve = spray_add(&p, WOLD_PARTICLE_CURVE);
    curve->attribute = WOLD_PARTICLE_GLOW_NITS;
    curve->keys = keys;
    curve->key_count = COUNT_OF(keys);
    spray_place(d, &p, (dvec3){-3, 0, 0});
    stage_frame frame = spray_draw(d, 1, STILL);
    const blot found = spray_measure(d, &frame, 0);
    /* A dot's variance is an eighth of its radius squared. */
    assert_near(found.middle.x, 0, 0.01);
    assert_share(found.variance.x, 1.25 * 1.25 / 8, 0.02);
    assert_share(found.variance.y, 0.25 * 0.25 / 8, 0.02);
    assert_share(found.light_cd, 2 * 5 * dot_cd(0.5), 0.02);
    assert_share(spray_measure(d, &frame, 1).light_cd, 3 * 5 * dot_cd(0.5), 0.02);
    stage_frame_free(&frame);
}

static void a_flipbook_fades_from_frame_to_frame_in_reading_order(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 1, 33);
    uint8_t texels[16][16][4] = {0};
    const size_t channels[2][2] = {{0, 1}, {2, 1}};
    for (size_t i = 0; i < 256; i++) {
        texels[i / 16][i % 16][channels[i / 128][i % 16 / 8]] = 255;
        texels[i / 16][i % 16][3] = 255;
    }
    spray p = {0};
    wold_particle_look *look = spray_emit(&p, 0, 1, 4, 1);
    look->texture = stage_texture(d->s, WOLD_TEXTURE_SRGB8, 16, 16, texels);
    look->columns = look->rows = 2;
    look->frames_per_life = 4;
    spray_glow(&p, white);
    spray_place(d, &p, here);
    assert_ok(wold_texture_destroy(d->s->renderer, look->texture));
    assert_near(middle_nits(d, 0, 0), 1, 0.01);
    assert_near(middle_nits(d, 1, 1), 1, 0.01);
    assert_near(middle_nits(d, 1.25, 2), 0.25, 0.01);
    assert_near(middle_nits(d, 3.5, 1), 1, 0.01);
}

/* It is shaded, and has depth, an id and motion, as an instance in its place does. */
static void a_mesh_is_drawn_as_an_instance_would_be(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 4, 48);
    d->s->reads_motion = true;
    wold_light_desc sun = sun_from(150, 30);
    sun.shadows = false;
    diorama_light(d, 0, sun);
    spray p = {0};
    wold_particle_look *look = spray_emit(&p, 0, 1, 2, 1.5);
    look->shape = WOLD_PARTICLE_MESH;
    look->mesh = d->ball;
    look->material = d->chalk;
    spray_set(&p, WOLD_PARTICLE_VELOCITY_M_PER_S, (dvec3){1, 0, 0});
    const wold_emitter emitter = spray_place(d, &p, (dvec3){-1, 0, 0});
    d->s->quality.lod = false;
    spray_find(d, 0.75, LIVE, 0);
    stage_frame thrown = spray_draw(d, 1, LIVE);
    assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    diorama_ball(d, here, 0.75);
    stage_frame placed = spray_draw(d, 1, LIVE);
    assert_true(stage_covered_pixels(&placed) > 200);
    for (size_t pixel = 0; pixel < placed.pixel_count; pixel++) {
        assert_int_equal(thrown.id[pixel], placed.id[pixel] ? WOLD_PARTICLE_ID : 0);
        assert_near(nits_at(&thrown, pixel), nits_at(&placed, pixel), 1e-3);
        assert_near(thrown.motion[2 * pixel], placed.id[pixel] ? 3 : 0, 0.01);
    }
    stage_frame_free(&thrown);
    stage_frame_free(&placed);
}

static void a_carried_light_lights_as_a_lamp_does_while_it_lives(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 4, 33);
    diorama_box(d, (dvec3){0, 0, -3}, (dvec3){9, 9, 2});
    wold_light_desc far = lamp_at((dvec3){0, 0, -30}, 1);
    diorama_light(d, 0, far);
    spray p = {0};
    wold_particle_look *look = spray_emit(&p, 0, 6, 1, 0.01);
    look->light_range_m = 100;
    look->light_every = 3;
    spray_glow(&p, here);
    spray_set_one(&p, WOLD_PARTICLE_LIGHT_CD, 50);
    spray_set(&p, WOLD_PARTICLE_VELOCITY_M_PER_S, (dvec3){0, 0, 16});
    spray_place(d, &p, here);
    assert_share(middle_nits(d, 0.5, 1), DIORAMA_ALBEDO / PI * 2 * 50 / 100, 0.005);
    assert_true(middle_nits(d, 1.005, 1) == 0);
}

static void add_stripes(diorama *d, double z_m)
{
    const wold_material glow = stage_material(d->s, stage_glow(1, 1, 1));
    for (int i = -12; i <= 12; i++) {
        wold_instance_desc bar =
            diorama_prop(d, d->cube, (dvec3){0.31 * i, 0, z_m}, (dvec3){0.13, 9, 0.01});
        bar.material = glow;
        diorama_place(d, &bar);
    }
}

/* Over a pattern as fine as this, clipping the history would not remove a trail. */
static void under_taa_a_spark_leaves_no_trail_and_keeps_its_light(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 6, 64);
    add_stripes(d, -1);
    d->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    stage_frame frames[2];
    for (int with = 0; with < 2; with++) {
        spray p = {0};
        spray_emit(&p, 0, 1, 2, 0.6);
        spray_glow(&p, (dvec3){with, 0, 0});
        spray_set(&p, WOLD_PARTICLE_VELOCITY_M_PER_S, (dvec3){3, 0, 0});
        const wold_emitter emitter = spray_place(d, &p, (dvec3){-2, 0, 0});
        wold_view_reset(d->s->view);
        for (int i = 0; i < 16; i++)
            spray_find(d, i / 16.0, LIVE, 0);
        frames[with] = spray_draw(d, 1, LIVE);
        assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    }
    for (size_t pixel = 0; pixel < frames[0].pixel_count; pixel++) {
        const dvec3 at = diorama_ray(d, pixel).start;
        const double own = pow(fmax(1 - (pow(at.x - 1, 2) + at.y * at.y) / 0.09, 0), 2);
        assert_near(frames[1].radiance[3 * pixel] - frames[0].radiance[3 * pixel], own, 0.01);
    }
    stage_frame_free(&frames[0]);
    stage_frame_free(&frames[1]);
}

/* Unfiltered, the jitter would swing an outline's pixels by a half and more. */
static void under_taa_an_outline_in_front_of_them_is_steady(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 6, 48);
    diorama_ball(d, (dvec3){0, 0, 3}, 2);
    d->s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    spray p = {0};
    spray_emit(&p, 0, 1, 2, 200);
    spray_glow(&p, white);
    spray_place(d, &p, here);
    diorama_advance(d, 24);
    stage_frame before = diorama_next(d);
    for (int i = 0; i < 8; i++) {
        stage_frame now = diorama_next(d);
        double most = 0;
        for (size_t pixel = 0; pixel < now.pixel_count; pixel++)
            most = fmax(most, fabs(nits_at(&now, pixel) - nits_at(&before, pixel)));
        diorama_record(d, "the change of a pixel from frame to frame", most, 0.15);
        stage_frame_free(&before);
        before = now;
    }
    stage_frame_free(&before);
}

static void panes_dim_what_is_behind_them_alone(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 1, 9);
    wold_material_desc panes[] = {stage_chalk(1), stage_chalk(1)};
    panes[0].alpha_mode = WOLD_ALPHA_BLEND;
    panes[0].base_color[3] = 0.75F;
    panes[1].base_color[1] = 0.25F;
    panes[1].transmission = 1;
    panes[1].roughness = 0;
    wold_instance_desc pane = diorama_prop(d, d->cube, here, (dvec3){4, 4, 0.01});
    pane.material = stage_material(d->s, panes[0]);
    diorama_place(d, &pane);
    spray p = {0};
    spray_emit(&p, 0, 1, 2, 2);
    spray_glow(&p, white);
    spray_set(&p, WOLD_PARTICLE_VELOCITY_M_PER_S, (dvec3){0, 0, 2});
    spray_place(d, &p, (dvec3){0, 0, -2});
    for (size_t i = 0; i < COUNT_OF(panes); i++) {
        assert_ok(wold_material_set(d->s->renderer, pane.material, &panes[i]));
        assert_near(middle_nits(d, 0.5, 1), 0.25, 0.02);
        assert_near(middle_nits(d, 1.5, 1), 1, 0.01);
    }
    assert_ok(wold_material_destroy(d->s->renderer, pane.material));
}

static void one_in_focus_stays_sharp_before_a_blurred_sky(void **state)
{
    diorama *d = *state;
    wold_post_desc post = film_load(d->s);
    stage_look(d->s, (stage_point){0, 0, 0.3}, (stage_point){0, 0, 0});
    spray p = {0};
    spray_emit(&p, 0, 1, 2, 0.02);
    spray_glow(&p, white);
    spray_place(d, &p, here);
    static film shot;
    double variances[3];
    for (int i = 0; i < 3; i++) {
        post.f_number = i ? 0.7F : 0;
        post.focus_distance_m = i < 2 ? 0.3F : 0.1F;
        film_shoot(d->s, &post, 1, &shot);
        variances[i] = film_measure(&shot, 1).x_variance;
    }
    assert_share(variances[1], variances[0], 0.2);
    assert_true(variances[2] > 2 * variances[0]);
}

static size_t pixels_distorted(diorama *d, double z_m)
{
    stage_frame plain = spray_draw(d, 0.5, STILL);
    spray p = {0};
    spray_emit(&p, 0, 1, 1, 3)->distortion = 0.1F;
    spray_glow(&p, here);
    const wold_emitter emitter = spray_place(d, &p, (dvec3){0, 0, z_m});
    stage_frame bent = spray_draw(d, 0.5, STILL);
    size_t count = 0;
    for (size_t pixel = 0; pixel < plain.pixel_count; pixel++) {
        if (abs(plain.color[4 * pixel] - bent.color[4 * pixel]) <= 1)
            continue;
        const dvec3 at = diorama_ray(d, pixel).start;
        assert_true(hypot(at.x, at.y) < 1.9);
        count++;
    }
    assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    stage_frame_free(&plain);
    stage_frame_free(&bent);
    return count;
}

static void distortion_shifts_what_is_behind_it_alone(void **state)
{
    diorama *d = *state;
    spray_look_north(d, here, 6, 64);
    add_stripes(d, 0);
    assert_true(pixels_distorted(d, 1) > 100);
    assert_int_equal(pixels_distorted(d, -1), 0);
}

static void every_ready_effect_shows(void **state)
{
    diorama *d = *state;
    diorama_look(d, (dvec3){0, 1, 4}, (dvec3){0, 1, 0});
    diorama_expose(d, 100);
    wold_light_desc sun = sun_from(150, 30);
    sun.lux = 300;
    sun.shadows = false;
    diorama_light(d, 0, sun);
    for (wold_ready_effect which = 0; which <= WOLD_EFFECT_WATER_SPRAY; which++) {
        wold_emitter_desc desc = wold_emitter_defaults();
        desc.density = 0.3F;
        desc.prewarm = true;
        assert_ok(wold_effect_create_ready(d->s->renderer, which, &desc.effect));
        const wold_emitter emitter = spray_start(d, &desc);
        stage_frame frame = spray_draw(d, 0.3, LIVE);
        size_t lit = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            lit += nits_at(&frame, pixel) > 0.05;
        assert_true(lit > 20);
        stage_frame_free(&frame);
        assert_ok(wold_emitter_destroy(d->s->scene, emitter));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(smoke_half_in_shadow_is_half_dark),
        diorama_test(white_smoke_vanishes_under_an_even_sky),
        diorama_test(a_lamp_lights_it_by_its_phase_function),
        diorama_test(they_are_blended_from_back_to_front),
        diorama_test(tiles_shrink_until_all_fit),
        diorama_test(it_fades_into_a_wall_and_is_dimmed_by_fog),
        diorama_test(a_streak_lies_along_its_way_and_a_curve_follows_its_life),
        diorama_test(a_flipbook_fades_from_frame_to_frame_in_reading_order),
        diorama_test(a_mesh_is_drawn_as_an_instance_would_be),
        diorama_test(a_carried_light_lights_as_a_lamp_does_while_it_lives),
        diorama_test(under_taa_a_spark_leaves_no_trail_and_keeps_its_light),
        diorama_test(under_taa_an_outline_in_front_of_them_is_steady),
        diorama_test(distortion_shifts_what_is_behind_it_alone),
        diorama_test(every_ready_effect_shows),
        diorama_test(one_in_focus_stays_sharp_before_a_blurred_sky),
        diorama_test(panes_dim_what_is_behind_them_alone),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
