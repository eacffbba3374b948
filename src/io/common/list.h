/* An array that grows. It starts zeroed; free() its items. */
#ifndef WOLD_IO_LIST_H
#define WOLD_IO_LIST_H

#include <stdlib.h>

typedef struct io_list {
    void *items;
    size_t count, room;
} io_list;

/* The first of `count` new items; null if memory ran out. */
static inline void *io_list_add(io_list *list, size_t count, size_t item_bytes)
{
    if (!list->items || count > list->room - list->count) {
        const size_t room = 2 * list->count + count + 1;
        void *grown = realloc(list->items, room * item_bytes);
        if (!grown)
            return NULL;
        list->items = grown;
        list->room = room;
    }
    list->count += count;
    return (char *)list->items + (list->count - count) * item_bytes;
}

#endif
