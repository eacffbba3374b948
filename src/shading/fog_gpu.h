/* Fog, as the passes that shade need it. Compiles as C and as GLSL. */
#ifndef WOLD_SHADING_FOG_GPU_H
#define WOLD_SHADING_FOG_GPU_H

#include "gpu/interop.h"

/* The volume's columns run from edge to edge of the picture. Its slices are even in the logarithm
 * of depth + FOG_OFFSET_M, so the first starts at the camera and is not uselessly thin. */
#define FOG_SLICES 64U
#define FOG_OFFSET_M 2.0F

struct Fog {
    uint volume; /* the light and the opacity up to each border between slices; 0 without fog */
    uint beyond; /* for each column: the cd/m² of opaque fog past the volume */
    vec2 columns;
    float reach_m;
    float log_step;       /* from one slice to the next */
    float log_extinction; /* of the layer, per metre, at the height of the eye */
    float falloff_per_m;
    /* There are no volumes and no noise, so each pixel can find its own opacity in closed form. */
    uint is_smooth;
};
GPU_TYPE(Fog)

#endif
