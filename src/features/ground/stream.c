/* Here a "range" is in a level's own cells, and so the same for all levels. */
#include "features/ground/stream.h"

/* Any nearer, and a level would not have finished morphing where the next one starts to. */
static const double least_drawn_range = 96;
static const double morph_share = 0.25;

/* What is loaded beyond the drawn range: the patches' overhang, and a lead on the camera. */
static const double loaded_margin = PATCH_OVERHANG + 26;

/* Two chunks that are kept must never share a page. */
static const double most_loaded_range = (GROUND_PAGES - 4) * CHUNK_CELLS / 2.0;

static const double everywhere = 1e30;

static uint64_t bytes_for(const wold_heightfield_info *info, double range)
{
    return chunk_cache_bytes(ground_level_count(info), chunks_within(info, range));
}

static uint64_t budget_bytes(const ground_needs *needs)
{
    return (uint64_t)needs->desc->memory_mb * 1000000;
}

/* Normals come from cells of a pixel or two. It goes in steps, so that zooming seldom takes a
 * larger buffer. */
static double loaded_range_for(const wold_heightfield_info *info, const ground_needs *needs,
                               double drawn_range)
{
    const double step = 32;
    const double least = least_drawn_range + loaded_margin;
    double range = fmax(drawn_range + loaded_margin, needs->from.focal_px);
    range = fmin(least + step * ceil((range - least) / step), most_loaded_range);
    while (range > least && bytes_for(info, range) > budget_bytes(needs))
        range = fmax(range - step, least);
    return range;
}

static double level_distance(double with_lift, double lift)
{
    return with_lift > lift ? sqrt(with_lift * with_lift - lift * lift) : 0;
}

/* What has come late is let in over several frames, so that it morphs into place. */
static double resident_cells(const ground_stream *stream, uint32_t level, bool at_once)
{
    const double complete =
        fmin(stream->cache.complete[level], 0.75 * stream->grid.levels[level + 1].resident);
    return at_once ? complete
                   : fmin(complete, 1.03 * stream->grid.levels[level].resident + (4 << level));
}

static void set_levels(ground_stream *stream, double drawn_range, bool at_once)
{
    GroundGrid *grid = &stream->grid;
    const uint32_t top = stream->cache.level_count - 1;
    grid->levels[top] = (GroundLevel){(float)everywhere, (float)everywhere, (float)everywhere, 0};
    for (uint32_t level = top; level-- > 0;) {
        const double cell = 1 << level;
        const double resident = resident_cells(stream, level, at_once);
        const double overhang = PATCH_OVERHANG * cell;
        const double end =
            fmin(fmin(drawn_range * cell, grid->levels[level + 1].morph_start - overhang),
                 hypot(fmax(resident - overhang, 0), grid->lift));
        const double width = morph_share * drawn_range * cell;
        grid->levels[level] =
            (GroundLevel){(float)(end > grid->lift ? level_distance(end, grid->lift) : -everywhere),
                          (float)resident, (float)(end - width), (float)(1 / (0.98 * width))};
    }
}

static void place_grid(GroundGrid *grid, const wold_heightfield_info *info,
                       const ground_needs *needs, double focus[2])
{
    const dvec3 corner_m = {info->center_m[0] - (info->width - 1) * info->cell_m[0] / 2,
                            info->center_m[1],
                            info->center_m[2] - (info->height - 1) * info->cell_m[1] / 2};
    focus[0] = (needs->from.eye_m.x - corner_m.x) / info->cell_m[0];
    focus[1] = (needs->from.eye_m.z - corner_m.z) / info->cell_m[1];
    grid->last = (ivec2){(int32_t)info->width - 1, (int32_t)info->height - 1};
    grid->origin = (ivec2){(int32_t)clamp_double(focus[0], 0, grid->last.x),
                           (int32_t)clamp_double(focus[1], 0, grid->last.y)};
    grid->focus = (vec2){(float)(focus[0] - grid->origin.x), (float)(focus[1] - grid->origin.y)};
    grid->cell_m = (vec2){(float)info->cell_m[0], (float)info->cell_m[1]};
    const dvec3 origin_m = {grid->origin.x * info->cell_m[0], 0, grid->origin.y * info->cell_m[1]};
    grid->origin_m = vec3_of(dvec3_subtract(dvec3_add(corner_m, origin_m), needs->eye_m));
    grid->lift = (float)(needs->from.lift_m / fmax(info->cell_m[0], info->cell_m[1]));
}

/* Rough ground is off by up to 0.4 of a cell, so ground truth holds to a pixel with cells of 2. */
static double largest_cell_px(const ground_needs *needs)
{
    const double cell_px = needs->desc->cell_px;
    if (!needs->still)
        return cell_px;
    return needs->described ? clamp_double(2, cell_px / 6, cell_px / 2) : cell_px / 2;
}

static wold_result follow_camera(ground_stream *stream, const wold_scene *scene,
                                 const ground_needs *needs)
{
    const wold_heightfield_info *info = terrain_info(&scene->terrain);
    chunk_cache *cache = &stream->cache;
    const bool cut = !cache->field || stream->epoch != needs->epoch;
    stream->epoch = needs->epoch;
    if (!cache->field)
        TRY(chunk_cache_open(scene->renderer, cache, scene->terrain.field));

    /* The next level's cells are twice as large where this one ends. */
    const double cell_px = largest_cell_px(needs);
    const double wanted_range = fmax(2 * needs->from.focal_px / cell_px, least_drawn_range);
    const double loaded_range = loaded_range_for(info, needs, wanted_range);
    TRY(chunk_cache_grow(&scene->renderer->gpu, cache, chunks_within(info, loaded_range)));

    GroundGrid *grid = &stream->grid;
    chunk_wants wants = {.waits = cut || needs->desc->waits};
    place_grid(grid, info, needs, wants.focus);
    for (uint32_t level = 0; level < cache->level_count; level++)
        wants.radii[level] = level + 1 < cache->level_count
                                 ? level_distance(loaded_range * (1 << level), grid->lift)
                                 : everywhere;
    TRY(chunk_cache_update(scene->renderer, cache, &wants));
    grid->chunks = cache->chunks.address;
    grid->pages = cache->page_words.buffer.address;
    grid->level_count = (int)cache->level_count;
    set_levels(stream, fmin(wanted_range, loaded_range - loaded_margin), wants.waits);
    return WOLD_OK;
}

wold_result ground_stream_update(ground_stream *stream, const wold_scene *scene,
                                 const ground_needs *needs)
{
    const chunk_cache *cache = &stream->cache;
    gpu_device *gpu = &scene->renderer->gpu;
    if (chunk_cache_bytes(cache->level_count, cache->capacity) > budget_bytes(needs))
        ground_stream_free(gpu, stream);
    const wold_result result = scene->terrain.field ? follow_camera(stream, scene, needs) : WOLD_OK;
    if (result != WOLD_OK)
        ground_stream_free(gpu, stream);
    return result;
}

void ground_stream_free(gpu_device *gpu, ground_stream *stream)
{
    chunk_cache_close(gpu, &stream->cache);
    *stream = (ground_stream){0};
}

void ground_stream_count(const ground_stream *stream, wold_stats *stats)
{
    const chunk_cache *cache = &stream->cache;
    stats->chunks_loaded = cache->loaded_count;
    stats->chunks_missing = cache->missing_count;
    stats->terrain_memory_bytes =
        cache->field ? chunk_cache_bytes(cache->level_count, cache->capacity) : 0;
}
