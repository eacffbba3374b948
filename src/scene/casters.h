/* What shadow caches need to know of a scene: where its casters have changed, and which of them are
 * moving. No host has to say which: one that changes is moving, until it has rested for a while. */
#ifndef WOLD_SCENE_CASTERS_H
#define WOLD_SCENE_CASTERS_H

#include "base/maths.h"
#include "gpu/table.h"
#include "graph/graph.h"
#include "scene/scene_gpu.h"

#include <wold/scene.h>

enum {
    CHANGES_KEPT = 4096
};

typedef struct change {
    sphere_bounds bounds;
    const graph *only_for; /* the graph of the one view that it matters to; null for all */
} change;

/* Each view remembers how far it has read. One that falls too far behind draws everything again. */
typedef struct change_log {
    uint64_t count;
    change latest[CHANGES_KEPT]; /* change n is at n % CHANGES_KEPT */
} change_log;

typedef struct scene_casters {
    change_log *of_any;    /* where shadows have changed */
    change_log *of_static; /* where a caster has joined or left the static ones */
    gpu_table movers;      /* the indices of the instances that are INSTANCE_MOVING */
    uint32_t mover_count;
    uint32_t frame;
    double lowest_y_m; /* that any instance has ever reached: no shadow falls on anything lower */
} scene_casters;

bool casters_start(scene_casters *casters); /* false when out of memory */
void casters_free(gpu_device *gpu, scene_casters *casters);

/* An instance as shadows see it. */
typedef struct caster {
    Instance row;
    sphere_bounds bounds;
    bool casts;
} caster;

caster caster_at(const wold_scene *scene, uint32_t instance);

/* After any change to an instance; to its own mesh; and to its material. */
void casters_note_change(wold_scene *scene, uint32_t instance, const caster *before);
void casters_note_new_shape(wold_scene *scene, uint32_t instance, const caster *before);
void casters_note_new_coverage(wold_scene *scene, uint32_t instance);

/* For a change of what is not an instance. */
void casters_note_region(scene_casters *casters, change region, bool static_too);
void casters_note_all(scene_casters *casters);

/* Before each frame of any view. */
void casters_next_frame(wold_scene *scene);

#endif
