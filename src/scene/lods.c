#include "scene/lods.h"

#include "scene/rig.h"

#include <meshoptimizer.h>
#include <stdlib.h>

enum {
    FEWEST_TRIANGLES = 48 /* that are worth simplifying */
};

static const double kept_share = 0.35;

/* The simplifier gives a root mean square, and the worst is about this many times that. */
static const float worst_over_typical = 2;

static double area_of(const wold_mesh_desc *desc, const uint32_t corners[3])
{
    dvec3 p[3];
    for (size_t i = 0; i < 3; i++)
        p[i] = dvec3_of_floats(desc->positions_m + 3 * (size_t)corners[i]);
    return dvec3_length(dvec3_cross(dvec3_subtract(p[1], p[0]), dvec3_subtract(p[2], p[0]))) / 2;
}

/* The mesh as it was given. */
typedef struct original {
    const wold_mesh_desc *desc;
    float *largest_areas; /* of the triangles at each vertex */
    double area;
    float size_m;
} original;

static void measure_original(original *o, const lod_level *level)
{
    for (uint32_t i = 0; i + 2 < level->index_count; i += 3) {
        const double area = area_of(o->desc, level->indices + i);
        o->area += area;
        for (uint32_t corner = i; corner < i + 3; corner++) {
            float *largest = &o->largest_areas[level->indices[corner]];
            *largest = *largest > area ? *largest : (float)area;
        }
    }
    o->size_m =
        meshopt_simplifyScale(o->desc->positions_m, o->desc->vertex_count, 3 * sizeof(float));
}

/* Seams and borders stay for as long as they can. Then vertices are welded by position, and borders
 * may move: it matters little what a triangle of three pixels shows, and nothing to a shadow. */
typedef enum care {
    CAREFUL,
    CARELESS
} care;

/* The simplifier sees the shape at rest and nothing else, so it would smear colours over a flat
 * wall and straighten a knee. Therefore a share of the side of a triangle that has grown counts as
 * an error too. */
static double error_of_growth_m(const original *o, const lod_level *level, care how, double *area)
{
    const wold_mesh_desc *desc = o->desc;
    double grown = 0;
    for (uint32_t i = 0; i + 2 < level->index_count; i += 3) {
        const uint32_t *corners = level->indices + i;
        const double own = area_of(desc, corners);
        *area += own;
        const float was = fmaxf(o->largest_areas[corners[0]],
                                fmaxf(o->largest_areas[corners[1]], o->largest_areas[corners[2]]));
        if (own > grown && (how == CARELESS || own > 1.5 * was))
            grown = own;
    }
    const bool varies = desc->colors || desc->uv1 || has_rig(desc);
    return sqrt(2 * grown) / (how == CARELESS ? 3 : varies ? 6 : 48);
}

/* False if nothing simpler is worth having. */
static bool simplify(const original *o, const lod_level *finer, care how, lod_level *level)
{
    const wold_mesh_desc *desc = o->desc;
    const size_t stride = 3 * sizeof(float);
    if (how == CARELESS)
        meshopt_generateShadowIndexBuffer(level->indices, finer->indices, finer->index_count,
                                          desc->positions_m, desc->vertex_count, stride, stride);
    float error = 0;
    level->index_count = (uint32_t)meshopt_simplify(
        level->indices, how == CARELESS ? level->indices : finer->indices, finer->index_count,
        desc->positions_m, desc->vertex_count, stride, (size_t)(finer->index_count * kept_share),
        0.2F, how == CAREFUL ? meshopt_SimplifyLockBorder : 0U, &error);
    double area = 0;
    const float growth_m = (float)error_of_growth_m(o, level, how, &area);
    level->shape_error_m = fmaxf(finer->shape_error_m + worst_over_typical * error * o->size_m,
                                 has_rig(desc) ? growth_m : 0);
    level->error_m = fmaxf(fmaxf(level->shape_error_m, growth_m), finer->error_m);
    meshopt_optimizeVertexCache(level->indices, level->indices, level->index_count,
                                desc->vertex_count);
    /* Twigs and railings each vanish with little error, but together they would be missed. */
    return level->index_count > 0 && level->index_count < 0.7 * finer->index_count &&
           area > 0.8 * o->area;
}

static bool copy_given(const wold_mesh_desc *desc, lod_level *level)
{
    level->index_count = desc->indices ? desc->index_count : desc->vertex_count;
    level->indices = calloc(level->index_count, sizeof *level->indices);
    for (uint32_t i = 0; level->indices && i < level->index_count; i++)
        level->indices[i] = desc->indices ? desc->indices[i] : i;
    return level->indices != NULL;
}

bool lod_chain_build(const wold_mesh_desc *desc, lod_chain *chain)
{
    *chain = (lod_chain){.count = 1};
    if (!copy_given(desc, &chain->levels[0]))
        return false;
    if (desc->no_lod || desc->topology != WOLD_TRIANGLES)
        return true;
    original o = {desc, calloc(desc->vertex_count, sizeof(float)), 0, 0};
    bool had_memory = o.largest_areas != NULL;
    care how = CAREFUL;
    if (had_memory)
        measure_original(&o, &chain->levels[0]);
    for (; had_memory && chain->count < MAX_LODS; chain->count++) {
        const lod_level *finer = &chain->levels[chain->count - 1];
        lod_level *level = &chain->levels[chain->count];
        if (finer->index_count < 3 * FEWEST_TRIANGLES)
            break;
        level->indices = malloc(finer->index_count * sizeof *level->indices);
        had_memory = level->indices != NULL;
        if (had_memory && how == CAREFUL && !simplify(&o, finer, CAREFUL, level))
            how = CARELESS;
        if (!had_memory || (how == CARELESS && !simplify(&o, finer, CARELESS, level)))
            break;
    }
    free(o.largest_areas);
    return had_memory;
}

void lod_chain_free(lod_chain *chain)
{
    for (uint32_t i = 0; i < MAX_LODS; i++)
        free(chain->levels[i].indices);
}
