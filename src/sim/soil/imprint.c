/* What a contact leaves in the cells under it: the rut, what a spinning tread tears out, and the
 * marks that are drawn. */
#include "sim/soil/touch.h"

#define FRINGE_M (1.45F * CELL_M) /* reaches every corner of a cell that the tyre's edge is in */
#define GRAZE_M 0.002F            /* a tread so near the surface marks it */
#define MAX_STAMPS 32

/* One pose along the step's path, and all that is the same for its cells. */
typedef struct stamp {
    soil_shape shape;
    float sweep_m[3]; /* the part of the path that ends in it */
    float cut_m;
    float turns; /* of the tread's pattern under the hub, from 0 to 1 */
    float turns_per_m;
    float drag_m[2]; /* along x and z */
    float churn;     /* without the sinkage's part */
    wold_mud_cell track;
} stamp;

static int rounded(float value)
{
    return (int)(value + (value < 0 ? -0.5F : 0.5F));
}

static uint8_t byte_from(float value, float least)
{
    return (uint8_t)(soil_clamp(value, least, UINT8_MAX) + 0.5F);
}

/* The lowest that the underside came over a cell: for a wheel, as the hub passed it. */
static soil_underside lowest_over(const soil_touch *touch, const stamp *pose, float u_m, float v_m)
{
    const soil_underside now = soil_underside_at(&pose->shape, u_m, v_m);
    const float back_m = touch->tangent_v_m - v_m;
    if (!pose->shape.round || back_m * pose->sweep_m[2] <= 0)
        return now;
    const float ago = soil_min(back_m / pose->sweep_m[2], 1);
    soil_underside then =
        soil_underside_at(&pose->shape, u_m + ago * pose->sweep_m[0], v_m + ago * pose->sweep_m[2]);
    then.y_m -= ago * pose->sweep_m[1];
    return then.y_m < now.y_m ? then : now;
}

/* Takes a cell down to `depth_m` under the base, less its rebound. False if it is lower already. */
static bool press(soil_touch *touch, const stamp *pose, soil_cell *cell, float depth_m, float cover,
                  float across_m)
{
    const float level_m = (float)cell->level * UNIT_M;
    const float overlap_m = soil_covered_top_m(cell, cover) + depth_m;
    if (overlap_m <= 0)
        return false;
    const float rebound_m =
        isinf(touch->springy_pa_per_m)
            ? SOIL_REBOUND_M
            : soil_rebound_m(touch, soil_pressure_pa(touch, soil_max(level_m + depth_m, 0)));
    const float above_bottom_m = overlap_m - depth_m + touch->place.material.depth_m;
    const float yield_m = soil_clamp(overlap_m - rebound_m, 0, soil_max(above_bottom_m, 0));
    const int32_t pressed = (int32_t)(yield_m * cover / UNIT_M);
    cell->height -= pressed;
    const float right = soil_saturate(0.5F + across_m / pose->shape.half_m[0]);
    touch->pressed_m3[0] += (1 - right) * (float)pressed * UNIT_M * CELL_M2;
    touch->pressed_m3[1] += right * (float)pressed * UNIT_M * CELL_M2;

    const float cut_m = soil_min(pose->cut_m * soil_saturate(overlap_m / rebound_m),
                                 soil_max(above_bottom_m - yield_m, 0));
    const int32_t dug = rounded(cut_m * cover / UNIT_M);
    soil_cell_lower(cell, dug);
    touch->dug_m3 += (float)dug * UNIT_M * CELL_M2;
    return true;
}

static void lay_track(const stamp *pose, wold_mud_cell *look, float across_m, float v_m)
{
    const int across = rounded(across_m / (float)WOLD_MUD_ACROSS_STEP_M);
    const bool beside = across > pose->track.half_width || -across > pose->track.half_width;
    const bool tracked =
        look->half_width && look->across <= look->half_width && -look->across <= look->half_width;
    if ((beside && tracked) || across > INT8_MAX || across < -INT8_MAX)
        return;
    const wold_mud_cell old = *look;
    *look = pose->track;
    look->churn = old.churn;
    memcpy(look->slide, old.slide, sizeof old.slide);
    look->across = (int8_t)across;
    look->along = (uint8_t)rounded(256 * (pose->turns + v_m * pose->turns_per_m));
}

