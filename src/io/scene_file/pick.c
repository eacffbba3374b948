/* Where the objects are at a time, and which of them a ray meets. It needs no device. */
#include <stdlib.h>

#include "io/gltf/model.h"
#include "io/scene_file/particles.h"

static int compare_order(const void *settings, const void *object)
{
    const object_settings *wanted = settings, *found = ((const scene_object *)object)->settings;
    return (wanted > found) - (wanted < found);
}

static const scene_object *find_written(const wold_scene_file *file, uint32_t index)
{
    const object_settings *settings =
        (const object_settings *)file->settings.objects.values + index;
    const scene_object *object =
        bsearch(settings, file->objects, file->object_count, sizeof *object, compare_order);
    return object ? object
                  : bsearch(settings, file->hidden_objects, file->hidden_count, sizeof *object,
                            compare_order);
}

wold_result wold_scene_file_get_object(const wold_scene_file *file, uint32_t index, double time_s,
                                       wold_placed_object *placed)
{
    if (!file)
        return WOLD_ERROR_INVALID;
    if (!placed || placed->struct_size < sizeof *placed || !isfinite(time_s))
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "locating an object needs a finite time, and a result from "
                       "wold_placed_object_defaults()");
    if (index >= file->settings.objects.count)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "there is no object %u: the file has %u, counted from 0", index,
                       file->settings.objects.count);
    const scene_object *object = find_written(file, index);
    const object_settings *settings = object->settings;
    *placed =
        (wold_placed_object){.struct_size = placed->struct_size,
                             .transform = transform_from(settings->position, settings->rotation,
                                                         vector_of(settings->scale)),
                             .is_hidden = scene_hides_object(object)};
    const wold_transform unmoved = wold_transform_identity(),
                         sized = scene_sized(settings, &unmoved);
    const scene_extent box = scene_measure_box(file, object, &sized);
    if (box.min[0] <= box.max[0]) {
        floats_of(placed->bounds_min_m, box.min, 3);
        floats_of(placed->bounds_max_m, box.max, 3);
    }
    return object->track ? scene_frame_at(file, object->track, time_s, &placed->transform)
                         : WOLD_OK;
}

/* Below, a `seen` transform leads to a frame in which the ray is the z axis. Nothing is inverted,
 * so an object that is scaled flat is still met. */

/* The points of an object's own frame that land on that axis. */
typedef struct line {
    vector closest, along; /* to the origin; and a unit vector */
} line;

/* False if the object is flat, and seen edge on. */
static bool find_line(const wold_transform *seen, line *found)
{
    const float *basis = seen->basis;
    const vector x = {{basis[0], basis[3], basis[6]}}, y = {{basis[1], basis[4], basis[7]}};
    const vector along = vector_cross(x, y);
    const double square = vector_dot(along, along);
    if (!(square > 0))
        return false;
    found->along = vector_unit(along);
    found->closest = vector_add(vector_times(vector_cross(y, along), -seen->position_m[0] / square),
                                vector_cross(along, x), -seen->position_m[1] / square);
    return true;
}

/* Both give where a line enters and leaves, as distances from `closest`. */
static bool cut_by_box(const line *ray, const scene_extent *box, double span[2])
{
    span[0] = -INFINITY;
    span[1] = INFINITY;
    for (size_t i = 0; i < 3; i++) {
        const double low = box->min[i] - ray->closest.at[i],
                     high = box->max[i] - ray->closest.at[i];
        const double along = ray->along.at[i];
        if (along == 0 && (low > 0 || high < 0))
            return false;
        if (along == 0)
            continue;
        span[0] = fmax(span[0], fmin(low / along, high / along));
        span[1] = fmin(span[1], fmax(low / along, high / along));
    }
    return span[0] <= span[1];
}

static bool cut_by_sphere(const line *ray, double span[2])
{
    const double square = 0.25 - vector_dot(ray->closest, ray->closest);
    span[1] = sqrt(fmax(square, 0));
    span[0] = -span[1];
    return square >= 0;
}

static double meet_object(const wold_scene_file *file, const scene_object *object,
                          const wold_transform *seen, double nearest_m)
{
    const wold_transform unmoved = wold_transform_identity();
    const scene_extent box = scene_measure_box(file, object, &unmoved);
    line ray;
    double span[2];
    if (!find_line(seen, &ray) ||
        !(object->settings->shape == OBJECT_SPHERE ? cut_by_sphere(&ray, span)
                                                   : cut_by_box(&ray, &box, span)))
        return nearest_m;
    if (object->model != SCENE_NONE)
        return gltf_cross_z_axis(scene_model_of(file, object), object->scene, seen, nearest_m);
    for (size_t i = 0; i < 2; i++) {
        const double distance_m =
            transform_point(seen, vector_add(ray.closest, ray.along, span[i])).at[2];
        nearest_m = distance_m >= 0 ? fmin(distance_m, nearest_m) : nearest_m;
    }
    return nearest_m;
}

static bool make_axes(const double direction[3], vector axes[3])
{
    const double longest = fmax(fmax(fabs(direction[0]), fabs(direction[1])), fabs(direction[2]));
    for (size_t i = 0; i < 3; i++) {
        if (!isfinite(direction[i]) || longest == 0)
            return false;
        axes[2].at[i] = direction[i] / longest;
    }
    axes[2] = vector_unit(axes[2]);
    const vector aside = fabs(axes[2].at[1]) < 0.7 ? (vector){{0, 1, 0}} : (vector){{1, 0, 0}};
    axes[0] = vector_unit(vector_cross(aside, axes[2]));
    axes[1] = vector_cross(axes[2], axes[0]);
    return true;
}

bool wold_scene_file_pick(const wold_scene_file *file, double time_s, const double start_m[3],
                          const double direction[3], uint32_t *index, double *distance_m)
{
    vector axes[3];
    if (!file || !start_m || !direction ||
        !isfinite(time_s + start_m[0] + start_m[1] + start_m[2]) || !make_axes(direction, axes))
        return false;
    const scene_object *nearest = NULL;
    double nearest_m = INFINITY;
    for (const scene_object *object = file->objects; object < file->objects + file->object_count;
         object++) {
        wold_transform placed = object->transform;
        if (object->settings->first_person)
            continue;
        if (object->track && object->track->moves) {
            if (scene_frame_at(file, object->track, time_s, &placed) != WOLD_OK)
                continue;
            placed = scene_sized(object->settings, &placed);
        }
        const wold_transform seen = transform_along_axes(&placed, vector_of(start_m), axes);
        const double met_m = meet_object(file, object, &seen, nearest_m);
        nearest = met_m < nearest_m ? object : nearest;
        nearest_m = met_m;
    }
    if (nearest && index)
        *index =
            (uint32_t)(nearest->settings - (const object_settings *)file->settings.objects.values);
    if (nearest && distance_m)
        *distance_m = nearest_m;
    return nearest != NULL;
}
