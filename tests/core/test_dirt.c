/* Dirt: how much lands and where, by the integral of a hit; and how it shows, dries and washes off.
 */
#include "puppet.h"

#include <wold/dirt.h>

static const dvec3 north = {0, 0, -1};

static wold_dirt_hit hit_at(dvec3 at, dvec3 direction, float radius_m)
{
    wold_dirt_hit hit = {
        .position_m = {at.x, at.y, at.z}, .radius_m = radius_m, .dirt = wold_dirt_mud()};
    put_floats(hit.direction, direction);
    return hit;
}

static void splat(stage *s, wold_instance instance, wold_dirt_hit hit)
{
    assert_ok(wold_dirt_splat(s->scene, &instance, 1, &hit, 1));
}

static wold_dirt dirt_on(stage *s, wold_instance instance)
{
    wold_dirt mean;
    assert_ok(wold_dirt_measure(s->scene, instance, NULL, &mean));
    return mean;
}

static wold_dirt dirt_within(stage *s, wold_instance instance, dvec3 low, dvec3 high)
{
    wold_dirt mean;
    assert_ok(wold_dirt_measure(
        s->scene, instance, (const double[]){low.x, low.y, low.z, high.x, high.y, high.z}, &mean));
    return mean;
}

static wold_dirt dirt_near(stage *s, wold_instance instance, dvec3 at, double half_m)
{
    const dvec3 half = {half_m, half_m, half_m};
    return dirt_within(s, instance, dvec3_subtract(at, half), dvec3_add(at, half));
}

/* 2 m square, facing south. */
static wold_mesh sheet_of(stage *s, uint32_t cells)
{
    puppet sheet = puppet_sheet(cells, 2);
    const wold_mesh mesh = puppet_mesh(s, &sheet);
    puppet_free(&sheet);
    return mesh;
}

static wold_instance add(stage *s, wold_mesh mesh, stage_point at)
{
    return stage_add(s, mesh, (wold_material){0}, at);
}

static void a_hit_leaves_as_much_on_any_mesh(void **state)
{
    stage *s = *state;
    const uint32_t cells[] = {1, 3, 20, 120};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        const wold_mesh mesh = sheet_of(s, cells[i]);
        for (int stretched = 0; stretched < 2; stretched++) {
            const dvec3 at = {1e6 * stretched, 0, 0};
            wold_instance_desc desc =
                stage_instance(mesh, (wold_material){0}, (stage_point){at.x, 0, 0});
            desc.transform.basis[0] = stretched ? -3.0F : 1.0F;
            wold_instance sheet;
            assert_ok(wold_instance_create(s->scene, &desc, &sheet));
            wold_dirt_hit hit = hit_at(dvec3_add(at, (dvec3){0.21, -0.13, 0}), north, 0.3F);
            hit.dirt.amount = 0.5F;
            splat(s, sheet, hit);
            /* (1 - d²/r²)² over a plane comes to a third of the disc. */
            assert_share(dirt_on(s, sheet).amount * (stretched ? 12 : 4), 0.5 * PI * 0.3 * 0.3 / 3,
                         0.02);
            assert_near(dirt_on(s, sheet).color[1], hit.dirt.color[1], 1e-6);
        }
    }
}

