/* Brushes, which change the ground and the images that lie over it. */
#ifndef WOLD_EDITOR_BRUSH_H
#define WOLD_EDITOR_BRUSH_H

#include "editor/document/document.h"

/* The sculpted part of a grid is a rectangle of at most so many vertices a side. */
#define BRUSH_MAX_SCULPT_SIDE 4097

/* A new image has texels of this size, unless it would then be over the limit a side. */
#define BRUSH_TEXEL_M 0.5
#define BRUSH_MAX_IMAGE_SIDE 2048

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

/* Whether it changes heights, and not an image. */
bool brush_sculpts(brush_kind kind);

/* Its radius; or more, where that would slip between the vertices or the texels of a new image. */
double brush_reach_m(const document *doc, const brush *with);

/* Adds a last scatter, which grows nowhere until it is painted. `path` is from the current folder.
 */
bool scatter_add_model(document *doc, const char *path);

/* One edit, from a press to its release. */
typedef struct stroke stroke;

/* Makes the first dab. Null if the world has nothing for the brush to work on; see the problem. */
stroke *stroke_begin(document *doc, const brush *with, double x_m, double z_m);

/* Dabs along the way there, at even steps, so that the result does not depend on the frame rate.
 * After a refusal the stroke keeps what it has done, and may go on. */
bool stroke_move(stroke *s, double x_m, double z_m);

/* Goes there without touching what lies between. */
void stroke_leap(stroke *s, double x_m, double z_m);

/* Goes on working where it is. */
bool stroke_dwell(stroke *s, double elapsed_s);

bool stroke_has_changed(const stroke *s);

/* Each frees the stroke. One that changed nothing is no step. */
bool stroke_end(stroke *s);
void stroke_cancel(stroke *s);

#endif
