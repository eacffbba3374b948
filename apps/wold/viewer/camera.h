/* The camera that the user steers. It knows nothing of windows or of what it follows. */
#ifndef WOLD_VIEWER_CAMERA_H
#define WOLD_VIEWER_CAMERA_H

#include <wold/view.h>

#include "intent.h"
#include "land.h"

/* How near the ground it may come. */
#define CAMERA_CLEARANCE_M 0.4

#define ZOOM_PER_NOTCH 1.2
#define CAMERA_MAX_PITCH_DEG 89.5
#define RADIANS_PER_DEGREE 0.017453292519943295

typedef enum camera_mode {
    CAMERA_ORBIT,
    CAMERA_FLY,
    CAMERA_FOLLOW, /* an orbit whose pivot the caller moves, with a character */
    CAMERA_CHASE   /* or with a vehicle */
} camera_mode;

/* The eye is `distance_m` behind the pivot. */
typedef struct camera {
    camera_mode mode;
    wold_camera_desc lens; /* the projection and its planes */
    double pivot_m[3], distance_m;
    double yaw_deg;   /* 0 looks north, and 90 east */
    double pitch_deg; /* above the horizon */
    double speed_factor;
} camera;

static inline bool camera_follows(const camera *c)
{
    return c->mode == CAMERA_FOLLOW || c->mode == CAMERA_CHASE;
}

/* Goes on from a view, and keeps the mode. */
void camera_take_over(camera *c, const wold_camera_desc *view, const land *ground);

/* Keeps the view, but for a mode that follows, which starts `follow_m` behind the pivot. */
void camera_set_mode(camera *c, camera_mode mode, double follow_m, const land *ground);

/* Keeps its direction, and its distance to the pivot. */
void camera_put_eye(camera *c, const double eye_m[3]);

void camera_steer(camera *c, const intent *wish, const land *ground, double elapsed_s);

wold_camera_desc camera_view(const camera *c, const land *ground);

/* Unit vectors: right, up and ahead. */
void camera_axes(const camera *c, double axes[3][3]);

/* Whether camera_steer() would do anything. */
bool camera_is_moved_by(const intent *wish);

#endif