static void it_lands_where_it_is_thrown_and_nowhere_else(void **state)
{
    stage *s = *state;
    const wold_mesh mesh = stage_sphere(s, 1);
    const wold_instance ball = add(s, mesh, (stage_point){0});
    const wold_instance twin = add(s, mesh, (stage_point){0});
    splat(s, ball, hit_at((dvec3){0, 0, 1}, north, 0.5F));
    assert_true(dirt_near(s, ball, (dvec3){0, 0, 1}, 0.1).amount > 0.8);
    assert_true(dirt_within(s, ball, (dvec3){-2, -2, -2}, (dvec3){2, 2, 0.8}).amount == 0);
    splat(s, ball, hit_at((dvec3){0, 0, 1}, north, 50));
    assert_true(dirt_within(s, ball, (dvec3){-2, -2, 0.4}, (dvec3){2, 2, 2}).amount > 0.99);
    assert_true(dirt_within(s, ball, (dvec3){-2, -2, -2}, (dvec3){2, 2, -0.1}).amount == 0);
    assert_true(dirt_on(s, twin).amount == 0);
    splat(s, twin, hit_at((dvec3){0, 0, 1}, (dvec3){0, 0, 0}, 50));
    assert_true(dirt_on(s, twin).amount > 0.99);
    assert_true(dirt_near(s, ball, north, 0.5).wetness == 0);

    /* It goes where the instance does. */
    const wold_transform turned = turned_and_moved((dvec3){0, 90, 0}, (dvec3){10, 0, 0});
    assert_ok(wold_instance_move(s->scene, ball, &turned));
    assert_true(dirt_near(s, ball, (dvec3){11, 0, 0}, 0.3).amount > 0.99);
    assert_true(dirt_near(s, ball, (dvec3){9, 0, 0}, 0.3).amount == 0);
    wold_dirt_hit red = hit_at((dvec3){9, 0, 0}, (dvec3){1, 0, 0}, 0.5F);
    red.dirt.color[0] = 0.9F;
    splat(s, ball, red);
    assert_near(dirt_near(s, ball, (dvec3){9, 0, 0}, 0.3).color[0], 0.9, 1e-6);
}

static void a_flying_hit_bursts_on_the_first_surface(void **state)
{
    stage *s = *state;
    const wold_mesh mesh = stage_sphere(s, 1);
    const wold_instance balls[] = {add(s, mesh, (stage_point){0, 0, -3}),
                                   add(s, mesh, (stage_point){0})};
    for (int i = 0; i < 40; i++) {
        const double x = stage_random(s, -0.6, 0.6);
        const double y = stage_random(s, -0.6, 0.6);
        const dvec3 struck = {x, y, sqrt(1 - x * x - y * y)};
        wold_dirt_hit hit = hit_at((dvec3){x, y, 5}, (dvec3){0, 0, -7}, 0.25F);
        hit.reach_m = (float)(4.98 - struck.z);
        assert_ok(wold_dirt_splat(s->scene, balls, 2, &hit, 1));
        assert_true(dirt_on(s, balls[1]).amount == 0);
        hit.reach_m = 20;
        assert_ok(wold_dirt_splat(s->scene, balls, 2, &hit, 1));
        assert_true(dirt_near(s, balls[1], struck, 0.06).amount > 0.6);
        assert_true(dirt_on(s, balls[0]).amount == 0);
        assert_ok(wold_dirt_clear(s->scene, balls[1]));
    }
}

static void it_meets_an_instance_in_its_pose(void **state)
{
    stage *s = *state;
    puppet sheet = puppet_sheet(24, 2);
    puppet_rig_at_random(s, &sheet, 4, 5);
    puppet_morph_at_random(s, &sheet, 2);
    pose bent = pose_at_random(s, &sheet, 40);
    puppet reference = puppet_deformed(&sheet, &bent.desc);
    const wold_mesh mesh = puppet_mesh(s, &sheet);
    const wold_instance all[] = {
        add(s, mesh, (stage_point){0}), add(s, puppet_mesh(s, &reference), (stage_point){0}),
        add(s, mesh, (stage_point){0}), add(s, sheet_of(s, 24), (stage_point){0})};
    assert_ok(wold_instance_pose(s->scene, all[0], &bent.desc));
    const dvec3 at = dvec3_of_floats(reference.positions_m + 3 * 200);
    const wold_dirt_hit hit = hit_at(at, (dvec3){0, 0, 0}, 1);
    assert_ok(wold_dirt_splat(s->scene, all, 4, &hit, 1));
    assert_true(dirt_near(s, all[0], at, 0.2).amount > 0.5);
    assert_share(dirt_on(s, all[0]).amount, dirt_on(s, all[1]).amount, 0.002);
    assert_share(dirt_on(s, all[2]).amount, dirt_on(s, all[3]).amount, 1e-5);
    pose_free(&bent);
    puppet_free(&reference);
    puppet_free(&sheet);
}

