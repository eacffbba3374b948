/* Where displaced soil goes: into berms beside a wheel and around a box, and behind a wheel that
 * spins. All of it is laid down, but for the share that compaction takes. */
#include "sim/soil/touch.h"

#define GAP_M (0.6F * CELL_M) /* between the outline and a berm's foot */
#define LEAST_M3 2e-5F        /* less is kept for later */
#define THINNEST_M2 1e-4F     /* the section of a berm 20 cm wide and 0.5 mm high */
/* Soil gathers for no more than this before it is laid. */
#define LONGEST_M 0.3F
#define LONGEST_S 0.049F

typedef enum heap_kind {
    HEAP_BERM, /* beside the core */
    HEAP_RING, /* around it */
    HEAP_MOUND /* that fills the area */
} heap_kind;

typedef struct heap {
    heap_kind kind;
    soil_frame frame;
    soil_rectangle area, core;
    float width_m;
    float fade_m;    /* over which a berm ends */
    float toward[2]; /* where it was pushed */
} heap;

static float beyond(float place_m, const float ends_m[2])
{
    return place_m - soil_clamp(place_m, ends_m[0], ends_m[1]);
}

/* From -1 to 1 between the ends. */
static float centered(float place_m, const float ends_m[2])
{
    return (2 * place_m - ends_m[0] - ends_m[1]) / (ends_m[1] - ends_m[0]);
}

/* A berm is steep towards its rut, and has a long foot. */
static float profile(float across)
{
    return across > 0 && across < 1 ? across * (1 - across) * (1 - across) : 0;
}

static float weight_in(const heap *pile, float u_m, float v_m)
{
    if (pile->kind == HEAP_MOUND) {
        const float u = centered(u_m, pile->area.u_m);
        const float v = centered(v_m, pile->area.v_m);
        const float inside = soil_max(1 - u * u - v * v, 0);
        return inside * inside;
    }
    const float out_u_m = beyond(u_m, pile->core.u_m);
    const float out_v_m = beyond(v_m, pile->core.v_m);
    if (pile->kind == HEAP_BERM)
        return profile(fabsf(out_u_m) / pile->width_m) *
               soil_saturate(1 - fabsf(out_v_m) / pile->fade_m);
    const float out_m = sqrtf(out_u_m * out_u_m + out_v_m * out_v_m);
    if (out_m == 0)
        return 0;
    const float facing = (out_u_m * pile->toward[0] + out_v_m * pile->toward[1]) / out_m;
    return profile(out_m / pile->width_m) * soil_max(1 + facing, 0);
}

static float lumpiness(const soil_site *site, int i, int j)
{
    const uint32_t x = ((uint32_t)site->tile_x * TILE_SIDE + (uint32_t)i) % LUMP_SIDE;
    const uint32_t z = ((uint32_t)site->tile_z * TILE_SIDE + (uint32_t)j) % LUMP_SIDE;
    return 70.0F + (float)site->soil->lumps[z * LUMP_SIDE + x];
}

/* Returns the sum of their weights. */
static float find_shares(const soil_touch *touch, const heap *pile)
{
    wold_soil *soil = touch->site.soil;
    soil->shares.count = 0;
    const soil_rectangle *area = &pile->area;
    if (!array_reserve(&soil->shares, soil_most_cells(area))) {
        soil->starved = true;
        return 0;
    }
    float total = 0;
    soil_batch cells = {0};
    for (soil_walk walk = soil_walk_begin(&touch->site, pile->frame, *area);
         soil_walk_next(&walk, &cells);)
        for (int k = 0; k < cells.count; k++) {
            soil_share claim = {cells.i[k], cells.j[k],
                                weight_in(pile, cells.u_m[k], cells.v_m[k])};
            if (claim.weight <= 0 || isnan(cells.base_m[k]) ||
                soil_is_held(soil_site_slot(&touch->site, claim.i, claim.j), claim.i, claim.j))
                continue;
            claim.weight *= lumpiness(&touch->site, claim.i, claim.j);
            ((soil_share *)soil->shares.items)[soil->shares.count++] = claim;
            total += claim.weight;
        }
    return total;
}

