#include "features/ground/cache.h"

#include "gpu/upload.h"
#include "heightfield/heightfield.h"

#include <stdlib.h>

enum {
    /* It also limits what one frame uploads. */
    JOBS = 24,
    LEVEL_PAGES = GROUND_PAGES * GROUND_PAGES
};
#define CHUNK_BYTES ((size_t)CHUNK_WORDS * sizeof(uint32_t))

typedef enum page_state {
    PAGE_EMPTY,
    PAGE_LOADING,
    PAGE_LOADED,
    PAGE_STALE /* loaded, from heights that have changed since */
} page_state;

typedef struct chunk_page {
    chunk_key key;
    page_state state;
} chunk_page;

typedef struct missing_chunk {
    chunk_key key;
    float own_cells; /* from the focus. So a chunk comes after the coarser one over it */
} missing_chunk;

static uint32_t chunks_along(uint32_t vertices, uint32_t level)
{
    return divide_up(vertices - 1, (uint32_t)CHUNK_CELLS << level);
}

uint32_t ground_level_count(const wold_heightfield_info *info)
{
    uint32_t level = 0;
    while (chunks_along(max_u32(info->width, info->height), level) > 1)
        level++;
    return level + 1;
}

uint32_t chunks_within(const wold_heightfield_info *info, double reach)
{
    const double radius = (reach + CHUNK_KEPT_CELLS) / CHUNK_CELLS;
    const double across = floor(2 * radius) + 2;
    uint32_t count = 0;
    for (uint32_t level = 0; level < ground_level_count(info); level++)
        count += (uint32_t)fmin(PI * pow(radius + sqrt(2), 2),
                                fmin(chunks_along(info->width, level), across) *
                                    fmin(chunks_along(info->height, level), across));
    return count;
}

/* Arrays may have twice the room that they use. */
uint64_t chunk_cache_bytes(uint32_t level_count, uint32_t capacity)
{
    return capacity * (CHUNK_BYTES + 2 * (2 * sizeof(uint32_t) + sizeof(missing_chunk))) +
           (uint64_t)level_count * LEVEL_PAGES * (sizeof(chunk_page) + 4 * sizeof(uint32_t)) +
           JOBS * sizeof(chunk_job);
}

wold_result chunk_cache_open(wold_renderer *renderer, chunk_cache *cache, wold_heightfield *field)
{
    const uint32_t level_count = ground_level_count(wold_heightfield_get_info(field));
    heightfield_hold(field);
    *cache = (chunk_cache){.field = field,
                           .level_count = level_count,
                           .pages = calloc((size_t)level_count * LEVEL_PAGES, sizeof(chunk_page)),
                           .page_words = GPU_TABLE_OF(uint32_t),
                           .free_slots = ARRAY_OF(uint32_t),
                           .live = ARRAY_OF(uint32_t),
                           .missing = ARRAY_OF(missing_chunk),
                           .jobs = calloc(JOBS, sizeof(chunk_job))};
    if (!cache->pages || !cache->jobs || !job_pool_open(&renderer->jobs) ||
        !gpu_table_reserve(&cache->page_words, level_count * LEVEL_PAGES))
        return report_no_memory(&renderer->log);
    /* So that even a page that no shader should read leads into the buffer. */
    for (uint32_t page = 0; page < level_count * LEVEL_PAGES; page++)
        gpu_table_edit(&cache->page_words, page);
    return WOLD_OK;
}

void chunk_cache_close(gpu_device *gpu, chunk_cache *cache)
{
    for (uint32_t i = 0; cache->jobs && i < JOBS; i++)
        if (cache->jobs[i].field)
            job_wait(&cache->jobs[i].work);
    free(cache->jobs);
    free(cache->pages);
    gpu_table_free(gpu, &cache->page_words);
    gpu_buffer_release(gpu, &cache->chunks);
    array_free(&cache->free_slots);
    array_free(&cache->live);
    array_free(&cache->missing);
    wold_heightfield_destroy(cache->field);
    *cache = (chunk_cache){0};
}

