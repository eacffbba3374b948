/* Selects by a click or a box, and hands drags to the gizmo. */
#include "gizmo_drag.h"
#include "ink.h"
#include "markers.h"
#include "picking.h"

#define CLICK_POINTS 3.0F /* a pointer that strays no further has not dragged */

typedef enum select_phase {
    SELECT_IDLE,
    SELECT_PRESSED,
    SELECT_BOXING,
    SELECT_DRAGGING
} select_phase;

typedef struct select_state {
    select_phase phase;
    float pressed_px[2], latest_px[2];
    bool is_on_handle, has_grip, has_thing;
    grip grip;
    picked under;
    gizmo_drag *drag;
} select_state;

/* Whether it moves when the selection does. */
static bool goes_with_selection(const desk *d, thing which)
{
    thing_pose pose;
    return desk_is_selected(d, which) ||
           (thing_get_pose(d->doc, which, d->clock_s, &pose) && !gizmo_moves(d, which, &pose));
}

static void press_down(desk *d, select_state *s, const float at_px[2])
{
    *s = (select_state){.phase = SELECT_PRESSED, .pressed_px = {at_px[0], at_px[1]}};
    s->has_thing = pick_thing(d, at_px, &s->under);
    gizmo g;
    const bool is_shown = gizmo_of_selection(d, &g);
    const handle h = is_shown ? gizmo_handle_at(&g, &d->sight, at_px) : (handle){HANDLE_NONE, 0};
    s->is_on_handle = h.kind != HANDLE_NONE;
    s->has_grip = s->is_on_handle || (is_shown && g.mode == GIZMO_MOVE && s->has_thing &&
                                      goes_with_selection(d, s->under.which));
    if (s->is_on_handle)
        grip_take(&s->grip, d, &g, h, at_px, NULL);
    else if (s->has_grip)
        grip_take(&s->grip, d, &g, (handle){HANDLE_CENTER, 0}, at_px, &s->under.at_m);
}

static void click(desk *d, const select_state *s, bool toggles)
{
    /* A handle lets a click through only to deselect, or to reach the lamp of a lamp post. */
    const bool is_on_own_marker = s->has_thing && kind_has_marker(s->under.which.kind) &&
                                  desk_is_selected(d, thing_root(d->doc, s->under.which));
    if (s->is_on_handle && !is_on_own_marker && !(toggles && s->grip.held.kind == HANDLE_CENTER))
        return;
    if (!s->has_thing) {
        if (!toggles)
            desk_select_none(d);
        return;
    }
    const thing part = s->under.which;
    const thing root = thing_root(d->doc, part);
    if (toggles)
        desk_toggle(d, desk_is_selected(d, part) ? part : root);
    else if (d->selection_count == 1 && (desk_is_selected(d, root) || desk_is_selected(d, part)))
        desk_select_only(d, part);
    else
        desk_select_only(d, root);
}

static void select_within_box(desk *d, const select_state *s, bool adds)
{
    if (!adds)
        desk_select_none(d);
    for (thing_kind kind = 0; kind < THING_KIND_COUNT; kind++) {
        const uint32_t count = things_count(d->doc, kind);
        for (uint32_t index = 0; index < count; index++) {
            const thing part = {kind, index};
            if (!pick_is_within(d, part, s->pressed_px, s->latest_px))
                continue;
            const thing whole = thing_root(d->doc, part);
            if (!desk_is_selected(d, whole))
                desk_toggle(d, whole);
        }
    }
}

static void put_down(desk *d)
{
    select_state *s = d->tool_state;
    if (s->drag)
        gizmo_drag_cancel(s->drag, d);
    *s = (select_state){0};
}

static void start_drag(desk *d, select_state *s)
{
    s->drag = s->has_grip ? gizmo_drag_start(d, &s->grip) : NULL;
    s->phase = s->drag ? SELECT_DRAGGING : s->has_grip ? SELECT_IDLE : SELECT_BOXING;
    if (s->phase == SELECT_IDLE)
        desk_report(d, document_refuse(d->doc, "there is no memory to move the selection"));
}

