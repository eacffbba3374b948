// Looking up the ground's own shadow. Define RELIEF as a Relief first.
#ifndef WOLD_SHADING_RELIEF_GLSL
#define WOLD_SHADING_RELIEF_GLSL

#include "scene/ground.glsl"
#include "shading/relief_gpu.h"

// The first level from `level` on that serves a spot. `blend` of 0 to 1 takes the next one sooner.
int relief_level_at(int level, vec2 spot, float blend)
{
    while (level + 1 < GRID.level_count && distance(spot, RELIEF.windows[level].center) >=
                                               RELIEF.windows[level].radius * (1.0 - 0.2 * blend))
        level++;
    return level;
}

vec3 relief_texel(uint index)
{
    uvec2 words = RELIEF.texels.at[index];
    return vec3(uintBitsToFloat(words.x), unpackHalf2x16(words.y));
}

// The three parts of a texel. Off the grid there is no shadow.
vec3 relief_at(int level, vec2 spot)
{
    uvec2 size = RELIEF.windows[level].size;
    vec2 at = vec2(dot(spot, RELIEF.step_from_spot), dot(spot, RELIEF.line_from_spot)) /
                  float(1 << level) +
              RELIEF.windows[level].shift;
    if (any(lessThan(at, vec2(0.0))) || any(greaterThanEqual(at, vec2(size) - 1.0)))
        return vec3(-2e6, -1.0, -1.0);
    uint index = RELIEF.windows[level].first_texel + uint(at.x) * size.y + uint(at.y);
    vec2 share = fract(at);
    return mix(mix(relief_texel(index), relief_texel(index + 1U), share.y),
               mix(relief_texel(index + size.y), relief_texel(index + size.y + 1U), share.y),
               share.x);
}

// The share of the light that the ground leaves a point. One that is `on_ground` is taken to be at
// the level's own height, so that the ground does not shade itself where two levels differ.
float relief_light(vec3 relative_m, bool on_ground, float blend)
{
    vec2 spot = spot_at(relative_m.xz);
    int level = relief_level_at(0, spot, blend);
    vec3 found_m = relief_at(level, spot);
    float above_m =
        on_ground ? 0.0 : max(uncurved(relative_m).y - GRID.origin_m.y - found_m.x, 0.0);
    // No edge is much sharper than the cells that cast it.
    float umbra_m = min(found_m.y, found_m.z - 0.03 * RELIEF.step_m * float(1 << level));
    return smoothstep(0.0, 1.0, (above_m - umbra_m) / max(found_m.z - umbra_m, 1e-9));
}

#endif
