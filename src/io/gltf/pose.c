#include "io/gltf/pose.h"

#include <math.h>
#include <stdlib.h>

#include "io/gltf/sample.h"

gltf_pose *gltf_pose_create(const gltf_rig *rig)
{
    const size_t world_bytes = rig->node_count * sizeof(gltf_affine);
    const size_t weight_bytes = rig->weight_count * sizeof(float);
    struct block {
        gltf_pose pose;
        gltf_affine world[];
    } *block = malloc(sizeof *block + world_bytes + weight_bytes + rig->node_count * sizeof(bool));
    if (!block)
        return NULL;
    block->pose.world = block->world;
    block->pose.weights = (float *)(block->world + rig->node_count);
    block->pose.moved = (bool *)(block->pose.weights + rig->weight_count);
    return &block->pose;
}

typedef struct poser {
    const gltf_rig *rig;
    gltf_blend *blends; /* set only for nodes that are `moved` */
    gltf_pose *pose;
} poser;

static gltf_blend *blend_of(const poser *work, uint32_t node)
{
    gltf_blend *blend = &work->blends[node];
    if (!work->pose->moved[node]) {
        work->pose->moved[node] = true;
        *blend = (gltf_blend){.trs = work->rig->nodes[node].trs};
        memset(blend->trs.rotation, 0, sizeof blend->trs.rotation);
    }
    return blend;
}

/* q and -q are one rotation. The one nearer to the sum turns the short way. */
static void add_rotation(gltf_blend *blend, const double rotation[4], double weight)
{
    double *sum = blend->trs.rotation;
    double cosine = 0;
    for (int i = 0; i < 4; i++)
        cosine += sum[i] * rotation[i];
    for (int i = 0; i < 4; i++)
        sum[i] += (cosine < 0 ? -weight : weight) * rotation[i];
    blend->rotation_weight += weight;
}

/* All but rotations start at rest, and each clip adds its share of its difference from that. */
static void add_channel(const poser *work, const gltf_channel *channel, const gltf_cursor *at,
                        double weight)
{
    const gltf_rig *rig = work->rig;
    const gltf_node *node = &rig->nodes[channel->node];
    if (channel->path == GLTF_WEIGHTS) {
        const float *rest = rig->weights + node->first_weight;
        float *sum = work->pose->weights + node->first_weight;
        for (uint32_t i = 0; i < channel->width; i++)
            sum[i] = (float)(sum[i] + weight * (gltf_sample_number(rig, channel, at, i) - rest[i]));
        return;
    }
    gltf_blend *blend = blend_of(work, channel->node);
    if (channel->path == GLTF_ROTATION) {
        double rotation[4];
        gltf_sample_rotation(rig, channel, at, rotation);
        add_rotation(blend, rotation, weight);
        return;
    }
    const bool scales = channel->path == GLTF_SCALE;
    const double *rest = scales ? node->trs.scale : node->trs.translation;
    double *sum = scales ? blend->trs.scale : blend->trs.translation;
    for (uint32_t i = 0; i < 3; i++)
        sum[i] += weight * (gltf_sample_number(rig, channel, at, i) - rest[i]);
}

static double time_within(const gltf_clip *clip, const wold_clip_sample *sample)
{
    if (!sample->loop || clip->duration_s == 0)
        return fmin(fmax(sample->time_s, 0), clip->duration_s);
    const double time_s = fmod(sample->time_s, clip->duration_s);
    return time_s < 0 ? time_s + clip->duration_s : time_s;
}

static void add_clip(const poser *work, const wold_clip_sample *sample, double weight)
{
    const gltf_clip *clip = gltf_find_clip(work->rig, sample->clip);
    const double time_s = time_within(clip, sample);
    uint32_t sought = GLTF_NONE;
    gltf_cursor at = {0};
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const gltf_channel *channel = &work->rig->channels[clip->first_channel + i];
        if (channel->first_time != sought)
            at = gltf_seek(work->rig, channel, time_s);
        sought = channel->first_time;
        add_channel(work, channel, &at, weight);
    }
}

static void replace(double *numbers, const float *given, int count)
{
    for (int i = 0; given && i < count; i++)
        numbers[i] = given[i];
}

static void set_node(const poser *work, const wold_node_pose *wish)
{
    if (wish->morph_weights)
        memcpy(work->pose->weights + work->rig->nodes[wish->node].first_weight, wish->morph_weights,
               wish->morph_weight_count * sizeof(float));
    if (!wish->translation_m && !wish->rotation && !wish->scale)
        return;
    gltf_blend *blend = blend_of(work, wish->node);
    replace(blend->trs.translation, wish->translation_m, 3);
    replace(blend->trs.rotation, wish->rotation, 4);
    replace(blend->trs.scale, wish->scale, 3);
    if (wish->rotation)
        blend->rotation_weight = 1;
}

