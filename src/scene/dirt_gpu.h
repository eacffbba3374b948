/* An instance's dirt in the geometry pool: a header, and then its vertices. Compiles as C and as
 * GLSL. */
#ifndef WOLD_SCENE_DIRT_GPU_H
#define WOLD_SCENE_DIRT_GPU_H

#include "gpu/interop.h"

struct DirtHeader {
    /* From a position at rest to its site in the pattern, which is in metres with +Y up as the
     * instance stood when it was first soiled. */
    vec3 axes[3];
    vec3 origin_m;
    float dried; /* the wetness that has dried away since some moment */
};
GPU_TYPE(DirtHeader)
#define DIRT_DRIED_WORD 12U
#define DIRT_HEADER_WORDS 13U

struct DirtVertex {
    uint load; /* the square roots of its colour, and its amount, in a byte each */
    /* When its dirt is dry, and when the water on the rest is. Both are values of `dried`, so that
     * drying changes only the header. */
    float dry_at, drained_at;
};
GPU_TYPE(DirtVertex)
#define DIRT_VERTEX_WORDS 3U

#define DIRT_WATER_HASTE 4.0F /* how much sooner than dirt a clean surface dries */

/* Dirt and stains of mud look alike. */
#define DIRT_WET_SHADE 0.42F /* multiplies its colour */
#define DIRT_WET_ROUGHNESS 0.27F
#define DIRT_DRY_ROUGHNESS 0.95F

#endif
