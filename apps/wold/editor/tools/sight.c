#include "sight.h"

#include <math.h>

#define HALF_RADIANS_PER_DEGREE 0.008726646259971648

typedef struct view_axes {
    double right[3], up[3], ahead[3];
} view_axes;

static double dot(const double a[3], const double b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double product[3])
{
    for (int i = 0; i < 3; i++)
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

/* False, and it is unchanged, if it is too short to have a direction. */
static bool normalize(double vector[3])
{
    const double length = sqrt(dot(vector, vector));
    for (int i = 0; i < 3 && length > 1e-6; i++)
        vector[i] /= length;
    return length > 1e-6;
}

static view_axes axes_of(const wold_camera_desc *camera)
{
    const double up[3] = {camera->up[0], camera->up[1], camera->up[2]};
    const double north[3] = {0, 0, -1};
    view_axes axes;
    for (int i = 0; i < 3; i++)
        axes.ahead[i] = camera->look_at_m[i] - camera->position_m[i];
    normalize(axes.ahead);
    cross(axes.ahead, up, axes.right);
    if (!normalize(axes.right)) {
        cross(axes.ahead, north, axes.right);
        normalize(axes.right);
    }
    cross(axes.right, axes.ahead, axes.up);
    return axes;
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

/* Right, up and ahead of the eye. */
static void to_view(const sight *s, const double point_m[3], double seen_m[3])
{
    const view_axes axes = axes_of(&s->camera);
    double offset_m[3];
    for (int i = 0; i < 3; i++)
        offset_m[i] = point_m[i] - s->camera.position_m[i];
    seen_m[0] = dot(offset_m, axes.right);
    seen_m[1] = dot(offset_m, axes.up);
    seen_m[2] = dot(offset_m, axes.ahead);
}

static void to_pixels(const sight *s, const double seen_m[3], float at_px[2])
{
    const double scale = m_per_px(s, seen_m[2]);
    at_px[0] = (float)(0.5 * s->size_px[0] + seen_m[0] / scale);
    at_px[1] = (float)(0.5 * s->size_px[1] - seen_m[1] / scale);
}

ray sight_ray(const sight *s, const float at_px[2])
{
    const view_axes axes = axes_of(&s->camera);
    const double right = (at_px[0] - 0.5 * s->size_px[0]) * m_per_px(s, 1);
    const double up = (0.5 * s->size_px[1] - at_px[1]) * m_per_px(s, 1);
    ray result;
    for (int i = 0; i < 3; i++) {
        const double aside = right * axes.right[i] + up * axes.up[i];
        result.start_m[i] = s->camera.position_m[i] + (is_flat(s) ? aside : 0);
        result.direction[i] = axes.ahead[i] + (is_flat(s) ? 0 : aside);
    }
    normalize(result.direction);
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
