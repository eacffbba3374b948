/* The soil's forces, against the closed forms of Bekker and of Janosi and Hanamoto. */
#include "soil_rig.h"

#define KINDS (WOLD_SOIL_MUD + 1)
#define DIAMETER_M (2 * RIG_RADIUS_M)

static double modulus_of(const wold_soil_material *soil, double width_m)
{
    return 1000 * (soil->k_c / width_m + soil->k_phi);
}

static double tan_of(double degrees)
{
    return tan(degrees * STAGE_PI / 180);
}

static void a_plate_sinks_as_bekker_says(void **state)
{
    (void)state;
    double worst = 0;
    for (int i = 0; i < 3 * KINDS; i++) {
        const float widths_m[] = {0.13F, 0.3F, 1};
        const float width_m = widths_m[i / KINDS];
        soil_rig rig = soil_rig_of((wold_soil_kind)(i % KINDS), 0);
        const double pressure_pa = i % KINDS >= WOLD_SOIL_SNOW ? 15e3 : 120e3;
        soil_rig_make_box(&rig, width_m, 0.1F, 2 * width_m);
        soil_rig_place(&rig, 0.013, -0.021, 17.0F * (float)i);
        rig.contact.load_n = (float)(pressure_pa * 2 * width_m * width_m);
        soil_rig_step(&rig, 30);
        const double expected_m =
            pow(pressure_pa / modulus_of(&rig.material, width_m), 1 / rig.material.n);
        assert_share(rig.reaction.sinkage_m, expected_m, 0.1);
        assert_near(rig.reaction.center_y_m, 0.05 - rig.reaction.sinkage_m, 1e-5);
        assert_share(rig.reaction.force_n[1], rig.contact.load_n, 0.001);
        worst = fmax(worst, fabs(rig.reaction.sinkage_m / expected_m - 1));
        wold_soil_destroy(rig.soil);
    }
    print_message("plates are within %.1f%%\n", 100 * worst);
}

/* What the front of a wheel bears at a sinkage, by the midpoint rule on the true circle. */
static double integrated_load_n(const wold_soil_material *soil, double sinkage_m)
{
    const int slices = 2000;
    const double length_m = sqrt(sinkage_m * (DIAMETER_M - sinkage_m));
    double sum = 0;
    for (int i = 0; i < slices; i++) {
        const double x_m = (i + 0.5) / slices * length_m;
        sum +=
            pow(sinkage_m - RIG_RADIUS_M + sqrt(RIG_RADIUS_M * RIG_RADIUS_M - x_m * x_m), soil->n);
    }
    return RIG_WIDTH_M * modulus_of(soil, RIG_WIDTH_M) * sum * length_m / slices;
}

static double integrated_sinkage_m(const wold_soil_material *soil, double load_n)
{
    double ends_m[2] = {0, RIG_RADIUS_M};
    for (int i = 0; i < 24; i++) {
        const double middle_m = (ends_m[0] + ends_m[1]) / 2;
        ends_m[integrated_load_n(soil, middle_m) > load_n] = middle_m;
    }
    return ends_m[0];
}

/* His formula is for a sinkage that is small beside the wheel, so the soft soils get light loads.
 */
static void a_rigid_wheel_sinks_and_drags_as_bekker_says(void **state)
{
    (void)state;
    const float loads_n[KINDS] = {12000, 12000, 12000, 2000, 3000};
    for (int i = 0; i < 2 * KINDS; i++) {
        soil_rig rig = soil_rig_of((wold_soil_kind)(i % KINDS), loads_n[i % KINDS]);
        soil_rig_place(&rig, 0.01, 0, i < KINDS ? 23 : 0);
        soil_rig_roll(&rig, 3, i < KINDS ? 1 : 25, 0);
        const double n = rig.material.n;
        const double k = RIG_WIDTH_M * modulus_of(&rig.material, RIG_WIDTH_M);
        const double closed_m =
            pow(3 * rig.contact.load_n / ((3 - n) * k * sqrt(DIAMETER_M)), 2 / (2 * n + 1));
        const double exact_m = integrated_sinkage_m(&rig.material, rig.contact.load_n);
        double sinkage_m = 0;
        double resistance_n = 0;
        for (int step = 0; step < 12; step++) {
            soil_rig_step(&rig, 1);
            sinkage_m += rig.reaction.sinkage_m / 12;
            resistance_n += rig.reaction.resistance_n / 12;
        }
        assert_share(sinkage_m, closed_m, 0.1);
        assert_share(sinkage_m, exact_m, 0.03);

        const double root = tan_of(45 + rig.material.friction_deg / 2);
        const double compaction_n = k * pow(sinkage_m, n + 1) / (n + 1);
        const double bulldozing_n = RIG_WIDTH_M * sinkage_m * root *
                                    (9000 * sinkage_m * root + 2000 * rig.material.cohesion_kpa);
        assert_share(resistance_n, compaction_n + bulldozing_n, 0.1);
        if (i < KINDS)
            print_message("soil %d: %.1f mm; closed form %.1f, integral %.1f\n", i, 1e3 * sinkage_m,
                          1e3 * closed_m, 1e3 * exact_m);
        wold_soil_destroy(rig.soil);
    }
}

