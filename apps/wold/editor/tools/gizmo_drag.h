/* A drag of the gizmo, which is one edit. */
#ifndef WOLD_EDITOR_GIZMO_DRAG_H
#define WOLD_EDITOR_GIZMO_DRAG_H

#include "grip.h"

typedef struct gizmo_drag gizmo_drag;

/* Begins the edit. Null without memory. */
gizmo_drag *gizmo_drag_start(desk *d, const grip *taken);

/* If it fails, the document has the problem, and the drag must be cancelled. */
bool gizmo_drag_follow(gizmo_drag *drag, desk *d, const pointer_event *event);

/* Each of these ends the edit and frees the drag. */
void gizmo_drag_end(gizmo_drag *drag, desk *d);
void gizmo_drag_cancel(gizmo_drag *drag, desk *d);

void gizmo_drag_draw(const gizmo_drag *drag, const desk *d, const sketch *onto);

#endif
