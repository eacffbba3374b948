/* What the files that build a scene on a device share. */
#ifndef WOLD_IO_SCENE_FILE_BUILDER_H
#define WOLD_IO_SCENE_FILE_BUILDER_H

#include "io/scene_file/playback.h"

#define IS_NONE(handle) ((handle).index == 0 && (handle).generation == 0)

/* How much of a build is done after its objects. */
#define OBJECTS_SHARE 0.5

/* All that is made here is made when it is first used, and released at the end: the scene keeps
 * alive what it shows. */
typedef struct builder {
    const wold_scene_file *file;
    wold_renderer *renderer;
    wold_progress progress;
    double share; /* of the work, as far as it has come */
    /* Of the file that the scene shows so far; null for a new scene. What is taken from it is
     * cleared there. */
    wold_playback *before;
    wold_scene *scene;
    wold_mesh shapes[OBJECT_MODEL];
    wold_playback *playback;
    uint32_t earlier_scatters[WOLD_MAX_SCATTERS]; /* which of `before` each kept one was */
    wold_material *materials;
    wold_texture *textures;
    uint32_t texture_count;
    json_t *texture_index;
} builder;

wold_result builder_make_texture(builder *build, const wold_texture_desc *desc,
                                 wold_texture *texture);

/* None, if the object names none. */
wold_result builder_get_material(builder *build, const scene_object *object,
                                 wold_material *material);
wold_result builder_get_shape(builder *build, const scene_object *object, wold_mesh *mesh);
wold_result builder_get_prefab(builder *build, const scene_object *object, wold_prefab **prefab);

/* `sum`, with all that goes into the object's material. */
digest digest_material(digest sum, const wold_scene_file *file, const scene_object *object);

/* Each of these adds its part to a new scene, or changes it from what it was `before`. */
wold_result builder_set_objects(builder *build);
wold_result builder_set_terrain(builder *build); /* with its plants */
wold_result builder_set_lights(builder *build);
wold_result builder_set_environment(builder *build);
wold_result builder_set_fog(builder *build);
wold_result builder_set_particles(builder *build);
wold_result builder_set_decals(builder *build);
wold_result builder_set_probes(builder *build);
wold_result builder_set_water(builder *build);
wold_result builder_set_mud(builder *build);   /* with the water. After objects and the terrain */
wold_result builder_set_grass(builder *build); /* and the wind */

/* Whether an object of the scene so far stays as this one. */
bool builder_keeps_object(const builder *build, uint32_t index);

/* Before the ground changes: takes over the scatters that look the same, and destroys the rest. */
wold_result builder_keep_scatters(builder *build);

/* After it has: makes the others, and changes the rules of those that were kept. */
wold_result builder_set_scatters(builder *build);

/* Of all that says where plants stand, and how large they are. */
digest digest_plants(const wold_scene_file *file);

/* Of all that wold_terrain_desc holds. */
digest digest_ground(const wold_scene_file *file);

#endif
