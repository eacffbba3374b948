/* Vehicles' bodies: the generated lorry, and glTF models. */
#include <wold/vehicle_model.h>

#include <stdio.h>

#include "support/io_fixture.h"
#include "support/stage.h"

/* Each node is a cube 1 m across, scaled. */
#define NODE(name, x, y, z, width, height, length)                                                 \
    "{\"name\":\"" name "\",\"mesh\":0,\"translation\":[" #x "," #y "," #z "],\"scale\":[" #width  \
    "," #height "," #length "]}"
#define WHEEL(name, x, z) NODE(name, x, 1.4, z, 0.2, 0.8, 0.8) ","
#define HULL NODE("entire body", 5, 2, 0, 2, 1, 4)

/* It faces +Z, and stands at x = 5 and y = 1. */
#define TYRES WHEEL("Tyre.1", 4.2, -1.2) WHEEL("tire d", 5.8, -1.2)
#define WHEELS WHEEL("WHEEL b", 5.8, 1.4) WHEEL("wheel c", 4.2, 1.4)
#define CAP NODE("wheel cap", 5.85, 1.4, 1.4, 0.1, 0.2, 0.2)
#define STEERING NODE("SteeringWheel", 5.4, 2, 1, 0.3, 0.3, 0.1)
#define CAR TYRES WHEELS CAP "," STEERING "," HULL

static wold_model *load_nodes(const char *nodes)
{
    /* One triangle that touches all six sides of the cube. */
    const float corners[9] = {-0.5F, -0.5F, -0.5F, 0.5F, 0.5F, 0.5F, 0.5F, -0.5F, 0.5F};
    scratch_write("cube.bin", corners, sizeof corners);
    char text[4096];
    const int length = snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"uri\":\"cube.bin\",\"byteLength\":36}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"accessors\":[{\"bufferView\":0,"
        "\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],\"meshes\":[{\"primitives\":"
        "[{\"attributes\":{\"POSITION\":0}}]}],\"nodes\":[%s]}",
        nodes);
    wold_model *model = NULL;
    assert_ok(
        wold_model_load(scratch_write("car.gltf", text, (size_t)length), listen_anew(), &model));
    return model;
}

static wold_vehicle_model_desc desc_of(const wold_model *model)
{
    wold_vehicle_model_desc desc = wold_vehicle_model_defaults();
    desc.log = listen_anew();
    desc.model = model;
    return desc;
}

static void a_model_gives_its_sizes(void **unused)
{
    (void)unused;
    wold_model *model = load_nodes(CAR);
    wold_vehicle_model_desc desc = desc_of(model);
    desc.scale = 2;
    wold_vehicle_desc vehicle = wold_vehicle_defaults(4);
    vehicle.position_m[0] = 7;
    assert_ok(wold_vehicle_model_fit(&desc, &vehicle));
    assert_true(vehicle.axle_count == 2 && vehicle.position_m[0] == 7);
    assert_true(vehicle.axles[0].steered && !vehicle.axles[1].steered);
    assert_near(vehicle.axles[0].z_m, -2.6, 1e-5);
    assert_near(vehicle.axles[1].z_m, 2.6, 1e-5);
    assert_near(vehicle.axles[1].track_m, 3.2, 1e-5);
    assert_near(vehicle.wheel_radius_m, 0.8, 1e-5);
    assert_near(vehicle.wheel_width_m, 0.4, 1e-5);
    const double hull_m[6] = {-2, 1, -3.8, 2, 3, 4.2};
    for (int i = 0; i < 3; i++) {
        assert_near(vehicle.hull_min_m[i], hull_m[i], 1e-5);
        assert_near(vehicle.hull_max_m[i], hull_m[3 + i], 1e-5);
    }
    wold_model_destroy(model);
}

static void refuse(const char *nodes, float rotation_deg, const char *words)
{
    wold_model *model = load_nodes(nodes);
    wold_vehicle_model_desc desc = desc_of(model);
    desc.rotation_deg = rotation_deg;
    const wold_vehicle_desc before = wold_vehicle_defaults(3);
    wold_vehicle_desc vehicle = before;
    assert_int_equal(wold_vehicle_model_fit(&desc, &vehicle), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, words);
    assert_memory_equal(&vehicle, &before, sizeof before);
    wold_model_destroy(model);
}

