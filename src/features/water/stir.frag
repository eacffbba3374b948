#version 460
// One disturbance's rings and foam, or its silt. Blending adds the rings, and foam damps older
// ones.
#include "features/water/stir.glsl"

layout(location = 0) in vec2 away_m;
layout(location = 1) flat in Stir stir;
layout(location = 0) out vec4 result;

// Cauchy and Poisson's rings, by stationary phase: each wavelength is where its group speed has
// taken it, so the phase is g t² / 4r, and crests run outwards through the group at twice its
// speed.
vec4 rings()
{
    float distance_m = max(length(away_m), 1e-4);
    vec2 outward = away_m / distance_m;
    float radii = distance_m / stir.radius_m;
    float height = exp(-square(log(radii)) * (radii < 1.0 ? 1.8 : 7.0)) *
                   saturate(4.0 * (RIPPLE_REACH - radii));
    float slope = stir.amount * height * (1.0 + dot(outward, stir.extra.xy));
    float wavelength_m = stir.size_m * radii * radii;
    float kept = smoothstep(2.0, 4.5, wavelength_m / stir.texel_m);
    float phase_rad = 2.0 * PI * distance_m / wavelength_m;

    float foam_m = stir.size_m * (0.7 + 0.25 * stir.age_s);
    float foam = stir.extra.z * square(saturate(1.0 - square(distance_m / foam_m)));
    return vec4(outward * (slope * kept * sin(phase_rad)),
                0.5 * square(slope) * (1.0 - kept * kept), 0.7 * foam);
}

// Its lobes grow with it, and turn over slowly.
vec4 cloud()
{
    vec2 radii = away_m / stir.radius_m;
    vec4 noise = water_noise(radii + stir.seed_m + 0.15 * sqrt(stir.age_s), 2.0);
    float edge = length(radii + 0.5 * (noise.xy - 0.5)) / (0.7 + 0.5 * noise.z);
    float cover = stir.amount * (1.0 - smoothstep(0.2, 1.0, edge)) * (0.3 + 0.7 * noise.w);
    return vec4(stir.extra * (0.85 + 0.3 * noise.w), 1.0) * cover;
}

void main()
{
    result = KIND == STIR_SILT ? cloud() : rings();
}
