#include "io/scene_file/bodies.h"

#define FARTHEST_STEP_M 2.0 /* a wheel that goes further has jumped to the start of its loop */
#define BENDER_REACH 1.15   /* of a wheel's radius */

static wold_result create_body(builder *build, simulation *sim, uint32_t index)
{
    const scene_vehicle *vehicle = &sim->file->vehicles[index];
    const vehicle_settings *settings = vehicle->settings;
    wold_vehicle_body_desc desc = wold_vehicle_body_defaults();
    desc.log = simulation_log(sim);
    desc.vehicle = &vehicle->desc;
    desc.id = scene_vehicle_id(sim->file, index);
    desc.semantic_class = scene_class_number(sim->file, settings->object.class_name);
    if (is_given(settings->color[0]))
        floats_of(desc.paint, settings->color, 3);
    desc.cargo = (wold_cargo)settings->cargo;
    desc.headlamp_candela = (float)settings->headlamp_candela;
    desc.headlamp_shadows = settings->headlamp_shadows && sim->file->settings.quality.lamp_shadows;
    wold_vehicle_body **body = &sim->vehicles[index].body;
    if (!settings->object.model)
        return wold_vehicle_body_create(sim->scene, &desc, body);
    wold_prefab *prefab;
    IO_TRY(builder_get_prefab(build, &vehicle->look, &prefab));
    const wold_vehicle_model_desc model = scene_describe_vehicle_model(sim->file, vehicle);
    return wold_vehicle_model_create_body(&model, prefab, sim->scene, &desc, body);
}

static wold_instance_desc instance_of(const wold_body_part *part, const object_settings *object)
{
    wold_instance_desc desc = wold_instance_defaults();
    desc.label = object->name;
    desc.mesh = part->mesh;
    desc.material = part->material;
    return desc;
}

/* A lorry whose wheels, once they are stretched to the size of a scripted one, have its tread. */
typedef struct donor {
    wold_vehicle_desc desc;
    wold_vehicle_body *body;
} donor;

static wold_result find_donor(simulation *sim, const wheel_settings *wheel, donor *lorry)
{
    wold_vehicle_desc wanted = wold_vehicle_defaults(2);
    wanted.tread = (wold_tread)wheel->tread;
    wanted.tread_pitch_m = fminf(
        fmaxf((float)(wheel->tread_pitch * wanted.wheel_radius_m / wheel->radius), 0.02F), 0.4F);
    if (lorry->body && wanted.tread == lorry->desc.tread &&
        wanted.tread_pitch_m == lorry->desc.tread_pitch_m)
        return WOLD_OK;
    wold_vehicle_body_destroy(lorry->body);
    *lorry = (donor){wanted, NULL};
    wold_vehicle_body_desc desc = wold_vehicle_body_defaults();
    desc.log = simulation_log(sim);
    desc.vehicle = &lorry->desc;
    desc.cargo = WOLD_CARGO_NONE;
    return wold_vehicle_body_create(sim->scene, &desc, &lorry->body);
}

static wold_result create_wheel(simulation *sim, uint32_t index, donor *lorry)
{
    const wheel_settings *settings = scene_wheel(sim->file, index);
    running_wheel *wheel = &sim->wheels[index];
    IO_TRY(find_donor(sim, settings, lorry));
    const double around = settings->radius / lorry->desc.wheel_radius_m;
    const wold_transform stretch =
        transform_from(NULL, (double[3]){0},
                       (vector){{settings->width / lorry->desc.wheel_width_m, around, around}});
    wold_body_part part;
    for (uint32_t i = 0; wold_vehicle_body_get_part(lorry->body, i, NULL, &part); i++) {
        if (part.mount != WOLD_MOUNT_WHEEL || part.index != 0 ||
            wheel->part_count == MAX_WHEEL_PARTS)
            continue;
        wold_instance_desc desc = instance_of(&part, &settings->object);
        desc.semantic_class = scene_class_number(sim->file, settings->object.class_name);
        if (!settings->object.class_name)
            desc.semantic_class = WOLD_CLASS_VEHICLE;
        desc.id = scene_wheel_id(sim->file, index);
        IO_TRY(wold_instance_create(sim->scene, &desc, &wheel->instances[wheel->part_count]));
        wheel->parts[wheel->part_count++] = wold_transform_combine(&stretch, &part.transform);
    }
    return WOLD_OK;
}

