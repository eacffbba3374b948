/* Lays the panels out, and keeps the edit of a drag. */
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "panel_parts.h"

#define WIDE_WINDOW 1400
#define PANEL_GAP 4

const sketch editor_sketch = {ui_draw_line, ui_draw_triangle, ui_draw_disc, ui_draw_text};

editor_panels *editor_panels_create(void)
{
    editor_panels *p = calloc(1, sizeof *p);
    if (p && (p->outline = outline_create()))
        return p;
    free(p);
    return NULL;
}

void editor_panels_destroy(editor_panels *panels)
{
    if (!panels)
        return;
    outline_destroy(panels->outline);
    found_files_free(&panels->files);
    json_decref(panels->effective);
    free(panels);
}

editor_margins editor_panels_margins(const editor_panels *panels)
{
    return panels->margins;
}

static bool note_outcome(editor_panels *p, desk *d, bool went_well)
{
    snprintf(p->refusal, sizeof p->refusal, "%s", went_well ? "" : document_problem(d->doc));
    p->refusal_revision = document_revision(d->doc);
    return desk_report(d, went_well);
}

void editor_panels_settle(editor_panels *panels, desk *d)
{
    if (!panels->is_dragging)
        return;
    panels->is_dragging = false;
    note_outcome(panels, d, document_end(d->doc));
}

void panel_begin_change(editor_panels *p, desk *d, const char *name, bool is_dragged)
{
    if (!is_dragged)
        editor_panels_settle(p, d);
    else if (!p->is_dragging)
        document_begin(d->doc, name);
    p->is_dragging = is_dragged;
    *p->changed_key = 0;
    document_begin(d->doc, name);
}

bool panel_end_change(editor_panels *p, desk *d, bool went_well)
{
    return note_outcome(p, d, document_finish(d->doc, went_well));
}

void panel_complain(desk *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->message, sizeof d->message, format, arguments);
    va_end(arguments);
    d->message_is_problem = true;
}

bool panel_button(const char *label, float width, bool is_lit, const char *help)
{
    const bool is_clicked = ui_button(label, width, is_lit);
    ui_help(help);
    return is_clicked;
}

bool panel_number(desk *d, const ui_field *field, double *value)
{
    const ui_edit edited = ui_number_field(field, value);
    if (edited == UI_MISTYPED)
        panel_complain(d, "That is not a number, such as 12.5");
    if (edited == UI_TYPED)
        *value = fmin(fmax(*value, field->least), field->most);
    return edited == UI_MOVED || edited == UI_TYPED;
}

static void show_left(editor_panels *p, desk *d, const ui_panel *place, float window_height)
{
    static const char *const tabs[][2] = {
        [TAB_OUTLINER] = {"Outliner", "All that the world holds. A second click folds this away."},
        [TAB_LIBRARY] = {"Library", "What can be placed. A second click folds this away."}};
    ui_begin_panel(place);
    const float width = (ui_room() - UI_GAP) / 2;
    for (left_tab tab = 0; tab < TAB_NONE; tab++) {
        if (tab > 0)
            ui_same_line(0);
        if (panel_button(tabs[tab][0], width, p->tab == tab, tabs[tab][1]))
            p->tab = p->tab == tab ? TAB_NONE : tab;
    }
    const float height = window_height - place->top - place->bottom - 4 * UI_MARGIN - PANEL_SLOT;
    ui_begin_numbered_scope(p->tab);
    if (p->tab == TAB_OUTLINER)
        panel_show_outliner(p, d, height);
    else if (p->tab == TAB_LIBRARY)
        panel_show_library(p, d, height);
    ui_end_scope();
    ui_end_panel();
}

void editor_panels_show(editor_panels *panels, desk *d)
{
    if (!ui_is_dragging())
        editor_panels_settle(panels, d);
    float window[2];
    ui_window_size(window);
    const bool is_wide = window[0] >= WIDE_WINDOW;
    const float top = panel_show_tool_bar(panels, d) + PANEL_GAP;
    const float bottom = panel_show_timeline(panels, d) + PANEL_GAP;

    const ui_panel left = {"left", {0, 0}, is_wide ? 230 : 190, top, .bottom = bottom};
    show_left(panels, d, &left, window[1]);

    ui_panel right = {"options", {1, 0}, is_wide ? 380 : 320, top, .bottom = bottom};
    const float above = panel_show_options(panels, d, &right);
    right.name = "inspector";
    right.top += above > 0 ? above + PANEL_GAP : 0;
    const bool has_right = panel_show_inspector(panels, d, &right) + above > 0;
    panels->margins = (editor_margins){top, bottom, left.width + PANEL_GAP,
                                       has_right ? right.width + PANEL_GAP : 0};
}
