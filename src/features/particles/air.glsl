// How the air moves. Phases are products of ticks that wrap, so they are exact at any time.

const uint EDDY_PERIOD = 256U;

// The mean of this is that of the wind which bends the grass.
vec3 wind_m_per_s_at(uint tick)
{
    vec2 phases = vec2(uvec2(9001U, 24107U) * tick >> 8U) * (2.0 * PI * exp2(-24.0)) - PI;
    return args.wind_m_per_s * mix(1.0, 0.5 + dot(sin(phases), vec2(0.32, 0.18)), args.gusts);
}

// The curl of a smooth random vector field, which has no sources or sinks (Bridson, Hourihan and
// Nordenstam, "Curl-Noise for Procedural Fluid Flow", 2007). Its root mean square is 1.
vec3 curl_noise(vec3 place, uint salt)
{
    uvec3 cell = uvec3(ivec3(floor(place)));
    vec3 f = fract(place);
    vec3 far_share = f * f * (3.0 - 2.0 * f);
    vec3 slope = 6.0 * f * (1.0 - f);
    vec3 curl = vec3(0.0);
    [[unroll]] for (uint i = 0U; i < 8U; i++)
    {
        uvec3 corner = uvec3(i, i >> 1U, i >> 2U) & 1U;
        uvec3 at = (cell + corner) % EDDY_PERIOD;
        vec3 potential = unpackSnorm4x8(hash_word((at.x | at.y << 8U | at.z << 16U) ^ salt)).xyz;
        vec3 shares = mix(1.0 - far_share, far_share, bvec3(corner));
        curl += cross(mix(-slope, slope, bvec3(corner)) * shares.yzx * shares.zxy, potential);
    }
    return curl / 1.63;
}

// `from_anchor_m` is at a scale of 1.
vec3 stirring_m_per_s(uint pc, vec3 from_anchor_m, uint tick)
{
    vec3 a = INSTRUCTION.a;
    float pace = SYSTEM.pace;
    uvec3 rates = uvec3(vec3(0.55, 0.7, 0.45) * (a.z / pace * float(EDDY_PERIOD)));
    vec3 drift = vec3(rates * tick >> 8U) * (float(EDDY_PERIOD) * exp2(-24.0));
    return curl_noise(from_anchor_m * a.y - drift, INSTRUCTION.salt + SYSTEM.seed) * (a.x * pace);
}
