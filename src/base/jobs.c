#include "base/jobs.h"

#include <stddef.h>

static void run_job(void *data)
{
    worker_job *work = data;
    os_monitor *monitor = work->pool->monitor;
    work->run(work);
    os_lock(monitor);
    work->done = true;
    os_wake_all(monitor);
    os_unlock(monitor);
}

static void work_until(job_pool *pool, const bool *finished)
{
    os_lock(pool->monitor);
    while (!*finished) {
        worker_job *work = pool->first;
        if (!work) {
            os_wait(pool->monitor);
            continue;
        }
        pool->first = work->next;
        os_unlock(pool->monitor);
        run_job(work);
        os_lock(pool->monitor);
    }
    os_unlock(pool->monitor);
}

static void run_worker(void *data)
{
    job_pool *pool = data;
    work_until(pool, &pool->stopping);
}

bool job_pool_open(job_pool *pool)
{
    if (!pool->monitor)
        pool->monitor = os_monitor_create();
    if (pool->monitor && !pool->thread && !pool->host_start)
        pool->thread = os_thread_start(run_worker, pool);
    return pool->monitor && (pool->thread || pool->host_start);
}

void job_pool_close(job_pool *pool)
{
    if (pool->thread) {
        os_lock(pool->monitor);
        pool->stopping = true;
        os_wake_all(pool->monitor);
        os_unlock(pool->monitor);
        os_thread_join(pool->thread);
    }
    os_monitor_destroy(pool->monitor);
}

void job_start(job_pool *pool, worker_job *work)
{
    *work = (worker_job){.run = work->run, .pool = pool};
    if (pool->host_start) {
        pool->host_start(pool->host_user, run_job, work);
        return;
    }
    os_lock(pool->monitor);
    *(pool->first ? &pool->last->next : &pool->first) = work;
    pool->last = work;
    os_wake_all(pool->monitor);
    os_unlock(pool->monitor);
}

bool job_is_done(worker_job *work)
{
    os_lock(work->pool->monitor);
    const bool done = work->done;
    os_unlock(work->pool->monitor);
    return done;
}

void job_wait(worker_job *work)
{
    work_until(work->pool, &work->done);
}
