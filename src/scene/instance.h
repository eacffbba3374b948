/* What the scene itself does to instances. */
#ifndef WOLD_SCENE_INSTANCE_H
#define WOLD_SCENE_INSTANCE_H

#include <wold/scene.h>

/* As wold_instance_move, for what has been checked. */
void instance_move(wold_scene *scene, uint32_t index, const wold_transform *transform);

/* Gives one that has just been added the motion that it would have had, coming from `before`. */
void instance_add_motion(wold_scene *scene, uint32_t index, const wold_transform *before);

/* Orders the draw lists by what is in the scene, and not by what has been. */
wold_result instances_sort(wold_scene *scene);

#endif
