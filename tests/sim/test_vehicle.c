/* Vehicles against statics, geometry and each other. None of it needs a device. */
#include <wold/vehicle.h>

#include "support/io_fixture.h"
#include "support/stage.h"

#define GRAVITY 9.81
#define RADIANS (STAGE_PI / 180)

typedef struct yard {
    wold_heightfield *field;
    wold_soil *soil;
    wold_fleet *fleet;
    wold_vehicle truck;
} yard;

/* So firm that a truck sinks by a millimetre, and with the grip of a road. */
static wold_soil_material road(void)
{
    wold_soil_material material = wold_soil_material_defaults(WOLD_SOIL_SANDY_LOAM);
    material.n = 1;
    material.k_phi = 200000;
    material.friction_deg = 38;
    material.shear_modulus_m = 0.01F;
    return material;
}

static void open_fleet(yard *y, wold_soil_desc soil, wold_fleet_desc fleet)
{
    soil.heightfield = y->field;
    soil.log = fleet.log = listen_anew();
    assert_ok(wold_soil_create(&soil, &y->soil));
    fleet.soil = y->soil;
    const wold_result result = wold_fleet_create(&fleet, &y->fleet);
    if (result == WOLD_ERROR_UNSUPPORTED) {
        assert_heard(WOLD_DIAGNOSTIC_MISSING_FEATURE, "ODE");
        wold_soil_destroy(y->soil);
        wold_heightfield_destroy(y->field);
        skip();
    }
    assert_ok(result);
}

static yard open_on(wold_heightfield *field, wold_soil_material material, float wetness,
                    wold_vehicle_desc truck)
{
    yard y = {.field = field};
    wold_soil_desc soil = wold_soil_defaults();
    soil.material = &material;
    soil.wetness = wetness;
    open_fleet(&y, soil, wold_fleet_defaults());
    assert_ok(wold_vehicle_create(y.fleet, &truck, &y.truck));
    return y;
}

static yard open_road(uint32_t axles)
{
    return open_on(NULL, road(), 0, wold_vehicle_defaults(axles));
}

static void close_yard(const yard *y)
{
    wold_fleet_destroy(y->fleet);
    wold_soil_destroy(y->soil);
    wold_heightfield_destroy(y->field);
}

/* A plane that rises to the north. */
static wold_heightfield *slope_of(double degrees)
{
    const float top_m = (float)(200 * tan(degrees * RADIANS));
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = desc.height = 2;
    desc.cell_m[0] = desc.cell_m[1] = 400;
    desc.heights_m = (const float[]){top_m, top_m, -top_m, -top_m};
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_create(&desc, &field));
    return field;
}

static wold_vehicle_state state_of(const yard *y, wold_vehicle vehicle)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    assert_ok(wold_vehicle_get_state(y->fleet, vehicle, &state));
    return state;
}

static wold_vehicle_state run(const yard *y, double duration_s)
{
    for (long i = lround(duration_s / WOLD_FLEET_STEP_S); i > 0; i--)
        assert_ok(wold_fleet_step(y->fleet, NULL, 0));
    return state_of(y, y->truck);
}

static void control(const yard *y, float throttle, float steering, float brake, bool locked)
{
    wold_controls_desc controls = wold_controls_defaults();
    controls.throttle = throttle;
    controls.steering = steering;
    controls.brake = brake;
    controls.differential_lock = locked;
    assert_ok(wold_vehicle_control(y->fleet, y->truck, &controls));
}

static void send_to(const yard *y, double x_m, double z_m, float speed_m_per_s)
{
    wold_route_desc route = wold_route_defaults();
    route.points_m = (const double[]){x_m, z_m};
    route.point_count = 1;
    route.speed_m_per_s = speed_m_per_s;
    assert_ok(wold_vehicle_follow(y->fleet, y->truck, &route));
}

static double apart_m(const wold_transform *a, const wold_transform *b)
{
    return hypot(hypot(a->position_m[0] - b->position_m[0], a->position_m[2] - b->position_m[2]),
                 a->position_m[1] - b->position_m[1]);
}

/* To the bit. A transform ends in padding, which is left out. */
static void assert_same(const wold_vehicle_state *a, const wold_vehicle_state *b)
{
    const size_t placing = offsetof(wold_transform, basis) + sizeof a->transform.basis;
    assert_memory_equal(&a->transform, &b->transform, placing);
    for (int i = 0; i < WOLD_MAX_WHEELS; i++) {
        assert_memory_equal(&a->wheels[i].transform, &b->wheels[i].transform, placing);
        assert_memory_equal(&a->wheels[i].contact, &b->wheels[i].contact,
                            sizeof *a->wheels - offsetof(wold_wheel_state, contact));
    }
    assert_memory_equal(&a->distance_m, &b->distance_m,
                        offsetof(wold_vehicle_state, hull) -
                            offsetof(wold_vehicle_state, distance_m));
}

static double load_n(const wold_vehicle_state *state, uint32_t first, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = first; i < first + count; i++)
        sum += state->wheels[i].load_n;
    return sum;
}

