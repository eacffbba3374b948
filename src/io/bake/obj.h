/* Reads the faces of Wavefront OBJ files. The usual libraries read a mistyped number as 0. */
#ifndef WOLD_IO_BAKE_OBJ_H
#define WOLD_IO_BAKE_OBJ_H

#include <wold/bake.h>

#include "io/common/list.h"
#include "io/common/report.h"

/* Equal ones are one vertex. */
typedef struct obj_corner {
    uint32_t point;
    /* What tells whether it shares a normal with the others of its point: that, or else its face's
     * smoothing group. */
    float normal[3];
    float uv[2];
    uint32_t part;
} obj_corner;

typedef struct obj_file {
    io_list points;  /* of float[3] */
    io_list corners; /* three a triangle */
    bool has_uv;
    uint32_t part_count;
    char names[WOLD_MAX_CACHE_PARTS][WOLD_MAX_CACHE_NAME_BYTES + 1];
} obj_file;

wold_result obj_load(const char *path, wold_log log, obj_file **obj);
void obj_destroy(obj_file *obj); /* accepts null */

#endif
