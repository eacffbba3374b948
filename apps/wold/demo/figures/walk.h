/* How a person walks, stands and rides, and how the clothes follow. */
#ifndef DEMO_WALK_H
#define DEMO_WALK_H

#include "gait.h"
#include "person.h"

/* These fill a pose's body. For a rider, `seat` is the joint that carries the saddle. */
void walk_pose(const rig *r, frame *pose, const person *who, const gait *g, float lap);
void ride_pose(const rig *r, frame *pose, const person *who, const gait *g, float lap, int seat);

/* What each joint of the drape carries from one pose to the next. */
typedef struct drape {
    vec3s at[DRAPE_ROWS * DRAPE_COLUMNS], velocity[DRAPE_ROWS * DRAPE_COLUMNS];
} drape;

/* At rest on a pose's body. */
drape drape_hang(const rig *r, const frame *pose);

/* Fills in the drape's joints of a pose that comes `step_s` after the last. */
void drape_swing(drape *d, const rig *r, frame *pose, const person *who, const gait *g, float lap,
                 bool seated, float step_s);

/* Fills in the drape's joints, once the body's are in every key. */
void drape_animate(const rig *r, const person *who, const gait *g, bool seated);

#endif
