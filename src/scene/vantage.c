#include "scene/vantage.h"

static dvec3 point_looked_at(const wold_scene *scene, const wold_camera_desc *camera)
{
    const wold_heightfield_info *info = terrain_info(&scene->terrain);
    const dvec3 eye_m = dvec3_of(camera->position_m);
    const dvec3 forward = dvec3_unit(dvec3_subtract(dvec3_of(camera->look_at_m), eye_m));
    const double direction[] = {forward.x, forward.y, forward.z};
    double distance_m = 0;
    if (wold_heightfield_ray(scene->terrain.field, camera->position_m, direction, camera->far_m,
                             &distance_m, NULL))
        return dvec3_add(eye_m, dvec3_scale(forward, distance_m));
    const double *target_m = camera->look_at_m;
    return (dvec3){target_m[0], clamp_double(target_m[1], info->low_m, info->high_m), target_m[2]};
}

vantage vantage_of(const wold_scene *scene, const wold_camera_desc *camera, uvec2 size_px)
{
    if (camera->projection == WOLD_PERSPECTIVE)
        return (vantage){dvec3_of(camera->position_m),
                         fmax(camera->position_m[1] - terrain_info(&scene->terrain)->high_m, 0),
                         size_px.y / (2 * tan(radians(camera->fov_y_deg) / 2))};
    const double focal_px = max_u32(size_px.x, size_px.y);
    const double lift_m = focal_px * camera->height_m / size_px.y;
    return (vantage){dvec3_add(point_looked_at(scene, camera), (dvec3){0, lift_m, 0}), lift_m,
                     focal_px};
}
