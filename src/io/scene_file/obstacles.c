/* Which objects stop vehicles, and which catch spray. */
#include <stdlib.h>

#include "io/scene_file/footprints.h"
#include "io/scene_file/mud.h"

#define LOWEST_OBSTACLE_M 0.3 /* above the ground; a vehicle passes through what is lower */
#define WIDEST_PROP_M 40.0    /* what is wider is scenery, with too few vertices for dirt */
#define WIDEST_SOLID_M 50.0   /* a model that is wider both ways is a place, not a thing */
#define THINNEST_M 0.02
#define LARGEST_PROP_M 5000.0

static bool holds_point(const footprint *foot, vector point)
{
    const wold_transform back =
        transform_from(NULL, (double[]){0, -foot->heading_deg, 0}, (vector){{1, 1, 1}});
    const vector own =
        transform_direction(&back, vector_add(point, vector_of(foot->frame.position_m), -1));
    return own.at[0] >= foot->area_m[0] && own.at[0] <= foot->area_m[2] &&
           own.at[2] >= foot->area_m[1] && own.at[2] <= foot->area_m[3];
}

/* The first whose hull has its middle in the box at the start, or SCENE_NONE. */
static uint32_t find_vehicle_inside(const wold_scene_file *file, const footprint *foot)
{
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++) {
        const scene_vehicle *vehicle = &file->vehicles[i];
        const vector start = vector_of(vehicle->track->start.position_m);
        if (holds_point(foot, start) && foot->top_m > start.at[1] + vehicle->desc.hull_min_m[1] &&
            foot->bottom_m < start.at[1] + vehicle->desc.hull_max_m[1])
            return i;
    }
    return SCENE_NONE;
}

/* Whether one box can stand for it. A village or a ring of hills would swallow what drives there.
 */
static bool is_solid(const wold_scene_file *file, const scene_object *object, const footprint *foot)
{
    const scene_key root = key_root(&file->source), list = key_member(&root, "objects");
    const scene_key key =
        key_item(&list, (uint32_t)(object->settings -
                                   (const object_settings *)file->settings.objects.values));
    const double side_m =
        fmin(foot->area_m[2] - foot->area_m[0], foot->area_m[3] - foot->area_m[1]);
    const uint32_t inside = find_vehicle_inside(file, foot);
    const bool is_stated = object->settings->stops_vehicles == 1;
    if (inside != SCENE_NONE && is_stated)
        key_report(&key, WOLD_SEVERITY_WARNING, WOLD_DIAGNOSTIC_AMBIGUOUS,
                   "stops vehicles as one box, and vehicles[%u] starts inside that", inside);
    else if (inside != SCENE_NONE)
        key_report(&key, WOLD_SEVERITY_NOTE, WOLD_DIAGNOSTIC_AMBIGUOUS,
                   "stops no vehicle, since it would be one box, and vehicles[%u] starts inside "
                   "that; stops_vehicles settles it",
                   inside);
    else if (!is_stated && scene_model_of(file, object) && side_m > WIDEST_SOLID_M)
        key_report(&key, WOLD_SEVERITY_NOTE, WOLD_DIAGNOSTIC_AMBIGUOUS,
                   "stops no vehicle, since it would be one box that is %.0f m across; "
                   "stops_vehicles settles it",
                   side_m);
    else
        return true;
    return is_stated;
}

static bool make_obstacle(const wold_scene_file *file, const scene_object *object,
                          const footprint *foot, wold_obstacle *obstacle)
{
    const vector middle = footprint_middle(foot, foot->area_m);
    const double ground_m = ground_height_near(file->terrain.field, middle.at[0], middle.at[2]);
    const double size_m[3] = {foot->area_m[2] - foot->area_m[0], foot->top_m - foot->bottom_m,
                              foot->area_m[3] - foot->area_m[1]};
    *obstacle = (wold_obstacle){.foot_m = {middle.at[0], foot->bottom_m, middle.at[2]},
                                .kind = WOLD_OBSTACLE_BOX,
                                .rotation_deg = (float)foot->heading_deg};
    for (size_t i = 0; i < 3; i++)
        obstacle->size_m[i] = (float)fmin(fmax(size_m[i], THINNEST_M), WOLD_MAX_OBSTACLE_M);
    return file->settings.vehicles.count > 0 &&
           switch_or(object->settings->stops_vehicles,
                     footprint_rests_on(file->terrain.field, foot) &&
                         foot->top_m - ground_m >= LOWEST_OBSTACLE_M) &&
           is_solid(file, object, foot);
}

