/* What a contact leaves in the cells under it: the rut, what a spinning tread tears out, and the
 * marks that are drawn. */
#include "sim/soil/touch.h"

#include <stdlib.h>

#define FRINGE_M (1.45F * CELL_M) /* reaches every corner of a cell that the tyre's edge is in */
#define GRAZE_M 0.002F            /* a tread so near the surface marks it */
#define MAX_STAMPS 32
#define LEAST_YIELD 1.05F /* of a rebound: a box's cell that is strained less can wait */
#define LEAST_SLIDE_M 0.005F
#define MARKED_EVERY_M 0.5F

/* One pose along the step's path, and all that is the same for its cells. */
typedef struct stamp {
    soil_shape shape;
    float sweep_m[3]; /* the part of the path that ends in it */
    float lowest_v_m; /* behind which the tread has been lower than it is */
    float cut_m;
    float turns; /* of the tread's pattern under the hub, from 0 to 1 */
    float turns_per_m;
    float drag_m[2]; /* along x and z */
    float churn;     /* without the sinkage's part */
    wold_mud_cell track;
} stamp;

static uint8_t byte_from(float value, float least)
{
    return (uint8_t)(soil_clamp(value, least, UINT8_MAX) + 0.5F);
}

/* What a stamp does to a batch of cells. */
typedef struct effects {
    int32_t touched[SOIL_LANES], covered[SOIL_LANES];
    int32_t pressed[SOIL_LANES], dug[SOIL_LANES]; /* in units */
    float right[SOIL_LANES]; /* the share of what is pressed out that goes to +u */
    int32_t across[SOIL_LANES], along[SOIL_LANES], churn[SOIL_LANES], slide[2][SOIL_LANES];
} effects;

/* The lowest that the underside came over each cell: for a wheel, as the hub passed it. */
static void find_lowest(const stamp *pose, const soil_batch *cells, soil_undersides *under)
{
    const float per_sweep =
        pose->shape.round && fabsf(pose->sweep_m[2]) > 1e-6F ? 1 / pose->sweep_m[2] : 0;
    float ago[SOIL_LANES];
    float u_m[SOIL_LANES];
    float v_m[SOIL_LANES];
    for (int k = 0; k < SOIL_LANES; k++) {
        ago[k] = soil_saturate((pose->lowest_v_m - cells->v_m[k]) * per_sweep);
        u_m[k] = cells->u_m[k] + ago[k] * pose->sweep_m[0];
        v_m[k] = cells->v_m[k] + ago[k] * pose->sweep_m[2];
    }
    soil_find_undersides(&pose->shape, u_m, v_m, under);
    for (int k = 0; k < SOIL_LANES; k++)
        under->y_m[k] -= ago[k] * pose->sweep_m[1];
}

/* Each cell is taken down to the underside, less its rebound, and no further than the bottom. */
static void find_cuts(const soil_touch *touch, const stamp *pose, const soil_batch *restrict cells,
                      const soil_undersides *restrict under, effects *restrict found)
{
    float rebounds_m[SOIL_LANES];
    for (int k = 0; k < SOIL_LANES; k++)
        rebounds_m[k] = SOIL_REBOUND_M;
    if (!isinf(touch->springy_pa_per_m))
        for (int k = 0; k < SOIL_LANES; k++)
            rebounds_m[k] =
                soil_rebound_m(touch, soil_pressure_pa(touch, cells->base_m[k] + cells->level_m[k] -
                                                                  under->y_m[k]));
    const float bottom_m = touch->place.material.depth_m;
    const float cut_m = pose->cut_m;
    const float half_m[2] = {pose->shape.half_m[0], pose->shape.half_m[1]};
    for (int k = 0; k < SOIL_LANES; k++) {
        const float depth_m = cells->base_m[k] - under->y_m[k];
        const float cover = soil_max(under->cover[k], SOIL_LEAST_COVER);
        const float top_m = soil_covered_top_m(cells->height_m[k], cells->level_m[k], cover);
        const float soft_m = soil_max(top_m + bottom_m, 0);
        const float yield_m = soil_clamp(top_m + depth_m - rebounds_m[k], 0, soft_m);
        const float torn_m =
            soil_min(cut_m * soil_saturate((top_m + depth_m) / rebounds_m[k]), soft_m - yield_m);
        const float units_per_m = under->cover[k] < SOIL_LEAST_COVER ? 0 : cover * (1 / UNIT_M);
        found->pressed[k] = (int32_t)(yield_m * units_per_m);
        found->dug[k] = (int32_t)(torn_m * units_per_m + 0.5F);
        found->covered[k] = under->cover[k] >= SOIL_LEAST_COVER;
        found->touched[k] = (depth_m + cells->height_m[k] > -GRAZE_M) &
                            (fabsf(under->place_m[0][k]) <= half_m[0] + FRINGE_M) &
                            (fabsf(under->place_m[1][k]) <= half_m[1] + CELL_M / 2);
    }
}

