/* Hands jobs from one thread to several, and bounds what they hold. */
#ifndef WOLD_APP_FILM_QUEUE_H
#define WOLD_APP_FILM_QUEUE_H

#include "command.h"

#define QUEUE_MAX_THREADS 16

typedef struct queue queue;

typedef struct queue_desc {
    uint32_t threads;
    uint32_t max_length; /* a job counts until it is finished */
    size_t max_bytes;    /* a larger job goes in alone */
    void *user;
    void (*work)(void *user, void *job); /* on several jobs at once */
    /* Then on one at a time, in the order of their pushing, also after a failure. It frees them. */
    status (*finish)(void *user, void *job);
} queue_desc;

typedef struct queue_stats {
    double busy_s;    /* of all threads together */
    double waiting_s; /* in queue_push() */
    uint32_t waits;   /* pushes that found it full */
    uint32_t peak_length;
    size_t peak_bytes;
} queue_stats;

status queue_open(const queue_desc *desc, queue **opened);

/* Always takes the job, and waits only while there is no room for it. Returns the first failure of
 * an earlier job, if there has been one. */
status queue_push(queue *line, void *job, size_t bytes);

/* Waits for all the jobs, and returns their first failure. Accepts null. */
status queue_close(queue *line, queue_stats *stats);

#endif