static void wheels_carry_its_weight_and_it_stands_still(void **unused)
{
    (void)unused;
    for (uint32_t axles = 2; axles <= 4; axles++) {
        const wold_vehicle_desc desc = wold_vehicle_defaults(axles);
        const yard y = open_on(NULL, wold_soil_material_defaults(WOLD_SOIL_SANDY_LOAM), 0, desc);
        const wold_vehicle_state settled = run(&y, 4), later = run(&y, 3);
        assert_share(load_n(&later, 0, 2 * axles), desc.mass_kg * GRAVITY, 0.002);
        for (uint32_t i = 0; i < 2 * axles; i++)
            assert_share(later.wheels[i].load_n, desc.mass_kg * GRAVITY / (2 * axles), 0.02);
        assert_true(later.belly_load_n == 0 && later.wheels[0].sinkage_m > 0.01 && !later.stuck);
        assert_near(apart_m(&settled.transform, &later.transform), 0, 0.001);
        close_yard(&y);
    }
}

static void brakes_hold_it_on_a_slope_and_gravity_takes_it_without_them(void **unused)
{
    (void)unused;
    const double angle = 20 * RADIANS;
    const wold_vehicle_desc desc = wold_vehicle_defaults(2);
    const yard y = open_on(slope_of(20), road(), 0, desc);
    const wold_vehicle_state settled = run(&y, 4), later = run(&y, 4);
    assert_near(apart_m(&settled.transform, &later.transform), 0, 0.002);

    /* Moments about the rear axle's line on the ground. */
    const wold_reaction *reactions = NULL;
    wold_fleet_get_contacts(y.fleet, NULL, &reactions);
    const double wheelbase_m = desc.axles[1].z_m - desc.axles[0].z_m;
    assert_share(reactions[later.wheels[0].contact].bearing_n +
                     reactions[later.wheels[1].contact].bearing_n,
                 desc.mass_kg * GRAVITY *
                     (cos(angle) / 2 - sin(angle) * desc.center_of_mass_y_m / wheelbase_m),
                 0.03);

    /* Newton's law, with the tyres' loss and the wheels' inertia that docs/vehicles.md gives. */
    control(&y, 0, 0, 0, false);
    double impulse_n_s = 0;
    for (int i = 0; i < 60; i++) {
        run(&y, WOLD_FLEET_STEP_S);
        wold_fleet_get_contacts(y.fleet, NULL, &reactions);
        double force_n = desc.mass_kg * GRAVITY * (sin(angle) - 0.015 * cos(angle));
        for (int wheel = 0; wheel < 4; wheel++)
            force_n -= reactions[wheel].resistance_n;
        impulse_n_s += force_n * WOLD_FLEET_STEP_S;
    }
    assert_share(-run(&y, 0).speed_m_per_s, impulse_n_s / (1.12 * desc.mass_kg), 0.05);
    close_yard(&y);
}

static void it_starts_on_a_hill_and_climbs_it(void **unused)
{
    (void)unused;
    const yard y = open_on(slope_of(12), road(), 0, wold_vehicle_defaults(3));
    run(&y, 1);
    send_to(&y, 0, -100, 3);
    const wold_vehicle_state state = run(&y, 9);
    assert_share(state.speed_m_per_s, 3, 0.1);
    assert_near(state.transform.position_m[1], -state.transform.position_m[2] * tan(12 * RADIANS),
                0.05);
    close_yard(&y);
}

/* The radius of the circle through three places. */
static double radius_through_m(const wold_transform at[3])
{
    const double *a = at[0].position_m, *b = at[1].position_m, *c = at[2].position_m;
    const double twice_area = (b[0] - a[0]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[0] - a[0]);
    return apart_m(at, at + 1) * apart_m(at + 1, at + 2) * apart_m(at + 2, at) / (2 * twice_area);
}

static void it_turns_in_ackermanns_circle(void **unused)
{
    (void)unused;
    wold_vehicle_desc desc = wold_vehicle_defaults(2);
    desc.top_speed_m_per_s = 0.6F; /* the geometry holds where no tyre is pushed sideways */
    const double wheelbase_m = desc.axles[1].z_m - desc.axles[0].z_m,
                 half_track_m = desc.axles[0].track_m / 2;
    for (int side = -1; side <= 1; side += 2) {
        const yard y = open_on(NULL, road(), 0, desc);
        const float steering = side > 0 ? 1 : -0.5F;
        const double radius_m = wheelbase_m / tan(steering * desc.steering_deg * RADIANS);
        control(&y, 0.3F, steering, 0, false);
        wold_vehicle_state state = run(&y, 2);
        wold_transform inner[3];
        for (int i = 0; i < 3; i++) {
            state = run(&y, 4);
            inner[i] = state.wheels[side > 0 ? 3 : 2].transform;
        }
        assert_true(state.speed_m_per_s > 0.4);
        assert_share(radius_through_m(inner), radius_m - side * half_track_m, 0.03);
        assert_near(state.wheels[0].steering_deg * RADIANS,
                    atan(wheelbase_m / (radius_m + half_track_m)), 1e-5);
        assert_near(state.wheels[1].steering_deg * RADIANS,
                    atan(wheelbase_m / (radius_m - half_track_m)), 1e-5);
        /* Open differentials let each wheel keep to its own circle, and locked ones do not. */
        assert_share(state.wheels[2].spin_rad_per_s / state.wheels[3].spin_rad_per_s,
                     (radius_m + half_track_m) / (radius_m - half_track_m), 0.02);
        control(&y, 0.3F, steering, 0, true);
        state = run(&y, 0.1);
        assert_true(state.wheels[0].spin_rad_per_s == state.wheels[3].spin_rad_per_s);
        close_yard(&y);
    }
}

