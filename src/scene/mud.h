/* A scene's record of the deformed ground. */
#ifndef WOLD_SCENE_MUD_H
#define WOLD_SCENE_MUD_H

#include <wold/scene.h>

typedef struct scene_mud scene_mud;

wold_result mud_upload(wold_scene *scene);
void mud_free(wold_scene *scene);

#endif
