#include "scene/draw_list.h"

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
    list->with_lods -= mesh->lod_count > 1;
    list->meshlet_count -= most_draws(bucket) * mesh->meshlet_count;
    list->index_count -= most_draws(bucket) * mesh->index_count;
}

void draw_list_free(gpu_device *gpu, draw_list *list)
{
    gpu_table_free(gpu, &list->entries);
    array_free(&list->positions);
}
