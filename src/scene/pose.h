/* Posed instances. Each has a mesh of its own, which shares all but its positions, normals and
 * tangents with the one that it was given, so every pass after skinning sees a static mesh. */
#ifndef WOLD_SCENE_POSE_H
#define WOLD_SCENE_POSE_H

#include "scene/rig.h"

#include <wold/scene.h>

typedef struct pose {
    uint32_t instance;
    uint32_t row; /* in the scene's poses */
    uint32_t base_mesh, own_mesh;
    const rig *rig;
    uint32_t own_positions[2]; /* which take turns as now and before */
    uint32_t own_normals, own_tangents;

    float *now, *before;  /* as rig_pose_floats */
    sphere_bounds bounds; /* of `now`, in the instance's coordinates */
    double stretch;       /* likewise, as rig_bounds gives it */
    uint64_t set_in;      /* the frame of motion in which `now` was set */

    bool applied;        /* the mesh holds `now` */
    bool before_applied; /* it still holds `before` */
} pose;

/* Skinning one pose. `normals` and `tangents` are 0 for the positions alone. */
typedef struct skin_work {
    const float *values;
    uint32_t positions, normals, tangents;
} skin_work;

/* Gives the instance its pose's bounds and motion, and returns how much `work` that takes: the
 * caller must have it done before the next pass. */
uint32_t pose_apply(wold_scene *scene, pose *p, skin_work work[2]);

/* After a frame that failed, whose skinning may not have been done. */
void poses_void(wold_scene *scene);

/* Frees the instance's pose, if it has one. Its own mesh lasts until the instance drops it. */
void pose_forget(wold_scene *scene, uint32_t instance);

#endif
