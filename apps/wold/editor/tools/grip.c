#include "grip.h"

#define LEAST_SLIDE_SINE 0.1
#define LEAST_SPIN_COSINE 0.3
#define MOST_RECESSION                                                                             \
    20.0 /* times its distance at the start: near the horizon a pixel is miles                     \
          */
#define DOUBLING_POINTS 90.0
#define LEAST_FACTOR 0.01

static ray ray_of(const grip *g, const sight *s, const float at_px[2])
{
    return sight_ray(s, (const float[]){at_px[0] + g->offset_px[0], at_px[1] + g->offset_px[1]});
}

static bool is_in_reach(const grip *g, const sight *s, vec point_m)
{
    float at_px[2];
    return sight_project(s, point_m.at, at_px) &&
           sight_m_per_point(s, point_m.at) <=
               MOST_RECESSION * sight_m_per_point(s, g->grabbed_m.at);
}

static bool find_on_plane(const grip *g, const sight *s, vec normal, const float at_px[2],
                          vec *point_m)
{
    const ray r = ray_of(g, s, at_px);
    double distance_m;
    if (!ray_meets_plane(&r, g->grabbed_m, normal, &distance_m))
        return false;
    *point_m =
        vec_add(g->grabbed_m, vec_across(vec_sub(ray_point(&r, distance_m), g->grabbed_m), normal));
    return is_in_reach(g, s, *point_m);
}

/* The point of a line through `grabbed_m` that is seen nearest to the pointer. */
static bool find_on_line(const grip *g, const sight *s, vec way, const float at_px[2], vec *point_m)
{
    float ends_px[2][2];
    const vec step_m = vec_times(way, g->gizmo.arrow_m);
    if (!sight_project_line(s, g->grabbed_m.at, vec_add(g->grabbed_m, step_m).at, ends_px))
        return false;
    const double x = ends_px[1][0] - ends_px[0][0], y = ends_px[1][1] - ends_px[0][1];
    const double steps = ((at_px[0] + g->offset_px[0] - ends_px[0][0]) * x +
                          (at_px[1] + g->offset_px[1] - ends_px[0][1]) * y) /
                         fmax(x * x + y * y, 1e-6);
    const ray r = sight_ray(
        s, (const float[]){(float)(ends_px[0][0] + steps * x), (float)(ends_px[0][1] + steps * y)});
    const vec across = vec_across(way, vec_of(r.direction));
    if (vec_length(across) < 1e-4)
        return false;
    const double along_m =
        vec_dot(vec_sub(vec_of(r.start_m), g->grabbed_m), across) / vec_dot(across, across);
    *point_m = vec_along(g->grabbed_m, way, along_m);
    return is_in_reach(g, s, *point_m);
}

static const wold_heightfield *terrain_of(const grip *g, const desk *d)
{
    const wold_scene_file *file = document_file(d->doc);
    return g->reshapes_ground ? wold_scene_file_bare_heightfield(file)
                              : wold_scene_file_heightfield(file);
}

bool grip_ground_height(const grip *g, const desk *d, vec shift_m, double *y_m)
{
    const wold_heightfield *field = terrain_of(g, d);
    const vec at_m = vec_add(g->foot_m, shift_m);
    return field && wold_heightfield_height(field, at_m.at[0], at_m.at[2], y_m);
}

/* Where the grabbed point is under the pointer while the foot is on the terrain. */
static bool find_over_terrain(const grip *g, const desk *d, const float at_px[2], vec *point_m)
{
    const wold_heightfield *field = terrain_of(g, d);
    const ray r = ray_of(g, &d->sight, at_px);
    const vec start_m = vec_add(vec_of(r.start_m), vec_sub(g->foot_m, g->grabbed_m));
    double distance_m;
    if (!field ||
        !wold_heightfield_ray(field, start_m.at, r.direction, INFINITY, &distance_m, NULL))
        return false;
    *point_m = ray_point(&r, distance_m);
    return true;
}

static void hold(grip *g, const sight *s, vec point_m)
{
    float at_px[2];
    const bool is_seen = sight_project(s, point_m.at, at_px);
    g->grabbed_m = point_m;
    for (int i = 0; i < 2; i++)
        g->offset_px[i] = is_seen ? at_px[i] - g->start_px[i] : 0;
}

/* Whether sliding would start where the thing is, and not jump to a hill in front of it. */
static bool starts_in_place(const grip *g, const desk *d)
{
    vec point_m;
    return find_over_terrain(g, d, g->start_px, &point_m) &&
           vec_length(vec_sub(point_m, g->grabbed_m)) < 0.05 * g->gizmo.arrow_m;
}

static bool is_seen_from_above(const sight *s, vec point_m)
{
    return sight_toward(s, point_m).at[1] < -LEAST_SLIDE_SINE;
}

/* What is grabbed near or above the eye's height is led by its foot. */
static void choose_surface(grip *g, const desk *d, vec grabbed_m)
{
    const sight *s = &d->sight;
    g->foot_m = g->gizmo.center_m;
    g->surface = SLIDE_ON_TERRAIN;
    for (size_t i = 0; i < d->selection_count; i++) {
        const thing_kind kind = d->selection[i].kind;
        g->reshapes_ground |= kind == THING_WATER || kind == THING_CLEARING || kind == THING_ROAD;
    }
    if (grip_ground_height(g, d, (vec){{0}}, &g->foot_m.at[1])) {
        hold(g, s, grabbed_m);
        if (is_seen_from_above(s, grabbed_m) && starts_in_place(g, d))
            return;
        hold(g, s, g->foot_m);
        if (starts_in_place(g, d))
            return;
    }
    hold(g, s, is_seen_from_above(s, grabbed_m) ? grabbed_m : g->gizmo.center_m);
    const bool is_edge_on = fabs(sight_toward(s, g->grabbed_m).at[1]) < LEAST_SLIDE_SINE / 2;
    g->surface = is_edge_on ? SLIDE_SIDEWAYS : SLIDE_ON_LEVEL;
}

