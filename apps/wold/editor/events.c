/* Hands each event, in its order, to the panels, the camera or the tool. */
#include "state.h"

/* The panels take no longer step. */
#define PANEL_STEP_S 0.1F
#define DOUBLE_CLICK_STEPS 4

static bool is_covered(const editor *e, const float pointer_px[2])
{
    return e->viewer.hud.ui && ui_covers(pointer_px);
}

static void tell_tool(editor *e, pointer_change change, double elapsed_s)
{
    desk *d = &e->desk;
    const pointer_event event = {change,
                                 {d->pointer_px[0], d->pointer_px[1]},
                                 (e->modifiers & KMOD_SHIFT) != 0,
                                 (e->modifiers & KMOD_CTRL) != 0,
                                 elapsed_s};
    e->has_pointer_moved = true;
    if (desk_tool(d)->point)
        desk_tool(d)->point(d, &event);
}

void events_end_drag(editor *e)
{
    if (e->tool_has_pointer)
        tell_tool(e, POINTER_RELEASED, 0);
    e->tool_has_pointer = false;
    editor_panels_settle(e->panels, &e->desk);
    if (document_is_editing(e->doc))
        desk_take_tool(&e->desk, e->desk.tool);
}

void events_rest_pointer(editor *e, double elapsed_s)
{
    if (e->tool_has_pointer && !e->has_pointer_moved)
        tell_tool(e, POINTER_RESTED, elapsed_s);
    e->has_pointer_moved = false;
    commands_serve_desk(e);
}

static void update_pointing(editor *e)
{
    const bool is_in_panel =
        e->viewer.controls.panel_input.buttons[0] && !e->viewer.controls.dragging_button;
    e->desk.is_pointing =
        e->tool_has_pointer || (editor_is_at_desk(e) && e->is_pointer_inside && !is_in_panel &&
                                e->gesture == GESTURE_NONE && !is_covered(e, e->desk.pointer_px));
}

static void move_pointer(editor *e, const float to_px[2])
{
    desk *d = &e->desk;
    const float moved_px[2] = {to_px[0] - d->pointer_px[0], to_px[1] - d->pointer_px[1]};
    memcpy(d->pointer_px, to_px, sizeof d->pointer_px);
    update_pointing(e);
    if (!editor_is_at_desk(e) || (moved_px[0] == 0 && moved_px[1] == 0))
        return;
    if (e->gesture != GESTURE_NONE)
        navigator_drag(&e->navigator, d, e->gesture, moved_px, &e->viewer.live.ground);
    else
        tell_tool(e, POINTER_MOVED, 0);
}

/* Many window managers keep Alt and the left button for themselves, so there is a second way to
 * orbit. */
static gesture gesture_of(uint8_t button, uint16_t modifiers)
{
    if (button == SDL_BUTTON_MIDDLE)
        return modifiers & KMOD_SHIFT ? GESTURE_ORBIT : GESTURE_PAN;
    if (button == SDL_BUTTON_LEFT)
        return modifiers & KMOD_ALT ? GESTURE_ORBIT : GESTURE_NONE;
    return button == SDL_BUTTON_RIGHT ? GESTURE_LOOK : GESTURE_NONE;
}

static void begin_drag(editor *e, uint8_t button)
{
    e->gesture = gesture_of(button, e->modifiers);
    if (e->gesture != GESTURE_NONE) {
        navigator_begin_drag(&e->navigator, &e->desk, e->gesture, &e->viewer.live.ground);
    } else if (button == SDL_BUTTON_LEFT) {
        editor_panels_settle(e->panels, &e->desk);
        e->tool_has_pointer = e->desk.is_pointing = true;
        tell_tool(e, POINTER_PRESSED, 0);
    }
}

static void end_drag(editor *e)
{
    if (e->tool_has_pointer)
        tell_tool(e, POINTER_RELEASED, 0);
    e->tool_has_pointer = false;
    e->gesture = GESTURE_NONE;
}

