#include "gizmo.h"
#include "ink.h"

#define STROKE_POINTS 2.5F
#define HEAD_POINTS 17.0F
#define HEAD_HALF_WIDTH_POINTS 6.0F
#define BLOCK_POINTS 10.0F

static const uint32_t axis_colors[3] = {0xF5504AFFU, 0x86DC3CFFU, 0x4696FFFFU};

/* `way` is a unit vector of the picture. */
static void draw_head(const sketch *onto, const float tip_px[2], const float way[2],
                      float length_px, float half_width_px, uint32_t color)
{
    const float base_px[2] = {tip_px[0] - way[0] * length_px, tip_px[1] - way[1] * length_px};
    const float corners_px[3][2] = {
        {tip_px[0], tip_px[1]},
        {base_px[0] + way[1] * half_width_px, base_px[1] - way[0] * half_width_px},
        {base_px[0] - way[1] * half_width_px, base_px[1] + way[0] * half_width_px}};
    for (int i = 0; i < 3; i++)
        onto->line(corners_px[i], corners_px[(i + 1) % 3], 1.8F, ink_faded(INK_DARK, 0x80));
    onto->triangle(corners_px, color);
}

static void draw_block(const sketch *onto, const sight *s, const float at_px[2], const float way[2],
                       float side, uint32_t color)
{
    for (int layer = 0; layer < 2; layer++) {
        const float width = layer ? side : side + 2, half_px = width * s->px_per_point / 2;
        const float from_px[2] = {at_px[0] - way[0] * half_px, at_px[1] - way[1] * half_px};
        const float to_px[2] = {at_px[0] + way[0] * half_px, at_px[1] + way[1] * half_px};
        onto->line(from_px, to_px, width, layer ? color : ink_faded(INK_DARK, 0xA0));
    }
}

static void draw_arrow(const gizmo *g, const sight *s, const sketch *onto, int axis, uint32_t color)
{
    const vec arrow_m = vec_times(g->axes[axis], g->arrow_m);
    const vec start_m = vec_along(g->center_m, arrow_m, GIZMO_ARROW_START);
    float ends_px[2][2];
    if (!sight_project_line(s, g->center_m.at, vec_add(g->center_m, arrow_m).at, ends_px))
        return;
    const float length_px = fmaxf(pixels_apart(ends_px[0], ends_px[1]), 1e-3F);
    const float way[2] = {(ends_px[1][0] - ends_px[0][0]) / length_px,
                          (ends_px[1][1] - ends_px[0][1]) / length_px};
    const float head_px = fminf(HEAD_POINTS * s->px_per_point, 0.4F * length_px);
    const double shaft = g->mode == GIZMO_SCALE ? 1 : 1 - 0.8 * head_px / length_px;
    ink_line(onto, s, start_m, vec_along(g->center_m, arrow_m, shaft), STROKE_POINTS, color);
    if (g->mode == GIZMO_SCALE)
        draw_block(onto, s, ends_px[1], way, BLOCK_POINTS, color);
    else
        draw_head(onto, ends_px[1], way, head_px, HEAD_HALF_WIDTH_POINTS * s->px_per_point, color);
}

static void draw_center(const gizmo *g, const sight *s, const sketch *onto, uint32_t color)
{
    float at_px[2];
    if (!sight_project(s, g->center_m.at, at_px))
        return;
    if (g->mode == GIZMO_SCALE) {
        draw_block(onto, s, at_px, (const float[]){1, 0}, BLOCK_POINTS + 3, color);
        return;
    }
    /* A ring, which leaves a marker's icon to be seen. */
    const double radius_m = 13 * g->arrow_m / GIZMO_ARROW_POINTS;
    const vec right = vec_unit_or(vec_cross(g->toward, vec_axis(1)), vec_axis(0));
    ink_arc(onto, s, g->center_m, vec_times(right, radius_m),
            vec_times(vec_cross(right, g->toward), radius_m), FULL_TURN_RAD, 2, color);
}

