#version 460
// Rising noise, by how much of an ellipsoid the line of sight crosses before it ends.
#include "features/distortion/distortion_gpu.h"
#include "scene/distortion.glsl"
#include "scene/view.glsl"

GPU_ARGS(HazeArgs)

layout(location = 0) flat in HazeSource source;
layout(location = 0) out vec4 shift;

// In heights of the picture, for a source that is very near.
const float LARGEST_SHIFT = 0.02;

vec2 lattice_value(ivec3 cell)
{
    uvec3 at = uvec3(cell.x, cell.y & int(HAZE_PERIOD - 1U), cell.z);
    return unpackSnorm2x16(
        hash_word(at.x * 0x9E3779B9U + at.y * 0x85EBCA6BU + at.z * 0xC2B2AE35U + source.seed));
}

// Smooth, from -1 to 1.
vec2 ripples_at(vec3 place)
{
    ivec3 cell = ivec3(floor(place));
    vec3 within = smoothstep(0.0, 1.0, fract(place));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        vec3 shares = mix(1.0 - within, within, vec3(corner));
        sum += lattice_value(cell + corner) * (shares.x * shares.y * shares.z);
    }
    return sum;
}

float nearest_depth_m(vec2 screen)
{
    float stored = nearest_around(args.depth, screen, args.size_px);
    return stored > 0.0 ? depth_m_of(stored) : 1e30;
}

void main()
{
    vec2 screen = gl_FragCoord.xy / args.size_px;
    vec3 start_m = position_at(screen * view.size_px - view.jitter_px, 0.0) - source.relative_m;
    vec3 ray = view_ray(screen);

    // Where the ellipsoid is a ball of radius 1.
    vec3 start = start_m / source.half_size_m;
    vec3 way = ray / source.half_size_m;
    float closest_m = -dot(start, way) / dot(way, way);
    vec3 closest = start + closest_m * way;
    float thickness = 1.0 - dot(closest, closest);
    shift = vec4(0.0);
    if (thickness <= 0.0)
        return;
    float half_chord_m = sqrt(thickness / dot(way, way));
    float enters_m = max(closest_m - half_chord_m, view.near_m);
    float leaves_m = min(closest_m + half_chord_m, nearest_depth_m(screen));
    if (leaves_m <= enters_m)
        return;

    float middle_m = 0.5 * (enters_m + leaves_m);
    vec3 place = (start_m + middle_m * ray) / source.ripple_m;
    vec2 ripples = 0.65 * ripples_at(place - vec3(0.0, source.risen.x, 0.0)) +
                   0.35 * ripples_at(2.0 * place - vec3(0.0, source.risen.y, 0.0));
    float shift_m = source.strength_m * thickness * (leaves_m - enters_m) / (2.0 * half_chord_m);
    shift.xy = ripples * min(shift_m / picture_height_m_at(middle_m), LARGEST_SHIFT);
}
