#include "gizmo_drag.h"

#include <stdio.h>
#include <stdlib.h>

#include "editor/edits/thing_entry.h"
#include "ink.h"

#define GROUND_PULL_POINTS 8.0
#define MOST_WITH_PARTS 16 /* finding a thing's parts takes a pass over all objects */
#define RESTING_M 0.1      /* a base that is no higher stands on the ground */

typedef struct dragged {
    thing which;
    thing_pose start;
    double base_m; /* at the start, with its parts */
    bool has_ground;
    double ground_m; /* under it at the start */
} dragged;

/* Since the start, with snapping. */
typedef struct motion {
    vec shift_m;
    double angle_rad, factor;
} motion;

struct gizmo_drag {
    grip grip;
    motion done;
    double time_s;
    size_t count;
    dragged things[];
};

static const char *const edit_names[] = {
    [GIZMO_MOVE] = "Move", [GIZMO_ROTATE] = "Rotate", [GIZMO_SCALE] = "Scale"};

/* A fence stands on its posts, though they are attached to its rail. */
static void lower_base_to_parts(const desk *d, dragged *t)
{
    const uint32_t count = things_count(d->doc, THING_OBJECT);
    for (uint32_t index = 0; index < count; index++) {
        const thing part = {THING_OBJECT, index}, root = thing_root(d->doc, part);
        thing_pose pose;
        if (root.kind == t->which.kind && root.index == t->which.index &&
            thing_get_pose(d->doc, part, d->clock_s, &pose) && !pose.is_hidden)
            t->base_m = fmin(t->base_m, pose_base_m(&pose));
    }
}

gizmo_drag *gizmo_drag_start(desk *d, const grip *taken)
{
    gizmo_drag *drag = calloc(1, sizeof *drag + d->selection_count * sizeof *drag->things);
    if (!drag)
        return NULL;
    drag->grip = *taken;
    drag->done.factor = 1;
    drag->time_s = d->clock_s;
    for (size_t i = 0; i < d->selection_count; i++) {
        dragged *t = &drag->things[drag->count];
        t->which = d->selection[i];
        if (!gizmo_moves(d, t->which, &t->start))
            continue;
        t->has_ground =
            ground_height_under(d->doc, vec_of(t->start.transform.position_m), &t->ground_m);
        t->base_m = pose_base_m(&t->start);
        if (d->selection_count <= MOST_WITH_PARTS)
            lower_base_to_parts(d, t);
        drag->count++;
    }
    /* The inner edit is taken back before each new pose, so that rounding never adds up. */
    things_begin_edit(d->doc, edit_names[taken->gizmo.mode], d->selection, d->selection_count);
    document_begin(d->doc, edit_names[taken->gizmo.mode]);
    return drag;
}

static bool moves_along(const grip *g, int axis)
{
    if (g->held.kind == HANDLE_CENTER)
        return axis != 1;
    return (axis == g->held.axis) == (g->held.kind == HANDLE_AXIS);
}

/* Whether the handle keeps things at their height, so that they can follow the ground. */
static bool is_level(const grip *g)
{
    const double rise = fabs(g->gizmo.axes[g->held.axis].at[1]);
    if (g->gizmo.mode == GIZMO_SCALE || g->held.kind == HANDLE_CENTER)
        return true;
    return g->held.kind == HANDLE_AXIS ? rise < 1e-3 : rise > 1 - 1e-6;
}

/* The world's axes go to the grid's lines; a thing's own go by whole steps. */
static vec shift_on_grid(const grip *g, double grid_m)
{
    const bool is_local = g->gizmo.is_local && g->held.kind != HANDLE_CENTER;
    vec shift_m = g->shift_m;
    for (int i = 0; i < 3; i++) {
        const vec axis = is_local ? g->gizmo.axes[i] : vec_axis(i);
        const double at_m = vec_dot(g->shift_m, axis) + (is_local ? 0 : g->gizmo.center_m.at[i]);
        if (moves_along(g, i))
            shift_m = vec_along(shift_m, axis, rounded_to_step(at_m, grid_m) - at_m);
    }
    return shift_m;
}

