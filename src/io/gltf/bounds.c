/* The exact box around a scene's vertices, without transforming most of them.
 *
 * Each of its six sides is a search for the vertex that reaches furthest in one direction. The
 * boxes of instances, and of short runs of their vertices, rule out nearly all. */
#include <math.h>

#include "io/gltf/plan.h"

#define RUN_LENGTH 256

static void include_point(gltf_box *box, const float point[3], bool is_first)
{
    for (int i = 0; i < 3; i++) {
        box->min[i] = is_first || point[i] < box->min[i] ? point[i] : box->min[i];
        box->max[i] = is_first || point[i] > box->max[i] ? point[i] : box->max[i];
    }
}

void gltf_box_points(gltf_loader *loader, const float *positions, uint32_t count,
                     gltf_points *points)
{
    *points = (gltf_points){.positions = positions, .count = count};
    points->run_boxes = gltf_keep(loader, count / RUN_LENGTH + 1, sizeof *points->run_boxes);
    for (size_t i = 0; points->run_boxes && i < count; i++) {
        include_point(&points->box, positions + 3 * i, i == 0);
        include_point(&points->run_boxes[i / RUN_LENGTH], positions + 3 * i, i % RUN_LENGTH == 0);
    }
}

/* How far a point of one instance lies along a direction: dot(along, point) + offset. */
typedef struct ruler {
    double along[3], offset;
} ruler;

static ruler ruler_for(const ruler *outer, const wold_transform *transform)
{
    ruler inner = {.offset = outer->offset};
    for (int i = 0; i < 3; i++) {
        inner.offset += outer->along[i] * transform->position_m[i];
        for (int column = 0; column < 3; column++)
            inner.along[column] += outer->along[i] * transform->basis[3 * column + i];
    }
    return inner;
}

static double reach(const ruler *by, const float min[3], const float max[3])
{
    double distance = by->offset;
    for (int i = 0; i < 3; i++)
        distance += by->along[i] * (by->along[i] > 0 ? max[i] : min[i]);
    return distance;
}

static double furthest_vertex(const gltf_points *points, const ruler *by, double best,
                              int64_t *budget)
{
    const double box_reach = reach(by, points->box.min, points->box.max);
    if (box_reach <= best)
        return best;
    const int axes_used = (by->along[0] != 0) + (by->along[1] != 0) + (by->along[2] != 0);
    if (axes_used <= 1 || *budget < 0)
        return box_reach;
    *budget -= points->count / RUN_LENGTH;
    for (size_t first = 0; first < points->count; first += RUN_LENGTH) {
        const gltf_box *run = &points->run_boxes[first / RUN_LENGTH];
        if (reach(by, run->min, run->max) <= best)
            continue;
        for (size_t i = first; i < first + RUN_LENGTH && i < points->count; i++) {
            const float *position = points->positions + 3 * i;
            const double distance = reach(by, position, position);
            best = distance > best ? distance : best;
            --*budget;
        }
    }
    return best;
}

static double furthest_in_draws(const wold_model *model, const gltf_draw *draws, uint32_t count,
                                const ruler *direction, int64_t *budget)
{
    /* Starting with the likeliest instance rules out the most. */
    const gltf_draw *likeliest = draws;
    double longest_reach = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const gltf_box *box = &model->parts[draws[i].part].at_rest->box;
        const ruler by = ruler_for(direction, &draws[i].transform);
        const double distance = reach(&by, box->min, box->max);
        if (distance > longest_reach) {
            longest_reach = distance;
            likeliest = &draws[i];
        }
    }
    ruler by = ruler_for(direction, &likeliest->transform);
    double best = furthest_vertex(model->parts[likeliest->part].at_rest, &by, -INFINITY, budget);
    for (uint32_t i = 0; i < count && best < longest_reach; i++) {
        if (&draws[i] == likeliest)
            continue;
        by = ruler_for(direction, &draws[i].transform);
        best = furthest_vertex(model->parts[draws[i].part].at_rest, &by, best, budget);
    }
    return best;
}

