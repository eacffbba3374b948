/* Water against Fresnel, Snell and Beer; its ripples against their group speed; and with all that
 * is around it. */
#include "land.h"

#include <wold/water.h>

#define IOR 1.333
#define SIDE_PX 100

/* Clear and still, at y = 0. */
static wold_water_desc pure_water(void)
{
    wold_water_desc desc = wold_water_defaults();
    memset(desc.absorption_per_m, 0, sizeof desc.absorption_per_m);
    memset(desc.scattering_per_m, 0, sizeof desc.scattering_per_m);
    desc.size_m[0] = desc.size_m[1] = 200;
    desc.waves = desc.wet_band_m = 0;
    return desc;
}

static wold_water pour(stage *s, wold_water_desc desc)
{
    wold_water water;
    assert_ok(wold_water_create(s->scene, &desc, &water));
    return water;
}

static wold_instance add_floor(stage *s, wold_material_desc desc, float side_m, stage_point place)
{
    return stage_add(s, stage_plane(s, side_m), stage_material(s, desc), place);
}

/* A tenth of a metre to a pixel, with the origin between the middle four. */
static void look_down(stage *s)
{
    stage_resize(s, SIDE_PX, SIDE_PX);
    stage_look_down(s, 10);
}

/* At the origin from the west, through a long lens. */
static void look_at_incidence(stage *s, double angle_deg)
{
    const double angle = radians(angle_deg);
    wold_camera_desc camera =
        stage_camera((stage_point){-20 * sin(angle), 20 * cos(angle), 0}, (stage_point){0, 0, 0});
    camera.fov_y_deg = 10;
    stage_resize(s, 3, 201);
    assert_ok(wold_view_set_camera(s->view, &camera));
}

static double drawn_at(stage *s, uint32_t x, uint32_t y, int channel)
{
    stage_frame frame = stage_draw(s, 0);
    const double value = stage_radiance_at(&frame, x, y)[channel];
    stage_frame_free(&frame);
    return value;
}

static double refracted(double angle)
{
    return asin(sin(angle) / IOR);
}

/* In Fresnel's own form, of sines and tangents. */
static double fresnel(double angle)
{
    const double inside = refracted(fmax(angle, 1e-6));
    angle = fmax(angle, 1e-6);
    return (pow(sin(angle - inside) / sin(angle + inside), 2) +
            pow(tan(angle - inside) / tan(angle + inside), 2)) /
           2;
}

/* Of a glowing bed's light, straight up through pure water. */
static double leaving_share(void)
{
    return (1 - fresnel(0)) / (IOR * IOR);
}

static void it_reflects_as_fresnel_says(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    pour(s, pure_water());
    const double angles_deg[] = {1, 30, 53, 60, 70, 80, 87};
    for (size_t i = 0; i < COUNT_OF(angles_deg); i++) {
        look_at_incidence(s, angles_deg[i]);
        assert_share(drawn_at(s, 1, 100, 1), 100 * fresnel(radians(angles_deg[i])), 0.005);
    }
}

static void the_bed_fades_as_beer_says_along_the_refracted_path(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(100, 100, 100), 100, (stage_point){0, -0.8, 0});
    wold_water_desc desc = pure_water();
    desc.absorption_per_m[0] = 1.5F;
    desc.absorption_per_m[1] = desc.scattering_per_m[1] = 0.2F;
    pour(s, desc);
    for (int angle_deg = 5; angle_deg < 90; angle_deg += 35) {
        look_at_incidence(s, angle_deg);
        const double angle = radians(angle_deg);
        const double down_and_up_m = 0.8 / 0.83 + 0.8 / cos(refracted(angle));
        const double leaving_nits = 100 * (1 - fresnel(angle)) / (IOR * IOR);
        assert_share(drawn_at(s, 1, 100, 0), leaving_nits * exp(-1.5 * down_and_up_m), 0.005);
        assert_share(drawn_at(s, 1, 100, 1), leaving_nits * exp(-0.4 * down_and_up_m), 0.005);
        assert_share(drawn_at(s, 1, 100, 2), leaving_nits, 0.005);
    }
}

