/* Clear coats, sheen, anisotropy and iridescence, against conservation of energy and their
 * equations; the channels of their maps; and specular anti-aliasing. */
#include "furnace.h"

static const float sky_nits = 100;

static double radians_of(double degrees)
{
    return degrees * STAGE_PI / 180;
}

static stage_frame draw_with(stage *s, wold_material material, const wold_material_desc *desc)
{
    assert_ok(wold_material_set(s->renderer, material, desc));
    return stage_draw(s, 0);
}

/* Seen from above, a sphere shows every angle of view. */
static wold_material add_sphere(stage *s, uint32_t side_px)
{
    const wold_material material = stage_material(s, wold_material_defaults());
    stage_add(s, stage_sphere(s, 1), material, (stage_point){0});
    stage_resize(s, side_px, side_px);
    stage_look_down(s, 2);
    return material;
}

static wold_material_desc any_white(stage *s, uint32_t layers, float least_roughness)
{
    wold_material_desc desc = wold_material_defaults();
    desc.specular_antialiasing = stage_random(s, 0, 1) < 0.3;
    desc.metallic = furnace_share(s, 0);
    desc.roughness = furnace_share(s, least_roughness);
    desc.translucency = (float)fmax(stage_random(s, -2, 1), 0);
    furnace_add_layers(s, layers, least_roughness, &desc);
    return desc;
}

static void assert_furnace(stage *s, uint32_t count, float least_roughness, double least_cosine,
                           double tolerance)
{
    const wold_material material = add_sphere(s, 15);
    double least = 1;
    double most = 1;
    for (uint32_t round = 0; round < count; round++) {
        const wold_material_desc desc =
            any_white(s, 1 + round % (FURNACE_MIXES - 1), least_roughness);
        stage_frame frame = draw_with(s, material, &desc);
        assert_true(stage_covered_pixels(&frame) > 150);
        for (size_t i = 0; i < 3 * frame.pixel_count; i++) {
            if (!frame.id[i / 3] || frame.normal[i / 3 * 3 + 1] < least_cosine)
                continue;
            most = fmax(most, frame.radiance[i] / sky_nits);
            if (desc.iridescence == 0)
                least = fmin(least, frame.radiance[i] / sky_nits);
        }
        stage_frame_free(&frame);
    }
    print_message("it gives back from %.4f to %.4f\n", least, most);
    assert_near(least, 1, tolerance);
    assert_near(most, 1, tolerance);
}

static void white_furnace_of_uniform_light(void **state)
{
    stage_uniform_sky(*state, sky_nits);
    assert_furnace(*state, 90, 0, 0, 0.001);
}

/* This one integrates the lobes themselves, and so checks their tables. */
static void white_furnace_of_directional_lights(void **state)
{
    furnace_of_suns(*state, 6000, sky_nits);
    assert_furnace(*state, 45, 0.3F, 0.3, 0.02);
}

/* Level ground, whose tangent is +X, under one sun and seen from one side. */
typedef struct bench {
    stage *s;
    wold_material material;
    stage_point to_light, to_eye, half;
} bench;

static stage_point direction_of(double tilt_deg, double turn_deg)
{
    const double level = sin(radians_of(tilt_deg));
    return (stage_point){level * cos(radians_of(turn_deg)), cos(radians_of(tilt_deg)),
                         -level * sin(radians_of(turn_deg))};
}