static void draw_handle(const gizmo *g, const sight *s, const sketch *onto, handle h, bool is_lit)
{
    const uint32_t own = h.kind == HANDLE_CENTER ? 0xF2F2F2FFU : axis_colors[h.axis];
    const uint32_t color = is_lit ? SKETCH_HOVERED : own;
    vec points_m[5];
    if (h.kind == HANDLE_AXIS) {
        draw_arrow(g, s, onto, h.axis, color);
    } else if (h.kind == HANDLE_PLANE) {
        gizmo_plane_corners(g, h.axis, points_m);
        points_m[4] = points_m[0];
        ink_fill(onto, s, points_m, 4, ink_faded(color, is_lit ? 0xC0 : 0x70));
        ink_path(onto, s, points_m, 5, 1.2F, color);
    } else if (h.kind == HANDLE_RING) {
        const double sweep_rad = gizmo_ring_arc(g, h.axis, points_m);
        ink_arc(onto, s, g->center_m, points_m[0], points_m[1], sweep_rad,
                STROKE_POINTS + (is_lit ? 1.0F : 0), color);
    } else {
        draw_center(g, s, onto, is_lit ? 0xFFE066FFU : own);
    }
}

/* The far halves of the rings, which make them read as a ball. */
static void draw_ring_backs(const gizmo *g, const sight *s, const sketch *onto, handle only)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!g->takes[axis] || (only.kind == HANDLE_RING && only.axis != axis))
            continue;
        vec radii_m[2];
        const double sweep_rad = gizmo_ring_arc(g, axis, radii_m);
        ink_arc(onto, s, g->center_m, radii_m[0], vec_times(radii_m[1], -1),
                FULL_TURN_RAD - sweep_rad, 1, ink_faded(axis_colors[axis], 0x70));
    }
}

void gizmo_draw(const gizmo *g, const sight *s, const sketch *onto, handle lit, bool is_held)
{
    if (g->mode == GIZMO_ROTATE)
        draw_ring_backs(g, s, onto, is_held ? lit : (handle){HANDLE_NONE, 0});
    if (is_held && lit.kind == HANDLE_AXIS) {
        const vec far_m = vec_times(g->axes[lit.axis], 20 * g->arrow_m);
        ink_line(onto, s, vec_sub(g->center_m, far_m), vec_add(g->center_m, far_m), 1,
                 ink_faded(axis_colors[lit.axis], 0xC0));
    }
    static const handle back_to_front[] = {{HANDLE_PLANE, 0}, {HANDLE_PLANE, 2}, {HANDLE_PLANE, 1},
                                           {HANDLE_RING, 0},  {HANDLE_RING, 2},  {HANDLE_RING, 1},
                                           {HANDLE_AXIS, 0},  {HANDLE_AXIS, 2},  {HANDLE_AXIS, 1},
                                           {HANDLE_CENTER, 0}};
    for (size_t i = 0; !is_held && i < sizeof back_to_front / sizeof *back_to_front; i++) {
        const handle h = back_to_front[i];
        if (gizmo_shows(g, h) && (h.kind != lit.kind || h.axis != lit.axis))
            draw_handle(g, s, onto, h, false);
    }
    if (lit.kind != HANDLE_NONE)
        draw_handle(g, s, onto, lit, true);
}

void gizmo_draw_turn(const gizmo *g, const sight *s, const sketch *onto, int axis, vec from,
                     double angle_rad)
{
    const vec radius_m = vec_times(from, GIZMO_RING * g->arrow_m);
    const double shown_rad = fmod(angle_rad, FULL_TURN_RAD);
    const size_t steps = 1 + (size_t)(fabs(shown_rad) / FULL_TURN_RAD * (INK_MOST_POINTS - 3));
    vec slice_m[INK_MOST_POINTS] = {g->center_m};
    for (size_t i = 0; i <= steps; i++)
        slice_m[i + 1] = vec_add(g->center_m, vec_turned(radius_m, g->axes[axis],
                                                         shown_rad * (double)i / (double)steps));
    ink_fill(onto, s, slice_m, steps + 2, ink_faded(axis_colors[axis], 0x60));
    ink_line(onto, s, g->center_m, slice_m[1], 1, SKETCH_PLAIN);
    ink_line(onto, s, g->center_m, slice_m[steps + 1], 1.5F, SKETCH_HOVERED);
}
