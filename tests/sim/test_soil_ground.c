/* What contacts leave in the ground, and what the ground is before they come. */
#include "soil_rig.h"

enum {
    SIDE = 240 /* cells of a survey, which is centred on the origin */
};

typedef struct survey {
    double rut_m3, berm_m3;
    double berm_z_m;      /* the mean */
    double steepest_berm; /* between two cells above the base */
} survey;

static survey survey_of(const soil_rig *rig)
{
    float *y_m = test_malloc(sizeof(float[SIDE * SIDE]));
    assert_ok(wold_soil_read_heights(rig->soil, (double[]){-6, -6}, 0.05, SIDE, SIDE, y_m));
    survey found = {0};
    for (int i = 0; i < SIDE * (SIDE - 1); i++) {
        const int row = i / SIDE;
        found.rut_m3 -= fmin(y_m[i], 0) * 0.0025;
        found.berm_m3 += fmax(y_m[i], 0) * 0.0025;
        found.berm_z_m += fmax(y_m[i], 0) * 0.0025 * (row * 0.05 - 6);
        for (int next = i + 1; next <= i + SIDE; next += SIDE - 1)
            if (y_m[i] > 0 && y_m[next] > 0)
                found.steepest_berm = fmax(found.steepest_berm, fabsf(y_m[i] - y_m[next]) / 0.05);
    }
    found.berm_z_m /= found.berm_m3;
    test_free(y_m);
    return found;
}

static double net_m3(survey found)
{
    return found.rut_m3 - found.berm_m3;
}

static void berms_hold_the_ruts_volume_less_the_compaction(void **state)
{
    (void)state;
    for (int kind = 0; kind <= WOLD_SOIL_MUD; kind++) {
        soil_rig rig = soil_rig_of((wold_soil_kind)kind, kind >= WOLD_SOIL_SNOW ? 4000 : 12000);
        soil_rig_place(&rig, 1, 4, 15);
        soil_rig_roll(&rig, 8, 3, 0);
        soil_rig_rest(&rig, 5);
        const survey found = survey_of(&rig);
        const double share = found.berm_m3 / found.rut_m3;
        print_message("soil %d: berms are %.3f of the rut, with a compaction of %.2f\n", kind,
                      share, rig.material.compaction);
        assert_near(share, 1 - rig.material.compaction, 0.05);
        wold_soil_destroy(rig.soil);
    }
}

static void heaps_slump_to_the_angle_of_repose(void **state)
{
    (void)state;
    for (int i = 0; i < 2; i++) {
        wold_soil_material material = wold_soil_material_defaults(WOLD_SOIL_MUD);
        material.repose_deg = i ? 20 : 35;
        wold_soil_desc desc = wold_soil_defaults();
        desc.material = &material;
        soil_rig rig = soil_rig_on(desc, 2e5F);
        soil_rig_make_box(&rig, 2, 1, 2);
        soil_rig_step(&rig, 1);
        const survey heaped = survey_of(&rig);
        soil_rig_rest(&rig, 40);
        const survey settled = survey_of(&rig);
        const double repose = tan(material.repose_deg * STAGE_PI / 180);
        assert_true(heaped.steepest_berm > 1.5 * repose);
        assert_near(settled.steepest_berm, repose,
                    0.025); /* a millimetre over a cell is let stand */
        assert_share(net_m3(settled), net_m3(heaped), 1e-5);
        assert_int_equal(soil_rig_info(&rig).active_blocks, 0);
        wold_soil_destroy(rig.soil);
    }
}

