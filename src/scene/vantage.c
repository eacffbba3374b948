#include "scene/vantage.h"

#include "scene/camera.h"

/* In the middle of an orthographic picture. */
static dvec3 point_looked_at(const wold_scene *scene, const wold_camera_desc *camera,
                             const camera_window *window)
{
    const wold_heightfield_info *info = terrain_info(&scene->terrain);
    const camera_axes axes = camera_axes_of(camera);
    const dvec3 aside_m =
        dvec3_along(dvec3_scale(axes.right, window->middle[0]), axes.up, -window->middle[1]);
    const dvec3 eye_m = dvec3_add(dvec3_of(camera->position_m), aside_m);
    const double start_m[] = {eye_m.x, eye_m.y, eye_m.z};
    const double direction[] = {axes.forward.x, axes.forward.y, axes.forward.z};
    double distance_m = 0;
    if (wold_heightfield_ray(scene->terrain.field, start_m, direction, camera->far_m, &distance_m,
                             NULL))
        return dvec3_along(eye_m, axes.forward, distance_m);
    const dvec3 target_m = dvec3_add(dvec3_of(camera->look_at_m), aside_m);
    return (dvec3){target_m.x, clamp_double(target_m.y, info->low_m, info->high_m), target_m.z};
}

vantage vantage_of(const wold_scene *scene, const wold_camera_desc *camera, uvec2 size_px)
{
    const camera_window window = camera_window_of(camera, (double)size_px.x / size_px.y);
    const double shorter_side = fmin(camera->pixel_aspect, 1);
    if (camera->projection == WOLD_PERSPECTIVE)
        return (vantage){dvec3_of(camera->position_m),
                         fmax(camera->position_m[1] - terrain_info(&scene->terrain)->high_m, 0),
                         size_px.y / (2 * window.half_extent[1]) / shorter_side};
    const double longer_side_px = fmax(size_px.x * (double)camera->pixel_aspect, size_px.y);
    const double lift_m = longer_side_px * camera->height_m / size_px.y;
    return (vantage){dvec3_add(point_looked_at(scene, camera, &window), (dvec3){0, lift_m, 0}),
                     lift_m, longer_side_px / shorter_side};
}