wold_result bodies_create(builder *build, simulation *sim)
{
    for (uint32_t i = 0; i < sim->file->settings.vehicles.count; i++)
        IO_TRY(create_body(build, sim, i));
    donor lorry = {0};
    wold_result result = WOLD_OK;
    for (uint32_t i = 0; result == WOLD_OK && i < sim->file->settings.wheels.count; i++)
        if (scene_wheel(sim->file, i)->drawn)
            result = create_wheel(sim, i, &lorry);
    wold_vehicle_body_destroy(lorry.body);
    return result;
}

void bodies_remove(simulation *sim)
{
    for (uint32_t i = 0; i < sim->file->settings.vehicles.count; i++) {
        wold_vehicle_body_destroy(sim->vehicles[i].body);
        sim->vehicles[i].body = NULL;
    }
    for (uint32_t i = 0; i < sim->file->settings.wheels.count; i++)
        while (sim->wheels[i].part_count > 0)
            wold_instance_destroy(sim->scene,
                                  sim->wheels[i].instances[--sim->wheels[i].part_count]);
}

wold_result bodies_refresh(const simulation *sim)
{
    for (uint32_t i = 0; i < sim->file->settings.vehicles.count; i++) {
        const vehicle_settings *settings = sim->file->vehicles[i].settings;
        const running_vehicle *vehicle = &sim->vehicles[i];
        IO_TRY(wold_vehicle_body_set_lamps(vehicle->body, settings->headlamps));
        wold_instance instance;
        for (uint32_t j = 0; wold_vehicle_body_get_part(vehicle->body, j, &instance, NULL); j++)
            IO_TRY(renew_dirt(sim->scene, instance, &settings->object.dirt,
                              vehicle->after.transform.position_m[1]));
    }
    for (uint32_t i = 0; i < sim->file->settings.wheels.count; i++)
        for (uint32_t j = 0; j < sim->wheels[i].part_count; j++)
            IO_TRY(wold_dirt_clear(sim->scene, sim->wheels[i].instances[j]));
    return WOLD_OK;
}

/* Of two transforms without scale that are less than half a turn apart. */
static wold_transform transform_between(const wold_transform *from, const wold_transform *to,
                                        double share)
{
    const vector way = vector_add(vector_of(to->position_m), vector_of(from->position_m), -1);
    if (share >= 1 || transforms_equal(from, to) || vector_length(way) > FARTHEST_STEP_M)
        return *to;
    vector axes[3];
    for (size_t i = 0; i < 2; i++)
        axes[i] = vector_add(vector_times(vector_of_floats(from->basis + 3 * i), 1 - share),
                             vector_of_floats(to->basis + 3 * i), share);
    axes[2] = vector_cross(axes[0], axes[1]);
    if (!vector_has_direction(axes[2]))
        return *to;
    axes[1] = vector_cross(axes[2], axes[0]);
    wold_transform between;
    memcpy(between.position_m, vector_add(vector_of(from->position_m), way, share).at,
           sizeof between.position_m);
    for (size_t i = 0; i < 3; i++)
        floats_of(between.basis + 3 * i, vector_unit(axes[i]).at, 3);
    return between;
}

wold_vehicle_state vehicle_between(const running_vehicle *vehicle, double share)
{
    wold_vehicle_state state = vehicle->after;
    state.transform = transform_between(&vehicle->before.transform, &state.transform, share);
    for (uint32_t i = 0; i < state.wheel_count; i++)
        state.wheels[i].transform = transform_between(&vehicle->before.wheels[i].transform,
                                                      &state.wheels[i].transform, share);
    return state;
}