static void a_spinning_wheel_digs_in_and_throws_the_soil_behind_it(void **state)
{
    (void)state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 12000);
    soil_rig_step(&rig, 60);
    const double resting_m = rig.reaction.sinkage_m;
    const survey before = survey_of(&rig);
    assert_true(rig.reaction.dug_m3 == 0);
    rig.contact.spin_rad_per_s = -10;
    double dug_m3 = 0;
    for (int step = 0; step < 240; step++) {
        soil_rig_step(&rig, 1);
        dug_m3 += rig.reaction.dug_m3;
    }
    assert_near(rig.reaction.slip, 1, 1e-6);
    assert_true(rig.reaction.sinkage_m > resting_m + 0.05);
    const survey after = survey_of(&rig);
    assert_share(after.rut_m3 - before.rut_m3, dug_m3, 0.1);
    assert_share(after.berm_m3 - before.berm_m3, dug_m3, 0.1);
    assert_true(after.berm_z_m > 0.4);

    rig.contact.spin_rad_per_s = -100;
    soil_rig_step(&rig, 1200);
    assert_near(soil_rig_depth(&rig, 0, 0), rig.material.depth_m, 1e-3);
    wold_soil_destroy(rig.soil);
}

static void a_box_drags_and_ploughs(void **state)
{
    (void)state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_MUD, 0);
    soil_rig_make_box(&rig, 1, 0.6F, 1.5F);
    soil_rig_place(&rig, 0, 2, 0);
    rig.contact.transform.position_m[1] = 0.32;
    soil_rig_roll(&rig, 0.5, 1, 0);
    assert_true(rig.reaction.area_m2 == 0 && soil_rig_info(&rig).active_bytes == 0);
    rig.contact.transform.position_m[1] = 0.1;
    soil_rig_roll(&rig, 3.5, 1, 0);
    const wold_reaction *got = &rig.reaction;
    assert_true(got->force_n[1] > 20000);
    assert_share(got->shear_n[2], got->grip_n, 0.02);
    assert_true(got->force_n[2] > got->grip_n + 3000);
    assert_near(soil_rig_depth(&rig, 0, 0), 0.2 - got->give_m, 0.03);
    assert_true(soil_rig_depth(&rig, 0, -2.95) < -0.05 && soil_rig_depth(&rig, 0.75, 0) < -0.02);
    wold_soil_destroy(rig.soil);
}

static void ruts_are_continuous_at_speed(void **state)
{
    (void)state;
    for (int i = 0; i < 3; i++) {
        soil_rig rig = soil_rig_of(WOLD_SOIL_CLAY, 12000);
        if (i == 2)
            soil_rig_make_box(&rig, 0.6F, 0.2F, 0.15F);
        soil_rig_place(&rig, 0, 0, 30);
        const double way[2] = {i == 1 ? cos(STAGE_PI / 6) : -0.5,
                               i == 1 ? -0.5 : -cos(STAGE_PI / 6)};
        soil_rig_set_speed(&rig, i == 1 ? 0 : 25, 0);
        rig.contact.velocity_m_per_s[0] = (float)(25 * way[0]);
        rig.contact.velocity_m_per_s[2] = (float)(25 * way[1]);
        soil_rig_step(&rig, 60);
        const double depth_m = soil_rig_depth(&rig, 10 * way[0], 10 * way[1]);
        assert_true(depth_m > 0.015);
        for (int k = 200; k < 1100; k++)
            assert_near(soil_rig_depth(&rig, 0.01 * k * way[0], 0.01 * k * way[1]), depth_m,
                        i ? 0.004 : 0.001);
        wold_soil_destroy(rig.soil);
    }
}

/* Berms are lumpy by their place in the world, so only the rut's floor is the same everywhere. */
static void a_rut_is_the_same_across_blocks_and_far_from_the_origin(void **state)
{
    (void)state;
    const double places_m[][2] = {{8, 8}, {0, 0}, {-16, -32}, {1e6, -1e6}, {-1e9 + 16, 1e9 - 16}};
    double first_m[40];
    for (int i = 0; i < 5; i++) {
        const double x_m = places_m[i][0];
        const double z_m = places_m[i][1];
        soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 12000);
        soil_rig_place(&rig, x_m + 2, z_m + 2, 45);
        soil_rig_roll(&rig, 5.5, 4, 0);
        for (int k = 0; k < 40; k++) {
            const double depth_m =
                soil_rig_depth(&rig, x_m + 0.03 * (k - 20), z_m + 0.03 * (k - 21));
            if (i == 0)
                first_m[k] = depth_m;
            assert_near(depth_m, first_m[k], 1e-4);
            assert_share(depth_m + 0.003, 0.0478, 0.05); /* the integral, with the rebound */
        }
        const wold_soil_info info = soil_rig_info(&rig);
        assert_int_equal(info.active_blocks, i ? 4 : 1);
        assert_near(info.touched_m[0], x_m - 2.4, 0.81);
        assert_near(info.touched_m[3], z_m + 2.4, 0.81);
        wold_soil_destroy(rig.soil);
    }
}

