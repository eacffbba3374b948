/* Meshes and materials, against geometry and the rules of blending. */
#include "../support/stage.h"

static size_t middle(const stage *s)
{
    return (size_t)s->height / 2 * s->width + s->width / 2;
}

static void assert_middle_normal(stage *s, double x, double y, double z)
{
    stage_frame frame = stage_draw(s, 1);
    const float *normal = frame.normal + 3 * middle(s);
    const double length = sqrt(x * x + y * y + z * z);
    /* A normal map's byte is a step of 0.008. */
    assert_near(normal[0], x / length, 0.008);
    assert_near(normal[1], y / length, 0.008);
    assert_near(normal[2], z / length, 0.008);
    stage_frame_free(&frame);
}

static void depth_id_and_normal_agree_with_ray_casting(void **state)
{
    stage *s = *state;
    /* An ellipsoid with these half-axes, mirrored, 5 m north of the default camera. */
    const double axes_m[3] = {-2, 1, 0.5};
    wold_instance_desc desc =
        stage_instance(stage_sphere(s, 1), (wold_material){0}, (stage_point){0, 0, -5});
    for (size_t i = 0; i < 3; i++)
        desc.transform.basis[4 * i] = (float)axes_m[i];
    desc.id = WOLD_MAX_ID;
    assert_ok(wold_instance_create(s->scene, &desc, NULL));
    s->quality.antialiasing = WOLD_ANTIALIASING_TAA;
    stage_frame frame = stage_draw(s, 4);

    const double per_px = 2 * tan(55 * STAGE_PI / 360) / s->height;
    for (size_t i = 0; i < frame.pixel_count; i++) {
        const size_t row = i / s->width;
        const double ray[3] = {((double)(i % s->width) + 0.5 - s->width / 2.0) * per_px / axes_m[0],
                               (s->height / 2.0 - (double)row - 0.5) * per_px / axes_m[1],
                               -1 / axes_m[2]};
        const double eye_z = 5 / axes_m[2];
        const double a = ray[0] * ray[0] + ray[1] * ray[1] + ray[2] * ray[2];
        const double inside = 1 - eye_z * eye_z + pow(eye_z * ray[2], 2) / a;
        if (inside < 0) {
            assert_true(isinf(frame.depth[i]) && frame.id[i] == 0 && frame.normal[3 * i + 2] == 0);
        } else if (inside > 0.1) {
            const double depth_m = -eye_z * ray[2] / a - sqrt(inside / a);
            const double n[3] = {ray[0] * depth_m / axes_m[0], ray[1] * depth_m / axes_m[1],
                                 (eye_z + ray[2] * depth_m) / axes_m[2]};
            assert_int_equal(frame.id[i], WOLD_MAX_ID);
            assert_near(frame.depth[i], depth_m, 0.003); /* the sphere's facets */
            for (size_t axis = 0; axis < 3; axis++)
                assert_near(frame.normal[3 * i + axis],
                            n[axis] / sqrt(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]), 0.01);
        }
    }
    stage_frame_free(&frame);
}

static void a_metre_is_resolved_at_100_km(void **state)
{
    stage *s = *state;
    const wold_mesh wall = stage_box(s, 50000);
    const wold_instance nearer =
        stage_add(s, wall, (wold_material){0}, (stage_point){0, 0, -124999});
    stage_add(s, wall, (wold_material){0}, (stage_point){0, 0, -125000});
    stage_frame frame = stage_draw(s, 1);
    assert_int_equal(frame.id[middle(s)], WOLD_MAX_ID + 1U + nearer.index);
    assert_near(frame.depth[middle(s)], 99999, 0.1);
    stage_frame_free(&frame);
}

static void back_faces_show_only_when_double_sided(void **state)
{
    stage *s = *state;
    wold_material_desc desc = stage_glow(1, 1, 1);
    const wold_material material = stage_material(s, desc);
    const wold_instance plane = stage_add(s, stage_plane(s, 9), material, (stage_point){0});
    for (int variant = 0; variant < 24; variant++) {
        const bool from_below = variant & 1;
        desc.double_sided = variant & 2;
        desc.alpha_mode = (wold_alpha_mode)(variant / 8);
        const wold_transform transform =
            wold_transform_make(NULL, NULL, (float[]){variant & 4 ? -1 : 1, 1, 1});
        assert_ok(wold_material_set(s->renderer, material, &desc));
        assert_ok(wold_instance_move(s->scene, plane, &transform));
        stage_look(s, (stage_point){0, from_below ? -3 : 3, 1}, (stage_point){0});
        const bool seen = !from_below || desc.double_sided;
        assert_near(stage_middle_radiance(s, 0), seen, 0.001);
        if (seen && desc.alpha_mode != WOLD_ALPHA_BLEND)
            assert_middle_normal(s, 0, from_below ? -1 : 1, 0);
    }
}