static void it_is_steady_at_speed_far_from_the_origin_and_stops_and_reverses(void **unused)
{
    (void)unused;
    wold_vehicle_desc desc = wold_vehicle_defaults(2);
    desc.position_m[0] = desc.position_m[1] = 1e6;
    /* Nobody steers it, and even ruts of a millimetre would, by how they fall on the cells. */
    wold_soil_material paved = road();
    paved.depth_m = 0;
    const yard y = open_on(NULL, paved, 0, desc);
    control(&y, 1, 0, 0, false);
    wold_vehicle_state state = run(&y, 1);
    int time_s = 1;
    for (; time_s < 60 && state.speed_m_per_s < 20; time_s++)
        state = run(&y, 1);
    assert_true(state.speed_m_per_s >= 20 && state.gear == 5);
    assert_true(desc.mass_kg * pow(state.speed_m_per_s, 2) / 2 < 1000.0 * desc.power_kw * time_s);
    for (int i = 0; i < 120; i++) {
        state = run(&y, WOLD_FLEET_STEP_S);
        assert_near(state.velocity_m_per_s[1], 0, 0.02);
        assert_share(load_n(&state, 0, 4), desc.mass_kg * GRAVITY, 0.1);
    }
    assert_near(state.transform.position_m[0], 1e6, 0.5);

    control(&y, 0, 0, 1, false);
    const wold_vehicle_state stopped = run(&y, 8);
    const double skid_m =
        pow(state.speed_m_per_s, 2) / (2 * GRAVITY * tan(road().friction_deg * RADIANS));
    assert_near(stopped.speed_m_per_s, 0, 0.01);
    /* No less than Coulomb allows. A short patch on firm ground shears to only a part of that. */
    const double braking_m = apart_m(&state.transform, &stopped.transform);
    print_message("    it brakes in %.2f of Coulomb's distance\n", braking_m / skid_m);
    assert_true(braking_m > skid_m && braking_m < 1.3 * skid_m);
    control(&y, -1, 0, 0, false);
    state = run(&y, 2);
    assert_true(state.speed_m_per_s < -2 && state.gear == -1);
    close_yard(&y);
}

/* Loam, with that wetness from z = -8 to -28. Soaked, it is the deep mud. */
static wold_vehicle_state drive_into_mud(float wetness)
{
    wold_soil_patch_desc patch = wold_soil_patch_defaults();
    patch.center_m[1] = -18;
    patch.size_m[0] = patch.size_m[1] = 20;
    patch.wetness = wetness;
    wold_soil_desc soil = wold_soil_defaults();
    soil.patches = &patch;
    soil.patch_count = 1;
    yard y = {0};
    open_fleet(&y, soil, wold_fleet_defaults());
    const wold_vehicle_desc desc = wold_vehicle_defaults(3);
    assert_ok(wold_vehicle_create(y.fleet, &desc, &y.truck));
    send_to(&y, 0, -40, 3);
    const wold_vehicle_state state = run(&y, 20);
    close_yard(&y);
    return state;
}

static void it_bellies_out_in_wet_mud_and_crosses_the_same_ground_dry(void **unused)
{
    (void)unused;
    const wold_vehicle_state wet = drive_into_mud(1), dry = drive_into_mud(0);
    assert_true(wet.stuck && wet.throttle == 1 && wet.differential_lock && wet.slip > 0.9);
    assert_true(wet.transform.position_m[2] < -5 && wet.transform.position_m[2] > -28);
    const double weight_n = wold_vehicle_defaults(3).mass_kg * GRAVITY;
    assert_true(wet.belly_load_n > 0.2 * weight_n);
    assert_true(!dry.stuck && dry.belly_load_n == 0 && dry.next_point == 1);
    assert_near(dry.transform.position_m[2], -40, 0.5);
}

/* The snow is left out: it is deeper than their axles are high. */
static void lorries_drive_off_on_each_dry_soil(void **unused)
{
    (void)unused;
    for (uint32_t kind = WOLD_SOIL_DRY_SAND; kind <= WOLD_SOIL_CLAY; kind++)
        for (uint32_t axles = 2; axles <= 3; axles++) {
            const yard y = open_on(NULL, wold_soil_material_defaults((wold_soil_kind)kind), 0,
                                   wold_vehicle_defaults(axles));
            run(&y, 1);
            send_to(&y, 0, -100, 4);
            const wold_vehicle_state state = run(&y, 5);
            assert_true(state.transform.position_m[2] < -2 && state.speed_m_per_s > 1);
            close_yard(&y);
        }
}

