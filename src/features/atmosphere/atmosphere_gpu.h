/* Compiles as C and as GLSL. */
#ifndef WOLD_FEATURES_ATMOSPHERE_ATMOSPHERE_GPU_H
#define WOLD_FEATURES_ATMOSPHERE_ATMOSPHERE_GPU_H

#include "shading/lighting_gpu.h"

#define SCATTERING_PX 32U
#define SKYLIGHT_PX 64U
#define SKY_VIEW_WIDTH_PX 192U

#define SKY_PANORAMA_WIDTH_PX 512U
#define SKY_PANORAMA_HEIGHT_PX 256U

/* Coefficients are per kilometre. */
struct Air {
    vec3 rayleigh_scattering;
    float rayleigh_height_km;
    vec3 mie_scattering;
    vec3 mie_extinction;
    float mie_height_km;
    float mie_anisotropy;
    vec3 ozone_absorption;
    vec3 ozone_km; /* bottom, peak and top */
    vec3 ground_albedo;
};
GPU_TYPE(Air)

/* What is drawn beyond the air. */
struct Heavens {
    vec3 star_axes[3];
    float stars;
    vec3 moon_nits; /* of the full disc's middle, scaled so that this phase gives the moon's lux */
    float earthshine; /* as a share of that */
    float refraction; /* the density of the air at the camera, as a share of sea level's */
    uint hidden;      /* from a probe: surfaces have the sun and the moon as lights */
};
GPU_TYPE(Heavens)

/* Every pass takes these, and declares the images that it uses. */
struct AtmosphereArgs {
    Lighting lighting; /* its `sky` alone, but for the background */
    Air air;
    Heavens heavens;
    vec3 night_nits;
    uint sky_view_rows;
    uint sky_view_steps;
    uint scattering; /* multiple scattering, for each lux above the air, as its logarithm */
    uint skylight;   /* the same for the sky's light on level ground */
    uint sky_view;   /* in cd/m², as its logarithm */
    /* With clouds: the part of `sky_view` in front of them, and the transmittance as far as them.
     */
    uint near_light;
    uint near_transmittance;
    uint depth;
    uint results[3];
};
GPU_TYPE(AtmosphereArgs)

#endif
