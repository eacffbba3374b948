/* Where tools draw their handles: over the picture, under the panels. Places are in pixels, sizes
 * in points, and colours are 0xRRGGBBAA. */
#ifndef WOLD_EDITOR_SKETCH_H
#define WOLD_EDITOR_SKETCH_H

#include "sight.h"

#define SKETCH_CHOSEN 0xFFB433FFU
#define SKETCH_HOVERED 0xFFF3B0FFU
#define SKETCH_PLAIN 0xFFFFFFD0U

typedef struct sketch {
    void (*line)(const float from_px[2], const float to_px[2], float width, uint32_t color);
    void (*triangle)(const float corners_px[3][2], uint32_t color);
    void (*disc)(const float center_px[2], float radius, uint32_t color);
    void (*text)(const float top_left_px[2], const char *text, uint32_t color);
} sketch;

static inline void sketch_world_line(const sketch *onto, const sight *s, const double from_m[3],
                                     const double to_m[3], float width, uint32_t color)
{
    float ends_px[2][2];
    if (sight_project_line(s, from_m, to_m, ends_px))
        onto->line(ends_px[0], ends_px[1], width, color);
}

#endif
