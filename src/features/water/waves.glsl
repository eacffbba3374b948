// The shape of the surface, and what floats and hangs in the water. Include it after common.glsl.

struct Ruffle {
    vec2 slope;
    float variance; // of the slopes that are too fine for the pixel
};

// `place_m` moves with the flow. Noise bends the crests and breaks them into groups, since straight
// ones would weave a cloth.
Ruffle wind_waves(vec2 place_m, mat2 footprint_m, float steepness)
{
    Ruffle ruffle = Ruffle(vec2(0.0), 0.0);
    vec4 broad = water_noise(place_m, 0.5) - 0.5;
    vec4 fine = water_noise(place_m, 2.0) - 0.5;
    for (uint i = 0U; i < WATER_WAVES; i++) {
        Wave wave = args.waves[i];
        vec4 noise = mix(broad, fine, float(i) / float(WATER_WAVES));
        vec2 radians_per_px = wave.radians_per_m * footprint_m;
        float kept = square(saturate(1.0 - dot(radians_per_px, radians_per_px) / (PI * PI)));
        float slope = steepness * wave.slope;
        float phase_rad = dot(wave.radians_per_m, place_m) + wave.phase_rad + 9.0 * noise.x;
        ruffle.slope +=
            normalize(wave.radians_per_m) * (slope * kept * (1.0 + 2.0 * noise.y) * cos(phase_rad));
        ruffle.variance += 0.5 * square(slope) * (1.0 - kept * kept);
        broad = broad.yzwx;
        fine = fine.wxyz;
    }
    return ruffle;
}

// From the finest map that holds the place, and whose texels are not much less than `least_m`.
vec4 stirred_at(uint maps, float side_px, vec2 relative_m, float least_m)
{
    vec4 sum = vec4(0.0);
    float left = maps != 0U ? 1.0 : 0.0;
    for (uint i = 0U; i < STIR_MAPS && left > 0.0; i++) {
        vec3 map_m = args.maps_m[i];
        vec2 uv = (relative_m - map_m.xy) / map_m.z;
        float share = saturate(4.9 - 10.0 * max(abs(uv.x - 0.5), abs(uv.y - 0.5))) *
                      saturate(3.0 - least_m * side_px / map_m.z);
        if (share > 0.0)
            sum += left * share *
                   sample_linear(maps, vec2((float(i) + uv.x) / float(STIR_MAPS), uv.y));
        left *= 1.0 - share;
    }
    return sum;
}

// Eddies push its edges about, and fold thick and thin into each other. Each size is carried by the
// one above it. Gives the colour, and the extinction per metre.
vec4 silt_at(vec2 relative_m, vec2 place_m)
{
    const float half_cover_per_m = 2.5;
    if (args.silt == 0U)
        return vec4(0.0);
    vec2 creep_m = vec2(args.time_s / 16.0, 0.0);
    vec4 large = water_noise(place_m + creep_m, 1.0) - 0.5;
    vec4 middle = water_noise(place_m + 0.7 * large.xy - creep_m.yx, 4.0) - 0.5;
    vec4 small = water_noise(place_m + 0.5 * large.xy + 0.2 * middle.xy - creep_m, 16.0) - 0.5;
    vec4 held = stirred_at(args.silt, float(SILT_MAP_PX),
                           relative_m + 0.4 * large.zw + 0.3 * middle.zw + 0.08 * small.xy, 0.0);
    float billow = 0.9 * large.x + middle.y + 0.4 * small.z;
    return vec4(saturate(held.rgb / max(held.a, 1e-6) * (1.0 + 0.35 * billow)),
                half_cover_per_m * held.a / (1.1 - min(held.a, 1.0)) * exp2(2.0 * billow));
}

// As foam thins it opens into lace: what lasts is along the middle values of a noise.
float foam_cover(float foam, vec2 place_m, float pixel_m)
{
    if (foam <= 0.0)
        return 0.0;
    vec4 large = water_noise(place_m, 8.0);
    vec4 small = water_noise(place_m + 0.1 * large.zw, 32.0);
    float hole = 1.6 * abs(large.x - 0.5) + 0.45 * small.x;
    float lace = smoothstep(0.0, 0.35, foam - hole) * (0.6 + 0.4 * small.y);
    return mix(lace, 0.5 * foam * foam, saturate(pixel_m / 0.1));
}
