/* Simpler versions of meshes: far fewer triangles, and nearly the same picture as the exact shape.
 */
#include "puppet.h"

/* The simplifier's error is a mean over the surface, which the worst point may exceed. */
#define ERROR_MARGIN 1.5

#define HILL_HEIGHT_M 0.12
#define HILL_RADIANS_PER_M 5.0

static double hill_height_m(double x, double y)
{
    return HILL_HEIGHT_M * sin(HILL_RADIANS_PER_M * x) * sin(HILL_RADIANS_PER_M * y);
}

static dvec3 hill_normal(double x, double y)
{
    const double k = HILL_RADIANS_PER_M, slope = HILL_HEIGHT_M * k;
    return dvec3_unit(
        (dvec3){-slope * cos(k * x) * sin(k * y), -slope * sin(k * x) * cos(k * y), 1});
}

/* Two metres square, with its heights along +Z. */
static puppet hills(void)
{
    puppet sheet = puppet_sheet(64, 2);
    for (uint32_t i = 0; i < sheet.vertex_count; i++) {
        float *at = sheet.positions_m + 3 * i;
        const dvec3 normal = hill_normal(at[0], at[1]);
        at[2] = (float)hill_height_m(at[0], at[1]);
        put_floats(sheet.normals + 3 * i, normal);
    }
    return sheet;
}

static wold_instance add_sheet(diorama *d, puppet sheet, wold_material material)
{
    const wold_instance instance =
        stage_add(d->s, puppet_mesh(d->s, &sheet), material, (stage_point){0});
    puppet_free(&sheet);
    return instance;
}

static void look_from(diorama *d, double distance_m)
{
    diorama_case(d, "from %g m, allowing %g px", distance_m, d->s->quality.lod_error_px);
    diorama_look(d, dvec3_scale(dvec3_unit((dvec3){0.5, 0.6, 1}), distance_m), (dvec3){0});
}

/* Of all that is drawn, even between pixels or facing away. */
static uint32_t triangles_drawn(diorama *d, frame_kind kind)
{
    d->s->quality.geometry_culling = false;
    stage_frame frame = diorama_draw(d, kind);
    stage_frame_free(&frame);
    return frame.stats.merged_triangles;
}

static void triangles_fall_with_distance(void **state)
{
    diorama *d = *state;
    diorama_ball(d, (dvec3){0}, 1);
    d->camera.fov_y_deg = 10;
    uint32_t nearest = 0, last = 2 * WOLD_SPHERE_TRIANGLES;
    for (int octave = 0; octave <= 8; octave += 2) {
        look_from(d, 1.5 * exp2(octave));
        const uint32_t triangles = triangles_drawn(d, LIVE);
        print_message("    %u triangles %s\n", triangles, d->case_name);
        assert_in_range(triangles, 1, last);
        nearest = max_u32(nearest, triangles);
        last = triangles;
    }
    assert_true(last < nearest / 10 && last < WOLD_SPHERE_TRIANGLES / 50);
    d->s->quality.lod = false;
    assert_int_equal(triangles_drawn(d, LIVE), WOLD_SPHERE_TRIANGLES);
}

static void an_instance_can_keep_its_full_detail(void **state)
{
    diorama *d = *state;
    wold_instance_desc desc = diorama_prop(d, d->ball, (dvec3){0}, (dvec3){2, 2, 2});
    desc.full_detail = true;
    diorama_place(d, &desc);
    look_from(d, 100);
    assert_int_equal(triangles_drawn(d, LIVE), WOLD_SPHERE_TRIANGLES);
}

static void the_choice_follows_the_size_in_pixels(void **state)
{
    diorama *d = *state;
    const wold_instance instance = diorama_ball(d, (dvec3){0}, 1);
    look_from(d, 8);
    const uint32_t plain = triangles_drawn(d, LIVE);
    assert_true(triangles_drawn(d, STILL) > plain);
    d->s->quality.lod_error_px = 0;
    assert_int_equal(triangles_drawn(d, LIVE), WOLD_SPHERE_TRIANGLES);
    d->s->quality.lod_error_px = 1;

    const wold_transform giant = wold_transform_make(NULL, NULL, (const float[]){128, 128, 128});
    assert_ok(wold_instance_move(d->s->scene, instance, &giant));
    look_from(d, 8 * 64);
    assert_int_equal(triangles_drawn(d, LIVE), plain);

    d->camera.projection = WOLD_ORTHOGRAPHIC;
    d->camera.height_m = 600;
    const uint32_t wide = triangles_drawn(d, LIVE);
    look_from(d, 5000);
    assert_int_equal(triangles_drawn(d, LIVE), wide);
    d->camera.height_m = 40;
    assert_true(triangles_drawn(d, LIVE) > wide);
}

