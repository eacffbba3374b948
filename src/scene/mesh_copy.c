#include "scene/mesh_copy.h"

#include "gpu/download.h"

#include <stdlib.h>

void mesh_copy_destroy(mesh_copy *copy)
{
    if (!copy)
        return;
    triangle_tree_free(&copy->tree);
    free(copy->positions_m);
    free(copy->areas_m2);
    free(copy->spacings_m);
    free(copy->rest_m);
    free(copy->skin);
    free(copy->morphs_m);
    free(copy);
}

static void measure_vertices(mesh_copy *copy)
{
    memset(copy->areas_m2, 0, copy->vertex_count * sizeof(float));
    memset(copy->spacings_m, 0, copy->vertex_count * sizeof(float));
    for (uint32_t i = 0; i < copy->tree.triangle_count; i++) {
        const uint32_t *vertices = triangle_vertices(&copy->tree, i);
        const triangle t = triangle_at(&copy->tree, i);
        const float third_m2 = (float)(dvec3_length(triangle_area(&t)) / 3);
        float edges_m[3];
        for (size_t c = 0; c < 3; c++)
            edges_m[c] = (float)dvec3_length(dvec3_subtract(t.corners[(c + 1) % 3], t.corners[c]));
        for (size_t c = 0; c < 3; c++) {
            float *spacing_m = &copy->spacings_m[vertices[c]];
            copy->areas_m2[vertices[c]] += third_m2;
            *spacing_m = fmaxf(*spacing_m, fmaxf(edges_m[c], edges_m[(c + 2) % 3]));
        }
    }
}

/* The words of the geometry pool from `first` on. */
typedef struct excerpt {
    uint32_t *words;
    uint32_t first;
} excerpt;

static const uint32_t *stream_in(excerpt from, uint32_t stream)
{
    return from.words + (stream - from.first);
}

/* Null when out of memory. */
static void *copy_stream(excerpt from, uint32_t stream, size_t word_count)
{
    void *words = malloc(word_count * sizeof(uint32_t));
    return words ? memcpy(words, stream_in(from, stream), word_count * sizeof(uint32_t)) : NULL;
}

static bool copy_rig(mesh_copy *copy, excerpt from, const Mesh *mesh, const Rig *streams)
{
    const size_t count = copy->vertex_count;
    copy->rest_m = copy_stream(from, mesh->positions, 3 * count);
    if (streams->skin)
        copy->skin = copy_stream(from, streams->skin, count * streams->influences);
    const bool morphs = streams->morphs[0] && streams->morph_targets;
    if (morphs)
        copy->morphs_m = copy_stream(from, streams->morphs[0], 3 * count * streams->morph_targets);
    return copy->rest_m && (copy->skin || !streams->skin) && (copy->morphs_m || !morphs);
}

static bool fill(mesh_copy *copy, excerpt from, const Mesh *mesh, const rig *r)
{
    copy->positions_m = copy_stream(from, mesh->positions, 3 * (size_t)copy->vertex_count);
    copy->areas_m2 = calloc(copy->vertex_count, sizeof(float));
    copy->spacings_m = calloc(copy->vertex_count, sizeof(float));
    if (!copy->positions_m || !copy->areas_m2 || !copy->spacings_m ||
        (r && !copy_rig(copy, from, mesh, &r->streams)))
        return false;
    uint32_t *indices = from.words + (mesh->indices - from.first);
    for (uint32_t i = 0; i < mesh->index_count; i++)
        indices[i] = stream_in(from, mesh->vertex_map)[indices[i]];
    if (!triangle_tree_build(&copy->tree, copy->positions_m, indices, mesh->index_count / 3))
        return false;
    measure_vertices(copy);
    return true;
}

wold_result mesh_copy_prepare(wold_renderer *renderer, uint32_t mesh)
{
    mesh_asset *asset = pool_at(&renderer->meshes, mesh);
    if (asset->copy)
        return WOLD_OK;
    VmaVirtualAllocationInfo range;
    vmaGetVirtualAllocationInfo(renderer->geometry.ranges, asset->range.allocation, &range);
    const size_t size_bytes = (size_t)range.size * sizeof(uint32_t);
    const excerpt all = {malloc(size_bytes), asset->range.first_word};
    mesh_copy *copy = calloc(1, sizeof *copy);
    wold_result result = all.words && copy ? WOLD_OK : report_no_memory(&renderer->log);
    if (result == WOLD_OK) {
        copy->vertex_count = asset->vertex_count;
        result = gpu_download_buffer(&renderer->gpu, &renderer->geometry.buffer,
                                     all.first * sizeof(uint32_t), all.words, size_bytes);
    }
    if (result == WOLD_OK &&
        !fill(copy, all, gpu_table_at(&renderer->mesh_table, mesh), asset->rig))
        result = report_no_memory(&renderer->log);
    free(all.words);
    if (result == WOLD_OK)
        asset->copy = copy;
    else
        mesh_copy_destroy(copy);
    return result;
}

static dvec3 morphed(const mesh_copy *copy, const rig *r, const float *pose, size_t vertex)
{
    if (r->deformable && pose[0] != 0)
        return dvec3_of_floats(pose + GIVEN_FLAGS + 3 * vertex);
    dvec3 point_m = dvec3_of_floats(copy->rest_m + 3 * vertex);
    const float *weights = pose + 12 * (size_t)r->joint_count;
    for (size_t target = 0; copy->morphs_m && target < r->streams.morph_targets; target++) {
        const float *shift_m = copy->morphs_m + 3 * (target * copy->vertex_count + vertex);
        point_m = dvec3_add(point_m, dvec3_scale(dvec3_of_floats(shift_m), weights[target]));
    }
    return point_m;
}

/* As skin.comp. */
static dvec3 posed(const mesh_copy *copy, const rig *r, const float *pose, size_t vertex)
{
    const dvec3 point_m = morphed(copy, r, pose, vertex);
    dvec3 sum_m = {0, 0, 0};
    double total = 0;
    for (size_t i = 0; i < r->streams.influences; i++) {
        const uint32_t word = copy->skin[vertex * r->streams.influences + i];
        const float *joint = pose + 12 * (size_t)(word & 0xFFFF);
        const dvec3 axes[] = {dvec3_of_floats(joint), dvec3_of_floats(joint + 3),
                              dvec3_of_floats(joint + 6)};
        const dvec3 moved_m = dvec3_add(dvec3_in_basis(axes, point_m), dvec3_of_floats(joint + 9));
        sum_m = dvec3_add(sum_m, dvec3_scale(moved_m, word >> 16));
        total += word >> 16;
    }
    return total > 0 ? dvec3_scale(sum_m, 1 / total) : point_m;
}

void mesh_copy_pose(mesh_copy *copy, const rig *r, const float *pose)
{
    const uint64_t hash =
        pose ? hash_bytes(HASH_START, pose, rig_pose_floats(r) * sizeof *pose) | 1 : 0;
    if (hash == copy->pose_hash)
        return;
    copy->pose_hash = hash;
    for (size_t vertex = 0; vertex < copy->vertex_count; vertex++) {
        const dvec3 at_m =
            pose ? posed(copy, r, pose, vertex) : dvec3_of_floats(copy->rest_m + 3 * vertex);
        const float floats[] = {(float)at_m.x, (float)at_m.y, (float)at_m.z};
        memcpy(copy->positions_m + 3 * vertex, floats, sizeof floats);
    }
    triangle_tree_fit(&copy->tree);
    measure_vertices(copy);
}