static gltf_affine finish_blend(gltf_blend *blend, const gltf_node *node)
{
    if (blend->rotation_weight < 1)
        add_rotation(blend, node->trs.rotation, 1 - blend->rotation_weight);
    return gltf_affine_compose(&blend->trs);
}

/* Until here `moved` marks the nodes that were set. Now their descendants join them. */
static void descend(const poser *work)
{
    const gltf_rig *rig = work->rig;
    gltf_pose *pose = work->pose;
    for (uint32_t i = 0; i < rig->node_count; i++) {
        const uint32_t index = rig->parents_first[i];
        const gltf_node *node = &rig->nodes[index];
        const bool is_root = node->parent == GLTF_NONE;
        if (!pose->moved[index] && (is_root || !pose->moved[node->parent]))
            continue;
        const gltf_affine local =
            pose->moved[index] ? finish_blend(&work->blends[index], node) : node->local;
        pose->world[index] =
            is_root ? local : gltf_affine_multiply(gltf_world_of(rig, pose, node->parent), &local);
        pose->moved[index] = true;
    }
}

void gltf_pose_evaluate(const gltf_rig *rig, const wold_model_pose_desc *desc, gltf_blend *blends,
                        gltf_pose *pose)
{
    const poser work = {rig, blends, pose};
    memset(pose->moved, 0, rig->node_count * sizeof *pose->moved);
    memcpy(pose->weights, rig->weights, rig->weight_count * sizeof *pose->weights);
    double total = 0;
    for (uint32_t i = 0; i < desc->clip_count; i++)
        total += desc->clips[i].weight;
    for (uint32_t i = 0; i < desc->clip_count; i++)
        if (desc->clips[i].weight > 0)
            add_clip(&work, &desc->clips[i], desc->clips[i].weight / fmax(total, 1));
    for (uint32_t i = 0; i < desc->node_count; i++)
        set_node(&work, &desc->nodes[i]);
    descend(&work);
}

gltf_affine gltf_joint_transform(const gltf_rig *rig, const gltf_pose *pose, const gltf_skin *skin,
                                 uint32_t joint)
{
    const gltf_joint *entry = &rig->joints[skin->first_joint + joint];
    return gltf_affine_multiply(gltf_world_of(rig, pose, entry->node), &entry->inverse_bind);
}

/* A skinned instance stands at its first joint, and takes over that joint's mirroring and the
 * skin's scale. The joints' matrices are floats: so they stay small wherever the skeleton goes, and
 * triangles keep their fronts. */
static gltf_affine skin_frame(const gltf_rig *rig, const gltf_pose *pose, const gltf_skin *skin)
{
    const gltf_affine first = gltf_joint_transform(rig, pose, skin, 0);
    const double *at = gltf_world_of(rig, pose, rig->joints[skin->first_joint].node)->column[3];
    const double scale_x = gltf_affine_determinant(&first) < 0 ? -skin->scale : skin->scale;
    return (gltf_affine){
        {{scale_x, 0, 0}, {0, skin->scale, 0}, {0, 0, skin->scale}, {at[0], at[1], at[2]}}};
}

bool gltf_skin_matrices(const gltf_rig *rig, const gltf_pose *pose, const gltf_skin *skin,
                        float *matrices)
{
    const gltf_affine frame = skin_frame(rig, pose, skin);
    const double shrink[3] = {1 / frame.column[0][0], 1 / skin->scale, 1 / skin->scale};
    bool fits = true;
    for (uint32_t joint = 0; joint < skin->joint_count; joint++) {
        gltf_affine matrix = gltf_joint_transform(rig, pose, skin, joint);
        for (int row = 0; row < 3; row++)
            matrix.column[3][row] -= frame.column[3][row];
        for (int column = 0; column < 4; column++)
            for (int row = 0; row < 3; row++) {
                const double value = matrix.column[column][row] * shrink[row];
                fits &= fabs(value) <= WOLD_MAX_POSITION_M;
                *matrices++ = (float)value;
            }
    }
    return fits;
}

/* A skinned mesh follows its joints alone: its own node's transform does not apply. */
gltf_affine gltf_draw_transform(const gltf_rig *rig, const gltf_pose *pose, const gltf_draw *draw)
{
    const gltf_affine frame = draw->skinned
                                  ? skin_frame(rig, pose, &rig->skins[rig->nodes[draw->node].skin])
                                  : *gltf_world_of(rig, pose, draw->node);
    if (draw->copy == GLTF_NONE)
        return frame;
    const gltf_affine copy = gltf_copy_of(rig, draw);
    return draw->skinned ? gltf_affine_multiply(&copy, &frame)
                         : gltf_affine_multiply(&frame, &copy);
}