/* The point of the ring's near part that is seen nearest to the pointer. */
static vec point_of_ring(const grip *g, const sight *s)
{
    vec radii_m[2], nearest_m = g->gizmo.center_m;
    const double sweep_rad = gizmo_ring_arc(&g->gizmo, g->held.axis, radii_m);
    float nearest_px = INFINITY, at_px[2];
    for (int i = 0; i <= 90; i++) {
        const vec point_m =
            vec_add(g->gizmo.center_m,
                    vec_turned(radii_m[0], g->gizmo.axes[g->held.axis], sweep_rad * i / 90));
        if (sight_project(s, point_m.at, at_px) && pixels_apart(at_px, g->start_px) < nearest_px) {
            nearest_px = pixels_apart(at_px, g->start_px);
            nearest_m = point_m;
        }
    }
    return nearest_m;
}

void grip_take(grip *g, const desk *d, const gizmo *from, handle held, const float at_px[2],
               const vec *body_m)
{
    *g = (grip){.gizmo = *from,
                .held = held,
                .start_px = {at_px[0], at_px[1]},
                .grabbed_m = from->center_m,
                .factor = 1};
    const vec axis = from->axes[held.axis];
    vec point_m;
    if (held.kind == HANDLE_CENTER) {
        if (from->mode == GIZMO_MOVE)
            choose_surface(g, d, body_m ? *body_m : from->center_m);
    } else if (held.kind == HANDLE_AXIS) {
        if (find_on_line(g, &d->sight, axis, at_px, &point_m))
            g->grabbed_m = point_m;
    } else if (held.kind == HANDLE_RING && fabs(vec_dot(axis, from->toward)) < LEAST_SPIN_COSINE) {
        g->grabbed_m = point_of_ring(g, &d->sight);
    } else if (find_on_plane(g, &d->sight, axis, at_px, &point_m)) {
        g->grabbed_m = point_m;
        g->is_spun = true;
    }
}

static bool find_slid(const grip *g, const desk *d, const float at_px[2], vec *point_m)
{
    if (g->surface == SLIDE_ON_TERRAIN)
        return find_over_terrain(g, d, at_px, point_m);
    if (g->surface == SLIDE_ON_LEVEL)
        return find_on_plane(g, &d->sight, vec_axis(1), at_px, point_m);
    const vec right = vec_unit_or(vec_cross(g->gizmo.toward, vec_axis(1)), vec_axis(0));
    return find_on_line(g, &d->sight, right, at_px, point_m);
}

static void follow_ring(grip *g, const sight *s, const float at_px[2])
{
    const gizmo *z = &g->gizmo;
    const vec axis = z->axes[g->held.axis];
    vec point_m;
    if (g->is_spun) {
        if (!find_on_plane(g, s, axis, at_px, &point_m))
            return;
        const vec from = vec_sub(g->grabbed_m, z->center_m), to = vec_sub(point_m, z->center_m);
        const double angle_rad = atan2(vec_dot(vec_cross(from, to), axis), vec_dot(from, to));
        g->angle_rad += remainder(angle_rad - g->angle_rad, FULL_TURN_RAD);
        return;
    }
    /* The near side of the ring rolls with the pointer. */
    const vec way = vec_unit_or(vec_cross(z->toward, axis), axis);
    float ends_px[2][2];
    if (!sight_project_line(s, z->center_m.at,
                            vec_along(z->center_m, way, GIZMO_RING * z->arrow_m).at, ends_px))
        return;
    const double x = ends_px[1][0] - ends_px[0][0], y = ends_px[1][1] - ends_px[0][1];
    g->angle_rad = ((at_px[0] - g->start_px[0]) * x + (at_px[1] - g->start_px[1]) * y) /
                   fmax(x * x + y * y, 1);
}

static void follow_scale(grip *g, const sight *s, const float at_px[2])
{
    const vec axis = g->gizmo.axes[g->held.axis];
    vec point_m;
    if (g->held.kind == HANDLE_CENTER) {
        const double right_and_up_px = (at_px[0] - g->start_px[0]) - (at_px[1] - g->start_px[1]);
        g->factor = exp2(right_and_up_px / (DOUBLING_POINTS * s->px_per_point));
    } else if (find_on_line(g, s, axis, at_px, &point_m)) {
        const double grabbed_m = vec_dot(vec_sub(g->grabbed_m, g->gizmo.center_m), axis);
        g->factor = 1 + vec_dot(vec_sub(point_m, g->grabbed_m), axis) /
                            fmax(grabbed_m, g->gizmo.arrow_m / 2);
    }
    g->factor = fmin(fmax(g->factor, LEAST_FACTOR), 1 / LEAST_FACTOR);
}

void grip_follow(grip *g, const desk *d, const float at_px[2])
{
    const vec axis = g->gizmo.axes[g->held.axis];
    vec point_m;
    if (g->gizmo.mode == GIZMO_ROTATE)
        follow_ring(g, &d->sight, at_px);
    else if (g->gizmo.mode == GIZMO_SCALE)
        follow_scale(g, &d->sight, at_px);
    else if (g->held.kind == HANDLE_CENTER ? find_slid(g, d, at_px, &point_m)
             : g->held.kind == HANDLE_AXIS ? find_on_line(g, &d->sight, axis, at_px, &point_m)
                                           : find_on_plane(g, &d->sight, axis, at_px, &point_m))
        g->shift_m = vec_sub(point_m, g->grabbed_m);
}
