#include "scene/assets.h"
#include "scene/mesh_copy.h"
#include "scene/mesh_packing.h"

#include <stdlib.h>

static wold_result check_indices(const wold_log *log, const wold_mesh_desc *desc)
{
    const uint32_t count = desc->indices ? desc->index_count : desc->vertex_count;
    const uint32_t corners = topology_corners(desc->topology);
    if (count == 0 || count % corners != 0)
        return report_error(log, WOLD_DIAGNOSTIC_BAD_VALUE, desc->label,
                            "the mesh has %u %s, and needs a multiple of %u above zero", count,
                            desc->indices ? "indices" : "vertices", corners);
    for (uint32_t i = 0; desc->indices && i < count; i++)
        if (desc->indices[i] >= desc->vertex_count)
            return report_error(log, WOLD_DIAGNOSTIC_BAD_INDEX, desc->label,
                                "indices[%u] is %u, but the mesh has %u vertices", i,
                                desc->indices[i], desc->vertex_count);
    return WOLD_OK;
}

static wold_result check_rig(const wold_log *log, const wold_mesh_desc *desc)
{
    checker check = {log, desc->label, WOLD_OK};
    check_range(&check, "influences", desc->influences, 0, WOLD_MAX_INFLUENCES);
    check_range(&check, "morph_targets", desc->morph_targets, 0, WOLD_MAX_MORPH_TARGETS);
    check_that(&check,
               desc->influences ? desc->joints && desc->weights : !desc->joints && !desc->weights,
               "a skin needs all of `joints`, `weights` and `influences`");
    check_that(&check,
               !desc->deformable || !(desc->influences || desc->morph_targets || desc->tangents),
               "a deformable mesh may have no skin, morph targets or tangents");
    TRY(check.result);
    if (rig_word_count(desc) > UINT32_MAX / sizeof(float))
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "the skin and the morph targets need more than 4 GiB");
    const size_t count = (size_t)desc->vertex_count * desc->influences;
    const size_t floats = 3 * (size_t)desc->vertex_count * desc->morph_targets;
    check_floats(&check, "weights", desc->weights, count, 0, HUGE_VALUE);
    check_floats(&check, "morph_positions_m", desc->morph_positions_m, floats, -HUGE_VALUE,
                 HUGE_VALUE);
    check_floats(&check, "morph_normals", desc->morph_normals, floats, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "morph_tangents", desc->morph_tangents, floats, -HUGE_VALUE, HUGE_VALUE);
    TRY(check.result);
    for (size_t i = 0; desc->joints && i < count; i++)
        if (desc->joints[i] >= WOLD_MAX_JOINTS)
            return report_error(log, WOLD_DIAGNOSTIC_BAD_INDEX, desc->label,
                                "joints[%zu] is %u, and a mesh has at most %d", i, desc->joints[i],
                                WOLD_MAX_JOINTS);
    return WOLD_OK;
}

static wold_result check_mesh(const wold_log *log, const wold_mesh_desc *desc)
{
    if (desc->vertex_count > WOLD_MAX_MESH_VERTICES || desc->index_count > WOLD_MAX_MESH_INDICES)
        return report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc->label,
                            "a mesh has at most %d vertices and %d indices", WOLD_MAX_MESH_VERTICES,
                            WOLD_MAX_MESH_INDICES);
    if (!desc->positions_m)
        return report_null(log, "the mesh's `positions_m`");
    const size_t count = desc->vertex_count;
    checker check = {log, desc->label, WOLD_OK};
    check_range(&check, "topology", desc->topology, 0, WOLD_POINTS);
    check_that(&check, !desc->decals || desc->topology == WOLD_TRIANGLES,
               "decals must be triangles");
    check_floats(&check, "positions_m", desc->positions_m, 3 * count, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "normals", desc->normals, 3 * count, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "tangents", desc->tangents, 4 * count, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "uv0", desc->uv0, 2 * count, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "uv1", desc->uv1, 2 * count, -HUGE_VALUE, HUGE_VALUE);
    check_floats(&check, "colors", desc->colors, 4 * count, 0, 1);
    TRY(check.result);
    TRY(check_rig(log, desc));
    return check_indices(log, desc);
}

static bool reserve_mesh(wold_renderer *renderer)
{
    return pool_reserve(&renderer->meshes) &&
           gpu_table_reserve(&renderer->mesh_table, renderer->meshes.slots.count);
}

