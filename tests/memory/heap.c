#include "heap.h"

#include <errno.h>
#include <execinfo.h>
#include <jansson.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TABLE_SIZE = 1 << 16,
    STACK_DEPTH = 24
};

/* The names are the linker's. */
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *address, size_t size) __asm__("__real_realloc");
void *real_aligned_alloc(size_t alignment, size_t size) __asm__("__real_aligned_alloc");
void real_free(void *address) __asm__("__real_free");
void *counted_malloc(size_t size) __asm__("__wrap_malloc");
void *counted_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *counted_realloc(void *address, size_t size) __asm__("__wrap_realloc");
void *counted_aligned_alloc(size_t alignment, size_t size) __asm__("__wrap_aligned_alloc");
void counted_free(void *address) __asm__("__wrap_free");
json_t *real_loadb(const char *text, size_t size, size_t flags,
                   json_error_t *error) __asm__("__real_json_loadb");
json_t *spared_loadb(const char *text, size_t size, size_t flags,
                     json_error_t *error) __asm__("__wrap_json_loadb");
json_t *spared_loads(const char *text, size_t flags,
                     json_error_t *error) __asm__("__wrap_json_loads");

/* Blocks are listed, because Wold also frees what other libraries have allocated. */
typedef struct block {
    struct block *next;
    uintptr_t address;
    size_t size;
    heap_use *account;
} block;

typedef struct call_site {
    uint64_t stack;   /* a hash; 0 in a free slot */
    uint32_t attempt; /* to which `met` belongs */
    uint32_t met, failed;
} call_site;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static block *blocks[TABLE_SIZE];
static heap_use own, vma;

static struct {
    call_site sites[TABLE_SIZE];
    uint32_t attempt, repeats; /* `repeats` is 0 while none is to fail */
    uint32_t phase;
    void *stack[STACK_DEPTH];
    int depth;
    bool has_failed;
} plan;

/* Jansson's parser takes some failures for bad syntax, and passes over others. */
static _Thread_local bool is_parsing;

json_t *spared_loadb(const char *text, size_t size, size_t flags, json_error_t *error)
{
    is_parsing = true;
    json_t *value = real_loadb(text, size, flags, error);
    is_parsing = false;
    return value;
}

json_t *spared_loads(const char *text, size_t flags, json_error_t *error)
{
    return spared_loadb(text, strlen(text), flags, error);
}

void heap_include_jansson(void)
{
    json_set_alloc_funcs(counted_malloc, counted_free);
}

static call_site *find_site(void)
{
    plan.depth = backtrace(plan.stack, STACK_DEPTH);
    uint64_t hash = 2 * (uint64_t)plan.phase + 1;
    for (int i = 0; i < plan.depth; i++)
        hash = (hash ^ (uintptr_t)plan.stack[i]) * UINT64_C(0x9E3779B97F4A7C15) | 1;
    for (size_t step = 0; step < TABLE_SIZE; step++) {
        call_site *site = &plan.sites[((hash >> 48) + step) % TABLE_SIZE];
        if (site->stack == 0 || site->stack == hash) {
            site->stack = hash;
            return site;
        }
    }
    abort();
}

static bool fails(void)
{
    pthread_mutex_lock(&lock);
    bool is_due = false;
    if (plan.repeats > 0 && !is_parsing) {
        call_site *site = find_site();
        site->met = site->attempt == plan.attempt ? site->met + 1 : 1;
        site->attempt = plan.attempt;
        is_due = site->met > site->failed && site->met <= plan.repeats;
        if (is_due) {
            site->failed = site->met;
            plan.repeats = 0;
            plan.has_failed = true;
        }
    }
    pthread_mutex_unlock(&lock);
    if (is_due)
        errno = ENOMEM;
    return is_due;
}

static block **list_of(uintptr_t address)
{
    return &blocks[(address >> 4) % TABLE_SIZE];
}

static void *add(void *address, size_t size, heap_use *account)
{
    if (!address)
        return NULL;
    block *made = real_malloc(sizeof *made);
    if (!made)
        abort();
    pthread_mutex_lock(&lock);
    block **list = list_of((uintptr_t)address);
    *made = (block){*list, (uintptr_t)address, size, account};
    *list = made;
    account->blocks++;
    account->bytes += size;
    pthread_mutex_unlock(&lock);
    return address;
}

static void drop(const void *address)
{
    pthread_mutex_lock(&lock);
    block **link = list_of((uintptr_t)address);
    while (*link && (*link)->address != (uintptr_t)address)
        link = &(*link)->next;
    block *found = *link;
    if (found) {
        *link = found->next;
        found->account->blocks--;
        found->account->bytes -= found->size;
    }
    pthread_mutex_unlock(&lock);
    real_free(found);
}

void *counted_malloc(size_t size)
{
    return fails() ? NULL : add(real_malloc(size), size, &own);
}

void *counted_calloc(size_t count, size_t size)
{
    return fails() ? NULL : add(real_calloc(count, size), count * size, &own);
}

void *counted_realloc(void *address, size_t size)
{
    if (fails())
        return NULL;
    drop(address);
    return add(real_realloc(address, size), size, &own);
}

void *counted_aligned_alloc(size_t alignment, size_t size)
{
    return add(real_aligned_alloc(alignment, size), size, &vma);
}

void counted_free(void *address)
{
    drop(address);
    real_free(address);
}

static heap_use read_account(const heap_use *account)
{
    pthread_mutex_lock(&lock);
    const heap_use use = *account;
    pthread_mutex_unlock(&lock);
    return use;
}

heap_use heap_in_use(void)
{
    return read_account(&own);
}

heap_use heap_in_use_by_vma(void)
{
    return read_account(&vma);
}

void heap_arm(uint32_t repeats, uint32_t phase)
{
    pthread_mutex_lock(&lock);
    plan.attempt++;
    plan.repeats = repeats;
    plan.phase = phase;
    plan.has_failed = false;
    pthread_mutex_unlock(&lock);
}

bool heap_disarm(void)
{
    pthread_mutex_lock(&lock);
    plan.repeats = 0;
    const bool has_failed = plan.has_failed;
    pthread_mutex_unlock(&lock);
    return has_failed;
}

void heap_forget(void)
{
    pthread_mutex_lock(&lock);
    memset(plan.sites, 0, sizeof plan.sites);
    pthread_mutex_unlock(&lock);
}

void heap_print_failed_stack(void)
{
    backtrace_symbols_fd(plan.stack, plan.depth, STDERR_FILENO);
}
