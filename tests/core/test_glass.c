/* Glass against Fresnel, Snell, Beer and conservation of energy; and with all that is around it. */
#include "furnace.h"

static wold_material_desc clear_glass(void)
{
    wold_material_desc desc = wold_material_defaults();
    desc.transmission = 1;
    desc.roughness = 0;
    desc.specular_antialiasing = false;
    return desc;
}

/* It reflects nothing. */
static wold_material_desc ideal_glass(float roughness)
{
    wold_material_desc desc = clear_glass();
    desc.specular = 0;
    desc.roughness = roughness;
    return desc;
}

static wold_instance add_sheet(stage *s, wold_material_desc desc, float side_m, stage_point place)
{
    return stage_add(s, stage_plane(s, side_m), stage_material(s, desc), place);
}

/* A floor that glows east of x = 0, seen from above at 10 pixels a metre. */
static void add_edge(stage *s)
{
    add_sheet(s, stage_glow(100, 100, 100), 20, (stage_point){10, 0, 0});
    stage_resize(s, 100, 100);
    stage_look_down(s, 10);
}

static double drawn_at(stage *s, uint32_t x, uint32_t y, int channel)
{
    stage_frame frame = stage_draw(s, 0);
    const double value = stage_radiance_at(&frame, x, y)[channel];
    stage_frame_free(&frame);
    return value;
}

/* Where that edge is seen in the middle row, and the standard deviation of its blur. */
static void measure_edge(stage *s, double *place_px, double *deviation_px)
{
    stage_frame frame = stage_draw(s, 0);
    double moments[3] = {0};
    for (uint32_t x = 1; x < frame.width; x++) {
        const double rise =
            stage_radiance_at(&frame, x, 50)[0] - stage_radiance_at(&frame, x - 1, 50)[0];
        for (int i = 0; i < 3; i++)
            moments[i] += rise * pow(x, i);
    }
    stage_frame_free(&frame);
    *place_px = moments[1] / moments[0];
    *deviation_px = sqrt(fmax(moments[2] / moments[0] - *place_px * *place_px, 0));
}

static void a_pane_passes_what_it_does_not_reflect_in_its_own_colour(void **state)
{
    stage *s = *state;
    add_edge(s);
    wold_material_desc tinted = clear_glass();
    tinted.base_color[1] = 0.5F;
    tinted.base_color[3] = 0.1F; /* which its alpha mode ignores */
    tinted.transmission_map =
        wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, 1, 1, (const uint8_t[]){204, 0, 0, 0}));
    add_sheet(s, tinted, 6, (stage_point){0, 1, 0});
    assert_share(drawn_at(s, 60, 50, 0), 100 * 0.8 * 0.96, 0.001);
    assert_share(drawn_at(s, 60, 50, 1), 100 * 0.8 * 0.96 * 0.5, 0.001);
    assert_near(drawn_at(s, 49, 50, 0), 0, 0);
}

static void alpha_cuts_glass_out_or_fades_it(void **state)
{
    stage *s = *state;
    add_edge(s);
    wold_material_desc dark = ideal_glass(0);
    dark.base_color[0] = 0.2F;
    dark.base_color[3] = 0.25F;
    dark.alpha_mode = WOLD_ALPHA_BLEND;
    add_sheet(s, dark, 1, (stage_point){1, 1, 0});
    dark.alpha_mode = WOLD_ALPHA_MASK;
    add_sheet(s, dark, 1, (stage_point){2.5, 1, 0});
    dark.alpha_cutoff = 0.2F;
    add_sheet(s, dark, 1, (stage_point){4, 1, 0});
    assert_share(drawn_at(s, 60, 50, 0), 75 + 0.25 * 20, 0.001);
    assert_share(drawn_at(s, 75, 50, 0), 100, 0.001);
    assert_share(drawn_at(s, 90, 50, 0), 20, 0.001);
}