void gltf_find_bounds(const wold_model *model, const gltf_draw *draws, uint32_t count,
                      const wold_transform *transform, int64_t *budget, double min_m[3],
                      double max_m[3])
{
    for (int axis = 0; axis < 3; axis++) {
        ruler forwards = {{0}, 0}, backwards = {{0}, 0};
        forwards.along[axis] = 1;
        backwards.along[axis] = -1;
        forwards = ruler_for(&forwards, transform);
        backwards = ruler_for(&backwards, transform);
        max_m[axis] = furthest_in_draws(model, draws, count, &forwards, budget);
        min_m[axis] = 0 - furthest_in_draws(model, draws, count, &backwards, budget); /* never -0 */
    }
}

bool wold_model_bounds(const wold_model *model, uint32_t scene, const wold_transform *transform,
                       double min_m[3], double max_m[3])
{
    const gltf_scene *chosen = gltf_find_scene(model, scene);
    if (!chosen || chosen->info.instance_count == 0 || !min_m || !max_m)
        return false;
    const wold_transform identity = wold_transform_identity();
    int64_t budget = GLTF_SEARCH_BUDGET;
    gltf_find_bounds(model, chosen->draws, chosen->info.instance_count,
                     transform ? transform : &identity, &budget, min_m, max_m);
    return true;
}

static void include_in_area(double area_m[4], double x_m, double z_m)
{
    area_m[0] = fmin(area_m[0], x_m);
    area_m[1] = fmin(area_m[1], z_m);
    area_m[2] = fmax(area_m[2], x_m);
    area_m[3] = fmax(area_m[3], z_m);
}

/* A leaning wall has no vertex where it passes `top_m`, so edges are cut there. */
static void include_edge(const ruler axes[3], const float *from, const float *to, double top_m,
                         double area_m[4])
{
    const double from_y = reach(&axes[1], from, from);
    if (from_y > top_m)
        return;
    const double to_y = reach(&axes[1], to, to);
    const double x = reach(&axes[0], from, from), z = reach(&axes[2], from, from);
    include_in_area(area_m, x, z);
    if (to_y <= top_m)
        return;
    const double share = (top_m - from_y) / (to_y - from_y);
    include_in_area(area_m, x + share * (reach(&axes[0], to, to) - x),
                    z + share * (reach(&axes[2], to, to) - z));
}

static void include_draw(const wold_model *model, const gltf_draw *draw,
                         const wold_transform *transform, double top_m, int64_t *budget,
                         double area_m[4])
{
    const gltf_geometry *geometry = gltf_geometry_of(model, draw);
    const gltf_points *points = model->parts[draw->part].at_rest;
    ruler axes[3] = {{{1, 0, 0}, 0}, {{0, 1, 0}, 0}, {{0, 0, 1}, 0}};
    double least[3], greatest[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = ruler_for(&axes[i], transform);
        axes[i] = ruler_for(&axes[i], &draw->transform);
        least[i] = reach(&axes[i], points->box.max, points->box.min);
        greatest[i] = reach(&axes[i], points->box.min, points->box.max);
    }
    if (least[1] > top_m || (least[0] >= area_m[0] && least[2] >= area_m[1] &&
                             greatest[0] <= area_m[2] && greatest[2] <= area_m[3]))
        return;
    if (*budget < 0) {
        include_in_area(area_m, least[0], least[2]);
        include_in_area(area_m, greatest[0], greatest[2]);
        return;
    }
    const uint32_t corners = gltf_corners(geometry->topology);
    *budget -= (int64_t)geometry->index_count * corners;
    for (uint32_t i = 0; i < geometry->index_count; i++)
        for (uint32_t other = i - i % corners; other < i - i % corners + corners; other++)
            include_edge(axes, points->positions + 3 * (size_t)geometry->indices[i],
                         points->positions + 3 * (size_t)geometry->indices[other], top_m, area_m);
}

