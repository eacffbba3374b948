#include "scene/scene.h"

#include <stdlib.h>

wold_result mud_upload(wold_scene *scene)
{
    return scene->mud ? WOLD_ERROR_UNSUPPORTED : WOLD_OK;
}

void mud_free(wold_scene *scene)
{
    free(scene->mud);
}
