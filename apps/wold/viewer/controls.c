#include "controls.h"

#include <math.h>

#include "camera.h"
#include "command.h"

#define STICK_DEG_PER_S 120.0F
#define ARROW_DEG_PER_S 70.0F
#define ZOOM_NOTCHES_PER_S 6.0F
#define DEAD_ZONE 0.2F

const control_help controls_help[] = {{"W A S D", "left stick", "move"},
                                      {"Q E", "triggers", "down, up"},
                                      {"Shift", "A", "run, or move faster"},
                                      {"drag, arrows", "right stick", "look about"},
                                      {"right drag", "", "pan"},
                                      {"wheel, - =", "pad down, up", "zoom; in flight, speed"},
                                      {"O F C", "Y", "orbit, fly, character"},
                                      {"R", "X", "ride, dismount"},
                                      {"T", "right stick in", "drive the nearest vehicle"},
                                      {"1 to 9, 0", "", "a named camera; back to the start"},
                                      {"Page Up, Down", "bumpers", "previous, next camera"},
                                      {"[ ]", "pad left, right", "half an hour earlier, later"},
                                      {"P", "", "pause the scene's clock"},
                                      {"Tab, F1", "Start, Back", "panels, this help"},
                                      {"F5, V, F11", "", "reload, vsync, full screen"},
                                      {"F12, F9", "B", "screenshot, save the ruts"},
                                      {"Esc", "", "quit"},
                                      {NULL, NULL, NULL}};

const control_help controls_driving_help[] = {{"W S", "triggers", "ahead; brake, then reverse"},
                                              {"A D", "left stick", "steer"},
                                              {"Space", "A", "handbrake"},
                                              {"X", "X", "differential lock"},
                                              {"L", "right bumper", "headlamps"},
                                              {"B", "left bumper", "back to where it started"},
                                              {"T", "right stick in", "get out"},
                                              {"drag, arrows", "right stick", "look round it"},
                                              {"wheel, - =", "pad down, up", "zoom"},
                                              {"P", "", "pause"},
                                              {"Tab, F1", "Start, Back", "panels, this help"},
                                              {"F12, F9", "B", "screenshot, save the ruts"},
                                              {NULL, NULL, NULL}};

/* Keys go by their place on the keyboard, whatever its layout. */
static const action key_actions[SDL_NUM_SCANCODES] = {[SDL_SCANCODE_ESCAPE] = ACTION_QUIT,
                                                      [SDL_SCANCODE_O] = ACTION_ORBIT,
                                                      [SDL_SCANCODE_F] = ACTION_FLY,
                                                      [SDL_SCANCODE_C] = ACTION_WALK,
                                                      [SDL_SCANCODE_R] = ACTION_RIDE,
                                                      [SDL_SCANCODE_T] = ACTION_DRIVE,
                                                      [SDL_SCANCODE_X] = ACTION_DIFFERENTIAL_LOCK,
                                                      [SDL_SCANCODE_L] = ACTION_HEADLAMPS,
                                                      [SDL_SCANCODE_B] = ACTION_RESET_VEHICLE,
                                                      [SDL_SCANCODE_PAGEDOWN] = ACTION_NEXT_CAMERA,
                                                      [SDL_SCANCODE_PAGEUP] =
                                                          ACTION_PREVIOUS_CAMERA,
                                                      [SDL_SCANCODE_0] = ACTION_OWN_CAMERA,
                                                      [SDL_SCANCODE_LEFTBRACKET] = ACTION_EARLIER,
                                                      [SDL_SCANCODE_RIGHTBRACKET] = ACTION_LATER,
                                                      [SDL_SCANCODE_P] = ACTION_PAUSE,
                                                      [SDL_SCANCODE_TAB] = ACTION_PANELS,
                                                      [SDL_SCANCODE_F1] = ACTION_HELP,
                                                      [SDL_SCANCODE_F5] = ACTION_RELOAD,
                                                      [SDL_SCANCODE_F9] = ACTION_SAVE_GROUND,
                                                      [SDL_SCANCODE_V] = ACTION_VSYNC,
                                                      [SDL_SCANCODE_F11] = ACTION_FULL_SCREEN,
                                                      [SDL_SCANCODE_F12] = ACTION_SCREENSHOT};

