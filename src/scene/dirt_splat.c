/* Throws dirt at instances. A hit's amount falls as (1 - d²/r²)² with the distance. That is summed
 * over each triangle and parted among its corners, so a coarse mesh gets as much as a fine one. */
#include "scene/dirt_record.h"

#include <stdlib.h>

enum {
    DEEPEST_CUT = 28
};

static const double longest_piece = 0.6; /* in radii, for one sample */

static wold_result check_splat(const wold_scene *scene, const wold_instance *instances,
                               uint32_t instance_count, const wold_dirt_hit *hits,
                               uint32_t hit_count)
{
    const wold_log *log = &scene->renderer->log;
    if (instance_count && !instances)
        return report_null(log, "`instances`");
    if (hit_count && !hits)
        return report_null(log, "`hits`");
    for (uint32_t i = 0; i < instance_count; i++)
        TRY(check_instance(scene, instances[i]));
    checker check = {log, "dirt", WOLD_OK};
    for (uint32_t i = 0; i < hit_count; i++) {
        const wold_dirt_hit *hit = &hits[i];
        check_position(&check, "position_m", hit->position_m);
        check_floats(&check, "direction", hit->direction, 3, -HUGE_VALUE, HUGE_VALUE);
        check_range(&check, "radius_m", hit->radius_m, 1e-6F, 1000);
        check_range(&check, "reach_m", hit->reach_m, 0, WOLD_MAX_POSITION_M);
        check_that(&check, hit->reach_m == 0 || dvec3_length(dvec3_of_floats(hit->direction)) > 0,
                   "a hit with a reach needs a direction");
        check_dirt(&check, &hit->dirt);
    }
    return check.result;
}

/* Of unit length, or 0. */
static dvec3 heading_of(const wold_dirt_hit *hit)
{
    const dvec3 direction = dvec3_of_floats(hit->direction);
    return dvec3_length(direction) > 0 ? dvec3_unit(direction) : direction;
}

static dvec3 point_on(const wold_dirt_hit *hit, double flown_m)
{
    return dvec3_add(dvec3_of(hit->position_m), dvec3_scale(heading_of(hit), flown_m));
}

static bool is_within(sphere_bounds bounds, dvec3 point_m, double margin_m)
{
    return dvec3_length(dvec3_subtract(point_m, bounds.center_m)) <= bounds.radius_m + margin_m;
}

static bool may_reach(const wold_dirt_hit *hit, sphere_bounds bounds)
{
    const double ahead_m =
        dvec3_dot(dvec3_subtract(bounds.center_m, dvec3_of(hit->position_m)), heading_of(hit));
    return is_within(bounds, point_on(hit, clamp_double(ahead_m, 0, hit->reach_m)), hit->radius_m);
}

static dvec3 in_own_axes(const dirt_target *target, dvec3 v)
{
    const dvec3 *rows = target->own_from_world;
    return (dvec3){dvec3_dot(rows[0], v), dvec3_dot(rows[1], v), dvec3_dot(rows[2], v)};
}

/* Shortens each hit's flight to where it meets the instance. */
static wold_result stop_hits(wold_scene *scene, uint32_t instance, const wold_dirt_hit *hits,
                             uint32_t hit_count, double *flights_m)
{
    const sphere_bounds bounds = dirt_bounds(scene, instance);
    dirt_target target = {.mesh = NULL};
    for (uint32_t i = 0; i < hit_count; i++) {
        const wold_dirt_hit *hit = &hits[i];
        if (hit->reach_m == 0 || !may_reach(hit, bounds))
            continue;
        if (!target.mesh) {
            TRY(dirt_prepare_mesh(scene, instance));
            target = dirt_target_of(scene, instance);
        }
        const double share = triangle_tree_cast(
            &target.mesh->tree,
            in_own_axes(&target, dvec3_subtract(dvec3_of(hit->position_m), target.origin_m)),
            in_own_axes(&target, dvec3_scale(heading_of(hit), hit->reach_m)));
        flights_m[i] = fmin(flights_m[i], share * hit->reach_m);
    }
    return WOLD_OK;
}

/* Part of a triangle, in radii from the hit; and the same in the whole triangle's weights. */
typedef struct piece {
    dvec3 corners[3], weights[3];
    uint32_t cuts;
} piece;

