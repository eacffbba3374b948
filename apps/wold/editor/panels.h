/* The editor's panels: the tool bar, the outliner, the library, the inspector and the timeline. */
#ifndef WOLD_EDITOR_PANELS_H
#define WOLD_EDITOR_PANELS_H

#include "tools/desk.h"

typedef struct editor_panels editor_panels;

/* Null without memory. */
editor_panels *editor_panels_create(void);
void editor_panels_destroy(editor_panels *panels);

/* Inside a frame of "viewer/ui.h", of which there may be several to one picture. A drag of a slider
 * is one edit, which stays open from frame to frame. */
void editor_panels_show(editor_panels *panels, desk *d);

/* Ends such an edit, as before a save or an undo. */
void editor_panels_settle(editor_panels *panels, desk *d);

/* What the panels leave free of the window, in points from its top, bottom, left and right: as a
 * ui_panel takes them. */
typedef struct editor_margins {
    float top, bottom, left, right;
} editor_margins;

editor_margins editor_panels_margins(const editor_panels *panels);

/* Draws into the frame of "viewer/ui.h", behind every panel. */
extern const sketch editor_sketch;

#endif
