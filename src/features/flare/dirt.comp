#version 460
// Dust and dried drops on the front of a lens are far out of focus, so each shows as a disc.
#include "base/maths.glsl"
#include "features/flare/flare_gpu.h"
#include "gpu/bindless.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
GPU_ARGS(DirtArgs)

// Cells to the image's height; the share that have a speck; its brightness; and its edge's width.
const int KIND_COUNT = 5;
const vec4 KINDS[KIND_COUNT] =
    vec4[](vec4(2.5, 0.8, 0.10, 1.0), vec4(7.0, 0.45, 0.22, 0.25), vec4(13.0, 0.35, 0.35, 0.2),
           vec4(29.0, 0.12, 0.55, 0.3), vec4(71.0, 0.04, 0.8, 0.7));

vec3 speck_in(ivec2 cell, int kind, vec2 place)
{
    uint seed = hash_word(uint(cell.x + 8) + 256U * uint(cell.y + 8) + 65536U * uint(kind));
    vec4 shape = unpackUnorm4x8(seed);
    vec4 look = unpackUnorm4x8(hash_word(seed));
    if (shape.w > KINDS[kind].y)
        return vec3(0.0);
    float away = distance(place, vec2(cell) + shape.xy) / mix(0.3, 0.75, shape.z);
    float edge = KINDS[kind].w;
    float rim = mix(1.0, 0.7 + 0.5 * square(away), 1.0 - edge);
    vec3 tint = mix(vec3(1.0, 0.9, 0.75), vec3(0.8, 0.92, 1.0), look.y);
    return tint * KINDS[kind].z * mix(0.15, 1.0, square(look.x)) * rim *
           (1.0 - smoothstep(1.0 - edge, 1.0, away));
}

void main()
{
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(pixel, args.size_px)))
        return;
    vec3 sum = vec3(0.0);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        vec2 place = (vec2(pixel) + 0.5) / float(args.size_px.y) * KINDS[kind].x;
        for (int i = 0; i < 9; i++)
            sum += speck_in(ivec2(place) + ivec2(i % 3, i / 3) - 1, kind, place);
    }
    store(args.result, pixel, vec4(saturate(sum), 1.0));
}
