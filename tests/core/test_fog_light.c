/* The light that fog scatters, against single scattering integrated in doubles. A lamp's light is
 * dimmed on its way to the fog. A directional light's is not, nor any light that falls on a
 * surface.
 */
#include "diorama.h"

static const char *const kind_names[] = {[LIVE] = "live", [STILL] = "still"};

static wold_fog_desc set_fog(diorama *d, float extinction_per_m, float anisotropy)
{
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = extinction_per_m;
    fog.anisotropy = anisotropy;
    fog.albedo[1] = 0.8F;
    assert_ok(wold_scene_set_fog(d->s->scene, &fog));
    return fog;
}

/* Black, and no obstacle to light. */
static wold_instance add_backdrop(diorama *d, dvec3 centre, dvec3 size)
{
    wold_instance_desc backdrop = diorama_prop(d, d->cube, centre, size);
    backdrop.material = stage_material(d->s, stage_chalk(0));
    backdrop.shadowless = true;
    return diorama_place(d, &backdrop);
}

static wold_instance add_wall(diorama *d, double distance_m)
{
    return add_backdrop(d, (dvec3){0, 0, -distance_m - 0.5},
                        (dvec3){8 * distance_m, 8 * distance_m, 1});
}

static double henyey_greenstein(double g, ray view, const arrival *light)
{
    const double cosine = dvec3_dot(view.direction, light->to_light.direction);
    return (1 - g * g) / (4 * PI * pow(1 + g * g - 2 * g * cosine, 1.5));
}

/* In uniform fog, with nothing in the light's way. */
static double sunlit_nits(const wold_fog_desc *fog, const wold_light_desc *sun, ray view,
                          double length_m)
{
    const arrival light = arrival_at(sun, view.start);
    return fog->albedo[1] * light.lux * henyey_greenstein(fog->anisotropy, view, &light) *
           -expm1(-fog->extinction_per_m * length_m);
}

/* In uniform fog. Steps shrink near a lamp, where its light changes fastest. */
static double integrated_nits(const diorama *d, const wold_fog_desc *fog,
                              const wold_light_desc *source, ray view, double length_m)
{
    double nits = 0, from_m = 0;
    while (from_m < length_m) {
        const double to_lamp_m = arrival_at(source, ray_at(view, from_m)).distance_m;
        const double step_m = fmin(fmin(0.005 + 0.02 * to_lamp_m, 0.1), length_m - from_m + 1e-9);
        const double at_m = from_m + step_m / 2;
        const arrival light = arrival_at(source, ray_at(view, at_m));
        const double path_m = at_m + (light.distance_m < INFINITY ? light.distance_m : 0);
        if (light.lux > 0 && !(source->shadows && diorama_blocks(d, &light)))
            nits += light.lux * henyey_greenstein(fog->anisotropy, view, &light) *
                    exp(-fog->extinction_per_m * path_m) * step_m;
        from_m += step_m;
    }
    return nits * fog->extinction_per_m * fog->albedo[1];
}

static void sunlit_fog_follows_henyey_and_greenstein(void **state)
{
    diorama *d = *state;
    diorama_light(d, 0, sun_from(20, 15));
    d->camera.fov_y_deg = 90;
    d->s->quality.fog_columns = d->s->width;
    d->shadows.cascade_px = 512;
    const float anisotropies[] = {0.6F, 0, -0.5F, 0.85F};
    const double distances_m[] = {10, 100, 1000, INFINITY};
    for (uint32_t i = 0; i < COUNT_OF(distances_m); i++) {
        const wold_fog_desc fog =
            set_fog(d, (float)fmax(1 / distances_m[i], 0.001), anisotropies[i]);
        const wold_instance wall = add_wall(d, fmin(distances_m[i], 1e5));
        for (frame_kind kind = LIVE; kind <= STILL; kind++) {
            diorama_case(d, "%g m, g = %g, %s", distances_m[i], fog.anisotropy, kind_names[kind]);
            stage_frame frame = diorama_draw(d, kind);
            double worst = 0;
            for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
                const double nits = sunlit_nits(&fog, &d->lights[0], diorama_ray(d, pixel),
                                                diorama_distance(d, &frame, pixel));
                worst = fmax(worst, fabs(nits_at(&frame, pixel) / nits - 1));
            }
            diorama_record(d, "the relative error", worst, 0.05);
            stage_frame_free(&frame);
        }
        assert_ok(wold_instance_destroy(d->s->scene, wall));
    }
}

