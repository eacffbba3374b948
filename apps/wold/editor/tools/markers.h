/* What stands for the things that have no shape to click on. */
#ifndef WOLD_EDITOR_MARKERS_H
#define WOLD_EDITOR_MARKERS_H

#include "shapes.h"

#define MOST_MARKERS 160
#define MOST_ICONS 32
#define ICON_RADIUS_POINTS 11.0F

typedef struct marker {
    thing which;
    float at_px[2];
    bool is_selected;
    bool has_icon; /* else it is a dot */
} marker;

typedef struct markers {
    marker shown[MOST_MARKERS]; /* the selected first, then from near to far */
    size_t count;
} markers;

bool kind_has_marker(thing_kind kind);

/* Whether the terrain leaves a point in view. */
bool is_clear_of_hills(const desk *d, vec point_m);

/* Near things get icons and far ones dots. What would lie on another is left out. */
void markers_lay_out(const desk *d, markers *layout);

/* Null if there is none under the pixel. */
const marker *marker_at(const desk *d, const markers *layout, const float at_px[2]);

/* `ring` is the colour of its rim, or 0. */
void marker_draw(const desk *d, const sketch *onto, const marker *m, uint32_t ring);

#endif
