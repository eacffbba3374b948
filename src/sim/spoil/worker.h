/* A thread that runs one job at a time. Whoever has the turn owns the job's data, and an atomic
 * count passes the turn: no lock is held while data is read or written. */
#ifndef WOLD_SIM_SPOIL_WORKER_H
#define WOLD_SIM_SPOIL_WORKER_H

#include "base/os.h"

#include <stdbool.h>

/* A semaphore for one waiter. */
typedef struct turn {
    volatile long count; /* -1 while it is waited for */
    os_monitor *bed;     /* only to sleep on, and not touched unless the waiter has to */
} turn;

typedef struct worker {
    void (*job)(void *data);
    void *data;
    os_thread *thread;
    turn workers, owners;
    bool busy, ends;
} worker;

/* It must not move afterwards. Without a thread, worker_post() does the job itself. Whether or not
 * this succeeds, worker_stop() frees it. */
bool worker_start(worker *w, void (*job)(void *data), void *data, bool threaded);
void worker_stop(worker *w);

void worker_post(worker *w);

/* Returns once the job is done. False if none was posted since the last call. */
bool worker_collect(worker *w);

#endif
