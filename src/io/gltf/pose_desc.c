/* Checks what a host asks of a pose. */
#include <math.h>

#include "io/common/desc.h"
#include "io/gltf/pose.h"

wold_result gltf_check_node(const gltf_rig *rig, const io_reporter *to, uint32_t node)
{
    if (node == WOLD_NOT_FOUND)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX, "the node is WOLD_NOT_FOUND");
    if (node >= rig->node_count)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX, "there is no node %u: the model has %u", node,
                       rig->node_count);
    return WOLD_OK;
}

static wold_result check_sample(const gltf_rig *rig, const io_reporter *to,
                                const wold_clip_sample *sample)
{
    if (sample->clip == WOLD_NOT_FOUND)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX, "the clip is WOLD_NOT_FOUND");
    if (sample->clip == WOLD_ALL_CLIPS && !rig->has_all_clips)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX,
                       "WOLD_ALL_CLIPS needs clips, of which no two animate the same thing");
    if (!gltf_find_clip(rig, sample->clip))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX, "there is no clip %u: the model has %u",
                       sample->clip, rig->clip_count);
    if (!isfinite(sample->time_s) || !isfinite(sample->weight) || sample->weight < 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "clip %u needs a finite time and a finite weight that is not negative",
                       sample->clip);
    return WOLD_OK;
}

static bool are_in_range(const float *values, uint32_t count)
{
    for (uint32_t i = 0; values && i < count; i++)
        if (!(fabsf(values[i]) <= GLTF_LARGEST))
            return false;
    return true;
}

static wold_result check_wish(const gltf_rig *rig, const io_reporter *to,
                              const wold_node_pose *wish)
{
    IO_TRY(gltf_check_node(rig, to, wish->node));
    const uint32_t targets = rig->nodes[wish->node].weight_count;
    if (wish->morph_weights && wish->morph_weight_count > targets)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_INDEX,
                       "node %u is given %u morph weights, but has %u targets", wish->node,
                       wish->morph_weight_count, targets);
    const float *q = wish->rotation;
    if (!are_in_range(wish->translation_m, 3) || !are_in_range(q, 4) ||
        !are_in_range(wish->scale, 3) ||
        !are_in_range(wish->morph_weights, wish->morph_weight_count))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "node %u is given a number that is NaN or beyond %g", wish->node,
                       (double)GLTF_LARGEST);
    if (q && q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "node %u is given a rotation of no length; no turn is 0, 0, 0, 1",
                       wish->node);
    return WOLD_OK;
}

wold_result gltf_read_pose_desc(const gltf_rig *rig, const io_reporter *to,
                                const wold_model_pose_desc *given, wold_model_pose_desc *desc)
{
    *desc = wold_model_pose_defaults();
    IO_TRY(io_overlay_desc(to, desc, given, "wold_model_pose_defaults"));
    if ((desc->clip_count > 0 && !desc->clips) || (desc->node_count > 0 && !desc->nodes))
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT,
                       "the pose's clips or nodes are null, but their count is not 0");
    for (uint32_t i = 0; i < desc->clip_count; i++)
        IO_TRY(check_sample(rig, to, &desc->clips[i]));
    for (uint32_t i = 0; i < desc->node_count; i++)
        IO_TRY(check_wish(rig, to, &desc->nodes[i]));
    return WOLD_OK;
}
