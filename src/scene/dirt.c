#include "scene/scene.h"

#include <stdlib.h>

wold_result dirt_upload(wold_scene *scene)
{
    return scene->dirt ? WOLD_ERROR_UNSUPPORTED : WOLD_OK;
}

void dirt_free(wold_scene *scene)
{
    free(scene->dirt);
}
