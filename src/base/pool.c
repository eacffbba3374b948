#include "base/pool.h"

#include <string.h>

static pool_slot *slot_at(const pool *objects, uint32_t index)
{
    return array_at(&objects->slots, index);
}

bool pool_reserve(pool *objects)
{
    if (objects->first_free != POOL_NO_SLOT)
        return true;
    const uint32_t index = objects->slots.count;
    if (!array_resize(&objects->items, index + 1) || !array_resize(&objects->slots, index + 1))
        return false;
    slot_at(objects, index)->next_free = POOL_NO_SLOT;
    objects->first_free = index;
    return true;
}

void *pool_add(pool *objects, uint32_t *index, uint32_t *generation)
{
    pool_slot *slot = slot_at(objects, objects->first_free);
    *index = objects->first_free;
    *generation = ++slot->generation;
    slot->users = 1;
    objects->first_free = slot->next_free;
    objects->used_count++;
    return memset(pool_at(objects, *index), 0, objects->items.item_bytes);
}

void *pool_find(const pool *objects, uint32_t index, uint32_t generation)
{
    const bool valid = index < objects->slots.count && generation % 2 == 1 &&
                       slot_at(objects, index)->generation == generation;
    return valid ? pool_at(objects, index) : NULL;
}

void pool_hold(pool *objects, uint32_t index)
{
    slot_at(objects, index)->users++;
}

void pool_expire(pool *objects, uint32_t index)
{
    slot_at(objects, index)->generation++;
}

bool pool_drop(pool *objects, uint32_t index)
{
    pool_slot *slot = slot_at(objects, index);
    if (--slot->users > 0)
        return false;
    slot->next_free = objects->first_free;
    objects->first_free = index;
    objects->used_count--;
    return true;
}

bool pool_is_used(const pool *objects, uint32_t index)
{
    return slot_at(objects, index)->users > 0;
}

uint32_t pool_generation(const pool *objects, uint32_t index)
{
    return slot_at(objects, index)->generation;
}

void pool_free(pool *objects)
{
    array_free(&objects->items);
    array_free(&objects->slots);
}
