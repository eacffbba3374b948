#include "scene/boxes.h"

#include "scene/scene.h"

#include <stdlib.h>

void *box_set_add(box_set *set, uint32_t *index, uint32_t *generation)
{
    if (!pool_reserve(&set->objects))
        return NULL;
    const uint32_t room = set->objects.slots.count;
    if (!gpu_table_reserve(&set->rows, room) || !gpu_table_reserve(&set->order, room) ||
        !array_reserve(&set->sorting, room))
        return NULL;
    box_rank *object = pool_add(&set->objects, index, generation);
    *object = (box_rank){0, set->serial++, *index};
    set->unsorted = true;
    return object;
}

void box_set_rank(box_set *set, uint32_t index, double rank)
{
    box_rank *object = pool_at(&set->objects, index);
    set->unsorted |= object->rank != rank;
    object->rank = rank;
}

void box_set_remove(box_set *set, uint32_t index)
{
    pool_expire(&set->objects, index);
    pool_drop(&set->objects, index);
    set->unsorted = true;
}

static int compare_ranks(const void *first, const void *second)
{
    const box_rank *a = first;
    const box_rank *b = second;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

void box_set_sort(box_set *set)
{
    if (!set->unsorted)
        return;
    box_rank *ranks = set->sorting.items;
    uint32_t count = 0;
    for (uint32_t index = 0; index < set->objects.slots.count; index++)
        if (pool_is_used(&set->objects, index))
            ranks[count++] = *(const box_rank *)pool_at(&set->objects, index);
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (uint32_t i = 0; i < count; i++)
        *(uint32_t *)gpu_table_edit(&set->order, i) = ranks[i].index;
    set->unsorted = false;
}

void box_set_free(gpu_device *gpu, box_set *set)
{
    pool_free(&set->objects);
    gpu_table_free(gpu, &set->rows);
    gpu_table_free(gpu, &set->order);
    array_free(&set->sorting);
}

Box box_of(checker *check, const wold_transform *transform)
{
    check_position(check, "position_m", transform->position_m);
    check_floats(check, "basis", transform->basis, 9, -WOLD_MAX_POSITION_M, WOLD_MAX_POSITION_M);
    if (check->result != WOLD_OK)
        return (Box){0};
    Box box = {.place = place_of(dvec3_of(transform->position_m))};
    for (size_t i = 0; i < 3; i++)
        box.half_axes_m[i] = vec3_of(dvec3_scale(dvec3_of_floats(transform->basis + 3 * i), 0.5));
    vec3 rows[3];
    float radius_m;
    check_that(check, invert_unit_box(transform, rows, &radius_m),
               "the box is flat: give it a size along each axis");
    return box;
}

double box_radius_m(const Box *box)
{
    double radius_m = 0;
    for (int corner = 0; corner < 4; corner++) {
        const dvec3 side =
            dvec3_add(dvec3_scale(dvec3_of_vec3(box->half_axes_m[0]), corner & 1 ? 1 : -1),
                      dvec3_scale(dvec3_of_vec3(box->half_axes_m[1]), corner & 2 ? 1 : -1));
        radius_m =
            fmax(radius_m, dvec3_length(dvec3_add(side, dvec3_of_vec3(box->half_axes_m[2]))));
    }
    return radius_m;
}