static void drawbar_pull_rises_with_slip_and_levels_off(void **state)
{
    (void)state;
    const double slips[] = {0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.7, 0.8};
    for (int kind = WOLD_SOIL_DRY_SAND; kind <= WOLD_SOIL_CLAY; kind++) {
        double pulls_n[8];
        for (int i = 0; i < 8; i++) {
            soil_rig rig = soil_rig_of((wold_soil_kind)kind, 8000);
            soil_rig_roll(&rig, 2, 1, slips[i]);
            const wold_reaction *got = &rig.reaction;
            pulls_n[i] = -got->force_n[2];
            assert_near(got->slip, slips[i], 1e-5);
            const double x =
                fmax(slips[i] * got->area_m2 / RIG_WIDTH_M / rig.material.shear_modulus_m, 1e-6);
            const double limit_n = 1000 * rig.material.cohesion_kpa * got->area_m2 +
                                   8000 * tan_of(rig.material.friction_deg);
            assert_near(-got->shear_n[2], limit_n * (1 + expm1(-x) / x), 0.02 * limit_n);
            assert_near(got->torque_n_m[0], -got->shear_n[2] * RIG_RADIUS_M, 1);
            wold_soil_destroy(rig.soil);
        }
        print_message("soil %d pulls %.0f, %.0f, %.0f, %.0f and %.0f N\n", kind, pulls_n[0],
                      pulls_n[2], pulls_n[3], pulls_n[4], pulls_n[7]);
        assert_true(pulls_n[0] < 0 && pulls_n[7] > 0);
        for (int i = 0; i < 4; i++)
            assert_true(pulls_n[i + 1] > pulls_n[i]);
        /* Past 60%, digging costs as much as shear gains, and in clay more. */
        assert_true((pulls_n[5] - pulls_n[4]) / 0.2 < 0.2 * (pulls_n[2] - pulls_n[0]) / 0.1);
        assert_true(pulls_n[7] < pulls_n[5] + 0.02 * (pulls_n[5] - pulls_n[0]));
    }
}

static void a_wheel_brakes_and_corners_within_its_grip(void **state)
{
    (void)state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 8000);
    soil_rig_roll(&rig, 2, 2, -1);
    assert_near(rig.reaction.slip, -1, 1e-6);
    assert_true(rig.reaction.shear_n[2] > 0.8 * rig.reaction.grip_n);
    double last_n = 0;
    for (int i = 1; i <= 4; i++) {
        soil_rig_set_speed(&rig, 2, 0);
        rig.contact.velocity_m_per_s[0] = 0.05F * (float)(i * i);
        soil_rig_step(&rig, 60);
        assert_true(-rig.reaction.shear_n[0] > last_n);
        last_n = -rig.reaction.shear_n[0];
        assert_true(last_n < rig.reaction.grip_n);
    }
    assert_true(last_n > 0.5 * rig.reaction.grip_n);
    assert_true(rig.reaction.force_n[0] < rig.reaction.shear_n[0]); /* the rut's wall adds to it */
    wold_soil_destroy(rig.soil);
}

static void a_sheared_plate_follows_janosi_and_hanamoto(void **state)
{
    (void)state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 20000);
    soil_rig_make_box(&rig, 0.5F, 0.1F, 1);
    soil_rig_step(&rig, 1);
    for (int i = 1; i <= 4; i++) {
        soil_rig_roll(&rig, 0.02, 0.05, 0);
        assert_share(rig.reaction.shear_n[2], rig.reaction.grip_n * -expm1(-0.02 * i / 0.025),
                     0.02);
        assert_share(rig.reaction.grip_n, 1720 * 0.5 + 20000 * tan_of(29), 0.03);
    }
    wold_soil_destroy(rig.soil);
}

