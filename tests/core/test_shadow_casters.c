/* What casts a shadow and what does not, under each type of light. */
#include "diorama.h"

/* The casters are 2 m up, the lamps 4 m, and the camera is beneath them all, looking down. */
static const double caster_height_m = 2, lamp_height_m = 4;

static wold_light_desc light_of(wold_light_type type)
{
    const dvec3 above = {0, lamp_height_m, 0};
    if (type == WOLD_LIGHT_DIRECTIONAL)
        return sun_from(0, 90);
    return type == WOLD_LIGHT_POINT ? lamp_at(above, 20) : spot_at(above, (dvec3){0}, 40);
}

/* A single-sided square of 4 m, which faces up. */
static wold_instance_desc sheet_of(diorama *d, wold_material_desc material)
{
    wold_instance_desc sheet =
        diorama_prop(d, stage_plane(d->s, 4), (dvec3){0, caster_height_m, 0}, (dvec3){1, 1, 1});
    sheet.material = stage_material(d->s, material);
    return sheet;
}

/* The share of light that should pass the caster at a place; NAN where either will do. */
typedef double stencil(double x_m, double z_m);

static double opaque(double x_m, double z_m)
{
    return fmax(fabs(x_m), fabs(z_m)) < 1.9 ? 0 : NAN;
}

static double clear(double x_m, double z_m)
{
    return 1 - opaque(x_m, z_m);
}

enum {
    LEAF_CELLS = 8 /* along the sheet */
};

/* Without symmetry, so that a flipped texture would show. */
static bool is_leaf(int column, int row)
{
    return (column + 2 * row + row * row / 3) % 3 == 0;
}

static double leaves(double x_m, double z_m)
{
    const double u = (x_m / 4 + 0.5) * LEAF_CELLS, v = (z_m / 4 + 0.5) * LEAF_CELLS;
    if (fmin(fabs(u - round(u)), fabs(v - round(v))) < 0.15)
        return NAN;
    return !is_leaf((int)u, (int)v);
}

static void check_caster(diorama *d, const char *name, const wold_instance_desc *caster,
                         stencil *passes)
{
    if (!d->light_count) {
        diorama_ground(d, 40);
        diorama_look(d, (dvec3){0, 1.5, 0}, (dvec3){0});
        d->shadows.cascade_px = 512;
        d->shadows.atlas_px = 2048;
        d->live_frames = 1;
    }
    const wold_instance instance = diorama_place(d, caster);
    for (int run = 0; run < 6; run++) {
        const wold_light_type type = (wold_light_type)(run / 2);
        diorama_case(d, "%s, light type %d, %s", name, type, run % 2 ? "still" : "live");
        diorama_light(d, 0, light_of(type));
        stage_frame frame = diorama_draw(d, run % 2 ? STILL : LIVE);
        const double shrink =
            type == WOLD_LIGHT_DIRECTIONAL ? 1 : 1 - caster_height_m / lamp_height_m;
        double worst = 0;
        size_t judged = 0;
        for (size_t pixel = 0; pixel < frame.pixel_count; pixel++) {
            const dvec3 point = diorama_point(d, &frame, pixel);
            const double expected = passes(shrink * point.x, shrink * point.z);
            worst = fmax(worst, fabs(diorama_lit_share(d, &frame, pixel) - expected));
            judged += expected >= 0;
        }
        assert_true(judged > frame.pixel_count / 4);
        diorama_record(d, "the error in the share of light", worst, 0.02);
        stage_frame_free(&frame);
    }
    assert_ok(wold_instance_destroy(d->s->scene, instance));
}

static void triangles_cast_from_both_sides_and_mirrored(void **state)
{
    diorama *d = *state;
    wold_instance_desc sheet = sheet_of(d, stage_chalk(1));
    check_caster(d, "facing the light", &sheet, opaque);
    sheet.transform.basis[0] = -1;
    check_caster(d, "mirrored", &sheet, opaque);
    sheet.transform.basis[4] = -1;
    check_caster(d, "facing away", &sheet, opaque);
    sheet.transform.basis[0] = 1;
    check_caster(d, "mirrored and facing away", &sheet, opaque);
}

