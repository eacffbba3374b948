#include "scene/pose.h"

#include "scene/scene.h"

#include <stdlib.h>

static const Mesh *mesh_row(const wold_scene *scene, uint32_t mesh)
{
    return gpu_table_at(&scene->renderer->mesh_table, mesh);
}

static wold_result check_pose(const wold_scene *scene, const rig *r, const wold_pose_desc *desc)
{
    checker check = {&scene->renderer->log, "pose", WOLD_OK};
    check_that(&check, r != NULL,
               "the instance's mesh has no skin and no morph targets, and is not deformable");
    if (!r)
        return check.result;
    if (desc->joints && desc->joint_count < r->joint_count)
        return report_error(check.log, WOLD_DIAGNOSTIC_BAD_INDEX, "pose",
                            "the pose has %u joints, and the mesh needs %u", desc->joint_count,
                            r->joint_count);
    if (!desc->morph_weights && desc->morph_weight_count)
        return report_null(check.log, "the pose's `morph_weights`");
    const bool has_vertices = desc->positions_m || desc->normals;
    check_that(&check, !has_vertices || r->deformable,
               "only a deformable mesh can be given vertices");
    check_that(&check, !has_vertices || desc->vertex_count == r->streams.vertex_count,
               "vertex_count must be the mesh's");
    TRY(check.result);
    check_floats(&check, "positions_m", desc->positions_m, 3 * (size_t)desc->vertex_count,
                 -WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M);
    check_floats(&check, "normals", desc->normals, 3 * (size_t)desc->vertex_count, -HUGE_VALUE,
                 HUGE_VALUE);
    check_floats(&check, "joints", desc->joints, 12 * (size_t)r->joint_count, -HUGE_VALUE,
                 HUGE_VALUE);
    check_floats(&check, "morph_weights", desc->morph_weights,
                 min_u32(desc->morph_weight_count, r->streams.morph_targets), -HUGE_VALUE,
                 HUGE_VALUE);
    return check.result;
}