static void a_solid_absorbs_by_its_thickness_in_the_world(void **state)
{
    stage *s = *state;
    add_edge(s);
    wold_material_desc amber = ideal_glass(0);
    amber.double_sided = true; /* which must not make it count twice */
    amber.thickness_m = 2;
    amber.thickness_map =
        wold_map_of(stage_texture(s, WOLD_TEXTURE_LINEAR8, 1, 1, (const uint8_t[]){0, 102, 0, 0}));
    amber.attenuation_color[2] = 0.5F;
    amber.attenuation_distance_m = 1.5F;
    wold_instance_desc slab =
        stage_instance(stage_box(s, 1), stage_material(s, amber), (stage_point){2, 4, 0});
    slab.transform.basis[4] = 3;
    assert_ok(wold_instance_create(s->scene, &slab, NULL));
    assert_share(drawn_at(s, 70, 50, 0), 100, 0.001);
    assert_share(drawn_at(s, 70, 50, 2), 100 * pow(0.5, 2 * 0.4 * 3 / 1.5), 0.001);
}

static void a_tilted_solid_shifts_the_view_by_snells_law(void **state)
{
    stage *s = *state;
    add_edge(s);
    const double tilt = 0.7;
    wold_material_desc solid = ideal_glass(0);
    solid.thickness_m = 4;
    const wold_material material = stage_material(s, solid);
    wold_instance_desc face = stage_instance(stage_plane(s, 20), material, (stage_point){0, 20, 0});
    face.transform.basis[0] = face.transform.basis[4] = (float)cos(tilt);
    face.transform.basis[1] = (float)-sin(tilt);
    face.transform.basis[3] = (float)sin(tilt);
    assert_ok(wold_instance_create(s->scene, &face, NULL));
    for (int step = 0; step < 4; step++) {
        solid.ior = 1 + 0.45F * (float)step;
        assert_ok(wold_material_set(s->renderer, material, &solid));
        double place_px = 0;
        double deviation_px = 0;
        measure_edge(s, &place_px, &deviation_px);
        assert_near(place_px, 50 + 10 * 4 * sin(tilt - asin(sin(tilt) / solid.ior)), 0.05);
    }
}

static void blur_grows_with_roughness_and_the_index_of_refraction(void **state)
{
    static const float cases[][2] = {
        {1, 1}, {0.45F, 1.5F}, {0.5F, 1.33F}, {0.4F, 2.4F}, {0.7F, 1.5F}};
    stage *s = *state;
    add_edge(s);
    const wold_material material = stage_material(s, clear_glass());
    stage_add(s, stage_plane(s, 20), material, (stage_point){0, 1, 0});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        wold_material_desc frosted = ideal_glass(cases[i][0]);
        frosted.ior = cases[i][1];
        assert_ok(wold_material_set(s->renderer, material, &frosted));
        double place_px = 0;
        double deviation_px = 0;
        measure_edge(s, &place_px, &deviation_px);
        const double expected_px = 0.175 * pow(frosted.roughness, 2) * (frosted.ior - 1) * 100;
        print_message("a blur of %.2f pixels, for %.2f\n", deviation_px, expected_px);
        assert_near(place_px, 50, 0.1);
        assert_near(deviation_px, expected_px, 0.15 * expected_px + 0.01);
    }
}

/* A narrow lobe would fall between the lamps; and without shadows, they would light a far wall as
 * if the near one took nothing. */
static wold_material_desc any_white_glass(stage *s, uint32_t layers, bool among_lamps)
{
    wold_material_desc desc = clear_glass();
    desc.roughness = (float)fmax(stage_random(s, -0.2, 1), among_lamps ? 0.5 : 0);
    desc.transmission = (float)fmin(stage_random(s, 0.2, 2), 1);
    desc.metallic = (float)fmax(stage_random(s, -2, 1), 0);
    desc.ior = (float)stage_random(s, among_lamps ? 1.5 : 1, 2.5);
    desc.thickness_m = (float)fmax(stage_random(s, -2, 2), 0);
    desc.double_sided = stage_random(s, 0, 1) < 0.5 && !among_lamps;
    furnace_add_layers(s, layers, among_lamps ? 0.5F : 0, &desc);
    return desc;
}

/* The least and the most that a ball gives back, in the middle `side_px` of the picture, under each
 * mixture of layers in turn. A film takes some colours away, so it counts for the most alone. */
