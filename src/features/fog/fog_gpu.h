/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_FOG_FOG_GPU_H
#define WOLD_FEATURES_FOG_FOG_GPU_H

#include "shading/lighting_gpu.h"

/* One invocation fills so many froxels of a column. */
#define SLICES_PER_THREAD 4U

/* The noise repeats after so many of its widest patches. */
#define NOISE_PERIOD 1024U

#define NO_MAIN_LIGHT 0xFFFFFFFFU

struct FogArgs {
    Lighting lighting;
    GPU_POINTER(FogVolume) volumes;
    GPU_POINTER(uvec4) volume_masks; /* for each column, a bit for each volume that it meets */
    uint volume_count;

    uint depth;
    uint extremes; /* between each four columns: the greatest depth, its pixel, and the least */
    /* For each column. */
    uint sights; /* how deep it sees; then the greatest depth of any pixel that looks it up, and
                    that pixel */
    uint glow;   /* the cd/m² of opaque white fog without lamps or main light; then the least such
                    depth */
    uint near_part; /* of the froxel that this least depth is in, what lies before it */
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
    float jitter;      /* of the main light's shadow */
    float lamp_jitter; /* the same in every live frame, since nothing would average it */
    /* Of the lamps, this sample takes those whose index is x modulo y, which is a power of two. */
    uvec2 lamp_turn;
    Frustum before; /* of the last volume */
    float log_step_before;
    /* The share of the main light that shadows leave, summed over frames, and the sum's weight. No
     * light itself is kept, so one that moves or dims leaves no trail. */
    uint history_before; /* 0 if there is none */
    uint history;        /* 0 if none is kept */
};
GPU_TYPE(FogArgs)

#endif