static void find_marks(stamp pose, const soil_batch *restrict cells,
                       const soil_undersides *restrict under, effects *restrict found)
{
    const float bare_m = 0.14F; /* a rut so deep has no grass left */
    const float per_half = 1 / pose.shape.half_m[0];
    for (int k = 0; k < SOIL_LANES; k++) {
        const float cover = under->cover[k];
        const float side = soil_clamp(under->place_m[0][k] * per_half, -1, 1);
        const float sunk_m = soil_max(cells->level_m[k], 0) - cells->height_m[k] +
                             (float)(found->pressed[k] + found->dug[k]) * UNIT_M;
        const float aside_m = side * soil_min(sunk_m / 4, 0.06F);
        found->right[k] = soil_saturate(0.5F + side);
        found->across[k] = soil_round(under->place_m[0][k] * (float)(1 / WOLD_MUD_ACROSS_STEP_M));
        found->along[k] = soil_round(256 * (pose.turns + cells->v_m[k] * pose.turns_per_m));
        found->churn[k] = (int32_t)((62 + 193 * soil_saturate(pose.churn + sunk_m * (1 / bare_m))) *
                                    soil_mix(0.55F, 1.001F, cover));
        for (int i = 0; i < 2; i++)
            found->slide[i][k] =
                soil_round((cover * pose.drag_m[i] + aside_m * pose.shape.frame.axis[i]) *
                           (float)(1 / WOLD_MUD_SLIDE_STEP_M));
    }
}

/* The cells beside the tyre say where its edge is, unless they have a track of their own. */
static void lay_track(const wold_mud_cell *track, int32_t across, int32_t along,
                      wold_mud_cell *look)
{
    if (abs(across) > INT8_MAX || (abs(across) > track->half_width && soil_is_tracked(look)))
        return;
    look->smear = track->smear;
    look->half_width = track->half_width;
    look->heading = track->heading;
    look->along = (uint8_t)along;
    look->across = (int8_t)across;
    look->pitch = track->pitch;
    look->tread = track->tread;
}

/* A box wipes out the track that it presses or scrapes, and only smears one that it brushes. */
static void wipe(uint8_t smear, bool pressed, wold_mud_cell *look)
{
    if (pressed || smear == UINT8_MAX)
        *look = (wold_mud_cell){.churn = look->churn};
    else if (look->half_width && smear > look->smear)
        look->smear = smear;
}

static inline void mark(const stamp *restrict pose, const effects *restrict found, int k,
                        wold_mud_cell *restrict look)
{
    if (pose->shape.round)
        lay_track(&pose->track, found->across[k], found->along[k], look);
    else if (found->covered[k])
        wipe(pose->track.smear, found->pressed[k] > 0, look);
    if (found->churn[k] > look->churn)
        look->churn = (uint8_t)found->churn[k];
    for (int i = 0; i < 2 && found->covered[k]; i++)
        look->slide[i] = (int8_t)found->slide[i][k];
}

