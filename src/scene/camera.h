/* A camera's geometry, apart from any scene. */
#ifndef WOLD_SCENE_CAMERA_H
#define WOLD_SCENE_CAMERA_H

#include "base/maths.h"

#include <wold/view.h>

typedef struct camera_axes {
    dvec3 right, up, forward;
} camera_axes;

camera_axes camera_axes_of(const wold_camera_desc *camera);

/* The picture, right and down from the view axis: in tangents of angles, or in metres if the camera
 * is orthographic. */
typedef struct camera_window {
    double middle[2];
    double half_extent[2];
} camera_window;

/* `aspect` is the picture's width over its height, in pixels. */
camera_window camera_window_of(const wold_camera_desc *camera, double aspect);

/* Fills all but the size of the struct and the curvature. */
void camera_calibrate(const wold_camera_desc *camera, uint32_t width, uint32_t height,
                      wold_calibration *calibration);

#endif
