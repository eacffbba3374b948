// Sets up a bounding hexahedron for rasterising. Each plane is pushed out to the farthest corner,
// so rounding can loosen a hull, but never cut it.

// A box, which narrows towards its -Z by `taper`. With no axes, the sphere is all that is known.
struct Shape {
    vec4 sphere;
    vec3 center_m;
    mat3 axes_m;
    float taper;
};

vec3 corner_of(Shape shape, uint corner)
{
    vec3 own = vec3(uvec3(corner, corner >> 1U, corner >> 2U) & 1U) * 2.0 - 1.0;
    own.xy *= 1.0 + shape.taper * own.z;
    return shape.center_m + shape.axes_m * own;
}

// The least and the greatest dot product of its corners with `normal`.
vec2 span_along(Shape shape, vec3 normal)
{
    vec3 along = normal * shape.axes_m;
    vec2 aside = (abs(along.x) + abs(along.y)) * (1.0 + shape.taper * vec2(-1.0, 1.0));
    vec2 ends = dot(normal, shape.center_m) + along.z * vec2(-1.0, 1.0);
    return vec2(min(ends.x - aside.x, ends.y - aside.y), max(ends.x + aside.x, ends.y + aside.y));
}

uint write_planes(uint slot, Shape shape, float slack_m)
{
    uint count = 0U;
    // Each of the twelve edges runs from a corner along an axis.
    for (uint edge = 0U; edge < 12U && count < HULL_PLANES - 6U; edge++) {
        uint axis = edge / 4U;
        uint corner = (edge & 1U) << (axis + 1U) % 3U | (edge >> 1U & 1U) << (axis + 2U) % 3U;
        vec3 start_m = corner_of(shape, corner);
        vec3 sight = view.orthographic != 0U ? vec3(0.0, 0.0, 1.0) : unit(start_m);
        vec3 normal = unit(cross(sight, unit(corner_of(shape, corner | 1U << axis) - start_m)));
        normal *= dot(normal, shape.center_m - start_m) < 0.0 ? -1.0 : 1.0;
        float least_m = span_along(shape, normal).x;
        if (least_m > dot(normal, start_m) - slack_m)
            args.planes.at[slot * HULL_PLANES + count++] = vec4(normal, slack_m - least_m);
    }
    for (uint face = 0U; face < 6U; face++) {
        uint axis = face / 2U;
        uint corner = face % 2U << axis;
        uvec2 steps = uvec2(1U) << (axis + uvec2(1U, 2U)) % 3U;
        vec3 start_m = corner_of(shape, corner);
        vec3 normal = unit(
            cross(unit(corner_of(shape, corner | steps.x | steps.y) - start_m),
                  unit(corner_of(shape, corner | steps.x) - corner_of(shape, corner | steps.y))));
        normal *= dot(normal, shape.center_m - start_m) < 0.0 ? -1.0 : 1.0;
        args.planes.at[slot * HULL_PLANES + count++] =
            vec4(normal, slack_m - span_along(shape, normal).x);
    }
    return count;
}

// Its least x and y in pixels, and its greatest.
vec4 pixels_of(Shape shape, float slack_m)
{
    vec2 low = vec2(UNLIMITED_M);
    vec2 high = -low;
    for (uint corner = 0U; corner < 8U; corner++) {
        vec3 point_m = corner_of(shape, corner);
        float scale = view.orthographic != 0U ? 1.0 : point_m.z;
        low = min(low, (point_m.xy - slack_m) / scale);
        high = max(high, (point_m.xy + slack_m) / scale);
    }
    return vec4(screen_at(low), screen_at(high)) * view.size_px.xyxy +
           MARGIN_PX * vec4(-1.0, -1.0, 1.0, 1.0);
}

void write_hull(uint slot, bool used, Shape shape)
{
    vec4 sphere = shape.sphere;
    bool is_ball = shape.axes_m[2] == vec3(0.0);
    if (is_ball)
        shape = Shape(sphere, sphere.xyz, mat3(sphere.w), 0.0);
    float slack_m = 2e-5 * (length(sphere.xyz) + sphere.w);
    vec2 depths_m = span_along(shape, vec3(0.0, 0.0, 1.0)) + vec2(-slack_m, slack_m);
    depths_m = vec2(max(depths_m.x, sphere.z - sphere.w), min(depths_m.y, sphere.z + sphere.w));

    vec4 pixels = vec4(vec2(0.0), view.size_px);
    if (view.orthographic != 0U || span_along(shape, vec3(0.0, 0.0, 1.0)).x > 100.0 * slack_m)
        pixels = pixels_of(shape, slack_m);
    bool seen = used && depths_m.y >= view.near_m && all(lessThan(pixels.xy, view.size_px)) &&
                all(greaterThanEqual(pixels.zw, vec2(0.0)));
    uvec4 tiles = uvec4(clamp(pixels, vec4(0.0), view.size_px.xyxy - 1.0)) / FINE_TILE_PX;
    if (!seen)
        tiles = uvec4(0xFFFFU, 0xFFFFU, 0U, 0U);
    uint plane_count = 0U;
    if (seen && !is_ball)
        plane_count = write_planes(slot, shape, slack_m);
    args.hulls.at[slot] =
        Hull(uint[2](tiles.x | tiles.z << 16U, tiles.y | tiles.w << 16U), depths_m, plane_count);
}
