/* A sheet of triangles that is kept on the CPU, where it can be shaped, rigged, and deformed in
 * doubles as the reference for what the device does. */
#ifndef WOLD_TESTS_CORE_PUPPET_H
#define WOLD_TESTS_CORE_PUPPET_H

#include "diorama.h"

enum {
    FLOATS_PER_JOINT = 12
};

/* The arrays are those of wold_mesh_desc. Those that are not null come from malloc. */
typedef struct puppet {
    uint32_t vertex_count, index_count, influences, joint_count, morph_targets;
    float *positions_m, *normals, *tangents, *uvs, *colors;
    uint32_t *indices, *joints;
    float *weights, *morph_positions_m, *morph_normals, *morph_tangents;
} puppet;

/* A square about the origin that faces +Z, and spans the texture once. */
puppet puppet_sheet(uint32_t cells, double side_m);
void puppet_free(puppet *p);

/* Gives all of each vertex to one joint, the first. */
void puppet_rig(puppet *p, uint32_t influences, uint32_t joint_count);

/* Random joints, and random weights that do not add up to 1. */
void puppet_rig_at_random(stage *s, puppet *p, uint32_t influences, uint32_t joint_count);
void puppet_morph_at_random(stage *s, puppet *p, uint32_t targets);

wold_mesh_desc puppet_desc(const puppet *p);
wold_mesh puppet_mesh(stage *s, const puppet *p);

typedef struct pose {
    float *joints, *morph_weights;
    wold_pose_desc desc; /* of those two */
} pose;

/* All joints are `common`, and no target has any weight. */
pose pose_of(const puppet *p, wold_transform common);

/* The joints share a turn of up to `turn_deg`, and each is a little off it. */
pose pose_at_random(stage *s, const puppet *p, double turn_deg);
void pose_set_joint(pose *of, uint32_t joint, wold_transform transform);
void pose_free(pose *of);

/* Poses an instance with one transform for all its joints. */
void puppet_carry(stage *s, const puppet *p, wold_instance instance, wold_transform common);

/* The same sheet in a pose, without skin or morph targets. */
puppet puppet_deformed(const puppet *p, const wold_pose_desc *in);

wold_transform moved_by(dvec3 offset);
wold_transform turned_and_moved(dvec3 rotation_deg, dvec3 offset);
dvec3 transformed(const wold_transform *transform, dvec3 point);

/* Each of x, y and z is within `reach` of 0. */
dvec3 random_offset(stage *s, double reach);

#endif
