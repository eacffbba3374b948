/* Which images a painting brush changes, and what it adds to the scene file for them. */
#ifndef WOLD_EDITOR_PAINTER_H
#define WOLD_EDITOR_PAINTER_H

#include "editor/edits/coat.h"

/* Mud has the most: its mask, the tint and every layer. */
#define PAINTER_MAX_COATS (WOLD_MAX_GROUND_LAYERS + 2)

typedef struct painter {
    document *doc;
    const wold_scene_file *file;
    const wold_heightfield_info *grid;
    coat coats[PAINTER_MAX_COATS];
    size_t coat_count;
} painter;

/* Inside an edit. `file` is the document's as it is now, with a terrain, and must outlive `p`. Free
 * `p` even if this fails. */
bool painter_begin(painter *p, document *doc, const wold_scene_file *file, const brush *with);

/* Sets `has_changed` if a texel does. */
bool painter_dab(painter *p, const dab *touch, bool *has_changed);

void painter_free(painter *p);

#endif
