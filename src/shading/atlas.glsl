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

// The texel and the depth of a point, which is given from the light.
vec3 in_atlas(Lamp lamp, vec3 point_m)
{
    uint face = 0U;
    if ((lamp.tile.place & TILE_IS_CUBE) != 0U) {
        vec3 size = abs(point_m);
        face = size.x >= max(size.y, size.z) ? (point_m.x > 0.0 ? 0U : 3U)
               : size.y >= size.z            ? (point_m.y > 0.0 ? 1U : 4U)
                                             : (point_m.z > 0.0 ? 2U : 5U);
        point_m = in_cube_face(point_m, face);

    } else {
        vec3 forward = normalize(lamp.axis);
        vec3 right = normalize(cross(
            forward, (lamp.tile.place & TILE_IS_UPRIGHT) != 0U ? vec3(1, 0, 0) : vec3(0, 1, 0)));
        point_m *= mat3(right, cross(forward, right), forward);
    }
    point_m.z = max(point_m.z, 1e-9);
    float half_px = 0.5 * face_px_of(lamp.tile);
    vec2 cell = vec2(uvec2(lamp.tile.place, lamp.tile.place >> 6U) % ATLAS_CELLS);
    vec2 middle = cell * (args.lighting.shadows.atlas_px / float(ATLAS_CELLS)) +
                  (2.0 * vec2(cube_face_cell(face)) + 1.0) * half_px;
    vec2 offset_px = clamp(point_m.xy * (lamp.tile.focal * half_px / point_m.z),
                           GUARD_BAND_PX - half_px, half_px - GUARD_BAND_PX);
    return vec3(middle + offset_px, lamp.near_m / point_m.z);
}

// The share of a light that a surface gets. The point is lifted clear of its own texels before a
// face is chosen, and by the same for every face, so that their edges do not show.
float lamp_light(Lamp lamp, Receiver receiver, vec3 to_light, float distance_m)
{
    float texel_rad = 2.0 / (lamp.tile.focal * face_px_of(lamp.tile));

    float sine = sqrt(saturate(1.0 - square(dot(receiver.normal, to_light))));
    // The filter reads 1.5 texels away along both axes.
    float lift_m = distance_m * (texel_rad * (2.15 * sine + 0.1) + 1e-4) + receiver.slack_m;
    vec3 at = in_atlas(lamp, receiver.normal * lift_m +
                                 rounded_off_m(receiver, to_light, 0.3 * distance_m * texel_rad) -
                                 to_light * (distance_m * (1.0 - 0.4 * FOLD_TEXELS * texel_rad)));
    Shadows shadows = args.lighting.shadows;
    return faded(lamp.tile,
                 filter_3x3(shadows.atlas_image, shadows.atlas_px, at.xy, at.z, vec2(0.0)));
}

// The same for a point in the air, from one comparison.
float lamp_light_in_air(Lamp lamp, vec3 from_light_m)
{
    vec3 at = in_atlas(lamp, from_light_m);
    Shadows shadows = args.lighting.shadows;
    return faded(lamp.tile, sample_shadow(shadows.atlas_image, at.xy / shadows.atlas_px, at.z));
}

#endif
