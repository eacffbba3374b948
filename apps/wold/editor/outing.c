/* Walking and driving in the world as it is edited, with the viewer's explorer. An outing leaves
 * the document, the desk's clock and the editor's camera alone. */
#include <math.h>

#include "state.h"

/* `extra` follows the command line's overrides, unless it is null. */
static bool preview(editor *e, const char *extra)
{
    overrides lines = {0};
    overrides_copy(&lines, &e->viewer.changes);
    if (extra)
        overrides_append(&lines, extra);
    const bool went_well =
        lines.lacks_memory
            ? document_lacks_memory(e->doc)
            : document_preview(e->doc, (const char *const *)lines.lines, lines.count);
    overrides_free(&lines);
    return desk_report(&e->desk, went_well);
}

static bool lend_vehicle(editor *e)
{
    const viewer *v = &e->viewer;
    land ground = v->live.ground;
    ground.terrain = wold_scene_file_heightfield(document_file(e->doc));
    if (!ground.terrain)
        return desk_report(&e->desk,
                           document_refuse(e->doc, "a world needs a terrain to be driven in"));
    const bool is_out = e->outing.begun != OUTING_NONE;
    const wold_camera_desc *seen = is_out ? &v->explorer.seen : &e->desk.sight.camera;
    camera from = {0};
    double axes[3][3], place_m[3];
    camera_take_over(&from, seen, &ground);
    camera_axes(&from, axes);
    land_find_place(&ground, seen->position_m, axes[2], place_m);
    char line[160];
    snprintf(line, sizeof line, "vehicles=[{\"position\": [%.2f, %.2f], \"rotation\": %.1f}]",
             place_m[0], place_m[2], -from.yaw_deg);
    e->outing.has_lent_vehicle = preview(e, line);
    if (e->outing.has_lent_vehicle)
        desk_say(&e->desk, "The world has no vehicle, so here is one that will not be saved");
    return e->outing.has_lent_vehicle;
}

static void want(editor *e, outing_kind kind)
{
    e->outing.wanted = kind;
    if (kind == OUTING_NONE && e->outing.has_lent_vehicle)
        e->outing.has_lent_vehicle = !preview(e, NULL);
}

void outing_toggle(editor *e, outing_kind kind)
{
    events_end_drag(e);
    e->gesture = GESTURE_NONE;
    if (kind == e->outing.wanted)
        want(e, OUTING_NONE);
    else if (kind == OUTING_WALK || wold_scene_file_vehicle_count(document_file(e->doc)) > 0 ||
             lend_vehicle(e))
        want(e, kind);
}

static wold_result come_back(editor *e)
{
    viewer *v = &e->viewer;
    explorer *x = &v->explorer;
    e->outing.begun = OUTING_NONE;
    x->camera = e->navigator.camera;
    x->has_character = false;
    x->cuts = true;
    wold_result result = cab_forget(&x->cab, &v->live);
    if (result == WOLD_OK) /* which takes the character out of the scene and the grass */
        result = explorer_advance(x, &v->live, &(intent){0}, viewer_aspect(v), 0);
    /* A time that falls makes the playback forget the ruts, and what was driven. */
    if (result == WOLD_OK)
        result = wold_playback_set_time(v->live.playback, fmin(e->desk.clock_s, 0) - 1);
    pace_unsettle(&e->pace);
    return result;
}

static void set_out(editor *e)
{
    viewer *v = &e->viewer;
    explorer *x = &v->explorer;
    if (e->outing.begun == OUTING_NONE) {
        x->camera = (camera){.mode = CAMERA_FLY};
        x->seen = e->desk.sight.camera;
        x->is_steered = v->is_paused = false;
    }
    if (e->outing.wanted == OUTING_WALK)
        explorer_ride(x, false, &v->live);
    else
        action_perform(v, ACTION_DRIVE);
    if (e->outing.wanted == OUTING_WALK || explorer_is_driving(x))
        e->outing.begun = e->outing.wanted;
    else
        want(e, e->outing.begun);
}

wold_result outing_update(editor *e)
{
    const outing *o = &e->outing;
    if (o->wanted == o->begun)
        return WOLD_OK;
    if (o->wanted == OUTING_NONE)
        return come_back(e);
    if (mirror_is_current(e))
        set_out(e);
    return WOLD_OK;
}