/* In a quarter of a second, of a truck that coasts through a ford of this depth. */
static double coasting_loss_m_per_s(double depth_m, double *speed_m_per_s)
{
    wold_soil_material material = road();
    material.depth_m = 0.01F; /* a hard bed, since water softens the soil */
    wold_soil_patch_desc patch = wold_soil_patch_defaults();
    patch.size_m[0] = patch.size_m[1] = 200;
    patch.water_y_m = depth_m;
    wold_soil_desc soil = wold_soil_defaults();
    soil.material = &material;
    soil.patches = &patch;
    soil.patch_count = 1;
    yard y = {0};
    open_fleet(&y, soil, wold_fleet_defaults());
    const wold_vehicle_desc desc = wold_vehicle_defaults(2);
    assert_ok(wold_vehicle_create(y.fleet, &desc, &y.truck));
    send_to(&y, 0, -90, 2.5F);
    for (int i = 0; i < 3000 && run(&y, WOLD_FLEET_STEP_S).speed_m_per_s < 2; i++)
        continue;
    control(&y, 0, 0, 0, false);
    const wold_vehicle_state before = run(&y, 0.1), after = run(&y, 0.25);
    assert_near(after.water_depth_m, depth_m, 0.02);
    *speed_m_per_s = (before.speed_m_per_s + after.speed_m_per_s) / 2;
    close_yard(&y);
    return before.speed_m_per_s - after.speed_m_per_s;
}

static void water_drags(void **unused)
{
    (void)unused;
    const wold_vehicle_desc desc = wold_vehicle_defaults(2);
    double speed_m_per_s = 0;
    const double shallow = coasting_loss_m_per_s(0.01, &speed_m_per_s),
                 deep = coasting_loss_m_per_s(0.5, &speed_m_per_s);
    const double drag_n = 1000 * speed_m_per_s * speed_m_per_s / 2 * (4 * desc.wheel_width_m * 0.5);
    assert_share((deep - shallow) / 0.25 * desc.mass_kg, drag_n, 0.25);
}

static wold_obstacle stem(wold_obstacle_kind kind, double x_m, double z_m, float diameter_m)
{
    return (wold_obstacle){.foot_m = {x_m, 0, z_m}, .kind = kind, .size_m = {diameter_m, 3, 0}};
}

static wold_vehicle_state drive_at(const wold_obstacle *obstacles, uint32_t count, float throttle,
                                   double duration_s)
{
    const yard y = open_road(2);
    assert_ok(wold_fleet_set_obstacles(y.fleet, obstacles, count));
    control(&y, throttle, 0, 0, true);
    const wold_vehicle_state state = run(&y, duration_s);
    close_yard(&y);
    return state;
}

static void trunks_and_walls_stop_it_and_saplings_do_not(void **unused)
{
    (void)unused;
    const double nose_m = wold_vehicle_defaults(2).hull_min_m[2];
    const wold_obstacle trunk = stem(WOLD_OBSTACLE_TRUNK, 0, -16.1, 0.4F);
    wold_vehicle_state state = drive_at(&trunk, 1, 0.5F, 7);
    assert_near(state.transform.position_m[2] + nose_m, -15.9, 0.1);
    assert_true(state.stuck);

    /* Its middle is many blocks away. */
    const wold_obstacle wall = {.foot_m = {90, 0, -11},
                                .kind = WOLD_OBSTACLE_BOX,
                                .size_m = {2, 4, 200},
                                .rotation_deg = 90};
    assert_near(drive_at(&wall, 1, 0.5F, 5).transform.position_m[2] + nose_m, -10, 0.1);

    wold_obstacle brush[22] = {stem(WOLD_OBSTACLE_TRUNK, 1.45, -8, 0.4F),
                               stem(WOLD_OBSTACLE_TRUNK, -1.45, -8, 0.4F)};
    for (int i = 2; i < 22; i++)
        brush[i] = stem(WOLD_OBSTACLE_SAPLING, i % 3 - 1, -3 - i, 0.04F);
    const double open_m = drive_at(NULL, 0, 0.5F, 7).distance_m;
    assert_true(drive_at(brush, 2, 0.5F, 7).distance_m == open_m);
    state = drive_at(brush, 22, 0.5F, 7);
    assert_true(state.transform.position_m[2] < -25 && state.distance_m < open_m - 1);
}

typedef struct forest {
    int questions;
    bool is_broken;
} forest;

/* Without end: a trunk on every whole metre, but for a lane that ends at z = -250. */
static uint32_t find_trees(void *user, const double area_m[4], wold_obstacle *found,
                           uint32_t capacity)
{
    forest *trees = user;
    uint32_t count = 0;
    trees->questions++;
    for (long x = lround(area_m[0]); x <= lround(area_m[2]); x++)
        for (long z = lround(area_m[1]); z <= lround(area_m[3]); z++)
            if ((labs(x) > 2 || z <= -250) && count++ < capacity)
                found[count - 1] =
                    stem(WOLD_OBSTACLE_TRUNK, (double)x, (double)z, trees->is_broken ? NAN : 0.2F);
    return count;
}