static void blended_layers_composite_from_back_to_front(void **state)
{
    enum {
        LAYERS = 83
    }; /* more than two levels of the sort */
    stage *s = *state;
    const wold_mesh plane = stage_plane(s, 9);
    float glows[LAYERS];
    for (int i = 0; i < LAYERS; i++) {
        const int layer = i * 37 % LAYERS;
        glows[layer] = (float)stage_random(s, 0, 10);
        wold_material_desc desc = stage_glow(glows[layer], 0, 0);
        desc.alpha_mode = WOLD_ALPHA_BLEND;
        desc.base_color[3] = 0.5F;
        stage_add(s, plane, stage_material(s, desc), (stage_point){0, 0.1 * layer, 0});
    }
    /* Each camera sees the layers below it, of which the nearest matter most. */
    for (int top = 3; top < LAYERS; top += 7) {
        double expected = 0;
        for (int layer = 0; layer <= top; layer++)
            expected = 0.5 * expected + 0.5 * glows[layer];
        wold_camera_desc camera =
            stage_camera((stage_point){0, 0.1 * top + 0.05, 0}, (stage_point){0, -1, 0});
        camera.near_m = 0.01F;
        assert_ok(wold_view_set_camera(s->view, &camera));
        assert_share(stage_middle_radiance(s, 0), expected, 0.004);
    }
}

static void blended_surfaces_are_lit_and_show_their_inside_first(void **state)
{
    stage *s = *state;
    wold_material_desc veil = stage_chalk(1);
    veil.alpha_mode = WOLD_ALPHA_BLEND;
    veil.base_color[3] = 0.25F;
    veil.double_sided = true;
    stage_add(s, stage_box(s, 1), stage_material(s, veil), (stage_point){0});
    const wold_light_desc lamp = stage_lamp((stage_point){0, 1.5, 0}, (float)STAGE_PI, 0);
    assert_ok(wold_light_create(s->scene, &lamp, NULL));
    stage_look_down(s, 3);
    /* The lid is 1 m from the lamp, and the floor 2 m. */
    assert_share(stage_middle_radiance(s, 0), 0.25 * 1 + 0.75 * 0.25 / 4, 0.003);
    stage_frame frame = stage_draw(s, 1);
    assert_int_equal(stage_covered_pixels(&frame), 0);
    stage_frame_free(&frame);
}

static void alpha_test_cuts_holes_in_every_output(void **state)
{
    stage *s = *state;
    const uint8_t texels[2][4] = {{255, 255, 255, 100}, {255, 255, 255, 160}};
    wold_material_desc leaf = stage_glow(5, 0, 0);
    leaf.alpha_mode = WOLD_ALPHA_MASK;
    leaf.base_color_map = wold_map_of(stage_texture(s, WOLD_TEXTURE_SRGB8, 2, 1, texels));
    leaf.base_color_map.mag_filter = WOLD_FILTER_NEAREST;
    stage_add(s, stage_plane(s, 4), stage_material(s, leaf), (stage_point){0, 1, 0});
    stage_add(s, stage_plane(s, 4), stage_material(s, stage_glow(2, 0, 0)), (stage_point){0});
    stage_look_down(s, 4);
    stage_frame frame = stage_draw(s, 1);
    const size_t west = middle(s) - 10;
    const size_t east = middle(s) + 10;
    assert_share(frame.radiance[3 * west], 2, 0.001);
    assert_share(frame.radiance[3 * east], 5, 0.001);
    assert_near(frame.depth[west], 50, 1e-4);
    assert_near(frame.depth[east], 49, 1e-4);
    assert_int_not_equal(frame.id[west], frame.id[east]);
    stage_frame_free(&frame);
}

/* A level square of 2 m, with u to the east and v to the south, and nothing else. */
static wold_mesh_desc bare_square(void)
{
    static const float positions[] = {-1, 0, -1, 1, 0, -1, -1, 0, 1, 1, 0, 1};
    static const float uv[] = {0, 0, 1, 0, 0, 1, 1, 1};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = positions;
    desc.uv0 = uv;
    desc.vertex_count = 4;
    desc.indices = indices;
    desc.index_count = 6;
    return desc;
}

