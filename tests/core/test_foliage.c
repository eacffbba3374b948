/* Light through leaves against Lambert's law, and impostors against their meshes. */
#include "land.h"

static double leaf_nits(land *l, double eye_y_m)
{
    diorama_look(l->d, (dvec3){0.5, eye_y_m, 1}, (dvec3){0});
    diorama_apply(l->d);
    return stage_middle_radiance(l->s, 1);
}

static void a_leaf_divides_light_between_its_sides(void **state)
{
    land *l = *state;
    wold_material_desc leaf = stage_chalk(0.6F);
    leaf.double_sided = true;
    leaf.translucency = 0.3F;
    stage_add(l->s, stage_plane(l->s, 2), stage_material(l->s, leaf), (stage_point){0});
    stage_uniform_sky(l->s, 10);
    assert_share(leaf_nits(l, 2), 0.6 * 10, 0.01);
    assert_share(leaf_nits(l, -2), 0.6 * 10, 0.01);

    stage_uniform_sky(l->s, 0);
    l->d->shadows.enabled = true;
    l->d->shadows.cascade_px = 512;
    const wold_light_desc lights[] = {sun_from(0, 50), lamp_at((dvec3){0, 6, -5}, 40)};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        diorama_light(l->d, 0, lights[i]);
        const arrival light = arrival_at(&lights[i], (dvec3){0});
        const double nits = 0.6 / PI * light.lux * light.to_light.direction.y;
        assert_share(leaf_nits(l, 2), 0.7 * nits, 0.02);
        assert_share(leaf_nits(l, -2), 0.3 * nits, 0.02);
        const wold_instance roof = diorama_box(l->d, (dvec3){0, 3, -2.5}, (dvec3){3, 0.1, 3});
        assert_near(leaf_nits(l, -2), 0, 0.01 * nits);
        assert_ok(wold_instance_destroy(l->s->scene, roof));
    }
}

static void set_area(wold_scatter_desc *desc, double half_side_m)
{
    for (int i = 0; i < 4; i++)
        desc->area_m[i] = i < 2 ? -half_side_m : half_side_m;
}

static wold_material leaves(land *l)
{
    uint8_t texels[64 * 64][4];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        const bool is_leaf = hypot((double)(i % 16) - 7.5, (double)(i / 64 % 16) - 7.5) < 6.5;
        memcpy(texels[i], (uint8_t[]){70, i % 32 < 16 ? 110 : 150, 40, is_leaf ? 255 : 0}, 4);
    }
    wold_texture_desc image = wold_texture_defaults();
    image.pixels = texels;
    image.width = image.height = 64;
    image.alpha_mode = WOLD_ALPHA_MASK;
    wold_material_desc desc = wold_material_defaults();
    assert_ok(wold_texture_create(l->s->renderer, &image, &desc.base_color_map.texture));
    desc.alpha_mode = WOLD_ALPHA_MASK;
    desc.double_sided = true;
    desc.roughness = 0.7F;
    desc.translucency = 0.3F;
    return stage_material(l->s, desc);
}

/* Cards at random within a ball of 3 m, with normals that follow it. */
static wold_mesh crown(land *l)
{
    enum {
        CARDS = 160
    };
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    float positions[CARDS * 6][3], normals[CARDS * 6][3], uvs[CARDS * 6][2];
    for (int card = 0; card < CARDS; card++) {
        dvec3 ways[3];
        for (int i = 0; i < 3; i++) {
            const double azimuth_deg = stage_random(l->s, 0, 360);
            ways[i] = direction_towards(azimuth_deg, asin(stage_random(l->s, -1, 1)) / radians(1));
        }
        const dvec3 centre = dvec3_scale(ways[0], stage_random(l->s, 1, 2.6));
        const dvec3 axes[] = {ways[1], dvec3_unit(dvec3_cross(ways[1], ways[2])), centre};
        for (int i = 0; i < 6; i++) {
            const dvec3 point = dvec3_in_basis(
                axes, (dvec3){1.3 * (corners[i][0] - 0.5), 1.3 * (corners[i][1] - 0.5), 1});
            put_floats(positions[6 * card + i], point);
            put_floats(normals[6 * card + i], dvec3_unit(point));
            uvs[6 * card + i][0] = (float)corners[i][0];
            uvs[6 * card + i][1] = (float)corners[i][1];
        }
    }
    wold_mesh_desc desc = wold_mesh_defaults();
    desc.positions_m = positions[0];
    desc.normals = normals[0];
    desc.uv0 = uvs[0];
    desc.vertex_count = CARDS * 6;
    wold_mesh mesh;
    assert_ok(wold_mesh_create(l->s->renderer, &desc, &mesh));
    return mesh;
}

typedef struct appearance {
    double pixels, nits, ground_nits;
} appearance;

