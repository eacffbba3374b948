/* Objects named by an index and a generation, so that a stale handle is noticed.
 * Each is counted: its handle is one user, and its slot is reused only after the last has gone. */
#ifndef WOLD_BASE_POOL_H
#define WOLD_BASE_POOL_H

#include "base/array.h"

typedef struct pool_slot {
    uint32_t generation; /* odd while the handle is valid */
    uint32_t users;
    uint32_t next_free;
} pool_slot;

typedef struct pool {
    array items;
    array slots;
    uint32_t first_free;
    uint32_t used_count;
} pool;

#define POOL_NO_SLOT UINT32_MAX
#define POOL_OF(type) ((pool){ARRAY_OF(type), ARRAY_OF(pool_slot), POOL_NO_SLOT, 0})

/* Makes room for one more, so that pool_add cannot fail. False when out of memory. */
bool pool_reserve(pool *objects);

/* A zeroed object, with its handle as its one user. */
void *pool_add(pool *objects, uint32_t *index, uint32_t *generation);

/* Null if the handle is none or stale. */
void *pool_find(const pool *objects, uint32_t index, uint32_t generation);

void pool_hold(pool *objects, uint32_t index);

/* Makes the handle stale. It still counts as a user until it is dropped. */
void pool_expire(pool *objects, uint32_t index);

/* True if that was the last user. The object's bytes stay as they are until the next pool_add. */
bool pool_drop(pool *objects, uint32_t index);

bool pool_is_used(const pool *objects, uint32_t index);
uint32_t pool_generation(const pool *objects, uint32_t index);
void pool_free(pool *objects);

static inline void *pool_at(const pool *objects, uint32_t index)
{
    return array_at(&objects->items, index);
}

#endif
