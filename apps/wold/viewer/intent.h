/* What the user asks for in one frame, whatever the device. */
#ifndef WOLD_VIEWER_INTENT_H
#define WOLD_VIEWER_INTENT_H

#include <stdbool.h>

/* How far a drag over the picture's height turns the view. */
#define DRAG_DEG_PER_HEIGHT 120.0F

typedef struct intent {
    float move[3];     /* right, up and ahead, each -1..1 */
    float turn_deg[2]; /* of the view: to the right, and up */
    float pan[2];      /* of the picture: right and down, as a share of its height */
    float zoom;        /* notches of a wheel, towards the scene */
    float pedal;       /* -1..1: back and ahead */
    float steering;    /* -1..1: left and right */
    bool hurries, pulls_handbrake;
} intent;

typedef enum action {
    ACTION_NONE,
    ACTION_QUIT,
    ACTION_ORBIT,
    ACTION_FLY,
    ACTION_WALK,
    ACTION_RIDE,  /* or dismount */
    ACTION_DRIVE, /* or get out */
    ACTION_DIFFERENTIAL_LOCK,
    ACTION_HEADLAMPS,
    ACTION_RESET_VEHICLE,
    ACTION_NEXT_MODE,
    ACTION_NEXT_CAMERA,
    ACTION_PREVIOUS_CAMERA,
    ACTION_OWN_CAMERA, /* the one that the input chooses, and no character */
    ACTION_EARLIER,
    ACTION_LATER,
    ACTION_PAUSE,
    ACTION_PANELS,
    ACTION_HELP,
    ACTION_RELOAD,
    ACTION_VSYNC,
    ACTION_FULL_SCREEN,
    ACTION_SCREENSHOT,
    ACTION_SAVE_GROUND,
    ACTION_FIRST_CAMERA /* and so on, for the others */
} action;

#endif