static void white_fog_under_a_uniform_sky_has_its_luminance(void **state)
{
    diorama *d = *state;
    stage_uniform_sky(d->s, 100);
    wold_instance_desc ball = diorama_prop(d, d->ball, (dvec3){-4, 0, -12}, (dvec3){6, 6, 6});
    ball.material = stage_material(d->s, stage_glow(100, 100, 100));
    diorama_place(d, &ball);
    wold_material_desc veil = stage_glow(100, 100, 100);
    veil.alpha_mode = WOLD_ALPHA_BLEND;
    veil.base_color[3] = 0.5F;
    ball = diorama_prop(d, d->ball, (dvec3){0, 0, -8}, (dvec3){4, 4, 4});
    ball.material = stage_material(d->s, veil);
    diorama_place(d, &ball);
    wold_fog_volume_desc puff = wold_fog_volume_defaults(WOLD_FOG_SPHERE);
    puff.transform = wold_transform_make((double[]){3, 0, -7}, NULL, (float[]){5, 5, 5});
    puff.extinction_per_m = 1;
    assert_ok(wold_fog_volume_create(d->s->scene, &puff, NULL));

    for (int run = 0; run < 6; run++) {
        wold_fog_desc fog = wold_fog_defaults();
        fog.extinction_per_m = (float[]){0.002F, 0.05F, 3}[run / 2];
        fog.height_falloff_per_m = run / 2 == 1 ? 0.1F : 0;
        fog.noise = run / 2 == 1 ? 1 : 0;
        assert_ok(wold_scene_set_fog(d->s->scene, &fog));
        diorama_case(d, "extinction %g, %s", fog.extinction_per_m, kind_names[run % 2]);
        stage_frame frame = diorama_draw(d, run % 2 ? STILL : LIVE);
        double worst = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            worst = fmax(worst, fabs(nits_at(&frame, pixel) / 100 - 1));
        diorama_record(d, "the relative error", worst, 0.02);
        stage_frame_free(&frame);
    }
}

static void light_on_a_surface_is_dimmed_only_on_its_way_to_the_eye(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 100);
    diorama_light(d, 0, sun_from(0, 30));
    diorama_light(d, 1, lamp_at((dvec3){1, 2, 0}, 20));
    diorama_look(d, (dvec3){0, 6, 8}, (dvec3){0});
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.1F;
    fog.albedo[1] = 0;
    assert_ok(wold_scene_set_fog(d->s->scene, &fog));
    stage_frame frame = diorama_draw(d, STILL);
    assert_share(diorama_lit_share(d, &frame, middle_pixel(&frame)), exp(-1), 0.02);
    stage_frame_free(&frame);
}

/* The worst error among a lattice of pixels, as a share of the expected value, or of `floor_share`
 * of their mean if that is more. Rays that pass a lamp within 15 cm or one column are left out.
 * Frees the frame. */
static double scattering_error(const diorama *d, const wold_fog_desc *fog, stage_frame frame,
                               double floor_share)
{
    enum {
        SAMPLES = 1000
    };
    const wold_light_desc *light = &d->lights[0];
    const dvec3 lamp = dvec3_of(light->position_m);
    const double column_rad = 2 * tan(radians(d->camera.fov_y_deg / 2)) * d->s->width /
                              d->s->height / d->s->quality.fog_columns;
    const solid bulb = {
        .centre = lamp, .half_size.x = fmax(0.15, column_rad * dvec3_length(lamp)), .round = true};
    double expected[SAMPLES], drawn[SAMPLES], sum = 0;
    size_t count = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel += frame.pixel_count / SAMPLES + 2) {
        const ray view = diorama_ray(d, pixel);
        const double length_m = fmin(diorama_distance(d, &frame, pixel), 60);
        const bool on_solid = frame.id[pixel] && frame.id[pixel] <= d->solid_count;
        if (on_solid ||
            (light->type != WOLD_LIGHT_DIRECTIONAL && solid_chord(&bulb, view, length_m) > 0))
            continue;
        expected[count] = integrated_nits(d, fog, light, view, length_m);
        sum += expected[count];
        drawn[count++] = nits_at(&frame, pixel);
    }
    stage_frame_free(&frame);
    assert_true(count > SAMPLES / 2 && sum > 0);
    double worst = 0;
    for (size_t i = 0; i < count; i++)
        worst = fmax(worst, fabs(drawn[i] - expected[i]) /
                                fmax(expected[i], floor_share * sum / (double)count));
    return worst;
}

