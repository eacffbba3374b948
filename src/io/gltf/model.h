/* A glTF file after loading: checked, decoded, and in the terms of libwold's descs. */
#ifndef WOLD_IO_GLTF_MODEL_H
#define WOLD_IO_GLTF_MODEL_H

#include <jansson.h>

#include <wold/animation.h>
#include <wold/image.h>

#include "io/gltf/rig.h"

/* Allocations that are freed together. */
typedef struct gltf_pool {
    union gltf_block *newest;
} gltf_pool;

/* Zeroed. Null if memory ran out. */
void *gltf_pool_allocate(gltf_pool *pool, size_t count, size_t size);
void *gltf_pool_copy(gltf_pool *pool, const void *items, size_t count, size_t size);
void gltf_pool_free(gltf_pool *pool);

typedef enum gltf_stream {
    GLTF_POSITIONS,
    GLTF_NORMALS,
    GLTF_TANGENTS,
    GLTF_UV0,
    GLTF_UV1,
    GLTF_COLORS,
    GLTF_STREAM_COUNT
} gltf_stream;

/* The device morphs this many: positions, normals and tangents. */
#define GLTF_MORPHED_STREAMS 3

/* Floats a vertex. */
static inline size_t gltf_stream_width(int stream)
{
    static const uint8_t widths[GLTF_STREAM_COUNT] = {3, 3, 4, 2, 2, 4};
    return widths[stream];
}

typedef struct gltf_box {
    float min[3], max[3];
} gltf_box;

/* Positions, ready to be searched for their bounds. */
typedef struct gltf_points {
    const float *positions;
    uint32_t count;
    gltf_box box;
    gltf_box *run_boxes; /* around short runs of them */
} gltf_points;

/* What becomes one wold_mesh. Its streams and indices come from malloc. */
typedef struct gltf_geometry {
    const char *name;
    float *streams[GLTF_STREAM_COUNT]; /* null where the file has none */
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    wold_topology topology;
    bool decals;
    gltf_points points; /* unless it deforms */

    /* As in wold_mesh_desc. The weights of a vertex add up to 1. */
    uint32_t *joints;
    float *weights;
    float *morphs[GLTF_MORPHED_STREAMS];
    uint32_t influences, target_count;
    uint32_t joint_count; /* 1 + the highest that it uses */
} gltf_geometry;

typedef enum gltf_texture_use {
    GLTF_TEXTURE_COLOR,
    GLTF_TEXTURE_DATA,
    GLTF_TEXTURE_NORMALS,
    GLTF_TEXTURE_GLOSSINESS /* alpha is glossiness, to be turned into roughness */
} gltf_texture_use;

/* What becomes one wold_texture. */
typedef struct gltf_texture {
    uint32_t image;          /* after loading, GLTF_NONE if it is unused or broken */
    uint32_t fallback_image; /* for when `image` cannot be decoded */
    gltf_texture_use use;
    wold_alpha_mode alpha_mode;
    float alpha_cutoff;
    float glossiness;
} gltf_texture;

typedef struct gltf_image {
    const char *name;
    wold_image *decoded; /* null if it is unused or broken */
} gltf_image;

typedef enum gltf_map {
    GLTF_MAP_BASE_COLOR,
    GLTF_MAP_NORMAL,
    GLTF_MAP_METALLIC_ROUGHNESS,
    GLTF_MAP_EMISSIVE,
    GLTF_MAP_OCCLUSION,
    GLTF_MAP_SPECULAR,
    GLTF_MAP_SPECULAR_COLOR,
    GLTF_MAP_CLEARCOAT,
    GLTF_MAP_CLEARCOAT_ROUGHNESS,
    GLTF_MAP_CLEARCOAT_NORMAL,
    GLTF_MAP_SHEEN_COLOR,
    GLTF_MAP_SHEEN_ROUGHNESS,
    GLTF_MAP_ANISOTROPY,
    GLTF_MAP_IRIDESCENCE,
    GLTF_MAP_IRIDESCENCE_THICKNESS,
    GLTF_MAP_TRANSMISSION,
    GLTF_MAP_THICKNESS,
    GLTF_MAP_COUNT
} gltf_map;