static void a_model_without_proper_wheels_is_refused(void **unused)
{
    (void)unused;
    refuse(HULL, 0, "no wheels");
    refuse(WHEEL("wheel", 4, 1) WHEEL("wheel", 6, 1) HULL, 0, "one axle");
    refuse(WHEEL("wheel", 4, 1) WHEEL("wheel", 6, 1) WHEEL("wheel", 6, -1) HULL, 0,
           "none opposite");
    refuse(NODE("wheels", 5, 1, 1, 2, 1, 1) "," HULL, 0, "a node of its own");
    refuse(CAR, 90, "rotation_deg");
    refuse(CAR, NAN, "finite");
}

static void wheels_may_be_listed(void **unused)
{
    (void)unused;
    wold_model *model = load_nodes(WHEEL("a", 4, 1) WHEEL("b", 6, 1) WHEEL("c", 4, -1)
                                       WHEEL("d", 6, -1) WHEEL("fifth wheel", 5, 0) HULL);
    wold_vehicle_model_desc desc = desc_of(model);
    desc.wheel_nodes = (const char *const[]){"d", "a", "c", "b", "e"};
    desc.wheel_node_count = 4;
    wold_vehicle_desc vehicle = wold_vehicle_defaults(3);
    assert_ok(wold_vehicle_model_fit(&desc, &vehicle));
    assert_near(vehicle.axles[0].track_m, 2, 1e-5);
    desc.wheel_node_count = 5;
    assert_int_equal(wold_vehicle_model_fit(&desc, &vehicle), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "\"e\"");
    wold_model_destroy(model);
}

/* At rest, facing north. */
static wold_vehicle_state state_at(const wold_vehicle_desc *vehicle, double x_m)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    state.transform = wold_transform_make((const double[]){x_m, 0, 0}, NULL, NULL);
    state.wheel_count = 2 * vehicle->axle_count;
    for (uint32_t i = 0; i < state.wheel_count; i++) {
        const wold_axle *axle = &vehicle->axles[i / 2];
        state.wheels[i].transform =
            wold_transform_make((const double[]){x_m + (i % 2 - 0.5) * axle->track_m,
                                                 vehicle->wheel_radius_m, axle->z_m},
                                NULL, NULL);
    }
    return state;
}

enum {
    SIDE_PX = 400
};

#define VIEW_M 8.0

/* From the right, about (y, z) = (0, 0): the front is on the picture's right. */
static stage_frame draw_side(stage *s, double x_m)
{
    stage_resize(s, SIDE_PX, SIDE_PX);
    wold_camera_desc camera = stage_camera((stage_point){x_m + 10, 0, 0}, (stage_point){x_m, 0, 0});
    camera.projection = WOLD_ORTHOGRAPHIC;
    camera.height_m = VIEW_M;
    camera.far_m = 20;
    assert_ok(wold_view_set_camera(s->view, &camera));
    return stage_draw(s, 1);
}

static bool covers(const stage_frame *frame, double y_m, double z_m)
{
    return frame->id[(size_t)(SIDE_PX * (0.5 - y_m / VIEW_M)) * SIDE_PX +
                     (size_t)(SIDE_PX * (0.5 - z_m / VIEW_M))] == 9;
}

static wold_vehicle_body_desc body_desc_of(const wold_vehicle_desc *vehicle)
{
    wold_vehicle_body_desc desc = wold_vehicle_body_defaults();
    desc.log = listen_anew();
    desc.vehicle = vehicle;
    desc.id = 9;
    return desc;
}

