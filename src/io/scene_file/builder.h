/* What the files that build a scene on a device share. */
#ifndef WOLD_IO_SCENE_FILE_BUILDER_H
#define WOLD_IO_SCENE_FILE_BUILDER_H

#include "io/scene_file/playback.h"

/* All that is made here is made when it is first used, and released at the end: the scene keeps
 * alive what it shows. */
typedef struct builder {
    const wold_scene_file *file;
    wold_renderer *renderer;
    wold_scene *scene;
    wold_mesh shapes[OBJECT_MODEL];
    wold_playback *playback;
    wold_material *materials;
    wold_texture *textures;
    uint32_t texture_count;
    json_t *texture_index;
} builder;

/* The layers' two each, the tint and the photo. */
#define MAX_TERRAIN_TEXTURES (2 * WOLD_MAX_GROUND_LAYERS + 2)

wold_result builder_make_texture(builder *build, const wold_texture_desc *desc,
                                 wold_texture *texture);

/* None, if the object names none. */
wold_result builder_get_material(builder *build, const scene_object *object,
                                 wold_material *material);
wold_result builder_get_shape(builder *build, const scene_object *object, wold_mesh *mesh);
wold_result builder_get_prefab(builder *build, const scene_object *object, wold_prefab **prefab);

/* With its grass, plants and wind. */
wold_result builder_add_terrain(builder *build);

#endif