static wold_material_desc leafy(diorama *d, wold_alpha_mode mode, uint8_t gap, uint8_t leaf)
{
    enum {
        CELL_PX = 16,
        SIDE_PX = LEAF_CELLS * CELL_PX
    };
    static uint8_t pixels[SIDE_PX][SIDE_PX][4];
    memset(pixels, 255, sizeof pixels);
    for (int y = 0; y < SIDE_PX; y++)
        for (int x = 0; x < SIDE_PX; x++)
            pixels[y][x][3] = is_leaf(x / CELL_PX, y / CELL_PX) ? leaf : gap;
    wold_material_desc material = stage_chalk(1);
    material.alpha_mode = mode;
    material.base_color_map =
        wold_map_of(stage_texture(d->s, WOLD_TEXTURE_SRGB8, SIDE_PX, SIDE_PX, pixels));
    return material;
}

static void alpha_tested_leaves_cast_their_shape(void **state)
{
    diorama *d = *state;
    wold_instance_desc sheet = sheet_of(d, leafy(d, WOLD_ALPHA_MASK, 0, 255));
    check_caster(d, "cut at 0.5", &sheet, leaves);
    wold_material_desc faint = leafy(d, WOLD_ALPHA_MASK, 20, 100);
    faint.alpha_cutoff = 0.25F;
    sheet = sheet_of(d, faint);
    check_caster(d, "cut at 0.25", &sheet, leaves);
    sheet = sheet_of(d, leafy(d, WOLD_ALPHA_OPAQUE, 0, 255));
    check_caster(d, "alpha ignored", &sheet, opaque);
}

static void blended_surfaces_cast_from_half_alpha(void **state)
{
    diorama *d = *state;
    wold_material_desc glass = stage_chalk(1);
    glass.alpha_mode = WOLD_ALPHA_BLEND;
    glass.alpha_cutoff = 0.9F; /* which is for MASK alone */
    glass.base_color[3] = 0.45F;
    wold_instance_desc sheet = sheet_of(d, glass);
    check_caster(d, "alpha 0.45", &sheet, clear);
    glass.base_color[3] = 0.55F;
    sheet = sheet_of(d, glass);
    check_caster(d, "alpha 0.55", &sheet, opaque);
    sheet = sheet_of(d, leafy(d, WOLD_ALPHA_BLEND, 80, 180));
    check_caster(d, "textured", &sheet, leaves);
}

static void hidden_and_shadowless_instances_cast_nothing(void **state)
{
    diorama *d = *state;
    wold_instance_desc sheet = sheet_of(d, stage_chalk(1));
    sheet.hidden = true;
    check_caster(d, "hidden", &sheet, clear);
    sheet.hidden = false;
    sheet.shadowless = true;
    check_caster(d, "shadowless", &sheet, clear);

    wold_instance_desc rug =
        diorama_prop(d, stage_plane(d->s, 10), (dvec3){0, 0.1, 0}, (dvec3){1, 1, 1});
    rug.shadowless = true;
    diorama_place(d, &rug);
    sheet.shadowless = false;
    check_caster(d, "on a shadowless rug", &sheet, opaque);
}

static void lines_and_points_cast_nothing(void **state)
{
    diorama *d = *state;
    float positions[600][3] = {0};
    for (uint32_t i = 0; i < COUNT_OF(positions); i++) {
        positions[i][0] = (float)stage_random(d->s, -1, 1);
        positions[i][2] = (float)stage_random(d->s, -1, 1);
    }
    for (wold_topology topology = WOLD_LINES; topology <= WOLD_POINTS; topology++) {
        wold_mesh_desc mesh = wold_mesh_defaults();
        mesh.positions_m = positions[0];
        mesh.vertex_count = COUNT_OF(positions);
        mesh.topology = topology;
        wold_instance_desc wires = sheet_of(d, stage_chalk(1));
        assert_ok(wold_mesh_create(d->s->renderer, &mesh, &wires.mesh));
        check_caster(d, topology == WOLD_LINES ? "lines" : "points", &wires, clear);
    }
}

