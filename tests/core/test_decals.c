/* Decals against the same material on a mesh, and against the arithmetic of laying one on another.
 */
#include "../support/stage.h"

/* At 10 pixels a metre. */
static void add_floor(stage *s, wold_material_desc material)
{
    stage_add(s, stage_plane(s, 20), stage_material(s, material), (stage_point){0});
    stage_resize(s, 60, 60);
    stage_look_down(s, 6);
}

static wold_decal_desc decal_of(stage *s, wold_material_desc material, float side_m)
{
    wold_decal_desc desc = wold_decal_defaults();
    desc.material = stage_material(s, material);
    desc.transform = stage_box_at((stage_point){0}, NULL, (const float[]){side_m, 1, side_m});
    return desc;
}

static wold_decal add_decal(stage *s, wold_decal_desc desc)
{
    wold_decal decal;
    assert_ok(wold_decal_create(s->scene, &desc, &decal));
    return decal;
}

static wold_map noise_map(stage *s, wold_texture_format format, double low, double least_blue)
{
    uint8_t texels[8 * 8 * 4];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)stage_random(s, i % 4 == 2 ? least_blue : low, 255);
    wold_map map = wold_map_of(stage_texture(s, format, 8, 8, texels));
    map.rotation_deg = 25;
    map.scale[0] = 1.5F;
    return map;
}

static void it_looks_as_its_material_does_on_a_plane(void **state)
{
    stage *s = *state;
    wold_material_desc paint = wold_material_defaults();
    paint.specular_antialiasing = false;
    add_floor(s, paint);
    paint.metallic = 0.8F;
    paint.emissive_nits[1] = 0.2F;
    paint.base_color_map = noise_map(s, WOLD_TEXTURE_SRGB8, 0, 0);
    paint.emissive_map = noise_map(s, WOLD_TEXTURE_SRGB8, 0, 0);
    paint.metallic_roughness_map = noise_map(s, WOLD_TEXTURE_LINEAR8, 120, 0);
    paint.normal_map = noise_map(s, WOLD_TEXTURE_LINEAR8, 0, 220);
    paint.normal_map.rotation_deg = 0;
    stage_sun(s, (stage_point){1, -1, 0.4}, 3);
    stage_look(s, (stage_point){1, 4, 3}, (stage_point){0});

    wold_decal_desc desc = decal_of(s, paint, 1);
    desc.transform = stage_box_at((stage_point){0.3, 0, 0}, (const double[]){0, 35, 0},
                                  (const float[]){3, 1, 3});
    const wold_decal decal = add_decal(s, desc);
    stage_frame projected = stage_draw(s, 0);
    assert_ok(wold_decal_destroy(s->scene, decal));
    wold_instance_desc sheet = stage_instance(stage_plane(s, 1), desc.material, (stage_point){0});
    sheet.transform = desc.transform;
    sheet.transform.position_m[1] = 1e-4;
    sheet.id = 5;
    assert_ok(wold_instance_create(s->scene, &sheet, NULL));
    stage_frame meshed = stage_draw(s, 0);

    size_t covered = 0;
    for (size_t i = 0; i < 3 * meshed.pixel_count; i++) {
        covered += meshed.id[i / 3] == 5;
        assert_near(projected.radiance[i], meshed.radiance[i], 0.02);
        assert_near(projected.normal[i], meshed.normal[i], 0.02);
    }
    assert_in_range(covered / 3, 800, 2500);
    stage_frame_free(&projected);
    stage_frame_free(&meshed);
}

static wold_material_desc half_clear(wold_material_desc desc)
{
    desc.alpha_mode = WOLD_ALPHA_BLEND;
    desc.base_color[3] = 0.5F;
    return desc;
}

static void they_lie_by_order_and_then_by_age(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(0, 0, 0));
    wold_decal_desc first = decal_of(s, half_clear(stage_glow(64, 0, 0)), 2);
    const wold_decal doomed = add_decal(s, first);
    const wold_decal red = add_decal(s, first);
    assert_ok(wold_decal_destroy(s->scene, doomed));
    /* It takes the row of one that was older than the red one. */
    add_decal(s, decal_of(s, half_clear(stage_glow(0, 64, 0)), 2));
    assert_share(stage_middle_radiance(s, 0), 16, 0.001);
    assert_share(stage_middle_radiance(s, 1), 32, 0.001);

    first.order = 1;
    assert_ok(wold_decal_set(s->scene, red, &first));
    assert_ok(wold_material_destroy(s->renderer, first.material));
    assert_share(stage_middle_radiance(s, 0), 32, 0.001);
    assert_share(stage_middle_radiance(s, 1), 16, 0.001);
}

