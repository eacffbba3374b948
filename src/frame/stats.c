#include "frame/stats.h"

#include "scene/land_gpu.h"
#include "scene/visible_gpu.h"
#include "shading/lighting_gpu.h"

typedef struct counters {
    VisibleCounts visible[VISIBLE_PARTS];
    Exposure exposure;
    uint32_t shadow_triangles;
    LandCounts land;
} counters;

static void add_pass_time(frame_totals *totals, wold_pass_time pass)
{
    uint32_t i = 0;
    while (i < totals->stats.pass_count && strcmp(totals->passes[i].name, pass.name) != 0)
        i++;
    if (i == GRAPH_MAX_PASSES)
        return;
    if (i == totals->stats.pass_count)
        totals->passes[totals->stats.pass_count++] = (wold_pass_time){pass.name, 0};
    totals->passes[i].device_ms += pass.device_ms;
    totals->stats.device_ms += pass.device_ms;
}

static wold_result finish_frame(gpu_device *gpu, stats_log *log, const submission *last)
{
    TRY(gpu_buffer_refresh(gpu, &last->counters));
    const counters *counted = last->counters.mapped;
    log->finished = log->running;
    wold_stats *stats = &log->finished.stats;
    const wold_stats summed = *stats;
    *stats = last->known;
    stats->device_ms = summed.device_ms;
    stats->pass_count = summed.pass_count;
    stats->draw_calls = summed.draw_calls;
    stats->dispatches = summed.dispatches;
    stats->shadow_triangles = last->has_shadows ? counted->shadow_triangles : 0;
    if (last->has_land) {
        stats->terrain_triangles = counted->land.patches * (PATCH_INDICES / 3);
        stats->grass_clumps = counted->land.clumps;
        stats->impostors = counted->land.impostors;
    }
    stats->ev100 = counted->exposure.ev100;
    for (uint32_t i = 0; i < last->visible_parts; i++) {
        const VisibleCounts *part = &counted->visible[i];
        stats->visible_instances += part->instances - part->repeats;
        stats->merged_triangles += part->triangles;
        stats->unmerged_instances +=
            part->instances - part->repeats - (part->merged_instances - part->merged_repeats);
    }
    return WOLD_OK;
}

static wold_result take_in(gpu_device *gpu, stats_log *log, submission *done)
{
    done->pending = false;
    TRY(graph_record_read_times(gpu, &done->record));
    wold_stats *running = &log->running.stats;
    if (running->frame != done->known.frame)
        *running = (wold_stats){.frame = done->known.frame};
    running->draw_calls += done->record.draw_calls;
    running->dispatches += done->record.dispatches;
    for (uint32_t i = 0; i < done->record.pass_count; i++)
        add_pass_time(&log->running, done->record.passes[i]);
    return done->ends_frame ? finish_frame(gpu, log, done) : WOLD_OK;
}

wold_result stats_collect(gpu_device *gpu, stats_log *log)
{
    for (uint32_t age = 0; age < GPU_MAX_BATCHES; age++) {
        submission *entry = &log->ring[(log->next + age) % GPU_MAX_BATCHES];
        if (!entry->pending)
            continue;
        if (!gpu_has_finished(gpu, entry->record.serial))
            break;
        TRY(take_in(gpu, log, entry));
    }
    return WOLD_OK;
}

wold_result stats_begin(gpu_device *gpu, stats_log *log, uint64_t frame, submission **next)
{
    /* The ring is longer than the frames in flight, so this frees its oldest entry. */
    TRY(stats_collect(gpu, log));
    submission *entry = &log->ring[log->next];
    if (!entry->counters.handle)
        TRY(gpu_buffer_create(gpu, GPU_MEMORY_READBACK, sizeof(counters), &entry->counters));
    entry->known = (wold_stats){.frame = frame};
    entry->ends_frame = false;
    *next = entry;
    return WOLD_OK;
}

void stats_copy_counters(graph *g, submission *entry, const visible_geometry *visible,
                         graph_resource *exposure, graph_resource *shadow_triangles,
                         graph_resource *land)
{
    entry->ends_frame = true;
    entry->visible_parts = 0;
    entry->has_shadows = shadow_triangles != NULL;
    entry->has_land = land != NULL;
    if (land)
        graph_read_back(g, land, &entry->counters, offsetof(counters, land), sizeof(LandCounts));
    if (shadow_triangles)
        graph_read_back(g, shadow_triangles, &entry->counters, offsetof(counters, shadow_triangles),
                        sizeof(uint32_t));
    for (uint32_t i = 0; i < VISIBLE_PARTS && visible->parts[i].counts; i++, entry->visible_parts++)
        graph_read_back(g, visible->parts[i].counts, &entry->counters,
                        offsetof(counters, visible) + i * sizeof(VisibleCounts),
                        sizeof(VisibleCounts));
    graph_read_back(g, exposure, &entry->counters, offsetof(counters, exposure), sizeof(Exposure));
}

wold_result stats_submit(graph *g, stats_log *log, submission *entry)
{
    TRY(graph_submit(g, &entry->record));
    entry->pending = true;
    log->next = (log->next + 1) % GPU_MAX_BATCHES;
    return WOLD_OK;
}

void stats_forget(stats_log *log)
{
    for (uint32_t i = 0; i < GPU_MAX_BATCHES; i++)
        log->ring[i].pending = false;
    log->running.stats = log->finished.stats = (wold_stats){0};
}

void stats_free(gpu_device *gpu, stats_log *log)
{
    for (uint32_t i = 0; i < GPU_MAX_BATCHES; i++) {
        graph_record_free(gpu, &log->ring[i].record);
        gpu_buffer_release(gpu, &log->ring[i].counters);
    }
}