static double dot_of(stage_point a, stage_point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static bench bench_of(stage *s, stage_point to_light, stage_point to_eye)
{
    const double length = sqrt(2 + 2 * dot_of(to_light, to_eye));
    const bench b = {s, stage_material(s, wold_material_defaults()), to_light, to_eye,
                     (stage_point){(to_light.x + to_eye.x) / length,
                                   (to_light.y + to_eye.y) / length,
                                   (to_light.z + to_eye.z) / length}};
    stage_add(s, stage_plane(s, 10), b.material, (stage_point){0});
    stage_resize(s, 9, 9);
    stage_look(s, to_eye, (stage_point){0});
    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    sun.direction[0] = (float)-to_light.x;
    sun.direction[1] = (float)-to_light.y;
    sun.direction[2] = (float)-to_light.z;
    sun.lux = (float)(1 / to_light.y);
    sun.angular_diameter_deg = 0;
    sun.shadows = false;
    assert_ok(wold_light_create(s->scene, &sun, NULL));
    return b;
}

static double middle_of(const bench *b, const wold_material_desc *desc, int channel)
{
    stage_frame frame = draw_with(b->s, b->material, desc);
    const double value = stage_radiance_at(&frame, 4, 4)[channel];
    stage_frame_free(&frame);
    return value;
}

static void a_coat_is_a_second_dielectric_on_top(void **state)
{
    const bench b = bench_of(*state, direction_of(25, 180), direction_of(20, 10));
    wold_material_desc bare = stage_chalk(0);
    bare.specular = 1;
    bare.roughness = 0.3F;
    wold_material_desc coated = stage_chalk(0);
    coated.clearcoat = 0.5F;
    coated.clearcoat_roughness = 0.3F;
    assert_share(middle_of(&b, &coated, 0), 0.5 * middle_of(&b, &bare, 0), 0.001);

    coated = stage_glow(1000, 0, 0);
    coated.clearcoat = 1;
    assert_share(middle_of(&b, &coated, 0), 960, 0.001);
}

static void sheen_follows_its_equation(void **state)
{
    const bench b = bench_of(*state, direction_of(70, 30), direction_of(55, 0));
    wold_material_desc cloth = stage_chalk(0);
    cloth.sheen_color[2] = 0.8F;
    for (int step = 1; step <= 4; step++) {
        cloth.sheen_roughness = 0.25F * (float)step;
        const double power = pow(cloth.sheen_roughness, -2);
        const double fibres = (2 + power) * pow(sin(acos(b.half.y)), power) / (2 * STAGE_PI);
        const double visibility = 0.25 / (b.to_light.y + b.to_eye.y - b.to_light.y * b.to_eye.y);
        assert_share(middle_of(&b, &cloth, 2), 0.8 * fibres * visibility, 0.005);
    }
}

/* The extension's equations, for a black dielectric. */
static double specified_anisotropy(const bench *b, const wold_material_desc *desc)
{
    const stage_point along = direction_of(90, desc->anisotropy_rotation_deg);
    const stage_point across = direction_of(90, desc->anisotropy_rotation_deg + 90);
    const double smooth = pow(desc->roughness, 2);
    const double rough = smooth + (1 - smooth) * pow(desc->anisotropy, 2);
    const double width = pow(dot_of(b->half, along) / rough, 2) +
                         pow(dot_of(b->half, across) / smooth, 2) + pow(b->half.y, 2);
    const stage_point both[] = {b->to_light, b->to_eye};
    double shadowing = 0;
    for (int i = 0; i < 2; i++)
        shadowing += both[1 - i].y *
                     hypot(hypot(rough * dot_of(both[i], along), smooth * dot_of(both[i], across)),
                           both[i].y);
    return (0.04 + 0.96 * pow(1 - dot_of(b->half, b->to_eye), 5)) * 0.5 /
           (shadowing * STAGE_PI * rough * smooth * width * width);
}

/* Multiple scattering adds under 1% to a lobe this smooth. */
static void anisotropy_follows_its_equation_and_turns_anticlockwise(void **state)
{
    const bench b = bench_of(*state, direction_of(40, 150), direction_of(30, 0));
    wold_material_desc brushed = stage_chalk(0);
    brushed.specular = 1;
    brushed.roughness = 0.3F;
    brushed.anisotropy = 0.55F;
    for (int step = 0; step < 6; step++) {
        brushed.anisotropy_rotation_deg = 30 * (float)step;
        assert_share(middle_of(&b, &brushed, 0), specified_anisotropy(&b, &brushed), 0.01);
    }
}

/* A dim sky with a soft light in it. It is the same to the north and the south. */
static float softbox_nits(stage_point towards)
{
    return (float)(1 + 60 * exp(30 * (0.6 * towards.x + 0.8 * towards.y - 1)));
}

static void set_softbox_panorama(stage *s)
{
    float pixels[32][64][4];
    for (int i = 0; i < 32 * 64; i++) {
        const int row = i / 64;
        const stage_point towards =
            direction_of((row + 0.5) * 180 / 32, 270 - (i % 64 + 0.5) * 360 / 64);
        for (int channel = 0; channel < 4; channel++)
            pixels[row][i % 64][channel] = softbox_nits(towards);
    }
    wold_environment_desc sky = wold_environment_defaults();
    sky.type = WOLD_ENVIRONMENT_IMAGE;
    sky.panorama = stage_texture(s, WOLD_TEXTURE_FLOAT32, 64, 32, pixels);
    assert_ok(wold_scene_set_environment(s->scene, &sky));
}

/* The first is not brushed, and shows what filtering a panorama costs anyway. */
static void a_brushed_ball_reflects_a_panorama_as_it_does_the_same_light_from_suns(void **state)
{
    static const float cases[][3] = {
        {0.4F, 0, 0}, {0.25F, 0.7F, 0}, {0.25F, 0.7F, 90}, {0.3F, 0.4F, 90}, {0.35F, 0.9F, 45}};
    enum {
        CASES = sizeof cases / sizeof *cases,
        SUNS = 3000
    };
    stage *s = *state;
    const wold_material material = add_sphere(s, 21);
    wold_material_desc descs[CASES];
    stage_frame filtered[CASES];
    set_softbox_panorama(s);
    for (size_t i = 0; i < CASES; i++) {
        descs[i] = wold_material_defaults();
        descs[i].metallic = 1;
        descs[i].specular_antialiasing = false;
        descs[i].roughness = cases[i][0];
        descs[i].anisotropy = cases[i][1];
        descs[i].anisotropy_rotation_deg = cases[i][2];
        filtered[i] = draw_with(s, material, &descs[i]);
    }
    stage_uniform_sky(s, 0);
    for (int i = 0; i < SUNS; i++)
        stage_sun(s, furnace_spiral(i, SUNS, -1),
                  softbox_nits(furnace_spiral(i, SUNS, 1)) * (float)(4 * STAGE_PI / SUNS));
    for (size_t i = 0; i < CASES; i++) {
        stage_frame summed = draw_with(s, material, &descs[i]);
        double error = 0;
        double total = 0;
        for (size_t pixel = 0; pixel < summed.pixel_count; pixel++) {
            if (summed.id[pixel]) {
                error += fabsf(filtered[i].radiance[3 * pixel] - summed.radiance[3 * pixel]);
                total += summed.radiance[3 * pixel];
            }
        }
        print_message("anisotropy %.1f is off by %.1f%%\n", cases[i][1], 100 * error / total);
        assert_true(error < 0.25 * total);
        stage_frame_free(&summed);
        stage_frame_free(&filtered[i]);
    }
}

static double lobe_of_observer(double nm, double center_nm, double below_nm, double above_nm)
{
    return exp(-0.5 * pow((nm - center_nm) / (nm < center_nm ? below_nm : above_nm), 2));
}

/* Airy's sum for a film on glass, head-on, weighted by the CIE's luminous efficiency as Wyman,
 * Sloan and Shirley fit it (2013). */
static double film_luminance(double ior, double thickness_nm)
{
    const double top = (1 - ior) / (1 + ior);
    const double bottom = (ior - 1.5) / (ior + 1.5);
    double sum = 0;
    double weights = 0;
    for (int nm = 380; nm <= 780; nm++) {
        const double cross = 2 * top * bottom * cos(4 * STAGE_PI * ior * thickness_nm / nm);
        const double weight = 0.821 * lobe_of_observer(nm, 568.8, 46.9, 40.5) +
                              0.286 * lobe_of_observer(nm, 530.9, 16.3, 31.1);
        sum += weight * (top * top + bottom * bottom + cross) /
               (1 + top * top * bottom * bottom + cross);
        weights += weight;
    }
    return sum / weights;
}

static void a_film_reflects_what_interference_says(void **state)
{
    stage *s = *state;
    const wold_material material = add_sphere(s, 9);
    stage_uniform_sky(s, 1);
    wold_material_desc oily = stage_chalk(0);
    oily.specular = oily.iridescence = 1;
    oily.roughness = 0;
    oily.specular_antialiasing = false;
    double worst = 0;
    for (int round = 0; round < 24; round++) {
        const int step = round / 2;
        oily.iridescence_ior = round % 2 ? 1.9F : 1.25F;
        oily.iridescence_thickness_nm[1] = 50 * (float)step;
        stage_frame frame = draw_with(s, material, &oily);
        const float *rgb = stage_radiance_at(&frame, 4, 4);
        const double expected = film_luminance(oily.iridescence_ior, 50 * step);
        /* Rec.709's weights, times the colour of light of equal energy. */
        const double found = 0.2561 * rgb[0] + 0.6783 * rgb[1] + 0.0656 * rgb[2];
        worst = fmax(worst, fabs(found - expected));
        /* A film that cancels green leaves purple. */
        if (round == 4)
            assert_true(rgb[1] < rgb[0]);
        stage_frame_free(&frame);
    }
    print_message("the reflectance is off by at most %.4f\n", worst);
    assert_near(worst, 0, 0.005);
}

static wold_map map_of_texel(stage *s, const uint8_t texel[4])
{
    return wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, 1, 1, texel));
}