/* Light that is scattered once, in a bottomless medium: albedo / (4 pi) * mu0 / (mu + mu0). */
static void deep_water_shows_what_it_scatters(void **state)
{
    stage *s = *state;
    stage_sun(s, (stage_point){0.6, -0.8, 0}, 1000);
    wold_water_desc desc = pure_water();
    desc.absorption_per_m[0] = desc.absorption_per_m[1] = desc.absorption_per_m[2] = 0.98F;
    desc.scattering_per_m[1] = 0.02F;
    pour(s, desc);
    look_at_incidence(s, 50);
    const double sun = acos(0.8);
    const double eye = radians(50);
    const double entering_lux = 1000 * 0.8 * (1 - fresnel(sun));
    const double inside_nits =
        entering_lux * 0.02 / (4 * PI) / (cos(refracted(sun)) + cos(refracted(eye)));
    assert_share(drawn_at(s, 1, 100, 1) - drawn_at(s, 1, 100, 0),
                 inside_nits * (1 - fresnel(eye)) / (IOR * IOR), 0.07);
}

/* The edge of a mark is put where Snell's law sends the middle line of sight. */
static void a_submerged_mark_shifts_by_snells_law(void **state)
{
    stage *s = *state;
    pour(s, pure_water());
    add_floor(s, stage_glow(0, 0, 0), 100, (stage_point){0, -1.001, 0});
    const wold_instance mark = add_floor(s, stage_glow(100, 100, 100), 20, (stage_point){0, 0, 0});
    for (int angle_deg = 20; angle_deg < 80; angle_deg += 25) {
        const double place_m[] = {10 + tan(refracted(radians(angle_deg))), -1, 0};
        const wold_transform place = wold_transform_make(place_m, NULL, NULL);
        assert_ok(wold_instance_move(s->scene, mark, &place));
        look_at_incidence(s, angle_deg);
        stage_frame frame = stage_draw(s, 0);
        double lit_rows = 0;
        for (uint32_t row = 90; row <= 110; row++)
            lit_rows += stage_radiance_at(&frame, 1, row)[0] > 20;
        assert_near(lit_rows, 10.5, 1);
        stage_frame_free(&frame);
    }
}

static void what_is_before_water_is_not_seen_in_it(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(0, 100, 0), 100, (stage_point){0, -1, 0});
    add_floor(s, stage_glow(100, 0, 0), 0.6F, (stage_point){-1, 0.3, 0});
    look_at_incidence(s, 60);
    stage_frame dry = stage_draw(s, 0);
    pour(s, pure_water());
    stage_frame wet = stage_draw(s, 0);
    size_t before = 0;
    for (size_t i = 0; i < wet.pixel_count; i++) {
        before += dry.radiance[3 * i] > 0;
        assert_near(wet.radiance[3 * i], dry.radiance[3 * i], 0);
        assert_int_equal(wet.radiance[3 * i + 1] > 40, dry.radiance[3 * i + 1] > 0);
    }
    assert_true(before > 30);
    stage_frame_free(&dry);
    stage_frame_free(&wet);
}

