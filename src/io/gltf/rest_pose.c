/* Gives each part the positions that it has at rest, for exact bounds. The device deforms what is
 * drawn. */

#include "io/gltf/pose.h"
#include "io/gltf/primitive.h"

static void morph(const gltf_geometry *geometry, const float *weights, float *positions)
{
    const size_t count = 3 * (size_t)geometry->vertex_count;
    const float *offsets = geometry->morphs[GLTF_POSITIONS];
    for (uint32_t target = 0; offsets && target < geometry->target_count; target++)
        for (size_t i = 0; weights[target] != 0 && i < count; i++)
            positions[i] += weights[target] * offsets[target * count + i];
}

static void skin_vertex(const gltf_geometry *geometry, const float *matrices, size_t vertex,
                        float position[3])
{
    const double x = position[0], y = position[1], z = position[2];
    double sum[3] = {0};
    for (size_t i = vertex * geometry->influences; i < (vertex + 1) * geometry->influences; i++) {
        const float *m = matrices + 12 * geometry->joints[i];
        for (int row = 0; row < 3; row++)
            sum[row] +=
                geometry->weights[i] * (m[row] * x + m[3 + row] * y + m[6 + row] * z + m[9 + row]);
    }
    for (int row = 0; row < 3; row++)
        position[row] = (float)sum[row];
}

void gltf_deform(const gltf_geometry *geometry, const float *weights, const float *matrices,
                 float *positions)
{
    memcpy(positions, geometry->streams[GLTF_POSITIONS], geometry->vertex_count * sizeof(float[3]));
    morph(geometry, weights, positions);
    for (size_t i = 0; matrices && i < geometry->vertex_count; i++)
        skin_vertex(geometry, matrices, i, positions + 3 * i);
}

typedef struct skinner {
    uint32_t skin; /* whose matrices these are */
    float *matrices;
} skinner;

static void find_matrices(skinner *work, const gltf_value *primitive, const gltf_geometry *geometry,
                          uint32_t index)
{
    gltf_loader *loader = primitive->loader;
    const gltf_rig *rig = &loader->model->rig;
    const gltf_skin *chosen = &rig->skins[index];
    if (geometry->joint_count > chosen->joint_count)
        gltf_fail(primitive, WOLD_DIAGNOSTIC_BAD_INDEX,
                  "uses joint %u, but skins[%u] has only %u joints", geometry->joint_count - 1,
                  index, chosen->joint_count);
    if (work->skin != index && !gltf_skin_matrices(rig, NULL, chosen, work->matrices))
        gltf_fail(&loader->root, WOLD_DIAGNOSTIC_BAD_VALUE,
                  "skins[%u] has a joint that is scaled too much, or lies too far from the others",
                  index);
    work->skin = index;
}

static void deform(gltf_loader *loader, skinner *work, gltf_part *part, uint32_t index)
{
    const gltf_rig *rig = &loader->model->rig;
    const gltf_geometry *geometry = &loader->model->geometries[index];
    const gltf_plan *plan = (const gltf_plan *)loader->plans.items + index;
    const gltf_value mesh = gltf_item(&loader->root, "meshes", plan->mesh);
    const gltf_value primitive = gltf_item(&mesh, "primitives", plan->primitive);
    const size_t count = 3 * (size_t)geometry->vertex_count;
    float *positions = gltf_keep(loader, count, sizeof *positions);
    gltf_points *points = gltf_keep(loader, 1, sizeof *points);
    if (part->skinned)
        find_matrices(work, &primitive, geometry, rig->nodes[part->node].skin);
    if (!gltf_ok(loader))
        return;
    gltf_deform(geometry, gltf_weights_of(rig, NULL, part->node),
                part->skinned ? work->matrices : NULL, positions);
    gltf_check_range(&primitive, "POSITION", positions, count, (float)WOLD_MAX_POSITION_M);
    gltf_box_points(loader, positions, geometry->vertex_count, points);
    part->at_rest = points;
}

void gltf_pose_parts(gltf_loader *loader)
{
    wold_model *model = loader->model;
    skinner work = {GLTF_NONE, gltf_scratch(loader, model->rig.joint_count, 12 * sizeof(float))};
    for (uint32_t i = 0; i < model->part_count && gltf_ok(loader); i++) {
        gltf_part *part = &model->parts[i];
        const uint32_t index = model->looks[part->first_look].geometry;
        gltf_geometry *geometry = &model->geometries[index];
        part->target_count = geometry->target_count;
        part->at_rest = &geometry->points;
        if (part->skinned || part->target_count > 0)
            deform(loader, &work, part, index);
        else if (!geometry->points.positions)
            gltf_box_points(loader, geometry->streams[GLTF_POSITIONS], geometry->vertex_count,
                            &geometry->points);
    }
}
