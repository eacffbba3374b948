/* What culling leaves for vertex shaders. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_VISIBLE_GPU_H
#define WOLD_SCENE_VISIBLE_GPU_H

#include "scene/scene_gpu.h"

/* A "draw word" is an instance's index, and above that its level of detail, its fade, and a bit if
 * its back faces are meant. An instance with a fade has that level and the next, and each of its
 * records names its own. The even one of the two covers fade / FADE_STEPS of the pixels. */
#define DRAW_LOD_SHIFT 24U
#define DRAW_FADE_SHIFT 27U
#define FADE_STEPS 16U
#define DRAW_BACK_FACES 0x80000000U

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
    /* The late part goes on in the same buffers where the early one ended. */
    uint first_record;
    uint records;
    uint first_index;
    uint indices;
    uint triangles;
    /* Second counts of an instance: for its back faces, or for the meshlets that were left over. */
    uint repeats;
    uint merged_repeats;
    /* How many commands each bucket's two draw calls have. */
    uint merged_draws[BUCKET_COUNT];
    uint unmerged_draws[BUCKET_COUNT];
};
GPU_ARRAY_TYPE(VisibleCounts)

#endif
