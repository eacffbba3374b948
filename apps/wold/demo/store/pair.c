#include "pair.h"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static DWORD WINAPI run_task(void *data)
{
    const task *work = data;
    work->run(work->data);
    return 0;
}

void run_pair(task here, task aside)
{
    HANDLE thread = CreateThread(NULL, 0, run_task, &aside, 0, NULL);
    run_task(&here);
    if (thread) {
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    } else {
        run_task(&aside);
    }
}

#else

#include <pthread.h>
#include <stddef.h>

static void *run_task(void *data)
{
    const task *work = data;
    work->run(work->data);
    return NULL;
}

void run_pair(task here, task aside)
{
    pthread_t thread;
    const int error = pthread_create(&thread, NULL, run_task, &aside);
    run_task(&here);
    if (error == 0) {
        pthread_join(thread, NULL);
    } else {
        run_task(&aside);
    }
}

#endif
