/* Instances and lamps that follow a vehicle. */
#include <stdlib.h>

#include "base/report.h"
#include "sim/vehicle/lorry/lorry.h"

enum {
    HEADLAMPS = 2
};

typedef struct fitted_part {
    wold_body_part part;
    wold_instance instance;
} fitted_part;

struct wold_vehicle_body {
    wold_log log;
    wold_scene *scene;
    lorry generated;
    fitted_part *parts;
    uint32_t part_count, wheel_count;
    wold_transform chassis;
    wold_light_desc headlamp;
    dvec3 headlamps_m[HEADLAMPS];
    wold_light lights[HEADLAMPS]; /* none while they are off */
    bool lamps_on, braking;
};

static void check_transform(checker *check, const char *name, const wold_transform *transform,
                            double reach_m)
{
    for (int axis = 0; axis < 3; axis++)
        check_range(check, name, transform->position_m[axis], -reach_m, reach_m);
    check_floats(check, name, transform->basis, 9, -1e5, 1e5);
}

static wold_result check_desc(const wold_vehicle_body_desc *desc)
{
    if (desc->part_count > WOLD_MAX_BODY_PARTS)
        return report_error(&desc->log, WOLD_DIAGNOSTIC_LIMIT, "vehicle body",
                            "it has %u parts, and may have %d", desc->part_count,
                            WOLD_MAX_BODY_PARTS);
    if (desc->part_count > 0 && !desc->parts)
        return report_null(&desc->log, "parts");
    checker check = {&desc->log, "vehicle body", WOLD_OK};
    check_floats(&check, "paint", desc->paint, 3, 0, 1);
    check_range(&check, "cargo", (uint32_t)desc->cargo, 0, WOLD_CARGO_TILT);
    check_range(&check, "headlamp_candela", desc->headlamp_candela, 0, 1e9);
    check_class(&check, desc->semantic_class);
    for (uint32_t i = 0; i < desc->part_count; i++) {
        const wold_body_part *part = &desc->parts[i];
        const uint32_t axles = desc->vehicle->axle_count;
        check_transform(&check, "a part's transform", &part->transform, 1e5);
        check_range(&check, "a part's mount", (uint32_t)part->mount, 0, WOLD_MOUNT_AXLE);
        if (part->mount != WOLD_MOUNT_CHASSIS)
            check_range(&check, "a part's index", part->index, 0,
                        (part->mount == WOLD_MOUNT_WHEEL ? 2 * axles : axles) - 1);
    }
    return check.result;
}

static wold_transform axle_transform(const wold_vehicle_state *state, size_t axle)
{
    const dvec3 left_m = dvec3_of(state->wheels[2 * axle].transform.position_m);
    const dvec3 span_m =
        dvec3_subtract(dvec3_of(state->wheels[2 * axle + 1].transform.position_m), left_m);
    const dvec3 back = dvec3_of_floats(state->transform.basis + 6);
    const dvec3 along =
        dvec3_length(span_m) > 0 ? dvec3_unit(span_m) : dvec3_of_floats(state->transform.basis);
    const dvec3 axes[3] = {along, dvec3_cross(back, along), back};
    return transform_of_axes(dvec3_along(left_m, span_m, 0.5), axes);
}

static wold_transform place_part(const wold_body_part *part, const wold_vehicle_state *state)
{
    wold_transform mount = state->transform;
    if (part->mount == WOLD_MOUNT_WHEEL)
        mount = state->wheels[part->index].transform;
    else if (part->mount == WOLD_MOUNT_AXLE)
        mount = axle_transform(state, part->index);
    return wold_transform_combine(&mount, &part->transform);
}

static wold_vehicle_state state_at_rest(const wold_vehicle_desc *spec)
{
    wold_vehicle_state state = wold_vehicle_state_defaults();
    state.transform = wold_transform_identity();
    for (uint32_t i = 0; i < 2 * spec->axle_count; i++) {
        const dvec3 hub_m = spec_hub_m(spec, i);
        state.wheels[i].transform =
            wold_transform_make((const double[]){hub_m.x, hub_m.y, hub_m.z}, NULL, NULL);
    }
    return state;
}