static void it_dries_and_washes_off_below_the_level(void **state)
{
    stage *s = *state;
    const wold_instance sheet = add(s, sheet_of(s, 100), (stage_point){0});
    const dvec3 top = {0, 0.8, 0}, middle = {0, 0, 0}, bottom = {0, -0.8, 0};
    wold_dirt mud = wold_dirt_mud();
    mud.amount = 0.8F;
    for (int i = 0; i < 2; i++) {
        assert_ok(wold_dirt_dip(s->scene, sheet, 0.5, &mud));
        assert_near(dirt_on(s, sheet).amount, 0.8 * 0.75, 0.01);
    }
    assert_true(dirt_near(s, sheet, top, 0.25).amount == 0);
    assert_ok(wold_scene_set_time(s->scene, 30));
    assert_near(dirt_near(s, sheet, middle, 0.2).wetness, 0.8 * 0.75, 1e-5);
    assert_ok(wold_dirt_set_drying(s->scene, 10));
    assert_ok(wold_scene_set_time(s->scene, 35));
    assert_near(dirt_near(s, sheet, middle, 0.2).wetness, 0.8 * 0.25, 1e-5);

    /* Long after, when a float of the clock would be coarse. */
    assert_ok(wold_scene_set_time(s->scene, 1e8));
    assert_true(dirt_on(s, sheet).wetness == 0);
    assert_ok(wold_dirt_wash(s->scene, sheet, -0.5, 0.75F));
    assert_near(dirt_near(s, sheet, bottom, 0.25).amount, 0.2, 1e-5);
    assert_ok(wold_dirt_wash(s->scene, sheet, -0.5, 1));
    assert_true(dirt_near(s, sheet, bottom, 0.25).amount == 0);
    assert_near(dirt_near(s, sheet, middle, 0.45).amount, 0.8, 1e-5);
    assert_true(dirt_near(s, sheet, middle, 0.45).wetness == 0);
    assert_ok(wold_scene_set_time(s->scene, 1e8 + 1));
    assert_near(dirt_near(s, sheet, bottom, 0.25).wetness, 0.6, 1e-5);

    /* A face of four corners gets its share. */
    const wold_instance coarse = add(s, sheet_of(s, 1), (stage_point){0});
    assert_ok(wold_dirt_dip(s->scene, coarse, -0.6, &mud));
    assert_share(dirt_on(s, coarse).amount, 0.8 * 0.2, 0.25);
}

static void it_goes_with_the_instance_or_its_mesh(void **state)
{
    stage *s = *state;
    const wold_dirt mud = wold_dirt_mud();
    wold_instance_desc desc = stage_instance(stage_box(s, 1), (wold_material){0}, (stage_point){0});
    wold_instance boxes[3];
    for (size_t i = 0; i < 3; i++) {
        assert_ok(wold_instance_create(s->scene, &desc, &boxes[i]));
        assert_ok(wold_dirt_dip(s->scene, boxes[i], 9, &mud));
    }
    assert_ok(wold_instance_destroy(s->scene, boxes[0]));
    assert_ok(wold_instance_create(s->scene, &desc, &boxes[0]));
    assert_true(dirt_on(s, boxes[0]).amount == 0);
    desc.id = 7;
    assert_ok(wold_instance_set(s->scene, boxes[1], &desc));
    assert_ok(wold_mesh_destroy(s->renderer, desc.mesh));
    desc.mesh = stage_sphere(s, 1);
    assert_ok(wold_instance_set(s->scene, boxes[2], &desc));
    assert_true(dirt_on(s, boxes[1]).amount == 1);
    assert_true(dirt_on(s, boxes[2]).amount == 0);
}

/* The mean green between two heights, of a sheet that fills the picture. */
static double band_nits(const stage_frame *frame, double low_m, double high_m)
{
    const uint32_t first = (uint32_t)((1 - high_m) / 2 * frame->width) * frame->width;
    const uint32_t end = (uint32_t)((1 - low_m) / 2 * frame->width) * frame->width;
    double sum = 0;
    for (uint32_t pixel = first; pixel < end; pixel++)
        sum += nits_at(frame, pixel);
    return sum / (end - first);
}

static wold_instance face_a_sheet(stage *s, wold_material_desc material, uint32_t size_px)
{
    stage_resize(s, size_px, size_px);
    wold_camera_desc camera = stage_camera((stage_point){0, 0, 5}, (stage_point){0});
    camera.fov_y_deg = (float)(2 * atan(0.2) / radians(1));
    assert_ok(wold_view_set_camera(s->view, &camera));
    return stage_add(s, sheet_of(s, 40), stage_material(s, material), (stage_point){0});
}

