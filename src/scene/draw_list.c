#include "scene/draw_list.h"

#include <stdlib.h>

bool draw_list_reserve(draw_list *list, uint32_t count)
{
    return gpu_table_reserve(&list->entries, count) && array_resize(&list->positions, count);
}

static void place(draw_list *list, uint32_t position, uint32_t instance)
{
    *(uint32_t *)gpu_table_edit(&list->entries, position) = instance;
    *(uint32_t *)array_at(&list->positions, instance) = position;
}

static void move(draw_list *list, uint32_t from, uint32_t to)
{
    if (from != to)
        place(list, to, *(const uint32_t *)gpu_table_at(&list->entries, from));
}

/* Both sides of a blended surface are drawn in turn. */
static uint64_t most_draws(uint32_t bucket)
{
    return bucket == BUCKET_BLENDED ? 2 : 1;
}

void draw_list_add(draw_list *list, uint32_t instance, uint32_t bucket, const Mesh *mesh)
{
    /* Each later bucket passes the gap down by moving its first entry to its end. */
    uint32_t gap = list->starts[BUCKET_COUNT]++;
    for (uint32_t later = BUCKET_COUNT - 1; later > bucket; later--) {
        move(list, list->starts[later], gap);
        gap = list->starts[later]++;
    }
    place(list, gap, instance);
    list->is_shuffled = true;
    list->with_lods += mesh->lod_count > 1;
    list->meshlet_count += most_draws(bucket) * mesh->meshlet_count;
    list->index_count += most_draws(bucket) * mesh->index_count;
}

void draw_list_remove(draw_list *list, uint32_t instance, uint32_t bucket, const Mesh *mesh)
{
    uint32_t gap = *(const uint32_t *)array_at(&list->positions, instance);
    for (uint32_t next = bucket + 1; next <= BUCKET_COUNT; next++) {
        const uint32_t last = --list->starts[next];
        move(list, last, gap);
        gap = last;
    }
    list->is_shuffled = true;
    list->with_lods -= mesh->lod_count > 1;
    list->meshlet_count -= most_draws(bucket) * mesh->meshlet_count;
    list->index_count -= most_draws(bucket) * mesh->index_count;
}

typedef struct ranked {
    uint64_t rank;
    uint32_t instance;
} ranked;

static int by_rank(const void *first, const void *second)
{
    const uint64_t a = ((const ranked *)first)->rank;
    const uint64_t b = ((const ranked *)second)->rank;
    return (a > b) - (a < b);
}

bool draw_list_sort(draw_list *list, uint64_t (*rank_of)(const void *context, uint32_t instance),
                    const void *context)
{
    const uint32_t count = list->starts[BUCKET_COUNT];
    if (!list->is_shuffled || !count)
        return true;
    ranked *order = malloc(count * sizeof *order);
    if (!order)
        return false;
    const uint32_t *entries = list->entries.rows.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (ranked){rank_of(context, entries[i]), entries[i]};
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++)
        qsort(order + list->starts[bucket], draw_list_size(list, bucket), sizeof *order, by_rank);
    for (uint32_t i = 0; i < count; i++)
        if (entries[i] != order[i].instance)
            place(list, i, order[i].instance);
    free(order);
    list->is_shuffled = false;
    return true;
}

void draw_list_free(gpu_device *gpu, draw_list *list)
{
    gpu_table_free(gpu, &list->entries);
    array_free(&list->positions);
}