static void run_furnace(stage *s, int count, bool among_lamps, uint32_t side_px, double range[2])
{
    const wold_material material = stage_material(s, clear_glass());
    stage_add(s, stage_sphere(s, 1), material, (stage_point){0});
    stage_resize(s, 16, 16);
    stage_look_down(s, 2.2F);
    s->quality.lod = false; /* a simplified ball has folds, which are a second wall */
    range[0] = HUGE_VAL;
    range[1] = 0;
    for (int round = 0; round < count; round++) {
        const wold_material_desc desc =
            any_white_glass(s, (uint32_t)round % FURNACE_MIXES, among_lamps);
        assert_ok(wold_material_set(s->renderer, material, &desc));
        stage_frame frame = stage_draw(s, 0);
        const uint32_t first = 8 - side_px / 2;
        for (uint32_t i = 0; i < side_px * side_px; i++) {
            const float *nits = stage_radiance_at(&frame, first + i % side_px, first + i / side_px);
            for (int channel = 0; channel < 3; channel++) {
                if (desc.iridescence == 0)
                    range[0] = fmin(range[0], nits[channel] / 100);
                range[1] = fmax(range[1], nits[channel] / 100);
            }
        }
        stage_frame_free(&frame);
    }
    print_message("it gives back from %.4f to %.4f\n", range[0], range[1]);
}

static void white_glass_vanishes_in_uniform_light(void **state)
{
    double range[2];
    stage_uniform_sky(*state, 100);
    run_furnace(*state, 48, false, 16, range);
    assert_near(range[0], 1, 0.001);
    assert_near(range[1], 1, 0.001);
}

static void frosted_glass_among_lamps_gives_back_no_more_than_it_gets(void **state)
{
    stage *s = *state;
    furnace_of_lamps(s, 3000, 100);
    wold_material_desc frosted = clear_glass();
    frosted.roughness = 0.6F;
    const wold_instance pane = add_sheet(s, frosted, 2, (stage_point){0});
    stage_resize(s, 16, 16);
    stage_look_down(s, 2);
    assert_near(drawn_at(s, 8, 8, 0), 97.5, 2.5);
    const wold_instance second = add_sheet(s, ideal_glass(0.6F), 2, (stage_point){0, -1, 0});
    assert_near(drawn_at(s, 8, 8, 0), 97.5, 2.5);
    assert_ok(wold_instance_destroy(s->scene, pane));
    assert_ok(wold_instance_destroy(s->scene, second));

    double range[2];
    run_furnace(s, 16, true, 10, range);
    assert_true(range[1] < 1.02);
}

static void fog_before_and_behind_glass_counts_once(void **state)
{
    stage *s = *state;
    stage_uniform_sky(s, 40);
    add_sheet(s, stage_glow(100, 100, 100), 100, (stage_point){0});
    stage_resize(s, 15, 15);
    stage_look(s, (stage_point){0, 10, 0.01}, (stage_point){0});
    wold_fog_desc fog = wold_fog_defaults();
    fog.extinction_per_m = 0.1F;
    assert_ok(wold_scene_set_fog(s->scene, &fog));
    const double without = stage_middle_radiance(s, 0);

    wold_material_desc tinted = ideal_glass(0);
    tinted.base_color[1] = 0;
    tinted.base_color[2] = 0.5F;
    const wold_instance pane = add_sheet(s, tinted, 100, (stage_point){0, 5, 0});
    stage_frame through = stage_draw(s, 1);
    assert_ok(wold_instance_destroy(s->scene, pane));
    add_sheet(s, stage_chalk(0), 100, (stage_point){0, 5, 0});
    const double before = stage_middle_radiance(s, 0);
    assert_true(before > 5);

    const float *nits = stage_radiance_at(&through, 7, 7);
    assert_share(nits[0], without, 0.002);
    assert_share(nits[1], before, 0.005);
    assert_share(nits[2], (without + before) / 2, 0.005);
    stage_frame_free(&through);
}

static wold_material_desc smoke(void)
{
    wold_material_desc desc = stage_glow(20, 20, 20);
    desc.alpha_mode = WOLD_ALPHA_BLEND;
    desc.base_color[3] = 0.5F;
    return desc;
}

static void smoke_shows_through_many_panes_and_before_them(void **state)
{
    stage *s = *state;
    add_edge(s);
    add_sheet(s, smoke(), 8, (stage_point){0, 1, 0});
    for (int i = 0; i < 4; i++)
        add_sheet(s, clear_glass(), 8, (stage_point){0, 2 + i, 0});
    add_sheet(s, smoke(), 8, (stage_point){0, 7, 0});
    assert_share(drawn_at(s, 60, 50, 0), 10 + 0.5 * pow(0.96, 4) * (10 + 50), 0.002);
}