static void it_covers_its_share_in_crisp_patches(void **state)
{
    stage *s = *state;
    const wold_instance sheet = face_a_sheet(s, stage_glow(0, 1, 0), 256);
    const float amounts[] = {0, 0.2F, 0.5F, 0.8F, 1};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        const wold_dirt mud = {{0.2F, 0.1F, 0.1F}, amounts[i], 1};
        assert_ok(wold_dirt_dip(s->scene, sheet, 9, &mud));
        stage_frame frame = stage_draw(s, 0);
        assert_near(band_nits(&frame, -1, 1), 1 - amounts[i], 0.1);
        size_t between = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
            between += fabs(nits_at(&frame, pixel) - 0.5) < 0.2;
        assert_true(between < frame.pixel_count / 4);
        stage_frame_free(&frame);
    }
    assert_ok(wold_dirt_wash(s->scene, sheet, -0.3, 1));
    stage_frame frame = stage_draw(s, 0);
    assert_near(band_nits(&frame, -1, -0.36), 1, 0.002);
    assert_near(band_nits(&frame, -0.24, 1), 0, 0.005);
    stage_frame_free(&frame);
}

/* A flat sheet's simplest level has four corners, and none is dirty. */
static void a_small_splat_outlasts_levels_of_detail_and_follows_a_pose(void **state)
{
    stage *s = *state;
    const wold_instance sheet = face_a_sheet(s, stage_glow(0, 1, 0), 64);
    splat(s, sheet, hit_at((dvec3){0, 0.5, 0}, north, 0.45F));
    stage_frame frame = stage_draw(s, 0);
    assert_near(band_nits(&frame, 0, 1), 1 - PI * 0.45 * 0.45 / 3 / 2, 0.04);
    assert_near(band_nits(&frame, -1, 0), 1, 0.002);
    stage_frame_free(&frame);

    puppet rigged = puppet_sheet(40, 2);
    puppet_rig(&rigged, 1, 1);
    const wold_instance_desc desc = stage_instance(
        puppet_mesh(s, &rigged), stage_material(s, stage_glow(0, 1, 0)), (stage_point){0});
    assert_ok(wold_instance_set(s->scene, sheet, &desc));
    splat(s, sheet, hit_at((dvec3){0, 0.5, 0}, north, 0.45F));
    stage_frame upright = stage_draw(s, 0);
    puppet_carry(s, &rigged, sheet, turned_and_moved((dvec3){0, 0, 180}, (dvec3){0, 0, 0}));
    stage_frame turned = stage_draw(s, 0);
    assert_true(band_nits(&upright, 0, 1) < 0.95);
    for (size_t pixel = 0; pixel < turned.pixel_count; pixel++)
        assert_near(nits_at(&turned, pixel), nits_at(&upright, turned.pixel_count - 1 - pixel),
                    0.03);
    stage_frame_free(&upright);
    stage_frame_free(&turned);
    puppet_free(&rigged);
}

static double sheet_nits_at(stage *s, double time_s)
{
    assert_ok(wold_scene_set_time(s->scene, time_s));
    stage_frame frame = stage_draw(s, 0);
    const double nits = band_nits(&frame, -1, 1);
    stage_frame_free(&frame);
    return nits;
}

static void it_is_dark_until_it_dries_and_hides_metal(void **state)
{
    stage *s = *state;
    wold_material_desc chrome = wold_material_defaults();
    chrome.metallic = 1;
    chrome.roughness = 0.1F;
    const wold_instance sheet = face_a_sheet(s, chrome, 64);
    stage_uniform_sky(s, 1);
    assert_true(sheet_nits_at(s, 0) > 0.9);
    const wold_dirt clay = {{0.3F, 0.3F, 0.3F}, 1, 1};
    assert_ok(wold_dirt_dip(s->scene, sheet, 9, &clay));
    const double wet = sheet_nits_at(s, 0);
    const double drying = sheet_nits_at(s, 95);
    const double dry = sheet_nits_at(s, 120);
    assert_near(dry, 0.3, 0.05);
    assert_true(wet < 0.6 * dry && drying > 1.1 * wet && drying < 0.95 * dry);

    /* Water darkens chalk, for a quarter as long. */
    const wold_instance chalk = stage_add(s, sheet_of(s, 2), stage_material(s, stage_chalk(0.5F)),
                                          (stage_point){0, 0, 0.01});
    assert_ok(wold_dirt_wash(s->scene, chalk, 9, 1));
    assert_true(sheet_nits_at(s, 120) < 0.35);
    assert_near(sheet_nits_at(s, 150), 0.5, 0.005);
}

