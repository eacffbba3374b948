/* Builds small glTF files. There is one document at a time. */
#ifndef WOLD_TESTS_GLTF_DOCUMENT_H
#define WOLD_TESTS_GLTF_DOCUMENT_H

#include <jansson.h>

#include <wold/animation.h>

#include "support/io_fixture.h"

#define PRIMITIVE "meshes/0/primitives/0/"
#define PBR "materials/0/pbrMetallicRoughness/"

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126
};

/* One scene, node and mesh: the square from (-1, -1) to (1, 1), facing +Z. Accessor and view 0 hold
 * its corners, counter-clockwise from the bottom left; accessor and view 1 hold six indices. */
void doc_square(void);

/* Adds normals, TEXCOORD_0 upright across the square, and material 0. */
void doc_textured_square(void);

/* Uses most features at once, for tests that damage it. */
void doc_with_everything(void);

/* `path` is such as "nodes/0/scale"; missing parents are made. `json` is a printf format, with '
 * for ". "null" removes a key. */
void doc_set(const char *path, const char *json, ...);

/* Each gives the index of what it adds. */
int doc_view(const void *bytes, size_t size);
int doc_accessor(const char *type, int component, const void *bytes, size_t size);
int doc_texture(const char *file_name, const uint8_t *rgba, uint32_t width, uint32_t height);

#define DOC_FLOATS(type, ...)                                                                      \
    doc_accessor(type, FLOAT, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

/* Adds a channel and its own sampler to a clip. `times` and `values` are accessors. */
void doc_channel(int clip, int node, const char *path, const char *interpolation, int times,
                 int values);

/* Replace the square's geometry by compressed copies. */
void doc_compress_with_meshopt(void);
void doc_compress_with_draco(bool sequential);

json_t *doc_json(void);
uint8_t *doc_view_bytes(int view, size_t *size);
uint8_t *doc_buffer(size_t *size);

typedef enum doc_container {
    DOC_SEPARATE, /* with "model.bin", unless buffers/0/uri was set */
    DOC_EMBEDDED,
    DOC_BINARY
} doc_container;

const char *doc_write(doc_container container);

/* The model lives until the next load. Warnings are in `heard`. */
const wold_model *load_model(const char *path);
const wold_model_scene *load_scene(const char *path); /* its default scene */

#endif