static const float *joint_of(const wold_pose_desc *desc, size_t index)
{
    static const float identity[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
    return desc->joints ? desc->joints + 12 * index : identity;
}

static float weight_of(const wold_pose_desc *desc, uint32_t index)
{
    return index < desc->morph_weight_count ? desc->morph_weights[index] : 0;
}

static void write_values(const rig *r, const wold_pose_desc *desc, float *values)
{
    const float *const given[GIVEN_FLAGS] = {desc->positions_m, desc->normals};
    const size_t floats = 3 * (size_t)r->streams.vertex_count;
    for (size_t i = 0; r->deformable && i < GIVEN_FLAGS; i++) {
        values[i] = given[i] != NULL;
        if (given[i])
            memcpy(values + GIVEN_FLAGS + i * floats, given[i], floats * sizeof *values);
    }
    for (size_t i = 0; i < r->joint_count; i++, values += 12)
        memcpy(values, joint_of(desc, i), 12 * sizeof *values);
    for (uint32_t i = 0; i < r->streams.morph_targets; i++)
        values[i] = weight_of(desc, i);
}

static bool holds_values(const rig *r, const wold_pose_desc *desc, const float *values)
{
    const float *const given[GIVEN_FLAGS] = {desc->positions_m, desc->normals};
    const size_t floats = 3 * (size_t)r->streams.vertex_count;
    for (size_t i = 0; r->deformable && i < GIVEN_FLAGS; i++)
        if ((values[i] != 0) != (given[i] != NULL) ||
            (given[i] &&
             memcmp(values + GIVEN_FLAGS + i * floats, given[i], floats * sizeof *values) != 0))
            return false;
    for (size_t i = 0; i < 12 * (size_t)r->joint_count; i++)
        if (*values++ != joint_of(desc, i / 12)[i % 12])
            return false;
    for (uint32_t i = 0; i < r->streams.morph_targets; i++)
        if (values[i] != weight_of(desc, i))
            return false;
    return true;
}

/* Until it is first skinned, the instance's own mesh is a copy of the given one. */
static wold_result create_pose(wold_scene *scene, uint32_t instance, const rig *r, pose **made)
{
    wold_renderer *renderer = scene->renderer;
    const uint32_t base = instance_at(scene, instance)->mesh;
    const Mesh streams = *mesh_row(scene, base);
    const uint32_t count = r->streams.vertex_count;
    pose *p = calloc(1, sizeof *p + 2 * rig_pose_floats(r) * sizeof(float));
    if (!p || !array_reserve(&scene->poses, scene->poses.count + 1)) {
        free(p);
        return report_no_memory(&renderer->log);
    }
    *p = (pose){.instance = instance, .row = scene->poses.count, .base_mesh = base, .rig = r};
    uint32_t first_word = 0;
    const size_t words = (size_t)count * (6U + (streams.normals != 0) + (streams.tangents != 0));
    const wold_result result = mesh_derive(renderer, base, words, &p->own_mesh, &first_word);
    if (result != WOLD_OK) {
        free(p);
        return result;
    }
    p->own_positions[0] = first_word;
    p->own_positions[1] = first_word + 3 * count;
    p->own_normals = streams.normals ? first_word + 6 * count : 0;
    p->own_tangents = streams.tangents ? first_word + (streams.normals ? 7 : 6) * count : 0;
    p->now = (float *)(p + 1);
    p->before = p->now + rig_pose_floats(r);
    write_values(r, &(wold_pose_desc){0}, p->now);
    instance_edit(scene, instance)->mesh = p->own_mesh;
    *made = *(pose **)array_push(&scene->poses) = p;
    return WOLD_OK;
}

void pose_forget(wold_scene *scene, uint32_t instance)
{
    instance_entry *entry = instance_entry_at(scene, instance);
    if (!entry->pose)
        return;
    pose_at(scene, scene->poses.count - 1)->row = entry->pose->row;
    array_remove(&scene->poses, entry->pose->row);
    free(entry->pose);
    entry->pose = NULL;
}

static void set_pose(wold_scene *scene, pose *p, const wold_pose_desc *desc)
{
    /* A pose that is set again as it was keeps its cached shadows. */
    if (p->set_in && holds_values(p->rig, desc, p->now))
        return;
    motion_expect_change(scene);
    if (p->set_in != scene->motion.frame) {
        memcpy(p->before, p->now, rig_pose_floats(p->rig) * sizeof(float));
        p->before_applied = p->applied;
        p->set_in = scene->motion.frame;
    }
    write_values(p->rig, desc, p->now);
    p->applied = false;
    const Mesh *base = mesh_row(scene, p->base_mesh);
    p->bounds =
        rig_bounds(p->rig, p->now, (sphere_bounds){dvec3_of_vec3(base->center_m), base->radius_m},
                   &p->stretch);
}

wold_result wold_instance_pose(wold_scene *scene, wold_instance instance,
                               const wold_pose_desc *desc)
{
    TRY(check_instance(scene, instance));
    wold_pose_desc full = wold_pose_defaults();
    TRY(desc_overlay(&scene->renderer->log, &full, sizeof full, desc));
    instance_entry *entry = instance_entry_at(scene, instance.index);
    const mesh_asset *mesh =
        pool_at(&scene->renderer->meshes, instance_at(scene, instance.index)->mesh);
    const rig *r = entry->pose ? entry->pose->rig : mesh->rig;
    TRY(check_pose(scene, r, &full));
    if (!entry->pose)
        TRY(create_pose(scene, instance.index, r, &entry->pose));
    set_pose(scene, entry->pose, &full);
    return WOLD_OK;
}

uint32_t pose_apply(wold_scene *scene, pose *p, skin_work work[2])
{
    const caster old = caster_at(scene, p->instance);
    Mesh *mesh = gpu_table_edit(&scene->renderer->mesh_table, p->own_mesh);
    const bool second = mesh->positions == p->own_positions[0];
    mesh->positions = p->own_positions[second];
    mesh->positions_before = p->own_positions[!second];
    mesh->normals = p->own_normals;
    mesh->tangents = p->own_tangents;
    mesh->center_m = vec3_of(p->bounds.center_m);
    mesh->radius_m = (float)p->bounds.radius_m;
    mesh->lod_scale = (float)p->stretch;
    p->applied = true;
    casters_note_new_shape(scene, p->instance, &old);

    const bool moving = p->set_in == scene->motion.frame &&
                        instance_entry_at(scene, p->instance)->created_in < p->set_in;
    if (moving)
        motion_add(scene, p->instance, &old.row, INSTANCE_DEFORMED);
    work[0] = (skin_work){p->now, mesh->positions, mesh->normals, mesh->tangents};
    work[1] = (skin_work){p->before, mesh->positions_before, 0, 0};
    return moving && !p->before_applied ? 2 : 1;
}

void poses_void(wold_scene *scene)
{
    for (uint32_t row = 0; row < scene->poses.count; row++)
        pose_at(scene, row)->applied = pose_at(scene, row)->before_applied = false;
}
