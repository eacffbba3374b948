/* The state of one load, and its steps in order.
 *
 * The first error is reported and kept in `result`. Every step and every reader of a value is
 * harmless after it, so a run of them needs one check of gltf_ok() at its end. */
#ifndef WOLD_IO_GLTF_LOADER_H
#define WOLD_IO_GLTF_LOADER_H

#include "io/common/file.h"
#include "io/gltf/model.h"
#include "io/gltf/value.h"

/* Limits for a whole model, beyond those of libwold. docs/gltf.md lists them. */
#define GLTF_MAX_FILE_BYTES UINT32_MAX
#define GLTF_MAX_BUFFER_BYTES (UINT64_C(16) << 30)
#define GLTF_MAX_PIXEL_BYTES (UINT64_C(16) << 30)
#define GLTF_MAX_VERTICES 250000000
#define GLTF_MAX_INDICES 750000000
#define GLTF_MAX_PRIMITIVES 2000000
#define GLTF_MAX_MORPH_VERTICES 250000000 /* vertices times targets */
#define GLTF_MAX_MORPH_WEIGHTS 16000000
#define GLTF_MAX_KEY_NUMBERS 100000000
#define GLTF_MAX_WARNINGS 100

#define GLTF_DEGREES_PER_RADIAN 57.29577951308232

typedef struct gltf_span {
    const uint8_t *data;
    size_t size;
} gltf_span;

/* A growing array from malloc. */
typedef struct gltf_list {
    void *items;
    uint32_t count, capacity;
} gltf_list;

typedef struct gltf_loader {
    io_reporter to;
    wold_result result;
    uint32_t warning_count;
    wold_model *model;
    gltf_pool scratch; /* freed when the load ends */

    io_bytes file;
    gltf_span binary_chunk;
    gltf_value root;

    struct gltf_buffer *buffers;
    struct gltf_view *views;
    struct gltf_accessor *accessors;
    uint32_t buffer_count;
    uint64_t buffer_bytes; /* of all buffers, as they are after decompression */

    gltf_list *scene_nodes; /* for each scene, its nodes in the file's order */
    gltf_list plans;        /* a gltf_plan for each geometry */
    uint32_t *vertex_map;   /* all zero between uses */
    uint32_t vertex_map_size;
} gltf_loader;

static inline bool gltf_ok(const gltf_loader *loader)
{
    return loader->result == WOLD_OK;
}

/* These report when memory runs out, and give null then or after any other error. */
void *gltf_keep(gltf_loader *loader, size_t count, size_t size);     /* in the model's pool */
void *gltf_scratch(gltf_loader *loader, size_t count, size_t size);  /* in the scratch pool */
void *gltf_allocate(gltf_loader *loader, size_t count, size_t size); /* from calloc */
void *gltf_list_add(gltf_loader *loader, gltf_list *list, size_t size);
void gltf_out_of_memory(gltf_loader *loader);

/* Moves a list's items to the model's pool, and tells their count. Frees the list in any case. */
void *gltf_keep_list(gltf_loader *loader, gltf_list *list, size_t size, uint32_t *count);

/* A copy in the model's pool; "" after an error. */
const char *gltf_keep_text(gltf_loader *loader, const char *text);

/* The number stored under `key` in the JSON object `table`. If there is none yet, `next` is. */
uint32_t gltf_intern(gltf_loader *loader, json_t *table, const char *key, uint32_t next);

/* bounds.c: `positions` must live as long as the model. */
void gltf_box_points(gltf_loader *loader, const float *positions, uint32_t count,
                     gltf_points *points);

/* First all that is cheap, so that a bad file fails before anything large is allocated. */
void gltf_read_container(gltf_loader *loader);
void gltf_read_buffers(gltf_loader *loader);
void gltf_read_accessors(gltf_loader *loader);
void gltf_read_materials(gltf_loader *loader);
void gltf_read_nodes(gltf_loader *loader);
void gltf_read_scenes(gltf_loader *loader);
void gltf_plan_meshes(gltf_loader *loader);
void gltf_read_skins(gltf_loader *loader);
void gltf_read_morph_weights(gltf_loader *loader);
void gltf_read_clips(gltf_loader *loader);
void gltf_place_cameras_and_lights(gltf_loader *loader);
void gltf_place_meshes(gltf_loader *loader);
void gltf_decode_geometries(gltf_loader *loader);
void gltf_pose_parts(gltf_loader *loader);
void gltf_measure_scenes(gltf_loader *loader);
void gltf_decode_images(gltf_loader *loader);

#endif
