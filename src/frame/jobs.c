/* The renderer's worker, for those who stream to it. */
#include "scene/assets.h"

#include <stdlib.h>

struct wold_job {
    worker_job work;
    void (*run)(void *data);
    void *data;
};

static void run_for_host(worker_job *work)
{
    const wold_job *job = (wold_job *)work;
    job->run(job->data);
}

wold_result wold_job_start(wold_renderer *renderer, void (*run)(void *data), void *data,
                           wold_job **job)
{
    if (!renderer)
        return WOLD_ERROR_INVALID;
    if (!run || !job)
        return report_null(&renderer->log, "`run` or the place for the new job");
    *job = job_pool_open(&renderer->jobs) ? malloc(sizeof **job) : NULL;
    if (!*job)
        return report_no_memory(&renderer->log);
    **job = (wold_job){.work.run = run_for_host, .run = run, .data = data};
    job_start(&renderer->jobs, &(*job)->work);
    return WOLD_OK;
}

void wold_job_finish(wold_job *job)
{
    if (job)
        job_wait(&job->work);
    free(job);
}
