/* Work on another thread, which the frame loop looks in on without waiting. */
#ifndef WOLD_VIEWER_WORKER_H
#define WOLD_VIEWER_WORKER_H

#include <stdatomic.h>
#include <stdbool.h>

/* Zero is idle. It must not move while it runs. */
typedef struct worker {
    struct SDL_Thread *thread; /* null while idle */
    void (*work)(void *data);
    void *data;
    atomic_bool is_done;
} worker;

/* False if no thread could be started. */
bool worker_start(worker *idle, void (*work)(void *data), void *data);

/* True once, when the work has ended. All that it wrote can then be read. */
bool worker_finished(worker *running);

/* Accepts an idle one. */
void worker_wait(worker *running);

#endif
