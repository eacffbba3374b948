/* What a stroke of a height brush does to `terrain.sculpt`. */
#ifndef WOLD_EDITOR_SCULPTOR_H
#define WOLD_EDITOR_SCULPTOR_H

#include "editor/edits/dab.h"

typedef struct sculptor sculptor;

/* Inside an edit. `bare` is the document's ground as it is now, and must outlive the result. */
sculptor *sculptor_begin(document *doc, const wold_heightfield *bare, const brush *with,
                         const double at_m[2]);

/* Sets `has_changed` if a height does. */
bool sculptor_dab(sculptor *s, const dab *touch, bool *has_changed);

/* Accepts null. */
void sculptor_free(sculptor *s);

#endif
