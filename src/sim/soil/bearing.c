/* Bekker's pressure over the contact patch, and the soil that stands against its sides. */
#include "sim/soil/touch.h"

#define HARD_PA_PER_M 5e7F
#define DEEPEST_M 5.0F /* that a load is looked for */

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

/* The lists are sized ahead, so this needs no check. */
static void *append(array *list)
{
    return array_at(list, list->count++);
}

static void add_walls(soil_touch *touch, const soil_spot *spot, const soil_underside *under)
{
    const soil_shape *shape = &touch->shape;
    for (uint32_t axis = 0; axis < (shape->round ? 1U : 2U); axis++) {
        const float beyond_m = fabsf(under->place_m[axis]) - shape->half_m[axis];
        const float length_m = (CELL_M - fabsf(beyond_m - 1.5F * CELL_M)) *
                               soil_overlap(under->place_m[1 - axis], shape->half_m[1 - axis]);
        if (length_m > 0) {
            const float sinkage_m = spot->base_m + (float)spot->cell.level * UNIT_M - under->y_m;
            *(soil_wall *)append(&touch->site.soil->walls) =
                (soil_wall){soil_spot_y(spot) - under->y_m, sinkage_m, length_m,
                            2 * axis + (under->place_m[axis] > 0)};
            return;
        }
    }
}

/* A wheel that rolls bears on its front alone, as Bekker has it. The cell where that ends bears
 * in part, and those that this step has rolled over are no longer there. */
static void find_wake(const soil_touch *touch, soil_probe *probe)
{
    const float lead = touch->memory->lean[1];
    const float back_m = copysignf(1, lead) * (touch->tangent_v_m - probe->v_m);
    probe->behind = fabsf(lead) * soil_saturate(0.5F + back_m / CELL_M);
    probe->unswept = soil_saturate((back_m - fabsf(touch->travel_m[2])) / CELL_M);
}

static void gather(soil_touch *touch, soil_rectangle area, float least_overlap_m)
{
    const soil_shape *shape = &touch->shape;
    for (soil_walk at = soil_walk_begin(&touch->site, shape->frame, area); soil_walk_next(&at);) {
        const soil_spot spot = soil_site_get(&touch->site, at.i, at.j);
        const soil_underside under = soil_underside_at(shape, at.u_m, at.v_m);
        if (!(soil_spot_y(&spot) - under.y_m > least_overlap_m))
            continue;
        const float cover = soil_cover(shape, &under);
        if (cover < SOIL_LEAST_COVER) {
            add_walls(touch, &spot, &under);
            continue;
        }
        const float depth_m = spot.base_m - under.y_m;
        soil_probe *probe = append(&touch->site.soil->probes);
        *probe = (soil_probe){.u_m = at.u_m,
                              .v_m = at.v_m,
                              .y_m = under.y_m - shape->y_m,
                              .overlap_m = depth_m + soil_covered_top_m(&spot.cell, cover),
                              .sinkage_m = depth_m + (float)spot.cell.level * UNIT_M,
                              .area_m2 = cover * CELL_M2,
                              .slope_v = under.slope_v};
        probe->crush_m = soil_min(depth_m - touch->place.material.depth_m, probe->overlap_m);
        if (shape->round)
            find_wake(touch, probe);
    }
}

static void find_probes(soil_touch *touch)
{
    wold_soil *soil = touch->site.soil;
    soil->probes.count = soil->walls.count = 0;
    soil_rectangle area = outline_of(&touch->shape, 2.5F * CELL_M);
    const bool loaded = touch->contact->load_n > 0;
    if (!loaded) {
        /* The margin is for the tilted tread that a wall is measured from. */
        const float overlap_m =
            bound_overlap(touch, &area) + 3 * CELL_M * fabsf(touch->shape.slope[0]) + 0.001F;
        if (!(overlap_m > 0))
            return;
        if (touch->shape.round) {
            const float rise_m = overlap_m * touch->shape.axle[0];
            area.v_m[1] = soil_min(area.v_m[1], sqrtf(2 * touch->shape.half_m[1] * rise_m));
            area.v_m[0] = -area.v_m[1];
        }
    }
    const uint32_t most =
        (uint32_t)((2 * area.u_m[1] / CELL_M + 2) * (2 * area.v_m[1] / CELL_M + 2));
    if (array_reserve(&soil->probes, most) && array_reserve(&soil->walls, most))
        gather(touch, area, loaded ? -INFINITY : 0);
    else
        soil->starved = true;
}

