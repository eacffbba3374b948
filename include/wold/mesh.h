/* Meshes: triangles, lines or points, without a material or a place. */
#ifndef WOLD_MESH_H
#define WOLD_MESH_H

#include <wold/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wold_mesh {
    uint32_t index, generation;
} wold_mesh;

#define WOLD_MAX_MESH_VERTICES 100000000
#define WOLD_MAX_MESH_INDICES 300000000
#define WOLD_MAX_INFLUENCES 8
#define WOLD_MAX_MESH_DECALS 255
#define WOLD_MAX_JOINTS 65536
#define WOLD_MAX_MORPH_TARGETS 65536

typedef enum wold_topology {
    WOLD_TRIANGLES = 0, /* the front is counter-clockwise */
    WOLD_LINES = 1,     /* one pixel wide */
    WOLD_POINTS = 2     /* one pixel each */
} wold_topology;

/* Each array holds `vertex_count` tightly packed elements. All but the positions may be null. */
typedef struct wold_mesh_desc {
    size_t struct_size;
    const char *label;
    const float *positions_m; /* x, y, z */
    const float *normals;     /* x, y, z. Without: triangles are flat, lines and points unlit */
    const float *tangents;    /* x, y, z and a sign, as in glTF. Without: derived per triangle */
    const float *uv0;         /* u, v, from the texture's top left corner */
    const float *uv1;
    const float *colors;     /* r, g, b, a in 0..1; they multiply the base colour */
    const uint32_t *indices; /* null takes the vertices in order */
    uint32_t vertex_count;
    uint32_t index_count;
    wold_topology topology;
    /* Simpler versions are made for drawing it small, at about a second for a million triangles.
     * This skips that. */
    bool no_lod;
    /* Its triangles are decals, and are not drawn themselves. Each connected piece projects its
     * instance's material, as `uv0` lays it out, onto the meshes that it lies on. Their instances
     * must have the same transform, and the same pose if they have one. A piece should be roughly
     * flat. */
    bool decals;
    /* wold_instance_pose may give its vertices outright. It then has no simpler versions, and may
     * have no skin, morph targets or tangents. */
    bool deformable;
    uint8_t reserved;

    /* What wold_instance_pose moves. A skin has `influences` joints and weights for each vertex.
     * Weights are not negative, and are scaled to add up to 1; if all are 0, the first joint has
     * all. */
    const uint32_t *joints;
    const float *weights;
    /* What each morph target adds at a weight of 1: x, y, z for every vertex, target after target.
     * Any may be null. */
    const float *morph_positions_m;
    const float *morph_normals;
    const float *morph_tangents;
    uint32_t influences; /* 0 without a skin */
    uint32_t morph_targets;
} wold_mesh_desc;

static inline wold_mesh_desc wold_mesh_defaults(void)
{
    wold_mesh_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    return desc;
}

/* Returns before the upload has finished; the mesh can be used at once. */
WOLD_API wold_result wold_mesh_create(wold_renderer *renderer, const wold_mesh_desc *desc,
                                      wold_mesh *mesh);

/* Simple shapes, centred on the origin. Each face spans the texture once. */
WOLD_API wold_result wold_mesh_create_box(wold_renderer *renderer, const float size_m[3],
                                          wold_mesh *mesh);
WOLD_API wold_result wold_mesh_create_plane(wold_renderer *renderer, const float size_xz_m[2],
                                            wold_mesh *mesh); /* faces +Y */
WOLD_API wold_result wold_mesh_create_sphere(wold_renderer *renderer, float radius_m,
                                             wold_mesh *mesh);

#define WOLD_BOX_TRIANGLES 12
#define WOLD_PLANE_TRIANGLES 2
#define WOLD_SPHERE_TRIANGLES 9024

/* The handle dies now; the geometry stays until no instance uses it. */
WOLD_API wold_result wold_mesh_destroy(wold_renderer *renderer, wold_mesh mesh);

#ifdef __cplusplus
}
#endif

#endif
