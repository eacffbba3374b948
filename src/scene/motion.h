/* Where a scene's instances were a frame ago. The host need not say when a frame ends: it has when
 * something moves after a view has drawn, or when a view draws for the second time. */
#ifndef WOLD_SCENE_MOTION_H
#define WOLD_SCENE_MOTION_H

#include "gpu/table.h"
#include "scene/scene_gpu.h"

#include <wold/scene.h>

typedef struct scene_motion {
    uint64_t frame;
    bool shown;       /* a view has drawn this frame */
    array moved;      /* the indices of the instances that have motion in it */
    gpu_table before; /* a Stance for each of those */
} scene_motion;

#define SCENE_MOTION_START ((scene_motion){1, false, ARRAY_OF(uint32_t), GPU_TABLE_OF(Stance)})

void motion_free(gpu_device *gpu, scene_motion *motion);

/* What the scene is now becomes what it was. */
void motion_next_frame(wold_scene *scene);

/* Before any change of a place or a pose. */
void motion_expect_change(wold_scene *scene);

/* Gives the instance motion in this frame, from `before` unless it has some already. `flags` are
 * added to its own. */
void motion_add(wold_scene *scene, uint32_t instance, const Instance *before, uint32_t flags);

#endif
