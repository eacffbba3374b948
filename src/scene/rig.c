#include "scene/rig.h"

#include <stdlib.h>

typedef struct box {
    dvec3 low, high;
} box;

static const box no_box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static double lesser(double a, double b)
{
    return a < b ? a : b;
}

static void enclose(box *b, dvec3 p, double margin)
{
    b->low = (dvec3){lesser(b->low.x, p.x - margin), lesser(b->low.y, p.y - margin),
                     lesser(b->low.z, p.z - margin)};
    b->high = (dvec3){-lesser(-b->high.x, -p.x - margin), -lesser(-b->high.y, -p.y - margin),
                      -lesser(-b->high.z, -p.z - margin)};
}

static sphere_bounds sphere_around(box b)
{
    if (b.low.x > b.high.x)
        return (sphere_bounds){{0, 0, 0}, -1};
    return (sphere_bounds){dvec3_scale(dvec3_add(b.low, b.high), 0.5),
                           dvec3_length(dvec3_subtract(b.high, b.low)) / 2};
}

static size_t morph_floats(const wold_mesh_desc *desc)
{
    return 3 * (size_t)desc->vertex_count * desc->morph_targets;
}

size_t rig_word_count(const wold_mesh_desc *desc)
{
    const size_t streams = (size_t)(desc->morph_positions_m != NULL) +
                           (desc->morph_normals != NULL) + (desc->morph_tangents != NULL);
    return (size_t)desc->vertex_count * desc->influences + streams * morph_floats(desc);
}

/* Those with weight come first, and the rest of the words are 0. */
static void pack_influences(const wold_mesh_desc *desc, size_t vertex, uint32_t *words)
{
    const uint32_t *joints = desc->joints + vertex * desc->influences;
    const float *weights = desc->weights + vertex * desc->influences;
    double sum = 0;
    for (uint32_t i = 0; i < desc->influences; i++)
        sum += weights[i];
    words[0] = joints[0] | 0xFFFFU << 16;
    for (uint32_t i = 0; sum > 0 && i < desc->influences; i++) {
        const uint32_t weight = (uint32_t)lround(weights[i] / sum * 0xFFFF);
        if (weight)
            *words++ = joints[i] | weight << 16;
    }
}

static bool pack_skin(rig *r, const wold_mesh_desc *desc, uint32_t *words)
{
    const size_t count = (size_t)desc->vertex_count * desc->influences;
    for (size_t vertex = 0; vertex < desc->vertex_count; vertex++)
        pack_influences(desc, vertex, words + vertex * desc->influences);
    for (size_t i = 0; i < count; i++)
        r->joint_count = max_u32(r->joint_count, (words[i] & 0xFFFF) + 1);
    box *boxes = malloc(max_u32(r->joint_count, 1) * sizeof *boxes);
    r->joint_bounds = malloc(max_u32(r->joint_count, 1) * sizeof *r->joint_bounds);
    if (boxes && r->joint_bounds) {
        for (uint32_t joint = 0; joint < r->joint_count; joint++)
            boxes[joint] = no_box;
        for (size_t i = 0; i < count; i++)
            if (words[i])
                enclose(&boxes[words[i] & 0xFFFF],
                        dvec3_of_floats(desc->positions_m + i / desc->influences * 3), 0);
        for (uint32_t joint = 0; joint < r->joint_count; joint++)
            r->joint_bounds[joint] = sphere_around(boxes[joint]);
    }
    const bool done = boxes && r->joint_bounds;
    free(boxes);
    return done;
}

static bool measure_morphs(rig *r, const wold_mesh_desc *desc)
{
    r->morph_reaches_m = calloc(desc->morph_targets + 1, sizeof *r->morph_reaches_m);
    for (size_t i = 0; r->morph_reaches_m && desc->morph_positions_m && i < morph_floats(desc);
         i += 3) {
        float *reach_m = &r->morph_reaches_m[i / 3 / desc->vertex_count];
        *reach_m =
            fmaxf(*reach_m, (float)dvec3_length(dvec3_of_floats(desc->morph_positions_m + i)));
    }
    return r->morph_reaches_m != NULL;
}

rig *rig_create(const wold_mesh_desc *desc, uint32_t *words, uint32_t first_word)
{
    rig *r = calloc(1, sizeof *r);
    if (!r || (desc->influences && !pack_skin(r, desc, words)) || !measure_morphs(r, desc)) {
        rig_destroy(r);
        return NULL;
    }
    r->deformable = desc->deformable;
    r->streams = (Rig){.vertex_count = desc->vertex_count,
                       .influences = desc->influences,
                       .morph_targets = desc->morph_targets,
                       .skin = desc->influences ? first_word : 0};
    const float *const sources[] = {desc->morph_positions_m, desc->morph_normals,
                                    desc->morph_tangents};
    size_t used = (size_t)desc->vertex_count * desc->influences;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (!sources[i])
            continue;
        memcpy(words + used, sources[i], morph_floats(desc) * sizeof(float));
        r->streams.morphs[i] = first_word + (uint32_t)used;
        used += morph_floats(desc);
    }
    return r;
}

void rig_destroy(rig *r)
{
    if (r) {
        free(r->joint_bounds);
        free(r->morph_reaches_m);
    }
    free(r);
}

void rig_shift(rig *r, uint32_t words)
{
    r->streams.skin += r->streams.skin ? words : 0;
    for (size_t i = 0; i < COUNT_OF(r->streams.morphs); i++)
        r->streams.morphs[i] += r->streams.morphs[i] ? words : 0;
}

static sphere_bounds sphere_of_points(const float *positions_m, size_t count)
{
    box all = no_box;
    for (size_t i = 0; i < count; i++)
        enclose(&all, dvec3_of_floats(positions_m + 3 * i), 0);
    return sphere_around(all);
}

/* A skinned vertex is a mean of points that each lie in one joint's sphere. */
sphere_bounds rig_bounds(const rig *r, const float *pose, sphere_bounds at_rest, double *stretch)
{
    if (r->deformable && pose[0] != 0)
        at_rest = sphere_of_points(pose + GIVEN_FLAGS, r->streams.vertex_count);
    *stretch = r->joint_count ? 0 : 1;
    const float *weights = pose + 12 * (size_t)r->joint_count;
    double morph_reach_m = 0;
    for (uint32_t i = 0; i < r->streams.morph_targets; i++)
        morph_reach_m += (double)fabsf(weights[i]) * r->morph_reaches_m[i];
    box all = no_box;
    for (size_t i = 0; i < r->joint_count; i++) {
        if (r->joint_bounds[i].radius_m < 0)
            continue;
        const float *joint = pose + 12 * i;
        const dvec3 axes[] = {dvec3_of_floats(joint), dvec3_of_floats(joint + 3),
                              dvec3_of_floats(joint + 6)};
        const double own_stretch = largest_stretch(axes);
        *stretch = own_stretch > *stretch ? own_stretch : *stretch;
        enclose(&all,
                dvec3_add(dvec3_of_floats(joint + 9),
                          dvec3_in_basis(axes, r->joint_bounds[i].center_m)),
                (r->joint_bounds[i].radius_m + morph_reach_m) * own_stretch);
    }
    sphere_bounds bounds =
        r->joint_count ? sphere_around(all)
                       : (sphere_bounds){at_rest.center_m, at_rest.radius_m + morph_reach_m};
    bounds.radius_m = 1.001 * bounds.radius_m + 1e-4 * dvec3_length(bounds.center_m);
    return bounds;
}