static void the_lorry_fills_its_hull_and_has_a_lug_for_each_pitch(void **state)
{
    stage *s = *state;
    wold_vehicle_desc vehicle = wold_vehicle_defaults(2);
    vehicle.tread_pitch_m = 0.3F;
    const wold_vehicle_body_desc desc = body_desc_of(&vehicle);
    wold_vehicle_body *body = NULL;
    assert_ok(wold_vehicle_body_create(s->scene, &desc, &body));
    uint32_t count = 0, wheels = 0;
    for (wold_body_part part; wold_vehicle_body_get_part(body, count, NULL, &part); count++)
        wheels += part.mount == WOLD_MOUNT_WHEEL;
    assert_true(wheels == 4 && count <= 30);

    wold_vehicle_state moved = state_at(&vehicle, 1e6);
    moved.wheels[1].transform.position_m[1] = -2;
    assert_ok(wold_vehicle_body_move(body, &moved));
    stage_frame frame = draw_side(s, 1e6);
    const double nose_m = vehicle.hull_min_m[2], tail_m = vehicle.hull_max_m[2];
    assert_true(covers(&frame, 0.95, nose_m + 0.08) && !covers(&frame, 0.95, nose_m - 0.08));
    assert_true(covers(&frame, 1.8, tail_m - 0.08) && !covers(&frame, 1.8, tail_m + 0.08));
    assert_true(covers(&frame, 2.55, nose_m + 2.8) && !covers(&frame, 2.7, nose_m + 2.8));
    assert_true(covers(&frame, 0.06, vehicle.axles[1].z_m) &&
                !covers(&frame, -0.03, vehicle.axles[1].z_m));

    /* The lugs on the near shoulder of the wheel that was let down stand out from its wall. */
    int lugs = 0;
    bool was_on_lug = false;
    for (int degree = 0; degree <= 360; degree += 2) {
        const double y_m = -2 + 0.46 * cos(degree * STAGE_PI / 180),
                     z_m = vehicle.axles[0].z_m + 0.46 * sin(degree * STAGE_PI / 180);
        const size_t pixel = (size_t)(SIDE_PX * (0.5 - y_m / VIEW_M)) * SIDE_PX +
                             (size_t)(SIDE_PX * (0.5 - z_m / VIEW_M));
        const bool on_lug = 10 - frame.depth[pixel] >
                            vehicle.axles[0].track_m / 2 + vehicle.wheel_width_m / 2 + 0.005;
        lugs += degree > 0 && on_lug && !was_on_lug;
        was_on_lug = on_lug;
    }
    assert_int_equal(lugs, lround(2 * STAGE_PI * vehicle.wheel_radius_m / vehicle.tread_pitch_m));
    stage_frame_free(&frame);

    wold_vehicle_body_destroy(body);
    frame = draw_side(s, 1e6);
    assert_int_equal(stage_covered_pixels(&frame), 0);
    stage_frame_free(&frame);
}

/* How far a pixel's motion is from that of a point which has gone `ahead_m`, and turned forwards
 * by `turn_rad` about a hub that is now at `hub_m`. */
static double motion_error_px(const stage_frame *frame, size_t pixel, double ahead_m,
                              const double hub_m[3], double turn_rad)
{
    const double px_per_m = SIDE_PX / VIEW_M;
    const size_t row = pixel / SIDE_PX;
    const double right = (double)(pixel % SIDE_PX) + 0.5 - SIDE_PX / 2.0 + hub_m[2] * px_per_m;
    const double down = (double)row + 0.5 - SIDE_PX / 2.0 + hub_m[1] * px_per_m;
    const double was_right = right * cos(turn_rad) + down * sin(turn_rad) - ahead_m * px_per_m;
    const double was_down = down * cos(turn_rad) - right * sin(turn_rad);
    return hypot(frame->motion[2 * pixel] - (right - was_right),
                 frame->motion[2 * pixel + 1] - (down - was_down));
}