/* Turned by 30 degrees, its own +X points to the north-east. */
static void it_covers_its_rounded_rectangle_and_wets_its_banks(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(100, 100, 100), 100, (stage_point){0, -1, 0});
    wold_water_desc desc = pure_water();
    desc.center_m[0] = 1;
    desc.size_m[0] = 7;
    desc.size_m[1] = 3;
    desc.rotation_deg = 30;
    desc.rounding_m = 1;
    desc.wet_band_m = 0.2F;
    const wold_water water = pour(s, desc);
    look_down(s);
    stage_frame frame = stage_draw(s, 0);
    double area_m2 = 0;
    for (size_t i = 0; i < frame.pixel_count; i++)
        area_m2 += frame.radiance[3 * i] < 80 ? 0.01 : 0;
    assert_share(area_m2, 7 * 3 - (4 - PI), 0.01);
    assert_share(stage_radiance_at(&frame, 85, 35)[0], 100 * leaving_share(), 0.002);
    assert_share(stage_radiance_at(&frame, 85, 65)[0], 100, 1e-5);
    stage_frame_free(&frame);

    const double levels_m[] = {-1.05, -1.21};
    for (size_t i = 0; i < 2; i++) {
        desc.level_y_m = levels_m[i];
        assert_ok(wold_water_set(s->scene, water, &desc));
        assert_share(drawn_at(s, 60, 50, 0), i ? 100 : 100 / (IOR * IOR), 0.002);
    }
}

static bool ran_water(stage *s)
{
    stage_frame frame = stage_draw(s, 0);
    bool ran = false;
    for (uint32_t i = 0; i < frame.stats.pass_count; i++)
        ran |= strncmp(frame.stats.passes[i].name, "water", 5) == 0;
    stage_frame_free(&frame);
    return ran;
}

static void water_out_of_view_or_destroyed_costs_no_pass(void **state)
{
    stage *s = *state;
    look_down(s);
    wold_water_desc desc = wold_water_defaults();
    desc.center_m[1] = 10.5;
    pour(s, desc);
    assert_false(ran_water(s));
    const wold_water water = pour(s, wold_water_defaults());
    assert_true(ran_water(s));
    assert_ok(wold_water_destroy(s->scene, water));
    assert_false(ran_water(s));
}

/* The fog gives as much light as the sky, so any that is counted twice or lost shows. */
static void fog_counts_once_and_ends_at_the_surface(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    add_floor(s, stage_glow(300, 300, 300), 100, (stage_point){0, -10, 0});
    pour(s, pure_water());
    look_at_incidence(s, 5);
    const double clear_nits = drawn_at(s, 1, 100, 0);
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.05F;
    assert_ok(wold_scene_set_fog(s->scene, &fog));
    assert_share(drawn_at(s, 1, 100, 0), mix_double(100, clear_nits, exp(-1)), 0.005);
}

static void what_is_blended_shows_above_it_and_not_below(void **state)
{
    stage *s = *state;
    pour(s, pure_water());
    wold_material_desc veil = stage_glow(100, 100, 100);
    veil.alpha_mode = WOLD_ALPHA_BLEND;
    veil.base_color[3] = 0.5F;
    add_floor(s, veil, 2, (stage_point){-2, 0.1, 0});
    add_floor(s, veil, 2, (stage_point){2, -0.1, 0});
    look_down(s);
    assert_share(drawn_at(s, 30, 50, 0), 50, 0.002);
    assert_near(drawn_at(s, 70, 50, 0), 0, 0);
}

static void from_below_the_sky_shows_in_snells_window(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    wold_water_desc desc = pure_water();
    desc.absorption_per_m[0] = 0.05F;
    pour(s, desc);
    look_at_incidence(s, 180 - 30);
    const double entering_nits = 100 * (1 - fresnel(asin(IOR * sin(radians(30)))));
    assert_share(drawn_at(s, 1, 100, 1), entering_nits, 0.005);
    assert_share(drawn_at(s, 1, 100, 0), entering_nits * exp(-0.05 * 20), 0.01);
    look_at_incidence(s, 180 - 50);
    assert_near(drawn_at(s, 1, 100, 1), 0, 1e-3);
}

static wold_disturbance push_at(double x_m, double time_s, float size_m)
{
    return (wold_disturbance){
        .position_m = {x_m, 0, 0}, .time_s = time_s, .size_m = size_m, .strength = 0.2F};
}

static void disturb(stage *s, wold_disturbance one)
{
    assert_ok(wold_water_disturb(s->scene, &one, 1));
}

