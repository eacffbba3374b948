/* One of the demo's rigs on the device, straight from memory: a skinned mesh for each of its
 * surfaces. */
#ifndef WOLD_VIEWER_FIGURE_PARTS_H
#define WOLD_VIEWER_FIGURE_PARTS_H

#include <wold/scene.h>

#include "demo/kit/rig.h"

/* Zero is none. Its meshes and materials go with the renderer. */
typedef struct figure_parts {
    wold_mesh meshes[SURFACE_COUNT];
    wold_material materials[SURFACE_COUNT];
    wold_instance instances[SURFACE_COUNT];
    int count;
    bool is_placed;
} figure_parts;

wold_result figure_parts_upload(figure_parts *parts, const rig *r, wold_renderer *renderer);

/* Adds it to the scene, unless it `is_placed`. The pose is measured from `origin_m`. */
wold_result figure_parts_show(figure_parts *parts, const rig *r, const frame *pose,
                              const double origin_m[3], wold_scene *scene);

void figure_parts_remove(figure_parts *parts, wold_scene *scene);

#endif