static void a_forest_is_asked_for_block_by_block_and_stops_a_fast_truck(void **unused)
{
    (void)unused;
    const wold_soil_material material = road();
    wold_soil_desc soil = wold_soil_defaults();
    soil.material = &material;
    forest trees = {.is_broken = true};
    wold_fleet_desc fleet = wold_fleet_defaults();
    fleet.find_obstacles = find_trees;
    fleet.user = &trees;
    yard y = {0};
    open_fleet(&y, soil, fleet);
    wold_vehicle_desc desc = wold_vehicle_defaults(2);
    desc.power_kw = 250;
    assert_ok(wold_vehicle_create(y.fleet, &desc, &y.truck));
    assert_int_equal(wold_fleet_step(y.fleet, NULL, 0), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "size_m[0]");

    trees = (forest){0};
    control(&y, 1, 0, 0, false);
    double fastest_m_per_s = 0;
    for (int i = 0; i < 44; i++)
        fastest_m_per_s = fmax(fastest_m_per_s, run(&y, 0.5).speed_m_per_s);
    assert_true(fastest_m_per_s > 20);
    assert_near(state_of(&y, y.truck).transform.position_m[2] + desc.hull_min_m[2], -249.9, 0.15);
    /* Two columns of 18 blocks, each asked again with more room. */
    assert_in_range(trees.questions, 36, 72);
    close_yard(&y);
}

static void a_collision_keeps_momentum(void **unused)
{
    (void)unused;
    const yard y = open_road(2);
    wold_vehicle_desc heavy = wold_vehicle_defaults(3);
    const wold_vehicle_desc light = wold_vehicle_defaults(2);
    heavy.position_m[1] = -20;
    yard other = y;
    assert_ok(wold_vehicle_create(y.fleet, &heavy, &other.truck));
    control(&other, 0, 0, 0, false);
    control(&y, 1, 0, 0, false);
    wold_vehicle_state before = state_of(&y, y.truck);
    for (int i = 0; i < 1000 && state_of(&y, other.truck).speed_m_per_s < 0.1; i++) {
        before = state_of(&y, y.truck);
        run(&y, WOLD_FLEET_STEP_S);
    }
    assert_near(before.transform.position_m[2] + light.hull_min_m[2], -20 + heavy.hull_max_m[2],
                0.1);
    control(&y, 0, 0, 0, false);
    const double after_m_per_s = run(&y, 0.25).speed_m_per_s;
    assert_share(light.mass_kg * after_m_per_s +
                     heavy.mass_kg * state_of(&y, other.truck).speed_m_per_s,
                 light.mass_kg * before.speed_m_per_s, 0.05);
    assert_true(after_m_per_s < 0.5 * before.speed_m_per_s);
    close_yard(&y);
}

/* Returns the state after `duration_s`, in which it has kept slow and on the ground. */
static wold_vehicle_state part_gently(const yard *y, double duration_s)
{
    for (long i = lround(duration_s / WOLD_FLEET_STEP_S); i > 0; i--) {
        const wold_vehicle_state state = run(y, WOLD_FLEET_STEP_S);
        assert_near(state.transform.position_m[1], 0, 0.1);
        assert_near(hypotf(state.velocity_m_per_s[0], state.velocity_m_per_s[2]), 0, 1);
    }
    return run(y, 0);
}

static void one_that_is_made_inside_something_is_eased_out_sideways(void **unused)
{
    (void)unused;
    const wold_vehicle_desc desc = wold_vehicle_defaults(2);
    const double width_m = 2 * desc.hull_max_m[0];
    /* From the low one the shortest way out is up, and from the tall one, down. */
    for (int tall = 0; tall < 2; tall++) {
        const yard y = open_road(2);
        const wold_obstacle box = {
            .foot_m = {-1, 0, 0}, .kind = WOLD_OBSTACLE_BOX, .size_m = {6, tall ? 30 : 1, 20}};
        assert_ok(wold_fleet_set_obstacles(y.fleet, &box, 1));
        assert_near(part_gently(&y, 6).transform.position_m[0], 2 + width_m / 2, 0.1);
        close_yard(&y);
    }
    const yard y = open_road(2);
    wold_vehicle twin;
    assert_ok(wold_vehicle_create(y.fleet, &desc, &twin));
    const wold_vehicle_state first = part_gently(&y, 5), second = state_of(&y, twin);
    assert_near(apart_m(&first.transform, &second.transform), width_m, 0.1);
    close_yard(&y);
}

static void the_driver_keeps_to_its_route_and_stops_at_the_end(void **unused)
{
    (void)unused;
    const yard y = open_on(NULL, road(), 0, wold_vehicle_defaults(3));
    wold_route_desc route = wold_route_defaults();
    route.points_m = (const double[]){0, 0, 0, -40, 0, -40, 40, -40, 40, -10};
    route.point_count = 5;
    route.speed_m_per_s = 6;
    assert_ok(wold_vehicle_follow(y.fleet, y.truck, &route));
    wold_vehicle_state state = run(&y, 0);
    double fastest_m_per_s = 0;
    for (int i = 0; i < 140 && state.next_point < 5; i++) {
        state = run(&y, 0.25);
        const double *at_m = state.transform.position_m;
        assert_near(fmin(fmin(fabs(at_m[0]), fabs(at_m[0] - 40)), fabs(at_m[2] + 40)), 0, 3);
        fastest_m_per_s = fmax(fastest_m_per_s, state.speed_m_per_s);
    }
    state = run(&y, 4); /* it rocks on its tyres after it has braked */
    assert_share(fastest_m_per_s, 6, 0.1);
    assert_near(hypot(state.transform.position_m[0] - 40, state.transform.position_m[2] + 10), 0,
                0.5);
    for (int i = 0; i < 10; i++)
        assert_near(run(&y, 0.05).speed_m_per_s, 0, 0.02);
    close_yard(&y);
}

