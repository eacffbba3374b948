#include "scene/mesh_decals.h"

#include "scene/scene.h"

#include <meshoptimizer.h>
#include <stdlib.h>

_Static_assert(sizeof(Projection) == PROJECTION_WORDS * sizeof(uint32_t), "shaders count on it");
_Static_assert(WOLD_MAX_MESH_DECALS < 1 << DECAL_ID_BITS, "an id must fit");

/* How far a decal may float off its surface, as a share of its radius. */
static const double clearance = 0.15;

static uint32_t corner_count(const wold_mesh_desc *desc)
{
    return desc->indices ? desc->index_count : desc->vertex_count;
}

static uint32_t vertex_at(const wold_mesh_desc *desc, uint32_t corner)
{
    return desc->indices ? desc->indices[corner] : corner;
}

static uint32_t root_of(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

bool mesh_decals_find(const wold_mesh_desc *desc, mesh_decals *found)
{
    const size_t count = desc->vertex_count;
    *found = (mesh_decals){malloc(3 * count * sizeof(uint32_t)), 0};
    if (!found->ids)
        return false;
    uint32_t *ids = found->ids;
    uint32_t *parents = ids + count;
    uint32_t *numbers = parents + count;
    /* Exporters split vertices at hard edges, which do not part a decal. */
    const struct meshopt_Stream streams[] = {{desc->positions_m, sizeof(vec3), sizeof(vec3)},
                                             {desc->uv0, sizeof(vec2), sizeof(vec2)}};
    meshopt_generateVertexRemapMulti(ids, desc->indices, corner_count(desc), count, streams,
                                     desc->uv0 ? 2 : 1);
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = i;
        numbers[i] = 0;
    }
    for (uint32_t corner = 0; corner < corner_count(desc); corner++) {
        const uint32_t first = root_of(parents, ids[vertex_at(desc, corner - corner % 3)]);
        parents[root_of(parents, ids[vertex_at(desc, corner)])] = first;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *number = ids[i] == UINT32_MAX ? NULL : &numbers[root_of(parents, ids[i])];
        if (number && !*number)
            *number = ++found->count;
        ids[i] = number ? *number : 0;
    }
    return true;
}

static dvec3 position_at(const wold_mesh_desc *desc, size_t vertex)
{
    return dvec3_of_floats(desc->positions_m + 3 * vertex);
}

static double uv_at(const wold_mesh_desc *desc, size_t vertex, size_t axis)
{
    return desc->uv0 ? desc->uv0[2 * vertex + axis] : 0;
}

/* Means over a decal's area. */
typedef struct decal_means {
    dvec3 center_m, normal, uv_gradients[2];
    double uv[2], area_m2;
} decal_means;

static void add_triangle(const wold_mesh_desc *desc, uint32_t first_corner, decal_means *sum)
{
    const uint32_t vertices[] = {vertex_at(desc, first_corner), vertex_at(desc, first_corner + 1),
                                 vertex_at(desc, first_corner + 2)};
    const dvec3 start_m = position_at(desc, vertices[0]);
    const dvec3 across = dvec3_cross(dvec3_subtract(position_at(desc, vertices[1]), start_m),
                                     dvec3_subtract(position_at(desc, vertices[2]), start_m));
    const double area_m2 = dvec3_length(across) / 2;
    if (area_m2 == 0)
        return;
    sum->area_m2 += area_m2;
    sum->normal = dvec3_add(sum->normal, across);
    for (size_t i = 0; i < 3; i++) {
        const dvec3 opposite_m = dvec3_subtract(position_at(desc, vertices[(i + 2) % 3]),
                                                position_at(desc, vertices[(i + 1) % 3]));
        const dvec3 inward_m = dvec3_cross(dvec3_unit(across), opposite_m);
        sum->center_m =
            dvec3_add(sum->center_m, dvec3_scale(position_at(desc, vertices[i]), area_m2 / 3));
        for (size_t axis = 0; axis < 2; axis++) {
            const double value = uv_at(desc, vertices[i], axis);
            sum->uv[axis] += value * area_m2 / 3;
            sum->uv_gradients[axis] =
                dvec3_add(sum->uv_gradients[axis], dvec3_scale(inward_m, value / 2));
        }
    }
}

static vec4 row_of(dvec3 gradient, dvec3 center_m, double value_there)
{
    return vec4_of(gradient, value_there - dvec3_dot(gradient, center_m));
}

Projection mesh_decal_projection(const wold_mesh_desc *desc, const mesh_decals *found, uint32_t id)
{
    decal_means sum = {0};
    for (uint32_t corner = 0; corner < corner_count(desc); corner += 3)
        if (found->ids[vertex_at(desc, corner)] == id)
            add_triangle(desc, corner, &sum);
    if (sum.area_m2 == 0)
        return (Projection){0};
    const dvec3 center_m = dvec3_scale(sum.center_m, 1 / sum.area_m2);
    /* A closed piece has no direction, and then projects along none. */
    const double shadow_m2 = dvec3_length(sum.normal) / 2;
    const dvec3 normal = shadow_m2 > 0 ? dvec3_unit(sum.normal) : sum.normal;

    Projection made = {.uv_bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY}};
    double bulge_m = 0;
    double radius_m = 0;
    for (size_t vertex = 0; vertex < desc->vertex_count; vertex++) {
        if (found->ids[vertex] != id)
            continue;
        const dvec3 out_m = dvec3_subtract(position_at(desc, vertex), center_m);
        const vec2 uv = {(float)uv_at(desc, vertex, 0), (float)uv_at(desc, vertex, 1)};
        const vec4 bounds = made.uv_bounds;
        made.uv_bounds = (vec4){fminf(bounds.x, uv.x), fminf(bounds.y, uv.y), fmaxf(bounds.z, uv.x),
                                fmaxf(bounds.w, uv.y)};
        bulge_m = fmax(bulge_m, fabs(dvec3_dot(out_m, normal)));
        radius_m = fmax(radius_m, dvec3_length(out_m));
    }
    for (size_t axis = 0; axis < 2; axis++) {
        const dvec3 gradient =
            dvec3_scale(sum.uv_gradients[axis], 1 / fmax(shadow_m2, 0.1 * sum.area_m2));
        made.rows[axis] =
            row_of(dvec3_subtract(gradient, dvec3_scale(normal, dvec3_dot(gradient, normal))),
                   center_m, sum.uv[axis] / sum.area_m2);
    }
    made.half_depth_m = (float)(bulge_m + clearance * radius_m);
    made.rows[2] = row_of(dvec3_scale(normal, 1 / made.half_depth_m), center_m, 0);
    return made;
}
