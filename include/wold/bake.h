/* Making geometry caches, from files or from memory. Part of libwold_io. */
#ifndef WOLD_BAKE_H
#define WOLD_BAKE_H

#include <wold/save.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WOLD_MAX_CACHE_VERTICES 16000000 /* and as many points */
#define WOLD_MAX_CACHE_INDICES 96000000
#define WOLD_MAX_CACHE_FRAMES 10000000
#define WOLD_MAX_CACHE_PARTS 256
#define WOLD_MAX_CACHE_NAME_BYTES 255

typedef enum wold_bake_up {
    WOLD_BAKE_UP_AUTO = 0, /* whichever lays the first frame on the mesh */
    WOLD_BAKE_UP_Y = 1,
    WOLD_BAKE_UP_Z = 2
} wold_bake_up;

typedef struct wold_bake_desc {
    size_t struct_size;
    wold_log log;
    const char *path; /* the first .obj of a numbered sequence; a .pc2 or .mdd; a .gltf or .glb */
    const char *mesh_path; /* the .obj that a .pc2 or .mdd moves */
    const char *clip;      /* of a glTF file: a name or an index. Null is what a bare model plays */
    double fps;            /* 0 is an .mdd's own, or else 24 */
    double error_m;        /* as in wold_cache_writer_desc */
    wold_bake_up up;       /* of a .pc2 or .mdd */
    uint32_t reserved;
} wold_bake_desc;

static inline wold_bake_desc wold_bake_defaults(void)
{
    wold_bake_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    return desc;
}

/* Adds the cache to `save`, as the file `cache_path`. */
WOLD_API wold_result wold_bake(const wold_bake_desc *desc, wold_save *save, const char *cache_path);

/* The next so many vertices and indices. Its indices name only its own vertices. */
typedef struct wold_cache_part {
    const char *name;
    uint32_t vertex_count, index_count;
} wold_cache_part;

/* A point is what moves. Several vertices may share one, where a texture or a shading has a seam.
 */
typedef struct wold_cache_writer_desc {
    size_t struct_size;
    wold_log log;
    const uint32_t *indices; /* of vertices: three a triangle, counter-clockwise from the front */
    const uint32_t *points;  /* of each vertex; null if vertex i is point i */
    /* For each vertex, a number below `vertex_count`. Those with the same share a normal. Null
     * joins those of one point. */
    const uint32_t *normal_groups;
    const float *uv;              /* 2 for each vertex, or null */
    const wold_cache_part *parts; /* null for one without a name */
    uint32_t point_count, vertex_count, index_count, part_count;
    double fps;
    /* The farthest that a point may be stored from its place. 0 is 0.095 mm for each metre of the
     * first frame's longest side. */
    double error_m;
} wold_cache_writer_desc;

static inline wold_cache_writer_desc wold_cache_writer_defaults(void)
{
    wold_cache_writer_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.struct_size = sizeof desc;
    desc.log = wold_log_stderr();
    desc.fps = 24;
    return desc;
}

/* It holds what it has compressed in memory. */
typedef struct wold_cache_writer wold_cache_writer;

WOLD_API wold_result wold_cache_writer_create(const wold_cache_writer_desc *desc,
                                              wold_cache_writer **writer);
WOLD_API void wold_cache_writer_destroy(wold_cache_writer *writer); /* accepts null */

/* 3 floats for each point. */
WOLD_API wold_result wold_cache_writer_add_frame(wold_cache_writer *writer, const float *points_m,
                                                 uint32_t point_count);

/* Adds the frames so far to `save`, as the file `path`. */
WOLD_API wold_result wold_cache_writer_save(wold_cache_writer *writer, wold_save *save,
                                            const char *path);

#ifdef __cplusplus
}
#endif

#endif