static wold_mesh create_mesh(stage *s, wold_mesh_desc desc)
{
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));
    return mesh;
}

static void normal_maps_lean_the_same_way_with_or_without_tangents(void **state)
{
    stage *s = *state;
    /* Towards the texture's right, and less so towards its top. */
    const uint8_t texel[4] = {204, 166, 229, 255};
    wold_material_desc bumpy = stage_chalk(1);
    bumpy.normal_map = wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, 1, 1, texel));
    bumpy.double_sided = true;
    const wold_material material = stage_material(s, bumpy);
    const wold_mesh meshes[] = {stage_plane(s, 2), create_mesh(s, bare_square())};
    for (int variant = 0; variant < 8; variant++) {
        const double mirror = variant & 2 ? -1 : 1;
        const double side = variant & 4 ? -1 : 1;
        wold_instance_desc desc =
            stage_instance(meshes[variant & 1], material, (stage_point){0.1, 0, 0});
        desc.transform.basis[0] = (float)mirror;
        wold_instance instance;
        assert_ok(wold_instance_create(s->scene, &desc, &instance));
        stage_look(s, (stage_point){1, 3 * side, 2}, (stage_point){0});
        assert_middle_normal(s, 0.6 * mirror * side, 0.8 * side, -0.3 * side);
        assert_ok(wold_instance_destroy(s->scene, instance));
    }
}

static void maps_and_vertex_colors_multiply_their_factors(void **state)
{
    stage *s = *state;
    const float colors[] = {0.5F, 1, 1, 1, 0.5F, 1, 1, 1, 0.5F, 1, 1, 1, 0.5F, 1, 1, 1};
    const float east_half[] = {0.75F, 0, 0.75F, 0, 0.75F, 0, 0.75F, 0};
    const uint8_t texels[2][4] = {{0, 0, 0, 255}, {128, 128, 128, 255}};
    const double srgb_128 = 0.21586;
    wold_mesh_desc square = bare_square();
    square.colors = colors;
    square.uv1 = east_half;
    wold_material_desc desc = stage_chalk(0.8F);
    desc.base_color_map = wold_map_of(stage_texture(s, WOLD_TEXTURE_SRGB8, 2, 1, texels));
    desc.base_color_map.uv_set = 1;
    desc.occlusion_map = desc.base_color_map;
    desc.occlusion_map.texture = stage_texture(s, WOLD_TEXTURE_LINEAR8, 2, 1, texels);
    desc.occlusion_strength = 0.5F;
    desc.emissive_map = wold_map_of(desc.base_color_map.texture);
    desc.emissive_map.offset[0] = 0.25F;
    desc.emissive_nits[1] = 3;
    stage_add(s, create_mesh(s, square), stage_material(s, desc), (stage_point){0});
    stage_look_down(s, 1);
    stage_uniform_sky(s, 10);
    stage_sun(s, (stage_point){0, -1, 0}, (float)STAGE_PI);
    const double reflected = 0.8 * srgb_128 * (10 * (0.5 + 0.5 * 128 / 255) + 1);
    assert_share(stage_middle_radiance(s, 0), 0.5 * reflected, 0.005);
    assert_share(stage_middle_radiance(s, 1), reflected + 3 * srgb_128, 0.005);
}

static void flat_normals_hold_under_a_distant_orthographic_camera(void **state)
{
    stage *s = *state;
    wold_instance_desc desc =
        stage_instance(create_mesh(s, bare_square()), (wold_material){0}, (stage_point){0});
    desc.transform = wold_transform_make((double[]){0, -5000, 0}, (float[]){0, 0, -30}, NULL);
    assert_ok(wold_instance_create(s->scene, &desc, NULL));
    wold_camera_desc camera = stage_camera((stage_point){0}, (stage_point){0, -1, 0});
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = 0.5F;
    assert_ok(wold_view_set_camera(s->view, &camera));
    stage_frame frame = stage_draw(s, 1);
    for (size_t i = 0; i < frame.pixel_count; i++)
        assert_near(frame.normal[3 * i], 0.5, 0.002);
    stage_frame_free(&frame);
}

