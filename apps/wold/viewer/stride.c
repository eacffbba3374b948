#include "stride.h"

#include "demo/figures/horse.h"

#define OPEN_SKY 1.0F
#define RUNNING_STANCE 0.3F
#define SLOWEST_STRIDES_PER_S 0.95F

/* Where in a stride it sets off, which is as the first foot lifts. */
#define FIRST_STRIDE 0.6

/* The walker has been put somewhere else. */
#define LEAP_M 1.0F

static person character(bool rides)
{
    const vec3s cloak = v3(0.27F, 0.06F, 0.04F), tunic = v3(0.2F, 0.13F, 0.085F);
    const grip hand = rides ? GRIP_REINS : GRIP_NOTHING;
    return (person){1.8F,         1.02F, 0, cloak, cloak, tunic, 0.54F, .hands = {hand, hand},
                    .beard = true};
}

void stride_build_figure(rig *r, bool rides)
{
    rng random = rng_seeded(7);
    const person who = character(rides);
    if (rides)
        horse_build(r, pen_on(&r->mesh, &random), &who);
    else
        person_build(r, pen_on(&r->mesh, &random), &who, NULL);
    rig_shade(r, OPEN_SKY);
}

/* No foot is sent down a cliff beside the path. */
static float height_m(void *user, float x, float z)
{
    const stride *s = user;
    double y_m = s->origin_m[1];
    land_height(s->ground, s->origin_m[0] + x, s->origin_m[2] + z, &y_m);
    const float reach_m = 0.1F + hypotf(x, z);
    return glm_clamp((float)(y_m - s->origin_m[1]), -reach_m, reach_m);
}

static frame body_after(const stride *s, float strides)
{
    const float ahead_s = strides / s->strides_per_s;
    const float turn_deg = glm_clamp(glm_deg(s->turn_rad_per_s * ahead_s), -25, 25);
    const frame halfway = frame_turned(s->steered.body, turn_deg / 2, 0, 0);
    frame body = frame_turned(s->steered.body, turn_deg, 0, 0);
    body.at = frame_point(halfway, v3(0, 0, s->speed_m_per_s * ahead_s));
    return body;
}

/* A run has a short stance and a high heel. In a trot, each forefoot also lands with the hind one
 * across from it. */
static void suit_pace(const stride *s, foot *f)
{
    const bool is_forefoot = fract(2 * f->lands) > 0.25F;
    f->lands += is_forefoot ? 0.25F * s->haste : 0;
    f->print.z -= s->rides ? 0 : 0.1F * s->haste; /* a runner lands nearly under the hips */
    f->stance = mix(f->stance, RUNNING_STANCE, s->haste);
    f->lift_m = s->stepping * (f->lift_m + s->haste * (s->rides ? 0.17F : 0.21F));
    f->curl_deg = s->stepping * (f->curl_deg + s->haste * (s->rides ? 20.0F : 40.0F));
    f->land_deg *= s->stepping * (1 - 0.6F * s->haste);
    f->leave_deg *= s->stepping * ease(-1, 1, s->speed_m_per_s);
}

/* A pose asks for its feet in the same order each time. */
static float tread(void *user, foot *f, frame prints[2])
{
    stride *s = user;
    footprints *own = &s->feet[s->foot_count++ % MAX_FEET];
    suit_pace(s, f);
    const double step = floor(s->strides - f->lands);
    const float cycle = (float)(s->strides - f->lands - step);
    if (step > own->step)
        own->bodies[0] = own->bodies[1];
    own->step = step;
    own->bodies[1] = s->stepping > 0 ? body_after(s, 1 - cycle + f->stance / 2) : own->bodies[0];
    memcpy(prints, own->bodies, sizeof own->bodies);
    return cycle;
}

static bool stands_square(const stride *s)
{
    const vec3s nose = v3(0, 0, 0.5F);
    for (int i = 0; i < s->foot_count; i++) {
        const vec3s off =
            sub(frame_point(s->feet[i].bodies[0], nose), frame_point(s->steered.body, nose));
        if (hypotf(off.x, off.z) > 0.03F)
            return false;
    }
    return true;
}

static float approach(float from, float to, float most)
{
    return from + glm_clamp(to - from, -most, most);
}