static void each_opacity_governs_its_own_part(void **state)
{
    stage *s = *state;
    add_floor(s, stage_chalk(0.8F));
    stage_uniform_sky(s, 1);
    wold_material_desc paint = stage_chalk(0.2F);
    paint.emissive_nits[2] = 10;
    wold_decal_desc desc = decal_of(s, paint, 2);
    desc.color_opacity = 0.5F;
    desc.emission_opacity = 0.25F;
    add_decal(s, desc);
    assert_share(stage_middle_radiance(s, 0), 0.5, 0.001);
    assert_share(stage_middle_radiance(s, 2), 0.5 + 2.5, 0.001);
}

static void it_fades_with_tilt_and_towards_its_ends(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(0, 0, 0));
    wold_decal_desc desc = decal_of(s, stage_glow(1, 1, 1), 1);
    desc.fade_start_deg = 30;
    desc.fade_end_deg = 70;
    const wold_decal decal = add_decal(s, desc);
    const double halfway_deg =
        acos((cos(STAGE_PI / 6) + cos(STAGE_PI * 7 / 18)) / 2) * 180 / STAGE_PI;
    const struct {
        double tilt_deg, height_m, share;
    } cases[] = {{29, 0, 1},  {halfway_deg, 0, 0.5}, {71, 0, 0},      {180, 0, 0},
                 {0, 1.4, 1}, {0, 1.75, 0.5},        {0, -1.75, 0.5}, {0, 2.01, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        desc.transform =
            stage_box_at((stage_point){0, cases[i].height_m, 0},
                         (const double[]){cases[i].tilt_deg, 0, 0}, (const float[]){4, 4, 4});
        assert_ok(wold_decal_set(s->scene, decal, &desc));
        assert_near(stage_middle_radiance(s, 0), cases[i].share, 0.002);
    }
}

static void masked_objects_are_left_alone(void **state)
{
    stage *s = *state;
    stage_resize(s, 60, 60);
    stage_look_down(s, 6);
    wold_decal_desc desc = decal_of(s, stage_glow(1, 1, 1), 20);
    desc.receivers = WOLD_RECEIVER_OBJECTS | 16;
    add_decal(s, desc);
    const struct {
        uint32_t mask;
        bool blended;
        double nits;
    } sheets[] = {{WOLD_RECEIVER_OBJECTS, false, 1},
                  {0, false, 0},
                  {8, false, 0},
                  {8 | 16, false, 1},
                  {8, true, 0},
                  {16, true, 0.5}};
    for (uint32_t i = 0; i < 6; i++) {
        const wold_material_desc black = stage_glow(0, 0, 0);
        wold_instance_desc sheet = stage_instance(
            stage_plane(s, 1), stage_material(s, sheets[i].blended ? half_clear(black) : black),
            (stage_point){i - 2.5, 0, 0});
        sheet.decal_mask = sheets[i].mask;
        assert_ok(wold_instance_create(s->scene, &sheet, NULL));
    }
    stage_frame frame = stage_draw(s, 0);
    for (uint32_t i = 0; i < 6; i++)
        assert_near(stage_radiance_at(&frame, 10 * i + 5, 30)[0], sheets[i].nits, 0.001);
    stage_frame_free(&frame);
}

enum {
    SHEET_SIDE = 5,
    SHEET_VERTICES = SHEET_SIDE * SHEET_SIDE
};

/* It bends along x = 0. Its uv runs from 0 to 1. */
static wold_mesh hinged_square(stage *s, float side_m, float height_m, bool decals)
{
    float positions_m[SHEET_VERTICES][3];
    float uv[SHEET_VERTICES][2];
    uint32_t joints[SHEET_VERTICES];
    float weights[SHEET_VERTICES];
    uint32_t indices[6 * SHEET_VERTICES];
    wold_mesh_desc desc = wold_mesh_defaults();
    for (uint32_t i = 0; i < SHEET_VERTICES; i++) {
        const uint32_t column = i % SHEET_SIDE;
        const uint32_t row = i / SHEET_SIDE;
        uv[i][0] = (float)column / (SHEET_SIDE - 1);
        uv[i][1] = (float)row / (SHEET_SIDE - 1);
        positions_m[i][0] = (uv[i][0] - 0.5F) * side_m;
        positions_m[i][1] = height_m;
        positions_m[i][2] = (uv[i][1] - 0.5F) * side_m;
        joints[i] = column > SHEET_SIDE / 2;
        weights[i] = 1;
        const uint32_t quad[] = {i,     i + SHEET_SIDE, i + 1,
                                 i + 1, i + SHEET_SIDE, i + SHEET_SIDE + 1};
        for (size_t j = 0; column + 1 < SHEET_SIDE && row + 1 < SHEET_SIDE && j < 6; j++)
            indices[desc.index_count++] = quad[j];
    }
    desc.positions_m = positions_m[0];
    desc.uv0 = uv[0];
    desc.joints = joints;
    desc.weights = weights;
    desc.influences = 1;
    desc.indices = indices;
    desc.vertex_count = SHEET_VERTICES;
    desc.decals = decals;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));
    return mesh;
}