static void a_mesh_may_do_without(void **state)
{
    diorama *d = *state;
    puppet sheet = hills();
    wold_mesh_desc desc = puppet_desc(&sheet);
    desc.no_lod = true;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(d->s->renderer, &desc, &mesh));
    stage_add(d->s, mesh, d->chalk, (stage_point){0});
    look_from(d, 50);
    assert_int_equal(triangles_drawn(d, LIVE), sheet.index_count / 3);
    puppet_free(&sheet);
}

/* How far inside the outline of a ball of 1 m at the origin a pixel's centre is. */
static double pixels_inside_ball(const diorama *d, size_t pixel)
{
    const ray r = diorama_ray(d, pixel);
    const double miss_m = dvec3_length(dvec3_cross(r.start, r.direction));
    return (1 - miss_m) / diorama_pixel_m(d, dvec3_length(r.start));
}

static void a_ball_keeps_its_silhouette_and_depth(void **state)
{
    diorama *d = *state;
    stage_resize(d->s, 161, 161);
    diorama_ball(d, (dvec3){0}, 1);
    for (int i = 0; i < 14; i++) {
        const double allowed_px = d->s->quality.lod_error_px = i % 2 ? 3 : 1;
        look_from(d, 2.3 * pow(1.25, i));
        stage_frame frame = diorama_draw(d, LIVE);
        double outline_px = 0, surface_px = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            const double inside_px = pixels_inside_ball(d, pixel);
            outline_px = fmax(outline_px, frame.id[pixel] ? -inside_px : inside_px);
            if (frame.id[pixel])
                surface_px =
                    fmax(surface_px, fabs(dvec3_length(diorama_point(d, &frame, pixel)) - 1) /
                                         diorama_pixel_m(d, frame.depth[pixel]));
        }
        diorama_record(d, "the outline's error over lod_error_px", outline_px / allowed_px,
                       ERROR_MARGIN);
        diorama_record(d, "the surface's", surface_px / allowed_px, ERROR_MARGIN);
        stage_frame_free(&frame);
    }
}

static void hills_keep_their_depth(void **state)
{
    diorama *d = *state;
    stage_resize(d->s, 161, 161);
    add_sheet(d, hills(), d->chalk);
    for (int i = 0; i < 14; i++) {
        const double allowed_px = d->s->quality.lod_error_px = i % 2 ? 3 : 1;
        look_from(d, 2 * pow(1.25, i));
        stage_frame frame = diorama_draw(d, LIVE);
        double surface_px = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            if (!frame.id[pixel])
                continue;
            const dvec3 at = diorama_point(d, &frame, pixel);
            const double off_m = fabs(at.z - hill_height_m(at.x, at.y)) * hill_normal(at.x, at.y).z;
            surface_px = fmax(surface_px, off_m / diorama_pixel_m(d, frame.depth[pixel]));
        }
        assert_true(stage_covered_pixels(&frame) > 10);
        diorama_record(d, "the surface's error over lod_error_px", surface_px / allowed_px,
                       ERROR_MARGIN);
        stage_frame_free(&frame);
    }
}

