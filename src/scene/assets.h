/* The renderer, and the textures, meshes and materials that its scenes share. */
#ifndef WOLD_SCENE_ASSETS_H
#define WOLD_SCENE_ASSETS_H

#include "base/jobs.h"
#include "base/pool.h"
#include "gpu/device.h"
#include "gpu/table.h"
#include "scene/geometry_pool.h"
#include "scene/ground_assets.h"
#include "scene/rig.h"
#include "scene/samplers.h"
#include "scene/scene_gpu.h"

#include <wold/effect.h>
#include <wold/scene.h>

typedef struct sampled_image {
    gpu_image image;
    gpu_view view;
    float scale; /* what a stored value of 1 stands for */
} sampled_image;

typedef struct texture_asset {
    sampled_image stored;
    float mean_color[3]; /* of the values as given */
    bool two_channels;   /* blue is 1, and not a normal's third part */
} texture_asset;

typedef struct mesh_asset {
    geometry_range range;
    wold_topology topology;
    vec3 half_size_m; /* of the box about its centre; 0 if it is derived */
    rig *rig;         /* null if it has none, or is derived */
    uint32_t base;    /* the mesh that it is derived from, or POOL_NO_SLOT */
    uint32_t vertex_count;
    struct mesh_copy *copy; /* null until dirt needs one */
} mesh_asset;

typedef struct material_asset {
    uint32_t textures[MAP_COUNT]; /* indices, or POOL_NO_SLOT */
} material_asset;

/* How many materials are of each kind that needs code of its own in shaders. */
typedef struct material_census {
    uint32_t translucent, layered, glass;
} material_census;

struct wold_renderer {
    gpu_device gpu;
    wold_log log;
    pool textures, meshes, materials, effects;
    gpu_table mesh_table, material_table; /* a row for each index of the pool */
    geometry_pool geometry;
    sampler_sets samplers;
    uint32_t default_material;
    sampled_image brdf_table;
    ground_assets ground;
    wold_texture particle_pictures[WOLD_PICTURE_SPATTER + 1][2]; /* colour and normals */
    job_pool jobs;
    material_census census;
    wold_scene *scenes;           /* a linked list */
    uint64_t uploaded_bytes_seen; /* by the last frame */
};

static inline const texture_asset *texture_at(const wold_renderer *renderer, uint32_t index)
{
    return pool_at(&renderer->textures, index);
}

wold_result assets_create(wold_renderer *renderer);
void assets_destroy(wold_renderer *renderer);
wold_result assets_upload(wold_renderer *renderer);

/* `levels` is as for gpu_upload_image. */
wold_result sampled_image_create(gpu_device *gpu, gpu_image_desc desc, const void *levels,
                                 size_t texel_bytes, sampled_image *stored);
void sampled_image_release(gpu_device *gpu, sampled_image *stored);

bool mesh_is_decals(const wold_renderer *renderer, uint32_t mesh);

/* A copy of a mesh's row, with words of the pool for its own use. It has no handle, and takes over
 * one use of `base`; the caller has its one use. */
wold_result mesh_derive(wold_renderer *renderer, uint32_t base, size_t word_count, uint32_t *mesh,
                        uint32_t *first_word);

/* None passes. */
void check_byte_texture(const wold_renderer *renderer, checker *check, wold_texture texture);

/* For RGBA bytes, with alpha as plain data. */
wold_result texture_of_bytes(wold_renderer *renderer, const uint8_t *texels, uvec2 size_px,
                             wold_texture_format format, wold_texture *texture);

/* Each gives up one use, and frees the asset with its last. */
void texture_drop(wold_renderer *renderer, uint32_t index);
void mesh_drop(wold_renderer *renderer, uint32_t index);
void material_drop(wold_renderer *renderer, uint32_t index);

#endif
