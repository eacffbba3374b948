/* All that posing a model needs, and no vertices. The arrays refer to each other by index, so that
 * a prefab can copy them. */
#ifndef WOLD_IO_GLTF_RIG_H
#define WOLD_IO_GLTF_RIG_H

#include <wold/animation.h>

#include "io/gltf/affine.h"

/* An index that the file leaves out. */
#define GLTF_NONE UINT32_MAX

typedef struct gltf_node {
    uint32_t parent, first_child, next_sibling;
    uint32_t mesh, skin, camera, light;
    uint32_t first_part, part_count;
    uint32_t first_weight, weight_count; /* one for each morph target of its mesh */
    gltf_trs trs;                        /* these three are at rest */
    gltf_affine local, world;
} gltf_node;

typedef struct gltf_joint {
    gltf_affine inverse_bind;
    uint32_t node;
} gltf_joint;

typedef struct gltf_skin {
    uint32_t first_joint, joint_count; /* none if nothing draws with it */
    double scale;                      /* by which its first joint enlarges a mesh at rest */
} gltf_skin;

typedef enum gltf_path {
    GLTF_TRANSLATION,
    GLTF_ROTATION,
    GLTF_SCALE,
    GLTF_WEIGHTS,
    GLTF_PATH_COUNT
} gltf_path;

typedef enum gltf_interpolation {
    GLTF_STEP,
    GLTF_LINEAR,
    GLTF_CUBICSPLINE, /* each key holds an in-tangent, a value and an out-tangent */
    GLTF_INTERPOLATION_COUNT
} gltf_interpolation;

typedef struct gltf_channel {
    uint32_t node;
    gltf_path path;
    gltf_interpolation interpolation;
    uint32_t key_count;
    uint32_t width;                   /* numbers in a value */
    uint32_t first_time, first_value; /* in the rig's `keys` */
} gltf_channel;

typedef struct gltf_clip {
    uint32_t first_channel, channel_count;
    double duration_s;
} gltf_clip;

typedef struct gltf_rig {
    gltf_node *nodes;
    uint32_t *parents_first; /* the nodes in such an order */
    float *weights;          /* at rest */
    wold_transform *copies;  /* of EXT_mesh_gpu_instancing */
    gltf_skin *skins;
    gltf_joint *joints;
    gltf_clip *clips;
    gltf_channel *channels;
    float *keys;
    gltf_clip all_clips;
    bool has_all_clips; /* see WOLD_ALL_CLIPS */
    uint32_t node_count, weight_count, copy_count, skin_count, joint_count;
    uint32_t clip_count, channel_count, key_count;
} gltf_rig;

/* Null if there is none. */
static inline const gltf_clip *gltf_find_clip(const gltf_rig *rig, uint32_t index)
{
    if (index == WOLD_ALL_CLIPS)
        return rig->has_all_clips ? &rig->all_clips : NULL;
    return index < rig->clip_count ? &rig->clips[index] : NULL;
}

#endif
