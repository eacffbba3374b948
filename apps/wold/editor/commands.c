/* What keys and the panels' buttons ask for. */
#include <math.h>

#include "state.h"

#define RADIUS_PER_STEP 1.25
#define SMALLEST_BRUSH_M 0.25
#define LARGEST_BRUSH_M 2000.0

const control_help commands_help[] = {
    {"left button", NULL, "use the tool"},
    {"right drag", NULL, "look about; the wheel then sets the speed"},
    {"W A S D, Q E", NULL, "fly, and down and up; Shift is faster"},
    {"middle drag", NULL, "pan; with Shift, orbit"},
    {"Alt+left drag", NULL, "orbit"},
    {"wheel", NULL, "zoom towards the pointer"},
    {"F", NULL, "frame the selection, or the world"},
    {"1 2 3", NULL, "move, rotate, scale"},
    {"4, [ ]", NULL, "brush; its radius"},
    {"5", NULL, "road"},
    {"Enter, Esc", NULL, "finish, cancel"},
    {"G", NULL, "snap to the grid"},
    {"End", NULL, "drop to the ground"},
    {"Ctrl+A, Ctrl+D", NULL, "select all, duplicate"},
    {"Delete", NULL, "delete"},
    {"Ctrl+Z, Ctrl+Y", NULL, "undo, redo"},
    {"K, P", NULL, "camera key at the clock; play"},
    {"V, T", NULL, "walk, drive; again to return"},
    {"Ctrl+S", NULL, "save; with Shift, under another name"},
    {"Tab, F1", NULL, "panels and markers, this help"},
    {"F11, F12", NULL, "full screen, screenshot"},
    {"Ctrl+Q", NULL, "quit"},
    {NULL, NULL, NULL}};

const control_help commands_walking_help[] = {{"W A S D", "left stick", "walk"},
                                              {"Shift", "A", "run"},
                                              {"drag, arrows", "right stick", "look about"},
                                              {"wheel, - =", "pad down, up", "zoom"},
                                              {"R", "X", "ride, dismount"},
                                              {"T", "right stick in", "drive"},
                                              {"V, Esc", "", "return to editing"},
                                              {NULL, NULL, NULL}};

static bool offer_tool(editor *e, tool_key key)
{
    const tool *in_hand = desk_tool(&e->desk);
    return in_hand->press && in_hand->press(&e->desk, key);
}

static void take_tool(editor *e, tool_kind kind)
{
    events_end_drag(e);
    if (e->desk.tool != kind)
        desk_take_tool(&e->desk, kind);
}

static void take_gizmo(editor *e, gizmo_mode mode)
{
    take_tool(e, TOOL_SELECT);
    e->desk.gizmo = mode;
}

static void cancel(editor *e)
{
    if (offer_tool(e, TOOL_KEY_CANCEL))
        return;
    if (e->desk.tool == TOOL_SELECT)
        desk_select_none(&e->desk);
    take_tool(e, TOOL_SELECT);
}

static void resize_brush(desk *d, double factor)
{
    const double radius_m =
        fmin(fmax(d->brush.radius_m * factor, SMALLEST_BRUSH_M), LARGEST_BRUSH_M);
    const double second_digit_m = pow(10, floor(log10(radius_m)) - 1);
    d->brush.radius_m = round(radius_m / second_digit_m) * second_digit_m;
    desk_say(d, "The brush's radius is %.4g m", d->brush.radius_m);
}

/* The tool and the panels must first let go of what they are changing. */
static void settle_and(editor *e, void (*command)(desk *d))
{
    editor_panels_settle(e->panels, &e->desk);
    e->tool_has_pointer = false;
    command(&e->desk);
}

static void press_plain(editor *e, SDL_Scancode key)
{
    desk *d = &e->desk;
    switch (key) {
    case SDL_SCANCODE_1:
    case SDL_SCANCODE_2:
    case SDL_SCANCODE_3:
        take_gizmo(e, (gizmo_mode)(GIZMO_MOVE + (key - SDL_SCANCODE_1)));
        break;
    case SDL_SCANCODE_4:
    case SDL_SCANCODE_5:
        take_tool(e, key == SDL_SCANCODE_4 ? TOOL_BRUSH : TOOL_ROAD);
        break;
    case SDL_SCANCODE_G:
        d->snap.to_grid = !d->snap.to_grid;
        desk_say(d, "Snapping to the grid is %s", d->snap.to_grid ? "on" : "off");
        break;
    case SDL_SCANCODE_DELETE:
        if (!offer_tool(e, TOOL_KEY_DELETE))
            settle_and(e, desk_delete);
        break;
    case SDL_SCANCODE_END:
        settle_and(e, desk_drop_to_ground);
        break;
    case SDL_SCANCODE_F:
        d->request = REQUEST_FRAME_SELECTION;
        break;
    case SDL_SCANCODE_K:
        settle_and(e, desk_key_camera);
        break;
    case SDL_SCANCODE_P:
        d->is_playing = !d->is_playing;
        break;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        offer_tool(e, TOOL_KEY_CONFIRM);
        break;
    case SDL_SCANCODE_ESCAPE:
        cancel(e);
        break;
    default:
        break;
    }
}

