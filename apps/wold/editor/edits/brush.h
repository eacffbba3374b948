/* Brushes, which change the ground and the images that lie over it. */
#ifndef WOLD_EDITOR_BRUSH_H
#define WOLD_EDITOR_BRUSH_H

#include "editor/document/document.h"

typedef enum brush_kind {
    BRUSH_RAISE,
    BRUSH_LOWER,
    BRUSH_SMOOTH,
    BRUSH_FLATTEN,
    BRUSH_LAYER,
    BRUSH_TINT,
    BRUSH_MUD,
    BRUSH_GRASS,
    BRUSH_SCATTER,
    BRUSH_KIND_COUNT
} brush_kind;

typedef struct brush {
    brush_kind kind;
    double radius_m;
    double strength; /* 0..1 */
    double hardness; /* the share of the radius that has the full strength */
    uint32_t layer, scatter;
    float tint_srgb[3];
    bool inverts; /* it lowers instead of raising, or takes paint away */
} brush;

brush brush_defaults(void);

/* Such as "Raise". */
const char *brush_name(brush_kind kind);

/* One edit, from a press to its release. */
typedef struct stroke stroke;

/* Makes the first dab. Null if the world has nothing for the brush to work on; see the problem. */
stroke *stroke_begin(document *doc, const brush *with, double x_m, double z_m);

/* Dabs along the way there, at even steps, so that the result does not depend on the frame rate. */
bool stroke_move(stroke *s, double x_m, double z_m);

/* Goes on working where it is. */
bool stroke_dwell(stroke *s, double elapsed_s);

/* Each frees the stroke. */
bool stroke_end(stroke *s);
void stroke_cancel(stroke *s);

#endif