static const action pad_actions[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_B] = ACTION_SCREENSHOT,
    [SDL_CONTROLLER_BUTTON_X] = ACTION_RIDE,
    [SDL_CONTROLLER_BUTTON_Y] = ACTION_NEXT_MODE,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = ACTION_DRIVE,
    [SDL_CONTROLLER_BUTTON_BACK] = ACTION_HELP,
    [SDL_CONTROLLER_BUTTON_START] = ACTION_PANELS,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = ACTION_PREVIOUS_CAMERA,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = ACTION_NEXT_CAMERA,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = ACTION_EARLIER,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = ACTION_LATER};

/* In a vehicle these take the others' places. */
static const action driving_pad_actions[SDL_CONTROLLER_BUTTON_MAX] = {
    [SDL_CONTROLLER_BUTTON_X] = ACTION_DIFFERENTIAL_LOCK,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = ACTION_RESET_VEHICLE,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = ACTION_HEADLAMPS};

static const struct {
    SDL_Scancode scancode;
    ui_key key;
} editing_keys[] = {
    {SDL_SCANCODE_LEFT, UI_KEY_LEFT},     {SDL_SCANCODE_RIGHT, UI_KEY_RIGHT},
    {SDL_SCANCODE_HOME, UI_KEY_HOME},     {SDL_SCANCODE_END, UI_KEY_END},
    {SDL_SCANCODE_DELETE, UI_KEY_DELETE}, {SDL_SCANCODE_BACKSPACE, UI_KEY_BACKSPACE},
    {SDL_SCANCODE_RETURN, UI_KEY_ENTER},  {SDL_SCANCODE_KP_ENTER, UI_KEY_ENTER},
    {SDL_SCANCODE_ESCAPE, UI_KEY_ESCAPE}, {SDL_SCANCODE_LCTRL, UI_KEY_CONTROL},
    {SDL_SCANCODE_RCTRL, UI_KEY_CONTROL}, {SDL_SCANCODE_LSHIFT, UI_KEY_SHIFT},
    {SDL_SCANCODE_RSHIFT, UI_KEY_SHIFT},  {SDL_SCANCODE_TAB, UI_KEY_TAB}};

SDL_Keycode controls_letter_of(const SDL_Keysym *key)
{
    const bool is_placed_as_letter =
        key->scancode >= SDL_SCANCODE_A && key->scancode <= SDL_SCANCODE_Z;
    return key->sym > 127 && is_placed_as_letter ? SDLK_a + (int)(key->scancode - SDL_SCANCODE_A)
                                                 : key->sym;
}

static ui_key editing_key(const SDL_Keysym *key)
{
    static const SDL_Keycode letters[] = {SDLK_a, SDLK_c, SDLK_v, SDLK_x};
    for (size_t i = 0; i < COUNT(editing_keys); i++)
        if (editing_keys[i].scancode == key->scancode)
            return editing_keys[i].key;
    for (size_t i = 0; i < COUNT(letters); i++)
        if (letters[i] == controls_letter_of(key))
            return (ui_key)(UI_KEY_A + i);
    return UI_KEY_COUNT;
}

/* Tab and the letters have other work while nothing is typed. */
static bool is_for_panels(const SDL_KeyboardEvent *event, bool panels_take_keys)
{
    const ui_key key = editing_key(&event->keysym);
    const bool is_shared = key >= UI_KEY_TAB && key <= UI_KEY_X;
    return key != UI_KEY_COUNT && !event->repeat &&
           (!is_shared || panels_take_keys || event->type == SDL_KEYUP);
}