/* The turf under a berm moves out with it. */
static void push_aside(const soil_frame *frame, int32_t height, wold_mud_cell *look,
                       const float outward[2])
{
    if (look->half_width || height <= 0)
        return;
    float slide[2];
    const float steps =
        soil_min((float)height * UNIT_M * 0.6F, 0.08F) / (float)WOLD_MUD_SLIDE_STEP_M;
    soil_frame_turn(frame, outward[0] * steps, outward[1] * steps, slide);
    look->slide[0] = (int8_t)slide[0];
    look->slide[1] = (int8_t)slide[1];
}

static void lay(soil_touch *touch, const heap *pile, float volume_m3)
{
    const float total = volume_m3 > 0 ? find_shares(touch, pile) : 0;
    if (total <= 0)
        return;
    const array *shares = &touch->site.soil->shares;
    const float units_per_weight = volume_m3 / (CELL_M2 * UNIT_M * total);
    const float outward[2] = {soil_clamp(pile->toward[0], -1, 1),
                              soil_clamp(pile->toward[1], -1, 1)};
    /* What rounding takes from one cell goes to the next. */
    float owed = 0.5F;
    for (uint32_t k = 0; k < shares->count; k++) {
        const soil_share *claim = (const soil_share *)shares->items + k;
        owed += soil_min(claim->weight * units_per_weight, MAX_HEIGHT_UNITS);
        const int32_t units = (int32_t)owed;
        soil_tile *tile = units ? soil_site_edit(&touch->site, claim->i, claim->j) : NULL;
        if (!tile)
            continue;
        owed -= (float)units;
        soil_tile_add(tile, claim->i, claim->j, units);
        const unsigned index = soil_index_in_tile(claim->i, claim->j);
        wold_mud_cell *look = &tile->cells.look[index];
        push_aside(&pile->frame, tile->cells.height[index], look, outward);
        /* Even a thin cover of thrown soil dirties the grass. */
        if (pile->kind == HEAP_MOUND)
            look->churn = (uint8_t)min_u32(look->churn + (uint32_t)units / 4, UINT8_MAX);
    }
}

/* Of a berm that holds `section_m2` at a little less than the angle of repose. */
static float berm_width_m(const soil_touch *touch, float section_m2)
{
    const float slope = tanf((float)radians(touch->place.material.repose_deg));
    return soil_clamp(2.8F * sqrtf(section_m2 / slope), 4 * CELL_M, 1.4F);
}

/* Half of what a metre of this rut has lost, without compaction's share. */
static float section_m2_of(const soil_touch *touch, float half_width_m)
{
    return (1 - touch->place.material.compaction) * half_width_m *
           soil_max(touch->memory->sinkage_m, 0);
}

static void lay_berms(soil_touch *touch, heap pile, const float volumes_m3[2])
{
    /* Each side swells and narrows by itself, over a metre or so. */
    const double x_m = touch->site.origin_m[0] + pile.frame.x_m;
    const double z_m = touch->site.origin_m[2] + pile.frame.z_m;
    const float width_m = pile.width_m;
    for (int side = 0; side < 2; side++) {
        const float swell = soil_noise(x_m / 0.7, z_m / 0.7, UINT32_MAX, 6 + (uint32_t)side);
        pile.width_m = width_m * soil_mix(0.75F, 1.45F, swell);
        pile.area = soil_rectangle_grown(pile.core, pile.width_m, pile.fade_m);
        pile.area.u_m[1 - side] = pile.core.u_m[side];
        pile.toward[0] = side ? 1 : -1;
        lay(touch, &pile, volumes_m3[side]);
    }
}

