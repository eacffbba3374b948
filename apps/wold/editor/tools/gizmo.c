#include "gizmo.h"

#define REACH_POINTS 8.0F
#define CENTER_REACH_POINTS 12.0F
#define MOST_AXIS_COSINE 0.98  /* 11 degrees from the line of sight */
#define LEAST_PLANE_COSINE 0.2 /* and as far from edge-on */
#define WHOLE_RING_COSINE 0.9
#define RING_PIECES 32

bool gizmo_moves(const desk *d, thing which, thing_pose *pose)
{
    /* A file that has passed its check has no cycle, but one in mid-edit might. */
    thing carrier = which;
    for (int depth = 0; depth < 64 && thing_parent(d->doc, carrier, &carrier); depth++)
        if (desk_is_selected(d, carrier))
            return false;
    return thing_get_pose(d->doc, which, d->clock_s, pose);
}

/* Of what is placed on the map, only that which states a height has one to change. */
static bool can_rise(const document *doc, thing which)
{
    return thing_kind_describe(which.kind)->turns[0] ||
           (which.kind != THING_VEHICLE &&
            json_array_size(thing_stated(doc, which, "position")) == 3);
}

/* What leans with the ground has no tilt of its own. */
static bool can_tilt(const document *doc, thing which, const thing_pose *pose)
{
    return thing_kind_describe(which.kind)->turns[0] &&
           !(pose->is_on_ground && thing_number_or(doc, which, "align", 0) > 0);
}

/* At right angles and right-handed, whatever shear or mirroring the thing has. */
static void take_axes(gizmo *g, const wold_transform *t)
{
    g->axes[1] = vec_unit_or(transform_column(t, 1), vec_axis(1));
    const vec any = vec_axis(fabs(g->axes[1].at[0]) < 0.9 ? 0 : 2);
    g->axes[0] = vec_unit_or(vec_across(transform_column(t, 0), g->axes[1]),
                             vec_unit_or(vec_across(any, g->axes[1]), any));
    g->axes[2] = vec_cross(g->axes[0], g->axes[1]);
}

/* What the selection has in common. */
typedef struct freedoms {
    size_t count;
    thing last;
    bool rises, tilts, scales;
} freedoms;

static void choose_handles(const desk *d, const freedoms *f, gizmo *g)
{
    const thing_kind_info *kind = thing_kind_describe(f->last.kind);
    const bool is_bulb =
        f->last.kind == THING_LIGHT && !thing_states(d->doc, f->last, "type", "spot");
    for (int axis = 0; axis < 3; axis++) {
        if (g->mode == GIZMO_MOVE)
            g->takes[axis] = axis != 1 || f->rises;
        else if (g->mode == GIZMO_SCALE) /* stretching several would shear them */
            g->takes[axis] = f->count == 1 && kind->scales[axis];
        else if (f->count > 1 || !f->tilts)
            g->takes[axis] = axis == 1 || f->tilts;
        else
            g->takes[axis] = !is_bulb && (kind->turns[axis] || !g->is_local);
    }
    g->has_center =
        g->mode == GIZMO_MOVE || (g->mode == GIZMO_SCALE && (f->scales || f->count > 1));
}

bool gizmo_of_selection(const desk *d, gizmo *g)
{
    *g = (gizmo){.mode = d->gizmo, .axes = {vec_axis(0), vec_axis(1), vec_axis(2)}};
    freedoms f = {.rises = true, .tilts = true};
    wold_transform last = wold_transform_identity();
    for (size_t i = 0; i < d->selection_count; i++) {
        thing_pose pose;
        if (!gizmo_moves(d, d->selection[i], &pose))
            continue;
        f.last = d->selection[i];
        f.count++;
        f.rises = f.rises && can_rise(d->doc, f.last);
        f.tilts = f.tilts && can_tilt(d->doc, f.last, &pose);
        const bool *scales = thing_kind_describe(f.last.kind)->scales;
        f.scales = f.scales || scales[0] || scales[1] || scales[2];
        last = pose.transform;
        g->center_m = vec_add(g->center_m, vec_of(last.position_m));
    }
    if (f.count == 0)
        return false;
    g->center_m = vec_times(g->center_m, 1 / (double)f.count);
    const bool is_upright = vec_unit_or(transform_column(&last, 1), vec_axis(1)).at[1] > 0.99999;
    g->is_local =
        g->mode == GIZMO_SCALE || (d->gizmo_is_local && (is_upright || (f.rises && f.tilts)));
    if (g->is_local)
        take_axes(g, &last);
    choose_handles(d, &f, g);
    g->toward = sight_toward(&d->sight, g->center_m);
    g->arrow_m = GIZMO_ARROW_POINTS * sight_m_per_point(&d->sight, g->center_m.at);
    float at_px[2];
    return sight_project(&d->sight, g->center_m.at, at_px);
}

bool gizmo_shows(const gizmo *g, handle h)
{
    const double cosine = fabs(vec_dot(g->axes[h.axis], g->toward));
    switch (h.kind) {
    case HANDLE_CENTER:
        return g->has_center;
    case HANDLE_AXIS:
        return g->mode != GIZMO_ROTATE && g->takes[h.axis] && cosine < MOST_AXIS_COSINE;
    case HANDLE_PLANE:
        return g->mode == GIZMO_MOVE && g->takes[(h.axis + 1) % 3] && g->takes[(h.axis + 2) % 3] &&
               cosine > LEAST_PLANE_COSINE;
    case HANDLE_RING:
        return g->mode == GIZMO_ROTATE && g->takes[h.axis];
    default:
        return false;
    }
}

