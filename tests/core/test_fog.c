/* How much light passes through fog, against closed forms. Nothing lights the fog here. */
#include "diorama.h"

static const char *const kind_names[] = {[LIVE] = "live", [STILL] = "still"};
static const float wall_nits = 100;

static wold_fog_desc black_fog(double extinction_per_m)
{
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = (float)extinction_per_m;
    fog.albedo[0] = fog.albedo[1] = fog.albedo[2] = 0;
    return fog;
}

static void set_fog(diorama *d, const wold_fog_desc *fog)
{
    assert_ok(wold_scene_set_fog(d->s->scene, fog));
}

/* A glowing sheet that fills the view of a camera which looks north from the origin. */
static wold_instance add_wall(diorama *d, double distance_m, float alpha)
{
    wold_material_desc glow = stage_glow(wall_nits, wall_nits, wall_nits);
    glow.alpha_mode = alpha < 1 ? WOLD_ALPHA_BLEND : WOLD_ALPHA_OPAQUE;
    glow.base_color[3] = alpha;
    wold_instance_desc wall = diorama_prop(d, stage_plane(d->s, (float)(20 * distance_m)),
                                           (dvec3){0, 0, -distance_m}, (dvec3){1, 1, 1});
    wall.material = stage_material(d->s, glow);
    wall.transform = wold_transform_make(wall.transform.position_m, (float[]){90, 0, 0}, NULL);
    return diorama_place(d, &wall);
}

static double layer_depth(const diorama *d, const wold_fog_desc *fog, ray r, double length_m)
{
    const double at_start =
        fog->extinction_per_m *
        exp(-fog->height_falloff_per_m * (d->origin.y + r.start.y - fog->base_height_m));
    const double rate = fog->height_falloff_per_m * r.direction.y;
    return at_start * (rate == 0 ? length_m : -expm1(-rate * length_m) / rate);
}

/* Every pixel, so rays from level to 27 degrees up and down. Where under 2% of the light is left,
 * the error is taken as a share of that much. */
static void check_layer(diorama *d, const wold_fog_desc *fog, double distance_m, double clear_nits)
{
    set_fog(d, fog);
    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        diorama_case(d, "%g m, extinction %g, falloff %g, %s", distance_m, fog->extinction_per_m,
                     fog->height_falloff_per_m, kind_names[kind]);
        stage_frame frame = diorama_draw(d, kind);
        double worst = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            const ray r = diorama_ray(d, pixel);
            const double expected = exp(-layer_depth(d, fog, r, distance_m / -r.direction.z));
            const double error = nits_at(&frame, pixel) / clear_nits - expected;
            worst = fmax(worst, fabs(error) / fmax(expected, 0.02));
        }
        diorama_record(d, kind ? "a still's relative error" : "the live relative error", worst,
                       0.02);
        stage_frame_free(&frame);
    }
}

static void check_10_100_and_1000_m(diorama *d, float alpha)
{
    for (int power = 1; power <= 3; power++) {
        const double distance_m = pow(10, power);
        const wold_instance wall = add_wall(d, distance_m, alpha);
        wold_fog_desc fog = black_fog(0.002);
        check_layer(d, &fog, distance_m, alpha * wall_nits);
        fog = black_fog(2 / distance_m);
        check_layer(d, &fog, distance_m, alpha * wall_nits);
        fog.base_height_m = d->origin.y - 0.2 * distance_m;
        fog.height_falloff_per_m = (float)(3 / distance_m);
        check_layer(d, &fog, distance_m, alpha * wall_nits);
        fog = black_fog(0.02);
        fog.base_height_m = d->origin.y - 2;
        fog.height_falloff_per_m = 0.1F;
        check_layer(d, &fog, distance_m, alpha * wall_nits);
        assert_ok(wold_instance_destroy(d->s->scene, wall));
    }
}

static void transmittance_follows_the_closed_form(void **state)
{
    check_10_100_and_1000_m(*state, 1);
}