static stage_frame draw_bent(stage *s, wold_instance_desc sheet, wold_instance_desc square,
                             float bend)
{
    const float joints[24] = {1, 0,          0,          0, 1,           0,          0, 0, 1, 0, 0,
                              0, cosf(bend), sinf(bend), 0, -sinf(bend), cosf(bend), 0, 0, 0, 1};
    const wold_pose_desc pose = {sizeof pose, joints, .joint_count = 2};
    const wold_instance_desc descs[] = {sheet, square};
    wold_instance made[2];
    for (size_t i = 0; i < 2; i++) {
        assert_ok(wold_instance_create(s->scene, &descs[i], &made[i]));
        assert_ok(wold_instance_pose(s->scene, made[i], &pose));
    }
    stage_frame frame = stage_draw(s, 0);
    for (size_t i = 0; i < 2; i++)
        assert_ok(wold_instance_destroy(s->scene, made[i]));
    return frame;
}

/* The truth is the same square as ordinary triangles, where the black sheet was. */
static void a_meshs_decal_stays_fixed_as_it_moves_and_bends(void **state)
{
    stage *s = *state;
    wold_material_desc paint = stage_glow(1, 1, 1);
    paint.emissive_map = noise_map(s, WOLD_TEXTURE_SRGB8, 100, 100);
    wold_instance_desc sheet = stage_instance(
        hinged_square(s, 4, 0, false), stage_material(s, stage_glow(0, 0, 0)), (stage_point){0});
    wold_instance_desc decal = stage_instance(hinged_square(s, 2, 0.002F, true),
                                              stage_material(s, paint), (stage_point){0});
    wold_instance_desc truth = decal;
    truth.mesh = hinged_square(s, 2, 0, false);
    stage_resize(s, 128, 128);
    stage_look(s, (stage_point){0, 4, 2}, (stage_point){0});
    for (int step = 0; step < 6; step++) {
        const bool held = step == 5;
        const float size = held ? 0.1F : 1;
        const float scale = (float)stage_random(s, 0.7, 1.3);
        sheet.transform = stage_box_at(
            held ? (stage_point){0, 0, -0.4}
                 : stage_random_point(s, (stage_point){-1, -1, -1}, (stage_point){1, 0, 1}),
            (const double[]){held ? 70 : 0, held ? 0 : 50.0 * step, stage_random(s, -20, 20)},
            (const float[]){(step == 3 ? -scale : scale) * size, size, size});
        decal.transform = truth.transform = sheet.transform;
        decal.first_person = truth.first_person = sheet.first_person = held;
        stage_frame projected = draw_bent(s, sheet, decal, 0.15F * (float)(step % 4));
        stage_frame meshed = draw_bent(s, truth, truth, 0.15F * (float)(step % 4));
        size_t painted = 0;
        size_t wrong = 0;
        for (size_t i = 0; i < meshed.pixel_count; i++) {
            painted += meshed.radiance[3 * i] > 0;
            wrong += fabsf(projected.radiance[3 * i] - meshed.radiance[3 * i]) > 0.02F;
        }
        assert_true(painted > 400);
        assert_in_range(wrong, 0, painted / 100); /* on its outline, which floats 2 mm higher */
        stage_frame_free(&projected);
        stage_frame_free(&meshed);
    }
}

