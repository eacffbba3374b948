/* A mesh's triangles on the host, in a tree of boxes. Meshes live on the device alone, so one is
 * read back when dirt first needs it. All its instances share the copy, which takes the pose of
 * whichever asked last. */
#ifndef WOLD_SCENE_MESH_COPY_H
#define WOLD_SCENE_MESH_COPY_H

#include "scene/assets.h"
#include "scene/triangle_tree.h"

typedef struct mesh_copy {
    triangle_tree tree;
    uint32_t vertex_count;
    float *positions_m;
    /* For each vertex: a third of the area of its triangles, and the length of its longest edge. */
    float *areas_m2, *spacings_m;
    uint64_t pose_hash; /* 0 at rest */
    /* Only if it has a rig: the streams that a pose starts from. Either of the last may be null. */
    float *rest_m;
    uint32_t *skin;
    float *morphs_m;
} mesh_copy;

/* Waits for the device, unless the mesh has its copy. It must be of triangles, and not derived. */
wold_result mesh_copy_prepare(wold_renderer *renderer, uint32_t mesh);
void mesh_copy_destroy(mesh_copy *copy); /* accepts null */

/* `pose` is as rig_pose_floats, or null for none. */
void mesh_copy_pose(mesh_copy *copy, const rig *r, const float *pose);

#endif