/* The controls know which button went down on the picture. `dragged_with` is what it was before. */
static void handle_pointer(editor *e, const SDL_Event *event, uint8_t dragged_with)
{
    controls *c = &e->viewer.controls;
    e->is_pointer_inside = true;
    move_pointer(e, c->pointer_px);
    if (dragged_with && !c->dragging_button)
        end_drag(e);
    if (e->outing.wanted != OUTING_NONE)
        return;
    if (editor_is_at_desk(e) && !dragged_with && c->dragging_button)
        begin_drag(e, c->dragging_button);
    if (editor_is_at_desk(e) && event->type == SDL_MOUSEWHEEL && c->by_pointer.zoom != 0) {
        if (e->gesture == GESTURE_LOOK) /* as in the viewer's flight, it sets the speed */
            navigator_fly(&e->navigator, &e->desk, &(intent){.zoom = c->by_pointer.zoom},
                          &e->viewer.live.ground, 0);
        else
            navigator_zoom(&e->navigator, &e->desk, c->by_pointer.zoom, &e->viewer.live.ground);
    }
    c->by_pointer = (intent){0};
    update_pointing(e);
}

static void handle_key(editor *e, const SDL_KeyboardEvent *event, bool is_typing)
{
    controls *c = &e->viewer.controls;
    const SDL_Keysym *key = &event->keysym;
    if (event->type == SDL_KEYUP || key->scancode >= SDL_NUM_SCANCODES)
        return;
    const bool is_shortcut = key->mod & KMOD_CTRL, is_asked = e->question.kind != QUESTION_NONE;
    if (is_shortcut || is_asked) { /* Ctrl+S does not fly backwards */
        c->held[key->scancode] = c->struck[key->scancode] = false;
        controls_take_action(c);
    }
    if (is_asked && !event->repeat)
        questions_press(e, key);
    else if (!is_asked && !is_typing && !(key->mod & (KMOD_LALT | KMOD_GUI)))
        commands_press(e, key, event->repeat);
}

/* While a file is dragged, the pointer is the other program's, and no event tells where it is. */
static void drop_file(editor *e, const char *path)
{
    const window *w = &e->viewer.window;
    int pointer[2] = {0}, corner[2] = {0};
    float at_px[2];
    sdl.GetGlobalMouseState(&pointer[0], &pointer[1]);
    sdl.GetWindowPosition(w->handle, &corner[0], &corner[1]);
    e->is_pointer_inside = true;
    for (int axis = 0; axis < 2; axis++) {
        at_px[axis] = (float)(pointer[axis] - corner[axis]) * w->px_per_point;
        e->is_pointer_inside &= at_px[axis] > 0 && at_px[axis] < e->desk.sight.size_px[axis];
    }
    events_end_drag(e);
    move_pointer(e, at_px);
    desk_drop_file(&e->desk, path);
}

/* A signal asks no question, and leaves the changes in the autosave. */
static void handle_quit(editor *e)
{
    if (!e->expects_quit && editor_is_open(e))
        keeper_autosave(e);
    e->viewer.is_quitting |= !e->expects_quit || !editor_is_open(e);
    e->expects_quit = false;
}

static void handle_window(editor *e, const SDL_WindowEvent *event)
{
    if (event->event == SDL_WINDOWEVENT_CLOSE) {
        e->expects_quit = true;
        keeper_quit(e);
    } else if (event->event == SDL_WINDOWEVENT_LEAVE) {
        e->is_pointer_inside = false;
        update_pointing(e);
    }
}

