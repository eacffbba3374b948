/* Lumps, clods and spray, without a device. */
#include "sim/spoil_yard.h"

static double ground_y_m(yard *y, const wold_piece *piece)
{
    wold_soil_sample sample = wold_soil_sample_defaults();
    assert_true(wold_soil_sample_at(y->soil, piece->position_m[0], piece->position_m[2], &sample));
    return sample.y_m;
}

static double volume_m3(yard *y, wold_piece_kind kind)
{
    double sum = 0;
    for (uint32_t i = yard_read(y, kind); i-- > 0;)
        sum += 4 * STAGE_PI / 3 * pow(y->pieces[i].radius_m, 3);
    return sum;
}

/* It lets go at the bottom, once m (w^2 R + g) is more than the adhesion on its cross-section. */
static void assert_flung_off_as_predicted(float radius_m, float wetness, float adhesion_pa)
{
    wold_spoil_desc desc = wold_spoil_defaults();
    desc.adhesion_pa = adhesion_pa;
    yard *y = yard_create(WOLD_SOIL_CLAY, 0, NAN, &desc);
    y->keeps_soil = true;
    yard_add(y, WOLD_PIECE_LUMP, (stage_point){0.05, 0.05, -0.6}, radius_m, wetness);
    yard_drive(y, 1, 1, 1);
    assert_int_equal(yard_count(y, WOLD_PIECE_LUMP, WOLD_PIECE_CLINGING), 1);
    assert_int_equal(y->pieces[0].contact_id, y->contact.id);

    const double mass_kg = 1800 * 4 * STAGE_PI / 3 * pow(radius_m, 3);
    const double hold_n = (double)adhesion_pa * wetness * STAGE_PI * radius_m * radius_m;
    const double limit_m_per_s = sqrt((hold_n / mass_kg - 9.80665) * YARD_RADIUS_M);
    y->contact.load_n = 0;
    y->contact.transform.position_m[1] = 50;
    double highest_m = 0;
    for (int step = 0; step < 360; step++) {
        yard_drive(y, 0, 0.95 * limit_m_per_s, YARD_STEP_S);
        assert_int_equal(yard_count(y, WOLD_PIECE_LUMP, WOLD_PIECE_CLINGING), 1);
        highest_m = fmax(highest_m, y->pieces[0].position_m[1] - 50);
    }
    assert_near(highest_m, YARD_RADIUS_M, radius_m);
    yard_drive(y, 0, 1.05 * limit_m_per_s, 2.5);
    assert_int_equal(yard_count(y, WOLD_PIECE_LUMP, WOLD_PIECE_MOVING), 1);
    yard_destroy(y);
}

static void a_lump_rides_round_until_spin_beats_adhesion(void **state)
{
    (void)state;
    assert_flung_off_as_predicted(0.02F, 1, 2000);
    assert_flung_off_as_predicted(0.01F, 0.6F, 2000);
    assert_flung_off_as_predicted(0.03F, 1, 6000);
}

static void a_dry_lump_does_not_cling(void **state)
{
    (void)state;
    yard *y = yard_create(WOLD_SOIL_CLAY, 0, NAN, NULL);
    y->keeps_soil = true;
    yard_add(y, WOLD_PIECE_LUMP, (stage_point){0.05, 0.05, -0.6}, 0.02F, 0);
    yard_drive(y, 1, 1, 1.5);
    assert_int_equal(yard_count(y, WOLD_PIECE_LUMP, WOLD_PIECE_RESTING), 1);
    assert_true(y->pieces[0].position_m[0] > 0.15); /* squeezed out, nearly to the tyre's edge */
    yard_destroy(y);
}

