#include "frame/stats.h"

#include "scene/land_gpu.h"
#include "scene/visible_gpu.h"
#include "shading/lighting_gpu.h"

typedef struct counters {
    VisibleCounts visible[VISIBLE_PARTS];
    Exposure exposure;
    uint32_t shadow_triangles;
    LandCounts land;
    struct {
        uint32_t alive, drawn, light_texels;
    } particles;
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
    if (last->has_particles) {
        stats->particles = counted->particles.alive;
        stats->visible_particles = counted->particles.drawn;
        stats->particle_light_texels = counted->particles.light_texels;
    }
    stats->ev100 = counted->exposure.ev100;
    stats->metered_ev100 = counted->exposure.metered_ev100;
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

static bool copy_counter(graph *g, const submission *entry, graph_resource *source,
                         size_t offset_bytes, size_t size_bytes)
{
    if (source)
        graph_read_back(g, source, &entry->counters, offset_bytes, size_bytes);
    return source != NULL;
}

#define MEMBER(name) offsetof(counters, name), sizeof((counters *)NULL)->name

void stats_copy_counters(graph *g, submission *entry, const device_figures *figures)
{
    entry->ends_frame = true;
    entry->has_land = copy_counter(g, entry, figures->land, MEMBER(land));
    entry->has_shadows =
        copy_counter(g, entry, figures->shadow_triangles, MEMBER(shadow_triangles));
    entry->has_particles = copy_counter(g, entry, figures->particles, MEMBER(particles));
    copy_counter(g, entry, figures->exposure, MEMBER(exposure));
    uint32_t part = 0;
    while (part < VISIBLE_PARTS &&
           copy_counter(g, entry, figures->visible->parts[part].counts,
                        offsetof(counters, visible) + part * sizeof(VisibleCounts),
                        sizeof(VisibleCounts)))
        part++;
    entry->visible_parts = part;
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
