/* Strokes with a dark edge, which show on bright sky and on dark ground alike. */
#ifndef WOLD_EDITOR_INK_H
#define WOLD_EDITOR_INK_H

#include "sketch.h"
#include "space.h"

#define INK_DARK 0x14171CE0U
#define INK_MOST_POINTS 65

static inline uint32_t ink_faded(uint32_t color, uint32_t alpha)
{
    return (color & 0xFFFFFF00U) | alpha;
}

/* Joins up to INK_MOST_POINTS. */
void ink_path(const sketch *onto, const sight *s, const vec *points_m, size_t count, float width,
              uint32_t color);
void ink_line(const sketch *onto, const sight *s, vec from_m, vec to_m, float width,
              uint32_t color);

/* Of the ellipse that has those two radii, from the first towards the second. */
void ink_arc(const sketch *onto, const sight *s, vec center_m, vec first_m, vec second_m,
             double sweep_rad, float width, uint32_t color);

void ink_dot(const sketch *onto, const float center_px[2], float radius, uint32_t color);

/* A convex polygon, without an edge. */
void ink_fill(const sketch *onto, const sight *s, const vec *corners_m, size_t count,
              uint32_t color);

/* Beside the pointer. */
void ink_note(const sketch *onto, const sight *s, const float pointer_px[2], const char *text);

#endif
