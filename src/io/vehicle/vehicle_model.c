/* Turns a surveyed model into a vehicle's desc, and into the parts of its body. */
#include <math.h>
#include <stdlib.h>

#include "io/common/desc.h"
#include "io/gltf/prefab.h"
#include "io/vehicle/survey.h"

/* Of the hull's box: about that of the generated lorry, or of a car. */
#define KG_PER_M3 180

static void fit_shape(const survey *found, wold_vehicle_desc *vehicle)
{
    vehicle->axle_count = found->wheel_count / 2;
    vehicle->wheel_radius_m = (float)found->radius_m;
    vehicle->wheel_width_m = 0;
    memset(vehicle->axles, 0, sizeof vehicle->axles);
    for (uint32_t i = 0; i < vehicle->axle_count; i++) {
        const survey_box *left = &found->wheels[2 * i], *right = left + 1;
        vehicle->axles[i] =
            (wold_axle){.z_m = (float)(survey_middle_m(left, 2) + survey_middle_m(right, 2)) / 2,
                        .track_m = (float)(survey_middle_m(right, 0) - survey_middle_m(left, 0)),
                        .steered = i < vehicle->axle_count / 2,
                        .driven = true};
        vehicle->wheel_width_m +=
            (float)((survey_size_m(left, 0) + survey_size_m(right, 0)) / found->wheel_count);
    }
    for (int i = 0; i < 3; i++) {
        vehicle->hull_min_m[i] = (float)found->hull.min_m[i];
        vehicle->hull_max_m[i] = (float)found->hull.max_m[i];
    }
    /* A mud flap or a shadow card is no belly. */
    vehicle->hull_min_m[1] = fmaxf(vehicle->hull_min_m[1], 0.4F * vehicle->wheel_radius_m);
}

/* In the same proportions as the default lorry's. */
static void fit_strength(wold_vehicle_desc *vehicle)
{
    const wold_vehicle_desc usual = wold_vehicle_defaults(vehicle->axle_count);
    vehicle->mass_kg = KG_PER_M3;
    for (int i = 0; i < 3; i++)
        vehicle->mass_kg *= vehicle->hull_max_m[i] - vehicle->hull_min_m[i];
    const float heavier = vehicle->mass_kg / usual.mass_kg,
                larger = vehicle->wheel_radius_m / usual.wheel_radius_m;
    vehicle->center_of_mass_y_m = 0.75F * vehicle->hull_min_m[1] + 0.25F * vehicle->hull_max_m[1];
    vehicle->travel_m = usual.travel_m * larger;
    vehicle->spring_hz = usual.spring_hz / sqrtf(larger);
    vehicle->power_kw = usual.power_kw * heavier;
    vehicle->torque_n_m = usual.torque_n_m * heavier * larger;
    vehicle->brake_n_m = usual.brake_n_m * heavier * larger;
}

static wold_result fit(const survey *found, wold_vehicle_desc *vehicle)
{
    wold_vehicle_desc full = wold_vehicle_defaults(2);
    if (!vehicle)
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the vehicle's desc is null");
    IO_TRY(io_overlay_desc(&found->to, &full, vehicle, "wold_vehicle_defaults"));
    fit_shape(found, &full);
    fit_strength(&full);
    full.struct_size = vehicle->struct_size;
    memcpy(vehicle, &full, full.struct_size < sizeof full ? full.struct_size : sizeof full);
    return WOLD_OK;
}

wold_result wold_vehicle_model_fit(const wold_vehicle_model_desc *desc, wold_vehicle_desc *vehicle)
{
    survey found;
    wold_result result = survey_model(desc, &found);
    if (result == WOLD_OK)
        result = fit(&found, vehicle);
    survey_free(&found);
    return result;
}

/* From the vehicle's frame to a wheel's hub. All wheels get the one radius that a vehicle has. */
static wold_transform to_hub(const survey *found, const survey_box *wheel)
{
    const float scale = (float)(2 * found->radius_m / survey_size_m(wheel, 1));
    const double shift_m[3] = {-survey_middle_m(wheel, 0), -scale * survey_middle_m(wheel, 1),
                               -scale * survey_middle_m(wheel, 2)};
    return wold_transform_make(shift_m, NULL, (const float[]){1, scale, scale});
}

static wold_body_part part_of(const survey *found, const wold_prefab *prefab, uint32_t index)
{
    const gltf_draw *draw = &found->scene->draws[index];
    const gltf_look *look = gltf_choose_look(prefab, draw->part, WOLD_MODEL_DEFAULT);
    const wold_transform at_rest = gltf_rest_transform(&found->desc.model->rig, draw);
    wold_body_part part = {wold_transform_combine(&found->transform, &at_rest),
                           prefab->meshes[look->geometry], prefab->materials[look->material].handle,
                           WOLD_MOUNT_CHASSIS, 0};
    if (found->draw_wheels[index] != GLTF_NONE) {
        part.mount = WOLD_MOUNT_WHEEL;
        part.index = found->draw_wheels[index];
        const wold_transform hub = to_hub(found, &found->wheels[part.index]);
        part.transform = wold_transform_combine(&hub, &part.transform);
    }
    return part;
}

static bool is_prefab_of(const wold_prefab *prefab, const survey *found)
{
    const wold_model *model = found->desc.model;
    const ptrdiff_t scene = found->scene - model->scenes;
    if (!prefab || prefab->scene_count != model->info.scene_count ||
        prefab->scenes[scene].info.instance_count != found->scene->info.instance_count)
        return false;
    for (uint32_t i = 0; i < found->scene->info.instance_count; i++)
        if (prefab->scenes[scene].draws[i].part != found->scene->draws[i].part)
            return false;
    return true;
}

static wold_result create_body(const survey *found, const wold_prefab *prefab, wold_scene *scene,
                               const wold_vehicle_body_desc *given, wold_vehicle_body **body)
{
    if (!is_prefab_of(prefab, found))
        return IO_FAIL(&found->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the prefab is not of this model");
    IO_TRY(gltf_check_scene(prefab, scene));
    wold_vehicle_body_desc desc = wold_vehicle_body_defaults();
    IO_TRY(io_overlay_desc(&found->to, &desc, given, "wold_vehicle_body_defaults"));
    desc.part_count = found->scene->info.instance_count;
    wold_body_part *parts = calloc(desc.part_count, sizeof *parts);
    if (!parts)
        return IO_OUT_OF_MEMORY(&found->to);
    for (uint32_t i = 0; i < desc.part_count; i++)
        parts[i] = part_of(found, prefab, i);
    desc.parts = parts;
    const wold_result result = wold_vehicle_body_create(scene, &desc, body);
    free(parts);
    return result;
}

wold_result wold_vehicle_model_create_body(const wold_vehicle_model_desc *desc, wold_prefab *prefab,
                                           wold_scene *scene,
                                           const wold_vehicle_body_desc *body_desc,
                                           wold_vehicle_body **body)
{
    if (body)
        *body = NULL;
    survey found;
    wold_result result = survey_model(desc, &found);
    if (result == WOLD_OK)
        result = create_body(&found, prefab, scene, body_desc, body);
    survey_free(&found);
    return result;
}
