// Looking up the shadows of point and spot lights. Include it after GPU_ARGS, with a Lighting in
// `args.lighting`.
#ifndef WOLD_SHADING_ATLAS_GLSL
#define WOLD_SHADING_ATLAS_GLSL

#include "scene/projector.glsl"
#include "shading/receiver.glsl"

// A light's tile, and what its record says of how the tile was drawn.
struct Lamp {
    ShadowTile tile;
    vec3 axis; // of a spot; of any length
    float near_m;
};

float face_px_of(ShadowTile tile)
{
    return args.lighting.shadows.atlas_px / float(ATLAS_CELLS) *
           float(1U << (tile.place >> 12U & 7U));
}

float faded(ShadowTile tile, float lit)
{
    return mix(1.0, lit, float(tile.place >> TILE_STRENGTH_SHIFT) / 255.0);
}

// Turns `point`, which is from the light, and `normal` into the axes of the face that sees the
// point. Returns its texel in the atlas.
vec2 enter_face(Lamp lamp, inout vec3 point_m, inout vec3 normal)
{
    uint face = 0U;
    if ((lamp.tile.place & TILE_IS_CUBE) != 0U) {
        vec3 size = abs(point_m);
        face = size.x >= max(size.y, size.z) ? (point_m.x > 0.0 ? 0U : 3U)
               : size.y >= size.z            ? (point_m.y > 0.0 ? 1U : 4U)
                                             : (point_m.z > 0.0 ? 2U : 5U);
        point_m = in_cube_face(point_m, face);
        normal = in_cube_face(normal, face);
    } else {
        vec3 forward = normalize(lamp.axis);
        vec3 right = normalize(cross(
            forward, (lamp.tile.place & TILE_IS_UPRIGHT) != 0U ? vec3(1, 0, 0) : vec3(0, 1, 0)));
        mat3 axes = mat3(right, cross(forward, right), forward);
        point_m *= axes;
        normal *= axes;
    }
    point_m.z = max(point_m.z, 1e-9);
    float half_px = 0.5 * face_px_of(lamp.tile);
    vec2 cell = vec2(uvec2(lamp.tile.place, lamp.tile.place >> 6U) % ATLAS_CELLS);
    vec2 middle = cell * (args.lighting.shadows.atlas_px / float(ATLAS_CELLS)) +
                  (2.0 * vec2(cube_face_cell(face)) + 1.0) * half_px;
    return middle + clamp(point_m.xy * (lamp.tile.focal * half_px / point_m.z),
                          GUARD_BAND_PX - half_px, half_px - GUARD_BAND_PX);
}

// The share of a light that a surface gets. The point is lifted clear of its own texels before a
// face is chosen, and by the same for every face, so that their edges do not show.
float lamp_light(Lamp lamp, Receiver receiver, vec3 to_light, float distance_m)
{
    float texel_rad = 2.0 / (lamp.tile.focal * face_px_of(lamp.tile));
    float sine = sqrt(saturate(1.0 - square(dot(receiver.normal, to_light))));
    float lift_m = distance_m * (texel_rad * (1.5 * sine + 0.15) + 1e-4) + receiver.slack_m;
    vec3 normal = receiver.normal;
    vec3 point_m = normal * lift_m - to_light * distance_m;
    vec2 texel = enter_face(lamp, point_m, normal);
    // Over a plane, the inverse of depth is linear in texels.
    vec2 slope = normal.xy * texel_rad / min(dot(normal, point_m), -LEAST_COSINE * distance_m);
    return faded(lamp.tile,
                 filter_3x3(args.lighting.shadows.atlas_image, args.lighting.shadows.atlas_px,
                            texel, lamp.near_m / point_m.z, lamp.near_m * slope));
}

// The same for a point in the air, from one comparison.
float lamp_light_in_air(Lamp lamp, vec3 from_light_m)
{
    vec3 no_normal = vec3(0.0);
    vec2 texel = enter_face(lamp, from_light_m, no_normal);
    return faded(lamp.tile, sample_shadow(args.lighting.shadows.atlas_image,
                                          texel / args.lighting.shadows.atlas_px,
                                          lamp.near_m / from_light_m.z));
}

#endif