typedef struct support {
    float pressure_pa;
    float rate_pa_per_m;    /* as it sinks on */
    float elastic_pa_per_m; /* as it rises */
    float share;            /* of the cell that is engaged */
} support;

/* Soil is elastic up to the pressure that Bekker gives for its sinkage, and yields there. */
static support support_of(const soil_touch *touch, const soil_probe *probe, float lift_m)
{
    const float sinkage_m = soil_max(probe->sinkage_m - lift_m, 1e-6F);
    const float yield_pa = soil_pressure_pa(touch, sinkage_m);
    const float rebound_m = soil_rebound_m(touch, yield_pa);
    const float strain = (probe->overlap_m - lift_m) / rebound_m;
    const float front = 1 - probe->behind;
    const float rear = strain > 1 ? probe->behind * probe->unswept : 0;
    support found = {.share = front * soil_min(strain, 1) + rear * soil_min(strain - 1, 1),
                     .elastic_pa_per_m = (front + rear) * yield_pa / rebound_m};
    const float full_pa =
        soil_max(yield_pa + touch->viscous_pa_per_m * (touch->sinking_m - lift_m), 0);
    const float engaging = strain < 1 ? front : strain < 2 ? rear : 0;
    found.pressure_pa = found.share * full_pa;
    found.rate_pa_per_m =
        found.share * (touch->place.material.n * yield_pa / sinkage_m + touch->viscous_pa_per_m) +
        engaging * full_pa / rebound_m;
    if (probe->crush_m > lift_m) {
        const float hard_pa_per_m = (front + probe->behind * probe->unswept) *
                                    soil_min(HARD_PA_PER_M, touch->springy_pa_per_m);
        found.pressure_pa += hard_pa_per_m * (probe->crush_m - lift_m);
        found.rate_pa_per_m += hard_pa_per_m;
        found.elastic_pa_per_m += hard_pa_per_m;
    }
    return found;
}

static float force_at(const soil_touch *touch, float lift_m, float *rate_n_per_m)
{
    const array *probes = &touch->site.soil->probes;
    float force_n = 0;
    *rate_n_per_m = 0;
    for (uint32_t i = 0; i < probes->count; i++) {
        const soil_probe *probe = (const soil_probe *)probes->items + i;
        if (probe->overlap_m <= lift_m)
            continue;
        const support found = support_of(touch, probe, lift_m);
        force_n += found.pressure_pa * probe->area_m2;
        *rate_n_per_m += found.rate_pa_per_m * probe->area_m2;
    }
    return force_n;
}

/* The lift between two bounds at which the soil bears load_n + spring_n_per_m * lift. Newton's
 * method, with bisection wherever that leaves the bounds or stalls. */
static float balance(const soil_touch *touch, float load_n, float spring_n_per_m, float low_m,
                     float high_m, float guess_m)
{
    float lift_m = soil_clamp(guess_m, low_m, high_m);
    float last_step_m = INFINITY;
    for (int i = 0; i < 60 && high_m - low_m > 1e-7F; i++) {
        float rate_n_per_m = 0;
        const float force_n = force_at(touch, lift_m, &rate_n_per_m);
        const float excess_n = force_n - load_n - spring_n_per_m * lift_m;
        if (fabsf(excess_n) <= 2e-4F * force_n)
            break;
        *(excess_n > 0 ? &low_m : &high_m) = lift_m;
        float next_m = lift_m + excess_n / (rate_n_per_m + spring_n_per_m);
        if (!(next_m > low_m && next_m < high_m) ||
            (i > 3 && fabsf(next_m - lift_m) > last_step_m / 2))
            next_m = (low_m + high_m) / 2;
        last_step_m = fabsf(next_m - lift_m);
        if (last_step_m == 0)
            break;
        lift_m = next_m;
    }
    return lift_m;
}

static float find_lift(const soil_touch *touch)
{
    const array *probes = &touch->site.soil->probes;
    const wold_contact_desc *contact = touch->contact;
    float clear_m = -INFINITY;
    for (uint32_t i = 0; i < probes->count; i++)
        clear_m = soil_max(clear_m, ((const soil_probe *)probes->items)[i].overlap_m);
    if (contact->load_n > 0) {
        const float guess_m =
            touch->base_m + touch->shape.drop_m - touch->shape.y_m - touch->memory->sinkage_m;
        return probes->count ? balance(touch, contact->load_n, 0, clear_m - DEEPEST_M, clear_m,
                                       soil_min(guess_m, clear_m - SOIL_REBOUND_M))
                             : 0;
    }
    /* Its spring and damper, by a backward Euler step. */
    const float damper_n_per_m = contact->damping_n_s_per_m / touch->step_s;
    const float spring_n_per_m = contact->stiffness_n_per_m + damper_n_per_m;
    const float give_m = touch->memory->give_m > 1e-9F ? touch->memory->give_m : 0;
    const float slack_m = damper_n_per_m * give_m / spring_n_per_m;
    if (clear_m <= slack_m)
        return slack_m;
    return balance(touch, -damper_n_per_m * give_m, spring_n_per_m, slack_m, clear_m, give_m);
}

