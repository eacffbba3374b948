// How much fog there is, and of what colour.

// Where a line of sight enters and leaves a volume, as depths; out of order if it misses.
vec2 volume_span_m(FogVolume volume, Sight sight, out Sight own)
{
    mat3 to_own = transpose(
        mat3(volume.own_from_world[0], volume.own_from_world[1], volume.own_from_world[2]));
    own = Sight(to_own * (sight.start_m - curved(relative_to_eye(volume.place))),
                to_own * sight.step_m);
    if (volume.is_sphere != 0U) {
        float speed_squared = dot(own.step_m, own.step_m);
        float nearest_m = -dot(own.start_m, own.step_m) / speed_squared;
        vec3 nearest = own.start_m + own.step_m * nearest_m;
        float inside = 1.0 - dot(nearest, nearest);
        return nearest_m + vec2(-1.0, 1.0) * sign(inside) * sqrt(abs(inside) / speed_squared);
    }
    vec3 inverse = 1.0 / mix(own.step_m, vec3(1e-20), lessThan(abs(own.step_m), vec3(1e-20)));
    vec3 middle_m = -own.start_m * inverse;
    return vec2(max3(middle_m - abs(inverse)), -max3(-middle_m - abs(inverse)));
}

bool meets_volume(FogVolume volume, Sight sight, float far_m)
{
    Sight own;
    vec2 span_m = volume_span_m(volume, sight, own);
    return volume.extinction_per_m > 0.0 && max(span_m.x, 0.0) < min(span_m.y, far_m);
}

float volume_density(FogVolume volume, vec3 own)
{
    vec3 from_edge = volume.is_sphere != 0U ? vec3(1.0 - length(own), 1.0, 1.0) : 1.0 - abs(own);
    vec3 shares = smoothstep(0.0, volume.softness, from_edge);
    return shares.x * shares.y * shares.z;
}

// From -1 to 1, at four corners of a lattice's cell.
vec4 corner_values(uvec4 hashes)
{
    hashes = (hashes ^ hashes >> 15U) * 0x2C1B3C6DU;
    hashes = (hashes ^ hashes >> 13U) * 0x297A2D39U;
    return vec4(ivec4(hashes)) / 2147483648.0;
}

float value_noise(vec3 p)
{
    const uvec3 primes = uvec3(0x9E3779B1U, 0x85EBCA77U, 0xC2B2AE3DU);
    uvec3 cell = uvec3(ivec3(floor(p)));
    uvec3 low = cell % NOISE_PERIOD * primes;
    uvec3 high = (cell + 1U) % NOISE_PERIOD * primes;
    uvec4 level = uvec4(low.x, high.x, low.x, high.x) + uvec4(low.yy, high.yy);
    vec3 t = smoothstep(0.0, 1.0, fract(p));
    vec4 values = mix(corner_values(level + low.z), corner_values(level + high.z), t.z);
    values.xy = mix(values.xy, values.zw, t.y);
    return mix(values.x, values.y, t.x);
}

// From -1 to 1, with a mean of 0. Detail that is finer than the stretch which the point stands for
// is left out: it would swim as the slices move through it.
float patchiness(vec3 relative_m, float length_m)
{
    vec3 p = args.eye_patches + relative_m * args.patches_per_m;
    float patches = length_m * args.patches_per_m;
    float sum = 0.0;
    float weight = 1.7;
    for (int octave = 0; octave < 3; octave++) {
        sum += weight * saturate(1.5 - patches) * value_noise(p);
        p = 2.0 * p.yzx + vec3(0.37, 5.61, 11.83);
        patches *= 2.0;
        weight *= 0.55;
    }
    return clamp(sum, -1.0, 1.0);
}

// As optical depths: of scattering in rgb, and of extinction in a.
vec4 volumes_between(uvec4 masks, Sight sight, vec2 depths_m, float pattern)
{
    vec4 sum = vec4(0.0);
    for (uint word = 0U; word < 4U; word++, masks = masks.yzwx) {
        for (uint bits = masks.x; bits != 0U; bits &= bits - 1U) {
            FogVolume volume = args.volumes.at[32U * word + uint(findLSB(bits))];
            Sight own;
            vec2 span_m = volume_span_m(volume, sight, own);
            span_m = vec2(max(span_m.x, depths_m.x), min(span_m.y, depths_m.y));
            float density = 1.0;
            if (volume.softness > 0.0) {
                density = 0.0;
                for (int i = 0; i < 4; i++)
                    density +=
                        0.25 * volume_density(volume, own.start_m +
                                                          own.step_m * mix(span_m.x, span_m.y,
                                                                           (float(i) + 0.5) / 4.0));
            }
            if (span_m.x < span_m.y)
                sum += vec4(volume.albedo, 1.0) *
                       (volume.extinction_per_m * density * (span_m.y - span_m.x) *
                        (1.0 + volume.noise * pattern));
        }
    }
    return sum * length(sight.step_m);
}
