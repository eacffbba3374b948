#include "ink.h"

#define EDGE_POINTS 0.8F

void ink_path(const sketch *onto, const sight *s, const vec *points_m, size_t count, float width,
              uint32_t color)
{
    float pieces_px[INK_MOST_POINTS][2][2];
    size_t shown = 0;
    for (size_t i = 1; i < count && i < INK_MOST_POINTS; i++)
        shown += sight_project_line(s, points_m[i - 1].at, points_m[i].at, pieces_px[shown]);
    const uint32_t edge = ink_faded(INK_DARK, (color & 0xFFU) / 2);
    for (size_t i = 0; i < shown; i++)
        onto->line(pieces_px[i][0], pieces_px[i][1], width + 2 * EDGE_POINTS, edge);
    for (size_t i = 0; i < shown; i++)
        onto->line(pieces_px[i][0], pieces_px[i][1], width, color);
}

void ink_line(const sketch *onto, const sight *s, vec from_m, vec to_m, float width, uint32_t color)
{
    ink_path(onto, s, (const vec[]){from_m, to_m}, 2, width, color);
}

void ink_arc(const sketch *onto, const sight *s, vec center_m, vec first_m, vec second_m,
             double sweep_rad, float width, uint32_t color)
{
    vec points_m[INK_MOST_POINTS];
    const size_t steps = (size_t)ceil(fmin(sweep_rad / FULL_TURN_RAD, 1) * (INK_MOST_POINTS - 1));
    for (size_t i = 0; i <= steps; i++) {
        const double angle_rad = steps ? sweep_rad * (double)i / (double)steps : 0;
        points_m[i] =
            vec_along(vec_along(center_m, first_m, cos(angle_rad)), second_m, sin(angle_rad));
    }
    ink_path(onto, s, points_m, steps + 1, width, color);
}

void ink_dot(const sketch *onto, const float center_px[2], float radius, uint32_t color)
{
    onto->disc(center_px, radius + 1.2F, INK_DARK);
    onto->disc(center_px, radius, color);
}

void ink_fill(const sketch *onto, const sight *s, const vec *corners_m, size_t count,
              uint32_t color)
{
    for (size_t i = 2; i < count; i++) {
        float at_px[3][2];
        if (sight_project(s, corners_m[0].at, at_px[0]) &&
            sight_project(s, corners_m[i - 1].at, at_px[1]) &&
            sight_project(s, corners_m[i].at, at_px[2]))
            onto->triangle((const float(*)[2])at_px, color);
    }
}

void ink_note(const sketch *onto, const sight *s, const float pointer_px[2], const char *text)
{
    const float at_px[2] = {pointer_px[0] + 18 * s->px_per_point,
                            pointer_px[1] + 14 * s->px_per_point};
    for (int side = 0; side < 4; side++) {
        float edge_px[2] = {at_px[0], at_px[1]};
        edge_px[side % 2] += side < 2 ? s->px_per_point : -s->px_per_point;
        onto->text(edge_px, text, ink_faded(INK_DARK, 0xA0));
    }
    onto->text(at_px, text, 0xFFFFFFFFU);
}