static void blended_surfaces_far_from_the_origin_are_dimmed_alike(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){1e6, 3000.5, -1e6};
    check_10_100_and_1000_m(d, 0.5F);
}

static void an_orthographic_view_is_dimmed_alike(void **state)
{
    diorama *d = *state;
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    check_10_100_and_1000_m(d, 1);
}

static void the_background_is_dimmed_by_the_whole_layer(void **state)
{
    diorama *d = *state;
    stage_uniform_sky(d->s, wall_nits);
    wold_fog_desc fog = black_fog(0.01);
    fog.height_falloff_per_m = 0.05F;
    check_layer(d, &fog, INFINITY, wall_nits);
    fog = black_fog(0.0003);
    fog.height_falloff_per_m = 0.001F;
    check_layer(d, &fog, INFINITY, wall_nits);
    fog.height_falloff_per_m = 0;
    check_layer(d, &fog, INFINITY, wall_nits);
}

static double optical_depth(const stage_frame *frame, size_t pixel)
{
    return -log(nits_at(frame, pixel) / wall_nits);
}

typedef struct volume_case {
    const char *name;
    solid body;
    float turn_deg; /* about +Y */
} volume_case;

static dvec3 turned(dvec3 v, double angle_deg)
{
    const double c = cos(radians(angle_deg)), s = sin(radians(angle_deg));
    return (dvec3){c * v.x + s * v.z, v.y, c * v.z - s * v.x};
}

static double chord_m(const diorama *d, const stage_frame *frame, const volume_case *v,
                      size_t pixel)
{
    const ray r = diorama_ray(d, pixel);
    const dvec3 from_centre = turned(dvec3_subtract(r.start, v->body.centre), -v->turn_deg);
    const ray local = {dvec3_add(v->body.centre, from_centre), turned(r.direction, -v->turn_deg)};
    return solid_chord(&v->body, local, diorama_distance(d, frame, pixel));
}

/* Light that crosses it along Z meets an optical depth of 1. */
static wold_fog_volume_desc volume_of(const diorama *d, const volume_case *v)
{
    wold_fog_volume_desc desc =
        wold_fog_volume_defaults(v->body.round ? WOLD_FOG_SPHERE : WOLD_FOG_BOX);
    const dvec3 at = dvec3_add(d->origin, v->body.centre), size = dvec3_scale(v->body.half_size, 2);
    desc.transform = wold_transform_make((double[]){at.x, at.y, at.z}, (float[]){0, v->turn_deg, 0},
                                         (float[]){(float)size.x, (float)size.y, (float)size.z});
    desc.extinction_per_m = (float)(1 / size.z);
    return desc;
}

/* A pixel may show the chord of any of its neighbours, since the volume's columns are filtered. */
static void check_volume(diorama *d, const volume_case *v, const wold_fog_desc *layer)
{
    const wold_fog_volume_desc desc = volume_of(d, v);
    wold_fog_volume volume;
    assert_ok(wold_fog_volume_create(d->s->scene, &desc, &volume));
    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        diorama_case(d, "%s, %s", v->name, kind_names[kind]);
        stage_frame frame = diorama_draw(d, kind);
        double worst = 0, longest_m = 0;
        for (size_t pixel = frame.width + 1; pixel < frame.pixel_count - frame.width - 1; pixel++) {
            double least_m = INFINITY, most_m = 0;
            for (size_t i = 0; i < 9; i++) {
                const size_t beside = pixel + i / 3 * frame.width + i % 3 - frame.width - 1;
                const double length_m = chord_m(d, &frame, v, beside);
                least_m = fmin(least_m, length_m);
                most_m = fmax(most_m, length_m);
            }
            const double depth =
                optical_depth(&frame, pixel) -
                layer_depth(d, layer, diorama_ray(d, pixel), diorama_distance(d, &frame, pixel));
            worst = fmax(worst, fmax(least_m * desc.extinction_per_m - depth,
                                     depth - most_m * desc.extinction_per_m));
            longest_m = fmax(longest_m, least_m);
        }
        assert_true(longest_m * desc.extinction_per_m > 0.4);
        diorama_record(d, kind ? "a still's error in optical depth" : "the live error", worst, 0.1);
        stage_frame_free(&frame);
    }
    assert_ok(wold_fog_volume_destroy(d->s->scene, volume));
}

