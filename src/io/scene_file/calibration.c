#include "io/scene_file/calibration.h"

#define POSE_TOLERANCE 2e-3 /* lets a matrix have three decimals */
#define NARROWEST_FOV_DEG 0.001
#define WIDEST_FOV_DEG 179.9
#define MOST_PIXEL_ASPECT 4.0

static vector column_of(const double *rows, size_t column)
{
    return (vector){{rows[column], rows[4 + column], rows[8 + column]}};
}

static wold_result check_pose(const scene_key *key, const camera_settings *camera)
{
    const double *rows = camera->camera_to_world.values;
    if (rows[12] != 0 || rows[13] != 0 || rows[14] != 0 || fabs(rows[15] - 1) > POSE_TOLERANCE)
        return KEY_BAD_VALUE(key, "must end with the row [0, 0, 0, 1]; is it transposed?");
    for (size_t i = 0; i < 9; i++)
        if (fabs(vector_dot(column_of(rows, i / 3), column_of(rows, i % 3)) -
                 (i / 3 == i % 3 ? 1 : 0)) > POSE_TOLERANCE)
            return KEY_BAD_VALUE(key, "must only turn and move: its first three columns must be 1 "
                                      "long, and at right angles");
    if (vector_dot(vector_cross(column_of(rows, 0), column_of(rows, 1)), column_of(rows, 2)) < 0)
        return KEY_BAD_VALUE(key, "mirrors; its columns must be right, down and ahead, in a world "
                                  "with +X east, +Y up and -Z north");
    const char *rival = camera->path.keys.given  ? "path"
                        : camera->watch.given    ? "watch"
                        : camera->on_ground == 1 ? "on_ground"
                                                 : NULL;
    return rival ? KEY_BAD_VALUE(key, "is a whole pose, so it cannot go with %s", rival) : WOLD_OK;
}

/* What is stated beside it still counts. */
static void take_pose(camera_settings *camera)
{
    const double *rows = camera->camera_to_world.values;
    for (size_t i = 0; i < 3; i++) {
        camera->position[i] = given_or(camera->position[i], rows[4 * i + 3]);
        camera->look_at[i] = given_or(camera->look_at[i], camera->position[i] + rows[4 * i + 2]);
        camera->up[i] = given_or(camera->up[i], -rows[4 * i + 1]);
    }
    camera->on_ground = 0;
}

/* An override wins over the file. Otherwise the focal lengths do. */
static void choose_lens(const scene_key *key, camera_settings *camera)
{
    const scene_key fov_y = key_member(key, "fov_y");
    const scene_key focal = key_member(key, is_given(camera->fx) ? "fx" : "fy");
    if (key_is_overridden(&fov_y) == key_is_overridden(&focal))
        KEY_IGNORED(&fov_y, "has no effect on a camera that has %s", focal.name);
    if (key_is_overridden(&fov_y) && !key_is_overridden(&focal))
        camera->fx = camera->fy = (double)NAN;
    else
        camera->fov_y = (double)NAN;
}

static wold_result read_calibration(scene_key key, camera_settings *camera)
{
    if (has_focal_length(camera) && is_given(camera->fov_y))
        choose_lens(&key, camera);
    const scene_key size = key_member(&key, "image_size"),
                    pose = key_member(&key, "camera_to_world");
    if (fmod(camera->image_size[0], 1) > 0 || fmod(camera->image_size[1], 1) > 0)
        return KEY_BAD_VALUE(&size, "must be whole numbers of pixels");
    if (!camera->camera_to_world.given)
        return WOLD_OK;
    IO_TRY(check_pose(&pose, camera));
    take_pose(camera);
    return WOLD_OK;
}

wold_result scene_read_calibrations(wold_scene_file *file)
{
    scene_settings *settings = &file->settings;
    const scene_key root = key_root(&file->source);
    const scene_key list = key_member(&root, "cameras"), debug = key_member(&root, "debug");
    for (uint32_t i = 0; i < settings->cameras.count; i++)
        IO_TRY(read_calibration(key_member(&list, settings->cameras.names[i]),
                                (camera_settings *)settings->cameras.values + i));
    IO_TRY(read_calibration(key_member(&debug, "culling_camera"), &settings->debug.culling_camera));
    return read_calibration(key_member(&root, "camera"), &settings->camera);
}

