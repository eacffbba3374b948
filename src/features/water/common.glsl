// What finding water and shading it share.
#include "features/water/noise.glsl"

GPU_ARGS(WaterArgs)

layout(constant_id = 0) const uint LIGHTING = 0U;

#include "scene/mud.glsl"
#include "shading/shade.glsl"

// The depth of the sky, and of water that is not there.
const float NOWHERE_M = 1e9;

// A pixel of `args.found`.
struct Found {
    float surface_m;
    float bed_m;
    uint body;
    float kind;
    float shadow;
};

// What the air and the fog do to the light from a point.
struct Haze {
    vec3 nits;
    vec3 clear;
};

Haze haze_before(vec3 relative_m, vec2 pixel)
{
    vec2 screen = (pixel + view.jitter_px) / view.size_px;
    FogVeil fog = fog_between(relative_m, screen);
    Haze haze = Haze(fog.nits, vec3(fog.clear));
    if (WITH_ATMOSPHERE) {
        Sky sky = args.lighting.sky;
        vec3 at = aerial_place(sky, screen, 0.001 * distance_from_eye_m(relative_m));
        haze.nits += fog.clear * sample_volume(sky.aerial_light, at).rgb;
        haze.clear *= sample_volume(sky.aerial_transmittance, at).rgb;
    }
    return haze;
}
