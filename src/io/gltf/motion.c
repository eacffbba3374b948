/* Moves and poses placements, and tells where their nodes are. */
#include <stdlib.h>

#include "io/common/desc.h"
#include "io/gltf/prefab.h"

/* What a change of pose or place asks of one placement. */
typedef struct update {
    wold_prefab *prefab;
    const gltf_placed *placed; /* already as it is to be */
    const gltf_pose *before;
    bool moves_all, poses_all;

    uint32_t compared_skin, computed_skin; /* the last of each, since meshes often share one */
    bool skin_differs;
} update;

static wold_result too_far(const io_reporter *to, uint32_t node)
{
    return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                   "node %u would be scaled too much, or lie beyond the limit of %g m", node,
                   WOLD_MAX_POSITION_M);
}

static gltf_affine in_world(const gltf_placed *placed, const gltf_affine *in_model)
{
    const gltf_affine placement = gltf_affine_of(&placed->transform);
    return gltf_affine_multiply(&placement, in_model);
}

static gltf_affine node_in_world(const wold_prefab *prefab, const gltf_placed *placed,
                                 uint32_t node)
{
    return in_world(placed, gltf_world_of(&prefab->rig, placed->pose, node));
}

wold_light_desc gltf_placed_light(const wold_prefab *prefab, const gltf_placed *placed,
                                  uint32_t index)
{
    wold_light_desc light = placed->source->lights[index];
    const gltf_affine world = node_in_world(prefab, placed, placed->source->light_nodes[index]);
    gltf_aim_light(&world, &light);
    if (placed->light_shadows != WOLD_LIGHT_SHADOWS_AS_MODEL)
        light.shadows = placed->light_shadows == WOLD_LIGHT_SHADOWS_ALL;
    light.label = prefab->to.label;
    return light;
}

static bool node_differs(const update *work, uint32_t node)
{
    const gltf_affine *before = gltf_world_of(&work->prefab->rig, work->before, node);
    const gltf_affine *after = gltf_world_of(&work->prefab->rig, work->placed->pose, node);
    for (int i = 0; before != after && i < 12; i++)
        if (before->column[i / 3][i % 3] != after->column[i / 3][i % 3])
            return true;
    return false;
}

static bool weights_differ(const update *work, uint32_t node)
{
    const gltf_rig *rig = &work->prefab->rig;
    const float *before = gltf_weights_of(rig, work->before, node);
    const float *after = gltf_weights_of(rig, work->placed->pose, node);
    for (uint32_t i = 0; before != after && i < rig->nodes[node].weight_count; i++)
        if (before[i] != after[i])
            return true;
    return false;
}

static bool skin_differs(update *work, uint32_t index)
{
    if (index == GLTF_NONE)
        return false;
    if (index != work->compared_skin) {
        const gltf_rig *rig = &work->prefab->rig;
        const gltf_skin *skin = &rig->skins[index];
        work->compared_skin = index;
        work->skin_differs = false;
        for (uint32_t i = 0; i < skin->joint_count && !work->skin_differs; i++)
            work->skin_differs = node_differs(work, rig->joints[skin->first_joint + i].node);
    }
    return work->skin_differs;
}

static wold_result move_instance(const update *work, uint32_t index)
{
    const gltf_placed *placed = work->placed;
    const gltf_draw *draw = &placed->source->draws[index];
    const gltf_affine in_model = gltf_draw_transform(&work->prefab->rig, placed->pose, draw);
    const gltf_affine world = in_world(placed, &in_model);
    wold_transform transform;
    if (!gltf_affine_to_transform(&world, &transform))
        return too_far(&work->prefab->to, draw->node);
    return wold_instance_move(placed->scene, placed->instances[index], &transform);
}

