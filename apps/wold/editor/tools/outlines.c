/* How the selection is shown. */
#include "ink.h"
#include "markers.h"

#define OUTLINE_POINTS 1.5F
#define MOST_OUTLINES 256
#define MOST_REACHES 8 /* more lights' ranges than this are a tangle */
#define RIM_CORNER_POINTS 16
#define FAINT ink_faded(SKETCH_CHOSEN, 0x90)

typedef struct pen {
    const desk *d;
    const sketch *onto;
} pen;

static void draw_line(void *user, vec from_m, vec to_m)
{
    const pen *p = user;
    ink_line(p->onto, &p->d->sight, from_m, to_m, OUTLINE_POINTS, SKETCH_CHOSEN);
}

/* Of the face that meets that corner at right angles to `axis`. */
static bool faces_away(const pen *p, const thing_pose *pose, int corner, int axis)
{
    const vec toward = sight_toward(&p->d->sight, pose_corner(pose, corner));
    const double facing = vec_dot(toward, transform_column(&pose->transform, axis));
    return (corner >> axis) & 1 ? facing > 0 : facing < 0;
}

/* The edges at its back are faint, so that it reads as a solid. */
static void draw_box(pen *p, const thing_pose *pose)
{
    for (int corner = 0; corner < 8; corner++)
        for (int axis = 0; axis < 3; axis++) {
            if ((corner >> axis) & 1)
                continue;
            const vec from_m = pose_corner(pose, corner);
            const vec to_m = pose_corner(pose, corner | 1 << axis);
            if (faces_away(p, pose, corner, (axis + 1) % 3) &&
                faces_away(p, pose, corner, (axis + 2) % 3))
                sketch_world_line(p->onto, &p->d->sight, from_m.at, to_m.at, 1, FAINT);
            else
                draw_line(p, from_m, to_m);
        }
}

static void draw_ellipsoid(const pen *p, vec center_m, const vec radii_m[3], uint32_t color)
{
    for (int axis = 0; axis < 3; axis++)
        ink_arc(p->onto, &p->d->sight, center_m, radii_m[axis], radii_m[(axis + 1) % 3],
                FULL_TURN_RAD, 1, color);
}

static vec unit_column(const thing_pose *pose, int axis)
{
    return vec_unit_or(transform_column(&pose->transform, axis), vec_axis(axis));
}

static void draw_light(const pen *p, thing which, const thing_pose *pose)
{
    const document *doc = p->d->doc;
    const vec at_m = vec_of(pose->transform.position_m);
    const double range_m = thing_number_or(doc, which, "range", 0);
    if (!thing_states(doc, which, "type", "spot")) {
        const vec radii_m[3] = {{{range_m, 0, 0}}, {{0, range_m, 0}}, {{0, 0, range_m}}};
        if (range_m > 0)
            draw_ellipsoid(p, at_m, radii_m, FAINT);
        return;
    }
    const double side_m = range_m > 0 ? range_m : 160 * sight_m_per_point(&p->d->sight, at_m.at);
    const double angle_rad = thing_number_or(doc, which, "outer_angle", 45) * FULL_TURN_RAD / 360;
    const vec end_m = vec_along(at_m, unit_column(pose, 2), -side_m * cos(angle_rad));
    const vec radii_m[2] = {vec_times(unit_column(pose, 0), side_m * sin(angle_rad)),
                            vec_times(unit_column(pose, 1), side_m * sin(angle_rad))};
    ink_arc(p->onto, &p->d->sight, end_m, radii_m[0], radii_m[1], FULL_TURN_RAD, 1, FAINT);
    for (int i = 0; i < 4; i++)
        ink_line(p->onto, &p->d->sight, at_m, vec_along(end_m, radii_m[i % 2], i < 2 ? 1 : -1), 1,
                 FAINT);
}

static void draw_camera(pen *p, thing which, const thing_pose *pose)
{
    const vec eye_m = vec_of(pose->transform.position_m);
    const double depth_m = 60 * sight_m_per_point(&p->d->sight, eye_m.at);
    const double fov_deg = thing_number_or(p->d->doc, which, "fov_y", 55);
    const double up_m = depth_m * tan(fmin(fov_deg, 120) * FULL_TURN_RAD / 720);
    const double right_m = up_m * p->d->sight.size_px[0] / p->d->sight.size_px[1];
    const vec middle_m = vec_along(eye_m, unit_column(pose, 2), -depth_m);
    vec corners_m[4];
    for (int i = 0; i < 4; i++)
        corners_m[i] = vec_along(vec_along(middle_m, unit_column(pose, 1), i < 2 ? up_m : -up_m),
                                 unit_column(pose, 0), i % 3 ? right_m : -right_m);
    for (int i = 0; i < 4; i++) {
        draw_line(p, eye_m, corners_m[i]);
        draw_line(p, corners_m[i], corners_m[(i + 1) % 4]);
    }
}