static void a_meshs_decal_keeps_off_other_things_and_casts_nothing(void **state)
{
    stage *s = *state;
    add_floor(s, stage_chalk(0.5F));
    stage_sun(s, (stage_point){0, -1, 0}, (float)STAGE_PI);
    stage_add(s, hinged_square(s, 2, 0, true), stage_material(s, stage_glow(9, 9, 9)),
              (stage_point){0, 0.05, 0});
    stage_frame frame = stage_draw(s, 1);
    for (size_t i = 0; i < frame.pixel_count; i++) {
        assert_share(frame.radiance[3 * i], 0.5, 0.001);
        assert_share(frame.depth[i], frame.depth[0], 1e-5);
    }
    stage_frame_free(&frame);
}

static void a_mesh_has_up_to_255_decals_each_with_its_own_projection(void **state)
{
    stage *s = *state;
    static const float quad[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}};
    static float positions_m[256 * 6][3];
    static float uv[256 * 6][2];
    uint8_t texels[256][4] = {{0}};
    for (uint32_t i = 0; i < 256 * 6; i++) {
        const uint32_t decal = i / 6;
        const uint32_t row = decal / 16;
        positions_m[i][0] = (float)(decal % 16) - 7.9F + 0.8F * quad[i % 6][0];
        positions_m[i][2] = (float)row - 7.9F + 0.8F * quad[i % 6][1];
        uv[i][0] = ((float)decal + 0.3F + 0.4F * quad[i % 6][0]) / 256;
        uv[i][1] = quad[i % 6][1];
        texels[decal][0] = (uint8_t)(decal + 1);
    }
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = positions_m[0];
    desc.uv0 = uv[0];
    desc.vertex_count = 256 * 6;
    desc.decals = true;
    wold_mesh mesh;
    stage_expect_error(s, wold_mesh_create(s->renderer, &desc, &mesh), WOLD_DIAGNOSTIC_LIMIT);
    desc.vertex_count -= 6;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));

    wold_material_desc paint = stage_glow(255, 0, 0);
    paint.emissive_map = wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, 256, 1, texels));
    paint.emissive_map.mag_filter = paint.emissive_map.min_filter = WOLD_FILTER_NEAREST;
    add_floor(s, stage_glow(0, 0, 0));
    stage_add(s, mesh, stage_material(s, paint), (stage_point){0});
    stage_resize(s, 80, 80);
    stage_look_down(s, 16);
    stage_frame frame = stage_draw(s, 0);
    for (uint32_t i = 0; i < 256; i++)
        assert_near(stage_radiance_at(&frame, 5 * (i % 16) + 2, 5 * (i / 16) + 2)[0], (i + 1) % 256,
                    0.1);
    stage_frame_free(&frame);
}

static void bad_decals_are_refused_and_change_nothing(void **state)
{
    stage *s = *state;
    add_floor(s, stage_glow(0, 0, 0));
    const wold_decal_desc good = decal_of(s, stage_glow(1, 1, 1), 2);
    const wold_decal decal = add_decal(s, good);
    wold_decal_desc bad[4] = {good, good, good, good};
    bad[0].transform.basis[4] = 0;
    bad[1].transform.basis[0] = NAN;
    bad[2].fade_start_deg = 85;
    bad[3].receivers = 1U << 16;
    for (size_t i = 0; i < 4; i++)
        stage_expect_error(s, wold_decal_set(s->scene, decal, &bad[i]), WOLD_DIAGNOSTIC_BAD_VALUE);
    const wold_decal_desc unpainted = wold_decal_defaults();
    stage_expect_error(s, wold_decal_create(s->scene, &unpainted, NULL),
                       WOLD_DIAGNOSTIC_STALE_HANDLE);
    assert_share(stage_middle_radiance(s, 0), 1, 0.001);

    for (uint32_t i = 1; i < WOLD_MAX_DECALS; i++)
        add_decal(s, good);
    stage_expect_error(s, wold_decal_create(s->scene, &good, NULL), WOLD_DIAGNOSTIC_LIMIT);
    assert_ok(wold_decal_destroy(s->scene, decal));
    stage_expect_error(s, wold_decal_destroy(s->scene, decal), WOLD_DIAGNOSTIC_STALE_HANDLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(it_looks_as_its_material_does_on_a_plane),
        stage_test(they_lie_by_order_and_then_by_age),
        stage_test(each_opacity_governs_its_own_part),
        stage_test(it_fades_with_tilt_and_towards_its_ends),
        stage_test(masked_objects_are_left_alone),
        stage_test(a_meshs_decal_stays_fixed_as_it_moves_and_bends),
        stage_test(a_meshs_decal_keeps_off_other_things_and_casts_nothing),
        stage_test(a_mesh_has_up_to_255_decals_each_with_its_own_projection),
        stage_test(bad_decals_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