static void a_closed_route_is_driven_round_and_round(void **unused)
{
    (void)unused;
    const yard y = open_road(2);
    wold_route_desc route = wold_route_defaults();
    route.points_m = (const double[]){0, -20, 20, -20, 20, 0, 0, 0};
    route.point_count = 4;
    route.closed = true;
    assert_ok(wold_vehicle_follow(y.fleet, y.truck, &route));
    uint32_t passed = 0;
    for (int i = 0; i < 160 && passed < 6; i++) {
        const wold_vehicle_state state = run(&y, 0.25);
        const double *at_m = state.transform.position_m;
        passed += state.next_point != passed % 4;
        assert_int_equal(state.next_point, passed % 4);
        assert_near(fmax(fabs(at_m[0] - 10), fabs(at_m[2] + 10)), 10, 3);
    }
    assert_int_equal(passed, 6);
    close_yard(&y);
}

static void one_that_rolls_over_comes_to_rest_on_its_hull(void **unused)
{
    (void)unused;
    wold_vehicle_desc desc = wold_vehicle_defaults(2);
    desc.center_of_mass_y_m = 2;
    desc.axles[0].track_m = desc.axles[1].track_m = 0.8F;
    desc.hull_min_m[0] = -0.6F;
    desc.hull_max_m[0] = 0.6F;
    desc.hull_max_m[1] = 3.6F; /* too tall to tumble on to its roof, by chance */
    desc.rotation_deg = 90;
    const yard y = open_on(slope_of(14), road(), 0, desc);
    const wold_vehicle_state state = run(&y, 10);
    const double *middle_m = state.hull.position_m;
    assert_true(state.transform.basis[4] < 0.3);
    assert_near(middle_m[1] * cos(14 * RADIANS) + middle_m[2] * sin(14 * RADIANS), 0.6, 0.05);
    assert_near(hypotf(state.velocity_m_per_s[0], state.velocity_m_per_s[2]), 0, 0.05);
    assert_true(state.belly_load_n > 0.5 * desc.mass_kg * GRAVITY);
    assert_ok(wold_vehicle_place(y.fleet, y.truck, (const double[]){50, 0}, 0));
    assert_near(state_of(&y, y.truck).transform.basis[4], cos(14 * RADIANS), 1e-5);
    close_yard(&y);
}

/* Level ground with a bottomless trench across it, from z = -20 on. */
static wold_heightfield *trench_of(int width_m)
{
    float heights_m[2 * 201];
    for (int i = 0; i < 2 * 201; i++)
        heights_m[i] = i / 2 < 80 && i / 2 > 80 - width_m ? NAN : 0;
    wold_heightfield_desc desc = wold_heightfield_defaults();
    desc.width = 2;
    desc.height = 201;
    desc.cell_m[0] = 100;
    desc.cell_m[1] = 1;
    desc.heights_m = heights_m;
    wold_heightfield *field = NULL;
    assert_ok(wold_heightfield_create(&desc, &field));
    return field;
}

static void a_holes_far_rim_does_not_throw_it(void **unused)
{
    (void)unused;
    for (int width_m = 6; width_m <= 18; width_m += 6) {
        const yard y =
            open_on(trench_of(width_m), wold_soil_material_defaults(WOLD_SOIL_SANDY_LOAM), 0,
                    wold_vehicle_defaults(2));
        control(&y, 1, 0, 0, true);
        for (int i = 0; i < 160; i++)
            assert_true(run(&y, 0.05).transform.position_m[1] < 2);
        assert_true(width_m < 18 || run(&y, 0).transform.position_m[1] < -20);
        close_yard(&y);
    }
}

static void the_hosts_contacts_share_the_step(void **unused)
{
    (void)unused;
    const yard y =
        open_on(NULL, wold_soil_material_defaults(WOLD_SOIL_CLAY), 0, wold_vehicle_defaults(3));
    wold_contact_desc wheel = wold_contact_defaults();
    wheel.transform.position_m[0] = 10;
    wheel.load_n = 5000;
    assert_ok(wold_fleet_step(y.fleet, &wheel, 1));
    const wold_contact_desc *contacts = NULL;
    const wold_reaction *reactions = NULL;
    assert_int_equal(wold_fleet_get_contacts(y.fleet, &contacts, &reactions), 1 + 4 * 3);
    assert_share(reactions[0].force_n[1], 5000, 0.01);
    const wold_vehicle_state state = state_of(&y, y.truck);
    for (uint32_t i = 0; i < 6; i++)
        assert_near(
            apart_m(&contacts[state.wheels[i].contact].transform, &state.wheels[i].transform), 0,
            0.01);
    close_yard(&y);
}