void controls_request(controls *c, action wanted)
{
    if (wanted != ACTION_NONE && c->action_count < MAX_QUEUED_ACTIONS)
        c->actions[c->action_count++] = wanted;
}

action controls_take_action(controls *c)
{
    if (c->action_count == 0)
        return ACTION_NONE;
    const action oldest = c->actions[0];
    memmove(c->actions, c->actions + 1, (size_t)--c->action_count * sizeof oldest);
    return oldest;
}

/* A full queue is emptied at once, since a lost release would leave a button down. */
static void queue_for_panels(controls *c, const SDL_Event *event, float px_per_point)
{
    if (c->panel_event_count == MAX_QUEUED_EVENTS)
        while (c->panel_event_count > 0)
            controls_take_panel_input(c, px_per_point);
    const bool replaces_last = event->type == SDL_MOUSEMOTION && c->panel_event_count > 0 &&
                               c->panel_events[c->panel_event_count - 1].type == SDL_MOUSEMOTION;
    c->panel_event_count += !replaces_last;
    c->panel_events[c->panel_event_count - 1] = *event;
}

static void handle_key(controls *c, const SDL_Event *event, const controls_context *context)
{
    const SDL_Scancode key = event->key.keysym.scancode;
    if (key >= SDL_NUM_SCANCODES)
        return;
    if (is_for_panels(&event->key, context->panels_take_keys))
        queue_for_panels(c, event, context->px_per_point);
    const bool is_typed =
        context->panels_take_keys && (key < SDL_SCANCODE_F1 || key > SDL_SCANCODE_F12);
    /* With Alt or the system's key, it is meant for the window manager. */
    c->held[key] = event->type == SDL_KEYDOWN && !is_typed &&
                   !(event->key.keysym.mod & (KMOD_LALT | KMOD_GUI));
    if (!c->held[key] || event->key.repeat)
        return;
    c->struck[key] = true;
    const bool is_digit = key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9;
    controls_request(c, is_digit ? (action)(ACTION_FIRST_CAMERA + (int)(key - SDL_SCANCODE_1))
                                 : key_actions[key]);
}

static void move_pointer(controls *c, int x, int y, const controls_context *context)
{
    const float now_px[2] = {(float)x * context->px_per_point, (float)y * context->px_per_point};
    for (int axis = 0; axis < 2; axis++) {
        const float moved = (now_px[axis] - c->pointer_px[axis]) / fmaxf(1, context->height_px);
        if (c->dragging_button == SDL_BUTTON_LEFT)
            c->by_pointer.turn_deg[axis] += (axis ? -moved : moved) * DRAG_DEG_PER_HEIGHT;
        else if (c->dragging_button)
            c->by_pointer.pan[axis] += moved;
        c->pointer_px[axis] = now_px[axis];
    }
}

static void handle_button(controls *c, const SDL_MouseButtonEvent *event,
                          const controls_context *context)
{
    move_pointer(c, event->x, event->y, context);
    if (event->type == SDL_MOUSEBUTTONUP && event->button == c->dragging_button)
        c->dragging_button = 0;
    else if (event->type == SDL_MOUSEBUTTONDOWN && !c->dragging_button &&
             !context->panels_cover(c->pointer_px))
        c->dragging_button = event->button;
}

static action pad_action(uint8_t button, bool is_driving)
{
    return is_driving && driving_pad_actions[button] != ACTION_NONE ? driving_pad_actions[button]
                                                                    : pad_actions[button];
}