static void press_shortcut(editor *e, const SDL_Keysym *key, bool is_repeat)
{
    const SDL_Keycode letter = controls_letter_of(key);
    const bool is_shifted = key->mod & KMOD_SHIFT, is_at_desk = editor_is_at_desk(e);
    if (is_at_desk && (letter == SDLK_z || letter == SDLK_y))
        settle_and(e, letter == SDLK_y || is_shifted ? desk_redo : desk_undo);
    if (is_repeat)
        return;
    if (letter == SDLK_s)
        e->desk.request = is_shifted ? REQUEST_SAVE_AS : REQUEST_SAVE;
    if (letter == SDLK_q)
        keeper_quit(e);
    if (is_at_desk && letter == SDLK_d)
        settle_and(e, desk_duplicate);
    if (is_at_desk && letter == SDLK_a) {
        take_tool(e, TOOL_SELECT);
        desk_select_all(&e->desk);
    }
}

void commands_press(editor *e, const SDL_Keysym *key, bool is_repeat)
{
    const SDL_Scancode place = key->scancode;
    const bool is_bracket = place == SDL_SCANCODE_LEFTBRACKET || place == SDL_SCANCODE_RIGHTBRACKET;
    if (key->mod & KMOD_CTRL)
        press_shortcut(e, key, is_repeat);
    else if (is_bracket && editor_is_at_desk(e))
        resize_brush(&e->desk,
                     place == SDL_SCANCODE_LEFTBRACKET ? 1 / RADIUS_PER_STEP : RADIUS_PER_STEP);
    else if (is_repeat)
        return;
    else if (place == SDL_SCANCODE_ESCAPE && e->viewer.shows_help)
        e->viewer.shows_help = false;
    else if (place == SDL_SCANCODE_V)
        outing_toggle(e, OUTING_WALK);
    else if (editor_is_at_desk(e))
        press_plain(e, place);
    else if (place == SDL_SCANCODE_ESCAPE)
        outing_toggle(e, e->outing.wanted);
}

static bool is_for_outing(action wanted, outing_kind kind)
{
    if (wanted == ACTION_DIFFERENTIAL_LOCK || wanted == ACTION_HEADLAMPS ||
        wanted == ACTION_RESET_VEHICLE || wanted == ACTION_SAVE_GROUND)
        return kind == OUTING_DRIVE;
    return wanted == ACTION_RIDE ? kind == OUTING_WALK
                                 : wanted == ACTION_PAUSE && kind != OUTING_NONE;
}

void commands_perform(editor *e, action wanted)
{
    const bool is_for_window = wanted == ACTION_PANELS || wanted == ACTION_HELP ||
                               wanted == ACTION_FULL_SCREEN || wanted == ACTION_SCREENSHOT;
    if (wanted == ACTION_PANELS || wanted == ACTION_HELP)
        editor_panels_settle(e->panels, &e->desk);
    if (wanted == ACTION_DRIVE && e->question.kind == QUESTION_NONE)
        outing_toggle(e, OUTING_DRIVE);
    else if (is_for_window || (is_for_outing(wanted, e->outing.begun) && mirror_is_current(e)))
        action_perform(&e->viewer, wanted);
}

static void grant(editor *e, desk_request request)
{
    desk *d = &e->desk;
    const land *ground = &e->viewer.live.ground;
    switch (request) {
    case REQUEST_NONE:
        return;
    case REQUEST_SAVE:
        keeper_save(e, false);
        break;
    case REQUEST_SAVE_AS:
        questions_ask(e, QUESTION_NAME);
        break;
    case REQUEST_FRAME_SELECTION:
        navigator_frame(&e->navigator, d, ground);
        break;
    case REQUEST_LOOK_THROUGH:
        navigator_look_through(&e->navigator, d, &d->wanted_view, ground);
        break;
    case REQUEST_WALK:
    case REQUEST_DRIVE:
        outing_toggle(e, request == REQUEST_WALK ? OUTING_WALK : OUTING_DRIVE);
        break;
    case REQUEST_HELP:
        commands_perform(e, ACTION_HELP);
        break;
    }
    pace_unsettle(&e->pace);
}

void commands_serve_desk(editor *e)
{
    desk *d = &e->desk;
    notices *board = &e->viewer.notices;
    const desk_request request = d->request;
    d->request = REQUEST_NONE;
    grant(e, request);
    if (!*d->message)
        return;
    if (d->message_is_problem) {
        notices_clear_error(board);
        notices_fail(board, "", d->message);
    } else {
        notices_say(board, "%s", d->message);
    }
    *d->message = 0;
    pace_redraw(&e->pace);
}