/* What is raised or lowered catches on the ground as its base comes near. */
static double pull_to_ground_m(const gizmo_drag *drag, const desk *d, vec shift_m)
{
    double gap_m = INFINITY, ground_m;
    for (size_t i = 0; i < drag->count; i++) {
        const thing_pose *start = &drag->things[i].start;
        const vec at_m = vec_add(vec_of(start->transform.position_m), shift_m);
        if (ground_height_under(d->doc, at_m, &ground_m))
            gap_m = fmin(gap_m, drag->things[i].base_m + shift_m.at[1] - ground_m);
    }
    const double pull_m = GROUND_PULL_POINTS * drag->grip.gizmo.arrow_m / GIZMO_ARROW_POINTS;
    return fabs(gap_m) < pull_m ? -gap_m : 0;
}

static motion snapped_motion(const gizmo_drag *drag, const desk *d, bool by_steps)
{
    const grip *g = &drag->grip;
    motion m = {g->shift_m, g->angle_rad, g->factor};
    if (g->gizmo.mode == GIZMO_MOVE) {
        if (by_steps)
            m.shift_m = shift_on_grid(g, d->snap.grid_m);
        double ground_m;
        if (g->held.kind == HANDLE_CENTER && g->surface == SLIDE_ON_TERRAIN &&
            grip_ground_height(g, d, m.shift_m, &ground_m))
            m.shift_m.at[1] = ground_m - g->foot_m.at[1];
        if (d->snap.to_ground && !is_level(g) && !g->gizmo.is_local)
            m.shift_m.at[1] += pull_to_ground_m(drag, d, m.shift_m);
    } else if (by_steps) {
        const double step = d->snap.scale_step;
        m.angle_rad = rounded_to_step(m.angle_rad, d->snap.angle_deg * FULL_TURN_RAD / 360);
        m.factor = 1 + rounded_to_step(m.factor - 1, step);
        if (m.factor < 1e-3)
            m.factor += step;
    }
    return m;
}

static wold_transform moved(const grip *g, const motion *m, const dragged *t)
{
    wold_transform to = t->start.transform;
    const vec axis = g->gizmo.axes[g->held.axis];
    vec arm_m = vec_turned(vec_sub(vec_of(to.position_m), g->gizmo.center_m), axis, m->angle_rad);
    if (g->held.kind == HANDLE_CENTER)
        arm_m = vec_times(arm_m, m->factor);
    const vec at_m = vec_add(vec_add(g->gizmo.center_m, arm_m), m->shift_m);
    memcpy(to.position_m, at_m.at, sizeof to.position_m);
    for (int i = 0; i < 3; i++) {
        const bool grows = thing_kind_describe(t->which.kind)->scales[i] &&
                           (g->held.kind == HANDLE_CENTER || g->held.axis == i);
        const vec column = vec_turned(transform_column(&to, i), axis, m->angle_rad);
        transform_set_column(&to, i, vec_times(column, grows ? m->factor : 1));
    }
    return to;
}

/* The height of a thing that is moved on the level, at its new place. */
static double height_over_ground_m(const gizmo_drag *drag, const desk *d, const dragged *t,
                                   const thing_pose *to)
{
    const grip *g = &drag->grip;
    const double y_m = to->transform.position_m[1];
    double ground_m;
    thing carrier;
    if (!t->has_ground || thing_parent(d->doc, t->which, &carrier) ||
        !ground_height_under(d->doc, vec_of(to->transform.position_m), &ground_m))
        return y_m;
    const bool is_object = t->which.kind == THING_OBJECT;
    const double gap_m = t->base_m - t->ground_m;
    const double following_m = t->start.transform.position_m[1] + ground_m - t->ground_m;
    if (d->snap.to_ground && is_object && g->gizmo.mode == GIZMO_SCALE && gap_m < RESTING_M) {
        /* It grows from where it meets the ground. */
        const double growth = vec_length(transform_column(&to->transform, 1)) /
                              vec_length(transform_column(&t->start.transform, 1));
        return ground_m + (t->start.transform.position_m[1] - t->ground_m) * growth;
    }
    const bool slides = g->gizmo.mode == GIZMO_MOVE && g->held.kind == HANDLE_CENTER;
    /* One object that hangs in the air comes down. Several keep their heights, as a stack must. */
    if (d->snap.to_ground && is_object && slides && drag->count == 1 && gap_m >= RESTING_M)
        return following_m - gap_m;
    const bool snaps = d->snap.to_ground && (slides || (is_object && gap_m < RESTING_M));
    return t->start.is_on_ground || snaps ? following_m : y_m;
}

