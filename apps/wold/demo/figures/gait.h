/* Routes, and where the feet of whoever walks them are. A foot's place comes from footprints that
 * are fixed on the ground, so it cannot slide, even on a bend or a slope. */
#ifndef DEMO_GAIT_H
#define DEMO_GAIT_H

#include "../kit/rig.h"

#define MAX_WAYPOINTS 16
#define ROUTE_SAMPLES 1024

typedef struct route {
    int count;                      /* 1 for someone who stands */
    vec2s waypoints[MAX_WAYPOINTS]; /* x and z. The loop rounds their corners. */
    float facing_deg;               /* of one who stands: south at 0, and east at 90 */
    float start_m;                  /* how far along it a walker is at time 0 */
} route;

struct foot;

/* In place of a route, for someone who is steered. Its gait has one stride, and `lap` 0 is now. */
typedef struct steering {
    frame body;
    float strides, time_s; /* so far */
    float vigour;          /* multiplies the beats */
    float (*height_m)(void *user, float x, float z);
    /* Gives the bodies beside which the foot last landed and will land next, and returns the share
     * of a stride since the first. It may change the foot, to suit the pace. */
    float (*tread)(void *user, struct foot *f, frame prints[2]);
    void *user;
} steering;

typedef struct gait {
    const route *route;
    const steering *steered; /* or null */
    float distances_m[ROUTE_SAMPLES + 1];
    int strides; /* in one lap; 0 for someone who stands */
    float stride_m, duration_s;
} gait;

/* Adjusts the stride so that a whole number of them make a lap. */
void gait_plan(gait *g, const route *way, float stride_m, float speed_m_s);

/* A moment of the clip is a `lap` in 0..1. This is the ground under the body, with +Z ahead. */
frame gait_body(const gait *g, float lap);

/* The cosine of `beats` turns a stride, which peaks at `peak` of the stride. 0 when standing. */
float gait_beat(const gait *g, float lap, int beats, float peak);

/* A sine of about `period_s` that closes with the lap. */
float gait_wave(const gait *g, float lap, float period_s, float phase_turns);

/* Points are in the body's frame at rest, and times are shares of a stride. */
typedef struct foot {
    vec3s joint;         /* the ankle or the fetlock */
    float heel_z, toe_z; /* what it rocks on, from the joint */
    vec3s print;         /* the ground under the joint, halfway through the stance */
    float lands, stance; /* when it lands, and how long it stays down */
    float heel_lifts;    /* as a share of the stance */
    float splay_deg;     /* turns the toe out */
    float land_deg;      /* its pitch as it lands, */
    float leave_deg;     /* as it leaves, */
    float curl_deg;      /* and what is added early in the swing */
    float lift_m;
} foot;

typedef struct footing {
    frame frame; /* of the joint */
    float pitch_deg;
    float swing; /* 0 on the ground, then rising to 1 as it lands */
} footing;

footing gait_foot(const gait *g, const foot *f, float lap);

/* 0 at both ends of a swing, and 1 a little before its middle. */
float gait_arc(float swing);

#endif