static void handle_gamepad(controls *c, const SDL_Event *event, bool is_driving)
{
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        sdl.GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        sdl.GameControllerClose(sdl.GameControllerFromInstanceID(event->cdevice.which));
        memset(c->axes, 0, sizeof c->axes);
        memset(c->pad_held, 0, sizeof c->pad_held);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        if (event->caxis.axis < COUNT(c->axes))
            c->axes[event->caxis.axis] = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
    } else if (event->cbutton.button < COUNT(c->pad_held)) {
        c->pad_held[event->cbutton.button] = event->type == SDL_CONTROLLERBUTTONDOWN;
        if (event->type == SDL_CONTROLLERBUTTONDOWN)
            controls_request(c, pad_action(event->cbutton.button, is_driving));
    }
}

bool controls_await_panels(const controls *c, const SDL_Event *event)
{
    for (int i = 0; event->type == SDL_KEYDOWN && i < c->panel_event_count; i++) {
        const SDL_Event *queued = &c->panel_events[i];
        const ui_key key =
            queued->type == SDL_KEYDOWN ? editing_key(&queued->key.keysym) : UI_KEY_COUNT;
        if (queued->type == SDL_MOUSEBUTTONDOWN || key == UI_KEY_ENTER || key == UI_KEY_ESCAPE)
            return true;
    }
    return false;
}

void controls_handle(controls *c, const SDL_Event *event, const controls_context *context)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(c, event, context);
        return;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_gamepad(c, event, context->is_driving);
        return;
    case SDL_MOUSEMOTION:
        move_pointer(c, event->motion.x, event->motion.y, context);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(c, &event->button, context);
        break;
    case SDL_MOUSEWHEEL:
        if (!context->panels_cover(c->pointer_px))
            c->by_pointer.zoom += event->wheel.preciseY;
        break;
    case SDL_TEXTINPUT:
        if (context->panels_take_keys)
            break;
        return;
    default:
        return;
    }
    queue_for_panels(c, event, context->px_per_point);
}

static float key(const controls *c, SDL_Scancode scancode)
{
    return c->held[scancode] || c->struck[scancode] ? 1.0F : 0.0F;
}

