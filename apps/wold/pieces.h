/* Gathers what a library call writes in pieces. */
#ifndef WOLD_APP_PIECES_H
#define WOLD_APP_PIECES_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Start from {0}, and free `bytes`. */
typedef struct gathered {
    char *bytes;
    size_t size, room;
    bool lacks_memory;
} gathered;

static inline void pieces_append(void *user, const void *bytes, size_t size)
{
    gathered *whole = user;
    if (whole->size + size >= whole->room) {
        const size_t room = 2 * (whole->size + size) + 1;
        char *larger = realloc(whole->bytes, room);
        whole->lacks_memory |= !larger;
        if (!larger)
            return;
        whole->bytes = larger;
        whole->room = room;
    }
    memcpy(whole->bytes + whole->size, bytes, size);
    whole->size += size;
}

#endif
