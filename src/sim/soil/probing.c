/* Finds the cells that a contact may touch, and how far each is in its way. */
#include "sim/soil/touch.h"

static soil_rectangle outline_of(const soil_shape *shape, float margin_m)
{
    const float u_m = shape->reach_m[0] + margin_m;
    const float v_m = shape->reach_m[1] + (shape->round ? CELL_M / 2 : margin_m);
    return (soil_rectangle){{-u_m, u_m}, {-v_m, v_m}};
}

/* No less than the most by which the ground is above the shape's lowest plane. */
static float bound_overlap(const soil_touch *touch, const soil_rectangle *area)
{
    const soil_shape *shape = &touch->shape;
    float bounds_m[4];
    soil_rectangle_bounds(&shape->frame, area, bounds_m);
    int tiles[4];
    for (int i = 0; i < 4; i++)
        tiles[i] = (int)soil_clamp(bounds_m[i] / (float)TILE_M, 0, (float)touch->site.tiles - 1);
    float slope[2] = {0, 0};
    if (!shape->round)
        soil_frame_turn(&shape->frame, shape->slope[0], shape->slope[1], slope);
    const float low_m = shape->y_m - (shape->round ? shape->drop_m : 0) -
                        (fabsf(slope[0]) + fabsf(slope[1])) * (float)TILE_M / 2;
    float overlap_m = -INFINITY;
    for (int row = tiles[2]; row <= tiles[3]; row++)
        for (int column = tiles[0]; column <= tiles[1]; column++) {
            const soil_slot *slot =
                soil_site_slot(&touch->site, column * TILE_SIDE, row * TILE_SIDE);
            const float top_m = slot->base_y_m + slot->base->top_m +
                                (slot->tile ? (float)slot->tile->top * UNIT_M : 0);
            const float y_m =
                low_m + slope[0] * (((float)column + 0.5F) * (float)TILE_M - shape->frame.x_m) +
                slope[1] * (((float)row + 0.5F) * (float)TILE_M - shape->frame.z_m);
            overlap_m = soil_max(top_m - y_m, overlap_m);
        }
    return overlap_m;
}

static void add_wall(soil_touch *touch, const soil_batch *cells, const soil_undersides *under,
                     int k)
{
    const soil_shape *shape = &touch->shape;
    for (uint32_t axis = 0; axis < (shape->round ? 1U : 2U); axis++) {
        const float beyond_m = fabsf(under->place_m[axis][k]) - shape->half_m[axis];
        const float length_m = (CELL_M - fabsf(beyond_m - 1.5F * CELL_M)) *
                               soil_overlap(under->place_m[1 - axis][k], shape->half_m[1 - axis]);
        if (length_m > 0) {
            const float depth_m = cells->base_m[k] - under->y_m[k];
            soil_walls *walls =
                (soil_walls *)touch->site.soil->walls.items + touch->wall_count / SOIL_LANES;
            const uint32_t lane = touch->wall_count++ % SOIL_LANES;
            walls->height_m[lane] = depth_m + cells->height_m[k];
            walls->sinkage_m[lane] = depth_m + cells->level_m[k];
            walls->length_m[lane] = length_m;
            walls->side[lane] = 2 * axis + (under->place_m[axis][k] > 0);
            return;
        }
    }
}

#define UNREACHED_M (-1e12F) /* the depth of a lane that holds no cell */
#define NEARLY_FULL 11       /* lanes, for which a batch is kept as it is */

/* What is found on a walk. Until finish_group(), the three depths of a probe hold the cell's
 * height, its level, and the base above the underside. */
typedef struct sieve {
    float least_overlap_m;
    soil_probes *open; /* the group that gathers the cells of thinner batches */
    int used;          /* of its lanes */
} sieve;

/* The soil's list has room for it. */
static soil_probes *add_group(const soil_touch *touch)
{
    array *groups = &touch->site.soil->probes;
    return &((soil_group *)groups->items)[groups->count++].probes;
}

static inline void set_probe(soil_probes *restrict probes, int lane,
                             const soil_batch *restrict cells,
                             const soil_undersides *restrict under, int k, bool bears)
{
    const float depth_m = cells->base_m[k] - under->y_m[k];
    const float cover = under->cover[k];
    probes->u_m[lane] = cells->u_m[k];
    probes->v_m[lane] = cells->v_m[k];
    probes->y_m[lane] = under->y_m[k];
    probes->overlap_m[lane] = cells->height_m[k];
    probes->sinkage_m[lane] = cells->level_m[k];
    probes->crush_m[lane] = bears ? depth_m : UNREACHED_M;
    probes->slope_v[lane] = under->slope_v[k];
    probes->cover[lane] = bears ? cover : 1;
}

/* Moves the cells that are in the way to the soil's lists. */
static void sift(soil_touch *touch, const soil_batch *cells, sieve *found)
{
    soil_undersides under;
    soil_find_undersides(&touch->shape, cells->u_m, cells->v_m, &under);
    int32_t bears[SOIL_LANES];
    int32_t stands[SOIL_LANES];
    int32_t bearing = 0;
    int32_t standing = 0;
    for (int k = 0; k < SOIL_LANES; k++) {
        const int32_t in_way =
            (cells->base_m[k] - under.y_m[k] + cells->height_m[k] > found->least_overlap_m) &
            (k < cells->count);
        bears[k] = in_way & (under.cover[k] >= SOIL_LEAST_COVER);
        stands[k] = in_way - bears[k];
        bearing += bears[k];
        standing += stands[k];
    }
    for (int k = 0; standing > 0; standing -= stands[k++])
        if (stands[k])
            add_wall(touch, cells, &under, k);
    if (bearing >= NEARLY_FULL) {
        soil_probes *probes = add_group(touch);
        for (int k = 0; k < SOIL_LANES; k++)
            set_probe(probes, k, cells, &under, k, bears[k]);
        return;
    }
    for (int k = 0; bearing > 0; bearing -= bears[k++]) {
        if (!bears[k])
            continue;
        if (found->used == SOIL_LANES) {
            found->open = add_group(touch);
            found->used = 0;
        }
        set_probe(found->open, found->used++, cells, &under, k, true);
    }
}