static void the_base_is_the_heightfields_triangles(void **state)
{
    (void)state;
    wold_heightfield *field = soil_rig_hills();
    wold_soil_material rock = wold_soil_material_defaults(WOLD_SOIL_CLAY);
    rock.depth_m = 0;
    wold_soil_desc desc = wold_soil_defaults();
    desc.heightfield = field;
    desc.material = &rock;
    soil_rig rig = soil_rig_on(desc, 0.01F);
    /* A needle on one cell, at the grid's rim too. */
    soil_rig_make_box(&rig, 0.01F, 1, 0.01F);
    for (int i = 0; i < 300; i++) {
        const double x_m = i < 290 ? (i * 7919 % 12000 - 6000) * 0.05 : 332.75;
        const double z_m = (i * 104729 % 20000 - 10000) * 0.05;
        double y_m = 0;
        assert_true(wold_heightfield_height(field, x_m, z_m, &y_m));
        soil_rig_place(&rig, x_m, z_m, 0);
        soil_rig_step(&rig, 1);
        assert_near(rig.reaction.center_y_m - 0.5, y_m, 3e-5);
        assert_true(soil_rig_sample(&rig, x_m, z_m).y_m == y_m);
    }
    wold_soil_destroy(rig.soil);
    wold_heightfield_destroy(field);
}

static void nothing_bears_past_the_edge_of_the_ground(void **state)
{
    (void)state;
    wold_heightfield *field = soil_rig_slope(0, 0);
    wold_soil_desc desc = wold_soil_defaults();
    desc.heightfield = field;
    desc.wetness = 0.8F;
    for (int loaded = 0; loaded < 2; loaded++) {
        soil_rig rig = soil_rig_on(desc, loaded ? 8000 : 0);
        rig.contact.transform.position_m[1] = 0.4;
        soil_rig_place(&rig, 0, -126, 10);
        for (int step = 0; step < 200; step++) {
            soil_rig_roll(&rig, 0.025, 3, 0.5);
            assert_true(isfinite(rig.reaction.force_n[2] + rig.reaction.torque_n_m[0] +
                                 rig.reaction.point_m[1] + rig.reaction.water_depth_m));
        }
        assert_true(rig.reaction.area_m2 == 0 && rig.reaction.force_n[1] == 0);
        assert_true(rig.reaction.center_y_m == 0.4);
        wold_soil_sample sample = wold_soil_sample_defaults();
        assert_false(wold_soil_sample_at(rig.soil, 0, -128.1, &sample));
        float y_m[2];
        assert_ok(wold_soil_read_heights(rig.soil, (double[]){-0.2, -129}, 2, 1, 2, y_m));
        assert_true(isnan(y_m[0]) && y_m[1] < -0.05);
        wold_soil_destroy(rig.soil);
    }
    wold_heightfield_destroy(field);
}

static void a_light_pass_flattens_grass_and_a_wet_one_kills_it(void **state)
{
    (void)state;
    for (int wet = 0; wet < 2; wet++) {
        wold_soil_desc desc = wold_soil_defaults();
        desc.wetness = wet ? 0.8F : 0;
        soil_rig rig = soil_rig_on(desc, 6000);
        soil_rig_roll(&rig, 3, 2, 0.02);
        const float churn = 255 * soil_rig_sample(&rig, 0, -1.5).churn;
        assert_true(wet ? churn == 255 : churn > 60 && churn < 110);
        assert_true(soil_rig_sample(&rig, 0.3, -1.5).churn > 0.1);
        assert_true(soil_rig_sample(&rig, 1.2, -1.5).churn == 0);
        wold_soil_destroy(rig.soil);
    }
}

