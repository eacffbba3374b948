/* One camera's frame, from its ticket to its pixels. */
#ifndef WOLD_IO_FILM_TAKE_H
#define WOLD_IO_FILM_TAKE_H

#include <wold/film.h>

#include "io/common/report.h"

enum {
    TAKE_OUTPUTS = 9 /* the bits of wold_output */
};

struct wold_take {
    wold_take_info info;
    wold_image images[TAKE_OUTPUTS]; /* by the output's bit; without pixels if it was not wanted */
    wold_labels *labels;
    wold_view *view; /* null once it is developed */
    wold_ticket ticket;
    wold_result result; /* of developing it */
    wold_take *next;    /* that is pending */
};

/* What a frame must be drawn with. Labels are found from ids. */
static inline uint32_t take_outputs(const wold_film_desc *desc)
{
    return desc->outputs | (desc->labels ? WOLD_OUTPUT_ID : 0);
}

/* Waits for the frame, reads it and releases its ticket, unless that has been done. */
void take_develop(wold_take *take, const wold_film_desc *desc, const io_reporter *to);

#endif
