/* Puts new things into the world: from the library by a click, or by a dropped file. */
#include "ink.h"
#include "markers.h"
#include "picking.h"

#define TARGET_POINTS 22.0
#define STALK_POINTS 40.0
#define AHEAD_M 20.0 /* where a file lands that is dropped on the sky */

typedef struct place_state {
    bool is_pressed, inverts_snapping;
} place_state;

typedef struct spot {
    vec at_m;
    bool is_terrain;
} spot;

/* The top of an object keeps its height as it snaps. */
static bool find_spot(const desk *d, const thing_template *what, const float at_px[2], bool to_grid,
                      spot *found)
{
    found->is_terrain = what && what->keeps_to_ground && desk_ground_at(d, at_px, found->at_m.at);
    if (!found->is_terrain && !pick_surface(d, at_px, &found->at_m, &found->is_terrain))
        return false;
    if (!to_grid)
        return true;
    vec on_grid_m = found->at_m;
    for (int i = 0; i < 3; i += 2)
        on_grid_m.at[i] = rounded_to_step(on_grid_m.at[i], d->snap.grid_m);
    if (!found->is_terrain || ground_height_under(d->doc, on_grid_m, &on_grid_m.at[1]))
        found->at_m = on_grid_m;
    return true;
}

static void place(desk *d, const pointer_event *event)
{
    spot where;
    thing added;
    if (!find_spot(d, d->placed_template, event->at_px, d->snap.to_grid != event->control,
                   &where)) {
        desk_say(d, "Point at the ground or at an object to place it.");
        return;
    }
    const bool is_placed =
        d->placed_template
            ? thing_add(d->doc, d->placed_template, where.at_m.at, where.is_terrain, &added)
            : thing_add_model(d->doc, d->placed_model, where.at_m.at, where.is_terrain, &added);
    if (!desk_report(d, is_placed))
        return;
    desk_select_only(d, added);
    if (!event->shift)
        desk_take_tool(d, TOOL_SELECT);
}

static void point(desk *d, const pointer_event *event)
{
    place_state *s = d->tool_state;
    s->inverts_snapping = event->control;
    if (event->change == POINTER_PRESSED) {
        s->is_pressed = true;
    } else if (event->change == POINTER_RELEASED && s->is_pressed) {
        s->is_pressed = false;
        place(d, event);
    }
}

static bool press(desk *d, tool_key key)
{
    if (key == TOOL_KEY_DELETE)
        return false;
    desk_take_tool(d, TOOL_SELECT);
    return true;
}

static const char *placed_name(const desk *d)
{
    if (d->placed_template)
        return d->placed_template->name;
    const char *name = d->placed_model;
    for (const char *c = name; *c; c++)
        if (*c == '/' || *c == '\\')
            name = c + 1;
    return name;
}

static void draw_target(const desk *d, const sketch *onto, const spot *where, double radius_m)
{
    vec ring_m[33];
    for (int i = 0; i <= 32; i++) {
        const vec way = vec_turned(vec_axis(0), vec_axis(1), FULL_TURN_RAD * i / 32);
        ring_m[i] = vec_along(where->at_m, way, radius_m);
        if (where->is_terrain)
            ground_height_under(d->doc, ring_m[i], &ring_m[i].at[1]);
    }
    ink_path(onto, &d->sight, ring_m, 33, 2, SKETCH_CHOSEN);
    for (int i = 0; i < 32; i += 8)
        ink_line(onto, &d->sight, where->at_m, ring_m[i], 1, SKETCH_CHOSEN);
}

static void draw(const desk *d, const sketch *onto)
{
    const place_state *s = d->tool_state;
    spot where;
    if (!d->is_pointing || !find_spot(d, d->placed_template, d->pointer_px,
                                      d->snap.to_grid != s->inverts_snapping, &where))
        return;
    const double m_per_point = sight_m_per_point(&d->sight, where.at_m.at);
    const vec top_m = vec_along(where.at_m, vec_axis(1), STALK_POINTS * m_per_point);
    draw_target(d, onto, &where, TARGET_POINTS * m_per_point);
    ink_line(onto, &d->sight, where.at_m, top_m, 1.5F, SKETCH_CHOSEN);
    const thing_kind kind = d->placed_template ? d->placed_template->kind : THING_OBJECT;
    marker sign = {.which = {kind, UINT32_MAX}, .has_icon = kind_has_marker(kind)};
    if (sight_project(&d->sight, top_m.at, sign.at_px))
        marker_draw(d, onto, &sign, SKETCH_CHOSEN);
    ink_note(onto, &d->sight, d->pointer_px, placed_name(d));
}

static const char *hint(const desk *d)
{
    (void)d;
    return "Click to place it, or Shift+click to place several. Esc leaves.";
}

static void put_down(desk *d)
{
    place_state *s = d->tool_state;
    s->is_pressed = false;
}

const tool place_tool = {sizeof(place_state), hint, point, press, draw, put_down, NULL};

void desk_drop_file(desk *d, const char *path)
{
    desk_tool(d)->put_down(d);
    const float middle_px[2] = {d->sight.size_px[0] / 2, d->sight.size_px[1] / 2};
    const float *at_px = d->is_pointing ? d->pointer_px : middle_px;
    spot where;
    if (!find_spot(d, NULL, at_px, d->snap.to_grid, &where)) {
        const ray r = sight_ray(&d->sight, at_px);
        where.at_m = ray_point(&r, AHEAD_M);
        where.is_terrain = ground_height_under(d->doc, where.at_m, &where.at_m.at[1]);
    }
    thing added;
    bool has_added = false;
    if (!desk_report(
            d, thing_add_file(d->doc, path, where.at_m.at, where.is_terrain, &added, &has_added)))
        return;
    if (!has_added) {
        desk_say(d, "That is now the ground, without what was sculpted or painted on the old one");
        return;
    }
    desk_take_tool(d, TOOL_SELECT);
    desk_select_only(d, added);
}
