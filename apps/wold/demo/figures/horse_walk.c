/* The walk has four even beats: left hind, left fore, right hind, right fore. */
#include "horse.h"

#define STANCE 0.62F
#define LEFT_FORE_LANDS 0.25F

static footing place_hoof(const rig *r, const gait *g, float lap, int leg, int side)
{
    const vec3s fetlock = r->joints[leg + HOOF].rest;
    const bool fore = leg < HIND_LEG;
    const foot f = {.joint = fetlock,
                    .toe_z = 0.125F,
                    .print = v3(0.88F * fetlock.x, 0, fetlock.z + (fore ? -0.03F : 0.09F)),
                    .lands = ratio(side, 2) + (fore ? LEFT_FORE_LANDS : 0),
                    .stance = STANCE,
                    .heel_lifts = 0.72F,
                    .land_deg = -6,
                    .leave_deg = 42,
                    .curl_deg = fore ? 55 : 40,
                    .lift_m = fore ? 0.1F : 0.07F};
    return gait_foot(g, &f, lap);
}

static vec3s bone(const rig *r, int from, int to)
{
    return sub(r->joints[to].rest, r->joints[from].rest);
}

/* A horse has no collarbone: the shoulder slides on the ribs, so that the knee can stay straight
 * for as long as it bears weight. */
static void pose_foreleg(const rig *r, frame *pose, int leg, footing f)
{
    const frame blade = rig_carried(r, pose, BARREL, leg + LEG_TOP);
    const float straight_m = length(bone(r, leg + LEG_MIDDLE, leg + HOOF));
    const vec3s ahead = frame_direction(blade, v3(0, 0, 1));
    const vec3s hung = rig_carried(r, pose, BARREL, leg + LEG_MIDDLE).at;
    const vec3s wish = moved(hung, ahead, 0.24F * dot(sub(f.frame.at, hung), ahead));
    const vec3s elbow = moved(f.frame.at, unit(sub(wish, f.frame.at)),
                              straight_m * (1 - (0.14F * gait_arc(f.swing))));
    const vec3s upper = bone(r, leg + LEG_TOP, leg + LEG_MIDDLE);
    pose[leg] = frame_aimed(blade, upper, elbow);
    pose[leg].at = sub(elbow, frame_direction(pose[leg], upper));
    rig_bend(r, pose, leg + LEG_MIDDLE, 0, 0, 0);
    rig_reach(r, pose, leg + LEG_MIDDLE, f.frame.at, ahead);
    pose[leg + HOOF].turn = f.frame.turn;
}

/* The cannon swings with the whole leg, and folds forward under the hock as the leg shortens. */
static void pose_hind_leg(const rig *r, frame *pose, int leg, footing f)
{
    rig_bend(r, pose, leg + LEG_TOP, 0, 0, 0);
    const vec3s whole = bone(r, leg + LEG_TOP, leg + HOOF);
    const float shorter_m = length(whole) - length(sub(f.frame.at, pose[leg].at));
    const frame cannon =
        frame_turned(frame_aimed(pose[leg], whole, f.frame.at), 0, -100 * shorter_m, 0);
    const vec3s hock = sub(f.frame.at, frame_direction(cannon, bone(r, leg + CANNON, leg + HOOF)));
    rig_reach(r, pose, leg + LEG_TOP, hock, frame_direction(pose[CROUP], v3(0, 0, 1)));
    pose[leg + CANNON].turn = cannon.turn;
    rig_bend(r, pose, leg + HOOF, 0, 0, 0);
    pose[leg + HOOF].turn = f.frame.turn;
}

/* Each end of the body is highest as one of its legs passes under it, and the head is lowest. */
static void pose_spine(const rig *r, frame *pose, const gait *g, float lap)
{
    const float withers = gait_beat(g, lap, 2, LEFT_FORE_LANDS + (STANCE / 2));
    const float nod = gait_beat(g, lap, 2, LEFT_FORE_LANDS + (STANCE / 2) - 0.05F);
    const float step = g->strides > 0 ? 0.6F / (g->stride_m * (float)g->strides) : 0;
    const frame ahead = gait_body(g, lap + step);
    const frame behind = gait_body(g, lap - step);
    const float slope_deg = glm_deg(atanf((ahead.at.y - behind.at.y) / 1.2F));
    const float bend_deg =
        glm_deg(cross(frame_direction(behind, v3(0, 0, 1)), frame_direction(ahead, v3(0, 0, 1))).y);
    rig_bend(r, pose, BARREL, gait_beat(g, lap, 1, 0.45F), -slope_deg - (1.7F * withers),
             1.5F * gait_beat(g, lap, 1, 0.3F));
    pose[BARREL].at.y = r->joints[BARREL].rest.y - 0.025F + ((ahead.at.y + behind.at.y) / 2);
    rig_bend(r, pose, CROUP, (-2.5F * gait_beat(g, lap, 1, 0)) - (0.15F * bend_deg), 0,
             3 * gait_beat(g, lap, 1, 0.25F));
    rig_bend(r, pose, LOW_NECK, 0.3F * bend_deg, 2 + (5.5F * nod), 0);
    rig_bend(r, pose, HIGH_NECK, (0.3F * bend_deg) + (3 * gait_wave(g, lap, 9, 0)), 1.5F * nod, 0);
    rig_bend(r, pose, POLL, 0, -1 - (2 * nod), 0);
    for (int i = TAIL; i <= TAIL_END; i++) {
        const float lag = 0.14F * (float)(i - TAIL);
        rig_bend(r, pose, i, 0, 3 + (2 * gait_beat(g, lap, 2, lag)),
                 (5 * gait_beat(g, lap, 1, lag)) + (4 * gait_wave(g, lap, 3.1F, -lag)));
    }
}

void horse_pose(const rig *r, frame *pose, const gait *g, float lap)
{
    pose[ROOT_JOINT] = gait_body(g, lap);
    pose_spine(r, pose, g, lap);
    for (int side = 0; side < 2; side++) {
        const int fore = FORELEG + (side * LEG_JOINTS);
        const int hind = HIND_LEG + (side * LEG_JOINTS);
        pose_foreleg(r, pose, fore, place_hoof(r, g, lap, fore, side));
        pose_hind_leg(r, pose, hind, place_hoof(r, g, lap, hind, side));
    }
}
