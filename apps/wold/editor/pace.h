/* Whether another frame is worth drawing. After a change the picture takes some frames to settle,
 * and then none is drawn until the next. */
#ifndef WOLD_EDITOR_PACE_H
#define WOLD_EDITOR_PACE_H

#include <wold/frame.h>

/* Zero is at rest. */
typedef struct pace {
    int frames_owed;
    double unsettled_s; /* for so long at most, frames go on while the picture is changing */
    float ev100;
    double due_s; /* by os_seconds(); 0 if nothing is */
} pace;

/* The scene or the camera has changed. */
void pace_unsettle(pace *p);

/* Only what lies over the picture has, or will at that time. */
void pace_redraw(pace *p);
void pace_redraw_at(pace *p, double time_s);

bool pace_wants_frame(const pace *p);
void pace_note_frame(pace *p, const wold_stats *stats, double elapsed_s);

#endif
