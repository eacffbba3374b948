// Looking through the surface. Include it after common.glsl.

// Helper invocations run outside the area too, where an old frame's body would be a wild address.
Found found_at(vec2 pixel)
{
    vec4 held = fetch(args.found, uvec2(clamp(pixel, args.area_px.xy, args.area_px.zw - 0.5)));
    return Found(held.x, held.y, min(uint(held.z), PUDDLE), held.w,
                 max(held.z - float(PUDDLE), 0.0));
}

// Fresnel's equations for unpolarised light. `ratio` is the far side's index over the near side's.
float reflectance(float cosine, float ratio)
{
    float beyond = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ratio * ratio), 0.0));
    vec2 near = cosine * vec2(1.0, ratio);
    vec2 far = beyond * vec2(ratio, 1.0);
    vec2 amplitudes = (near - far) / max(near + far, 1e-9);
    return 0.5 * dot(amplitudes, amplitudes);
}

// Where a point under water is looked up. Towards the picture's edge its shift dies away.
vec2 pixel_of(vec3 point_m, vec2 own_px)
{
    vec2 shift_px = on_screen(point_m).xy - own_px;
    vec2 room_px = mix(own_px, view.size_px - own_px, greaterThan(shift_px, vec2(0.0)));
    vec2 shares = 0.4 * room_px / max(abs(shift_px), 1e-6);
    return clamp(own_px + shift_px * min(min(shares.x, shares.y), 1.0), args.area_px.xy + 0.5,
                 args.area_px.zw - 0.5);
}

// How far above the bed a point is, going by the pixel that it lies in. Where that shows something
// out of the water, the bed is taken to be at `guess_y_m`.
float clearance_m(vec3 point_m, float guess_y_m)
{
    vec2 pixel = pixel_of(point_m, gl_FragCoord.xy);
    Found there = found_at(pixel);
    return point_m.y - (there.kind == SEEN_FROM_ABOVE && there.bed_m < NOWHERE_M
                            ? position_at(floor(pixel) + 0.5, there.bed_m).y
                            : guess_y_m);
}

// How far along a ray from the surface the bed is, and how far along it to look that up. It goes by
// steps, and then by false position.
vec2 path_to_bed_m(vec3 surface_m, vec3 direction, vec3 bed_m, float longest_m)
{
    const float steps = 5.0;
    vec2 above = vec2(0.0, surface_m.y - bed_m.y); // a length, and the clearance there
    vec2 below = vec2(longest_m, 0.0);
    float path_m = longest_m / steps;
    for (uint i = 0U; i < uint(steps) + 3U; i++) {
        vec2 here = vec2(path_m, clearance_m(surface_m + direction * path_m, bed_m.y));
        if (abs(here.y) < 1e-3 * path_m)
            return vec2(path_m);
        if (here.y > 0.0)
            above = here;
        else
            below = here;
        path_m = below.y < 0.0 ? mix(above.x, below.x, above.y / (above.y - below.y))
                               : min(path_m + longest_m / steps, longest_m);
    }
    if (-below.y < 0.03 * path_m)
        return vec2(path_m);
    // No point was just under the bed, so the ray has passed behind something. The bed a pixel or
    // two short of its outline stands in for the bed that it hides.
    float apart_px =
        distance(pixel_of(surface_m + direction * above.x, gl_FragCoord.xy), gl_FragCoord.xy);
    return vec2(above.x + above.y / max(-direction.y, 0.1),
                above.x * (1.0 - 1.5 / max(apart_px, 1.5)));
}

// In cd/m². Where the point is hidden by something out of the water, its shift is halved, and then
// dropped.
vec3 bed_nits_at(vec3 point_m, vec2 pixel)
{
    vec2 shifted_px = pixel_of(point_m, pixel);
    vec4 sum = vec4(0.0);
    for (uint i = 0U; i < 3U && sum.a < 0.99; i++)
        sum += sample_linear(args.behind, mix(shifted_px, pixel, 0.5 * float(i)) / view.size_px) *
               (1.0 - sum.a);
    return sum.rgb / (max(sum.a, 1e-3) * args.lighting.exposure.at[0].pre_exposure);
}