static double distance_to_stretch(vector point, vector from, vector to)
{
    point.at[1] = from.at[1] = to.at[1] = 0;
    const vector way = vector_add(to, from, -1), offset = vector_add(point, from, -1);
    const double share =
        vector_has_direction(way) ? vector_dot(offset, way) / vector_dot(way, way) : 0;
    return vector_length(vector_add(offset, way, -fmin(fmax(share, 0), 1)));
}

static double distance_to_ways(const wold_scene_file *file, vector point)
{
    double least_m = INFINITY;
    for (uint32_t i = 0; i < file->settings.wheels.count; i++) {
        const path_key *keys = file->wheel_paths[i].keys;
        for (uint32_t j = 0; j < file->wheel_paths[i].count; j++)
            least_m = fmin(least_m, distance_to_stretch(point, keys[j ? j - 1 : 0].at.position,
                                                        keys[j].at.position));
    }
    for (uint32_t i = 0; i < file->settings.vehicles.count; i++) {
        const setting_items *points = &file->vehicles[i].settings->route.points;
        const double *at = points->values;
        vector from = vector_of(file->vehicles[i].start.position);
        least_m = fmin(least_m, distance_to_stretch(point, from, from));
        for (size_t j = 0; j < points->count; j++) {
            const vector to = {{at[2 * j], 0, at[2 * j + 1]}};
            least_m = fmin(least_m, distance_to_stretch(point, from, to));
            from = to;
        }
    }
    return least_m;
}

static bool make_prop(const wold_scene_file *file, uint32_t index, const footprint *foot,
                      scene_prop *prop)
{
    const int stated = file->objects[index].settings->catches_spray;
    const double *area_m = foot->whole_area_m;
    vector size = {{area_m[2] - area_m[0], foot->top_m - foot->bottom_m, area_m[3] - area_m[1]}};
    for (size_t i = 0; i < 3; i++)
        size.at[i] = fmin(fmax(size.at[i], THINNEST_M), LARGEST_PROP_M);
    if (!switch_or(stated, fmax(size.at[0], size.at[2]) <= WIDEST_PROP_M))
        return false;
    vector middle = footprint_middle(foot, area_m);
    middle.at[1] = (foot->bottom_m + foot->top_m) / 2;
    const double reach_m = hypot(size.at[0], size.at[2]) / 2;
    *prop = (scene_prop){transform_from(middle.at, (double[]){0, foot->heading_deg, 0}, size),
                         stated == 1 ? -INFINITY : distance_to_ways(file, middle) - reach_m, index};
    return true;
}

static int compare_props(const void *first, const void *second)
{
    const scene_prop *a = first, *b = second;
    return a->distance_m < b->distance_m   ? -1
           : a->distance_m > b->distance_m ? 1
                                           : (a->object > b->object) - (a->object < b->object);
}

wold_result scene_list_obstacles(wold_scene_file *file)
{
    if (!scene_has_wheels(file))
        return WOLD_OK;
    file->obstacles = calloc((size_t)file->object_count + 1, sizeof *file->obstacles);
    file->props = calloc((size_t)file->object_count + 1, sizeof *file->props);
    if (!file->obstacles || !file->props)
        return IO_OUT_OF_MEMORY(&file->source.to);
    for (uint32_t i = 0; i < file->object_count; i++) {
        const scene_object *object = &file->objects[i];
        if (!object_stands_still(object))
            continue;
        footprint foot;
        IO_TRY(footprint_find(file, object, &foot));
        if (!footprint_exists(&foot))
            continue;
        file->obstacle_count +=
            make_obstacle(file, object, &foot, &file->obstacles[file->obstacle_count]);
        file->prop_count += make_prop(file, i, &foot, &file->props[file->prop_count]);
    }
    qsort(file->props, file->prop_count, sizeof *file->props, compare_props);
    if (file->prop_count > MAX_PROPS)
        file->prop_count = MAX_PROPS;
    return WOLD_OK;
}
