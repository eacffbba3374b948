/* Reads what deforms a primitive: its joints and weights, and its morph targets. */
#include <stdlib.h>

#include "io/gltf/primitive.h"

#define INFLUENCES_PER_SET 4

/* A vertex's influences, strongest first. The unused have no weight. */
typedef struct influences {
    uint32_t joints[WOLD_MAX_INFLUENCES];
    float weights[WOLD_MAX_INFLUENCES];
} influences;

static void add_influence(const gltf_primitive *primitive, float joint, float weight,
                          influences *vertex)
{
    if (weight <= vertex->weights[WOLD_MAX_INFLUENCES - 1])
        return;
    if (joint < 0 || joint >= WOLD_MAX_JOINTS) {
        gltf_fail(&primitive->item, WOLD_DIAGNOSTIC_BAD_INDEX, "uses joint %.0f, not 0 to %d",
                  (double)joint, WOLD_MAX_JOINTS - 1);
        return;
    }
    int slot = WOLD_MAX_INFLUENCES - 1;
    for (; slot > 0 && vertex->weights[slot - 1] < weight; slot--) {
        vertex->joints[slot] = vertex->joints[slot - 1];
        vertex->weights[slot] = vertex->weights[slot - 1];
    }
    vertex->joints[slot] = (uint32_t)joint;
    vertex->weights[slot] = weight;
}

/* False once there is no such set. */
static bool add_set(const gltf_primitive *primitive, uint32_t set, influences *vertices)
{
    const char *const kinds[2] = {"JOINTS", "WEIGHTS"};
    float *values[2];
    for (int i = 0; i < 2; i++) {
        char name[GLTF_ATTRIBUTE_NAME_BYTES];
        (void)snprintf(name, sizeof name, "%s_%u", kinds[i], set);
        values[i] = gltf_read_attribute(primitive, &primitive->attributes, name, INFLUENCES_PER_SET,
                                        INFLUENCES_PER_SET, 0);
    }
    const bool found = values[0] && values[1];
    const size_t count = found ? (size_t)primitive->geometry->vertex_count * INFLUENCES_PER_SET : 0;
    for (size_t i = 0; i < count; i++)
        add_influence(primitive, values[0][i], values[1][i], &vertices[i / INFLUENCES_PER_SET]);
    free(values[0]);
    free(values[1]);
    return found;
}

/* Quantised weights seldom add up to 1. A vertex without any follows the first joint. */
static void store_influences(gltf_geometry *geometry, size_t index, influences *vertex)
{
    if (vertex->weights[0] == 0)
        vertex->weights[0] = 1;
    double total = 0;
    for (uint32_t i = 0; i < geometry->influences; i++)
        total += vertex->weights[i];
    for (uint32_t i = 0; i < geometry->influences; i++) {
        geometry->joints[index * geometry->influences + i] = vertex->joints[i];
        geometry->weights[index * geometry->influences + i] = (float)(vertex->weights[i] / total);
        if (vertex->joints[i] >= geometry->joint_count)
            geometry->joint_count = vertex->joints[i] + 1;
    }
}

static void read_influences(const gltf_primitive *primitive)
{
    gltf_loader *loader = primitive->loader;
    gltf_geometry *geometry = primitive->geometry;
    const uint32_t count = geometry->vertex_count;
    influences *vertices = gltf_allocate(loader, count, sizeof *vertices);
    if (!vertices)
        return;
    for (uint32_t set = 0; add_set(primitive, set, vertices);)
        set++;
    uint32_t most = 1;
    for (uint32_t i = 0; i < count; i++)
        while (most < WOLD_MAX_INFLUENCES && vertices[i].weights[most] > 0)
            most++;
    geometry->influences = most;
    geometry->joints = gltf_keep(loader, count, most * sizeof *geometry->joints);
    geometry->weights = gltf_keep(loader, count, most * sizeof *geometry->weights);
    for (uint32_t i = 0; i < count && gltf_ok(loader); i++)
        store_influences(geometry, i, &vertices[i]);
    free(vertices);
}

/* A target that leaves the attribute out adds nothing. If all do, there is no array. */
static void read_offsets(const gltf_primitive *primitive, int stream)
{
    gltf_geometry *geometry = primitive->geometry;
    char name[GLTF_ATTRIBUTE_NAME_BYTES];
    gltf_stream_attribute(primitive, stream, name);
    if (!geometry->streams[stream] || !gltf_member(&primitive->attributes, name).json)
        return;
    const size_t count = 3 * (size_t)geometry->vertex_count;
    for (uint32_t i = 0; i < primitive->plan->target_count; i++) {
        const gltf_value target = gltf_item(&primitive->item, "targets", i);
        float *offsets = gltf_read_attribute(primitive, &target, name, 3, 3, 0);
        if (!offsets)
            continue;
        gltf_check_range(&target, name, offsets, count, (float)WOLD_MAX_POSITION_M);
        if (!geometry->morphs[stream])
            geometry->morphs[stream] =
                gltf_keep(primitive->loader, primitive->plan->target_count, count * sizeof(float));
        if (geometry->morphs[stream])
            memcpy(geometry->morphs[stream] + i * count, offsets, count * sizeof(float));
        geometry->target_count = primitive->plan->target_count;
        free(offsets);
    }
}

void gltf_read_deformation(const gltf_primitive *primitive)
{
    if (primitive->plan->skinned)
        read_influences(primitive);
    for (int stream = 0; stream < GLTF_MORPHED_STREAMS; stream++)
        read_offsets(primitive, stream);
}

static void add_target(const gltf_primitive *primitive, const gltf_value *target, float weight)
{
    const gltf_geometry *geometry = primitive->geometry;
    for (int stream = GLTF_MORPHED_STREAMS; stream < GLTF_STREAM_COUNT; stream++) {
        float *values = geometry->streams[stream];
        if (!values)
            continue;
        char name[GLTF_ATTRIBUTE_NAME_BYTES];
        gltf_stream_attribute(primitive, stream, name);
        const uint32_t width = (uint32_t)gltf_stream_width(stream);
        float *offsets =
            gltf_read_attribute(primitive, target, name, width == 4 ? 3 : width, width, 0);
        for (size_t i = 0; offsets && i < (size_t)geometry->vertex_count * width; i++)
            values[i] += weight * offsets[i];
        free(offsets);
    }
}

void gltf_bake_paint_targets(const gltf_primitive *primitive)
{
    const gltf_rig *rig = &primitive->loader->model->rig;
    const uint32_t node = primitive->plan->paint_node;
    for (uint32_t i = 0; node != GLTF_NONE && i < primitive->plan->target_count; i++) {
        const gltf_value target = gltf_item(&primitive->item, "targets", i);
        const float weight = rig->weights[rig->nodes[node].first_weight + i];
        if (weight != 0)
            add_target(primitive, &target, weight);
    }
}