/* The dead zone is round, so that a stick keeps its direction. `tilt` is right and up. */
static void read_stick(const float axes[2], float tilt[2])
{
    const float size = hypotf(axes[0], axes[1]);
    const float gain = size > DEAD_ZONE ? (fminf(size, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / size : 0;
    tilt[0] = gain * axes[0];
    tilt[1] = -gain * axes[1];
}

static float trigger(const controls *c, SDL_GameControllerAxis axis)
{
    return fmaxf(0, c->axes[axis] - DEAD_ZONE) / (1 - DEAD_ZONE);
}

static float within_one(float value)
{
    return fminf(fmaxf(value, -1), 1);
}

static intent read_intent(const controls *c, float elapsed_s)
{
    float left[2], right[2];
    read_stick(c->axes + SDL_CONTROLLER_AXIS_LEFTX, left);
    read_stick(c->axes + SDL_CONTROLLER_AXIS_RIGHTX, right);
    const float triggers =
        trigger(c, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) - trigger(c, SDL_CONTROLLER_AXIS_TRIGGERLEFT);
    const float ahead = key(c, SDL_SCANCODE_W) - key(c, SDL_SCANCODE_S);
    intent wish = c->by_pointer;
    wish.move[0] = left[0] + key(c, SDL_SCANCODE_D) - key(c, SDL_SCANCODE_A);
    wish.move[1] = triggers + key(c, SDL_SCANCODE_E) - key(c, SDL_SCANCODE_Q);
    wish.move[2] = left[1] + ahead;
    wish.pedal = within_one(triggers + ahead);
    wish.steering = within_one(wish.move[0]);
    wish.pulls_handbrake = key(c, SDL_SCANCODE_SPACE) > 0 || c->pad_held[SDL_CONTROLLER_BUTTON_A];
    const float size = hypotf(hypotf(wish.move[0], wish.move[1]), wish.move[2]);
    for (int axis = 0; axis < 3; axis++)
        wish.move[axis] /= fmaxf(1, size);
    const float arrows[2] = {key(c, SDL_SCANCODE_RIGHT) - key(c, SDL_SCANCODE_LEFT),
                             key(c, SDL_SCANCODE_UP) - key(c, SDL_SCANCODE_DOWN)};
    for (int axis = 0; axis < 2; axis++)
        wish.turn_deg[axis] +=
            elapsed_s * (STICK_DEG_PER_S * right[axis] + ARROW_DEG_PER_S * arrows[axis]);
    wish.zoom += elapsed_s * ZOOM_NOTCHES_PER_S *
                 (key(c, SDL_SCANCODE_EQUALS) - key(c, SDL_SCANCODE_MINUS) +
                  (float)(c->pad_held[SDL_CONTROLLER_BUTTON_DPAD_UP] -
                          c->pad_held[SDL_CONTROLLER_BUTTON_DPAD_DOWN]));
    wish.hurries = key(c, SDL_SCANCODE_LSHIFT) + key(c, SDL_SCANCODE_RSHIFT) > 0 ||
                   c->pad_held[SDL_CONTROLLER_BUTTON_A];
    return wish;
}

bool controls_are_held(const controls *c)
{
    const intent wish = read_intent(c, 1);
    const bool *keys = c->panel_input.keys;
    return camera_is_moved_by(&wish) || keys[UI_KEY_LEFT] || keys[UI_KEY_RIGHT] ||
           keys[UI_KEY_DELETE] || keys[UI_KEY_BACKSPACE];
}

intent controls_take_intent(controls *c, float elapsed_s)
{
    const intent wish = read_intent(c, elapsed_s);
    c->by_pointer = (intent){0};
    memset(c->struck, 0, sizeof c->struck);
    return wish;
}

typedef enum delivery {
    DELIVERED,
    DELIVERED_LAST, /* the panels must see it before any more */
    WITHHELD
} delivery;

/* `is_first` in this frame. A drag's last move must be seen before its release, and typed text
 * before an Enter. */
static delivery deliver(const SDL_Event *event, ui_input *input, bool is_first, float px_per_point)
{
    const size_t typed = strlen(input->text);
    switch (event->type) {
    case SDL_MOUSEMOTION:
        input->pointer_px[0] = (float)event->motion.x * px_per_point;
        input->pointer_px[1] = (float)event->motion.y * px_per_point;
        return DELIVERED;
    case SDL_MOUSEWHEEL:
        input->wheel += event->wheel.preciseY;
        return DELIVERED;
    case SDL_TEXTINPUT:
        if (typed + strlen(event->text.text) >= sizeof input->text)
            return WITHHELD;
        snprintf(input->text + typed, sizeof input->text - typed, "%s", event->text.text);
        return DELIVERED;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (typed > 0)
            return WITHHELD;
        input->keys[editing_key(&event->key.keysym)] = event->type == SDL_KEYDOWN;
        return DELIVERED_LAST;
    default:
        if (event->type == SDL_MOUSEBUTTONUP && !is_first)
            return WITHHELD;
        if (event->button.button <= UI_BUTTON_COUNT)
            input->buttons[event->button.button == SDL_BUTTON_LEFT    ? 0
                           : event->button.button == SDL_BUTTON_RIGHT ? 1
                                                                      : 2] =
                event->type == SDL_MOUSEBUTTONDOWN;
        return DELIVERED_LAST;
    }
}

ui_input controls_take_panel_input(controls *c, float px_per_point)
{
    c->panel_input.wheel = 0;
    *c->panel_input.text = 0;
    int taken = 0;
    for (delivery last = DELIVERED; last == DELIVERED && taken < c->panel_event_count;) {
        last = deliver(&c->panel_events[taken], &c->panel_input, taken == 0, px_per_point);
        taken += last != WITHHELD;
    }
    c->panel_event_count -= taken;
    memmove(c->panel_events, c->panel_events + taken,
            (size_t)c->panel_event_count * sizeof *c->panel_events);
    return c->panel_input;
}
