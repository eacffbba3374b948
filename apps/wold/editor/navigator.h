/* The editor's own camera. Its moves are scaled by what the pointer is on, and no edit moves it. */
#ifndef WOLD_EDITOR_NAVIGATOR_H
#define WOLD_EDITOR_NAVIGATOR_H

#include "tools/desk.h"
#include "viewer/camera.h"

typedef enum gesture {
    GESTURE_NONE,
    GESTURE_LOOK,
    GESTURE_PAN,
    GESTURE_ORBIT
} gesture;

typedef struct navigator {
    camera camera;
    bool has_framed; /* and the pivot is still on that */
} navigator;

/* Each of these leaves the file's camera, if the desk follows that, and brings the desk's sight up
 * to date. */
void navigator_look_through(navigator *n, desk *d, const wold_camera_desc *view,
                            const land *ground);
void navigator_begin_drag(navigator *n, desk *d, gesture kind, const land *ground);
void navigator_drag(navigator *n, desk *d, gesture kind, const float moved_px[2],
                    const land *ground);
void navigator_zoom(navigator *n, desk *d, float notches, const land *ground);
void navigator_fly(navigator *n, desk *d, const intent *wish, const land *ground, double elapsed_s);

/* The selection, or without one the whole world. */
void navigator_frame(navigator *n, desk *d, const land *ground);

wold_camera_desc navigator_view(const navigator *n);

#endif