/* Two trucks that meet among trunks, on wet loam. */
static yard open_scramble(void)
{
    wold_vehicle_desc desc = wold_vehicle_defaults(3);
    yard y = open_on(slope_of(4), wold_soil_material_defaults(WOLD_SOIL_SANDY_LOAM), 0.5F, desc);
    const wold_obstacle trunks[] = {stem(WOLD_OBSTACLE_TRUNK, 1.5, -5, 0.5F),
                                    stem(WOLD_OBSTACLE_SAPLING, 0, -4, 0.05F)};
    assert_ok(wold_fleet_set_obstacles(y.fleet, trunks, 2));
    control(&y, 1, 0.2F, 0, true);
    desc.position_m[1] = -11;
    desc.rotation_deg = 170;
    assert_ok(wold_vehicle_create(y.fleet, &desc, &y.truck));
    send_to(&y, 0, 20, 4);
    return y;
}

static void a_run_repeats_exactly_beside_another_fleet(void **unused)
{
    (void)unused;
    const yard alone = open_scramble();
    const wold_vehicle_state expected = run(&alone, 3);
    close_yard(&alone);
    assert_true(expected.distance_m > 1 && expected.speed_m_per_s < 2); /* they have met */

    const yard passing = open_scramble(), again = open_scramble();
    for (int i = 0; i < 240; i++) {
        run(&passing, WOLD_FLEET_STEP_S);
        run(&again, WOLD_FLEET_STEP_S);
    }
    close_yard(&passing);
    const wold_vehicle_state actual = run(&again, 1);
    assert_same(&actual, &expected);
    close_yard(&again);
}

/* At the ends of every range, and all in one place. */
static void whatever_is_accepted_stays_finite(void **unused)
{
    (void)unused;
    uint64_t seed = 1;
    yard y = open_on(slope_of(30), wold_soil_material_defaults(WOLD_SOIL_CLAY), 0.5F,
                     wold_vehicle_defaults(2));
    const wold_obstacle box = {.kind = WOLD_OBSTACLE_BOX, .size_m = {3, 3, 0}};
    assert_ok(wold_fleet_set_obstacles(y.fleet, &box, 1));
    for (int i = 0; i < 12; i++) {
        wold_vehicle_desc desc = wold_vehicle_defaults(2 + random_below(&seed, 3));
        desc.mass_kg = random_below(&seed, 2) ? 20 : 200000;
        desc.wheel_radius_m = random_below(&seed, 2) ? 0.15F : 1.3F;
        desc.travel_m = random_below(&seed, 2) ? 0 : desc.wheel_radius_m;
        desc.spring_hz = random_below(&seed, 2) ? 0.5F : 5;
        desc.damping = random_below(&seed, 2) ? 0.05F : 2;
        desc.power_kw = random_below(&seed, 4) ? desc.mass_kg : 0;
        desc.torque_n_m = random_below(&seed, 4) ? 99 * desc.mass_kg * desc.wheel_radius_m : 0;
        desc.steering_deg = random_below(&seed, 2) ? 0 : 50;
        desc.axles[0].driven = desc.axles[1].driven = random_below(&seed, 2);
        assert_ok(wold_vehicle_create(y.fleet, &desc, &y.truck));
        send_to(&y, 100, 0, 50);
    }
    run(&y, 1.5); /* the soil refuses a contact that is not finite */
    close_yard(&y);
}

static void expect(wold_result result, wold_diagnostic_id id, const char *words)
{
    assert_int_equal(result, id == WOLD_DIAGNOSTIC_LIMIT ? WOLD_ERROR_LIMIT : WOLD_ERROR_INVALID);
    assert_heard(id, words);
    listen_anew();
}

static void bad_descs_are_refused(void **unused)
{
    (void)unused;
    const yard y = open_on(slope_of(0), road(), 0, wold_vehicle_defaults(2));
    wold_vehicle made;
    wold_vehicle_desc desc = wold_vehicle_defaults(2);
    float *const numbers[] = {
        &desc.rotation_deg,       &desc.axles[1].z_m,      &desc.axles[0].track_m,
        &desc.wheel_radius_m,     &desc.wheel_width_m,     &desc.tread_pitch_m,
        &desc.hull_min_m[1],      &desc.hull_max_m[2],     &desc.mass_kg,
        &desc.center_of_mass_y_m, &desc.spring_hz,         &desc.damping,
        &desc.travel_m,           &desc.steering_deg,      &desc.power_kw,
        &desc.torque_n_m,         &desc.top_speed_m_per_s, &desc.brake_n_m};
    for (size_t i = 0; i < 2 * LENGTH_OF(numbers); i++) {
        *numbers[i / 2] = i % 2 ? NAN : INFINITY;
        expect(wold_vehicle_create(y.fleet, &desc, &made), WOLD_DIAGNOSTIC_BAD_VALUE, "must be");
        desc = wold_vehicle_defaults(2);
    }
    desc.axle_count = 5;
    expect(wold_vehicle_create(y.fleet, &desc, &made), WOLD_DIAGNOSTIC_BAD_VALUE, "axle_count");
    desc = wold_vehicle_defaults(2);
    desc.axles[1].steered = true;
    expect(wold_vehicle_create(y.fleet, &desc, &made), WOLD_DIAGNOSTIC_BAD_VALUE, "steered");
    expect(wold_vehicle_create(y.fleet, NULL, &made), WOLD_DIAGNOSTIC_BAD_ARGUMENT, "null");
    desc = wold_vehicle_defaults(2);
    for (int i = 1; i < WOLD_MAX_VEHICLES; i++)
        assert_ok(wold_vehicle_create(y.fleet, &desc, &made));
    expect(wold_vehicle_create(y.fleet, &desc, &made), WOLD_DIAGNOSTIC_LIMIT, "64");
    close_yard(&y);
}