wold_result chunk_cache_grow(gpu_device *gpu, chunk_cache *cache, uint32_t capacity)
{
    if (capacity <= cache->capacity)
        return WOLD_OK;
    if (!array_reserve(&cache->free_slots, capacity) || !array_reserve(&cache->live, capacity) ||
        !array_reserve(&cache->missing, capacity))
        return report_no_memory(&gpu->vk.log);
    TRY(gpu_grow_buffer(gpu, &cache->chunks, capacity * CHUNK_BYTES));
    /* Slot 0 is filled first, since pages that are not loaded lead to it. */
    for (uint32_t slot = capacity; slot-- > cache->capacity;)
        *(uint32_t *)array_push(&cache->free_slots) = slot;
    cache->capacity = capacity;
    return WOLD_OK;
}

static uint32_t page_of(chunk_key key)
{
    return (key.level * GROUND_PAGES + key.row % GROUND_PAGES) * GROUND_PAGES +
           key.column % GROUND_PAGES;
}

static double cells_to(const chunk_cache *cache, const chunk_wants *wants, chunk_key key)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(cache->field);
    const double side = CHUNK_CELLS << key.level;
    const double x = clamp_double(wants->focus[0], key.column * side,
                                  fmin((key.column + 1) * side, info->width - 1));
    const double z =
        clamp_double(wants->focus[1], key.row * side, fmin((key.row + 1) * side, info->height - 1));
    return dvec3_length((dvec3){x - wants->focus[0], 0, z - wants->focus[1]});
}

static void drop_far_chunks(chunk_cache *cache, const chunk_wants *wants)
{
    for (uint32_t i = cache->live.count; i-- > 0;) {
        const uint32_t index = *(const uint32_t *)array_at(&cache->live, i);
        chunk_page *page = &cache->pages[index];
        if (cells_to(cache, wants, page->key) <
            wants->radii[page->key.level] + (CHUNK_KEPT_CELLS << page->key.level))
            continue;
        if (page->state != PAGE_LOADING)
            *(uint32_t *)array_push(&cache->free_slots) =
                *(const uint32_t *)gpu_table_at(&cache->page_words, index) / CHUNK_WORDS;
        page->state = PAGE_EMPTY;
        array_remove(&cache->live, i);
    }
}

/* Its page may have been dropped meanwhile, or even filled by another job. */
static wold_result take_in(gpu_device *gpu, chunk_cache *cache, chunk_job *chunk)
{
    const uint32_t index = page_of(chunk->key);
    chunk_page *page = &cache->pages[index];
    chunk->field = NULL;
    if (page->state == PAGE_EMPTY || page->state == PAGE_LOADED ||
        memcmp(&page->key, &chunk->key, sizeof page->key) != 0)
        return WOLD_OK;
    if (page->state == PAGE_LOADING)
        *(uint32_t *)gpu_table_edit(&cache->page_words, index) =
            *(const uint32_t *)array_at(&cache->free_slots, --cache->free_slots.count) *
            CHUNK_WORDS;
    const uint32_t slot = *(const uint32_t *)gpu_table_at(&cache->page_words, index) / CHUNK_WORDS;
    page->state = PAGE_LOADED;
    cache->loaded_count++;
    return gpu_upload_buffer(gpu, &cache->chunks, slot * CHUNK_BYTES, chunk->made.words,
                             CHUNK_BYTES);
}

static wold_result take_in_finished(gpu_device *gpu, chunk_cache *cache, bool waits)
{
    for (uint32_t i = 0; i < JOBS; i++) {
        chunk_job *chunk = &cache->jobs[i];
        if (chunk->field && waits)
            job_wait(&chunk->work);
        if (chunk->field && job_is_done(&chunk->work))
            TRY(take_in(gpu, cache, chunk));
    }
    return WOLD_OK;
}

static chunk_page *live_page(const chunk_cache *cache, uint32_t index)
{
    return &cache->pages[*(const uint32_t *)array_at(&cache->live, index)];
}

void chunk_cache_follow(job_pool *workers, chunk_cache *cache, wold_heightfield *field,
                        const vertex_set *moved)
{
    for (uint32_t i = 0; i < JOBS; i++) {
        chunk_job *chunk = &cache->jobs[i];
        if (!chunk->field)
            continue;
        job_wait(&chunk->work);
        chunk->field = field;
        if (vertex_set_meets(moved, chunk_box(chunk->key)))
            chunk_start(workers, chunk, field, chunk->key);
    }
    for (uint32_t i = 0; i < cache->live.count; i++) {
        chunk_page *page = live_page(cache, i);
        if (page->state == PAGE_LOADED && vertex_set_meets(moved, chunk_box(page->key))) {
            page->state = PAGE_STALE;
            cache->has_stale = true;
        }
    }
    heightfield_hold(field);
    wold_heightfield_destroy(cache->field);
    cache->field = field;
}

