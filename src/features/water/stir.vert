#version 460
// A square around each disturbance, in each map.
#include "features/water/stir.glsl"
#include "scene/view.glsl"

GPU_ARGS(StirArgs)

layout(location = 0) out vec2 away_m;
layout(location = 1) flat out Stir stir;

// How long what was pushed goes on moving.
const float COASTING_S = 0.25;

void spread_rings(Disturbance source, float age_s)
{
    float group_m_per_s = 0.5 * sqrt(9.81 * source.size_m / (2.0 * PI));
    stir.radius_m = 0.5 * source.size_m + group_m_per_s * age_s;
    stir.amount = 0.8 * source.strength * source.size_m / (0.5 * source.size_m + stir.radius_m) *
                  smoothstep(0.0, 0.08, age_s) * (1.0 - smoothstep(0.0, RIPPLE_LIFE_S, age_s));
    float speed_m_per_s = length(source.velocity_m_per_s);
    stir.extra.xy = 0.6 * source.velocity_m_per_s / (speed_m_per_s + 2.0 * group_m_per_s);
    stir.extra.z = sqrt(saturate(2.0 * source.strength - 1.0)) * smoothstep(0.0, 0.08, age_s) *
                   square(saturate(1.0 - age_s / (0.6 * RIPPLE_LIFE_S)));
}

// It widens as by diffusion. One that is finer than the map is spread over a texel.
void spread_silt(Disturbance source, float age_s)
{
    float radius_m = source.size_m * (0.7 + 0.9 * sqrt(age_s));
    stir.radius_m = max(radius_m, stir.texel_m);
    stir.amount = source.silt * square(radius_m / stir.radius_m) *
                  min(1.5 * source.size_m / radius_m, 0.95) * smoothstep(0.0, 0.3, age_s) *
                  square(1.0 - age_s / SILT_LIFE_S);
    stir.extra = source.silt_color;
}

void main()
{
    uint square_index = uint(gl_VertexIndex) / 6U;
    uint map = square_index % STIR_MAPS;
    vec3 map_m = args.maps_m[map];
    Disturbance source =
        args.disturbances.at[(args.first_row + square_index / STIR_MAPS) % MAX_DISTURBANCES];
    precise float age_s = (args.time_s.x - source.time_s.x) + (args.time_s.y - source.time_s.y);
    age_s = clamp(age_s, 0.0, KIND == STIR_SILT ? SILT_LIFE_S : RIPPLE_LIFE_S);

    uint seed = hash_word(floatBitsToUint(source.time_s.x) +
                          hash_word(floatBitsToUint(source.place.offset_m.x) +
                                    hash_word(floatBitsToUint(source.place.offset_m.z))));
    stir = Stir(age_s, source.size_m, 0.0,
                map_m.z / float(KIND == STIR_SILT ? SILT_MAP_PX : RIPPLE_MAP_PX), 0.0, vec3(0.0),
                WATER_PERIOD_M * unpackUnorm2x16(seed));
    if (KIND == STIR_SILT)
        spread_silt(source, age_s);
    else
        spread_rings(source, age_s);

    vec2 coasted_m = source.velocity_m_per_s * COASTING_S;
    coasted_m *= (1.0 - exp(-age_s / COASTING_S)) / (1.0 + length(coasted_m) / source.size_m);
    vec2 middle_m = relative_to_eye(source.place).xz + source.flow_m_per_s * age_s + coasted_m;
    // Each cloud wanders, so that a row of them billows instead of making a stripe.
    if (KIND == STIR_SILT)
        middle_m += (unpackUnorm2x16(hash_word(seed)) - 0.5) * (0.7 * source.size_m * sqrt(age_s));
    float reach_m =
        stir.amount > 0.0 ? stir.radius_m * (KIND == STIR_SILT ? SILT_REACH : RIPPLE_REACH) : 0.0;
    int corner = gl_VertexIndex % 3 + gl_VertexIndex % 6 / 3;
    vec2 corner_m = middle_m + reach_m * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
    vec2 in_map = saturate((corner_m - map_m.xy) / map_m.z);
    away_m = map_m.xy + in_map * map_m.z - middle_m;
    gl_Position =
        vec4(2.0 * vec2((float(map) + in_map.x) / float(STIR_MAPS), in_map.y) - 1.0, 0.0, 1.0);
}
