/* Counts the allocations of all that is linked into the test, and fails chosen ones. */
#ifndef WOLD_TESTS_MEMORY_HEAP_H
#define WOLD_TESTS_MEMORY_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct heap_use {
    size_t blocks, bytes;
} heap_use;

/* Call it first. Jansson's allocations are then counted too, and fail outside its parser. */
void heap_include_jansson(void);

/* Of malloc, calloc and realloc. */
heap_use heap_in_use(void);

/* Of aligned_alloc, which only Vulkan Memory Allocator calls. It cannot survive a failure. */
heap_use heap_in_use_by_vma(void);

/* An allocation is known by its call stack, and by how often that has come up since heap_arm(). So
 * none is passed over when an earlier one, such as a table's growth, is not repeated.
 *
 * From heap_arm() to heap_disarm(), the first that has not failed in the same `phase` since
 * heap_forget() fails. Past `repeats` from one stack, none does. */
void heap_arm(uint32_t repeats, uint32_t phase);
bool heap_disarm(void); /* whether one failed */
void heap_forget(void);

/* On standard error, as addresses for addr2line. */
void heap_print_failed_stack(void);

#endif
