/* The buffers that frames are read back into, and the tickets that claim them. */
#ifndef WOLD_FRAME_TICKETS_H
#define WOLD_FRAME_TICKETS_H

#include "base/pool.h"
#include "graph/graph.h"

/* What is copied from the device. Several outputs may come from one. */
typedef enum readback_source {
    READBACK_PICTURE,
    READBACK_RADIANCE,
    READBACK_NORMAL_AND_DEPTH,
    READBACK_ID,
    READBACK_MOTION,
    READBACK_ALBEDO_AND_CLASS,
    READBACK_HDR10,
    READBACK_ANSWERS, /* a bit for each box */
    READBACK_EXPOSURE,
    READBACK_SOURCES
} readback_source;

typedef struct readback {
    gpu_buffer buffers[READBACK_SOURCES]; /* those that `outputs` need */
    uint32_t outputs, box_count;
    size_t pixel_count;
    uint64_t serial;
} readback;

typedef struct ticket_book {
    pool claims;                    /* of readback */
    array spares[READBACK_SOURCES]; /* of gpu_buffer, from released tickets */
} ticket_book;

#define SURFACE_OUTPUTS                                                                            \
    (WOLD_OUTPUT_DEPTH | WOLD_OUTPUT_ID | WOLD_OUTPUT_NORMAL | WOLD_OUTPUT_MOTION |                \
     WOLD_OUTPUT_ALBEDO | WOLD_OUTPUT_CLASS)
#define ALL_OUTPUTS (WOLD_OUTPUT_COLOR | WOLD_OUTPUT_RADIANCE | WOLD_OUTPUT_HDR10 | SURFACE_OUTPUTS)

ticket_book ticket_book_empty(void);
void ticket_book_free(gpu_device *gpu, ticket_book *book);

wold_result ticket_issue(gpu_device *gpu, ticket_book *book, const wold_frame_desc *desc,
                         size_t pixel_count, wold_ticket *ticket);

/* Null if the ticket is stale. */
readback *ticket_find(const ticket_book *book, wold_ticket ticket);

/* For a ticket that is not stale. */
void ticket_release(gpu_device *gpu, ticket_book *book, wold_ticket ticket);

/* Declares the copy, if the claim needs this source. */
void readback_copy(graph *g, const readback *claim, readback_source source, graph_resource *from);

wold_result readback_read(gpu_device *gpu, const readback *claim, wold_output output, void *pixels,
                          size_t size_bytes);

#endif
