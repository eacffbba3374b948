/* Things in boxes that apply in a set order: a scene's decals, or its probes. */
#ifndef WOLD_SCENE_BOXES_H
#define WOLD_SCENE_BOXES_H

#include "base/pool.h"
#include "base/report.h"
#include "gpu/table.h"
#include "scene/boxes_gpu.h"

/* The start of each object in the pool. */
typedef struct box_rank {
    double rank;
    uint64_t serial; /* decides between equal ranks */
    uint32_t index;
} box_rank;

typedef struct box_set {
    pool objects;
    gpu_table rows;  /* one for each index of the pool */
    gpu_table order; /* the indices in use, by rank */
    array sorting;   /* room for that */
    uint64_t serial;
    bool unsorted;
} box_set;

#define BOX_SET_OF(object, row)                                                                    \
    ((box_set){POOL_OF(object), GPU_TABLE_OF(row), GPU_TABLE_OF(uint32_t), ARRAY_OF(box_rank), 0,  \
               false})

/* The new object, or null when out of memory. */
void *box_set_add(box_set *set, uint32_t *index, uint32_t *generation);
void box_set_rank(box_set *set, uint32_t index, double rank);
void box_set_remove(box_set *set, uint32_t index);

/* Brings `order` up to date. */
void box_set_sort(box_set *set);
void box_set_free(gpu_device *gpu, box_set *set);

static inline uint32_t box_set_count(const box_set *set)
{
    return set->objects.used_count;
}

static inline uint32_t box_set_index_at(const box_set *set, uint32_t position)
{
    return *(const uint32_t *)gpu_table_at(&set->order, position);
}

/* For a unit cube's transform. Fails the check if it is out of range, or too flat to be undone. */
Box box_of(checker *check, const wold_transform *transform);

/* From the centre to the farthest corner. */
double box_radius_m(const Box *box);

#endif
