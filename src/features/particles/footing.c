/* The heights that an emitter's particles bounce on. They come from the heightfield, and not from
 * the ground as a view draws it, so that no camera changes where a particle goes. */
#include "features/particles/internal.h"
#include "gpu/upload.h"

#include <stdlib.h>

enum {
    LEVELS = 2,
    EXACT_CELLS = 96, /* from an emitter, each way */
    COARSE_CELLS_ACROSS = 128,
    MOST_CELLS_ACROSS = 1024, /* of a trail */
    MARGIN_CELLS = 16
};

typedef struct held_footing {
    uint32_t stamp;
    uint64_t terrain_version;
    wold_height_window window;
    gpu_buffer heights;
} held_footing;

/* Of vertices `step` apart, along x or z. */
typedef struct run {
    int64_t first, last;
} run;

static double cells_to(const wold_heightfield_info *info, size_t axis, uint32_t step, dvec3 point_m)
{
    const double from_center_m =
        axis ? point_m.z - info->center_m[2] : point_m.x - info->center_m[0];
    return (from_center_m / info->cell_m[axis] + ((axis ? info->height : info->width) - 1) / 2.0) /
           step;
}

static run run_around(const wold_heightfield_info *info, size_t axis, uint32_t step,
                      sphere_bounds reach, double margin)
{
    const double middle = cells_to(info, axis, step, reach.center_m);
    const double half =
        fmin(reach.radius_m / (info->cell_m[axis] * step), MOST_CELLS_ACROSS / 2.0) + margin;
    const uint32_t last = ((axis ? info->height : info->width) - 1) / step;
    return (run){(int64_t)clamp_double(floor(middle - half), 0, last),
                 (int64_t)clamp_double(ceil(middle + half), 0, last)};
}

static wold_height_window window_around(const wold_heightfield_info *info, uint32_t step,
                                        sphere_bounds reach, double margin)
{
    const run x = run_around(info, 0, step, reach, margin);
    const run z = run_around(info, 1, step, reach, margin);
    return (wold_height_window){(uint32_t)x.first * step, (uint32_t)z.first * step,
                                (uint32_t)(x.last - x.first + 1), (uint32_t)(z.last - z.first + 1),
                                step};
}

static bool covers(const wold_height_window *held, const wold_height_window *needed)
{
    const uint32_t step = needed->step;
    return held->step == step && held->column <= needed->column && held->row <= needed->row &&
           held->column + held->columns * step >= needed->column + needed->columns * step &&
           held->row + held->rows * step >= needed->row + needed->rows * step;
}

static wold_result read_heights(const wold_scene *scene, held_footing *held)
{
    gpu_device *gpu = &scene->renderer->gpu;
    const size_t size_bytes = sizeof(float) * held->window.columns * held->window.rows;
    gpu_buffer_release(gpu, &held->heights);
    float *heights_m = calloc(size_bytes, 1);
    if (!heights_m)
        return report_no_memory(&scene->renderer->log);
    wold_heightfield_read(scene->terrain.field, &held->window, heights_m);
    const wold_result result = gpu_buffer_of(gpu, heights_m, size_bytes, &held->heights);
    free(heights_m);
    return result;
}

static wold_result describe_level(const wold_scene *scene, const emitter_entry *entry,
                                  sphere_bounds reach, uint32_t step, held_footing *held,
                                  Heights *footing)
{
    const wold_heightfield_info *info = terrain_info(&scene->terrain);
    const wold_height_window needed = window_around(info, step, reach, 1);
    if (!held->heights.handle || held->stamp != entry->stamp ||
        held->terrain_version != scene->terrain.version || !covers(&held->window, &needed)) {
        held->stamp = entry->stamp;
        held->terrain_version = scene->terrain.version;
        held->window = window_around(info, step, reach, MARGIN_CELLS);
        TRY(read_heights(scene, held));
    }
    const dvec3 anchor_m = dvec3_of(entry->desc.transform.position_m);
    const double x = clamp_double(cells_to(info, 0, step, anchor_m), -1e9, 1e9);
    const double z = clamp_double(cells_to(info, 1, step, anchor_m), -1e9, 1e9);
    *footing = (Heights){
        .heights = words_of(held->heights.address),
        .size = {(int32_t)held->window.columns, (int32_t)held->window.rows},
        .anchor_vertex = {(int32_t)floor(x) - (int32_t)(held->window.column / step),
                          (int32_t)floor(z) - (int32_t)(held->window.row / step)},
        .anchor_within = {(float)(x - floor(x)), (float)(z - floor(z))},
        .cells_per_m = {(float)(1 / (info->cell_m[0] * step)),
                        (float)(1 / (info->cell_m[1] * step))},
        .anchor_y_m = (float)(anchor_m.y - info->center_m[1]),
    };
    return WOLD_OK;
}

wold_result footing_for(view_particles *particles, const wold_scene *scene, uint32_t index,
                        const emitter_reach *reach, System *row)
{
    if (!scene->terrain.field)
        return WOLD_OK;
    if (LEVELS * index >= particles->footings.count &&
        !array_resize(&particles->footings, LEVELS * (index + 1)))
        return report_no_memory(&scene->renderer->log);
    held_footing *held = array_at(&particles->footings, LEVELS * index);
    const emitter_entry *entry = pool_at(&scene->particles.emitters, index);
    const wold_heightfield_info *info = terrain_info(&scene->terrain);
    const double cell_m = fmin(info->cell_m[0], info->cell_m[1]);
    /* A particle's coordinates start within a metre of where the emitter was. */
    const double exact_m = EXACT_CELLS * cell_m + 1;
    row->exact_m = entry->desc.follows_camera ? INFINITY : (float)exact_m;
    const sphere_bounds near = {reach->bounds.center_m,
                                fmin(reach->bounds.radius_m, reach->strayed_m + exact_m + 1)};
    TRY(describe_level(scene, entry, near, 1, &held[0], &row->footings[0]));
    if (reach->bounds.radius_m - reach->strayed_m + 1 < exact_m)
        return WOLD_OK;
    uint32_t step = 2;
    while (2 * reach->own_m > COARSE_CELLS_ACROSS * cell_m * step &&
           2 * step < min_u32(info->width, info->height))
        step *= 2;
    return describe_level(scene, entry, reach->bounds, step, &held[1], &row->footings[1]);
}

void footings_release(gpu_device *gpu, view_particles *particles, const wold_scene *scene)
{
    for (uint32_t i = 0; i < particles->footings.count; i++)
        if (!scene || !scene->terrain.field ||
            !pool_is_used(&scene->particles.emitters, i / LEVELS))
            gpu_buffer_release(gpu, &((held_footing *)array_at(&particles->footings, i))->heights);
}

void footings_start(view_particles *particles)
{
    particles->footings = ARRAY_OF(held_footing);
}