static stage_frame draw_at_time(stage *s, double time_s)
{
    assert_ok(wold_scene_set_time(s->scene, time_s));
    return stage_draw(s, 1);
}

/* Seen from the south at 60 degrees, water reflects more of an even sky where it leans away. So the
 * middle column measures its slope. Gives the mean distance of the change from the origin, weighted
 * by its fourth power, which picks out the highest rings; and the greatest change. */
static double ring_radius_m(stage *s, double time_s, double *greatest)
{
    stage_frame frame = draw_at_time(s, time_s);
    mean radius = {0};
    *greatest = 0;
    for (uint32_t row = 0; row < s->height; row++) {
        const double change =
            fabs(log(stage_radiance_at(&frame, 1, row)[0] / (100 * fresnel(radians(60)))));
        radius.sum += pow(change, 4) * fabs((row + 0.5) / s->height - 0.5) * 12;
        radius.count += pow(change, 4);
        *greatest = fmax(*greatest, change);
    }
    stage_frame_free(&frame);
    return radius.sum / radius.count;
}

static void ripples_spread_at_their_group_speed_and_die(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    pour(s, pure_water());
    wold_camera_desc camera =
        stage_camera((stage_point){0, 10, 10 * sqrt(3)}, (stage_point){0, 0, 0});
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = 6;
    camera.far_m = 100;
    stage_resize(s, 3, 600);
    assert_ok(wold_view_set_camera(s->view, &camera));
    const float sizes_m[] = {0.25F, 0.64F};
    for (size_t i = 0; i < COUNT_OF(sizes_m); i++) {
        const double start_s = 1e6 * (double)i + 0.01;
        disturb(s, push_at(0, start_s, sizes_m[i]));
        double greatest[4];
        ring_radius_m(s, start_s - 0.01, &greatest[0]);
        const double early_m = ring_radius_m(s, start_s + 1.5, &greatest[1]);
        const double late_m = ring_radius_m(s, start_s + 4, &greatest[2]);
        ring_radius_m(s, start_s + WOLD_RIPPLE_LIFE_S, &greatest[3]);
        print_message("rings of %.2f m spread at %.3f m/s\n", sizes_m[i], (late_m - early_m) / 2.5);
        assert_share((late_m - early_m) / 2.5, sqrt(9.81 * sizes_m[i] / (2 * PI)) / 2, 0.1);
        assert_true(greatest[1] > 0.1 && greatest[2] < greatest[1] / 2);
        assert_true(greatest[0] < 0.005 && greatest[3] < 0.005);
    }
}

/* A wake on deep water is highest just within Kelvin's wedge, of 19.5 degrees on each side. */
static void a_moving_source_leaves_a_wake_behind_it(void **state)
{
    stage *s = *state;
    stage_sun(s, (stage_point){0, -1, 0}, 1000);
    pour(s, pure_water());
    look_down(s);
    stage_frame calm = stage_draw(s, 0);
    for (int i = 0; i < 80; i++)
        disturb(s, push_at(3 - 0.1 * i, -0.1 * i / 1.5, 0.6F));
    stage_frame frame = stage_draw(s, 0);
    /* The wedge touches the source on both sides, so its tip is three radii ahead. */
    const double tip_px = 79.5 + 9;
    mean angle = {0};
    double outside = 0;
    for (uint32_t y = 0; y < SIDE_PX; y++)
        for (uint32_t x = 0; x < SIDE_PX; x++) {
            /* The glint of a sun overhead falls with the fourth power of the slope. */
            const double energy = sqrt((double)stage_radiance_at(&calm, x, y)[0] /
                                       stage_radiance_at(&frame, x, y)[0]) -
                                  1;
            const double own = atan2(fabs(y - 49.5), tip_px - x);
            if (x < 50) {
                angle.sum += own * energy;
                angle.count += energy;
                outside += own > radians(30) ? energy : 0;
            }
        }
    print_message("the wake's arms lie at %.1f degrees\n", mean_of(angle) * 180 / PI);
    assert_true(mean_of(angle) < asin(1.0 / 3) && mean_of(angle) > radians(15));
    assert_true(angle.count > 1e4 && outside < 0.02 * angle.count);
    stage_frame_free(&calm);
    stage_frame_free(&frame);
}