static void a_second_pass_sinks_less(void **state)
{
    (void)state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 12000);
    double depths_m[4] = {0};
    double resistances_n[4] = {0};
    for (int pass = 1; pass < 4; pass++) {
        soil_rig_place(&rig, 0, 0, 0);
        soil_rig_roll(&rig, 2, 2, 0);
        resistances_n[pass] = rig.reaction.resistance_n;
        soil_rig_step(&rig, 60);
        depths_m[pass] = soil_rig_depth(&rig, 0, -2);
    }
    assert_true(depths_m[2] - depths_m[1] < 0.5 * depths_m[1]);
    assert_true(depths_m[3] > depths_m[2] && depths_m[3] - depths_m[2] < depths_m[2] - depths_m[1]);
    print_message("%.1f, %.1f and %.1f mm; %.0f, %.0f and %.0f N\n", 1e3 * depths_m[1],
                  1e3 * depths_m[2], 1e3 * depths_m[3], resistances_n[1], resistances_n[2],
                  resistances_n[3]);
    assert_true(resistances_n[2] < resistances_n[1] && resistances_n[3] < resistances_n[2]);
    wold_soil_destroy(rig.soil);
}

static void unloading_is_elastic_and_the_bottom_is_hard(void **state)
{
    (void)state;
    soil_rig rig = soil_rig_of(WOLD_SOIL_MUD, 5000);
    soil_rig_make_box(&rig, 0.5F, 0.1F, 0.5F);
    soil_rig_step(&rig, 1);
    const double loaded_m = rig.reaction.sinkage_m;
    rig.contact.load_n = 2500;
    soil_rig_step(&rig, 1);
    assert_near(loaded_m - rig.reaction.sinkage_m, 0.0015, 0.0003);
    rig.contact.load_n = 5000;
    soil_rig_step(&rig, 1);
    assert_near(rig.reaction.sinkage_m, loaded_m, 1e-4);
    rig.contact.load_n = 100000;
    soil_rig_step(&rig, 1);
    assert_near(rig.reaction.sinkage_m, rig.material.depth_m, 0.01);
    assert_near(soil_rig_depth(&rig, 0, 0), rig.material.depth_m, 1e-4);
    wold_soil_destroy(rig.soil);
}

static double truck_sinkage_m(wold_soil_desc desc)
{
    soil_rig rig = soil_rig_on(desc, 5000 * 9.81F / 4);
    soil_rig_roll(&rig, 3, 2, 0);
    wold_soil_destroy(rig.soil);
    return rig.reaction.sinkage_m;
}

static void wetness_and_a_dark_tint_soften(void **state)
{
    (void)state;
    wold_soil_desc desc = wold_soil_defaults();
    double sinkages_m[5];
    for (int i = 0; i < 5; i++) {
        desc.wetness = (float)i / 4;
        sinkages_m[i] = truck_sinkage_m(desc);
        assert_true(i == 0 || sinkages_m[i] > sinkages_m[i - 1]);
        print_message("wetness %.2f: %.3f m\n", desc.wetness, sinkages_m[i]);
    }
    assert_true(sinkages_m[0] < 0.06);
    const wold_soil_material mud = wold_soil_material_defaults(WOLD_SOIL_MUD);
    desc.wetness = 0;
    desc.material = &mud;
    assert_share(truck_sinkage_m(desc), RIG_RADIUS_M, 0.1);
    assert_share(sinkages_m[4], RIG_RADIUS_M, 0.1);

    wold_heightfield *field = soil_rig_slope(0, 0);
    desc = wold_soil_defaults();
    desc.heightfield = field;
    desc.tint = (uint8_t[]){255, 255, 255, 0, 255, 255, 255, 0};
    desc.tint_width = 1;
    desc.tint_height = 2;
    assert_share(truck_sinkage_m(desc), sinkages_m[0], 1e-4);
    desc.tint = (uint8_t[]){0, 0, 0, 0, 255, 188, 255, 0};
    assert_true(truck_sinkage_m(desc) > 1.3 * sinkages_m[0]);
    soil_rig rig = soil_rig_on(desc, 0);
    const wold_soil_sample south = soil_rig_sample(&rig, 0, 128);
    assert_share(south.color[0], rig.material.color[0], 0.01);
    assert_share(south.color[1], 0.5 * rig.material.color[1], 0.01);
    wold_soil_destroy(rig.soil);
    wold_heightfield_destroy(field);
}