static void stir(const stamp *pose, soil_cell *cell, float across_m, float cover)
{
    const float bare_m = 0.14F; /* a rut so deep has no grass left */
    const float sunk_m =
        (float)(cell->level - cell->height - (cell->level < 0 ? cell->level : 0)) * UNIT_M;
    const uint8_t churn = byte_from(
        (62 + 193 * soil_saturate(pose->churn + sunk_m / bare_m)) * soil_mix(0.55F, 1, cover), 0);
    if (churn > cell->look.churn)
        cell->look.churn = churn;
    if (cover < SOIL_LEAST_COVER)
        return;
    const float aside_m = across_m / pose->shape.half_m[0] * soil_min(sunk_m / 4, 0.06F);
    for (int i = 0; i < 2; i++)
        cell->look.slide[i] =
            (int8_t)rounded((cover * pose->drag_m[i] + aside_m * pose->shape.frame.axis[i]) /
                            (float)WOLD_MUD_SLIDE_STEP_M);
}

/* A box wipes out the track that it presses, and only smears one that it rests on. */
static void wipe(const stamp *pose, wold_mud_cell *look, bool yielded)
{
    if (yielded)
        *look = (wold_mud_cell){.churn = look->churn};
    else if (look->half_width && pose->track.smear > look->smear)
        look->smear = pose->track.smear;
}

static void stamp_cell(soil_touch *touch, const stamp *pose, const soil_walk *at)
{
    soil_spot spot = soil_site_get(&touch->site, at->i, at->j);
    const soil_underside under = lowest_over(touch, pose, at->u_m, at->v_m);
    const float across_m = under.place_m[0];
    if (!(soil_spot_y(&spot) + GRAZE_M > under.y_m) ||
        fabsf(across_m) > pose->shape.half_m[0] + FRINGE_M ||
        fabsf(under.place_m[1]) > pose->shape.half_m[1] + CELL_M / 2)
        return;
    const float cover = soil_cover(&pose->shape, &under);
    const int32_t height = spot.cell.height;
    const bool borne = cover >= SOIL_LEAST_COVER &&
                       press(touch, pose, &spot.cell, spot.base_m - under.y_m, cover, across_m);
    if (pose->shape.round)
        lay_track(pose, &spot.cell.look, across_m, at->v_m);
    else if (borne && cover > 0.5F)
        wipe(pose, &spot.cell.look, spot.cell.height != height);
    stir(pose, &spot.cell, soil_clamp(across_m, -pose->shape.half_m[0], pose->shape.half_m[0]),
         cover);
    soil_site_put(&touch->site, &spot, cover >= SOIL_LEAST_COVER);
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
        .heading = (uint8_t)rounded(atan2f(-axis[0], axis[1]) * (float)(128 / PI)),
        .pitch = byte_from(contact->tread_pitch_m / (float)WOLD_MUD_PITCH_STEP_M, 1),
        .tread = (uint8_t)contact->tread};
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
    if (!shape->round)
        return (soil_rectangle){{-u_m, u_m}, {-v_m, v_m}};
    const float first_m =
        soil_min(touch->patch.v_m[0], touch->tangent_v_m - soil_max(sweep_m[2], 0));
    const float last_m =
        soil_max(touch->patch.v_m[1], touch->tangent_v_m - soil_min(sweep_m[2], 0));
    return (soil_rectangle){{-u_m, u_m}, {first_m - CELL_M, last_m + CELL_M}};
}

void soil_imprint(soil_touch *touch)
{
    const int count = stamp_count(touch);
    const stamp last = stamp_of(touch);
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
        for (soil_walk at =
                 soil_walk_begin(&touch->site, pose.shape.frame, area_of(touch, pose.sweep_m));
             soil_walk_next(&at);)
            stamp_cell(touch, &pose, &at);
    }
}