static void assert_drawn_alike(stage *s, wold_material material, const wold_material_desc *a,
                               const wold_material_desc *b, bool alike)
{
    stage_frame first = draw_with(s, material, a);
    stage_frame second = draw_with(s, material, b);
    assert_int_equal(stage_differing_pixels(&first, &second, 0.002) == 0, alike);
    stage_frame_free(&first);
    stage_frame_free(&second);
}

static void each_map_multiplies_its_factor_by_its_own_channel(void **state)
{
    stage *s = *state;
    const wold_material material = add_sphere(s, 21);
    stage_sun(s, (stage_point){1, -2, 0.5}, 100);
    wold_material_desc all = stage_chalk(0.2F);
    all.specular = all.clearcoat = all.anisotropy = all.iridescence = 1;
    all.sheen_color[1] = all.sheen_roughness = all.clearcoat_roughness = 1;
    all.roughness = 0.5F;
    all.iridescence_thickness_nm[0] = 0;
    wold_material_desc desc;
    const struct {
        wold_map *map;
        float *factor;
        size_t channel;
    } rows[] = {
        {&desc.clearcoat_map, &desc.clearcoat, 0},
        {&desc.clearcoat_roughness_map, &desc.clearcoat_roughness, 1},
        {&desc.sheen_color_map, &desc.sheen_color[1], 1},
        {&desc.sheen_roughness_map, &desc.sheen_roughness, 3},
        {&desc.iridescence_map, &desc.iridescence, 0},
        {&desc.iridescence_thickness_map, &desc.iridescence_thickness_nm[1], 1},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        uint8_t texel[4] = {255, 255, 255, 255};
        texel[rows[i].channel] = 102;
        desc = all;
        *rows[i].factor *= 0.4F;
        const wold_material_desc by_factor = desc;
        desc = all;
        *rows[i].map = map_of_texel(s, texel);
        assert_drawn_alike(s, material, &desc, &by_factor, true);
        assert_drawn_alike(s, material, &desc, &all, false);
    }

    wold_material_desc turned = all;
    turned.anisotropy = 0.4F;
    turned.anisotropy_rotation_deg = 20 + 135;
    desc = all;
    desc.anisotropy_rotation_deg = 20;
    desc.anisotropy_map = map_of_texel(s, (const uint8_t[]){0, 255, 102, 255});
    assert_drawn_alike(s, material, &desc, &turned, true);
}

