/* Which objects stop vehicles, and which catch spray. */
#include <stdlib.h>

#include "io/scene_file/footprints.h"
#include "io/scene_file/mud.h"

#define LOWEST_OBSTACLE_M 0.3 /* above the ground; a vehicle passes through what is lower */
#define WIDEST_PROP_M 40.0    /* what is wider is scenery, with too few vertices for dirt */
#define THINNEST_M 0.02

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
    return switch_or(object->settings->stops_vehicles,
                     footprint_rests_on(file->terrain.field, foot) &&
                         foot->top_m - ground_m >= LOWEST_OBSTACLE_M);
}

static double distance_to_stretch(vector point, vector from, vector to)
{
    point.at[1] = from.at[1] = to.at[1] = 0;
    const vector way = vector_add(to, from, -1), offset = vector_add(point, from, -1);
    const double share = vector_has_direction(way) ? vector_dot(offset, way) / vector_dot(way, way) : 0;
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
    const vector size = {{fmax(area_m[2] - area_m[0], THINNEST_M),
                          fmax(foot->top_m - foot->bottom_m, THINNEST_M),
                          fmax(area_m[3] - area_m[1], THINNEST_M)}};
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
        footprint foot;
        if (!object_stands_still(object) || !footprint_find(file, object, &foot))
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
