/* A mesh's skin and morph targets: packing them, and bounding any pose of them. No GPU is involved.
 */
#ifndef WOLD_SCENE_RIG_H
#define WOLD_SCENE_RIG_H

#include "base/maths.h"
#include "scene/scene_gpu.h"

#include <wold/mesh.h>

typedef struct rig {
    Rig streams;
    uint32_t joint_count;
    bool deformable;
    sphere_bounds
        *joint_bounds;      /* around each joint's vertices; of negative radius if it has none */
    float *morph_reaches_m; /* the farthest that each target moves a vertex */
} rig;

static inline bool has_rig(const wold_mesh_desc *desc)
{
    return desc->influences > 0 || desc->morph_targets > 0 || desc->deformable;
}

size_t rig_word_count(const wold_mesh_desc *desc);

/* Writes the words of a valid `desc`, for `first_word` of the pool. Null when out of memory. */
rig *rig_create(const wold_mesh_desc *desc, uint32_t *words, uint32_t first_word);
void rig_destroy(rig *r); /* accepts null */

/* Its streams now lie this many words further on. */
void rig_shift(rig *r, uint32_t words);

/* A pose is 12 floats for each joint, and then a weight for each morph target. That of a deformable
 * mesh is two flags, that it has positions and that it has normals, and then those. */
static inline size_t rig_pose_floats(const rig *r)
{
    return r->deformable ? GIVEN_FLAGS + 6 * (size_t)r->streams.vertex_count
                         : 12 * (size_t)r->joint_count + r->streams.morph_targets;
}

/* `at_rest` is around the mesh itself. Also gives the most that a joint enlarges anything. */
sphere_bounds rig_bounds(const rig *r, const float *pose, sphere_bounds at_rest, double *stretch);

#endif
