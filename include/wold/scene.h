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

/* Also destroys the scene's instances, lights, decals, probes, fog and views. Accepts null. */
WOLD_API void wold_scene_destroy(wold_scene *scene);

WOLD_API wold_renderer *wold_scene_renderer(const wold_scene *scene);

typedef struct wold_instance {
    uint32_t index, generation;
} wold_instance;

#define WOLD_MAX_INSTANCES 16000000
#define WOLD_MAX_ID 2147483647
/* The id of all the lumps and clods of <wold/spoil.h>, which a host's own instances may join. */
#define WOLD_SPOIL_ID 0xFFFFFFFCU

/* What WOLD_OUTPUT_CLASS shows of a thing whose `semantic_class` is 0. That may be one of these, or
 * a number of the host's own, from WOLD_FIRST_OWN_CLASS to WOLD_MAX_CLASS. */
typedef enum wold_class {
    WOLD_CLASS_SKY = 0,
    WOLD_CLASS_OBJECT = 1,
    WOLD_CLASS_TERRAIN = 2,
    WOLD_CLASS_GRASS = 3, /* its blades, and the ground that it covers more than half of */
    WOLD_CLASS_SCATTER = 4,
    WOLD_CLASS_WATER = 5,
    WOLD_CLASS_MUD = 6, /* ground that is bare or torn open, and what is thrown from it */
    WOLD_CLASS_ROAD = 7,
    WOLD_CLASS_VEHICLE = 8,
    WOLD_CLASS_PARTICLE = 9 /* that is a mesh */
} wold_class;

#define WOLD_FIRST_OWN_CLASS 32
#define WOLD_MAX_CLASS 255

/* Such as "terrain"; null for a number that is no wold_class. */
WOLD_API const char *wold_class_name(uint32_t semantic_class);

#define WOLD_MAX_FIRST_PERSON_INSTANCES 4096

/* The bits of a decal's `receivers`. The other 12 are the host's to give to instances. */
#define WOLD_RECEIVER_OBJECTS 1U
#define WOLD_RECEIVER_GROUND 2U /* and its grass */
#define WOLD_RECEIVER_PLANTS 4U /* that are scattered */
#define WOLD_RECEIVER_WATER 8U
#define WOLD_RECEIVER_ALL 0xFFFFU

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
    bool shadowless;      /* casts no shadow, but still receives them */
    bool never_dissolves; /* see wold_dissolve_desc */
    bool full_detail;     /* never drawn with a simpler level of its mesh */
    uint32_t decal_mask;  /* it takes the decals whose `receivers` share a bit with this */
    bool never_blurs;     /* with motion */
    /* Its transform is from the camera: +X right, +Y up and -Z ahead. It is drawn in front of all
     * else, casts no shadow, and takes no motion blur and no box decal. It is lit as if it were a
     * quarter as large and as far, which is where a lamp on it belongs. See wold_first_person_desc.
     */
    bool first_person;
    uint16_t semantic_class; /* see wold_class */
} wold_instance_desc;

static inline wold_instance_desc wold_instance_defaults(void)
{
    wold_instance_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.transform = wold_transform_identity();
    desc.decal_mask = WOLD_RECEIVER_OBJECTS;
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

/* A vertex is morphed, then moved by the weighted sum of its joints, then placed by the instance's
 * transform. */
typedef struct wold_pose_desc {
    size_t struct_size;
    /* 12 floats each: three axes and a translation in metres, from the mesh's coordinates to the
     * instance's. For glTF that is the joint's transform times its inverse bind matrix. There must
     * be one for each joint up to the mesh's highest; more are ignored. Null leaves the skin out.
     */
    const float *joints;
    const float *morph_weights; /* targets past the count have a weight of 0 */
    uint32_t joint_count;
    uint32_t morph_weight_count;
    /* For a mesh that is `deformable`: 3 floats for each of its vertices. Null keeps its own. */
    const float *positions_m, *normals;
    uint32_t vertex_count;
    uint32_t reserved;
} wold_pose_desc;

static inline wold_pose_desc wold_pose_defaults(void)
{
    wold_pose_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* For an instance whose mesh has a skin or morph targets, or is deformable. It keeps the pose until
 * it gets another, or another mesh. The device does the work, once the instance or its shadow may
 * be in a view. */
WOLD_API wold_result wold_instance_pose(wold_scene *scene, wold_instance instance,
                                        const wold_pose_desc *desc);

#ifdef __cplusplus
}
#endif

#endif