static void frosted_glass_blurs_the_smoke_and_the_glass_behind_it(void **state)
{
    stage *s = *state;
    stage_resize(s, 100, 100);
    stage_look_down(s, 10);
    add_sheet(s, smoke(), 20, (stage_point){10, 1, 0});
    add_sheet(s, ideal_glass(0.5F), 20, (stage_point){0, 3, 0});
    double place_px = 0;
    double deviation_px = 0;
    measure_edge(s, &place_px, &deviation_px);
    assert_share(deviation_px, 0.175 * 0.25 * 0.5 * 100, 0.15);
    assert_share(drawn_at(s, 95, 50, 0), 10, 0.001);

    wold_material_desc red = ideal_glass(0);
    red.base_color[1] = 0.25F;
    add_sheet(s, stage_glow(100, 100, 100), 20, (stage_point){0});
    add_sheet(s, red, 20, (stage_point){0, 2, 0});
    assert_share(drawn_at(s, 5, 50, 1), 25, 0.001);
}

static void what_is_before_glass_is_not_seen_in_it(void **state)
{
    stage *s = *state;
    add_edge(s);
    wold_material_desc frosted = ideal_glass(0.6F);
    frosted.thickness_m = 3;
    stage_add(s, stage_sphere(s, 3), stage_material(s, frosted), (stage_point){0, 4, 0});
    add_sheet(s, stage_glow(0, 1e4F, 0), 2, (stage_point){0, 10, 0});
    stage_frame frame = stage_draw(s, 0);
    for (size_t i = 0; i < frame.pixel_count; i++)
        if (frame.depth[i] > 45)
            assert_near(frame.radiance[3 * i + 1], frame.radiance[3 * i], 0.01);
    stage_frame_free(&frame);
}

static bool has_glass_passes(stage *s)
{
    stage_frame frame = stage_draw(s, 0);
    bool found = false;
    for (uint32_t i = 0; i < frame.stats.pass_count; i++)
        found |= strncmp(frame.stats.passes[i].name, "glass", 5) == 0;
    stage_frame_free(&frame);
    return found;
}

static void nothing_is_built_for_glass_out_of_view(void **state)
{
    stage *s = *state;
    add_edge(s);
    add_sheet(s, smoke(), 2, (stage_point){0, 1, 0});
    add_sheet(s, clear_glass(), 2, (stage_point){9, 1, 0});
    assert_false(has_glass_passes(s));
    stage_look_down(s, 20);
    assert_true(has_glass_passes(s));
}

/* A pane that fills the view first leaves red all over the copy. */
static void the_picture_is_copied_only_around_glass(void **state)
{
    stage *s = *state;
    stage_resize(s, 96, 96);
    stage_look_down(s, 10);
    wold_debug_desc debug = wold_debug_defaults();
    debug.view = WOLD_DEBUG_IMAGE;
    debug.image = "glass.sharp";
    assert_ok(wold_view_set_debug(s->view, &debug));
    add_sheet(s, stage_glow(100, 0, 0), 20, (stage_point){0});
    add_sheet(s, clear_glass(), 1, (stage_point){2, 2, 0});
    const wold_instance wide = add_sheet(s, clear_glass(), 20, (stage_point){0, 3, 0});
    assert_true(has_glass_passes(s));
    assert_ok(wold_instance_destroy(s->scene, wide));
    add_sheet(s, stage_glow(0, 100, 0), 20, (stage_point){0, 1, 0});
    stage_frame frame = stage_draw(s, 0);
    size_t copied = 0;
    for (size_t i = 0; i < frame.pixel_count; i++)
        copied += frame.color[4 * i + 1] > frame.color[4 * i] + 20;
    stage_frame_free(&frame);
    /* The pane is 10 pixels wide. Each side has a margin of 5, and up to a tile of 4. */
    assert_in_range(copied, 20 * 20, 28 * 28);
}

/* A pane behind the floor has the whole picture built, and shows nothing. Before each pair of
 * frames it fills the images with another colour, which a stray read would find. */