SOIL_WIDE static void stamp_batch(soil_touch *touch, const stamp *pose, const soil_batch *cells)
{
    soil_undersides under;
    effects found;
    find_lowest(pose, cells, &under);
    find_cuts(touch, pose, cells, &under, &found);
    find_marks(*pose, cells, &under, &found);
    float pressed = 0;
    float right = 0;
    int32_t dug = 0;
    for (int k = 0; k < cells->count; k++) {
        const int i = cells->i[k];
        const int j = cells->j[k];
        soil_tile *tile = found.touched[k] ? soil_site_edit(&touch->site, i, j) : NULL;
        if (!tile)
            continue;
        const unsigned index = soil_index_in_tile(i, j);
        tile->cells.height[index] -= found.pressed[k] + found.dug[k];
        tile->cells.level[index] -= found.dug[k];
        wold_mud_cell *look = &tile->cells.look[index];
        if (soil_is_unshown(tile)) {
            mark(pose, &found, k, look);
        } else {
            const wold_mud_cell before = *look;
            mark(pose, &found, k, look);
            if (found.pressed[k] || found.dug[k] || memcmp(&before, look, sizeof before) != 0)
                soil_note_change(tile);
        }
        if (found.covered[k])
            soil_hold(tile, i, j);
        pressed += (float)found.pressed[k];
        right += (float)found.pressed[k] * found.right[k];
        dug += found.dug[k];
    }
    touch->pressed_m3[0] += (pressed - right) * UNIT_M * CELL_M2;
    touch->pressed_m3[1] += right * UNIT_M * CELL_M2;
    touch->dug_m3 += (float)dug * UNIT_M * CELL_M2;
}

/* Slip-sinkage: the lugs carry off a layer for as far as they slip. */
static float cut_of(const soil_touch *touch)
{
    const float lugs[] = {1, 0.9F, 0.55F, 0.35F};
    const float slip_m_per_s = (float)dvec3_length(touch->slip_m_per_s);
    if (!touch->shape.round || touch->area_m2 <= 0)
        return 0;
    const float layer_m =
        0.012F * lugs[touch->contact->tread] / (1 + touch->place.material.cohesion_kpa / 2) *
        soil_smoothstep(0.15F, 0.7F, touch->skid) * soil_smoothstep(0.05F, 0.3F, slip_m_per_s);
    const float swept_m = fabsf(touch->travel_m[2]) + touch->area_m2 / (2 * touch->shape.half_m[0]);
    return layer_m * slip_m_per_s * touch->step_s / soil_max(swept_m, 2 * CELL_M);
}

static stamp stamp_of(const soil_touch *touch)
{
    const wold_contact_desc *contact = touch->contact;
    const float *axis = touch->shape.frame.axis;
    const float wetness = touch->place.wetness;
    const float smear = soil_smoothstep(0.08F, 0.8F, touch->skid);
    stamp pose = {.shape = touch->shape,
                  .cut_m = cut_of(touch),
                  .churn = 0.7F * wetness * wetness + 0.8F * smear};
    pose.track = (wold_mud_cell){
        .smear = byte_from(255 * smear, 0),
        .half_width = byte_from(touch->shape.half_m[0] / (float)WOLD_MUD_ACROSS_STEP_M, 1),
        .heading = (uint8_t)soil_round(atan2f(-axis[0], axis[1]) * (float)(128 / PI)),
        .pitch = byte_from(contact->tread_pitch_m / (float)WOLD_MUD_PITCH_STEP_M, 1),
        .tread = (uint8_t)contact->tread};
    /* Behind a wheel that is sinking, the tread is lower now than when the hub passed. */
    const float run_m = fabsf(touch->travel_m[2]);
    const float rise_m = touch->travel_m[1] - touch->slope[0] * touch->travel_m[0] -
                         touch->slope[1] * touch->travel_m[2];
    pose.lowest_v_m = touch->tangent_v_m;
    if (rise_m < 0)
        pose.lowest_v_m += copysignf(touch->shape.half_m[1], touch->travel_m[2]) * rise_m /
                           (sqrtf(run_m * run_m + rise_m * rise_m) + 1e-9F);
    pose.turns_per_m = 1 / (pose.track.pitch * (float)WOLD_MUD_PITCH_STEP_M);
    pose.turns =
        (float)fmod(touch->memory->rolled_m / (pose.track.pitch * WOLD_MUD_PITCH_STEP_M), 1);
    const dvec3 drag_m = dvec3_scale(
        touch->slip_m_per_s, 0.2 * touch->skid / fmax(dvec3_length(touch->slip_m_per_s), 1e-6));
    soil_frame_turn(&touch->shape.frame, (float)drag_m.x, (float)drag_m.z, pose.drag_m);
    return pose;
}

