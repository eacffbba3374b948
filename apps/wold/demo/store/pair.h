/* Two pieces of work at once. */
#ifndef DEMO_PAIR_H
#define DEMO_PAIR_H

typedef struct task {
    void (*run)(void *data);
    void *data;
} task;

/* Runs `here` on this thread and `aside` on another, or afterwards if there can be no other.
 * Returns once both are done. */
void run_pair(task here, task aside);

#endif
