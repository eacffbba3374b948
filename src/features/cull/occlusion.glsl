// Whether a sphere lies wholly behind what a pyramid holds.

// For jitter, and for the width of lines and points.
const float OCCLUSION_MARGIN_PX = 2.0;

bool is_hidden(Pyramid pyramid, bool now, vec4 sphere)
{
    if (pyramid.size_px.x == 0U)
        return false;
    Frustum frustum = pyramid.frustum;
    vec3 center_m = in_frustum_axes(frustum, sphere.xyz);
    float radius_m = sphere.w + 1e-5 * length(center_m);
    float near_m = center_m.z - radius_m;
    vec2 low = center_m.xy - radius_m;
    vec2 high = center_m.xy + radius_m;
    float nearest = pyramid.depth_terms.x + pyramid.depth_terms.y * near_m + 1e-6;
    if (frustum.orthographic == 0U) {
        if (near_m <= pyramid.depth_terms.x)
            return false;
        low = min(low / near_m, low / (center_m.z + radius_m));
        high = max(high / near_m, high / (center_m.z + radius_m));
        nearest = pyramid.depth_terms.x / near_m;
    }
    low -= frustum.middle;
    high -= frustum.middle;
    vec2 size_px = vec2(pyramid.size_px);
    uvec2 first =
        uvec2(clamp((low / frustum.half_extent * 0.5 + 0.5) * size_px - OCCLUSION_MARGIN_PX,
                    vec2(0.0), size_px - 1.0));
    uvec2 last =
        uvec2(clamp((high / frustum.half_extent * 0.5 + 0.5) * size_px + OCCLUSION_MARGIN_PX,
                    vec2(0.0), size_px - 1.0));
    first /= PYRAMID_CELL_PX;
    last /= PYRAMID_CELL_PX;
    uint level = 0U;
    for (; any(greaterThanEqual(last - first, uvec2(PYRAMID_TESTED_CELLS))); level++) {
        first /= 2U;
        last /= 2U;
    }
    // Indexed where it lies, since a copy of the array would be slow.
    uint first_cell = now ? args.now.first_cells[level] : args.before.first_cells[level];
    uint columns = PYRAMID_CELLS(pyramid.size_px.x, level);
    for (uint y = first.y; y <= last.y; y++)
        for (uint x = first.x; x <= last.x; x++)
            if (!(nearest < uintBitsToFloat(pyramid.cells.at[first_cell + y * columns + x].x)))
                return false;
    return true;
}

bool was_hidden(vec4 sphere)
{
    return is_hidden(args.before, false, sphere);
}

bool is_hidden_now(vec4 sphere)
{
    return is_hidden(args.now, true, sphere);
}