static dvec3 middle_of(const dvec3 corners[3])
{
    return dvec3_scale(dvec3_add(dvec3_add(corners[0], corners[1]), corners[2]), 1.0 / 3);
}

static dvec3 halfway(dvec3 a, dvec3 b)
{
    return dvec3_scale(dvec3_add(a, b), 0.5);
}

/* Returns the corner at which it starts. */
static size_t longest_edge(const piece *p, double *length)
{
    size_t longest = 0;
    double most = 0;
    for (size_t i = 0; i < 3; i++) {
        const dvec3 edge = dvec3_subtract(p->corners[(i + 1) % 3], p->corners[i]);
        longest = dvec3_dot(edge, edge) > most ? i : longest;
        most = dvec3_dot(edge, edge) > most ? dvec3_dot(edge, edge) : most;
    }
    *length = sqrt(most);
    return longest;
}

/* The mean of the hit's amount over the triangle, as parted among its corners. */
static dvec3 mean_over(const triangle *t)
{
    piece waiting[DEEPEST_CUT + 1];
    waiting[0] = (piece){
        {t->corners[0], t->corners[1], t->corners[2]}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 0};
    dvec3 sum = {0, 0, 0};
    for (size_t count = 1; count > 0;) {
        piece *p = &waiting[--count];
        double length = 0;
        const size_t start = longest_edge(p, &length);
        const size_t end = (start + 1) % 3;
        const double distance = dvec3_length(middle_of(p->corners));
        /* No corner is further from the middle than 2/3 of the longest edge. */
        if (distance > 1 + length * 2 / 3)
            continue;
        if (length <= longest_piece || p->cuts == DEEPEST_CUT) {
            const double root = distance < 1 ? 1 - distance * distance : 0;
            sum = dvec3_add(sum, dvec3_scale(middle_of(p->weights), root * root / (1U << p->cuts)));
            continue;
        }
        p->cuts++;
        p[1] = p[0];
        p[0].corners[start] = p[1].corners[end] = halfway(p->corners[start], p->corners[end]);
        p[0].weights[start] = p[1].weights[end] = halfway(p->weights[start], p->weights[end]);
        count += 2;
    }
    return sum;
}

/* All sticks to a face that it meets at 15 degrees or more. `t` is in the world's axes. */
static double share_sticking(const dirt_target *target, const triangle *t, dvec3 heading)
{
    const dvec3 *axes = target->axes;
    const dvec3 area = triangle_area(t);
    if (dvec3_dot(heading, heading) == 0)
        return 1;
    const double front = dvec3_dot(dvec3_cross(axes[0], axes[1]), axes[2]) < 0 ? 1 : -1;
    const double facing = front * dvec3_dot(area, heading) / (dvec3_length(area) + 1e-300);
    return clamp_double(facing / sin(radians(15)), 0, 1);
}

/* Adds to the scene's `shares`, in square metres of the mesh's own. */
static void gather(scene_dirt *dirt, const dirt_target *target, uint32_t index, dvec3 own_center,
                   double radius_m, dvec3 heading)
{
    const triangle own = triangle_at(&target->mesh->tree, index);
    triangle t;
    for (size_t i = 0; i < 3; i++)
        t.corners[i] = dvec3_scale(
            dvec3_in_basis(target->axes, dvec3_subtract(own.corners[i], own_center)), 1 / radius_m);
    const double weight = share_sticking(target, &t, heading) * dvec3_length(triangle_area(&own));
    if (!(weight > 0))
        return;
    const vec3 parted = vec3_of(dvec3_scale(mean_over(&t), weight));
    const float parts[] = {parted.x, parted.y, parted.z};
    for (size_t i = 0; i < 3; i++) {
        const uint32_t vertex = triangle_vertices(&target->mesh->tree, index)[i];
        float *share = array_at(&dirt->shares, vertex);
        if (!(parts[i] > 0))
            continue;
        if (*share == 0)
            *(uint32_t *)array_push(&dirt->touched) = vertex;
        *share += parts[i];
    }
}