/* A wheel of 90 kg on a spring under 1,100 kg, stepped explicitly. */
typedef struct corner {
    soil_rig rig;
    double body_m, body_m_per_s;
    double least_n, most_n;
} corner;

static void bounce(corner *on, int steps)
{
    wold_contact_desc *wheel = &on->rig.contact;
    on->least_n = INFINITY;
    on->most_n = 0;
    for (int step = 0; step < steps; step++) {
        soil_rig_step(&on->rig, 1);
        const double up_n = on->rig.reaction.force_n[1];
        const double spring_n = 1e5 * (wheel->transform.position_m[1] - RIG_RADIUS_M - on->body_m) +
                                6000 * (wheel->velocity_m_per_s[1] - on->body_m_per_s);
        wheel->velocity_m_per_s[1] += (float)((up_n - spring_n - 12000) / 90 * RIG_STEP_S);
        on->body_m_per_s += spring_n / 1100 * RIG_STEP_S;
        on->body_m += on->body_m_per_s * RIG_STEP_S;
        on->least_n = fmin(on->least_n, up_n);
        on->most_n = fmax(on->most_n, up_n);
    }
}

static void a_sprung_wheel_does_not_feel_the_grid(void **state)
{
    (void)state;
    const double speeds_m_per_s[] = {0.3, 3, 25};
    for (int i = 0; i < 6; i++) {
        corner on = {.rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 0)};
        soil_rig_place(&on.rig, 0.01, 0, i < 3 ? 0 : 31);
        soil_rig_set_speed(&on.rig, speeds_m_per_s[i % 3], 0);
        bounce(&on, 600);
        bounce(&on, 120);
        print_message("%.1f m/s: %.0f to %.0f N\n", speeds_m_per_s[i % 3], on.least_n, on.most_n);
        assert_true(on.least_n > 0.96 * 12000 && on.most_n < 1.04 * 12000);
        assert_share(on.rig.reaction.sinkage_m, integrated_sinkage_m(&on.rig.material, 12000),
                     0.04);
        assert_share(on.rig.reaction.give_m, 0.012, 0.04);
        soil_rig_set_speed(&on.rig, 0, 0);
        bounce(&on, 600);
        bounce(&on, 60);
        assert_near(on.most_n - on.least_n, 0, 12);
        wold_soil_destroy(on.rig.soil);
    }
}

/* Of 90 kg, with a weight of 3 kN. Returns the greatest speed. */
static double fall(soil_rig *rig, int steps, double shake_n)
{
    double most_m_per_s = 0;
    for (int step = 0; step < steps; step++) {
        soil_rig_step(rig, 1);
        const double applied_n[3] = {shake_n * sin(step * RIG_STEP_S * 12), -3000, 0};
        for (int axis = 0; axis < 3; axis++) {
            float *speed = &rig->contact.velocity_m_per_s[axis];
            *speed += (float)((rig->reaction.force_n[axis] + applied_n[axis]) / 90 * RIG_STEP_S);
            most_m_per_s = fmax(most_m_per_s, fabsf(*speed));
        }
    }
    return most_m_per_s;
}

/* Its greatest depth, when 800 kg lands at 2 m/s and rolls on at 1 m/s. */
static double landing_depth_m(wold_soil_kind kind, int hertz)
{
    const double mass_kg = 800;
    soil_rig rig = soil_rig_of(kind, 0);
    double *position_m = rig.contact.transform.position_m;
    float *velocity = rig.contact.velocity_m_per_s;
    position_m[1] = RIG_RADIUS_M + 0.1;
    soil_rig_set_speed(&rig, 1, 0);
    velocity[1] = -2;
    double depth_m = 0;
    for (int i = 0; i < hertz / 2; i++) {
        assert_ok(wold_soil_step(rig.soil, &rig.contact, 1, 1.0 / hertz, &rig.reaction));
        velocity[1] += (float)((rig.reaction.force_n[1] / mass_kg - 9.81) / hertz);
        assert_true(velocity[1] < 2); /* the soil gives it no energy */
        for (int axis = 1; axis < 3; axis++)
            position_m[axis] += (double)velocity[axis] / hertz;
        depth_m = fmax(depth_m, rig.reaction.sinkage_m);
    }
    wold_soil_destroy(rig.soil);
    return depth_m;
}

