#include "walk.h"

/* The share of a stride for which a foot is down. Both are, for 12% of it at each step. */
#define STANCE 0.62F

static float size_of(const person *who)
{
    return who->height_m / STANDARD_HEIGHT_M;
}

/* Keeps one figure's glances and fidgets out of step with another's. */
static float own_phase(const person *who)
{
    return fract(who->height_m * 37.3F);
}

static footing place_foot(const rig *r, const person *who, const gait *g, float lap, int side)
{
    const vec3s ankle = r->joints[side_joint(side, FOOT)].rest;
    const float sign = side_sign(side);
    const bool walks = g->strides > 0;
    const foot f = {.joint = ankle,
                    .heel_z = -0.04F * size_of(who),
                    .toe_z = r->joints[side_joint(side, TOES)].rest.z - ankle.z,
                    .print = walks ? v3(0.9F * ankle.x, 0, -0.045F)
                                   : v3(1.25F * ankle.x, 0, (0.04F * sign) - 0.02F),
                    .lands = ratio(side, 2),
                    .stance = STANCE,
                    .heel_lifts = 0.52F,
                    .splay_deg = sign * (walks ? 6.0F : 14.0F),
                    .land_deg = -17,
                    .leave_deg = 48,
                    .curl_deg = 6,
                    .lift_m = 0.045F};
    return gait_foot(g, &f, lap);
}

static float soft_min(float a, float b, float within)
{
    return glm_min(a, b) - (square(glm_max(0, within - fabsf(a - b))) / (4 * within));
}

/* The hips ride as high as both legs allow, which gives a walk its bob. */
static void place_pelvis(const rig *r, frame *pose, const footing feet[2])
{
    float rise_m = 0;
    for (int side = 0; side < 2; side++) {
        const int thigh = side_joint(side, THIGH);
        const float leg_m =
            0.997F * length(sub(r->joints[thigh].rest, r->joints[thigh + FOOT].rest));
        const vec3s span = sub(rig_carried(r, pose, PELVIS, thigh).at, feet[side].frame.at);
        const float height_m =
            sqrtf(glm_max(square(leg_m / 2), square(leg_m) - square(span.x) - square(span.z)));
        rise_m = soft_min(rise_m, height_m - span.y, 0.025F);
    }
    pose[PELVIS].at.y += rise_m;
}

static void pose_leg(const rig *r, frame *pose, int side, footing f)
{
    const int first = side_joint(side, 0);
    rig_bend(r, pose, first + THIGH, 0, 0, 0);
    rig_reach(r, pose, first + THIGH, f.frame.at,
              frame_direction(pose[ROOT_JOINT], v3(0.1F * side_sign(side), 0, 1)));
    pose[first + FOOT].turn = f.frame.turn;
    /* The toes stay flat while the heel lifts. */
    rig_bend(r, pose, first + TOES, 0, -glm_max(0, f.pitch_deg) * ease(0.4F, 0, f.swing), 0);
}

/* Shoulders turn against the hips, and the head looks about. */
static void pose_trunk(const rig *r, frame *pose, const person *who, const gait *g, float lap,
                       float twist_deg, float tilt_deg)
{
    const float own = own_phase(who);
    const float glance = gait_wave(g, lap, 11, own) * fabsf(gait_wave(g, lap, 6, own * 3));
    rig_bend(r, pose, CHEST, (-1.7F * twist_deg) + (4 * glance),
             2 + who->stoop_deg + (0.8F * gait_wave(g, lap, 4, own)), -1.3F * tilt_deg);
    rig_bend(r, pose, HEAD, (0.7F * twist_deg) + (20 * glance),
             4 - (0.6F * who->stoop_deg) + (3 * gait_wave(g, lap, 3, own * 5)), 0);
}

/* The staff is planted like a third foot, in step with the leg across from it. */
static frame place_staff(const rig *r, const frame *pose, const gait *g, float lap, int side)
{
    const vec3s fist = r->joints[side_joint(side, HELD)].rest;
    const foot tip = {.print = v3(fist.x + (0.09F * side_sign(side)), 0, fist.z - 0.02F),
                      .lands = ratio(1 - side, 2),
                      .stance = 0.5F,
                      .lift_m = 0.07F};
    const vec3s wish = frame_point(
        pose[ROOT_JOINT], add(fist, v3(0, 0, 0.03F + (0.06F * gait_beat(g, lap, 1, tip.lands)))));
    const frame leaning = frame_aimed(gait_foot(g, &tip, lap).frame, v3(0, 1, 0), wish);
    return (frame){leaning.turn, frame_point(leaning, v3(0, fist.y, 0))};
}

