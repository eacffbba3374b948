/* What the scene itself does to instances. */
#ifndef WOLD_SCENE_INSTANCE_H
#define WOLD_SCENE_INSTANCE_H

#include <wold/scene.h>

/* As wold_instance_move, for what has been checked. */
void instance_move(wold_scene *scene, uint32_t index, const wold_transform *transform);

#endif