static void volumes_dim_by_their_chords(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){-1e6, 0, 1e6};
    d->s->quality.fog_columns = d->s->width;
    add_wall(d, 30, 1);
    const volume_case cases[] = {
        {"a box", {.centre = {1, 0, -10}, .half_size = {3, 2, 2}}, 0},
        {"a turned box", {.centre = {-2, 1, -12}, .half_size = {5, 2, 1.5}}, 35},
        {"a sphere", {.centre = {2, -1, -9}, .half_size = {3, 3, 3}, .round = true}, 0},
        {"a sphere round the eye", {.half_size = {4, 4, 4}, .round = true}, 0},
        {"a box half in the wall", {.centre = {0, 0, -30}, .half_size = {9, 6, 5}}, 0},
    };
    wold_fog_desc layer = black_fog(0);
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        layer.extinction_per_m = i % 2 ? 0.02F : 0;
        set_fog(d, &layer);
        check_volume(d, &cases[i], &layer);
    }
}

static void a_distant_bank_of_fog_dims_by_its_chords(void **state)
{
    diorama *d = *state;
    d->s->quality.fog_columns = d->s->width;
    add_wall(d, 2000, 1);
    const wold_fog_desc layer = black_fog(0);
    const volume_case bank = {
        "600 m away", {.centre = {0, 0, -600}, .half_size = {200, 90, 80}}, 0};
    check_volume(d, &bank, &layer);
}

static double middle_depth(diorama *d)
{
    stage_frame frame = diorama_draw(d, STILL);
    const double depth = optical_depth(&frame, middle_pixel(&frame));
    stage_frame_free(&frame);
    return depth;
}

static void volumes_add_soften_change_and_go(void **state)
{
    diorama *d = *state;
    add_wall(d, 30, 1);
    const volume_case ball = {"", {.centre = {0, 0, -8}, .half_size = {3, 3, 3}, .round = true}, 0};
    wold_fog_volume_desc desc = volume_of(d, &ball);
    wold_fog_volume first, second;
    assert_ok(wold_fog_volume_create(d->s->scene, &desc, &first));
    assert_ok(wold_fog_volume_create(d->s->scene, &desc, &second));
    assert_share(middle_depth(d), 2, 0.05);
    assert_ok(wold_fog_volume_destroy(d->s->scene, first));
    assert_share(middle_depth(d), 1, 0.05);
    /* Any fade that is symmetric about its middle keeps half of what it covers. */
    desc.softness = 0.6F;
    assert_ok(wold_fog_volume_set(d->s->scene, second, &desc));
    assert_share(middle_depth(d), 0.7, 0.05);
    assert_ok(wold_fog_volume_destroy(d->s->scene, second));
    assert_near(middle_depth(d), 0, 0.002);
}

/* Patches of 2 m, before a wall 6 m away. The wind blows along the wall. */
static void add_patchy_fog(diorama *d)
{
    add_wall(d, 6, 1);
    wold_fog_desc fog = black_fog(0.1);
    fog.noise = 1;
    fog.noise_size_m = 2;
    memcpy(fog.wind_m_per_s, (float[]){0.5F, -0.25F, 0}, sizeof fog.wind_m_per_s);
    set_fog(d, &fog);
}

static void stand_at(diorama *d, dvec3 eye)
{
    diorama_look(d, eye, dvec3_add(eye, (dvec3){0, 0, -1}));
}