static wold_result remake_stale(wold_renderer *renderer, chunk_cache *cache)
{
    TRY(take_in_finished(&renderer->gpu, cache, true));
    for (uint32_t next = 0; next < cache->live.count;) {
        for (uint32_t job = 0; job < JOBS && next < cache->live.count; next++)
            if (live_page(cache, next)->state == PAGE_STALE)
                chunk_start(&renderer->jobs, &cache->jobs[job++], cache->field,
                            live_page(cache, next)->key);
        TRY(take_in_finished(&renderer->gpu, cache, true));
    }
    cache->has_stale = false;
    return WOLD_OK;
}

static void survey_level(chunk_cache *cache, const chunk_wants *wants, uint32_t level)
{
    const wold_heightfield_info *info = wold_heightfield_get_info(cache->field);
    const uint32_t counts[] = {chunks_along(info->width, level), chunks_along(info->height, level)};
    const double radius = wants->radii[level];
    uint32_t first[2];
    uint32_t last[2];
    for (size_t i = 0; i < 2; i++) {
        first[i] = (uint32_t)clamp_double((wants->focus[i] - radius) / (CHUNK_CELLS << level), 0,
                                          counts[i] - 1);
        last[i] = (uint32_t)clamp_double((wants->focus[i] + radius) / (CHUNK_CELLS << level), 0,
                                         counts[i] - 1);
    }
    cache->complete[level] = radius;
    for (uint32_t row = first[1]; row <= last[1]; row++)
        for (uint32_t column = first[0]; column <= last[0]; column++) {
            const chunk_key key = {level, column, row};
            const page_state state = cache->pages[page_of(key)].state;
            const double cells = state == PAGE_LOADED ? radius : cells_to(cache, wants, key);
            if (cells >= radius)
                continue;
            cache->complete[level] = fmin(cache->complete[level], cells);
            cache->missing_count++;
            if (state == PAGE_EMPTY)
                *(missing_chunk *)array_push(&cache->missing) =
                    (missing_chunk){key, (float)(cells / (1 << level)) - 0.01F * (float)level};
        }
}

static int farthest_first(const void *a, const void *b)
{
    const float first = ((const missing_chunk *)a)->own_cells;
    const float second = ((const missing_chunk *)b)->own_cells;
    return (first < second) - (first > second);
}

static void survey(chunk_cache *cache, const chunk_wants *wants)
{
    cache->missing.count = cache->missing_count = 0;
    for (uint32_t level = 0; level < cache->level_count; level++)
        survey_level(cache, wants, level);
    qsort(cache->missing.items, cache->missing.count, sizeof(missing_chunk), farthest_first);
}

static void start_jobs(job_pool *workers, chunk_cache *cache)
{
    for (uint32_t i = 0; i < JOBS && cache->missing.count; i++) {
        if (cache->jobs[i].field)
            continue;
        const chunk_key key =
            ((const missing_chunk *)array_at(&cache->missing, --cache->missing.count))->key;
        cache->pages[page_of(key)] = (chunk_page){key, PAGE_LOADING};
        *(uint32_t *)array_push(&cache->live) = page_of(key);
        chunk_start(workers, &cache->jobs[i], cache->field, key);
    }
}

wold_result chunk_cache_update(wold_renderer *renderer, chunk_cache *cache,
                               const chunk_wants *wants)
{
    gpu_device *gpu = &renderer->gpu;
    cache->loaded_count = 0;
    drop_far_chunks(cache, wants);
    if (cache->has_stale)
        TRY(remake_stale(renderer, cache));
    TRY(take_in_finished(gpu, cache, false));
    survey(cache, wants);
    if (wants->waits && cache->missing_count) {
        do {
            start_jobs(&renderer->jobs, cache);
            TRY(take_in_finished(gpu, cache, true));
        } while (cache->missing.count);
        survey(cache, wants);
    }
    start_jobs(&renderer->jobs, cache);
    return gpu_table_upload(gpu, &cache->page_words);
}