/* A wheel is swept along its own length. Any other motion takes poses that overlap. */
static int stamp_count(const soil_touch *touch)
{
    const float *half_m = touch->shape.half_m;
    float count = fabsf(touch->travel_m[0]) / half_m[0];
    if (!touch->shape.round)
        count = soil_max(count, fabsf(touch->travel_m[2]) / half_m[1]);
    return (int)soil_min(count + 1, MAX_STAMPS);
}

static soil_rectangle area_of(const soil_touch *touch, const float sweep_m[3])
{
    const soil_shape *shape = &touch->shape;
    const float u_m = shape->reach_m[0] + FRINGE_M + fabsf(sweep_m[0]);
    const float v_m = shape->reach_m[1] + CELL_M;
    if (!shape->round && stamp_count(touch) > 1)
        return (soil_rectangle){{-u_m, u_m}, {-v_m, v_m}};
    if (!shape->round)
        return touch->area_m2 > 0 ? soil_rectangle_grown(touch->patch, FRINGE_M, CELL_M / 2)
                                  : (soil_rectangle){{0, 0}, {0, 0}};
    const float first_m =
        soil_min(touch->patch.v_m[0], touch->tangent_v_m - soil_max(sweep_m[2], 0));
    const float last_m =
        soil_max(touch->patch.v_m[1], touch->tangent_v_m - soil_min(sweep_m[2], 0));
    return (soil_rectangle){{-u_m, u_m}, {first_m - CELL_M, last_m + CELL_M}};
}

/* Nearly all that is under a belly has been pressed before, so only the rest is stamped. */
static void stamp_yielding(soil_touch *touch, const stamp *pose)
{
    const array *groups = &touch->site.soil->probes;
    soil_batch cells = {0};
    for (uint32_t i = 0; i < groups->count; i++) {
        const soil_group *group = (const soil_group *)groups->items + i;
        for (int k = 0; k < SOIL_LANES; k++) {
            if (group->supports.strain[k] <= LEAST_YIELD)
                continue;
            soil_batch_add(&cells, &touch->site, &pose->shape.frame, group->probes.u_m[k],
                           group->probes.v_m[k]);
            if (cells.count == SOIL_LANES) {
                stamp_batch(touch, pose, &cells);
                cells.count = 0;
            }
        }
    }
    if (cells.count)
        stamp_batch(touch, pose, &cells);
    if (touch->area_m2 > 0)
        soil_site_hold(&touch->site, pose->shape.frame,
                       soil_rectangle_grown(touch->patch, CELL_M / 100, CELL_M / 100));
}

/* Far enough for a box to mark the cells that it only brushes: at each part of its length, or
 * sideways since the last heap. */
static bool has_slid(const soil_touch *touch)
{
    const double part_m = soil_min(touch->shape.half_m[1], MARKED_EVERY_M);
    const double rolled_m = touch->memory->rolled_m;
    return floor(rolled_m / part_m + 0.5) !=
               floor((rolled_m - touch->travel_m[2]) / part_m + 0.5) ||
           (fabsf(touch->memory->unplaced_m[0] + touch->travel_m[0]) > LEAST_SLIDE_M &&
            soil_heap_is_due(touch));
}

void soil_imprint(soil_touch *touch, bool whole)
{
    const int count = stamp_count(touch);
    const stamp last = stamp_of(touch);
    if (!whole && !touch->shape.round && count == 1 && !has_slid(touch)) {
        stamp_yielding(touch, &last);
        return;
    }
    soil_batch cells = {0};
    for (int i = count - 1; i >= 0; i--) {
        stamp pose = last;
        for (int axis = 0; axis < 3; axis++)
            pose.sweep_m[axis] = touch->travel_m[axis] / (float)count;
        float back_m[2];
        soil_frame_turn(&pose.shape.frame, (float)i * pose.sweep_m[0], (float)i * pose.sweep_m[2],
                        back_m);
        pose.shape.frame.x_m -= back_m[0];
        pose.shape.frame.z_m -= back_m[1];
        pose.shape.y_m -= (float)i * pose.sweep_m[1];
        pose.turns -= (float)i * pose.sweep_m[2] * pose.turns_per_m;
        pose.cut_m /= (float)count;
        for (soil_walk walk =
                 soil_walk_begin(&touch->site, pose.shape.frame, area_of(touch, pose.sweep_m));
             soil_walk_next(&walk, &cells);)
            stamp_batch(touch, &pose, &cells);
    }
}