static void a_sunken_wheel_pushes_the_lumps_in_its_way_and_no_others(void **state)
{
    (void)state;
    yard *y = yard_create(WOLD_SOIL_MUD, 0, NAN, NULL);
    y->keeps_soil = true;
    y->contact.load_n = 0;
    y->contact.transform.position_m[1] = 0.2;
    yard_add(y, WOLD_PIECE_LUMP, (stage_point){0, 0.05, -1}, 0.03F, 0);
    yard_add(y, WOLD_PIECE_LUMP, (stage_point){1.5, 0.05, -1}, 0.03F, 0);
    yard_drive(y, 1, 1, 1);
    assert_int_equal(yard_read(y, WOLD_PIECE_LUMP), 2);
    assert_true(y->pieces[0].position_m[2] < -1.4);
    assert_true(y->pieces[1].position_m[2] == -1);
    yard_destroy(y);
}

static void lumps_lie_on_mud_float_on_water_and_merge_back(void **state)
{
    (void)state;
    for (int flooded = 0; flooded < 2; flooded++) {
        yard *y = yard_create(WOLD_SOIL_MUD, 0.5F, flooded ? 0.4 : NAN, NULL);
        y->keeps_soil = true;
        yard_add(y, WOLD_PIECE_LUMP, (stage_point){3, 1, 0}, 0.03F, 1);
        yard_drive(y, 0, 0, 2);
        assert_int_equal(
            yard_count(y, WOLD_PIECE_LUMP, flooded ? WOLD_PIECE_FLOATING : WOLD_PIECE_RESTING), 1);
        assert_near(y->pieces[0].position_m[1], flooded ? 0.4 : 0.015, 0.015);
        for (int step = 0; step < 230; step++)
            assert_ok(wold_spoil_step(y->spoil, NULL, 0, 0.1, NULL));
        assert_int_equal(yard_read(y, WOLD_PIECE_LUMP), 0);
        yard_destroy(y);
    }
}

static void a_digging_wheel_throws_lumps_behind_it_onto_the_deformed_ground(void **state)
{
    (void)state;
    yard *y = yard_create(WOLD_SOIL_MUD, 0.5F, NAN, NULL);
    y->contact.load_n = 3000; /* so its rut stays above the water table */
    yard_drive(y, 0.3, 1.5, 2);
    assert_true(yard_count(y, WOLD_PIECE_LUMP, WOLD_PIECE_CLINGING) > 0);
    yard_drive(y, 0.3, 6, 3);
    yard_drive(y, 0, 0, 2.5);
    uint32_t resting = 0;
    uint32_t behind = 0;
    for (uint32_t i = yard_read(y, WOLD_PIECE_LUMP); i-- > 0;) {
        const wold_piece *lump = &y->pieces[i];
        if (lump->state != WOLD_PIECE_RESTING)
            continue;
        resting++;
        behind += lump->position_m[2] > y->contact.transform.position_m[2];
        assert_near(lump->position_m[1], ground_y_m(y, lump), lump->radius_m);
    }
    assert_true(resting > 50);
    assert_true(behind > 0.8 * resting);
    yard_destroy(y);
}

static void clods_come_to_rest_on_the_ground_and_in_ruts(void **state)
{
    (void)state;
    yard_need_clods();
    yard *y = yard_create(WOLD_SOIL_MUD, 0.3F, NAN, NULL);
    y->keeps_soil = true;
    yard_drive(y, 2, 2, 2);
    yard_add(y, WOLD_PIECE_CLOD, (stage_point){0, 0.5, -1.5}, 0.08F, 0.5F);
    for (int i = 1; i < 8; i++)
        yard_add(y, WOLD_PIECE_CLOD, (stage_point){2.0 * i, 1, 0}, 0.05F * (float)i, 0.5F);
    yard_drive(y, 0, 0, 5);
    assert_int_equal(yard_count(y, WOLD_PIECE_CLOD, WOLD_PIECE_RESTING), 8);
    assert_true(ground_y_m(y, &y->pieces[0]) < -0.1);
    for (size_t i = 0; i < 8; i++) {
        const wold_piece *clod = &y->pieces[i];
        assert_share(clod->position_m[1] - ground_y_m(y, clod), 0.75 * clod->radius_m, 0.45);
    }
    yard_destroy(y);
}

