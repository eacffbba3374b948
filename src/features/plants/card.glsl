// An impostor's card, which faces whoever looks. Define VARYING as `out` or `in` first.
#include "features/plants/plants_gpu.h"

#include "scene/plants.glsl"

// Right and up in radii; its depth; and what a radius towards the viewer adds to that.
layout(location = 0) VARYING vec4 on_card;
layout(location = 1) flat VARYING vec3 look;   // its frame_place and its impostor_share
layout(location = 2) flat VARYING uvec2 names; // of its image of shapes, and its plant

// From the plant's middle, at a scale of 1, in its own axes. `point` is the same in on_card's.
vec3 card_corner_m(Plant plant, vec2 angles_rad, uint corner, out vec2 point)
{
    float radius_m = SPECIES_OF(plant).radius_m;
    float half_width_m = SPECIES_OF(plant).half_width_m;
    float half_height_m = card_half_height_m(plant, angles_rad.y);
    vec2 corner_m = vec2(corner % 2U == 0U ? -half_width_m : half_width_m,
                         corner < 2U ? -half_height_m : half_height_m);
    point = corner_m / radius_m;
    return facing_axes(angles_rad) * vec3(corner_m, 0.0);
}

// Whether the plant covers this point of the card; and if so, its texel and its depth. One texel of
// the finest level decides, as one point of the mesh would, so that it covers as much at any size.
bool card_covers(vec4 point, vec2 place, uint shapes, float threshold, out uvec2 texel,
                 out float depth)
{
    texel = frame_texel(frame_at(place, threshold), point.xy);
    vec4 shape = shape_at(shapes, texel);
    depth = point.z + point.w * shape_depth(shape);
    return is_covered(shape);
}