static void wrap_modes_choose_the_texel(void **state)
{
    stage *s = *state;
    const uint8_t texels[4][4] = {{51}, {102}, {153}, {204}};
    const double expected[] = {
        [WOLD_WRAP_REPEAT] = 0.4, [WOLD_WRAP_CLAMP] = 0.8, [WOLD_WRAP_MIRROR] = 0.6};
    const wold_material material = stage_material(s, stage_chalk(0));
    stage_add(s, stage_plane(s, 9), material, (stage_point){0});
    stage_look_down(s, 2);
    for (uint32_t variant = 0; variant < 6; variant++) {
        const uint32_t down = variant / 3;
        wold_material_desc desc = stage_glow(1, 0, 0);
        wold_map *map = &desc.emissive_map;
        *map =
            wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, down ? 1 : 4, down ? 4 : 1, texels));
        *(down ? &map->wrap_v : &map->wrap_u) = (wold_wrap)(variant % 3);
        map->offset[down] = 0.875F; /* the middle is then at 1.375 */
        assert_ok(wold_material_set(s->renderer, material, &desc));
        assert_near(stage_middle_radiance(s, 0), expected[variant % 3], 0.005);
    }
}

static void specular_maps_scale_the_reflectance(void **state)
{
    stage *s = *state;
    wold_material_desc desc = stage_chalk(0);
    desc.roughness = 0;
    desc.specular = 1;
    desc.specular_map =
        wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, 1, 1, (uint8_t[]){255, 102, 0, 51}));
    desc.specular_color_map = desc.specular_map;
    stage_add(s, stage_plane(s, 9), stage_material(s, desc), (stage_point){0});
    stage_look_down(s, 2);
    stage_uniform_sky(s, 100);
    assert_share(stage_middle_radiance(s, 0), 100 * 0.04 * 0.2, 0.005);
    assert_share(stage_middle_radiance(s, 1), 100 * 0.04 * 0.2 * 0.4, 0.005);
}

static void lines_and_points_are_a_pixel_wide_and_unlit(void **state)
{
    stage *s = *state;
    const float ends[] = {-20.5F, 0, 0, 20.5F, 0, 0};
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = ends;
    desc.vertex_count = 2;
    desc.topology = WOLD_LINES;
    const wold_material grey = stage_material(s, stage_chalk(0.25F));
    stage_add(s, create_mesh(s, desc), grey, (stage_point){0});
    desc.topology = WOLD_POINTS;
    stage_add(s, create_mesh(s, desc), grey, (stage_point){0.5, 0, 7});
    stage_look_down(s, (float)s->height);
    wold_exposure_desc exposure = wold_exposure_defaults();
    exposure.mode = WOLD_EXPOSURE_MANUAL;
    exposure.ev100 = 3;
    assert_ok(wold_view_set_exposure(s->view, &exposure));
    stage_frame frame = stage_draw(s, 1);
    assert_int_equal(stage_covered_pixels(&frame), 41 + 2);
    assert_share(frame.radiance[3 * middle(s)], 0.25 * 1.2 * 8, 0.001);
    stage_frame_free(&frame);
}

static void a_face_seen_edge_on_gives_no_stray_depth(void **state)
{
    stage *s = *state;
    stage_resize(s, 160, 90);
    stage_add(s, stage_box(s, 2), stage_material(s, stage_chalk(0.5F)), (stage_point){0, 0.5, 0});
    wold_camera_desc camera = stage_camera((stage_point){1, 2, 7}, (stage_point){0, 1, 0});
    camera.fov_y_deg = 50;
    assert_ok(wold_view_set_camera(s->view, &camera));
    stage_frame frame = stage_draw(s, 1);
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        assert_true(frame.depth[pixel] > 5);
    stage_frame_free(&frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_face_seen_edge_on_gives_no_stray_depth),
        stage_test(depth_id_and_normal_agree_with_ray_casting),
        stage_test(a_metre_is_resolved_at_100_km),
        stage_test(back_faces_show_only_when_double_sided),
        stage_test(blended_layers_composite_from_back_to_front),
        stage_test(blended_surfaces_are_lit_and_show_their_inside_first),
        stage_test(alpha_test_cuts_holes_in_every_output),
        stage_test(normal_maps_lean_the_same_way_with_or_without_tangents),
        stage_test(maps_and_vertex_colors_multiply_their_factors),
        stage_test(flat_normals_hold_under_a_distant_orthographic_camera),
        stage_test(wrap_modes_choose_the_texel),
        stage_test(specular_maps_scale_the_reflectance),
        stage_test(lines_and_points_are_a_pixel_wide_and_unlit),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
