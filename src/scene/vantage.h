/* Where the detail of ground and plants is measured from. For a perspective camera that is the eye;
 * an orthographic one stands in as a perspective one above the ground that it looks at. */
#ifndef WOLD_SCENE_VANTAGE_H
#define WOLD_SCENE_VANTAGE_H

#include "scene/scene.h"

typedef struct vantage {
    dvec3 eye_m;
    double lift_m;   /* above all ground that it may see */
    double focal_px; /* a thing's size in pixels is this times its size over its distance */
} vantage;

/* For a scene with a terrain. */
vantage vantage_of(const wold_scene *scene, const wold_camera_desc *camera, uvec2 size_px);

#endif