bool wold_model_footprint(const wold_model *model, uint32_t scene, const wold_transform *transform,
                          double top_m, double area_m[4])
{
    const gltf_scene *chosen = gltf_find_scene(model, scene);
    if (!chosen || !area_m || isnan(top_m))
        return false;
    const wold_transform identity = wold_transform_identity();
    double found_m[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    int64_t budget = GLTF_SEARCH_BUDGET;
    for (uint32_t i = 0; i < chosen->info.instance_count; i++)
        include_draw(model, &chosen->draws[i], transform ? transform : &identity, top_m, &budget,
                     found_m);
    if (found_m[0] > found_m[2])
        return false;
    memcpy(area_m, found_m, sizeof found_m);
    return true;
}

static bool straddles_zero(const double values[3])
{
    return (values[0] <= 0 || values[1] <= 0 || values[2] <= 0) &&
           (values[0] >= 0 || values[1] >= 0 || values[2] >= 0);
}

static double cross_triangle(const ruler axes[3], const float *positions, const uint32_t corners[3],
                             double nearest)
{
    double at[3][3]; /* by axis, then by corner */
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++) {
            const float *position = positions + 3 * (size_t)corners[i];
            at[axis][i] = reach(&axes[axis], position, position);
        }
        if (axis < 2 && !straddles_zero(at[axis]))
            return nearest;
    }
    double weights[3], total = 0, sum = 0;
    for (int i = 0; i < 3; i++) {
        const int next = (i + 1) % 3, last = (i + 2) % 3;
        weights[i] = at[0][next] * at[1][last] - at[0][last] * at[1][next];
        total += weights[i];
        sum += weights[i] * at[2][i];
    }
    if (total == 0 || weights[0] * total < 0 || weights[1] * total < 0 || weights[2] * total < 0)
        return nearest;
    return sum / total >= 0 ? fmin(sum / total, nearest) : nearest;
}

static double cross_draw(const wold_model *model, const gltf_draw *draw,
                         const wold_transform *transform, double nearest)
{
    const gltf_geometry *geometry = gltf_geometry_of(model, draw);
    const gltf_points *points = model->parts[draw->part].at_rest;
    ruler axes[3] = {{{1, 0, 0}, 0}, {{0, 1, 0}, 0}, {{0, 0, 1}, 0}};
    for (int i = 0; i < 3; i++) {
        axes[i] = ruler_for(&axes[i], transform);
        axes[i] = ruler_for(&axes[i], &draw->transform);
        if (reach(&axes[i], points->box.min, points->box.max) < 0 ||
            reach(&axes[i], points->box.max, points->box.min) > (i < 2 ? 0 : nearest))
            return nearest;
    }
    for (size_t i = 0; geometry->topology == WOLD_TRIANGLES && i + 2 < geometry->index_count;
         i += 3)
        nearest = cross_triangle(axes, points->positions, geometry->indices + i, nearest);
    return nearest;
}

double gltf_cross_z_axis(const wold_model *model, uint32_t scene, const wold_transform *transform,
                         double nearest)
{
    const gltf_scene *chosen = gltf_find_scene(model, scene);
    for (uint32_t i = 0; i < chosen->info.instance_count; i++)
        nearest = cross_draw(model, &chosen->draws[i], transform, nearest);
    return nearest;
}

static void count_shapes(const wold_model *model, gltf_scene *scene)
{
    for (uint32_t i = 0; i < scene->info.instance_count; i++) {
        const gltf_geometry *geometry = gltf_geometry_of(model, &scene->draws[i]);
        if (geometry->topology == WOLD_TRIANGLES)
            scene->info.triangle_count += geometry->index_count / 3;
        else if (geometry->topology == WOLD_LINES)
            scene->info.line_count += geometry->index_count / 2;
        else
            scene->info.point_count += geometry->index_count;
    }
}

void gltf_measure_scenes(gltf_loader *loader)
{
    wold_model *model = loader->model;
    const wold_transform identity = wold_transform_identity();
    int64_t budget = GLTF_SEARCH_BUDGET;
    for (uint32_t i = 0; i < model->info.scene_count && gltf_ok(loader); i++) {
        gltf_scene *scene = &model->scenes[i];
        wold_model_scene *info = &scene->info;
        count_shapes(model, scene);
        if (info->instance_count > 0)
            gltf_find_bounds(model, scene->draws, info->instance_count, &identity, &budget,
                             info->min_m, info->max_m);
        for (int axis = 0; axis < 3; axis++)
            if (fmax(-info->min_m[axis], info->max_m[axis]) > WOLD_MAX_POSITION_M)
                gltf_fail(&loader->root, WOLD_DIAGNOSTIC_BAD_VALUE,
                          "scene %u reaches beyond the limit of %g m", i, WOLD_MAX_POSITION_M);
    }
}