typedef struct cloud {
    double x_m, area_m2, thickest;
} cloud;

/* By its optical depth, which the bed's blue shows. */
static cloud cloud_at(stage *s, double time_s)
{
    stage_frame frame = draw_at_time(s, time_s);
    cloud found = {0};
    mean x_m = {0};
    for (size_t i = 0; i < frame.pixel_count; i++) {
        const double hidden = -log(frame.radiance[3 * i + 2] / (100 * leaving_share()));
        found.thickest = fmax(found.thickest, hidden);
        if (hidden > 0.01)
            mean_add(&x_m, 0.1 * ((double)(i % SIDE_PX) - 49.5));
    }
    stage_frame_free(&frame);
    found.x_m = x_m.sum / x_m.count;
    found.area_m2 = 0.01 * x_m.count;
    return found;
}

/* Of red soil, from north to south. Each cloud wanders in its own way. */
static void stir_row(stage *s, double x_m, double y_m, double time_s)
{
    for (int i = -3; i <= 3; i++)
        disturb(s,
                (wold_disturbance){{x_m, y_m, 1.3 * i}, time_s, 0.4F, 0, {0, 0}, 1, {0.5F, 0, 0}});
}

static void silt_clouds_drifts_and_settles(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(0, 0, 100), 100, (stage_point){0, -0.5, 0});
    stage_sun(s, (stage_point){0.6, -0.8, 0}, 100);
    wold_water_desc stream = pure_water();
    stream.flow_m_per_s[0] = 0.5F;
    pour(s, stream);
    look_down(s);
    stir_row(s, -3, 0, 0);
    const cloud fresh = cloud_at(s, 1);
    assert_true(fresh.thickest > 2 && drawn_at(s, 25, 50, 0) > 4);
    assert_near(fresh.x_m, -2.5, 0.25);
    const cloud old = cloud_at(s, 10);
    assert_near(old.x_m, 2, 0.6);

    assert_true(old.area_m2 > 2 * fresh.area_m2 && old.thickest < fresh.thickest / 2);

    stream.flow_m_per_s[0] = 0;
    stream.level_y_m = 0.01;
    pour(s, stream);
    stir_row(s, 0, 0.01, 100);
    assert_near(cloud_at(s, 110).x_m, 0, 0.6);
    assert_true(cloud_at(s, 100 + WOLD_SILT_LIFE_S - 1).thickest < 0.005);
}

static void only_a_violent_push_foams(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    pour(s, pure_water());
    look_down(s);
    wold_disturbance pushes[] = {push_at(-2.5, -0.3, 1), push_at(2.5, -0.3, 1)};
    pushes[0].strength = 0.5F;
    pushes[1].strength = 1;
    assert_ok(wold_water_disturb(s->scene, pushes, 2));
    stage_frame frame = stage_draw(s, 0);
    size_t white[2] = {0};
    for (size_t i = 0; i < frame.pixel_count; i++)
        white[i % SIDE_PX >= SIDE_PX / 2] += frame.radiance[3 * i] > 6;
    assert_int_equal(white[0], 0);
    assert_true(white[1] > 30);
    stage_frame_free(&frame);
}