static void burst(wold_scene *scene, const dirt_target *target, const wold_dirt_hit *hit,
                  dvec3 at_m)
{
    scene_dirt *dirt = scene->dirt;
    const dvec3 *rows = target->own_from_world;
    const dvec3 own_center = in_own_axes(target, dvec3_subtract(at_m, target->origin_m));
    const dvec3 own_per_m = {dvec3_length(rows[0]), dvec3_length(rows[1]), dvec3_length(rows[2])};
    const dvec3 heading = heading_of(hit);
    tree_walk walk = tree_walk_start(&target->mesh->tree, own_center, (dvec3){0, 0, 0},
                                     dvec3_scale(own_per_m, hit->radius_m));
    uint32_t index = 0;
    while (tree_walk_next(&walk, &index))
        gather(dirt, target, index, own_center, hit->radius_m, heading);

    dirt_record *record = dirt_record_of(scene, target->instance);
    for (; dirt->touched.count > 0; dirt->touched.count--) {
        const uint32_t vertex =
            *(const uint32_t *)array_at(&dirt->touched, dirt->touched.count - 1);
        float *share = array_at(&dirt->shares, vertex);
        dirt_lay(record, vertex, &hit->dirt,
                 hit->dirt.amount * fmin((double)*share / target->mesh->areas_m2[vertex], 1));
        *share = 0;
    }
}

/* The first hit from `index` on that bursts near the bounds, or `hit_count`. */
static uint32_t next_near(sphere_bounds bounds, const wold_dirt_hit *hits, uint32_t hit_count,
                          const double *flights_m, uint32_t index)
{
    for (; index < hit_count; index++)
        if (isfinite(flights_m[index]) && hits[index].dirt.amount > 0 &&
            is_within(bounds, point_on(&hits[index], flights_m[index]), hits[index].radius_m))
            break;
    return index;
}

static void soil_instance(wold_scene *scene, uint32_t instance, const wold_dirt_hit *hits,
                          uint32_t hit_count, const double *flights_m)
{
    const sphere_bounds bounds = dirt_bounds(scene, instance);
    uint32_t i = next_near(bounds, hits, hit_count, flights_m, 0);
    if (i == hit_count)
        return;
    const dirt_target target = dirt_target_of(scene, instance);
    for (; i < hit_count; i = next_near(bounds, hits, hit_count, flights_m, i + 1))
        burst(scene, &target, &hits[i], point_on(&hits[i], flights_m[i]));
}

/* All that can fail is done before any dirt lands. */
static wold_result throw_hits(wold_scene *scene, const wold_instance *instances,
                              uint32_t instance_count, const wold_dirt_hit *hits,
                              uint32_t hit_count, double *flights_m)
{
    for (uint32_t i = 0; i < hit_count; i++)
        flights_m[i] = hits[i].reach_m > 0 ? INFINITY : 0;
    for (uint32_t i = 0; i < instance_count; i++)
        if (dirt_can_take(scene, instances[i].index))
            TRY(stop_hits(scene, instances[i].index, hits, hit_count, flights_m));
    for (uint32_t i = 0; i < instance_count; i++) {
        const uint32_t instance = instances[i].index;
        if (!dirt_can_take(scene, instance) ||
            next_near(dirt_bounds(scene, instance), hits, hit_count, flights_m, 0) == hit_count)
            continue;
        TRY(dirt_prepare_mesh(scene, instance));
        TRY(dirt_make_record(scene, instance));
    }
    for (uint32_t i = 0; i < instance_count; i++)
        if (dirt_can_take(scene, instances[i].index))
            soil_instance(scene, instances[i].index, hits, hit_count, flights_m);
    return WOLD_OK;
}

wold_result wold_dirt_splat(wold_scene *scene, const wold_instance *instances,
                            uint32_t instance_count, const wold_dirt_hit *hits, uint32_t hit_count)
{
    if (!scene)
        return WOLD_ERROR_INVALID;
    TRY(check_splat(scene, instances, instance_count, hits, hit_count));
    if (!hit_count)
        return WOLD_OK;
    double *flights_m = malloc(hit_count * sizeof *flights_m);
    if (!flights_m)
        return report_no_memory(&scene->renderer->log);
    const wold_result result =
        throw_hits(scene, instances, instance_count, hits, hit_count, flights_m);
    free(flights_m);
    return result;
}

wold_result wold_dirt_prepare(wold_scene *scene, wold_instance instance)
{
    TRY(check_instance(scene, instance));
    TRY(dirt_start(scene));
    return dirt_can_take(scene, instance.index) ? dirt_prepare_mesh(scene, instance.index)
                                                : WOLD_OK;
}