static wold_result add_parts(wold_vehicle_body *body, const wold_vehicle_body_desc *desc,
                             const wold_body_part *parts, uint32_t count)
{
    body->parts = calloc(count, sizeof *body->parts);
    if (!body->parts)
        return report_no_memory(&body->log);
    const wold_vehicle_state state = state_at_rest(desc->vehicle);
    for (; body->part_count < count; body->part_count++) {
        fitted_part *fitted = &body->parts[body->part_count];
        fitted->part = parts[body->part_count];
        wold_instance_desc instance = wold_instance_defaults();
        instance.label = "vehicle body";
        instance.transform = place_part(&fitted->part, &state);
        instance.mesh = fitted->part.mesh;
        instance.material = fitted->part.material;
        instance.id = desc->id;
        instance.semantic_class = desc->semantic_class ? desc->semantic_class : WOLD_CLASS_VEHICLE;
        instance.never_dissolves = true;
        TRY(wold_instance_create(body->scene, &instance, &fitted->instance));
    }
    return WOLD_OK;
}

static void fit_headlamps(wold_vehicle_body *body, const wold_vehicle_body_desc *desc)
{
    const float *low_m = desc->vehicle->hull_min_m, *high_m = desc->vehicle->hull_max_m;
    const dvec3 right_m = body->generated.renderer
                              ? body->generated.headlamp_m
                              : xyz(0.35 * (high_m[0] - low_m[0]),
                                    mix_double(low_m[1], high_m[1], 0.35), low_m[2] - 0.02);
    for (int i = 0; i < HEADLAMPS; i++)
        body->headlamps_m[i] =
            xyz((low_m[0] + high_m[0]) / 2 + (i ? right_m.x : -right_m.x), right_m.y, right_m.z);
    body->headlamp = wold_light_defaults(WOLD_LIGHT_SPOT);
    body->headlamp.label = "headlamp";
    body->headlamp.candela = desc->headlamp_candela;
    body->headlamp.shadows = desc->headlamp_shadows;
    body->headlamp.range_m = 70;
    body->headlamp.radius_m = 0.1F;
    body->headlamp.inner_angle_deg = 6;
    body->headlamp.outer_angle_deg = 30;
    dvec3_store(HEADLAMP_COLOR, body->headlamp.color);
}

static wold_result assemble(wold_vehicle_body *body, const wold_vehicle_body_desc *desc)
{
    lorry *generated = &body->generated;
    if (desc->part_count == 0)
        TRY(lorry_create(generated, wold_scene_renderer(body->scene), desc));
    fit_headlamps(body, desc);
    return desc->part_count ? add_parts(body, desc, desc->parts, desc->part_count)
                            : add_parts(body, desc, generated->parts, generated->part_count);
}

wold_result wold_vehicle_body_create(wold_scene *scene, const wold_vehicle_body_desc *desc,
                                     wold_vehicle_body **body)
{
    if (body)
        *body = NULL;
    wold_vehicle_body_desc full = wold_vehicle_body_defaults();
    TRY(desc_overlay(&full.log, &full, sizeof full, desc));
    if (!scene || !body)
        return report_null(&full.log, scene ? "the place for the body" : "the scene");
    wold_vehicle_desc spec;
    TRY(spec_read(&full.log, full.vehicle, &spec));
    full.vehicle = &spec;
    TRY(check_desc(&full));
    wold_vehicle_body *made = calloc(1, sizeof *made);
    if (!made)
        return report_no_memory(&full.log);
    made->log = full.log;
    made->scene = scene;
    made->wheel_count = 2 * spec.axle_count;
    made->chassis = wold_transform_identity();
    const wold_result result = assemble(made, &full);
    if (result == WOLD_OK)
        *body = made;
    else
        wold_vehicle_body_destroy(made);
    return result;
}