static void transitions_leave_no_holes(void **state)
{
    diorama *d = *state;
    wold_instance_desc globe = diorama_prop(d, d->ball, (dvec3){0}, (dvec3){2, 2, 2});
    globe.material = stage_material(d->s, stage_glow(1, 1, 1));
    diorama_place(d, &globe);
    diorama_expose(d, 2);
    stage_resize(d->s, 97, 97);
    for (int with_taa = 0; with_taa < 2; with_taa++) {
        d->s->quality.antialiasing = with_taa ? WOLD_ANTIALIASING_TAA : WOLD_ANTIALIASING_NONE;
        d->s->quality.lod_error_px = with_taa ? 0.5F : 1;
        for (int step = 0; step < 48; step++) {
            /* Out without TAA, and back in with it. */
            look_from(d, 1.6 * pow(1.05, with_taa ? 47 - step : step));
            stage_frame frame = diorama_next(d);
            double holes = 0, dimming = 0;
            for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
                if (pixels_inside_ball(d, pixel) < ERROR_MARGIN + 2 * with_taa)
                    continue;
                holes += !frame.id[pixel];
                dimming = fmax(dimming, 1 - nits_at(&frame, pixel));
            }
            diorama_record(d, "pixels of sky within the ball", holes, 0);
            diorama_record(d, "the light missing from a pixel", dimming, 0.02);
            stage_frame_free(&frame);
        }
    }
}

static void vertex_colors_on_a_flat_grid_survive(void **state)
{
    diorama *d = *state;
    puppet sheet = puppet_sheet(64, 2);
    sheet.colors = calloc(sheet.vertex_count, 4 * sizeof *sheet.colors);
    for (uint32_t i = 0; sheet.colors && i < sheet.vertex_count; i++) {
        const float *at = sheet.positions_m + 3 * i;
        const float green = hill_height_m(at[0], at[1]) > 0.03 ? 0.9F : 0.1F;
        memcpy(sheet.colors + 4 * i, (float[]){1 - green, green, 0.5F, 1}, 4 * sizeof(float));
    }
    add_sheet(d, sheet, stage_material(d->s, stage_chalk(1)));
    stage_uniform_sky(d->s, 1);
    for (int octave = 0; octave < 3; octave++) {
        look_from(d, 2.2 * exp2(octave));
        d->s->quality.lod = false;
        stage_frame full = diorama_draw(d, LIVE);
        d->s->quality.lod = true;
        stage_frame simple = diorama_draw(d, LIVE);
        /* A colour may shift by a pixel or two, but each must still be near its place. */
        double lost = 0;
        for (size_t pixel = 2 * full.width + 2; pixel + 2 * full.width + 2 < full.pixel_count;
             pixel++) {
            double nearest = INFINITY;
            for (size_t i = 0; i < 25; i++) {
                const size_t other = pixel + i / 5 * full.width + i % 5 - 2 * full.width - 2;
                nearest = fmin(nearest, fabs(nits_at(&simple, other) - nits_at(&full, pixel)));
            }
            lost += full.id[pixel] && nearest > 0.3;
        }
        diorama_record(d, "the share of pixels whose colour is lost",
                       lost / (double)stage_covered_pixels(&full), 0.02);
        stage_frame_free(&full);
        stage_frame_free(&simple);
    }
}

/* Loose triangles in a crown two metres across. */
static wold_mesh foliage(stage *s)
{
    enum {
        LEAVES = 1500
    };
    static float positions[3 * LEAVES][3];
    for (int leaf = 0; leaf < LEAVES; leaf++) {
        const dvec3 stalk = random_offset(s, 1);
        for (int corner = 0; corner < 3; corner++)
            put_floats(positions[3 * leaf + corner], dvec3_add(stalk, random_offset(s, 0.07)));
    }
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = *positions;
    desc.vertex_count = 3 * LEAVES;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(s->renderer, &desc, &mesh));
    return mesh;
}

