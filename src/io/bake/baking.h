/* What the sources of a geometry cache share. */
#ifndef WOLD_IO_BAKE_BAKING_H
#define WOLD_IO_BAKE_BAKING_H

#include "io/bake/obj.h"

#define BAKE_DEFAULT_FPS 24

typedef struct baking {
    wold_bake_desc desc;
    io_reporter to; /* about its `path` */
    wold_cache_writer *writer;
} baking;

/* Creates the writer, for the triangles of `obj`. */
wold_result bake_start(baking *work, const obj_file *obj, double fps);

/* Each starts the writer, and adds all frames. */
wold_result bake_sequence(baking *work);
wold_result bake_point_cache(baking *work);
wold_result bake_clip(baking *work);

#endif
