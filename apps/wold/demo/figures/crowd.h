/* The figures' part of the scene file. */
#ifndef DEMO_CROWD_H
#define DEMO_CROWD_H

#include "../stage.h"

#define FOLLOWING_CAMERA "follow"

/* Adds every figure, and the lantern that one of them carries. */
void crowd_add(stage *s);

/* The camera that trails the lantern's bearer, and its `dissolve`; null without memory. */
json_t *crowd_camera(stage *s);
json_t *crowd_dissolve(void);

#endif
