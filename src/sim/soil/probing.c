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

static void add_wall(const soil_touch *touch, const soil_batch *cells, const soil_undersides *under,
                     int k)
{
    const soil_shape *shape = &touch->shape;
    array *walls = &touch->site.soil->walls;
    for (uint32_t axis = 0; axis < (shape->round ? 1U : 2U); axis++) {
        const float beyond_m = fabsf(under->place_m[axis][k]) - shape->half_m[axis];
        const float length_m = (CELL_M - fabsf(beyond_m - 1.5F * CELL_M)) *
                               soil_overlap(under->place_m[1 - axis][k], shape->half_m[1 - axis]);
        if (length_m > 0) {
            const float depth_m = cells->base_m[k] - under->y_m[k];
            ((soil_wall *)walls->items)[walls->count++] =
                (soil_wall){depth_m + cells->height_m[k], depth_m + cells->level_m[k], length_m,
                            2 * axis + (under->place_m[axis][k] > 0)};
            return;
        }
    }
}

/* Moves the cells that are in the way to the soil's lists, which have room for them. */
static void sift(soil_touch *touch, const soil_batch *cells, float least_overlap_m, uint32_t *count)
{
    soil_undersides under;
    soil_find_undersides(&touch->shape, cells->u_m, cells->v_m, &under);
    for (int k = 0; k < cells->count; k++) {
        const float depth_m = cells->base_m[k] - under.y_m[k];
        if (!(depth_m + cells->height_m[k] > least_overlap_m))
            continue;
        if (under.cover[k] < SOIL_LEAST_COVER) {
            add_wall(touch, cells, &under, k);
            continue;
        }
        soil_probes *probes =
            &((soil_group *)touch->site.soil->probes.items)[*count / SOIL_LANES].probes;
        const uint32_t lane = (*count)++ % SOIL_LANES;
        probes->u_m[lane] = cells->u_m[k];
        probes->v_m[lane] = cells->v_m[k];
        probes->y_m[lane] = under.y_m[k];
        probes->overlap_m[lane] = cells->height_m[k];
        probes->sinkage_m[lane] = cells->level_m[k];
        probes->crush_m[lane] = depth_m;
        probes->slope_v[lane] = touch->shape.round ? under.slope_v[k] : touch->slope[1];
        probes->cover[lane] = under.cover[k];
    }
}

/* Returns the number of probes. Until finish_group(), their three depths hold the cell's height,
 * its level, and the base above the underside. */
static uint32_t gather(soil_touch *touch, soil_rectangle area, float least_overlap_m)
{
    soil_batch cells = {0};
    uint32_t count = 0;
    for (soil_walk walk = soil_walk_begin(&touch->site, touch->shape.frame, area);
         soil_walk_next(&walk, &cells);)
        sift(touch, &cells, least_overlap_m, &count);
    return count;
}

/* A wheel that rolls bears on its front alone, as Bekker has it. The cell where that ends bears
 * in part, and those that this step has rolled over are no longer there. */
static void finish_group(const soil_touch *touch, soil_probes *restrict probes)
{
    const float lead = touch->shape.round ? touch->memory->lean[1] : 0;
    const float per_m = copysignf(1 / CELL_M, lead);
    const float tangent_v_m = touch->tangent_v_m;
    const float swept = fabsf(touch->travel_m[2]) / CELL_M;
    const float bottom_m = touch->place.material.depth_m;
    const float y_m = touch->shape.y_m;
    for (int k = 0; k < SOIL_LANES; k++) {
        const float depth_m = probes->crush_m[k];
        const float cover = probes->cover[k];
        probes->overlap_m[k] =
            depth_m + soil_covered_top_m(probes->overlap_m[k], probes->sinkage_m[k], cover);
        probes->sinkage_m[k] += depth_m;
        probes->crush_m[k] = soil_min(depth_m - bottom_m, probes->overlap_m[k]);
        probes->y_m[k] -= y_m;
        const float back = per_m * (tangent_v_m - probes->v_m[k]);
        const float behind = fabsf(lead) * soil_saturate(0.5F + back);
        probes->front_m2[k] = cover * CELL_M2 * (1 - behind);
        probes->rear_m2[k] = cover * CELL_M2 * behind * soil_saturate(back - swept);
    }
}

/* The last group's spare lanes get a cell that nothing reaches. */
static void pad(soil_probes *probes, uint32_t used)
{
    for (uint32_t k = used; k < SOIL_LANES; k++) {
        probes->u_m[k] = probes->v_m[k] = probes->y_m[k] = probes->slope_v[k] = 0;
        probes->overlap_m[k] = probes->sinkage_m[k] = 0;
        probes->crush_m[k] = -1e12F;
        probes->cover[k] = 1;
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
    soil->probes.count = soil->walls.count = 0;
    touch->clear_m = -INFINITY;
    soil_rectangle area = outline_of(&touch->shape, 2.5F * CELL_M);
    const bool loaded = touch->contact->load_n > 0;
    if (!loaded && !narrow(touch, &area))
        return;
    const uint32_t most = soil_most_cells(&area);
    if (!array_reserve(&soil->probes, most / SOIL_LANES + 1) ||
        !array_reserve(&soil->walls, most)) {
        soil->starved = true;
        return;
    }
    const uint32_t count = gather(touch, area, loaded ? -INFINITY : 0);
    soil->probes.count = divide_up(count, SOIL_LANES);
    for (uint32_t i = 0; i < soil->probes.count; i++) {
        soil_probes *probes = &((soil_group *)soil->probes.items)[i].probes;
        pad(probes, count - i * SOIL_LANES);
        finish_group(touch, probes);
        for (int k = 0; k < SOIL_LANES; k++)
            touch->clear_m = soil_max(touch->clear_m, probes->overlap_m[k]);
    }
}