static void a_wheel_lands_as_deep_in_shorter_steps(void **unused)
{
    (void)unused;
    for (uint32_t kind = WOLD_SOIL_DRY_SAND; kind <= WOLD_SOIL_MUD; kind++)
        assert_share(landing_depth_m((wold_soil_kind)kind, 1000),
                     landing_depth_m((wold_soil_kind)kind, 120), 0.05);
}

static void friction_holds_on_a_slope_without_creep(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        const bool steep = i >= 2;
        const double angle = (steep ? 50 : 17) * STAGE_PI / 180;
        wold_heightfield *field = soil_rig_slope(0, (float)-tan(angle));
        wold_soil_desc desc = wold_soil_defaults();
        desc.heightfield = field;
        soil_rig rig = soil_rig_on(desc, 0);
        if (i % 2)
            soil_rig_make_box(&rig, 0.5F, 1.1F, 0.5F);
        rig.contact.transform =
            wold_transform_make((double[]){0, RIG_RADIUS_M / cos(angle), 0},
                                (float[]){(float)(angle * 180 / STAGE_PI), 0, 0}, NULL);
        fall(&rig, 240, steep ? 0 : 200);
        const double settled_m = rig.contact.transform.position_m[2];

        if (steep) {
            assert_true(settled_m > 0.3 && settled_m < 35); /* without friction, 33 m */
        } else {
            fall(&rig, 1200, 200);
            fall(&rig, 240, 0);
            assert_near(fall(&rig, 120, 0), 0, 2e-4);
            assert_near(rig.contact.transform.position_m[2], settled_m, 0.001);
            assert_near(settled_m, 0, 0.04);
            assert_near(rig.reaction.normal[2], sin(angle), 1e-3);
        }
        wold_soil_destroy(rig.soil);
        wold_heightfield_destroy(field);
    }
}

static void a_tilted_box_and_wheel_are_righted(void **state)
{
    (void)state;
    for (int i = 0; i < 3; i++) {
        soil_rig rig = soil_rig_of(WOLD_SOIL_SANDY_LOAM, 10000);
        if (i < 2)
            soil_rig_make_box(&rig, 1, 0.1F, 1);
        const int axis = i == 0 ? 0 : 2;
        float turn_deg[3] = {0};
        turn_deg[axis] = 5;
        rig.contact.transform = wold_transform_make(NULL, turn_deg, NULL);
        soil_rig_step(&rig, 1);
        const wold_reaction *got = &rig.reaction;
        assert_true(got->torque_n_m[axis] < (i < 2 ? -1000 : -50));
        /* That of the whole force at the centre of pressure. */
        const double y_m = got->point_m[1] - got->center_y_m;
        assert_share(got->torque_n_m[axis],
                     axis ? got->point_m[0] * got->force_n[1] - y_m * got->force_n[0]
                          : y_m * got->force_n[2] - got->point_m[2] * got->force_n[1],
                     0.01);
        wold_soil_destroy(rig.soil);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plate_sinks_as_bekker_says),
        cmocka_unit_test(a_rigid_wheel_sinks_and_drags_as_bekker_says),
        cmocka_unit_test(drawbar_pull_rises_with_slip_and_levels_off),
        cmocka_unit_test(a_wheel_brakes_and_corners_within_its_grip),
        cmocka_unit_test(a_sheared_plate_follows_janosi_and_hanamoto),
        cmocka_unit_test(a_second_pass_sinks_less),
        cmocka_unit_test(unloading_is_elastic_and_the_bottom_is_hard),
        cmocka_unit_test(wetness_and_a_dark_tint_soften),
        cmocka_unit_test(a_sprung_wheel_does_not_feel_the_grid),
        cmocka_unit_test(a_wheel_lands_as_deep_in_shorter_steps),
        cmocka_unit_test(friction_holds_on_a_slope_without_creep),
        cmocka_unit_test(a_tilted_box_and_wheel_are_righted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