/* The oldest is pushed out of the store by many that are far away. */
static void any_time_repeats_and_the_store_is_bounded(void **state)
{
    stage *s = *state;
    stage_sun(s, (stage_point){0, -1, 0}, 1000);
    pour(s, wold_water_defaults());
    look_down(s);
    stage_frame calm = draw_at_time(s, 2);
    disturb(s, push_at(1, 0, 0.5F));
    stage_frame first = draw_at_time(s, 2);
    stage_frame later = draw_at_time(s, 3);
    assert_true(stage_differing_pixels(&calm, &first, 0) > 100);
    assert_true(stage_differing_pixels(&later, &first, 0) > 5000);
    for (int i = 1; i < WOLD_MAX_DISTURBANCES; i++)
        disturb(s, push_at(900, 0, 0.5F));
    for (int step = 0; step < 4; step++) {
        if (step == 1 || step == 2)
            disturb(s, push_at(step == 1 ? 900 : 1, 0, 0.5F));
        if (step == 3)
            assert_ok(wold_water_calm(s->scene));
        stage_frame again = draw_at_time(s, 2);
        assert_int_equal(stage_differing_pixels(step % 2 ? &calm : &first, &again, 0), 0);
        stage_frame_free(&again);
    }
    stage_frame_free(&calm);
    stage_frame_free(&first);
    stage_frame_free(&later);
}

/* Waves repeat over 128 m. The wind's gusts do not, so there are none. */
static void it_looks_the_same_far_from_the_origin(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 100);
    wold_wind_desc wind = wold_wind_defaults();
    wind.gusts = 0;
    assert_ok(wold_scene_set_wind(s->scene, &wind));
    stage_frame frames[2];
    for (size_t i = 0; i < 2; i++) {
        wold_water_desc desc = wold_water_defaults();
        const double x_m = desc.center_m[0] = 128 * 8100.0 * (double)i;
        const wold_water water = pour(s, desc);
        disturb(s, push_at(x_m, -2, 0.5F));
        stage_look(s, (stage_point){x_m + 0.3, 2, 4}, (stage_point){x_m, 0, 0});
        frames[i] = stage_draw(s, 0);
        assert_ok(wold_water_destroy(s->scene, water)); /* so that the next has its id */
    }
    assert_int_equal(stage_differing_pixels(&frames[0], &frames[1], 0.001), 0);
    stage_frame_free(&frames[0]);
    stage_frame_free(&frames[1]);
}

static void a_decal_paints_the_water_or_its_bed(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(0, 0, 100), 100, (stage_point){0, -0.3, 0});
    pour(s, pure_water());
    look_down(s);
    wold_material_desc oil = stage_glow(40, 0, 0);
    oil.alpha_mode = WOLD_ALPHA_BLEND;
    oil.base_color[3] = 0.75F;
    wold_decal_desc decal = wold_decal_defaults();
    decal.material = stage_material(s, oil);
    for (int i = 0; i < 2; i++) {
        decal.transform = stage_box_at((stage_point){4.0 * i - 2, 0, 0}, NULL, (float[]){2, 2, 2});
        decal.receivers = i ? WOLD_RECEIVER_OBJECTS : WOLD_RECEIVER_WATER;
        assert_ok(wold_decal_create(s->scene, &decal, NULL));
    }
    assert_share(drawn_at(s, 30, 50, 0), 30, 0.002);
    assert_share(drawn_at(s, 30, 50, 2), 25 * leaving_share(), 0.002);
    wold_stain_desc slick = wold_stain_defaults(WOLD_STAIN_OIL);
    slick.position_m[2] = 3;
    slick.size_m = 2;
    slick.receivers = WOLD_RECEIVER_WATER;
    assert_ok(wold_stain_add(s->scene, &slick));
    assert_share(drawn_at(s, 50, 80, 2), 8 * leaving_share(), 0.05);
    assert_share(drawn_at(s, 70, 50, 0), 30 * leaving_share(), 0.002);
    assert_near(drawn_at(s, 50, 50, 0), 0, 0);
}