static void handle_at_desk(editor *e, const SDL_Event *event, uint8_t dragged_with, bool is_typing)
{
    const bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
    if (is_key && e->modifiers != event->key.keysym.mod) {
        e->modifiers = event->key.keysym.mod;
        if (editor_is_at_desk(e) && e->desk.is_pointing)
            tell_tool(e, POINTER_MOVED, 0);
    }
    if (is_key)
        handle_key(e, &event->key, is_typing);
    else if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL)
        handle_pointer(e, event, dragged_with);
    else if (event->type == SDL_WINDOWEVENT)
        handle_window(e, &event->window);
    else if (event->type == SDL_DROPFILE && editor_is_at_desk(e))
        drop_file(e, event->drop.file);
    else if (event->type == SDL_DROPFILE)
        desk_say(&e->desk, "A file cannot be dropped now");
    for (action wanted; (wanted = controls_take_action(&e->viewer.controls)) != ACTION_NONE;)
        commands_perform(e, wanted);
    commands_serve_desk(e);
}

static void handle_while_opening(editor *e, const SDL_Event *event)
{
    viewer *v = &e->viewer;
    const SDL_Keysym *key = &event->key.keysym;
    v->is_quitting |= event->type == SDL_KEYDOWN && key->sym == SDLK_q && (key->mod & KMOD_CTRL);
    v->controls.action_count = 0;
    v->controls.by_pointer = (intent){0};
    if (event->type == SDL_DROPFILE)
        notices_say(&v->notices, "a file cannot be dropped until the world is open");
}

/* What they have yet to answer may decide whose a press is, and what it does. Their clock stands
 * still while no frames are drawn, so it is moved on before a click that is no double one. */
static void catch_up_panels(editor *e, const SDL_Event *press)
{
    const panel_source panels = overlay_panels(e);
    viewer_run_panels(&e->viewer, &panels, 0);
    const bool is_single_click = press->type == SDL_MOUSEBUTTONDOWN && press->button.clicks == 1;
    for (int step = 0; is_single_click && step < DOUBLE_CLICK_STEPS; step++)
        viewer_run_panels(&e->viewer, &panels, PANEL_STEP_S);
}

static void handle_event(editor *e, const SDL_Event *event)
{
    viewer *v = &e->viewer;
    const bool is_press = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                          event->type == SDL_DROPFILE;
    /* The letter that answered one question is not typed into the next. */
    if (event->type == SDL_TEXTINPUT && e->question.took_last_key)
        return;
    e->question.took_last_key &= event->type != SDL_KEYDOWN;
    if (is_press)
        catch_up_panels(e, event);
    const bool is_repeat = event->type == SDL_KEYDOWN && event->key.repeat;
    const bool is_typing = v->hud.ui && ui_takes_keys();
    const uint8_t dragged_with = v->controls.dragging_button;
    if (is_press && !is_repeat && editor_is_open(e) && e->shown_file == document_file(e->doc))
        notices_clear_error(&v->notices);
    if (!is_repeat)
        viewer_note_event(v, event);
    if (event->type == SDL_QUIT)
        handle_quit(e);
    else if (editor_is_open(e))
        handle_at_desk(e, event, dragged_with, is_typing);
    else
        handle_while_opening(e, event);
    if (event->type == SDL_DROPFILE)
        sdl.free(event->drop.file);
    pace_redraw(&e->pace);
}

/* A screenshot is of what came before its key, and a walk starts before the keys that steer it. */
static bool awaits_frame(const editor *e)
{
    const viewer *v = &e->viewer;
    return !window_is_minimised(&v->window) && v->event.type != SDL_QUIT &&
           (v->wants_screenshot || (e->outing.wanted != e->outing.begun && mirror_is_current(e)));
}

void events_handle(editor *e, int wait_ms)
{
    viewer *v = &e->viewer;
    if (v->has_event && loader_has_renderer(&v->loader))
        sdl.Delay((uint32_t)wait_ms);
    for (; !v->is_quitting && viewer_await_event(v, wait_ms) && !awaits_frame(e); wait_ms = 0) {
        v->has_event = false;
        handle_event(e, &v->event);
    }
    /* Now, so that the next frame already shows what they change. */
    const panel_source panels = overlay_panels(e);
    if (v->controls.panel_event_count > 0)
        viewer_run_panels(v, &panels, 0);
    update_pointing(e);
}