static wold_result pack_mesh(const wold_log *log, wold_mesh_desc desc, packed_mesh *packed)
{
    mesh_decals decals = {0};
    if (desc.decals && !mesh_decals_find(&desc, &decals))
        return report_no_memory(log);
    desc.no_lod |= desc.decals || desc.deformable;
    const bool fits = decals.count <= WOLD_MAX_MESH_DECALS;
    const bool done = fits && mesh_pack(&desc, &decals, packed);
    free(decals.ids);
    if (!fits)
        report_error(log, WOLD_DIAGNOSTIC_LIMIT, desc.label,
                     "the mesh has %u decals, and the limit is %d: part them among several",
                     decals.count, WOLD_MAX_MESH_DECALS);
    return done ? WOLD_OK : fits ? report_no_memory(log) : WOLD_ERROR_LIMIT;
}

wold_result wold_mesh_create(wold_renderer *renderer, const wold_mesh_desc *desc, wold_mesh *mesh)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!mesh)
        return report_null(&renderer->log, "the place for the new mesh");
    *mesh = (wold_mesh){0};
    wold_mesh_desc full = wold_mesh_defaults();
    TRY(desc_overlay(&renderer->log, &full, sizeof full, desc));
    TRY(check_mesh(&renderer->log, &full));

    packed_mesh packed;
    if (!reserve_mesh(renderer))
        return report_no_memory(&renderer->log);
    TRY(pack_mesh(&renderer->log, full, &packed));
    mesh_asset made = {.topology = full.topology,
                       .half_size_m = packed.half_size_m,
                       .rig = packed.rig,
                       .base = POOL_NO_SLOT,
                       .vertex_count = full.vertex_count};
    const wold_result result = geometry_pool_add(&renderer->gpu, &renderer->geometry, full.label,
                                                 packed.words, packed.word_count, &made.range);
    if (result == WOLD_OK) {
        *(mesh_asset *)pool_add(&renderer->meshes, &mesh->index, &mesh->generation) = made;
        *(Mesh *)gpu_table_edit(&renderer->mesh_table, mesh->index) =
            mesh_placed_at(&packed, made.range.first_word);
        if (made.rig)
            rig_shift(made.rig, made.range.first_word - 1);
    } else {
        rig_destroy(made.rig);
    }
    free(packed.words);
    return result;
}

bool mesh_is_decals(const wold_renderer *renderer, uint32_t mesh)
{
    return ((const Mesh *)gpu_table_at(&renderer->mesh_table, mesh))->decal_ids != 0;
}

wold_result mesh_derive(wold_renderer *renderer, uint32_t base, size_t word_count, uint32_t *mesh,
                        uint32_t *first_word)
{
    if (!reserve_mesh(renderer))
        return report_no_memory(&renderer->log);
    mesh_asset made = {.topology = ((const mesh_asset *)pool_at(&renderer->meshes, base))->topology,
                       .base = base};
    TRY(geometry_pool_add(&renderer->gpu, &renderer->geometry, "pose", NULL, word_count,
                          &made.range));
    uint32_t generation = 0;
    *(mesh_asset *)pool_add(&renderer->meshes, mesh, &generation) = made;
    pool_expire(&renderer->meshes, *mesh);
    *(Mesh *)gpu_table_edit(&renderer->mesh_table, *mesh) =
        *(const Mesh *)gpu_table_at(&renderer->mesh_table, base);
    *first_word = made.range.first_word;
    return WOLD_OK;
}

void mesh_drop(wold_renderer *renderer, uint32_t index)
{
    while (index != POOL_NO_SLOT && pool_drop(&renderer->meshes, index)) {
        mesh_asset *asset = pool_at(&renderer->meshes, index);
        geometry_pool_remove(&renderer->gpu, &renderer->geometry, asset->range);
        rig_destroy(asset->rig);
        mesh_copy_destroy(asset->copy);
        asset->rig = NULL;
        asset->copy = NULL;
        index = asset->base;
    }
}

wold_result wold_mesh_destroy(wold_renderer *renderer, wold_mesh mesh)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!pool_find(&renderer->meshes, mesh.index, mesh.generation))
        return report_stale(&renderer->log, NULL, "mesh");
    pool_expire(&renderer->meshes, mesh.index);
    mesh_drop(renderer, mesh.index);
    return WOLD_OK;
}
