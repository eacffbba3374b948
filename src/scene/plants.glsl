// Whether a plant is a mesh or an impostor, and how an impostor is laid out.
#ifndef WOLD_SCENE_PLANTS_GLSL
#define WOLD_SCENE_PLANTS_GLSL

#include "gpu/bindless.glsl"
#include "scene/projector_gpu.h"
#include "scene/view.glsl"

// A plant starts to shrink away at this share of its species' distance.
const float SHRINKS_FROM = 0.8;

// One that is smaller than this in a cascade casts as an impostor.
const float LEAST_MESH_CASTER_TEXELS = 24.0;

mat3 plant_turn(Plant plant)
{
    vec4 q = normalize(vec4(unpackSnorm2x16(plant.rotation.x), unpackSnorm2x16(plant.rotation.y)));
    return mat3(1.0 - 2.0 * dot(q.xyz, q.xyz)) + 2.0 * outerProduct(q.xyz, q.xyz) +
           2.0 * q.w * mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0);
}

// Multiplies its colour: from darker and cooler to lighter and warmer.
vec3 plant_tint(Plant plant)
{
    vec2 shade = vec2(plant.traits >> 16U & 15U, plant.traits >> 20U & 15U) / 7.5 - 1.0;
    return 1.0 + SPECIES_OF(plant).variation * (0.55 * shade.x + vec3(0.45, 0.05, -0.3) * shade.y);
}

float plant_radius_m(Plant plant)
{
    return plant_scale(plant) * SPECIES_OF(plant).radius_m;
}

float plant_distance_m(Plant plant)
{
    return distance(relative_to_eye(plant_place(plant)), view.vantage_m);
}

float mesh_range_m(Plant plant)
{
    return min(view.plants.mesh_radii * plant_radius_m(plant),
               (view.plants.mesh_radii == PLANTS_ALWAYS_MESHES ? 1.0 : SHRINKS_FROM) *
                   SPECIES_OF(plant).distance_m);
}

// 0 for a mesh and 1 for an impostor. In between, they share the pixels.
float impostor_share(Plant plant)
{
    float beyond = plant_distance_m(plant) / mesh_range_m(plant) - 1.0;
    return saturate(1.0 + beyond / max(view.plants.fading_share, 1e-9));
}

// It shrinks away as it nears its species' distance.
float impostor_scale(Plant plant)
{
    return plant_scale(plant) * saturate((1.0 - plant_distance_m(plant) / SPECIES_OF(plant).distance_m) /
                                         (1.0 - SHRINKS_FROM));
}

// By the distance from the anchor, which the camera is never a step away from. Impostors cast into
// caches, which a bent plant would spoil in every frame.
bool casts_as_mesh(Plant plant, Projector projector)
{
    float texels = plant_radius_m(plant) * projector.focal * float(projector.face_px);
    return distance(plant_site_m(plant), view.plants.anchor_m) <
               mesh_range_m(plant) + PLANT_ANCHOR_STEP_M &&
           (projector.near_m > 0.0 || texels > LEAST_MESH_CASTER_TEXELS ||
            (plant.traits & PLANT_BENT) != 0U ||
            view.plants.mesh_radii == PLANTS_ALWAYS_MESHES);
}

// Right, up and towards the viewer, who stands in that direction from the plant.
mat3 facing_axes(vec2 angles_rad)
{
    vec2 s = sin(angles_rad);
    vec2 c = cos(angles_rad);
    return mat3(c.x, 0.0, -s.x, -s.y * s.x, c.y, -s.y * c.x, c.y * s.x, s.y, c.y * c.x);
}

// Azimuth and elevation.
vec2 angles_of(vec3 direction)
{
    return vec2(atan(direction.x, direction.z + 1e-20), asin(clamp(direction.y, -1.0, 1.0)));
}

const vec2 FRAME_STEPS_RAD = vec2(2.0 * PI / float(IMPOSTOR_AZIMUTHS), IMPOSTOR_ELEVATION_STEP_RAD);

// In steps, and never below 0.
vec2 frame_place(vec2 angles_rad)
{
    vec2 steps = angles_rad / FRAME_STEPS_RAD;
    return vec2(steps.x + float(IMPOSTOR_AZIMUTHS),
                clamp(steps.y, 0.0, float(IMPOSTOR_ELEVATIONS - 1U)));
}

// At a scale of 1. A card is cut down to the cylinder, as the steepest frame that it shows sees it.
float card_half_height_m(Plant plant, float elevation_rad)
{
    float steepest_rad = ceil(frame_place(vec2(0.0, elevation_rad)).y) * FRAME_STEPS_RAD.y;
    return min(SPECIES_OF(plant).half_height_m + SPECIES_OF(plant).half_width_m * sin(steepest_rad),
               SPECIES_OF(plant).radius_m);
}

// `threshold` chooses between two: azimuths only near their middle, since they would ghost; and
// elevations in proportion, since a little of a top can be most of the light.
uint frame_at(vec2 place, float threshold)
{
    uvec2 steps = uvec2(place + 0.5 + vec2(0.3, 0.999) * (threshold - 0.5));
    return steps.y * IMPOSTOR_AZIMUTHS + steps.x % IMPOSTOR_AZIMUTHS;
}

mat3 frame_axes(uint frame)
{
    return facing_axes(vec2(frame % IMPOSTOR_AZIMUTHS, frame / IMPOSTOR_AZIMUTHS) *
                       FRAME_STEPS_RAD);
}

// In the whole image, for a point that is right and up from the middle, in radii.
uvec2 frame_texel(uint frame, vec2 point)
{
    const float side = float(IMPOSTOR_FRAME_PX);
    return uvec2(frame % IMPOSTOR_COLUMNS, frame / IMPOSTOR_COLUMNS) * IMPOSTOR_FRAME_PX +
           uvec2(clamp((0.5 + vec2(0.5, -0.5) * point) * side, 0.0, side - 1.0));
}

// Of an image that is a Species' `shape`.
vec4 shape_at(uint image, uvec2 texel)
{
    return texelFetch(textures[nonuniformEXT(image)], ivec2(texel), 0);
}

bool is_covered(vec4 shape)
{
    return shape.b > 0.0;
}

// Towards the viewer, in radii.
float shape_depth(vec4 shape)
{
    return 2.0 * shape.b - 1.0;
}

#endif
