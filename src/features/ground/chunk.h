/* Makes one chunk of ground, on any thread. */
#ifndef WOLD_FEATURES_GROUND_CHUNK_H
#define WOLD_FEATURES_GROUND_CHUNK_H

#include "base/jobs.h"
#include "heightfield/vertex_set.h"
#include "scene/ground_gpu.h"

typedef struct chunk_key {
    uint32_t level, column, row;
} chunk_key;

enum {
    /* Normals need a vertex more on each side. */
    CHUNK_READ_SIDE = CHUNK_SIDE + 2
};

typedef struct chunk_job {
    worker_job work;
    const wold_heightfield *field; /* null while it is idle */
    chunk_key key;
    float heights_m[CHUNK_READ_SIDE * CHUNK_READ_SIDE];
    union {
        uint32_t words[CHUNK_WORDS];
        float floats[CHUNK_WORDS];
    } made;
} chunk_job;

/* The vertices that it is made from. */
grid_box chunk_box(chunk_key key);

void chunk_start(job_pool *workers, chunk_job *chunk, const wold_heightfield *field, chunk_key key);

#endif