static void heap_beside(soil_touch *touch, const float volumes_m3[2])
{
    const soil_shape *shape = &touch->shape;
    const float middle_m = shape->half_m[1] * shape->axle[1];
    const float half_m = shape->half_m[0] * shape->axle[0] + GAP_M;
    /* Soil is pressed out all along the patch, and along the way that it has come. */
    const float v_m = touch->area_m2 > 0 ? (float)touch->point_m.z : touch->tangent_v_m;
    heap pile = {.kind = HEAP_BERM,
                 .frame = shape->frame,
                 .core = {{middle_m - half_m, middle_m + half_m},
                          {v_m - soil_max(touch->memory->unplaced_m[1], 0),
                           v_m - soil_min(touch->memory->unplaced_m[1], 0)}},
                 .width_m = berm_width_m(touch, section_m2_of(touch, shape->half_m[0])),
                 .fade_m = soil_max(0.3F * touch->area_m2 / shape->half_m[0], 2 * CELL_M)};
    lay_berms(touch, pile, volumes_m3);
}

/* What slides fast would hop over a heap ahead of it, so its soil goes beside its path. */
static void heap_along_path(soil_touch *touch, float length_m, float volume_m3)
{
    const soil_shape *shape = &touch->shape;
    const float way[2] = {touch->memory->unplaced_m[0] / length_m,
                          touch->memory->unplaced_m[1] / length_m};
    const float long_m = shape->round
                             ? soil_min(touch->area_m2 / (2 * shape->half_m[0]), shape->reach_m[1])
                             : shape->reach_m[1];
    const float half_m = fabsf(way[1]) * shape->reach_m[0] + fabsf(way[0]) * long_m;
    heap pile = {.kind = HEAP_BERM,
                 .frame = shape->frame,
                 .core = {{-half_m - GAP_M, half_m + GAP_M}, {-length_m, 0}},
                 .width_m = berm_width_m(touch, volume_m3 / 2 / length_m),
                 .fade_m = 3 * CELL_M};
    soil_frame_turn(&shape->frame, way[1], -way[0], pile.frame.axis);
    lay_berms(touch, pile, (float[]){volume_m3 / 2, volume_m3 / 2});
}

static void heap_around(soil_touch *touch, float volume_m3)
{
    const soil_shape *shape = &touch->shape;
    const float ploughing = 4; /* how much more goes ahead of it than aside */
    const float half_m = soil_min(shape->half_m[0], shape->half_m[1]);
    heap pile = {
        .kind = HEAP_RING,
        .frame = shape->frame,
        .core = soil_rectangle_grown((soil_rectangle){{0, 0}, {0, 0}}, shape->reach_m[0] + GAP_M,
                                     shape->reach_m[1] + GAP_M),
        .width_m = berm_width_m(touch, section_m2_of(touch, half_m)),
        .toward = {ploughing * touch->memory->lean[0], ploughing * touch->memory->lean[1]}};
    /* A tilted box heaps only beside the part of it that is in the ground. */
    if (touch->area_m2 > 0) {
        const soil_rectangle near =
            soil_rectangle_grown(touch->patch, CELL_M + GAP_M, CELL_M + GAP_M);
        pile.core = (soil_rectangle){
            {soil_max(pile.core.u_m[0], near.u_m[0]), soil_min(pile.core.u_m[1], near.u_m[1])},
            {soil_max(pile.core.v_m[0], near.v_m[0]), soil_min(pile.core.v_m[1], near.v_m[1])}};
    }
    pile.area = soil_rectangle_grown(pile.core, pile.width_m, pile.width_m);
    lay(touch, &pile, volume_m3);
}