static inline wold_map *gltf_map_in(wold_material_desc *desc, int map)
{
    wold_map *const maps[GLTF_MAP_COUNT] = {
        &desc->base_color_map,       &desc->normal_map,      &desc->metallic_roughness_map,
        &desc->emissive_map,         &desc->occlusion_map,   &desc->specular_map,
        &desc->specular_color_map,   &desc->clearcoat_map,   &desc->clearcoat_roughness_map,
        &desc->clearcoat_normal_map, &desc->sheen_color_map, &desc->sheen_roughness_map,
        &desc->anisotropy_map,       &desc->iridescence_map, &desc->iridescence_thickness_map,
        &desc->transmission_map,     &desc->thickness_map};
    return maps[map];
}

typedef struct gltf_material {
    wold_material_desc desc;           /* complete but for the handles of its textures */
    uint32_t textures[GLTF_MAP_COUNT]; /* or GLTF_NONE */
    uint32_t uv_sets[2];               /* the TEXCOORD_n that a mesh's uv0 and uv1 must hold */
    bool is_decal;
} gltf_material;

/* A variant may bring another geometry too, since its material may need other UVs or tangents. */
typedef struct gltf_look {
    uint32_t variant; /* GLTF_NONE for the primitive's own material */
    uint32_t geometry, material;
} gltf_look;

/* A primitive of a mesh, in one rest pose. Its first look is its own. */
typedef struct gltf_part {
    uint32_t first_look, look_count;
    uint32_t node; /* the first that draws it; all have the same skin and weights */
    uint32_t target_count;
    bool skinned;
    const gltf_points *at_rest; /* in its instances' frame. Null in a prefab */
} gltf_part;

/* What becomes one wold_instance. */
typedef struct gltf_draw {
    wold_transform transform; /* at rest */
    uint32_t part, node;
    uint32_t copy; /* which of the rig's, or GLTF_NONE */
    bool skinned, shadowless;
} gltf_draw;

/* The draws of one node: its parts, copy after copy. */
typedef struct gltf_group {
    uint32_t node, first_draw, draw_count;
} gltf_group;

typedef struct gltf_scene {
    wold_model_scene info;
    gltf_draw *draws;
    gltf_group *groups; /* one for each of the info's objects */
    wold_light_desc *lights;
    wold_model_camera *cameras; /* null in a prefab */
    wold_camera_desc *camera_descs;
    uint32_t *light_nodes, *camera_nodes;
} gltf_scene;

struct wold_model {
    gltf_pool pool;
    const char *path;
    json_t *dependencies; /* an array of paths, or null */
    wold_model_info info;
    const char **variant_names;
    const char **node_names;
    wold_model_clip *clips, all_clips;
    gltf_rig rig;
    gltf_scene *scenes;
    gltf_image *images;
    gltf_material *materials; /* the file's, then glTF's default material */
    gltf_texture *textures;
    gltf_geometry *geometries;
    gltf_part *parts; /* these two come from malloc */
    gltf_look *looks;
    uint32_t texture_count, geometry_count, part_count, look_count;
};

/* `scene` may be WOLD_MODEL_DEFAULT. Null if there is no such scene. */
const gltf_scene *gltf_find_scene(const wold_model *model, uint32_t scene);

static inline const gltf_geometry *gltf_geometry_of(const wold_model *model, const gltf_draw *draw)
{
    return &model->geometries[model->looks[model->parts[draw->part].first_look].geometry];
}

static inline gltf_affine gltf_copy_of(const gltf_rig *rig, const gltf_draw *draw)
{
    return draw->copy == GLTF_NONE ? gltf_affine_identity()
                                   : gltf_affine_of(&rig->copies[draw->copy]);
}

/* After this many steps, boxes stand in for vertices: bounds may then be too large, never too
 * small. Only thousands of large, turned instances that all touch one side get here. */
#define GLTF_SEARCH_BUDGET 400000000

/* bounds.c: around one or more draws at rest. Counts its steps off `budget`. */
void gltf_find_bounds(const wold_model *model, const gltf_draw *draws, uint32_t count,
                      const wold_transform *transform, int64_t *budget, double min_m[3],
                      double max_m[3]);

/* bounds.c: the least z from 0 to `nearest` at which a scene's triangles, at rest and after
 * `transform`, cross the z axis. It is `nearest` if none does. */
double gltf_cross_z_axis(const wold_model *model, uint32_t scene, const wold_transform *transform,
                         double nearest);

/* scatter.c: what moves a scattered model to its foot. False if that is nothing. */
bool gltf_find_plant_shift(const wold_model_scene *box, wold_transform *shift);

/* cameras_and_lights.c: each takes its place and direction from its node's transform. */
void gltf_aim_camera(const gltf_affine *node, wold_camera_desc *camera);
void gltf_aim_light(const gltf_affine *node, wold_light_desc *light);

#endif
