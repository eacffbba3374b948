// Smooth noise for water.
#include "base/maths.glsl"
#include "features/water/water_gpu.h"

// Four values from 0 to 1. With a power of two for `cells_per_m` it repeats as the waves do.
vec4 water_noise(vec2 place_m, float cells_per_m)
{
    vec2 at = place_m * cells_per_m;
    uvec4 cells = uvec4(ivec4(floor(at).xyxy) + ivec4(0, 0, 1, 1)) &
                  (uint(WATER_PERIOD_M * cells_per_m) - 1U);
    uvec4 words = cells.xzxz + (cells.yyww << 16U);
    vec2 share = smoothstep(0.0, 1.0, fract(at));
    return mix(mix(unpackUnorm4x8(hash_word(words.x)), unpackUnorm4x8(hash_word(words.y)), share.x),
               mix(unpackUnorm4x8(hash_word(words.z)), unpackUnorm4x8(hash_word(words.w)), share.x),
               share.y);
}