/* How far a hand is from where the chest would carry it. */
static vec3s hand_motion(grip kind, const gait *g, float lap, int side, float own)
{
    const float swing = gait_beat(g, lap, 1, ratio(1 - side, 2));
    switch (kind) {
    case GRIP_NOTHING:
        return v3(0, 0.025F * swing, 0.08F * swing);
    case GRIP_TALK:
        return v3(0.05F * gait_wave(g, lap, 3, own),
                  0.07F * gait_wave(g, lap, 1.3F, own) * gait_wave(g, lap, 12, own), 0.02F);
    case GRIP_BASKET:
    case GRIP_LANTERN:
        return v3(0, 0.01F * gait_beat(g, lap, 2, 0.4F), 0.03F + (0.025F * swing));
    default:
        return grey(0);
    }
}

static void pose_arm(const rig *r, frame *pose, const person *who, const gait *g, float lap,
                     int side)
{
    const int first = side_joint(side, 0);
    const grip kind = who->hands[side];
    const frame root = pose[ROOT_JOINT];
    frame held = frame_turned(root, 0, (7 * gait_beat(g, lap, 2, 0.2F)) + gait_wave(g, lap, 2, 0),
                              5 * gait_beat(g, lap, 1, 0.1F));
    vec3s wrist = add(rig_carried(r, pose, CHEST, first + HAND).at,
                      frame_direction(root, hand_motion(kind, g, lap, side, own_phase(who))));
    if (kind == GRIP_STAFF) {
        held = place_staff(r, pose, g, lap, side);
        wrist = add(held.at, frame_direction(root, sub(r->joints[first + HAND].rest,
                                                       r->joints[first + HELD].rest)));
    }
    /* The elbow points the way that it does at rest. */
    const vec3s elbow = sub(r->joints[first + FOREARM].rest,
                            blend(r->joints[first + ARM].rest, r->joints[first + HAND].rest, 0.5F));
    rig_bend(r, pose, first + ARM, 0, 0, 0);
    rig_reach(r, pose, first + ARM, wrist, frame_direction(pose[CHEST], elbow));
    if (kind != GRIP_STAFF) {
        held.at = rig_carried(r, pose, first + HAND, first + HELD).at;
    }
    pose[first + HELD] = held;
}

void walk_pose(const rig *r, frame *pose, const person *who, const gait *g, float lap)
{
    const footing feet[2] = {place_foot(r, who, g, lap, 0), place_foot(r, who, g, lap, 1)};
    /* 1 with the weight on the left leg */
    const float lean = g->strides > 0 ? gait_beat(g, lap, 1, STANCE / 2)
                                      : tanhf(2 * gait_wave(g, lap, 12, own_phase(who)));
    const float twist_deg = -4.5F * gait_beat(g, lap, 1, 0);
    const float tilt_deg = 2.5F * lean;
    pose[ROOT_JOINT] = gait_body(g, lap);
    rig_bend(r, pose, PELVIS, twist_deg, 0, tilt_deg);
    pose[PELVIS].at =
        add(pose[PELVIS].at,
            frame_direction(pose[ROOT_JOINT],
                            v3(0.022F * lean, 0.012F * gait_beat(g, lap, 2, STANCE / 2), 0)));
    place_pelvis(r, pose, feet);
    pose_leg(r, pose, 0, feet[0]);
    pose_leg(r, pose, 1, feet[1]);
    pose_trunk(r, pose, who, g, lap, twist_deg, tilt_deg);
    pose_arm(r, pose, who, g, lap, 0);
    pose_arm(r, pose, who, g, lap, 1);
}

void ride_pose(const rig *r, frame *pose, const person *who, const gait *g, float lap, int seat)
{
    pose[PELVIS] = rig_carried(r, pose, seat, PELVIS);
    for (int i = 0; i < 2 * (TOES + 1); i++) {
        const int index = side_joint(i % 2, i / 2);
        pose[index] = rig_carried(r, pose, seat, index);
    }
    pose[PELVIS] = frame_turned(pose[PELVIS], 0, 1.5F * gait_beat(g, lap, 2, 0.15F), 0);
    pose_trunk(r, pose, who, g, lap, gait_beat(g, lap, 1, 0.1F), 1.5F * gait_beat(g, lap, 1, 0.3F));
    pose_arm(r, pose, who, g, lap, 0);
    pose_arm(r, pose, who, g, lap, 1);
}

