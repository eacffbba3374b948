/* A scene's record of the dirt on its instances, and of its stains. */
#ifndef WOLD_SCENE_DIRT_H
#define WOLD_SCENE_DIRT_H

#include <wold/scene.h>

typedef struct scene_dirt scene_dirt;

/* Also ages the scene's stains. */
wold_result dirt_upload(wold_scene *scene);
void dirt_free(wold_scene *scene);

/* Frees the instance's dirt, if it has any. */
void dirt_forget(wold_scene *scene, uint32_t instance);

#endif
