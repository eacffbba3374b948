// The light that point and spot lights scatter out of a stretch of a line of sight. Steps are even
// in angle as the light sees them, which cancels its inverse square (Kulla and Fajardo, "Importance
// Sampling Techniques for Path Tracing in Participating Media", 2012).

// Distances along a unit direction.
struct Stretch {
    vec3 start_m;
    vec3 direction;
    vec2 span_m;
    float extinction_per_m; // on the way from a light
    float jitter;
};

// Narrows a span of the line to what lies within a cone of less than 180 degrees. `nearest_m` goes
// from the apex to the line's nearest point, and distances count from there. Seen from the apex,
// that is an arc about the direction in which the line's plane comes nearest to the axis.
vec2 angles_in_cone(vec2 angles, vec3 nearest_m, vec3 direction, vec3 cone_axis, float cone_offset)
{
    vec2 axis = -vec2(dot(unit(nearest_m), cone_axis), dot(direction, cone_axis));
    float cosine = -cone_offset * inversesqrt(max(dot(axis, axis), 1e-20));
    if (cosine >= 1.0)
        return vec2(1.0, -1.0);
    float middle = atan(axis.y, axis.x == 0.0 ? 1e-20 : axis.x);
    float half_arc = acos(cosine);
    return vec2(max(angles.x, middle - half_arc), min(angles.y, middle + half_arc));
}

// For a scattering coefficient of 1 per metre.
void add_lamp_glow(uint index, Stretch stretch, inout vec3 nits)
{
    GPU_POINTER(ViewLight) lights = args.lighting.clusters.lights;
    vec3 from_light_m = stretch.start_m - lights.at[index].relative_m;
    float along_m = dot(from_light_m, stretch.direction);
    vec3 nearest_m = from_light_m - stretch.direction * along_m;
    float aside_squared = dot(nearest_m, nearest_m);
    float inverse_range_squared = lights.at[index].inverse_range_squared;
    float half_chord_m = sqrt(max(1.0 / max(inverse_range_squared, 1e-30) - aside_squared, 0.0));
    vec2 span_m = clamp(stretch.span_m + along_m, -half_chord_m, half_chord_m);
    if (span_m.x >= span_m.y)
        return;

    float radius_squared = lights.at[index].radius_squared;
    bool spot = radius_squared < 0.0;
    // Within the bulb the light no longer grows, and steps need not shrink.
    float scale_m = sqrt(max(aside_squared, 0.25 * abs(radius_squared)));
    vec3 cone_axis = vec3(0.0);
    float cone_offset = 1.0;
    vec2 angles = atan(span_m / scale_m);
    if (spot) {
        cone_axis = lights.at[index].cone_axis;
        cone_offset = lights.at[index].cone_offset;
        if (aside_squared >= square(scale_m))
            angles = angles_in_cone(angles, nearest_m, stretch.direction, cone_axis, cone_offset);
    }
    if (angles.x >= angles.y)
        return;
    ShadowTile tile = ShadowTile(0U, 0.0);
    if (WITH_ATLAS)
        tile = lights.at[index].tile;

    float steps = ceil((angles.y - angles.x) * 4.0 * float(args.shadow_steps) +
                       (spot || tile.place != 0U ? 1.0 : 0.0));
    float step_rad = (angles.y - angles.x) / steps;
    float sum = 0.0;
    for (float i = 0.0; i < steps; i++) {
        float at_m = clamp(scale_m * tan(angles.x + (i + 0.5) * step_rad), span_m.x, span_m.y);
        float distance_squared = max(aside_squared + square(at_m), 1e-20);
        float inverse_distance = inversesqrt(distance_squared);
        vec3 to_light = -(nearest_m + stretch.direction * at_m) * inverse_distance;
        float weight =
            phase(-at_m * inverse_distance) * cone_weight(to_light, cone_axis, cone_offset) *
            max(range_window(distance_squared, inverse_range_squared), 0.0) *
            exp(-stretch.extinction_per_m * distance_squared * inverse_distance) *
            (square(scale_m) + square(at_m)) / max(distance_squared, abs(radius_squared));
        if (WITH_ATLAS && tile.place != 0U) {
            at_m = clamp(scale_m * tan(angles.x + (i + stretch.jitter) * step_rad), span_m.x,
                         span_m.y);
            weight *= lamp_light_in_air(lamp_of(tile, cone_axis, radius_squared),
                                        nearest_m + stretch.direction * at_m);
        }
        sum += weight;
    }
    nits += lights.at[index].intensity_cd * (sum * step_rad / scale_m);
}