/* The rounded rectangle of water, or of a clearing, which lies on the ground. */
static void draw_rim(const pen *p, thing which, const thing_pose *pose)
{
    const double half_m[2] = {vec_length(transform_column(&pose->transform, 0)) / 2,
                              vec_length(transform_column(&pose->transform, 2)) / 2};
    const double usual_m = which.kind == THING_WATER ? INFINITY : 0;
    const double rounding_m =
        fmin(thing_number_or(p->d->doc, which, "rounding", usual_m), fmin(half_m[0], half_m[1]));
    vec rim_m[4 * RIM_CORNER_POINTS + 1];
    for (int i = 0; i <= 4 * RIM_CORNER_POINTS; i++) {
        const int corner = i / RIM_CORNER_POINTS % 4;
        const double share = (double)(i % RIM_CORNER_POINTS) / (RIM_CORNER_POINTS - 1);
        const double angle_rad = (corner + share) * FULL_TURN_RAD / 4;
        const double x_m = (half_m[0] - rounding_m) * (corner % 3 ? -1 : 1);
        const double z_m = (half_m[1] - rounding_m) * (corner < 2 ? 1 : -1);
        rim_m[i] = vec_along(vec_of(pose->transform.position_m), unit_column(pose, 0),
                             x_m + rounding_m * cos(angle_rad));
        rim_m[i] = vec_along(rim_m[i], unit_column(pose, 2), z_m + rounding_m * sin(angle_rad));
        if (which.kind == THING_CLEARING)
            ground_height_under(p->d->doc, rim_m[i], &rim_m[i].at[1]);
    }
    ink_path(p->onto, &p->d->sight, rim_m, 4 * RIM_CORNER_POINTS + 1, OUTLINE_POINTS,
             SKETCH_CHOSEN);
}

static void draw_ball(const pen *p, const thing_pose *pose)
{
    vec radii_m[3];
    for (int axis = 0; axis < 3; axis++)
        radii_m[axis] = vec_times(transform_column(&pose->transform, axis),
                                  (pose->bounds_max_m[axis] - pose->bounds_min_m[axis]) / 2);
    draw_ellipsoid(p, pose_middle(pose), radii_m, SKETCH_CHOSEN);
}

static void draw_outline(pen *p, thing which)
{
    const desk *d = p->d;
    thing_pose pose;
    if (which.kind == THING_ROAD) {
        road_trace(d->doc, which.index, draw_line, p);
        return;
    }
    if (!thing_get_pose(d->doc, which, d->clock_s, &pose))
        return;
    pose_take_in_parts(d->doc, which, d->clock_s, &pose);
    if (which.kind == THING_LIGHT && d->selection_count <= MOST_REACHES)
        draw_light(p, which, &pose);
    else if (which.kind == THING_CAMERA)
        draw_camera(p, which, &pose);
    else if (which.kind == THING_WATER || which.kind == THING_CLEARING)
        draw_rim(p, which, &pose);
    else if (which.kind == THING_FOG_VOLUME && thing_states(d->doc, which, "shape", "sphere"))
        draw_ball(p, &pose);
    else if (!pose_is_point(&pose))
        draw_box(p, &pose);
}

void desk_draw_markers(const desk *d, const sketch *onto)
{
    pen p = {d, onto};
    for (size_t i = 0; i < d->selection_count && i < MOST_OUTLINES; i++)
        draw_outline(&p, d->selection[d->selection_count - 1 - i]);
    markers layout;
    markers_lay_out(d, &layout);
    const bool can_pick = d->tool == TOOL_SELECT && d->is_pointing && !document_is_editing(d->doc);
    const marker *hovered = can_pick ? marker_at(d, &layout, d->pointer_px) : NULL;
    for (size_t i = layout.count; i-- > 0;) {
        const marker *m = &layout.shown[i];
        marker_draw(d, onto, m, m->is_selected ? SKETCH_CHOSEN : m == hovered ? SKETCH_HOVERED : 0);
    }
    if (hovered && !hovered->is_selected) {
        char label[96];
        thing_label(d->doc, hovered->which, label, sizeof label);
        ink_note(onto, &d->sight, d->pointer_px, label);
    }
}

typedef struct extent {
    vec least_m, most_m;
} extent;

static void take_in(void *user, vec a_m, vec b_m)
{
    extent *e = user;
    for (int i = 0; i < 3; i++) {
        e->least_m.at[i] = fmin(e->least_m.at[i], fmin(a_m.at[i], b_m.at[i]));
        e->most_m.at[i] = fmax(e->most_m.at[i], fmax(a_m.at[i], b_m.at[i]));
    }
}

bool desk_selection_bounds(const desk *d, double center_m[3], double *radius_m)
{
    /* A point is framed with some of its surroundings. */
    const vec around_point_m = {{1, 1, 1}};
    extent e = {{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}};
    for (size_t i = 0; i < d->selection_count; i++) {
        const thing which = d->selection[i];
        thing_pose pose;
        if (which.kind == THING_ROAD) {
            road_trace(d->doc, which.index, take_in, &e);
        } else if (thing_get_pose(d->doc, which, d->clock_s, &pose)) {
            pose_take_in_parts(d->doc, which, d->clock_s, &pose);
            if (pose_is_point(&pose))
                take_in(&e, vec_sub(pose_middle(&pose), around_point_m),
                        vec_add(pose_middle(&pose), around_point_m));
            for (int corner = 0; corner < 4; corner++)
                take_in(&e, pose_corner(&pose, corner), pose_corner(&pose, 7 - corner));
        }
    }
    if (e.least_m.at[0] > e.most_m.at[0])
        return false;
    for (int i = 0; i < 3; i++)
        center_m[i] = (e.least_m.at[i] + e.most_m.at[i]) / 2;
    *radius_m = vec_length(vec_sub(e.most_m, e.least_m)) / 2;
    return true;
}
