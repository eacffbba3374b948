/* Sleeping, saving, loading and repeating, which must all keep every bit; and bad input. */
#include <stdio.h>

#include "soil_rig.h"

static void hear(void *user, const wold_diagnostic *diagnostic)
{
    *(wold_diagnostic_id *)user = diagnostic->id;
}

static wold_soil_desc wet_ground(const wold_heightfield *field, wold_diagnostic_id *heard)
{
    wold_soil_desc desc = wold_soil_defaults();
    desc.heightfield = field;
    desc.wetness = 0.7F;
    if (heard)
        desc.log = (wold_log){hear, heard};
    return desc;
}

/* It leaves berms that are still slumping, and a wheel that is still slipping. */
static void churn_up(soil_rig *rig)
{
    soil_rig_place(rig, 2, 2, 40);
    soil_rig_roll(rig, 5, 3, 0.1);
    soil_rig_roll(rig, 0.52, 0.5, 0.9);
}

static void cross_it(soil_rig *rig)
{
    soil_rig_place(rig, -2, 1, -70);
    soil_rig_roll(rig, 4, 2, 0.3);
}

static void blocks_sleep_behind_a_wheel_and_keep_their_ruts(void **state)
{
    (void)state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 12000);
    soil_rig_place(&rig, 5, 0, 0);
    double depths_m[100];
    for (int i = 0; i < 100; i++) {
        soil_rig_roll(&rig, 5, 20, 0);
        depths_m[i] = soil_rig_depth(&rig, 5.17, -5 * i - 1);
        assert_true(depths_m[i] > 0.03 && soil_rig_info(&rig).active_blocks <= 4);
    }
    soil_rig_rest(&rig, 2);
    const wold_soil_info info = soil_rig_info(&rig);
    assert_true(info.active_blocks == 0 && info.active_bytes == 0 && info.sleeping_blocks >= 32);
    assert_true(info.sleeping_bytes < 500 * 2500);
    for (int i = 0; i < 100; i++)
        assert_true(soil_rig_depth(&rig, 5.17, -5 * i - 1) == depths_m[i]);
    assert_int_equal(soil_rig_info(&rig).active_blocks, 0);

    rig.contact.load_n = 100;
    rig.contact.size_m[0] = 0.2F; /* clear of what has fallen in at the edges */
    soil_rig_place(&rig, 5, -40, 0);
    soil_rig_step(&rig, 1);
    assert_int_equal(soil_rig_info(&rig).active_blocks, 1);
    assert_near(rig.reaction.sinkage_m, soil_rig_depth(&rig, 5, -40), 0.003);
    wold_soil_destroy(rig.soil);
}

static void sleeping_changes_nothing(void **state)
{
    (void)state;
    soil_rig rigs[2];
    for (int i = 0; i < 2; i++) {
        rigs[i] = soil_rig_on(wet_ground(NULL, NULL), 9000);
        churn_up(&rigs[i]);
        /* A box that hovers keeps the second awake. */
        wold_contact_desc cloud = wold_contact_defaults();
        cloud.shape = WOLD_CONTACT_BOX;
        cloud.size_m[0] = cloud.size_m[2] = 12;
        cloud.transform.position_m[1] = 20;
        for (int step = 0; step < 100; step++)
            assert_ok(wold_soil_step(rigs[i].soil, &cloud, (uint32_t)i, 0.1, NULL));
        assert_int_equal(soil_rig_info(&rigs[i]).active_blocks, 4 * i);
        cross_it(&rigs[i]);
    }
    assert_memory_equal(&rigs[0].reaction, &rigs[1].reaction, sizeof(wold_reaction));
    soil_rig_assert_same(&rigs[0], &rigs[1]);
    wold_soil_destroy(rigs[0].soil);
    wold_soil_destroy(rigs[1].soil);
}

static void a_run_repeats_and_goes_on_from_its_file_to_the_bit(void **state)
{
    (void)state;
    wold_heightfield *field = soil_rig_hills();
    soil_rig rigs[3];
    for (int i = 0; i < 3; i++) {
        rigs[i] = soil_rig_on(wet_ground(field, NULL), 9000);
        (i < 2 ? churn_up : cross_it)(&rigs[i]);
    }
    const soil_bytes file = soil_rig_save(&rigs[0]);
    assert_ok(wold_soil_load(rigs[2].soil, file.bytes, file.size));
    free(file.bytes);
    rigs[2].contact = rigs[0].contact;
    for (int i = 0; i < 3; i++) {
        soil_rig_step(&rigs[i], 20);
        cross_it(&rigs[i]);
        assert_memory_equal(&rigs[i].reaction, &rigs[0].reaction, sizeof(wold_reaction));
        soil_rig_assert_same(&rigs[i], &rigs[0]);
    }
    for (int i = 0; i < 3; i++)
        wold_soil_destroy(rigs[i].soil);
    wold_heightfield_destroy(field);
}

