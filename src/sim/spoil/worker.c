#include "sim/spoil/worker.h"

static void pass_turn(turn *t)
{
    if (os_atomic_add(&t->count, 1) > 0)
        return;
    /* The waiter has either not looked at the count yet, or is asleep by the end of this. */
    os_lock(t->bed);
    os_unlock(t->bed);
    os_wake_all(t->bed);
}

static void take_turn(turn *t)
{
    if (os_atomic_add(&t->count, -1) >= 0)
        return;
    os_lock(t->bed);
    while (os_atomic_add(&t->count, 0) < 0)
        os_wait(t->bed);
    os_unlock(t->bed);
}

static void work(void *data)
{
    worker *w = data;
    for (take_turn(&w->workers); !w->ends; take_turn(&w->workers)) {
        w->job(w->data);
        pass_turn(&w->owners);
    }
}

bool worker_start(worker *w, void (*job)(void *data), void *data, bool threaded)
{
    *w = (worker){.job = job, .data = data};
    if (!threaded)
        return true;
    w->workers.bed = os_monitor_create();
    w->owners.bed = os_monitor_create();
    if (w->workers.bed && w->owners.bed)
        w->thread = os_thread_start(work, w);
    return w->thread;
}

void worker_stop(worker *w)
{
    if (w->thread) {
        worker_collect(w);
        w->ends = true;
        pass_turn(&w->workers);
        os_thread_join(w->thread);
    }
    os_monitor_destroy(w->workers.bed);
    os_monitor_destroy(w->owners.bed);
}

void worker_post(worker *w)
{
    w->busy = true;
    if (w->thread)
        pass_turn(&w->workers);
    else
        w->job(w->data);
}

bool worker_collect(worker *w)
{
    if (!w->busy)
        return false;
    if (w->thread)
        take_turn(&w->owners);
    w->busy = false;
    return true;
}
