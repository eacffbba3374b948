/* Work for other threads: the host's, or else one of Wold's own. */
#ifndef WOLD_BASE_JOBS_H
#define WOLD_BASE_JOBS_H

#include "base/os.h"

#include <stdbool.h>

typedef struct job_pool job_pool;

/* The caller owns it, and keeps it in place from job_start until it is done. */
typedef struct worker_job {
    void (*run)(struct worker_job *self);
    job_pool *pool;
    struct worker_job *next;
    bool done;
} worker_job;

/* Starts zeroed, but for the host's two fields. */
struct job_pool {
    void (*host_start)(void *user, void (*run)(void *data), void *data);
    void *host_user;
    os_monitor *monitor;
    os_thread *thread;
    worker_job *first, *last;
    bool stopping;
};

/* Before the first job. False if the system refuses. */
bool job_pool_open(job_pool *pool);

/* Once all jobs are done. */
void job_pool_close(job_pool *pool);

void job_start(job_pool *pool, worker_job *work);
bool job_is_done(worker_job *work);

/* Takes on queued jobs meanwhile. */
void job_wait(worker_job *work);

#endif
