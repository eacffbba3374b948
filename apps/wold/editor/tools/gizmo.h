/* The handles that move, turn and scale the selection. */
#ifndef WOLD_EDITOR_GIZMO_H
#define WOLD_EDITOR_GIZMO_H

#include "shapes.h"

/* In lengths of an arrow. */
#define GIZMO_ARROW_POINTS 90.0
#define GIZMO_ARROW_START 0.18
#define GIZMO_PLANE_START 0.3
#define GIZMO_PLANE_END 0.52
#define GIZMO_RING 0.85

typedef enum handle_kind {
    HANDLE_NONE,
    HANDLE_CENTER, /* slides over the ground, or scales evenly */
    HANDLE_AXIS,
    HANDLE_PLANE, /* at right angles to its axis, as is a ring */
    HANDLE_RING
} handle_kind;

typedef struct handle {
    handle_kind kind;
    int axis;
} handle;

typedef struct gizmo {
    gizmo_mode mode;
    vec center_m, axes[3];
    bool is_local;
    bool takes[3]; /* along or about each axis */
    bool has_center;
    vec toward; /* from the eye */
    double arrow_m;
} gizmo;

/* False for what has no place, and for what goes with something else that is selected. */
bool gizmo_moves(const desk *d, thing which, thing_pose *pose);

/* False if it has nothing to move, or is behind the camera. */
bool gizmo_of_selection(const desk *d, gizmo *g);

/* Leaves out what is seen so nearly edge-on that it could not be steered. */
bool gizmo_shows(const gizmo *g, handle h);

handle gizmo_handle_at(const gizmo *g, const sight *s, const float at_px[2]);

/* It lies in the quarter that faces the eye. */
void gizmo_plane_corners(const gizmo *g, int axis, vec corners_m[4]);

/* The part of a ring that faces the eye, as ink_arc() takes it. Returns its sweep. */
double gizmo_ring_arc(const gizmo *g, int axis, vec radii_m[2]);

/* With `is_held`, the other handles are left out. */
void gizmo_draw(const gizmo *g, const sight *s, const sketch *onto, handle lit, bool is_held);

/* The slice that a ring has been turned through, from the unit vector `from`. */
void gizmo_draw_turn(const gizmo *g, const sight *s, const sketch *onto, int axis, vec from,
                     double angle_rad);

#endif