static void bad_input_is_refused_and_changes_nothing(void **state)
{
    stage *s = *state;
    const wold_instance both[] = {add(s, stage_box(s, 1), (stage_point){0}), {0}};
    const wold_dirt_hit good = hit_at((dvec3){0, 0, 0.5}, north, 1);
    wold_dirt_hit hits[2] = {good, good};
    float *const fields[] = {&hits[1].radius_m, &hits[1].reach_m, &hits[1].dirt.amount,
                             &hits[1].dirt.wetness, &hits[1].dirt.color[2]};
    for (size_t i = 0; i < 2 * COUNT_OF(fields); i++) {
        hits[1] = good;
        *fields[i / 2] = i % 2 ? NAN : -1;
        stage_expect_error(s, wold_dirt_splat(s->scene, both, 1, hits, 2),
                           WOLD_DIAGNOSTIC_BAD_VALUE);
    }
    hits[1] = hit_at(north, (dvec3){0, 0, 0}, 1);
    hits[1].reach_m = 1;
    stage_expect_error(s, wold_dirt_splat(s->scene, both, 1, hits, 2), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_dirt_splat(s->scene, both, 2, hits, 1),
                       WOLD_DIAGNOSTIC_STALE_HANDLE);
    stage_expect_error(s, wold_dirt_splat(s->scene, both, 1, NULL, 1),
                       WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    stage_expect_error(s, wold_dirt_prepare(s->scene, both[1]), WOLD_DIAGNOSTIC_STALE_HANDLE);
    stage_expect_error(s, wold_dirt_dip(s->scene, both[0], NAN, &good.dirt),
                       WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_dirt_dip(s->scene, both[0], 9, NULL), WOLD_DIAGNOSTIC_BAD_ARGUMENT);
    stage_expect_error(s, wold_dirt_wash(s->scene, both[0], 9, 2), WOLD_DIAGNOSTIC_BAD_VALUE);
    stage_expect_error(s, wold_dirt_set_drying(s->scene, 0), WOLD_DIAGNOSTIC_BAD_VALUE);
    wold_dirt mean;
    stage_expect_error(
        s, wold_dirt_measure(s->scene, both[0], (const double[]){1, 0, 0, 0, 0, 0}, &mean),
        WOLD_DIAGNOSTIC_BAD_VALUE);
    assert_int_equal(wold_dirt_splat(NULL, both, 1, hits, 1), WOLD_ERROR_INVALID);
    assert_true(dirt_on(s, both[0]).amount == 0 && dirt_on(s, both[0]).wetness == 0);

    /* What has no volume or no triangles is passed over. */
    wold_mesh_desc line = wold_mesh_defaults();
    line.positions_m = (const float[]){0, 0, 0, 1, 0, 0};
    line.vertex_count = 2;
    line.topology = WOLD_LINES;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &line, &mesh));
    const wold_instance thin[] = {both[0], add(s, mesh, (stage_point){0})};
    assert_ok(wold_instance_move(s->scene, thin[0], &(wold_transform){{0}, {0}}));
    assert_ok(wold_dirt_splat(s->scene, thin, 2, &good, 1));
    assert_true(dirt_on(s, thin[0]).amount == 0 && dirt_on(s, thin[1]).amount == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_hit_leaves_as_much_on_any_mesh),
        stage_test(it_lands_where_it_is_thrown_and_nowhere_else),
        stage_test(a_flying_hit_bursts_on_the_first_surface),
        stage_test(it_meets_an_instance_in_its_pose),
        stage_test(it_dries_and_washes_off_below_the_level),
        stage_test(it_goes_with_the_instance_or_its_mesh),
        stage_test(it_covers_its_share_in_crisp_patches),
        stage_test(a_small_splat_outlasts_levels_of_detail_and_follows_a_pose),
        stage_test(it_is_dark_until_it_dries_and_hides_metal),
        stage_test(bad_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
