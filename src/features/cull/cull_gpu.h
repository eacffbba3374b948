/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_CULL_CULL_GPU_H
#define WOLD_FEATURES_CULL_CULL_GPU_H

#include "scene/land_gpu.h"
#include "scene/pyramid_gpu.h"
#include "scene/visible_gpu.h"

#define CULL_GROUP_SIZE 32U

#define ITEM_CULLED 0xFFFFFFFFU

/* CullArgs.part */
#define CULL_EARLY 0U
#define CULL_LATE 1U
#define CULL_WHOLE 2U

/* What the early part leaves of an item. */
#define ITEM_DONE 0U
#define ITEM_DEFERRED 1U
#define ITEM_PARTLY_DONE 2U /* the meshlets that were hidden are left */

/* Sums of meshlets and indices stop here, above either capacity, so that they cannot wrap. */
#define CULL_SUM_LIMIT (1U << 24U)

/* Each sorting pass merges this many sorted runs into one. */
#define SORT_WAYS 8U
#define SORT_GROUP_SIZE 64U

struct VisibleItem {
    uint item;
    uint draw_word;
    uint first_record;
};
GPU_ARRAY_TYPE(VisibleItem)

/* The rest of a DrawRecord, which only culling needs. */
struct MeshletWork {
    uint source_indices; /* a word of the geometry pool */
    uint index_count;    /* of the source; 0 if the meshlet is culled */
    float drawn_side;    /* 1 if only what the mesh calls front is drawn, -1 back, 0 both */
    uint kept[4];        /* a bit for every three indices */
    uint first_index;    /* in the merged index buffer */
};
GPU_ARRAY_TYPE(MeshletWork)

struct CullArgs {
    GPU_POINTER(uint) draw_list;
    GPU_POINTER(uvec2) sorted; /* the blended instances, farthest first, as key and index */
    GPU_POINTER(uint) items;   /* a draw word, or ITEM_CULLED */
    GPU_POINTER(uvec3) totals; /* for each chunk */
    GPU_POINTER(VisibleItem) visible;
    GPU_POINTER(VisibleCounts) counts;
    GPU_POINTER(DrawRecord) records;
    GPU_POINTER(MeshletWork) work;
    GPU_POINTER(uint) indices;
    GPU_POINTER(DrawCommand) commands;
    GPU_POINTER(uint) states; /* for each item */
    GPU_POINTER(VisibleCounts) early_counts;
    Horizon horizon;
    Pyramid before;
    Pyramid now;
    uint item_starts[BUCKET_COUNT + 1U];
    uint record_capacity;
    uint index_capacity;
    uint enabled;
    uint part;
    uint fades;
    uint deferred_flags; /* of instances */
    float snap_px;       /* how far the rasteriser may move a vertex */
};
GPU_TYPE(CullArgs)

struct SortArgs {
    GPU_POINTER(uint) instances;
    GPU_POINTER(uvec2) source;
    GPU_POINTER(uvec2) result;
    uint count;
    uint run_length; /* of the source's sorted runs */
};
GPU_TYPE(SortArgs)

#endif
