// What both stages know of one disturbance in one map.
#include "features/water/noise.glsl"

layout(constant_id = 0) const uint KIND = STIR_RIPPLES;

struct Stir {
    float age_s;
    float size_m;
    float radius_m; // of the highest ring, or of the cloud
    float texel_m;
    float amount; // the slope of that ring, or the cloud's cover
    vec3 extra;   // the heading, times how much higher rings are ahead, and foam; or the colour
    vec2 seed_m;
};

// In radii, beyond which nothing is left.
const float RIPPLE_REACH = 1.9;
const float SILT_REACH = 1.6;
