/* What culling leaves for vertex shaders. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_VISIBLE_GPU_H
#define WOLD_SCENE_VISIBLE_GPU_H

#include "scene/scene_gpu.h"

/* A "draw word" is an instance's index, with this bit if its back faces are meant. */
#define DRAW_BACK_FACES 0x40000000U

/* One meshlet of one instance. An entry of the merged index buffer is the index of a record, above
 * MESHLET_VERTEX_BITS for the vertex within the meshlet. Such draws have a gl_InstanceIndex of 0.
 * Any other value is a draw word plus 1, and then the indices are the mesh's own. */
struct DrawRecord {
    uint draw_word;
    uint first_slot; /* in the mesh's vertex map */
};
GPU_ARRAY_TYPE(DrawRecord)

/* VkDrawIndexedIndirectCommand */
struct DrawCommand {
    uint index_count;
    uint instance_count;
    uint first_index;
    uint vertex_offset;
    uint first_instance;
};
GPU_ARRAY_TYPE(DrawCommand)

struct VisibleCounts {
    uint instances;
    uint merged_instances; /* the first of them, which fit the merged index buffer */
    uint records;
    uint indices;
    uint triangles;
    /* A double-sided blended instance is counted twice above. These are its second counts. */
    uint back_sides;
    uint merged_back_sides;
    /* How many commands each bucket's two draw calls have. */
    uint merged_draws[BUCKET_COUNT];
    uint unmerged_draws[BUCKET_COUNT];
};
GPU_ARRAY_TYPE(VisibleCounts)

#endif
