/* Turns SDL's events into an intent, actions, and input for the panels. A frame on a software
 * driver can outlast a click or a key's stroke, so none of these is sampled: each is kept until it
 * is taken. */
#ifndef WOLD_VIEWER_CONTROLS_H
#define WOLD_VIEWER_CONTROLS_H

#include "intent.h"
#include "sdl.h"
#include "ui.h"

#define MAX_QUEUED_ACTIONS 64
#define MAX_QUEUED_EVENTS 256

/* What the events' meaning depends on. */
typedef struct controls_context {
    float px_per_point, height_px;
    bool (*panels_cover)(const float pointer_px[2]);
    bool panels_take_keys;
    bool is_driving;
} controls_context;

/* Zero is at rest. */
typedef struct controls {
    bool held[SDL_NUM_SCANCODES], struck[SDL_NUM_SCANCODES];
    float axes[SDL_CONTROLLER_AXIS_MAX];
    bool pad_held[SDL_CONTROLLER_BUTTON_MAX];
    float pointer_px[2];
    uint8_t dragging_button; /* that went down on the scene; 0 if none */
    intent by_pointer;
    action actions[MAX_QUEUED_ACTIONS];
    int action_count;
    SDL_Event panel_events[MAX_QUEUED_EVENTS];
    int panel_event_count;
    ui_input panel_input;
} controls;

/* Also opens and closes gamepads as they come and go. */
void controls_handle(controls *c, const SDL_Event *event, const controls_context *context);

/* Whether it is a key, and the panels have yet to see a click or an Enter that may change whom keys
 * are for. */
bool controls_await_panels(const controls *c, const SDL_Event *event);

/* As it is printed on the key; on a keyboard without Latin letters, as on a US one. */
SDL_Keycode controls_letter_of(const SDL_Keysym *key);

/* As if by a key. */
void controls_request(controls *c, action wanted);

/* The oldest, or ACTION_NONE. */
action controls_take_action(controls *c);

/* Whether a key or a stick is held that moves the camera, or that repeats in a field. */
bool controls_are_held(const controls *c);

intent controls_take_intent(controls *c, float elapsed_s);

/* As much of the queue as the panels can take in one frame, which is one change of a button or key.
 */
ui_input controls_take_panel_input(controls *c, float px_per_point);

typedef struct control_help {
    const char *keys, *gamepad, *effect; /* without a gamepad, there is no column for one */
} control_help;

/* Each ends with nulls. */
extern const control_help controls_help[], controls_driving_help[];

#endif
