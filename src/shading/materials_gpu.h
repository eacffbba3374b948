/* What shading needs for materials beyond the plain one. Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_MATERIALS_GPU_H
#define WOLD_SHADING_MATERIALS_GPU_H

#include "gpu/interop.h"

#define LIGHTING_THIN 32U /* translucent surfaces */

#define LIGHTING_ANY_MATERIAL LIGHTING_THIN
#define LIGHTING_OF_MESHES_ALONE 0U  /* which the land does without */
#define LIGHTING_OF_BLENDED_ALONE 0U /* and opaque meshes too */

/* What is behind glass. Its size is a multiple of 8 bytes. */
struct Glass {
    uint behind;
    uint unused;
};
GPU_INNER_TYPE(Glass, unused)

#endif