/* How far a joint of the drape must move along `out` to clear the legs at its level and above. */
static float clearance_m(const frame *pose, vec3s hanging, vec3s out)
{
    enum {
        STEPS = 4
    };
    float needed_m = -0.025F;
    for (int i = 0; i < 2 * 2 * STEPS; i++) {
        const int bone = side_joint(i % 2, i / 2 % 2 ? SHIN : THIGH);
        const vec3s offset =
            sub(blend(pose[bone].at, pose[bone + 1].at, ratio((i / 4) + 1, STEPS)), hanging);
        const float aside = cross(offset, out).y;
        const float below = glm_max(0, -offset.y - 0.08F);
        needed_m = glm_max(needed_m, dot(offset, out) + 0.085F - (2.5F * square(aside)) - below);
    }
    return needed_m;
}

drape drape_hang(const rig *r, const frame *pose)
{
    drape d = {0};
    for (int index = 0; index < COUNT_OF(d.at); index++) {
        d.at[index] = rig_carried(r, pose, PELVIS, DRAPE + index).at;
    }
    return d;
}

/* Each joint is a weight on a damped spring. The air drags on it, and the legs push it. */
void drape_swing(drape *d, const rig *r, frame *pose, const person *who, const gait *g, float lap,
                 bool seated, float step_s)
{
    static const float stiffness_rad_s[DRAPE_ROWS] = {17, 11.5F, 8.5F};
    for (int index = 0; index < COUNT_OF(d->at); index++) {
        const int row = index / DRAPE_COLUMNS;
        const float rate = stiffness_rad_s[row];
        const vec3s offset = sub(r->joints[DRAPE + index].rest, r->joints[PELVIS].rest);
        /* Below a tunic there is only the cloak, which hangs wider. */
        const float slack_m = row == DRAPE_ROWS - 1 && !who->gown ? 0.12F : 0;
        vec3s at = d->at[index];
        vec3s velocity = d->velocity[index];
        const frame hips = {glms_quat_nlerp(pose[ROOT_JOINT].turn, pose[PELVIS].turn, 0.7F),
                            pose[PELVIS].at};
        const vec3s hanging = frame_point(hips, offset);
        const vec3s out = frame_direction(hips, unit(v3(offset.x, 0, offset.z)));
        const float ripple =
            gait_wave(g, lap, 1.4F, ratio(2 * index, DRAPE_COLUMNS) - (0.2F * (float)row));
        const float gust = 0.6F + (0.4F * gait_wave(g, lap, 5, 0));
        const vec3s wish = moved(hanging, out, -0.04F * offset.y * gust * (ripple + 0.5F));
        const vec3s before = at;
        velocity =
            moved(velocity, moved(scaled(sub(wish, at), rate), velocity, -0.6F), rate * step_s);
        at = moved(at, velocity, step_s);
        const float needed_m =
            seated ? 0 : glm_max(-0.025F, clearance_m(pose, hanging, out) - slack_m);
        at = moved(at, out, glm_max(0, needed_m - dot(sub(at, hanging), out)));
        velocity = blend(velocity, scaled(sub(at, before), 1 / step_s), 0.5F);
        /* Cloth does not stretch, so it rises as it swings out. */
        const vec3s swung = v3(at.x - hanging.x, 0, at.z - hanging.z);
        pose[DRAPE + index] =
            (frame){hips.turn, raised(moved(hanging, swung, seated ? 0.35F : 1),
                                      dot(swung, swung) / (2 * (0.2F - offset.y)))};
        d->at[index] = at;
        d->velocity[index] = velocity;
    }
}

void drape_animate(const rig *r, const person *who, const gait *g, bool seated)
{
    drape d = drape_hang(r, rig_pose(r, 0));
    /* The first lap settles it, so that the second closes. */
    for (int key = 0; key < 2 * r->key_count; key++) {
        drape_swing(&d, r, rig_pose(r, key), who, g, ratio(key, r->key_count), seated,
                    r->duration_s / (float)r->key_count);
    }
}
