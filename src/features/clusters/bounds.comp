#version 460
// Prepares each light, decal and probe for shading, and finds the clusters that it covers in each
// slice, and its hull.
#include "features/clusters/common.glsl"

#include "features/clusters/hull.glsl"

ViewLight prepare(LocalLight light, vec3 relative_m, ShadowTile tile)
{
    bool spot = light.cone_scale > 0.0;
    return ViewLight(relative_m, light.range_m > 0.0 ? 1.0 / square(light.range_m) : 0.0,
                     light.intensity_cd, square(light.radius_m) * (spot ? -1.0 : 1.0),
                     -light.direction * light.cone_scale, light.cone_offset, tile);
}

vec4 padded_sphere(vec3 center_m, float radius_m)
{
    return vec4(in_view_axes(center_m), radius_m + 1e-5 * (radius_m + length(center_m)));
}

// The smallest sphere around what the light reaches, and a pyramid around a narrow cone.
Shape reach_of(LocalLight light, vec3 center_m)
{
    Shape shape = Shape(vec4(vec3(0.0), UNLIMITED_M), vec3(0.0), mat3(0.0), 0.0);
    if (light.range_m <= 0.0)
        return shape;
    float radius_m = light.range_m;
    if (light.cone_scale > 0.0) {
        float cosine = saturate(-light.cone_offset / light.cone_scale - 1e-4);
        float sine = sqrt(1.0 - square(cosine));
        if (cosine > 0.4) {
            vec3 along = in_view_axes(light.direction);
            vec3 across =
                normalize(cross(along, abs(along.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
            shape.axes_m =
                mat3(across * (sine / cosine), cross(along, across) * (sine / cosine), along) *
                (0.5 * light.range_m);
            shape.center_m = in_view_axes(center_m) + shape.axes_m[2];
            shape.taper = 0.999;
        }
        bool narrow = cosine > sqrt(0.5);
        radius_m *= narrow ? 0.5 / cosine : sine;
        center_m += light.direction * (narrow ? radius_m : cosine * light.range_m);
        // The near end is not quite a point, so the far one must be a little wider.
        shape.axes_m[0] *= 1.001;
        shape.axes_m[1] *= 1.001;
    }
    shape.sphere = padded_sphere(center_m, radius_m);
    return shape;
}

Shape prepare_light(uint index)
{
    bool carried = index >= args.scene_light_count;
    GPU_POINTER(LocalLight) lights = carried ? args.carried_lights : args.scene_lights;
    LocalLight light = lights.at[carried ? index - args.scene_light_count : index];
    vec3 relative_m = curved(relative_to_eye(light.place));
    ShadowTile tile = ShadowTile(0U, 0.0);
    if (args.has_shadow_tiles != 0U && !carried)
        tile = args.shadow_tiles.at[index];
    args.clusters.lights.at[index] = prepare(light, relative_m, tile);
    return reach_of(light, relative_m);
}

Shape prepare_box(uint kind, uint index)
{
    uint row = index;
    float grown_m = 0.0;
    Box box;
    if (kind == BIN_DECALS) {
        row = args.decal_order.at[index];
        box = args.decals.at[row].box;
    } else if (kind == BIN_PROBES) {
        row = args.probe_order.at[index];
        box = args.probes.at[row].box;
        // A surface is tested that far off itself, and is reached that far outside.
        grown_m = 2.0 * args.probes.at[row].blend_m;
    } else {
        box = args.queries.at[index];
    }
    vec3 center_m = curved(relative_to_eye(box.place));
    mat3 axes_m = mat3(box.half_axes_m[0], box.half_axes_m[1], box.half_axes_m[2]);
    mat3 rows = transpose(inverse(axes_m));
    ViewBox prepared;
    prepared.row = row;
    for (int i = 0; i < 3; i++) {
        prepared.own_from_relative[i] = vec4(rows[i], -dot(rows[i], center_m));
        axes_m[i] = in_view_axes(axes_m[i] * (1.0 + grown_m * length(rows[i])));
    }
    if (kind != BIN_QUERIES)
        args.clusters.boxes.at[index + (kind == BIN_PROBES ? args.clusters.decal_count : 0U)] =
            prepared;
    float radius_m = max(max(length(axes_m * vec3(1, 1, 1)), length(axes_m * vec3(-1, 1, 1))),
                         max(length(axes_m * vec3(1, -1, 1)), length(axes_m * vec3(1, 1, -1))));
    return Shape(padded_sphere(center_m, radius_m), in_view_axes(center_m), axes_m, 0.0);
}

uint pack_bounds(uvec2 first, uvec2 last)
{
    return first.x | last.x << 8U | first.y << 16U | last.y << 24U;
}

uint bounds_in_slice(vec4 sphere, uint slice, uvec2 last_tile)
{
    float near_m = max(sphere.z - sphere.w, nearest_lit_m());
    float far_m = sphere.z + sphere.w;
    if (slice > 0U)
        near_m = max(near_m, slice_border_m(slice) / MARGIN_OF_DEPTH);
    if (slice + 1U < CLUSTER_SLICES)
        far_m = min(far_m, slice_border_m(slice + 1U) * MARGIN_OF_DEPTH);
    if (near_m > far_m)
        return BOUNDS_EMPTY;

    // The sphere's widest section between the two depths, swept from one to the other.
    float widest_m =
        sqrt(max(square(sphere.w) - square(sphere.z - clamp(sphere.z, near_m, far_m)), 0.0));
    vec2 low = sphere.xy - widest_m;
    vec2 high = sphere.xy + widest_m;
    if (view.orthographic == 0U) {
        low = min(low / near_m, low / far_m);
        high = max(high / near_m, high / far_m);
    }
    vec2 low_px = screen_at(low) * view.size_px - MARGIN_PX;
    vec2 high_px = screen_at(high) * view.size_px + MARGIN_PX;
    if (any(lessThan(high_px, vec2(0.0))) || any(greaterThan(low_px, view.size_px)))
        return BOUNDS_EMPTY;
    return pack_bounds(uvec2(clamp(low_px / float(CLUSTER_TILE_PX), vec2(0.0), vec2(last_tile))),
                       uvec2(min(high_px / float(CLUSTER_TILE_PX), vec2(last_tile))));
}

void write_bounds(uint slot, bool used, vec4 sphere)
{
    uvec2 last_tile = uvec2(args.clusters.columns, args.clusters.rows) - 1U;
    for (uint slice = 0U; slice < CLUSTER_SLICES; slice++)
        args.bounds.at[slice * 32U * args.clusters.mask_words + slot] =
            !used                    ? BOUNDS_EMPTY
            : sphere.w < UNLIMITED_M ? bounds_in_slice(sphere, slice, last_tile)
                                     : pack_bounds(uvec2(0U), last_tile);
}

void main()
{
    Clusters clusters = args.clusters;
    uint slot = gl_GlobalInvocationID.x;
    uint word = slot / 32U;
    if (word >= args.end_tiled_word)
        return;
    uint kind = kind_of_word(word);
    uint index = slot - 32U * first_word_of(clusters, kind);
    bool used = index < (kind == BIN_QUERIES ? args.query_count : count_of(clusters, kind));
    Shape shape = Shape(vec4(0.0), vec3(0.0), mat3(0.0), 0.0);
    if (used)
        shape = kind == BIN_LIGHTS ? prepare_light(index) : prepare_box(kind, index);

    bool clustered = clusters.culled != 0U && kind != BIN_QUERIES;
    if (clustered || word >= args.first_tiled_word)
        args.spheres.at[slot] = shape.sphere;
    if (word >= args.first_tiled_word)
        write_hull(slot, used, shape);
    if (clustered)
        write_bounds(slot, used, shape.sphere);
    // Word 0 of the lists is their allocator.
    if (clustered && slot == 0U)
        clusters.lists.at[0] = 1U;
    if (kind == BIN_QUERIES && slot % 32U == 0U)
        args.answers.at[index / 32U] = 0U;
}
