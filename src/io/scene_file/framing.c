/* Supplies what the chosen camera leaves out, so that the scene fills the picture. */
#include "io/scene_file/calibration.h"
#include "io/scene_file/particles.h"

#define FILL 0.9              /* of the picture's width or height */
#define FRAMING_FOV_DEG 30.0  /* a long lens keeps shapes true */
#define FLAT_RATIO 0.25       /* thinner than this, a thing is seen front-on */
#define LYING_FLAT_RATIO 0.01 /* stricter, since most scenes are low and wide */
#define WIDE_RATIO 1.6        /* wider than this, its front matters more than its side */
#define TERRAIN_ELEVATION_DEG 42
#define EYE_HEIGHT_M 1.7

typedef struct view_angles {
    double azimuth_deg, elevation_deg;
} view_angles;

typedef struct view_axes {
    vector right, up, forward;
} view_axes;

static view_angles angles_for_shape(const wold_scene_file *file, const camera_settings *stated)
{
    const double *min = file->info.bounds_min_m, *max = file->info.bounds_max_m;
    const double width = max[0] - min[0], height = max[1] - min[1], depth = max[2] - min[2];
    view_angles angles = {145, 20}; /* three-quarter: glTF models face south */
    if (file->terrain.field)
        angles = (view_angles){180, TERRAIN_ELEVATION_DEG};
    else if (file->info.instances == 0 || depth < FLAT_RATIO * fmin(width, height))
        angles = (view_angles){180, 0};
    else if (width < FLAT_RATIO * fmin(depth, height))
        angles = (view_angles){90, 0};
    else if (height < LYING_FLAT_RATIO * fmin(width, depth))
        angles = (view_angles){180, 60};
    else if (height < FLAT_RATIO * fmin(width, depth))
        angles.elevation_deg = 32;
    else if (width > WIDE_RATIO * depth)
        angles = (view_angles){162, 14};
    return (view_angles){given_or(stated->azimuth, angles.azimuth_deg),
                         given_or(stated->elevation, angles.elevation_deg)};
}

static vector target_of(const wold_scene_file *file, const camera_settings *stated)
{
    return is_given(stated->look_at[0]) ? vector_of(stated->look_at) : scene_middle(file);
}

static vector forward_of(const wold_scene_file *file, const camera_settings *stated)
{
    if (!is_given(stated->position[0])) {
        const view_angles angles = angles_for_shape(file, stated);
        return vector_towards(angles.azimuth_deg + 180, -angles.elevation_deg);
    }
    const vector view = vector_add(target_of(file, stated), vector_of(stated->position), -1);
    const bool has_target =
        is_given(stated->look_at[0]) ||
        (!scene_is_empty(file) && vector_length(view) > 1e-6 * scene_radius_m(file));
    return has_target ? vector_unit(view) : vector_towards(0, 0);
}

double scene_camera_azimuth_deg(const wold_scene_file *file)
{
    const vector forward = forward_of(file, &file->camera.start);
    if (hypot(forward.at[0], forward.at[2]) < 1e-6)
        return 180;
    return atan2(-forward.at[0], forward.at[2]) / RADIANS_PER_DEGREE;
}

static view_axes axes_of(vector forward, vector up)
{
    vector right = vector_cross(forward, vector_unit(up));
    if (vector_length(right) < 1e-6)
        right = vector_cross(forward, vector_towards(0, 0));
    if (vector_length(right) < 1e-6)
        right = vector_towards(90, 0);
    right = vector_unit(right);
    return (view_axes){right, vector_cross(right, forward), forward};
}

/* Slides the two sides of the view, `slope` to either side of `forward`, until both touch the
 * scene. Gives how far behind the target that puts the camera, and `shift` along `side`. */
static double fit_between_sides(const wold_scene_file *file, const camera_settings *stated,
                                vector side, vector forward, double slope, double *shift)
{
    const vector normals[3] = {vector_add(side, forward, -slope), vector_add(side, forward, slope),
                               forward};
    const scene_extent extent = scene_measure(file, target_of(file, stated), normals);
    const double reach = extent.max[0], opposite_reach = -extent.min[1];
    *shift = is_given(stated->look_at[0]) ? 0 : (reach - opposite_reach) / 2;
    return fmax(reach - *shift, opposite_reach + *shift) / slope;
}

static void place(wold_camera_desc *camera, vector target, vector forward, double distance_m)
{
    const vector position = vector_add(target, forward, -distance_m);
    memcpy(camera->position_m, position.at, sizeof position.at);
    memcpy(camera->look_at_m, target.at, sizeof target.at);
}