static bool set_pose(const gizmo_drag *drag, desk *d, const dragged *t)
{
    thing_pose to = t->start;
    to.transform = moved(&drag->grip, &drag->done, t);
    if (is_level(&drag->grip))
        to.transform.position_m[1] = height_over_ground_m(drag, d, t, &to);
    return thing_set_pose(d->doc, t->which, drag->time_s, &to.transform);
}

static bool is_same_motion(const motion *a, const motion *b)
{
    return vec_length(vec_sub(a->shift_m, b->shift_m)) < 1e-6 &&
           fabs(a->angle_rad - b->angle_rad) < 1e-7 && fabs(a->factor - b->factor) < 1e-7;
}

bool gizmo_drag_follow(gizmo_drag *drag, desk *d, const pointer_event *event)
{
    grip_follow(&drag->grip, d, event->at_px);
    const motion now = snapped_motion(drag, d, d->snap.to_grid != event->control);
    if (is_same_motion(&now, &drag->done))
        return true;
    drag->done = now;
    document_cancel(d->doc);
    document_begin(d->doc, edit_names[drag->grip.gizmo.mode]);
    if (is_same_motion(&now, &(motion){.factor = 1}))
        return true;
    for (size_t i = 0; i < drag->count; i++)
        if (!set_pose(drag, d, &drag->things[i]))
            return false;
    return true;
}

void gizmo_drag_end(gizmo_drag *drag, desk *d)
{
    desk_report(d, document_finish(d->doc, document_end(d->doc)));
    free(drag);
}

void gizmo_drag_cancel(gizmo_drag *drag, desk *d)
{
    document_cancel(d->doc);
    document_cancel(d->doc);
    free(drag);
}

void gizmo_drag_draw(const gizmo_drag *drag, const desk *d, const sketch *onto)
{
    const grip *g = &drag->grip;
    const motion *m = &drag->done;
    gizmo shown = g->gizmo;
    char note[64];
    if (shown.mode == GIZMO_MOVE) {
        gizmo now;
        if (gizmo_of_selection(d, &now))
            shown.center_m = now.center_m;
        ink_line(onto, &d->sight, g->gizmo.center_m, shown.center_m, 1, SKETCH_PLAIN);
        snprintf(note, sizeof note, "%.2f m", vec_length(m->shift_m));
    } else if (shown.mode == GIZMO_ROTATE) {
        snprintf(note, sizeof note, "%.1f\xC2\xB0", m->angle_rad * 360 / FULL_TURN_RAD);
    } else {
        snprintf(note, sizeof note, "\xC3\x97%.2f", m->factor);
    }
    shown.toward = sight_toward(&d->sight, shown.center_m);
    shown.arrow_m = GIZMO_ARROW_POINTS * sight_m_per_point(&d->sight, shown.center_m.at);
    if (g->held.kind == HANDLE_RING)
        gizmo_draw_turn(&shown, &d->sight, onto, g->held.axis,
                        vec_unit_or(vec_sub(g->grabbed_m, shown.center_m), shown.toward),
                        m->angle_rad);
    if (shown.mode == GIZMO_SCALE && g->held.kind == HANDLE_AXIS)
        shown.arrow_m *= m->factor;
    gizmo_draw(&shown, &d->sight, onto, g->held, true);
    ink_note(onto, &d->sight, d->pointer_px, note);
}
