/* How far a film has come: a bar on a terminal, and otherwise a few lines. */
#ifndef WOLD_APP_FILM_PROGRESS_H
#define WOLD_APP_FILM_PROGRESS_H

#include <stdint.h>

typedef struct film_progress {
    const char *verb; /* what is done to a frame, such as "written" */
    uint32_t total, done;
    double first_s; /* when the first was done, by os_seconds() */
    double shown_s;
} film_progress;

film_progress progress_start(const char *verb, uint32_t total);

/* One more frame is done. */
void progress_advance(film_progress *so_far);

typedef struct duration_text {
    char text[32];
} duration_text;

/* As 4.2 s, 3 min 20 s or 2 h 05 min. */
duration_text progress_duration(double seconds);

#endif