/* `extent` is along the view's axes, from the target. */
static void frame(const wold_scene_file *file, const camera_settings *stated, double aspect,
                  const view_axes *axes, const scene_extent *extent, wold_camera_desc *camera)
{
    const double radius_m = scene_radius_m(file);
    double distance_m = fmax(0, -extent->min[2]) + radius_m / 4; /* clear of the nearest point */
    double shift[2] = {0, 0};
    if (camera->projection == WOLD_PERSPECTIVE) {
        const double slope = FILL * tan(camera->fov_y_deg * RADIANS_PER_DEGREE / 2);
        distance_m = fmax(distance_m, fit_between_sides(file, stated, axes->right, axes->forward,
                                                        slope * aspect, &shift[0]));
        distance_m = fmax(
            distance_m, fit_between_sides(file, stated, axes->up, axes->forward, slope, &shift[1]));
    } else if (!is_given(stated->look_at[0])) {
        shift[0] = (extent->min[0] + extent->max[0]) / 2;
        shift[1] = (extent->min[1] + extent->max[1]) / 2;
    }
    distance_m = fmax(distance_m, 1.01 * given_or(stated->near_m, 0) - extent->min[2]);
    const vector target =
        vector_add(vector_add(target_of(file, stated), axes->right, shift[0]), axes->up, shift[1]);
    place(camera, target, axes->forward, distance_m);
}

/* A guess, since they are not among the scene's bounds. */
static double depth_of_particles_m(const wold_scene_file *file, const wold_camera_desc *camera,
                                   vector forward)
{
    const double reach_m = 50;
    double deepest_m = 0;
    for (uint32_t i = 0; i < file->settings.emitters.count; i++) {
        const vector away = vector_add(vector_of(file->emitters[i].track.start.position_m),
                                       vector_of(camera->position_m), -1);
        deepest_m = fmax(deepest_m, vector_dot(away, forward) + reach_m);
    }
    return deepest_m;
}

static void fit_orthographic(const wold_scene_file *file, const camera_settings *stated,
                             double aspect, const vector axes[3], wold_camera_desc *camera)
{
    const scene_extent extent = scene_measure(file, vector_of(camera->position_m), axes);
    const double half_width = fmax(extent.max[0], -extent.min[0]);
    const double half_height = fmax(extent.max[1], -extent.min[1]);
    const double fitted_m = 2 * fmax(half_height, half_width / aspect) / FILL;
    const double beyond_m =
        fmax(fmax(extent.max[2], camera->near_m), depth_of_particles_m(file, camera, axes[2])) +
        scene_radius_m(file);
    camera->height_m = (float)given_or(stated->height, fitted_m > 0 ? fitted_m : 1);
    camera->far_m = (float)given_or(stated->far_m, 2 * beyond_m);
    if (camera->near_m >= camera->far_m)
        camera->near_m = 0;
}

void scene_frame_camera(const wold_scene_file *file, const camera_settings *stated,
                        picture_shape picture, wold_camera_desc *camera)
{
    /* With nothing to frame, it stands at the origin and looks around. */
    const bool is_idle = scene_is_empty(file) && !is_given(stated->look_at[0]);
    const bool is_placed = is_given(stated->position[0]) || is_idle;
    *camera = wold_camera_defaults();
    if (stated->projection != SETTING_NO_CHOICE)
        camera->projection = (wold_projection)stated->projection;
    if (is_given(stated->up[0]))
        floats_of(camera->up, stated->up, 3);
    camera->fov_y_deg =
        (float)given_or(stated->fov_y, is_placed ? camera->fov_y_deg : FRAMING_FOV_DEG);
    camera->near_m = (float)given_or(stated->near_m, fmin(0.1, scene_radius_m(file) / 8));
    calibrate_camera(stated, picture, camera);

    const view_axes axes = axes_of(forward_of(file, stated), vector_of_floats(camera->up));
    const vector along[3] = {axes.right, axes.up, axes.forward};
    if (is_placed) {
        const vector position = is_given(stated->position[0]) ? vector_of(stated->position)
                                                              : (vector){{0, EYE_HEIGHT_M, 0}};
        const vector look_at = is_given(stated->look_at[0]) ? vector_of(stated->look_at)
                                                            : vector_add(position, axes.forward, 1);
        memcpy(camera->position_m, position.at, sizeof camera->position_m);
        memcpy(camera->look_at_m, look_at.at, sizeof camera->look_at_m);
    } else {
        const scene_extent extent = scene_measure(file, target_of(file, stated), along);
        frame(file, stated, picture.aspect * camera->pixel_aspect, &axes, &extent, camera);
    }
    if (camera->projection == WOLD_ORTHOGRAPHIC)
        fit_orthographic(file, stated, picture.aspect, along, camera);
}