static void check_scattering(diorama *d, const wold_fog_desc *fog, double floor_share)
{
    for (frame_kind kind = LIVE; kind <= STILL; kind++)
        diorama_record(d, kind ? "a still's relative error" : "the live relative error",
                       scattering_error(d, fog, diorama_draw(d, kind), floor_share), 0.1);
}

/* Two pixels to a column of the volume. */
static void use_coarse_columns(diorama *d)
{
    stage_resize(d->s, 192, 108);
    d->s->quality.fog_columns = 96;
    d->live_frames = 4;
}

static void a_halo_is_single_scattering(void **state)
{
    diorama *d = *state;
    use_coarse_columns(d);
    const struct {
        const char *name;
        dvec3 lamp;
        float range_m, extinction_per_m, anisotropy;
    } cases[] = {
        {"near", {0.5, 0.3, -3}, 30, 0.05F, 0.6F},
        {"in thick, even fog", {-1, 0.5, -5}, 30, 0.3F, 0},
        {"behind the eye", {1, 1, 2}, 30, 0.05F, 0.6F},
        {"far", {2, 1, -20}, 40, 0.02F, 0.6F},
        {"without a range", {0.5, 0.3, -4}, 0, 0.1F, 0.6F},
    };
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        diorama_case(d, "%s", cases[i].name);
        const wold_fog_desc fog = set_fog(d, cases[i].extinction_per_m, cases[i].anisotropy);
        wold_light_desc lamp = lamp_at(cases[i].lamp, cases[i].range_m);
        lamp.shadows = i % 2;
        diorama_light(d, 0, lamp);
        check_scattering(d, &fog, 0);
    }
}

/* An odd number of samples cannot share them out. */
static void samples_that_take_turns_at_many_lamps_lose_none(void **state)
{
    diorama *d = *state;
    use_coarse_columns(d);
    set_fog(d, 0.05F, 0.6F);
    for (int i = 0; i < 40; i++) {
        const stage_point place =
            stage_random_point(d->s, (stage_point){-6, -3, -15}, (stage_point){6, 3, -5});
        const wold_light_desc lamp = stage_lamp(place, 20, 4);
        assert_ok(wold_light_create(d->s->scene, &lamp, NULL));
    }
    stage_frame first = diorama_draw(d, STILL);
    stage_frame whole = stage_draw(d->s, 7), shared = stage_draw(d->s, 16);
    assert_true(nits_at(&whole, whole.pixel_count / 2 + whole.width / 2) > 0);
    assert_int_equal(stage_differing_pixels(&whole, &shared, 0.001), 0);
    stage_frame_free(&first);
    stage_frame_free(&whole);
    stage_frame_free(&shared);
}

static void a_halo_ends_at_a_wall(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){1e6, 0, 1e6};
    use_coarse_columns(d);
    const wold_fog_desc fog = set_fog(d, 0.05F, 0.6F);
    diorama_light(d, 0, lamp_at((dvec3){0.5, 0.3, -5}, 30));
    for (int distance_m = 6; distance_m >= 4; distance_m -= 2) {
        diorama_case(d, "a lamp at 5 m, a wall at %d m", distance_m);
        add_wall(d, distance_m);
        check_scattering(d, &fog, 0);
    }
}

static void a_spots_cone_is_single_scattering(void **state)
{
    diorama *d = *state;
    use_coarse_columns(d);
    const wold_fog_desc fog = set_fog(d, 0.05F, 0.6F);
    wold_light_desc spot = spot_at((dvec3){0, 4.5, -6}, (dvec3){0.5, 0, -6}, 35);
    spot.inner_angle_deg = 15;
    diorama_light(d, 0, spot);
    check_scattering(d, &fog, 1);
}

