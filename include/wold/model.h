/* glTF 2.0 models. Part of libwold_io.
 *
 * A model is a file, read and checked without a device. A prefab is a model uploaded to one
 * renderer. A placement is one copy of a prefab in a scene. <wold/animation.h> poses it. */
#ifndef WOLD_MODEL_H
#define WOLD_MODEL_H

#include <wold/light.h>
#include <wold/vegetation.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_model wold_model;

/* For the index of a glTF scene: the one that the file chooses. For a variant: none. */
#define WOLD_MODEL_DEFAULT 0xFFFFFFFFU

/* Reads a .gltf or .glb, told apart by content, and the files it names. `path` is UTF-8. */
WOLD_API wold_result wold_model_load(const char *path, wold_log log, wold_model **model);

/* Prefabs do not need their model. Accepts null. */
WOLD_API void wold_model_destroy(wold_model *model);

/* Everything that the next seven functions return lives as long as the model, and is null for an
 * index out of range. A name that the file leaves out is "". */

typedef struct wold_model_info {
    size_t struct_size;
    const char *generator;
    uint32_t scene_count; /* at least 1: a file without scenes gets one of all its root nodes */
    uint32_t default_scene;
    uint32_t node_count, mesh_count, material_count, image_count;
    uint32_t variant_count, skin_count, animation_count;
    uint32_t reserved;
} wold_model_info;

WOLD_API const wold_model_info *wold_model_get_info(const wold_model *model);

/* What placing one of the file's scenes adds. */
typedef struct wold_model_scene {
    size_t struct_size;
    const char *name;
    uint32_t object_count;   /* nodes that draw something */
    uint32_t instance_count; /* one for each primitive, times its GPU instances */
    uint32_t camera_count, light_count;
    uint64_t triangle_count, line_count, point_count;
    double min_m[3], max_m[3]; /* the box around all vertices; zero if there are no instances */
} wold_model_scene;

WOLD_API const wold_model_scene *wold_model_get_scene(const wold_model *model, uint32_t scene);

typedef struct wold_model_camera {
    size_t struct_size;
    const char *name; /* the camera's, or else its node's */
    const wold_camera_desc *desc;
    float aspect_ratio; /* width / height; 0 if the file leaves it open */
    uint32_t reserved;
} wold_model_camera;

/* Cameras and lights are in the order of their nodes in the file, and in the model's frame. */
WOLD_API const wold_model_camera *wold_model_get_camera(const wold_model *model, uint32_t scene,
                                                        uint32_t index);
WOLD_API const wold_light_desc *wold_model_get_light(const wold_model *model, uint32_t scene,
                                                     uint32_t index);

WOLD_API const char *wold_model_get_variant_name(const wold_model *model, uint32_t variant);
WOLD_API const char *wold_model_get_node_name(const wold_model *model, uint32_t node);

/* The paths of the separate buffers and images that it names. */
WOLD_API const char *wold_model_get_dependency(const wold_model *model, uint32_t index);

/* The box around a scene's vertices after `transform`. False if the scene draws nothing. */
WOLD_API bool wold_model_bounds(const wold_model *model, uint32_t scene,
                                const wold_transform *transform, double min_m[3], double max_m[3]);

/* The least x and z, then the greatest, of the scene's surface where that is no higher than `top_m`
 * after `transform`, which may be null. False if none of it is. */
WOLD_API bool wold_model_footprint(const wold_model *model, uint32_t scene,
                                   const wold_transform *transform, double top_m, double area_m[4]);

typedef struct wold_prefab wold_prefab;

/* Uploads the model's meshes, textures and materials. `log` serves the prefab's later calls too. */
WOLD_API wold_result wold_prefab_create(wold_renderer *renderer, const wold_model *model,
                                        wold_log log, wold_prefab **prefab);

typedef struct wold_prefab_desc {
    size_t struct_size;
    bool compress_textures; /* as by wold_compression */
    uint8_t reserved[7];
} wold_prefab_desc;

