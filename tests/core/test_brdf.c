/* The BRDF against conservation of energy, reciprocity and glTF's own equations. */
#include "furnace.h"

static const float sky_nits = 100;

/* Seen from above, a sphere shows every angle of view. */
static wold_material add_sphere(stage *s)
{
    const wold_material material = stage_material(s, wold_material_defaults());
    stage_add(s, stage_sphere(s, 1), material, (stage_point){0});
    stage_resize(s, 33, 33);
    stage_look_down(s, 2);
    return material;
}

/* The largest share by which a white sphere differs from its surroundings. */
static double furnace_error(stage *s, wold_material material, float roughness, float metallic,
                            double least_cosine)
{
    wold_material_desc white = wold_material_defaults();
    white.roughness = roughness;
    white.metallic = metallic;
    assert_ok(wold_material_set(s->renderer, material, &white));
    stage_frame frame = stage_draw(s, 1);
    assert_true(stage_covered_pixels(&frame) > 800);
    double worst = 0;
    for (size_t i = 0; i < frame.pixel_count; i++)
        if (frame.id[i] && frame.normal[3 * i + 1] >= least_cosine)
            worst = fmax(worst, fabs(frame.radiance[3 * i + 1] / sky_nits - 1.0));
    stage_frame_free(&frame);
    return worst;
}

static void assert_furnace(stage *s, wold_material material, int first_tenth, double least_cosine)
{
    double worst = 0;
    for (int tenth = first_tenth; tenth <= 10; tenth++)
        for (int half = 0; half <= 2; half++)
            worst = fmax(worst, furnace_error(s, material, (float)tenth / 10, (float)half / 2,
                                              least_cosine));
    print_message("worst error %.2f%%\n", 100 * worst);
    assert_near(worst, 0, 0.02);
}

static void white_furnace_of_uniform_light(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, sky_nits);
    assert_furnace(s, add_sphere(s), 0, 0);
}

static void white_furnace_of_a_panorama(void **state)
{
    stage *s = *state;
    const float pixels[2][4] = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    wold_environment_desc sky = wold_environment_defaults();
    sky.type = WOLD_ENVIRONMENT_IMAGE;
    sky.panorama = stage_texture(s, WOLD_TEXTURE_FLOAT32, 2, 1, pixels);
    sky.scale = sky_nits;
    assert_ok(wold_scene_set_environment(s->scene, &sky));
    assert_furnace(s, add_sphere(s), 0, 0);
}

/* The two above read the same table that compensates them. This one integrates the BRDF itself, so
 * it checks the table too. Smoother or more grazing lobes fall between these lights. */
static void white_furnace_of_directional_lights(void **state)
{
    stage *s = *state;
    furnace_of_suns(s, 6000, sky_nits);
    assert_furnace(s, add_sphere(s), 3, 0.4);
}

/* Of level ground, with the light and the eye at these angles from the vertical, in one plane. */
static double measured_brdf(stage *s, wold_light light, double light_deg, double eye_deg)
{
    const double light_rad = light_deg * STAGE_PI / 180;
    const double eye_rad = eye_deg * STAGE_PI / 180;
    wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    sun.direction[0] = (float)sin(light_rad);
    sun.direction[1] = (float)-cos(light_rad);
    sun.angular_diameter_deg = 0;
    assert_ok(wold_light_set(s->scene, light, &sun));
    stage_look(s, (stage_point){5 * sin(eye_rad), 5 * cos(eye_rad), 0}, (stage_point){0});
    return stage_middle_radiance(s, 0) / cos(light_rad);
}

/* Appendix B of the glTF 2.0 specification, for a black dielectric. */
static double specified_brdf(double roughness, double reflectance, double light_deg, double eye_deg)
{
    const double a2 = pow(roughness, 4);
    const double nl = cos(light_deg * STAGE_PI / 180);
    const double nv = cos(eye_deg * STAGE_PI / 180);
    const double nh = cos((light_deg - eye_deg) * STAGE_PI / 360);
    const double vh = cos((light_deg + eye_deg) * STAGE_PI / 360);
    const double distribution = a2 / (STAGE_PI * pow(nh * nh * (a2 - 1) + 1, 2));
    const double visibility =
        0.5 / (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2));
    return distribution * visibility * (reflectance + (1 - reflectance) * pow(1 - vh, 5));
}

/* Multiple scattering adds under 1% to a dielectric this smooth. */
static void highlights_follow_gltf_and_are_reciprocal(void **state)
{
    static const double angles_deg[][2] = {{30, 30}, {20, 45}, {60, 72}, {-10, 40}};
    stage *s = *state;
    wold_material_desc black = stage_chalk(0);
    const wold_material material = stage_material(s, black);
    stage_add(s, stage_plane(s, 10), material, (stage_point){0});
    const wold_light_desc sun = wold_light_defaults(WOLD_LIGHT_DIRECTIONAL);
    wold_light light;
    assert_ok(wold_light_create(s->scene, &sun, &light));
    for (int variant = 0; variant < 3; variant++) {
        black.roughness = 0.15F + 0.15F * (float)variant;
        black.ior = variant == 1 ? 2.4F : 1.5F;
        black.specular = variant == 2 ? 0.5F : 1;
        assert_ok(wold_material_set(s->renderer, material, &black));
        const double reflectance = pow((black.ior - 1.0) / (black.ior + 1.0), 2);
        for (size_t i = 0; i < sizeof angles_deg / sizeof *angles_deg; i++) {
            const double *pair = angles_deg[i];
            const double there = measured_brdf(s, light, pair[0], pair[1]);
            assert_share(there,
                         black.specular *
                             specified_brdf(black.roughness, reflectance, pair[0], pair[1]),
                         0.01);
            assert_share(measured_brdf(s, light, pair[1], pair[0]), there, 0.01);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(white_furnace_of_uniform_light),
        stage_test(white_furnace_of_a_panorama),
        stage_test(white_furnace_of_directional_lights),
        stage_test(highlights_follow_gltf_and_are_reciprocal),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
