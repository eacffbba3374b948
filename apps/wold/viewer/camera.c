#include "camera.h"

#include <math.h>

#define HURRY 4.0
#define LOW_FLIGHT_M_PER_S 8.0
#define FOLLOW_FOV_DEG 50
#define MAX_REACH_M (WOLD_MAX_POSITION_M / 4)

static double clamp(double value, double least, double most)
{
    return fmin(fmax(value, least), most);
}

void camera_axes(const camera *c, double axes[3][3])
{
    const double yaw = c->yaw_deg * RADIANS_PER_DEGREE, pitch = c->pitch_deg * RADIANS_PER_DEGREE;
    const double turned[3][3] = {{cos(yaw), 0, sin(yaw)},
                                 {-sin(yaw) * sin(pitch), cos(pitch), cos(yaw) * sin(pitch)},
                                 {sin(yaw) * cos(pitch), sin(pitch), -cos(yaw) * cos(pitch)}};
    memcpy(axes, turned, sizeof turned);
}

static void move(double point_m[3], const double direction[3], double distance_m)
{
    for (int axis = 0; axis < 3; axis++)
        point_m[axis] = clamp(point_m[axis] + distance_m * direction[axis], -WOLD_MAX_POSITION_M,
                              WOLD_MAX_POSITION_M);
}

static void find_eye(const camera *c, double eye_m[3])
{
    double axes[3][3];
    camera_axes(c, axes);
    memcpy(eye_m, c->pivot_m, sizeof c->pivot_m);
    move(eye_m, axes[2], -c->distance_m);
}

void camera_put_eye(camera *c, const double eye_m[3])
{
    double axes[3][3];
    camera_axes(c, axes);
    memcpy(c->pivot_m, eye_m, sizeof c->pivot_m);
    move(c->pivot_m, axes[2], c->distance_m);
}

/* Without a terrain a model may be seen from below, unless what is followed stands on the floor. */
static void keep_above(const camera *c, const land *ground, double point_m[3], double clearance_m)
{
    double y_m;
    if ((ground->terrain || camera_follows(c)) && land_height(ground, point_m[0], point_m[2], &y_m))
        point_m[1] = fmax(point_m[1], y_m + clearance_m);
}

/* A model's camera gives only a direction, so its pivot is put on the ground or amid the scene. */
static double depth_of_scene(const double eye_m[3], const double ahead[3], const land *ground)
{
    double depth_m = 0;
    if (ground->terrain)
        return wold_heightfield_ray(ground->terrain, eye_m, ahead, INFINITY, &depth_m, NULL)
                   ? depth_m
                   : 0;
    for (int axis = 0; axis < 3; axis++)
        depth_m += (ground->center_m[axis] - eye_m[axis]) * ahead[axis];
    return depth_m;
}

void camera_take_over(camera *c, const wold_camera_desc *view, const land *ground)
{
    double ahead[3];
    for (int axis = 0; axis < 3; axis++)
        ahead[axis] = view->look_at_m[axis] - view->position_m[axis];
    const double level_m = hypot(ahead[0], ahead[2]);
    c->lens = *view;
    /* What is steered turns about the picture's middle, and can be written down with a fov_y. */
    c->lens.shift[0] = c->lens.shift[1] = 0;
    c->lens.pixel_aspect = 1;
    c->speed_factor = c->speed_factor > 0 ? c->speed_factor : 1;
    c->distance_m = hypot(level_m, ahead[1]);
    c->pitch_deg = clamp(atan2(ahead[1], level_m) / RADIANS_PER_DEGREE, -CAMERA_MAX_PITCH_DEG,
                         CAMERA_MAX_PITCH_DEG);
    /* Straight down or up, the picture's top gives the heading. */
    const double top = ahead[1] < 0 ? 1 : -1;
    if (level_m > 1e-6 * c->distance_m)
        c->yaw_deg = atan2(ahead[0], -ahead[2]) / RADIANS_PER_DEGREE;
    else if (view->up[0] != 0 || view->up[2] != 0)
        c->yaw_deg = atan2(top * view->up[0], -top * view->up[2]) / RADIANS_PER_DEGREE;
    else
        c->yaw_deg = top > 0 ? 0 : 180;
    const double depth_m =
        fabs(c->distance_m - 1) < 1e-4 ? depth_of_scene(view->position_m, ahead, ground) : 0;
    c->distance_m = depth_m > 0 ? depth_m : c->distance_m;
    camera_put_eye(c, view->position_m);
}

void camera_set_mode(camera *c, camera_mode mode, double follow_m, const land *ground)
{
    const wold_camera_desc view = camera_view(c, ground);
    camera_take_over(c, &view, ground);
    if (c->mode == CAMERA_FLY && mode == CAMERA_ORBIT) {
        double axes[3][3];
        camera_axes(c, axes);
        const double depth_m = depth_of_scene(view.position_m, axes[2], ground);
        c->distance_m = depth_m > 0 ? depth_m : c->distance_m;
        camera_put_eye(c, view.position_m);
    }
    c->mode = mode;
    const wold_camera_desc usual = wold_camera_defaults();
    if (camera_follows(c) || (mode == CAMERA_FLY && c->lens.projection == WOLD_ORTHOGRAPHIC))
        c->lens = usual;
    if (camera_follows(c)) {
        c->lens.fov_y_deg = FOLLOW_FOV_DEG;
        c->distance_m = follow_m;
        c->pitch_deg = -12;
    }
}

