/* A saddled horse, 1.57 m at the withers, that stands at the origin and faces +Z. Its joints
 * follow those of its rider, in one rig. */
#ifndef DEMO_HORSE_H
#define DEMO_HORSE_H

#include "gait.h"
#include "person.h"

/* The two things of its mesh. */
#define HORSE_NOUN "horse"
#define RIDER_NOUN "rider"

/* The joints of a leg. A foreleg's begin at the shoulder blade, the elbow, the knee and the
 * fetlock; a hind leg's at the hip, the stifle, the hock and the fetlock. */
enum {
    LEG_TOP,
    LEG_MIDDLE,
    CANNON,
    HOOF,
    LEG_JOINTS
};

enum {
    BARREL = PERSON_JOINTS,
    CROUP,
    LOW_NECK,
    HIGH_NECK,
    POLL,
    TAIL,
    TAIL_END = TAIL + 2,
    FORELEG, /* the left; the right follows */
    HIND_LEG = FORELEG + (2 * LEG_JOINTS),
    HORSE_JOINTS_END = HIND_LEG + (2 * LEG_JOINTS)
};

/* Builds the horse, its tack and its rider. `p` is at the origin. */
void horse_build(rig *r, pen p, const person *rider);

/* Fills the root and the horse's joints. */
void horse_pose(const rig *r, frame *pose, const gait *g, float lap);

#endif