wold_transform wheel_between(const running_wheel *wheel, double share)
{
    return transform_between(&wheel->before, &wheel->after, share);
}

wold_result bodies_move(const simulation *sim, double share)
{
    for (uint32_t i = 0; i < sim->file->settings.vehicles.count; i++) {
        const wold_vehicle_state state = vehicle_between(&sim->vehicles[i], share);
        IO_TRY(wold_vehicle_body_move(sim->vehicles[i].body, &state));
    }
    for (uint32_t i = 0; i < sim->file->settings.wheels.count; i++) {
        const running_wheel *wheel = &sim->wheels[i];
        const wold_transform hub = wheel_between(wheel, share);
        for (uint32_t j = 0; j < wheel->part_count; j++) {
            const wold_transform placed = wold_transform_combine(&hub, &wheel->parts[j]);
            IO_TRY(wold_instance_move(sim->scene, wheel->instances[j], &placed));
        }
    }
    return WOLD_OK;
}

static wold_transform sized(const wold_transform *frame, vector size)
{
    const wold_transform box = transform_from(NULL, (double[3]){0}, size);
    return wold_transform_combine(frame, &box);
}

/* Under its hull, a vehicle's wheels and axles push as one box. */
wold_result bodies_push_plants(const simulation *sim)
{
    _Static_assert(WOLD_MAX_VEHICLES + MAX_SCRIPTED_WHEELS <= WOLD_MAX_PUSHERS, "all fit");
    if (sim->file->scatter_count == 0)
        return WOLD_OK;
    wold_transform boxes[WOLD_MAX_PUSHERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < sim->file->settings.vehicles.count; i++) {
        wold_vehicle_desc lowered = sim->file->vehicles[i].desc;
        lowered.hull_min_m[1] = fminf(lowered.hull_min_m[1], lowered.wheel_radius_m / 2);
        boxes[count++] = hull_box(&lowered, &sim->vehicles[i].after.transform);
    }
    for (uint32_t i = 0; i < sim->file->settings.wheels.count; i++) {
        const wheel_settings *wheel = scene_wheel(sim->file, i);
        const double side_m = sqrt(2) * wheel->radius;
        if (wheel->drawn)
            boxes[count++] = sized(&sim->wheels[i].after, (vector){{wheel->width, side_m, side_m}});
    }
    return wold_scene_set_pushers(sim->scene, boxes, count);
}

static void add_bender(wold_bender *benders, uint32_t *count, vector center, double radius_m)
{
    if (*count < WOLD_MAX_BENDERS)
        benders[(*count)++] = (wold_bender){{center.at[0], center.at[1], center.at[2]}, radius_m};
}

/* A ball under each axle is as wide as the vehicle. */
void bodies_list_benders(const simulation *sim, double share, wold_bender *benders, uint32_t *count)
{
    for (uint32_t i = 0; i < sim->file->settings.vehicles.count; i++) {
        const wold_vehicle_desc *desc = &sim->file->vehicles[i].desc;
        const wold_transform frame = vehicle_between(&sim->vehicles[i], share).transform;
        for (const wold_axle *axle = desc->axles; axle < desc->axles + desc->axle_count; axle++)
            add_bender(benders, count,
                       transform_point(&frame, (vector){{0, desc->wheel_radius_m, axle->z_m}}),
                       BENDER_REACH * (axle->track_m + desc->wheel_width_m) / 2);
    }
    for (uint32_t i = 0; i < sim->file->settings.wheels.count; i++) {
        const running_wheel *wheel = &sim->wheels[i];
        if (wheel->part_count > 0)
            add_bender(benders, count, vector_of(wheel_between(wheel, share).position_m),
                       BENDER_REACH * scene_wheel(sim->file, i)->radius);
    }
}
