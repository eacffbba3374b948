#ifndef _WIN32
#define _GNU_SOURCE
#endif

#include "os.h"

#include <stdlib.h>

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <process.h>

struct os_thread {
    HANDLE handle;
    void (*work)(void *user);
    void *user;
};

struct os_mutex {
    SRWLOCK handle;
};

struct os_condition {
    CONDITION_VARIABLE handle;
};

uint32_t os_core_count(void)
{
    SYSTEM_INFO machine;
    GetSystemInfo(&machine);
    return machine.dwNumberOfProcessors;
}

static unsigned __stdcall run_thread(void *user)
{
    const os_thread *thread = user;
    thread->work(thread->user);
    return 0;
}

static bool start(os_thread *thread)
{
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

static void join(os_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

/* Both are ready when they are all zero. */
os_mutex *os_create_mutex(void)
{
    return calloc(1, sizeof(os_mutex));
}

os_condition *os_create_condition(void)
{
    return calloc(1, sizeof(os_condition));
}

void os_destroy_mutex(os_mutex *mutex)
{
    free(mutex);
}

void os_destroy_condition(os_condition *condition)
{
    free(condition);
}

void os_lock_mutex(os_mutex *mutex)
{
    AcquireSRWLockExclusive(&mutex->handle);
}

void os_unlock_mutex(os_mutex *mutex)
{
    ReleaseSRWLockExclusive(&mutex->handle);
}

void os_await(os_condition *condition, os_mutex *held)
{
    SleepConditionVariableSRW(&condition->handle, &held->handle, INFINITE, 0);
}

void os_broadcast(os_condition *condition)
{
    WakeAllConditionVariable(&condition->handle);
}

#else

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

struct os_thread {
    pthread_t handle;
    void (*work)(void *user);
    void *user;
};

struct os_mutex {
    pthread_mutex_t handle;
};

struct os_condition {
    pthread_cond_t handle;
};

uint32_t os_core_count(void)
{
#ifdef __linux__
    cpu_set_t allowed; /* a cluster gives a job only some of a node's */
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (uint32_t)count : 1;
}

static void *run_thread(void *user)
{
    const os_thread *thread = user;
    thread->work(thread->user);
    return NULL;
}

static bool start(os_thread *thread)
{
    return pthread_create(&thread->handle, NULL, run_thread, thread) == 0;
}

static void join(os_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

os_mutex *os_create_mutex(void)
{
    os_mutex *mutex = malloc(sizeof *mutex);
    if (mutex && pthread_mutex_init(&mutex->handle, NULL) == 0)
        return mutex;
    free(mutex);
    return NULL;
}

os_condition *os_create_condition(void)
{
    os_condition *condition = malloc(sizeof *condition);
    if (condition && pthread_cond_init(&condition->handle, NULL) == 0)
        return condition;
    free(condition);
    return NULL;
}

void os_destroy_mutex(os_mutex *mutex)
{
    if (mutex)
        pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void os_destroy_condition(os_condition *condition)
{
    if (condition)
        pthread_cond_destroy(&condition->handle);
    free(condition);
}

void os_lock_mutex(os_mutex *mutex)
{
    pthread_mutex_lock(&mutex->handle);
}

void os_unlock_mutex(os_mutex *mutex)
{
    pthread_mutex_unlock(&mutex->handle);
}

void os_await(os_condition *condition, os_mutex *held)
{
    pthread_cond_wait(&condition->handle, &held->handle);
}

void os_broadcast(os_condition *condition)
{
    pthread_cond_broadcast(&condition->handle);
}

#endif

os_thread *os_start_thread(void (*work)(void *user), void *user)
{
    os_thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    thread->work = work;
    thread->user = user;
    if (start(thread))
        return thread;
    free(thread);
    return NULL;
}

void os_join_thread(os_thread *thread)
{
    if (thread)
        join(thread);
    free(thread);
}