static void the_sample_of_version_1_loads(void **state)
{
    (void)state;
    char path[1024];
    snprintf(path, sizeof path, "%s/tests/samples/ruts-v1.wsoil", getenv("WOLD_TEST_SOURCE"));
    FILE *file = fopen(path, "rb");
    uint8_t bytes[16384];
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    assert_true(file && fclose(file) == 0);
    soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 0);
    assert_ok(wold_soil_load(rig.soil, bytes, size));
    /* 12 kN rolled north through the origin, on this soil. */
    assert_near(soil_rig_depth(&rig, 0, 0), 0.045, 0.001);
    assert_true(soil_rig_depth(&rig, 0.3, 0) < -0.01);
    assert_near(soil_rig_sample(&rig, 0, 0).churn, 0.48, 0.02);
    soil_rig_rest(&rig, 3);
    assert_int_equal(soil_rig_info(&rig).sleeping_blocks, 4);
    wold_soil_destroy(rig.soil);
}

/* FNV-1a, as docs/soil.md gives it. */
static void mend_checksum(soil_bytes file)
{
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < file.size - 8; i++)
        hash = (hash ^ file.bytes[i]) * 0x100000001B3U;
    for (size_t i = 0; i < 8; i++)
        file.bytes[file.size - 8 + i] = (uint8_t)(hash >> 8 * i);
}

static void damaged_and_later_files_are_refused(void **state)
{
    (void)state;
    wold_diagnostic_id heard = 0;
    soil_rig rig = soil_rig_on(wet_ground(NULL, &heard), 9000);
    soil_rig twin = soil_rig_on(wet_ground(NULL, &heard), 9000);
    soil_rig_step(&rig, 2);
    soil_rig_step(&twin, 2);
    const soil_bytes file = soil_rig_save(&rig);
    for (size_t i = 0; i < file.size; i++) {
        assert_int_equal(wold_soil_load(rig.soil, file.bytes, i), WOLD_ERROR_INVALID);
        assert_int_equal(heard, WOLD_DIAGNOSTIC_FILE_MALFORMED);
        file.bytes[i] ^= 0x10;
        assert_int_not_equal(wold_soil_load(rig.soil, file.bytes, file.size), WOLD_OK);
        file.bytes[i] ^= 0x10;
    }
    file.bytes[8]++;
    mend_checksum(file);
    assert_int_equal(wold_soil_load(rig.soil, file.bytes, file.size), WOLD_ERROR_UNSUPPORTED);
    assert_int_equal(heard, WOLD_DIAGNOSTIC_UNSUPPORTED_VERSION);
    file.bytes[8]--;
    soil_rig_assert_same(&rig, &twin);

    /* Behind a right checksum, what is not refused must still be safe to drive on. */
    size_t refused = 0;
    for (size_t i = 12; i < file.size - 8; i++) {
        file.bytes[i] ^= 0xC1;
        mend_checksum(file);
        refused += wold_soil_load(rig.soil, file.bytes, file.size) != WOLD_OK;
        soil_rig_step(&rig, 1);
        assert_true(isfinite(rig.reaction.force_n[2] + rig.reaction.center_y_m));
        file.bytes[i] ^= 0xC1;
    }
    assert_true(refused > file.size / 4);
    free(file.bytes);
    wold_soil_destroy(rig.soil);
    wold_soil_destroy(twin.soil);
}

static void bad_descs_are_refused(void **state)
{
    (void)state;
    for (int i = 0; i < 9; i++) {
        wold_diagnostic_id heard = 0;
        wold_soil_material material = wold_soil_material_defaults(WOLD_SOIL_CLAY);
        wold_soil_patch_desc patch = wold_soil_patch_defaults();
        wold_soil_desc desc = wet_ground(NULL, &heard);
        patch.material = &material;
        desc.patches = i == 0 ? NULL : &patch;
        desc.patch_count = i == 1 ? WOLD_MAX_SOIL_PATCHES + 1 : 1;
        desc.tint = i == 2 ? (const uint8_t *)"tint" : NULL;
        material.struct_size += i == 3;
        patch.center_m[1] = i == 4 ? INFINITY : 0;
        float *const numbers[] = {&desc.wetness, &material.k_phi, &material.depth_m, &patch.edge_m};
        if (i >= 5)
            *numbers[i - 5] = i % 2 ? NAN : -1;
        wold_soil *soil = (wold_soil *)&heard;
        assert_int_equal(wold_soil_create(&desc, &soil),
                         i == 1 ? WOLD_ERROR_LIMIT : WOLD_ERROR_INVALID);
        assert_true(heard && !soil);
    }
    wold_soil_destroy(NULL);
}