static void the_coat_and_the_base_have_a_normal_map_each(void **state)
{
    stage *s = *state;
    const wold_material material = add_sphere(s, 21);
    stage_sun(s, (stage_point){1, -2, 0.5}, 100);
    const wold_map tilted = map_of_texel(s, (const uint8_t[]){190, 100, 230, 255});
    wold_material_desc coated = stage_chalk(0);
    coated.clearcoat = 1;
    coated.clearcoat_roughness = 0.5F;
    wold_material_desc bumpy = coated;
    bumpy.normal_map = tilted;
    assert_drawn_alike(s, material, &coated, &bumpy, true);

    coated.clearcoat_normal_map = tilted;
    coated.clearcoat_normal_scale = bumpy.normal_scale = 0.7F;
    bumpy.clearcoat = 0;
    bumpy.specular = 1;
    bumpy.roughness = 0.5F;
    assert_drawn_alike(s, material, &coated, &bumpy, true);
}

/* Of all the light from a small shiny ball, as it moves across a pixel: the most over the least. */
static double sparkle_of(stage *s, wold_material material, wold_instance ball, bool filtered)
{
    wold_material_desc chrome = wold_material_defaults();
    chrome.metallic = 1;
    chrome.roughness = 0.1F;
    chrome.specular_antialiasing = filtered;
    double least = HUGE_VAL;
    double most = 0;
    for (int step = 0; step < 12; step++) {
        wold_transform place = wold_transform_identity();
        place.position_m[0] = 0.2 * step / 12;
        place.position_m[2] = 0.2 * (step * 5 % 12) / 12;
        assert_ok(wold_instance_move(s->scene, ball, &place));
        stage_frame frame = draw_with(s, material, &chrome);
        double sum = 0;
        for (size_t i = 0; i < frame.pixel_count; i++)
            sum += frame.radiance[3 * i];
        stage_frame_free(&frame);
        least = fmin(least, sum);
        most = fmax(most, sum);
    }
    return most / least;
}