/* Stride and rhythm both grow as the root of the speed. Turning on the spot takes quick steps. */
static void keep_pace(stride *s, const walker *w, float step_s)
{
    const float walk_m_per_s = (float)walker_paces(w)->walk_m_per_s;
    s->speed_m_per_s = approach(s->speed_m_per_s, (float)w->speed_m_per_s, 12 * step_s);
    s->turn_rad_per_s = approach(s->turn_rad_per_s, (float)w->turn_rad_per_s, 20 * step_s);
    s->haste = approach(s->haste, ease(1.1F, 1.9F, s->speed_m_per_s / walk_m_per_s), 2.5F * step_s);
    const float stride_m = w->rides ? 1.33F : mix(1.13F, 1.33F, s->haste); /* at 1 m/s */
    s->strides_per_s =
        glm_max(sqrtf(s->speed_m_per_s) / stride_m,
                SLOWEST_STRIDES_PER_S + 0.45F * glm_min(fabsf(s->turn_rad_per_s), 2.2F));
    const bool steps = s->speed_m_per_s > 0 || !stands_square(s);
    if (steps && s->stepping == 0) {
        s->strides = FIRST_STRIDE;
        for (int i = 0; i < MAX_FEET; i++)
            s->feet[i].step = INFINITY;
    }
    s->stepping = approach(s->stepping, steps ? 1.0F : 0.0F, 7 * step_s);
    s->strides += s->stepping > 0 ? s->strides_per_s * step_s : 0;
    s->time_s += step_s;
}

/* True if it starts afresh. */
static bool move_origin(stride *s, const rig *r, const walker *w)
{
    const vec3s back =
        v3((float)(s->origin_m[0] - w->position_m[0]), (float)(s->origin_m[1] - w->position_m[1]),
           (float)(s->origin_m[2] - w->position_m[2]));
    const bool is_new = s->rig != r || length(back) > LEAP_M;
    if (is_new)
        *s = (stride){.rig = r, .rides = w->rides};
    memcpy(s->origin_m, w->position_m, sizeof s->origin_m);
    s->steered.body = (frame){glms_quatv((float)w->heading_rad, v3(0, 1, 0)), grey(0)};
    for (int i = 0; i < 2 * MAX_FEET; i++) {
        frame *body = &s->feet[i / 2].bodies[i % 2];
        *body = is_new ? s->steered.body : (frame){body->turn, add(body->at, back)};
    }
    for (int i = 0; !is_new && i < COUNT_OF(s->cloak.at); i++)
        s->cloak.at[i] = add(s->cloak.at[i], back);
    return is_new;
}

/* The walk swings hanging arms. A runner carries them bent. */
static void raise_arms(stride *s)
{
    const frame chest = s->pose[CHEST];
    for (int side = 0; side < 2; side++) {
        const int arm = side_joint(side, ARM), hand = side_joint(side, HAND);
        const float swing = gait_beat(&s->gait, 0, 1, ratio(1 - side, 2) - 0.06F) / 2;
        const vec3s raised_m =
            add(s->pose[arm].at,
                frame_direction(chest, v3(0.04F * side_sign(side), -0.3F + 0.06F * swing,
                                          0.22F + 0.1F * swing)));
        const vec3s wrist = blend(s->pose[hand].at, raised_m, s->haste);
        const vec3s elbow =
            sub(s->pose[arm + 1].at, blend(s->pose[arm].at, s->pose[hand].at, 0.5F));
        rig_reach(s->rig, s->pose, arm, wrist, elbow);
    }
}

void stride_step(stride *s, const rig *r, const walker *w, const land *ground, float step_s)
{
    const bool is_new = move_origin(s, r, w);
    s->ground = ground;
    keep_pace(s, w, step_s);
    const float vigour = s->stepping * ease(-0.4F, 1, s->speed_m_per_s) *
                         (w->rides ? 1 - 0.4F * s->haste : 1 + s->haste);
    s->steered = (steering){
        s->steered.body, (float)fmod(s->strides, 1), (float)s->time_s, vigour, height_m, tread, s};
    s->gait.steered = &s->steered;
    s->gait.strides = 1;
    s->gait.stride_m = 1;
    s->foot_count = 0;

    person who = character(w->rides);
    who.stoop_deg = 11 * s->haste;
    if (w->rides) {
        horse_pose(r, s->pose, &s->gait, 0);
        ride_pose(r, s->pose, &who, &s->gait, 0, BARREL);
    } else {
        walk_pose(r, s->pose, &who, &s->gait, 0);
        raise_arms(s);
    }
    if (is_new)
        s->cloak = drape_hang(r, s->pose);
    drape_swing(&s->cloak, r, s->pose, &who, &s->gait, 0, w->rides, glm_max(step_s, 1e-4F));
}
