#include "navigator.h"

#include <math.h>

#define NEAREST_M 0.2
#define FARTHEST_RADII 100

/* The ball that is framed fills so much of the picture's height, which leaves it clear of panels.
 */
#define FRAMED_SHARE 0.6
#define SMALLEST_FRAMED_M 1.0
#define FRAMING_PITCH_DEG (-15.0)

wold_camera_desc navigator_view(const navigator *n)
{
    /* Without a terrain, since ground that is raised must not lift it. */
    return camera_view(&n->camera, &(land){0});
}

void navigator_look_through(navigator *n, desk *d, const wold_camera_desc *view, const land *ground)
{
    n->camera.mode = CAMERA_ORBIT;
    camera_take_over(&n->camera, view, ground);
    if (view->projection != WOLD_PERSPECTIVE)
        n->camera.lens = wold_camera_defaults();
    n->has_framed = d->follows_camera = false;
    d->sight.camera = navigator_view(n);
}

static void take_over(navigator *n, desk *d, const land *ground)
{
    if (d->follows_camera)
        navigator_look_through(n, d, &d->sight.camera, ground);
}

/* To the ground or the object that is seen there. Against the sky, it is the pivot's distance. */
static double distance_seen_m(const navigator *n, const desk *d, const ray *aim)
{
    const wold_scene_file *file = document_file(d->doc);
    const wold_heightfield *terrain = wold_scene_file_heightfield(file);
    double nearest_m = INFINITY, distance_m = 0;
    uint32_t index;
    if (terrain &&
        wold_heightfield_ray(terrain, aim->start_m, aim->direction, INFINITY, &distance_m, NULL))
        nearest_m = distance_m;
    if (wold_scene_file_pick(file, d->clock_s, aim->start_m, aim->direction, &index, &distance_m))
        nearest_m = fmin(nearest_m, distance_m);
    return isfinite(nearest_m) ? fmax(nearest_m, NEAREST_M) : n->camera.distance_m;
}

static void place(navigator *n, desk *d, const double eye_m[3], double distance_m)
{
    n->camera.distance_m = distance_m;
    camera_put_eye(&n->camera, eye_m);
    d->sight.camera = navigator_view(n);
}

static double share_ahead(const navigator *n, const ray *aim)
{
    double axes[3][3], share = 0;
    camera_axes(&n->camera, axes);
    for (int axis = 0; axis < 3; axis++)
        share += axes[2][axis] * aim->direction[axis];
    return share;
}

void navigator_begin_drag(navigator *n, desk *d, gesture kind, const land *ground)
{
    take_over(n, d, ground);
    n->has_framed &= kind == GESTURE_ORBIT;
    if (kind == GESTURE_LOOK || n->has_framed)
        return;
    const float middle_px[2] = {d->sight.size_px[0] / 2, d->sight.size_px[1] / 2};
    const ray aim = sight_ray(&d->sight, kind == GESTURE_PAN ? d->pointer_px : middle_px);
    const wold_camera_desc view = d->sight.camera;
    place(n, d, view.position_m, distance_seen_m(n, d, &aim) * share_ahead(n, &aim));
}

/* An orbit may swing the eye into a hill, from where it is lifted out. */
static void lift_clear(navigator *n, desk *d, const land *ground)
{
    const wold_camera_desc view = camera_view(&n->camera, ground);
    camera_take_over(&n->camera, &view, &(land){0});
    d->sight.camera = navigator_view(n);
}

static void steer(navigator *n, desk *d, camera_mode mode, const intent *wish, const land *ground,
                  double elapsed_s)
{
    take_over(n, d, ground);
    n->camera.mode = mode;
    camera_steer(&n->camera, wish, ground, elapsed_s);
    lift_clear(n, d, ground);
}

void navigator_drag(navigator *n, desk *d, gesture kind, const float moved_px[2],
                    const land *ground)
{
    const float right = moved_px[0] / d->sight.size_px[1], down = moved_px[1] / d->sight.size_px[1];
    const intent wish =
        kind == GESTURE_PAN
            ? (intent){.pan = {right, down}}
            : (intent){.turn_deg = {right * DRAG_DEG_PER_HEIGHT, -down * DRAG_DEG_PER_HEIGHT}};
    steer(n, d, kind == GESTURE_ORBIT ? CAMERA_ORBIT : CAMERA_FLY, &wish, ground, 0);
}

void navigator_zoom(navigator *n, desk *d, float notches, const land *ground)
{
    take_over(n, d, ground);
    const ray aim = sight_ray(&d->sight, d->pointer_px);
    const double from_m = distance_seen_m(n, d, &aim);
    const double to_m = fmin(fmax(from_m * pow(ZOOM_PER_NOTCH, -notches), NEAREST_M),
                             fmax(from_m, FARTHEST_RADII * ground->radius_m));
    double eye_m[3];
    for (int axis = 0; axis < 3; axis++)
        eye_m[axis] = d->sight.camera.position_m[axis] + (from_m - to_m) * aim.direction[axis];
    n->has_framed = false;
    place(n, d, eye_m, to_m);
    steer(n, d, CAMERA_FLY, &(intent){0}, ground, 0);
}

void navigator_fly(navigator *n, desk *d, const intent *wish, const land *ground, double elapsed_s)
{
    n->has_framed = false;
    steer(n, d, CAMERA_FLY, wish, ground, elapsed_s);
}

void navigator_frame(navigator *n, desk *d, const land *ground)
{
    take_over(n, d, ground);
    camera *c = &n->camera;
    double radius_m;
    if (!desk_selection_bounds(d, c->pivot_m, &radius_m)) {
        memcpy(c->pivot_m, ground->center_m, sizeof c->pivot_m);
        radius_m = FRAMED_SHARE * ground->radius_m;
    }
    const double half_fov_rad = c->lens.fov_y_deg * RADIANS_PER_DEGREE / 2;
    c->distance_m = fmax(radius_m, SMALLEST_FRAMED_M) / sin(FRAMED_SHARE * half_fov_rad);
    c->pitch_deg = fmin(c->pitch_deg, FRAMING_PITCH_DEG);
    c->mode = CAMERA_ORBIT;
    n->has_framed = true;
    lift_clear(n, d, ground);
}