static inline wold_prefab_desc wold_prefab_defaults(void)
{
    wold_prefab_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* The same, with choices. A null `desc` means the defaults. */
WOLD_API wold_result wold_prefab_create_with(wold_renderer *renderer, const wold_model *model,
                                             const wold_prefab_desc *desc, wold_log log,
                                             wold_prefab **prefab);

/* Call it before the renderer is destroyed. What was placed stays in its scene. Accepts null. */
WOLD_API void wold_prefab_destroy(wold_prefab *prefab);

typedef struct wold_placement {
    uint32_t index, generation;
} wold_placement;

/* Which of a model's lights ask for shadows. */
typedef enum wold_light_shadows {
    /* The directional ones, unless "shadows" in a light's extras says otherwise. */
    WOLD_LIGHT_SHADOWS_AS_MODEL = 0,
    WOLD_LIGHT_SHADOWS_ALL = 1,
    WOLD_LIGHT_SHADOWS_NONE = 2
} wold_light_shadows;

typedef struct wold_placement_desc {
    size_t struct_size;
    wold_transform transform;
    wold_material material; /* replaces all of the model's; none keeps them */
    uint32_t scene;         /* which of the file's scenes */
    uint32_t variant;       /* of KHR_materials_variants */
    uint32_t id;            /* of every instance, as in wold_instance_desc */
    float emission_scale;   /* the cd/m² that an emissive value of 1 stands for */
    bool id_per_node;       /* instances of node n get `id` + n instead; `id` must be at least 1 */
    bool lights;            /* also add the lights. Scaling changes neither strength nor range */
    bool shadowless;        /* none of it casts a shadow, whatever the model says */
    bool never_dissolves;   /* see wold_dissolve_desc */
    wold_light_shadows light_shadows;
    /* These four are as in wold_instance_desc. A first-person placement should have no `lights`. */
    bool full_detail, never_blurs, first_person;
    uint8_t reserved;
    uint32_t decal_mask;
    uint32_t semantic_class; /* of every instance; see wold_class */
    uint8_t reserved_more[4];
} wold_placement_desc;

static inline wold_placement_desc wold_placement_defaults(void)
{
    wold_placement_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.scene = desc.variant = WOLD_MODEL_DEFAULT;
    desc.emission_scale = 1;
    desc.lights = true;
    desc.decal_mask = WOLD_RECEIVER_OBJECTS;
    return desc;
}

/* Adds all of it or nothing. A null `desc` means the defaults; `placement` may be null if it will
 * never be moved, posed or removed. */
WOLD_API wold_result wold_prefab_place(wold_prefab *prefab, wold_scene *scene,
                                       const wold_placement_desc *desc, wold_placement *placement);

/* Moves all its instances and lights, and keeps its pose. Here and below, `scene` is the one it was
 * placed in. */
WOLD_API wold_result wold_prefab_move(wold_prefab *prefab, wold_scene *scene,
                                      wold_placement placement, const wold_transform *transform);

WOLD_API wold_result wold_prefab_remove(wold_prefab *prefab, wold_scene *scene,
                                        wold_placement placement);

/* How a model becomes a plant. */
typedef struct wold_plant_desc {
    size_t struct_size;
    /* Of the model, from the plant's foot. While its position is 0, a model that stands further to
     * one side of its origin than its own size is centred first, with a note. */
    wold_transform transform;
    /* These four are as in wold_placement_desc. */
    wold_material material;
    uint32_t scene, variant;
    float emission_scale;
    float translucency; /* for the alpha-tested materials that state none, 0..1 */
} wold_plant_desc;

static inline wold_plant_desc wold_plant_defaults(void)
{
    wold_plant_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.scene = desc.variant = WOLD_MODEL_DEFAULT;
    desc.emission_scale = 1;
    return desc;
}

/* Calls wold_scatter_create with the model's triangles, at rest, in place of the parts of `desc`.
 * Blended materials become alpha-tested. A null `plant` means the defaults. */
WOLD_API wold_result wold_prefab_scatter(wold_prefab *prefab, wold_scene *scene,
                                         const wold_plant_desc *plant,
                                         const wold_scatter_desc *desc, wold_scatter *scatter);

#ifdef __cplusplus
}
#endif

#endif