void gizmo_plane_corners(const gizmo *g, int axis, vec corners_m[4])
{
    for (int i = 0; i < 4; i++) {
        corners_m[i] = g->center_m;
        for (int side = 1; side <= 2; side++) {
            const vec way = g->axes[(axis + side) % 3];
            const bool is_far = side == 1 ? i % 3 != 0 : i >= 2;
            const double share = is_far ? GIZMO_PLANE_END : GIZMO_PLANE_START;
            const double sign = vec_dot(way, g->toward) > 0.01 ? -1 : 1;
            corners_m[i] = vec_along(corners_m[i], way, sign * share * g->arrow_m);
        }
    }
}

double gizmo_ring_arc(const gizmo *g, int axis, vec radii_m[2])
{
    const vec normal = g->axes[axis];
    const double cosine = fabs(vec_dot(normal, g->toward));
    const bool is_alone = !g->takes[(axis + 1) % 3] && !g->takes[(axis + 2) % 3];
    const bool is_whole = cosine > (is_alone ? LEAST_PLANE_COSINE : WHOLE_RING_COSINE);
    const double sweep_rad = is_whole ? FULL_TURN_RAD : 0.55 * FULL_TURN_RAD;
    const vec nearest =
        vec_unit_or(vec_across(vec_times(g->toward, -1), normal), g->axes[(axis + 1) % 3]);
    radii_m[0] = vec_times(vec_turned(nearest, normal, -sweep_rad / 2), GIZMO_RING * g->arrow_m);
    radii_m[1] = vec_cross(normal, radii_m[0]);
    return sweep_rad;
}

static float distance_to_line_px(const sight *s, vec from_m, vec to_m, const float at_px[2])
{
    float ends_px[2][2];
    if (!sight_project_line(s, from_m.at, to_m.at, ends_px))
        return INFINITY;
    const float way[2] = {ends_px[1][0] - ends_px[0][0], ends_px[1][1] - ends_px[0][1]};
    const float at[2] = {at_px[0] - ends_px[0][0], at_px[1] - ends_px[0][1]};
    const float along =
        (at[0] * way[0] + at[1] * way[1]) / fmaxf(way[0] * way[0] + way[1] * way[1], 1e-6F);
    const float share = fminf(fmaxf(along, 0), 1);
    return hypotf(at[0] - share * way[0], at[1] - share * way[1]);
}

static float distance_to_ring_px(const gizmo *g, const sight *s, int axis, const float at_px[2])
{
    vec radii_m[2];
    const double step_rad = gizmo_ring_arc(g, axis, radii_m) / RING_PIECES;
    float nearest_px = INFINITY;
    vec from_m = vec_add(g->center_m, radii_m[0]);
    for (int i = 1; i <= RING_PIECES; i++) {
        const vec to_m = vec_add(g->center_m, vec_turned(radii_m[0], g->axes[axis], i * step_rad));
        nearest_px = fminf(nearest_px, distance_to_line_px(s, from_m, to_m, at_px));
        from_m = to_m;
    }
    return nearest_px;
}

/* Inside it counts as a near miss, so that an arrow that crosses it can still be taken. */
static float distance_to_plane_px(const gizmo *g, const sight *s, int axis, const float at_px[2])
{
    vec corners_m[4];
    gizmo_plane_corners(g, axis, corners_m);
    const ray r = sight_ray(s, at_px);
    double distance_m;
    if (!ray_meets_plane(&r, g->center_m, g->axes[axis], &distance_m))
        return INFINITY;
    const vec from_corner_m = vec_sub(ray_point(&r, distance_m), corners_m[0]);
    for (int i = 1; i < 4; i += 2) {
        const vec side_m = vec_sub(corners_m[i], corners_m[0]);
        if (fabs(vec_dot(from_corner_m, side_m) / vec_dot(side_m, side_m) - 0.5) > 0.65)
            return INFINITY;
    }
    return 3 * s->px_per_point;
}

static float distance_to_handle_px(const gizmo *g, const sight *s, handle h, const float at_px[2])
{
    if (h.kind == HANDLE_RING)
        return distance_to_ring_px(g, s, h.axis, at_px);
    if (h.kind == HANDLE_PLANE)
        return distance_to_plane_px(g, s, h.axis, at_px);
    const vec arrow_m = vec_times(g->axes[h.axis], g->arrow_m);
    return distance_to_line_px(s, vec_along(g->center_m, arrow_m, GIZMO_ARROW_START),
                               vec_add(g->center_m, arrow_m), at_px);
}

handle gizmo_handle_at(const gizmo *g, const sight *s, const float at_px[2])
{
    float center_px[2];
    if (g->has_center && sight_project(s, g->center_m.at, center_px) &&
        pixels_apart(center_px, at_px) <= CENTER_REACH_POINTS * s->px_per_point)
        return (handle){HANDLE_CENTER, 0};
    handle nearest = {HANDLE_NONE, 0};
    float nearest_px = REACH_POINTS * s->px_per_point;
    for (handle_kind kind = HANDLE_AXIS; kind <= HANDLE_RING; kind++)
        for (int axis = 0; axis < 3; axis++) {
            const handle h = {kind, axis};
            const float apart_px =
                gizmo_shows(g, h) ? distance_to_handle_px(g, s, h, at_px) : INFINITY;
            if (apart_px < nearest_px) {
                nearest = h;
                nearest_px = apart_px;
            }
        }
    return nearest;
}