static void a_roof_takes_its_length_out_of_the_sunlit_fog(void **state)
{
    diorama *d = *state;
    use_coarse_columns(d);
    const wold_fog_desc fog = set_fog(d, 0.02F, 0.6F);
    add_wall(d, 20);
    diorama_box(d, (dvec3){0, 12, -9}, (dvec3){100, 0.2, 10});
    diorama_light(d, 0, sun_from(0, 90));
    for (wold_splits splits = WOLD_SPLITS_VISIBLE; splits <= WOLD_SPLITS_FIXED; splits++) {
        diorama_case(d, "splits %d", splits);
        d->shadows.splits = splits;
        check_scattering(d, &fog, 0);
    }
}

static void a_shade_cuts_a_lamps_halo(void **state)
{
    diorama *d = *state;
    use_coarse_columns(d);
    const wold_fog_desc fog = set_fog(d, 0.05F, 0.3F);
    diorama_light(d, 0, lamp_at((dvec3){0, 6, -6}, 30));
    diorama_box(d, (dvec3){0, 5, -6}, (dvec3){12, 0.1, 0.8});
    check_scattering(d, &fog, 0);
}

static void a_moving_light_leaves_no_trail(void **state)
{
    diorama *d = *state;
    use_coarse_columns(d);
    const wold_fog_desc fog = set_fog(d, 0.05F, 0.6F);
    for (int i = 0; i <= 16; i++) {
        /* At 12 m/s, and then in one leap. */
        diorama_case(d, "frame %d", i);
        diorama_light(d, 0, lamp_at((dvec3){i < 16 ? 0.2 * i - 2 : -3, 0.3, -4}, 30));
        stage_frame frame = diorama_next(d);
        if (i < 14)
            stage_frame_free(&frame);
        else
            diorama_record(d, "the relative error", scattering_error(d, &fog, frame, 0), 0.1);
    }
    assert_ok(wold_light_destroy(d->s->scene, d->light_handles[0]));
    stage_frame frame = diorama_next(d);
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        assert_near(nits_at(&frame, pixel), 0, 1e-3);
    stage_frame_free(&frame);
}

static void use_atmosphere(diorama *d)
{
    wold_environment_desc environment = wold_environment_defaults();
    environment.type = WOLD_ENVIRONMENT_ATMOSPHERE;
    assert_ok(wold_scene_set_environment(d->s->scene, &environment));
    wold_atmosphere_desc air = wold_atmosphere_defaults();
    air.haze = 60;
    assert_ok(wold_scene_set_atmosphere(d->s->scene, &air));
}

/* Up the middle of the picture the ground runs from 130 m to 700 m. On a smooth curve, each pixel
 * is the mean of those two rows above and below it. */
static void check_smooth(diorama *d, const char *name)
{
    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        diorama_case(d, "%s, %s", name, kind_names[kind]);
        stage_frame frame = diorama_draw(d, kind);
        const size_t rows = 2 * frame.width;
        double worst = 0;
        for (size_t pixel = rows + frame.width / 2; pixel < frame.pixel_count - rows;
             pixel += frame.width) {
            const double between = (nits_at(&frame, pixel - rows) + nits_at(&frame, pixel + rows));
            worst = fmax(worst, fabs(between / nits_at(&frame, pixel) - 2));
        }
        diorama_record(d, "the relative step", worst, 0.01);
        stage_frame_free(&frame);
    }
}

static void no_step_shows_where_the_volume_ends(void **state)
{
    diorama *d = *state;
    add_backdrop(d, (dvec3){0, -0.5, 0}, (dvec3){4000, 1, 4000});
    diorama_look(d, (dvec3){0, 50, 0}, (dvec3){0, 0, -210});
    d->camera.fov_y_deg = 18.5F;
    stage_resize(d->s, 33, 256);
    wold_fog_desc fog = set_fog(d, 0.004F, 0.6F);
    fog.height_falloff_per_m = 0.02F;
    assert_ok(wold_scene_set_fog(d->s->scene, &fog));
    stage_uniform_sky(d->s, 10);
    diorama_light(d, 0, sun_from(30, 25));
    check_smooth(d, "under a uniform sky");
    use_atmosphere(d);
    check_smooth(d, "in the atmosphere");
}

