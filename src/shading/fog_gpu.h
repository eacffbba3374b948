/* Fog, as the passes that shade need it. Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_FOG_GPU_H
#define WOLD_SHADING_FOG_GPU_H

#include "gpu/interop.h"

/* The volume's columns run from edge to edge of the picture. Its slices are even in the logarithm
 * of depth + FOG_OFFSET_M, so the first starts at the camera and is not uselessly thin. */
#define FOG_SLICES 64U
#define FOG_OFFSET_M 2.0F

/* Nothing shows through this optical depth, not even the sun. */
#define OPAQUE_DEPTH 40.0F

/* Each pixel finds the smooth layer's optical depth for itself, in closed form. The volume holds,
 * up to each border between slices, the scattered light over the layer's opacity plus this; and the
 * rest of the optical depth. Neither has the layer's sharp horizon, so coarse columns do not show.
 */
#define OPACITY_FLOOR 0.02F

struct Fog {
    uint volume; /* 0 without fog */
    uint beyond; /* for each column: the cd/m² of opaque fog past the volume */
    vec2 columns;
    float reach_m;
    float log_step;       /* from one slice to the next */
    float log_extinction; /* of the layer, per metre, at the height of the eye */
    float falloff_per_m;
};
GPU_TYPE(Fog)

#endif