static void building_only_part_of_the_picture_changes_nothing(void **state)
{
    stage *s = *state;
    stage_resize(s, 192, 108);
    wold_material_desc floor = stage_glow(100, 100, 100);
    floor.emissive_map =
        wold_map_of(stage_texture(s, WOLD_TEXTURE_SRGB8, 2, 1, "\xff\x20\x20\xff\x20\x20\xff\xff"));
    floor.emissive_map.scale[0] = 60;
    const wold_material floor_material = stage_material(s, floor);
    const wold_material_desc other = stage_glow(0, 1e4F, 0);
    stage_add(s, stage_plane(s, 200), floor_material, (stage_point){0});
    stage_look(s, (stage_point){0, 20, 3}, (stage_point){0});
    const wold_material material = stage_material(s, clear_glass());
    const wold_instance_desc hidden = stage_instance(
        stage_plane(s, 100), stage_material(s, ideal_glass(1)), (stage_point){0, -1, 0});
    wold_instance_desc desc = stage_instance(stage_box(s, 2), material, (stage_point){0});
    for (int round = 0; round < 10; round++) {
        wold_material_desc glass = ideal_glass((float)fmax(stage_random(s, -0.1, 0.45), 0));
        glass.thickness_m = (float)fmax(stage_random(s, -3, 8), 0);
        assert_ok(wold_material_set(s->renderer, material, &glass));
        desc.transform.position_m[0] = stage_random(s, -12, 12);
        desc.transform.position_m[1] = stage_random(s, 2, 8);
        desc.transform.position_m[2] = stage_random(s, -3, 3);
        wold_instance block;
        wold_instance pane;
        assert_ok(wold_instance_create(s->scene, &desc, &block));
        assert_ok(wold_instance_create(s->scene, &hidden, &pane));
        stage_frame whole = stage_draw(s, 0);
        assert_ok(wold_material_set(s->renderer, floor_material, &other));
        assert_true(has_glass_passes(s));
        assert_ok(wold_material_set(s->renderer, floor_material, &floor));
        assert_ok(wold_instance_destroy(s->scene, pane));
        stage_frame part = stage_draw(s, 0);
        assert_ok(wold_instance_destroy(s->scene, block));
        assert_int_equal(stage_differing_pixels(&whole, &part, 1e-4), 0);
        stage_frame_free(&whole);
        stage_frame_free(&part);
    }
}

static void glass_casts_a_shadow_where_it_stops_most_light(void **state)
{
    stage *s = *state;
    add_sheet(s, stage_chalk(1), 10, (stage_point){0});
    stage_resize(s, 50, 50);
    stage_look_down(s, 10);
    stage_sun(s, (stage_point){0, -1, 1}, (float)(STAGE_PI * sqrt(2)));
    wold_material_desc glass = clear_glass();
    const wold_material material = stage_material(s, glass);
    stage_add(s, stage_plane(s, 4), material, (stage_point){0, 5, -5});
    assert_near(drawn_at(s, 20, 25, 0), 1, 0.01);

    glass.transmission_map = wold_map_of(
        stage_texture(s, WOLD_TEXTURE_LINEAR8, 2, 1, (const uint8_t[]){0, 0, 0, 0, 255, 0, 0, 0}));
    assert_ok(wold_material_set(s->renderer, material, &glass));
    assert_near(drawn_at(s, 20, 25, 0), 0, 0.01);
    assert_near(drawn_at(s, 30, 25, 0), 1, 0.01);

    glass.base_color[1] = 0.1F;
    glass.base_color[3] = 0;
    assert_ok(wold_material_set(s->renderer, material, &glass));
    assert_near(drawn_at(s, 30, 25, 0), 0, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_pane_passes_what_it_does_not_reflect_in_its_own_colour),
        stage_test(alpha_cuts_glass_out_or_fades_it),
        stage_test(a_solid_absorbs_by_its_thickness_in_the_world),
        stage_test(a_tilted_solid_shifts_the_view_by_snells_law),
        stage_test(blur_grows_with_roughness_and_the_index_of_refraction),
        stage_test(white_glass_vanishes_in_uniform_light),
        stage_test(frosted_glass_among_lamps_gives_back_no_more_than_it_gets),
        stage_test(fog_before_and_behind_glass_counts_once),
        stage_test(smoke_shows_through_many_panes_and_before_them),
        stage_test(frosted_glass_blurs_the_smoke_and_the_glass_behind_it),
        stage_test(what_is_before_glass_is_not_seen_in_it),
        stage_test(nothing_is_built_for_glass_out_of_view),
        stage_test(the_picture_is_copied_only_around_glass),
        stage_test(building_only_part_of_the_picture_changes_nothing),
        stage_test(glass_casts_a_shadow_where_it_stops_most_light),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