/* Rankine's passive pressure on a wall, for each metre of it. */
static float passive_n_per_m(const soil_touch *touch, float root_of_ratio, float height_m)
{
    return height_m * root_of_ratio *
           (SOIL_WEIGHT_N_PER_M3 / 2 * height_m * root_of_ratio +
            2000 * touch->place.material.cohesion_kpa);
}

/* The work of pressing a wall down, which a wheel's tread does by its slope. */
static float compaction_n_per_m(const soil_touch *touch, float sinkage_m, float height_m)
{
    const float before_m = soil_max(sinkage_m - height_m, 0);
    return (sinkage_m * soil_pressure_pa(touch, sinkage_m) -
            before_m * soil_pressure_pa(touch, before_m)) /
           (touch->place.material.n + 1);
}

/* `engaged_m2` is the part of a wheel's tread that bears, seen from behind and from ahead. */
static void sum_walls(soil_touch *touch, const float engaged_m2[2])
{
    const float root_of_ratio = tanf((float)radians(45 + touch->place.material.friction_deg / 2));
    const array *walls = &touch->site.soil->walls;
    for (uint32_t i = 0; i < walls->count; i++) {
        const soil_wall *wall = (const soil_wall *)walls->items + i;
        const float sinkage_m = wall->sinkage_m - touch->lift_m;
        float height_m = wall->height_m - touch->lift_m;
        if (height_m > 0 && !touch->shape.round)
            height_m -= soil_rebound_m(touch, soil_pressure_pa(touch, soil_max(sinkage_m, 0)));
        if (height_m <= 0)
            continue;
        float force_n_per_m = passive_n_per_m(touch, root_of_ratio, height_m);
        if (!touch->shape.round)
            force_n_per_m += compaction_n_per_m(touch, sinkage_m, height_m);
        touch->wall_n[wall->side] += wall->length_m * force_n_per_m;
    }
    const float width_m = 2 * touch->shape.half_m[0];
    for (int side = 0; side < 2 && touch->shape.round; side++)
        touch->wall_n[2 + side] =
            width_m *
            passive_n_per_m(touch, root_of_ratio, soil_max(engaged_m2[side], 0) / width_m);
}

static void widen(float ends_m[2], float place_m)
{
    ends_m[0] = soil_min(ends_m[0], place_m);
    ends_m[1] = soil_max(ends_m[1], place_m);
}

void soil_bear(soil_touch *touch)
{
    find_probes(touch);
    touch->lift_m = find_lift(touch);
    touch->patch = (soil_rectangle){{INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    const array *probes = &touch->site.soil->probes;
    float engaged_m2[2] = {0, 0};
    dvec3 moment = {0, 0, 0};
    for (uint32_t i = 0; i < probes->count; i++) {
        const soil_probe *probe = (const soil_probe *)probes->items + i;
        if (probe->overlap_m <= touch->lift_m)
            continue;
        widen(touch->patch.u_m, probe->u_m);
        widen(touch->patch.v_m, probe->v_m);
        const support found = support_of(touch, probe, touch->lift_m);
        const dvec3 arm_m = {probe->u_m, probe->y_m, probe->v_m};
        const dvec3 force_n = dvec3_scale((dvec3){-touch->shape.slope[0], 1, -probe->slope_v},
                                          found.pressure_pa * probe->area_m2);
        touch->pressure_n = dvec3_add(touch->pressure_n, force_n);
        touch->pressure_n_m = dvec3_add(touch->pressure_n_m, dvec3_cross(force_n, arm_m));
        moment = dvec3_add(moment, dvec3_scale(arm_m, force_n.y));
        touch->area_m2 += found.share * probe->area_m2;
        touch->stiffness_n_per_m += found.elastic_pa_per_m * probe->area_m2;
        const float steeper = probe->slope_v - touch->slope[1];
        engaged_m2[steeper > 0] += found.share * probe->area_m2 * fabsf(steeper);
    }
    if (touch->pressure_n.y > 0)
        touch->point_m = dvec3_scale(moment, 1 / touch->pressure_n.y);
    sum_walls(touch, engaged_m2);
}
