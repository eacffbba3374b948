/* A mesh with a skeleton and one looping clip. */
#ifndef DEMO_RIG_H
#define DEMO_RIG_H

#include "mesh.h"

#define MAX_JOINTS 96
#define ROOT_JOINT 0

/* Where a joint is, in the world. At rest no joint is turned. */
typedef struct frame {
    versors turn;
    vec3s at;
} frame;

typedef struct joint {
    char name[24];
    int parent; /* the root's is itself */
    vec3s rest;
} joint;

typedef struct influence {
    uint8_t joints[4];
    float weights[4];
} influence;

/* Zero is an empty rig. A lack of memory shows in its mesh. */
typedef struct rig {
    mesh mesh;
    influence *influences; /* of the first `bound_count` vertices */
    uint32_t bound_count;
    joint joints[MAX_JOINTS];
    int joint_count;
    frame *keys; /* `key_count` poses, evenly spaced; the first comes again at `duration_s` */
    int key_count;
    float duration_s;
} rig;

void rig_free(rig *r);

/* The name is `name` followed by `suffix`. */
void rig_set_joint(rig *r, int index, const char *name, const char *suffix, int parent, vec3s rest);

/* Adds the pull of each joint on a point at rest to `weights`, which start at 0. */
typedef void weigher(const void *context, vec3s point, float weights[MAX_JOINTS]);

/* These bind the vertices drawn since the last call of either. The four largest weights count. */
void rig_weigh(rig *r, weigher *weigh, const void *context);
void rig_bind(rig *r, int joint_index);

/* Makes room for the clip, once every joint is set. False without memory. */
bool rig_start_clip(rig *r, float duration_s);

static inline frame *rig_pose(const rig *r, int key)
{
    return r->keys + ((key % r->key_count) * r->joint_count);
}

static inline vec3s frame_direction(frame f, vec3s local)
{
    return glms_quat_rotatev(f.turn, local);
}
static inline vec3s frame_point(frame f, vec3s local)
{
    return add(f.at, frame_direction(f, local));
}

/* Turns about its own Y, then X, then Z. A positive pitch tips +Z down. */
frame frame_turned(frame f, float yaw_deg, float pitch_deg, float roll_deg);

/* The same frame, turned the shortest way until its `local` direction points at `target`. */
frame frame_aimed(frame f, vec3s local, vec3s target);

/* Where a joint is if it has not moved against `carrier`. */
frame rig_carried(const rig *r, const frame *pose, int carrier, int joint_index);

/* Puts a joint where its parent carries it, and turns it there. */
void rig_bend(const rig *r, frame *pose, int joint_index, float yaw_deg, float pitch_deg,
              float roll_deg);

/* Inverse kinematics of the bones `upper` and `upper` + 1, so that joint `upper` + 2 comes to
 * `target`. `pose[upper]` gives their start and twist, and the middle bends towards `pole`. */
void rig_reach(const rig *r, frame *pose, int upper, vec3s target, vec3s pole);

/* Darkens folds, hoods and bellies by what the mesh hides from itself. */
void rig_shade(rig *r, float open_sky);

#endif
