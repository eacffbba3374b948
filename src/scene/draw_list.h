/* The instances that are not hidden, in one array on the device, grouped by bucket.
 * Adding or removing one moves at most one entry in each bucket. So their order, which decides
 * between equal depths, depends on all that has come and gone, until they are sorted. */
#ifndef WOLD_SCENE_DRAW_LIST_H
#define WOLD_SCENE_DRAW_LIST_H

#include "gpu/table.h"
#include "scene/scene_gpu.h"

typedef struct draw_list {
    gpu_table entries;                   /* instance indices */
    array positions;                     /* in `entries`, by instance index */
    uint32_t starts[BUCKET_COUNT + 1];   /* the last is the number of entries */
    uint64_t meshlet_count, index_count; /* of all entries: the most that a view can see */
    uint32_t with_lods;                  /* the entries that have several levels */
    bool is_shuffled;                    /* since it was sorted */
} draw_list;

#define DRAW_LIST_EMPTY                                                                            \
    ((draw_list){.entries = GPU_TABLE_OF(uint32_t), .positions = ARRAY_OF(uint32_t)})

/* Makes room for the instances below `count`, so that adding cannot fail. */
bool draw_list_reserve(draw_list *list, uint32_t count);
void draw_list_add(draw_list *list, uint32_t instance, uint32_t bucket, const Mesh *mesh);
void draw_list_remove(draw_list *list, uint32_t instance, uint32_t bucket, const Mesh *mesh);

/* Puts each bucket in the order of its instances' ranks, which all differ. False without memory. */
bool draw_list_sort(draw_list *list, uint64_t (*rank_of)(const void *context, uint32_t instance),
                    const void *context);

void draw_list_free(gpu_device *gpu, draw_list *list);

static inline uint32_t draw_list_size(const draw_list *list, uint32_t bucket)
{
    return list->starts[bucket + 1] - list->starts[bucket];
}

static inline bool draw_list_has_blended(const draw_list *list)
{
    return list->starts[BUCKET_BLENDED_LINES] < list->starts[BUCKET_COUNT];
}

#endif