void lay_lens_over(camera_settings *camera, const camera_settings *changes)
{
    const bool has_new_fov = is_given(changes->fov_y);
    camera->fov_y = given_or(changes->fov_y, camera->fov_y);
    camera->fx = has_new_fov ? (double)NAN : given_or(changes->fx, camera->fx);
    camera->fy = has_new_fov ? (double)NAN : given_or(changes->fy, camera->fy);
    camera->cx = given_or(changes->cx, camera->cx);
    camera->cy = given_or(changes->cy, camera->cy);
    for (size_t i = 0; i < 2; i++)
        camera->image_size[i] = given_or(changes->image_size[i], camera->image_size[i]);
}

/* The name of the first that it has; null for none. */
static const char *first_intrinsic(const camera_settings *camera)
{
    static const char *const names[] = {"fx", "fy", "cx", "cy"};
    const double values[] = {camera->fx, camera->fy, camera->cx, camera->cy};
    for (size_t i = 0; i < 4; i++)
        if (is_given(values[i]))
            return names[i];
    return NULL;
}

/* Of the picture that the intrinsics count their pixels in: 0 is its width, and 1 its height. */
static double side_px(const camera_settings *camera, picture_shape picture, size_t axis)
{
    const double columns = fmin(fmax(round(picture.aspect * picture.rows), 1), UINT32_MAX);
    return given_or(camera->image_size[axis], axis == 0 ? columns : picture.rows);
}

/* Nothing is brought into range. Without focal lengths, only its `shift` means anything. */
static wold_camera_desc lens_of(const camera_settings *camera, picture_shape picture)
{
    const double width = side_px(camera, picture, 0), height = side_px(camera, picture, 1);
    const double fx = given_or(camera->fx, given_or(camera->fy, height));
    const wold_intrinsics intrinsics = {fx, given_or(camera->fy, fx),
                                        given_or(camera->cx, (width - 1) / 2),
                                        given_or(camera->cy, (height - 1) / 2)};
    wold_camera_desc lens = wold_camera_defaults();
    wold_camera_use_intrinsics(&lens, intrinsics, (uint32_t)width, (uint32_t)height);
    /* A picture of another shape sees more, or less, on both sides alike. */
    const double widening = picture.aspect * height / width;
    if (is_given(camera->image_size[0]))
        lens.shift[0] = (float)(lens.shift[0] / widening);
    return lens;
}

static wold_result check_lens(const scene_key *key, const camera_settings *camera,
                              picture_shape picture, bool warns)
{
    const wold_camera_desc lens = lens_of(camera, picture);
    const scene_key focal = key_member(key, is_given(camera->fy) ? "fy" : "fx");
    if (lens.fov_y_deg < NARROWEST_FOV_DEG || lens.fov_y_deg > WIDEST_FOV_DEG)
        return KEY_BAD_VALUE(&focal,
                             "is in pixels, and would make a picture %g high span %.4g "
                             "degrees; that must be from %g to %g",
                             side_px(camera, picture, 1), (double)lens.fov_y_deg, NARROWEST_FOV_DEG,
                             WIDEST_FOV_DEG);
    const char *advice =
        is_given(camera->image_size[0]) ? "" : "; image_size says which picture it was measured in";
    for (size_t axis = 0; axis < 2; axis++) {
        const scene_key center = key_member(key, axis == 0 ? "cx" : "cy");
        const double at_px = axis == 0 ? camera->cx : camera->cy;
        const double side = side_px(camera, picture, axis);
        const char *way = axis == 0 ? "wide" : "high";
        if (fabsf(lens.shift[axis]) > 1)
            return KEY_BAD_VALUE(&center, "%g is too far outside the picture%s", at_px, advice);
        if (warns && *advice && (at_px < -0.5 || at_px > side - 0.5))
            key_report(&center, WOLD_SEVERITY_WARNING, WOLD_DIAGNOSTIC_BAD_VALUE,
                       "%g is outside the picture, which is %g %s%s", at_px, side, way, advice);
    }
    return WOLD_OK;
}

static float fov_in_range_deg(const wold_camera_desc *lens)
{
    return (float)fmin(fmax(lens->fov_y_deg, NARROWEST_FOV_DEG), WIDEST_FOV_DEG);
}

