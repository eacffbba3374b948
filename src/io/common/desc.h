/* The host's descs, which may be of an earlier or a later release. */
#ifndef WOLD_IO_DESC_H
#define WOLD_IO_DESC_H

#include "io/common/report.h"

/* A larger struct_size is garbage, not a later release's. */
#define IO_LARGEST_DESC_BYTES 65536

/* Copies the fields that both descs have, but for struct_size. Both begin with it. A null `given`
 * changes nothing. `defaults` names the function that the host should have called. */
static inline wold_result io_overlay_desc(const io_reporter *to, void *desc, const void *given,
                                          const char *defaults)
{
    if (!given)
        return WOLD_OK;
    const size_t room = *(const size_t *)desc, size = *(const size_t *)given;
    if (size < sizeof size || size > IO_LARGEST_DESC_BYTES)
        return IO_FAIL(to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "struct_size is %zu: start from %s()",
                       size, defaults);
    memcpy(desc, given, size < room ? size : room);
    *(size_t *)desc = room;
    return WOLD_OK;
}

#endif
