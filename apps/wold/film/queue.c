#include "queue.h"

#include <stdlib.h>

#include "os.h"

typedef struct slot {
    void *job;
    size_t bytes;
    bool is_worked;
} slot;

struct queue {
    queue_desc desc;
    os_thread *threads[QUEUE_MAX_THREADS];
    os_mutex *mutex; /* guards all that follows */
    os_condition *changed;
    uint64_t pushed, started, finished; /* counts of jobs */
    size_t bytes;
    bool is_finishing, is_closing;
    status failure;
    queue_stats stats;
    slot ring[];
};

static slot *slot_of(queue *line, uint64_t job)
{
    return &line->ring[job % line->desc.max_length];
}

static void work_on_next(queue *line)
{
    slot *next = slot_of(line, line->started++);
    os_unlock_mutex(line->mutex);
    const double start_s = os_seconds();
    line->desc.work(line->desc.user, next->job);
    const double busy_s = os_seconds() - start_s;
    os_lock_mutex(line->mutex);
    line->stats.busy_s += busy_s;
    next->is_worked = true;
}

static void finish_oldest(queue *line)
{
    const slot *oldest = slot_of(line, line->finished);
    line->is_finishing = true;
    os_unlock_mutex(line->mutex);
    const double start_s = os_seconds();
    const status result = line->desc.finish(line->desc.user, oldest->job);
    const double busy_s = os_seconds() - start_s;
    os_lock_mutex(line->mutex);
    line->stats.busy_s += busy_s;
    if (line->failure == STATUS_DONE)
        line->failure = result;
    line->bytes -= oldest->bytes;
    line->finished++;
    line->is_finishing = false;
    os_broadcast(line->changed);
}

/* No thread waits for its job's turn: whichever is free finishes what is ready. */
static void serve(void *user)
{
    queue *line = user;
    os_lock_mutex(line->mutex);
    while (!line->is_closing || line->finished < line->pushed) {
        if (!line->is_finishing && line->finished < line->started &&
            slot_of(line, line->finished)->is_worked)
            finish_oldest(line);
        else if (line->started < line->pushed)
            work_on_next(line);
        else
            os_await(line->changed, line->mutex);
    }
    os_unlock_mutex(line->mutex);
}

static void destroy(queue *line)
{
    os_destroy_condition(line->changed);
    os_destroy_mutex(line->mutex);
    free(line);
}

status queue_open(const queue_desc *desc, queue **opened)
{
    queue *line = calloc(1, sizeof *line + desc->max_length * sizeof *line->ring);
    if (!line)
        return OUT_OF_MEMORY();
    line->desc = *desc;
    line->mutex = os_create_mutex();
    line->changed = os_create_condition();
    bool has_thread = false;
    for (uint32_t i = 0; line->mutex && line->changed && i < desc->threads; i++) {
        line->threads[i] = os_start_thread(serve, line);
        has_thread |= line->threads[i] != NULL;
    }
    if (!has_thread) {
        destroy(line);
        return FAIL(STATUS_FAILED, "no thread could be started to encode the frames");
    }
    *opened = line;
    return STATUS_DONE;
}

static bool has_room(const queue *line, size_t bytes)
{
    const uint64_t length = line->pushed - line->finished;
    return length == 0 ||
           (length < line->desc.max_length && line->bytes + bytes <= line->desc.max_bytes);
}

status queue_push(queue *line, void *job, size_t bytes)
{
    queue_stats *stats = &line->stats;
    os_lock_mutex(line->mutex);
    if (!has_room(line, bytes)) {
        const double start_s = os_seconds();
        while (!has_room(line, bytes))
            os_await(line->changed, line->mutex);
        stats->waiting_s += os_seconds() - start_s;
        stats->waits++;
    }
    *slot_of(line, line->pushed++) = (slot){.job = job, .bytes = bytes};
    line->bytes += bytes;
    if (line->pushed - line->finished > stats->peak_length)
        stats->peak_length = (uint32_t)(line->pushed - line->finished);
    if (line->bytes > stats->peak_bytes)
        stats->peak_bytes = line->bytes;
    const status result = line->failure;
    os_broadcast(line->changed);
    os_unlock_mutex(line->mutex);
    return result;
}

status queue_close(queue *line, queue_stats *stats)
{
    if (!line)
        return STATUS_DONE;
    os_lock_mutex(line->mutex);
    line->is_closing = true;
    os_broadcast(line->changed);
    os_unlock_mutex(line->mutex);
    for (uint32_t i = 0; i < line->desc.threads; i++)
        os_join_thread(line->threads[i]);
    *stats = line->stats;
    const status result = line->failure;
    destroy(line);
    return result;
}
