// The Surface of an impostor.
#include "scene/plants.glsl"

// The frame that faces the light is a shadow map of the plant alone, at any distance. `point` and
// `to_light` are in its own axes, from its middle, in radii.
float own_light(Plant plant, vec3 point, vec3 to_light, float bias_texels, float threshold)
{
    uint frame = frame_at(frame_place(angles_of(to_light)), threshold);
    vec3 seen = point * frame_axes(frame);
    vec4 shape = shape_at(SPECIES_OF(plant).shape, frame_texel(frame, seen.xy));
    float bias = bias_texels * 2.0 / float(IMPOSTOR_FRAME_PX);
    return shape_depth(shape) > seen.z + bias ? 0.0 : 1.0;
}

// How far the light runs within the ellipsoid around the plant, to a point in it.
float path_within(Plant plant, vec3 point, vec3 to_light)
{
    vec3 halves = max(vec3(SPECIES_OF(plant).half_width_m, SPECIES_OF(plant).half_height_m,
                           SPECIES_OF(plant).half_width_m) /
                          SPECIES_OF(plant).radius_m,
                      0.05);
    vec3 p = point / halves;
    vec3 d = to_light / halves;
    float b = dot(p, d);
    return max((sqrt(max(b * b - dot(d, d) * (dot(p, p) - 1.0), 0.0)) - b) / dot(d, d), 0.0);
}

// Coarser levels than the fourth would mix the frames.
vec3 color_at(Plant plant, uvec2 texel, float texels_per_px)
{
    return textureLod(nonuniformEXT(sampler2D(textures[nonuniformEXT(SPECIES_OF(plant).color)],
                                              samplers[SAMPLER_TILED])),
                      (vec2(texel) + 0.5) / float(IMPOSTOR_PX),
                      min(log2(texels_per_px) + view.mip_bias - 1.0, 3.0))
        .rgb;
}

Surface impostor_surface(vec3 relative_m, uint index, uvec2 texel, vec2 pixel)
{
    Plant plant = view.plants.plants.at[index];
    float radius_m = plant_radius_m(plant);
    uvec2 cell = texel / IMPOSTOR_FRAME_PX;
    mat3 axes = frame_axes(cell.y * IMPOSTOR_COLUMNS + cell.x);
    // It is lit as it is shown: turned to face the viewer. Otherwise the lit side of a round thing
    // would be too wide or too narrow. Elevations need no turning, since they are mixed.
    mat3 turn = plant_turn(plant);
    float azimuth_rad = angles_of(direction_to_eye(relative_m) * turn).x;
    turn *= facing_axes(vec2(azimuth_rad - angles_of(axes[2]).x, 0.0));
    vec4 shape = shape_at(SPECIES_OF(plant).shape, texel);
    uint bits = uint(shape.a * 255.0 + 0.5);

    Surface surface = plain_surface(
        relative_m, turn * (axes * direction_from_octahedral(2.0 * shape.xy - 1.0).xzy));
    float texels_per_px =
        float(IMPOSTOR_FRAME_PX) * pixel_m_at(view_depth_m(relative_m)) / (2.0 * radius_m);
    surface.base_color = saturate(color_at(plant, texel, texels_per_px) * plant_tint(plant));
    vec4 finish = SPECIES_OF(plant).finish;
    // One normal stands for all that the pixel holds, and its own highlight would sparkle.
    surface.roughness = max(finish.x, 0.8 * smoothstep(4.0, 40.0, texels_per_px));
    surface.facing_reflectance = vec3(finish.y);
    surface.grazing_reflectance = finish.z;
    surface.metallic = finish.w;
    surface.occlusion = float(bits >> 4U) / 15.0;
    surface.translucency = float(bits & 15U) / 15.0;
    if (args.to_light == vec3(0.0))
        return surface;

    vec2 across = (vec2(texel % IMPOSTOR_FRAME_PX) + 0.5) * (2.0 / float(IMPOSTOR_FRAME_PX)) - 1.0;
    vec3 point = axes * vec3(across.x, -across.y, shape_depth(shape));
    vec3 to_light = args.to_light * turn;
    // A solid must not shade its own slope. Leaves lie so close that they do shade each other.
    float cosine = abs(dot(surface.normal, args.to_light));
    bool leafy = SPECIES_OF(plant).leafy != 0U;
    float bias_texels = leafy ? 1.5 : 2.5 + 1.5 / max(cosine, 0.15);
    surface.own_light = own_light(plant, point, to_light, bias_texels, bayer(pixel));
    // So the cascades need only be asked about other things, from outside the plant. A solid may
    // fill the corners of its cylinder, which stand out from the ellipsoid.
    surface.face_normal = surface.smooth_normal = args.to_light;
    surface.slack_m = radius_m * (path_within(plant, point, to_light) + (leafy ? 0.1 : 0.42));
    return surface;
}
