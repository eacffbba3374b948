/* A villager: skeleton, body, clothes and load. Measures in these files are those of someone
 * 1.75 m tall who stands at the origin, facing +Z, with the left hand towards +X. */
#ifndef DEMO_PERSON_H
#define DEMO_PERSON_H

#include "clay.h"

#define STANDARD_HEIGHT_M 1.75F

/* All that hangs below the waist is moved by one cage of joints, so that layers never cross. */
#define DRAPE_COLUMNS 12
#define DRAPE_ROWS 3

/* The joints of one side, from its first. */
enum {
    THIGH,
    SHIN,
    FOOT,
    TOES,
    ARM,
    FOREARM,
    HAND,
    HELD,
    SIDE_JOINTS
};

enum {
    PELVIS = ROOT_JOINT + 1,
    CHEST,
    HEAD,
    LEFT_SIDE,
    RIGHT_SIDE = LEFT_SIDE + SIDE_JOINTS,
    DRAPE = RIGHT_SIDE + SIDE_JOINTS, /* row by row, downward */
    PERSON_JOINTS = DRAPE + (DRAPE_ROWS * DRAPE_COLUMNS)
};

/* The scene file hangs the lantern here. */
#define LANTERN_JOINT "held.right"

typedef enum grip {
    GRIP_NOTHING,
    GRIP_CLASP, /* the hand lies at the belt */
    GRIP_TALK,
    GRIP_STAFF,
    GRIP_BASKET,
    GRIP_LANTERN, /* in the right hand only */
    GRIP_REINS
} grip;

typedef struct person {
    float height_m;
    float girth; /* 1 is a usual build */
    float stoop_deg;
    vec3s cloak, hood, tunic;
    float cloak_hem_m; /* 0 for no cloak */
    grip hands[2];     /* left, then right */
    bool gown, apron, hat, pack, beard;
} person;

/* Builds at the origin of `p`, which is not turned. With a `mount`, the person sits astride it. */
void person_build(rig *r, pen p, const person *who, const clay *mount);

static inline int side_joint(int side, int part)
{
    return LEFT_SIDE + (side * SIDE_JOINTS) + part;
}

/* The direction of a side along x. */
static inline float side_sign(int side)
{
    return side == 0 ? 1 : -1;
}

/* A pen for lumps, which draws the left side's on either. */
static inline pen pen_on_side(pen p, int side)
{
    p.x = scaled(p.x, side_sign(side));
    return p;
}

#endif
