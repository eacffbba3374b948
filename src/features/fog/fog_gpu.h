/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_FOG_FOG_GPU_H
#define WOLD_FEATURES_FOG_FOG_GPU_H

#include "shading/lighting_gpu.h"

/* One invocation fills so many froxels of a column. */
#define SLICES_PER_THREAD 4U

/* The noise repeats after so many of its widest patches. */
#define NOISE_PERIOD 1024U

#define NO_MAIN_LIGHT 0xFFFFFFFFU

/* The share of a light that shadows leave, averaged over frames: its sum, and the sum's weight. The
 * light itself is never kept, so one that moves or dims leaves no trail. */
struct FogHistory {
    uint before; /* 0 if there is none */
    uint result; /* 0 if none is kept */
};
GPU_TYPE(FogHistory)

struct FogArgs {
    Lighting lighting;
    GPU_POINTER(FogVolume) volumes;
    GPU_POINTER(uvec4) volume_masks; /* for each column, a bit for each volume that it meets */
    uint volume_count;

    uint depth;
    uint farthest; /* between each four columns: the greatest depth, and its pixel */
    uint sights;   /* for each column: how deep it sees; then `farthest` of the four around it */
    uint
        glow; /* for each column: the cd/m² of opaque white fog, but for lamps and the main light */
    uint beyond;
    uint froxels; /* each one's own scattered light and optical depth */
    uint result;

    vec3 albedo;
    float anisotropy;
    float noise;
    uint has_noise;   /* the layer or any volume */
    vec3 eye_patches; /* where in the noise the camera is */
    float patches_per_m;

    /* The directional light that is evaluated in every froxel, named as in Shadows.owner. */
    uint main_name;
    Body main_light;
    uint shadow_steps;
    float jitter;
    Frustum before; /* of the last volume */
    float log_step_before;
    FogHistory main_history;
    FogHistory lamp_history;
};
GPU_TYPE(FogArgs)

#endif