static void casters_far_outside_the_view_cast_into_it(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 200);
    diorama_look(d, (dvec3){0, 2, 0}, (dvec3){0, 0, -2});
    /* Each lies towards its own sun, and well clear of the others' rays. */
    const double distances_m[] = {20, 400, 5000};
    for (uint32_t i = 0; i < COUNT_OF(distances_m); i++) {
        diorama_case(d, "%g m away", distances_m[i]);
        const double azimuth_deg = 100 + 80.0 * i, side_m = 0.3 * distances_m[i];
        diorama_box(d, dvec3_scale(direction_towards(azimuth_deg, 25), distances_m[i]),
                    (dvec3){side_m, side_m, side_m});
        diorama_light(d, 0, sun_from(azimuth_deg, 25));
        assert_true(diorama_check(d).shadowed_pixels > 1000);
    }
}

static void overflow_and_unculled_geometry_give_the_same_shadows(void **state)
{
    diorama *d = *state;
    diorama_ground(d, 40);
    const wold_instance_desc canopy = sheet_of(d, leafy(d, WOLD_ALPHA_MASK, 0, 255));
    diorama_place(d, &canopy);
    for (int i = 0; i < 24; i++) {
        const stage_point p =
            stage_random_point(d->s, (stage_point){-5, 0.3, -5}, (stage_point){5, 1.2, 5});
        if (i % 8)
            diorama_box(d, (dvec3){p.x, p.y, p.z}, (dvec3){0.5, 0.6, 0.7});
        else
            diorama_ball(d, (dvec3){p.x, p.y, p.z}, 0.5);
    }
    diorama_light(d, 0, sun_from(40, 35));
    diorama_light(d, 1, lamp_at((dvec3){-1, 1.7, 1}, 8));
    diorama_light(d, 2, spot_at((dvec3){2, 5, 0}, (dvec3){0}, 40));
    diorama_look(d, (dvec3){2, 4, 7}, (dvec3){0});
    d->shadows.cascade_px = 1024;
    /* What overflows is drawn into every map at the finest level that any needs. */
    d->s->quality.lod = false;
    const wold_quality_desc usual = d->s->quality;
    for (frame_kind kind = LIVE; kind <= STILL; kind++) {
        d->s->quality = usual;
        stage_frame expected = diorama_draw(d, kind);
        assert_int_equal(expected.stats.shadowed_lights, 2);
        const uint32_t room[] = {1, 100, 12000, usual.merged_triangles};
        for (uint32_t i = 0; i < COUNT_OF(room); i++) {
            d->s->quality.merged_triangles = room[i];
            d->s->quality.geometry_culling = room[i] != usual.merged_triangles;
            diorama_case(d, "room for %u triangles, %s", room[i], kind ? "still" : "live");
            stage_frame frame = diorama_draw(d, kind);
            diorama_record(d, "differing pixels",
                           (double)stage_differing_pixels(&expected, &frame, 0), 0);
            stage_frame_free(&frame);
        }
        stage_frame_free(&expected);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        diorama_test(triangles_cast_from_both_sides_and_mirrored),
        diorama_test(alpha_tested_leaves_cast_their_shape),
        diorama_test(blended_surfaces_cast_from_half_alpha),
        diorama_test(hidden_and_shadowless_instances_cast_nothing),
        diorama_test(lines_and_points_cast_nothing),
        diorama_test(casters_far_outside_the_view_cast_into_it),
        diorama_test(overflow_and_unculled_geometry_give_the_same_shadows),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
