/* What objects do to the vegetation: keep it off their footprints, and bend it. */
#include "io/scene_file/footprints.h"

#include <stdlib.h>

#define FOOT_HEIGHT_M 1.5 /* what is higher above the ground overhangs it */
#define RESTING_GAP_M 0.5
#define FEWEST_KEPT_TRIANGLES 256 /* the foot of a smaller model is found sooner than looked up */

static double heading_deg(const wold_transform *transform)
{
    const float *x = transform->basis, *z = transform->basis + 6;
    const bool x_is_level = hypotf(x[0], x[2]) > 0.1F * fabsf(x[1]);
    return (x_is_level ? atan2f(-x[2], x[0]) : atan2f(z[0], z[2])) / RADIANS_PER_DEGREE;
}

/* A village's takes tens of milliseconds. `area_m` is inside out if nothing is that low. */
static wold_result find_models_foot(wold_scene_file *file, const scene_object *object,
                                    const wold_transform *own, double top_m, double area_m[4])
{
    const wold_model *model = scene_model_of(file, object);
    const bool is_kept =
        wold_model_get_scene(model, object->scene)->triangle_count >= FEWEST_KEPT_TRIANGLES;
    const double choices[] = {object->scene, own->position_m[1], top_m};
    const digest inputs = DIGEST_ADD(
        DIGEST_ADD(digest_address(digest_text(DIGEST_START, "foot"), model), choices), own->basis);
    static const double none_m[4] = {1, 1, 0, 0};
    const double *known_m = is_kept ? shelf_find(file, inputs) : NULL;
    memcpy(area_m, known_m ? known_m : none_m, sizeof none_m);
    if (known_m)
        return WOLD_OK;
    wold_model_footprint(model, object->scene, own, top_m, area_m);
    return is_kept ? shelf_add_copy(file, inputs, area_m, sizeof none_m) : WOLD_OK;
}

wold_result footprint_find(wold_scene_file *file, const scene_object *object, footprint *foot)
{
    const double *at = object->transform.position_m, heading = heading_deg(&object->transform);
    const vector unscaled = {{1, 1, 1}};
    foot->frame = transform_from((double[]){at[0], 0, at[2]}, (double[]){0, heading, 0}, unscaled);
    const wold_transform back = transform_from(NULL, (double[]){0, -heading, 0}, unscaled);
    wold_transform own = object->transform;
    own.position_m[0] = own.position_m[2] = 0;
    own = wold_transform_combine(&back, &own);

    const scene_extent box = scene_measure_box(file, object, &own);
    memcpy(foot->area_m, (double[]){box.min[0], box.min[2], box.max[0], box.max[2]},
           sizeof foot->area_m);
    memcpy(foot->whole_area_m, foot->area_m, sizeof foot->area_m);
    foot->heading_deg = heading;
    foot->bottom_m = box.min[1];
    foot->top_m = box.max[1];
    const double ground_m = fmax(ground_height_near(file->terrain.field, at[0], at[2]), box.min[1]);
    return object->model != SCENE_NONE && footprint_exists(foot)
               ? find_models_foot(file, object, &own, ground_m + FOOT_HEIGHT_M, foot->area_m)
               : WOLD_OK;
}

static vector point_of(const footprint *foot, double share_x, double share_z)
{
    const double *area = foot->area_m;
    return transform_point(&foot->frame, (vector){{area[0] + share_x * (area[2] - area[0]), 0,
                                                   area[1] + share_z * (area[3] - area[1])}});
}

/* At most of nine points, so that a lake's plane does not clear the hills that rise through it. */
bool footprint_rests_on(const wold_heightfield *field, const footprint *foot)
{
    uint32_t touching = 0;
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 3; column++) {
            const vector point = point_of(foot, (column + 0.5) / 3, (row + 0.5) / 3);
            double y_m;
            touching += wold_heightfield_height(field, point.at[0], point.at[2], &y_m) &&
                        y_m >= foot->bottom_m - RESTING_GAP_M && y_m <= foot->top_m + 0.01;
        }
    }
    return touching >= 5;
}

/* Adds to `count`, if the object makes one. */
static wold_result add_clearing(wold_scene_file *file, const scene_object *object,
                                wold_clearing_desc *clearings, uint32_t *count)
{
    const object_settings *settings = object->settings;
    const bool stands_still = settings->bends_grass == 0 && object_stands_still(object);
    if (settings->first_person || !switch_or(settings->clears, stands_still))
        return WOLD_OK;
    footprint foot;
    IO_TRY(footprint_find(file, object, &foot));
    if (!footprint_exists(&foot) ||
        !switch_or(settings->clears, footprint_rests_on(file->terrain.field, &foot)))
        return WOLD_OK;
    wold_clearing_desc *clearing = &clearings[(*count)++];
    *clearing = wold_clearing_defaults();
    memcpy(clearing->center_m, footprint_middle(&foot, foot.area_m).at, sizeof clearing->center_m);
    for (size_t i = 0; i < 2; i++)
        clearing->size_m[i] = (float)fmin(fmax(foot.area_m[2 + i] - foot.area_m[i], 0.01), 1e6);
    clearing->rotation_deg = (float)foot.heading_deg;
    clearing->shoulder_m = 0;
    if (settings->shape == OBJECT_SPHERE)
        clearing->rounding_m = fminf(clearing->size_m[0], clearing->size_m[1]) / 2;
    return WOLD_OK;
}

wold_result scene_clear_footprints(wold_scene_file *file)
{
    file->terrain.shaped = file->terrain.field;
    if (!scene_has_vegetation(file))
        return WOLD_OK;
    wold_clearing_desc *clearings = calloc((size_t)file->object_count + 1, sizeof *clearings);
    if (!clearings)
        return IO_OUT_OF_MEMORY(&file->source.to);
    wold_earthworks_desc desc = wold_earthworks_defaults();
    desc.log = file->source.to.log;
    desc.clearings = clearings;
    wold_result result = WOLD_OK;
    for (uint32_t i = 0; result == WOLD_OK && i < file->object_count; i++)
        result = add_clearing(file, &file->objects[i], clearings, &desc.clearing_count);
    if (result == WOLD_OK && desc.clearing_count > 0)
        result = terrain_add_earthworks(file, &desc);
    free(clearings);
    return result;
}

wold_result scene_list_benders(wold_scene_file *file)
{
    for (uint32_t i = 0; file->settings.terrain.grass.given && i < file->object_count; i++) {
        const scene_object *object = &file->objects[i];
        if (object->settings->bends_grass == 0)
            continue;
        if (file->bender_count == WOLD_MAX_BENDERS)
            return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_LIMIT,
                           "more than %d objects have bends_grass, which is the limit",
                           WOLD_MAX_BENDERS);
        file->benders[file->bender_count++] = object->track;
    }
    return WOLD_OK;
}