/* Once it has toppled onto a side. */
static void aim_at_first_clod(yard *y)
{
    yard_drive(y, 0, 0, 2);
    assert_true(yard_read(y, WOLD_PIECE_CLOD) > 0);
    y->contact.transform.position_m[0] = y->pieces[0].position_m[0];
}

static void a_clod_breaks_when_it_is_driven_over_and_no_volume_is_lost(void **state)
{
    (void)state;
    yard_need_clods();
    static const float radii_m[] = {0.06F, 0.15F, 0.3F};
    for (size_t i = 0; i < 3; i++) {
        yard *y = yard_create(WOLD_SOIL_CLAY, 0, NAN, NULL);
        y->keeps_soil = true;
        yard_add(y, WOLD_PIECE_CLOD, (stage_point){0, radii_m[i], -2}, radii_m[i], 0.5F);
        yard_add(y, WOLD_PIECE_CLOD, (stage_point){1.5, 0.2, -2}, 0.2F, 0.5F);
        const double before_m3 = volume_m3(y, WOLD_PIECE_CLOD);
        aim_at_first_clod(y);
        for (int step = 0; step < 600 && !yard_info(y).clods_broken; step++)
            yard_drive(y, 1.5, 1.5, YARD_STEP_S);
        assert_int_equal(yard_info(y).clods_broken, 1);
        assert_int_equal(yard_read(y, WOLD_PIECE_CLOD), radii_m[i] < 0.07F ? 1 : 4);
        assert_true(yard_read(y, WOLD_PIECE_LUMP) >= 4);
        assert_share(volume_m3(y, WOLD_PIECE_CLOD) + volume_m3(y, WOLD_PIECE_LUMP), before_m3,
                     1e-5);
        yard_destroy(y);
    }
}

static void a_wheel_nudges_a_clod_that_is_too_large_to_climb(void **state)
{
    (void)state;
    yard_need_clods();
    yard *y = yard_create(WOLD_SOIL_CLAY, 0, NAN, NULL);
    y->keeps_soil = true;
    yard_add(y, WOLD_PIECE_CLOD, (stage_point){0, 0.5, -1.3}, 0.5F, 0.5F);
    aim_at_first_clod(y);
    const double start_m = y->pieces[0].position_m[2];

    yard_drive(y, 1, 1, 1.2);
    assert_int_equal(yard_read(y, WOLD_PIECE_CLOD), 1);
    assert_true(y->pieces[0].position_m[2] < start_m - 0.4);
    yard_destroy(y);
}

static void digging_tears_clods_out_and_rolling_does_not(void **state)
{
    (void)state;
    yard_need_clods();
    yard *y = yard_create(WOLD_SOIL_MUD, 0.6F, NAN, NULL);
    yard_drive(y, 2, 2, 5);
    assert_int_equal(yard_info(y).clods_born, 0);
    yard_drive(y, 1, 7, 8);
    assert_true(yard_info(y).clods_born >= 2);
    yard_destroy(y);
}

static wold_spoil_info after_driving(float wetness, double water_y_m, double speed_m_per_s,
                                     double rim_m_per_s)
{
    yard *y = yard_create(WOLD_SOIL_SANDY_LOAM, wetness, water_y_m, NULL);
    yard_drive(y, speed_m_per_s, rim_m_per_s, 2);
    const wold_spoil_info info = yard_info(y);
    yard_destroy(y);
    return info;
}