static void noise_keeps_the_mean(void **state)
{
    diorama *d = *state;
    add_patchy_fog(d);
    double sum = 0, squares = 0, count = 0;
    for (int i = 0; i < 25; i++) {
        const int column = i % 5, row = i / 5;
        stand_at(d, (dvec3){17.3 * (column - 2), 13.1 * (row - 2), 0});
        stage_frame frame = diorama_draw(d, STILL);
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            const double ratio =
                optical_depth(&frame, pixel) / (0.1 * diorama_distance(d, &frame, pixel));
            sum += ratio;
            squares += ratio * ratio;
            count++;
        }
        stage_frame_free(&frame);
    }
    diorama_record(d, "the mean's relative error", fabs(sum / count - 1), 0.1);
    assert_true(sqrt(squares / count - pow(sum / count, 2)) > 0.1);
}

/* The root mean square difference in optical depth. Frees the second frame. */
static double depth_difference(const stage_frame *expected, stage_frame frame)
{
    double squares = 0;
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        squares += pow(optical_depth(&frame, pixel) - optical_depth(expected, pixel), 2);
    stage_frame_free(&frame);
    return sqrt(squares / (double)expected->pixel_count);
}

/* A camera that goes with the wind sees no change; one that stays, or goes alone, does. */
static void check_drift(diorama *d, double start_s)
{
    add_patchy_fog(d);
    assert_ok(wold_scene_set_time(d->s->scene, start_s));
    stage_frame before = diorama_draw(d, STILL);
    stand_at(d, (dvec3){1.65, -0.825, 0});
    assert_true(depth_difference(&before, diorama_draw(d, STILL)) > 0.05);
    assert_ok(wold_scene_set_time(d->s->scene, start_s + 3.3));
    diorama_record(d, "the change in optical depth, going with the wind",
                   depth_difference(&before, diorama_draw(d, STILL)), 0.01);
    stand_at(d, (dvec3){0});
    assert_true(depth_difference(&before, diorama_draw(d, STILL)) > 0.05);
    stage_frame_free(&before);
}

static void noise_drifts_with_the_wind(void **state)
{
    check_drift(*state, 0);
}

static void noise_drifts_alike_1000_km_away_and_a_year_on(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){1e6, 0, -1e6};
    check_drift(d, 3.15e7);
}

static void patches_stay_in_place_as_a_live_camera_moves(void **state)
{
    diorama *d = *state;
    d->origin = (dvec3){1e6, 0, -1e6};
    add_patchy_fog(d);
    for (int i = 20; i > 0; i--) {
        const dvec3 eye = {0.05 * i, 0, 0.1 * i};
        diorama_look(d, eye, dvec3_add(eye, direction_towards(i, 0)));
        stage_frame frame = diorama_next(d);
        stage_frame_free(&frame);
    }
    stand_at(d, (dvec3){0});
    const stage_frame live = diorama_next(d);
    stage_frame still = diorama_draw(d, STILL);
    diorama_record(d, "the difference in optical depth from a still",
                   depth_difference(&still, live), 0.03);
    stage_frame_free(&still);
}

