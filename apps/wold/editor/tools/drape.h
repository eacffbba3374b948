/* Lines that lie on the terrain. */
#ifndef WOLD_EDITOR_DRAPE_H
#define WOLD_EDITOR_DRAPE_H

#include "desk.h"
#include "editor/edits/places.h"

#define DRAPE_SHADE 0x00000070U

typedef struct drape {
    const desk *d;
    const sketch *onto;
    float width;
    uint32_t color;
    bool has_begun;
    double last_m[3];
} drape;

/* The first call only starts it. */
static inline void drape_to(drape *line, double x_m, double z_m)
{
    const double point_m[3] = {x_m, place_ground_y_m(line->d->doc, x_m, z_m), z_m};
    if (line->has_begun)
        sketch_world_line(line->onto, &line->d->sight, line->last_m, point_m, line->width,
                          line->color);
    memcpy(line->last_m, point_m, sizeof point_m);
    line->has_begun = true;
}

#endif
