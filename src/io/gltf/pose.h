/* From clips and a host's wishes to the transforms of nodes and joints. It needs no device. */
#ifndef WOLD_IO_GLTF_POSE_H
#define WOLD_IO_GLTF_POSE_H

#include <wold/animation.h>

#include "io/common/report.h"
#include "io/gltf/model.h"

/* Wherever a pose is read, null stands for the rest pose. */
typedef struct gltf_pose {
    gltf_affine *world; /* in the model's frame; set only for nodes that are `moved` */
    float *weights;     /* as the rig's */
    bool *moved;
} gltf_pose;

/* A node's transform while clips are added up. */
typedef struct gltf_blend {
    gltf_trs trs;
    double rotation_weight; /* of the rotations summed so far */
} gltf_blend;

/* One block, for free(). Null if memory ran out. */
gltf_pose *gltf_pose_create(const gltf_rig *rig);

/* Checks the host's desc, which may be null, and brings it to this release's size. */
wold_result gltf_read_pose_desc(const gltf_rig *rig, const io_reporter *to,
                                const wold_model_pose_desc *given, wold_model_pose_desc *desc);
wold_result gltf_check_node(const gltf_rig *rig, const io_reporter *to, uint32_t node);

/* `desc` has been checked. `blends` is room to work in, one for each node. */
void gltf_pose_evaluate(const gltf_rig *rig, const wold_model_pose_desc *desc, gltf_blend *blends,
                        gltf_pose *pose);

static inline const gltf_affine *gltf_world_of(const gltf_rig *rig, const gltf_pose *pose,
                                               uint32_t node)
{
    return pose && pose->moved[node] ? &pose->world[node] : &rig->nodes[node].world;
}

static inline const float *gltf_weights_of(const gltf_rig *rig, const gltf_pose *pose,
                                           uint32_t node)
{
    return (pose ? pose->weights : rig->weights) + rig->nodes[node].first_weight;
}

/* From a joint's part of the mesh to the model's frame. */
gltf_affine gltf_joint_transform(const gltf_rig *rig, const gltf_pose *pose, const gltf_skin *skin,
                                 uint32_t joint);

/* Writes wold_pose_desc's 12 floats a joint. False if one is too large. */
bool gltf_skin_matrices(const gltf_rig *rig, const gltf_pose *pose, const gltf_skin *skin,
                        float *matrices);

/* On the CPU, in rest_pose.c. `matrices` is null without a skin. */
void gltf_deform(const gltf_geometry *geometry, const float *weights, const float *matrices,
                 float *positions);

/* Where a draw's instance stands in the model's frame. */
gltf_affine gltf_draw_transform(const gltf_rig *rig, const gltf_pose *pose, const gltf_draw *draw);

#endif