static void bad_calls_change_nothing(void **unused)
{
    (void)unused;
    const yard y = open_on(slope_of(0), road(), 0, wold_vehicle_defaults(2));
    const wold_vehicle_state before = run(&y, 0.1);
    expect(wold_vehicle_place(y.fleet, y.truck, (const double[]){500, 0}, 0),
           WOLD_DIAGNOSTIC_BAD_VALUE, "no ground");
    wold_controls_desc controls = wold_controls_defaults();
    controls.throttle = 2;
    expect(wold_vehicle_control(y.fleet, y.truck, &controls), WOLD_DIAGNOSTIC_BAD_VALUE,
           "throttle");
    wold_route_desc route = wold_route_defaults();
    route.points_m = (const double[]){0, NAN};
    expect(wold_vehicle_follow(y.fleet, y.truck, &route), WOLD_DIAGNOSTIC_BAD_VALUE, "no points");
    route.point_count = 1;
    expect(wold_vehicle_follow(y.fleet, y.truck, &route), WOLD_DIAGNOSTIC_BAD_VALUE, "a point");
    const wold_obstacle trunk = stem(WOLD_OBSTACLE_TRUNK, NAN, 0, 1);
    expect(wold_fleet_set_obstacles(y.fleet, &trunk, 1), WOLD_DIAGNOSTIC_BAD_VALUE, "foot_m");
    wold_contact_desc wheel = wold_contact_defaults();
    expect(wold_fleet_step(y.fleet, &wheel, WOLD_MAX_CONTACTS), WOLD_DIAGNOSTIC_LIMIT, "contacts");
    wheel.load_n = NAN;
    expect(wold_fleet_step(y.fleet, &wheel, 1), WOLD_DIAGNOSTIC_BAD_VALUE, "load_n");
    wheel.id = WOLD_FIRST_VEHICLE_CONTACT_ID;
    expect(wold_fleet_step(y.fleet, &wheel, 1), WOLD_DIAGNOSTIC_BAD_VALUE, "id");
    const wold_vehicle_state after = state_of(&y, y.truck);
    assert_same(&before, &after);
    assert_int_equal(wold_fleet_get_contacts(y.fleet, NULL, NULL), 8);

    assert_ok(wold_vehicle_destroy(y.fleet, y.truck));
    assert_ok(wold_fleet_step(y.fleet, NULL, 0));
    const wold_vehicle_desc desc = wold_vehicle_defaults(2);
    wold_vehicle next;
    assert_ok(wold_vehicle_create(y.fleet, &desc, &next));
    expect(wold_vehicle_destroy(y.fleet, y.truck), WOLD_DIAGNOSTIC_STALE_HANDLE, "vehicle");
    assert_int_equal(wold_fleet_step(NULL, NULL, 0), WOLD_ERROR_INVALID);
    close_yard(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wheels_carry_its_weight_and_it_stands_still),
        cmocka_unit_test(brakes_hold_it_on_a_slope_and_gravity_takes_it_without_them),
        cmocka_unit_test(it_starts_on_a_hill_and_climbs_it),
        cmocka_unit_test(it_turns_in_ackermanns_circle),
        cmocka_unit_test(it_is_steady_at_speed_far_from_the_origin_and_stops_and_reverses),
        cmocka_unit_test(it_bellies_out_in_wet_mud_and_crosses_the_same_ground_dry),
        cmocka_unit_test(lorries_drive_off_on_each_dry_soil),
        cmocka_unit_test(water_drags),
        cmocka_unit_test(trunks_and_walls_stop_it_and_saplings_do_not),
        cmocka_unit_test(a_forest_is_asked_for_block_by_block_and_stops_a_fast_truck),
        cmocka_unit_test(a_collision_keeps_momentum),
        cmocka_unit_test(one_that_is_made_inside_something_is_eased_out_sideways),
        cmocka_unit_test(the_driver_keeps_to_its_route_and_stops_at_the_end),
        cmocka_unit_test(a_closed_route_is_driven_round_and_round),
        cmocka_unit_test(one_that_rolls_over_comes_to_rest_on_its_hull),
        cmocka_unit_test(a_holes_far_rim_does_not_throw_it),
        cmocka_unit_test(the_hosts_contacts_share_the_step),
        cmocka_unit_test(a_run_repeats_exactly_beside_another_fleet),
        cmocka_unit_test(whatever_is_accepted_stays_finite),
        cmocka_unit_test(bad_descs_are_refused),
        cmocka_unit_test(bad_calls_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
