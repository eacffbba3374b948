/* The irregular shapes of lumps and clods. Each has about the volume of a ball of radius 1. */
#ifndef WOLD_SIM_SPOIL_RUBBLE_H
#define WOLD_SIM_SPOIL_RUBBLE_H

#include "base/maths.h"

#include <wold/mesh.h>
#include <wold/texture.h>

enum {
    RUBBLE_SHAPES = 8,
    RUBBLE_CORNERS = 26
};

/* Points on its surface, all round it, for it to stand on. */
void rubble_corners(uint32_t shape, dvec3 corners[RUBBLE_CORNERS]);

/* It has 12 * `cuts`² triangles. */
wold_result rubble_mesh_create(const wold_log *log, wold_renderer *renderer, uint32_t shape,
                               uint32_t cuts, wold_mesh *mesh);

/* Their colour map and their normal map. Only those that are none are made. */
wold_result rubble_grain_create(const wold_log *log, wold_renderer *renderer,
                                wold_texture textures[2]);

#endif
