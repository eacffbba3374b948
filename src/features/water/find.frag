#version 460
// Finds the water on each line of sight, and copies what lies under it.
#include "features/water/common.glsl"

#include "features/water/find.glsl"
#include "scene/mud_shadow.glsl"

layout(location = 0) out vec4 result;
layout(location = 1) out vec4 behind;

vec3 without_haze(vec3 value, vec3 relative_m, vec2 pixel)
{
    Haze haze = haze_before(relative_m, pixel);
    vec3 own = max(value - haze.nits * args.lighting.exposure.at[0].pre_exposure, 0.0);
    return min(own / max(haze.clear, 1e-3), args.lighting.largest_value);
}

void main()
{
    vec2 pixel = gl_FragCoord.xy;
    float stored = fetch(args.depth, uvec2(pixel)).r;
    Found found = find_water(pixel, stored);
    if (found.body == PUDDLE)
        found.shadow = mud_shadow(position_at(pixel, found.surface_m), false, args.to_light, pixel);
    result = vec4(found.surface_m, found.bed_m, float(found.body) + found.shadow, found.kind);
    behind = vec4(0.0);
    if (found.kind >= SEEN_FROM_ABOVE) {
        vec3 value = fetch(args.color, uvec2(pixel)).rgb;
        // Water without a bed is bottomless; but from below, that is the sky.
        if (stored > 0.0)
            value = without_haze(value, position_at(pixel, found.bed_m), pixel);
        else if (found.kind == SEEN_FROM_ABOVE)
            value = vec3(0.0);
        behind = vec4(value, 1.0);
    }
}