static void vanishing_fog_leaves_the_atmosphere_as_it_was(void **state)
{
    diorama *d = *state;
    use_atmosphere(d);
    diorama_ground(d, 40000);
    for (int i = 0; i < 5; i++) {
        const double distance_m = 30 * pow(4, i), side_m = 0.2 * distance_m;
        const dvec3 foot = dvec3_scale(direction_towards(16 * i - 32, 0), distance_m);
        diorama_box(d, (dvec3){foot.x, side_m / 2, foot.z}, (dvec3){side_m, side_m, side_m});
    }
    diorama_look(d, (dvec3){0, 2, 0}, (dvec3){0, 2.1, -1});
    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        diorama_case(d, "%s", kind_names[kind]);
        wold_fog_desc fog = set_fog(d, 0, 0.6F);
        stage_frame clear = diorama_draw(d, kind);
        fog.extinction_per_m = 1e-9F;
        fog.height_falloff_per_m = 0.01F;
        assert_ok(wold_scene_set_fog(d->s->scene, &fog));
        stage_frame frame = diorama_draw(d, kind);
        double worst = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            worst = fmax(worst, fabs(nits_at(&frame, pixel) / nits_at(&clear, pixel) - 1));
        diorama_record(d, "the relative difference", worst, 0.02);
        stage_frame_free(&clear);
        stage_frame_free(&frame);
    }
}

/* A live frame that is not asked for its radiance is drawn in fewer bits than those above. */
static void fewer_bits_show_the_same_picture_from_starlight_to_noon(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 100);
    diorama_box(d, (dvec3){0, 2, -6}, (dvec3){2, 4, 1});
    diorama_look(d, (dvec3){1, 1.7, 0}, (dvec3){0, 2, -6});
    set_fog(d, 0.03F, 0.6F);
    d->shadows.cascade_px = 512;
    d->live_frames = 1;
    for (int power = -3; power <= 5; power += 4) {
        wold_light_desc sun = sun_from(10, 20), lamp = lamp_at((dvec3){-2, 2, -5}, 10);
        sun.lux = lamp.candela = powf(10, (float)power);
        diorama_case(d, "%g lux", sun.lux);
        diorama_light(d, 0, sun);
        diorama_light(d, 1, lamp);
        stage_frame precise = diorama_draw(d, LIVE);
        const size_t size_bytes = 4 * precise.pixel_count;
        uint8_t *color = test_malloc(size_bytes);
        const wold_frame_desc desc = wold_frame_defaults();
        wold_ticket ticket;
        wold_view_reset(d->s->view);
        assert_ok(wold_view_draw(d->s->view, &desc, &ticket));
        assert_ok(wold_view_read(d->s->view, ticket, WOLD_OUTPUT_COLOR, color, size_bytes));
        assert_ok(wold_view_release(d->s->view, ticket));
        int worst = 0;
        for (size_t i = 0; i < size_bytes; i++)
            if (abs(color[i] - precise.color[i]) > worst)
                worst = abs(color[i] - precise.color[i]);
        diorama_record(d, "the difference in levels of 255", worst, 4);
        test_free(color);
        stage_frame_free(&precise);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(sunlit_fog_follows_henyey_and_greenstein),
        diorama_test(white_fog_under_a_uniform_sky_has_its_luminance),
        diorama_test(light_on_a_surface_is_dimmed_only_on_its_way_to_the_eye),
        diorama_test(a_halo_is_single_scattering),
        diorama_test(samples_that_take_turns_at_many_lamps_lose_none),
        diorama_test(a_halo_ends_at_a_wall),
        diorama_test(a_spots_cone_is_single_scattering),
        diorama_test(a_roof_takes_its_length_out_of_the_sunlit_fog),
        diorama_test(a_shade_cuts_a_lamps_halo),
        diorama_test(a_moving_light_leaves_no_trail),
        diorama_test(no_step_shows_where_the_volume_ends),
        diorama_test(vanishing_fog_leaves_the_atmosphere_as_it_was),
        diorama_test(fewer_bits_show_the_same_picture_from_starlight_to_noon),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
