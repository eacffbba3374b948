#include "desk.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "editor/edits/camera_keys.h"

#define KEY_STEP_S 2.0

static const tool *const tools[TOOL_KIND_COUNT] = {[TOOL_SELECT] = &select_tool,
                                                   [TOOL_PLACE] = &place_tool,
                                                   [TOOL_BRUSH] = &brush_tool,
                                                   [TOOL_ROAD] = &road_tool};

/* One block serves every tool, so that taking one up cannot fail. */
static size_t tool_state_bytes(void)
{
    size_t most = 1;
    for (size_t i = 0; i < COUNT(tools); i++)
        most = tools[i]->state_bytes > most ? tools[i]->state_bytes : most;
    return most;
}

bool desk_start(desk *d, document *doc, const json_t *schema)
{
    *d = (desk){.doc = doc,
                .schema = schema,
                .sight = {wold_camera_defaults(), {1, 1}, 1},
                .tool_state = calloc(1, tool_state_bytes()),
                .marker_cache = marker_cache_create(),
                .snap = {.to_ground = true, .grid_m = 1, .angle_deg = 15, .scale_step = 0.1},
                .brush = brush_defaults(),
                .road_width_m = wold_road_defaults().width_m,
                .wanted_view = wold_camera_defaults()};
    return d->tool_state != NULL;
}

void desk_free(desk *d)
{
    if (d->tool_state)
        desk_take_tool(d, TOOL_SELECT);
    free(d->tool_state);
    marker_cache_destroy(d->marker_cache);
    free(d->selection);
    *d = (desk){0};
}

const tool *desk_tool(const desk *d)
{
    return tools[d->tool];
}

void desk_take_tool(desk *d, tool_kind kind)
{
    if (desk_tool(d)->put_down)
        desk_tool(d)->put_down(d);
    memset(d->tool_state, 0, tool_state_bytes());
    d->tool = kind;
}

void desk_say(desk *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(d->message, sizeof d->message, format, arguments);
    va_end(arguments);
    d->message_is_problem = false;
}

bool desk_report(desk *d, bool went_well)
{
    if (!went_well) {
        desk_say(d, "%s", document_problem(d->doc));
        d->message_is_problem = true;
    }
    return went_well;
}

/* The count if it is not selected. */
static size_t place_in_selection(const desk *d, thing which)
{
    size_t place = 0;
    while (place < d->selection_count &&
           (d->selection[place].kind != which.kind || d->selection[place].index != which.index))
        place++;
    return place;
}

static bool make_room(desk *d, size_t count)
{
    thing *grown = realloc(d->selection, (count + 1) * sizeof *grown);
    if (grown)
        d->selection = grown;
    return grown || desk_report(d, document_lacks_memory(d->doc));
}

bool desk_is_selected(const desk *d, thing which)
{
    return place_in_selection(d, which) < d->selection_count;
}

void desk_select_none(desk *d)
{
    d->selection_count = 0;
}

void desk_select_only(desk *d, thing which)
{
    desk_select_none(d);
    desk_toggle(d, which);
}

void desk_toggle(desk *d, thing which)
{
    const size_t place = place_in_selection(d, which);
    if (place < d->selection_count) {
        d->selection_count--;
        memmove(d->selection + place, d->selection + place + 1,
                (d->selection_count - place) * sizeof which);
    } else if (make_room(d, d->selection_count + 1)) {
        d->selection[d->selection_count++] = which;
    }
}

void desk_select_all(desk *d)
{
    desk_select_none(d);
    for (int kind = 0; kind < THING_KIND_COUNT; kind++) {
        const uint32_t count = things_count(d->doc, (thing_kind)kind);
        if (kind == THING_CAMERA || !make_room(d, d->selection_count + count))
            continue;
        for (uint32_t index = 0; index < count; index++)
            d->selection[d->selection_count++] = (thing){(thing_kind)kind, index};
    }
}

/* Ends what the tool is doing, which may hold an edit open or remember a thing's index. */
static void settle_tool(desk *d)
{
    desk_take_tool(d, d->tool);
}

static void step_history(desk *d, const char *verb, const char *name, bool (*step)(document *))
{
    if (!name) {
        desk_say(d, "There is nothing to %s", step == document_undo ? "undo" : "redo");
        return;
    }
    uint32_t counts[THING_KIND_COUNT];
    for (int kind = 0; kind < THING_KIND_COUNT; kind++)
        counts[kind] = things_count(d->doc, (thing_kind)kind);
    desk_say(d, "%s: %s", verb, name);
    desk_report(d, step(d->doc));

    /* In a list that has grown or shrunk, an index may now stand for another thing. */
    size_t kept = 0;
    for (size_t i = 0; i < d->selection_count; i++)
        if (counts[d->selection[i].kind] == things_count(d->doc, d->selection[i].kind))
            d->selection[kept++] = d->selection[i];
    d->selection_count = kept;
}

void desk_undo(desk *d)
{
    if (desk_tool(d)->undo && desk_tool(d)->undo(d))
        return;
    /* In a drag, it is the drag that is taken back. */
    const bool was_dragging = document_is_editing(d->doc);
    settle_tool(d);
    if (!was_dragging)
        step_history(d, "Undone", document_undo_name(d->doc), document_undo);
}

void desk_redo(desk *d)
{
    settle_tool(d);
    step_history(d, "Redone", document_redo_name(d->doc), document_redo);
}

static bool is_ready_for_command(desk *d)
{
    settle_tool(d);
    if (d->selection_count == 0)
        desk_say(d, "Select something first");
    return d->selection_count > 0;
}

void desk_duplicate(desk *d)
{
    if (!is_ready_for_command(d) || !make_room(d, 2 * d->selection_count))
        return;
    thing *copies = d->selection + d->selection_count;
    if (!desk_report(d, things_duplicate(d->doc, d->selection, d->selection_count, copies)))
        return;
    memcpy(d->selection, copies, d->selection_count * sizeof *copies);
    desk_take_tool(d, TOOL_SELECT);
    desk_say(d, "Copied in place; drag to move the copy");
}

void desk_delete(desk *d)
{
    if (is_ready_for_command(d) &&
        desk_report(d, things_delete(d->doc, d->selection, d->selection_count)))
        desk_select_none(d);
}

void desk_drop_to_ground(desk *d)
{
    if (!is_ready_for_command(d))
        return;
    bool went_well = true;
    document_begin(d->doc, "Drop to the ground");
    for (size_t i = 0; went_well && i < d->selection_count; i++)
        went_well = thing_drop_to_ground(d->doc, d->selection[i]);
    desk_report(d, document_finish(d->doc, went_well));
}

void desk_key_camera(desk *d)
{
    const double time_s = round(d->clock_s * 1000) / 1000;
    settle_tool(d);
    if (!desk_report(d, camera_key_set(d->doc, time_s, &d->sight.camera)))
        return;
    d->clock_s = time_s + KEY_STEP_S;
    d->is_playing = d->follows_camera = false;
    desk_say(d, "Camera key at %g s; move the view, and press K for the next", time_s);
}

bool desk_ground_at(const desk *d, const float at_px[2], double point_m[3])
{
    const wold_heightfield *ground = wold_scene_file_heightfield(document_file(d->doc));
    const ray aim = sight_ray(&d->sight, at_px);
    double distance_m = 0;
    if (!ground ||
        !wold_heightfield_ray(ground, aim.start_m, aim.direction, INFINITY, &distance_m, NULL))
        return false;
    for (int i = 0; i < 3; i++)
        point_m[i] = aim.start_m[i] + distance_m * aim.direction[i];
    return true;
}