SOIL_WIDE static void gather(soil_touch *touch, soil_rectangle area, float least_overlap_m)
{
    soil_batch cells = {0};
    sieve found = {least_overlap_m, NULL, SOIL_LANES};
    for (soil_walk walk = soil_walk_begin(&touch->site, touch->shape.frame, area);
         soil_walk_next(&walk, &cells);)
        sift(touch, &cells, &found);
    for (int k = found.used; k < SOIL_LANES; k++) {
        soil_probes *spare = found.open;
        spare->u_m[k] = spare->v_m[k] = spare->y_m[k] = spare->slope_v[k] = 0;
        spare->overlap_m[k] = spare->sinkage_m[k] = 0;
        spare->crush_m[k] = UNREACHED_M;
        spare->cover[k] = 1;
    }
    for (uint32_t k = touch->wall_count % SOIL_LANES; k % SOIL_LANES; k++) {
        soil_walls *spare =
            (soil_walls *)touch->site.soil->walls.items + touch->wall_count / SOIL_LANES;
        spare->height_m[k] = spare->sinkage_m[k] = spare->length_m[k] = 0;
        spare->side[k] = 0;
    }
}

/* A wheel that rolls bears on its front alone, as Bekker has it. The cell where that ends bears
 * in part, and those that this step has rolled over are no longer there. */
SOIL_WIDE static void finish_group(const soil_touch *touch, soil_probes *restrict probes)
{
    const float lead = touch->shape.round ? touch->memory->lean[1] : 0;
    const float per_m = copysignf(1 / CELL_M, lead);
    const float tangent_v_m = touch->tangent_v_m;
    const float swept = fabsf(touch->travel_m[2]) / CELL_M;
    const float bottom_m = touch->place.material.depth_m;
    const float y_m = touch->shape.y_m;
    const float face_slope_v = touch->shape.round ? 0 : touch->slope[1];
    for (int k = 0; k < SOIL_LANES; k++) {
        const float depth_m = probes->crush_m[k];
        const float cover = probes->cover[k];
        probes->overlap_m[k] =
            depth_m + soil_covered_top_m(probes->overlap_m[k], probes->sinkage_m[k], cover);
        probes->sinkage_m[k] += depth_m;
        probes->crush_m[k] = soil_min(depth_m - bottom_m, probes->overlap_m[k]);
        probes->y_m[k] -= y_m;
        probes->slope_v[k] += face_slope_v;
        const float back = per_m * (tangent_v_m - probes->v_m[k]);
        const float behind = fabsf(lead) * soil_saturate(0.5F + back);
        probes->front_m2[k] = cover * CELL_M2 * (1 - behind);
        probes->rear_m2[k] = cover * CELL_M2 * behind * soil_saturate(back - swept);
    }
}

/* Narrows the area to where the ground may be high enough. False if it is nowhere. */
static bool narrow(const soil_touch *touch, soil_rectangle *area)
{
    const soil_shape *shape = &touch->shape;
    /* The margin is for the tilted tread that a wall is measured from. */
    const float overlap_m =
        bound_overlap(touch, area) + 3 * CELL_M * fabsf(shape->slope[0]) + 0.001F;
    if (overlap_m > 0 && shape->round) {
        area->v_m[1] =
            soil_min(area->v_m[1], sqrtf(2 * shape->half_m[1] * overlap_m / shape->axle[0]));
        area->v_m[0] = -area->v_m[1];
    }
    return overlap_m > 0;
}

void soil_probe(soil_touch *touch)
{
    wold_soil *soil = touch->site.soil;
    soil->probes.count = 0;
    touch->clear_m = -INFINITY;
    soil_rectangle area = outline_of(&touch->shape, 2.5F * CELL_M);
    const bool loaded = touch->contact->load_n > 0;
    if (!loaded && !narrow(touch, &area))
        return;
    const uint32_t most = soil_most_cells(&area);
    if (!array_reserve(&soil->probes, most / SOIL_LANES + 2) ||
        !array_reserve(&soil->walls, most / SOIL_LANES + 1)) {
        soil->starved = true;
        return;
    }
    gather(touch, area, loaded ? -INFINITY : 0);
    float clear_m[SOIL_LANES];
    for (int k = 0; k < SOIL_LANES; k++)
        clear_m[k] = -INFINITY;
    for (uint32_t i = 0; i < soil->probes.count; i++) {
        soil_probes *probes = &((soil_group *)soil->probes.items)[i].probes;
        finish_group(touch, probes);
        for (int k = 0; k < SOIL_LANES; k++)
            clear_m[k] = soil_max(clear_m[k], probes->overlap_m[k]);
    }
    for (int k = 0; k < SOIL_LANES; k++)
        touch->clear_m = soil_max(touch->clear_m, clear_m[k]);
}
