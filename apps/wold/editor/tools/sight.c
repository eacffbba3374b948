#include "sight.h"

#include "space.h"

#define HALF_RADIANS_PER_DEGREE 0.008726646259971648

typedef struct view_axes {
    vec right, up, ahead;
} view_axes;

static view_axes axes_of(const wold_camera_desc *camera)
{
    const vec up = {{camera->up[0], camera->up[1], camera->up[2]}}, north = {{0, 0, -1}};
    const vec look_m = vec_sub(vec_of(camera->look_at_m), vec_of(camera->position_m));
    const vec ahead = vec_unit_or(look_m, look_m);
    const vec aside = vec_cross(ahead, vec_length(vec_cross(ahead, up)) > 1e-6 ? up : north);
    const vec right = vec_unit_or(aside, aside);
    return (view_axes){right, vec_cross(right, ahead), ahead};
}

static bool is_flat(const sight *s)
{
    return s->camera.projection == WOLD_ORTHOGRAPHIC;
}

static double m_per_px(const sight *s, double depth_m)
{
    const double height_m = is_flat(s)
                                ? s->camera.height_m
                                : 2 * depth_m * tan(s->camera.fov_y_deg * HALF_RADIANS_PER_DEGREE);
    return height_m / s->size_px[1];
}

/* Where the view axis meets the picture. */
static double center_px(const sight *s, int axis)
{
    return (0.5 + s->camera.shift[axis]) * s->size_px[axis];
}

/* Right, up and ahead of the eye. */
static void to_view(const sight *s, const double point_m[3], double seen_m[3])
{
    const view_axes axes = axes_of(&s->camera);
    const vec offset_m = vec_sub(vec_of(point_m), vec_of(s->camera.position_m));
    seen_m[0] = vec_dot(offset_m, axes.right);
    seen_m[1] = vec_dot(offset_m, axes.up);
    seen_m[2] = vec_dot(offset_m, axes.ahead);
}

static void to_pixels(const sight *s, const double seen_m[3], float at_px[2])
{
    const double scale = m_per_px(s, seen_m[2]);
    at_px[0] = (float)(center_px(s, 0) + seen_m[0] / (scale * s->camera.pixel_aspect));
    at_px[1] = (float)(center_px(s, 1) - seen_m[1] / scale);
}

ray sight_ray(const sight *s, const float at_px[2])
{
    const view_axes axes = axes_of(&s->camera);
    const double right = (at_px[0] - center_px(s, 0)) * m_per_px(s, 1) * s->camera.pixel_aspect;
    const double up = (center_px(s, 1) - at_px[1]) * m_per_px(s, 1);
    const vec aside = vec_along(vec_times(axes.right, right), axes.up, up);
    const vec start_m = vec_along(vec_of(s->camera.position_m), aside, is_flat(s));
    const vec way = vec_along(axes.ahead, aside, !is_flat(s));
    const vec direction = vec_unit_or(way, way);
    ray result;
    memcpy(result.start_m, start_m.at, sizeof start_m.at);
    memcpy(result.direction, direction.at, sizeof direction.at);
    return result;
}

bool sight_project(const sight *s, const double point_m[3], float at_px[2])
{
    double seen_m[3];
    to_view(s, point_m, seen_m);
    if (!(seen_m[2] >= s->camera.near_m))
        return false;
    to_pixels(s, seen_m, at_px);
    return true;
}

bool sight_project_line(const sight *s, const double from_m[3], const double to_m[3],
                        float ends_px[2][2])
{
    const double near_m = s->camera.near_m;
    double ends_m[2][3];
    to_view(s, from_m, ends_m[0]);
    to_view(s, to_m, ends_m[1]);
    const int nearer = ends_m[1][2] < ends_m[0][2];
    double *cut = ends_m[nearer];
    const double *kept = ends_m[!nearer];
    if (!(kept[2] >= near_m))
        return false;
    if (cut[2] < near_m) {
        const double share = (near_m - cut[2]) / (kept[2] - cut[2]);
        for (int i = 0; i < 3; i++)
            cut[i] += share * (kept[i] - cut[i]);
    }
    to_pixels(s, ends_m[0], ends_px[0]);
    to_pixels(s, ends_m[1], ends_px[1]);
    return true;
}

double sight_m_per_point(const sight *s, const double point_m[3])
{
    double seen_m[3];
    to_view(s, point_m, seen_m);
    return m_per_px(s, fmax(seen_m[2], s->camera.near_m)) * s->px_per_point;
}