/* A rut 20 cm deep and 40 wide runs along z at x = 2 m, in red soil. */
static void dig_rut(const land *l, float water_y_m)
{
    land_lay_red_soil(l, water_y_m);
    wold_mud_cell cells[WOLD_MUD_TILE_CELLS * WOLD_MUD_TILE_CELLS] = {{0}};
    for (size_t i = 0; i < COUNT_OF(cells); i++)
        cells[i].height = (i % WOLD_MUD_TILE_CELLS + 4) / 8 == 1 ? -800 : 0;
    for (int32_t z = 0; z < 10; z++)
        assert_ok(wold_mud_set_tile(l->s->scene, 2, z, cells));
}

static void a_puddle_stands_in_a_rut_and_not_beside_it(void **state)
{
    land *l = *state;
    land_shape(l, (grid){33, 33, 1, 1}, level_ground);
    stage_uniform_sky(l->s, 100);
    stage_resize(l->s, 64, 48);
    diorama_look(l->d, (dvec3){2, 0.5, 7.5}, (dvec3){2, 0, 6});
    stage_frame frames[3];
    for (size_t i = 0; i < 3; i++) {
        dig_rut(l, i ? -0.05F : WOLD_MUD_NO_WATER);
        if (i == 2)
            disturb(l->s, (wold_disturbance){{2, 0, 6}, -1, 0.2F, 0.5F, {0, 0}, 0, {0, 0, 0}});
        frames[i] = land_draw(l, LIVE);
    }
    size_t deep = 0;
    for (size_t i = 0; i < frames[0].pixel_count; i++) {
        const double y_m = frames[0].id[i] ? diorama_point(l->d, &frames[0], i).y : 0;
        const float *wet = &frames[1].radiance[3 * i];
        if (y_m > -0.049)
            assert_memory_equal(wet, &frames[0].radiance[3 * i], 3 * sizeof *wet);
        if (y_m < -0.19) {
            /* The sky by Fresnel, and under it the soil's colour, wet. */
            const double mirrored = fresnel(acos(-diorama_ray(l->d, i).direction.y));
            assert_share(wet[0], 100 * mix_double(0.578 / (IOR * IOR), 1, mirrored), 0.05);
            assert_share(wet[1], 100 * mix_double(0.127 / (IOR * IOR), 1, mirrored), 0.1);
            deep++;
        }
    }
    assert_true(deep > 100);
    assert_true(stage_differing_pixels(&frames[1], &frames[2], 0.03) > 30);
    for (size_t i = 0; i < 3; i++)
        stage_frame_free(&frames[i]);

    /* No pass runs if the table is under the deepest rut, or its block is out of view. */
    assert_true(ran_water(l->s));
    dig_rut(l, -0.21F);
    assert_false(ran_water(l->s));
    dig_rut(l, -0.05F);
    stage_look(l->s, (stage_point){-1, 0.5, 7.5}, (stage_point){-3, 0, 7.5});
    assert_false(ran_water(l->s));
}

/* From a height h, the horizon dips by the root of 2h over the planet's radius. */
static void a_sea_follows_the_planets_curve(void **state)
{
    land *l = *state;
    l->terrain.curvature = true;
    land_shape(l, (grid){33, 33, 1, 1}, level_ground);
    stage_uniform_sky(l->s, 100);
    wold_water_desc sea = pure_water();
    sea.size_m[0] = sea.size_m[1] = 1e6F;
    pour(l->s, sea);
    stage_resize(l->s, 3, 200);
    diorama_look(l->d, (dvec3){0, 400, 0}, (dvec3){1, 400, 0});
    l->d->camera.fov_y_deg = 2;
    stage_frame frame = land_draw(l, LIVE);
    double sky_rows = 0;
    for (uint32_t row = 0; row < 200; row++)
        sky_rows += stage_radiance_at(&frame, 1, row)[0] > 99.9;
    const double radius_m = 1000.0 * wold_atmosphere_defaults().ground_radius_km;
    assert_near(sky_rows, 100 + 100 * sqrt(2 * 400 / radius_m) / tan(radians(1)), 1);
    stage_frame_free(&frame);
}