static void a_lorry_has_one_id_and_class_and_its_wheels_their_own_motion(void **state)
{
    stage *s = *state;
    s->reads_motion = s->reads_albedo_and_class = true;
    const wold_vehicle_desc vehicle = wold_vehicle_defaults(2);
    const wold_vehicle_body_desc desc = body_desc_of(&vehicle);
    wold_vehicle_body *body = NULL;
    assert_ok(wold_vehicle_body_create(s->scene, &desc, &body));
    stage_frame frame = draw_side(s, 0);
    stage_frame_free(&frame);

    const double ahead_m = 0.2, turn_rad = 0.3;
    const float cosine = (float)cos(turn_rad), sine = (float)sin(turn_rad);
    const float rolled[9] = {1, 0, 0, 0, cosine, -sine, 0, sine, cosine};
    wold_vehicle_state moved = state_at(&vehicle, 0);
    moved.transform.position_m[2] -= ahead_m;
    for (uint32_t i = 0; i < moved.wheel_count; i++) {
        moved.wheels[i].transform.position_m[2] -= ahead_m;
        memcpy(moved.wheels[i].transform.basis, rolled, sizeof rolled);
    }
    assert_ok(wold_vehicle_body_move(body, &moved));
    frame = draw_side(s, 0);
    size_t rolling = 0, painted = 0;
    for (size_t i = 0; i < frame.pixel_count; i++) {
        assert_int_equal(frame.semantic_class[i], frame.id[i] ? WOLD_CLASS_VEHICLE : 0);
        if (!frame.id[i])
            continue;
        assert_int_equal(frame.id[i], desc.id);
        double wheel_px = INFINITY;
        for (uint32_t w = 0; w < moved.wheel_count; w++)
            wheel_px =
                fmin(wheel_px, motion_error_px(&frame, i, ahead_m,
                                               moved.wheels[w].transform.position_m, turn_rad));
        const double chassis_px =
            motion_error_px(&frame, i, ahead_m, moved.transform.position_m, 0);
        assert_near(fmin(wheel_px, chassis_px), 0, 0.02);
        rolling += wheel_px < chassis_px;
        painted += fabsf(frame.albedo[3 * i + 1] / desc.paint[1] - 1) < 0.2F;
    }
    const double discs_px = 2 * STAGE_PI * pow(vehicle.wheel_radius_m * SIDE_PX / VIEW_M, 2);
    assert_share((double)rolling, discs_px, 0.1);
    assert_true(painted > 1000);
    stage_frame_free(&frame);
    wold_vehicle_body_destroy(body);
}

static void headlamps_light_the_way_ahead(void **state)
{
    stage *s = *state;
    const wold_vehicle_desc vehicle = wold_vehicle_defaults(3);
    const wold_vehicle_body_desc desc = body_desc_of(&vehicle);
    wold_vehicle_body *body = NULL;
    assert_ok(wold_vehicle_body_create(s->scene, &desc, &body));
    stage_add(s, stage_box(s, 2), stage_material(s, stage_chalk(0.5F)), (stage_point){50, 0, -19});
    stage_look(s, (stage_point){50, 0, -10}, (stage_point){50, 0, -19});
    assert_ok(wold_vehicle_body_set_lamps(body, true));
    assert_near(stage_middle_radiance(s, 0), 0, 0);
    const wold_vehicle_state moved = state_at(&vehicle, 50);
    assert_ok(wold_vehicle_body_move(body, &moved));
    const double distance_m = 18 + vehicle.hull_min_m[2] + 0.4;
    assert_share(stage_middle_radiance(s, 0),
                 0.5 / STAGE_PI * 2 * desc.headlamp_candela / (distance_m * distance_m), 0.05);
    assert_ok(wold_vehicle_body_set_lamps(body, false));
    assert_near(stage_middle_radiance(s, 0), 0, 0);
    wold_vehicle_body_destroy(body);
}

static void bad_bodies_are_refused_and_odd_ones_are_made(void **state)
{
    stage *s = *state;
    wold_vehicle_desc vehicle = wold_vehicle_defaults(2);
    wold_vehicle_body_desc desc = body_desc_of(&vehicle);
    wold_vehicle_body *body = NULL;
    desc.parts =
        &(wold_body_part){wold_transform_identity(), stage_box(s, 1), {0, 0}, WOLD_MOUNT_AXLE, 2};
    desc.part_count = 1;
    assert_int_equal(wold_vehicle_body_create(s->scene, &desc, &body), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "index");
    desc = body_desc_of(NULL);
    assert_int_equal(wold_vehicle_body_create(s->scene, &desc, &body), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_ARGUMENT, "null");
    desc = body_desc_of(&vehicle);
    desc.semantic_class = WOLD_FIRST_OWN_CLASS - 1;
    assert_int_equal(wold_vehicle_body_create(s->scene, &desc, &body), WOLD_ERROR_INVALID);
    assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "semantic_class");

    for (int odd = 0; odd < 3; odd++) {
        desc = body_desc_of(&vehicle);
        desc.cargo = odd ? WOLD_CARGO_LOGS : WOLD_CARGO_TILT;
        vehicle.tread = (wold_tread)(odd + 1);
        vehicle.hull_max_m[1] = odd == 1 ? 12 : 1.2F;
        vehicle.hull_max_m[2] = odd == 2 ? 12 : -2.9F;
        assert_ok(wold_vehicle_body_create(s->scene, &desc, &body));
        wold_vehicle_state moved = state_at(&vehicle, NAN);
        assert_int_equal(wold_vehicle_body_move(body, &moved), WOLD_ERROR_INVALID);
        assert_heard(WOLD_DIAGNOSTIC_BAD_VALUE, "transform");
        wold_vehicle_body_destroy(body);
    }
}