static void only_fast_or_spinning_wheels_spray_and_the_ground_says_what(void **state)
{
    (void)state;
    const wold_spoil_info slow[] = {after_driving(0, NAN, 2.5, 2.5),
                                    after_driving(0.6F, NAN, 1.4, 1.4),
                                    after_driving(1, 0.3, 1.4, 1.4)};
    for (size_t i = 0; i < 3; i++) {
        assert_true(slow[i].mud_spray_s + slow[i].dust_spray_s + slow[i].water_spray_s == 0);
        assert_int_equal(slow[i].drops_thrown, 0);
    }
    const wold_spoil_info fast = after_driving(0.6F, NAN, 10, 10);
    const wold_spoil_info spinning = after_driving(0.6F, NAN, 2, 10);
    assert_true(fast.mud_spray_s > 0.5 && fast.dust_spray_s == 0);
    assert_true(spinning.mud_spray_s > 1.5 * fast.mud_spray_s);
    assert_true(spinning.drops_landed > 5);
    const wold_spoil_info dry = after_driving(0, NAN, 10, 10);
    assert_true(dry.dust_spray_s > 0.5 && dry.mud_spray_s == 0 && dry.water_spray_s == 0);
    assert_true(after_driving(1, 0.3, 6, 6).water_spray_s > 1);
}

static void drops_hit_what_is_behind_a_spinning_wheel_and_not_what_is_far_aside(void **state)
{
    (void)state;
    for (int aside = 0; aside < 2; aside++) {
        yard *y = yard_create(WOLD_SOIL_CLAY, 0.6F, NAN, NULL);
        wold_spoil_target_desc wall = wold_spoil_target_defaults();
        wall.box = wold_transform_make((const double[3]){8.0 * aside, 1, 1.5}, NULL,
                                       (const float[3]){3, 2, 0.5F});
        assert_ok(wold_spoil_set_targets(y->spoil, &wall, 1));
        yard_drive(y, 0.2, 8, 2);
        const wold_spoil_info info = yard_info(y);
        assert_true(aside ? info.drops_on_targets == 0
                          : info.drops_on_targets > info.drops_thrown / 4);
        yard_destroy(y);
    }
}

static void it_is_the_same_far_from_the_origin(void **state)
{
    (void)state;
    uint64_t born[2];
    uint32_t settled[2];
    for (int far = 0; far < 2; far++) {
        yard *y = yard_create(WOLD_SOIL_MUD, 0.4F, NAN, NULL);
        y->contact.transform.position_m[0] = y->contact.transform.position_m[2] = -1e6 * far;
        yard_drive(y, 1, 5, 4);
        born[far] = yard_info(y).lumps_born;
        settled[far] = yard_count(y, WOLD_PIECE_LUMP, WOLD_PIECE_RESTING) +
                       yard_count(y, WOLD_PIECE_LUMP, WOLD_PIECE_FLOATING);
        yard_destroy(y);
    }
    assert_true(settled[0] > 50);
    assert_share((double)born[1], (double)born[0], 0.2);
    assert_share(settled[1], settled[0], 0.2);
}

static void count_error(void *user, const wold_diagnostic *diagnostic)
{
    *(int *)user += diagnostic->severity == WOLD_SEVERITY_ERROR;
}

#define assert_refused(call, result)                                                               \
    do {                                                                                           \
        errors = 0;                                                                                \
        assert_int_equal((call), (result));                                                        \
        assert_int_equal(errors, 1);                                                               \
    } while (0)

