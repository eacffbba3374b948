/* Clips and poses of glTF models. Part of libwold_io.
 *
 * The host keeps the clock. A pose follows from its description alone, never from an earlier one.
 * Clips and nodes have their indices in the file. */
#ifndef WOLD_ANIMATION_H
#define WOLD_ANIMATION_H

#include <wold/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One of the file's animations; wold_model_info counts them. */
typedef struct wold_model_clip {
    size_t struct_size;
    const char *name;
    double duration_s; /* from 0 to its last key */
} wold_model_clip;

/* In place of a clip's index: all of them together, as one clip that lasts as long as the longest.
 * It exists if the model has clips, and no two of them animate the same property of a node. */
#define WOLD_ALL_CLIPS 0xFFFFFFFEU

/* It lives as long as the model, and is null for an index out of range. */
WOLD_API const wold_model_clip *wold_model_get_clip(const wold_model *model, uint32_t clip);

#define WOLD_NOT_FOUND 0xFFFFFFFFU

/* The first with exactly this name, or WOLD_NOT_FOUND. */
WOLD_API uint32_t wold_model_find_clip(const wold_model *model, const char *name);
WOLD_API uint32_t wold_model_find_node(const wold_model *model, const char *name);

/* As wold_model_bounds, but around all that the scene passes through as the clip plays. Also false
 * for a clip out of range, or without memory. It takes milliseconds: keep the result. */
WOLD_API bool wold_model_clip_bounds(const wold_model *model, uint32_t scene, uint32_t clip,
                                     const wold_transform *transform, double min_m[3],
                                     double max_m[3]);

/* One moment of a clip, and its share of a blend. */
typedef struct wold_clip_sample {
    double time_s;
    uint32_t clip;
    float weight; /* not negative */
    bool loop;    /* repeats, before 0 too. Otherwise it is held at both ends */
    uint8_t reserved[7];
} wold_clip_sample;

static inline wold_clip_sample wold_clip_looped(uint32_t clip, double time_s, float weight)
{
    wold_clip_sample sample = {time_s, clip, weight, true, {0}};
    return sample;
}

static inline wold_clip_sample wold_clip_held(uint32_t clip, double time_s, float weight)
{
    wold_clip_sample sample = {time_s, clip, weight, false, {0}};
    return sample;
}

/* What the host sets for one node, relative to its parent. A null part is left as it is. */
typedef struct wold_node_pose {
    const float *translation_m; /* x, y, z */
    const float *rotation;      /* a quaternion x, y, z, w, of any length above 0 */
    const float *scale;         /* x, y, z */
    const float *morph_weights; /* of the first `morph_weight_count` targets of the node's mesh */
    uint32_t node;
    uint32_t morph_weight_count;
} wold_node_pose;

/* The clips are blended, and then `nodes` replace parts of the result. What a clip does not animate
 * it holds at rest. The rest pose makes up weights that add up to less than 1; weights that add up
 * to more are scaled down. The defaults are the rest pose. */
typedef struct wold_model_pose_desc {
    size_t struct_size;
    const wold_clip_sample *clips;
    const wold_node_pose *nodes;
    uint32_t clip_count, node_count;
} wold_model_pose_desc;

static inline wold_model_pose_desc wold_model_pose_defaults(void)
{
    wold_model_pose_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* Where a node stands in the model's frame in a pose, without a device. A null `pose` is the rest
 * pose. For many nodes or many frames, ask a placement instead. */
WOLD_API wold_result wold_model_locate_node(const wold_model *model,
                                            const wold_model_pose_desc *pose, uint32_t node,
                                            wold_log log, wold_transform *transform);

/* Poses a placement's meshes, lights and cameras until the next call. A null `pose` is the rest
 * pose. `scene` is the one it was placed in. Only a placement's first pose allocates memory. */
WOLD_API wold_result wold_prefab_pose(wold_prefab *prefab, wold_scene *scene,
                                      wold_placement placement, const wold_model_pose_desc *pose);

/* Where a node of a placement stands in the world now, to attach something to it. */
WOLD_API wold_result wold_prefab_locate_node(const wold_prefab *prefab, wold_placement placement,
                                             uint32_t node, wold_transform *transform);

/* One of a placement's cameras as it stands in the world now. `index` is as in
 * wold_model_get_camera. Get `camera` from wold_camera_defaults() first. */
WOLD_API wold_result wold_prefab_locate_camera(const wold_prefab *prefab, wold_placement placement,
                                               uint32_t index, wold_camera_desc *camera);

#ifdef __cplusplus
}
#endif

#endif