static void point(desk *d, const pointer_event *event)
{
    select_state *s = d->tool_state;
    if (event->change == POINTER_PRESSED) {
        put_down(d);
        press_down(d, s, event->at_px);
        return;
    }
    memcpy(s->latest_px, event->at_px, sizeof s->latest_px);
    if (s->phase == SELECT_PRESSED &&
        pixels_apart(s->pressed_px, event->at_px) > CLICK_POINTS * d->sight.px_per_point)
        start_drag(d, s);
    if (s->drag && !desk_report(d, gizmo_drag_follow(s->drag, d, event)))
        put_down(d);
    if (event->change != POINTER_RELEASED)
        return;
    if (s->phase == SELECT_PRESSED)
        click(d, s, event->shift || event->control);
    else if (s->phase == SELECT_BOXING)
        select_within_box(d, s, event->shift || event->control);
    else if (s->drag)
        gizmo_drag_end(s->drag, d);
    *s = (select_state){0};
}

static bool press(desk *d, tool_key key)
{
    const select_state *s = d->tool_state;
    if (s->phase == SELECT_IDLE) {
        const bool clears = key == TOOL_KEY_CANCEL && d->selection_count > 0;
        if (clears)
            desk_select_none(d);
        return clears;
    }
    if (key == TOOL_KEY_CANCEL)
        put_down(d);
    return true;
}

static void draw_box(const sketch *onto, const float from_px[2], const float to_px[2])
{
    const float corners_px[5][2] = {{from_px[0], from_px[1]},
                                    {to_px[0], from_px[1]},
                                    {to_px[0], to_px[1]},
                                    {from_px[0], to_px[1]},
                                    {from_px[0], from_px[1]}};
    onto->triangle(corners_px, ink_faded(SKETCH_CHOSEN, 0x24));
    onto->triangle(corners_px + 2, ink_faded(SKETCH_CHOSEN, 0x24));
    for (int i = 0; i < 4; i++)
        onto->line(corners_px[i], corners_px[i + 1], 1.2F, SKETCH_CHOSEN);
}

static handle hovered_handle(const desk *d, const gizmo *g)
{
    return d->is_pointing ? gizmo_handle_at(g, &d->sight, d->pointer_px) : (handle){HANDLE_NONE, 0};
}

static void draw(const desk *d, const sketch *onto)
{
    const select_state *s = d->tool_state;
    gizmo g;
    if (s->drag)
        gizmo_drag_draw(s->drag, d, onto);
    else if (s->phase == SELECT_BOXING)
        draw_box(onto, s->pressed_px, s->latest_px);
    else if (gizmo_of_selection(d, &g))
        gizmo_draw(&g, &d->sight, onto, hovered_handle(d, &g), false);
}

static const char *hint(const desk *d)
{
    const select_state *s = d->tool_state;
    gizmo g;
    if (s->drag)
        return d->snap.to_grid ? "Hold Ctrl not to snap. Esc cancels."
                               : "Hold Ctrl to snap. Esc cancels.";
    if (s->phase == SELECT_BOXING)
        return "Hold Shift to add to the selection. Esc cancels.";
    if (!gizmo_of_selection(d, &g))
        return "Click a thing to select it, or drag a box around several.";
    if (g.mode == GIZMO_MOVE)
        return "Drag an arrow or a square, or the thing itself over the ground. Shift+click adds.";
    if (!g.has_center && !g.takes[0] && !g.takes[1] && !g.takes[2])
        return g.mode == GIZMO_ROTATE ? "This has no direction to turn."
                                      : "This has no size to scale.";
    return g.mode == GIZMO_ROTATE ? "Drag a ring to turn the selection."
                                  : "Drag the middle to scale evenly, or a block to stretch.";
}

const tool select_tool = {sizeof(select_state), hint, point, press, draw, put_down, NULL};