static wold_result pose_instance(update *work, uint32_t index)
{
    const gltf_rig *rig = &work->prefab->rig;
    const gltf_placed *placed = work->placed;
    const gltf_draw *draw = &placed->source->draws[index];
    const gltf_node *node = &rig->nodes[draw->node];
    const gltf_part *part = &work->prefab->parts[draw->part];
    wold_pose_desc desc = wold_pose_defaults();
    if (draw->skinned) {
        const gltf_skin *skin = &rig->skins[node->skin];
        if (node->skin != work->computed_skin &&
            !gltf_skin_matrices(rig, placed->pose, skin, work->prefab->matrices))
            return too_far(&work->prefab->to, draw->node);
        work->computed_skin = node->skin;
        desc.joints = work->prefab->matrices;
        desc.joint_count = skin->joint_count;
    }
    desc.morph_weights = gltf_weights_of(rig, placed->pose, draw->node);
    desc.morph_weight_count = part->target_count;
    return wold_instance_pose(placed->scene, placed->instances[index], &desc);
}

static wold_result update_group(update *work, const gltf_group *group)
{
    const bool node_moved = node_differs(work, group->node);
    const bool joints_moved = skin_differs(work, work->prefab->rig.nodes[group->node].skin);
    const bool morphed = weights_differ(work, group->node);
    if (!node_moved && !joints_moved && !morphed && !work->moves_all && !work->poses_all)
        return WOLD_OK;
    for (uint32_t i = group->first_draw; i < group->first_draw + group->draw_count; i++) {
        const gltf_draw *draw = &work->placed->source->draws[i];
        const bool has_targets = work->prefab->parts[draw->part].target_count > 0;
        if (work->moves_all || (draw->skinned ? joints_moved : node_moved))
            IO_TRY(move_instance(work, i));
        if ((draw->skinned && (joints_moved || work->poses_all)) ||
            (has_targets && (morphed || work->poses_all)))
            IO_TRY(pose_instance(work, i));
    }
    return WOLD_OK;
}

/* What has not changed is left alone, and so keeps its cached shadows. */
static wold_result apply(update work)
{
    const gltf_placed *placed = work.placed;
    work.compared_skin = work.computed_skin = GLTF_NONE;
    for (uint32_t i = 0; i < placed->source->info.object_count; i++)
        IO_TRY(update_group(&work, &placed->source->groups[i]));
    for (uint32_t i = 0; i < placed->light_count; i++) {
        if (!work.moves_all && !node_differs(&work, placed->source->light_nodes[i]))
            continue;
        const wold_light_desc light = gltf_placed_light(work.prefab, placed, i);
        IO_TRY(wold_light_set(placed->scene, placed->lights[i], &light));
    }
    return WOLD_OK;
}

static bool has_weight(const gltf_rig *rig, uint32_t node)
{
    for (uint32_t i = 0; i < rig->nodes[node].weight_count; i++)
        if (gltf_weights_of(rig, NULL, node)[i] != 0)
            return true;
    return false;
}

/* A posed instance holds its own vertices on the device, so one that needs no pose gets none. */
wold_result gltf_pose_at_rest(wold_prefab *prefab, const gltf_placed *placed)
{
    update work = {prefab, placed, .poses_all = true, .compared_skin = GLTF_NONE,
                   .computed_skin = GLTF_NONE};
    for (uint32_t i = 0; i < placed->source->info.object_count; i++) {
        const gltf_group *group = &placed->source->groups[i];
        if (prefab->rig.nodes[group->node].skin != GLTF_NONE ||
            has_weight(&prefab->rig, group->node))
            IO_TRY(update_group(&work, group));
    }
    return WOLD_OK;
}

wold_result wold_prefab_move(wold_prefab *prefab, wold_scene *scene, wold_placement placement,
                             const wold_transform *transform)
{
    IO_TRY(gltf_check_placement_in(prefab, scene, placement));
    IO_TRY(gltf_check_transform(&prefab->to, transform));
    gltf_placed *placed = &prefab->placed[placement.index];
    if (gltf_same_transform(&placed->transform, transform))
        return WOLD_OK;
    const update work = {prefab, placed, placed->pose, .moves_all = true};
    const wold_transform before = placed->transform;
    placed->transform = *transform;
    const wold_result result = apply(work);
    if (result != WOLD_OK) {
        placed->transform = before;
        apply(work);
    }
    return result;
}