static double table_depth_m(float wetness, float slope)
{
    wold_heightfield *field = soil_rig_slope(slope, 0);
    wold_soil_desc desc = wold_soil_defaults();
    desc.heightfield = field;
    desc.wetness = wetness;
    const soil_rig rig = soil_rig_on(desc, 0);
    const wold_soil_sample sample = soil_rig_sample(&rig, 5, 5);
    assert_near(sample.normal[0], -slope / hypot(1, slope), 1e-6);
    wold_soil_destroy(rig.soil);
    wold_heightfield_destroy(field);
    return sample.base_y_m - sample.water_y_m;
}

static void the_water_table_sinks_with_dryness_and_slope(void **state)
{
    (void)state;
    assert_near(table_depth_m(1, 0), 0.06, 1e-3);
    assert_near(table_depth_m(0.5F, 0), 0.25, 1e-3);
    assert_true(table_depth_m(0.06F, 0) > 2 && isnan(table_depth_m(0, 0)));
    assert_true(table_depth_m(1, 0.01F) < 0.08 && table_depth_m(1, 0.1F) > 0.6);

    wold_soil_desc desc = wold_soil_defaults();
    desc.wetness = 1;
    soil_rig rig = soil_rig_on(desc, 8000);
    soil_rig_roll(&rig, 2, 2, 0);
    assert_near(rig.reaction.water_depth_m, -0.06 - rig.reaction.point_m[1], 1e-4);
    wold_soil_destroy(rig.soil);
}

static void patches_have_ragged_edges_and_ponds(void **state)
{
    (void)state;
    const wold_soil_material snow = wold_soil_material_defaults(WOLD_SOIL_SNOW);
    wold_soil_patch_desc patches[2] = {wold_soil_patch_defaults(), wold_soil_patch_defaults()};
    patches[0].size_m[0] = 100;
    patches[0].rotation_deg = 90;
    patches[0].wetness = 0.6F;
    patches[0].material = &snow;
    patches[1].center_m[1] = 40;
    patches[1].water_y_m = 0.3;
    wold_soil_desc desc = wold_soil_defaults();
    desc.patches = patches;
    desc.patch_count = 2;
    soil_rig rig = soil_rig_on(desc, 1000);
    float least = 1;
    float most = 0;
    for (int z_m = -48; z_m < 30; z_m++) {
        const wold_soil_sample inside = soil_rig_sample(&rig, 4.9, z_m);
        assert_true(inside.wetness == 0.6F && inside.color[2] > 0.89F);
        assert_true(soil_rig_sample(&rig, 8.7, z_m).wetness == 0);
        least = fminf(least, soil_rig_sample(&rig, 6.8, z_m).wetness);
        most = fmaxf(most, soil_rig_sample(&rig, 6.8, z_m).wetness);
    }
    assert_true(least < 0.1F && most > 0.5F);
    const wold_soil_sample pond = soil_rig_sample(&rig, 0, 40);
    assert_true(pond.water_y_m == 0.3 && pond.wetness == 1 && pond.color[2] > 0.89F);
    soil_rig_place(&rig, 0, 40, 0);
    soil_rig_step(&rig, 1);
    assert_near(rig.reaction.water_depth_m, 0.3 - rig.reaction.point_m[1], 1e-5);
    wold_soil_destroy(rig.soil);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(berms_hold_the_ruts_volume_less_the_compaction),
        cmocka_unit_test(heaps_slump_to_the_angle_of_repose),
        cmocka_unit_test(a_spinning_wheel_digs_in_and_throws_the_soil_behind_it),
        cmocka_unit_test(a_box_drags_and_ploughs),
        cmocka_unit_test(ruts_are_continuous_at_speed),
        cmocka_unit_test(a_rut_is_the_same_across_blocks_and_far_from_the_origin),
        cmocka_unit_test(the_base_is_the_heightfields_triangles),
        cmocka_unit_test(nothing_bears_past_the_edge_of_the_ground),
        cmocka_unit_test(a_light_pass_flattens_grass_and_a_wet_one_kills_it),
        cmocka_unit_test(the_water_table_sinks_with_dryness_and_slope),
        cmocka_unit_test(patches_have_ragged_edges_and_ponds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