static void foliage_keeps_its_coverage(void **state)
{
    diorama *d = *state;
    wold_material_desc leaf = stage_chalk(0.5F);
    leaf.double_sided = true;
    wold_instance_desc tree =
        stage_instance(foliage(d->s), stage_material(d->s, leaf), (stage_point){0});
    d->camera.projection = WOLD_ORTHOGRAPHIC;
    diorama_look(d, (dvec3){0, 0, 50}, (dvec3){0});
    /* The smaller the trees, the more of them, so that enough pixels are counted. */
    for (int across = 1; across <= 9; across *= 3) {
        diorama_case(d, "trees of %.3g px", 2.0 * d->s->height / (3 * across));
        d->camera.height_m = 3.0F * (float)across;
        d->camera.look_at_m[0] = d->camera.position_m[0] = 100.0 * across;
        for (int i = 0; i < across * across; i++) {
            const int column = i % across, row = i / across;
            tree.transform =
                turned_and_moved(random_offset(d->s, 180),
                                 (dvec3){100.0 * across + 5.1 * (column - (across - 1) / 2.0),
                                         2.9 * (row - (across - 1) / 2.0), 0});
            diorama_place(d, &tree);
        }
        double covered[2];
        for (int lod = 0; lod < 2; lod++) {
            d->s->quality.lod = lod;
            stage_frame frame = diorama_draw(d, LIVE);
            covered[lod] = (double)stage_covered_pixels(&frame);
            stage_frame_free(&frame);
        }
        assert_true(covered[0] > 300);
        diorama_record(d, "the change in coverage", fabs(covered[1] / covered[0] - 1), 0.15);
    }
}

/* The worst share of light that is missing where a surface faces it. */
static double acne_of(const diorama *d, const stage_frame *frame)
{
    double acne = 0;
    for (size_t pixel = 0; pixel < frame->pixel_count; pixel++) {
        if (!frame->id[pixel])
            continue;
        const arrival light = arrival_at(&d->lights[0], diorama_point(d, frame, pixel));
        if (dvec3_dot(dvec3_of_floats(frame->normal + 3 * pixel), light.to_light.direction) > 0.3)
            acne = fmax(acne, 1 - diorama_lit_share(d, frame, pixel));
    }
    return acne;
}

/* For a scene in which nothing that faces the light is in shadow. */
static void check_shadows(diorama *d, dvec3 to_light)
{
    wold_light_desc lights[] = {sun_from(0, 0), lamp_at(dvec3_scale(to_light, 9), 30)};
    put_floats(lights[0].direction, dvec3_scale(to_light, -1));
    d->shadows.cascade_px = 256;
    d->shadows.atlas_px = 512;
    d->shadows.splits = WOLD_SPLITS_FIXED;
    d->shadows.distance_m = 60;
    d->shadows.caching = false;
    d->live_frames = 1;
    diorama_expose(d, 20);
    for (uint32_t i = 0; i < 3 * COUNT_OF(lights); i++) {
        diorama_light(d, 0, lights[i % 2]);
        /* The camera's version of the mesh is finer than the light's, or coarser. */
        d->camera.fov_y_deg = i < 4 ? 20 : 90;
        look_from(d, i < 2 ? 7 : 16);
        diorama_case(d, "%s, view %u", i % 2 ? "a lamp" : "the sun", i / 2);
        double acne[2], triangles[2];
        for (int lod = 0; lod < 2; lod++) {
            d->s->quality.lod = lod;
            stage_frame frame = diorama_draw(d, LIVE);
            acne[lod] = acne_of(d, &frame);
            triangles[lod] = frame.stats.shadow_triangles;
            stage_frame_free(&frame);
        }
        diorama_record(d, "new acne", acne[1] - acne[0], 0.02);
        diorama_record(d, "the share of shadow triangles that is left", triangles[1] / triangles[0],
                       0.9);
    }
}

static void a_ball_casts_with_fewer_triangles_and_no_new_acne(void **state)
{
    diorama_ball(*state, (dvec3){0}, 1);
    check_shadows(*state, direction_towards(100, 35));
}

static void so_do_hills(void **state)
{
    diorama *d = *state;
    add_sheet(d, hills(), d->chalk);
    check_shadows(d, dvec3_unit((dvec3){0.3, 0.5, 1}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(triangles_fall_with_distance),
        diorama_test(an_instance_can_keep_its_full_detail),
        diorama_test(the_choice_follows_the_size_in_pixels),
        diorama_test(a_mesh_may_do_without),
        diorama_test(a_ball_keeps_its_silhouette_and_depth),
        diorama_test(hills_keep_their_depth),
        diorama_test(transitions_leave_no_holes),
        diorama_test(vertex_colors_on_a_flat_grid_survive),
        diorama_test(foliage_keeps_its_coverage),
        diorama_test(a_ball_casts_with_fewer_triangles_and_no_new_acne),
        diorama_test(so_do_hills),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
