#include "scene/camera.h"

/* The camera's right. An `up` along the view axis is replaced by north, or else by +Y. */
static dvec3 right_of(dvec3 forward, dvec3 up)
{
    const dvec3 choices[] = {dvec3_unit(up), {0, 0, -1}, {0, 1, 0}};
    dvec3 right = {0, 0, 0};
    for (uint32_t i = 0; i < COUNT_OF(choices) && dvec3_length(right) < 1e-6; i++)
        right = dvec3_cross(forward, choices[i]);
    return dvec3_unit(right);
}

camera_axes camera_axes_of(const wold_camera_desc *camera)
{
    const dvec3 forward =
        dvec3_unit(dvec3_subtract(dvec3_of(camera->look_at_m), dvec3_of(camera->position_m)));
    const dvec3 right = right_of(forward, dvec3_of_floats(camera->up));
    return (camera_axes){right, dvec3_cross(right, forward), forward};
}

camera_window camera_window_of(const wold_camera_desc *camera, double aspect)
{
    const double half_height = camera->projection == WOLD_ORTHOGRAPHIC
                                   ? camera->height_m / 2.0
                                   : tan(radians(camera->fov_y_deg) / 2);
    const double half_width = half_height * aspect * camera->pixel_aspect;
    return (camera_window){
        {-2 * half_width * camera->shift[0], -2 * half_height * camera->shift[1]},
        {half_width, half_height}};
}

void camera_calibrate(const wold_camera_desc *camera, uint32_t width, uint32_t height,
                      wold_calibration *calibration)
{
    const camera_window window = camera_window_of(camera, (double)width / height);
    const camera_axes axes = camera_axes_of(camera);
    const dvec3 rows[] = {axes.right, dvec3_scale(axes.up, -1), axes.forward};
    calibration->width = width;
    calibration->height = height;
    calibration->intrinsics = (wold_intrinsics){
        width / (2 * window.half_extent[0]), height / (2 * window.half_extent[1]),
        width * (0.5 + camera->shift[0]) - 0.5, height * (0.5 + camera->shift[1]) - 0.5};
    memcpy(calibration->position_m, camera->position_m, sizeof calibration->position_m);
    for (size_t i = 0; i < 3; i++) {
        /* Adding 0 leaves no negative zero for a file to show. */
        const double row[] = {rows[i].x + 0.0, rows[i].y + 0.0, rows[i].z + 0.0};
        memcpy(&calibration->rotation[3 * i], row, sizeof row);
    }
    calibration->projection = camera->projection;
    calibration->near_m = camera->near_m;
}

/* What is impossible leaves values that wold_view_set_camera refuses. */
void wold_camera_use_intrinsics(wold_camera_desc *camera, wold_intrinsics intrinsics,
                                uint32_t width, uint32_t height)
{
    if (!camera || camera->struct_size < offsetof(wold_camera_desc, reserved))
        return;
    camera->projection = WOLD_PERSPECTIVE;
    camera->fov_y_deg = (float)(2 * atan2(height / 2.0, intrinsics.fy) / radians(1));
    camera->pixel_aspect = (float)(intrinsics.fy / intrinsics.fx);
    camera->shift[0] = (float)((intrinsics.cx + 0.5) / width - 0.5);
    camera->shift[1] = (float)((intrinsics.cy + 0.5) / height - 0.5);
}
