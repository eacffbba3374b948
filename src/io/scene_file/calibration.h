/* Cameras as OpenCV gives them: `fx`, `fy`, `cx`, `cy`, `image_size` and `camera_to_world`. */
#ifndef WOLD_IO_SCENE_FILE_CALIBRATION_H
#define WOLD_IO_SCENE_FILE_CALIBRATION_H

#include "io/scene_file/contents.h"

/* In each camera that the file states: turns the pose into `position`, `look_at` and `up`, and
 * leaves either `fov_y` or the focal lengths. */
wold_result scene_read_calibrations(wold_scene_file *file);

void lay_lens_over(camera_settings *camera, const camera_settings *changes);

/* Refuses a lens that no picture can have. */
wold_result check_stated_lens(const scene_key *key, const camera_settings *camera);

/* After lay_lens_over(): does that, and gives the focal lengths their `fov_y`. */
wold_result scene_settle_lens(const wold_scene_file *file, const scene_key *key,
                              scene_camera *camera);

/* Refuses intrinsics that a picture cannot have. Only with `warns`, it reports unlikely ones. */
wold_result scene_check_lens(const wold_scene_file *file, const scene_camera *camera,
                             picture_shape picture, bool warns);

/* Changes the lens of `camera`, which has the `fov_y` of `stated`. What scene_check_lens() would
 * refuse is brought into range. */
void calibrate_camera(const camera_settings *stated, picture_shape picture,
                      wold_camera_desc *camera);

wold_result picture_of_view(const wold_scene_file *file, const wold_view *view, float aspect,
                            picture_shape *picture);

#endif
