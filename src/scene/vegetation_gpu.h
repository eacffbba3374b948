/* Wind, grass and plants as shaders see them. Compiles as C and as GLSL. */
#ifndef WOLD_SCENE_VEGETATION_GPU_H
#define WOLD_SCENE_VEGETATION_GPU_H

#include "gpu/interop.h"

struct Wind {
    vec2 direction;
    float strength; /* 0..1 */
    float gusts;
    float radians_per_m;
    vec4 phases; /* of the gusts along x and z, of swinging and of fluttering */
    vec4 phases_before;
};
GPU_TYPE(Wind)

struct GrassLook {
    vec3 roots[2];
    vec3 tips[2];
    float near_m;
    float far_m;
    float translucency;
    float fullness; /* how far it hides the ground; 0 if there is none */
    uint id;
    uint semantic_class;
    uint mask; /* a bindless index; 0 if there is none */
};
GPU_TYPE(GrassLook)

#define PLANT_STEPS_PER_M 256

/* In the strongest wind, no part of a plant moves more than this share of its height, times its
 * sway. */
#define PLANT_SWAY_REACH 0.1F

#define PLANT_SPECIES_MASK 63U
#define PLANT_BENT 0x80000000U /* in its traits, while something has pushed it over */

struct Plant {
    ivec3 position; /* of its foot, in steps from the heightfield's centre */
    uvec2 rotation; /* a quaternion, in signed 16-bit numbers */
    uint traits;    /* its scale within the range in 16 bits, its shade in 8, and its species */
};
GPU_ARRAY_TYPE(Plant)

/* An impostor has a picture from each of so many sides, at each of a few steps of elevation. */
#define IMPOSTOR_AZIMUTHS 16U
#define IMPOSTOR_ELEVATIONS 4U
#define IMPOSTOR_ELEVATION_STEP_RAD 0.45F
#define IMPOSTOR_COLUMNS 8U
#define IMPOSTOR_FRAME_PX 128U
#define IMPOSTOR_PX (IMPOSTOR_COLUMNS * IMPOSTOR_FRAME_PX)

/* One scatter's model. Lengths are at a scale of 1. */
struct Species {
    float middle_m; /* above the foot, of a sphere and an upright cylinder around it */
    float radius_m;
    float half_width_m;
    float half_height_m;
    vec2 scales;
    float sway;
    float variation;
    float distance_m; /* huge if there is none */
    uint id;
    uint semantic_class;
    uint shadowless;
    uint leafy; /* some part is alpha-tested or translucent */
    uint color; /* the impostor's */
    /* Its octahedral normal; its depth across the sphere, or 0 where there is nothing; and its
     * translucency and above that its occlusion, in 4 bits each. */
    uint shape;
    vec4 finish; /* its mean roughness, reflectances facing and grazing, and metal */
};
GPU_ARRAY_TYPE(Species)

#define STAND_PLANTS 256U

/* Plants of one species that grow near each other. */
struct Stand {
    vec3 low_m; /* around all that they may reach, from the heightfield's centre */
    vec3 high_m;
    uint first_plant;
    uint count;
};
GPU_ARRAY_TYPE(Stand)

/* The camera's place is rounded to this for shadows, so that their caches last. */
#define PLANT_ANCHOR_STEP_M 8.0F

#define PLANTS_ALWAYS_MESHES 1e20F /* for `mesh_radii` */
#define FIRST_PLANT_ID 0xC0000000U

struct Plants {
    GPU_POINTER(Plant) plants;
    GPU_POINTER(Species) species;
    vec3 anchor_m;      /* from the heightfield's centre */
    float mesh_radii;   /* a plant is a mesh within so many of its radii from the camera */
    float fading_share; /* of that distance, over which the two cross-fade */
    uint unused;
};
GPU_INNER_TYPE(Plants, unused)

#endif
