#include "features/pyramid/pyramid.h"

#include "features/pyramid/pyramid_gpu.h"
#include "shaders.h"

_Static_assert(PYRAMID_CELLS(WOLD_MAX_VIEW_SIZE, PYRAMID_LEVELS - 1) == 1,
               "it must come to a point");

static uvec2 cells_of(uvec2 size_px, uint32_t level)
{
    return (uvec2){PYRAMID_CELLS(size_px.x, level), PYRAMID_CELLS(size_px.y, level)};
}

static size_t bytes_of(const Pyramid *constants)
{
    return (constants->first_cells[PYRAMID_LEVELS - 1] + 1) * sizeof(uvec2);
}

static graph_resource *buffer_of(const shot *s, const pyramid_history *history)
{
    return graph_history_buffer(s->graph, "pyramid", bytes_of(&history->constants), history->count);
}

depth_pyramid pyramid_before(const shot *s, const pyramid_history *history, uint64_t epoch)
{
    if (history->epoch != epoch)
        return (depth_pyramid){0};
    depth_pyramid before = {buffer_of(s, history), history->constants};
    before.constants.frustum.eye_m = vec3_of(dvec3_subtract(history->eye_m, s->eye_m));
    return graph_holds(before.cells, history->count) ? before : (depth_pyramid){0};
}

static Pyramid constants_for(const shot *s)
{
    const vec4 *columns = s->view.clip_columns;
    Pyramid constants = {
        .frustum = shot_frustum(s),
        .depth_terms = {columns[3].z,
                        (float)-dvec3_length((dvec3){columns[0].z, columns[1].z, columns[2].z})},
        .size_px = s->size_px,
    };
    for (uint32_t level = 1; level < PYRAMID_LEVELS; level++) {
        const uvec2 below = cells_of(s->size_px, level - 1);
        constants.first_cells[level] = constants.first_cells[level - 1] + below.x * below.y;
    }
    return constants;
}

static void reduce(const shot *s, graph_resource *depth, const depth_pyramid *made,
                   uint32_t least_levels)
{
    const uint32_t *firsts = made->constants.first_cells;
    const uint32_t longer_px = max_u32(s->size_px.x, s->size_px.y);
    for (uint32_t level = 0;
         level < least_levels || PYRAMID_CELLS(longer_px, level - 1) > PYRAMID_TESTED_CELLS;
         level++) {
        graph_pass *pass =
            shot_pixel_pass(s, "pyramid", &shader_pyramid_reduce_comp, cells_of(s->size_px, level));
        GRAPH_ARGS(pass, PyramidArgs) = (PyramidArgs){graph_write(pass, made->cells),
                                                      s->size_px,
                                                      level,
                                                      level ? firsts[level - 1] : 0,
                                                      firsts[level],
                                                      graph_sample(pass, level ? NULL : depth, 0)};
    }
}

depth_pyramid pyramid_build(const shot *s, graph_resource *depth, pyramid_history *history,
                            uint64_t epoch)
{
    *history = (pyramid_history){epoch, history->count + 1, s->eye_m, constants_for(s)};
    const depth_pyramid made = {buffer_of(s, history), history->constants};
    graph_holds(made.cells, history->count);
    reduce(s, depth, &made, 1);
    return made;
}

depth_pyramid pyramid_of_all(const shot *s, graph_resource *depth)
{
    depth_pyramid made = {.constants = constants_for(s)};
    made.cells = graph_buffer(s->graph, "pyramid.all", bytes_of(&made.constants));
    reduce(s, depth, &made, PYRAMID_LEAST_LEVELS);
    return made;
}
