#include "gait.h"

#include "../ground.h"

#define IDLE_S 12.0F

/* A closed cubic B-spline, whose curvature has no jumps. `share` is in 0..1. */
static vec3s curve_point(const route *way, float share)
{
    const float place = share * (float)way->count;
    const float t = fract(place);
    const float s = 1 - t;
    const float weights[4] = {s * s * s, 4 - (3 * t * t * (1 + s)), 4 - (3 * s * s * (1 + t)),
                              t * t * t};
    vec3s point = grey(0);
    for (int i = 0; i < 4; i++) {
        const vec2s waypoint = way->waypoints[((int)place + i + way->count - 1) % way->count];
        point = moved(point, v3(waypoint.x, 0, waypoint.y), weights[i] / 6);
    }
    return point;
}

void gait_plan(gait *g, const route *way, float stride_m, float speed_m_s)
{
    *g = (gait){.route = way, .duration_s = IDLE_S};
    if (way->count == 1) {
        return;
    }
    for (int i = 0; i < ROUTE_SAMPLES; i++) {
        g->distances_m[i + 1] =
            g->distances_m[i] + length(sub(curve_point(way, ratio(i + 1, ROUTE_SAMPLES)),
                                           curve_point(way, ratio(i, ROUTE_SAMPLES))));
    }
    const float lap_m = g->distances_m[ROUTE_SAMPLES];
    g->strides = pieces(lap_m, stride_m);
    g->stride_m = lap_m / (float)g->strides;
    g->duration_s = lap_m / speed_m_s;
}

static vec3s point_along(const gait *g, float distance_m)
{
    const float lap_m = g->distances_m[ROUTE_SAMPLES];
    distance_m = lap_m * fract(distance_m / lap_m);
    int low = 0;
    for (int step = ROUTE_SAMPLES / 2; step > 0; step /= 2) {
        low += g->distances_m[low + step] <= distance_m ? step : 0;
    }
    const float within = glm_percent(g->distances_m[low], g->distances_m[low + 1], distance_m);
    return curve_point(g->route, ((float)low + within) / ROUTE_SAMPLES);
}

static vec3s grounded(const gait *g, vec3s point)
{
    if (g->steered) {
        return v3(point.x, g->steered->height_m(g->steered->user, point.x, point.z), point.z);
    }
    return v3(point.x, ground_height(point.x, point.z) + COBBLE_TOP_M, point.z);
}

static float strides_at(const gait *g, float lap)
{
    return (lap * (float)g->strides) + (g->route->start_m / g->stride_m);
}

static frame body_after(const gait *g, float strides)
{
    const float distance_m = strides * g->stride_m;
    const vec3s ahead = sub(point_along(g, distance_m + 0.4F), point_along(g, distance_m - 0.4F));
    return (frame){glms_quatv(atan2f(ahead.x, ahead.z), v3(0, 1, 0)),
                   grounded(g, point_along(g, distance_m))};
}

frame gait_body(const gait *g, float lap)
{
    if (g->steered) {
        const frame now = g->steered->body;
        return (frame){now.turn, grounded(g, frame_point(now, v3(0, 0, lap * g->stride_m)))};
    }
    if (g->strides > 0) {
        return body_after(g, strides_at(g, lap));
    }
    const vec2s spot = g->route->waypoints[0];
    return (frame){glms_quatv(glm_rad(g->route->facing_deg), v3(0, 1, 0)),
                   grounded(g, v3(spot.x, 0, spot.y))};
}

float gait_beat(const gait *g, float lap, int beats, float peak)
{
    if (g->steered) {
        return g->steered->vigour * cosf(TURN * (float)beats * (g->steered->strides - peak));
    }
    return g->strides > 0 ? cosf(TURN * (float)beats * (strides_at(g, lap) - peak)) : 0;
}

float gait_wave(const gait *g, float lap, float period_s, float phase_turns)
{
    if (g->steered) {
        return sinf(TURN * ((g->steered->time_s / period_s) + phase_turns));
    }
    return sinf(TURN * ((lap * (float)pieces(g->duration_s, period_s)) + phase_turns));
}

float gait_arc(float swing)
{
    return square(sinf(HALF_TURN * swing * (1.35F - (0.35F * swing))));
}

/* The foot on its print beside `body`, which slopes with the ground, rocked onto its toe or, by a
 * negative pitch, its heel. */
static frame planted(const gait *g, const foot *f, frame body, float pitch_deg)
{
    frame print = frame_turned((frame){body.turn, grounded(g, frame_point(body, f->print))},
                               f->splay_deg, 0, 0);
    const vec3s ahead = v3(0, 0, 0.15F);
    print = frame_aimed(print, ahead, grounded(g, frame_point(print, ahead)));
    const float pivot_z = pitch_deg > 0 ? f->toe_z : f->heel_z;
    frame rocked = frame_turned(print, 0, pitch_deg, 0);
    rocked.at = frame_point(print, v3(0, 0, pivot_z));
    rocked.at = frame_point(rocked, v3(0, f->joint.y, -pivot_z));
    return rocked;
}

/* `cycle` is the share of a stride since it landed beside the first of `prints`. */
static footing stepping(const gait *g, const foot *f, const frame prints[2], float cycle)
{
    const float down = cycle / f->stance;
    if (down < 1) {
        const float pitch_deg =
            (f->land_deg * ease(0.2F, 0, down)) +
            (f->leave_deg * square(saturate((down - f->heel_lifts) / (1 - f->heel_lifts))));
        return (footing){planted(g, f, prints[0], pitch_deg), pitch_deg, 0};
    }
    const float swing = (cycle - f->stance) / (1 - f->stance);
    const float share = ease(0, 1, swing);
    const float curl_deg = f->curl_deg * gait_arc(swing);
    const frame from = planted(g, f, prints[0], f->leave_deg);
    const frame to = planted(g, f, prints[1], f->land_deg);
    const frame between = {glms_quat_nlerp(from.turn, to.turn, share),
                           raised(blend(from.at, to.at, share), f->lift_m * gait_arc(swing))};
    return (footing){frame_turned(between, 0, curl_deg, 0),
                     mix(f->leave_deg, f->land_deg, share) + curl_deg, swing};
}

footing gait_foot(const gait *g, const foot *f, float lap)
{
    if (g->steered) {
        foot paced = *f;
        frame prints[2];
        const float cycle = g->steered->tread(g->steered->user, &paced, prints);
        return stepping(g, &paced, prints, cycle);
    }
    if (g->strides == 0) {
        return (footing){planted(g, f, gait_body(g, lap), 0), 0, 0};
    }
    const float cycle = strides_at(g, lap) - f->lands;
    const float midstance = floorf(cycle) + f->lands + (f->stance / 2);
    return stepping(g, f, (frame[]){body_after(g, midstance), body_after(g, midstance + 1)},
                    fract(cycle));
}
