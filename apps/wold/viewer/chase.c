#include "chase.h"

#include <math.h>

/* In the vehicle's reaches. */
#define FOCUS_HEIGHT 0.55
#define FIRST_DISTANCE 4.8
#define LEAST_DISTANCE 1.7
#define MOST_LAG 0.4

#define FIRST_PITCH_DEG (-20)
#define HIGHEST_PITCH_DEG 10
#define SWING_PER_S 2.5
#define RISE_PER_S 4.0
#define SETTLE_PER_S 2.0
#define GROUND_SAMPLES 32

double chase_reach_m(const wold_vehicle_state *vehicle)
{
    const double *origin_m = vehicle->transform.position_m;
    double reach_m = 0.2;
    for (uint32_t i = 0; i < vehicle->wheel_count; i++)
        reach_m =
            fmax(reach_m, distance_between_m(origin_m, vehicle->wheels[i].transform.position_m));
    return reach_m;
}

/* One that stands on its nose or its tail has none. */
static double heading_of(const wold_vehicle_state *vehicle, double otherwise_deg)
{
    const double east = -vehicle->transform.basis[6], north = vehicle->transform.basis[8];
    return hypot(east, north) > 0.2 ? atan2(east, north) / RADIANS_PER_DEGREE : otherwise_deg;
}

/* Behind something that has moved steadily for `time_constants`. Being exact for that, it is the
 * same at any frame rate. */
static double lag_after(double lag, double moved, double time_constants)
{
    if (time_constants <= 0)
        return lag + moved;
    return lag * exp(-time_constants) - moved * expm1(-time_constants) / time_constants;
}

static void swing(chase *ch, camera *c, const wold_vehicle_state *vehicle, double elapsed_s)
{
    const double heading_deg = heading_of(vehicle, ch->heading_deg);
    const double turned_deg = remainder(heading_deg - ch->heading_deg, 360);
    const double lag_deg = lag_after(ch->heading_lag_deg, turned_deg, SWING_PER_S * elapsed_s);
    c->yaw_deg += turned_deg + ch->heading_lag_deg - lag_deg;
    ch->heading_deg = heading_deg;
    ch->heading_lag_deg = lag_deg;
}

/* The lag keeps the vehicle's bouncing out of the picture. */
static void move_pivot(chase *ch, camera *c, const wold_vehicle_state *vehicle, double elapsed_s)
{
    const double *origin_m = vehicle->transform.position_m, reach_m = chase_reach_m(vehicle);
    const double lag_m = lag_after(ch->lag_m, origin_m[1] - ch->y_m, RISE_PER_S * elapsed_s);
    ch->lag_m = copysign(fmin(fabs(lag_m), MOST_LAG * reach_m), lag_m);
    ch->y_m = origin_m[1];
    memcpy(c->pivot_m, origin_m, sizeof c->pivot_m);
    c->pivot_m[1] += FOCUS_HEIGHT * reach_m - ch->lag_m;
    c->distance_m = fmax(c->distance_m, LEAST_DISTANCE * reach_m);
}

/* The highest at which neither ground nor water comes between the pivot and the eye. */
static double clear_pitch_deg(const camera *c, const land *ground)
{
    const double yaw = c->yaw_deg * RADIANS_PER_DEGREE;
    double pitch_deg = HIGHEST_PITCH_DEG;
    for (int i = 1; i <= GROUND_SAMPLES; i++) {
        const double share = (double)i / GROUND_SAMPLES, back_m = share * c->distance_m;
        double top_m;
        if (!land_or_water_height(ground, c->pivot_m[0] - back_m * sin(yaw),
                                  c->pivot_m[2] + back_m * cos(yaw), &top_m))
            continue;
        /* It tapers towards the pivot, which may itself be low. */
        const double margin_m = 2 * CAMERA_CLEARANCE_M * fmin(1, 3 * share);
        const double rise_m = top_m + margin_m - c->pivot_m[1];
        pitch_deg = fmin(pitch_deg, -atan2(rise_m, back_m) / RADIANS_PER_DEGREE);
    }
    return pitch_deg;
}

/* It rises at once, and settles gently. */
static void clear_ground(chase *ch, camera *c, const land *ground, double elapsed_s)
{
    const double chosen_deg = fmin(c->pitch_deg + ch->lift_deg, HIGHEST_PITCH_DEG);
    const double needed_deg = fmax(0, chosen_deg - clear_pitch_deg(c, ground));
    const double spare_deg = fmax(0, ch->lift_deg - needed_deg) * exp(-SETTLE_PER_S * elapsed_s);
    c->pitch_deg = fmax(chosen_deg - needed_deg - spare_deg, -CAMERA_MAX_PITCH_DEG);
    ch->lift_deg = chosen_deg - c->pitch_deg;
}

void chase_step(chase *ch, camera *c, const wold_vehicle_state *vehicle, const land *ground,
                double elapsed_s)
{
    swing(ch, c, vehicle, elapsed_s);
    move_pivot(ch, c, vehicle, elapsed_s);
    clear_ground(ch, c, ground, elapsed_s);
}

void chase_start(chase *ch, camera *c, const wold_vehicle_state *vehicle, const land *ground)
{
    *ch = (chase){.heading_deg = heading_of(vehicle, c->yaw_deg),
                  .y_m = vehicle->transform.position_m[1]};
    camera_set_mode(c, CAMERA_CHASE, FIRST_DISTANCE * chase_reach_m(vehicle), ground);
    c->yaw_deg = ch->heading_deg;
    c->pitch_deg = FIRST_PITCH_DEG;
    chase_step(ch, c, vehicle, ground, 0);
}