static void bad_fog_is_refused_and_changes_nothing(void **state)
{
    diorama *d = *state;
    stage *s = d->s;
    add_wall(d, 10, 1);
    const wold_fog_desc good = black_fog(0.1);
    set_fog(d, &good);
    wold_fog_desc bad[11];
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = black_fog(0.5);
    bad[0].extinction_per_m = -0.1F;
    bad[1].extinction_per_m = 1001;
    bad[2].extinction_per_m = NAN;
    bad[3].height_falloff_per_m = -1;
    bad[4].height_falloff_per_m = 101;
    bad[5].base_height_m = INFINITY;
    bad[6].albedo[2] = 1.1F;
    bad[7].noise = 1.1F;
    bad[8].anisotropy = -0.96F;
    bad[9].noise_size_m = 0;
    bad[10].wind_m_per_s[1] = NAN;
    for (uint32_t i = 0; i < COUNT_OF(bad); i++)
        stage_expect_error(s, wold_scene_set_fog(s->scene, &bad[i]), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_scene_set_fog(s->scene, NULL), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    wold_quality_desc quality = wold_quality_defaults();
    quality.fog_columns = 513;
    stage_expect_error(s, wold_view_set_quality(s->view, &quality), WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_share(middle_depth(d), 1, 0.02);
}

static void bad_volumes_and_stale_handles_are_refused(void **state)
{
    stage *s = *state;
    const wold_fog_volume_desc good = wold_fog_volume_defaults(WOLD_FOG_BOX);
    wold_fog_volume_desc bad[7] = {good, good, good, good, good, good, good};
    bad[0].shape = (wold_fog_shape)2;
    bad[1].extinction_per_m = -1;
    bad[2].albedo[0] = NAN;
    bad[3].noise = 2;
    bad[4].softness = -0.1F;
    bad[5].transform.basis[4] = 0;
    bad[6].transform.position_m[0] = 2 * WOLD_MAX_POSITION_M;
    wold_fog_volume volume;
    assert_ok(wold_fog_volume_create(s->scene, &good, &volume));
    for (uint32_t i = 0; i < COUNT_OF(bad); i++) {
        stage_expect_error(s, wold_fog_volume_create(s->scene, &bad[i], NULL),
                           WOLD_DIAGNOSTIC_BAD_VALUE);
        stage_expect_error(s, wold_fog_volume_set(s->scene, volume, &bad[i]),
                           WOLD_DIAGNOSTIC_BAD_VALUE);
    }
    assert_ok(wold_fog_volume_destroy(s->scene, volume));
    for (int i = 0; i < WOLD_MAX_FOG_VOLUMES; i++)
        assert_ok(wold_fog_volume_create(s->scene, &good, NULL));
    stage_expect_error(s, wold_fog_volume_create(s->scene, &good, NULL), WOLD_DIAGNOSTIC_LIMIT);
    stage_expect_error(s, wold_fog_volume_set(s->scene, volume, &good),
                       WOLD_DIAGNOSTIC_STALE_HANDLE);
    stage_expect_error(s, wold_fog_volume_destroy(s->scene, volume), WOLD_DIAGNOSTIC_STALE_HANDLE);
}

/* stage_draw fails on a NaN. */
static void the_densest_and_steepest_fog_stays_finite(void **state)
{
    diorama *d = *state;
    add_wall(d, 10, 1);
    stage_uniform_sky(d->s, wall_nits);
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 1000;
    fog.height_falloff_per_m = 100;
    for (int run = 0; run < 6; run++) {
        fog.base_height_m = (double[]){-1e4, -1, 1e4}[run / 2];
        set_fog(d, &fog);
        diorama_case(d, "base at %g m, %s", fog.base_height_m, kind_names[run % 2]);
        stage_frame frame = diorama_draw(d, run % 2 ? STILL : LIVE);
        double worst = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            worst = fmax(worst, fabs(nits_at(&frame, pixel) / wall_nits - 1));
        diorama_record(d, "the relative error of white fog in white light", worst, 0.02);
        stage_frame_free(&frame);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(transmittance_follows_the_closed_form),
        diorama_test(blended_surfaces_far_from_the_origin_are_dimmed_alike),
        diorama_test(an_orthographic_view_is_dimmed_alike),
        diorama_test(the_background_is_dimmed_by_the_whole_layer),
        diorama_test(volumes_dim_by_their_chords),
        diorama_test(a_distant_bank_of_fog_dims_by_its_chords),
        diorama_test(volumes_add_soften_change_and_go),
        diorama_test(noise_keeps_the_mean),
        diorama_test(noise_drifts_with_the_wind),
        diorama_test(noise_drifts_alike_1000_km_away_and_a_year_on),
        diorama_test(patches_stay_in_place_as_a_live_camera_moves),
        diorama_test(bad_fog_is_refused_and_changes_nothing),
        stage_test(bad_volumes_and_stale_handles_are_refused),
        diorama_test(the_densest_and_steepest_fog_stays_finite),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
