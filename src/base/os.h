/* All that libwold asks of the operating system. */
#ifndef WOLD_BASE_OS_H
#define WOLD_BASE_OS_H

typedef void (*os_function)(void);

/* Opened at run time, so that a machine without Vulkan gets an explanation, not a linker's error.
 * Null if it is not installed. */
void *os_open_vulkan_loader(void);
os_function os_find_function(void *library, const char *name);
void os_close_library(void *library);

/* Returns the sum. Safe from any thread. */
long os_atomic_add(volatile long *count, long change);

/* A lock, with a condition to wait on under it. */
typedef struct os_monitor os_monitor;

os_monitor *os_monitor_create(void); /* null on failure */
void os_monitor_destroy(os_monitor *monitor);
void os_lock(os_monitor *monitor);
void os_unlock(os_monitor *monitor);
void os_wait(os_monitor *monitor);
void os_wake_all(os_monitor *monitor);

typedef struct os_thread os_thread;

os_thread *os_thread_start(void (*run)(void *data), void *data); /* null on failure */
void os_thread_join(os_thread *thread);

#endif
