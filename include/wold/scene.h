/* Scenes, and the instances that place meshes in them. */
#ifndef WOLD_SCENE_H
#define WOLD_SCENE_H

#include <wold/material.h>
#include <wold/mesh.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_scene wold_scene;

/* A new scene is empty and black. */
WOLD_API wold_result wold_scene_create(wold_renderer *renderer, wold_scene **scene);

/* Also destroys the scene's instances, lights, fog and views. Accepts null. */
WOLD_API void wold_scene_destroy(wold_scene *scene);

WOLD_API wold_renderer *wold_scene_renderer(const wold_scene *scene);

typedef struct wold_instance {
    uint32_t index, generation;
} wold_instance;

#define WOLD_MAX_INSTANCES 16000000
#define WOLD_MAX_ID 2147483647

typedef struct wold_instance_desc {
    size_t struct_size;
    const char *label;
    wold_transform transform;
    wold_mesh mesh;
    wold_material material; /* none means wold_material_defaults() */
    /* What WOLD_OUTPUT_ID shows, up to WOLD_MAX_ID; instances may share one. With 0 it shows
     * WOLD_MAX_ID + 1 + the handle's index, which no given id can equal. */
    uint32_t id;
    bool hidden;
    bool shadowless; /* casts no shadow, but still receives them */
    uint8_t reserved[2];
} wold_instance_desc;

static inline wold_instance_desc wold_instance_defaults(void)
{
    wold_instance_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    return desc;
}

/* Instances live on the device: one that does not change costs the CPU nothing in a frame.
 * `instance` may be null, for one that lasts as long as the scene. */
WOLD_API wold_result wold_instance_create(wold_scene *scene, const wold_instance_desc *desc,
                                          wold_instance *instance);
WOLD_API wold_result wold_instance_set(wold_scene *scene, wold_instance instance,
                                       const wold_instance_desc *desc);
WOLD_API wold_result wold_instance_move(wold_scene *scene, wold_instance instance,
                                        const wold_transform *transform);
WOLD_API wold_result wold_instance_destroy(wold_scene *scene, wold_instance instance);

#ifdef __cplusplus
}
#endif

#endif
