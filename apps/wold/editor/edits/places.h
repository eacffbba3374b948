/* Places on the ground, and how a scene file writes them. */
#ifndef WOLD_EDITOR_PLACES_H
#define WOLD_EDITOR_PLACES_H

#include "editor/document/document.h"

/* The height that `on_ground` counts from: beyond the grid its edge's, and over a hole its lowest.
 * It is 0 without a terrain. */
double place_ground_y_m(const document *doc, double x_m, double z_m);

/* To so many decimals, and an integer if it is whole. Null if it is not finite, or without memory.
 */
json_t *place_number(double value, int decimals);
json_t *place_list(const double *values, size_t count, int decimals);

#define MILLIMETRES 3 /* as decimals */

/* As document_set and document_insert, but a null `value` is a failure to make it. */
bool place_set(document *doc, const char *key, json_t *value);
bool place_insert(document *doc, const char *key, json_t *value);

#endif
