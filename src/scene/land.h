/* What the features that draw the ground, grass and impostors hand each other. */
#ifndef WOLD_SCENE_LAND_H
#define WOLD_SCENE_LAND_H

#include "scene/land_gpu.h"
#include "scene/shot.h"

/* All zero where the ground hides nothing. */
typedef struct horizon {
    uint32_t variant;
    Horizon constants; /* without its addresses */
    graph_resource *blocked;
} horizon;

/* For a pass that tests things of one kind. */
Horizon horizon_for(graph_pass *pass, const horizon *hills, graph_resource *seen_in);

/* Their history. It must be asked for before the pass is declared. */
graph_resource *horizon_history(const shot *s, const horizon *hills, const char *name,
                                size_t count);

/* As MudImages. */
typedef struct mud_images {
    graph_resource *paint, *shape, *finish;
} mud_images;

/* The images that the prepass draws. */
typedef struct prepass {
    graph_resource *depth;
    /* In pixels, of things themselves; and in z, 1 for what is never blurred. Null while nothing
     * has either. */
    graph_resource *motion;
    graph_resource *marks; /* null without a terrain */
    mud_images mud;        /* made from the others, before the land is shaded */
} prepass;

graph_resource *prepass_depth(const shot *s);

/* Makes `motion` a target of the pass, and clears it if it is new. */
void prepass_add_motion(graph_pass *pass, const shot *s, prepass *images);

/* A raster pass that adds to the depth and the marks; and to the motion, if what it draws `moves`.
 */
graph_pass *land_pass(const shot *s, const char *name, prepass *images, bool moves);

graph_resource *land_counts(const shot *s);

/* A draw of the scene's shared indices. `commands` starts with their number, in the place of one.
 */
graph_draw_desc land_draw(const shot *s, const gpu_shader *vertex, const gpu_shader *fragment,
                          graph_resource *commands, uint32_t most_commands);

#endif
