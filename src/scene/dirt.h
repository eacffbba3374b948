/* A scene's record of the dirt on its instances. */
#ifndef WOLD_SCENE_DIRT_H
#define WOLD_SCENE_DIRT_H

#include <wold/scene.h>

typedef struct scene_dirt scene_dirt;

wold_result dirt_upload(wold_scene *scene);
void dirt_free(wold_scene *scene);

#endif
