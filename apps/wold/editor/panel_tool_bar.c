/* The row of buttons along the top. */
#include "panel_parts.h"

#define GROUP_GAP 11

/* Begins a group of buttons on this line, if there is room for it. */
static void begin_group(float *room, float line, float width)
{
    if (*room >= width + GROUP_GAP) {
        ui_after(GROUP_GAP);
        *room -= width + GROUP_GAP;
    } else {
        *room = line - width;
    }
}

static void show_request(desk *d, desk_request request, const char *label, float width,
                         const char *help)
{
    if (panel_button(label, width, false, help))
        d->request = request;
}

static void show_saving(desk *d)
{
    const bool is_changed = document_is_changed(d->doc);
    if (panel_button(is_changed ? "Save*###save" : "Save###save", 50, is_changed,
                     is_changed ? "There are changes that are not saved (Ctrl+S)"
                                : "All is saved (Ctrl+S)"))
        d->request = REQUEST_SAVE;
    ui_same_line(0);
    show_request(d, REQUEST_SAVE_AS, "Save as", 60, "Saves under another name in the same folder");
}

static bool show_step(const char *verb, const char *name, const char *key)
{
    char help[PANEL_NAME_BYTES + 32];
    snprintf(help, sizeof help, "%s%s%s (%s)", verb, name ? ": " : "", name ? name : "", key);
    ui_begin_disabled(!name);
    const bool is_clicked = panel_button(verb, 46, false, help);
    ui_end_disabled();
    return is_clicked;
}

static void show_history(editor_panels *p, desk *d)
{
    const bool undoes = show_step("Undo", document_undo_name(d->doc), "Ctrl+Z");
    ui_same_line(0);
    const bool redoes = show_step("Redo", document_redo_name(d->doc), "Ctrl+Y");
    if (undoes || redoes) {
        editor_panels_settle(p, d);
        (undoes ? desk_undo : desk_redo)(d);
    }
}

static void show_tool(desk *d, tool_kind kind, const char *label, float width, const char *help)
{
    if (panel_button(label, width, d->tool == kind, help))
        desk_take_tool(d, kind);
}

static void show_tools(desk *d)
{
    static const struct {
        const char *label, *help;
        float width;
    } modes[] = {[GIZMO_MOVE] = {"Move", "Moves the selection (1)", 46},
                 [GIZMO_ROTATE] = {"Rotate", "Turns the selection (2)", 54},
                 [GIZMO_SCALE] = {"Scale", "Resizes the selection (3)", 46}};
    show_tool(d, TOOL_SELECT, "Select", 52, "Puts down a brush, a road or what is being placed");
    for (gizmo_mode mode = 0; mode < COUNT(modes); mode++) {
        ui_same_line(0);
        if (panel_button(modes[mode].label, modes[mode].width,
                         d->tool == TOOL_SELECT && d->gizmo == mode, modes[mode].help)) {
            desk_take_tool(d, TOOL_SELECT);
            d->gizmo = mode;
        }
    }
    ui_same_line(0);
    show_tool(d, TOOL_BRUSH, "Brush", 48, "Sculpts and paints the ground (4)");
    ui_same_line(0);
    show_tool(d, TOOL_ROAD, "Road", 44, "Draws and reshapes roads (5)");
}

static void show_snapping_step(desk *d)
{
    const struct {
        double *value;
        const char *unit, *help;
        double step, least, most;
    } steps[] = {
        [GIZMO_MOVE] = {&d->snap.grid_m, "m", "The grid's step for a move", 0.05, 0.001, 1000},
        [GIZMO_ROTATE] = {&d->snap.angle_deg, "°", "The grid's step for a turn", 1, 0.01, 180},
        [GIZMO_SCALE] = {&d->snap.scale_step, "×", "The grid's step for a scale", 0.01, 0.001, 10}};
    const gizmo_mode mode = d->tool == TOOL_SELECT ? d->gizmo : GIZMO_MOVE;
    const ui_field field = {d->snap.to_grid ? UI_PLAIN : UI_DIM, .unit = steps[mode].unit,
                            .step = steps[mode].step, .least = steps[mode].least,
                            .most = steps[mode].most};
    ui_next_width(54);
    panel_number(d, &field, steps[mode].value);
    ui_help(steps[mode].help);
}

static void show_snapping(desk *d)
{
    d->gizmo_is_local ^= panel_button("Local", 46, d->gizmo_is_local,
                                      "The handles follow the thing's own axes, not the world's");
    ui_same_line(0);
    d->snap.to_grid ^=
        panel_button("Grid", 40, d->snap.to_grid, "Moves, turns and scales go in steps (G)");
    ui_same_line(0);
    show_snapping_step(d);
    ui_same_line(0);
    d->snap.to_ground ^= panel_button("Ground", 58, d->snap.to_ground,
                                      "What is placed or moved stays on the ground.\n"
                                      "End drops the selection onto it.");
}

static void show_visits(desk *d)
{
    show_request(d, REQUEST_WALK, "Walk", 44, "Walks in the world; V again returns (V)");
    ui_same_line(0);
    show_request(d, REQUEST_DRIVE, "Drive", 46, "Drives in the world; T again returns (T)");
    ui_same_line(0);
    show_request(d, REQUEST_HELP, "Help", 42, "Lists the keys (F1)");
}

float panel_show_tool_bar(editor_panels *p, desk *d)
{
    float window[2];
    ui_window_size(window);
    ui_begin_panel(&(ui_panel){"tools", {0, 0}, .width = window[0]});
    const float line = window[0] - 4 * UI_MARGIN;
    float room = line - 114;
    show_saving(d);
    begin_group(&room, line, 96);
    show_history(p, d);
    begin_group(&room, line, 310);
    show_tools(d);
    begin_group(&room, line, 210);
    show_snapping(d);
    if (room >= 140 + GROUP_GAP)
        ui_at_line_end(140);
    show_visits(d);
    return ui_end_panel();
}