static void bad_input_is_refused(void **state)
{
    stage *s = *state;
    wold_water water = pour(s, pure_water());
    wold_water_desc desc = pure_water();
    float *const fields[] = {&desc.size_m[1],           &desc.rounding_m,
                             &desc.absorption_per_m[2], &desc.scattering_per_m[2],
                             &desc.flow_m_per_s[1],     &desc.waves,
                             &desc.wet_band_m};
    for (size_t i = 0; i < 2 * COUNT_OF(fields); i++) {
        desc = pure_water();
        *fields[i / 2] = i % 2 ? NAN : -21;
        stage_expect_error(s, wold_water_set(s->scene, water, &desc), WOLD_DIAGNOSTIC_BAD_VALUE);
    }
    desc = pure_water();
    desc.level_y_m = INFINITY;
    stage_expect_error(s, wold_water_create(s->scene, &desc, NULL), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_water_create(s->scene, NULL, NULL), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    stage_expect_error(s, wold_water_disturb(s->scene, NULL, 1), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    assert_int_equal(wold_water_calm(NULL), WOLD_ERROR_INVALID);

    stage_sun(s, (stage_point){0, -1, 0}, 1000);
    look_down(s);
    stage_frame before = stage_draw(s, 0);
    const wold_disturbance bad[] = {push_at(NAN, 0, 1),
                                    push_at(0, NAN, 1),
                                    push_at(0, 0, 0),
                                    {.size_m = 1, .strength = 2},
                                    {.size_m = 1, .silt = -1},
                                    {.size_m = 1, .velocity_m_per_s = {0, NAN}},
                                    {.size_m = 1, .silt_color = {0, 0, 2}}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const wold_disturbance pair[] = {push_at(0, -1, 1), bad[i]};
        stage_expect_error(s, wold_water_disturb(s->scene, pair, 2), WOLD_DIAGNOSTIC_BAD_VALUE);
    }
    stage_frame after = stage_draw(s, 0);
    assert_int_equal(stage_differing_pixels(&before, &after, 0), 0);
    stage_frame_free(&before);
    stage_frame_free(&after);

    assert_ok(wold_water_destroy(s->scene, water));
    desc = pure_water();
    for (int i = 0; i < WOLD_MAX_WATERS; i++)
        pour(s, desc);
    stage_expect_error(s, wold_water_destroy(s->scene, water), WOLD_DIAGNOSTIC_STALE_HANDLE);
    stage_expect_error(s, wold_water_create(s->scene, &desc, &water), WOLD_DIAGNOSTIC_LIMIT);
    assert_int_equal(water.generation, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(it_reflects_as_fresnel_says),
        stage_test(the_bed_fades_as_beer_says_along_the_refracted_path),
        stage_test(deep_water_shows_what_it_scatters),
        stage_test(a_submerged_mark_shifts_by_snells_law),
        stage_test(what_is_before_water_is_not_seen_in_it),
        stage_test(it_covers_its_rounded_rectangle_and_wets_its_banks),
        stage_test(water_out_of_view_or_destroyed_costs_no_pass),
        stage_test(fog_counts_once_and_ends_at_the_surface),
        stage_test(what_is_blended_shows_above_it_and_not_below),
        stage_test(from_below_the_sky_shows_in_snells_window),
        stage_test(ripples_spread_at_their_group_speed_and_die),
        stage_test(a_moving_source_leaves_a_wake_behind_it),
        stage_test(silt_clouds_drifts_and_settles),
        stage_test(only_a_violent_push_foams),
        stage_test(any_time_repeats_and_the_store_is_bounded),
        stage_test(it_looks_the_same_far_from_the_origin),
        stage_test(a_decal_paints_the_water_or_its_bed),
        land_test(a_puddle_stands_in_a_rut_and_not_beside_it),
        land_test(a_sea_follows_the_planets_curve),
        stage_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