static void specular_antialiasing_steadies_a_small_highlight(void **state)
{
    stage *s = *state;
    const wold_material material = stage_material(s, wold_material_defaults());
    const wold_instance ball = stage_add(s, stage_sphere(s, 1), material, (stage_point){0});
    stage_resize(s, 16, 16);
    stage_look_down(s, 3.2F);
    stage_sun(s, (stage_point){1, -2, 0.5}, 100);
    const double before = sparkle_of(s, material, ball, false);
    const double after = sparkle_of(s, material, ball, true);
    print_message("the highlight varies %.1f-fold without it, and %.2f-fold with it\n", before,
                  after);
    assert_true(before > 20);
    assert_true(after < 1.5);
}

static void values_out_of_range_are_refused(void **state)
{
    stage *s = *state;
    wold_material_desc desc;
    float *const fields[] = {
        &desc.clearcoat,       &desc.clearcoat_roughness,  &desc.sheen_color[2],
        &desc.sheen_roughness, &desc.anisotropy,           &desc.iridescence,
        &desc.iridescence_ior, &desc.transmission,         &desc.iridescence_thickness_nm[1],
        &desc.thickness_m,     &desc.attenuation_color[2], &desc.attenuation_distance_m};
    for (size_t i = 0; i < 2 * sizeof fields / sizeof *fields; i++) {
        desc = wold_material_defaults();
        *fields[i / 2] = i % 2 ? NAN : -0.1F;
        wold_material material;
        stage_expect_error(s, wold_material_create(s->renderer, &desc, &material),
                           WOLD_DIAGNOSTIC_BAD_VALUE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(white_furnace_of_uniform_light),
        stage_test(white_furnace_of_directional_lights),
        stage_test(a_coat_is_a_second_dielectric_on_top),
        stage_test(sheen_follows_its_equation),
        stage_test(anisotropy_follows_its_equation_and_turns_anticlockwise),
        stage_test(a_brushed_ball_reflects_a_panorama_as_it_does_the_same_light_from_suns),
        stage_test(a_film_reflects_what_interference_says),
        stage_test(each_map_multiplies_its_factor_by_its_own_channel),
        stage_test(the_coat_and_the_base_have_a_normal_map_each),
        stage_test(specular_antialiasing_steadies_a_small_highlight),
        stage_test(values_out_of_range_are_refused),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
