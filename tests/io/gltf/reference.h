/* A slow, plain player of .glb files, straight from the specification, to compare Wold with. It
 * shares no code with the library, and knows no extensions or sparse accessors. */
#ifndef WOLD_TESTS_GLTF_REFERENCE_H
#define WOLD_TESTS_GLTF_REFERENCE_H

#include <stddef.h>

typedef struct reference_mesh {
    float (*triangles)[3][3];
    size_t triangle_count;
    double min_m[3], max_m[3];
} reference_mesh;

#define REFERENCE_MODEL_COUNT 7

/* The animated models of the test data that it can play. */
extern const char *const reference_models[REFERENCE_MODEL_COUNT];

/* There is one file at a time. */
void reference_open(const char *path);

/* All triangles in the model's frame. A `clip` of -1 is the rest pose. Valid until the next call.
 */
const reference_mesh *reference_pose(int clip, float time_s);

/* The highest z of the front faces over (x, y); -INFINITY if there is none. */
double reference_height(const reference_mesh *mesh, double x, double y);

#endif
