#include "features/grass/grass.h"

#include "features/grass/grass_gpu.h"
#include "shaders.h"

#include <stdlib.h>

_Static_assert(CLUMP_QUADS *TILE_CLUMPS <= SHARED_QUADS, "a tile must fit the shared indices");

typedef struct tile_slot {
    int64_t column, row;
    int level;
    bool used;
} tile_slot;

void grass_start(grass_field *field)
{
    *field = (grass_field){.slots = ARRAY_OF(tile_slot),
                           .order = ARRAY_OF(ivec2),
                           .tiles = GPU_TABLE_OF(GrassTile),
                           .benders = GPU_TABLE_OF(vec4)};
}

void grass_free(gpu_device *gpu, grass_field *field)
{
    array_free(&field->slots);
    array_free(&field->order);
    gpu_table_free(gpu, &field->tiles);
    gpu_table_free(gpu, &field->benders);
}

static double tile_side_m(const wold_grass_desc *desc)
{
    return TILE_SQUARES / sqrt((double)desc->clumps_per_m2);
}

static int nearest_first(const void *a, const void *b)
{
    const ivec2 *p = a;
    const ivec2 *q = b;
    const int32_t farther = p->x * p->x + p->y * p->y - q->x * q->x - q->y * q->y;
    return farther ? farther : p->x != q->x ? p->x - q->x : p->y - q->y;
}

static bool lay_out_window(grass_field *field, const wold_grass_desc *desc)
{
    const int32_t reach = (int32_t)ceil(desc->far_m / tile_side_m(desc));
    const int32_t side = 2 * reach + 1;
    field->side = (uint32_t)side;
    field->tile_m = tile_side_m(desc);
    field->slots.count = field->order.count = 0;
    if (!array_resize(&field->slots, field->side * field->side) ||
        !array_resize(&field->order, field->slots.count) ||
        !gpu_table_reserve(&field->tiles, field->slots.count))
        return false;
    for (int32_t i = 0; i < side * side; i++)
        *(ivec2 *)array_at(&field->order, (uint32_t)i) =
            (ivec2){i % side - reach, i / side - reach};
    qsort(field->order.items, field->order.count, sizeof(ivec2), nearest_first);
    return true;
}

void grass_forget(grass_field *field, const wold_heightfield_info *info, const vertex_set *touched)
{
    const double half_m[2] = {field->tile_m / 2, field->tile_m / 2};
    for (uint32_t i = 0; !vertex_set_is_empty(touched) && i < field->slots.count; i++) {
        tile_slot *slot = array_at(&field->slots, i);
        const double center_m[2] = {((double)slot->column + 0.5) * field->tile_m,
                                    ((double)slot->row + 0.5) * field->tile_m};
        /* A cell of its level, and one more for the normals. */
        if (vertex_set_meets(touched, grid_box_about(info, center_m, half_m, 2 << slot->level)))
            slot->used = false;
    }
}

/* The finest that is loaded all over the tile; or -1 if that is out of range, or off the grid. */
static int level_under(const shot *s, vec2 corner_m, float tile_m)
{
    const GroundGrid *grid = &s->view.ground;
    const vec3 from_m = s->view.vantage_m;
    const vec2 low = {(corner_m.x - grid->origin_m.x) / grid->cell_m.x,
                      (corner_m.y - grid->origin_m.z) / grid->cell_m.y};
    const vec2 high = {low.x + tile_m / grid->cell_m.x, low.y + tile_m / grid->cell_m.y};
    const dvec3 nearest_m = {
        clamp_double(from_m.x, corner_m.x, corner_m.x + tile_m) - from_m.x,
        fmax(s->eye_m.y + from_m.y - terrain_info(&s->scene->terrain)->high_m, 0),
        clamp_double(from_m.z, corner_m.y, corner_m.y + tile_m) - from_m.z};
    if (dvec3_length(nearest_m) >= s->view.grass.far_m || high.x < (float)-grid->origin.x ||
        high.y < (float)-grid->origin.y || low.x > (float)(grid->last.x - grid->origin.x) ||
        low.y > (float)(grid->last.y - grid->origin.y))
        return -1;
    const float farthest = hypotf(fmaxf(grid->focus.x - low.x, high.x - grid->focus.x),
                                  fmaxf(grid->focus.y - low.y, high.y - grid->focus.y));
    int level = 0;
    while (level + 1 < grid->level_count && farthest >= grid->levels[level].resident)
        level++;
    return level;
}

static uint32_t wrapped(int64_t index, uint32_t side)
{
    return (uint32_t)((index % side + side) % side);
}

/* Returns whether any is fresh. A tile is placed again once finer ground has come. */
static bool list_tiles(grass_field *field, const shot *s)
{
    const wold_grass_desc *desc = &s->scene->meadow.grass;
    const double tile_m = tile_side_m(desc);
    const dvec3 site_m =
        dvec3_subtract(s->eye_m, dvec3_of(terrain_info(&s->scene->terrain)->center_m));
    const dvec3 middle_m = dvec3_add(site_m, dvec3_of_vec3(s->view.vantage_m));
    bool any_fresh = false;
    for (uint32_t i = 0; i < field->order.count; i++) {
        const ivec2 *offset = array_at(&field->order, i);
        const int64_t column = (int64_t)floor(middle_m.x / tile_m) + offset->x;
        const int64_t row = (int64_t)floor(middle_m.z / tile_m) + offset->y;
        const vec2 corner_m = {(float)((double)column * tile_m - site_m.x),
                               (float)((double)row * tile_m - site_m.z)};
        const int level = level_under(s, corner_m, (float)tile_m);
        if (level < 0)
            continue;
        const uint32_t index =
            wrapped(row, field->side) * field->side + wrapped(column, field->side);
        tile_slot *slot = array_at(&field->slots, index);
        const bool fresh =
            !slot->used || slot->column != column || slot->row != row || level < slot->level;
        if (fresh)
            *slot = (tile_slot){column, row, level, true};
        any_fresh |= fresh;
        *(GrassTile *)gpu_table_edit(&field->tiles, field->tile_count++) =
            (GrassTile){corner_m, hash_words(desc->seed, (uint32_t)column, (uint32_t)row), index,
                        slot->level, fresh};
    }
    return any_fresh;
}

