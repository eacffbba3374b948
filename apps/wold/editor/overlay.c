/* What lies over the picture, and the window's title. */
#include "state.h"

static const char *activity(const editor *e)
{
    static const char *const gizmos[] = {"move", "rotate", "scale"};
    static const char *const tools[] = {
        [TOOL_PLACE] = "place", [TOOL_BRUSH] = "brush", [TOOL_ROAD] = "road"};
    if (viewer_shows_progress(&e->viewer))
        return "building";
    if (e->outing.begun != OUTING_NONE)
        return explorer_mode_name(&e->viewer.explorer);
    return e->desk.tool == TOOL_SELECT ? gizmos[e->desk.gizmo] : tools[e->desk.tool];
}

void overlay_update_title(editor *e)
{
    if (editor_is_open(e))
        viewer_set_title(&e->viewer, document_is_changed(e->doc) ? "*" : "", document_path(e->doc),
                         activity(e));
    else
        viewer_set_title(&e->viewer, "", e->viewer.loader.next.input, "loading");
}

static const char *hint(const editor *e)
{
    if (e->outing.wanted == OUTING_WALK)
        return "W A S D walk, and a drag looks about. V returns";
    if (e->outing.wanted == OUTING_DRIVE)
        return "W A S D drive. T returns";
    if (e->desk.follows_camera)
        return "This is the file's camera. Move the view to take over from here.";
    const tool *in_hand = desk_tool(&e->desk);
    return in_hand->hint ? in_hand->hint(&e->desk) : NULL;
}

static const control_help *help_rows(const editor *e)
{
    if (e->outing.wanted == OUTING_NONE)
        return commands_help;
    return e->outing.wanted == OUTING_WALK ? commands_walking_help : controls_driving_help;
}

/* With the panels hidden, the tool's own handles stay. */
static void show_desk(editor *e, bool has_panels)
{
    desk *d = &e->desk;
    if (has_panels) {
        editor_panels_show(e->panels, d);
        desk_draw_camera_path(d, &editor_sketch);
        desk_draw_markers(d, &editor_sketch);
    }
    if (desk_tool(d)->draw)
        desk_tool(d)->draw(d, &editor_sketch);
}

static ui_panel between_panels(const editor *e)
{
    const editor_margins taken = editor_panels_margins(e->panels);
    return (ui_panel){
        .top = taken.top, .bottom = taken.bottom, .left = taken.left, .right = taken.right};
}

static void show(void *user)
{
    editor *e = user;
    viewer *v = &e->viewer;
    const bool has_panels = editor_is_open(e) && !v->hides_panels && !v->shows_help;
    const bool has_desk = editor_is_open(e) && e->outing.wanted == OUTING_NONE;
    if (v->shows_help)
        hud_show_help(help_rows(e));
    else if (has_desk)
        show_desk(e, has_panels);
    else if (has_panels)
        viewer_show_dashboard(v);
    if (editor_is_open(e))
        commands_serve_desk(e);
    const ui_panel within = has_desk && has_panels ? between_panels(e) : (ui_panel){0};
    const double fades_s = notices_read(&v->notices).news_time_s + HUD_NEWS_S;
    pace_redraw_at(&e->pace, fades_s > os_seconds() ? fades_s : 0);
    hud_show_status(within, has_panels ? hint(e) : NULL, NULL, &v->notices);
    viewer_show_progress(v, within);
    if (e->question.kind != QUESTION_NONE)
        questions_show(e);
}

panel_source overlay_panels(editor *e)
{
    return (panel_source){show, e};
}