static appearance appearance_of(land *l, bool as_impostors)
{
    l->landscape.impostor_px = as_impostors ? wold_landscape_defaults().impostor_px : 0;
    stage_frame frame = land_draw(l, STILL);
    assert_int_equal(frame.stats.impostors > 0, as_impostors);
    assert_int_equal(frame.stats.visible_instances > 0, !as_impostors);
    mean plants = {0}, ground = {0};
    for (size_t pixel = 0; pixel < frame.pixel_count; pixel++)
        if (frame.id[pixel])
            mean_add(frame.id[pixel] == PLANT_ID ? &plants : &ground, nits_at(&frame, pixel));
    stage_frame_free(&frame);
    assert_true(plants.count > 500);
    return (appearance){plants.count, mean_of(plants), mean_of(ground)};
}

static void compare_impostors(land *l)
{
    const appearance mesh = appearance_of(l, false), flat = appearance_of(l, true);
    diorama_record(l->d, "coverage", fabs(flat.pixels / mesh.pixels - 1), 0.1);
    diorama_record(l->d, l->d->shadows.enabled ? "brightness with shadows" : "brightness",
                   fabs(flat.nits / mesh.nits - 1), 0.1);
    diorama_record(l->d, "the brightness of the ground among them",
                   fabs(flat.ground_nits / mesh.ground_nits - 1), 0.1);
}

/* A grove of plants that are about `size_m` across and 20 pixels, and then a wood of 5 pixels. */
static void check_impostors(land *l, const wold_plant_part *parts, uint32_t count, double size_m)
{
    land_shape(l, (grid){65, 65, size_m, size_m}, level_ground);
    wold_scatter_desc desc = scatter_of(parts, count, (float)(0.25 / (size_m * size_m)));
    desc.variation = 0.3F;
    set_area(&desc, 4 * size_m);
    wold_scatter grove;
    assert_ok(wold_scatter_create(l->s->scene, &desc, &grove));
    stage_resize(l->s, 161, 121);
    stage_uniform_sky(l->s, 5);
    l->d->camera.fov_y_deg = 20;
    const double elevations_deg[] = {4, 33, 80}, suns_deg[][2] = {{10, 35}, {100, 20}, {170, 40}};
    for (int i = 0; i < 18; i++) {
        const double azimuth_deg = 47.0 * i, *sun_deg = suns_deg[i / 3 % 3];
        l->d->shadows.enabled = i >= 9;
        diorama_case(l->d, "from %g degrees up, with the sun %g degrees round, shadows %d",
                     elevations_deg[i % 3], sun_deg[0], i >= 9);
        diorama_look(
            l->d, dvec3_scale(direction_towards(azimuth_deg, elevations_deg[i % 3]), 20 * size_m),
            (dvec3){0});
        diorama_light(l->d, 0, sun_from(azimuth_deg + sun_deg[0], sun_deg[1]));
        compare_impostors(l);
    }

    diorama_case(l->d, "a distant wood");
    /* Or its meshes would not shade themselves. */
    l->d->shadows.distance_m = (float)(100 * size_m);
    assert_ok(wold_scatter_destroy(l->s->scene, grove));
    set_area(&desc, 14 * size_m);
    assert_ok(wold_scatter_create(l->s->scene, &desc, NULL));
    diorama_look(l->d, dvec3_scale(direction_towards(20, 25), 75 * size_m), (dvec3){0});
    diorama_light(l->d, 0, sun_from(110, 35));
    compare_impostors(l);
}

static void impostors_match_a_leafy_tree(void **state)
{
    land *l = *state;
    const wold_plant_part parts[] = {
        part_of(l->d->cube, stage_material(l->s, stage_chalk(0.15F)), (dvec3){0, 2.5, 0},
                (dvec3){0.5, 5, 0.5}),
        part_of(crown(l), leaves(l), (dvec3){0.4, 6, 0}, (dvec3){1, 1, 1})};
    check_impostors(l, parts, 2, 8);
}

static void impostors_match_a_rock(void **state)
{
    land *l = *state;
    wold_material_desc granite = wold_material_defaults();
    put_floats(granite.base_color, (dvec3){0.35, 0.3, 0.28});
    const wold_material material = stage_material(l->s, granite);
    const wold_plant_part parts[] = {
        part_of(l->d->ball, material, (dvec3){0, 0.3, 0}, (dvec3){2, 1.2, 1.3}),
        part_of(l->d->cube, material, (dvec3){0.4, 0.4, 0.2}, (dvec3){0.8, 1.2, 0.9})};
    check_impostors(l, parts, 2, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        land_test(a_leaf_divides_light_between_its_sides),
        land_test(impostors_match_a_leafy_tree),
        land_test(impostors_match_a_rock),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
