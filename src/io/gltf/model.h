/* A glTF file after loading: checked, decoded, and in the terms of libwold's descs. */
#ifndef WOLD_IO_GLTF_MODEL_H
#define WOLD_IO_GLTF_MODEL_H

#include <jansson.h>

#include <wold/image.h>
#include <wold/model.h>

#include "io/gltf/affine.h"

/* An index that the file leaves out. */
#define GLTF_NONE UINT32_MAX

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

/* Floats a vertex. */
static inline size_t gltf_stream_width(int stream)
{
    static const uint8_t widths[GLTF_STREAM_COUNT] = {3, 3, 4, 2, 2, 4};
    return widths[stream];
}

typedef struct gltf_box {
    float min[3], max[3];
} gltf_box;

/* What becomes one wold_mesh. Its streams and indices come from malloc. */
typedef struct gltf_geometry {
    const char *name;
    float *streams[GLTF_STREAM_COUNT]; /* null where the file has none */
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    wold_topology topology;
    gltf_box box;
    gltf_box *run_boxes; /* around short runs of vertices, to search them quickly */
} gltf_geometry;

typedef enum gltf_texture_use {
    GLTF_TEXTURE_COLOR,
    GLTF_TEXTURE_DATA,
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
    GLTF_MAP_COUNT
} gltf_map;

static inline wold_map *gltf_map_in(wold_material_desc *desc, int map)
{
    wold_map *const maps[GLTF_MAP_COUNT] = {&desc->base_color_map,         &desc->normal_map,
                                            &desc->metallic_roughness_map, &desc->emissive_map,
                                            &desc->occlusion_map,          &desc->specular_map,
                                            &desc->specular_color_map};
    return maps[map];
}

typedef struct gltf_material {
    wold_material_desc desc;           /* complete but for the handles of its textures */
    uint32_t textures[GLTF_MAP_COUNT]; /* or GLTF_NONE */
    uint32_t uv_sets[2];               /* the TEXCOORD_n that a mesh's uv0 and uv1 must hold */
} gltf_material;

/* A variant may bring another geometry too, since its material may need other UVs or tangents. */
typedef struct gltf_look {
    uint32_t variant; /* GLTF_NONE for the primitive's own material */
    uint32_t geometry, material;
} gltf_look;

/* A primitive of a mesh, in one pose. Its first look is its own. */
typedef struct gltf_part {
    uint32_t first_look, look_count;
    bool skinned;
} gltf_part;

/* What becomes one wold_instance. */
typedef struct gltf_draw {
    wold_transform transform;
    uint32_t part, node;
    bool shadowless;
} gltf_draw;

typedef struct gltf_node {
    const char *name;
    uint32_t parent, first_child, next_sibling;
    uint32_t mesh, skin, camera, light;
    double translation[3], rotation[4], scale[3]; /* unless the file gives a matrix */
    gltf_affine local, world;
    uint32_t first_part, part_count;
} gltf_node;

typedef struct gltf_scene {
    wold_model_scene info;
    gltf_draw *draws;
    wold_light_desc *lights;
    wold_model_camera *cameras;
} gltf_scene;

struct wold_model {
    gltf_pool pool;
    const char *path;
    json_t *dependencies; /* an array of paths, or null */
    wold_model_info info;
    const char **variant_names;
    gltf_node *nodes;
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

#endif