static void bad_input_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    int errors = 0;
    wold_spoil_desc desc = wold_spoil_defaults();
    desc.log = (wold_log){count_error, &errors};
    desc.most_clods = 0;
    yard *y = yard_create(WOLD_SOIL_MUD, 0.6F, NAN, &desc);
    yard *twin = yard_create(WOLD_SOIL_MUD, 0.6F, NAN, &desc);
    yard_drive(y, 1, 5, 0.5);

    wold_spoil *none = y->spoil;
    assert_refused(wold_spoil_create(&desc, &none), WOLD_ERROR_INVALID);
    assert_null(none);
    desc.soil = y->soil;
    assert_refused(wold_spoil_create(&desc, NULL), WOLD_ERROR_INVALID);
    desc.adhesion_pa = NAN;
    assert_refused(wold_spoil_create(&desc, &none), WOLD_ERROR_INVALID);

    wold_contact_desc contact = y->contact;
    wold_reaction reaction = y->reaction;
    assert_refused(wold_spoil_step(y->spoil, &contact, 1, 0, &reaction), WOLD_ERROR_INVALID);
    assert_refused(wold_spoil_step(y->spoil, &contact, 1, 0.01, NULL), WOLD_ERROR_INVALID);
    assert_refused(wold_spoil_step(y->spoil, &contact, WOLD_MAX_CONTACTS + 1, 0.01, &reaction),
                   WOLD_ERROR_LIMIT);
    contact.spin_rad_per_s = INFINITY;
    assert_refused(wold_spoil_step(y->spoil, &contact, 1, 0.01, &reaction), WOLD_ERROR_INVALID);
    reaction.dug_m3 = NAN;
    assert_refused(wold_spoil_step(y->spoil, &y->contact, 1, 0.01, &reaction), WOLD_ERROR_INVALID);

    const wold_piece piece = {.radius_m = 0.2F};
    assert_refused(wold_spoil_add(y->spoil, WOLD_PIECE_LUMP, &piece), WOLD_ERROR_INVALID);
    assert_refused(wold_spoil_add(y->spoil, (wold_piece_kind)2, &piece), WOLD_ERROR_INVALID);
    assert_refused(wold_spoil_add(y->spoil, WOLD_PIECE_CLOD, NULL), WOLD_ERROR_INVALID);
    assert_int_not_equal(wold_spoil_add(y->spoil, WOLD_PIECE_CLOD, &piece), WOLD_OK);

    wold_spoil_target_desc target = wold_spoil_target_defaults();
    target.instance_count = 1;
    assert_refused(wold_spoil_set_targets(y->spoil, &target, 1), WOLD_ERROR_INVALID);
    target.instance_count = 0;
    target.box.basis[0] = 0;
    assert_refused(wold_spoil_set_targets(y->spoil, &target, 1), WOLD_ERROR_INVALID);
    assert_refused(wold_spoil_show(y->spoil, NULL, 0), WOLD_ERROR_INVALID);
    assert_refused(wold_spoil_describe(y->spoil, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_spoil_step(NULL, NULL, 0, 0.01, NULL), WOLD_ERROR_INVALID);
    wold_spoil_hide(NULL);
    wold_spoil_destroy(NULL);

    yard_drive(y, 1, 5, 0.5);
    yard_drive(twin, 1, 5, 1);
    const uint32_t count = yard_read(y, WOLD_PIECE_LUMP);
    assert_true(count > 10);
    assert_int_equal(yard_read(twin, WOLD_PIECE_LUMP), count);
    assert_memory_equal(y->pieces, twin->pieces, count * sizeof *y->pieces);
    yard_destroy(y);
    yard_destroy(twin);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lump_rides_round_until_spin_beats_adhesion),
        cmocka_unit_test(a_dry_lump_does_not_cling),
        cmocka_unit_test(a_sunken_wheel_pushes_the_lumps_in_its_way_and_no_others),
        cmocka_unit_test(lumps_lie_on_mud_float_on_water_and_merge_back),
        cmocka_unit_test(a_digging_wheel_throws_lumps_behind_it_onto_the_deformed_ground),
        cmocka_unit_test(clods_come_to_rest_on_the_ground_and_in_ruts),
        cmocka_unit_test(a_clod_breaks_when_it_is_driven_over_and_no_volume_is_lost),
        cmocka_unit_test(a_wheel_nudges_a_clod_that_is_too_large_to_climb),
        cmocka_unit_test(digging_tears_clods_out_and_rolling_does_not),
        cmocka_unit_test(only_fast_or_spinning_wheels_spray_and_the_ground_says_what),
        cmocka_unit_test(drops_hit_what_is_behind_a_spinning_wheel_and_not_what_is_far_aside),
        cmocka_unit_test(it_is_the_same_far_from_the_origin),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