/* The picture that it was measured in, if it says. */
static picture_shape own_picture(const camera_settings *camera)
{
    return (picture_shape){given_or(camera->image_size[0] / camera->image_size[1], USUAL_ASPECT),
                           USUAL_ROWS};
}

static bool path_zooms(const path_settings *path)
{
    const path_key_settings *keys = path->keys.values;
    for (uint32_t i = 0; i < path->keys.count; i++)
        if (is_given(keys[i].fov_y))
            return true;
    return false;
}

wold_result check_stated_lens(const scene_key *key, const camera_settings *camera)
{
    const scene_key fy = key_member(key, "fy"), route = key_member(key, "path");
    if (camera->projection == WOLD_ORTHOGRAPHIC || !first_intrinsic(camera))
        return WOLD_OK;
    if (camera->fy > MOST_PIXEL_ASPECT * camera->fx || camera->fx > MOST_PIXEL_ASPECT * camera->fy)
        return KEY_BAD_VALUE(&fy, "must be within a factor of %g of fx, which is %g",
                             MOST_PIXEL_ASPECT, camera->fx);
    if (is_given(camera->image_size[0]))
        return check_lens(key, camera, own_picture(camera), false);
    if (has_focal_length(camera) && path_zooms(&camera->path))
        return KEY_BAD_VALUE(&route, "has a fov_y, so the camera's fx and fy need an image_size");
    return WOLD_OK;
}

static wold_result settle_lens(const scene_key *key, camera_settings *camera)
{
    const scene_key first = key_member(key, first_intrinsic(camera));
    if (!first.name)
        return WOLD_OK;
    if (camera->projection == WOLD_ORTHOGRAPHIC) {
        KEY_IGNORED(&first,
                    "has no effect on a camera that is orthographic, whose size is its height");
        camera->fx = camera->fy = camera->cx = camera->cy = (double)NAN;
        return WOLD_OK;
    }
    IO_TRY(check_stated_lens(key, camera));
    const wold_camera_desc lens = lens_of(camera, own_picture(camera));
    if (has_focal_length(camera))
        camera->fov_y = fov_in_range_deg(&lens);
    return WOLD_OK;
}

/* Whether its intrinsics are all stated in `cameras`, so that a message must point there. */
static bool has_named_lens(const wold_scene_file *file, const scene_camera *camera)
{
    return camera->index < file->settings.cameras.count && !first_intrinsic(&camera->stated);
}

wold_result scene_settle_lens(const wold_scene_file *file, const scene_key *key,
                              scene_camera *camera)
{
    const scene_key root = key_root(&file->source), list = key_member(&root, "cameras");
    const scene_key owner =
        has_named_lens(file, camera) ? key_member(&list, file->camera_names[camera->index]) : *key;
    return settle_lens(&owner, &camera->start);
}

wold_result scene_check_lens(const wold_scene_file *file, const scene_camera *camera,
                             picture_shape picture, bool warns)
{
    const scene_key root = key_root(&file->source), list = key_member(&root, "cameras");
    const scene_key key = has_named_lens(file, camera)
                              ? key_member(&list, file->camera_names[camera->index])
                              : key_member(&root, "camera");
    return first_intrinsic(&camera->start) ? check_lens(&key, &camera->start, picture, warns)
                                           : WOLD_OK;
}

void calibrate_camera(const camera_settings *stated, picture_shape picture,
                      wold_camera_desc *camera)
{
    if (!first_intrinsic(stated))
        return;
    const wold_camera_desc lens = lens_of(stated, picture);
    /* With an `image_size` it is known already, and a path may have changed it. */
    if (has_focal_length(stated) && !is_given(stated->image_size[0]))
        camera->fov_y_deg = fov_in_range_deg(&lens);
    camera->pixel_aspect = lens.pixel_aspect;
    for (size_t i = 0; i < 2; i++)
        camera->shift[i] = fminf(fmaxf(lens.shift[i], -1), 1);
}

wold_result picture_of_view(const wold_scene_file *file, const wold_view *view, float aspect,
                            picture_shape *picture)
{
    if (!view)
        return IO_FAIL(&file->source.to, WOLD_DIAGNOSTIC_BAD_ARGUMENT, "the view is null");
    wold_calibration calibration = wold_calibration_defaults();
    IO_TRY(wold_view_calibration(view, &calibration));
    *picture = (picture_shape){aspect, calibration.height};
    return WOLD_OK;
}
