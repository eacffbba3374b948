/* How a person walks, stands and rides, and how the clothes follow. */
#ifndef DEMO_WALK_H
#define DEMO_WALK_H

#include "gait.h"
#include "person.h"

/* These fill a pose's body. For a rider, `seat` is the joint that carries the saddle. */
void walk_pose(const rig *r, frame *pose, const person *who, const gait *g, float lap);
void ride_pose(const rig *r, frame *pose, const person *who, const gait *g, float lap, int seat);

/* Fills in the drape's joints, once the body's are in every key. */
void drape_animate(const rig *r, const person *who, const gait *g, bool seated);

#endif
