// Tone curves, from exposed linear Rec.709 to linear light on the display.
#include "base/maths.glsl"

// Stephen Hill's fit of the ACES 1 reference and sRGB output transforms. The gain brings middle
// grey out near where it went in, as Filament and three.js do.
vec3 aces(vec3 color)
{
    const mat3 to_working =
        mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 to_display =
        mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = to_working * color / 0.6;
    return to_display *
           ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its contrast curve.
vec3 agx(vec3 color)
{
    const mat3 inset = mat3(0.8424791, 0.0423282, 0.0423757, 0.0784336, 0.8784686, 0.0784336,
                            0.0792237, 0.0791661, 0.8791430);
    const mat3 outset = mat3(1.1968790, -0.0528969, -0.0529716, -0.0980209, 1.1519031, -0.0980435,
                             -0.0990297, -0.0989612, 1.1510737);
    const float lowest_stop = -12.47393;
    const float highest_stop = 4.026069;
    vec3 x =
        saturate((log2(max(inset * color, 1e-10)) - lowest_stop) / (highest_stop - lowest_stop));
    vec3 y = ((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191;
    return pow(max(outset * (y * x - 0.00232), 1e-10), vec3(2.2));
}

// Khronos PBR Neutral: base colours come out as they are, and only highlights are compressed.
vec3 neutral(vec3 color)
{
    const float fresnel = 0.04;
    const float shoulder = 0.8 - fresnel;
    const float desaturation = 0.15;
    float darkest = min(min(color.r, min(color.g, color.b)), 2.0 * fresnel);
    color -= darkest - square(darkest) / (4.0 * fresnel);
    float peak = max(max3(color), shoulder);
    float compressed = 1.0 - square(1.0 - shoulder) / (peak + 1.0 - 2.0 * shoulder);
    float kept = 1.0 / (desaturation * (peak - compressed) + 1.0);
    return mix(vec3(compressed), color * (compressed / peak), kept);
}