static void drive(wold_vehicle_desc vehicle, wold_vehicle_state *state)
{
    const wold_soil_desc soil_desc = wold_soil_defaults();
    wold_fleet_desc fleet_desc = wold_fleet_defaults();
    assert_ok(wold_soil_create(&soil_desc, &fleet_desc.soil));
    wold_fleet *fleet = NULL;
    if (wold_fleet_create(&fleet_desc, &fleet) != WOLD_ERROR_UNSUPPORTED) {
        wold_vehicle truck;
        wold_controls_desc controls = wold_controls_defaults();
        controls.throttle = 0.6F;
        assert_ok(wold_vehicle_create(fleet, &vehicle, &truck));
        assert_ok(wold_vehicle_control(fleet, truck, &controls));
        for (int i = 0; i < 360; i++)
            assert_ok(wold_fleet_step(fleet, NULL, 0));
        assert_ok(wold_vehicle_get_state(fleet, truck, state));
        assert_true(state->transform.position_m[2] < -5);
    }
    wold_fleet_destroy(fleet);
    wold_soil_destroy(fleet_desc.soil);
}

static void an_outside_truck_is_a_body_and_drives(void **state)
{
    stage *s = *state;
    wold_model *model = NULL;
    assert_ok(
        wold_model_load(outside_path("props/truck/vehicle-truck-red.glb"), listen_anew(), &model));
    wold_vehicle_model_desc desc = desc_of(model);
    desc.scale = 2;
    wold_vehicle_desc vehicle = wold_vehicle_defaults(3);
    assert_ok(wold_vehicle_model_fit(&desc, &vehicle));
    assert_near(vehicle.axles[1].z_m - vehicle.axles[0].z_m, 2 * (0.857 + 0.657),
                1e-4); /* its nodes' */
    assert_near(vehicle.wheel_radius_m, 0.6, 1e-4);

    wold_prefab *prefab = NULL;
    assert_ok(wold_prefab_create(s->renderer, model, listen_anew(), &prefab));
    const wold_vehicle_body_desc body_desc = body_desc_of(&vehicle);
    wold_vehicle_body *body = NULL;
    assert_ok(wold_vehicle_model_create_body(&desc, prefab, s->scene, &body_desc, &body));
    wold_prefab_destroy(prefab);
    wold_model_destroy(model);

    /* The front left wheel, let down and turned, stays round its hub. */
    wold_vehicle_state moved = state_at(&vehicle, 0);
    moved.wheels[0].transform =
        wold_transform_make((const double[]){0, -2, 0}, (const float[]){100, 0, 0}, NULL);
    assert_ok(wold_vehicle_body_move(body, &moved));
    stage_frame frame = draw_side(s, 0);
    for (int side = -1; side <= 1; side += 2) {
        assert_true(covers(&frame, -2 + 0.53 * side, 0) && !covers(&frame, -2 + 0.65 * side, 0));
        assert_true(covers(&frame, -2, 0.53 * side) && !covers(&frame, -2, 0.65 * side));
    }
    stage_frame_free(&frame);
    drive(vehicle, &moved);
    assert_ok(wold_vehicle_body_move(body, &moved));
    wold_vehicle_body_destroy(body);
}

int main(void)
{
    const struct CMUnitTest files[] = {cmocka_unit_test(a_model_gives_its_sizes),
                                       cmocka_unit_test(a_model_without_proper_wheels_is_refused),
                                       cmocka_unit_test(wheels_may_be_listed)};
    const struct CMUnitTest bodies[] = {
        stage_test(the_lorry_fills_its_hull_and_has_a_lug_for_each_pitch),
        stage_test(a_lorry_has_one_id_and_class_and_its_wheels_their_own_motion),
        stage_test(headlamps_light_the_way_ahead),
        stage_test(bad_bodies_are_refused_and_odd_ones_are_made),
        stage_test(an_outside_truck_is_a_body_and_drives)};
    return cmocka_run_group_tests(files, scratch_create, scratch_remove) +
           cmocka_run_group_tests(bodies, stage_open, stage_close);
}
