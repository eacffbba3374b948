/* The viewer's character: where it goes, and that its feet stay where they land. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "demo/figures/horse.h"
#include "slope.h"
#include "viewer/stride.h"

#define STEP_S (1.0F / 60)
#define FAR_M 1e6

static rig figures[2];

static void walk(walker *w, const land *ground, double east, double south, bool runs, int seconds)
{
    for (int i = 0; i < 60 * seconds; i++)
        walker_step(w, ground, (double[]){east, south}, runs, STEP_S);
}

static void it_goes_at_its_paces_and_stops(void **state)
{
    (void)state;
    const land floor = {.floor_m = 3};
    for (int i = 0; i < 4; i++) {
        walker w = {.rides = i / 2};
        walk(&w, &floor, 0, -1, i % 2, 5);
        const double from_m = w.position_m[2];
        walk(&w, &floor, 0, -1, i % 2, 1);
        const paces *pace = walker_paces(&w);
        const double expected_m = i % 2 ? pace->run_m_per_s : pace->walk_m_per_s;
        assert_true(fabs(from_m - w.position_m[2] - expected_m) < 1e-3);
        assert_true(w.position_m[1] == 3);
        walk(&w, &floor, 0, 0, false, 2);
        assert_true(w.speed_m_per_s == 0);
    }
}

static void it_climbs_hills_but_no_cliff_and_stays_on_the_land(void **state)
{
    (void)state;
    land hill = slope_create(0, 0.5F), cliff = slope_create(0, 2);
    walker w = {.position_m = {-5, 0, 0}};
    walk(&w, &hill, 1, 0, true, 60);
    assert_true(w.position_m[0] > 99 && w.position_m[0] < 100);
    assert_true(fabs(w.position_m[1] - w.position_m[0] / 2) < 1e-3);
    w = (walker){.position_m = {-5, 0, 0}};
    walk(&w, &cliff, 1, 0, true, 10);
    assert_true(fabs(w.position_m[0]) < 0.5);
    walk(&w, &cliff, -1, 0, false, 5);
    assert_true(w.position_m[0] < -4);
    slope_destroy(&hill);
    slope_destroy(&cliff);
}

/* The point that it rocks on as it leaves the ground, from the middle of the slope. */
static vec3s toe_of(const stride *s, int foot_index)
{
    const int joint_index =
        s->rides ? FORELEG + foot_index * LEG_JOINTS + HOOF : side_joint(foot_index, FOOT);
    const vec3s rest = s->rig->joints[joint_index].rest;
    const float ahead_m = s->rides ? 0.125F : s->rig->joints[joint_index + 1].rest.z - rest.z;
    return add(frame_point(s->pose[joint_index], v3(0, -rest.y, ahead_m)),
               v3((float)(s->origin_m[0] - FAR_M), (float)s->origin_m[1],
                  (float)(s->origin_m[2] - FAR_M)));
}

/* Up a slope, round a bend, across it, and then standing. */
static void check_feet(bool rides, bool runs)
{
    land ground = slope_create(FAR_M, 0.2F);
    walker w = {.position_m = {FAR_M + 20, 4, FAR_M}, .rides = rides};
    static stride s;
    s = (stride){0};
    vec3s before[MAX_FEET] = {0};
    int planted[MAX_FEET] = {0}, aloft[MAX_FEET] = {0};
    for (int i = 0; i < 900; i++) {
        const double angle = fmin(i, 400) / 250, urge = i < 600;
        walker_step(&w, &ground, (double[]){urge * cos(angle), urge * sin(angle)}, runs, STEP_S);
        stride_step(&s, &figures[rides], &w, &ground, STEP_S);
        for (int j = 0; j < figures[rides].joint_count; j++)
            assert_true(length(s.pose[j].at) < 3);
        for (int f = 0; f < (rides ? 4 : 2); f++) {
            const vec3s toe = toe_of(&s, f);
            const float above_m = toe.y - 0.2F * toe.x;
            const bool is_planted = length(sub(toe, before[f])) < 0.001F && fabsf(above_m) < 0.015F;
            assert_true(above_m > -0.04F);
            assert_true(is_planted || i < 840);
            planted[f] += is_planted && i < 600;
            aloft[f] += above_m > 0.03F;
            before[f] = toe;
        }
    }
    /* A foot is down for 62% of a walk and 30% of a run, and for a fifth of that on its heel. */
    for (int f = 0; f < (rides ? 4 : 2); f++) {
        assert_in_range(planted[f], runs ? 110 : 260, 400);
        assert_true(aloft[f] > 40);
    }
    slope_destroy(&ground);
}

static void feet_are_planted_at_a_walk_and_a_run(void **state)
{
    (void)state;
    check_feet(false, false);
    check_feet(false, true);
}

static void hooves_are_planted_at_a_walk_and_a_trot(void **state)
{
    (void)state;
    check_feet(true, false);
    check_feet(true, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_at_its_paces_and_stops),
        cmocka_unit_test(it_climbs_hills_but_no_cliff_and_stays_on_the_land),
        cmocka_unit_test(feet_are_planted_at_a_walk_and_a_run),
        cmocka_unit_test(hooves_are_planted_at_a_walk_and_a_trot),
    };
    stride_build_figure(&figures[0], false);
    stride_build_figure(&figures[1], true);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    rig_free(&figures[0]);
    rig_free(&figures[1]);
    return failures;
}
