#include "worker.h"

#include "sdl.h"

static int SDLCALL run(void *data)
{
    worker *running = data;
    running->work(running->data);
    running->is_done = true;
    return 0;
}

bool worker_start(worker *idle, void (*work)(void *data), void *data)
{
    idle->work = work;
    idle->data = data;
    idle->is_done = false;
#ifdef SDL_PASSED_BEGINTHREAD_ENDTHREAD
    idle->thread = sdl.CreateThread(run, "wold", idle, SDL_beginthread, SDL_endthread);
#else
    idle->thread = sdl.CreateThread(run, "wold", idle);
#endif
    return idle->thread != NULL;
}

bool worker_finished(worker *running)
{
    if (!running->thread || !running->is_done)
        return false;
    worker_wait(running);
    return true;
}

void worker_wait(worker *running)
{
    if (running->thread)
        sdl.WaitThread(running->thread, NULL);
    running->thread = NULL;
}
