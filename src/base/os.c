#include "base/os.h"

#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

struct os_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

struct os_thread {
    HANDLE handle;
    void (*run)(void *data);
    void *data;
};

long os_atomic_add(volatile long *count, long change)
{
    return InterlockedExchangeAdd(count, change) + change;
}

os_monitor *os_monitor_create(void)
{
    return calloc(1, sizeof(os_monitor)); /* both start as zero */
}

void os_monitor_destroy(os_monitor *monitor)
{
    free(monitor);
}

void os_lock(os_monitor *monitor)
{
    AcquireSRWLockExclusive(&monitor->lock);
}

void os_unlock(os_monitor *monitor)
{
    ReleaseSRWLockExclusive(&monitor->lock);
}

void os_wait(os_monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void os_wake_all(os_monitor *monitor)
{
    WakeAllConditionVariable(&monitor->condition);
}

static DWORD WINAPI run_thread(void *data)
{
    const os_thread *thread = data;
    thread->run(thread->data);
    return 0;
}

static int start_thread(os_thread *thread)
{
    thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
    return !thread->handle;
}

void os_thread_join(os_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

void *os_open_vulkan_loader(void)
{
    return LoadLibraryExA("vulkan-1.dll", NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

os_function os_find_function(void *library, const char *name)
{
    return (os_function)GetProcAddress(library, name);
}

void os_close_library(void *library)
{
    FreeLibrary(library);
}

#else
#include <dlfcn.h>
#include <pthread.h>

struct os_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

struct os_thread {
    pthread_t handle;
    void (*run)(void *data);
    void *data;
};

long os_atomic_add(volatile long *count, long change)
{
    volatile long *const shared = count;
    return __atomic_add_fetch(shared, change, __ATOMIC_ACQ_REL);
}

os_monitor *os_monitor_create(void)
{
    os_monitor *monitor = malloc(sizeof *monitor);
    if (monitor)
        *monitor = (os_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void os_monitor_destroy(os_monitor *monitor)
{
    if (!monitor)
        return;
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void os_lock(os_monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void os_unlock(os_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void os_wait(os_monitor *monitor)
{
    pthread_cond_wait(&monitor->condition, &monitor->lock);
}

void os_wake_all(os_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->condition);
}

static void *run_thread(void *data)
{
    const os_thread *thread = data;
    thread->run(thread->data);
    return NULL;
}

static int start_thread(os_thread *thread)
{
    return pthread_create(&thread->handle, NULL, run_thread, thread);
}

void os_thread_join(os_thread *thread)
{
    pthread_join(thread->handle, NULL);
    free(thread);
}

void *os_open_vulkan_loader(void)
{
#ifdef __APPLE__
    return dlopen("libvulkan.1.dylib", RTLD_NOW | RTLD_LOCAL);
#else
    return dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
#endif
}

os_function os_find_function(void *library, const char *name)
{
    /* ISO C has no cast from a data pointer to a function pointer. */
    const union {
        void *data;
        os_function function;
    } symbol = {dlsym(library, name)};
    return symbol.function;
}

void os_close_library(void *library)
{
    dlclose(library);
}

#endif

os_thread *os_thread_start(void (*run)(void *data), void *data)
{
    os_thread *thread = calloc(1, sizeof *thread);
    if (!thread)
        return NULL;
    thread->run = run;
    thread->data = data;
    if (start_thread(thread) == 0)
        return thread;
    free(thread);
    return NULL;
}