static vec4 ball_of(const shot *s, const wold_bender *bender)
{
    return vec4_of(dvec3_subtract(dvec3_of(bender->center_m), s->eye_m), bender->radius_m);
}

static wold_result upload_benders(grass_field *field, const shot *s)
{
    const bender_list *now = &s->scene->meadow.benders;
    const bender_list *before = &s->scene->meadow.benders_before;
    if (!gpu_table_reserve(&field->benders, 2 * now->count))
        return report_no_memory(&s->scene->renderer->log);
    for (uint32_t i = 0; i < now->count; i++) {
        *(vec4 *)gpu_table_edit(&field->benders, 2 * i) = ball_of(s, &now->at[i]);
        *(vec4 *)gpu_table_edit(&field->benders, 2 * i + 1) =
            ball_of(s, i < before->count ? &before->at[i] : &now->at[i]);
    }
    return gpu_table_upload(&s->scene->renderer->gpu, &field->benders);
}

static graph_resource *clumps_of(const grass_field *field, const shot *s)
{
    return graph_buffer(s->graph, "grass.clumps", sizeof(Clump) * TILE_CLUMPS * field->slots.count);
}

static graph_resource *counts_of(const grass_field *field, const shot *s)
{
    return graph_buffer(s->graph, "grass.clump_counts", sizeof(uint32_t) * field->slots.count);
}

static GrassArgs args_for(const grass_field *field, const shot *s)
{
    const wold_grass_desc *desc = &s->scene->meadow.grass;
    return (GrassArgs){.tiles = field->tiles.buffer.address,
                       .benders = field->benders.buffer.address,
                       .heights_m = {desc->height_m[0], desc->height_m[1]},
                       .widths_m = {desc->width_m[0], desc->width_m[1]},
                       .tile_m = (float)tile_side_m(desc),
                       .sway = desc->sway,
                       .lean = desc->lean,
                       .blades = desc->blades,
                       .bender_count = s->scene->meadow.benders.count};
}

wold_result grass_update(grass_field *field, const shot *s, uint64_t epoch)
{
    const wold_scene *scene = s->scene;
    const bool was_drawn =
        field->tile_count > 0; /* otherwise the graph may have let its clumps go */
    field->tile_count = 0;
    if (!scene->terrain.field || scene->meadow.grass.clumps_per_m2 == 0)
        return WOLD_OK;
    const uint64_t version = epoch + scene->terrain.generation + scene->meadow.grass_version;
    if ((field->version != version || !was_drawn) && !lay_out_window(field, &scene->meadow.grass))
        return report_no_memory(&scene->renderer->log);
    field->version = version;
    const bool any_fresh = list_tiles(field, s);
    TRY(gpu_table_upload(&scene->renderer->gpu, &field->tiles));
    TRY(upload_benders(field, s));
    if (!any_fresh)
        return WOLD_OK;
    graph_pass *pass =
        graph_compute(s->graph, "grass.place", &shader_grass_place_comp, field->tile_count, 1);
    GrassArgs *args = &GRAPH_ARGS(pass, GrassArgs);
    *args = args_for(field, s);
    args->clumps = graph_write(pass, clumps_of(field, s));
    args->clump_counts = graph_write(pass, counts_of(field, s));
    return WOLD_OK;
}

void grass_draw(const grass_field *field, const shot *s, const horizon *hills, prepass *images,
                bool motion)
{
    if (!field->tile_count)
        return;
    const uint32_t slots = field->slots.count;
    graph_resource *seen_in = horizon_history(s, hills, "grass.seen_in", slots);
    graph_resource *tufts =
        graph_buffer(s->graph, "grass.tufts", sizeof(Tuft) * TILE_CLUMPS * slots);
    graph_resource *commands =
        graph_buffer(s->graph, "grass.commands", (1 + slots) * sizeof(DrawCommand));
    graph_pass *pass = graph_compute_variant(s->graph, "grass.cull", &shader_grass_cull_comp,
                                             hills->variant, (uvec3){field->tile_count, 1, 1});
    GrassArgs *args = &GRAPH_ARGS(pass, GrassArgs);
    *args = args_for(field, s);
    args->clumps = graph_read(pass, clumps_of(field, s));
    args->clump_counts = graph_read(pass, counts_of(field, s));
    args->tufts = graph_write(pass, tufts);
    args->commands = graph_write(pass, commands);
    args->counts = graph_write(pass, land_counts(s));
    args->horizon = horizon_for(pass, hills, seen_in);

    const bool moves =
        images->motion ||
        (motion && (s->prepared || meadow_wind_has_moved(s->scene) || args->bender_count));
    pass = land_pass(s, "grass.draw", images, moves);
    args = &GRAPH_ARGS(pass, GrassArgs);
    *args = args_for(field, s);
    args->tufts = graph_read(pass, tufts);
    graph_draw_desc draw = land_draw(s, &shader_grass_clump_vert, &shader_grass_blades_frag,
                                     commands, field->tile_count);
    draw.pipeline.variant = moves;
    graph_draw(pass, &draw);
}