static void put_out_lights(wold_vehicle_body *body)
{
    for (int i = 0; i < HEADLAMPS; i++) {
        if (body->lights[i].generation != 0)
            wold_light_destroy(body->scene, body->lights[i]);
        body->lights[i] = (wold_light){0, 0};
    }
}

void wold_vehicle_body_release(wold_vehicle_body *body)
{
    if (!body)
        return;
    lorry_destroy(&body->generated);
    free(body->parts);
    free(body);
}

void wold_vehicle_body_destroy(wold_vehicle_body *body)
{
    if (!body)
        return;
    put_out_lights(body);
    for (uint32_t i = 0; i < body->part_count; i++)
        wold_instance_destroy(body->scene, body->parts[i].instance);
    wold_vehicle_body_release(body);
}

static wold_result aim_lights(wold_vehicle_body *body)
{
    const float *basis = body->chassis.basis;
    const dvec3 axes[3] = {dvec3_of_floats(basis), dvec3_of_floats(basis + 3),
                           dvec3_of_floats(basis + 6)};
    wold_light_desc desc = body->headlamp;
    dvec3_store(dvec3_in_basis(axes, xyz(0, -0.1, -1)), desc.direction);
    for (int i = 0; i < HEADLAMPS && desc.candela > 0; i++) {
        const dvec3 at_m = dvec3_add(dvec3_of(body->chassis.position_m),
                                     dvec3_in_basis(axes, body->headlamps_m[i]));
        memcpy(desc.position_m, &at_m, sizeof desc.position_m);
        TRY(body->lights[i].generation ? wold_light_set(body->scene, body->lights[i], &desc)
                                       : wold_light_create(body->scene, &desc, &body->lights[i]));
    }
    return WOLD_OK;
}

static wold_result light_lenses(const wold_vehicle_body *body)
{
    return body->generated.renderer
               ? lorry_light_lenses(&body->generated, body->lamps_on, body->braking)
               : WOLD_OK;
}

wold_result wold_vehicle_body_move(wold_vehicle_body *body, const wold_vehicle_state *state)
{
    if (!body)
        return WOLD_ERROR_INVALID;
    wold_vehicle_state full = wold_vehicle_state_defaults();
    TRY(desc_overlay(&body->log, &full, sizeof full, state));
    checker check = {&body->log, "vehicle body", WOLD_OK};
    check_that(&check, full.wheel_count == body->wheel_count,
               "the state is of a vehicle with another number of wheels");
    check_transform(&check, "the state's transform", &full.transform, WOLD_MAX_POSITION_M);
    for (uint32_t i = 0; i < body->wheel_count; i++)
        check_transform(&check, "a wheel's transform", &full.wheels[i].transform,
                        WOLD_MAX_POSITION_M);
    TRY(check.result);
    for (uint32_t i = 0; i < body->part_count; i++) {
        const wold_transform transform = place_part(&body->parts[i].part, &full);
        TRY(wold_instance_move(body->scene, body->parts[i].instance, &transform));
    }
    body->chassis = full.transform;
    if (body->braking != (full.brake > 0.05F)) {
        body->braking = !body->braking;
        TRY(light_lenses(body));
    }
    return body->lamps_on ? aim_lights(body) : WOLD_OK;
}

wold_result wold_vehicle_body_set_lamps(wold_vehicle_body *body, bool on)
{
    if (!body)
        return WOLD_ERROR_INVALID;
    if (on == body->lamps_on)
        return WOLD_OK;
    const wold_result result = on ? aim_lights(body) : WOLD_OK;
    body->lamps_on = on && result == WOLD_OK;
    if (!body->lamps_on)
        put_out_lights(body);
    return result == WOLD_OK ? light_lenses(body) : result;
}

bool wold_vehicle_body_get_part(const wold_vehicle_body *body, uint32_t index,
                                wold_instance *instance, wold_body_part *part)
{
    if (!body || index >= body->part_count)
        return false;
    if (instance)
        *instance = body->parts[index].instance;
    if (part)
        *part = body->parts[index].part;
    return true;
}