/* A small scene is crossed in a few seconds. Over a large one, speed grows with height. */
static double flight_m_per_s(const land *ground, const double eye_m[3])
{
    double under_m = ground->floor_m;
    land_height(ground, eye_m[0], eye_m[2], &under_m);
    return fmax(fmin(ground->radius_m / 2, LOW_FLIGHT_M_PER_S),
                0.7 * fmin(fabs(eye_m[1] - under_m), ground->radius_m));
}

static void pan(const camera *c, const intent *wish, double point_m[3])
{
    double axes[3][3];
    camera_axes(c, axes);
    const double height_m =
        c->lens.projection == WOLD_ORTHOGRAPHIC
            ? c->lens.height_m
            : 2 * c->distance_m * tan(c->lens.fov_y_deg * RADIANS_PER_DEGREE / 2);
    move(point_m, axes[0], -wish->pan[0] * height_m);
    move(point_m, axes[1], wish->pan[1] * height_m);
}

static void turn(camera *c, const intent *wish)
{
    c->yaw_deg = fmod(c->yaw_deg + wish->turn_deg[0], 360);
    c->pitch_deg =
        clamp(c->pitch_deg + wish->turn_deg[1], -CAMERA_MAX_PITCH_DEG, CAMERA_MAX_PITCH_DEG);
}

static void fly(camera *c, const intent *wish, const land *ground, double elapsed_s)
{
    double eye_m[3], axes[3][3];
    find_eye(c, eye_m);
    turn(c, wish);
    camera_axes(c, axes);
    c->speed_factor = clamp(c->speed_factor * pow(ZOOM_PER_NOTCH, wish->zoom), 0.01, 100);
    const double step_m = flight_m_per_s(ground, eye_m) * c->speed_factor * elapsed_s;
    move(eye_m, axes[0], wish->move[0] * step_m);
    move(eye_m, (const double[]){0, 1, 0}, wish->move[1] * step_m);
    move(eye_m, axes[2], wish->move[2] * step_m);
    pan(c, wish, eye_m);
    keep_above(c, ground, eye_m, CAMERA_CLEARANCE_M);
    camera_put_eye(c, eye_m);
}

static void zoom(camera *c, const intent *wish, double nearest_m, double farthest_m)
{
    if (wish->zoom == 0)
        return;
    const double distance_m =
        clamp(c->distance_m * pow(ZOOM_PER_NOTCH, -wish->zoom), fmin(nearest_m, c->distance_m),
              fmax(farthest_m, c->distance_m));
    if (c->lens.projection == WOLD_ORTHOGRAPHIC)
        c->lens.height_m = (float)clamp(c->lens.height_m * pow(ZOOM_PER_NOTCH, -wish->zoom),
                                        nearest_m, farthest_m);
    else
        c->distance_m = distance_m;
}

static void orbit(camera *c, const intent *wish, const land *ground, double elapsed_s)
{
    double axes[3][3];
    turn(c, wish);
    camera_axes(c, axes);
    zoom(c, wish, fmin(ground->radius_m / 1000, 0.1), fmin(100 * ground->radius_m, MAX_REACH_M));
    const double step_m = 0.5 * c->distance_m * elapsed_s;
    move(c->pivot_m, axes[0], wish->move[0] * step_m);
    move(c->pivot_m, (const double[]){0, 1, 0}, wish->move[1] * step_m);
    move(c->pivot_m, (const double[]){axes[0][2], 0, -axes[0][0]}, wish->move[2] * step_m);
    pan(c, wish, c->pivot_m);
    if (wish->move[0] != 0 || wish->move[1] != 0 || wish->move[2] != 0)
        keep_above(c, ground, c->pivot_m, 0);
}

void camera_steer(camera *c, const intent *wish, const land *ground, double elapsed_s)
{
    elapsed_s *= wish->hurries ? HURRY : 1;
    if (c->mode == CAMERA_FLY) {
        fly(c, wish, ground, elapsed_s);
    } else if (c->mode == CAMERA_ORBIT) {
        orbit(c, wish, ground, elapsed_s);
    } else {
        turn(c, wish);
        c->pitch_deg = fmin(c->pitch_deg, 40);
        zoom(c, wish, 1.5, 60);
    }
}

wold_camera_desc camera_view(const camera *c, const land *ground)
{
    wold_camera_desc view = c->lens;
    view.up[0] = view.up[2] = 0;
    view.up[1] = 1;
    memcpy(view.look_at_m, c->pivot_m, sizeof c->pivot_m);
    find_eye(c, view.position_m);
    keep_above(c, ground, view.position_m, CAMERA_CLEARANCE_M);
    /* One that frames a whole country would cut away the ground on the way down. */
    if (view.projection == WOLD_PERSPECTIVE)
        view.near_m = (float)fmin(view.near_m, fmin(c->distance_m / 20, CAMERA_CLEARANCE_M / 4));
    return view;
}

bool camera_is_moved_by(const intent *wish)
{
    bool is_moved = wish->zoom != 0 || wish->move[2] != 0;
    for (int axis = 0; axis < 2; axis++)
        is_moved |= wish->move[axis] != 0 || wish->turn_deg[axis] != 0 || wish->pan[axis] != 0;
    return is_moved;
}