/* A mound beyond where the tread leaves the ground, the longer the faster it slips. */
static void throw_dug(soil_touch *touch, float volume_m3)
{
    const soil_shape *shape = &touch->shape;
    const float speed_m_per_s = soil_max((float)dvec3_length(touch->slip_m_per_s), 1e-6F);
    const float way[2] = {(float)touch->slip_m_per_s.x / speed_m_per_s,
                          (float)touch->slip_m_per_s.z / speed_m_per_s};
    const float sunk_m = soil_clamp(touch->memory->sinkage_m, 0.05F, shape->half_m[1]);
    const float rim_m = sqrtf(sunk_m * (2 * shape->half_m[1] - sunk_m));
    const float length_m = soil_min(0.35F + 0.04F * speed_m_per_s, 0.9F);
    const float u_m = way[0] * (shape->half_m[0] + length_m);
    const float v_m = way[1] * (rim_m + 0.8F * length_m);
    const heap pile = {.kind = HEAP_MOUND,
                       .frame = shape->frame,
                       .area = soil_rectangle_grown((soil_rectangle){{u_m, u_m}, {v_m, v_m}},
                                                    shape->half_m[0] + 0.2F, length_m),
                       .toward = {way[0], way[1]}};
    lay(touch, &pile, volume_m3);
}

static void lay_pressed(soil_touch *touch, const float volumes_m3[2])
{
    const float *gone_m = touch->memory->unplaced_m;
    const float length_m = sqrtf(gone_m[0] * gone_m[0] + gone_m[1] * gone_m[1]);
    const bool rolls = touch->shape.round && 2 * fabsf(gone_m[0]) < fabsf(gone_m[1]);
    if (length_m > LONGEST_M / 2 && !rolls)
        heap_along_path(touch, length_m, volumes_m3[0] + volumes_m3[1]);
    else if (touch->shape.round)
        heap_beside(touch, volumes_m3);
    else
        heap_around(touch, volumes_m3[0] + volumes_m3[1]);
}

bool soil_heap_is_due(const soil_touch *touch)
{
    const soil_memory *memory = touch->memory;
    const float u_m = memory->unplaced_m[0] + touch->travel_m[0];
    const float v_m = memory->unplaced_m[1] + touch->travel_m[2];
    return memory->unplaced_s + touch->step_s >= LONGEST_S ||
           sqrtf(u_m * u_m + v_m * v_m) >= LONGEST_M;
}

/* One that is nearly still waits until it has enough for a layer that could be seen. */
static float least_m3_of(const soil_touch *touch)
{
    const float *gone_m = touch->memory->unplaced_m;
    const float outline_m = 4 * (touch->shape.half_m[0] + touch->shape.half_m[1]);
    return fabsf(gone_m[0]) + fabsf(gone_m[1]) < CELL_M / 5
               ? soil_max(outline_m * THINNEST_M2, LEAST_M3)
               : LEAST_M3;
}

void soil_heap(soil_touch *touch, bool at_once)
{
    soil_memory *memory = touch->memory;
    float *volumes_m3 = memory->unplaced_m3;
    float *gone_m = memory->unplaced_m;
    const bool due = at_once || soil_heap_is_due(touch);
    /* A skid pushes what it tears loose aside, and only a spin throws it. */
    const bool skids =
        touch->slip_m_per_s.x * memory->lean[0] + touch->slip_m_per_s.z * memory->lean[1] > 0 &&
        dvec3_length(dvec3_of_floats(touch->contact->velocity_m_per_s)) >
            dvec3_length(touch->slip_m_per_s) / 2;
    for (size_t side = 0; side < 2; side++) {
        volumes_m3[side] += (1 - touch->place.material.compaction) * touch->pressed_m3[side] +
                            (skids ? touch->dug_m3 / 2 : 0);
        gone_m[side] += touch->travel_m[2 * side];
    }
    volumes_m3[2] += skids ? 0 : touch->dug_m3;
    memory->unplaced_s += touch->step_s;
    if (!due)
        return;
    const float least_m3 = at_once ? LEAST_M3 : least_m3_of(touch);
    if (volumes_m3[2] >= least_m3) {
        throw_dug(touch, volumes_m3[2]);
        volumes_m3[2] = 0;
    }
    if (volumes_m3[0] + volumes_m3[1] >= least_m3) {
        lay_pressed(touch, volumes_m3);
        volumes_m3[0] = volumes_m3[1] = 0;
    }
    gone_m[0] = gone_m[1] = memory->unplaced_s = 0;
}