static void a_bad_step_changes_nothing(void **state)
{
    (void)state;
    wold_diagnostic_id heard = 0;
    soil_rig rig = soil_rig_on(wet_ground(NULL, &heard), 9000);
    for (int i = 0; i < 14; i++) {
        wold_contact_desc contacts[2] = {rig.contact, rig.contact};
        wold_contact_desc *bad = &contacts[1];
        bad->id = i != 0;
        bad->transform.position_m[2] = i == 1 ? NAN : 3;
        bad->transform.basis[4] = i == 2 ? 2 : 1;
        bad->tread = i == 3 ? (wold_tread)4 : WOLD_TREAD_RIBS;
        bad->shape = i == 4 ? (wold_contact_shape)2 : WOLD_CONTACT_BOX;
        contacts[0].struct_size += i == 5;
        float *const numbers[] = {&bad->size_m[2],      &bad->velocity_m_per_s[1],
                                  &bad->spin_rad_per_s, &bad->load_n,
                                  &bad->tread_pitch_m,  &bad->stiffness_n_per_m};
        if (i >= 8)
            *numbers[i - 8] = i % 2 ? NAN : INFINITY;
        heard = 0;
        assert_int_equal(wold_soil_step(rig.soil, contacts, 2,
                                        i == 6   ? 0
                                        : i == 7 ? 0.2
                                                 : 0.01,
                                        NULL),
                         WOLD_ERROR_INVALID);
        assert_true(heard);
    }
    assert_int_equal(wold_soil_step(rig.soil, &rig.contact, WOLD_MAX_CONTACTS + 1, 0.01, NULL),
                     WOLD_ERROR_LIMIT);
    assert_int_equal(wold_soil_step(rig.soil, NULL, 1, 0.01, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_soil_step(NULL, NULL, 0, 0.01, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(soil_rig_info(&rig).active_bytes, 0);

    float y_m = 0;
    wold_soil_sample sample = wold_soil_sample_defaults();
    assert_false(wold_soil_sample_at(rig.soil, NAN, 0, &sample));
    assert_false(wold_soil_sample_at(rig.soil, 0, 0, NULL));
    assert_int_equal(wold_soil_read_heights(rig.soil, (double[]){0, 2e9}, 1, 1, 1, &y_m),
                     WOLD_ERROR_INVALID);
    assert_int_equal(wold_soil_save(rig.soil, NULL, NULL), WOLD_ERROR_INVALID);
    assert_int_equal(wold_soil_load(rig.soil, NULL, 0), WOLD_ERROR_INVALID);
    assert_int_equal(wold_soil_show(rig.soil, NULL, (double[]){0, 0, 0}, 1), WOLD_ERROR_INVALID);
    wold_soil_destroy(rig.soil);
}

static float spread(stage *dice, double low, double high)
{
    return (float)exp(stage_random(dice, log(low), log(high)));
}

static void any_valid_contact_gets_finite_forces_and_a_file_that_loads(void **state)
{
    (void)state;
    stage dice = {.random_state = 7};
    wold_heightfield *field = soil_rig_hills();
    soil_rig rig = soil_rig_on(wet_ground(field, NULL), 0);
    wold_contact_desc *contact = &rig.contact;
    for (int i = 0; i < 300; i++) {
        double position_m[3] = {stage_random(&dice, -9, 9), 0, stage_random(&dice, -9, 9)};
        position_m[1] = soil_rig_sample(&rig, position_m[0], position_m[2]).y_m +
                        (i % 29 ? stage_random(&dice, -1, 1) : -1e8);
        float turn_deg[3];
        for (int axis = 0; axis < 3; axis++) {
            turn_deg[axis] =
                (float)(i % 5 ? stage_random(&dice, 0, 360) : 45 * (i * (axis + 1) % 8));
            contact->size_m[axis] = spread(&dice, 0.01001, 12);
            contact->velocity_m_per_s[axis] = spread(&dice, 1e-3, axis == 1 ? 1 : 900);
        }
        contact->transform = wold_transform_make(position_m, turn_deg, NULL);
        contact->shape = (wold_contact_shape)(i % 2);
        contact->load_n = i % 3 ? 0 : spread(&dice, 1e-3, 1e9);
        contact->spin_rad_per_s = spread(&dice, 1e-3, 1e5);
        contact->stiffness_n_per_m = spread(&dice, 1, 1e12);
        soil_rig_step(&rig, 2);
        const wold_reaction *got = &rig.reaction;
        for (int axis = 0; axis < 3; axis++)
            assert_true(isfinite(got->force_n[axis] + got->torque_n_m[axis] + got->point_m[axis]));
        assert_true(got->dug_m3 >= 0 && got->area_m2 >= 0 && got->stiffness_n_per_m >= 0);
    }
    const soil_bytes file = soil_rig_save(&rig);
    assert_ok(wold_soil_load(rig.soil, file.bytes, file.size));
    free(file.bytes);
    wold_soil_destroy(rig.soil);
    wold_heightfield_destroy(field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_sleep_behind_a_wheel_and_keep_their_ruts),
        cmocka_unit_test(sleeping_changes_nothing),
        cmocka_unit_test(a_run_repeats_and_goes_on_from_its_file_to_the_bit),
        cmocka_unit_test(the_sample_of_version_1_loads),
        cmocka_unit_test(damaged_and_later_files_are_refused),
        cmocka_unit_test(bad_descs_are_refused),
        cmocka_unit_test(a_bad_step_changes_nothing),
        cmocka_unit_test(any_valid_contact_gets_finite_forces_and_a_file_that_loads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