wold_result wold_prefab_pose(wold_prefab *prefab, wold_scene *scene, wold_placement placement,
                             const wold_model_pose_desc *pose)
{
    wold_model_pose_desc desc;
    IO_TRY(gltf_check_placement_in(prefab, scene, placement));
    IO_TRY(gltf_read_pose_desc(&prefab->rig, &prefab->to, pose, &desc));
    gltf_placed *placed = &prefab->placed[placement.index];
    /* The new pose is made in the prefab's spare, which the old one then replaces. */
    gltf_pose *before = placed->pose, *after = prefab->spare_pose;
    gltf_pose *spare = before ? before : gltf_pose_create(&prefab->rig);
    if (!spare)
        return IO_OUT_OF_MEMORY(&prefab->to);
    gltf_pose_evaluate(&prefab->rig, &desc, prefab->blends, after);
    placed->pose = after;
    /* The first pose reaches all that can deform, since motion is measured from pose to pose. */
    const wold_result result = apply((update){prefab, placed, before, .poses_all = !before});
    if (result == WOLD_OK) {
        prefab->spare_pose = spare;
        return WOLD_OK;
    }
    placed->pose = before;
    apply((update){prefab, placed, .before = after});
    if (!before)
        free(spare);
    return result;
}

static wold_result tell_transform(const io_reporter *to, uint32_t node, const gltf_affine *affine,
                                  wold_transform *transform)
{
    if (!transform)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the result's place is null");
    return gltf_affine_to_transform(affine, transform) ? WOLD_OK : too_far(to, node);
}

wold_result wold_prefab_locate_node(const wold_prefab *prefab, wold_placement placement,
                                    uint32_t node, wold_transform *transform)
{
    IO_TRY(gltf_check_placement(prefab, placement));
    IO_TRY(gltf_check_node(&prefab->rig, &prefab->to, node));
    const gltf_affine world = node_in_world(prefab, &prefab->placed[placement.index], node);
    return tell_transform(&prefab->to, node, &world, transform);
}

wold_result wold_prefab_locate_camera(const wold_prefab *prefab, wold_placement placement,
                                      uint32_t index, wold_camera_desc *camera)
{
    IO_TRY(gltf_check_placement(prefab, placement));
    const gltf_placed *placed = &prefab->placed[placement.index];
    const gltf_scene *source = placed->source;
    if (index >= source->info.camera_count)
        return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_BAD_INDEX,
                       "there is no camera %u: the placement has %u", index,
                       source->info.camera_count);
    if (!camera)
        return IO_FAIL(&prefab->to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the result's place is null");
    wold_camera_desc desc = wold_camera_defaults();
    IO_TRY(io_overlay_desc(&prefab->to, &desc, camera, "wold_camera_defaults"));
    desc = source->camera_descs[index];
    const gltf_affine world = node_in_world(prefab, placed, source->camera_nodes[index]);
    gltf_aim_camera(&world, &desc);
    return io_overlay_desc(&prefab->to, camera, &desc, "wold_camera_defaults");
}

wold_result wold_model_locate_node(const wold_model *model, const wold_model_pose_desc *pose,
                                   uint32_t node, wold_log log, wold_transform *transform)
{
    const io_reporter to = {log, model ? model->path : ""};
    if (!model)
        return IO_FAIL(&to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the model is null");
    const gltf_rig *rig = &model->rig;
    wold_model_pose_desc desc;
    IO_TRY(gltf_check_node(rig, &to, node));
    IO_TRY(gltf_read_pose_desc(rig, &to, pose, &desc));
    gltf_pose *posed = gltf_pose_create(rig);
    gltf_blend *blends = calloc(rig->node_count, sizeof *blends);
    if (posed && blends)
        gltf_pose_evaluate(rig, &desc, blends, posed);
    const wold_result result =
        posed && blends ? tell_transform(&to, node, gltf_world_of(rig, posed, node), transform)
                        : IO_OUT_OF_MEMORY(&to);
    free(posed);
    free(blends);
    return result;
}
